/* Every random fill against cuRAND's generator of the same kind, in billions of values a second. */
#ifndef BENCH_SUPPORT_FILLS_CUH
#define BENCH_SUPPORT_FILLS_CUH

#include "session.cuh"

#include <eos/rng.h>

#include <curand.h>
#include <dlfcn.h>

/* Where the build found cuRAND, for when the loader does not. */
#ifndef CURAND_PATH
#define CURAND_PATH "libcurand.so"
#endif

namespace support {

constexpr double fill_target = 0.9;
constexpr size_t checked_bytes = size_t{1} << 20;

using generator = std::unique_ptr<eos_rng, void (*)(eos_rng *)>;

inline generator make_generator(const char *name, const char *device) {
    eos_rng_options options = EOS_RNG_OPTIONS_INIT;
    options.generator = name;
    options.device = device;
    options.seed = 2718281828;
    eos_rng *rng = nullptr;
    require(eos_rng_create(&rng, &options));
    return {rng, eos_rng_destroy};
}

/* cuRAND is loaded only here, so that the rest of the benchmark runs on machines without it. It
 * stays loaded. */
inline void *curand_library() {
    const std::string name = "libcurand.so." + std::to_string(CURAND_VER_MAJOR);
    void *library = dlopen(name.c_str(), RTLD_NOW);
    return library ? library : dlopen(CURAND_PATH, RTLD_NOW);
}

template <class Function, class... Arguments>
void call(void *library, const char *name, Arguments... arguments) {
    const auto function = reinterpret_cast<Function *>(dlsym(library, name));
    if (!function || function(arguments...) != CURAND_STATUS_SUCCESS)
        throw std::runtime_error(std::string(name) + " failed");
}

#define CALL_CURAND(library, name, ...) call<decltype(name)>(library, #name, __VA_ARGS__)

enum class shape { words, uniform, normal, log_uniform };

struct fill {
    shape form;
    int type;
    const char *name;
};

constexpr fill fills[] = {{shape::words, EOS_TYPE_FLOAT, "uint32"},
                          {shape::uniform, EOS_TYPE_FLOAT, "uniform float"},
                          {shape::uniform, EOS_TYPE_DOUBLE, "uniform double"},
                          {shape::normal, EOS_TYPE_FLOAT, "normal float"},
                          {shape::normal, EOS_TYPE_DOUBLE, "normal double"},
                          {shape::log_uniform, EOS_TYPE_FLOAT, "log-uniform float"},
                          {shape::log_uniform, EOS_TYPE_DOUBLE, "log-uniform double"}};

inline void run_ours(const generator &rng, const fill &f, void *out, size_t bytes) {
    const size_t count = bytes / size_of(f.type);
    if (f.form == shape::words)
        require(eos_rng_fill_uint32(rng.get(), count, static_cast<uint32_t *>(out), nullptr));
    else if (f.form == shape::uniform)
        require(eos_rng_fill_uniform(rng.get(), count, out, f.type, 0, 1, nullptr));
    else if (f.form == shape::normal)
        require(eos_rng_fill_normal(rng.get(), count, out, f.type, 0, 1, nullptr));
    else
        require(eos_rng_fill_log_uniform(rng.get(), count, out, f.type, 1e-3, 1e6, nullptr));
}

inline void run_curand(void *library, curandGenerator_t rng, const fill &f, void *out,
                       size_t bytes) {
    const size_t count = bytes / size_of(f.type);
    const bool single = f.type == EOS_TYPE_FLOAT;
    auto *floats = static_cast<float *>(out);
    auto *doubles = static_cast<double *>(out);
    if (f.form == shape::words)
        CALL_CURAND(library, curandGenerate, rng, static_cast<unsigned *>(out), count);
    else if (f.form == shape::uniform && single)
        CALL_CURAND(library, curandGenerateUniform, rng, floats, count);
    else if (f.form == shape::uniform)
        CALL_CURAND(library, curandGenerateUniformDouble, rng, doubles, count);
    else if (single)
        CALL_CURAND(library, curandGenerateNormal, rng, floats, count, 0.0F, 1.0F);
    else
        CALL_CURAND(library, curandGenerateNormalDouble, rng, doubles, count, 0.0, 1.0);
}

inline double curand_seconds(const session &s, void *library, curandRngType_t kind, const fill &f) {
    curandGenerator_t rng = nullptr;
    CALL_CURAND(library, curandCreateGenerator, &rng, kind);
    const double time = seconds([&] { run_curand(library, rng, f, s.out.get(), s.bytes); });
    CALL_CURAND(library, curandDestroyGenerator, rng);
    return time;
}

/* The start must equal the CPU's fill, and the end must have been written. */
inline bool fill_agrees(const session &s, const char *name, const fill &f, const generator &fresh) {
    s.poison_output();
    run_ours(fresh, f, s.out.get(), s.bytes);
    std::vector<char> expected(checked_bytes);
    run_ours(make_generator(name, "cpu"), f, expected.data(), checked_bytes);
    const std::vector<char> end = download(s.out.get() + s.bytes - checked_bytes, checked_bytes);
    return download(s.out.get(), checked_bytes) == expected &&
           std::search_n(end.begin(), end.end(), 8, '\xff') == end.end();
}

inline void measure_fills(const session &s, const char *name, curandRngType_t kind) {
    void *library = curand_library();
    for (const fill &f : fills) {
        const generator rng = make_generator(name, "cuda");
        const bool checked = fill_agrees(s, name, f, rng);
        const size_t count = s.bytes / size_of(f.type);
        const double billions = 1e-9 * static_cast<double>(count);
        const double rate = billions / seconds([&] { run_ours(rng, f, s.out.get(), s.bytes); });

        /* cuRAND's MTGP32 puts only 32 bits into a double. For as many as ours it needs two words.
         * It has no log-uniform. */
        const bool as_words = kind == CURAND_RNG_PSEUDO_MTGP32 && f.form == shape::uniform &&
                              f.type == EOS_TYPE_DOUBLE;
        double baseline = 0;
        if (library && f.form != shape::log_uniform)
            baseline = billions / curand_seconds(s, library, kind, as_words ? fills[0] : f);
        s.report(std::string(name) + " " + f.name, "G/s", rate,
                 as_words ? "cuRAND 2 words" : "cuRAND", baseline, fill_target, checked);
    }
}

} // namespace support
#endif

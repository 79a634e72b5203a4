// Usage: minimal-cpp TABLE. One point at a time, inside the program's own loop.
#include <eos/eos.hpp>

#include <array>
#include <cstdio>

int main(int argc, char **argv) try {
    eos_plan_options options = EOS_PLAN_OPTIONS_INIT;
    options.given = "rho,e";
    options.get = "T,P";
    const libeos::plan plan =
        libeos::plan_create(libeos::table_open(argc > 1 ? argv[1] : nullptr), &options);
    const eos_view view = libeos::plan_view(plan);

    constexpr eos_shape shape{2, 2, EOS_USES_INVERSE | EOS_USES_LOG};
    for (const auto &in : {std::array{1.0, 2.5e5}, std::array{5.0, 3e6}}) {
        std::array<double, 2> out{};
        const uint32_t flags = eos_view_eval_as(&view, shape, in.data(), out.data());
        std::printf("T = %.2f K, P = %.1f Pa, flags = %u\n", out[0], out[1], flags);
    }
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}

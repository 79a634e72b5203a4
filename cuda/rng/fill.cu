/* Generators on a GPU: launching fills, and the memory of MTGP32's states. */
#include "kernels.cuh"

#include "rng/rng.h"
#include "runtime/runtime.cuh"

#include <algorithm>

namespace eos::rng {
namespace {

constexpr uint64_t blocks_per_multiprocessor = 64;
constexpr uint64_t staged_words = uint64_t{1} << 22;

template <eos_fill_kind candidate = EOS_FILL_WORDS>
const void *find_kernel([[maybe_unused]] eos_fill_kind kind, bool mtgp32) {
    if constexpr (candidate != EOS_FILL_NORMAL_DOUBLE) {
        if (kind != candidate)
            return find_kernel<static_cast<eos_fill_kind>(candidate + 1)>(kind, mtgp32);
    }
    return mtgp32 ? reinterpret_cast<const void *>(mtgp32_kernel<candidate>)
                  : reinterpret_cast<const void *>(philox_kernel<candidate>);
}

unsigned philox_blocks(const eos_fill &fill, int device) {
    const uint64_t needed = (fill.last - fill.first) / 4 / block_size + 1;
    return static_cast<unsigned>(
        std::min(needed, blocks_per_multiprocessor * multiprocessors(device)));
}

void launch(eos_rng rng, eos_fill fill, cudaStream_t stream) {
    const bool mtgp32 = rng.mtgp32 != nullptr;
    void *arguments[] = {&fill, mtgp32 ? static_cast<void *>(&rng.mtgp32) : &rng.philox};
    const unsigned blocks =
        mtgp32 ? EOS_MTGP32_FILL_STATES : philox_blocks(fill, rng.device.number);
    check(
        cudaLaunchKernel(find_kernel(fill.kind, mtgp32), blocks, block_size, arguments, 0, stream),
        "starting a random fill");
}

/* The cuts are at multiples of four words, where no value or pair is split. */
void launch_for_host(const eos_rng &rng, const eos_fill &fill, cudaStream_t stream) {
    refuse_capture(stream, waits_for_host);
    const device_buffer staged(std::min(fill.last - fill.first, staged_words) * sizeof(uint32_t));
    eos_fill part = fill;
    part.out = staged.get();
    for (uint64_t cut = staged_words; part.begin < fill.end; cut += staged_words) {
        part.end = std::min(fill.end, cut);
        part.last = std::min(fill.last, cut);
        launch(rng, part, stream);
        copy(static_cast<uint32_t *>(fill.out) + (part.first - fill.first), part.out,
             (part.last - part.first) * sizeof(uint32_t), stream);
        part.begin = part.first = cut;
    }
}

} // namespace
} // namespace eos::rng

eos_status eos_rng_cuda_fill(const eos_rng *rng, const eos_fill *fill, void *stream) {
    return eos::guard([&] {
        const eos::device_scope scope(rng->device.number);
        const auto queue = static_cast<cudaStream_t>(stream);
        if (!rng->mtgp32)
            eos::refuse_capture(queue,
                                "every replay of a Philox fill would repeat the same numbers; fill "
                                "outside the graph, or use the generator \"mtgp32\"");
        if (eos::on_device(fill->out, rng->device.number, "the array to fill"))
            eos::rng::launch(*rng, *fill, queue);
        else
            eos::rng::launch_for_host(*rng, *fill, queue);
    });
}

eos_status eos_rng_cuda_allocate(eos_rng *rng) {
    return eos::guard([&] {
        const eos::device_scope scope(rng->device.number);
        eos::device_buffer states(sizeof *rng->mtgp32);
        rng->mtgp32 = static_cast<eos_detail_mtgp32_states *>(states.release());
    });
}

void eos_rng_cuda_free(eos_rng *rng) {
    const eos::device_scope scope(rng->device.number, std::nothrow);
    cudaFree(rng->mtgp32);
    rng->mtgp32 = nullptr;
}

eos_status eos_rng_cuda_copy(const eos_rng *rng, void *to, const void *from, size_t size) {
    return eos::guard([&] {
        const eos::device_scope scope(rng->device.number);
        /* Kernels on any stream may hold a handle. */
        eos::check(cudaDeviceSynchronize(), "waiting for the GPU");
        eos::copy(to, from, size, nullptr);
    });
}

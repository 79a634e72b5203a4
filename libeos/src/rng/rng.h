/* The inside of a generator, and its back ends. */
#ifndef EOS_SRC_RNG_RNG_H
#define EOS_SRC_RNG_RNG_H

#include "device.h"
#include "fill.h"

#ifdef __cplusplus
extern "C" {
#endif

struct eos_rng {
    eos_device device;
    eos_philox philox;
    eos_detail_mtgp32_states *mtgp32; /* in the device's memory; NULL for Philox */
    uint32_t cursor;                  /* words that fills have spent of MTGP32's current round */
};

eos_status eos_rng_require(const eos_rng *rng);

/* Copy size bytes, starting offset bytes into the MTGP32 states, once the device is idle. */
eos_status eos_rng_read_states(const eos_rng *rng, size_t offset, void *to, size_t size);
eos_status eos_rng_write_states(eos_rng *rng, size_t offset, const void *from, size_t size);

/* Fills move MTGP32's states on, but leave the cursor and the Philox counter to the caller. */
void eos_rng_cpu_fill(const eos_rng *rng, const eos_fill *fill);
eos_status eos_rng_cuda_fill(const eos_rng *rng, const eos_fill *fill, void *stream);

/* In cuda/rng, because the parameter sets come with the toolkit. Needs no GPU. */
eos_status eos_mtgp32_seed(eos_detail_mtgp32_states *zeroed, uint64_t seed);

eos_status eos_rng_cuda_allocate(eos_rng *rng);
void eos_rng_cuda_free(eos_rng *rng);
eos_status eos_rng_cuda_copy(const eos_rng *rng, void *to, const void *from, size_t size);

#ifdef __cplusplus
}
#endif
#endif

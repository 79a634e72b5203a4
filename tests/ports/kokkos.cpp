/* The device of port.h through Kokkos, in its default execution space. */
#include "port.h"

#include <Kokkos_Core.hpp>

#include <cstdlib>

template <class Space>
using bytes = Kokkos::View<char *, Space, Kokkos::MemoryUnmanaged>;
using device = Kokkos::DefaultExecutionSpace;

const char *device_name() {
    Kokkos::initialize();
    std::atexit([] { Kokkos::finalize(); });
    return device::name();
}

void *device_allocate(size_t size) {
    return Kokkos::kokkos_malloc(size);
}

void device_free(void *memory) {
    Kokkos::kokkos_free(memory);
}

template <class To, class From>
static void copy(void *to, const void *from, size_t size) {
    Kokkos::deep_copy(bytes<To>(static_cast<char *>(to), size),
                      bytes<From>(static_cast<char *>(const_cast<void *>(from)), size));
}

void device_write(void *to, const void *from, size_t size) {
    copy<device::memory_space, Kokkos::HostSpace>(to, from, size);
}

void device_read(void *to, const void *from, size_t size) {
    copy<Kokkos::HostSpace, device::memory_space>(to, from, size);
}

void device_run(job work) {
    Kokkos::parallel_for(
        work.count, KOKKOS_LAMBDA(int k) { answer(&work, k); });
    Kokkos::fence();
}

/* The device of port.h through SYCL. */
#include "port.h"

#include <sycl/sycl.hpp>

#include <string>

static sycl::queue &queue() {
    static sycl::queue queue;
    return queue;
}

const char *device_name() {
    if (sycl::device::get_devices().empty())
        return nullptr;
    static const std::string name = queue().get_device().get_info<sycl::info::device::name>();
    return name.c_str();
}

void *device_allocate(size_t size) {
    return sycl::aligned_alloc_device(EOS_BLOCK_ALIGNMENT, size, queue());
}

void device_free(void *memory) {
    sycl::free(memory, queue());
}

void device_write(void *to, const void *from, size_t size) {
    queue().memcpy(to, from, size).wait();
}

void device_read(void *to, const void *from, size_t size) {
    queue().memcpy(to, from, size).wait();
}

void device_run(job work) {
    const sycl::nd_range<1> range((work.count + 63) / 64 * 64, 64);
    const auto kernel = [=](sycl::nd_item<1> item) {
        const int k = static_cast<int>(item.get_global_id(0));
        if (k < work.count)
            answer(&work, k);
    };
    queue().parallel_for(range, kernel).wait();
}

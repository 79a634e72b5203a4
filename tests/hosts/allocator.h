#ifndef EOS_TESTS_HOSTS_ALLOCATOR_H
#define EOS_TESTS_HOSTS_ALLOCATOR_H

#include <stdbool.h>
#include <stddef.h>

/* The static library's requests for memory during steps, seen through the linker's --wrap. */
typedef struct allocator_state {
    bool counting, in_step;
    long requests, refuse; /* the number of the one that fails */
    bool refused;          /* in this step */
    size_t held;
} allocator_state;
extern _Thread_local allocator_state allocator;

#endif

/* The Thrust search takes its memory from operator new. Here that goes through the wrapped malloc.
 */
#include <cstdlib>
#include <new>

extern "C" void *__wrap__Znwm(size_t size) {
    if (void *block = malloc(size))
        return block;
    throw std::bad_alloc();
}

extern "C" void __wrap__ZdlPv(void *block) {
    free(block);
}

extern "C" void __wrap__ZdlPvm(void *block, size_t) {
    free(block);
}

/* One call of the library, made under the host's settings. */
#define _GNU_SOURCE /* for feenableexcept */
#include "hosts.h"

#include <fenv.h>

_Thread_local arithmetic host_arithmetic;
static _Thread_local uint64_t sum;
static _Thread_local uint64_t state_before;

#if defined(__x86_64__)
#include <xmmintrin.h>

/* Every mode and flag of both units. */
static uint64_t read_state(void) {
    fenv_t x87;
    fegetenv(&x87);
    return _mm_getcsr() | (uint64_t)x87.__control_word << 32 |
           (uint64_t)(x87.__status_word & FE_ALL_EXCEPT) << 48;
}

static void flush_subnormals(void) {
    _mm_setcsr(_mm_getcsr() | 0x8040);
}
#else
static uint64_t read_state(void) {
    return (uint64_t)fetestexcept(FE_ALL_EXCEPT) << 32 | (uint64_t)(fegetround() | fegetexcept());
}

static void flush_subnormals(void) {
#if defined(__aarch64__)
    fenv_t environment;
    fegetenv(&environment);
    environment.__fpcr |= 1U << 24;
    fesetenv(&environment);
#endif
}
#endif

void step_begin(void) {
    fesetenv(FE_DFL_ENV);
    feraiseexcept(host_arithmetic.raised);
    fesetround(host_arithmetic.rounding);
    feenableexcept(host_arithmetic.traps);
    if (host_arithmetic.flushes)
        flush_subnormals();
    state_before = read_state();
    allocator.refused = false;
    allocator.in_step = true;
}

bool step_must_repeat(eos_status status, eos_status expected, const char *call) {
    allocator.in_step = false;
    const uint64_t state = read_state();
    fesetenv(FE_DFL_ENV);
    assert_that(state == state_before, "%s changed the floating-point state from %llx to %llx",
                call, (unsigned long long)state_before, (unsigned long long)state);
    if (allocator.refused && status == EOS_ERROR_MEMORY) {
        assert_that(strstr(eos_last_error(), "memory"), "%s: %s", call, eos_last_error());
        return true;
    }
    assert_that(status == expected, "%s gave status %d%s: %s", call, (int)status,
                allocator.refused ? " for lack of memory" : "", eos_last_error());
    if (status != EOS_SUCCESS)
        digest_text(eos_last_error());
    return false;
}

void digest(const void *bytes, size_t size) {
    uint64_t own = sum;
    for (size_t i = 0; i < size; i++)
        own = (own ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3U;
    sum = own;
}

void digest_text(const char *text) {
    digest(text ? text : "", text ? strlen(text) + 1 : 0);
}

void digest_table(const eos_table *table) {
    const size_t rank = eos_table_rank(table);
    for (size_t i = 0; i < rank + eos_table_field_count(table); i++) {
        const eos_variable *v =
            i < rank ? eos_table_axis(table, i) : eos_table_field(table, i - rank);
        digest_text(v->name);
        digest_text(v->units);
        digest_text(v->title);
        digest(v->values, v->count * sizeof *v->values);
        digest(&v->traits, sizeof v->traits);
        digest(&v->shift, sizeof v->shift);
        double range[2];
        STEP(eos_table_range(table, v->name, &range[0], &range[1]));
        digest(range, sizeof range);
    }
    for (size_t i = 0; i < eos_table_note_count(table); i++) {
        const eos_note *note = eos_table_note(table, i);
        digest_text(note->key);
        /* Each thread saves under a name of its own. */
        if (strcmp(note->key, "source") != 0)
            digest_text(note->text);
    }
}

uint64_t run_workload(const workloads *family, size_t number) {
    sum = 1;
    family->run(number);
    assert_that(sum != 1, "%s %zu got nothing from the library", family->name, number);
    return sum;
}

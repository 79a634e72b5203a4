/* Running a test on the back end that the program's variant names. */
#ifndef EOS_TESTS_CORE_BACKEND_H
#define EOS_TESTS_CORE_BACKEND_H

#include "support/test.h"

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A device, "inline" for <eos/inline.h>, or "thrust:" and a device. Skips what cannot run. */
void backend_select(const char *variant);
bool backend_is_thrust(void);

/* Whether it runs the CPU's own best instruction set or a GPU, and so can afford long tests. */
bool backend_is_fast(void);

/* These options, for the selected back end. */
eos_plan_options backend_options(eos_plan_options options);
eos_plan *backend_plan(const eos_table *table, eos_plan_options options);

/* Dense arrays: input i of point k is in[i * count + k], and likewise out. materials may be NULL.
 */
void backend_eval(const eos_plan *plan, size_t count, const double *in, const int32_t *materials,
                  double *out, uint32_t *flags);

/* The same through eos_eval_batch, on any plan. */
void batch_eval(const eos_plan *plan, size_t count, const double *in, const int32_t *materials,
                double *out, uint32_t *flags);

/* And through the inline call, on a plan for the CPU. */
void inline_eval(const eos_plan *plan, size_t count, const double *in, const int32_t *materials,
                 double *out, uint32_t *flags);

/* One cell of a mixture, likewise. A suite that calls it links eos_test_mixture_call. */
uint32_t inline_mixture(const eos_plan *plan, const double *in, double *out);

typedef struct answer {
    double out[12];
    char flags[96];
} answer;

/* Makes a plan, and asks it about one point. */
answer ask(const eos_table *table, eos_plan_options options, const double *point);

bool same_bits(double a, double b);

#define OPTIONS(...) ((eos_plan_options){.size = sizeof(eos_plan_options), __VA_ARGS__})
#define AT(...) ((const double[]){__VA_ARGS__})

/* The first output is this value, to this relative error, with these flags. */
#define assert_answer(call, expected, relative, words)                                             \
    do {                                                                                           \
        const answer answer_ = (call);                                                             \
        if (isnan((double)(expected)))                                                             \
            ck_assert_double_nan(answer_.out[0]);                                                  \
        else                                                                                       \
            assert_close(answer_.out[0], expected, relative);                                      \
        ck_assert_str_eq(answer_.flags, words);                                                    \
    } while (0)

#ifdef __cplusplus
}
#endif
#endif

/* The calls are slow to compile, so the suites share this copy. */
#include "state_cases.h"

void call_in_a_loop(const eos_model_view *view, int call, size_t rank, size_t count,
                    const double *in, eos_state *states) {
    for (size_t k = 0; k < count; k++)
        states[k] = state_by_number(view, call, rank, in[k], in[count + k], in[2 * count + k]);
}

eos_state state_near(const eos_model_view *view, int call, double rho, double x, eos_hint *hint) {
    return call == 0   ? eos_state_from_rho_e_near(view, rho, x, hint)
           : call == 1 ? eos_state_from_rho_P_near(view, rho, x, hint)
                       : eos_state_from_rho_s_near(view, rho, x, hint);
}

void call_each_state(const eos_model_view *view, const double *in, eos_state states[EACH_STATE]) {
    for (size_t rank = 2; rank <= 3; rank++)
        for (int call = 0; call < STATE_CALLS; call++)
            call_in_a_loop(view, call, rank, 1, in, states++);
    eos_hint hint = {{0}};
    for (int call = 0; call < 2 * HINTED_CALLS; call++)
        *states++ = state_near(view, call / 2, in[0], in[1], &hint);
}

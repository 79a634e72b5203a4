/* What the tests of states share between the CPU and the GPU: the calls by number, and a comparison
 * of every member with the plan that has the same options. */
#ifndef EOS_TESTS_CORE_STATE_CASES_H
#define EOS_TESTS_CORE_STATE_CASES_H

#include "tables.h"

#include <eos/state.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    FROM_RHO_E,
    FROM_RHO_T,
    FROM_RHO_P,
    FROM_P_T,
    FROM_RHO_S,
    COLDEST,
    FROM_P_H,
    FROM_P_S,
    STATE_CALLS
};

EOS_INLINE eos_state state_by_number(const eos_model_view *view, int call, size_t rank, double a,
                                     double b, double Ye) {
    switch (call + (rank == 3 ? STATE_CALLS : 0)) {
    case FROM_RHO_E:
        return eos_state_from_rho_e(view, a, b);
    case FROM_RHO_T:
        return eos_state_from_rho_T(view, a, b);
    case FROM_RHO_P:
        return eos_state_from_rho_P(view, a, b);
    case FROM_RHO_S:
    case STATE_CALLS + FROM_RHO_S:
        return eos_state_from_rho_s(view, a, b);
    case COLDEST:
        return eos_state_coldest(view, a);
    case STATE_CALLS + FROM_RHO_E:
        return eos_state_from_rho_e_Ye(view, a, b, Ye);
    case STATE_CALLS + FROM_RHO_T:
        return eos_state_from_rho_T_Ye(view, a, b, Ye);
    case STATE_CALLS + FROM_RHO_P:
        return eos_state_from_rho_P_Ye(view, a, b, Ye);
    case STATE_CALLS + COLDEST:
        return eos_state_coldest_Ye(view, a, Ye);
    case FROM_P_H:
    case STATE_CALLS + FROM_P_H:
        return eos_state_from_P_h(view, a, b);
    case FROM_P_S:
    case STATE_CALLS + FROM_P_S:
        return eos_state_from_P_s(view, a, b);
    default:
        return eos_state_from_P_T(view, a, b);
    }
}

/* Makes one call at count points; input i of point k is in[i * count + k]. */
typedef void state_caller(const eos_model_view *view, int call, size_t rank, size_t count,
                          const double *in, eos_state *states);

/* On the CPU. */
state_caller call_in_a_loop;

/* From rho and e, P or s, in that order. */
enum { HINTED_CALLS = 3 };
eos_state state_near(const eos_model_view *view, int call, double rho, double x, eos_hint *hint);

/* Makes every call, of either rank and with a cold and a warm hint, at one point of three inputs.
 */
enum { EACH_STATE = 2 * STATE_CALLS + 2 * HINTED_CALLS };
void call_each_state(const eos_model_view *view, const double *in, eos_state states[EACH_STATE]);

/* Random tables and options, or with a path a published table, on this device. */
void check_states_against_plans(state_caller *caller, const char *device, const char *path,
                                uint64_t seed);

#ifdef __cplusplus
}
#endif
#endif

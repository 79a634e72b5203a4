/* The thermodynamic state of one material at one point, inside your own loop or kernel: C11, C++11,
 * CUDA, HIP, SYCL or OpenMP.
 *
 *     const eos_state s = eos_state_from_rho_e(&view, rho, e);
 *     flux(s.P, s.cs);
 *
 * The view comes from eos_model_get_view. Nothing else here calls the library, and any number of
 * threads may use one view. With optimisation on, members that are not read cost nothing. What
 * <eos/inline.h> says of compilers holds here too.
 *
 * The calls from (rho, e), (rho, T) and (rho, P) are compiled into your loop for a table over
 * (rho, T) with the linear method and double storage, whatever its log spaces, holes and policy.
 * With a third axis that holds for rho, T, P, e and cs. Other cases call general code in this
 * header, which gives the same bits more slowly: the cubic method, float storage, tables over other
 * axes, the calls from P and T, h or s, an axis with two nodes a rounding error apart, and one in
 * log space whose units have an offset. A call neither of whose inputs is an axis solves for both,
 * and is the slowest. */
#ifndef EOS_STATE_H
#define EOS_STATE_H

#include "detail/answer/near.h"

#ifndef __CUDACC_RTC__
#include "model.h"

/* Fills a view, which may be copied freely and lasts as long as the model. It fails if this header
 * does not belong to the library that is loaded. After any other failure, calls with the view give
 * EOS_FLAG_WRONG_VIEW. */
static inline eos_status eos_model_get_view(const eos_model *model, eos_model_view *view) {
    return eos_model_view_for_layout(model, view, EOS_VIEW_LAYOUT);
}

/* The same for a model's block that you keep in the memory of any device: see eos_plan_attach_view
 * in <eos/inline.h>. */
static inline eos_status eos_model_attach_view(eos_model_view *view, const void *block, size_t size,
                                               const void *copy) {
    return eos_model_attach_view_for_layout(view, block, size, copy, EOS_VIEW_LAYOUT);
}
#else
typedef struct eos_model_view eos_model_view;
#endif

/* In the table's units; rho is a mass density, on a table over nb too. Each member is what a plan
 * with the model's options gives, and is NaN if the table cannot give it. So a point that is
 * clamped has the rho and e of the table's edge. */
typedef struct eos_state {
    double rho, T, P, e;
    double s, h;
    double cs; /* safe:cs, for wave speeds and time steps */
    double gruneisen, cv;
    double dP_drho; /* at fixed e */
    double dP_de;   /* at fixed rho */
    /* As in <eos/flags.h>, with the inputs in the order of the call. A NaN or infinite input is a
     * bad input. `hole` and `floored` speak of rho, T, P, e and cs only. */
    uint32_t flags;
} eos_state;

EOS_INLINE eos_state eos_detail_state_of(const eos_model_view *view, double *m, uint32_t flags) {
    flags |= eos_detail_floor_members(view, m);
    const eos_state state = {
        m[EOS_DETAIL_MEMBER_RHO],     m[EOS_DETAIL_MEMBER_T],         m[EOS_DETAIL_MEMBER_P],
        m[EOS_DETAIL_MEMBER_E],       m[EOS_DETAIL_MEMBER_S],         m[EOS_DETAIL_MEMBER_H],
        m[EOS_DETAIL_MEMBER_CS],      m[EOS_DETAIL_MEMBER_GRUNEISEN], m[EOS_DETAIL_MEMBER_CV],
        m[EOS_DETAIL_MEMBER_DP_DRHO], m[EOS_DETAIL_MEMBER_DP_DE],     flags};
    return state;
}

EOS_INLINE eos_state eos_detail_state_from(const eos_model_view *view, uint32_t question,
                                           uint32_t rank, double first, double second, double Ye) {
    const double in[3] = {first, second, Ye};
    double m[EOS_DETAIL_MEMBERS];
    return eos_detail_state_of(view, m, eos_detail_find_state(view, question, rank, in, m));
}

/* For a table of two axes. A call that the table cannot answer gives NaN and EOS_FLAG_WRONG_VIEW;
 * eos_model_get_plan tells why. */
EOS_INLINE eos_state eos_state_from_rho_e(const eos_model_view *view, double rho, double e) {
    return eos_detail_state_from(view, EOS_DETAIL_FROM_RHO_E, 2, rho, e, 0);
}

EOS_INLINE eos_state eos_state_from_rho_T(const eos_model_view *view, double rho, double T) {
    return eos_detail_state_from(view, EOS_DETAIL_FROM_RHO_T, 2, rho, T, 0);
}

EOS_INLINE eos_state eos_state_from_rho_P(const eos_model_view *view, double rho, double P) {
    return eos_detail_state_from(view, EOS_DETAIL_FROM_RHO_P, 2, rho, P, 0);
}

EOS_INLINE eos_state eos_state_from_rho_s(const eos_model_view *view, double rho, double s) {
    return eos_detail_state_from(view, EOS_DETAIL_FROM_RHO_S, 2, rho, s, 0);
}

EOS_INLINE eos_state eos_state_from_P_T(const eos_model_view *view, double P, double T) {
    return eos_detail_state_from(view, EOS_DETAIL_FROM_P_T, 2, P, T, 0);
}

EOS_INLINE eos_state eos_state_from_P_h(const eos_model_view *view, double P, double h) {
    return eos_detail_state_from(view, EOS_DETAIL_FROM_P_H, 2, P, h, 0);
}

EOS_INLINE eos_state eos_state_from_P_s(const eos_model_view *view, double P, double s) {
    return eos_detail_state_from(view, EOS_DETAIL_FROM_P_S, 2, P, s, 0);
}

/* The state of least energy at this density. It walks through the density's whole column of the
 * table. */
EOS_INLINE eos_state eos_state_coldest(const eos_model_view *view, double rho) {
    return eos_state_from_rho_e(view, rho, eos_detail_least_energy(view, 2, rho, 0));
}

/* Where in a table the last state was found. Start it at {{0}}, and give each thread its own. */
typedef struct eos_hint {
    uint32_t cells[2];
} eos_hint;

EOS_INLINE eos_state eos_detail_state_near(const eos_model_view *view, uint32_t question,
                                           double rho, double second, eos_hint *hint) {
    double m[EOS_DETAIL_MEMBERS];
    if (EOS_SELDOM(!eos_detail_find_state_near(view, question, rho, second, hint->cells, m)))
        return eos_detail_state_from(view, question, 2, rho, second, 0);
    return eos_detail_state_of(view, m, 0);
}

/* For a CPU code that asks about neighbouring points in turn. These try the hint's cell first, and
 * update it. A hint changes only the time taken, even if it comes from another model. It helps on a
 * table over (rho, T) with the linear method and double storage, without log space or holes. */
EOS_INLINE eos_state eos_state_from_rho_e_near(const eos_model_view *view, double rho, double e,
                                               eos_hint *hint) {
    return eos_detail_state_near(view, EOS_DETAIL_FROM_RHO_E, rho, e, hint);
}

EOS_INLINE eos_state eos_state_from_rho_P_near(const eos_model_view *view, double rho, double P,
                                               eos_hint *hint) {
    return eos_detail_state_near(view, EOS_DETAIL_FROM_RHO_P, rho, P, hint);
}

EOS_INLINE eos_state eos_state_from_rho_s_near(const eos_model_view *view, double rho, double s,
                                               eos_hint *hint) {
    return eos_detail_state_near(view, EOS_DETAIL_FROM_RHO_S, rho, s, hint);
}

/* For a table with a third axis, such as the electron fraction. */
EOS_INLINE eos_state eos_state_from_rho_e_Ye(const eos_model_view *view, double rho, double e,
                                             double Ye) {
    return eos_detail_state_from(view, EOS_DETAIL_FROM_RHO_E, 3, rho, e, Ye);
}

EOS_INLINE eos_state eos_state_from_rho_T_Ye(const eos_model_view *view, double rho, double T,
                                             double Ye) {
    return eos_detail_state_from(view, EOS_DETAIL_FROM_RHO_T, 3, rho, T, Ye);
}

EOS_INLINE eos_state eos_state_from_rho_P_Ye(const eos_model_view *view, double rho, double P,
                                             double Ye) {
    return eos_detail_state_from(view, EOS_DETAIL_FROM_RHO_P, 3, rho, P, Ye);
}

EOS_INLINE eos_state eos_state_coldest_Ye(const eos_model_view *view, double rho, double Ye) {
    return eos_state_from_rho_e_Ye(view, rho, eos_detail_least_energy(view, 3, rho, Ye), Ye);
}

#endif

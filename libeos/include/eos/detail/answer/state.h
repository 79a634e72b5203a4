/* The members of a state. A model's block holds a grid for each question, over one copy of the
 * fields, and each grid's outputs are the members.
 *
 * Every member is worked out here, and the compiler drops those that its caller does not read. So
 * nothing that a member needs may have an effect: the calls for unusual tables are pure. */
#ifndef EOS_DETAIL_ANSWER_STATE_H
#define EOS_DETAIL_ANSWER_STATE_H

#include "any.h"
#include "formula_state.h"

/* The tables that a call answers inline: linear, with doubles, without rare axes, and in rank 2 on
 * (rho, T). Those that are plain, with no logarithms, holes or extrapolation, have a copy of the
 * code to themselves. */
EOS_INLINE eos_detail_scope eos_detail_state_scope(uint32_t question, uint32_t rank, int plain) {
    const uint32_t always = EOS_DETAIL_STATES | EOS_USES_DERIVATIVES |
                            (question == EOS_DETAIL_FROM_RHO_T ? 0 : EOS_USES_INVERSE) |
                            (rank == 2 ? EOS_DETAIL_PAIRED | EOS_DETAIL_ISOCHORES : 0);
    const uint32_t others = EOS_DETAIL_PAIRED | EOS_DETAIL_GENERAL_AXES | EOS_USES_LOG |
                            EOS_USES_HOLES | EOS_USES_EXTRAPOLATE;
    return eos_detail_scope_of(rank, always, plain ? 0 : others);
}

/* The bit of a call in a view's masks. */
EOS_INLINE uint32_t eos_detail_call_bit(uint32_t question, uint32_t rank) {
    return 1U << (2 * question + (rank == 3));
}

EOS_INLINE const eos_detail_grid *eos_detail_question_grid(const struct eos_model_view *view,
                                                           uint32_t question) {
    return (const eos_detail_grid *)(const void *)(view->block + view->grids) + question;
}

EOS_OUTLINE EOS_DETAIL_PURE double eos_detail_any_member(const unsigned char *block,
                                                         const eos_detail_grid *grid, uint32_t k,
                                                         const eos_detail_place *place) {
    eos_detail_place own = *place;
    return eos_detail_any_answer(block, grid, k, &own);
}

EOS_INLINE uint32_t eos_detail_unusual_state(const struct eos_model_view *view, uint32_t question,
                                             uint32_t rank, const double *in, double *members) {
    const int answers =
        view->layout == EOS_VIEW_LAYOUT && (view->answers & eos_detail_call_bit(question, rank));
    EOS_UNROLL
    for (uint32_t k = 0; k < EOS_DETAIL_MEMBERS; k++)
        members[k] = eos_detail_nan_where(1, 0);
    if (!answers)
        return EOS_FLAG_WRONG_VIEW;
    const eos_detail_grid *grid = eos_detail_question_grid(view, question);
    if (rank == 2 && (view->grid.uses & EOS_USES_FORMULA))
        return EOS_DETAIL_ON_GPU && eos_detail_quick_formula_state(view, question, in, members)
                   ? 0
                   : eos_detail_formula_state(view->block, grid, in, members);
    if (rank == 2 && (view->grid.uses & EOS_DETAIL_FLUID))
        return eos_detail_fluid_state(view->block, grid, question, in, members);
    const double copy[3] = {in[0], in[1], in[2]}; /* so that the caller's stay in registers */
    eos_detail_place place;
    eos_detail_any_place(view->block, grid, copy, &place);
    eos_detail_context c = eos_detail_any_context(view->block, grid);
    uint32_t flags = place.flags;
    EOS_UNROLL
    for (uint32_t k = 0; k < EOS_DETAIL_MEMBERS; k++) {
        if (eos_detail_is_flagged_member(k)) {
            members[k] = eos_detail_any_value(view->block, grid, k, &place);
            eos_detail_deliver(&c, members[k], eos_detail_outputs(&c)[k].hole_flag, &flags);
        } else {
            members[k] = eos_detail_any_member(view->block, grid, k, &place);
        }
    }
    return flags & EOS_DETAIL_PUBLIC_FLAGS;
}

/* On isochores, a member that follows from the slopes, unless the table stores it. */
EOS_INLINE double eos_detail_derived_member(const eos_detail_context *c, uint32_t k, uint32_t kind,
                                            const eos_detail_place *place,
                                            const eos_detail_sample *operands) {
    const eos_detail_output *output = eos_detail_outputs(c) + k;
    uint32_t unused = 0;
    if (output->kind == EOS_DETAIL_VALUE)
        return eos_detail_sample_field(c, place, &output->sources[0]).value;
    return eos_detail_derive(c, kind, output, operands, &unused);
}

/* For a table on (rho, T), which is solved along isochores. fields: P, e and cs. */
EOS_INLINE void eos_detail_members_on_isochores(const eos_detail_context *c, uint32_t question,
                                                const eos_detail_source *fields,
                                                const eos_detail_place *place, double *m) {
    const eos_detail_output *outputs = eos_detail_outputs(c);
    const eos_detail_sample rho = eos_detail_sample_axis(c, place, 1),
                            P = eos_detail_sample_field(c, place, &fields[0]),
                            e = eos_detail_sample_field(c, place, &fields[1]);
    m[EOS_DETAIL_MEMBER_RHO] = rho.value;
    m[EOS_DETAIL_MEMBER_T] = place->at[0].x;
    m[EOS_DETAIL_MEMBER_P] = P.value;
    m[EOS_DETAIL_MEMBER_E] = e.value;
    m[EOS_DETAIL_MEMBER_CS] = eos_detail_safe_sound_speed(
        c, fields[2].where, &outputs[EOS_DETAIL_MEMBER_CS].scale, place);
    m[EOS_DETAIL_MEMBER_S] =
        outputs[EOS_DETAIL_MEMBER_S].kind == EOS_DETAIL_ABSENT
            ? eos_detail_nan_where(1, 0)
            : eos_detail_sample_field(c, place, &outputs[EOS_DETAIL_MEMBER_S].sources[0]).value;

    eos_detail_sample operands[4];
    eos_detail_sample_isochores(c, place, &fields[0], &fields[1], operands);
    m[EOS_DETAIL_MEMBER_H] =
        eos_detail_derived_member(c, EOS_DETAIL_MEMBER_H, EOS_DETAIL_ENTHALPY, place, operands);
    m[EOS_DETAIL_MEMBER_GRUNEISEN] = eos_detail_derived_member(
        c, EOS_DETAIL_MEMBER_GRUNEISEN, EOS_DETAIL_GRUNEISEN, place, operands);
    m[EOS_DETAIL_MEMBER_CV] =
        eos_detail_derived_member(c, EOS_DETAIL_MEMBER_CV, EOS_DETAIL_CV, place, operands);
    if (question == EOS_DETAIL_FROM_RHO_E) {
        const eos_detail_sample by_rho[3] = {P, e, rho}, by_e[3] = {P, e, e};
        m[EOS_DETAIL_MEMBER_DP_DRHO] = eos_detail_differentiate(1, by_rho, place->flags);
        m[EOS_DETAIL_MEMBER_DP_DE] = eos_detail_differentiate(0, by_e, place->flags);
    } else {
        m[EOS_DETAIL_MEMBER_DP_DRHO] = eos_detail_derived_member(
            c, EOS_DETAIL_MEMBER_DP_DRHO, EOS_DETAIL_DP_DRHO, place, operands);
        m[EOS_DETAIL_MEMBER_DP_DE] = eos_detail_derived_member(c, EOS_DETAIL_MEMBER_DP_DE,
                                                               EOS_DETAIL_DP_DE, place, operands);
    }
}

EOS_INLINE uint32_t eos_detail_inline_state(const struct eos_model_view *view, uint32_t question,
                                            uint32_t rank, int plain, const double *in,
                                            double *members) {
    const eos_detail_grid *grid = eos_detail_question_grid(view, question);
    eos_detail_context c =
        eos_detail_context_of(view->block, question == EOS_DETAIL_FROM_RHO_E ? &view->grid : grid,
                              eos_detail_state_scope(question, rank, plain));
    if (question == EOS_DETAIL_FROM_RHO_E)
        c.arrays = view->arrays;
    const double by_direction[3] = {in[1], in[0], 0};
    const eos_detail_place place =
        rank == 2 ? eos_detail_place_point(&c, by_direction) : eos_detail_place_inputs(&c, in);
    const eos_detail_place in_memory = place;
    if (rank == 2)
        eos_detail_members_on_isochores(&c, question, view->fields, &place, members);
    uint32_t flags = place.flags;
    EOS_UNROLL
    for (uint32_t k = 0; k < EOS_DETAIL_MEMBERS; k++) {
        const int flagged = eos_detail_is_flagged_member(k);
        if (rank == 3)
            members[k] = flagged ? eos_detail_plain_output(&c, eos_detail_outputs(&c) + k, &place)
                                 : eos_detail_any_member(view->block, grid, k, &in_memory);
        const uint32_t hole_flag = !flagged    ? 0
                                   : rank == 2 ? EOS_FLAG_HOLE
                                               : eos_detail_outputs(&c)[k].hole_flag;
        members[k] = eos_detail_deliver(&c, members[k], hole_flag, &flags);
    }
    return flags & EOS_DETAIL_PUBLIC_FLAGS;
}

/* Writes every member, and returns the flags. question and rank are constants. */
EOS_INLINE uint32_t eos_detail_find_state(const struct eos_model_view *view, uint32_t question,
                                          uint32_t rank, const double *in, double *members) {
    const uint32_t call = question >= EOS_DETAIL_FROM_P_T ? 0 : eos_detail_call_bit(question, rank);
    if (rank == 2 && !EOS_SELDOM(!(view->plain_calls & call)))
        return eos_detail_inline_state(view, question, rank, 1, in, members);
    /* A kernel tries this later, where it needs six registers fewer. */
    if (rank == 2 && !EOS_DETAIL_ON_GPU &&
        eos_detail_quick_formula_state(view, question, in, members))
        return 0;
    if (EOS_SELDOM(!(view->inline_calls & call)))
        return eos_detail_unusual_state(view, question, rank, in, members);
    return eos_detail_inline_state(view, question, rank, 0, in, members);
}

/* Returns the flag, if a floor raised a member of which the flags tell. */
EOS_INLINE uint32_t eos_detail_floor_members(const struct eos_model_view *view, double *members) {
    uint32_t flags = 0;
    if (EOS_SELDOM(view->floored)) {
        EOS_UNROLL
        for (uint32_t k = 0; k < EOS_DETAIL_MEMBERS; k++)
            if (view->floored >> k & 1)
                members[k] = eos_detail_raise_to(
                    view->floors[k], members[k],
                    eos_detail_is_flagged_member(k) ? EOS_FLAG_FLOORED : 0, &flags);
    }
    return flags;
}

/* What min(e) is in the column of this density. A column of holes has 0, at which it has no root.
 */
EOS_OUTLINE EOS_DETAIL_PURE double eos_detail_any_least_energy(const unsigned char *block,
                                                               const eos_detail_grid *grid,
                                                               double rho, double Ye) {
    eos_detail_context c = eos_detail_any_context(block, grid);
    const eos_detail_source *e = &eos_detail_outputs(&c)[EOS_DETAIL_MEMBER_E].sources[0];
    if (e->kind == EOS_DETAIL_AXIS)
        return grid->axes[e->where].low;
    /* A pair comes as near as it can to an energy that is out of reach. */
    const int is_pair = (grid->uses & EOS_USES_PAIR) != 0;
    const double in[3] = {rho, is_pair ? -EOS_DETAIL_HUGE : 0, Ye};
    eos_detail_place place;
    eos_detail_any_place(block, grid, in, &place);
    place.flags = 0;
    const double least = is_pair ? eos_detail_any_value(block, grid, EOS_DETAIL_MEMBER_E, &place)
                                 : eos_detail_bound(&c, e, 1, &place);
    return eos_lane_is_nan(least) ? 0 : least;
}

EOS_INLINE double eos_detail_least_energy(const struct eos_model_view *view, uint32_t rank,
                                          double rho, double Ye) {
    if (view->layout != EOS_VIEW_LAYOUT ||
        !(view->answers & eos_detail_call_bit(EOS_DETAIL_FROM_RHO_E, rank)))
        return 0;
    if (view->grid.uses & EOS_USES_FORMULA)
        return eos_detail_formula_least_energy(eos_detail_formula_of(view->block, &view->grid),
                                               rho);
    if (rank == 2 && (view->grid.uses & EOS_DETAIL_FLUID))
        return eos_detail_fluid_least_energy(
            view->block, eos_detail_question_grid(view, EOS_DETAIL_FROM_RHO_E), rho);
    return eos_detail_any_least_energy(
        view->block, eos_detail_question_grid(view, EOS_DETAIL_FROM_RHO_E), rho, Ye);
}

#endif

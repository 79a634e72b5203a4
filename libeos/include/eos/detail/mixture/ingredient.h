/* One material of a mixture: its P and e with their slopes, at a density or at a pressure. This is
 * all that the mixture's solver asks of a table or a formula. */
#ifndef EOS_DETAIL_MIXTURE_INGREDIENT_H
#define EOS_DETAIL_MIXTURE_INGREDIENT_H

#include "../answer/any.h"
#include "layout.h"

/* The states of a cell that its solver puts by: where the brackets ended with the lowest roots and
 * with the highest, and an equilibrium whose pressure is not positive. */
enum { EOS_DETAIL_KEPT_LOW, EOS_DETAIL_KEPT_HIGH, EOS_DETAIL_KEPT_TENSION, EOS_DETAIL_KEPT_STATES };

/* An ingredient in one cell. */
typedef struct eos_detail_part {
    double rho, P, e;
    double P_rho, P_T, e_rho, e_T;
    uint32_t flags; /* of its last lookup */
    uint32_t index; /* among the ingredients */
    double X;
    double thin, dense; /* its densities at the two ends of a bracket */
    double kept[EOS_DETAIL_KEPT_STATES];
} eos_detail_part;

/* Linear tables in doubles have code of their own. */
EOS_INLINE eos_detail_scope eos_detail_ingredient_scope(uint32_t always) {
    return eos_detail_scope_of(2, always | EOS_DETAIL_PAIRED,
                               EOS_DETAIL_LAYOUT_USES | EOS_USES_LOG | EOS_USES_HOLES |
                                   EOS_USES_DERIVATIVES);
}

EOS_INLINE int eos_detail_is_usual_ingredient(const eos_detail_grid *grid, uint32_t always) {
    return eos_detail_scope_fits(eos_detail_ingredient_scope(always), 2, grid->uses, grid->uses);
}

/* The forward lookup of one that has no logarithms, holes or crowded axes either. */
EOS_INLINE eos_detail_scope eos_detail_plain_ingredient_scope(void) {
    return eos_detail_scope_of(2, EOS_DETAIL_PAIRED, EOS_USES_DERIVATIVES);
}

EOS_INLINE int eos_detail_is_plain_ingredient(const eos_detail_ingredient *ingredient) {
    const uint32_t uses = ingredient->forward.grid.uses;
    return eos_detail_scope_fits(eos_detail_plain_ingredient_scope(), 2, uses, uses);
}

/* A hole leaves harmless values and its flag, so that the solver never meets a NaN. */
EOS_INLINE void eos_detail_mend_part(eos_detail_part *part) {
    if (!EOS_SELDOM(eos_lane_is_nan(part->rho + part->P + part->e + part->P_rho + part->P_T +
                                    part->e_rho + part->e_T)))
        return;
    part->P_rho = part->P_T = part->e_rho = part->e_T = 0;
    part->flags &= ~EOS_FLAG_HOLE;
    if (eos_lane_is_nan(part->rho + part->P + part->e)) {
        part->flags |= EOS_FLAG_HOLE;
        part->P = part->e = 0;
    }
}

/* dt/dx. The grid has it for an axis that is not in log space. */
EOS_INLINE double eos_detail_weight_slope(const eos_detail_context *c, int dir,
                                          const eos_detail_place *place) {
    const eos_detail_axis *axis = &c->grid->axes[dir];
    if (eos_detail_is_log(c, axis))
        return 1 / eos_detail_width(c, dir, &place->at[dir]);
    return eos_lane_load(eos_detail_doubles(c, axis->nodes), 1, place->at[dir].cell, 2);
}

EOS_INLINE void eos_detail_read_table_part(const eos_detail_context *c,
                                           const eos_detail_place *place, int rho_dir,
                                           eos_detail_part *part) {
    const eos_detail_output *outputs = eos_detail_outputs(c);
    const eos_detail_sample P = eos_detail_sample_field(c, place, &outputs[1].sources[0]),
                            e = eos_detail_sample_field(c, place, &outputs[2].sources[0]);
    const double per_0 = eos_detail_weight_slope(c, 0, place),
                 per_1 = eos_detail_weight_slope(c, 1, place);
    const double P_0 = P.slope[0] * per_0, P_1 = P.slope[1] * per_1, e_0 = e.slope[0] * per_0,
                 e_1 = e.slope[1] * per_1;
    part->P = eos_detail_nan_where((place->flags & EOS_DETAIL_LOST) != 0, P.value);
    part->e = e.value;
    part->P_rho = rho_dir ? P_1 : P_0;
    part->P_T = rho_dir ? P_0 : P_1;
    part->e_rho = rho_dir ? e_1 : e_0;
    part->e_T = rho_dir ? e_0 : e_1;
}

/* A table that the scope serves, at the part's density. */
EOS_INLINE void eos_detail_look_up_part(const unsigned char *block,
                                        const eos_detail_ingredient *ingredient,
                                        eos_detail_scope scope, double T, eos_detail_part *part) {
    const eos_detail_grid *grid = &ingredient->forward.grid;
    eos_detail_context c = eos_detail_context_of(block + ingredient->forward.block, grid, scope);
    const double in[3] = {part->rho, T, 0};
    const eos_detail_place place = eos_detail_place_inputs(&c, in);
    eos_detail_read_table_part(&c, &place, grid->axes[0].input != 0, part);
}

EOS_INLINE void eos_detail_read_formula_part(const eos_detail_formula *f,
                                             const eos_detail_formula_point *p,
                                             eos_detail_part *part) {
    part->P = p->P * f->pressure_unit;
    part->e = p->e;
    part->P_rho = (p->dP_drho + eos_lane_product(p->dP_de, p->de_drho)) * f->pressure_unit;
    part->P_T = p->dP_de * f->cv * f->pressure_unit;
    part->e_rho = p->de_drho;
    part->e_T = f->cv;
}

EOS_OUTLINE uint32_t eos_detail_eval_inner(const unsigned char *block,
                                           const eos_detail_inner_plan *plan, uint32_t outputs,
                                           const double *in, double *out) {
    return eos_detail_eval_grid(block + plan->block, &plan->grid, outputs, in, out);
}

/* At the part's density, which is first brought into the ingredient's range, as T must be. */
EOS_OUTLINE void eos_detail_part_at_density(const unsigned char *block,
                                            const eos_detail_ingredient *ingredient, double T,
                                            eos_detail_part *part) {
    const eos_detail_grid *grid = &ingredient->forward.grid;
    const unsigned char *own = block + ingredient->forward.block;
    part->rho = eos_detail_clamp(part->rho, ingredient->rho_low, ingredient->rho_high);
    part->flags = 0;
    const double in[3] = {part->rho, T, 0};
    if (grid->uses & EOS_USES_FORMULA) {
        eos_detail_formula_point p;
        eos_detail_formula_at(eos_detail_formula_of(own, grid), part->rho, 0, T, &p);
        eos_detail_read_formula_part(eos_detail_formula_of(own, grid), &p, part);
    } else if (eos_detail_is_usual_ingredient(grid, 0)) {
        eos_detail_look_up_part(block, ingredient, eos_detail_ingredient_scope(0), T, part);
    } else {
        double out[EOS_DETAIL_FORWARD_OUTPUT_COUNT];
        eos_detail_eval_inner(block, &ingredient->forward, EOS_DETAIL_FORWARD_OUTPUT_COUNT, in,
                              out);
        part->P = out[1], part->e = out[2];
        part->P_rho = out[3], part->P_T = out[4], part->e_rho = out[5], part->e_T = out[6];
    }
    eos_detail_mend_part(part);
}

/* At a pressure. Where it has none such, it stands at the end of its range that P is beyond, so
 * that its density never falls as P rises. */
EOS_OUTLINE void eos_detail_part_at_pressure(const unsigned char *block,
                                             const eos_detail_ingredient *ingredient,
                                             uint32_t high_root, double P, double T,
                                             eos_detail_part *part) {
    const eos_detail_inner_plan *plan = &ingredient->inverse[high_root];
    const unsigned char *own = block + plan->block;
    const double in[3] = {P, T, 0};
    uint32_t flags;
    int is_whole = 1;
    if (plan->grid.uses & EOS_USES_FORMULA) {
        eos_detail_formula_place place;
        eos_detail_place_formula(own, &plan->grid, in, &place);
        eos_detail_read_formula_part(eos_detail_formula_of(own, &plan->grid), &place.point, part);
        part->rho = place.point.rho;
        flags = place.flags;
    } else if (eos_detail_is_usual_ingredient(&plan->grid, EOS_USES_INVERSE)) {
        eos_detail_context c =
            eos_detail_context_of(own, &plan->grid, eos_detail_ingredient_scope(EOS_USES_INVERSE));
        const eos_detail_place place = eos_detail_place_point(&c, in);
        eos_detail_read_table_part(&c, &place, 0, part);
        part->rho = place.at[0].x;
        flags = place.flags;
    } else {
        double out[EOS_DETAIL_INVERSE_OUTPUT_COUNT];
        flags = eos_detail_eval_inner(block, plan, EOS_DETAIL_INVERSE_OUTPUT_COUNT, in, out);
        part->rho = out[0], part->P = out[1];
        is_whole = 0;
    }
    flags &= EOS_FLAG_NO_ROOT | EOS_FLAG_MULTIPLE_ROOTS | EOS_FLAG_HOLE;
    if (EOS_SELDOM(eos_lane_is_nan(part->rho + part->P))) {
        flags |= EOS_FLAG_HOLE;
        part->rho = ingredient->rho_high;
        is_whole = 0;
    } else if (flags & EOS_FLAG_NO_ROOT) {
        part->rho = P < part->P ? ingredient->rho_low : ingredient->rho_high;
        is_whole = 0;
    }
    part->flags = 0;
    if (is_whole && part->rho >= ingredient->rho_low)
        eos_detail_mend_part(part);
    else
        eos_detail_part_at_density(block, ingredient, T, part);
    part->flags |= flags;
}

#endif

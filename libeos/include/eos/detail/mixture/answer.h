/* From a cell's inputs to its outputs. */
#ifndef EOS_DETAIL_MIXTURE_ANSWER_H
#define EOS_DETAIL_MIXTURE_ANSWER_H

#include "equilibrium.h"
#include "partial_pressure.h"

EOS_INLINE int eos_detail_is_finite(double x) {
    return eos_lane_to_bits(x) << 1 < EOS_DETAIL_INFINITY << 1;
}

/* Lists the materials that are present, with fractions that sum to 1. Returns whether it could. */
EOS_INLINE int eos_detail_list_parts(eos_detail_cell *cell, uint32_t count, const double *X) {
    double most = 0;
    cell->count = 0;
    cell->is_plain = 1;
    cell->T_low = -EOS_DETAIL_HUGE;
    cell->T_high = EOS_DETAIL_HUGE;
    for (uint32_t k = 0; k < count; k++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.*): the caller gives each material a fraction */
        if (!eos_detail_is_finite(X[k]) || X[k] < 0)
            return 0;
        if (X[k] == 0)
            continue;
        cell->parts[cell->count].index = k;
        cell->parts[cell->count++].X = X[k];
        most = eos_lane_max(most, X[k]);
        cell->is_plain &= (uint32_t)eos_detail_is_plain_ingredient(&cell->ingredients[k]);
        cell->T_low = eos_lane_max(cell->T_low, cell->ingredients[k].T_low);
        cell->T_high = eos_lane_min(cell->T_high, cell->ingredients[k].T_high);
    }
    /* By a power of two first if need be, so that the sum cannot overflow. */
    const double scale = most > 1e300 ? 1.0 / 32 : 1;
    double sum = 0;
    for (uint32_t i = 0; i < cell->count; i++)
        sum += cell->parts[i].X = eos_lane_product(cell->parts[i].X, scale);
    for (uint32_t i = 0; i < cell->count; i++)
        cell->parts[i].X /= sum;
    return cell->count > 0;
}

EOS_INLINE double eos_detail_confine_input(double x, double low, double high, uint32_t input,
                                           uint32_t *flags) {
    *flags |= x < low ? EOS_FLAG_BELOW(input) : x > high ? EOS_FLAG_ABOVE(input) : 0;
    return eos_detail_clamp(x, low, high);
}

/* Brings two or more parts to their state. Writes the whole's density, and returns the flags. */
EOS_INLINE uint32_t eos_detail_solve_mixture(const eos_detail_mixture *mixture, const double *in,
                                             eos_detail_cell *cell, double *rho,
                                             eos_detail_response *r) {
    const uint32_t first = mixture->first, second = 1 - first;
    const int by_pressure = mixture->question == EOS_DETAIL_FROM_P_T;
    uint32_t flags = 0;
    cell->by_energy = mixture->question == EOS_DETAIL_FROM_RHO_E;
    cell->needs_slopes = mixture->needs_slopes;
    cell->held = cell->count;
    cell->lookups = 0;
    cell->met = 0;
    cell->high_root = mixture->high_root;
    cell->P = eos_detail_clamp(in[first], -EOS_DETAIL_MIX_MOST_P, EOS_DETAIL_MIX_MOST_P);
    cell->energy = eos_detail_clamp(in[second], -1e100, 1e100);
    *rho = by_pressure ? 1 : eos_detail_confine_input(in[first], 1e-40, 1e40, first, &flags);
    cell->volume = 1 / *rho;
    cell->T = cell->by_energy
                  ? eos_detail_clamp(mixture->first_T, cell->T_low, cell->T_high)
                  : eos_detail_confine_input(in[second], cell->T_low, cell->T_high, second, &flags);
    if (mixture->rule == EOS_DETAIL_PARTIAL_PRESSURE) {
        flags |= eos_detail_find_partial_state(cell, by_pressure, rho, r);
        for (uint32_t i = 0; i < cell->count; i++) {
            const double own = cell->parts[i].X * *rho;
            flags |= cell->parts[i].flags;
            if (own != cell->parts[i].rho)
                flags |= by_pressure                ? EOS_FLAG_NO_ROOT
                         : own < cell->parts[i].rho ? EOS_FLAG_BELOW(first)
                                                    : EOS_FLAG_ABOVE(first);
        }
    } else if (by_pressure) {
        flags |= eos_detail_set_pressure(cell);
        eos_detail_respond(cell, r);
        *rho = 1 / r->V;
    } else {
        flags |= eos_detail_find_equilibrium(cell, r);
    }
    return flags;
}

/* Before the output's scale. ds = 0 means dE = -P dV, as for one material. */
EOS_INLINE double eos_detail_whole_output(const eos_detail_mixture *mixture,
                                          const eos_detail_cell *cell, const eos_detail_response *r,
                                          double rho, uint32_t kind, uint32_t *flags) {
    const double P = cell->P / mixture->pressure_unit;
    switch (kind) {
    case EOS_DETAIL_MIX_RHO:
        return rho;
    case EOS_DETAIL_MIX_T:
        return cell->T;
    case EOS_DETAIL_MIX_P:
        return cell->P;
    case EOS_DETAIL_MIX_E:
        return r->E;
    case EOS_DETAIL_MIX_H:
        return r->E + P / rho;
    case EOS_DETAIL_MIX_CV:
        return r->E_T;
    default:
        break;
    }
    const double P_E = eos_detail_ratio(r->P_T, r->E_T) / mixture->pressure_unit;
    if (kind == EOS_DETAIL_MIX_GRUNEISEN)
        return P_E / rho;
    const double squared =
        eos_detail_is_finite(P_E)
            ? (eos_lane_product(P_E, P + r->E_V) - r->P_V / mixture->pressure_unit) / (rho * rho)
            : -1;
    *flags |= squared < 0 ? EOS_FLAG_UNSTABLE : 0;
    return eos_lane_sqrt(eos_lane_max(squared, 0));
}

EOS_INLINE double eos_detail_part_output(const eos_detail_mixture *mixture,
                                         const eos_detail_cell *cell, const eos_detail_response *r,
                                         const eos_detail_output *output) {
    const int is_volume = output->kind == EOS_DETAIL_MIX_OWN_VOLUME;
    for (uint32_t i = 0; i < cell->count; i++) {
        const eos_detail_part *part = &cell->parts[i];
        if (part->index != output->dirs[0])
            continue;
        if (!is_volume)
            return output->kind == EOS_DETAIL_MIX_OWN_RHO ? part->rho : part->e;
        return cell->count == 1 || mixture->rule == EOS_DETAIL_PARTIAL_PRESSURE
                   ? 1
                   : part->X / part->rho / r->V;
    }
    return eos_detail_nan_where(!is_volume, 0);
}

/* in: the two that are given, then the mass fractions. It reads them all before it writes. */
EOS_OUTLINE uint32_t eos_detail_eval_mixture(const unsigned char *block,
                                             const eos_detail_grid *grid, uint32_t count,
                                             const double *in, double *out) {
    const eos_detail_mixture *mixture =
        (const eos_detail_mixture *)(const void *)(block + grid->values);
    const eos_detail_output *outputs = eos_detail_outputs_of(block, grid);
    eos_detail_cell cell;
    eos_detail_response r = {1, 0, 0, 0, 0, 0, 0, 0};
    double rho = 1, alone[EOS_DETAIL_MIX_OWN_RHO] = {0};
    uint32_t flags;
    cell.block = block;
    cell.ingredients = eos_detail_ingredients(mixture);
    if (!eos_detail_list_parts(&cell, mixture->count, in + 2) || eos_lane_is_nan(in[0]) ||
        eos_lane_is_nan(in[1])) {
        flags = EOS_FLAG_BAD_INPUT | EOS_DETAIL_LOST;
    } else if (cell.count == 1) {
        const double given[3] = {in[0], in[1], 0};
        flags = eos_detail_eval_inner(block, &eos_detail_ingredient_of(&cell, 0)->alone,
                                      mixture->alone_outputs, given, alone);
        flags |= eos_lane_is_nan(alone[0]) ? EOS_DETAIL_LOST : 0;
        cell.parts[0].rho = alone[0];
        cell.parts[0].e = alone[1];
    } else if (cell.T_low > cell.T_high) {
        flags = EOS_FLAG_NO_ROOT | mixture->policy | EOS_DETAIL_LOST;
    } else {
        flags = eos_detail_solve_mixture(mixture, in, &cell, &rho, &r);
        flags |= flags & ~(EOS_FLAG_MULTIPLE_ROOTS | EOS_FLAG_HOLE) ? mixture->policy : 0;
        flags |= flags & EOS_FLAG_HOLE ? EOS_DETAIL_LOST : 0;
    }
    const int is_lost = (flags & EOS_DETAIL_LOST) != 0;
    EOS_KEEP_LOOP
    for (uint32_t k = 0; k < count; k++) {
        const eos_detail_output *output = &outputs[k];
        if (is_lost)
            out[k] = eos_detail_nan_where(1, 0);
        else if (output->kind >= EOS_DETAIL_MIX_OWN_RHO)
            out[k] = eos_detail_part_output(mixture, &cell, &r, output);
        else if (cell.count == 1)
            out[k] = alone[output->dirs[1]];
        else
            out[k] = eos_detail_whole_output(mixture, &cell, &r, rho, output->kind, &flags) *
                     output->scale;
        out[k] = eos_detail_limit(&output->limits, out[k], &flags);
    }
    return flags & EOS_DETAIL_PUBLIC_FLAGS;
}

#endif

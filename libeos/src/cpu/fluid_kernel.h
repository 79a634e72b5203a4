/* The kernel for fluids. It is scalar, but the long chain of steps from P and h, s or e is taken
 * for a tile of points in turn, so that the processor overlaps them. */
#include "isa.h"

#include <eos/detail/answer/fluid.h>
#include <eos/plan.h>

enum { TILE = EOS_TUNE_CPU_FLUID_TILE };

typedef struct point_list {
    size_t count;
    eos_detail_fluid_place *places[TILE];
} point_list;

/* Without a branch, since which points go on cannot be foreseen. */
EOS_INLINE void add_if(point_list *list, eos_detail_fluid_place *place, int condition) {
    list->places[list->count] = place;
    list->count += condition != 0;
}

/* The steps of eos_detail_try_isobar. Marks the points that they place. */
static void try_isobars(eos_detail_fluid_place *places, size_t count, int *placed) {
    point_list boiling, going, arrived;
    boiling.count = going.count = arrived.count = 0;
    for (size_t p = 0; p < count; p++) {
        eos_detail_fluid_place *place = &places[p];
        placed[p] = 0;
        if (!eos_detail_admit_fluid(place, 1) || !eos_detail_take_guess(place, 1))
            continue;
        add_if(&boiling, place, (int)place->may_boil);
        add_if(&going, place, !place->may_boil);
    }
    int boils[TILE];
    for (size_t k = 0; k < boiling.count; k++)
        boils[k] = eos_detail_find_boiling_point(boiling.places[k], 1);
    for (size_t k = 0; k < boiling.count; k++)
        eos_detail_read_phases(boiling.places[k], 1);
    for (size_t k = 0; k < boiling.count; k++) {
        eos_detail_fluid_place *place = boiling.places[k];
        placed[place - places] = boils[k] && eos_detail_try_mixture(place, 1);
        add_if(&going, place, !placed[place - places]);
    }
    for (size_t k = 0; k < going.count; k++)
        eos_detail_begin_single_phase(going.places[k]);
    while (going.count > 0) {
        const size_t turning = going.count;
        for (size_t k = 0; k < turning; k++) {
            eos_detail_enter_single_phase(going.places[k], 1);
            const char *patch = (const char *)eos_detail_patch_of(going.places[k],
                                                                  going.places[k]->cell.at[1].cell);
            for (size_t line = 0; line < sizeof(eos_detail_quintic_patch); line += 64)
                __builtin_prefetch(patch + line);
        }
        for (size_t k = 0; k < turning; k++)
            eos_detail_differentiate_free_energy(going.places[k], 1);
        going.count = 0;
        for (size_t k = 0; k < turning; k++) {
            eos_detail_fluid_place *place = going.places[k];
            const int outcome = eos_detail_step_if_whole(place, 1);
            if (arrived.count < TILE)
                add_if(&arrived, place, outcome == EOS_DETAIL_FLUID_ARRIVED);
            add_if(&going, place, outcome == EOS_DETAIL_FLUID_GOING);
        }
    }
    for (size_t k = 0; k < arrived.count; k++)
        placed[arrived.places[k] - places] = eos_detail_is_single_phase(arrived.places[k], 1);
}

static void run_fluid(const eos_cpu_run *run) {
    const int is_quick = eos_detail_is_quick(eos_detail_fluid_of(run->block, run->grid));
    for (size_t start = 0; start < run->count; start += TILE) {
        const size_t count = run->count - start < TILE ? run->count - start : TILE;
        eos_detail_fluid_place places[TILE];
        int placed[TILE];
        for (size_t p = 0; is_quick && p < count; p++)
            eos_detail_begin_fluid(run->block, run->grid, run->in[0][start + p],
                                   run->in[run->grid->inputs > 1][start + p], &places[p]);
        if (is_quick)
            try_isobars(places, count, placed);
        for (size_t p = 0, point = start; p < count; p++, point++) {
            const double in[2] = {run->in[0][point], run->in[run->grid->inputs > 1][point]};
            double out[EOS_MAX_OUTPUTS];
            const uint32_t flags =
                is_quick && placed[p]
                    ? eos_detail_answer_quickly(&places[p], run->outputs, out)
                    : eos_detail_eval_fluid(run->block, run->grid, run->outputs, in, out);
            for (uint32_t k = 0; k < run->outputs; k++)
                run->out[k][point] = out[k];
            if (run->flags)
                run->flags[point] = flags;
        }
    }
}

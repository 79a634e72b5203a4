/* A fluid's part of a block: adding it, and checking one that came from outside. */
#include "fluid.h"

#include "error.h"
#include "pair.h"
#include "validate.h"

#include <eos/detail/solve/fluid.h>

static bool needs_guesses(const eos_detail_fluid *f, const eos_detail_grid *grid) {
    return ((grid->uses & (EOS_USES_INVERSE | EOS_USES_PAIR)) || eos_detail_starts_on_isobar(f)) &&
           !eos_detail_is_given(f, 0, EOS_DETAIL_FLUID_QUALITY) &&
           !eos_detail_is_given(f, 1, EOS_DETAIL_FLUID_QUALITY);
}

static eos_status add_surface(eos_question *q, const eos_fluid_work *work) {
    eos_detail_fluid *f = &q->fluid;
    if (q->owner) {
        const eos_detail_fluid *shared = &q->owner->fluid;
        f->free_energy = shared->free_energy;
        f->knots = shared->knots;
        f->spans = shared->spans;
        f->pieces = shared->pieces;
        f->piece_count = shared->piece_count;
        f->critical_T = shared->critical_T;
        return EOS_SUCCESS;
    }
    if (q->method == EOS_METHOD_CONSISTENT)
        EOS_TRY(eos_fluid_add_free_energy(work));
    return q->in_equilibrium ? eos_fluid_add_saturation(work) : EOS_SUCCESS;
}

eos_status eos_prepare_fluid(eos_question *q, eos_block *block) {
    const eos_table *table = q->table;
    const eos_fluid_work work = {
        block,
        &q->grid,
        &q->fluid,
        table,
        {eos_question_axis(q, 0), eos_question_axis(q, 1)},
        eos_table_lookup(table, "P"),
        eos_table_lookup(table, "e"),
        q->entropy,
        {table->strides[q->table_axis[0]], table->strides[q->table_axis[1]]},
        q->single_phase};
    EOS_TRY(eos_fluid_blame(q, add_surface(q, &work)));
    if (needs_guesses(&q->fluid, &q->grid)) {
        if (q->solved == 2 && !(q->grid.uses & EOS_DETAIL_STATES) && !eos_fluid_fixes_state(&work))
            return eos_pair_fail_unfixed(q->given[0], q->given[1]);
        EOS_TRY(eos_fluid_add_guesses(&work));
    }
    return eos_block_append(block, &q->fluid, sizeof q->fluid, EOS_BLOCK_ALIGNMENT, &q->grid.fluid);
}

static bool holds(uint64_t size, uint64_t offset, uint64_t count, size_t item) {
    return eos_block_holds(size, offset, count, item, sizeof(double));
}

bool eos_fluid_is_valid(const unsigned char *bytes, uint64_t size, const eos_detail_grid *grid) {
    if (grid->rank != 2 || grid->guide.defers ||
        !holds(size, grid->fluid, 1, sizeof(eos_detail_fluid)))
        return false;
    const eos_detail_fluid *f = eos_detail_fluid_of(bytes, grid);
    const uint64_t cells = ((uint64_t)grid->axes[0].last + 1) * (grid->axes[1].last + 1);
    const uint64_t rows = f->guess_counts[0], columns = f->guess_counts[1];
    const bool solves = grid->uses & (EOS_USES_INVERSE | EOS_USES_PAIR);
    return (f->free_energy | f->pieces | f->spans) % EOS_BLOCK_ALIGNMENT == 0 &&
           rows * columns <= INT32_MAX &&
           (!f->free_energy ||
            holds(size, f->free_energy, cells, sizeof(eos_detail_quintic_patch))) &&
           (f->piece_count == 0 ||
            holds(size, f->spans, grid->axes[0].last + 1, 2 * sizeof(double))) &&
           holds(size, f->pieces, f->piece_count, sizeof(eos_detail_piece)) &&
           holds(size, f->knots, 2 * ((uint64_t)f->piece_count + 1), sizeof(double)) &&
           (needs_guesses(f, grid)
                ? rows >= 2 && columns >= 2 &&
                      holds(size, f->guess_keys, rows + columns, sizeof(double)) &&
                      holds(size, f->guesses, rows * columns, sizeof(eos_detail_guess))
                : !solves || f->piece_count > 0);
}

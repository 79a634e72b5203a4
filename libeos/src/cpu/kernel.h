/* The CPU kernel, over whichever lane type the including file has set up.
 *
 * It takes the steps of detail/point.h one at a time for a whole tile of points. Each loop is then
 * short and its trips independent, so the processor overlaps their loads. A tile's inputs are all
 * read before its outputs are written, which lets them be the same arrays. */
#include "isa.h"

#include <eos/detail/point.h>

/* A tile's vectors, and how many points ahead of it arrays are fetched. */
enum { TILE = EOS_LANES == 4 ? 8 : 16, AHEAD = 192 };

#define EACH(v) for (size_t v = 0; (v) < count; (v)++)

EOS_INLINE eos_lane read_lanes(const double *array, size_t v) {
    eos_lane lanes;
    memcpy(&lanes, array + v * EOS_LANES, sizeof lanes);
    return lanes;
}

/* Each array is touched in bursts, which the processor's own prefetcher follows badly. */
EOS_INLINE void prefetch_ahead(const double *array, size_t v) {
    const uintptr_t address = (uintptr_t)(array + v * EOS_LANES) + AHEAD * sizeof *array;
    __builtin_prefetch((const void *)address); // NOLINT(performance-no-int-to-ptr)
}

EOS_INLINE void write_flags(uint32_t *array, size_t v, eos_lane_index flags) {
#if EOS_LANES == 1
    array[v] = flags & EOS_DETAIL_PUBLIC_FLAGS;
#else
    typedef uint32_t narrow __attribute__((vector_size(4 * EOS_LANES)));
    const narrow kept = __builtin_convertvector(flags, narrow) & EOS_DETAIL_PUBLIC_FLAGS;
    memcpy(array + v * EOS_LANES, &kept, sizeof kept);
#endif
}

/* The three functions from here on return whether every point was usual. */
EOS_INLINE int search_tile(const eos_detail_context *c, int slot, int is_flat, const double *given,
                           size_t count, eos_detail_place *places) {
    int usual = 1;
    EACH(v) {
        prefetch_ahead(given, v);
        eos_lane x = places[v].at[slot].x = read_lanes(given, v);
        if (EOS_SELDOM(!eos_detail_is_usual(c, slot, x))) {
            x = eos_detail_bring_in(c, slot, &places[v]);
            usual = 0;
        }
        places[v].at[slot].cell = eos_detail_search(c, &c->grid->axes[slot], is_flat, x);
    }
    return usual;
}

/* On an even axis, arithmetic nearly always names the cell, and the weight shows whether it has.
 * The last cell runs backwards, and so is left to the search. */
EOS_INLINE int locate_evenly(const eos_detail_context *c, int slot, const double *given,
                             size_t count, eos_detail_place *places) {
    const eos_detail_axis *axis = &c->grid->axes[slot];
    const double last_cell = axis->last - 1;
    int usual = 1;
    EACH(v) {
        eos_detail_coordinate *at = &places[v].at[slot];
        const eos_lane_index column = places[v].column;
        prefetch_ahead(given, v);
        at->x = read_lanes(given, v);
        at->cell = eos_lane_to_index(
            eos_detail_clamp((at->x - axis->low) * axis->cells_per_unit, 0, last_cell));
        eos_detail_find_weight(c, slot, EOS_DETAIL_BY_LENGTH, &places[v]);
        if (EOS_SELDOM(!eos_lane_all_within(at->t, EOS_DETAIL_TINY, 1 - 0x1p-40))) {
            places[v].column = column;
            usual &= search_tile(c, slot, axis->search == EOS_DETAIL_FLAT, given + v * EOS_LANES, 1,
                                 &places[v]);
            eos_detail_find_weight(c, slot, EOS_DETAIL_BY_LENGTH, &places[v]);
        }
    }
    return usual;
}

EOS_INLINE int locate_tile(const eos_detail_context *c, int slot, const double *given, size_t count,
                           eos_detail_place *places) {
    if (c->rank && c->grid->axes[slot].cells_per_unit > 0 &&
        !eos_detail_is_log(c, &c->grid->axes[slot]))
        return locate_evenly(c, slot, given, count, places);
    const int usual = c->grid->axes[slot].search == EOS_DETAIL_FLAT
                          ? search_tile(c, slot, 1, given, count, places)
                          : search_tile(c, slot, 0, given, count, places);
    if (eos_detail_is_log(c, &c->grid->axes[slot]))
        EACH(v) {
            eos_detail_find_weight(c, slot, eos_detail_log_measure(c), &places[v]);
        }
    else
        EACH(v) {
            eos_detail_find_weight(c, slot, EOS_DETAIL_BY_LENGTH, &places[v]);
        }
    return usual;
}

/* Sets aside the slow lanes of the vector that starts at this point, unless they are most of it.
 * They go on as lost points, which cost nothing. */
EOS_INLINE void defer_lanes(const eos_cpu_run *run, size_t point, eos_detail_place *place,
                            eos_detail_bracket *bracket) {
#if EOS_LANES > 1
    const eos_lane_mask slow = (bracket->entry & EOS_DETAIL_GUIDE_DIRTY) != 0;
    uint32_t lanes = eos_lane_set(slow);
    if (lanes == 0 || __builtin_popcount(lanes) > EOS_LANES / 2)
        return;
    place->flags |= eos_lane_when(slow, EOS_DETAIL_LOST);
    bracket->stride &= ~slow;
    for (eos_cpu_deferred *list = run->deferred; lanes; lanes &= lanes - 1, list->count++) {
        const size_t k = point + (size_t)__builtin_ctz(lanes);
        list->points[list->count] = (uint16_t)k;
        for (size_t i = 0; i < run->grid->rank; i++)
            list->in[i][list->count] = run->in[i][k];
    }
#else
    (void)run, (void)point, (void)place, (void)bracket;
#endif
}

EOS_INLINE void invert_tile(const eos_detail_context *c, const eos_cpu_run *run, size_t start,
                            size_t count, eos_detail_place *places) {
    const double *given = run->in[c->grid->axes[0].input] + start;
    eos_detail_bracket brackets[TILE];
    eos_lane_index strides = eos_lane_index_of(0);
    EACH(v) {
        prefetch_ahead(given, v);
        eos_detail_open_bracket(c, read_lanes(given, v), &places[v], &brackets[v]);
    }
    EACH(v) {
        if (run->deferred)
            defer_lanes(run, start + v * EOS_LANES, &places[v], &brackets[v]);
        strides |= brackets[v].stride;
    }
    for (int step = 0; eos_lane_any(strides != 0); strides >>= 1, step++)
        EACH(v) {
            /* Nearly every vector needs the first two. */
            if (step < 2 || eos_lane_any(brackets[v].stride != 0))
                eos_detail_narrow_bracket(c, &places[v], &brackets[v]);
        }
    EACH(v) {
        eos_detail_close_bracket(c, &brackets[v], &places[v]);
    }
}

EOS_INLINE void write_lanes(double *array, size_t v, eos_lane lanes) {
    prefetch_ahead(array, v);
    memcpy(array + v * EOS_LANES, &lanes, sizeof lanes);
}

/* A field at points of which none can be lost has a loop with no branch in it. */
EOS_INLINE void answer_tile(const eos_detail_context *c, const eos_detail_output output, int usual,
                            double *out, size_t count, eos_detail_place *places) {
    const eos_detail_source field = output.sources[0];
    if (usual && output.kind == EOS_DETAIL_VALUE && field.kind == EOS_DETAIL_FIELD)
        EACH(v) {
            write_lanes(out, v, eos_detail_interpolate(c, &places[v], field.where).value);
        }
    else
        EACH(v) {
            write_lanes(out, v, eos_detail_answer(c, &output, &places[v]));
        }
}

EOS_INLINE void run_tile(const eos_detail_context *c, const eos_cpu_run *run, size_t start,
                         size_t count) {
    const int inverse = eos_detail_uses(c, EOS_USES_INVERSE);
    int usual = !inverse && c->rank && !eos_detail_uses(c, EOS_USES_HOLES | EOS_USES_EXTRAPOLATE);
    eos_detail_place places[TILE];
    EACH(v) {
        if (c->rank == 0)
            eos_detail_place_clear(&places[v]);
        places[v].flags = places[v].column = eos_lane_index_of(0);
    }
    EOS_UNROLL
    for (int slot = 2; slot >= 0; slot--)
        if (eos_detail_is_located(c, slot))
            usual &=
                locate_tile(c, slot, run->in[c->grid->axes[slot].input] + start, count, places);
    if (inverse)
        invert_tile(c, run, start, count, places);
    for (uint32_t k = 0; k < run->outputs; k++)
        answer_tile(c, eos_detail_outputs(c)[k], usual, run->out[k] + start, count, places);
    if (run->flags)
        EACH(v) {
            write_flags(run->flags + start, v, places[v].flags);
        }
}

EOS_INLINE void run_as(const eos_cpu_run *run, uint32_t rank, uint32_t may, uint32_t must) {
    /* A copy, which the compiler knows that no output overwrites. */
    const eos_detail_grid grid = *run->grid;
    const eos_detail_context c = eos_detail_context_of(run->block, &grid, rank, may, must);
    for (size_t start = 0; start < run->count; start += TILE * EOS_LANES) {
        const size_t left = (run->count - start) / EOS_LANES;
        run_tile(&c, run, start, left < TILE ? left : TILE);
    }
}

/* Rank, may and must, from the narrowest to the widest. */
#if EOS_LANES > 1
#define SPECIAL(X)                                                                                 \
    X(forward_2d, 2, 0, EOS_DETAIL_PAIRED)                                                         \
    X(awkward_2d, 2, 0, EOS_DETAIL_PAIRED | EOS_DETAIL_AWKWARD)                                    \
    X(log_2d, 2, 0, EOS_DETAIL_PAIRED | EOS_USES_LOG)                                              \
    X(inverse_2d, 2, EOS_DETAIL_AWKWARD, EOS_DETAIL_PAIRED | EOS_USES_INVERSE)                     \
    X(slopes_2d, 2, EOS_DETAIL_AWKWARD | EOS_USES_INVERSE, EOS_DETAIL_PAIRED | EOS_USES_DERIVATIVES)
#else
#define SPECIAL(X)
#endif
#define SHAPES(X)                                                                                  \
    SPECIAL(X)                                                                                     \
    X(any_linear, 0, ~EOS_USES_CUBIC, 0)                                                           \
    X(any_cubic, 0, ~0U, EOS_USES_CUBIC)

#define DEFINE(name, rank, may, must)                                                              \
    static __attribute__((noinline)) void name(const eos_cpu_run *run) {                           \
        run_as(run, rank, may, must);                                                              \
    }
SHAPES(DEFINE)

EOS_INLINE int fits(const eos_detail_grid *grid, uint32_t rank, uint32_t may, uint32_t must) {
    return (rank == 0 || rank == grid->rank) && (grid->uses & (~may | must)) == must;
}

static void kernel(const eos_cpu_run *run) {
#define TRY(name, rank, may, must)                                                                 \
    if (fits(run->grid, rank, may, must)) {                                                        \
        name(run);                                                                                 \
        return;                                                                                    \
    }
    SHAPES(TRY)
}

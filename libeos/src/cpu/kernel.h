/* The CPU kernels, over whichever lane type the including file has set up.
 *
 * They take the steps of detail/answer/steps.h for a whole tile of vectors. Each loop is then short
 * and its turns independent, so the processor overlaps their loads. A tile's inputs are all read
 * before its outputs are written, which lets them be the same arrays. */
#include "backend/kernels.h"
#include "isa.h"

#define EOS_DETAIL_MOST_POINTS (EOS_LANES == 4 ? EOS_TUNE_CPU_TILE_OF_FOUR : EOS_TUNE_CPU_TILE)
#define EOS_DETAIL_EACH(p) for (size_t p = 0; (p) < count; (p)++)

#include <eos/detail/answer/steps.h>

EOS_INLINE void write_lanes(double *array, size_t v, eos_lane lanes) {
    eos_cpu_prefetch(array + v * EOS_LANES);
    memcpy(array + v * EOS_LANES, &lanes, sizeof lanes);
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

/* Lists the deferred lanes of the vector that starts at this point, and keeps their inputs. */
EOS_INLINE void set_aside(const eos_cpu_run *run, size_t point, eos_lane_index flags) {
#if EOS_LANES > 1
    eos_cpu_deferred *list = run->deferred;
    for (uint32_t lanes = eos_lane_set((flags & EOS_DETAIL_DEFERRED) != 0); lanes;
         lanes &= lanes - 1, list->count++) {
        const size_t k = point + (size_t)__builtin_ctz(lanes);
        list->points[list->count] = (uint16_t)k;
        for (size_t i = 0; i < run->grid->rank; i++)
            list->in[i][list->count] = run->in[i][k];
    }
#else
    (void)run, (void)point, (void)flags;
#endif
}

EOS_INLINE void limit_tile(const eos_detail_limits limits, double *out, size_t count,
                           eos_detail_place *places) {
    EOS_DETAIL_EACH(v) {
        const eos_lane value = eos_detail_limit(&limits, eos_lane_read(out, v), &places[v].flags);
        memcpy(out + v * EOS_LANES, &value, sizeof value);
    }
}

/* A field at points of which none can be lost has a loop with no branch in it. */
EOS_INLINE void answer_tile(const eos_detail_context *c, const eos_detail_output output, int usual,
                            double *out, size_t count, eos_detail_place *places) {
    const eos_detail_source field = output.sources[0];
    if (usual && output.kind == EOS_DETAIL_VALUE && field.kind == EOS_DETAIL_FIELD) {
        EOS_DETAIL_EACH(v) {
            write_lanes(out, v, eos_detail_interpolate(c, &places[v], field.where).value);
        }
        if (output.limits.has_floor || output.limits.flags)
            limit_tile(output.limits, out, count, places);
    } else {
        EOS_DETAIL_EACH(v) {
            write_lanes(out, v, eos_detail_answer(c, &output, &places[v]));
        }
    }
}

EOS_INLINE void run_tile(const eos_detail_context *c, const eos_cpu_run *run, size_t start,
                         size_t count) {
    eos_detail_given given = {{NULL, NULL, NULL}};
    for (uint32_t dir = 0; dir < eos_detail_rank(c); dir++)
        if (c->grid->axes[dir].input < c->grid->inputs)
            given.along[dir] = run->in[c->grid->axes[dir].input] + start;
    eos_detail_place places[EOS_DETAIL_MOST_POINTS];
    const int usual = eos_detail_place_points(c, count, &given, places) && c->scope.rank &&
                      !eos_detail_uses(c, EOS_USES_HOLES);
    if (c->defers)
        EOS_DETAIL_EACH(v) {
            set_aside(run, start + v * EOS_LANES, places[v].flags);
        }
    for (uint32_t k = 0; k < run->outputs; k++)
        answer_tile(c, eos_detail_outputs(c)[k], usual, run->out[k] + start, count, places);
    if (run->flags)
        EOS_DETAIL_EACH(v) {
            write_flags(run->flags + start, v, places[v].flags);
        }
}

EOS_INLINE void run_as(const eos_cpu_run *run, eos_detail_scope scope) {
    /* A copy, which the compiler knows that no output overwrites. */
    const eos_detail_grid grid = *run->grid;
    eos_detail_context c = eos_detail_context_of(run->block, &grid, scope);
    c.defers = eos_detail_uses(&c, EOS_USES_INVERSE) && run->deferred;
    const size_t tile = EOS_DETAIL_MOST_POINTS;
    for (size_t start = 0; start < run->count; start += tile * EOS_LANES) {
        const size_t left = (run->count - start) / EOS_LANES;
        run_tile(&c, run, start, left < tile ? left : tile);
    }
}

#include "fluid_kernel.h"

/* From backend/kernels.h. */
#if EOS_LANES > 1
#define SPECIAL(X)                                                                                 \
    X(forward_2d)                                                                                  \
    X(forward_any_axes_2d) X(log_2d) X(inverse_any_axes_2d) X(hydro_slopes_2d) X(slopes_2d)
#else
#define SPECIAL(X)
#endif
#define KERNELS(X) SPECIAL(X) X(any_linear) X(any_cubic)

#define DEFINE(name)                                                                               \
    static void name(const eos_cpu_run *run) {                                                     \
        run_as(run, eos_kernel_##name);                                                            \
    }
KERNELS(DEFINE)

#define LIST(name) {#name, &eos_kernel_##name, name},
static const eos_cpu_kernel kernels[] = {{"fluid", NULL, run_fluid}, KERNELS(LIST)};

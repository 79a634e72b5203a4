/* What the mathematics works with: one material's prepared data, and what is known of it when the
 * code is compiled. */
#ifndef EOS_DETAIL_GRID_CONTEXT_H
#define EOS_DETAIL_GRID_CONTEXT_H

#include "layout.h"

/* The plans that one copy of the code serves. It is a constant wherever code is specialised, so
 * that whatever it rules out is compiled away. */
typedef struct eos_detail_scope {
    uint32_t rank;   /* 0: any */
    uint32_t always; /* EOS_USES bits that every such plan has */
    uint32_t maybe;  /* those that are looked up in the grid */
} eos_detail_scope;

EOS_INLINE eos_detail_scope eos_detail_scope_of(uint32_t rank, uint32_t always, uint32_t maybe) {
    eos_detail_scope scope = {rank, always, maybe};
    return scope;
}

/* Whether it serves grids of this rank, given what any of them uses and what all of them do. */
EOS_INLINE int eos_detail_scope_fits(eos_detail_scope scope, uint32_t rank, uint32_t by_any,
                                     uint32_t by_all) {
    return (scope.rank == 0 || scope.rank == rank) &&
           !(by_any & ~(scope.always | scope.maybe | EOS_DETAIL_ISOCHORES | EOS_DETAIL_LIMITS)) &&
           !(scope.always & ~by_all);
}

EOS_INLINE eos_detail_arrays eos_detail_arrays_of(const unsigned char *block,
                                                  const eos_detail_grid *grid) {
    const eos_detail_arrays arrays = {
        block + grid->tables, block + grid->values,
        (const double *)(const void *)(block + grid->guide.baselines),
        (const uint32_t *)(const void *)(block + grid->guide.entries)};
    return arrays;
}

/* Never declare a context or a scope const. g++ 12 then keeps it in memory and compiles every case:
 * 600 kB in a minute, where 9 kB are needed. */
typedef struct eos_detail_context {
    const eos_detail_grid *grid;
    const unsigned char *block;
    eos_detail_arrays arrays;
    eos_detail_scope scope;
    int defers; /* see eos_detail_defer */
    /* A user's GPU kernel reserves registers for the hungriest code that it could reach. So there,
     * code for any plan is lean: its loops stay loops, its arrays stay in memory, and its parts are
     * calls. */
    int lean;
    /* In a kernel's shared memory: the first of each pair of values, for offsets up to held_end. */
    uint32_t held_end;
    const double *held;
} eos_detail_context;

EOS_INLINE eos_detail_context eos_detail_context_of(const unsigned char *block,
                                                    const eos_detail_grid *grid,
                                                    eos_detail_scope scope) {
    eos_detail_context context = {grid, block, eos_detail_arrays_of(block, grid), scope, 0, 0,
                                  0,    NULL};
    return context;
}

/* For any plan at all, in a user's code. */
EOS_INLINE eos_detail_context eos_detail_any_context(const unsigned char *block,
                                                     const eos_detail_grid *grid) {
    eos_detail_context context = eos_detail_context_of(block, grid, eos_detail_scope_of(0, 0, ~0U));
    context.lean = EOS_DETAIL_ON_GPU;
    return context;
}

EOS_INLINE uint32_t eos_detail_rank(const eos_detail_context *c) {
    return c->scope.rank ? c->scope.rank : c->grid->rank;
}

/* Whether the plan uses any of these features. */
EOS_INLINE int eos_detail_uses(const eos_detail_context *c, uint32_t features) {
    const uint32_t undecided = c->scope.maybe & features;
    /* NOLINTNEXTLINE(clang-analyzer-core.*): a context without a grid leaves nothing undecided */
    return (c->scope.always & features) || (undecided && (undecided & c->grid->uses));
}

/* Whether code for any of them is compiled. */
EOS_INLINE int eos_detail_may_use(const eos_detail_context *c, uint32_t features) {
    return ((c->scope.always | c->scope.maybe) & features) != 0;
}

/* Makes lean code leave a variable in memory, and read it again after this point and after calls.
 */
EOS_INLINE void eos_detail_keep_in_memory(const eos_detail_context *c, const void *variable) {
#if EOS_DETAIL_ON_CUDA
    if (c->lean)
        asm volatile("" ::"l"(variable) : "memory");
#endif
    (void)c, (void)variable;
}

/* Intel's host compiler cannot unroll a loop that returns, and warns if it is asked to. */
#if defined(__INTEL_LLVM_COMPILER) && !EOS_DETAIL_ON_GPU
#define EOS_DETAIL_UNROLL_REPEAT
#else
#define EOS_DETAIL_UNROLL_REPEAT EOS_UNROLL
#endif

/* A statement for each i below a constant count; unrolled, unless the code is lean. */
#define EOS_DETAIL_REPEAT(c, i, count, statement)                                                  \
    do {                                                                                           \
        if ((c)->lean) {                                                                           \
            EOS_KEEP_LOOP for (uint32_t i = 0; (i) < (count); (i)++) statement; /* NOLINT */       \
        } else {                                                                                   \
            EOS_DETAIL_UNROLL_REPEAT for (uint32_t i = 0; (i) < (count); (i)++)                    \
                statement; /* NOLINT */                                                            \
        }                                                                                          \
    } while (0)

EOS_INLINE const double *eos_detail_doubles(const eos_detail_context *c, uint32_t offset) {
    return (
        const double *)(const void *)((c->lean ? c->block + c->grid->tables : c->arrays.tables) +
                                      offset);
}

EOS_INLINE const eos_detail_output *eos_detail_outputs_of(const unsigned char *block,
                                                          const eos_detail_grid *grid) {
    return (const eos_detail_output *)(const void *)(block + grid->outputs);
}

EOS_INLINE const eos_detail_output *eos_detail_outputs(const eos_detail_context *c) {
    return eos_detail_outputs_of(c->block, c->grid);
}

EOS_INLINE int eos_detail_is_bound(uint32_t kind) {
    return kind == EOS_DETAIL_LEAST || kind == EOS_DETAIL_GREATEST;
}

EOS_INLINE uint32_t eos_detail_grid_count(const struct eos_view *view) {
    return view->questions ? (uint32_t)EOS_DETAIL_QUESTIONS : view->materials ? view->materials : 1;
}

EOS_INLINE const eos_detail_grid *eos_detail_grids(const struct eos_view *view) {
    return (const eos_detail_grid *)(const void *)(view->block + view->grids);
}

/* The position of an id among count rising ones, or count if it is not there. */
EOS_INLINE uint32_t eos_detail_find_id(const int32_t *ids, uint32_t count, int32_t id) {
    uint32_t found = 0;
    for (uint32_t left = count; left > 1; left -= left / 2)
        found += ids[found + left / 2] <= id ? left / 2 : 0;
    return count > 0 && ids[found] == id ? found : count;
}

/* The grid of a material, or a null pointer. */
EOS_INLINE const eos_detail_grid *eos_detail_find_material(const struct eos_view *view,
                                                           int32_t id) {
    const uint32_t found = eos_detail_find_id(
        (const int32_t *)(const void *)(view->block + view->ids), view->materials, id);
    return found < view->materials ? eos_detail_grids(view) + found : NULL;
}

#endif

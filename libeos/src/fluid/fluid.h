/* From a table on (rho, T) to what detail/model/fluid.h evaluates. A message set here lacks its
 * subject, as in "needs P": the caller prepends the option that it follows from. */
#ifndef EOS_SRC_FLUID_H
#define EOS_SRC_FLUID_H

#include "block/block.h"
#include "notes.h"

#include <eos/detail/model/fluid.h>

enum { EOS_SINGLE_PHASE_FIELDS = 5 };

/* A table whose nodes all belong to one phase or the other, even inside the saturation curve. */
typedef struct eos_single_phase {
    eos_table table; /* shares all with the caller's table but its list of fields, and these: */
    double *values[EOS_SINGLE_PHASE_FIELDS];
    const double *entropy;       /* one of those, if the table states none; or NULL */
    unsigned char *is_continued; /* for each node: its values only continue those of a neighbour */
    eos_note_rows curve;
} eos_single_phase;

/* single_phase.c: replaces the mixtures that a table holds inside its own curve by the metastable
 * states that it stores, or else by continuing each phase. axes: those of T and of density.
 * *made is NULL for a table without a curve. Destroy it after a failure too. */
eos_status eos_single_phase_make(eos_single_phase **made, const eos_table *table,
                                 const size_t *axes);
void eos_single_phase_destroy(eos_single_phase *made);

/* A fluid as it is being prepared. Its grid's axes and stored fields are already in the block. */
typedef struct eos_fluid_work {
    eos_block *block;
    const eos_detail_grid *grid;
    eos_detail_fluid *fluid;
    const eos_table *table;
    const eos_variable *axes[2], *P, *e, *s; /* T and density; s may be NULL */
    size_t strides[2];
    const eos_single_phase *single_phase; /* or NULL */
} eos_fluid_work;

/* A place that lasts until the block next grows. */
static inline eos_detail_fluid_place eos_fluid_place(const eos_fluid_work *work) {
    return (eos_detail_fluid_place){
        .block = work->block->bytes, .grid = work->grid, .fluid = work->fluid};
}

/* These add a part of the fluid to the block, in this order. */
eos_status eos_fluid_add_free_energy(const eos_fluid_work *fluid);
eos_status eos_fluid_add_saturation(const eos_fluid_work *work);
eos_status eos_fluid_add_guesses(const eos_fluid_work *work);

/* Whether the two given variables differ anywhere in how they change from node to node. */
bool eos_fluid_fixes_state(const eos_fluid_work *work);

#endif

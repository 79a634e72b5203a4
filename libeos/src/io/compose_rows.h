/* The files of a CompOSE folder whose rows each begin with the indices of a node.
 *
 * Rows may come in any order, and nodes that have none are holes, with a notice. But rows that run
 * in order and then stop early are taken for a cut file, and refused. A density that is listed
 * twice is used once, with a notice, if its rows agree to six digits. Values after those that a row
 * declares are dropped, with a notice.
 *
 * eos.compo gives phase, which is never blended; Y[CODE], the fraction of a particle, which is 0
 * where a row omits it; and for a group of nuclei Aav[CODE], Zav[CODE] and Yav[CODE], of which the
 * first two are holes where a row omits it. Y[e], Y[mu], Y[n], Y[p], Y[H2], Y[H3], Y[He3] and
 * Y[He4] work too. At most 64 species are loaded, and the option fields can name others. */
#ifndef EOS_SRC_IO_COMPOSE_ROWS_H
#define EOS_SRC_IO_COMPOSE_ROWS_H

#include "io/reader.h"
#include "text/lines.h"

enum { EOS_COMPOSE_NB, EOS_COMPOSE_YQ, EOS_COMPOSE_T, EOS_COMPOSE_AXES };

/* The axes, fastest first. One whose file is missing has one node. */
typedef struct eos_compose_grid {
    size_t firsts[EOS_COMPOSE_AXES], sizes[EOS_COMPOSE_AXES];
    bool is_missing[EOS_COMPOSE_AXES];
    bool is_star; /* the files end in .ns */
    /* A density may be listed twice in a row, and the table then has fewer than sizes[0]. */
    size_t density_count;
    size_t *densities; /* the table's node for each that is listed */
} eos_compose_grid;

/* Each adds fields to a table that has the grid's axes, from the rows still to be read. */
eos_status eos_compose_read_thermo(eos_table *table, const eos_request *request,
                                   const eos_compose_grid *grid, eos_lines *lines);
eos_status eos_compose_read_composition(eos_table *table, const eos_request *request,
                                        const eos_compose_grid *grid, eos_lines *lines);

#endif

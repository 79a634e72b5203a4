/* The state of a search for a pair.
 *
 * A user's kernel reserves the registers of all that it could reach. So the whole state stays in
 * memory, and each step is a call that takes little else than its address. */
#ifndef EOS_DETAIL_SOLVE_PAIR_SEARCH_H
#define EOS_DETAIL_SOLVE_PAIR_SEARCH_H

#include "../model/patch.h"
#include "pair_index.h"

/* A point of the cell that is being searched. */
typedef struct eos_detail_probe {
    double t[2];
    eos_detail_tangent key[2]; /* sought and held, as they are stored */
    double size;               /* what the sought one rounds by */
} eos_detail_probe;

/* The points that a search keeps. Only the trial is ever evaluated; the stretch at hand runs from
 * here to the next, and the arc goes on through the one beyond to its end. */
enum {
    EOS_DETAIL_TRIAL,
    EOS_DETAIL_HERE,
    EOS_DETAIL_NEXT,
    EOS_DETAIL_BEYOND,
    EOS_DETAIL_ARC_END,
    EOS_DETAIL_PROBES
};

/* A point of the table. */
typedef struct eos_detail_grid_point {
    uint32_t cell[2];
    double t[2];
} eos_detail_grid_point;

/* Where the held variable's contour meets a cell. Corners are numbered around the cell, and edge k
 * runs from corner k to the next. */
typedef struct eos_detail_outline {
    double miss[4]; /* at each corner; 0 if that is within rounding */
    /* The weights of the crossings; before those are found, the sieve's range of each operand. */
    double points[4][2];
    uint32_t crossing_count, corner;
    uint32_t cuts, part; /* a rough cell is taken as cuts x cuts parts, each like a cell */
} eos_detail_outline;

/* An arc of that contour, as it is followed. */
typedef struct eos_detail_arc {
    double low[2], high[2]; /* the part of the cell that holds no other arc */
    double bracket[2][2];   /* the weights on the side of here, and on that of the next */
    double last_step;
    uint32_t number, splits, steps, has_beyond, at_end;
} eos_detail_arc;

/* A search along one direction for the held value, with what it has seen on each side of that. */
typedef struct eos_detail_line {
    double start, side[2];
    uint32_t dir, sides_met, ends_tried, steps;
} eos_detail_line;

typedef struct eos_detail_pair_search {
    const unsigned char *block;
    const eos_detail_grid *grid;
    const eos_detail_pair *pair;
    const double *in;
    eos_detail_place *place; /* whose cell is the one being searched */
    double target[2], size[2];
    uint32_t pass;
    eos_detail_descent descent;

    eos_detail_patch patches[EOS_DETAIL_PAIR_OPERANDS];
    eos_detail_probe probes[EOS_DETAIL_PROBES];
    eos_detail_outline outline;
    eos_detail_arc arc;
    eos_detail_line line;

    /* What has been found: how many roots, up to 2, and the one that the plan prefers. */
    uint32_t roots;
    eos_detail_grid_point root;
    /* The sought values nearest to the target, below and above it, and where they are. */
    uint32_t sides_met;
    double nearest[2];
    eos_detail_grid_point nearest_at[2];
} eos_detail_pair_search;

EOS_OUTLINE void eos_detail_copy_probe(eos_detail_pair_search *s, int to, int from) {
    s->probes[to] = s->probes[from];
}

#endif

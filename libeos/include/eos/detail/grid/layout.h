/* The prepared data of a plan. Nothing here is public: EOS_VIEW_LAYOUT changes when it does.
 *
 * A plan is one block of bytes, and its parts are named by their offsets in it. A direction, `dir`,
 * is an axis in the order of the lookup. Direction 0 is the main axis: the one solved for, or else
 * the table's last. The others follow in the table's order.
 *
 * Every axis ends in a mirror node that repeats the last node but one. The last node so starts a
 * cell of its own, which runs backwards. Weights then always lie in [0, 1), or below 0 when
 * extrapolating on either side, and a + t (b - a) is exact at every node and for a constant. */
#ifndef EOS_DETAIL_GRID_LAYOUT_H
#define EOS_DETAIL_GRID_LAYOUT_H

#include "../../flags.h"
#include "../../shape.h"

#define EOS_VIEW_LAYOUT 2U

/* Flags that last only until a point is answered. */
#define EOS_DETAIL_CLAMPED(dir) (1U << (24 + (dir))) /* so its derivative is 0 */
#define EOS_DETAIL_LOST (1U << 27)                   /* every output is NaN */
#define EOS_DETAIL_DEFERRED (1U << 28)               /* the back end is to come back to it */
#define EOS_DETAIL_PUBLIC_FLAGS 0xffffffU

/* Beside the EOS_USES bits: neighbours in direction 1 are doubles that one load fetches. */
#define EOS_DETAIL_PAIRED (1U << 31)

/* Some axis needs more than buckets and a short series: it is negative, its nodes crowd, or it is
 * in log space and has a cell that is not narrow. */
#define EOS_DETAIL_GENERAL_AXES (1U << 30)

/* What only the general kernels serve: a log axis whose origin is not 0, or slopes at a seam. */
#define EOS_DETAIL_RARE_AXES (1U << 29)

/* The table is on (rho, T), T is the main axis, and the plan has derived quantities. Code may count
 * on this, but need not look at it. */
#define EOS_DETAIL_ISOCHORES (1U << 25)

/* The grid is one of a model's, to which an infinite input is a bad one. */
#define EOS_DETAIL_STATES (1U << 24)

/* The plan is a mixture's, whose one grid leads to the plans of its materials. */
#define EOS_DETAIL_MIXTURE (1U << 17)

/* The grid is a fluid's; see model/fluid.h. Every shape of rank 2 takes one, since a table may be
 * a fluid by default. */
#define EOS_DETAIL_FLUID (1U << 13)

/* Some output has limits. No scope rules this out; see answer/limit.h. */
#define EOS_DETAIL_LIMITS (1U << 9)

#define EOS_DETAIL_LAYOUT_USES                                                                     \
    (EOS_DETAIL_PAIRED | EOS_DETAIL_GENERAL_AXES | EOS_DETAIL_RARE_AXES | EOS_DETAIL_ISOCHORES |   \
     EOS_DETAIL_STATES | EOS_DETAIL_LIMITS)

/* How an axis finds a cell; see search.h. */
enum { EOS_DETAIL_FLAT, EOS_DETAIL_OCTAVES, EOS_DETAIL_SIGNED_OCTAVES, EOS_DETAIL_EVEN };

typedef struct eos_detail_axis {
    double low, high;
    double reach_low, reach_high; /* what a weight is clamped to: wider, to extrapolate */
    double search_low;            /* stands for every value below it in the first cell */
    double cells_per_unit;        /* 0 unless the nodes are evenly spaced */
    uint32_t last;                /* the last node */
    uint32_t search, shift, first_key;
    uint32_t crowd;   /* the first stride of a bisection among the nodes of one bucket, or 0 */
    uint32_t nodes;   /* offset of {node, 1 / width} for each cell */
    uint32_t factors; /* offset of what turns the stored slopes into slopes per cell, in pairs */
    uint32_t octaves, buckets; /* offsets of the two levels of the index */
    uint32_t is_log;
    uint32_t input;               /* the position in `given` */
    uint32_t below, above;        /* the flags of a point on that side */
    uint32_t stride;              /* values from one cell to the next */
    uint32_t step;                /* values from a cell's lower corner to its upper one */
    uint32_t to_slope;            /* values from a node's own to its stored slope along this axis */
    uint32_t column_stride;       /* columns of the guide from one cell to the next */
    uint32_t seams;               /* offset of a pair for each cell, or 0; see model/seam.h */
    double origin;                /* absolute zero in degC or degF, and otherwise 0 */
    double limit_low, limit_high; /* a point is flagged beyond these: the ends, but for rounding */
} eos_detail_axis;

enum {
    EOS_DETAIL_AXIS,
    EOS_DETAIL_FIELD,
    EOS_DETAIL_LOG_FIELD,
    EOS_DETAIL_STEPPED_FIELD,
    EOS_DETAIL_FLUID_VARIABLE
};

/* An axis or a field, as an operand. */
typedef struct eos_detail_source {
    uint32_t kind;
    uint32_t where; /* an axis's direction, or a field's offset in values from a cell's first */
    double shift;
} eos_detail_source;

enum {
    EOS_DETAIL_VALUE,
    EOS_DETAIL_SAFE_CS, /* a field that extrapolation may only raise, up to `scale` */
    EOS_DETAIL_ABSENT,  /* a member of a state that the table cannot give */
    EOS_DETAIL_LEAST,
    EOS_DETAIL_GREATEST,
    EOS_DETAIL_DERIVATIVE, /* sources: of what; what is given in direction 0; by what */
    EOS_DETAIL_CS,         /* sources from here on: density, P, e, T */
    EOS_DETAIL_CS2,
    EOS_DETAIL_RELATIVISTIC_CS,
    EOS_DETAIL_KS,
    EOS_DETAIL_GAMMA,
    EOS_DETAIL_GRUNEISEN,
    EOS_DETAIL_ENTHALPY,
    EOS_DETAIL_DP_DRHO,
    EOS_DETAIL_DP_DE,
    EOS_DETAIL_CV,
    EOS_DETAIL_CP,
    EOS_DETAIL_KT,
    EOS_DETAIL_OUTPUT_KINDS
};

typedef struct eos_detail_limits {
    double floor;
    double light;   /* for a sound speed or its square: that of light, or infinity */
    uint32_t flags; /* that it may raise: FLOORED; and for a stored cs, UNSTABLE and SUPERLUMINAL */
    uint32_t has_floor;
} eos_detail_limits;

typedef struct eos_detail_output {
    uint32_t kind;
    uint32_t source_count;
    uint32_t dirs[2];   /* a derivative's direction, or the two thermodynamic axes */
    uint32_t hole_flag; /* what a hole raises: EOS_FLAG_HOLE, or 0 */
    uint32_t spare;
    double pressure_scale; /* from the units of P to those of density times e */
    double scale;          /* from the units that follow from those to the output's */
    eos_detail_source sources[4];
    eos_detail_limits limits;
} eos_detail_output;

/* A guide entry says where, in one column of cells, the values of one bucket can be found. */
#define EOS_DETAIL_GUIDE_FIRST 0xffffffU /* the first cell that can hold a root */
#define EOS_DETAIL_GUIDE_STEPS_SHIFT 24  /* 5 bits: the roots lie within 2^steps cells of it */
#define EOS_DETAIL_GUIDE_FALLING (1U << 29)
#define EOS_DETAIL_GUIDE_UNORDERED (1U << 30) /* those cells do not all rise, or all fall */
#define EOS_DETAIL_GUIDE_MONOTONE (1U << 31)  /* the whole column does */
/* The guide is keyed by a value's height above the baseline of its column, clamped to [low, high].
 * A baseline is a start and a rise along direction 1, for each end in direction 2. Only the upper
 * half of a rise counts; the lower half of the first is where the column's row of entries begins.
 */
typedef struct eos_detail_guide {
    double low, high;
    /* How far a forward lookup can round beyond the column, as a part of the corners' size. It is 0
     * where both blend in the same way. */
    double rounding;
    uint32_t shift, first_key, bucket_count, entry_count;
    uint64_t baselines, entries; /* offsets */
    uint64_t defers; /* nonzero if so many points need a walk that a batch should set them aside */
    /* Offset of a byte for each cell, four to a word: how many cells from there on all rise or all
     * fall, and at least 1. It is 0 if every column is monotone. */
    uint64_t runs;
} eos_detail_guide;

/* Of one column's baseline, in doubles. */
EOS_INLINE uint32_t eos_detail_baseline_size(uint32_t rank) {
    return rank > 2 ? 4 : 2;
}

/* One material. */
typedef struct eos_detail_grid {
    eos_detail_axis axes[3];
    eos_detail_source key; /* the field that an inverse is given */
    eos_detail_guide guide;
    uint64_t pair;    /* offset of an eos_detail_pair, or 0 */
    uint64_t fluid;   /* offset of an eos_detail_fluid, or 0 */
    uint64_t tables;  /* offset of the axes' arrays, which their own offsets count from */
    uint64_t outputs; /* offset of an eos_detail_output for each output */
    uint64_t values;  /* offset of the fields */
    uint32_t tables_size;
    uint32_t rank;      /* of the table */
    uint32_t inputs;    /* the rank, or one less when only bounds are asked for */
    uint32_t uses;      /* EOS_USES bits */
    uint32_t plane;     /* values from one field of a linear plan to the next */
    uint32_t high_root; /* nonzero to choose the highest root */
} eos_detail_grid;

struct eos_view {
    uint32_t layout;
    uint32_t inputs, outputs;
    uint32_t materials; /* 0 for a plan of one table */
    uint32_t uses;      /* by any material */
    uint32_t uses_all;  /* by every material */
    uint32_t plain;     /* the outputs if eos_detail_try_plain can answer, and otherwise 0 */
    uint32_t questions; /* a bit for each that a model answers; 0 for a plan */
    const unsigned char *block;
    uint64_t ids;         /* offset of the material ids, rising */
    uint64_t grids;       /* offset of their grids */
    eos_detail_grid grid; /* a copy of the first */
};

/* The grids of a model, and the outputs of each. */
enum {
    EOS_DETAIL_FROM_RHO_E,
    EOS_DETAIL_FROM_RHO_T,
    EOS_DETAIL_FROM_RHO_P,
    EOS_DETAIL_FROM_RHO_S,
    EOS_DETAIL_FROM_P_T,
    EOS_DETAIL_FROM_P_H,
    EOS_DETAIL_FROM_P_S,
    EOS_DETAIL_QUESTIONS
};
enum {
    EOS_DETAIL_MEMBER_RHO,
    EOS_DETAIL_MEMBER_T,
    EOS_DETAIL_MEMBER_P,
    EOS_DETAIL_MEMBER_E,
    EOS_DETAIL_MEMBER_S,
    EOS_DETAIL_MEMBER_H,
    EOS_DETAIL_MEMBER_CS,
    EOS_DETAIL_MEMBER_GRUNEISEN,
    EOS_DETAIL_MEMBER_CV,
    EOS_DETAIL_MEMBER_DP_DRHO,
    EOS_DETAIL_MEMBER_DP_DE,
    EOS_DETAIL_MEMBERS
};

/* Whether a state's flags tell of a hole or a floor in this member. */
EOS_INLINE int eos_detail_is_flagged_member(uint32_t k) {
    return k <= EOS_DETAIL_MEMBER_E || k == EOS_DETAIL_MEMBER_CS;
}

/* The arrays that every point reads. */
typedef struct eos_detail_arrays {
    const unsigned char *tables; /* of the axes, which a kernel may hold in shared memory */
    const void *values;
    const double *baselines;
    const uint32_t *entries;
} eos_detail_arrays;

/* A range of positive doubles, as their bits. */
typedef struct eos_detail_window {
    uint64_t low, width;
} eos_detail_window;

struct eos_model_view {
    uint32_t layout;
    uint32_t answers, inline_calls, plain_calls; /* a bit for each call; see eos_detail_call_bit */
    uint32_t floored, spare;                     /* a bit for each member that has a floor */
    /* For a formula whose units need no factors, the inputs that meet no limit; otherwise empty. */
    eos_detail_window formula_rho, formula_T, formula_heat;
    const unsigned char *block;
    uint64_t grids; /* offset */
    /* Copies of what the commonest call reads: a kernel has its arguments at hand. */
    eos_detail_source fields[3]; /* P, e and cs */
    eos_detail_arrays arrays;
    double floors[EOS_DETAIL_MEMBERS];
    eos_detail_grid grid;
};

#endif

/* Auditing a table before a simulation depends on it, and repairing it on request.
 *
 * Threads may call these functions at the same time. A report does not depend on its table, and
 * every pointer taken from it lasts until eos_report_destroy. Values are in the table's units. */
#ifndef EOS_CHECK_H
#define EOS_CHECK_H

#include "table.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct eos_report eos_report;

/* Start from EOS_CHECK_OPTIONS_INIT. Every member may be NULL. */
typedef struct eos_check_options {
    size_t size;
    const char *ignore; /* kinds of finding or caution to leave out, as "holes,fill-values" */
    /* One element for each node, ordered like a field. Each receives the `mark` of every finding
     * at that node; a pair or a cell is marked at its lowest node, and a constant field nowhere. */
    uint32_t *marks;
    /* Called from the checking thread with the part done, from 0 to 1. Nonzero stops the check,
     * which then fails with EOS_ERROR_STOPPED. */
    int (*progress)(double fraction, void *context);
    void *context;
} eos_check_options;

#define EOS_CHECK_OPTIONS_INIT                                                                     \
    { sizeof(eos_check_options), NULL, NULL, NULL, NULL }

/* One kind of trouble in one field. Coordinates are in the order of the table's axes. */
typedef struct eos_finding {
    const char *kind;        /* such as "energy-falls-with-temperature"; these names never change */
    const char *field;       /* "derived:cs" for the sound speed that P and e imply */
    const char *description; /* what was found, and what probably caused it */
    const char *effect;      /* what it does to a simulation, and what helps */
    uint64_t count;          /* of nodes, pairs of neighbouring nodes or cells, by kind */
    uint64_t two_phase;      /* how many of those lie in what looks like a two-phase region */
    double low[EOS_MAX_RANK], high[EOS_MAX_RANK]; /* the box that holds them all */
    double worst[EOS_MAX_RANK];                   /* the worst of them, or the first of equals */
    double value;  /* there: the field's value, its change across a pair, or the residual */
    uint32_t mark; /* the bit for this kind in eos_check_options.marks */
} eos_finding;

/* The relative error to expect of one field, with one method in one space. */
typedef struct eos_estimate {
    const char *field;
    const char *method; /* as in eos_plan_options */
    const char *log;    /* likewise */
    double mean;        /* over the table, with every cell counting alike */
    double greatest;
    int is_default_space;
    int is_recommended_space;
} eos_estimate;

typedef struct eos_summary {
    const char *method; /* the recommended plan options; NULL if nothing could be estimated */
    const char *log;
    /* |P - T dP/dT - rho^2 de/drho| over the sum of its terms' magnitudes, from differences
     * between nodes; NaN if the table does not allow it. */
    double residual_mean, residual_greatest;
} eos_summary;

/* Checks a table; options may be NULL. Findings are no failure. The caller destroys the report. On
 * failure *report is NULL. */
EOS_API eos_status eos_table_check(eos_report **report, const eos_table *table,
                                   const eos_check_options *options);

/* Frees a report; NULL is allowed. */
EOS_API void eos_report_destroy(eos_report *report);

/* These give NULL past the end. The last names a check that could not be made, and why. */
EOS_API const eos_finding *eos_report_finding(const eos_report *report, size_t index);
EOS_API const eos_estimate *eos_report_estimate(const eos_report *report, size_t index);
EOS_API const char *eos_report_skipped(const eos_report *report, size_t index);

/* Where the plan options method = "consistent" and phases = "equilibrium" fail; NULL past the end.
 * These are no defects of the table, and mark no node. One that concerns the whole table has a
 * count of 0, and NaN for its places. */
EOS_API const eos_finding *eos_report_caution(const eos_report *report, size_t index);

EOS_API const eos_summary *eos_report_summary(const eos_report *report);

/* Makes a repaired copy of a table. kinds is "holes", "energy" or "holes,energy":
 *   holes   fills each hole that has no hole beside it, from its neighbours;
 *   energy  makes e rise strictly with T, with the least sum of squared changes.
 * Each kind adds a note "repair": one line of totals, then one for every value changed. The caller
 * destroys the copy. On failure *repaired is NULL. */
EOS_API eos_status eos_table_repair(eos_table **repaired, const eos_table *table,
                                    const char *kinds);

#ifdef __cplusplus
}
#endif
#endif

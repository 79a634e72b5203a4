/* What the checks of a table share: the quantities that they look at, and the report they fill. */
#ifndef EOS_SRC_CHECK_AUDIT_H
#define EOS_SRC_CHECK_AUDIT_H

#include "error.h"
#include "nodes.h"

#include <eos/check.h>

typedef enum eos_finding_kind {
    EOS_FINDING_HOLES,
    EOS_FINDING_FILL_VALUES,
    EOS_FINDING_ENERGY_FALLS,
    EOS_FINDING_ENERGY_FLAT,
    EOS_FINDING_PRESSURE_FALLS,
    EOS_FINDING_PRESSURE_FLAT,
    EOS_FINDING_SOUND_NOT_POSITIVE,
    EOS_FINDING_SOUND_SUPERLUMINAL,
    EOS_FINDING_INCONSISTENT,
    EOS_FINDING_COINCIDENT_NODES,
    /* The kinds from here on are cautions. */
    EOS_CAUTION_TOO_LARGE,
    EOS_CAUTION_CONSISTENT_UNSTABLE,
    EOS_CAUTION_CURVE_FAILS,
    EOS_CAUTION_MIXTURE_UNSTABLE,
    EOS_CAUTION_MIXTURE_DIFFERS,
    EOS_CAUTION_OUTSIDE_CURVE,
    EOS_FINDING_KINDS
} eos_finding_kind;

extern const char *const eos_finding_names[EOS_FINDING_KINDS + 1];

/* A growing array of pointers to memory from malloc. */
typedef struct eos_pile {
    size_t count, room;
    void **items;
} eos_pile;

struct eos_report {
    eos_pile findings, cautions, estimates, skipped;
    eos_pile strings; /* what the others point to */
    eos_summary summary;
};

/* A physical quantity in a table: variable is NULL if it is absent, and axis -1 unless it is one.
 */
typedef struct eos_quantity {
    const eos_variable *variable;
    int axis;
} eos_quantity;

typedef struct eos_audit {
    const eos_table *table;
    eos_check_options options;
    uint32_t ignored; /* a bit for each kind */
    eos_report *report;
    eos_quantity density, temperature, pressure, energy;
    bool *two_phase; /* for each node; filled by eos_audit_monotone */
} eos_audit;

eos_quantity eos_quantity_find(const eos_table *table, const char *name);

static inline bool eos_quantity_is_field(eos_quantity quantity) {
    return quantity.variable && quantity.axis < 0;
}

/* A finding while it is being counted. Set the first three members and leave the others zero. */
typedef struct eos_tally {
    eos_finding_kind kind;
    const char *field;
    size_t span; /* from the lowest node of a pair or a cell to its highest */
    uint64_t count, two_phase;
    size_t low[EOS_MAX_RANK], high[EOS_MAX_RANK];
    size_t worst;
    double severity, value;
} eos_tally;

void eos_tally_add(eos_tally *tally, const eos_audit *audit, size_t node, double severity,
                   double value);

/* Makes a finding with this description, unless nothing was counted or the kind is ignored. */
eos_status eos_tally_report(const eos_tally *tally, const eos_audit *audit, const char *format, ...)
    EOS_PRINTF(3);

/* Makes a caution that has no count and no place, unless its kind is ignored. */
eos_status eos_audit_add_failure(const eos_audit *audit, eos_finding_kind kind, const char *format,
                                 ...) EOS_PRINTF(3);

eos_status eos_report_add_skipped(eos_report *report, const char *format, ...) EOS_PRINTF(2);

/* Copies the estimate and its strings. */
eos_status eos_report_add_estimate(eos_report *report, const eos_estimate *estimate);

/* Replaces a string with a copy that the report owns. */
eos_status eos_report_keep(eos_report *report, const char **text);

/* Reads a list of kinds into a bit for each of `names`, which ends with NULL. */
eos_status eos_kinds_parse(uint32_t *kinds, const char *text, const char *const *names,
                           const char *option);

eos_status eos_audit_progress(const eos_audit *audit, double fraction);

/* Whether P is level with density in a two-phase region: from this node on, or anywhere. Call them
 * after eos_audit_monotone. */
bool eos_audit_is_plateau(const eos_audit *audit, size_t node);
bool eos_audit_has_plateau(const eos_audit *audit);

/* The checks, in the order in which they run. */
eos_status eos_audit_axis(const eos_audit *audit, size_t axis);
eos_status eos_audit_values(const eos_audit *audit, const eos_variable *field);
eos_status eos_audit_monotone(const eos_audit *audit);
eos_status eos_audit_sound_speed(const eos_audit *audit);
eos_status eos_audit_consistency(const eos_audit *audit);
eos_status eos_audit_fluid(const eos_audit *audit);
eos_status eos_audit_estimate(const eos_audit *audit, double progress_so_far);

#endif

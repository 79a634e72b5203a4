/* Nodes that are a rounding error apart.
 *
 * They differ by 1.4e-14 of their size or less. Where the axis passes through 0, the size is that
 * of the nodes beside them. */
#include "check/audit.h"

#include <inttypes.h>

eos_status eos_audit_axis(const eos_audit *audit, size_t axis) {
    const eos_table *table = audit->table;
    const eos_variable *nodes = &table->axes[axis];
    eos_tally tally = {
        .kind = EOS_FINDING_COINCIDENT_NODES, .field = nodes->name, .span = table->strides[axis]};
    size_t pairs = 0;
    for (size_t i = 0; i + 1 < nodes->count; i++) {
        if (!eos_nodes_coincide(nodes->values, nodes->count, i))
            continue;
        pairs++;
        for (size_t line = 0; line < eos_line_count(table, axis); line++)
            eos_tally_add(&tally, audit, eos_line_start(table, axis, line) + i * tally.span, 0,
                          nodes->values[i + 1] - nodes->values[i]);
    }
    tally.count = pairs; /* of the axis, not of the grid */
    tally.two_phase = 0;
    const double *first = nodes->values + tally.low[axis];
    return eos_tally_report(&tally, audit,
                            "The axis %s has %" PRIu64 " pair%s of nodes only a rounding error "
                            "apart%s %s and %s. Two grids may have been joined there.",
                            nodes->name, tally.count, pairs == 1 ? "" : "s",
                            pairs == 1 ? ":" : ", first", eos_number_text(first[0]).text,
                            eos_number_text(first[1]).text);
}

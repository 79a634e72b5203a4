/* One node may be printed in two ways, such as 9 and 8.99999. Close values are taken to be one node
 * only if they stand well apart from all others and never occur on the same grid line.
 *
 * They must differ by at most 5 parts in 1e5, and be 100 times farther from every other node. The
 * commoner is kept. Points from arrays in memory are never merged. */
#include "grid/grid.h"

#include "error.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define PRINTING_ERROR 5e-5 /* of a number rounded to five digits */
#define ZERO_ERROR 1e-14    /* of an axis's length, for a sum that should have come to 0 */
#define ISOLATION 100       /* how many times its own width a cluster is from other nodes */

typedef struct member {
    uint32_t head;   /* the lowest node of this node's cluster */
    uint32_t uses;   /* how many points lie at this node */
    uint32_t target; /* its index after merging */
    bool refuted;    /* in a head: two of the cluster's nodes share a grid line */
} member;

static bool find_clusters(member *members, const eos_grid_axis *axis) {
    const double *x = axis->nodes;
    const size_t count = axis->index.count;
    const double at_zero = x[0] < 0 ? ZERO_ERROR * x[count - 1] - ZERO_ERROR * x[0] : 0;
    bool found = false;
    for (size_t first = 0, last = 0; first < count; first = ++last) {
        const double tolerance = fmax(PRINTING_ERROR * fabs(x[first]), at_zero);
        while (last + 1 < count && x[last + 1] - x[first] <= tolerance)
            last++;
        const double clearance = ISOLATION * (x[last] - x[first]);
        const bool isolated = (first == 0 || x[first] - x[first - 1] >= clearance) &&
                              (last + 1 == count || x[last + 1] - x[last] >= clearance);
        for (size_t i = first; i <= last; i++)
            members[i].head = (uint32_t)(isolated ? first : i);
        found |= isolated && last > first;
    }
    return found;
}

/* Labels each point with the node of the grid that it would have if every cluster were merged. */
static eos_status label_merged(eos_labels *merged, const eos_grid_axis *axes,
                               member *const *members, size_t axis_count, size_t points) {
    EOS_TRY(eos_labels_begin(merged, points));
    eos_labels heads;
    eos_status status = eos_labels_begin(&heads, points);
    for (size_t a = 0; status == EOS_SUCCESS && a < axis_count; a++) {
        heads.count = axes[a].index.count;
        for (size_t i = 0; i < points; i++)
            heads.of[i] = members[a][axes[a].index.of[i]].head;
        status = eos_labels_refine(merged, &heads, points);
    }
    free(heads.of);
    return status;
}

static eos_status refute_clusters(const eos_grid_axis *axes, member *const *members,
                                  size_t axis_count, size_t points) {
    eos_labels merged;
    uint32_t *first = NULL; /* the first point with each label, plus 1 */
    eos_status status = label_merged(&merged, axes, members, axis_count, points);
    if (status == EOS_SUCCESS && !(first = calloc(merged.count, sizeof *first)))
        status = EOS_FAIL_MEMORY("finding the grid");
    for (size_t i = 0; status == EOS_SUCCESS && i < points; i++) {
        if (!first[merged.of[i]])
            first[merged.of[i]] = (uint32_t)i + 1;
        for (size_t a = 0; a < axis_count; a++) {
            const uint32_t node = axes[a].index.of[i];
            members[a][node].uses++;
            if (node != axes[a].index.of[first[merged.of[i]] - 1])
                members[a][members[a][node].head].refuted = true;
        }
    }
    free(first);
    free(merged.of);
    return status;
}

/* Each cluster keeps its most used value. Returns how many nodes remain. */
static size_t choose_values(double *kept, member *members, const eos_grid_axis *axis) {
    size_t count = 0;
    uint32_t most_uses = 0;
    for (size_t i = 0; i < axis->index.count; i++) {
        const bool starts = members[i].head == i || members[members[i].head].refuted;
        count += starts;
        members[i].target = (uint32_t)count - 1;
        if (starts || members[i].uses > most_uses) {
            kept[members[i].target] = axis->nodes[i];
            most_uses = members[i].uses;
        }
    }
    return count;
}

static eos_status merge_axis(eos_table *table, eos_grid_axis *axis, member *members, size_t points,
                             const size_t *lines) {
    double *kept = calloc(axis->index.count, sizeof *kept);
    if (!kept)
        return EOS_FAIL_MEMORY("finding the grid");
    const size_t count = choose_values(kept, members, axis);
    char notice[320] = "";
    for (size_t i = 0; i < points; i++) {
        const uint32_t node = axis->index.of[i];
        axis->index.of[i] = members[node].target;
        if (!*notice && kept[members[node].target] != axis->nodes[node])
            snprintf(notice, sizeof notice,
                     "line %zu: %.64s = %s was taken as %s, from which it differs only by "
                     "printing (%zu of %zu values merged)",
                     lines[i], axis->name, eos_number_text(axis->nodes[node]).text,
                     eos_number_text(kept[members[node].target]).text, axis->index.count - count,
                     axis->index.count);
    }
    free(axis->nodes);
    axis->nodes = kept;
    axis->index.count = count;
    return *notice ? eos_table_add_note(table, EOS_NOTE_NOTICE, notice) : EOS_SUCCESS;
}

eos_status eos_grid_merge(eos_table *table, eos_grid_axis *axes, size_t axis_count, size_t points,
                          const size_t *lines) {
    member *members[EOS_GRID_MAX_AXES] = {NULL};
    eos_status status = EOS_SUCCESS;
    bool found = false;
    for (size_t a = 0; status == EOS_SUCCESS && a < axis_count; a++) {
        members[a] = calloc(axes[a].index.count, sizeof **members);
        if (members[a])
            found |= find_clusters(members[a], &axes[a]);
        else
            status = EOS_FAIL_MEMORY("finding the grid");
    }
    if (status == EOS_SUCCESS && found)
        status = refute_clusters(axes, members, axis_count, points);
    for (size_t a = 0; a < axis_count; a++) {
        if (status == EOS_SUCCESS && found)
            status = merge_axis(table, &axes[a], members[a], points, lines);
        free(members[a]);
    }
    return status;
}

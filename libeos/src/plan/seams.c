/* A cubic's slopes on a grid with seams, which are cells only a rounding error wide. A secant there
 * is noise, and would level the cubic on both sides. So the slopes are found on the grid that has
 * one node for each seam, and both nodes get them. */
#include "seams.h"

#include "block/axis.h"
#include "error.h"
#include "nodes.h"
#include "prepare.h"

#include <stdlib.h>

/* How the nodes of one axis become those of the joined grid. */
typedef struct joined_axis {
    size_t count;
    size_t *node;    /* for each of the table's nodes */
    double *scale;   /* likewise: from the joined node's stored slope to its own */
    double *x;       /* the joined nodes */
    double *factors; /* and their pairs */
} joined_axis;

bool eos_seam_is_continuous(const eos_table *table, size_t axis, const eos_detail_axis *measure,
                            size_t cell, const double *values, bool is_log) {
    const double *x = table->axes[axis].values;
    const size_t stride = table->strides[axis], last = table->axes[axis].count - 1;
    /* The far nodes of the nearest cells that are no seams. */
    size_t low = cell, high = cell + 1;
    while (low > 0 && eos_axis_is_seam(measure, x, last + 1, low))
        low--;
    while (high < last && eos_axis_is_seam(measure, x, last + 1, high - 1))
        high++;
    const double share = EOS_ROUNDING + 4 * (x[cell + 1] - x[cell]) / (x[high] - x[low]);
    for (size_t line = 0; line < eos_line_count(table, axis); line++) {
        const double *f = values + eos_line_start(table, axis, line);
        const double a = f[cell * stride], b = f[(cell + 1) * stride];
        const double rise = fmax(0, fmax(fabs(a - f[low * stride]), fabs(f[high * stride] - b)));
        if (!isnan(a) != !isnan(b) ||
            fabs(b - a) > EOS_ROUNDING * (fabs(a) + is_log) + share * rise)
            return false;
    }
    return true;
}

static eos_status join_axis(joined_axis *joined, const eos_question *q, size_t dir,
                            const double *values, bool is_log) {
    const eos_detail_axis *axis = &q->grid.axes[dir];
    const double *x = eos_question_axis(q, dir)->values;
    const size_t count = (size_t)axis->last + 1;
    joined->node = malloc(count * sizeof *joined->node);
    joined->scale = malloc(4 * count * sizeof *joined->scale);
    if (!joined->node || !joined->scale)
        return EOS_FAIL_MEMORY("preparing slopes");
    joined->x = joined->scale + count;
    joined->factors = joined->x + count;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || !axis->seams || !eos_axis_is_seam(axis, x, count, i - 1) ||
            !eos_seam_is_continuous(q->table, q->table_axis[dir], axis, i - 1, values, is_log))
            joined->x[joined->count++] = x[i];
        joined->node[i] = joined->count - 1;
    }
    for (size_t i = 0; i < count; i++)
        joined->scale[i] = eos_axis_slope_width(axis, x, count, i) /
                           eos_axis_slope_width(axis, joined->x, joined->count, joined->node[i]);
    eos_axis_slope_factors(axis, joined->x, joined->count, joined->factors);
    return EOS_SUCCESS;
}

static size_t joined_node(const eos_table *table, const joined_axis *axes,
                          const eos_field_grid *joined, size_t node) {
    size_t to = 0;
    for (size_t a = 0; a < table->rank; a++)
        to += axes[a].node[eos_node_index(table, node, a)] * joined->strides[a];
    return to;
}

static eos_status find_slopes(const eos_table *table, const joined_axis *axes,
                              const eos_field_grid *field) {
    const size_t rank = table->rank, planes = (size_t)1 << rank;
    eos_field_grid joined = *field;
    joined.node_count = 1;
    for (size_t k = 0; k < rank; k++) {
        const size_t a = field->strides[0] == 1 ? k : rank - 1 - k;
        joined.counts[a] = axes[a].count;
        joined.factors[a] = axes[a].factors;
        joined.strides[a] = joined.node_count;
        joined.node_count *= axes[a].count;
    }
    if (joined.node_count == field->node_count)
        return eos_prepare_slopes(field);

    /* The joined slopes use the field's own planes. No node moves up, so they are spread out from
     * the top down. */
    double *values = malloc(joined.node_count * sizeof *values);
    if (!values)
        return EOS_FAIL_MEMORY("preparing slopes");
    for (size_t node = field->node_count; node-- > 0;)
        values[joined_node(table, axes, &joined, node)] = field->planes[0][node];
    joined.planes[0] = values;
    const eos_status status = eos_prepare_slopes(&joined);
    for (size_t node = field->node_count; status == EOS_SUCCESS && node-- > 0;) {
        const size_t from = joined_node(table, axes, &joined, node);
        for (size_t plane = 1; plane < planes; plane++) {
            double slope = field->planes[plane][from];
            for (size_t a = 0; a < rank; a++)
                slope *= plane >> a & 1 ? axes[a].scale[eos_node_index(table, node, a)] : 1;
            field->planes[plane][node] = slope;
        }
    }
    free(values);
    return status;
}

eos_status eos_prepare_joined_slopes(const eos_question *q, size_t index,
                                     const eos_field_grid *field) {
    if (!(q->grid.axes[0].seams | q->grid.axes[1].seams | q->grid.axes[2].seams))
        return eos_prepare_slopes(field);
    joined_axis axes[EOS_MAX_RANK] = {{0}};
    eos_status status = EOS_SUCCESS;
    const bool is_log = q->field_kinds[index] == EOS_DETAIL_LOG_FIELD;
    for (size_t a = 0; a < EOS_MAX_RANK && status == EOS_SUCCESS; a++) {
        size_t dir = 0;
        while (dir < q->table->rank && q->table_axis[dir] != a)
            dir++;
        if (dir < q->table->rank)
            status = join_axis(&axes[a], q, dir, field->planes[0], is_log);
    }
    if (status == EOS_SUCCESS)
        status = find_slopes(q->table, axes, field);
    for (size_t a = 0; a < EOS_MAX_RANK; a++) {
        free(axes[a].node);
        free(axes[a].scale);
    }
    return status;
}

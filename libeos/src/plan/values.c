/* Storing the fields that a question uses, in the layout that suits its device and size. */
#include "prepare.h"

#include "error.h"

#include <eos/detail/elementary.h>

#include <float.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    LINE = 128,
    BRICK = 32, /* nodes along each axis */
    CPU_FIRST_CACHE = 32 << 10,
    /* Up to this many bytes, a table is worth holding twice over, and its guide is worth being
       fine. */
    CPU_SMALL = 16 << 20,
    GPU_SMALL = 64000000
};

typedef struct layout {
    size_t planes; /* for each field */
    size_t copies; /* 2 when each value is stored beside its neighbour in slot 1 */
    size_t value_count;
    bool small;
} layout;

/* Whether a table stays in a level of a CPU's cache that it would outgrow if it were held twice. */
static bool suits_cache_apart(size_t bytes) {
    long second = 0;
#ifdef _SC_LEVEL2_CACHE_SIZE
    second = sysconf(_SC_LEVEL2_CACHE_SIZE);
#endif
    const size_t cache = second > 0 ? (size_t)second : 1 << 20;
    return bytes <= CPU_FIRST_CACHE || (bytes > cache / 4 && bytes <= cache / 4 * 3);
}

/* A lookup costs by the cache lines that it touches, so a node's fields lie together. Holding each
 * value beside its neighbour halves the loads; on a CPU, a field stored on its own gives that for
 * nothing. */
static eos_status choose_layout(eos_question *q, bool for_gpu, layout *out) {
    eos_detail_grid *grid = &q->grid;
    size_t nodes = 1;
    for (size_t slot = 0; slot < grid->rank; slot++)
        nodes *= grid->axes[slot].last + 2;
    const size_t planes = q->method == EOS_METHOD_CUBIC ? (size_t)1 << grid->rank : 1;
    const size_t per_node = planes * q->field_count, bytes = nodes * per_node * sizeof(double);
    const bool can_pair = grid->rank > 1 && !(grid->uses & EOS_USES_FLOAT);
    const bool small = bytes <= (for_gpu ? GPU_SMALL : CPU_SMALL);
    const bool apart = can_pair && !for_gpu && (small ? suits_cache_apart(bytes) : per_node == 1);
    const size_t copies = can_pair && !apart && small ? 2 : 1;
    *out = (layout){planes, copies, nodes * per_node * copies, small};
    if (out->value_count > UINT32_MAX)
        return EOS_FAIL(EOS_ERROR_LIMIT,
                        "the plan would hold %zu values, and the limit is %u; ask for fewer fields",
                        out->value_count, UINT32_MAX);

    grid->uses |= apart || copies == 2 ? EOS_DETAIL_PAIRED : 0;
    grid->plane = (uint32_t)(apart ? nodes : copies);
    size_t stride = apart ? 1 : per_node * copies;
    for (size_t i = 0; i < grid->rank; i++) {
        eos_detail_axis *axis = &grid->axes[apart && i < 2 ? 1 - i : i];
        axis->stride = axis->step = (uint32_t)stride;
        stride *= axis->last + 2;
    }
    if (copies == 2)
        grid->axes[1].step = 1;
    return EOS_SUCCESS;
}

static eos_status fail_at_node(const eos_table *table, const eos_variable *field, size_t node,
                               const char *problem) {
    eos_error_set("%s is %s at", field->name, eos_number_text(field->values[node]).text);
    for (size_t a = 0; a < table->rank; a++) {
        const eos_variable *axis = &table->axes[a];
        eos_error_append(
            "%s %s = %s", a ? "," : "", axis->name,
            eos_number_text(axis->values[node / table->strides[a] % axis->count]).text);
    }
    eos_error_append(", %s", problem);
    return EOS_ERROR_QUESTION;
}

static eos_status check_positive(const eos_table *table, const eos_variable *field) {
    for (size_t i = 0; i < table->node_count; i++)
        if (isfinite(field->values[i]) && field->values[i] + field->shift <= 0)
            return fail_at_node(table, field, i,
                                "so it has no logarithm; leave it out of the option log");
    return EOS_SUCCESS;
}

static bool fits_float(double value, bool is_integer) {
    const double size = fabs(value);
    return size <= FLT_MAX && (size >= FLT_MIN || size == 0) &&
           (!is_integer || (double)(float)value == value);
}

/* Fills planes[0] with what is stored for a field. */
static eos_status read_field(eos_question *q, size_t index, double *stored) {
    const eos_variable *field = q->fields[index];
    const bool is_log = q->field_kinds[index] == EOS_DETAIL_LOG_FIELD;
    const bool as_float = q->grid.uses & EOS_USES_FLOAT;
    /* Differences, and a cubic's multiples of them, must not overflow. */
    const double largest = q->method == EOS_METHOD_CUBIC ? DBL_MAX / 1024 : DBL_MAX / 2;
    if (is_log)
        EOS_TRY(check_positive(q->table, field));
    for (size_t i = 0; i < q->table->node_count; i++) {
        double value = field->values[i];
        if (!isfinite(value)) {
            stored[i] = NAN;
            q->grid.uses |= EOS_USES_HOLES;
            continue;
        }
        value = is_log ? eos_detail_log(value + field->shift) : value;
        if (fabs(value) > largest)
            return fail_at_node(q->table, field, i,
                                "too large to interpolate; if it marks a hole, write NaN");
        if (as_float && !fits_float(value, field->traits & EOS_TRAIT_INTEGER))
            return fail_at_node(q->table, field, i, "which does not fit a float; store doubles");
        stored[i] = as_float ? (double)(float)value : value;
    }
    return EOS_SUCCESS;
}

/* One plane on its way from the table's order to the plan's. All is by slot. */
typedef struct transfer {
    const double *plane;
    void *values;
    size_t where;
    size_t extent[EOS_MAX_RANK], from[EOS_MAX_RANK]; /* nodes, the ghost included; strides */
    bool as_float, twice;
} transfer;

/* Returns whether every value fits. */
static bool write_row(const eos_detail_axis *axes, const transfer *t, size_t first, size_t j,
                      size_t k) {
#define SOURCE(slot, i) (((i) > axes[slot].last ? (i)-2 : (i)) * t->from[slot])
    const double *row = t->plane + SOURCE(1, j) + SOURCE(2, k);
    size_t to = t->where + first * axes[0].stride + j * axes[1].stride + k * axes[2].stride;
    for (size_t i = first; i < first + BRICK && i < t->extent[0]; i++, to += axes[0].stride) {
        const double value = row[SOURCE(0, i)];
        if (!t->as_float)
            ((double *)t->values)[to] = value;
        else if (isgreater(fabs(value), FLT_MAX))
            return false;
        else
            ((float *)t->values)[to] = (float)value;
        if (t->twice && j > 0)
            ((double *)t->values)[to - axes[1].stride + 1] = value;
    }
    return true;
#undef SOURCE
}

/* Lays one plane out, brick by brick, since the two orders may differ. */
static eos_status write_plane(const eos_question *q, const layout *l, const double *plane,
                              size_t where, void *values) {
    transfer t = {plane,         values, where, {1, 1, 1}, {0}, q->grid.uses & EOS_USES_FLOAT,
                  l->copies == 2};
    for (size_t slot = 0; slot < q->grid.rank; slot++) {
        t.extent[slot] = q->grid.axes[slot].last + 2;
        t.from[slot] = q->table->strides[q->axis_in_slot[slot]];
    }
    for (size_t k0 = 0; k0 < t.extent[2]; k0 += BRICK)
        for (size_t j0 = 0; j0 < t.extent[1]; j0 += BRICK)
            for (size_t i = 0; i < t.extent[0]; i += BRICK)
                for (size_t k = k0; k < k0 + BRICK && k < t.extent[2]; k++)
                    for (size_t j = j0; j < j0 + BRICK && j < t.extent[1]; j++)
                        if (!write_row(q->grid.axes, &t, i, j, k))
                            return EOS_FAIL(EOS_ERROR_QUESTION,
                                            "a slope does not fit a float; store doubles");
    return EOS_SUCCESS;
}

static eos_status store_field(eos_question *q, const layout *l, size_t index, eos_field_grid *field,
                              eos_block *block) {
    EOS_TRY(read_field(q, index, field->planes[0]));
    for (size_t slot = 0; slot < q->grid.rank; slot++)
        field->factors[q->axis_in_slot[slot]] =
            (const double *)(block->bytes + q->grid.tables + q->grid.axes[slot].factors);
    const bool sloped = l->planes > 1 && q->field_kinds[index] != EOS_DETAIL_STEPPED_FIELD;
    if (sloped)
        EOS_TRY(eos_prepare_slopes(field));
    for (size_t plane = 0; plane < (sloped ? l->planes : 1); plane++) {
        size_t by_axes = 0;
        for (size_t slot = 0; slot < q->grid.rank; slot++)
            by_axes |= (plane >> slot & 1) << q->axis_in_slot[slot];
        EOS_TRY(write_plane(q, l, field->planes[by_axes],
                            (index * l->planes + plane) * q->grid.plane,
                            block->bytes + q->grid.values));
    }
    if (q->fields[index] != q->key)
        return EOS_SUCCESS;
    /* Entries that keep the guide within 1.5 times the fields; in a large table, that keep it and
     * its runs within a sixth of them. */
    const size_t twelfths = l->small ? 36 * q->field_count : 4 * q->field_count - 3;
    return eos_prepare_guide(q, field, q->table->node_count * twelfths / 12, block);
}

static eos_status store_fields(eos_question *q, const layout *l, eos_block *block) {
    const eos_table *table = q->table;
    eos_field_grid field = {table->rank, table->node_count, {1, 1, 1}, {0}, {NULL}, {NULL}};
    for (size_t a = 0; a < table->rank; a++) {
        field.counts[a] = table->axes[a].count;
        field.strides[a] = table->strides[a];
    }
    double *scratch = malloc(l->planes * table->node_count * sizeof *scratch);
    if (!scratch)
        return EOS_FAIL_MEMORY("preparing a field");
    for (size_t plane = 0; plane < l->planes; plane++)
        field.planes[plane] = scratch + plane * table->node_count;
    eos_status status = EOS_SUCCESS;
    for (size_t i = 0; i < q->field_count && status == EOS_SUCCESS; i++)
        status = store_field(q, l, i, &field, block);
    free(scratch);
    return status;
}

static void place_source(const eos_question *q, const layout *l, eos_detail_source *source) {
    if (source->kind != EOS_DETAIL_AXIS)
        source->where *= (uint32_t)l->planes * q->grid.plane;
}

eos_status eos_prepare_values(eos_question *q, bool for_gpu, eos_block *block) {
    for (size_t i = 0; i < q->log_count; i++)
        if (eos_table_axis_index(q->table, q->logs[i]) < 0)
            EOS_TRY(check_positive(q->table, q->logs[i]));
    layout l;
    EOS_TRY(choose_layout(q, for_gpu, &l));
    const size_t size = q->grid.uses & EOS_USES_FLOAT ? sizeof(float) : sizeof(double);
    EOS_TRY(eos_block_extend(block, l.value_count * size, LINE, &q->grid.values));
    EOS_TRY(store_fields(q, &l, block));
    place_source(q, &l, &q->grid.key);
    for (size_t i = 0; i < q->output_count; i++)
        for (size_t k = 0; k < q->outputs[i].source_count; k++)
            place_source(q, &l, &q->outputs[i].sources[k]);
    return EOS_SUCCESS;
}

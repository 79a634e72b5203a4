/* Storing the fields that a question uses, in the layout that suits its device and size. */
#include "prepare.h"

#include "backend/tuning.h"
#include "error.h"
#include "fluid.h"
#include "fused.h"
#include "nodes.h"
#include "pages.h"
#include "pair.h"
#include "units/origin.h"

#include <eos/detail/lane/elementary.h>

#include <float.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct layout {
    size_t planes; /* for each field */
    size_t copies; /* 2 when each value is stored beside its neighbour in direction 1 */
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
    return bytes <= EOS_TUNE_CPU_FIRST_CACHE ||
           (4 * bytes > EOS_TUNE_CPU_ONCE_FROM_QUARTERS * cache &&
            4 * bytes <= EOS_TUNE_CPU_ONCE_TO_QUARTERS * cache);
}

/* A lookup costs by the cache lines that it touches, so a node's fields lie together. Holding each
 * value beside its neighbour halves the loads; on a CPU, a field stored on its own gives that for
 * nothing. */
static eos_status choose_layout(eos_question *q, bool for_gpu, layout *out) {
    eos_detail_grid *grid = &q->grid;
    size_t nodes = 1;
    for (size_t dir = 0; dir < grid->rank; dir++)
        nodes *= grid->axes[dir].last + 2;
    const size_t planes = q->method == EOS_METHOD_CUBIC ? (size_t)1 << grid->rank : 1;
    const size_t per_node = planes * q->field_count, bytes = nodes * per_node * sizeof(double);
    const bool can_pair = grid->rank > 1 && !(grid->uses & EOS_USES_FLOAT);
    const bool small = bytes <= (for_gpu ? EOS_TUNE_GPU_TWICE_BYTES : EOS_TUNE_CPU_TWICE_BYTES);
    const bool apart = can_pair && !for_gpu &&
                       (small ? suits_cache_apart(bytes * q->material_count) : per_node == 1);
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
    for (size_t dir = 0; planes > 1 && dir < grid->rank; dir++)
        grid->axes[dir].to_slope = grid->plane << dir;
    if (copies == 2)
        grid->axes[1].step = 1;
    return EOS_SUCCESS;
}

static eos_status fail_at_node(const eos_table *table, const eos_variable *field, size_t node,
                               const char *problem) {
    eos_error_set("%s is %s at", field->name, eos_number_text(field->values[node]).text);
    for (size_t a = 0; a < table->rank; a++) {
        const eos_variable *axis = &table->axes[a];
        eos_error_append("%s %s = %s", a ? "," : "", axis->name,
                         eos_number_text(eos_node_coordinate(table, node, a)).text);
    }
    eos_error_append(", %s", problem);
    return EOS_ERROR_QUESTION;
}

static eos_status check_positive(const eos_table *table, const eos_variable *field) {
    const double shift = eos_field_log_shift(field);
    for (size_t i = 0; i < table->node_count; i++)
        if (isfinite(field->values[i]) && field->values[i] + shift <= 0)
            return fail_at_node(table, field, i,
                                "so it has no logarithm; leave it out of the option log");
    return EOS_SUCCESS;
}

static bool fits_float(double value, bool is_integer) {
    const double size = fabs(value);
    return size <= FLT_MAX && (size >= FLT_MIN || size == 0) &&
           (!is_integer || (double)(float)value == value);
}

/* How the numbers of one plane become what is stored. */
typedef struct encoding {
    bool is_log, is_integer, as_float;
    double shift, largest;
} encoding;

static encoding encoding_of(const eos_question *q, size_t index) {
    const eos_variable *field = q->fields[index];
    /* Differences, and a cubic's multiples of them, must not overflow. */
    return (encoding){q->field_kinds[index] == EOS_DETAIL_LOG_FIELD,
                      field->traits & EOS_TRAIT_INTEGER, q->grid.uses & EOS_USES_FLOAT,
                      eos_field_log_shift(field),
                      q->method == EOS_METHOD_CUBIC ? DBL_MAX / 1024 : DBL_MAX / 2};
}

/* Bits for what encoding a value finds. */
enum { HOLE = 1, NO_LOGARITHM = 2, TOO_LARGE = 4, NO_FLOAT = 8 };

EOS_INLINE unsigned encode(const encoding *e, double *value) {
    if (EOS_SELDOM(!isfinite(*value))) {
        *value = NAN;
        return HOLE;
    }
    if (e->is_log) {
        if (EOS_SELDOM(*value + e->shift <= 0))
            return NO_LOGARITHM;
        *value = eos_detail_log(*value + e->shift);
    }
    if (EOS_SELDOM(fabs(*value) > e->largest))
        return TOO_LARGE;
    if (e->as_float) {
        if (!fits_float(*value, e->is_integer))
            return NO_FLOAT;
        *value = (float)*value;
    }
    return 0;
}

/* Names the first node of a field that cannot be stored, if there is one. */
static eos_status check_field(const eos_question *q, size_t index) {
    const eos_variable *field = q->fields[index];
    const encoding e = encoding_of(q, index);
    if (e.is_log)
        EOS_TRY(check_positive(q->table, field));
    for (size_t i = 0; i < q->table->node_count; i++) {
        double value = field->values[i];
        const unsigned found = encode(&e, &value);
        if (found == TOO_LARGE)
            return fail_at_node(q->table, field, i,
                                "too large to interpolate; if it marks a hole, write NaN");
        if (found == NO_FLOAT)
            return fail_at_node(q->table, field, i, "which does not fit a float; store doubles");
    }
    return EOS_SUCCESS;
}

/* A plane in the table's order: a field's own values, or, with no encoding, a plane ready to store.
 */
typedef struct plane_source {
    const double *numbers;
    const encoding *encoding;
    size_t where; /* in the plan's values */
} plane_source;

/* Planes on their way from the table's order to the plan's. All is by direction. */
typedef struct transfer {
    const eos_detail_axis *axes;
    size_t extent[EOS_MAX_RANK], from[EOS_MAX_RANK]; /* nodes, the mirror included; strides */
    size_t brick[EOS_MAX_RANK];
    void *values;
    bool as_float, twice;
} transfer;

/* Where a node is in the table. The mirror repeats the last node but one. */
EOS_INLINE size_t origin(const transfer *t, size_t dir, size_t i) {
    return (i > t->axes[dir].last ? i - 2 : i) * t->from[dir];
}

/* Writes the nodes from `first` to `end` of direction 0, and returns what encoding them found. */
EOS_INLINE unsigned write_row(const transfer *shared, const plane_source *s, size_t first,
                              size_t end, size_t j, size_t k) {
    const transfer t = *shared;
    const bool is_raw = s->encoding != NULL;
    const encoding e = is_raw ? *s->encoding : (encoding){0};
    const double *row = s->numbers + origin(&t, 1, j) + origin(&t, 2, k);
    const size_t step = t.axes[0].stride, across = t.axes[1].stride;
    size_t to = s->where + first * step + j * across + k * t.axes[2].stride;
    unsigned found = 0;
    size_t i = first;
    /* The plain case, finite doubles that are stored as they are, in a loop of its own. */
    const size_t real_end = end <= t.axes[0].last ? end : t.axes[0].last + 1;
    if (is_raw && !e.is_log && !e.as_float && !t.twice)
        for (; i < real_end && fabs(row[i * t.from[0]]) <= e.largest; i++, to += step)
            ((double *)t.values)[to] = row[i * t.from[0]];
    for (; i < end; i++, to += step) {
        double value = row[origin(&t, 0, i)];
        if (is_raw)
            found |= encode(&e, &value);
        if (!t.as_float)
            ((double *)t.values)[to] = value;
        else if (isgreater(fabs(value), FLT_MAX))
            found |= NO_FLOAT;
        else
            ((float *)t.values)[to] = (float)value;
        if (t.twice && j > 0)
            ((double *)t.values)[to - across + 1] = value;
    }
    return found;
}

static size_t brick_end(const transfer *t, size_t dir, size_t start) {
    return start + t->brick[dir] < t->extent[dir] ? start + t->brick[dir] : t->extent[dir];
}

/* Brick by brick, since the two orders may differ; and all planes together, since they interleave.
 */
static unsigned write_bricks(const transfer *t, const plane_source *sources, size_t count) {
    unsigned found = 0;
    for (size_t k0 = 0; k0 < t->extent[2]; k0 += t->brick[2])
        for (size_t j0 = 0; j0 < t->extent[1]; j0 += t->brick[1])
            for (size_t i = 0; i < t->extent[0]; i += t->brick[0])
                for (const plane_source *s = sources; s < sources + count; s++)
                    for (size_t k = k0; k < brick_end(t, 2, k0); k++)
                        for (size_t j = j0; j < brick_end(t, 1, j0); j++)
                            found |= write_row(t, s, i, brick_end(t, 0, i), j, k);
    return found;
}

EOS_FUSED static unsigned write_bricks_fused(const transfer *t, const plane_source *sources,
                                             size_t count) {
    return write_bricks(t, sources, count);
}

static eos_status write_planes(eos_question *q, const transfer *t, const plane_source *sources,
                               size_t count) {
    const unsigned found = eos_fused_available() ? write_bricks_fused(t, sources, count)
                                                 : write_bricks(t, sources, count);
    q->grid.uses |= found & HOLE ? EOS_USES_HOLES : 0;
    if (found <= HOLE)
        return EOS_SUCCESS;
    for (size_t i = 0; i < q->field_count; i++)
        EOS_TRY(check_field(q, i));
    return EOS_FAIL(EOS_ERROR_QUESTION, "a slope does not fit a float; store doubles");
}

/* A brick is long in direction 0, along which the plan is stored, and in the direction along which
 * the table is. */
static transfer to_plan(const eos_question *q, const layout *l, size_t planes, eos_block *block) {
    transfer t = {q->grid.axes,
                  {1, 1, 1},
                  {0},
                  {EOS_TUNE_BRICK_SIDE, 1, 1},
                  block->bytes + q->grid.values,
                  q->grid.uses & EOS_USES_FLOAT,
                  l->copies == 2};
    for (size_t dir = 0; dir < q->grid.rank; dir++) {
        t.extent[dir] = q->grid.axes[dir].last + 2;
        t.from[dir] = q->table->strides[q->table_axis[dir]];
        if (t.from[dir] == 1)
            /* NOLINTNEXTLINE(clang-analyzer-core.*): there is at least one plane */
            t.brick[dir] = dir == 0 ? EOS_TUNE_BRICK_VALUES / planes : EOS_TUNE_BRICK_SIDE;
    }
    return t;
}

/* Fills planes[0] with what is stored for a field. */
static eos_status read_field(eos_question *q, size_t index, const eos_field_grid *field) {
    const size_t count = field->node_count;
    const eos_detail_axis line[EOS_MAX_RANK] = {{.last = (uint32_t)count, .stride = 1}};
    const transfer t = {line, {count, 1, 1}, {1}, {count, 1, 1}, field->planes[0], false, false};
    const encoding e = encoding_of(q, index);
    return write_planes(q, &t, &(plane_source){q->fields[index]->values, &e, 0}, 1);
}

/* An entropy that a model has computed, and that few callers read, earns it no larger indexes. */
static size_t budgeted_fields(const eos_question *q) {
    return q->field_count - ((q->grid.uses & EOS_DETAIL_STATES) &&
                             !eos_table_lookup(q->table, "s") &&
                             q->outputs[EOS_DETAIL_MEMBER_S].kind != EOS_DETAIL_ABSENT);
}

static eos_status add_guide(eos_question *q, const layout *l, const eos_field_grid *key,
                            eos_block *block) {
    /* Entries that keep the guide within 1.5 times the fields; in a large table, that keep it and
     * its runs within a sixth of them. */
    const size_t twelfths = (l->small ? 36 : 4) * budgeted_fields(q) * q->guide_sixths / 6;
    const size_t for_runs = l->small ? 0 : twelfths < 3 ? twelfths : 3;
    return eos_prepare_guide(q, key, q->table->node_count * (twelfths - for_runs) / 12, block);
}

static eos_status store_with_slopes(eos_question *q, const layout *l, size_t index,
                                    const eos_field_grid *field, eos_block *block) {
    const size_t count = q->field_kinds[index] == EOS_DETAIL_STEPPED_FIELD ? 1 : l->planes;
    if (count > 1)
        EOS_TRY(eos_prepare_joined_slopes(q, index, field));
    plane_source sources[1 << EOS_MAX_RANK];
    for (size_t plane = 0; plane < count; plane++) {
        size_t by_axes = 0;
        for (size_t dir = 0; dir < q->grid.rank; dir++)
            by_axes |= (plane >> dir & 1) << q->table_axis[dir];
        sources[plane] = (plane_source){field->planes[by_axes], NULL,
                                        (index * l->planes + plane) * q->grid.plane};
    }
    const transfer t = to_plan(q, l, l->planes, block);
    return write_planes(q, &t, sources, count);
}

/* For what needs a whole field at once: a cubic's slopes, and the guide to an inverse's key. */
static eos_status study_field(eos_question *q, const layout *l, size_t index, eos_field_grid *field,
                              eos_block *block) {
    const bool is_key = q->fields[index] == q->key;
    const bool stores_slopes = l->planes > 1 && !q->owner;
    if (!stores_slopes && !is_key)
        return EOS_SUCCESS;
    EOS_TRY(read_field(q, index, field));
    for (size_t dir = 0; dir < q->grid.rank; dir++)
        field->factors[q->table_axis[dir]] =
            (const double *)(block->bytes + q->grid.tables + q->grid.axes[dir].factors);
    if (stores_slopes)
        EOS_TRY(store_with_slopes(q, l, index, field, block));
    return is_key ? add_guide(q, l, field, block) : EOS_SUCCESS;
}

static eos_status study_fields(eos_question *q, const layout *l, eos_block *block) {
    const eos_table *table = q->table;
    eos_field_grid field = {table->rank, table->node_count, {1, 1, 1}, {0}, {NULL}, {NULL}};
    for (size_t a = 0; a < table->rank; a++) {
        field.counts[a] = table->axes[a].count;
        field.strides[a] = table->strides[a];
    }
    const size_t size = l->planes * table->node_count * sizeof(double);
    double *scratch = malloc(size);
    if (!scratch)
        return EOS_FAIL_MEMORY("preparing a field");
    eos_pages_prefer_huge(scratch, size);
    for (size_t plane = 0; plane < l->planes; plane++)
        field.planes[plane] = scratch + plane * table->node_count;
    eos_status status = EOS_SUCCESS;
    for (size_t i = 0; i < q->field_count && status == EOS_SUCCESS; i++)
        status = study_field(q, l, i, &field, block);
    free(scratch);
    return status;
}

/* Without slopes, every field goes straight from the table to the plan, in one pass. */
static eos_status store_without_slopes(eos_question *q, const layout *l, eos_block *block) {
    encoding encodings[EOS_MAX_USED_FIELDS];
    plane_source sources[EOS_MAX_USED_FIELDS];
    if (q->field_count == 0)
        return EOS_SUCCESS;
    for (size_t i = 0; i < q->field_count; i++) {
        encodings[i] = encoding_of(q, i);
        sources[i] = (plane_source){q->fields[i]->values, &encodings[i], i * q->grid.plane};
    }
    const transfer t = to_plan(q, l, q->field_count, block);
    return write_planes(q, &t, sources, q->field_count);
}

static void place_source(const eos_question *q, const layout *l, eos_detail_source *source) {
    if (eos_detail_is_stored_field(source))
        source->where *= (uint32_t)l->planes * q->grid.plane;
}

/* A plan's index may be 1.5 times its fields, or a sixth of them in a large table. A model has up
 * to three such indexes, in what its guides leave. */
static eos_status add_pair(eos_question *q, const layout *l, eos_block *block) {
    const size_t fields = q->table->node_count * budgeted_fields(q) * sizeof(double);
    const size_t for_plan = l->small ? fields * 3 / 2 : fields / 6;
    for (size_t k = 0; k < q->pair.operand_count; k++)
        place_source(q, l, &q->pair.operands[k]);
    return eos_pair_prepare_index(
        q, q->grid.uses & EOS_DETAIL_STATES ? for_plan / (l->small ? 8 : 16) : for_plan, block);
}

/* The owner's layout, seen along this question's directions. */
static void adopt_layout(eos_question *q) {
    const eos_question *owner = q->owner;
    const uint32_t paired = q->table_axis[1] == owner->table_axis[1] ? EOS_DETAIL_PAIRED : 0;
    q->grid.uses &= ~EOS_DETAIL_PAIRED;
    q->grid.uses |= owner->grid.uses & (paired | EOS_USES_HOLES);
    q->grid.values = owner->grid.values;
    q->grid.plane = owner->grid.plane;
    for (size_t dir = 0; dir < q->grid.rank; dir++)
        for (size_t other = 0; other < q->grid.rank; other++)
            if (q->table_axis[dir] == owner->table_axis[other]) {
                q->grid.axes[dir].stride = owner->grid.axes[other].stride;
                q->grid.axes[dir].step = owner->grid.axes[other].step;
                q->grid.axes[dir].to_slope = owner->grid.axes[other].to_slope;
            }
}

eos_status eos_prepare_values(eos_question *q, bool for_gpu, eos_block *block) {
    for (size_t i = 0; i < q->log_count; i++)
        if (eos_table_axis_index(q->table, q->logs[i]) < 0)
            EOS_TRY(check_positive(q->table, q->logs[i]));
    layout l;
    EOS_TRY(choose_layout(q, for_gpu, &l));
    const size_t size = q->grid.uses & EOS_USES_FLOAT ? sizeof(float) : sizeof(double);
    const bool has_gaps = l.planes > 1 || l.copies > 1; /* places that nothing is written to */
    if (q->owner)
        adopt_layout(q);
    else
        EOS_TRY((has_gaps ? eos_block_extend : eos_block_reserve)(
            block, l.value_count * size, EOS_TUNE_CACHE_LINE, &q->grid.values));
    if (l.planes == 1 && !q->owner)
        EOS_TRY(store_without_slopes(q, &l, block));
    if (l.planes > 1 || q->key)
        EOS_TRY(study_fields(q, &l, block));
    place_source(q, &l, &q->grid.key);
    for (size_t i = 0; i < q->output_count; i++)
        for (size_t k = 0; k < q->outputs[i].source_count; k++)
            place_source(q, &l, &q->outputs[i].sources[k]);
    if (eos_question_is_fluid(q)) {
        for (size_t k = 0; k < 5; k++)
            place_source(q, &l, k < 2 ? &q->fluid.given[k] : &q->fluid.fields[k - 2]);
        return eos_prepare_fluid(q, block);
    }
    return q->grid.uses & EOS_USES_PAIR ? add_pair(q, &l, block) : EOS_SUCCESS;
}

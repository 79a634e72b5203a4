/* Repairs, each of which records what it changed. */
#include "check/audit.h"
#include "fluid/notes.h"

#include "environment.h"
#include "units/origin.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* The relative rise from node to node within a repaired run: enough to survive a logarithm. */
#define LEAST_RISE 1e-12

typedef struct repair {
    const eos_table *table; /* the copy, whose values may be written */
    FILE *record;
    size_t changed;
    size_t left; /* what the repair could not mend */
} repair;

static void change(repair *job, const eos_variable *field, size_t node, double value) {
    if (value == field->values[node])
        return;
    fprintf(job->record, "\n%s at", field->name);
    for (size_t a = 0; a < job->table->rank; a++)
        fprintf(job->record, "%s %s = %s", a ? "," : "", job->table->axes[a].name,
                eos_number_text(eos_node_coordinate(job->table, node, a)).text);
    fprintf(job->record, ": %s -> %s", eos_number_text(field->values[node]).text,
            eos_number_text(value).text);
    ((double *)field->values)[node] = value;
    job->changed++;
}

static bool has_hole_beside(const eos_table *table, const double *values, size_t node) {
    for (size_t a = 0; a < table->rank; a++)
        if ((eos_node_index(table, node, a) > 0 && !isfinite(values[node - table->strides[a]])) ||
            (eos_node_has_next(table, node, a) && !isfinite(values[node + table->strides[a]])))
            return true;
    return false;
}

/* What linear interpolation in the table's own space gives between a node's two neighbours. */
static double between(const eos_table *table, const eos_variable *field, size_t node, size_t axis) {
    const double *x = table->axes[axis].values + eos_node_index(table, node, axis);
    const double before = field->values[node - table->strides[axis]];
    const double after = field->values[node + table->strides[axis]];
    if (before == after)
        return before;
    if (field->traits & EOS_TRAIT_INTEGER)
        return NAN;
    const bool log_axis = table->axes[axis].traits & EOS_TRAIT_LOG;
    const double origin = log_axis ? eos_axis_origin(&table->axes[axis]) : 0, low = x[-1] - origin;
    const double t = log_axis && low > 0 ? log((x[0] - origin) / low) / log((x[1] - origin) / low)
                                         : (x[0] - x[-1]) / (x[1] - x[-1]);
    if (!(field->traits & EOS_TRAIT_LOG))
        return before + t * (after - before);
    const double shift = eos_field_log_shift(field);
    return pow(before + shift, 1 - t) * pow(after + shift, t) - shift;
}

/* Inside a stored saturation curve, a plateau is known by its one pressure, and must keep it. */
static bool is_on_tie_line(const eos_table *table, const eos_variable *field, size_t node,
                           size_t axis) {
    return eos_table_note_text(table, EOS_NOTE_SATURATION) &&
           field == eos_table_lookup(table, "P") &&
           &table->axes[axis] == eos_table_lookup(table, "rho") &&
           field->values[node - table->strides[axis]] == field->values[node + table->strides[axis]];
}

/* The mean over the axes on which the hole has two neighbours, or NaN. Labels have to agree. */
static double filling(const eos_table *table, const eos_variable *field, size_t node) {
    double mean = NAN, count = 0;
    for (size_t a = 0; a < table->rank; a++) {
        if (!eos_node_is_inner(table, node, a))
            continue;
        const double value = between(table, field, node, a);
        if (is_on_tie_line(table, field, node, a))
            return value;
        if (count > 0 && (field->traits & EOS_TRAIT_INTEGER) && value != mean)
            return NAN;
        count++;
        mean = count == 1 ? value : mean + (value - mean) / count;
    }
    return mean;
}

static eos_status fill_holes(repair *job) {
    const eos_table *table = job->table;
    for (const eos_variable *field = table->fields; field < table->fields + table->field_count;
         field++)
        for (size_t node = 0; node < table->node_count; node++) {
            if (isfinite(field->values[node]))
                continue;
            const double value =
                has_hole_beside(table, field->values, node) ? NAN : filling(table, field, node);
            if (isfinite(value))
                change(job, field, node, value);
            else
                job->left++;
        }
    return EOS_SUCCESS;
}

/* Neighbouring values that are replaced by their mean, tilted just enough to rise. */
typedef struct pool {
    double mean;
    size_t count;
} pool;

static double pool_value(const pool *run, size_t position, double least_size) {
    const double offset = (double)position - (double)(run->count - 1) / 2;
    return run->mean + offset * LEAST_RISE * fmax(fabs(run->mean), least_size);
}

/* The size that sets the tilt of a run at zero: the log shift, or the least value on the line. */
static double least_size_on(const eos_variable *field, size_t start, size_t stride, size_t count) {
    double least = INFINITY;
    for (size_t i = 0; i < count; i++)
        if (field->values[start + i * stride] != 0)
            least = fmin(least, fabs(field->values[start + i * stride]));
    return fmax(isfinite(least) ? least : 1, fabs(field->shift));
}

/* Isotonic regression, by pooling adjacent violators. Holes are stepped over. */
static void raise_line(repair *job, const eos_variable *field, size_t start, size_t axis,
                       pool *pools) {
    const size_t stride = job->table->strides[axis], count = job->table->axes[axis].count;
    const double size = least_size_on(field, start, stride, count);
    size_t top = 0;
    for (size_t node = start; node < start + count * stride; node += stride) {
        pool run = {field->values[node], 1};
        if (!isfinite(run.mean))
            continue;
        for (; top > 0 && pool_value(&pools[top - 1], pools[top - 1].count - 1, size) >=
                              pool_value(&run, 0, size);
             top--) {
            const pool *last = &pools[top - 1];
            run.count += last->count;
            const double share = (double)last->count / (double)run.count;
            run.mean += share * last->mean - share * run.mean;
        }
        pools[top++] = run;
    }
    size_t node = start;
    for (const pool *run = pools; run < pools + top; run++)
        for (size_t position = 0; position < run->count; node += stride)
            if (isfinite(field->values[node]))
                change(job, field, node, pool_value(run, position++, size));
}

static eos_status raise_energy(repair *job) {
    const eos_quantity t = eos_quantity_find(job->table, "T");
    const eos_quantity e = eos_quantity_find(job->table, "e");
    if (t.axis < 0 || !eos_quantity_is_field(e) || (e.variable->traits & EOS_TRAIT_INTEGER)) {
        eos_error_set("the repair \"energy\" needs an axis T and a field e; the table has ");
        eos_table_append_names(job->table);
        return EOS_ERROR_QUESTION;
    }
    pool *pools = malloc(t.variable->count * sizeof *pools);
    if (!pools)
        return EOS_FAIL_MEMORY("a repair");
    const size_t axis = (size_t)t.axis;
    for (size_t line = 0; line < eos_line_count(job->table, axis); line++)
        raise_line(job, e.variable, eos_line_start(job->table, axis, line), axis, pools);
    free(pools);
    return EOS_SUCCESS;
}

/* In the order in which they run, so that a filled hole is made to rise too. */
static const char *const kind_names[] = {"holes", "energy", NULL};
static eos_status (*const kind_steps[])(repair *) = {fill_holes, raise_energy};

static eos_status add_record(eos_table *table, const repair *job, const char *kind,
                             const char *changes, size_t length) {
    enum { TOTALS_SIZE = 128 };
    char left[TOTALS_SIZE / 2] = "";
    if (job->left)
        snprintf(left, sizeof left, ", %zu left as they were", job->left);
    char *note = malloc(TOTALS_SIZE + length);
    if (!note)
        return EOS_FAIL_MEMORY("the record of a repair");
    snprintf(note, TOTALS_SIZE + length, "%s: %zu value%s changed%s%s", kind, job->changed,
             job->changed == 1 ? "" : "s", left, changes);
    const eos_status status = eos_table_add_note(table, EOS_NOTE_REPAIR, note);
    free(note);
    return status;
}

static eos_status apply(eos_table *table, size_t kind) {
    char *changes = NULL;
    size_t length = 0;
    repair job = {.table = table, .record = open_memstream(&changes, &length)};
    if (!job.record)
        return EOS_FAIL_MEMORY("the record of a repair");
    eos_status status = kind_steps[kind](&job);
    if ((ferror(job.record) | fclose(job.record)) || !changes)
        status = EOS_FAIL_MEMORY("the record of a repair");
    if (status == EOS_SUCCESS)
        status = add_record(table, &job, kind_names[kind], changes, length);
    free(changes);
    return status;
}

eos_status eos_table_repair(eos_table **repaired, const eos_table *table, const char *kinds) {
    EOS_OWN_ENVIRONMENT;
    if (repaired)
        *repaired = NULL;
    if (!repaired || !table || !kinds)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the argument %s is NULL",
                        !repaired ? "repaired"
                        : table   ? "kinds"
                                  : "table");
    uint32_t chosen;
    EOS_TRY(eos_kinds_parse(&chosen, kinds, kind_names, "repair"));
    const eos_table_data data = {sizeof data,   table->rank,       table->axes,  table->field_count,
                                 table->fields, table->note_count, table->notes, table->order};
    eos_table *copy;
    EOS_TRY(eos_table_create(&copy, &data));

    eos_status status = EOS_SUCCESS;
    for (size_t kind = 0; kind_names[kind] && status == EOS_SUCCESS; kind++)
        if (chosen >> kind & 1)
            status = apply(copy, kind);
    if (status == EOS_SUCCESS)
        *repaired = copy;
    else
        eos_table_destroy(copy);
    return status;
}

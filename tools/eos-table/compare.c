#include "compare.h"

#include "commands.h"
#include "print.h"

#include <math.h>
#include <stdlib.h>

enum { CHUNK = 1024 };

/* Nodes this close are the same node after a change of units. */
#define SAME_NODE 1e-13
#define NO_NODE SIZE_MAX

/* The flags that tell of a value, and not of a point that has none. */
#define COMPARED (EOS_FLAG_HOLE | EOS_FLAG_UNSTABLE | EOS_FLAG_SUPERLUMINAL)

/* The nodes of one table, looked up in the other. */
typedef struct pass {
    difference *result;
    size_t side;
    const eos_table *own, *other;
    int other_axes[EOS_MAX_RANK]; /* -1 where the other table has a field of that name */
    eos_plan *plan;
} pass;

static void record(const pass *job, size_t node, double other) {
    difference *result = job->result;
    const double own = result->fields[job->side]->values[node];
    if (!isfinite(own) || !isfinite(other)) {
        result->lone_holes += isfinite(own) || isfinite(other);
        return;
    }
    const double size = fmax(fabs(own), fabs(other)), absolute = fabs(own - other);
    const double relative = own == other ? 0 : fmin(absolute / size, 2);
    if (result->points++ == 0 || relative > result->greatest) {
        result->greatest = relative;
        result->worst_table = job->side;
        for (size_t a = 0; a < eos_table_rank(job->own); a++)
            result->worst[a] = eos_table_axis(job->own, a)->values[node_index(job->own, node, a)];
    }
    result->greatest_absolute = fmax(result->greatest_absolute, absolute);
    result->bins[(size_t)fmax(0, BINS + (log2(relative) - 2) * BINS_PER_OCTAVE)]++;
}

/* Gives a node's coordinates, and the node of the other table at the same place, if any. */
static size_t place(const pass *job, size_t node, double coordinates[][CHUNK], size_t k) {
    size_t twin = 0;
    bool has_twin = true;
    for (size_t a = 0; a < eos_table_rank(job->own); a++) {
        const double x = eos_table_axis(job->own, a)->values[node_index(job->own, node, a)];
        coordinates[a][k] = x;
        const eos_variable *axis = eos_table_axis(job->other, (size_t)job->other_axes[a]);
        const size_t i = axis ? nearest_node(axis, x) : 0;
        if (axis && fabs(axis->values[i] - x) <= SAME_NODE * fabs(x)) {
            coordinates[a][k] = axis->values[i];
            twin += i * eos_table_stride(job->other, (size_t)job->other_axes[a]);
        } else {
            has_twin = false;
        }
    }
    return has_twin ? twin : NO_NODE;
}

static int compare_chunk(const pass *job, size_t first, size_t count) {
    double room[EOS_MAX_RANK][CHUNK], values[CHUNK];
    const double *const coordinates[EOS_MAX_RANK] = {room[0], room[1], room[2]};
    size_t twins[CHUNK];
    uint32_t flags[CHUNK];
    for (size_t k = 0; k < count; k++)
        twins[k] = place(job, first + k, room, k);
    CLI_TRY(cli_check(eos_eval(job->plan, count, coordinates, (double *const[]){values}, flags)));
    for (size_t k = 0; k < count; k++)
        if (twins[k] == NO_NODE && (flags[k] & ~COMPARED) == 0)
            record(job, first + k, values[k]);
        else if (twins[k] != NO_NODE && job->side == 0) /* a shared node counts once */
            record(job, first + k, job->result->fields[1]->values[twins[k]]);
    return CLI_SUCCESS;
}

static int run_pass(pass *job, eos_plan_options options) {
    phrase given = {""};
    for (size_t a = 0; a < eos_table_rank(job->own); a++) {
        const eos_variable *match = find_variable(job->other, eos_table_axis(job->own, a)->name);
        job->other_axes[a] = axis_index(job->other, match);
        phrase_add(&given, "%s%s", a ? "," : "", match->name);
    }
    options.given = given.text;
    options.get = job->result->fields[1 - job->side]->name;
    CLI_TRY(cli_check(eos_plan_create(&job->plan, job->other, &options)));
    const size_t count = node_count(job->own);
    int status = CLI_SUCCESS;
    for (size_t first = 0; first < count && status == CLI_SUCCESS; first += CHUNK)
        status = compare_chunk(job, first, count - first < CHUNK ? count - first : CHUNK);
    eos_plan_destroy(job->plan);
    return status;
}

int compare_field(difference *result, const eos_table *const tables[2],
                  const eos_plan_options *options) {
    for (size_t side = 0; side < 2; side++)
        CLI_TRY(run_pass(
            &(pass){.result = result, .side = side, .own = tables[side], .other = tables[1 - side]},
            *options));
    return CLI_SUCCESS;
}

double difference_typical(const difference *result) {
    size_t bin = 0;
    for (uint64_t below = result->bins[0]; 2 * below < result->points;)
        below += result->bins[++bin];
    const double middle = exp2(((double)bin + 0.5 - BINS) / BINS_PER_OCTAVE + 2);
    return bin == 0 ? 0 : fmin(middle, result->greatest);
}

/* Every cell is equally likely, so the points follow the table's own spacing, whatever that is. An
 * inverse question is given its fields' values at such a point, so that it has a root. */
#include "sample.h"

#include <eos/vec.h>

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int sample_read_options(sample *s, const char *count, const char *seed) {
    if (!count)
        return seed ? CLI_FAIL_USAGE("--seed needs --random") : CLI_SUCCESS;
    double total;
    if (!cli_read_number(count, &total) || !(total >= 1 && total <= 1e15) || total != floor(total))
        return CLI_FAIL_USAGE("--random needs a whole number from 1 to 1e15, not \"%s\"", count);
    s->total = (uint64_t)total;
    if (!seed)
        return CLI_SUCCESS;
    errno = 0;
    s->seed = strtoull(seed, NULL, 10);
    if (errno || seed[strspn(seed, "0123456789")])
        return CLI_FAIL_USAGE("--seed needs digits for a number below 2^64, not \"%s\"", seed);
    return CLI_SUCCESS;
}

/* Gives an input its axis; false if it is a field. */
static bool assign_axis(sample *s, size_t input) {
    const eos_variable *variable = NULL;
    eos_table_find(s->asked->tables[0], s->asked->inputs[input].name, &variable);
    for (size_t axis = 0; axis < eos_table_rank(s->asked->tables[0]); axis++) {
        if (eos_table_axis(s->asked->tables[0], axis) == variable) {
            s->columns[axis] = input;
            return true;
        }
    }
    return false;
}

/* Each field's column first holds one of the axes that are not given, and is then filled in place.
 */
static int plan_fields(sample *s, const eos_plan_options *options) {
    const question *asked = s->asked;
    char get[4096] = "";
    for (size_t k = 0, axis = 0; k < s->field_count; k++) {
        while (s->columns[axis] != asked->input_count)
            axis++;
        s->columns[axis] = s->fields[k];
        const size_t length = strlen(get);
        snprintf(get + length, sizeof get - length, "%s%s", k ? "," : "",
                 asked->inputs[s->fields[k]].name);
    }
    eos_plan_options forward = *options;
    forward.given = forward.outside = forward.root = forward.floor = NULL;
    forward.get = get;
    return cli_check(eos_plan_create(&s->forward, asked->tables[0], &forward));
}

int sample_open(sample *s, const question *asked, const eos_plan_options *options) {
    s->asked = asked;
    if (asked->table_count > 1)
        return CLI_FAIL_USAGE("--random samples one material, and --material names several");
    for (size_t axis = 0; axis < eos_table_rank(asked->tables[0]); axis++) {
        /* A subsequence for each axis keeps the points independent of the batches' size. */
        eos_rng_options stream = EOS_RNG_OPTIONS_INIT;
        stream.device = options->device;
        stream.seed = s->seed;
        stream.subsequence = axis;
        CLI_TRY(cli_check(eos_rng_create(&s->generators[axis], &stream)));
        s->columns[axis] = asked->input_count; /* an axis not given borrows the first output */
    }
    for (size_t input = 0; input < asked->input_count; input++)
        if (!assign_axis(s, input))
            s->fields[s->field_count++] = input;
    return s->field_count ? plan_fields(s, options) : CLI_SUCCESS;
}

static int draw_axis(eos_rng *generator, const eos_variable *axis, size_t count, double *values) {
    CLI_TRY(cli_check(eos_rng_fill_uniform(generator, count, values, EOS_TYPE_DOUBLE, 0,
                                           (double)(axis->count - 1), NULL)));
    for (size_t k = 0; k < count; k++) {
        const double cell = floor(values[k]), *ends = axis->values + (size_t)cell;
        values[k] =
            fmin(fmax(eos_double_lerp(ends[0], ends[1], values[k] - cell), ends[0]), ends[1]);
    }
    return CLI_SUCCESS;
}

int sample_draw(sample *s, size_t capacity, batch *points) {
    const uint64_t left = s->total - s->drawn;
    points->count = left < capacity ? (size_t)left : capacity;
    s->drawn += points->count;
    const double *axes[EOS_MAX_RANK];
    for (size_t axis = 0; axis < eos_table_rank(s->asked->tables[0]); axis++) {
        double *values = points->columns[s->columns[axis]];
        axes[axis] = values;
        CLI_TRY(draw_axis(s->generators[axis], eos_table_axis(s->asked->tables[0], axis),
                          points->count, values));
    }
    if (!s->forward)
        return CLI_SUCCESS;
    double *fields[EOS_MAX_RANK];
    for (size_t k = 0; k < s->field_count; k++)
        fields[k] = points->columns[s->fields[k]];
    return cli_check(eos_eval(s->forward, points->count, axes, fields, NULL));
}

void sample_close(sample *s) {
    for (size_t axis = 0; axis < EOS_MAX_RANK; axis++)
        eos_rng_destroy(s->generators[axis]);
    eos_plan_destroy(s->forward);
}

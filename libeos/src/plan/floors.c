/* The option `floor`, and which stored sound speeds have to be tested. The mathematics is in
 * detail/answer/limit.h. */
#include "members.h"

#include "error.h"
#include "units/units.h"

#include <math.h>
#include <string.h>

/* A table that is capped at c may have been stored as floats. */
#define LIGHT_ROUNDING 1e-6

/* No method overshoots, so a speed that lies from 0 to c at every node needs a test only where it
 * is extrapolated. */
void eos_question_limit_stored_cs(eos_question *q, size_t index, const eos_variable *field) {
    const char *meaning = eos_name_standard(field->name);
    const int power = meaning && strcmp(meaning, "cs") == 0 ? 1
                      : strcmp(field->name, "cs2") == 0     ? 2
                                                            : 0;
    if (power == 0)
        return;
    const double light = pow(eos_unit_factor("c", 0, 1, -1), power) * (1 + LIGHT_ROUNDING) /
                         eos_unit_factor(field->units, 0, power, -power);
    const double most = isnan(light) ? INFINITY : light;
    bool is_doubtful = q->grid.uses & EOS_USES_EXTRAPOLATE;
    for (size_t i = 0; i < field->count && !is_doubtful; i++)
        is_doubtful =
            isfinite(field->values[i]) && (field->values[i] <= 0 || field->values[i] > most);
    if (!is_doubtful)
        return;
    q->outputs[index].limits =
        (eos_detail_limits){.light = most, .flags = EOS_FLAG_UNSTABLE | EOS_FLAG_SUPERLUMINAL};
    q->grid.uses |= EOS_DETAIL_LIMITS;
}

static const char *without(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : name;
}

/* One spelling for each quantity. */
static const char *plain_name(const eos_table *table, const char *name) {
    name = without(without(name, "derived:"), "safe:");
    const eos_variable *variable = eos_table_lookup(table, name);
    name = variable ? variable->name : name;
    return eos_name_meaning(name) ? eos_name_meaning(name) : name;
}

static bool is_floored_by(const eos_question *q, size_t index, const char *name) {
    const char *own = q->grid.uses & EOS_DETAIL_STATES && index < EOS_DETAIL_MEMBERS
                          ? eos_member_names[index]
                          : q->output_names[index];
    if (strchr(name, ':'))
        return strcmp(name, without(q->output_names[index], "derived:")) == 0 ||
               strcmp(name, q->output_names[index]) == 0;
    return strcmp(plain_name(q->stored, own), plain_name(q->stored, name)) == 0;
}

/* The same floors can then be given to every plan of a table, whatever it asks for. */
static eos_status require_known(const eos_question *q, const char *name) {
    const char *plain = plain_name(q->stored, name);
    if (eos_computed_can_give(q->stored, plain) || eos_derived_kind(plain) != EOS_DETAIL_VALUE)
        return EOS_SUCCESS;
    eos_error_set("the option floor names \"%s\", which is not an output; the table has ", name);
    eos_table_append_names(q->stored);
    return EOS_ERROR_NAME;
}

static eos_status read_floor(void *question, char *entry) {
    eos_question *q = question;
    double floor;
    EOS_TRY(eos_name_split_number(entry, &floor, "floor"));
    bool is_used = false;
    for (size_t i = 0; i < q->output_count; i++) {
        eos_detail_output *output = &q->outputs[i];
        if (!is_floored_by(q, i, entry))
            continue;
        if (output->limits.has_floor)
            return EOS_FAIL(EOS_ERROR_ARGUMENT, "the option floor has two floors for %s", entry);
        output->limits.has_floor = 1;
        output->limits.floor = floor;
        output->limits.flags |= output->hole_flag ? EOS_FLAG_FLOORED : 0;
        q->grid.uses |= EOS_DETAIL_LIMITS;
        is_used = true;
    }
    return is_used ? EOS_SUCCESS : require_known(q, entry);
}

eos_status eos_question_read_floors(eos_question *q, const char *text) {
    return eos_name_list_read(text, "floor", read_floor, q);
}

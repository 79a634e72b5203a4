/* Converting a table's axes and fields. The shift of a logarithm is converted with its field.
 * Notes state their own units, and are left alone.
 *
 * An inverse allows a converted field EOS_CONVERSION_ROUNDING of its value beyond its extremes.
 * It does not allow for the offset of a field in degC or degF, nor for a conversion that was
 * saved. */
#include "convert.h"

#include "ends.h"
#include "error.h"
#include "measure.h"
#include "names.h"
#include "table.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NATIVE, SI, CGS };
enum { BASE_COUNT = EOS_TEMPERATURE + 1, LABEL_SIZE = 200 };

static const char *const system_names[] = {"native", "si", "cgs", NULL};
static const char *const base_names[BASE_COUNT] = {"mass", "length", "time", "temperature"};

typedef struct unit_system {
    int kind;
    eos_measure bases[BASE_COUNT];
    unsigned own_bases; /* a bit for each base unit that the user chose */
} unit_system;

/* One entry of an option, split at its '='. units is NULL if it has none. */
typedef struct entry {
    const char *name, *units;
} entry;

static entry split_entry(char *text) {
    char *end = strchr(text, '=');
    if (!end)
        return (entry){text, NULL};
    const entry split = {text, end + 1 + strspn(end + 1, " ")};
    while (end > text && end[-1] == ' ')
        end--;
    *end = '\0';
    return split;
}

static eos_status set_units(eos_variable *variable, const char *units) {
    char *copy = strdup(units);
    if (!copy)
        return EOS_FAIL_MEMORY("the name of a unit");
    /* A title such as "Press (GPa)" would now mislead. */
    char *title = (char *)variable->title;
    size_t stem = strcspn(title, "([,");
    if (*variable->units && strcmp(variable->units, units) != 0 &&
        strstr(title + stem, variable->units)) {
        while (stem > 0 && title[stem - 1] == ' ')
            stem--;
        title[stem] = '\0';
    }
    free((void *)variable->units);
    variable->units = copy;
    return EOS_SUCCESS;
}

static eos_status find_variable(eos_variable **variable, eos_table *table, const char *name) {
    const eos_variable *found = NULL;
    const eos_status status = eos_table_find(table, name, &found);
    *variable = (eos_variable *)found;
    return status;
}

/* Does to an axis of one node, which is a note, what `change` does to any other. */
typedef eos_status changer(eos_variable *variable, const void *how);

static eos_status change_lone_axis(eos_table *table, size_t note, changer *change,
                                   const void *how) {
    eos_lone_axis axis;
    if (!eos_table_lone_axis(table, note, &axis))
        return EOS_SUCCESS;
    char title[] = "";
    eos_variable variable = {axis.name, strdup(axis.units), &axis.value, 1, 0, 0, title};
    eos_status status = variable.units ? change(&variable, how) : EOS_FAIL_MEMORY("a note");
    axis.units = variable.units;
    if (status == EOS_SUCCESS)
        status = eos_table_set_lone_axis(table, note, &axis);
    free((void *)variable.units);
    return status;
}

static eos_status state_lone_axis(eos_variable *axis, const void *units) {
    return set_units(axis, units);
}

static eos_status state_one(void *table, char *text) {
    const entry stated = split_entry(text);
    if (!stated.units || !*stated.units)
        return EOS_FAIL(EOS_ERROR_ARGUMENT,
                        "the option file_units has \"%s\" where NAME=UNITS belongs", stated.name);
    size_t note;
    if (eos_table_find_lone_axis(table, stated.name, &note))
        return change_lone_axis(table, note, state_lone_axis, stated.units);
    eos_variable *variable;
    EOS_TRY(find_variable(&variable, table, stated.name));
    return set_units(variable, stated.units);
}

eos_status eos_table_state_units(eos_table *table, const char *option) {
    return eos_name_list_read(option, "file_units", state_one, table);
}

static bool is_pure_number(const eos_variable *variable) {
    const char *quantity = eos_name_standard(variable->name);
    return (variable->traits & EOS_TRAIT_INTEGER) ||
           (quantity && (strcmp(quantity, "Ye") == 0 || strcmp(quantity, "gamma") == 0 ||
                         strcmp(quantity, "gruneisen") == 0));
}

static eos_status present_units(eos_measure *measure, const eos_variable *variable) {
    const char *units = !*variable->units && is_pure_number(variable) ? "1" : variable->units;
    if (eos_measure_parse(measure, units, eos_name_standard(variable->name)))
        return EOS_SUCCESS;
    if (*units)
        eos_error_set("cannot convert %s: its units \"%s\" are not recognised", variable->name,
                      units);
    else
        eos_error_set("cannot convert %s: the file states no units for it", variable->name);
    eos_error_append(
        "; give them in the option file_units, as %s=UNITS (1 for a pure number), or name only "
        "the fields you need in the option fields",
        variable->name);
    return EOS_ERROR_UNITS;
}

eos_conversion eos_conversion_between(const eos_measure *from, const eos_measure *to) {
    eos_measure ratio = *from;
    eos_measure_multiply(&ratio, to, -1);
    const bool divides = ratio.mantissa == 1 && ratio.decade < 0;
    return (eos_conversion){divides ? pow(10, -ratio.decade) : eos_measure_factor(&ratio),
                            (from->offset - to->offset) / eos_measure_factor(to), divides};
}

/* Changes the values from one measure to another of the same dimension. end_rounding is NULL for a
 * field, and for an axis receives the rounding of its two ends. */
static eos_status rescale(eos_variable *variable, double *end_rounding, const eos_measure *from,
                          const eos_measure *to) {
    const bool is_axis = end_rounding != NULL;
    const eos_conversion conversion = eos_conversion_between(from, to);
    if (conversion.factor == 1 && conversion.offset == 0)
        return EOS_SUCCESS;
    if (variable->traits & EOS_TRAIT_INTEGER)
        return EOS_FAIL(EOS_ERROR_UNITS, "%s holds labels, which cannot be scaled", variable->name);

    double *values = (double *)variable->values;
    for (int side = 0; is_axis && side < 2; side++)
        end_rounding[side] = eos_float_end_gap(variable, side) *
                             (conversion.divides ? 1 / conversion.factor : conversion.factor);
    for (size_t i = 0; i < variable->count; i++) {
        const double old = values[i];
        values[i] = eos_conversion_apply(&conversion, old);
        /* A logarithm that large is filler, as in the corners of Chabrier's tables. */
        if (!is_axis && (variable->traits & EOS_TRAIT_LOG) && isfinite(old) && isinf(values[i]))
            values[i] = NAN;
        else if ((isfinite(old) && !isfinite(values[i])) ||
                 (is_axis && i > 0 && values[i] <= values[i - 1]))
            return EOS_FAIL(EOS_ERROR_UNITS, "in the new units %s = %s %s; keep the file's own",
                            variable->name, eos_number_text(old).text,
                            isfinite(values[i]) ? "merges with the node before it" : "overflows");
    }
    if (is_axis) {
        end_rounding[0] += eos_conversion_rounding(&conversion, values[0]);
        end_rounding[1] += eos_conversion_rounding(&conversion, values[variable->count - 1]);
    } else if (variable->shift != 0 && variable->shift != -eos_measure_origin(from)) {
        variable->shift = 0 - eos_conversion_apply(&conversion, -variable->shift);
    } else if (variable->shift != 0 || (variable->traits & EOS_TRAIT_LOG)) {
        variable->shift = 0 - eos_measure_origin(to);
    }
    return EOS_SUCCESS;
}

static void append_power(char *label, const char *symbol, int power) {
    size_t length = strlen(label);
    const bool as_divisor = power < 0 && length > 0;
    if (power == 0)
        return;
    length += (size_t)snprintf(label + length, LABEL_SIZE - length, "%s%s",
                               as_divisor ? "/" : (length ? " " : ""), symbol);
    if (as_divisor ? power != -1 : power != 1)
        snprintf(label + length, LABEL_SIZE - length, "^%d", as_divisor ? -power : power);
}

/* Spells the coherent unit of a dimension in SI or cgs. */
static void make_label(char *label, const int *powers, int kind, const char *name) {
    static const struct {
        int powers[3];
        const char *si, *cgs;
    } named[] = {{{1, -1, -2}, "Pa", "dyn/cm^2"},
                 {{1, 2, -2}, "J", "erg"},
                 {{0, 2, -2}, "J/kg", "erg/g"},
                 {{1, -1, -1}, "Pa s", "g/cm/s"},
                 {{1, 1, -3}, "W/m", "erg/s/cm"},
                 {{-1, 1, 2}, "1/Pa", "cm^2/dyn"},
                 {{-1, 5, -2}, "J m^3/kg^2", "erg cm^3/g^2"}};
    const char *const symbols[EOS_DIMENSIONS] = {
        kind == CGS ? "g" : "kg", kind == CGS ? "cm" : "m", "s", "K", "mol", "baryon"};
    *label = '\0';
    int first = 0;
    for (size_t i = 0; i < sizeof named / sizeof *named; i++)
        if (memcmp(named[i].powers, powers, sizeof named[i].powers) == 0 &&
            strcmp(name, "cs2") != 0 && powers[EOS_TEMPERATURE] <= 0 && powers[EOS_MOLE] <= 0 &&
            powers[EOS_BARYON] <= 0) {
            snprintf(label, LABEL_SIZE, "%s", kind == CGS ? named[i].cgs : named[i].si);
            first = EOS_TEMPERATURE;
        }
    for (int i = first; i < EOS_DIMENSIONS; i++)
        append_power(label, symbols[i], powers[i] > 0 ? powers[i] : 0);
    for (int i = first; i < EOS_DIMENSIONS; i++)
        append_power(label, symbols[i], powers[i] < 0 ? powers[i] : 0);
    if (!*label)
        snprintf(label, LABEL_SIZE, "1");
}

static eos_status convert_to_system(eos_variable *variable, double *end_rounding,
                                    const unit_system *system) {
    eos_measure from, to = {1, 0, {0}, 0};
    EOS_TRY(present_units(&from, variable));
    for (int i = 0; i < BASE_COUNT; i++)
        eos_measure_multiply(&to, &system->bases[i], from.powers[i]);
    EOS_TRY(rescale(variable, end_rounding, &from, &to));
    if (!*variable->units)
        return EOS_SUCCESS;

    /* A code's own unit has no name, so it is written as a multiple of the SI unit. */
    char label[LABEL_SIZE], multiple[LABEL_SIZE + sizeof(eos_number_string)];
    make_label(label, from.powers, system->own_bases ? SI : system->kind, variable->name);
    const double factor = eos_measure_factor(&to);
    snprintf(multiple, sizeof multiple, "%s %s", eos_number_text(factor).text, label);
    return set_units(variable, system->own_bases && factor != 1 ? multiple : label);
}

static eos_status convert_to_units(eos_variable *variable, double *end_rounding,
                                   const char *units) {
    eos_measure from, to;
    EOS_TRY(present_units(&from, variable));
    if (!eos_measure_parse(&to, units, eos_name_standard(variable->name)))
        return EOS_FAIL(EOS_ERROR_UNITS, "the units \"%s\" asked for %s are not recognised", units,
                        variable->name);
    if (memcmp(from.powers, to.powers, EOS_BARYON * sizeof *to.powers) != 0)
        return EOS_FAIL(EOS_ERROR_UNITS, "%s is in %s, which cannot be converted to %s",
                        variable->name, *variable->units ? variable->units : "no units", units);
    EOS_TRY(rescale(variable, end_rounding, &from, &to));
    return set_units(variable, units);
}

/* No lookup depends on it, so units that are not known are no reason to refuse the table. */
static eos_status convert_lone_axis_to_system(eos_variable *axis, const void *system) {
    eos_measure known;
    return eos_measure_parse(&known, axis->units, eos_name_standard(axis->name))
               ? convert_to_system(axis, (double[2]){0}, system)
               : EOS_SUCCESS;
}

static eos_status convert_lone_axis_to_units(eos_variable *axis, const void *units) {
    return convert_to_units(axis, (double[2]){0}, units);
}

static int base_index(const char *name) {
    for (int i = 0; i < BASE_COUNT; i++)
        if (strcmp(name, base_names[i]) == 0)
            return i;
    return -1;
}

static eos_status read_base(unit_system *system, int base, const char *units) {
    eos_measure *measure = &system->bases[base];
    int powers[EOS_DIMENSIONS] = {0};
    powers[base] = 1;
    if (!eos_measure_parse(measure, units, base == EOS_TEMPERATURE ? "T" : NULL) ||
        memcmp(measure->powers, powers, sizeof powers) != 0 || measure->offset != 0)
        return EOS_FAIL(EOS_ERROR_UNITS,
                        "\"%s\" cannot be the base unit of %s; write as in "
                        "\"mass=1e10 kg,length=km,time=us,temperature=keV\"",
                        units, base_names[base]);
    system->own_bases |= 1U << base;
    return EOS_SUCCESS;
}

static eos_status read_system(unit_system *system, const entry *entries, size_t count) {
    *system = (unit_system){NATIVE, {{0}}, 0};
    if (!entries[0].units)
        EOS_TRY(eos_name_choose(&system->kind, entries[0].name, system_names, "units"));
    const int cgs_decades[BASE_COUNT] = {-3, -2, 0, 0};
    for (int i = 0; i < BASE_COUNT; i++)
        system->bases[i] = (eos_measure){1, system->kind == CGS ? cgs_decades[i] : 0, {0}, 0};
    for (size_t i = 0; i < count; i++) {
        const int base = base_index(entries[i].name);
        if (i > 0 && !entries[i].units)
            return EOS_FAIL(
                EOS_ERROR_ARGUMENT,
                "the option units has \"%s\" where NAME=UNITS belongs; a system comes first",
                entries[i].name);
        if (base >= 0)
            EOS_TRY(read_base(system, base, entries[i].units));
    }
    const unsigned mechanical = 1U << EOS_MASS | 1U << EOS_LENGTH | 1U << EOS_TIME;
    if (system->kind == NATIVE && system->own_bases) {
        if ((system->own_bases & mechanical) != mechanical)
            return EOS_FAIL(EOS_ERROR_ARGUMENT,
                            "the option units sets some base units only; begin with si "
                            "or cgs, or give mass, length and time");
        system->kind = SI;
    }
    return EOS_SUCCESS;
}

static bool names_a_variable(const entry *candidate) {
    return candidate->units && base_index(candidate->name) < 0;
}

/* chosen has room for each axis and field, and starts empty. */
static eos_status convert(eos_table *table, const entry *entries, size_t count,
                          const char **chosen) {
    unit_system system;
    EOS_TRY(read_system(&system, entries, count));
    for (size_t note = 0; system.kind != NATIVE && note < table->note_count; note++)
        EOS_TRY(change_lone_axis(table, note, convert_lone_axis_to_system, &system));
    /* Names are resolved first, since converting a variable may shorten its title. */
    for (size_t i = 0; i < count; i++) {
        eos_variable *variable;
        if (!names_a_variable(&entries[i]))
            continue;
        size_t note;
        if (eos_table_find_lone_axis(table, entries[i].name, &note)) {
            EOS_TRY(change_lone_axis(table, note, convert_lone_axis_to_units, entries[i].units));
            continue;
        }
        EOS_TRY(find_variable(&variable, table, entries[i].name));
        const int axis = eos_table_axis_index(table, variable);
        chosen[axis >= 0 ? (size_t)axis : table->rank + (size_t)(variable - table->fields)] =
            entries[i].units;
    }
    for (size_t i = 0; i < table->rank + table->field_count; i++) {
        const bool is_axis = i < table->rank;
        eos_variable *variable = is_axis ? &table->axes[i] : &table->fields[i - table->rank];
        double *end_rounding = is_axis ? table->end_rounding[i] : NULL;
        if (chosen[i])
            EOS_TRY(convert_to_units(variable, end_rounding, chosen[i]));
        else if (system.kind != NATIVE)
            EOS_TRY(convert_to_system(variable, end_rounding, &system));
        if (!is_axis && (chosen[i] || system.kind != NATIVE))
            table->field_rounding = EOS_CONVERSION_ROUNDING;
    }
    return EOS_SUCCESS;
}

eos_status eos_table_convert_units(eos_table *table, const char *option) {
    eos_name_list list;
    EOS_TRY(eos_name_list_parse(&list, option, "units"));
    entry *entries = calloc(list.count, sizeof *entries);
    const char **chosen = calloc(table->rank + table->field_count, sizeof *chosen);
    for (size_t i = 0; entries && i < list.count; i++)
        entries[i] = split_entry(list.names[i]);
    const eos_status status = entries && chosen ? convert(table, entries, list.count, chosen)
                                                : EOS_FAIL_MEMORY("a list of units");
    free((void *)chosen);
    free(entries);
    eos_name_list_free(&list);
    return status;
}

#include "io/sesame_tables.h"

#include "fluid/notes.h"
#include "io/steps.h"

#include <math.h>
#include <string.h>

enum {
    GRID,      /* NR, NT, rho, T, then arrays with rho fastest */
    CURVE,     /* the same with NT = 1, where T is a dummy */
    LOG_GRID,  /* a grid of base-10 logarithms, with T in eV */
    TWO_PHASES /* n, then arrays of n, of which the second is T */
};

#define FIELD(text, unit)                                                                          \
    { .name = (text), .units = (unit) }
#define LOG_FIELD(text, unit)                                                                      \
    { .name = (text), .units = (unit), .traits = EOS_TRAIT_LOG }
#define STATE FIELD("P", "GPa"), {.name = "e", .units = "MJ/kg", .title = "E"}, FREE_ENERGY
#define FREE_ENERGY                                                                                \
    { .name = "a", .units = "MJ/kg", .title = "A" }
#define PHASES(text, unit) FIELD(text "_vapour", unit), FIELD(text "_liquid", unit)

static const eos_sesame_part parts[] = {
    {EOS_SESAME_TOTAL, GRID, "total", 2, {STATE}},
    {303, GRID, "ion+cold", 2, {STATE}},
    {304, GRID, "electron", 2, {STATE}},
    {305, GRID, "ion", 2, {STATE}},
    {306, GRID, "cold", 2, {STATE}},
    {EOS_SESAME_MAXWELL, GRID, "maxwell", 2, {STATE}},
    {EOS_SESAME_CURVE,
     TWO_PHASES,
     "vapour",
     6,
     {FIELD("P", "GPa"), FIELD("T", "K"), PHASES("rho", "g/cm^3"), PHASES("e", "MJ/kg"),
      PHASES("a", "MJ/kg")}},
    {411, CURVE, "solidus", 3, {FIELD("T", "K"), STATE}},
    {412, CURVE, "liquidus", 3, {FIELD("T", "K"), STATE}},
    {431, CURVE, "shear", 1, {FIELD("G", "GPa")}},
    {432, CURVE, NULL, 2, {FIELD("G", "GPa"), FIELD("G_melt", "GPa")}},
    {502, LOG_GRID, "rosseland", 1, {LOG_FIELD("opacity", "cm^2/g")}},
    {503, LOG_GRID, NULL, 1, {LOG_FIELD("opacity", "cm^2/g")}},
    {504, LOG_GRID, NULL, 1, {LOG_FIELD("zbar", "1")}},
    {505, LOG_GRID, "planck", 1, {LOG_FIELD("opacity", "cm^2/g")}},
    {601, LOG_GRID, "charge", 1, {LOG_FIELD("zbar", "1")}},
    {602, LOG_GRID, NULL, 1, {LOG_FIELD("electrical_conductivity", "1/s")}},
    {603, LOG_GRID, NULL, 1, {LOG_FIELD("thermal_conductivity", "1/cm/s")}},
    {604, LOG_GRID, NULL, 1, {LOG_FIELD("thermoelectric_coefficient", "1/cm/s")}},
    {605, LOG_GRID, NULL, 1, {LOG_FIELD("opacity", "cm^2/g")}},
};
enum { PART_COUNT = sizeof parts / sizeof *parts };

const eos_sesame_part *eos_sesame_part_of(int64_t number) {
    for (size_t i = 0; i < PART_COUNT; i++)
        if (parts[i].number == number)
            return &parts[i];
    return NULL;
}

void eos_sesame_part_append(const eos_sesame_part *part, bool is_first) {
    if (part->name)
        eos_error_append("%s%s (%d)", is_first ? "" : ", ", part->name, part->number);
    else
        eos_error_append("%s%d", is_first ? "" : ", ", part->number);
}

eos_status eos_sesame_part_choose(const eos_sesame_part **part, const char *wanted) {
    int64_t number = wanted ? 0 : EOS_SESAME_TOTAL;
    for (size_t i = 0; wanted && i < PART_COUNT; i++)
        if (parts[i].name && eos_name_equal_folded(wanted, parts[i].name))
            number = parts[i].number;
    if (number != 0 || eos_span_integer(eos_span_of(wanted), &number))
        if ((*part = eos_sesame_part_of(number)))
            return EOS_SUCCESS;
    eos_error_set("unknown part \"%s\"; choose from ", wanted);
    for (size_t i = 0; i < PART_COUNT; i++)
        eos_sesame_part_append(&parts[i], i == 0);
    return EOS_ERROR_ARGUMENT;
}

static bool is_size(double word, size_t greatest) {
    return isfinite(word) && word >= 1 && word <= (double)greatest && word == floor(word);
}

size_t eos_sesame_count_arrays(const double *words, size_t count) {
    if (count < 2 || !is_size(words[0], count) || !is_size(words[1], count))
        return 0;
    const double rest = (double)count - 2 - words[0] - words[1];
    const double nodes = words[0] * words[1];
    return rest > 0 && fmod(rest, nodes) == 0 ? (size_t)(rest / nodes) : 0;
}

static eos_status check_arrays(const eos_sesame_part *part, size_t arrays, const double *words,
                               size_t count) {
    size_t most = 0;
    while (most < EOS_SESAME_MOST_ARRAYS && part->arrays[most].name)
        most++;
    if (arrays >= part->least_arrays && arrays <= most)
        return EOS_SUCCESS;
    eos_error_set("its %zu words do not make %zu", count, part->least_arrays);
    if (most > part->least_arrays)
        eos_error_append(" to %zu", most);
    eos_error_append(" arrays of the size that it declares, %s", eos_number_text(words[0]).text);
    if (part->layout != TWO_PHASES)
        eos_error_append(" by %s", eos_number_text(words[1]).text);
    return EOS_ERROR_FORMAT;
}

static eos_status add_array(eos_table *table, const eos_request *request, const eos_variable *field,
                            const double *words) {
    /* Writers fill the free energy with zeros when they have none. */
    const bool is_free_energy = strcmp(field->name, "a") == 0 || strncmp(field->name, "a_", 2) == 0;
    if (is_free_energy && eos_values_are_zero(words, table->node_count))
        return eos_step_note(table, field->name, "absent: the file holds only zeros");
    double *values;
    EOS_TRY(eos_step_field(table, request, field, &values));
    if (values)
        memcpy(values, words, table->node_count * sizeof *values);
    return EOS_SUCCESS;
}

static eos_status add_two_phases(eos_table *table, const eos_request *request,
                                 const eos_sesame_part *part, const double *words, size_t count) {
    const size_t length = is_size(words[0], count) ? (size_t)words[0] : count;
    const size_t arrays = (count - 1) % length == 0 ? (count - 1) / length : 0;
    EOS_TRY(check_arrays(part, arrays, words, count));
    eos_variable temperature = part->arrays[1];
    temperature.values = words + 1 + length;
    temperature.count = length;
    EOS_TRY(eos_table_add_axis(table, &temperature));
    for (size_t i = 0; i < arrays; i++)
        if (i != 1)
            EOS_TRY(add_array(table, request, &part->arrays[i], words + 1 + i * length));
    return EOS_SUCCESS;
}

eos_status eos_sesame_add_curve(eos_table *table, const double *words, size_t count) {
    if (count == 0 || !is_size(words[0], (count - 1) / EOS_CURVE_COLUMNS))
        return EOS_SUCCESS;
    const size_t length = (size_t)words[0];
    const double *P = words + 1, *columns[] = {P + length, P, P + 2 * length, P + 3 * length};
    return eos_curve_write(table, length, columns, (const double[]){1, 1e9, 1e3, 1e3});
}

eos_status eos_sesame_add_part(eos_table *table, const eos_request *request,
                               const eos_sesame_part *part, double *words, size_t count) {
    if (count < 2)
        return EOS_FAIL(EOS_ERROR_FORMAT, "it is too short to hold its sizes");
    if (part->layout == TWO_PHASES)
        return add_two_phases(table, request, part, words, count);
    const size_t arrays = eos_sesame_count_arrays(words, count);
    EOS_TRY(check_arrays(part, arrays, words, count));
    const size_t densities = (size_t)words[0], temperatures = (size_t)words[1];
    if (part->layout == CURVE && temperatures != 1)
        return EOS_FAIL(EOS_ERROR_FORMAT, "it declares %zu temperatures, but a curve has one",
                        temperatures);

    const bool is_log = part->layout == LOG_GRID;
    for (size_t i = 2; is_log && i < count; i++)
        words[i] = eos_power_of_ten(words[i]);
    const uint32_t traits = is_log ? EOS_TRAIT_LOG : 0;
    const eos_variable axes[] = {
        {"rho", "g/cm^3", words + 2, densities, traits, 0, NULL},
        {"T", is_log ? "eV" : "K", words + 2 + densities, temperatures, traits, 0, NULL}};
    EOS_TRY(eos_table_add_axis(table, &axes[0]));
    if (part->layout != CURVE)
        EOS_TRY(eos_table_add_axis(table, &axes[1]));
    const double *first = words + 2 + densities + temperatures;
    for (size_t i = 0; i < arrays; i++)
        EOS_TRY(add_array(table, request, &part->arrays[i], first + i * table->node_count));
    return EOS_SUCCESS;
}

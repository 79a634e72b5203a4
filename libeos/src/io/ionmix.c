/* IONMIX (.cn4). Only the count of its numbers tells which arrays a file holds.
 *
 * The axes are n (cm^-3) and T (eV); those that are given as logarithmic steps are interpolated in
 * their logarithms by default. The file does not give the mass of an ion. With the option ion_mass,
 * the first axis is rho (g/cm^3) and n becomes a field.
 *
 *   P, pion, pele        pressure: the sum, of ions, of electrons     J/cm^3
 *   e, eion, eele        energy, likewise                             J/g
 *   zbar, dzdt           mean ionisation, and its derivative in T     1, 1/eV
 *   dpidt, dpedt         derivatives of the pressures in T            J/cm^3/eV
 *   cvion, cvele, sele   heat capacities; the electrons' entropy      J/g/eV
 *   deidn, deedn         derivatives of the energies in density       not stated
 *
 * A single-temperature file has zbar, e, cv and dedn. The part "opacity" gives rosseland_N,
 * absorption_N and emission_N (cm^2/g) for each group N, counted from 1, whose bounds are the note
 * group_N. Only two temperatures with listed axes have been tried on a real file. */
#include "io/steps.h"
#include "units/units.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 12, PER_LINE = 4, OPACITY_KINDS = 3, MOST_GROUPS = 100000 };
enum { DENSITY, TEMPERATURE };
enum { TOTAL, OPACITY };
enum { ION_PRESSURE = 2, ION_ENERGY = 6 };

/* Writers scale the density derivatives in different ways, so those have no units here. */
static const eos_variable two_temperatures[] = {
    {.name = "zbar", .units = "1"},          {.name = "dzdt", .units = "1/eV"},
    {.name = "pion", .units = "J/cm^3"},     {.name = "pele", .units = "J/cm^3"},
    {.name = "dpidt", .units = "J/cm^3/eV"}, {.name = "dpedt", .units = "J/cm^3/eV"},
    {.name = "eion", .units = "J/g"},        {.name = "eele", .units = "J/g"},
    {.name = "cvion", .units = "J/g/eV"},    {.name = "cvele", .units = "J/g/eV"},
    {.name = "deidn", .units = NULL},        {.name = "deedn", .units = NULL},
    {.name = "sele", .units = "J/g/eV"}};
static const eos_variable one_temperature[] = {{.name = "zbar", .units = "1"},
                                               {.name = "e", .units = "J/g"},
                                               {.name = "cv", .units = "J/g/eV"},
                                               {.name = "dedn", .units = NULL}};
enum {
    WITH_ENTROPY = sizeof two_temperatures / sizeof *two_temperatures,
    WITHOUT_ENTROPY = WITH_ENTROPY - 1,
    SINGLE = sizeof one_temperature / sizeof *one_temperature
};

typedef struct contents {
    size_t sizes[2], groups;
    bool lists_axes;
    double log_steps[2], log_firsts[2]; /* if it does not */
    double *numbers;                    /* all that follow the header */
    size_t count;
    size_t array_count;
    const double *arrays, *bounds;
} contents;

static bool detect(const eos_probe *probe) {
    const char *text = probe->text;
    return eos_span_count_words(eos_step_take_line(&text)) >= 2 &&
           eos_span_find(eos_step_take_line(&text), "atomic #s of gases");
}

static eos_status note_after_label(eos_table *table, eos_lines *lines, const char *key) {
    EOS_TRY(eos_lines_require(lines, "the end of the header"));
    const char *colon = eos_span_find(lines->line, ":");
    return eos_step_note_span(table, key,
                              (eos_span){colon ? colon + 1 : lines->line.begin, lines->line.end});
}

static eos_status read_header(eos_table *table, eos_lines *lines, contents *file) {
    EOS_TRY(eos_scan_count(lines, &file->sizes[TEMPERATURE], 1, EOS_MAX_AXIS_NODES,
                           "the number of temperatures"));
    EOS_TRY(eos_scan_count(lines, &file->sizes[DENSITY], 1, EOS_MAX_AXIS_NODES,
                           "the number of densities"));
    EOS_TRY(eos_step_check_room(lines, (double)file->sizes[0] * file->sizes[1] * SINGLE));
    EOS_TRY(note_after_label(table, lines, "atomic_numbers"));
    EOS_TRY(note_after_label(table, lines, "fractions"));
    EOS_TRY(eos_lines_require(lines, "the number of groups"));
    file->lists_axes = eos_span_length(eos_span_trim(lines->line)) <= WIDTH;
    for (size_t a = 0; !file->lists_axes && a < 2; a++) {
        EOS_TRY(eos_scan_fixed(lines, &file->log_steps[a], 1, WIDTH, PER_LINE, "an axis's step"));
        EOS_TRY(eos_scan_fixed(lines, &file->log_firsts[a], 1, WIDTH, PER_LINE, "an axis's start"));
    }
    EOS_TRY(eos_scan_count(lines, &file->groups, 0, MOST_GROUPS, "the number of groups"));
    return eos_step_end_line(lines, "the number of groups");
}

/* Not every writer keeps to 12 characters. Fields touch, but each has one decimal point. */
static eos_status measure_width(const eos_lines *lines, size_t length, size_t *width) {
    size_t points = 0;
    for (const char *c = lines->line.begin; c < lines->line.end; c++)
        points += *c == '.';
    *width = points ? length / points : 0;
    if (*width >= WIDTH && length % points == 0)
        return EOS_SUCCESS;
    return EOS_FAIL_LINE(lines, "expected numbers of %d characters each, but found \"%s\"", WIDTH,
                         eos_span_excerpt(lines->line).text);
}

static eos_status make_room(const eos_lines *lines, contents *file, size_t needed, size_t *room) {
    EOS_TRY(eos_limits_check_values(&lines->limits, (double)needed, "reading the file needs"));
    if (needed <= *room)
        return EOS_SUCCESS;
    /* Only gzip holds more numbers than the file's size suggests. */
    *room = *room ? 2 * needed : needed + (size_t)(lines->input.file_size / WIDTH);
    double *larger = realloc(file->numbers, *room * sizeof *larger);
    if (!larger)
        return EOS_FAIL_MEMORY("the table");
    file->numbers = larger;
    return EOS_SUCCESS;
}

static eos_status read_numbers(eos_lines *lines, contents *file) {
    size_t room = 0;
    EOS_TRY(eos_limits_check_values(&lines->limits, (double)lines->input.file_size / WIDTH,
                                    "reading the file needs"));
    EOS_TRY(make_room(lines, file, 1, &room));
    for (size_t width = 0;;) {
        EOS_TRY(eos_lines_next(lines));
        if (lines->at_end)
            return EOS_SUCCESS;
        if (eos_span_is_blank(lines->line))
            continue;
        const size_t length = (size_t)(eos_span_trim(lines->line).end - lines->line.begin);
        if (width == 0)
            EOS_TRY(measure_width(lines, length, &width));
        const size_t count = (length + width - 1) / width;
        EOS_TRY(make_room(lines, file, file->count + count, &room));
        EOS_TRY(
            eos_scan_fixed(lines, file->numbers + file->count, count, width, count, "the table"));
        file->count += count;
    }
}

/* A file cut short can have the count of another layout, but then its group bounds are not there.
 */
static bool fits_layout(contents *file, size_t axis_words, size_t arrays) {
    const double nodes = (double)file->sizes[0] * file->sizes[1];
    const double others = (double)axis_words + file->groups + 1;
    if (others + nodes * (arrays + OPACITY_KINDS * file->groups) != (double)file->count)
        return false;
    file->array_count = arrays;
    file->arrays = file->numbers + axis_words;
    file->bounds = file->arrays + arrays * (size_t)nodes;
    for (size_t g = 0; g < file->groups; g++)
        if (!isless(file->bounds[g], file->bounds[g + 1]))
            return false;
    return arrays != SINGLE || file->groups > 0;
}

static eos_status find_layout(const eos_lines *lines, contents *file) {
    const size_t axis_words = file->lists_axes ? file->sizes[0] + file->sizes[1] : 0;
    if (fits_layout(file, axis_words, WITHOUT_ENTROPY) ||
        fits_layout(file, axis_words, WITH_ENTROPY) || fits_layout(file, axis_words, SINGLE))
        return EOS_SUCCESS;
    return EOS_FAIL_LINE(lines,
                         "the file ends after %zu numbers, which do not make the arrays and rising "
                         "group bounds of %zu temperatures, %zu densities and %zu groups; it may "
                         "have been cut short",
                         file->count, file->sizes[TEMPERATURE], file->sizes[DENSITY], file->groups);
}

/* Fills nodes with the axis as the file gives it. */
static eos_variable describe_axis(const contents *file, size_t axis, double *nodes) {
    const double *listed = file->numbers + (axis == DENSITY ? file->sizes[TEMPERATURE] : 0);
    for (size_t i = 0; i < file->sizes[axis]; i++)
        nodes[i] =
            file->lists_axes
                ? listed[i]
                : eos_power_of_ten(file->log_firsts[axis] + (double)i * file->log_steps[axis]);
    return (eos_variable){.name = axis == DENSITY ? "n" : "T",
                          .units = axis == DENSITY ? "cm^-3" : "eV",
                          .values = nodes,
                          .count = file->sizes[axis],
                          .traits = file->lists_axes ? 0 : EOS_TRAIT_LOG};
}

static eos_status add_axes(eos_table *table, const contents *file, double ion_mass, double *nodes) {
    eos_variable axis = describe_axis(file, DENSITY, nodes);
    if (ion_mass > 0) {
        const double kilograms = ion_mass * eos_unit_factor("u", 1, 0, 0);
        axis.name = "rho";
        axis.units = "g/cm^3";
        for (size_t i = 0; i < axis.count; i++)
            nodes[i] *= 1000 * kilograms;
        EOS_TRY(eos_step_note_number(table, EOS_NOTE_PARTICLE_MASS, kilograms, NULL));
    }
    EOS_TRY(eos_table_add_axis(table, &axis));
    axis = describe_axis(file, TEMPERATURE, nodes);
    return eos_table_add_axis(table, &axis);
}

/* Once rho is the axis, the file's own densities become a field. */
static eos_status add_ion_density(eos_table *table, const eos_request *request,
                                  const contents *file, double *nodes) {
    const eos_variable axis = describe_axis(file, DENSITY, nodes);
    const eos_variable field = {.name = axis.name, .units = axis.units, .traits = axis.traits};
    double *values;
    EOS_TRY(eos_step_field(table, request, &field, &values));
    for (size_t i = 0; values && i < table->node_count; i++)
        values[i] = nodes[i / file->sizes[TEMPERATURE]];
    return EOS_SUCCESS;
}

static eos_status add_copy(eos_table *table, const eos_request *request, const eos_variable *field,
                           const double *array) {
    double *values;
    EOS_TRY(eos_step_field(table, request, field, &values));
    if (values)
        memcpy(values, array, table->node_count * sizeof *values);
    return EOS_SUCCESS;
}

/* The electrons' array follows the ions'. */
static eos_status add_sum(eos_table *table, const eos_request *request, const contents *file,
                          const char *name, size_t ion_array) {
    const eos_variable field = {.name = name, .units = two_temperatures[ion_array].units};
    const double *ions = file->arrays + ion_array * table->node_count;
    double *values;
    EOS_TRY(eos_step_field(table, request, &field, &values));
    for (size_t i = 0; values && i < table->node_count; i++)
        values[i] = ions[i] + ions[table->node_count + i];
    return EOS_SUCCESS;
}

static eos_status add_state(eos_table *table, const eos_request *request, const contents *file) {
    const bool is_single = file->array_count == SINGLE;
    EOS_TRY(eos_request_expect_fields(request, table, file->array_count + (is_single ? 0 : 2)));
    if (!is_single) {
        EOS_TRY(add_sum(table, request, file, "P", ION_PRESSURE));
        EOS_TRY(add_sum(table, request, file, "e", ION_ENERGY));
    }
    for (size_t i = 0; i < file->array_count; i++)
        EOS_TRY(add_copy(table, request, is_single ? &one_temperature[i] : &two_temperatures[i],
                         file->arrays + i * table->node_count));
    return EOS_SUCCESS;
}

static eos_status add_opacities(eos_table *table, const eos_request *request,
                                const contents *file) {
    static const char *const kinds[OPACITY_KINDS] = {"rosseland", "absorption", "emission"};
    if (file->groups == 0)
        return EOS_FAIL(EOS_ERROR_NAME, "the file has no opacities; it has only the part total");
    EOS_TRY(eos_request_expect_fields(request, table, OPACITY_KINDS * file->groups));
    char name[48];
    for (size_t g = 0; g < file->groups; g++) {
        snprintf(name, sizeof name, "group_%zu", g + 1);
        EOS_TRY(eos_step_note(table, name, "%s to %s eV", eos_number_text(file->bounds[g]).text,
                              eos_number_text(file->bounds[g + 1]).text));
    }
    const double *first = file->bounds + file->groups + 1;
    for (size_t i = 0; i < OPACITY_KINDS * file->groups; i++) {
        snprintf(name, sizeof name, "%s_%zu", kinds[i / file->groups], i % file->groups + 1);
        EOS_TRY(add_copy(table, request, &(eos_variable){.name = name, .units = "cm^2/g"},
                         first + i * table->node_count));
    }
    return EOS_SUCCESS;
}

static eos_status build(eos_table *table, const eos_request *request, const contents *file,
                        double *nodes) {
    static const char *const parts[] = {"total", "opacity", NULL};
    int part;
    EOS_TRY(eos_name_choose(&part, request->options.part, parts, "part"));
    EOS_TRY(add_axes(table, file, request->options.ion_mass, nodes));
    EOS_TRY(part == OPACITY ? add_opacities(table, request, file)
                            : add_state(table, request, file));
    if (request->options.ion_mass > 0)
        EOS_TRY(add_ion_density(table, request, file, nodes));
    return eos_table_finish(table);
}

static eos_status read_lines(eos_table **table, const eos_request *request, eos_lines *lines) {
    contents file = {0};
    EOS_TRY(eos_request_begin_table(request, table, EOS_ORDER_C));
    EOS_TRY(read_header(*table, lines, &file));
    double *nodes = calloc(file.sizes[0] + file.sizes[1], sizeof *nodes);
    eos_status status = nodes ? read_numbers(lines, &file) : EOS_FAIL_MEMORY("an axis");
    if (status == EOS_SUCCESS)
        status = find_layout(lines, &file);
    if (status == EOS_SUCCESS)
        status = build(*table, request, &file, nodes);
    free(file.numbers);
    free(nodes);
    return status;
}

static eos_status read_table(eos_table **table, const eos_request *request) {
    return eos_step_read_lines(table, request, read_lines);
}

const eos_reader eos_reader_ionmix = {.name = "ionmix",
                                      .honours = EOS_HONOURS_PART | EOS_HONOURS_ION_MASS,
                                      .detect = detect,
                                      .read = read_table};

/* The real-gas property files of Ansys CFX. The more dollar signs a line starts with, the larger
 * the section that it opens: $$$$DATA, $$$FLUID, $$SUPER_TABLE, $TABLE_1.
 *
 * Each fluid is a material. Only SI files (UNITS 1) are read. Besides rho, h, s, cv, cp and cs, the
 * fields are viscosity, thermal_conductivity and dPdv_T; the saturation data are passed over. A
 * property on another grid than the first is left out with a notice, unless the option fields asks
 * for it in place of those. */
#include "io/steps.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TABLE = 1, BLOCK, FLUID, PART };
enum { PROPERTIES = 9, VOLUME = 2 };

static const eos_variable properties[PROPERTIES] = {
    {.name = "h", .units = "J/kg"},           {.name = "cs", .units = "m/s"},
    {.name = "rho", .units = "kg/m^3"}, /* the file has the volume */
    {.name = "cv", .units = "J/kg/K"},        {.name = "cp", .units = "J/kg/K"},
    {.name = "dPdv_T", .units = "Pa kg/m^3"}, {.name = "s", .units = "J/kg/K"},
    {.name = "viscosity", .units = "Pa s"},   {.name = "thermal_conductivity", .units = "W/m/K"}};

static bool detect(const eos_probe *probe) {
    const char *text = probe->text;
    return eos_step_begins(eos_step_take_line(&text), "$$$$header");
}

static size_t level(const eos_lines *lines) {
    return strspn(eos_skip_blanks(lines->line.begin, lines->line.end), "$");
}

/* Moves to the next line that opens a section of at least this level, or to the end. */
static eos_status next_section(eos_lines *lines, size_t least) {
    do
        EOS_TRY(eos_lines_next(lines));
    while (!lines->at_end && level(lines) < least);
    return EOS_SUCCESS;
}

static eos_status fail_missing(const eos_lines *lines, const char *what) {
    return EOS_FAIL_LINE(lines, "%s is missing; the file may have been cut short", what);
}

static eos_status find_data(eos_lines *lines) {
    do
        EOS_TRY(next_section(lines, PART));
    while (!lines->at_end && !eos_step_begins(lines->line, "$$$$data"));
    return lines->at_end ? fail_missing(lines, "$$$$DATA") : EOS_SUCCESS;
}

static eos_status list_fluids(eos_material_list *list, eos_lines *lines) {
    EOS_TRY(find_data(lines));
    for (;;) {
        EOS_TRY(next_section(lines, FLUID));
        if (level(lines) != FLUID)
            return list->count ? EOS_SUCCESS : fail_missing(lines, "a fluid's name");
        char *name =
            eos_span_copy(eos_span_trim(eos_span_cut(eos_span_trim(lines->line), FLUID, SIZE_MAX)));
        const eos_status status = name ? eos_material_list_add(list, *name ? name : "unnamed", name)
                                       : EOS_FAIL_MEMORY("a name");
        free(name);
        EOS_TRY(status);
    }
}

static eos_status list(eos_material_list *fluids, const eos_request *request) {
    eos_lines lines;
    eos_status status = eos_lines_open(&lines, request->path, &request->limits);
    if (status == EOS_SUCCESS)
        status = list_fluids(fluids, &lines);
    eos_lines_close(&lines);
    return status;
}

/* Writers misspell and omit the other parameters. Stops at $$SUPER_TABLE. */
static eos_status check_units(eos_lines *lines) {
    for (;;) {
        EOS_TRY(eos_lines_next(lines));
        if (lines->at_end || level(lines) >= FLUID)
            return fail_missing(lines, "$$SUPER_TABLE");
        if (eos_step_begins(lines->line, "$$super_table"))
            return EOS_SUCCESS;
        if (!eos_span_equals_folded(eos_span_trim(lines->line), "units"))
            continue;
        double system;
        eos_scan_skip_line(lines);
        EOS_TRY(eos_scan_numbers(lines, &system, 1, "UNITS"));
        if (system != 1)
            return EOS_FAIL_LINE(lines, "UNITS is %s, but only 1, which is SI, can be read",
                                 eos_number_text(system).text);
    }
}

static eos_status notice_saturation(eos_table *table, const size_t sizes[2], const double *words) {
    const double *saturation = words + sizes[0] + sizes[1] + sizes[0] * sizes[1];
    for (size_t j = 0; j < sizes[1]; j++)
        if (isless(words[0], saturation[j]))
            return eos_table_add_note(table, EOS_NOTE_NOTICE,
                                      "below the saturation temperature a file may hold liquid, "
                                      "supercooled vapour or a copy of the saturated value");
    return EOS_SUCCESS;
}

static bool has_grid(const eos_table *table, const size_t sizes[2], const double *words) {
    for (size_t a = 0; a < 2; words += sizes[a++])
        if (table->axes[a].count != sizes[a] ||
            memcmp(table->axes[a].values, words, sizes[a] * sizeof *words) != 0)
            return false;
    return true;
}

/* Each property has its own axes. The first that is wanted gives the table's. */
static eos_status add_property(eos_table *table, const eos_request *request, size_t property,
                               const size_t sizes[2], double *words) {
    const eos_variable axes[] = {{.name = "T", .units = "K", .count = sizes[0]},
                                 {.name = "P", .units = "Pa", .count = sizes[1]}};
    if (table->rank == 0) {
        EOS_TRY(eos_step_copy_axes(table, axes, words));
        EOS_TRY(notice_saturation(table, sizes, words));
    } else if (!has_grid(table, sizes, words)) {
        return request->fields.count
                   ? EOS_FAIL(EOS_ERROR_ARGUMENT, "%s and %s have different grids; open them apart",
                              table->fields[0].name, properties[property].name)
                   : eos_step_note(table, EOS_NOTE_NOTICE,
                                   "%s is left out, since it has another grid; name it alone in "
                                   "the option fields",
                                   properties[property].name);
    }
    double *values = words + sizes[0] + sizes[1];
    for (size_t n = 0; property == VOLUME && n < table->node_count; n++)
        values[n] = values[n] != 0 ? 1 / values[n] : (double)NAN;
    return eos_step_copy_fields(table, request, &properties[property], 1, values);
}

/* After the values come the saturation temperature and the saturated value at each pressure. */
static eos_status read_property(eos_table *table, const eos_request *request, eos_lines *lines,
                                size_t property) {
    char title[32];
    size_t sizes[2];
    snprintf(title, sizeof title, "$TABLE_%zu", property + 1);
    EOS_TRY(eos_step_require_line(lines, title));
    int64_t number;
    const char *digits = eos_step_after(lines->line, "$table_");
    if (!digits || !eos_span_integer((eos_span){digits, lines->line.end}, &number) ||
        number != (int64_t)property + 1)
        return EOS_FAIL_LINE(
            lines, "expected %s, but found \"%s\"; the declared sizes do not match the data", title,
            eos_span_excerpt(lines->line).text);
    eos_scan_skip_line(lines);
    EOS_TRY(eos_scan_count(lines, &sizes[0], 2, EOS_MAX_AXIS_NODES, "the number of temperatures"));
    EOS_TRY(eos_scan_count(lines, &sizes[1], 2, EOS_MAX_AXIS_NODES, "the number of pressures"));
    EOS_TRY(eos_step_check_grid(lines, (double)sizes[0] * sizes[1], 1));

    double *words;
    eos_status status =
        eos_step_numbers(lines, &words, sizes[0] + (sizes[0] + 3) * sizes[1], title);
    if (status == EOS_SUCCESS)
        status = eos_step_end_line(lines, title);
    if (status == EOS_SUCCESS && eos_request_wants(request, properties[property].name, NULL))
        status = add_property(table, request, property, sizes, words);
    free(words);
    return status;
}

static eos_status find_fluid(eos_table *table, const eos_request *request, eos_lines *lines) {
    eos_material_list fluids = {0, NULL};
    size_t index = 0;
    eos_status status = list(&fluids, request);
    if (status == EOS_SUCCESS)
        status = eos_material_list_choose(&fluids, request->options.material, &index);
    if (status == EOS_SUCCESS)
        status = eos_table_add_note(table, EOS_NOTE_MATERIAL_NAME, fluids.materials[index].id);
    eos_material_list_clear(&fluids);
    EOS_TRY(status);
    EOS_TRY(find_data(lines));
    for (size_t i = 0; i <= index; i++)
        EOS_TRY(next_section(lines, FLUID));
    return EOS_SUCCESS;
}

static eos_status read_lines(eos_table **table, const eos_request *request, eos_lines *lines) {
    size_t count;
    EOS_TRY(eos_request_begin_table(request, table, EOS_ORDER_FORTRAN));
    EOS_TRY(find_fluid(*table, request, lines));
    EOS_TRY(check_units(lines));
    eos_scan_skip_line(lines);
    EOS_TRY(eos_scan_count(lines, &count, 1, EOS_MAX_FIELDS, "the number of tables"));
    for (size_t property = 0; property < count && property < PROPERTIES; property++)
        EOS_TRY(read_property(*table, request, lines, property));

    /* Further tables, $$SAT_TABLE and other fluids are passed over. */
    EOS_TRY(eos_scan_skip_blanks(lines));
    return level(lines) >= TABLE ? eos_table_finish(*table) : eos_step_finish_text(*table, lines);
}

static eos_status read_table(eos_table **table, const eos_request *request) {
    return eos_step_read_lines(table, request, read_lines);
}

const eos_reader eos_reader_rgp = {
    .name = "rgp", .detect = detect, .read = read_table, .list = list};

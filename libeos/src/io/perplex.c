/* Perple_X .tab files, from WERAMI or FRENDLY: even axes, then rows with the first axis fastest.
 *
 * Names and units come from the titles, so that "rho,kg/m3" is rho. The bulk sound speed v0 is cs.
 * log[P,b] is P in bar, which is interpolated in its logarithm by default. A column that would take
 * a standard name with another meaning keeps its units in its name, as S_J/K/mol and n_mol do.
 * FRENDLY's h, s and cp are divided by its molar mass, and stay as h_J/mol and so on.
 *
 * A column of words, such as phase, becomes integers, and the notes phase_0, phase_1 and so on give
 * the words. Coordinates that the rows repeat are checked against the header's grid. A .phm file,
 * which has a row for each phase, is refused. Only WERAMI's files with two axes have been tried. */
#include "io/letter_case.h"
#include "io/steps.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_TITLE = 120, MOST_LABELS = 4096 };

/* A title such as "rho,kg/m3" or "P(bar)", taken apart. */
typedef struct title {
    char whole[LONGEST_TITLE], name[LONGEST_TITLE + 24], units[LONGEST_TITLE];
    bool is_logarithm;
} title;

typedef struct even_axis {
    title title;
    double first, step;
    size_t count, stride;
} even_axis;

typedef struct column {
    title title;
    const even_axis *axis; /* the axis that it repeats, or NULL */
    double *values;        /* NULL if it is not wanted */
    double *per_mass;      /* the same over the molar mass; NULL if that is not wanted */
    bool has_labels;       /* it holds words, such as the names of phases */
    eos_excerpt *labels;
    size_t label_count;
} column;

typedef struct layout {
    size_t axis_count, column_count, row_count;
    even_axis axes[EOS_MAX_RANK];
    column *columns;
    const column *molar_mass; /* FRENDLY's N, or NULL */
    double *row;
} layout;

static bool detect(const eos_probe *probe) {
    const char *text = probe->text;
    const eos_span line = eos_span_trim(eos_step_take_line(&text));
    return eos_span_starts_with(line, "|6.") && eos_span_count_words(line) == 1;
}

/* Perple_X uses one letter for a quantity per kilogram, per mole and per volume, and n for moles.
 * Only the first may have a standard name; the others keep their units in their names. */
static bool has_standard_units(const title *parts) {
    static const char *const units[] = {"kg/m3", "J/kg", "J/K/kg", "K", "C",
                                        "bar",   "kbar", "GPa",    "Pa"};
    for (size_t i = 0; i < sizeof units / sizeof *units; i++)
        if (strcmp(parts->units, units[i]) == 0)
            return true;
    return !*parts->units;
}

static bool is_pure_number(const char *name) {
    static const char *const starts[] = {
        "vol_fraction_", "vp/vs", "cp/cv", "Gruneisen_T", "Ks_{P}",     "Gs_P",    "X(", "Y(",
        "poisson_ratio", "node#", "KsP",   "GsP",         "log10[Keq]", "log[X_f]"};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (strncmp(name, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

/* Elsewhere brackets are part of a name, as in Gt(HP). A title that is known gets its usual
 * letter case. */
static bool take_bracketed_units(char *text) {
    static const char *const titles[] = {
        "P(bar)", "P(kbar)", "P(GPa)", "P(Pa)", "T(K)", "T(C)",
        /* FRENDLY's columns */
        "g(J/mol)", "h(J/mol)", "s(J/mol/K)", "cp(J/mol/K)", "v(J/mol/bar)", "alpha(1/K)",
        "beta(1/bar)", "N(g/mol)", "rho(kg/m3)", "Ks(bar)", "KsT(bar/K)", "Gs(bar)", "GsT(bar/K)",
        "v0(km/s)", "v0T(km/s/K)", "v0P(km/s/bar)", "vp(km/s)", "vpT(km/s/K)", "vpP(km/s/bar)",
        "vs(km/s)", "vsT(km/s/K)", "vsP(km/s/bar)"};
    for (size_t i = 0; i < sizeof titles / sizeof *titles; i++)
        if (eos_name_equal_folded(text, titles[i])) {
            memcpy(text, titles[i], strlen(titles[i]) + 1);
            return true;
        }
    return false;
}

static eos_status parse_title(title *parts, const eos_lines *lines, eos_span text) {
    if (eos_span_length(text) == 0 || 2 * eos_span_length(text) >= LONGEST_TITLE)
        return EOS_FAIL_LINE(lines, "expected a short name, but found \"%s\"",
                             eos_span_excerpt(text).text);
    char *copy = eos_span_copy(text);
    if (!copy)
        return EOS_FAIL_MEMORY("a name");
    *parts = (title){0};
    const bool has_brackets = take_bracketed_units(copy);
    const size_t stem = strcspn(copy, has_brackets ? "(" : ",");
    if (!has_brackets && eos_case_is_uniform(text))
        eos_case_restore_units(copy + stem);
    memcpy(parts->whole, copy, strlen(copy));
    memcpy(parts->name, copy, stem);
    if (copy[stem])
        memcpy(parts->units, copy + stem + 1, strcspn(copy + stem + 1, has_brackets ? ")" : ""));
    else if (is_pure_number(copy))
        parts->units[0] = '1';
    free(copy);

    if (eos_name_equal_folded(parts->whole, "v0,km/s")) {
        *parts = (title){"v0", "cs", "km/s", false};
    } else if (strcmp(parts->whole, "v0(km/s)") == 0) {
        *parts = (title){"v0(km/s)", "cs", "km/s", false};
    } else if (eos_name_equal_folded(parts->whole, "log[P,b]")) {
        *parts = (title){"", "P", "bar", true};
    } else if (eos_name_standard(parts->name) && !has_standard_units(parts)) {
        memcpy(parts->name, parts->whole, sizeof parts->whole);
        parts->name[stem] = '_';
        parts->name[strlen(parts->whole) - has_brackets] = '\0';
    }
    return EOS_SUCCESS;
}

static eos_variable describe(const title *parts) {
    return (eos_variable){.name = parts->name,
                          .units = *parts->units ? parts->units : NULL,
                          .title = strcmp(parts->name, parts->whole) ? parts->whole : NULL,
                          .traits = parts->is_logarithm ? EOS_TRAIT_LOG : 0};
}

static eos_status read_axes(eos_table *table, eos_lines *lines, layout *file) {
    EOS_TRY(eos_scan_count(lines, &file->axis_count, 1, EOS_MAX_RANK, "the number of axes"));
    double rows = 1;
    for (size_t a = 0; a < file->axis_count; a++) {
        even_axis *axis = &file->axes[a];
        EOS_TRY(eos_scan_skip_blanks(lines));
        if (lines->at_end)
            return eos_step_fail_ended(lines, a, file->axis_count, "axes", "the table");
        EOS_TRY(parse_title(&axis->title, lines, eos_span_trim(lines->rest)));
        eos_scan_skip_line(lines);
        EOS_TRY(eos_scan_numbers(lines, &axis->first, 1, "an axis's first value"));
        EOS_TRY(eos_scan_numbers(lines, &axis->step, 1, "an axis's step"));
        EOS_TRY(eos_scan_count(lines, &axis->count, 1, EOS_MAX_AXIS_NODES, "an axis's size"));
        axis->stride = table->node_count;
        EOS_TRY(eos_step_check_room(lines, rows *= (double)axis->count));
        eos_variable variable = describe(&axis->title);
        variable.count = axis->count;
        EOS_TRY(eos_step_even_axis(table, &variable, axis->first, axis->step,
                                   axis->title.is_logarithm ? eos_power_of_ten : NULL));
    }
    file->row_count = table->node_count;
    return EOS_SUCCESS;
}

static eos_status next_word(eos_lines *lines, eos_span *word, const char *what) {
    EOS_TRY(eos_scan_skip_blanks(lines));
    if (eos_span_next_word(&lines->rest, word))
        return EOS_SUCCESS;
    return EOS_FAIL_LINE(lines, "the file ends inside %s; it may have been cut short", what);
}

/* A phase that unmixes has several columns of one name (Gt, Gt_2), and talc is called T. */
static void make_unique(const layout *file, size_t index) {
    title *parts = &file->columns[index].title;
    size_t uses = 1;
    const size_t length = strlen(parts->name);
    for (size_t i = 0; i < file->axis_count + index; i++) {
        const title *other = i < file->axis_count ? &file->axes[i].title
                                                  : &file->columns[i - file->axis_count].title;
        if (strcmp(other->name, parts->name) == 0)
            snprintf(parts->name + length, sizeof parts->name - length, "_%zu", ++uses);
    }
}

static eos_status read_titles(eos_lines *lines, layout *file) {
    EOS_TRY(eos_scan_count(lines, &file->column_count, 1, EOS_MAX_FIELDS, "the number of columns"));
    EOS_TRY(eos_step_check_room(lines, (double)file->row_count * file->column_count));
    file->columns = calloc(file->column_count, sizeof *file->columns);
    file->row = calloc(file->column_count, sizeof *file->row);
    if (!file->columns || !file->row)
        return EOS_FAIL_MEMORY("the list of columns");
    for (size_t c = 0; c < file->column_count; c++) {
        column *entry = &file->columns[c];
        eos_span word;
        double number;
        EOS_TRY(next_word(lines, &word, "the names of the columns"));
        if (eos_span_number(word, &number))
            return EOS_FAIL_LINE(lines, "the rows begin after %zu of the %zu column names declared",
                                 c, file->column_count);
        EOS_TRY(parse_title(&entry->title, lines, word));
        for (size_t a = 0; a < file->axis_count; a++)
            if (strcmp(entry->title.name, file->axes[a].title.name) == 0 &&
                strcmp(entry->title.units, file->axes[a].title.units) == 0)
                entry->axis = &file->axes[a];
        if (!entry->axis)
            make_unique(file, c);
        if (strcmp(entry->title.whole, "N(g/mol)") == 0)
            file->molar_mass = entry;
    }
    if (strcmp(file->columns[0].title.whole, "Name") == 0)
        return EOS_FAIL_LINE(lines, "this is a .phm file, with a row for each phase; have WERAMI "
                                    "write the properties of the system as a .tab file");
    return eos_step_end_line(lines, "the names of the columns");
}

/* FRENDLY's amounts are per mole. Those with standard names are given per mass as well. */
static eos_status add_per_mass(eos_table *table, const eos_request *request, column *entry) {
    static const struct {
        const char *title;
        eos_variable field;
    } amounts[] = {{"h(J/mol)", {.name = "h", .units = "J/g"}},
                   {"s(J/mol/K)", {.name = "s", .units = "J/g/K"}},
                   {"cp(J/mol/K)", {.name = "cp", .units = "J/g/K"}}};
    for (size_t i = 0; i < sizeof amounts / sizeof *amounts; i++)
        if (strcmp(entry->title.whole, amounts[i].title) == 0)
            return eos_step_field(table, request, &amounts[i].field, &entry->per_mass);
    return EOS_SUCCESS;
}

/* The first row shows which columns hold words. */
static eos_status add_fields(eos_table *table, const eos_request *request, eos_lines *lines,
                             layout *file) {
    EOS_TRY(eos_scan_skip_blanks(lines));
    size_t count = 0;
    for (size_t c = 0; c < file->column_count; c++)
        count += !file->columns[c].axis;
    EOS_TRY(eos_request_expect_fields(request, table, count));
    eos_span row = lines->rest, word;
    for (size_t c = 0; c < file->column_count; c++) {
        column *entry = &file->columns[c];
        double number;
        eos_variable field = describe(&entry->title);
        entry->has_labels = eos_span_next_word(&row, &word) && !field.units &&
                            !eos_span_number(word, &number) && *word.begin >= 'A';
        if (entry->has_labels || strcmp(field.name, "assemblage_i") == 0) {
            field.traits = EOS_TRAIT_INTEGER;
            field.units = "1";
        }
        if (!entry->axis)
            EOS_TRY(eos_step_field(table, request, &field, &entry->values));
        if (file->molar_mass)
            EOS_TRY(add_per_mass(table, request, entry));
    }
    return EOS_SUCCESS;
}

static eos_status read_label(eos_lines *lines, column *entry, double *value) {
    eos_span word;
    EOS_TRY(next_word(lines, &word, "a row"));
    const eos_excerpt label = eos_span_excerpt(word);
    size_t i = 0;
    while (i < entry->label_count && strcmp(entry->labels[i].text, label.text) != 0)
        i++;
    *value = (double)i;
    if (i < entry->label_count)
        return EOS_SUCCESS;
    if (i == MOST_LABELS || eos_span_length(word) >= sizeof label.text - 8)
        return EOS_FAIL_LINE(lines, "the words in column %s are too many or too long to be labels",
                             entry->title.name);
    eos_excerpt *labels = realloc(entry->labels, (i + 1) * sizeof *labels);
    if (!labels)
        return EOS_FAIL_MEMORY("a list of labels");
    entry->labels = labels;
    labels[entry->label_count++] = label;
    return EOS_SUCCESS;
}

/* Rows print the coordinates to six digits. */
static eos_status check_coordinate(const eos_lines *lines, const even_axis *axis, size_t row,
                                   double value) {
    const double node = axis->first + (double)(row / axis->stride % axis->count) * axis->step;
    if (islessequal(fabs(value - node), 1e-5 * fabs(node) + 0.01 * fabs(axis->step)))
        return EOS_SUCCESS;
    return EOS_FAIL_LINE(lines,
                         "%s is %s where the header puts %s; rows must follow the header's grid, "
                         "with its first axis fastest",
                         axis->title.name, eos_number_text(value).text, eos_number_text(node).text);
}

static eos_status read_row(eos_lines *lines, const layout *file, size_t row) {
    EOS_TRY(eos_scan_skip_blanks(lines));
    if (lines->at_end)
        return eos_step_fail_ended(lines, row, file->row_count, "rows", "the table");
    const size_t first_line = lines->number;
    for (size_t c = 0; c < file->column_count;) {
        size_t numbers = 0;
        while (c + numbers < file->column_count && !file->columns[c + numbers].has_labels)
            numbers++;
        EOS_TRY(numbers ? eos_scan_numbers(lines, file->row + c, numbers, "a row")
                        : read_label(lines, &file->columns[c], file->row + c));
        c += numbers ? numbers : 1;
    }
    /* A reaction has no mass. */
    const double mass = file->molar_mass ? file->row[file->molar_mass - file->columns] : 0;
    for (size_t c = 0; c < file->column_count; c++) {
        const column *entry = &file->columns[c];
        if (entry->axis)
            EOS_TRY(check_coordinate(lines, entry->axis, row, file->row[c]));
        if (entry->values)
            entry->values[row] = entry->title.is_logarithm ? pow(10, file->row[c]) : file->row[c];
        if (entry->per_mass)
            entry->per_mass[row] = isgreater(mass, 1e-3) ? file->row[c] / mass : (double)NAN;
    }
    return eos_step_end_row(lines, first_line, file->column_count);
}

static eos_status note_labels(eos_table *table, const column *entry) {
    for (size_t i = 0; entry->values && i < entry->label_count; i++) {
        char key[sizeof entry->title.name + 24];
        snprintf(key, sizeof key, "%s_%zu", entry->title.name, i);
        EOS_TRY(eos_table_add_note(table, key, entry->labels[i].text));
    }
    return EOS_SUCCESS;
}

/* The title may be empty, and then the next line with text holds the number of axes. */
static eos_status read_title(eos_table *table, eos_lines *lines) {
    EOS_TRY(eos_scan_skip_blanks(lines));
    EOS_TRY(eos_lines_require(lines, "the title"));
    if (eos_span_is_blank(lines->line)) {
        int64_t axes;
        EOS_TRY(eos_step_require_line(lines, "the number of axes"));
        if (eos_span_integer(lines->line, &axes))
            return EOS_SUCCESS;
    }
    EOS_TRY(eos_step_note_span(table, "title", lines->line));
    eos_scan_skip_line(lines);
    return EOS_SUCCESS;
}

static eos_status read_file(eos_table *table, const eos_request *request, eos_lines *lines,
                            layout *file) {
    EOS_TRY(read_title(table, lines));
    EOS_TRY(read_axes(table, lines, file));
    EOS_TRY(read_titles(lines, file));
    EOS_TRY(add_fields(table, request, lines, file));
    for (size_t row = 0; row < file->row_count; row++)
        EOS_TRY(read_row(lines, file, row));
    for (size_t c = 0; c < file->column_count; c++)
        EOS_TRY(note_labels(table, &file->columns[c]));
    return eos_step_finish_text(table, lines);
}

static eos_status read_lines(eos_table **table, const eos_request *request, eos_lines *lines) {
    layout file = {0};
    EOS_TRY(eos_request_begin_table(request, table, EOS_ORDER_FORTRAN));
    const eos_status status = read_file(*table, request, lines, &file);
    for (size_t c = 0; file.columns && c < file.column_count; c++)
        free(file.columns[c].labels);
    free(file.columns);
    free(file.row);
    return status;
}

static eos_status read_table(eos_table **table, const eos_request *request) {
    return eos_step_read_lines(table, request, read_lines);
}

const eos_reader eos_reader_perplex = {.name = "perplex", .detect = detect, .read = read_table};

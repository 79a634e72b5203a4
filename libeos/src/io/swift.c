/* The planetary tables of SWIFT and WoMa: SESAME-style (rho, T), and HM80 (rho, e).
 *
 * Units are SI, and the file's u is e. The first kind has P, e, cs and s. Where its writers have no
 * value they put a sound speed of 0 or less, or an entropy of 0 throughout. These fillers are kept
 * and get a notice, and a plan computes such an entropy if it can. HM80 has P and T, and its axes
 * are interpolated in their logarithms by default. */
#include "io/steps.h"

#include <math.h>

enum { DATE_DIGITS = 8, SWIFT_SIZES = 2, HM80_SIZES = 6, COLUMNS = 4 };

static bool is_comment(eos_span line) {
    return eos_span_starts_with(eos_span_trim(line), "#");
}

static bool is_date(eos_span line) {
    int64_t date;
    return eos_span_length(eos_span_trim(line)) == DATE_DIGITS && eos_span_integer(line, &date);
}

/* How many numbers the line of sizes has, or 0 for another format. Older tables have no date, and
 * only their comments tell them from column text. */
static size_t count_sizes(const eos_probe *probe) {
    const char *text = probe->text;
    bool has_comments = false, names_sizes = false;
    eos_span line = eos_step_take_line(&text);
    for (; is_comment(line); line = eos_step_take_line(&text)) {
        has_comments = true;
        names_sizes = names_sizes || eos_span_find(line, "num_rho");
    }
    if (has_comments && is_date(line))
        return eos_span_count_words(eos_step_take_line(&text));
    const size_t count = eos_span_count_words(line);
    eos_span word = line;
    for (size_t i = 0; i < count; i++)
        eos_span_next_word(&line, &word);
    int64_t last_size;
    return names_sizes && eos_span_integer(word, &last_size) ? count : 0;
}

/* Stops at the line of sizes. */
static eos_status read_header(eos_table *table, eos_lines *lines) {
    for (;;) {
        EOS_TRY(eos_lines_require(lines, "the table's sizes"));
        const eos_span line = eos_span_trim(lines->line);
        if (eos_span_starts_with(line, "# Material"))
            EOS_TRY(eos_step_note_span(table, EOS_NOTE_MATERIAL_NAME,
                                       eos_span_cut(line, sizeof "# Material", SIZE_MAX)));
        else if (is_date(line))
            EOS_TRY(eos_step_note_span(table, "date", line));
        else if (!is_comment(line) && !eos_span_is_blank(line))
            return EOS_SUCCESS;
    }
}

static eos_status read_axis(eos_table *table, eos_lines *lines, eos_variable axis,
                            const char *what) {
    EOS_TRY(eos_step_listed_axis(table, lines, axis, what));
    return eos_step_end_line(lines, what);
}

static eos_status read_rows(eos_lines *lines, size_t count, double *const *columns) {
    for (size_t i = 0; i < count; i++) {
        EOS_TRY(eos_scan_skip_blanks(lines));
        if (lines->at_end)
            return eos_step_fail_ended(lines, i, count, "rows", "the table");
        const size_t first_line = lines->number;
        double row[COLUMNS];
        EOS_TRY(eos_scan_numbers(lines, row, COLUMNS, "a row of u, P, c and s"));
        EOS_TRY(eos_step_end_row(lines, first_line, COLUMNS));
        for (size_t c = 0; c < COLUMNS; c++)
            if (columns[c])
                columns[c][i] = row[c];
    }
    return EOS_SUCCESS;
}

/* The format has no way to leave a value out, so its writers put fillers. */
static eos_status notice_fillers(eos_table *table, const double *speeds, const double *entropies) {
    size_t fillers = 0;
    for (size_t i = 0; speeds && i < table->node_count; i++)
        fillers += islessequal(speeds[i], 0) != 0;
    if (fillers)
        EOS_TRY(eos_step_note(table, EOS_NOTE_NOTICE,
                              "cs is a filler of 0 or less at %zu of the %zu nodes", fillers,
                              table->node_count));
    if (entropies && eos_values_are_zero(entropies, table->node_count))
        return eos_step_note(table, EOS_NOTE_NOTICE, "s is a filler of 0 at every node");
    return EOS_SUCCESS;
}

static eos_status read_swift_lines(eos_table **table, const eos_request *request,
                                   eos_lines *lines) {
    eos_variable density = {.name = "rho", .units = "kg/m^3"};
    eos_variable temperature = {.name = "T", .units = "K"};
    EOS_TRY(eos_request_begin_table(request, table, EOS_ORDER_FORTRAN));
    EOS_TRY(read_header(*table, lines));
    EOS_TRY(eos_scan_count(lines, &density.count, 1, EOS_MAX_AXIS_NODES, "num_rho"));
    EOS_TRY(eos_scan_count(lines, &temperature.count, 1, EOS_MAX_AXIS_NODES, "num_T"));
    EOS_TRY(eos_step_check_room(lines, (double)density.count * COLUMNS * temperature.count));
    EOS_TRY(read_axis(*table, lines, density, "the densities"));
    EOS_TRY(read_axis(*table, lines, temperature, "the temperatures"));

    static const struct {
        size_t column;
        eos_variable field;
    } fields[COLUMNS] = {{1, {.name = "P", .units = "Pa"}},
                         {0, {.name = "e", .units = "J/kg", .title = "u"}},
                         {2, {.name = "cs", .units = "m/s", .title = "c"}},
                         {3, {.name = "s", .units = "J/kg/K"}}};
    double *columns[COLUMNS];
    EOS_TRY(eos_request_expect_fields(request, *table, COLUMNS));
    for (size_t i = 0; i < COLUMNS; i++)
        EOS_TRY(eos_step_field(*table, request, &fields[i].field, &columns[fields[i].column]));
    EOS_TRY(read_rows(lines, (*table)->node_count, columns));
    EOS_TRY(notice_fillers(*table, columns[2], columns[3]));
    return eos_step_finish_text(*table, lines);
}

static eos_status read_hm80_lines(eos_table **table, const eos_request *request, eos_lines *lines) {
    eos_variable axes[] = {{.name = "rho", .units = "kg/m^3"},
                           {.name = "e", .units = "J/kg", .title = "u"}};
    double limits[2][2];
    EOS_TRY(eos_request_begin_table(request, table, EOS_ORDER_C));
    EOS_TRY(read_header(*table, lines));
    for (size_t a = 0; a < 2; a++) {
        EOS_TRY(eos_scan_numbers(lines, limits[a], 2, "an axis's limits"));
        EOS_TRY(eos_scan_count(lines, &axes[a].count, 2, EOS_MAX_AXIS_NODES,
                               a == 0 ? "num_rho" : "num_u"));
    }
    EOS_TRY(eos_step_check_room(lines, 2.0 * axes[0].count * axes[1].count));
    for (size_t a = 0; a < 2; a++) {
        const double step = (limits[a][1] - limits[a][0]) / (double)(axes[a].count - 1);
        EOS_TRY(eos_step_even_axis(*table, &axes[a], limits[a][0], step, exp));
    }

    static const eos_variable fields[] = {{.name = "P", .units = "Pa"},
                                          {.name = "T", .units = "K"}};
    EOS_TRY(eos_request_expect_fields(request, *table, 2));
    for (size_t i = 0; i < 2; i++) {
        const char *what = i == 0 ? "the pressures" : "the temperatures";
        double *values;
        EOS_TRY(eos_step_field(*table, request, &fields[i], &values));
        EOS_TRY(eos_scan_numbers(lines, values, (*table)->node_count, what));
        EOS_TRY(eos_step_end_line(lines, what));
    }
    return eos_step_finish_text(*table, lines);
}

static bool detect_swift(const eos_probe *probe) {
    return count_sizes(probe) == SWIFT_SIZES;
}

static bool detect_hm80(const eos_probe *probe) {
    return count_sizes(probe) == HM80_SIZES;
}

static eos_status read_swift(eos_table **table, const eos_request *request) {
    return eos_step_read_lines(table, request, read_swift_lines);
}

static eos_status read_hm80(eos_table **table, const eos_request *request) {
    return eos_step_read_lines(table, request, read_hm80_lines);
}

const eos_reader eos_reader_swift = {.name = "swift", .detect = detect_swift, .read = read_swift};
const eos_reader eos_reader_hm80 = {.name = "hm80", .detect = detect_hm80, .read = read_hm80};

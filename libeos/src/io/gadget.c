/* The planetary tables of GADGET, its set-up program and AREPO: two counts, the densities, a second
 * axis, and three or four arrays. Nothing labels them, so they are told apart by the number of
 * arrays and by which of them obey de = T ds along an isochore.
 *
 * The note `layout` gives the result:
 *
 *   GADGET   P, T, e and cs on rho and s, in cgs
 *   AREPO    P, T, s and cs on rho and e, in cgs
 *   set-up   P, e and s on rho and T, in g/cm^3, K, GPa and MJ/kg
 *
 * Four arrays that obey the law in neither way, such as those of NEW-GADGET-EXT, are refused. */
#include "io/steps.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_ARRAYS = 4, MOST_PROBED = EOS_PROBE_SIZE / 2 };

/* With fewer nodes on its axes, a table is not told from column text by their rising alone. */
enum { TELLING_NODES = 12, FEWEST_NODES = 7 };

typedef struct layout {
    const char *name;
    eos_variable second_axis, fields[MOST_ARRAYS];
} layout;

static const layout gadget = {"GADGET",
                              {.name = "s", .units = "erg/g/K"},
                              {{.name = "P", .units = "dyn/cm^2"},
                               {.name = "T", .units = "K"},
                               {.name = "e", .units = "erg/g"},
                               {.name = "cs", .units = "cm/s"}}};
static const layout arepo = {"AREPO",
                             {.name = "e", .units = "erg/g"},
                             {{.name = "P", .units = "dyn/cm^2"},
                              {.name = "T", .units = "K"},
                              {.name = "s", .units = "erg/g/K"},
                              {.name = "cs", .units = "cm/s"}}};
static const layout set_up = {"set-up",
                              {.name = "T", .units = "K"},
                              {{.name = "P", .units = "GPa"},
                               {.name = "e", .units = "MJ/kg"},
                               {.name = "s", .units = "MJ/kg/K"}}};

/* The numbers with which the probe begins, and whether its lines differ in how many they hold. */
static size_t probe_numbers(const eos_probe *probe, double *numbers, bool *is_ragged) {
    size_t count = 0, first_width = 0;
    *is_ragged = false;
    for (const char *text = probe->text; *text;) {
        const eos_span line = eos_step_take_line(&text);
        const size_t width = eos_step_leading_numbers(line, numbers + count, MOST_PROBED - count);
        first_width = first_width ? first_width : width;
        *is_ragged = *is_ragged || (width && width != first_width);
        count += width;
        if (width < eos_span_count_words(line))
            break;
    }
    /* The probe may stop inside a number. */
    return count - (count > 0 && probe->byte_count == EOS_PROBE_SIZE);
}

static bool detect(const eos_probe *probe) {
    double numbers[MOST_PROBED];
    bool is_ragged;
    const size_t count = probe_numbers(probe, numbers, &is_ragged);
    if (count < 4 || !eos_step_is_size(numbers[0]) || !eos_step_is_size(numbers[1]) ||
        numbers[0] < 2 || numbers[1] < 2 || !isless(numbers[2], numbers[1]) || numbers[2] < 0)
        return false;
    const size_t width = (size_t)numbers[0], height = (size_t)numbers[1], end = 2 + width + height;
    for (size_t i = 3; i < end && i < count; i++)
        if (i != 2 + width && !isgreater(numbers[i], numbers[i - 1]))
            return false;
    if (count == end + 3 * width * height || count == end + 4 * width * height)
        return is_ragged || width + height >= FEWEST_NODES;
    return width + height >= TELLING_NODES && count >= 2 + TELLING_NODES &&
           (count <= end || isless(numbers[end], numbers[end - 1]));
}

/* GADGET and AREPO both have T second. Each has one of e and s third, and the other as its axis.
 * Real tables have wide corners of filler, so a quarter of the cells must agree. */
static bool obeys_first_law(const double *axis, const double *arrays, size_t width, size_t height,
                            bool axis_is_entropy) {
    const double *T = arrays + width * height, *third = T + width * height;
    size_t agreeing = 0;
    for (size_t j = 1; j < height; j++)
        for (size_t n = j * width; n < (j + 1) * width; n++) {
            const double along = fabs(axis[j] - axis[j - 1]);
            const double change = fabs(third[n] - third[n - width]);
            const double de = axis_is_entropy ? change : along;
            const double ds = axis_is_entropy ? along : change;
            /* The mean T of a cell lies between those of its ends, however coarse it is. */
            agreeing += isgreater(de, 0.5 * fmin(T[n], T[n - width]) * ds) &&
                        isless(de, 2 * fmax(T[n], T[n - width]) * ds);
        }
    return 4 * agreeing > width * (height - 1);
}

static eos_status choose_layout(const layout **kind, const eos_lines *lines, const double *numbers,
                                size_t width, size_t height, size_t array_count) {
    const double *axis = numbers + width, *arrays = axis + height;
    *kind = obeys_first_law(axis, arrays, width, height, true)    ? &gadget
            : obeys_first_law(axis, arrays, width, height, false) ? &arepo
                                                                  : &set_up;
    if (*kind == &set_up && array_count == MOST_ARRAYS)
        return EOS_FAIL(EOS_ERROR_FORMAT,
                        "the four arrays are neither GADGET's (P, T, e, cs) nor AREPO's (P, T, s, "
                        "cs), since they do not obey de = T ds; NEW-GADGET-EXT cannot be read");
    if (*kind != &set_up && array_count < MOST_ARRAYS)
        return EOS_FAIL_LINE(lines,
                             "the file ends before the sound speeds of a table for %s; it may have "
                             "been cut short",
                             (*kind)->name);
    return EOS_SUCCESS;
}

/* Some tables close with the word END. */
static eos_status find_end(eos_lines *lines, bool *found) {
    EOS_TRY(eos_scan_skip_blanks(lines));
    *found = lines->at_end || eos_span_equals_folded(eos_span_trim(lines->rest), "end");
    if (*found)
        eos_scan_skip_line(lines);
    return EOS_SUCCESS;
}

/* `numbers` has room for the axes and for four arrays. */
static eos_status read_body(eos_table *table, const eos_request *request, eos_lines *lines,
                            size_t width, size_t height, double *numbers) {
    const size_t nodes = width * height;
    double *arrays = numbers + width + height;
    bool ends;
    EOS_TRY(eos_scan_numbers(lines, numbers, width + height, "the axes"));
    EOS_TRY(eos_scan_numbers(lines, arrays, 3 * nodes, "the first three arrays"));
    EOS_TRY(find_end(lines, &ends));
    const size_t count = ends ? 3 : MOST_ARRAYS;
    if (!ends) {
        EOS_TRY(eos_scan_numbers(lines, arrays + 3 * nodes, nodes, "a fourth array"));
        EOS_TRY(find_end(lines, &ends));
    }
    EOS_TRY(eos_step_end_file(lines, "the last array"));

    const layout *kind;
    EOS_TRY(choose_layout(&kind, lines, numbers, width, height, count));
    eos_variable axes[2] = {{.name = "rho", .units = "g/cm^3", .count = width}, kind->second_axis};
    axes[1].count = height;
    EOS_TRY(eos_table_add_note(table, "layout", kind->name));
    EOS_TRY(eos_step_copy_axes(table, axes, numbers));
    EOS_TRY(eos_step_copy_fields(table, request, kind->fields, count, arrays));
    return eos_step_finish_text(table, lines);
}

static eos_status read_lines(eos_table **table, const eos_request *request, eos_lines *lines) {
    size_t width, height;
    EOS_TRY(eos_request_begin_table(request, table, EOS_ORDER_FORTRAN));
    EOS_TRY(eos_scan_count(lines, &width, 2, EOS_MAX_AXIS_NODES, "the number of densities"));
    EOS_TRY(eos_scan_count(lines, &height, 2, EOS_MAX_AXIS_NODES, "the size of the second axis"));
    EOS_TRY(eos_step_check_grid(lines, (double)width * height, 3));
    const size_t most = width + height + MOST_ARRAYS * width * height;
    EOS_TRY(eos_limits_check_values(&lines->limits, (double)most, "reading the file needs"));
    double *numbers = malloc(most * sizeof *numbers);
    const eos_status status = numbers ? read_body(*table, request, lines, width, height, numbers)
                                      : EOS_FAIL_MEMORY("the table");
    free(numbers);
    return status;
}

static eos_status read_table(eos_table **table, const eos_request *request) {
    return eos_step_read_lines(table, request, read_lines);
}

const eos_reader eos_reader_gadget = {
    .name = "gadget", .gives_way = true, .detect = detect, .read = read_table};

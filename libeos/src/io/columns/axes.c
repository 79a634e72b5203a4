/* Which columns are the axes: those that the user names, or else the leading columns that it takes
 * to tell the rows apart. If those leave holes while others form a complete grid, the others.
 *
 * A leading column that never changes becomes a note. Three or more columns whose first never
 * repeats are a table of rank 1 if the second varies smoothly along it, and otherwise scattered
 * points. */
#include "io/columns/sheet.h"

#include "io/steps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CANDIDATES = 12 };

typedef struct choice {
    size_t count;
    size_t columns[EOS_GRID_MAX_AXES];
    size_t rank;  /* how many of them vary */
    double nodes; /* of the grid that they span */
} choice;

typedef struct survey {
    const eos_variable *columns;
    size_t count, rows;
    size_t distinct_rows;
} survey;

static eos_status refine(eos_labels *tuples, const survey *s, size_t column, size_t *distinct) {
    eos_labels own;
    eos_status status = eos_labels_from_values(&own, s->columns[column].values, s->rows, s->rows);
    *distinct = own.count;
    if (!tuples->of) {
        *tuples = own;
        return status;
    }
    if (status == EOS_SUCCESS)
        status = eos_labels_refine(tuples, &own, s->rows);
    free(own.of);
    return status;
}

static eos_status choose_leading(choice *chosen, survey *s) {
    size_t distinct[EOS_GRID_MAX_AXES] = {0}, told_apart[EOS_GRID_MAX_AXES] = {0};
    eos_labels tuples = {0, NULL};
    eos_status status = EOS_SUCCESS;
    for (size_t c = 0; status == EOS_SUCCESS && c < s->count && tuples.count < s->rows; c++) {
        size_t values;
        status = refine(&tuples, s, c, &values);
        if (c < EOS_GRID_MAX_AXES) {
            distinct[c] = values;
            told_apart[c] = tuples.count;
        }
    }
    free(tuples.of);
    EOS_TRY(status);
    s->distinct_rows = tuples.count;

    /* A few rows that repeat a point with other values are a fault to report, not another axis. */
    *chosen = (choice){.nodes = 1};
    size_t so_far = 0;
    for (size_t c = 0; c + 1 < s->count && c < EOS_GRID_MAX_AXES && chosen->rank < EOS_MAX_RANK &&
                       4 * so_far < 3 * s->distinct_rows && (c == 0 || told_apart[c]);
         c++) {
        if (told_apart[c] == so_far && distinct[c] > 1)
            continue; /* it only restates the axes before it */
        chosen->columns[chosen->count++] = c;
        chosen->rank += distinct[c] > 1;
        chosen->nodes *= (double)distinct[c];
        so_far = told_apart[c];
    }
    return EOS_SUCCESS;
}

static eos_status spans_grid(const survey *s, const choice *tried, bool *spans) {
    eos_labels tuples = {0, NULL};
    eos_status status = EOS_SUCCESS;
    for (size_t i = 0, values; status == EOS_SUCCESS && i < tried->count; i++)
        status = refine(&tuples, s, tried->columns[i], &values);
    *spans = tuples.count == s->distinct_rows;
    free(tuples.of);
    return status;
}

static bool could_be_axis(const eos_variable *column) {
    for (size_t i = 0; i < column->count; i++)
        if (!isfinite(column->values[i]))
            return false;
    return !(column->traits & EOS_TRAIT_INTEGER);
}

/* The columns whose number of values divides the number of rows. */
static eos_status find_candidates(const survey *s, size_t *columns, size_t *sizes, size_t *count) {
    /* A longer axis would have its values repeat so little that counting them costs more than
     * reading the file. */
    const size_t most = s->distinct_rows / 2 < 50000 ? s->distinct_rows / 2 : 50000;
    for (size_t c = 0; c < s->count && *count < MOST_CANDIDATES; c++) {
        eos_labels own;
        const eos_status status = eos_labels_from_values(&own, s->columns[c].values, s->rows, most);
        free(own.of);
        EOS_TRY(status);
        if (own.count > 1 && own.count <= most && s->distinct_rows % own.count == 0 &&
            could_be_axis(&s->columns[c])) {
            columns[*count] = c;
            sizes[(*count)++] = own.count;
        }
    }
    return EOS_SUCCESS;
}

static eos_status choose_complete(choice *chosen, const survey *s, bool *found) {
    size_t columns[MOST_CANDIDATES], sizes[MOST_CANDIDATES], count = 0;
    EOS_TRY(find_candidates(s, columns, sizes, &count));
    for (unsigned set = 3; !*found && set < 1U << count; set++) {
        choice tried = {.nodes = 1};
        for (size_t i = 0; i < count && tried.count <= EOS_MAX_RANK; i++)
            if (set >> i & 1) {
                tried.columns[tried.count++] = columns[i];
                tried.nodes *= (double)sizes[i];
            }
        if (tried.count > EOS_MAX_RANK || tried.count >= s->count ||
            tried.nodes != (double)s->distinct_rows)
            continue;
        EOS_TRY(spans_grid(s, &tried, found));
        if (*found)
            *chosen = tried;
    }
    return EOS_SUCCESS;
}

static int compare_points(const void *a, const void *b) {
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

/* How often one member of the pairs changes direction. */
static size_t count_turns(const double *pairs, size_t count, size_t member) {
    size_t turns = 0;
    int heading = 0;
    for (size_t i = 1; i < count; i++) {
        const int step = compare_points(&pairs[2 * i + member], &pairs[2 * i - 2 + member]);
        turns += step * heading < 0;
        heading = step ? step : heading;
    }
    return turns;
}

/* Columns x, f, g with no x repeated look just like scattered points x, y, f. But along a curve
 * the second column seldom turns, and among scattered points it does so at two rows in three. */
static eos_status is_curve(const survey *s, size_t axis, bool *curve) {
    double *pairs = calloc(2 * s->rows, sizeof *pairs);
    if (!pairs)
        return EOS_FAIL_MEMORY("finding the grid");
    for (size_t i = 0; i < s->rows; i++) {
        pairs[2 * i] = s->columns[axis].values[i];
        pairs[2 * i + 1] = s->columns[axis + 1].values[i];
    }
    const bool in_order = count_turns(pairs, s->rows, 0) == 0;
    if (!in_order)
        qsort(pairs, s->rows, 2 * sizeof *pairs, compare_points);
    const size_t turns = count_turns(pairs, s->rows, 1);
    *curve = in_order ? turns <= 4 + s->rows / 3 : turns <= s->rows / 10;
    free(pairs);
    return EOS_SUCCESS;
}

static eos_status choose_unasked(choice *chosen, const eos_sheet *sheet,
                                 const eos_variable *columns, size_t count, bool *moved) {
    survey s = {columns, count, sheet->count, 0};
    EOS_TRY(choose_leading(chosen, &s));
    if (chosen->rank > 1 && chosen->nodes == (double)s.distinct_rows)
        return EOS_SUCCESS;
    EOS_TRY(choose_complete(chosen, &s, moved));
    const size_t last = chosen->count ? chosen->columns[chosen->count - 1] : 0;
    bool curve = true;
    if (!*moved && chosen->rank == 1 && last + 2 < count && chosen->count < EOS_GRID_MAX_AXES &&
        could_be_axis(&columns[last]))
        EOS_TRY(is_curve(&s, last, &curve));
    if (!curve)
        chosen->columns[chosen->count++] = last + 1; /* which the grid will refuse as scattered */
    return EOS_SUCCESS;
}

static eos_status find_column(size_t *found, const eos_variable *columns, const size_t *numbers,
                              size_t count, const char *name) {
    size_t matches = 0;
    int64_t number = 0;
    const bool by_number = eos_span_integer(eos_span_of(name), &number);
    for (int exact = 1; exact >= 0 && matches == 0; exact--)
        for (size_t c = 0; c < count; c++) {
            const eos_variable *column = &columns[c];
            const eos_table alone = {.rank = 1, .axes = {*column}};
            const bool named = column->name && (exact ? strcmp(column->name, name) == 0
                                                      : eos_table_lookup(&alone, name) != NULL);
            if (by_number ? (int64_t)numbers[c] == number : named) {
                *found = c;
                matches++;
            }
        }
    if (matches == 1)
        return EOS_SUCCESS;
    eos_error_set(
        "the option axes names \"%s\", which is not one column; give a name or number from", name);
    for (size_t c = 0; c < count; c++)
        eos_error_append("%s %zu%s%s", c ? "," : "", numbers[c], columns[c].name ? " " : "",
                         columns[c].name ? columns[c].name : "");
    return EOS_ERROR_NAME;
}

static bool is_chosen(const choice *chosen, size_t column) {
    for (size_t i = 0; i < chosen->count; i++)
        if (chosen->columns[i] == column)
            return true;
    return false;
}

static eos_status choose_named(choice *chosen, const eos_variable *columns, const size_t *numbers,
                               size_t count, const eos_name_list *names) {
    if (names->count > EOS_GRID_MAX_AXES)
        return EOS_FAIL(EOS_ERROR_ARGUMENT,
                        "the option axes names %zu columns; a table has at most three axes",
                        names->count);
    for (size_t i = 0; i < names->count; i++) {
        size_t column = 0;
        EOS_TRY(find_column(&column, columns, numbers, count, names->names[i]));
        if (is_chosen(chosen, column))
            return EOS_FAIL(EOS_ERROR_ARGUMENT, "the option axes names column %zu twice",
                            numbers[column]);
        chosen->columns[chosen->count++] = column;
    }
    return EOS_SUCCESS;
}

static void move_to_front(eos_variable *columns, size_t count, const choice *chosen) {
    eos_variable axes[EOS_GRID_MAX_AXES];
    for (size_t i = 0; i < chosen->count; i++) {
        axes[i] = columns[chosen->columns[i]];
        axes[i].traits &= ~(uint32_t)EOS_TRAIT_INTEGER;
    }
    for (size_t c = count, to = count; c-- > 0;)
        if (!is_chosen(chosen, c))
            columns[--to] = columns[c];
    memcpy(columns, axes, chosen->count * sizeof *axes);
}

static eos_status report_choice(eos_table *table, const choice *chosen, const size_t *numbers) {
    const size_t *c = chosen->columns;
    const char *reason =
        "are the axes, since they form a complete grid and the first columns do not";
    if (chosen->count == 2)
        return eos_step_note(table, EOS_NOTE_NOTICE, "columns %zu and %zu %s", numbers[c[0]],
                             numbers[c[1]], reason);
    return eos_step_note(table, EOS_NOTE_NOTICE, "columns %zu, %zu and %zu %s", numbers[c[0]],
                         numbers[c[1]], numbers[c[2]], reason);
}

eos_status eos_sheet_choose_axes(eos_table *table, const eos_sheet *sheet, eos_variable *columns,
                                 const size_t *numbers, size_t count, const char *wanted,
                                 size_t *axis_count) {
    choice chosen = {0};
    bool moved = false;
    if (wanted) {
        eos_name_list names;
        EOS_TRY(eos_name_list_parse(&names, wanted, "axes"));
        const eos_status status = choose_named(&chosen, columns, numbers, count, &names);
        eos_name_list_free(&names);
        EOS_TRY(status);
    } else {
        EOS_TRY(choose_unasked(&chosen, sheet, columns, count, &moved));
    }
    move_to_front(columns, count, &chosen);
    *axis_count = chosen.count;
    return moved ? report_choice(table, &chosen, numbers) : EOS_SUCCESS;
}

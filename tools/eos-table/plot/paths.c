/* Paths from eos-table path, drawn over a map or over curves. */
#include "plot/figure.h"

#include <math.h>
#include <string.h>

enum { BATCH = 256 };

/* A path has rho where the table has nb. Gives the column for an axis, and its ratio to the axis.
 */
static int find_column(const figure *plot, int which, eos_variable *column, phrase *units,
                       double *ratio) {
    *column = *eos_table_axis(plot->table, (size_t)which);
    *ratio = 1;
    if (strcmp(column->name, "nb") != 0)
        return CLI_SUCCESS;
    double at[EOS_MAX_RANK] = {0};
    for (size_t a = 0; a < eos_table_rank(plot->table); a++)
        at[a] = eos_table_axis(plot->table, a)->values[1];
    const eos_plan_options options = {.size = sizeof options, .get = "rho", .log = "none"};
    eos_plan *plan;
    CLI_TRY(cli_check(eos_plan_create(&plan, plot->table, &options)));
    const int status =
        cli_check(eos_eval(plan, 1, (const double *[]){at, at + 1, at + 2}, &ratio, NULL));
    *ratio /= at[which];
    *units = phrase_of("%s", eos_plan_output_units(plan, 0));
    *column = (eos_variable){.name = "rho", .units = units->text};
    eos_plan_destroy(plan);
    return status;
}

typedef struct row_counts {
    size_t all, missing, in_frame;
} row_counts;

/* Adds the rows to cairo's path. */
static int trace(const figure *plot, eos_points *rows, const double *ratios, row_counts *counts) {
    const int vertical = plot->curve_count ? QUANTITY : plot->y;
    double x[BATCH], y[BATCH];
    for (size_t count = 1; count > 0;) {
        CLI_TRY(cli_check(eos_points_read(rows, BATCH, (double *[]){x, y}, &count)));
        for (size_t k = 0; k < count; k++) {
            double height = y[k] / ratios[1];
            x[k] /= ratios[0];
            counts->all++;
            counts->missing += !isfinite(x[k] + height);
            if (vertical == QUANTITY)
                CLI_TRY(figure_evaluate(plot, 1, &x[k], height, &height));
            const double across = scale_fraction(&plot->scales[plot->x], x[k]),
                         up = scale_fraction(&plot->scales[vertical], height);
            counts->in_frame += fabs(across - 0.5) <= 0.5 && fabs(up - 0.5) <= 0.5;
            frame_line_to(plot, across, up);
        }
    }
    return CLI_SUCCESS;
}

/* Ink on a white band shows on every colour of a map. Later paths are dashed. */
static void stroke(const figure *plot, size_t index) {
    static const double dashes[][2] = {{5, 3}, {1.5, 2.5}};
    cairo_t *cr = plot->page.cr;
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_set_line_width(cr, 3.5);
    cairo_stroke_preserve(cr);
    canvas_colour(&plot->page, COLOUR_INK);
    cairo_set_line_width(cr, 1.5);
    if (index % 3 > 0)
        cairo_set_dash(cr, dashes[index % 3 - 1], 2, 0);
    cairo_stroke(cr);
}

static int tell_what_is_not_shown(const char *file, const row_counts *counts) {
    if (counts->all == 0)
        return CLI_FAIL("%s: the path has no rows", file);
    if (counts->missing > 0)
        cli_say("%s: notice: %zu of the %zu rows lack a value, and are left out", file,
                counts->missing, counts->all);
    if (counts->in_frame == 0)
        cli_say("%s: notice: no row lies within the plot", file);
    return CLI_SUCCESS;
}

int path_draw(const figure *plot, const char *file, size_t index, const char *limits) {
    if (plot->y < 0)
        return CLI_FAIL_USAGE("--path needs a plot over two axes");
    eos_variable columns[2];
    phrase units[2];
    double ratios[2];
    for (size_t i = 0; i < 2; i++)
        CLI_TRY(find_column(plot, i ? plot->y : plot->x, &columns[i], &units[i], &ratios[i]));
    const eos_points_options wanted = {sizeof wanted, 2, columns, .limits = limits};
    eos_points *rows;
    CLI_TRY(cli_check(eos_points_open(&rows, file, &wanted)));
    frame_clip(plot);
    row_counts counts = {0};
    const int status = trace(plot, rows, ratios, &counts);
    stroke(plot, index);
    cairo_restore(plot->page.cr);
    const char *notice;
    for (size_t i = 0; status == CLI_SUCCESS && (notice = eos_points_notice(rows, i)); i++)
        cli_say("%s: notice: %s", file, notice);
    eos_points_destroy(rows);
    return status == CLI_SUCCESS ? tell_what_is_not_shown(file, &counts) : status;
}

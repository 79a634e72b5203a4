/* The saturation curve, drawn over a map or over curves. */
#include "common/progress.h"
#include "plot/figure.h"

#include <math.h>

enum { BRANCH_POINTS = 400, HALVINGS = 48 };
enum { LIQUID, VAPOUR };

/* Quantities such as cs jump at the curve, and are taken just outside it. */
#define OUTSIDE 1e-9

typedef struct dome {
    figure plot;        /* over curves, with a plan that is in equilibrium */
    eos_plan *branches; /* from T and the quality to the density */
    int T_axis;
} dome;

/* Gives the places of a phase along the table's axes, at a fraction of the scale of T. */
static bool find_phase(const dome *d, double fraction, int phase, double *at) {
    const eos_variable *axis = eos_table_axis(d->plot.table, (size_t)d->T_axis);
    const double T = scale_value(&d->plot.scales[d->T_axis], fraction), quality = phase;
    double *density = &at[1 - d->T_axis];
    uint32_t flags = EOS_FLAG_NO_ROOT;
    at[d->T_axis] = fmin(fmax(T, axis->values[0]), axis->values[axis->count - 1]);
    eos_eval(d->branches, 1, (const double *[]){&at[d->T_axis], &quality}, &density, &flags);
    *density = flags & EOS_FLAG_NO_ROOT ? NAN : *density * (phase ? 1 - OUTSIDE : 1 + OUTSIDE);
    return !(flags & EOS_FLAG_NO_ROOT);
}

/* The fraction of the scale of T at which the curve ends; 1 if it goes on. */
static double find_top(const dome *d) {
    double at[2], low = 0, high = 1;
    if (find_phase(d, high, LIQUID, at))
        return high;
    for (int k = 0; k < HALVINGS; k++)
        *(find_phase(d, (low + high) / 2, LIQUID, at) ? &low : &high) = (low + high) / 2;
    return low;
}

/* Up the liquid's branch and down the vapour's. The points crowd at the top, where it is level. */
static int trace(const dome *d) {
    const figure *plot = &d->plot;
    const int vertical = plot->curve_count ? QUANTITY : plot->y;
    const double top = find_top(d);
    for (int phase = LIQUID; phase <= VAPOUR; phase++) {
        if (top == 1)
            cairo_new_sub_path(plot->page.cr);
        for (int k = 0; k <= BRANCH_POINTS; k++) {
            const double depth = (double)(phase ? k : BRANCH_POINTS - k) / BRANCH_POINTS;
            double at[2];
            find_phase(d, top * (1 - depth * depth), phase, at);
            double height = at[plot->y];
            if (vertical == QUANTITY)
                CLI_TRY(figure_evaluate(plot, 1, &at[plot->x], height, &height));
            frame_line_to(plot, scale_fraction(&plot->scales[plot->x], at[plot->x]),
                          scale_fraction(&plot->scales[vertical], height));
        }
    }
    return CLI_SUCCESS;
}

/* Red on a white band differs from the paths, the contours and the curves. */
static void stroke(const canvas *page) {
    cairo_set_line_join(page->cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_source_rgb(page->cr, 1, 1, 1);
    cairo_set_line_width(page->cr, 2.8);
    cairo_stroke_preserve(page->cr);
    cairo_set_source_rgb(page->cr, 0.85, 0.1, 0.1);
    cairo_set_line_width(page->cr, 1.4);
    cairo_stroke(page->cr);
}

static int draw(const dome *d) {
    const canvas *page = &d->plot.page;
    frame_clip(&d->plot);
    const int status = trace(d);
    stroke(page);
    cairo_restore(page->cr);

    const double left = 12, y = PAGE_HEIGHT - 12;
    cairo_save(page->cr);
    cairo_move_to(page->cr, left, y);
    cairo_line_to(page->cr, left + 16, y);
    stroke(page);
    cairo_restore(page->cr);
    canvas_text(page, left + 21, y, 9.5, TEXT_START, "saturation curve");
    return status;
}

static eos_status make_plans(dome *d, eos_plan_options options) {
    options.phases = "equilibrium";
    if (options.method && strcasecmp(options.method, "nearest") == 0)
        options.method = NULL;
    const eos_status status =
        d->plot.curve_count ? eos_plan_create(&d->plot.plan, d->plot.table, &options) : EOS_SUCCESS;
    options.given = "T,quality";
    options.get = eos_table_axis(d->plot.table, (size_t)(1 - d->T_axis))->name;
    return status == EOS_SUCCESS ? eos_plan_create(&d->branches, d->plot.table, &options) : status;
}

int saturation_draw(const figure *plot, eos_plan_options options) {
    const eos_table *table = plot->table;
    dome d = {*plot, NULL, axis_index(table, find_variable(table, "T"))};
    d.plot.plan = NULL;
    if (plot->y < 0 || eos_table_rank(table) != 2 || d.T_axis < 0 ||
        !(*cli_table_note(table, "libeos_saturation") || is_in_equilibrium(table, options.phases)))
        return CLI_SUCCESS;
    int status = CLI_SUCCESS;
    if (make_plans(&d, options) == EOS_SUCCESS)
        status = draw(&d);
    else
        cli_say("notice: the saturation curve is not drawn: %s", eos_last_error());
    eos_plan_destroy(d.branches);
    eos_plan_destroy(d.plot.plan);
    return status;
}

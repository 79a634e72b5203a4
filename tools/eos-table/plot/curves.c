/* A field along one axis, with a curve for each of several values of another. */
#include "plot/figure.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLES = 2000 };

#define KEY_SIZE 9.5

static colour curve_colour(const figure *plot, size_t curve) {
    /* The light end of the map would be lost on white paper. */
    const size_t count = plot->curve_count;
    return colour_sequential(count == 1 ? 0.3 : 0.84 * (double)curve / (double)(count - 1));
}

static void draw_curve(const figure *plot, const double *values) {
    cairo_t *cr = plot->page.cr;
    for (size_t i = 0; i < SAMPLES; i++) {
        const double height = scale_fraction(&plot->scales[QUANTITY], values[i]);
        if (isfinite(height)) /* cairo's coordinates overflow far from the page */
            cairo_line_to(cr, frame_x(plot, (double)i / (SAMPLES - 1)),
                          frame_y(plot, fmin(fmax(height, -100), 100)));
        else
            cairo_new_sub_path(cr);
    }
    cairo_stroke(cr);
}

static double key_width(const figure *plot) {
    double widest = 0;
    for (size_t c = 0; plot->y >= 0 && c < plot->curve_count; c++)
        widest =
            fmax(widest, canvas_text_width(&plot->page, KEY_SIZE,
                                           figure_setting(plot, plot->y, plot->curves[c]).text));
    return plot->y < 0 ? 24 : widest + 40;
}

/* The greatest value stands at the top, as the curves usually do. */
static void draw_key(const figure *plot) {
    const double left = frame_x(plot, 1) + 10;
    for (size_t c = 0; plot->y >= 0 && c < plot->curve_count; c++) {
        const double y = plot->top + 7 + 15 * (double)(plot->curve_count - 1 - c);
        canvas_colour(&plot->page, curve_colour(plot, c));
        canvas_line(&plot->page, left, y, left + 16, y);
        canvas_text(&plot->page, left + 21, y, KEY_SIZE, TEXT_START,
                    figure_setting(plot, plot->y, plot->curves[c]).text);
    }
}

static int draw(figure *plot, double *values) {
    double x[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++)
        x[i] = scale_value(&plot->scales[plot->x], (double)i / (SAMPLES - 1));
    for (size_t c = 0; c < plot->curve_count; c++)
        CLI_TRY(figure_evaluate(plot, SAMPLES, x, plot->curves[c], values + c * SAMPLES));
    scale *vertical = &plot->scales[QUANTITY];
    const bool is_free = isnan(vertical->low);
    CLI_TRY(scale_fit(vertical, values, plot->curve_count * SAMPLES, false,
                      eos_plan_output_name(plot->plan, 0)));
    if (is_free)
        scale_widen(vertical, 0.03);
    frame_place(plot, QUANTITY, key_width(plot));

    cairo_t *cr = plot->page.cr;
    cairo_set_line_width(cr, 1.5);
    draw_key(plot);
    frame_clip(plot);
    for (size_t c = 0; c < plot->curve_count; c++) {
        canvas_colour(&plot->page, curve_colour(plot, c));
        draw_curve(plot, values + c * SAMPLES);
    }
    cairo_restore(cr);
    frame_draw(plot, QUANTITY);
    return CLI_SUCCESS;
}

int curves_draw(figure *plot) {
    double *values = malloc(plot->curve_count * SAMPLES * sizeof *values);
    const int status = values ? draw(plot, values) : CLI_FAIL("out of memory");
    free(values);
    return status;
}

/* The box around a plot, with its ticks, labels and title. */
#include "plot/figure.h"

#include <math.h>
#include <string.h>

static bool shows_units(const char *units) {
    return *units && strcmp(units, "1") != 0;
}

static const char *symbol(const char *name) {
    return strcmp(name, "rho") == 0 ? "ρ" : name;
}

phrase figure_label(const figure *plot, int which) {
    static const char *const words[][2] = {
        {"rho", "Density"},       {"T", "Temperature"},      {"P", "Pressure"},
        {"e", "Specific energy"}, {"s", "Entropy"},          {"a", "Free energy"},
        {"cs", "Sound speed"},    {"nb", "Baryon density"},  {"n", "Ion density"},
        {"h", "Enthalpy"},        {"Ye", "Charge fraction"}, {"gamma", "Adiabatic index"}};
    const eos_variable *axis = eos_table_axis(plot->table, (size_t)which);
    const char *name = axis ? axis->name : eos_plan_output_name(plot->plan, 0);
    const char *units = axis ? axis->units : eos_plan_output_units(plot->plan, 0);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (strcmp(name, words[i][0]) == 0)
            name = words[i][1];
    return shows_units(units) ? phrase_of("%s (%s)", name, typeset_units(units).text)
                              : phrase_of("%s", name);
}

phrase figure_setting(const figure *plot, int axis, double value) {
    const eos_variable *variable = eos_table_axis(plot->table, (size_t)axis);
    phrase result = phrase_of("%s = %s", symbol(variable->name), typeset_number(value, 6).text);
    if (shows_units(variable->units))
        phrase_add(&result, " %s", typeset_units(variable->units).text);
    return result;
}

double frame_x(const figure *plot, double fraction) {
    return plot->left + fraction * plot->width;
}

double frame_y(const figure *plot, double fraction) {
    return plot->top + (1 - fraction) * plot->height;
}

void frame_clip(const figure *plot) {
    cairo_t *cr = plot->page.cr;
    cairo_save(cr);
    cairo_new_path(cr);
    cairo_rectangle(cr, plot->left, plot->top, plot->width, plot->height);
    cairo_clip(cr);
}

void frame_line_to(const figure *plot, double across, double up) {
    if (fabs(across) < 1e3 && fabs(up) < 1e3)
        cairo_line_to(plot->page.cr, frame_x(plot, across), frame_y(plot, up));
    else
        cairo_new_sub_path(plot->page.cr);
}

double frame_widest_label(const figure *plot, const tick_list *ticks) {
    double widest = 0;
    for (size_t i = 0; i < ticks->count; i++)
        widest = fmax(widest, canvas_text_width(&plot->page, TICK_SIZE, ticks->items[i].label));
    return widest;
}

/* On whole pixels, so that the image of a map is not resampled. */
static double snap(const figure *plot, double points) {
    return round(points * plot->page.pixels_per_point) / plot->page.pixels_per_point;
}

void frame_place(figure *plot, int vertical, double right_margin) {
    tick_list ticks;
    scale_ticks(&ticks, &plot->scales[vertical]);
    plot->left = snap(plot, fmin(36 + frame_widest_label(plot, &ticks), PAGE_WIDTH / 3));
    plot->top = snap(plot, *plot->title.text ? 30 : 14);
    plot->width = snap(plot, PAGE_WIDTH - plot->left - fmin(right_margin, PAGE_WIDTH / 3));
    plot->height = snap(plot, PAGE_HEIGHT - plot->top - 46);
}

/* Text that is too long for its room is set smaller. */
static void draw_fitted(const canvas *page, double x, double y, double room, text_anchor anchor,
                        const char *text) {
    const double width = canvas_text_width(page, LABEL_SIZE, text);
    canvas_text(page, x, y, LABEL_SIZE * fmin(1, room / width), anchor, text);
}

void frame_draw_side(const figure *plot, int which, double x, double outward, double label_x) {
    const canvas *page = &plot->page;
    tick_list ticks;
    scale_ticks(&ticks, &plot->scales[which]);
    for (size_t i = 0; i < ticks.count; i++) {
        const char *label = ticks.items[i].label;
        const double y = frame_y(plot, ticks.items[i].fraction);
        canvas_line(page, x, y, x + outward * (*label ? 4.5 : 2.5), y);
        if (*label)
            canvas_text(page, x + outward * 8, y, TICK_SIZE, outward < 0 ? TEXT_END : TEXT_START,
                        label);
    }
    draw_fitted(page, label_x, frame_y(plot, 0.5), plot->height, TEXT_UPRIGHT,
                figure_label(plot, which).text);
}

void frame_draw(const figure *plot, int vertical) {
    const canvas *page = &plot->page;
    const double bottom = frame_y(plot, 0);
    canvas_colour(page, COLOUR_INK);
    cairo_set_line_width(page->cr, 0.8);
    cairo_rectangle(page->cr, plot->left, plot->top, plot->width, plot->height);
    cairo_stroke(page->cr);

    tick_list ticks;
    scale_ticks(&ticks, &plot->scales[plot->x]);
    double written[2] = {-INFINITY, -INFINITY}; /* the span of the latest label */
    for (size_t i = 0; i < ticks.count; i++) {
        const char *label = ticks.items[i].label;
        const double x = frame_x(plot, ticks.items[i].fraction);
        const double half = canvas_text_width(page, TICK_SIZE, label) / 2 + 2;
        canvas_line(page, x, bottom, x, bottom + (*label ? 4.5 : 2.5));
        if (!*label || (x - half < written[1] && x + half > written[0]))
            continue;
        canvas_text(page, x, bottom + 14, TICK_SIZE, TEXT_MIDDLE, label);
        written[0] = x - half;
        written[1] = x + half;
    }
    frame_draw_side(plot, vertical, plot->left, -1, 14);
    draw_fitted(page, frame_x(plot, 0.5), bottom + 32, plot->width, TEXT_MIDDLE,
                figure_label(plot, plot->x).text);
    if (*plot->title.text)
        draw_fitted(page, frame_x(plot, 0.5), 16, plot->width, TEXT_MIDDLE, plot->title.text);
}

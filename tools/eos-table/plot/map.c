/* A field over two axes, in colour, with a contour at each label of the colour bar. Every pixel is
 * a lookup, so the map shows what a simulation would get. */
#include "plot/figure.h"

#include <math.h>
#include <stdlib.h>

enum { SHADES = 512, TRIAL_SIZE = 400 };

#define BAR_GAP 12.0
#define BAR_WIDTH 13.0
#define CONTOUR_WIDTH 0.6

typedef struct raster {
    size_t columns, rows;
    double *values; /* from the top left; later, fractions of the colour scale */
} raster;

typedef struct palette {
    colour shades[SHADES];
    tick_list contours;
} palette;

static int raster_fill(raster *image, const figure *plot, size_t columns, size_t rows) {
    free(image->values);
    *image = (raster){columns, rows, malloc(columns * (rows + 1) * sizeof(double))};
    if (!image->values)
        return CLI_FAIL("out of memory");
    double *x = image->values + columns * rows;
    for (size_t i = 0; i < columns; i++)
        x[i] = scale_value(&plot->scales[plot->x], (double)i / (double)(columns - 1));
    for (size_t j = 0; j < rows; j++) {
        const double y = scale_value(&plot->scales[plot->y], 1 - (double)j / (double)(rows - 1));
        CLI_TRY(figure_evaluate(plot, columns, x, y, image->values + j * columns));
    }
    return CLI_SUCCESS;
}

static void palette_make(palette *colours, const scale *values) {
    const double zero = scale_fraction(values, 0);
    const bool diverges = values->kind == SCALE_SIGNED_LOG && values->low < 0 && values->high > 0;
    for (int i = 0; i < SHADES; i++) {
        const double t = (double)i / (SHADES - 1);
        colours->shades[i] =
            diverges ? colour_diverging((t - zero) / fmax(zero, 1 - zero)) : colour_sequential(t);
    }
    scale_ticks(&colours->contours, values);
}

static colour shade(const palette *colours, double fraction) {
    return colours->shades[lround(fmin(fmax(fraction, 0), 1) * (SHADES - 1))];
}

/* How much of a pixel a contour covers, from the distance at which the field would reach it. The
 * gentler of the two one-sided slopes is used, so that a jump draws no false line beside it. */
static double contour_cover(const raster *image, const tick_list *levels, size_t at,
                            double half_width) {
    const size_t i = at % image->columns, j = at / image->columns;
    if (i == 0 || j == 0 || i + 1 == image->columns || j + 1 == image->rows)
        return 0;
    const double *f = image->values + at;
    const double slope =
        hypot(fmin(fabs(f[1] - *f), fabs(*f - f[-1])),
              fmin(fabs(f[image->columns] - *f), fabs(*f - *(f - image->columns))));
    double cover = 0;
    for (size_t k = 0; k < levels->count && slope > 1e-12; k++)
        if (*levels->items[k].label)
            cover = fmax(cover, half_width + 0.5 - fabs(*f - levels->items[k].fraction) / slope);
    return fmin(cover, fmin(2 * half_width, 1));
}

static uint32_t pixel(colour fill, double cover) {
    const double line = fill.red + 2 * fill.green + fill.blue > 2.9 ? 0 : 1, share = 0.55 * cover;
    const double parts[] = {fill.red, fill.green, fill.blue};
    uint32_t packed = 0xff;
    for (int k = 0; k < 3; k++)
        packed = packed << 8 | (uint32_t)lround(255 * (parts[k] + share * (line - parts[k])));
    return packed;
}

/* Paints fractions of the colour scale over a rectangle as high as the frame. */
static void paint(const figure *plot, const palette *colours, const raster *image, double left,
                  double width) {
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)image->columns, (int)image->rows);
    unsigned char *bytes = cairo_image_surface_get_data(surface);
    const size_t stride = (size_t)cairo_image_surface_get_stride(surface);
    const double half_width = CONTOUR_WIDTH * plot->page.pixels_per_point / 2;
    for (size_t j = 0, at = 0; bytes && j < image->rows; j++)
        for (size_t i = 0; i < image->columns; i++, at++)
            ((uint32_t *)(void *)(bytes + j * stride))[i] =
                isfinite(image->values[at])
                    ? pixel(shade(colours, image->values[at]),
                            contour_cover(image, &colours->contours, at, half_width))
                    : pixel(COLOUR_NO_DATA, 0);
    cairo_surface_mark_dirty(surface);

    cairo_t *cr = plot->page.cr;
    cairo_save(cr);
    cairo_translate(cr, left, plot->top);
    cairo_scale(cr, width / (double)image->columns, plot->height / (double)image->rows);
    cairo_set_source_surface(cr, surface, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_paint(cr);
    cairo_restore(cr);
    cairo_surface_destroy(surface);
}

/* A pointed end says that the field goes beyond the bar. */
static void draw_point(const canvas *page, colour fill, double left, double y, double rise) {
    cairo_move_to(page->cr, left, y);
    cairo_line_to(page->cr, left + BAR_WIDTH / 2, y + rise);
    cairo_line_to(page->cr, left + BAR_WIDTH, y);
    canvas_colour(page, fill);
    cairo_fill_preserve(page->cr);
    canvas_colour(page, COLOUR_INK);
    cairo_stroke(page->cr);
}

static void draw_bar(const figure *plot, const palette *colours) {
    const canvas *page = &plot->page;
    const double left = frame_x(plot, 1) + BAR_GAP, right = left + BAR_WIDTH;
    double fractions[SHADES];
    for (int i = 0; i < SHADES; i++)
        fractions[i] = 1 - (double)i / (SHADES - 1);
    paint(plot, colours, &(raster){1, SHADES, fractions}, left, BAR_WIDTH);
    if (plot->scales[QUANTITY].cuts_low)
        draw_point(page, shade(colours, 0), left, frame_y(plot, 0), 9);
    if (plot->scales[QUANTITY].cuts_high)
        draw_point(page, shade(colours, 1), left, frame_y(plot, 1), -9);
    canvas_colour(page, COLOUR_INK);
    cairo_rectangle(page->cr, left, plot->top, BAR_WIDTH, plot->height);
    cairo_stroke(page->cr);
    frame_draw_side(plot, QUANTITY, right, 1, PAGE_WIDTH - 14);
}

static int draw(figure *plot, raster *image) {
    /* The colour scale sets the width of the frame, so it is fitted to a first, rough image. */
    scale *values = &plot->scales[QUANTITY];
    CLI_TRY(raster_fill(image, plot, TRIAL_SIZE, TRIAL_SIZE));
    CLI_TRY(scale_fit(values, image->values, image->columns * image->rows, false,
                      eos_plan_output_name(plot->plan, 0)));
    palette colours;
    palette_make(&colours, values);
    frame_place(plot, plot->y,
                BAR_GAP + BAR_WIDTH + 36 + frame_widest_label(plot, &colours.contours));
    const eos_variable *field = find_variable(plot->table, eos_plan_output_name(plot->plan, 0));
    if (field && (field->traits & EOS_TRAIT_INTEGER))
        colours.contours.count = 0;

    CLI_TRY(raster_fill(image, plot, (size_t)lround(plot->width * plot->page.pixels_per_point),
                        (size_t)lround(plot->height * plot->page.pixels_per_point)));
    for (size_t at = 0; at < image->columns * image->rows; at++)
        image->values[at] = scale_fraction(values, image->values[at]);
    paint(plot, &colours, image, plot->left, plot->width);
    frame_draw(plot, plot->y);
    draw_bar(plot, &colours);
    return CLI_SUCCESS;
}

int map_draw(figure *plot) {
    raster image = {0, 0, NULL};
    const int status = draw(plot, &image);
    free(image.values);
    return status;
}

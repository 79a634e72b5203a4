#include "plot/canvas.h"

#include "common/cli.h"
#include "print.h"

#include <cairo-svg.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FONT "DejaVu Sans"

/* A failed write shows in the stream's error flag, which whoever closes it reports. */
static cairo_status_t write_bytes(void *file, const unsigned char *bytes, unsigned count) {
    fwrite(bytes, 1, count, file);
    return CAIRO_STATUS_SUCCESS;
}

static int check_cairo(cairo_status_t status) {
    return status == CAIRO_STATUS_SUCCESS
               ? CLI_SUCCESS
               : CLI_FAIL("cairo cannot draw the plot: %s", cairo_status_to_string(status));
}

int canvas_open(canvas *page, bool svg, double width, double height, double pixels_per_point) {
    *page = (canvas){.pixels_per_point = pixels_per_point};
    if (svg) {
        page->shapes = open_memstream(&page->shape_bytes, &page->shape_size);
        page->texts = open_memstream(&page->text_bytes, &page->text_size);
        if (!page->shapes || !page->texts)
            return CLI_FAIL("out of memory");
    }
    cairo_surface_t *surface =
        svg ? cairo_svg_surface_create_for_stream(write_bytes, page->shapes, width, height)
            : cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)round(width * pixels_per_point),
                                         (int)round(height * pixels_per_point));
    page->cr = cairo_create(surface);
    cairo_surface_destroy(surface);
    if (!svg)
        cairo_scale(page->cr, pixels_per_point, pixels_per_point);

    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(page->cr, options);
    cairo_font_options_destroy(options);
    cairo_select_font_face(page->cr, FONT, CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_line_join(page->cr, CAIRO_LINE_JOIN_ROUND);
    canvas_colour(page, COLOUR_PAPER);
    cairo_paint(page->cr);
    return check_cairo(cairo_status(page->cr));
}

int canvas_write(canvas *page, FILE *file) {
    CLI_TRY(check_cairo(cairo_status(page->cr)));
    cairo_surface_t *surface = cairo_get_target(page->cr);
    if (!page->shapes)
        return check_cairo(cairo_surface_write_to_png_stream(surface, write_bytes, file));
    cairo_surface_finish(surface);
    CLI_TRY(check_cairo(cairo_surface_status(surface)));
    const bool is_whole = fflush(page->shapes) == 0 && fflush(page->texts) == 0 &&
                          !ferror(page->shapes) && !ferror(page->texts);
    const char *end = is_whole ? strstr(page->shape_bytes, "</svg>") : NULL;
    if (!end)
        return CLI_FAIL("out of memory");
    fwrite(page->shape_bytes, 1, (size_t)(end - page->shape_bytes), file);
    fprintf(file, "<g font-family=\"" FONT ", Verdana, sans-serif\">\n%s</g>\n%s", page->text_bytes,
            end);
    return CLI_SUCCESS;
}

void canvas_close(canvas *page) {
    if (page->cr)
        cairo_destroy(page->cr);
    if (page->shapes)
        fclose(page->shapes);
    if (page->texts)
        fclose(page->texts);
    free(page->shape_bytes);
    free(page->text_bytes);
    cairo_debug_reset_static_data();
}

void canvas_colour(const canvas *page, colour ink) {
    cairo_set_source_rgb(page->cr, ink.red, ink.green, ink.blue);
}

void canvas_line(const canvas *page, double x0, double y0, double x1, double y1) {
    cairo_move_to(page->cr, x0, y0);
    cairo_line_to(page->cr, x1, y1);
    cairo_stroke(page->cr);
}

static phrase cleaned(const char *text) {
    phrase result = {""};
    for (char c[CHARACTER_SIZE];
         strlen(result.text) + sizeof c < sizeof result.text && take_character(c, &text, false);)
        phrase_add(&result, "%s", c);
    return result;
}

double canvas_text_width(const canvas *page, double size, const char *text) {
    cairo_text_extents_t extents;
    cairo_set_font_size(page->cr, size);
    cairo_text_extents(page->cr, cleaned(text).text, &extents);
    return extents.x_advance;
}

static void write_escaped(FILE *file, const char *text) {
    static const char special[] = "<>&\"";
    static const char *const entities[] = {"&lt;", "&gt;", "&amp;", "&quot;"};
    for (; *text; text++)
        if (strchr(special, *text))
            fputs(entities[strchr(special, *text) - special], file);
        else
            fputc(*text, file);
}

void canvas_text(const canvas *page, double x, double y, double size, text_anchor anchor,
                 const char *text) {
    static const char *const names[] = {"start", "middle", "end", "middle"};
    static const double shares[] = {0, 0.5, 1, 0.5};
    const double drop = 0.365 * size;
    if (page->texts) {
        fprintf(page->texts,
                "<text transform=\"translate(%.2f %.2f)%s\" y=\"%.2f\" font-size=\"%.2f\" "
                "text-anchor=\"%s\">",
                x, y, anchor == TEXT_UPRIGHT ? " rotate(-90)" : "", drop, size, names[anchor]);
        write_escaped(page->texts, cleaned(text).text);
        fputs("</text>\n", page->texts);
        return;
    }
    cairo_save(page->cr);
    canvas_colour(page, COLOUR_INK);
    cairo_translate(page->cr, x, y);
    cairo_rotate(page->cr, anchor == TEXT_UPRIGHT ? -M_PI / 2 : 0);
    cairo_move_to(page->cr, -shares[anchor] * canvas_text_width(page, size, text), drop);
    cairo_text_path(page->cr, cleaned(text).text);
    cairo_fill(page->cr);
    cairo_restore(page->cr);
}

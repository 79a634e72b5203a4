/* A page that cairo draws on, measured in points from the top left. */
#ifndef EOS_TABLE_CANVAS_H
#define EOS_TABLE_CANVAS_H

#include "plot/colour.h"

#include <cairo.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct canvas {
    cairo_t *cr;
    double pixels_per_point;
    /* For SVG only. cairo would turn text into outlines, so it is collected apart. */
    FILE *shapes, *texts;
    char *shape_bytes, *text_bytes;
    size_t shape_size, text_size;
} canvas;

/* How text lies about its place, which is at half the height of a digit. */
typedef enum text_anchor { TEXT_START, TEXT_MIDDLE, TEXT_END, TEXT_UPRIGHT } text_anchor;

/* These two return an exit status. Close the canvas after a failure too. */
int canvas_open(canvas *page, bool svg, double width, double height, double pixels_per_point);
int canvas_write(canvas *page, FILE *file);
void canvas_close(canvas *page);

void canvas_colour(const canvas *page, colour ink);
void canvas_line(const canvas *page, double x0, double y0, double x1, double y1);
void canvas_text(const canvas *page, double x, double y, double size, text_anchor anchor,
                 const char *text);
double canvas_text_width(const canvas *page, double size, const char *text);

#endif

/* One plot: what is asked for, and the steps that draw it. Steps return an exit status. */
#ifndef EOS_TABLE_FIGURE_H
#define EOS_TABLE_FIGURE_H

#include "commands.h"
#include "plot/canvas.h"
#include "plot/scale.h"

/* Sizes are in points. */
#define PAGE_WIDTH 520.0
#define PAGE_HEIGHT 380.0
#define LABEL_SIZE 12.0
#define TICK_SIZE 10.5
#define FINDINGS_ROW_HEIGHT 14.0

/* The plotted quantity follows the axes wherever there is one of something for each. */
enum { QUANTITY = EOS_MAX_RANK, MOST_CURVES = 20, MOST_FINDING_KINDS = 32 };

typedef struct figure {
    eos_table *table;
    eos_plan *plan; /* from the axes to the quantity */
    phrase title;
    scale scales[QUANTITY + 1];
    int x, y;                /* the axis along the bottom; the other free axis, or -1 */
    double at[EOS_MAX_RANK]; /* the values of the axes that are not free */
    size_t curve_count;      /* 0 for a map */
    double curves[MOST_CURVES];

    const char *ignore;
    uint32_t *marks; /* NULL unless findings are shown */
    size_t kind_count;
    struct {
        phrase name;
        uint32_t mark;
    } kinds[MOST_FINDING_KINDS];

    canvas page;
    double left, top, width, height; /* of the frame */
} figure;

/* Evaluates the quantity along the bottom axis, at one value of the other free axis. */
int figure_evaluate(const figure *plot, size_t count, const double *x, double y, double *values);

/* "P (Pa)" for an axis or QUANTITY, and "T = 300 K" for an axis. */
phrase figure_label(const figure *plot, int which);
phrase figure_setting(const figure *plot, int axis, double value);

/* Places the frame, leaving room for the ticks of `vertical` and this much on its right. */
void frame_place(figure *plot, int vertical, double right_margin);
void frame_draw(const figure *plot, int vertical);

/* The ticks and label of an upright scale at x. They point left if outward is -1, right if 1. */
void frame_draw_side(const figure *plot, int which, double x, double outward, double label_x);

double frame_x(const figure *plot, double fraction);
double frame_y(const figure *plot, double fraction);

/* Keeps what follows within the frame, until cairo_restore. */
void frame_clip(const figure *plot);

/* Carries cairo's path on to these fractions. A point that the scales cannot show breaks it. */
void frame_line_to(const figure *plot, double across, double up);

double frame_widest_label(const figure *plot, const tick_list *ticks);

int map_draw(figure *plot);
int curves_draw(figure *plot);

/* Draws the rows of a file from eos-table path, in the style of the path with this index. */
int path_draw(const figure *plot, const char *file, size_t index, const char *limits);

/* Draws the saturation curve, if the table stores one or the plot's options ask for equilibrium. */
int saturation_draw(const figure *plot, eos_plan_options options);

/* Checks the table, and keeps the kinds of finding that lie in the plotted slice. */
int findings_load(figure *plot);
double findings_key_height(const figure *plot);
int findings_draw(const figure *plot);

#endif

/* From the command line to a figure. */
#include "common/interpolation.h"
#include "common/list.h"
#include "common/output.h"
#include "common/progress.h"
#include "plot/figure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char help[] =
    "Examples:\n"
    "  # A map of the vapour's share in boiling water.\n"
    "  eos-table plot water --get quality --phases equilibrium --width 600 --output quality.png\n"
    "  # Isotherms, without the saturation curve.\n"
    "  eos-table plot water --curves T=400,550,647,900 --no-saturation --output isotherms.svg\n"
    "  # A Hugoniot over the pressure of a metal that bears no tension.\n"
    "  eos-table path mie-gruneisen hugoniot --from P=0,T=300 --to up=3000 --output shock.csv\n"
    "  eos-table plot mie-gruneisen --path shock.csv --floor P=0 --width 600 --output shock.png\n"
    "\n"
    "Usage: eos-table plot TABLE --output FILE [OPTION...]\n"
    "Draws a field as a map over two axes, or as curves. Every pixel is a lookup, so it shows\n"
    "what a simulation would get. Grey is a hole, or a value that a log scale cannot show.\n"
    "\n"
    "What to draw:\n"
    "  --get NAME          a field, or anything else that eos-query can get, such as safe:cs\n"
    "                      (default: P, or the first field)\n"
    "  --floor NAME=VALUE  raise it to this least value\n"
    "  --curves AXIS[=V,...]\n"
    "                      a curve for each value: T gives isotherms, rho isochores\n"
    "  --at AXIS=V,...     hold axes fixed (default in 3-D: Ye or the last, at its middle)\n"
    "  --path FILE,...     draw the results of eos-table path over it: solid, dashed, dotted\n"
    "  --findings          mark what eos-table check finds\n"
    "  --ignore KINDS      leave out these kinds of finding\n"
    "  --no-saturation     leave out the saturation curve, which is drawn in red if the table\n"
    "                      stores one or is in equilibrium\n"
    "\n"
    "The picture:\n"
    "  --output FILE       where to draw it; FILE ends in .svg or .png\n"
    "  --force             overwrite FILE\n"
    "  --scale NAME=KIND,...\n"
    "                      linear, log or signed-log (default: to suit the values)\n"
    "  --range NAME=LOW:HIGH,...\n"
    "                      the span of an axis or of the quantity\n"
    "  --title TEXT        a heading\n"
    "  --width PIXELS      of a PNG, and the resolution of a map in SVG (default: 1560)\n";

enum { DEFAULT_CURVES = 8, LEAST_WIDTH = 200, GREATEST_WIDTH = 8000 };

typedef struct request {
    eos_open_options open;
    eos_plan_options plan;
    const char *table, *output, *curves, *at, *scales, *ranges, *title, *paths;
    bool findings, force, no_saturation;
    int width;
} request;

int figure_evaluate(const figure *plot, size_t count, const double *x, double y, double *values) {
    eos_array in[EOS_MAX_RANK];
    for (int a = 0; a < EOS_MAX_RANK; a++)
        in[a] = a == plot->x ? (eos_array){x, sizeof *x, EOS_TYPE_DOUBLE}
                             : (eos_array){a == plot->y ? &y : &plot->at[a], 0, EOS_TYPE_DOUBLE};
    const eos_array out = {values, sizeof *values, EOS_TYPE_DOUBLE};
    eos_batch batch = EOS_BATCH_INIT;
    batch.count = count;
    batch.in = in;
    batch.out = &out;
    return cli_check(eos_eval_batch(plot->plan, &batch));
}

/* Finds the axis of this name or, if it is allowed, QUANTITY. */
static int find_slot(int *slot, const figure *plot, const char *name, bool may_be_quantity) {
    const char *quantity = eos_plan_output_name(plot->plan, 0);
    const eos_variable *variable = find_variable(plot->table, name);
    *slot = axis_index(plot->table, variable);
    if (*slot < 0 && may_be_quantity &&
        (strcmp(name, quantity) == 0 ||
         (variable && variable == find_variable(plot->table, quantity))))
        *slot = QUANTITY;
    if (*slot >= 0)
        return CLI_SUCCESS;
    phrase names = {""};
    for (size_t a = 0; a < eos_table_rank(plot->table); a++)
        phrase_add(&names, "%s%s", a ? ", " : "", eos_table_axis(plot->table, a)->name);
    if (may_be_quantity)
        phrase_add(&names, ", %s", quantity);
    return CLI_FAIL_USAGE("\"%s\" is not one of %s", name, names.text);
}

/* Takes the text before a separator, or all of it, off the front of a list; NULL after the last. */
static phrase take_entry(const char **list, const char *separator) {
    const size_t length = strcspn(*list, separator);
    const phrase entry = phrase_of("%.*s", (int)length, *list);
    *list = (*list)[length] ? *list + length + 1 : NULL;
    return entry;
}

typedef int setting_reader(figure *plot, int slot, const char *value);

static int read_settings(figure *plot, const char *list, bool may_be_quantity,
                         setting_reader *reader) {
    while (list) {
        const phrase entry = take_entry(&list, ",");
        const char *value = entry.text;
        const phrase name = take_entry(&value, "=");
        if (!value)
            return CLI_FAIL_USAGE("\"%s\" stands where NAME=VALUE belongs", entry.text);
        int slot;
        CLI_TRY(find_slot(&slot, plot, name.text, may_be_quantity));
        CLI_TRY(reader(plot, slot, value));
    }
    return CLI_SUCCESS;
}

static int read_scale(figure *plot, int slot, const char *value) {
    static const char *const names[] = {"auto", "linear", "log", "signed-log"};
    for (scale_kind kind = SCALE_AUTO; kind <= SCALE_SIGNED_LOG; kind++)
        if (strcmp(value, names[kind]) == 0) {
            plot->scales[slot].kind = kind;
            return CLI_SUCCESS;
        }
    return CLI_FAIL_USAGE("unknown scale \"%s\"; choose from linear, log, signed-log", value);
}

static int read_range(figure *plot, int slot, const char *value) {
    scale *target = &plot->scales[slot];
    const char *high = value;
    const phrase low = take_entry(&high, ":");
    if (!high || !cli_read_number(low.text, &target->low) ||
        !cli_read_number(high, &target->high) || !isfinite(target->low) ||
        !isfinite(target->high) || target->low >= target->high)
        return CLI_FAIL_USAGE("the range \"%s\" is not LOW:HIGH with LOW below HIGH", value);
    return CLI_SUCCESS;
}

static int read_on_axis(double *number, const figure *plot, int slot, const char *text) {
    const eos_variable *axis = eos_table_axis(plot->table, (size_t)slot);
    const double low = axis->values[0], high = axis->values[axis->count - 1];
    if (!cli_read_number(text, number) || !(*number >= low && *number <= high))
        return CLI_FAIL_USAGE("%s must be a number from %.15g to %.15g, not \"%s\"", axis->name,
                              low, high, text);
    return CLI_SUCCESS;
}

static int read_fixed(figure *plot, int slot, const char *value) {
    return read_on_axis(&plot->at[slot], plot, slot, value);
}

static int read_curves(figure *plot, const char *list) {
    CLI_TRY(find_slot(&plot->y, plot, take_entry(&list, "=").text, false));
    if (!isnan(plot->at[plot->y]))
        return CLI_FAIL_USAGE("--curves and --at name the same axis");
    while (list) {
        if (plot->curve_count == MOST_CURVES)
            return CLI_FAIL_USAGE("a plot holds at most %d curves", MOST_CURVES);
        CLI_TRY(read_on_axis(&plot->curves[plot->curve_count++], plot, plot->y,
                             take_entry(&list, ",").text));
    }
    if (plot->curve_count > 0)
        return CLI_SUCCESS;
    const eos_variable *axis = eos_table_axis(plot->table, (size_t)plot->y);
    const size_t first = axis->values[0] == 0 && axis->count > DEFAULT_CURVES;
    plot->curve_count = axis->count < DEFAULT_CURVES ? axis->count : DEFAULT_CURVES;
    for (size_t c = 0; c < plot->curve_count; c++)
        plot->curves[c] =
            axis->values[first + c * (axis->count - 1 - first) / (plot->curve_count - 1)];
    return CLI_SUCCESS;
}

static bool is_free(const figure *plot, int axis) {
    return axis >= 0 && isnan(plot->at[axis]) && axis != plot->y;
}

/* Gives each axis that the user left alone its place: across, up, or fixed. */
static int place_axes(figure *plot) {
    const int rank = (int)eos_table_rank(plot->table);
    int free_count = 0, last = -1;
    for (int a = 0; a < rank; a++)
        if (is_free(plot, a)) {
            free_count++;
            last = a;
        }
    if (free_count == 0)
        return CLI_FAIL_USAGE("--at and --curves leave no axis to plot along");
    if (free_count + (plot->y >= 0) == EOS_MAX_RANK) {
        const int fraction = axis_index(plot->table, find_variable(plot->table, "Ye"));
        const int fixed = is_free(plot, fraction) ? fraction : last;
        const eos_variable *axis = eos_table_axis(plot->table, (size_t)fixed);
        plot->at[fixed] = axis->values[axis->count / 2];
    }
    for (int a = 0; a < rank; a++)
        if (is_free(plot, a))
            *(plot->x < 0 ? &plot->x : &plot->y) = a;
    if (plot->y < 0)
        plot->curve_count = 1;
    return CLI_SUCCESS;
}

static int prepare(figure *plot, request *asked) {
    CLI_TRY(cli_table_open(&plot->table, asked->table, &asked->open));
    const eos_variable *pressure = find_variable(plot->table, "P");
    if (!asked->plan.get)
        asked->plan.get = pressure && axis_index(plot->table, pressure) < 0
                              ? pressure->name
                              : eos_table_field(plot->table, 0)->name;
    asked->plan.outside = "nan";
    asked->plan.limits = asked->open.limits;
    cli_progress(-1, "making the plan");
    CLI_TRY(cli_check(eos_plan_create(&plot->plan, plot->table, &asked->plan)));
    if (eos_plan_output_count(plot->plan) != 1)
        return CLI_FAIL_USAGE("a plot shows one quantity, and --get names several");
    cli_say_auto_log(plot->plan, &asked->plan, "");

    CLI_TRY(read_settings(plot, asked->scales, true, read_scale));
    CLI_TRY(read_settings(plot, asked->ranges, true, read_range));
    CLI_TRY(read_settings(plot, asked->at, false, read_fixed));
    if (asked->curves)
        CLI_TRY(read_curves(plot, asked->curves));
    CLI_TRY(place_axes(plot));
    plot->title = phrase_of("%s", asked->title ? asked->title : "");
    for (size_t a = 0; a < eos_table_rank(plot->table); a++) {
        const eos_variable *axis = eos_table_axis(plot->table, a);
        if (isnan(plot->at[a]))
            CLI_TRY(scale_fit(&plot->scales[a], axis->values, axis->count, true, axis->name));
        else
            phrase_add(&plot->title, "%s%s", *plot->title.text ? ", " : "",
                       figure_setting(plot, (int)a, plot->at[a]).text);
    }
    return asked->findings ? findings_load(plot) : CLI_SUCCESS;
}

static int draw_paths(const figure *plot, const request *asked) {
    cli_list files;
    int status = cli_list_split(&files, asked->paths, "--path");
    for (size_t i = 0; status == CLI_SUCCESS && i < files.count; i++)
        status = path_draw(plot, files.entries[i], i, asked->open.limits);
    free((void *)files.entries);
    return status;
}

static int draw(figure *plot, request *asked, bool svg, FILE *file) {
    CLI_TRY(prepare(plot, asked));
    cli_progress(-1, "drawing");
    CLI_TRY(canvas_open(&plot->page, svg, PAGE_WIDTH, PAGE_HEIGHT + findings_key_height(plot),
                        asked->width / PAGE_WIDTH));
    CLI_TRY(plot->curve_count ? curves_draw(plot) : map_draw(plot));
    if (!asked->no_saturation)
        CLI_TRY(saturation_draw(plot, asked->plan));
    CLI_TRY(draw_paths(plot, asked));
    CLI_TRY(findings_draw(plot));
    return canvas_write(&plot->page, file);
}

int command_plot(int argc, char **argv) {
    request asked = {.open = EOS_OPEN_OPTIONS_INIT, .plan = EOS_PLAN_OPTIONS_INIT, .width = 1560};
    figure plot = {.x = -1, .y = -1, .at = {NAN, NAN, NAN}};
    for (int slot = 0; slot <= QUANTITY; slot++)
        plot.scales[slot].low = plot.scales[slot].high = NAN;
    const cli_option options[] = {{"output", .text = &asked.output},
                                  {"get", .text = &asked.plan.get},
                                  {"curves", .text = &asked.curves},
                                  {"at", .text = &asked.at},
                                  {"scale", .text = &asked.scales},
                                  {"range", .text = &asked.ranges},
                                  {"findings", .flag = &asked.findings},
                                  {"ignore", .text = &plot.ignore},
                                  {"title", .text = &asked.title},
                                  {"no-saturation", .flag = &asked.no_saturation},
                                  {"floor", .text = &asked.plan.floor},
                                  {"width", .count = &asked.width},
                                  {"path", .text = &asked.paths},
                                  {"force", .flag = &asked.force},
                                  {0}};
    if (cli_parse(&(cli_command){"eos-table plot", help, options, &asked.open, &asked.plan}, argc,
                  argv) != 1)
        return CLI_FAIL_USAGE("name one table");
    asked.table = argv[0];
    const char *ending = asked.output ? strrchr(asked.output, '.') : NULL;
    const bool svg = ending && strcasecmp(ending, ".svg") == 0;
    if (!svg && !(ending && strcasecmp(ending, ".png") == 0))
        return CLI_FAIL_USAGE("give --output a file that ends in .svg or .png");
    if (asked.width < LEAST_WIDTH || asked.width > GREATEST_WIDTH)
        return CLI_FAIL_USAGE("--width must be from %d to %d", LEAST_WIDTH, GREATEST_WIDTH);

    cli_output output;
    CLI_TRY(cli_output_open(&output, asked.output, asked.force));
    const int status = cli_output_close(&output, draw(&plot, &asked, svg, output.file));
    canvas_close(&plot.page);
    free(plot.marks);
    eos_plan_destroy(plot.plan);
    eos_table_destroy(plot.table);
    return status;
}

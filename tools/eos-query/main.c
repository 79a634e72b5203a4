/* eos-query: answers a question about a table for points from the command line, a file or a pipe.
 */
#include "answers.h"
#include "sample.h"

#include "common/output.h"
#include "common/progress.h"
#include "common/tables.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static const char help[] =
    "Examples:\n"
    "  eos-query water 1000 300                    every field at rho = 1000, T = 300\n"
    "  eos-query water 1000 2e5 --given rho,e --get T,P,cs\n"
    "  eos-query iron.ses --units si --get P,dP/drho --input points.csv --output answers.csv\n"
    "  simulate | eos-query table.h5 --outside nan --device cuda > answers.csv\n"
    "\n"
    "Usage: eos-query TABLE [VALUE...] [OPTION...]\n"
    "\n"
    "Interpolates an equation-of-state table. Points come from the arguments, from --input or\n"
    "from standard input. The answers are CSV, or aligned columns on a terminal. If --material\n"
    "lists several, each point ends with its material's number, or has a column \"material\".\n"
    "\n"
    "Each answer ends with its flags: ok, or some of below:NAME, above:NAME, bad-input, hole,\n"
    "multiple-roots, no-root, unstable, superluminal, floored and unknown-material, joined by |.\n"
    "A flagged point is no failure, unless it is outside under --outside error, which adds the\n"
    "word error.\n"
    "\n"
    "The question:\n"
    "  --given A,B         the inputs (default: the axes); up to two may be fields or h\n"
    "  --get F,G           the outputs (default: every field); also derivatives such as dP/drho,\n"
    "                      and cs, cv, cp, Ks, KT, gruneisen, gamma, h, dP_drho and dP_de;\n"
    "                      safe:cs is a sound speed for time steps, positive on any table.\n"
    "                      Also s, a, g, cs2, relativistic:cs and energy_density; and on a\n"
    "                      nuclear table, rho and mu_l\n"
    "  --method NAME       linear (default), cubic, nearest, or consistent, which takes P, e, s "
    "and\n"
    "                      every derived quantity from one free energy\n"
    "  --phases NAME       as-given, or equilibrium: liquid and vapour mix inside the saturation\n"
    "                      curve, and quality is the vapour's share (default: as the table says)\n"
    "  --log NAMES|none    what to interpolate in its logarithm (default: as the file stores it);\n"
    "                      auto chooses by the estimated error, and says what it chose\n"
    "  --outside POLICY    clamp (default), extrapolate, nan or error; also for one axis or\n"
    "                      side, as in nan,T.above=extrapolate\n"
    "  --root low|high     which of several roots an inverse gives (default: low)\n"
    "  --floor LIST        raise outputs to their least values, as in P=0,cs=100\n"
    "\n"
    "Mixtures:\n"
    "  --with TABLE        another material of each cell; it may be repeated. --given is rho,T,\n"
    "                      rho,e or P,T, and each point goes on with the mass fractions X1, X2...\n"
    "                      --get also takes each material's rho1, e1, volume1 and so on\n"
    "  --mix RULE          equilibrium (default) or partial-pressure\n"
    "\n"
    "Input and output:\n"
    "  --input FILE|-      column text, with or without titles, or HDF5\n"
    "  --random N          N random points from the table's domain; every cell is equally likely\n"
    "  --seed S            which ones (default: 0); a seed gives the same points on every device\n"
    "  --output FILE       replace this file with the answers, once they are all there\n"
    "\n"
    "Where and how it runs:\n"
    "  --device NAME       cpu (default), cuda or cuda:N\n"
    "  --search NAME       index (default) or thrust\n"
    "  --storage TYPE      hold the fields as double (default) or float\n"
    "  --threads N         CPU threads for the lookups (default: 1)\n";

/* Values in a batch, over all columns: few enough for a CPU's cache, or many for each GPU launch.
 */
enum { CPU_BATCH = 1 << 16, GPU_BATCH = 1 << 21 };

typedef struct query {
    eos_open_options open;
    eos_plan_options options;
    const char *input, *output, *random, *seed;
    cli_repeats with;
    char **values; /* from the command line */
    size_t value_count;
    question asked;
    eos_points *points; /* NULL if the points are those values, or random */
    sample sampled;
    batch current;
    size_t capacity;
} query;

static bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return a && b && stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static int check_usage(const query *q, const char *table_path) {
    for (size_t i = 0; i < q->value_count; i++) {
        double value;
        if (!cli_read_number(q->values[i], &value))
            return CLI_FAIL_USAGE("\"%s\" is not a number; put blanks between values, and write a "
                                  "decimal point, or name a file of points with --input",
                                  q->values[i]);
    }
    if (q->value_count > 0 && q->input)
        return CLI_FAIL_USAGE("give points as arguments or with --input, not both");
    if (q->random && (q->value_count > 0 || q->input))
        return CLI_FAIL_USAGE("--random makes its own points; leave out the values or --input");
    if (q->random && q->with.count > 0)
        return CLI_FAIL_USAGE("--random samples one material, and --with names another");
    if (q->options.mix && q->with.count == 0)
        return CLI_FAIL_USAGE("--mix needs --with");
    bool is_read = false;
    for (size_t i = 0; q->output && i < q->with.count; i++) {
        char path[PATH_MAX];
        eos_open_options unused = q->open;
        CLI_TRY(cli_table_locate(path, q->with.values[i], &unused));
        is_read |= is_same_file(q->output, path);
    }
    if (is_read || is_same_file(q->output, table_path) || is_same_file(q->output, q->input))
        return CLI_FAIL_USAGE("--output would replace %s, which is being read", q->output);
    const char *suffix = q->output ? strrchr(q->output, '.') : NULL;
    if (suffix && (strcasecmp(suffix, ".h5") == 0 || strcasecmp(suffix, ".hdf5") == 0))
        return CLI_FAIL_USAGE("%s: the answers are written as CSV, not HDF5", q->output);
    return CLI_SUCCESS;
}

static int open_points(query *q) {
    const question *asked = &q->asked;
    if (q->random)
        return sample_open(&q->sampled, asked, &q->options);
    cli_progress_clear(); /* the points may be typed */
    char names[256] = "";
    for (size_t i = 0; i < asked->input_count; i++)
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", i ? ", " : "",
                 asked->inputs[i].name);
    if (asked->input_count > 1 && q->value_count % asked->input_count != 0)
        return CLI_FAIL_USAGE("each point needs %zu values (%s), but there %s %zu",
                              asked->input_count, names, q->value_count == 1 ? "is" : "are",
                              q->value_count);
    if (q->value_count > 0)
        return CLI_SUCCESS;
    if (!q->input && isatty(STDIN_FILENO))
        cli_say("type one point on each line (%s), and Ctrl-D to end", names);
    const eos_points_options wanted = {sizeof wanted,
                                       .input_count = asked->input_count,
                                       .inputs = asked->inputs,
                                       .limits = q->open.limits,
                                       .table_count = asked->table_count,
                                       .tables = (const eos_table *const *)asked->tables};
    return cli_check(eos_points_open(&q->points, q->input ? q->input : "-", &wanted));
}

static int allocate_batch(query *q) {
    const size_t columns = q->asked.input_count + q->asked.output_count;
    const bool on_gpu = strncmp(eos_plan_device(q->asked.plan), "cuda", 4) == 0;
    q->capacity = (size_t)(on_gpu ? GPU_BATCH : CPU_BATCH) / columns;
    q->current.flags = calloc(q->capacity, sizeof *q->current.flags);
    q->current.columns[0] = calloc(q->capacity * columns, sizeof(double));
    q->current.materials = calloc(q->capacity, sizeof *q->current.materials);
    if (!q->current.flags || !q->current.materials || !q->current.columns[0])
        return CLI_FAIL("out of memory for a batch of points");
    for (size_t c = 1; c < columns; c++)
        q->current.columns[c] = q->current.columns[0] + c * q->capacity;
    return CLI_SUCCESS;
}

static int read_batch(query *q) {
    batch *current = &q->current;
    if (q->random)
        return sample_draw(&q->sampled, q->capacity, current);
    if (q->points)
        return cli_check(
            eos_points_read(q->points, q->capacity, current->columns, &current->count));
    for (current->count = 0; current->count < q->capacity && q->value_count > 0; current->count++)
        for (size_t i = 0; i < q->asked.input_count; i++, q->value_count--)
            cli_read_number(*q->values++, &current->columns[i][current->count]);
    return CLI_SUCCESS;
}

static int evaluate(const question *asked, batch *points) {
    eos_array arrays[MOST_COLUMNS];
    for (size_t c = 0; c < asked->input_count + asked->output_count; c++)
        arrays[c] = (eos_array){points->columns[c], sizeof(double), EOS_TYPE_DOUBLE};
    eos_batch call = EOS_BATCH_INIT;
    call.count = points->count;
    call.in = arrays;
    call.out = arrays + asked->input_count;
    call.flags = points->flags;
    if (asked->is_set) {
        call.materials = points->materials;
        for (size_t k = 0; k < points->count; k++)
            points->materials[k] = question_material(points->columns[asked->input_count - 1][k]);
    }
    const eos_status status = eos_eval_batch(asked->plan, &call);
    /* The flags tell of points outside, and which they were. */
    return status == EOS_ERROR_OUTSIDE ? CLI_SUCCESS : cli_check(status);
}

static int answer_all(query *q, cli_output *output) {
    batch *current = &q->current;
    answers written = {
        .asked = &q->asked, .file = output->file, .aligned = isatty(fileno(output->file))};
    do {
        CLI_TRY(read_batch(q));
        CLI_TRY(evaluate(&q->asked, current));
        answers_write(&written, current);
        if (current->count < q->capacity) /* whoever sends the points may be waiting */
            fflush(output->file);
        if (!cli_output_good(output))
            return CLI_SUCCESS;
        if (!written.aligned && (q->points || q->random))
            cli_progress(q->points ? eos_points_progress(q->points)
                                   : (double)q->sampled.drawn / (double)q->sampled.total,
                         "%" PRIu64 " points", written.points);
        cli_progress_pause();
    } while (current->count > 0);
    const char *notice;
    for (size_t i = 0; q->points && (notice = eos_points_notice(q->points, i)); i++)
        cli_say("%s: notice: %s",
                q->input && strcmp(q->input, "-") != 0 ? q->input : "standard input", notice);
    return answers_conclude(&written);
}

static int run(query *q, const char *table_name) {
    char path[PATH_MAX];
    eos_open_options open = q->open;
    CLI_TRY(cli_table_locate(path, table_name, &open));
    CLI_TRY(check_usage(q, path));
    CLI_TRY(sample_read_options(&q->sampled, q->random, q->seed));
    CLI_TRY(q->with.count > 0
                ? question_prepare_mixture(&q->asked, table_name, &q->with, &q->open, &q->options)
                : question_prepare(&q->asked, path, table_name, &open, &q->options));
    if (q->options.log && strcasecmp(q->options.log, "auto") == 0 && q->with.count == 0)
        cli_say("auto chose --log %s%s", eos_plan_log(q->asked.plan),
                q->asked.table_count > 1 ? " for the first material" : "");
    CLI_TRY(allocate_batch(q));
    CLI_TRY(open_points(q));
    cli_output output;
    CLI_TRY(cli_output_open(&output, q->output, true));
    return cli_output_close(&output, answer_all(q, &output));
}

int main(int argc, char **argv) {
    query q = {.open = EOS_OPEN_OPTIONS_INIT, .options = EOS_PLAN_OPTIONS_INIT};
    const cli_option options[] = {{"given", .text = &q.options.given},
                                  {"get", .text = &q.options.get},
                                  {"method", .text = &q.options.method},
                                  {"log", .text = &q.options.log},
                                  {"outside", .text = &q.options.outside},
                                  {"root", .text = &q.options.root},
                                  {"floor", .text = &q.options.floor},
                                  {"phases", .text = &q.options.phases},
                                  {"device", .text = &q.options.device},
                                  {"search", .text = &q.options.search},
                                  {"storage", .text = &q.options.storage},
                                  {"threads", .count = &q.options.threads},
                                  {"with", .repeats = &q.with},
                                  {"mix", .text = &q.options.mix},
                                  {"input", .text = &q.input},
                                  {"random", .text = &q.random},
                                  {"seed", .text = &q.seed},
                                  {"output", .text = &q.output},
                                  {0}};
    const int operands = cli_parse(&(cli_command){"eos-query", help, options, &q.open}, argc, argv);
    if (operands == 0)
        return CLI_FAIL_USAGE("name a table, as in: eos-query water 1000 300");
    q.options.limits = q.open.limits;
    q.values = argv + 1;
    q.value_count = (size_t)operands - 1;

    const int status = run(&q, argv[0]);
    eos_points_destroy(q.points);
    sample_close(&q.sampled);
    question_free(&q.asked);
    free(q.current.columns[0]);
    free(q.current.flags);
    free(q.current.materials);
    return status;
}

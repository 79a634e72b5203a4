/* eos-query: answers a question about a table for points from the command line, a file or a pipe.
 */
#include "answers.h"
#include "sample.h"

#include "common/interpolation.h"
#include "common/output.h"
#include "common/progress.h"
#include "common/tables.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char help[] =
    "Examples:\n"
    "  # Every field of the bundled water, at rho = 1000 kg/m^3 and T = 300 K.\n"
    "  eos-query water 1000 300\n"
    "  # What a hydro code asks, for two points from a pipe.\n"
    "  printf '1000 2e5\\n5 3e6\\n' | eos-query water --given rho,e --get T,P,safe:cs\n"
    "  # Wet steam from its pressure and enthalpy.\n"
    "  eos-query water 1e5 2e6 --given P,h --get T,quality --phases equilibrium\n"
    "  # Smooth derivatives, and the logarithms that suit a table best.\n"
    "  eos-query ideal-gas 1.2 310 --get cs,gamma --method consistent\n"
    "  eos-query saha-hydrogen 2e-5 1.1e4 --get P,dP/dT --method cubic --log auto\n"
    "  # A stretched metal that bears no tension.\n"
    "  eos-query mie-gruneisen 8000 300 --get P --floor P=0\n"
    "  # Steam with air from a formula: rho, T, and then the two mass fractions.\n"
    "  eos-query water --with formula:ideal-gas,gamma=1.4,cv=717.6 1 500 0.3 0.7 \\\n"
    "      --mix partial-pressure --get P,rho1\n"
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
    "  --given A,B         the inputs (default: the axes); up to two may be fields, s, h or\n"
    "                      quality, as in rho,e or P,h\n"
    "  --get F,G           the outputs (default: every field, and the axes that are not given)\n"
    "  --outside POLICY    clamp (default), extrapolate, nan or error; also for one axis or\n"
    "                      side, as in nan,T.above=extrapolate\n"
    "  --root low|high     which of several roots an inverse gives (default: low)\n"
    "  --floor LIST        raise outputs to these least values, as in P=0,cs=100\n"
    "\n"
    "What --get takes besides the fields:\n"
    "  dP/drho             any derivative along an axis\n"
    "  cs, cs2             the sound speed, and its square with its sign\n"
    "  safe:cs             a sound speed for time steps, which is positive on any table\n"
    "  relativistic:cs     the sound speed with the rest energy counted\n"
    "  cv, cp, Ks, KT      heat capacities, and the adiabatic and isothermal bulk moduli\n"
    "  gruneisen, gamma    the Grueneisen parameter, and the adiabatic index\n"
    "  dP_drho, dP_de      the slopes of P at fixed e and at fixed rho\n"
    "  h, s, a, g          enthalpy, entropy, and the Helmholtz and Gibbs energies\n"
    "  energy_density      the energy in a unit volume, with the rest energy\n"
    "  quality             the vapour's share of the mass, with phases in equilibrium\n"
    "  rho, mu_l           on a nuclear table: the density, and the lepton chemical potential\n"
    "\n"
    "Mixtures:\n"
    "  --with TABLE        another material in each cell; repeat it for more. --given is rho,T,\n"
    "                      rho,e or P,T, and each point ends with the mass fractions X1, X2...\n"
    "                      --get also takes each material's rho1, e1, volume1 and so on\n"
    "  --mix RULE          equilibrium (default), with one P and T, or partial-pressure\n"
    "\n"
    "Input and output:\n"
    "  --input FILE|-      column text, with or without titles, or HDF5 with a dataset for each\n"
    "                      input\n"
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

static int check_usage(const query *q, const char *table_name) {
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
    for (size_t i = 0; i < q->with.count; i++)
        CLI_TRY(cli_output_check_csv(q->output, q->with.values[i]));
    CLI_TRY(cli_output_spare(q->output, q->input));
    return cli_output_check_csv(q->output, table_name);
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
    CLI_TRY(check_usage(q, table_name));
    CLI_TRY(sample_read_options(&q->sampled, q->random, q->seed));
    CLI_TRY(q->with.count > 0
                ? question_prepare_mixture(&q->asked, table_name, &q->with, &q->open, &q->options)
                : question_prepare(&q->asked, path, table_name, &open, &q->options));
    if (q->with.count == 0)
        cli_say_auto_log(q->asked.plan, &q->options,
                         q->asked.is_set ? " for the first material" : "");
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
                                  {"outside", .text = &q.options.outside},
                                  {"root", .text = &q.options.root},
                                  {"floor", .text = &q.options.floor},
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
    const int operands =
        cli_parse(&(cli_command){"eos-query", help, options, &q.open, &q.options}, argc, argv);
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

/* eos-bench: lookup rates beside their baselines and targets. */
#include "bench.h"

#include "common/cli.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef BENCH_SUPPORT
#include "support.h"
#endif

static const char help[] =
    "Examples:\n"
    "  # A quick look at one grid.\n"
    "  eos-bench --device cpu --only 'C1 256x128' --points 16384 --repeats 3\n"
    "  # A formula, and water from its pressure and enthalpy.\n"
    "  eos-bench --device cpu --only 'F ideal-gas,P1 steam, batch' --points 4096 --json\n"
    "\n"
    "Usage: eos-bench [OPTION...]\n"
    "Times lookups turn about with a baseline, checks the results of both, and prints the ratio\n"
    "of their median rates beside its targets. With EOS_REAL_TABLES set, it uses real tables too.\n"
    "The exit status is 1 if a result is wrong; a missed target is only reported.\n"
    "Without options, it runs every case that this machine can.\n"
    "\n"
    "  --device cpu[:ISA]|cuda   one device only\n"
    "  --only TEXT,...  only the cases whose id and name, as in \"G4 256x128 inverse random\",\n"
    "                   contain one of these; \"peer\" picks those with a peer. Besides C and G,\n"
    "                   the ids are F (formulas), L (latency), M (memory), P (water from P and "
    "h),\n"
    "                   X (mixtures) and V (vectors and random numbers)\n"
    "  --peer LIBRARY   also time another library, wrapped as tools/eos-bench/peer.h describes\n"
    "  --points N       an even number; by default 2^20 on a CPU and 2^26 on a GPU\n"
    "  --repeats N      timings of each side (9); a slow case without a target may stop at 3\n"
    "  --threads N      for the cases with threads (16)\n"
    "  --json           write JSON\n";

static const char *only = "";
static size_t rows, wrong;

void bench_die(const char *doing, const char *cause) {
    cli_say("failed while %s: %s", doing, cause);
    exit(CLI_FAILURE);
}

void bench_must(eos_status status, const char *doing) {
    if (status != EOS_SUCCESS)
        bench_die(doing, eos_last_error());
}

static void record(bench_row row) {
    report_row(&row);
    rows++;
    wrong += strcmp(row.result, "WRONG") == 0;
}

/* Commas part the patterns, but for one before a space, which is as in a case's name. */
static bool is_wanted(const char *id, const char *name, bool is_peer) {
    char text[2 * BENCH_NAME_SIZE];
    snprintf(text, sizeof text, "%s %s%s", id, name, is_peer ? " peer" : "");
    for (const char *start = only, *end = only; *start; start = end += *end == ',') {
        while (*end && (*end != ',' || end[1] == ' '))
            end++;
        for (const char *at = text; *at && end > start; at++)
            if (strncmp(at, start, (size_t)(end - start)) == 0)
                return true;
    }
    return !*only;
}

static void run_case(const bench_machine *machine, const bench_case *c,
                     const bench_settings *settings) {
    char name[BENCH_NAME_SIZE];
    case_name(c, name);
    if (!is_wanted(c->id, name, call_is_peer(c->baseline)))
        return;
    const eos_peer_method *peer = call_is_peer(c->baseline) ? peer_next(NULL, c) : NULL;
    do
        record(measure_case(machine, c, peer, settings, name));
    while (peer && (peer = peer_next(peer, c)));
}

static void run_sizes(const bench_machine *machine) {
    static const bench_grid grids[] = {GRID_SMALL, GRID_LARGE, GRID_3D, GRID_3D};
    for (size_t i = 0; i < 2 * (sizeof grids / sizeof *grids); i++) {
        bench_size size = {grids[i / 2], i % 2, i / 2 == 3, false};
        const char *grid = grid_name(size.grid), *question = size.inverse ? "inverse" : "forward";
        char name[BENCH_NAME_SIZE];
        snprintf(name, sizeof name, "%s %s size%s", grid, question,
                 size.all_fields ? ", all fields" : "");
        if (!is_wanted("M", name, false))
            continue;
        const bench_preparation whole = prepare_plan(machine, &size);
        record(size_row(whole, name));
        if (!size.all_fields)
            continue;
        snprintf(name, sizeof name, "%s %s preparation, all fields", grid, question);
        size.grid = GRID_3D_QUARTER;
        record(preparation_row(whole, prepare_plan(machine, &size), name));
    }
}

static void run_model_sizes(const bench_machine *machine) {
    static const bench_grid grids[] = {GRID_ALUMINIUM, GRID_IRON, GRID_WATER, GRID_3D};
    for (size_t i = 0; i < sizeof grids / sizeof *grids; i++) {
        char name[BENCH_NAME_SIZE];
        snprintf(name, sizeof name, "%s model size", grid_name(grids[i]));
        if (!is_wanted("M", name, false) || !grid_table(grids[i]))
            continue;
        const bench_preparation whole =
            prepare_plan(machine, &(bench_size){grids[i], .model = true});
        record(size_row(whole, name));
        if (grids[i] != GRID_3D)
            continue;
        snprintf(name, sizeof name, "%s model preparation", grid_name(grids[i]));
        record(preparation_row(
            whole, prepare_plan(machine, &(bench_size){GRID_3D_QUARTER, .model = true}), name));
    }
}

static void run_mixtures(const bench_machine *machine, bool on_gpu, size_t points) {
    static const bench_mixture on_cpus[] = {{"X1", "2 hot materials", 2, true, 0},
                                            {"X1", "3 hot materials", 3, true, 0},
                                            {"X1", "3 cool materials", 3, false, 0}},
                               on_gpus[] = {{"X2", "2 hot materials", 2, true, 1000},
                                            {"X2", "3 hot materials", 3, true, 0},
                                            {"X2", "3 cool materials", 3, false, 0}};
    for (size_t i = 0; i < sizeof on_cpus / sizeof *on_cpus; i++) {
        const bench_mixture *c = on_gpu ? &on_gpus[i] : &on_cpus[i];
        if (is_wanted(c->id, c->name, false))
            record(measure_mixture(machine, c, points));
    }
    for (size_t i = 0; !on_gpu && formula_name(i); i++)
        if (is_wanted("F", formula_name(i), false))
            record(measure_formula(i));
}

static void run_steam(const bench_machine *machine, bool on_gpu, size_t points) {
    static const bench_steam cases[] = {{"P1", "steam, batch, random", false, false, 3, 0},
                                        {"P1", "steam, batch, coherent", true, false, 3, 0},
                                        {"P1", "steam, one point, random", false, true, 1.5, 0},
                                        {"P1", "steam, one point, coherent", true, true, 1.5, 0},
                                        {"P2", "steam, random", false, false, 0, 3000},
                                        {"P2", "steam, coherent", true, false, 0, 3000}};
    for (const bench_steam *c = cases; c < cases + sizeof cases / sizeof *cases; c++)
        if ((c->target_rate > 0) == on_gpu && is_wanted(c->id, c->name, !on_gpu && peer_water()))
            record(measure_steam(machine, c, points));
}

static void run_cases(const bench_machine *machine, char letter, const bench_settings *settings) {
    report_machine(machine, settings->points);
    for (const bench_case *c = bench_cases; c < bench_cases + bench_case_count; c++)
        if (c->id[0] == letter)
            run_case(machine, c, settings);
    for (size_t points = 1; points <= 10000; points *= 10) {
        char name[BENCH_NAME_SIZE];
        snprintf(name, sizeof name, "one call on %zu", points);
        if (is_wanted("L", name, false))
            record(measure_latency(machine, points, name));
    }
    run_sizes(machine);
    run_model_sizes(machine);
    run_mixtures(machine, letter == 'G', settings->points);
    run_steam(machine, letter == 'G', settings->points);
}

#ifdef BENCH_SUPPORT
static void record_support(const support_row *row, void *context) {
    (void)context;
    record((bench_row){.id = "V",
                       .name = row->name,
                       .units = row->units,
                       .baseline = row->baseline,
                       .rate = row->rate,
                       .baseline_rate = row->baseline_rate,
                       .target = row->target,
                       .result = row->checked ? "checked" : "WRONG"});
}
#endif

/* Returns false if there is none. */
static bool run_gpu(const bench_settings *settings) {
#ifdef BENCH_GPU
    if (!bench_gpu.describe())
        return false;
    run_cases(&bench_gpu, 'G', settings);
#ifdef BENCH_SUPPORT
    if (is_wanted("V", "", false) && !support_measure(16 * settings->points, record_support, NULL))
        wrong++;
#endif
    return true;
#else
    (void)settings;
    return false;
#endif
}

int main(int argc, char **argv) {
    const char *device = NULL, *peer = NULL;
    int points = 0;
    bool json = false;
    bench_settings settings = {0, 9, 16};
    const cli_option options[] = {{"device", .text = &device},
                                  {"only", .text = &only},
                                  {"peer", .text = &peer},
                                  {"points", .count = &points},
                                  {"repeats", .count = &settings.repeats},
                                  {"threads", .count = &settings.threads},
                                  {"json", .flag = &json},
                                  {0}};
    if (cli_parse(&(cli_command){"eos-bench", help, options, NULL, NULL}, argc, argv) > 0)
        return CLI_FAIL_USAGE("unexpected argument \"%s\"", argv[0]);
    const bool cpu = !device || strncmp(device, "cpu", 3) == 0;
    if (!cpu && strcmp(device, "cuda") != 0)
        return CLI_FAIL_USAGE("--device is cpu, cpu:ISA or cuda, not \"%s\"", device);
    if (points % 2 != 0)
        return CLI_FAIL_USAGE("--points must be even");

    if (peer)
        peer_load(peer);
    report_begin(json);
    if (cpu) {
        bench_machine machine = bench_cpu;
        machine.device = device ? device : "cpu";
        settings.points = points ? (size_t)points : (size_t)1 << 20;
        run_cases(&machine, 'C', &settings);
    }
    settings.points = points ? (size_t)points : (size_t)1 << 26;
    const bool no_gpu = (!device || !cpu) && !run_gpu(&settings);
    report_end();
    grids_release();
#ifdef BENCH_QUICK_BUILD
    cli_say("these timings mean nothing: build without EOS_QUICK_BUILD to measure");
#endif
    if (no_gpu)
        cli_say("the GPU cases were skipped: they need a GPU and a build with CUDA");
    if (wrong)
        return CLI_FAIL("%zu cases gave wrong results", wrong);
    return rows ? CLI_SUCCESS : CLI_FAIL("no case was run");
}

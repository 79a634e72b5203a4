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
    "  eos-bench                          every case that this machine can run\n"
    "  eos-bench --device cuda --json\n"
    "  eos-bench --device cpu:avx2 --only C1\n"
    "\n"
    "Usage: eos-bench [OPTION...]\n"
    "Times lookups turn about with a baseline, checks the results of both, and prints the ratio "
    "of\n"
    "their median rates beside its targets. With EOS_REAL_TABLES set, real tables are used too.\n"
    "The exit status is 1 if a result is wrong; a missed target is only reported.\n"
    "\n"
    "  --device cpu[:ISA]|cuda   one device only\n"
    "  --only TEXT      only the cases whose id or name contains this. Besides C and G, the ids\n"
    "                   are L (latency), M (memory) and V (vectors and random numbers)\n"
    "  --points N       an even number; by default 2^20 on a CPU and 2^26 on a GPU\n"
    "  --repeats N      timings of each side (9)\n"
    "  --threads N      for the cases with threads (16)\n"
    "  --json           write JSON\n";

static const char *only = "";
static size_t rows, wrong;

void bench_die(const char *doing, const char *cause) {
    cli_say("failed while %s: %s", doing, cause);
    exit(CLI_FAILURE);
}

static void record(bench_row row) {
    report_row(&row);
    rows++;
    wrong += strcmp(row.result, "WRONG") == 0;
}

static bool is_wanted(const char *id, const char *name) {
    return strstr(id, only) || strstr(name, only);
}

static void run_cases(const bench_machine *machine, char letter, const bench_settings *settings) {
    static const bench_grid sized[] = {GRID_SMALL, GRID_LARGE, GRID_3D};
    char name[BENCH_NAME_SIZE];
    report_machine(machine->describe(), settings->points);
    for (const bench_case *c = bench_cases; c < bench_cases + bench_case_count; c++) {
        case_name(c, name);
        if (c->id[0] == letter && is_wanted(c->id, name))
            record(measure_case(machine, c, settings, name));
    }
    for (size_t points = 1; points <= 10000; points *= 10) {
        snprintf(name, sizeof name, "one call on %zu", points);
        if (is_wanted("L", name))
            record(measure_latency(machine, points, name));
    }
    for (size_t i = 0; i < 2 * (sizeof sized / sizeof *sized); i++) {
        const bench_case c = {.grid = sized[i / 2], .question = i % 2 ? "inverse" : "forward"};
        snprintf(name, sizeof name, "prepared data, %s on %s", c.question, grid_name(c.grid));
        if (is_wanted("M", name))
            record(measure_memory(machine, &c, name));
    }
}

#ifdef BENCH_SUPPORT
static void record_support(const support_row *row, void *context) {
    (void)context;
    record((bench_row){"V", row->name, row->units, row->baseline, row->rate, row->baseline_rate, 0,
                       row->target, row->checked ? "checked" : "WRONG"});
}
#endif

/* Returns false if there is none. */
static bool run_gpu(const bench_settings *settings) {
#ifdef BENCH_GPU
    if (!bench_gpu.describe())
        return false;
    run_cases(&bench_gpu, 'G', settings);
#ifdef BENCH_SUPPORT
    if (strstr("V", only) && !support_measure(16 * settings->points, record_support, NULL))
        wrong++;
#endif
    return true;
#else
    (void)settings;
    return false;
#endif
}

int main(int argc, char **argv) {
    const char *device = NULL;
    int points = 0;
    bool json = false;
    bench_settings settings = {0, 9, 16};
    const cli_option options[] = {{"device", .text = &device},
                                  {"only", .text = &only},
                                  {"points", .count = &points},
                                  {"repeats", .count = &settings.repeats},
                                  {"threads", .count = &settings.threads},
                                  {"json", .flag = &json},
                                  {0}};
    if (cli_parse(&(cli_command){"eos-bench", help, options, NULL}, argc, argv) > 0)
        return CLI_FAIL_USAGE("unexpected argument \"%s\"", argv[0]);
    const bool cpu = !device || strncmp(device, "cpu", 3) == 0;
    if (!cpu && strcmp(device, "cuda") != 0)
        return CLI_FAIL_USAGE("--device is cpu, cpu:ISA or cuda, not \"%s\"", device);
    if (points % 2 != 0)
        return CLI_FAIL_USAGE("--points must be even");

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
    if (no_gpu)
        cli_say("the GPU cases were skipped: they need a GPU and a build with CUDA");
    if (wrong)
        return CLI_FAIL("%zu cases gave wrong results", wrong);
    return rows ? CLI_SUCCESS : CLI_FAIL("no case was run");
}

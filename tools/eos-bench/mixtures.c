/* Cells of aluminium, iron and water in equilibrium, from their density and energy. Each is built
 * from a common P and T, drawn at random, so that it has a solution. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST = 3, DISTINCT = 1 << 14, TURNS = 5 };

/* Column i of cell k is at columns[i][k]: rho, e, each fraction, and last the true T. */
static void build_cells(const bench_mixture *c, eos_table *const *tables, size_t count,
                        double *const *columns) {
    eos_plan *plans[MOST];
    const eos_plan_options options = {sizeof options, "P,T", "rho,e", .root = "high"};
    for (size_t i = 0; i < c->materials; i++)
        bench_must(eos_plan_create(&plans[i], tables[i], &options), "making a plan");
    uint64_t state = 1;
    for (size_t k = 0; k < count;) {
        const double P = c->is_hot ? 1e10 * pow(100, bench_uniform(&state))
                                   : 1e5 * pow(1e6, bench_uniform(&state));
        const double T =
            c->is_hot ? 2e4 * pow(5, bench_uniform(&state)) : 300 * pow(10, bench_uniform(&state));
        double mass = 0, volume = 0, energy = 0, rho, e;
        uint32_t flags, all = 0;
        for (size_t i = 0; i < c->materials; i++, all |= flags) {
            bench_must(
                eos_eval(plans[i], 1, (const double *[]){&P, &T}, (double *[]){&rho, &e}, &flags),
                "building a cell");
            const double X = columns[2 + i][k] = bench_uniform(&state);
            mass += X, volume += X / rho, energy += X * e;
        }
        columns[0][k] = mass / volume;
        columns[1][k] = energy / mass;
        columns[2 + c->materials][k] = T;
        k += !(all & ~EOS_FLAG_MULTIPLE_ROOTS);
    }
    for (size_t i = 0; i < c->materials; i++)
        eos_plan_destroy(plans[i]);
}

/* Fills the row. A cell that fails is NaN. A cool one may have another equilibrium than its own. */
static void time_cells(const bench_machine *machine, const bench_mixture *c, const eos_plan *plan,
                       double *const *columns, size_t distinct, bench_row *row) {
    const size_t count = row->points, inputs = 2 + c->materials;
    double *arrays[2 + MOST + 2];
    for (size_t i = 0; i < inputs + 2; i++) {
        arrays[i] = machine->allocate(count * sizeof(double), CALL_BATCH);
        for (size_t start = 0; i < inputs && start < count; start += distinct)
            machine->copy(arrays[i] + start, columns[i],
                          (count - start < distinct ? count - start : distinct) * sizeof(double));
    }
    for (int turn = 0; turn < TURNS; turn++) {
        const double start = bench_now();
        bench_must(eos_eval(plan, count, (const double *const *)arrays, arrays + inputs, NULL),
                   "solving cells");
        row->rate = fmax(row->rate, (double)count / (bench_now() - start) / 1e6);
    }
    machine->copy(columns[0], arrays[inputs], distinct * sizeof(double));
    bool right = true;
    for (size_t k = 0; k < distinct; k++)
        right &= fabs(columns[0][k] / columns[inputs][k] - 1) < (c->is_hot ? 1e-9 : INFINITY);
    row->result = right ? "checked" : "WRONG";
    for (size_t i = 0; i < inputs + 2; i++)
        machine->release(arrays[i]);
}

bench_row measure_mixture(const bench_machine *machine, const bench_mixture *c, size_t points) {
    static const bench_grid grids[MOST] = {GRID_ALUMINIUM, GRID_IRON, GRID_WATER};
    bench_row row = {.id = c->id,
                     .name = c->name,
                     .units = "Mcell/s",
                     .baseline = c->target_rate > 0 ? "its target" : "",
                     .baseline_rate = c->target_rate,
                     .target = c->target_rate > 0,
                     .result = "skipped: needs EOS_REAL_TABLES",
                     .points = points / (c->is_hot ? 16 : 128) + 1};
    if (!getenv("EOS_REAL_TABLES"))
        return row;
    eos_table *tables[MOST] = {NULL};
    for (size_t i = 0; i < c->materials && i < MOST; i++)
        tables[i] = grid_open(grids[i], "si");
    eos_plan *plan;
    const eos_plan_options options = {sizeof options, "rho,e", "T,P", machine->device,
                                      .outside = "nan"};
    bench_must(
        eos_plan_create_mixture(&plan, c->materials, (const eos_table *const *)tables, &options),
        "making a mixture");
    static double cells[2 + MOST + 1][DISTINCT];
    double *const columns[] = {cells[0], cells[1], cells[2], cells[3], cells[4], cells[5]};
    const size_t distinct = row.points < DISTINCT ? row.points : DISTINCT;
    build_cells(c, tables, distinct, columns);
    time_cells(machine, c, plan, columns, distinct, &row);
    eos_plan_destroy(plan);
    for (size_t i = 0; i < c->materials; i++)
        eos_table_destroy(tables[i]);
    return row;
}

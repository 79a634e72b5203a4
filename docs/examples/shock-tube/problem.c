#include "problem.h"

#include <eos/eos.h>

#include <stdio.h>
#include <stdlib.h>

#define COURANT 0.8

const char *problem_read(problem *p, int argc, char **argv) {
    const char *usage = "usage: shock-tube TABLE CELLS SECONDS RHO_LEFT E_LEFT RHO_RIGHT E_RIGHT\n"
                        "in SI units, with 2 to 10000000 cells and positive densities";
    double x[6];
    if (argc != 8)
        return usage;
    for (int i = 0; i < 6; i++) {
        char *end;
        x[i] = strtod(argv[i + 2], &end);
        if (*end || end == argv[i + 2] || !isfinite(x[i]))
            return usage;
    }
    if (x[0] < 2 || x[0] > 1e7 || x[0] != floor(x[0]) || x[1] < 0 || x[2] <= 0 || x[4] <= 0)
        return usage;
    *p = (problem){argv[1], (int)x[0], x[1], {x[2], x[4]}, {x[3], x[5]}};
    return NULL;
}

eos_plan_options problem_question(const char *device) {
    eos_plan_options options = EOS_PLAN_OPTIONS_INIT;
    options.given = "rho,e";
    options.get = "P,cs";
    options.device = device;
    return options;
}

const char *problem_view(const eos_plan *plan, eos_view *view) {
    if (eos_plan_view(plan, view))
        return eos_last_error();
    if (!eos_view_fits(view, scheme_shape()))
        return "this table needs more than the shape in scheme.h; add to its EOS_USES bits";
    return NULL;
}

const char *problem_plan(const problem *p, const char *device, eos_plan **plan, eos_view *view) {
    eos_open_options si = EOS_OPEN_OPTIONS_INIT;
    si.units = "si";
    const eos_plan_options question = problem_question(device);
    eos_table *table;
    const int failed =
        eos_table_open(&table, p->table, &si) || eos_plan_create(plan, table, &question);
    eos_table_destroy(table);
    return failed ? eos_last_error() : problem_view(*plan, view);
}

void problem_start(const problem *p, int first, int count, cell *cells) {
    for (int i = 0; i < count; i++) {
        const int side = first + i >= p->cells / 2;
        cells[i] = (cell){{p->rho[side], 0, p->rho[side] * p->e[side]}, 0, 0};
    }
}

double problem_step(const problem *p, double fastest, double *time) {
    const double step = fmin(COURANT / (p->cells * fastest), p->end_time - *time);
    *time = step < p->end_time - *time ? *time + step : p->end_time;
    return step * p->cells;
}

const char *problem_write(const problem *p, const cell *cells) {
    puts("x (m),rho (kg/m^3),u (m/s),e (J/kg),P (Pa),cs (m/s)");
    for (int i = 0; i < p->cells; i++) {
        const cell *c = &cells[i];
        printf("%.17g,%.17g,%.17g,%.17g,%.17g,%.17g\n", (i + 0.5) / p->cells, c->q[MASS],
               velocity(c), internal_energy(c), c->pressure, c->sound);
    }
    return fflush(stdout) || ferror(stdout) ? "the results could not be written" : NULL;
}

int problem_exit(const char *error) {
    if (error)
        fprintf(stderr, "%s\n", error);
    return error != NULL;
}

/* The shock tube on one core. */
#include "problem.h"

#include <stdlib.h>

static const char *run(const problem *p, const eos_view *view, cell *cells) {
    problem_start(p, 0, p->cells, cells);
    for (double time = 0;;) {
        const double fastest = look_up_all(view, p->cells, cells);
        if (isinf(fastest))
            return PROBLEM_FLAGGED;
        if (time == p->end_time)
            return problem_write(p, cells);
        advance_all(mirror(cells[0]), p->cells, cells, mirror(cells[p->cells - 1]),
                    problem_step(p, fastest, &time));
    }
}

int main(int argc, char **argv) {
    problem p;
    eos_plan *plan = NULL;
    eos_view view;
    const char *error = problem_read(&p, argc, argv);
    if (!error)
        error = problem_plan(&p, "cpu", &plan, &view);
    if (!error) {
        cell *cells = calloc((size_t)p.cells, sizeof *cells);
        error = cells ? run(&p, &view, cells) : "out of memory";
        free(cells);
    }
    eos_plan_destroy(plan);
    return problem_exit(error);
}

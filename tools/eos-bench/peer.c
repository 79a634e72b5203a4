/* Loading other libraries, and matching their methods to cases. */
#include "bench.h"

#include <dlfcn.h>
#include <fenv.h>
#include <stdio.h>
#include <string.h>

static const eos_peer_method *methods;
static const eos_peer_water *water;

void peer_load(const char *path) {
    /* Without a slash, dlopen would search the system's folders and not this one. */
    char local[4096];
    snprintf(local, sizeof local, "%s%s", strchr(path, '/') ? "" : "./", path);

    /* A library linked with -ffast-math sets flush-to-zero as it loads, for libeos too. */
    fenv_t environment;
    fegetenv(&environment);
    void *library = dlopen(local, RTLD_NOW | RTLD_LOCAL);
    fesetenv(&environment);
    void *symbol = library ? dlsym(library, "eos_peer_methods") : NULL;
    if (!symbol)
        bench_die("loading the peer", dlerror());
    const eos_peer_method *(*list)(void);
    memcpy((void *)&list, (const void *)&symbol, sizeof list);
    water = dlsym(library, "eos_peer_water_method");
    methods = list();
    if (!methods)
        bench_die("loading the peer", "it lists no methods");
    for (const eos_peer_method *m = methods; m->name; m++)
        if (!m->device || !m->prepare || !m->run || !m->release ||
            !(m->tolerance >= 0 && m->tolerance < 1))
            bench_die("loading the peer", "each method needs a device, all three functions, and a "
                                          "tolerance from 0 to below 1");
}

const eos_peer_water *peer_water(void) {
    return water;
}

bool peer_is_loaded(void) {
    return methods != NULL;
}

const eos_peer_method *peer_next(const eos_peer_method *after, const bench_case *c) {
    const bench_grid grid = case_grid(c, c->baseline);
    const eos_peer_grid kind = grid == GRID_UNIFORM       ? EOS_PEER_UNIFORM
                               : grid == GRID_LOG_UNIFORM ? EOS_PEER_LOG_UNIFORM
                                                          : EOS_PEER_IRREGULAR;
    const bool inverse = strcmp(c->question, "inverse") == 0;
    for (const eos_peer_method *m = after ? after + 1 : methods; m && m->name; m++)
        if (strcmp(m->device, c->id[0] == 'G' ? "cuda" : "cpu") == 0 && m->grid == kind &&
            (m->inverse != 0) == inverse)
            return m;
    return NULL;
}

void peer_prepare(bench_job *job) {
    const eos_variable *rho = eos_table_axis(job->table, 0), *T = eos_table_axis(job->table, 1);
    job->peer_table = (eos_peer_table){{rho->count, T->count},
                                       {rho->values, T->values},
                                       grid_field(job->table, "P")->values,
                                       grid_field(job->table, "e")->values};
    job->peer_state = job->peer->prepare(&job->peer_table);
    if (!job->peer_state)
        bench_die("preparing the peer", job->peer->name);
}

void peer_run(const bench_job *job) {
    if (job->peer->run(job->peer_state, job->plain.count, job->plain.in, job->plain.out) != 0)
        bench_die("running the peer", job->peer->name);
}

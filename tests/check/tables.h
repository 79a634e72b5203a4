/* Small tables on rho and T, for the tests of checking and repair. */
#ifndef EOS_TESTS_CHECK_TABLES_H
#define EOS_TESTS_CHECK_TABLES_H

#include "support/test.h"

#include <eos/check.h>

#include <fenv.h>
#include <stdbool.h>

enum { DENSITIES = 24, TEMPERATURES = 16 };

/* Fields are indexed by density, then temperature. Units are those of rho, T, P and e. */
typedef struct model {
    double rho[DENSITIES], t[TEMPERATURES];
    double p[DENSITIES][TEMPERATURES], e[DENSITIES][TEMPERATURES];
    const char *units[4];
    eos_variable extra; /* one more field, if it has values */
} model;

/* P = rho T and e = 1.5 T, for rho from 1 to 24 and T from 10 to 160. */
static inline void ideal_gas(model *m) {
    *m = (model){.rho = {0}};
    for (int i = 0; i < DENSITIES; i++)
        for (int j = 0; j < TEMPERATURES; j++) {
            m->rho[i] = i + 1;
            m->t[j] = 10 * (j + 1);
            m->p[i][j] = m->rho[i] * m->t[j];
            m->e[i][j] = 1.5 * m->t[j];
        }
}

static inline eos_table *make_table(const eos_variable *variables, size_t rank, size_t fields) {
    const eos_table_data data = {sizeof data,      rank, variables, fields,
                                 variables + rank, 0,    NULL,      EOS_ORDER_C};
    eos_table *table;
    assert_ok(eos_table_create(&table, &data));
    return table;
}

static inline eos_table *table_of(const model *m) {
    const eos_variable variables[] = {
        {.name = "rho", .units = m->units[0], .values = m->rho, .count = DENSITIES},
        {.name = "T", .units = m->units[1], .values = m->t, .count = TEMPERATURES},
        {.name = "P", .units = m->units[2], .values = (const double *)m->p},
        {.name = "e", .units = m->units[3], .values = (const double *)m->e},
        m->extra};
    return make_table(variables, 2, m->extra.values ? 3 : 2);
}

#endif

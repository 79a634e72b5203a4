#include "fluid_tables.h"

#include <stdio.h>

enum { MOST_NODES = 256 };

void van_der_waals(const double *at, double *values) {
    const double rho = at[0], T = at[1], cv = 4, push = 8 * rho / (3 - rho);
    values[0] = push * T - 3 * rho * rho;
    values[1] = cv * T - 3 * rho;
    values[2] = cv * log(T) + 8.0 / 3 * log((3 - rho) / rho);
    values[3] =
        sqrt(fabs(24 * T / ((3 - rho) * (3 - rho)) - 6 * rho + T * push * push / (cv * rho * rho)));
}

eos_table *table_van_der_waals(size_t count, double coldest) {
    double rho[MOST_NODES], T[MOST_NODES];
    uint64_t seed = 3;
    ck_assert_uint_le(count, MOST_NODES);
    jittered_nodes(rho, count, 0.1, sqrt(2.5), false, &seed);
    jittered_nodes(T, count, coldest, 2, true, &seed);
    for (size_t i = 0; i < count; i++)
        rho[i] *= rho[i];
    return table_from(
        2, LIST({"rho", .values = rho, .count = count}, {"T", .values = T, .count = count}), 3,
        LIST({.name = "P"}, {.name = "e"}, {.name = "s"}), van_der_waals);
}

eos_table *table_bundled(const char *name, const char *units) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.csv", EOS_BUNDLED, name);
    eos_table *table;
    assert_ok(eos_table_open(&table, path, &OPEN(.units = units)));
    return table;
}

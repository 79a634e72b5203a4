#include "nuclear_table.h"

enum { MOST_NODES = 200, FIELDS = 3 };

static void matter(const double *at, double *f) {
    const double nb = at[0], T = at[1];
    f[0] = 1000 * nb * nb + nb * T;
    f[1] = (1000 * nb + 1.5 * T) / NEUTRON;
    f[2] = 500 * (at[2] - 0.1 - nb / 10) / NEUTRON;
}

eos_table *table_nuclear(size_t rank, const size_t *counts, double hottest, const char *leptons) {
    const double lowest[] = {0.01, 1, 0.05}, highest[] = {2, hottest, 0.5};
    double nodes[EOS_MAX_RANK][MOST_NODES];
    eos_variable axes[] = {{"nb", .units = "fm^-3"}, {"T", .units = "MeV"}, {"Ye", .units = "1"}};
    eos_variable fields[FIELDS] = {
        {"P", .units = "MeV/fm^3"}, {"e", .units = "c^2"}, {"Q5", .units = "1"}};
    uint64_t seed = 1;
    for (size_t a = 0; a < rank; a++) {
        assert_that(a < EOS_MAX_RANK && counts[a] <= MOST_NODES, "too large a table");
        jittered_nodes(nodes[a], counts[a], lowest[a], highest[a], true, &seed);
        axes[a].values = nodes[a];
        axes[a].count = counts[a];
    }
    eos_table *without_notes = table_from(rank, axes, FIELDS, fields, matter), *table;
    for (size_t f = 0; f < FIELDS; f++)
        fields[f] = *eos_table_field(without_notes, f);
    /* GRAMS, in kilograms. */
    const eos_note notes[] = {{"particle_mass", "1.6749274614590865e-27"}, {"leptons", leptons}};
    const eos_table_data data = {sizeof data, rank, axes, FIELDS, fields, 2, notes, EOS_ORDER_C};
    assert_ok(eos_table_create(&table, &data));
    eos_table_destroy(without_notes);
    return table;
}

#include "kinds.cuh"

#include "core/fluid_tables.h"
#include "core/formula_cases.h"
#include "core/nuclear_table.h"

#include <string>

namespace {

void gas(const double *at, double *f) {
    f[0] = at[0] * at[1] + 0.1 * at[0] * at[0] + at[2];
    f[1] = 1.5 * at[1] + 0.02 * at[1] * at[1] + 0.1 * at[0] + at[2];
}

void stiff_gas(const double *at, double *f) {
    f[0] = 0.5 * at[0] * at[1] + 0.02 * at[0] * at[0] * at[0];
    f[1] = 3 * at[1] + 0.01 * at[0] * at[0];
}

eos_table *gas_table(size_t rank, formula *f, uint64_t *seed) {
    const char *const names[] = {"rho", "T", "Ye"};
    const size_t counts[] = {rank == 2 ? 200U : 60U, rank == 2 ? 150U : 50U, 20};
    double nodes[EOS_MAX_RANK][200];
    eos_variable axes[EOS_MAX_RANK] = {}, fields[2] = {};
    for (size_t a = 0; a < rank; a++) {
        jittered_nodes(nodes[a], counts[a], 0.5, 40, true, seed);
        axes[a] = {names[a], nullptr, nodes[a], counts[a], 0, 0, nullptr};
    }
    fields[0].name = "P";
    fields[1].name = "e";
    return table_from(rank, axes, 2, fields, f);
}

} // namespace

eos_table *table_named(const char *name, uint64_t *seed) {
    static const size_t nuclear_nodes[] = {60, 50, 20};
    const std::string s = name;
    if (s == "gas" || s == "3-D gas")
        return gas_table(s == "gas" ? 2 : 3, gas, seed);
    if (s == "stiff gas")
        return gas_table(2, stiff_gas, seed);
    if (s == "nuclear")
        return table_nuclear(3, nuclear_nodes, 100, "included");
    if (s == "holes")
        return table_rough(2, ROUGH_HOLES, seed);
    if (s == "van der Waals")
        return table_van_der_waals(100, 0.6);
    return s.find("formula:") == 0 ? table_in(name, nullptr) : table_bundled(name, nullptr);
}

const std::vector<kind> &all_kinds() {
    using O = eos_plan_options;
    static const std::pair consistent{&O::method, "consistent"}, logs{&O::log, "rho,T,P,e"};
    static const std::vector<interval> shocked = {{1000, 6000}, {100, 1e5}};
    // clang-format off
    static const std::vector<kind> kinds = {
        {"basic: forward", ONE_TABLE, {"gas"}, "rho,T", "P,e"},
        {"basic: inverse", ONE_TABLE, {"gas"}, "rho,e", "T,P"},
        {"basic: log", ONE_TABLE, {"gas"}, "rho,T", "P,e", {logs}},
        {"basic: cubic", ONE_TABLE, {"gas"}, "rho,T", "P", {{&O::method, "cubic"}}},
        {"basic: nearest", ONE_TABLE, {"gas"}, "rho,T", "P", {{&O::method, "nearest"}}},
        {"basic: derivatives", ONE_TABLE, {"gas"}, "rho,T", "dP/drho,de/dT"},
        {"basic: derived", ONE_TABLE, {"gas"}, "rho,e", "cs,cv"},
        {"basic: 3-D", ONE_TABLE, {"3-D gas"}, "rho,T,Ye", "P,e", {{&O::log, "rho,T,P"}}},
        {"basic: 3-D inverse", ONE_TABLE, {"3-D gas"}, "rho,e,Ye", "T"},
        {"basic: float storage", ONE_TABLE, {"gas"}, "rho,T", "P,e", {{&O::storage, "float"}}},
        {"basic: materials", MATERIAL_SET, {"gas", "gas", "gas", "gas"}, "rho,T", "P"},
        {"basic: thrust", ONE_TABLE, {"gas"}, "rho,T", "P", {{&O::search, "thrust"}}},
        {"basic: holes and bumps", ONE_TABLE, {"holes"}, "rho,e", "T"},

        {"state: rho,e", FROM_RHO_E, {"gas"}, "rho,e", nullptr},
        {"state: rho,T, log, holes, floor", FROM_RHO_T, {"holes"}, "rho,T", nullptr,
         {logs, {&O::floor, "P=2,cs=2"}}},
        {"state: rho,e,Ye", FROM_RHO_E, {"nuclear"}, "rho,e,Ye", nullptr, {}, "nb,T,Ye"},
        {"state: formula", FROM_RHO_E, {METAL}, "rho,e", nullptr, {}, "rho,T", shocked},

        {"quantity: safe:cs", ONE_TABLE, {"holes"}, "rho,e", "P,safe:cs"},
        {"quantity: s,a,g", ONE_TABLE, {"gas"}, "rho,T", "s,a,g"},
        {"quantity: given s", ONE_TABLE, {"gas"}, "rho,s", "T,P", {}, "rho,T"},
        {"quantity: relativistic", ONE_TABLE, {"nuclear"}, "nb,T,Ye",
         "relativistic:cs,cs2,energy_density,mu_l"},
        {"option: floor", ONE_TABLE, {"gas"}, "rho,e", "P,cs", {{&O::floor, "P=2,cs=2"}}},
        {"option: log=auto", ONE_TABLE, {"saha-hydrogen"}, "rho,e", "T,P", {{&O::log, "auto"}},
         "rho,T"},

        {"formula: ideal-gas", ONE_TABLE, {AIR}, "rho,e", "T,P,cs,s", {}, "rho,T"},
        {"formula: stiffened-gas", ONE_TABLE, {STIFF_WATER}, "rho,e", "T,P,cs,s", {}, "rho,T"},
        {"formula: us-up", ONE_TABLE, {METAL}, "rho,e", "T,P,cs,s", {}, "rho,T"},
        {"formula: jwl", ONE_TABLE, {EXPLOSIVE}, "rho,e", "T,P,cs,s", {}, "rho,T"},
        {"formula: tillotson", ONE_TABLE, {ROCK}, "rho,e", "T,P,cs", {}, "rho,T"},
        {"formula: jwl from P,T", ONE_TABLE, {EXPLOSIVE}, "P,T", "rho,e", {}, "rho,T", shocked},

        {"consistent: rho,T", ONE_TABLE, {"ideal-gas"}, "rho,T", "P,e,s,cs", {consistent}},
        {"consistent: water from P,h", ONE_TABLE, {"water"}, "P,h", "T,rho,quality", {consistent},
         "rho,T"},
        {"phases: water from rho,e", ONE_TABLE, {"water"}, "rho,e", "T,P,quality", {}, "rho,T"},
        {"phases: Maxwell", ONE_TABLE, {"van der Waals"}, "rho,T", "P,cs,quality",
         {{&O::phases, "equilibrium"}}},
        {"pair: P,h", ONE_TABLE, {"gas"}, "P,h", "rho,T", {}, "rho,T"},

        {"mixture: partial pressure", MIXTURE, {"gas", "stiff gas"}, "rho,e", "T,P,cs",
         {{&O::mix, "partial-pressure"}}, "rho,T", {{4, 40}, {0.5, 40}}},
        {"mixture: equilibrium of tables", MIXTURE, {"gas", "stiff gas"}, "rho,e",
         "T,P,cs,volume1", {}, "P,T", {{12, 150}, {1, 20}}},
        {"mixture: equilibrium of formulas", MIXTURE, {STIFF_WATER, AIR}, "rho,e",
         "T,P,cs,volume1", {}, "P,T", {{1e5, 1e11}, {300, 1e5}}},
    };
    // clang-format on
    return kinds;
}

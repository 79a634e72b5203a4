#include "scenes.h"

#include "core/formula_cases.h"
#include "core/nuclear_table.h"

eos_table *scene_nuclear_table(void) {
    return table_nuclear(3, (size_t[]){6, 3, 2}, 30, "included");
}

#define ASK(...)                                                                                   \
    { .size = sizeof(eos_plan_options), __VA_ARGS__ }
#define EQUILIBRIUM .phases = "equilibrium"
#define CONSISTENT .method = "consistent"

const scene scenes[SCENES] = {
    {{"smooth.csv"}, ASK(.get = "s,a,g,cs2", .log = "auto", .floor = "cs2=9"), {3, 3}},
    {{"nuclear"},
     ASK(.given = "rho,e,Ye", .get = "relativistic:cs,energy_density,safe:cs"),
     {5e14, 0.34, 0.2}},
    {{"nuclear"}, ASK(.given = "nb,T,mu_l", .get = "Ye,rho", .log = "auto"), {0.5, 9, 1}},
    {{"smooth.csv"}, ASK(.given = "P,h", .get = "rho,T,dT/dh"), {22, 20}},
    {{"smooth.csv"}, ASK(.given = "P,e", .get = "rho,cs", .method = "cubic"), {22, 15}},
    {{"loops.csv"}, ASK(.get = "P,cs,a", CONSISTENT, .outside = "extrapolate"), {1, 1.1}},
    {{"loops.csv"}, ASK(.given = "P,h", .get = "T,quality", CONSISTENT, EQUILIBRIUM), {0.8, 1.9}},
    {{"loops.csv"}, ASK(.given = "rho,e", .get = "P,safe:cs,quality", EQUILIBRIUM), {1, 0.5}},
    {{"phases.csv"}, ASK(.given = "P,quality", .get = "T,rho,cs"), {5, 0.5}},
    {{AIR}, ASK(.given = "P,s", .get = "rho,g,cs"), {1e5, 4000}},
    {{STIFF_WATER}, ASK(.given = "rho,e", .get = "P,s,safe:cs", .floor = "P=0"), {1000, 1e6}},
    {{METAL}, ASK(.given = "P,h", .get = "rho,T,cs"), {1e10, 5e6}},
    {{EXPLOSIVE}, ASK(.given = "rho,s", .get = "P,a,cp"), {1000, 8000}},
    {{ROCK}, ASK(.given = "P,T", .get = "rho,safe:cs"), {1e10, 5000}},
    {{STIFF_WATER, AIR}, ASK(.given = "rho,e", .get = "T,P,cs,volume1"), {300, 1e6, 0.5, 0.5}},
    {{"smooth.csv", "smooth.csv"}, ASK(.given = "rho,e", .get = "P,cs,e2"), {3, 15, 0.3, 0.7}},
    {{ROCK, AIR},
     ASK(.given = "rho,e", .get = "T,P,cs", .mix = "partial-pressure", .floor = "P=0"),
     {3000, 2e7, 0.9, 0.1}}};

const model_scene model_scenes[MODEL_SCENES] = {
    {METAL, "units=cgs; floor=P=0; device=external", {3, 1e10}},
    {"phases.csv", "log=auto; device=external", {5, 40}}};

/* The last two leave their tables. */
const path_scene path_scenes[PATH_SCENES] = {
    {METAL, "hugoniot", "P=0,T=300,porosity=0.1", "up=500"},
    {"nuclear", "isentrope", "nb=0.1,T=3,Ye=0.2", "P=20"},
    {"loops.csv", "isotherm", "rho=0.1,T=0.9", "rho=9"},
    {"smooth.csv", "isobar", "P=22,e=15", "T=90"}};

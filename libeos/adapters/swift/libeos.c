/* The calls of libeos.h. */
#include <config.h>

#include "equation_of_state.h"

#include <eos/state.h>
#include <stdio.h>

/* By material id, in SWIFT's internal units. */
static eos_model *models[1000];
static eos_model_view views[1000];
static _Thread_local eos_hint hint;

void libeos_load(const struct SESAME_params *material, const char *path,
                 const struct unit_system *units, struct swift_params *params) {
    const int id = material->mat_id;
    char name[64], chosen[PARSER_MAX_LINE_SIZE] = "", options[sizeof chosen + 300];
    snprintf(name, sizeof name, "EoS:libeos_options_%d", id);
    if (parser_does_param_exist(params, name))
        parser_get_param_string(params, name, chosen);
    snprintf(options, sizeof options,
             "outside=extrapolate,T.below=clamp; %s; device=cpu; "
             "units=cgs,mass=%.17g g,length=%.17g cm,time=%.17g s,temperature=%.17g K",
             chosen, units->UnitMass_in_cgs, units->UnitLength_in_cgs, units->UnitTime_in_cgs,
             units->UnitTemperature_in_cgs);
    eos_model **model = &models[id];
    const eos_plan *plan;
    eos_model_destroy(*model);
    if (eos_model_open(model, path, options) || eos_model_get_plan(*model, "rho,e", &plan) ||
        eos_model_get_plan(*model, "rho,s", &plan) || eos_model_get_plan(*model, "rho,P", &plan) ||
        eos_model_get_plan(*model, "P,T", &plan) || eos_model_get_view(*model, &views[id]))
        error("libeos: material %d: %s", id, eos_last_error());
}

/* By the flags, since SWIFT is built with -ffast-math and cannot see a NaN. */
static void check(uint32_t flags, const char *given, float x, float y,
                  const struct SESAME_params *material) {
    if (flags & EOS_FLAG_WRONG_VIEW)
        error("libeos: a particle's material is not enabled in the parameter file");
    if (flags & (EOS_FLAG_HOLE | EOS_FLAG_BAD_INPUT | EOS_FLAG_ERROR))
        error("libeos: material %d has no state at (%s) = (%g, %g)", material->mat_id, given, x, y);
}

/* SWIFT asks for a particle's pressure and then for its sound speed. One lookup gives both. */
static _Thread_local struct {
    const struct SESAME_params *material;
    float rho, e, cs;
} last;

float libeos_P_from_rho_e(float rho, float e, const struct SESAME_params *material) {
    const eos_state state = eos_state_from_rho_e_near(&views[material->mat_id], rho, e, &hint);
    check(state.flags, "rho, e", rho, e, material);
    last.material = material, last.rho = rho, last.e = e, last.cs = (float)state.cs;
    return state.P > 0 ? (float)state.P : 0; /* SWIFT's materials bear no tension */
}

float libeos_cs_from_rho_e(float rho, float e, const struct SESAME_params *material) {
    if (last.material != material || last.rho != rho || last.e != e)
        libeos_P_from_rho_e(rho, e, material);
    return last.cs;
}

float libeos_P_from_rho_s(float rho, float s, const struct SESAME_params *material) {
    return libeos_P_from_rho_e(rho, libeos_e_from_rho_s(rho, s, material), material);
}

#define DEFINE_CALL(member, given)                                                                 \
    float libeos_##member##_from_rho_##given(float rho, float x,                                   \
                                             const struct SESAME_params *material) {               \
        const eos_state state =                                                                    \
            eos_state_from_rho_##given##_near(&views[material->mat_id], rho, x, &hint);            \
        check(state.flags, "rho, " #given, rho, x, material);                                      \
        return (float)state.member;                                                                \
    }

DEFINE_CALL(T, e)
DEFINE_CALL(s, e)
DEFINE_CALL(e, s)
DEFINE_CALL(cs, s)
DEFINE_CALL(e, P)
DEFINE_CALL(s, P)
DEFINE_CALL(cs, P)

float libeos_rho_from_P_T(float P, float T, const struct SESAME_params *material) {
    const eos_state state = eos_state_from_P_T(&views[material->mat_id], P, T);
    check(state.flags, "P, T", P, T, material);
    return (float)state.rho;
}

/* Steps away from the guess by 2%, to each side in turn, and bisects the first step that crosses.
 */
float libeos_rho_from_P_e(float P, float e, float guess, float otherwise,
                          const struct SESAME_params *material) {
    const int starts_low = libeos_P_from_rho_e(guess, e, material) < P;
    float reached[2] = {guess, guess};
    for (int step = 0; P > 0 && reached[1] < 10 * guess; step++) {
        float near = reached[step % 2], far = step % 2 ? near * 1.02F : near / 1.02F;
        reached[step % 2] = far;
        if ((libeos_P_from_rho_e(far, e, material) < P) == starts_low)
            continue;
        for (int halving = 0; halving < 18; halving++) {
            const float middle = (near + far) / 2;
            *((libeos_P_from_rho_e(middle, e, material) < P) == starts_low ? &near : &far) = middle;
        }
        return near;
    }
    return otherwise;
}

// Athena++'s general equation of state, answered by libeos. This file goes into src/eos/general/;
// docs/athena.md in libeos has the steps.
#include "../../athena.hpp"
#include "../../parameter_input.hpp"
#include "../eos.hpp"

#include <eos/state.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>

namespace {

eos_model *model; // one for all MeshBlocks, in the code's units
eos_model_view material;
thread_local eos_hint hint;

void stop(const std::string &cause) {
    std::stringstream message;
    message << "### FATAL ERROR in libeos\n" << cause << '\n';
    ATHENA_ERROR(message);
}

// Athena++'s floors would hide a NaN, and the run would go on.
inline void check(uint32_t flags, Real rho, const char *name, Real value) {
    if (flags & (EOS_FLAG_HOLE | EOS_FLAG_BAD_INPUT | EOS_FLAG_ERROR)) {
        char cause[100];
        std::snprintf(cause, sizeof cause, "the table has no state at rho = %g, %s = %g", rho, name,
                      value);
        stop(cause);
    }
}

} // namespace

void EquationOfState::InitEosConstants(ParameterInput *pin) {
    if (model)
        return;
    std::ostringstream options;
    options.precision(17);
    options << "outside=extrapolate; ";
    if (pin->DoesParameterExist("hydro", "eos_options"))
        options << pin->GetString("hydro", "eos_options");
    options << "; device=cpu; units=cgs,mass=" << rho_unit_
            << " g,time=" << std::sqrt(double(rho_unit_) / egas_unit_) << " s";
    const std::string path = pin->GetString("hydro", "eos_file_name");
    const eos_plan *plan;
    if (eos_model_open(&model, path.c_str(), options.str().c_str()) ||
        eos_model_get_plan(model, "rho,e", &plan) || eos_model_get_plan(model, "rho,P", &plan) ||
        eos_model_get_view(model, &material))
        stop(eos_last_error());
}

Real EquationOfState::PresFromRhoEg(Real rho, Real egas) {
    const eos_state s = eos_state_from_rho_e_near(&material, rho, egas / rho, &hint);
    check(s.flags, rho, "egas", egas);
    return std::max(Real(s.P), pressure_floor_); // the Riemann solvers know no tension
}

Real EquationOfState::EgasFromRhoP(Real rho, Real pres) {
    const eos_state s = eos_state_from_rho_P_near(&material, rho, pres, &hint);
    check(s.flags, rho, "P", pres);
    return Real(rho * s.e);
}

// HLLC also asks at trial states that it then discards, so this call is not checked.
Real EquationOfState::AsqFromRhoP(Real rho, Real pres) {
    const double cs = eos_state_from_rho_P_near(&material, rho, pres, &hint).cs;
    return Real(cs * cs);
}

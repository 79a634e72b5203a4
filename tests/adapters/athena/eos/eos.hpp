#pragma once

#include "../athena.hpp"
#include "../parameter_input.hpp"

struct EquationOfState {
    Real rho_unit_, egas_unit_, pressure_floor_;

    void InitEosConstants(ParameterInput *pin);
    Real PresFromRhoEg(Real rho, Real egas);
    Real EgasFromRhoP(Real rho, Real pres);
    Real AsqFromRhoP(Real rho, Real pres);
};

"""Water in phase equilibrium, from CoolProp's implementation of IAPWS-95."""

from __future__ import annotations

import math

from CoolProp import CoolProp

WATER = CoolProp.AbstractState("HEOS", "Water")
ONE_PHASE = CoolProp.AbstractState("HEOS", "Water")
ONE_PHASE.specify_phase(CoolProp.iphase_gas)  # which only keeps it from looking for two
CRITICAL_DENSITY = 322.0
CRITICAL_TEMPERATURE = 647.096


def saturated(quality: int, t: float) -> tuple[float, float, float, float]:
    """Volume and energy of saturated liquid (0) or vapour (1), and their slopes in T."""
    WATER.update(CoolProp.QT_INPUTS, quality, t)
    v = 1 / WATER.rhomass()
    dv = -v * v * WATER.first_saturation_deriv(CoolProp.iDmass, CoolProp.iT)
    return v, WATER.umass(), dv, WATER.first_saturation_deriv(CoolProp.iUmass, CoolProp.iT)


def mixture_sound_speed(rho: float, t: float, p: float) -> float:
    """The slope of the isentrope when the phases stay in equilibrium.

    Pressure depends on temperature alone, which leaves cs^2 = T (dP/dT)^2 / (rho^2 cv).
    """
    v0, e0, dv0, de0 = saturated(0, t)
    v1, e1, dv1, de1 = saturated(1, t)
    quality = (1 / rho - v0) / (v1 - v0)
    dquality = -(dv0 + quality * (dv1 - dv0)) / (v1 - v0)
    cv = de0 + quality * (de1 - de0) + (e1 - e0) * dquality
    clapeyron = ((e1 - e0) / (v1 - v0) + p) / t
    return clapeyron / rho * math.sqrt(t / cv)


def state(rho: float, t: float) -> tuple[float, ...]:
    """P, e, s and cs."""
    WATER.update(CoolProp.DmassT_INPUTS, rho, t)
    p, e, s = WATER.p(), WATER.umass(), WATER.smass()
    mixed = WATER.phase() == CoolProp.iphase_twophase
    return p, e, s, mixture_sound_speed(rho, t, p) if mixed else WATER.speed_sound()


def saturation(t: float) -> tuple[float, float, float]:
    """P, and the densities of the vapour and the liquid."""
    if t >= CRITICAL_TEMPERATURE:
        return WATER.p_critical(), CRITICAL_DENSITY, CRITICAL_DENSITY
    densities = [1 / saturated(quality, t)[0] for quality in (1, 0)]
    WATER.update(CoolProp.QT_INPUTS, 1, t)
    return WATER.p(), densities[0], densities[1]


def metastable(rho: float, t: float) -> tuple[float, ...] | None:
    """P, e, s and cs of the formulation's one phase, or None where that has no sound."""
    ONE_PHASE.update(CoolProp.DmassT_INPUTS, rho, t)
    cs = ONE_PHASE.speed_sound()
    return (ONE_PHASE.p(), ONE_PHASE.umass(), ONE_PHASE.smass(), cs) if cs > 0 else None


def region(rho: float, t: float) -> str:
    if t >= CRITICAL_TEMPERATURE:
        return "supercritical"
    WATER.update(CoolProp.DmassT_INPUTS, rho, t)
    if WATER.phase() == CoolProp.iphase_twophase:
        return "two-phase"
    return "liquid" if rho > CRITICAL_DENSITY else "vapour"

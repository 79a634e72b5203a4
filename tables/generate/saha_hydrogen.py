"""Writes saha-hydrogen.csv: ideal atoms, protons and electrons in equilibrium with radiation."""

from __future__ import annotations

import math

import columns

DESCRIPTION = """
    Atomic hydrogen with Saha ionisation and black-body radiation.
    No molecules, excited states, degeneracy or Coulomb forces.
    Energy is zero for atoms at rest; entropy leaves out the proton's spin.
    Written by tables/generate/saha_hydrogen.py.
"""
BOLTZMANN = 1.380649e-23
PLANCK = 6.62607015e-34
LIGHT = 299792458.0
ELECTRON_MASS = 9.1093837e-31
ATOM_MASS = 1.6735328e-27
BINDING_ENERGY = 13.598434 * 1.602176634e-19
RADIATION = 8 * math.pi**5 * BOLTZMANN**4 / (15 * (PLANCK * LIGHT) ** 3)
R = BOLTZMANN / ATOM_MASS


def states_per_atom(mass: float, rho: float, t: float) -> float:
    """The volume for each nucleus, in cubes of a particle's thermal wavelength."""
    return ATOM_MASS / rho * math.pow(2 * math.pi * mass * BOLTZMANN * t / PLANCK**2, 1.5)


def state(rho: float, t: float) -> tuple[float, ...]:
    binding = BINDING_ENERGY / (BOLTZMANN * t)
    electron_states = states_per_atom(ELECTRON_MASS, rho, t)
    saha = electron_states * math.exp(-binding)
    x = 2 / (1 + math.sqrt(1 + 4 / saha))
    neutral = x * x / saha  # 1 - x, without the cancellation
    radiation = RADIATION * t**4 / rho

    nucleus_states = states_per_atom(ATOM_MASS, rho, t)
    gas_entropy = (
        neutral * math.log(2 * nucleus_states / neutral)
        + x * math.log(nucleus_states / x)
        + x * math.log(2 * electron_states / x)
        + 2.5 * (1 + x)
    )

    response = x * neutral / (1 + neutral)  # dx / d ln(saha)
    heat = 1.5 + binding  # d ln(saha) / d ln(T)
    dp_drho = R * t * (1 + x - response)
    dp_dt_per_rho = R * (1 + x + response * heat) + 4 * radiation / (3 * t)
    cv = R * (1.5 * (1 + x) + response * heat**2) + 4 * radiation / t
    return (
        rho * (R * t * (1 + x) + radiation / 3),
        R * t * (1.5 * (1 + x) + x * binding) + radiation,
        R * gas_entropy + 4 * radiation / (3 * t),
        math.sqrt(dp_drho + t * dp_dt_per_rho**2 / cv),
        x,
    )


if __name__ == "__main__":
    # Closer where hydrogen ionises.
    exponents = [k / 80 for k in range(280, 380)] + [k / 40 for k in range(190, 241)]
    temperatures = [float(f"{10**exponent:.3g}") for exponent in exponents]
    titles = (*columns.TITLES, "ionisation (1)")
    columns.write(
        "saha-hydrogen.csv", DESCRIPTION, state, columns.decades(-6, 0), temperatures, 8, titles
    )

"""Writes mie-gruneisen.csv: a solid metal, from one Helmholtz free energy.

    a = vinet(rho) + CV (T - T0 - T ln(T/T0)) + CV GRUNEISEN (1 - RHO0/rho) (T - T0)

The heat capacity is constant, and so is the product of density and the Grueneisen parameter.
"""

from __future__ import annotations

import math

import columns

DESCRIPTION = """
    Mie-Grueneisen solid with round constants close to those of copper. It does not melt.
    Vinet isotherm at 300 K: rho0 = 8930 kg/m^3, K0 = 133 GPa, K0' = 5.3.
    cv = 385 J/kg/K; the Grueneisen parameter is 2 rho0/rho.
    P, e and s are zero at rho0 and 300 K. Written by tables/generate/mie_gruneisen.py.
"""
RHO0 = 8930.0
T0 = 300.0
BULK_MODULUS = 133e9
ETA = 1.5 * (5.3 - 1)
CV = 385.0
GRUNEISEN = 2.0


def vinet(rho: float) -> tuple[float, float, float]:
    """Free energy, pressure and bulk modulus on the reference isotherm."""
    x = (RHO0 / rho) ** (1 / 3)
    growth = math.exp(ETA * (1 - x))
    return (
        9 * BULK_MODULUS / (RHO0 * ETA**2) * (1 - (1 - ETA * (1 - x)) * growth),
        3 * BULK_MODULUS * (1 - x) / x**2 * growth,
        BULK_MODULUS / x**2 * (1 + (ETA * x + 1) * (1 - x)) * growth,
    )


def state(rho: float, t: float) -> tuple[float, ...]:
    free_energy, pressure, modulus = vinet(rho)
    entropy_of_compression = -CV * GRUNEISEN * (1 - RHO0 / rho)
    return (
        pressure + GRUNEISEN * RHO0 * CV * (t - T0),
        free_energy + CV * (t - T0) + T0 * entropy_of_compression,
        CV * math.log(t / T0) + entropy_of_compression,
        math.sqrt(modulus / rho + CV * t * (GRUNEISEN * RHO0 / rho) ** 2),
    )


if __name__ == "__main__":
    densities = [round(RHO0 * 1.008**step) for step in range(-14, 102)]
    temperatures = [round(T0 * 1.1**step) for step in range(-12, 38)]
    columns.write("mie-gruneisen.csv", DESCRIPTION, state, densities, temperatures, 10)

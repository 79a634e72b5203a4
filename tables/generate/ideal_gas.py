"""Writes ideal-gas.csv: a gas with constant heat capacity and the constants of dry air."""

from __future__ import annotations

import math

import columns

DESCRIPTION = """
    Ideal gas with gamma = 1.4 and R = 287.05 J/kg/K, as for dry air.
    Entropy is zero at 1 kg/m^3 and 300 K. Written by tables/generate/ideal_gas.py.
"""
GAMMA = 1.4
R = 287.05


def state(rho: float, t: float) -> tuple[float, ...]:
    cv = R / (GAMMA - 1)
    return rho * R * t, cv * t, cv * math.log(t / 300) - R * math.log(rho), math.sqrt(GAMMA * R * t)


if __name__ == "__main__":
    columns.write(
        "ideal-gas.csv", DESCRIPTION, state, columns.decades(-4, 3), columns.decades(1, 5), 12
    )

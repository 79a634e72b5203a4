"""Writes tests/tables/iapws95.csv: states of water that lie between the nodes of water.csv.

Needs CoolProp and NumPy.
"""

from __future__ import annotations

from pathlib import Path

import columns
import iapws95
import numpy as np
import water
from CoolProp import CoolProp

PATH = Path(__file__).resolve().parents[2] / "tests/tables/iapws95.csv"


def is_near_critical(rho: float, t: float) -> bool:
    return 620 < t < 750 and 120 < rho < 560


def beside_boiling(t: float, offset: float) -> tuple[float, float]:
    """The single phase at the saturation pressure of t, and this far from it."""
    iapws95.WATER.update(CoolProp.PT_INPUTS, iapws95.saturation(t)[0], t + offset)
    return iapws95.WATER.rhomass(), t + offset


def main() -> None:
    random = np.random.default_rng(2)
    points = list(zip(*(water.at_shares(axis, random.random(400)) for axis in (0, 1))))
    points += [beside_boiling(t, 0.02 * (-1) ** k) for k, t in enumerate(range(274, 620, 2))]
    lines = [
        "# IAPWS-95, evaluated with CoolProp by tables/generate/water_reference.py.",
        ",".join((*columns.TITLES, "mixed")),
    ]
    for rho, t in points:
        if not is_near_critical(rho, t):
            row = (rho, t, *iapws95.state(rho, t), iapws95.region(rho, t) == "two-phase")
            lines.append(",".join(columns.number(value, water.DIGITS) for value in row))
    PATH.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()

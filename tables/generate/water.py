"""Writes water.csv, adding nodes one at a time where linear interpolation errs most.

Needs CoolProp and NumPy.
"""

from __future__ import annotations

import bisect
import functools
import math
from collections.abc import Iterable, Iterator, Sequence

import columns
import iapws95
import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

DESCRIPTION = """
    Fluid water in phase equilibrium, from the IAPWS-95 formulation of the International
    Association for the Properties of Water and Steam (W. Wagner and A. Pruss,
    J. Phys. Chem. Ref. Data 31, 387, 2002), evaluated with CoolProp (I. H. Bell, J. Wronski,
    S. Quoilin and V. Lemort, Ind. Eng. Chem. Res. 53, 2498, 2014).
    Where liquid and vapour coexist, cs is the equilibrium sound speed of the mixture.
    States above 1 GPa or beyond the melting curve are extrapolations of the fluid.
    The comments after the rows hold the saturation curve, and the metastable states beside it.
    e and s are zero for the liquid at the triple point. Written by tables/generate/water.py.
"""
NODE_BUDGET = 22400
DIGITS = 13  # the consistent method takes cs from second differences

# Beyond the cells that the saturation curve cuts, how many nodes get their metastable state, so
# that a corner of such a cell has neighbours on both sides to take its derivatives from.
MARGIN = 2

# The grid starts from its ends and the states for which IAPWS publishes check values.
FIRST_DENSITIES = (
    *(0.001, 0.241, 0.435, 4.532, 52.615, 358, 838.025),
    *(870.769, 996.556, 1005.308, 1084.564, 1188.202, 1200),
)
FIRST_TEMPERATURES = (273.16, 275, 300, 450, 500, 625, 647, 900, 1273)

# e and s pass through zero, so their errors are relative to at least these.
LEAST_SCALES = np.array([0, 1e5, 1e3, 0])
# No grid resolves the jump in cs at the phase boundary; it must not draw every node.
GREATEST_ERROR = 0.03

# SHARES[axis][k] is the part of an axis that lies below SPANS[axis][k]. Density counts half by its
# logarithm, for the vapour, and half by its value, for the liquid; temperature by its logarithm.
EVEN = np.linspace(0, 1, 4001)
SPANS = [np.geomspace(n[0], n[-1], EVEN.size) for n in (FIRST_DENSITIES, FIRST_TEMPERATURES)]
SHARES = [(EVEN + (SPANS[0] - SPANS[0][0]) / np.ptp(SPANS[0])) / 2, EVEN]


def share(axis: int, value: float) -> float:
    return float(np.interp(value, SPANS[axis], SHARES[axis]))


def at_shares(axis: int, shares: Array) -> Array:
    """The values below which the given shares of an axis lie."""
    return np.asarray(np.interp(shares, SHARES[axis], SPANS[axis]))


def errors(approximate: Array, exact: Array) -> Array:
    """Relative errors of rows of P, e, s and cs."""
    return np.asarray(abs(approximate - exact) / np.maximum(abs(exact), LEAST_SCALES))


@functools.cache
def line(axis: int, value: float) -> Array:
    """States along the other axis."""
    others = at_shares(1 - axis, np.linspace(0.0005, 0.9995, 1000))
    return np.array([iapws95.state(*((x, value) if axis else (value, x))) for x in others])


@functools.cache
def split(axis: int, low: float, high: float) -> tuple[float, float]:
    """What halving a cell gains, and a round number near its middle."""
    middle = float(at_shares(axis, np.array((share(axis, low) + share(axis, high)) / 2)))
    node = round(middle, -math.floor(math.log10(min(middle - low, high - middle) / 2)))
    weight = (node - low) / (high - low)
    error = errors((1 - weight) * line(axis, low) + weight * line(axis, high), line(axis, node))
    mean_square = float(np.mean(np.minimum(error, GREATEST_ERROR) ** 2))
    return mean_square * (share(axis, high) - share(axis, low)), node


def grid() -> tuple[list[float], list[float]]:
    axes: tuple[list[float], list[float]] = (list(FIRST_DENSITIES), list(FIRST_TEMPERATURES))
    while (len(axes[0]) + 1) * (len(axes[1]) + 1) <= NODE_BUDGET:
        offers = []
        for axis, nodes in enumerate(axes):
            gain, node = max(split(axis, *cell) for cell in zip(nodes, nodes[1:]))
            offers.append((gain / len(axes[1 - axis]), axis, node))
        _, axis, node = max(offers)
        axes[axis].append(node)
        axes[axis].sort()
    return axes


def note(rows: Iterable[Sequence[float]]) -> str:
    return "\n".join(" ".join(columns.number(value, DIGITS) for value in row) for row in rows)


def metastable_rows(densities: list[float], temperatures: list[float]) -> Iterator[list[float]]:
    """The nodes inside the curve that lie beside either of its branches."""
    curve = [iapws95.saturation(t) for t in temperatures]
    for j, t in enumerate(temperatures):
        _, vapour, liquid = curve[j]
        _, next_vapour, next_liquid = curve[min(j + 1, len(curve) - 1)]
        inside = [i for i, rho in enumerate(densities) if vapour < rho < liquid]
        last_vapour = bisect.bisect(densities, next_vapour) + MARGIN
        first_liquid = bisect.bisect(densities, next_liquid) - 1 - MARGIN
        for i in inside:
            state = iapws95.metastable(densities[i], t)
            if state and not last_vapour < i < first_liquid:
                yield [densities[i], t, *state]


def write(densities: list[float], temperatures: list[float]) -> None:
    boiling = [t for t in temperatures if t < iapws95.CRITICAL_TEMPERATURE]
    notes = {
        "libeos_phases": "equilibrium",
        "libeos_saturation": note(
            (t, *iapws95.saturation(t)) for t in [*boiling, iapws95.CRITICAL_TEMPERATURE]
        ),
        "libeos_metastable": note(metastable_rows(densities, temperatures)),
    }
    columns.write(
        "water.csv", DESCRIPTION, iapws95.state, densities, temperatures, DIGITS, notes=notes
    )


if __name__ == "__main__":
    write(*grid())

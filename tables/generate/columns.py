"""Writes a model's states on a grid as column text."""

from __future__ import annotations

import sys
import textwrap
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

TITLES = ("rho (kg/m^3)", "T (K)", "P (Pa)", "e (J/kg)", "s (J/kg/K)", "cs (m/s)")

# Takes rho and T; gives a value for each title after the first two.
Model = Callable[[float, float], Sequence[float]]


def decades(first: int, last: int) -> list[float]:
    """Round numbers from 10**first to 10**last, ten to a decade and almost even in the log."""
    steps = (1, 1.25, 1.6, 2, 2.5, 3.2, 4, 5, 6.3, 8)
    nodes = [float(f"{step}e{power}") for power in range(first, last) for step in steps]
    return [*nodes, float(f"1e{last}")]


def number(value: float, digits: int) -> str:
    """The shorter of the plain and the exponent form, since the files have a size budget."""
    rounded = float(f"{value:.{digits}g}")
    mantissa, exponent = f"{rounded:.{digits - 1}e}".split("e")
    return min(f"{rounded:.15g}", f"{mantissa.rstrip('0').rstrip('.')}e{int(exponent)}", key=len)


def write(
    name: str,
    description: str,
    model: Model,
    densities: Sequence[float],
    temperatures: Sequence[float],
    digits: int,
    titles: Sequence[str] = TITLES,
    notes: Mapping[str, str] | None = None,
) -> None:
    """Writes the table `name` to the folder given on the command line, by default tables/."""
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent
    lines = [f"# {line}" for line in textwrap.dedent(description).strip().splitlines()]
    lines.append(",".join(titles))
    for rho in densities:
        for t in temperatures:
            lines.append(",".join(number(value, digits) for value in (rho, t, *model(rho, t))))
    for key, text in (notes or {}).items():
        lines.extend(f"# {key}: {line}" for line in text.splitlines())
    (folder / name).write_text("\n".join(lines) + "\n")

"""Measures the error of lookups in water.csv against IAPWS-95, and prints it as Markdown.

Usage: python3 tables/generate/water_error.py [BUILD_FOLDER]. Needs CoolProp and NumPy.
"""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path

import iapws95
import numpy as np
import water
from numpy.typing import NDArray

POINTS = 200_000
TABLE = Path(__file__).resolve().parent.parent / "water.csv"
BOUNDARY = "phase boundary"
METHODS = ("linear", "cubic", "consistent")


def look_up(program: Path, points: water.Array, method: str) -> water.Array:
    command = [str(program), str(TABLE), "--get", "P,e,s,cs", "--method", method, "--input", "-"]
    text = "".join(f"{rho:.17g} {t:.17g}\n" for rho, t in points)
    rows = subprocess.check_output(command, input=text, text=True).splitlines()[1:]
    return np.loadtxt(rows, delimiter=",", usecols=(2, 3, 4, 5))


def regions(points: water.Array) -> NDArray[np.str_]:
    """Each point's region, or BOUNDARY if its cell has corners inside and outside the dome."""
    lines = [line for line in TABLE.read_text().splitlines() if not line.startswith("#")]
    rho, t = (np.unique(c) for c in np.loadtxt(lines[1:], delimiter=",", usecols=(0, 1)).T)
    mixed = np.array([[iapws95.region(x, y) == "two-phase" for y in t] for x in rho])
    i, j = np.searchsorted(rho, points[:, 0]), np.searchsorted(t, points[:, 1])
    corners = np.sum([mixed[i - di, j - dj] for di in (0, 1) for dj in (0, 1)], axis=0)
    return np.where(corners % 4 == 0, [iapws95.region(*point) for point in points], BOUNDARY)


def short(error: float) -> str:
    return f"{error:.0e}".replace("e-0", "e-").replace("e+00", "").replace("e+0", "e")


def main() -> None:
    program = Path(sys.argv[1] if len(sys.argv) > 1 else "build") / "bin" / "eos-query"
    random = np.random.default_rng(1)
    points = np.column_stack([water.at_shares(axis, random.random(POINTS)) for axis in (0, 1)])
    exact = np.array([iapws95.state(*point) for point in points])
    errors = {m: water.errors(look_up(program, points, m), exact) for m in METHODS}
    where = regions(points)
    print("| Region | Points | Method | P | e | s | cs |\n" + "|---" * 7 + "|")
    for region in ("vapour", "liquid", "supercritical", "two-phase", BOUNDARY):
        inside = where == region
        for method, error in errors.items():
            figures = np.percentile(error[inside], [50, 99, 100], axis=0).T
            cells = " | ".join(" / ".join(map(short, field)) for field in figures)
            print(f"| {region} | {inside.mean():.0%} | {method} | {cells} |")


if __name__ == "__main__":
    main()

"""Building an adapter against the stand-ins for its host, and asking it."""

import subprocess
from pathlib import Path

import numpy as np
from compilers import INCLUDE, ROOT, STRICT, library, run

HERE = Path(__file__).parent
ADAPTERS = ROOT / "libeos/adapters"
GAS = ROOT / "tables/ideal-gas.csv"
R, CV = 287.05, 717.625  # of that gas, in J/kg/K

# Tables that neither host can use, and what the message says.
UNUSABLE = [
    (None, "No such file"),
    ("rho (g/cc),T (K),P (GPa)\n1,1,1\n1,2,2\n2,1,2\n2,2,4\n", "needs e"),
    ("rho,T,P,e\n1,1,1,1\n1,2,2,2\n2,1,2,1\n2,2,4,2\n", "states no units"),
    (
        "rho (g/cc),T (K),Ye,P (GPa),e (J/g)\n"
        + "".join(f"{r},{T},{Ye},{r * T},{T}\n" for r in (1, 2) for T in (1, 2) for Ye in (0, 1)),
        "3 axes",
    ),
]


def build(folder, compiler, *arguments):
    # Forced inlining would take a minute.
    quick = ["-Og", "-Wno-maybe-uninitialized", "-DEOS_INLINE=static inline"]
    run(compiler, *STRICT, *quick, INCLUDE, *arguments, *library(), "-lm", "-o", folder / "host")
    return folder / "host"


def launch(program, parameters, lines=()):
    arguments = [f"{name}={value}" for name, value in parameters.items()]
    text = "".join(" ".join(map(str, line)) + "\n" for line in lines)
    return subprocess.run(
        [program, *arguments], input=text, capture_output=True, text=True, check=False
    )


def answers(result):
    assert result.returncode == 0, result.stderr
    return np.array(result.stdout.split()[1:], dtype=float)


def write_table(path, header, *columns):
    rows = np.column_stack([np.ravel(column) for column in columns])
    np.savetxt(path, rows, delimiter=",", header=header, comments="")
    return path


def write_solid(path, hole=False):
    """P = 100 (rho - 3) + rho T / 1000 in GPa and e = T / 1000 in MJ/kg, which are bilinear."""
    rho, T = np.meshgrid([2.0, 3, 4, 6], [0.0, 1000, 3000])
    P = 100 * (rho - 3) + rho * T / 1000
    P[-1, -1] = np.nan if hole else P[-1, -1]
    return write_table(path, "rho (g/cc),T (K),P (kbar),e (J/g)", rho, T, 10 * P, T)

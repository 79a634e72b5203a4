"""Times `eos-table check` on a 3-D table of production size, and measures its memory.

Usage: python3 tools/eos-table/benchmark.py [BUILD_FOLDER]. Needs NumPy and h5py.

The table has 220 x 180 x 60 nodes and 19 fields. The time includes reading it, and the peak memory
is given as a multiple of the table's.
"""

from __future__ import annotations

import contextlib
import json
import os
import pty
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import h5py
import numpy as np

SHAPE = (60, 180, 220)  # Ye, T, rho
SPOILED_NODES = 50
MOST_SECONDS = 10
MOST_MEMORY = 2
OTHER_FIELDS = (
    *("entropy", "dedt", "dpdrhoe", "dpderho", "gamma", "mu_e", "mu_p", "mu_n"),
    *("muhat", "munu", "Xa", "Xh", "Xn", "Xp", "Abar", "Zbar"),
)


def write_table(path: Path) -> None:
    """A cold polytrope plus an ideal gas, laid out like a stellarcollapse.org table."""
    axes = {
        "ye": np.linspace(0.01, 0.6, SHAPE[0]),
        "logtemp": np.linspace(-2, 2.2, SHAPE[1]),
        "logrho": np.linspace(3, 15, SHAPE[2]),
    }
    ye, log_t, log_rho = np.meshgrid(*axes.values(), indexing="ij")
    rho, thermal = 10**log_rho, 9.6e17 * (1 + ye) * 10**log_t
    cold = 1e14 * rho ** (1 / 3)
    energy = 3 * cold + 1.5 * thermal
    energy[30, 90, :SPOILED_NODES] /= 2
    fields = {
        "logpress": np.log10(rho * (cold + thermal)),
        "logenergy": np.log10(energy + 2e19),
        "cs2": 4 / 3 * cold + 5 / 3 * thermal,
    }
    with h5py.File(path, "w") as file:
        for name, values in {**axes, **fields, "energy_shift": [2e19]}.items():
            file[name] = values
        # Positive fields cost most, since they are tried in both spaces.
        for k, name in enumerate(OTHER_FIELDS):
            file[name] = 2 + np.tanh(log_rho - 3 * log_t + ye - k)


def read_until_closed(terminal: int) -> str:
    shown = b""
    with contextlib.suppress(OSError):
        while chunk := os.read(terminal, 4096):
            shown += chunk
    return shown.decode()


def measure(program: Path, table: Path) -> bool:
    terminal, other_end = pty.openpty()
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        command = [str(program), "check", "--json", str(table)]
        process = subprocess.Popen(command, stdout=output, stderr=other_end)
        os.close(other_end)
        shown = read_until_closed(terminal)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status != 0:
            sys.exit(shown)
        output.seek(0)
        counts = {finding["kind"]: finding["count"] for finding in json.load(output)["findings"]}
    if counts.get("energy-falls-with-temperature") != SPOILED_NODES:
        sys.exit(f"the check should find {SPOILED_NODES} falls in energy, and found {counts}")

    size, peak = table.stat().st_size, usage.ru_maxrss * 1024
    updates = len(re.findall(r"\d+% checking", shown))
    grid = " x ".join(map(str, reversed(SHAPE)))
    print(f"table     {grid}, {3 + len(OTHER_FIELDS)} fields, {size / 1e6:.0f} MB")
    print(f"time      {seconds:.1f} s, reading included (target: under {MOST_SECONDS} s)")
    print(f"CPU time  {usage.ru_utime + usage.ru_stime:.1f} s")
    print(f"memory    {peak / size:.2f} times the table (target: at most {MOST_MEMORY})")
    print(f"progress  {updates} updates on a terminal")
    return seconds < MOST_SECONDS and peak <= MOST_MEMORY * size and updates > 0


def main() -> None:
    build = Path(sys.argv[1] if len(sys.argv) > 1 else "build")
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "table.h5"
        # Written elsewhere, because a child's peak memory starts from that of its parent.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(write_table, table).result()
        if not measure(build / "bin" / "eos-table", table):
            sys.exit("a target was missed")


if __name__ == "__main__":
    main()

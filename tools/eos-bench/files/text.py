"""Times column text against NumPy and SciPy, and checks that the results agree.

    python3 tools/eos-bench/files/text.py build [--rows N] [--points N] [--nodes N]

Times are CPU time in one thread, with the files in the page cache. Reading is the best of several
alternating runs, and for libeos includes finding the grid and building the table.

--rows times reading a table in several number formats, beside numpy.loadtxt. --points times
eos-query on text points with two fields, beside a SciPy script that does the same. --nodes times
eos-convert writing three fields as CSV, beside eos-query printing as many numbers.
"""

from __future__ import annotations

import argparse
import ctypes
import functools
import math
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

# The same work as eos-query: read, clamp, interpolate every field, and write so as to lose nothing.
SCIPY_SCRIPT = """
import sys
import numpy as np
from scipy.interpolate import RegularGridInterpolator
table = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
rho, T = np.unique(table[:, 0]), np.unique(table[:, 1])
lookup = RegularGridInterpolator((rho, T), table[:, 2:].reshape(rho.size, T.size, -1))
points = np.loadtxt(sys.argv[2], delimiter=",", skiprows=1)
answers = lookup(np.clip(points, (rho[0], T[0]), (rho[-1], T[-1])))
np.savetxt(sys.stdout.buffer, np.hstack([points, answers]), "%.17g", ",", header="rho,T,P,e")
"""


class Library:
    def __init__(self, build: Path) -> None:
        self.calls = ctypes.CDLL(str(build / "lib" / "libeos.so"))
        self.calls.eos_last_error.restype = ctypes.c_char_p

    def greatest_pressure(self, path: Path) -> float:
        table, least, greatest = ctypes.c_void_p(), ctypes.c_double(), ctypes.c_double()
        if self.calls.eos_table_open(
            ctypes.byref(table), bytes(path), None
        ) or self.calls.eos_table_range(table, b"P", ctypes.byref(least), ctypes.byref(greatest)):
            sys.exit(self.calls.eos_last_error().decode())
        self.calls.eos_table_destroy(table)
        return greatest.value


def write(path: Path, columns: list[Array], number: str, separator: str) -> None:
    titles = separator.join(["rho", "T", "P", "e", "s"][: len(columns)])
    np.savetxt(path, np.column_stack(columns), number, separator, header=titles, comments="")


def write_table(path: Path, rows: int, number: str, separator: str) -> None:
    side = math.isqrt(rows)
    axes = np.geomspace(1e-3, 1e4, side), np.geomspace(10, 1e7, side)
    rho, T = (grid.ravel() for grid in np.meshgrid(*axes, indexing="ij"))
    write(path, [rho, T, 287 * rho * T + 1e3 * rho**2, 717 * T + 1e3 * rho], number, separator)


def greatest_by_numpy(path: Path, separator: str) -> float:
    return float(np.loadtxt(path, delimiter=separator.strip() or None, skiprows=1)[:, 2].max())


def best_times(*readers: Callable[[], float]) -> list[float]:
    best = [math.inf] * len(readers)
    for _ in range(5):
        results = set()
        for index, reader in enumerate(readers):
            start = time.process_time()
            results.add(reader())
            best[index] = min(best[index], time.process_time() - start)
        if len(results) != 1:
            sys.exit(f"the readers disagree: {results}")
    return best


def time_reading(library: Library, folder: Path, rows: int) -> None:
    print(f"Reading a table of {rows} rows (targets: 150 MB/s, twice numpy.loadtxt)")
    print("format          MB  libeos MB/s  numpy MB/s  ratio  time for 10x the rows")
    small, large = folder / "small.txt", folder / "large.txt"
    for number, separator in ("%.17g", ","), ("%.18e", " "), ("%16.8e", " "), ("%.6g", ","):
        write_table(small, rows // 10, number, separator)
        write_table(large, rows, number, separator)
        (tenth,) = best_times(functools.partial(library.greatest_pressure, small))
        own, numpy = best_times(
            functools.partial(library.greatest_pressure, large),
            functools.partial(greatest_by_numpy, large, separator),
        )
        size = large.stat().st_size / 1e6
        print(
            f"{number:7}{separator!r} {size:7.1f} {size / own:12.0f} {size / numpy:11.0f}"
            f" {numpy / own:6.1f} {own / tenth:21.1f}x"
        )


def peak_megabytes(process: int) -> float:
    """getrusage would also count the memory that the child had before its exec."""
    try:
        status = Path(f"/proc/{process}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1e3
    except (OSError, IndexError):
        return 0


def run(command: list[str | Path], output: Path) -> tuple[float, float]:
    """Gives the command's CPU seconds and its peak memory."""
    before, peak = os.times(), 0.0
    with output.open("wb") as file, subprocess.Popen(command, stdout=file) as process:
        while process.poll() is None:
            time.sleep(0.02)
            peak = max(peak, peak_megabytes(process.pid))
    after = os.times()
    if process.returncode:
        sys.exit(f"{command[0]} failed")
    return sum(after[2:4]) - sum(before[2:4]), peak


def time_queries(build: Path, folder: Path, count: int) -> None:
    table, points, answers = (folder / name for name in ("table.csv", "points.csv", "answers.csv"))
    write_table(table, 200 * 200, "%.17g", ",")
    random = np.random.default_rng(1)
    print("\nAnswering text points with P and e (targets: 3x the script, constant memory)")
    print("    points  eos-query s    MB  script s     MB  ratio")
    commands: list[list[str | Path]] = [
        [build / "bin" / "eos-query", table, "--input", points],
        [sys.executable, "-c", SCIPY_SCRIPT, table, points],
    ]
    for size in count // 10, count:
        rho, T = 10 ** random.uniform(-3, 4, size), 10 ** random.uniform(1, 7, size)
        write(points, [rho, T], "%.17g", ",")
        costs, results = [], []
        for command in commands:
            costs.append(run(command, answers))
            results.append(np.loadtxt(answers, delimiter=",", skiprows=1, usecols=(2, 3)))
        if not np.allclose(results[0], results[1], rtol=1e-12, atol=0):
            sys.exit("eos-query and the script disagree")
        (own, own_peak), (script, script_peak) = costs
        print(
            f"{size:10} {own:12.2f} {own_peak:5.0f} {script:9.2f} {script_peak:6.0f}"
            f" {script / max(own, 0.01):6.1f}"
        )


def least_cpu_seconds(command: list[str | Path]) -> float:
    least = math.inf
    for _ in range(5):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(command, check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        least = min(least, sum(after[:2]) - sum(before[:2]))
    return least


def time_writing(build: Path, folder: Path, nodes: int) -> None:
    """Each command writes five numbers of full length on a row."""
    text, table, written = (folder / name for name in ("given.csv", "table.h5", "written.csv"))
    convert, query = build / "bin" / "eos-convert", build / "bin" / "eos-query"
    print("\nWriting a table of three fields as CSV (target: about the speed of eos-query)")
    print("     nodes  eos-convert s  eos-query s  ratio")
    for size in nodes, 10 * nodes:
        side = math.isqrt(size)
        axes = np.geomspace(1e-3, 1e4, side), np.geomspace(10, 1e7, side)
        rho, T = (grid.ravel() for grid in np.meshgrid(*axes, indexing="ij"))
        columns = [rho, T, 287 * rho * T, 717 * T + 1e3 * rho, np.log(T / rho)]
        write(text, columns, "%.17g", ",")
        subprocess.run([convert, text, table, "--force"], check=True)
        own = least_cpu_seconds([convert, table, written, "--force"])
        if not np.array_equal(np.loadtxt(written, delimiter=",", skiprows=1).T, columns):
            sys.exit("the numbers do not read back")
        answers = least_cpu_seconds([query, table, "--random", str(side**2), "--output", written])
        print(f"{side**2:10} {own:14.3f} {answers:12.3f} {own / answers:6.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--rows", type=int, default=1_000_000, help="of the table; 0 to skip")
    parser.add_argument("--points", type=int, default=10_000_000, help="of the query; 0 to skip")
    parser.add_argument("--nodes", type=int, default=200_000, help="to write; 0 to skip")
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.rows:
            time_reading(Library(build), Path(folder), arguments.rows)
        if arguments.points:
            time_queries(build, Path(folder), arguments.points)
        if arguments.nodes:
            time_writing(build, Path(folder), arguments.nodes)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Measures how fast libeos opens each text format, beside numpy.loadtxt where that can read it.

Usage: python3 tools/eos-bench/files/formats.py BUILD_DIR/lib/libeos.so

Each file is generated, and is read from the page cache in one thread. A rate comes from the least
CPU time of several runs, in which the two readers take turns. NumPy reads only the body of a file,
and only where that is a plain matrix. The size of a gzip file is that of its unpacked text.
"""

import argparse
import ctypes
import gzip
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TextIO

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
WIDTH = 500
RANDOM = np.random.default_rng(1)


def values(*shape: int) -> Array:
    return 10.0 ** RANDOM.uniform(-3, 9, shape)


def axis(count: int) -> Array:
    return np.geomspace(1e-3, 1e6, count)


def put(file: TextIO, numbers: Array, form: str, per_line: int, flags: str = "") -> None:
    flat = numbers.ravel().tolist()
    full = len(form % 1.0) * per_line if flags else 0
    for start in range(0, len(flat), per_line):
        line = flat[start : start + per_line]
        file.write((form * len(line) % tuple(line)).ljust(full) + flags + "\n")


def sesame_words(height: int) -> Array:
    return np.concatenate([[WIDTH, height], axis(WIDTH), axis(height), values(3 * WIDTH * height)])


def swift(file: TextIO, height: int) -> None:
    file.write(f"# Material test\n20010203\n{WIDTH} {height}\n")
    put(file, axis(WIDTH), "%.8e ", WIDTH)
    put(file, axis(height), "%.8e ", height)
    put(file, values(WIDTH * height, 4), "%.8e ", 4)


def hm80(file: TextIO, height: int) -> None:
    file.write(f"# Material test\n20010203\n0 9 {2 * height} 0 9 {WIDTH}\n")
    put(file, values(4 * height, WIDTH), "%.6e ", WIDTH)


def sesame_ascii(file: TextIO, height: int) -> None:
    # A table's count has six digits, so this is a library; the last material is read.
    tables = -(-height // 600)
    for material in range(tables, 0, -1):
        words = sesame_words(height // tables)
        file.write(f" 0{material:6d}   301{words.size:6d}   r        0        0   1\n")
        put(file, words, "%15.8E", 5, "11111")


def sesame_ascii2(file: TextIO, height: int) -> None:
    words = sesame_words(height)
    file.write(f"Version 2.0\n0 1 301 {words.size} 0 0 1\n")
    put(file, words, "%23.15E", 5)


def aneos(file: TextIO, height: int) -> None:
    words = sesame_words(height)
    file.write(f" INDEX MATID = 1 NWDS = 0\n RECORD TYPE = 301 NWDS = {words.size}\n")
    put(file, words, "%16.8E", 5)


def compose(file: TextIO, height: int) -> None:
    sizes = {"t": height // 20, "nb": WIDTH, "yq": 10}
    for name, size in sizes.items():
        with Path(file.name).with_suffix("." + name).open("w") as nodes:
            nodes.write(f"1\n{size}\n")
            put(nodes, axis(size), "%.7E", 1)
    file.write("939.565 938.272 1\n")
    indices = np.indices(tuple(sizes.values())).reshape(3, -1).T + 1
    rows = np.hstack([indices, values(len(indices), 7)])
    np.savetxt(file, rows, "%5d%5d%5d" + "%16.8E" * 7 + " 0")


def ionmix(file: TextIO, height: int) -> None:
    count = height // 3
    file.write(f"{count:10d}{WIDTH:10d}\n atomic #s of gases: 1\n relative fractions: 1\n 1\n")
    size = WIDTH * count
    for block in axis(count), axis(WIDTH), values(12 * size), axis(2), values(3 * size):
        put(file, block, "%12.6E", 4)


def perplex(file: TextIO, height: int) -> None:
    file.write(f"|6.6.6\ntest\n2\nP(bar)\n1\n1\n{WIDTH}\nT(K)\n1\n1\n{height // 2}\n8\n")
    file.write(" ".join(f"column{i},J" for i in range(8)) + "\n")
    put(file, values(WIDTH * (height // 2), 8), "%#14.7G ", 8)


def grid(height: int, columns: int) -> Array:
    """Rows of a slow axis, a fast one, and other values."""
    slow, fast = np.meshgrid(axis(height), axis(WIDTH), indexing="ij")
    return np.column_stack([slow.ravel(), fast.ravel(), values(height * WIDTH, columns)])


def nist(file: TextIO, height: int) -> None:
    others = "\t".join(f"Joule-Thomson {i} (K/MPa)" for i in range(11))
    file.write(f"Temperature (K)\tPressure (MPa)\t{others}\tPhase\n")
    count = height * WIDTH // 3
    rows = np.column_stack([100 + np.arange(count), np.ones(count), values(count, 11)])
    np.savetxt(file, rows, "%.2f\t" + "%#.5g\t" * 12 + "liquid")


def hefesto(file: TextIO, height: int) -> None:
    others = " ".join(f"column{i}" for i in range(13))
    file.write(f"test\nP(GPa) T(K) depth_PREM(km) alpha(1e5_K^-1) {others} dominant_phase\n")
    np.savetxt(file, grid(height // 8, 15) ** 0.3, "%25.16f" * 17 + "  ol")


def chabrier(file: TextIO, height: int) -> None:
    file.write("#log T [K]  log P [GPa]  log rho [g/cc]  log U [MJ/kg]  log S [MJ/kg/K]")
    file.write("  d1  d2  d3  d4  grad_ad\n")
    np.savetxt(file, np.log10(grid(height // 3, 8)), "%15.6E" * 10)


def fpeos(file: TextIO, height: int) -> None:
    rows = grid(height // 3, 4)
    form = "f= X N= 1 rho[g/cc]= %10.6f V[A^3]= %16.8e T[K]= %10.4e"
    form += " P[GPa]= %14.3f %9.3f E[Ha]= %18.8f %11.8f"
    np.savetxt(file, np.insert(rows, 1, 1 / rows[:, 0], axis=1), form)


def militzer(file: TextIO, height: int) -> None:
    rows = grid(height // 3, 4)
    form = "rs= %.6e  rhoHHe(g/cc)= %.6e  T(K)= %.4e  E(eV/el)= %10.6f  P(GPa)= %13.6f"
    form += "  F(eV/el)= %12.6f  S(kb/el)= %10.6f"
    np.savetxt(file, np.insert(rows, 0, rows[:, 0] ** (-1 / 3), axis=1), form)


def lorene(file: TextIO, height: int) -> None:
    nb = axis(height * WIDTH * 2 // 3)
    file.write(f"#\n{nb.size}\n#\n")
    np.savetxt(file, np.column_stack([nb, 1.7e15 * nb, nb]), "    1" + "%25.15E" * 3)


def rns(file: TextIO, height: int) -> None:
    nb = 1e30 * axis(height * WIDTH * 2 // 3)
    file.write(f"{nb.size}\n")
    np.savetxt(file, np.column_stack([1.7e-24 * nb, nb, nb, nb]), "%.5e %.5e %.15e %.15e")


def scvh(file: TextIO, height: int) -> None:
    for isotherm in np.log10(grid(height // 2, 10)).reshape(-1, WIDTH, 12):
        file.write(f" {isotherm[0, 0]:.4f} {WIDTH}\n")
        np.savetxt(file, isotherm[:, 1:], "%6.2f" + "%13.5E" * 2 + "%9.4f" * 8)


def opal(file: TextIO, height: int) -> None:
    file.write(" X= 1.000 Z= .0000\n Number fractions: H= 1\n\n")
    for isochore in grid(height // 2, 11).reshape(-1, WIDTH, 13):
        file.write(f"    1{WIDTH:5d} 0 0  density(g/cc)= {isochore[0, 0]:.7E}\n T6\n\n")
        np.savetxt(file, isochore[:, 1:], "%11.4E" * 12)
    file.write("    0    0\n")


def helmholtz(file: TextIO, height: int) -> None:
    rows = grid(height // 8, 7)
    temperature, density = rows[:, 0].copy(), rows[:, 1].copy()
    slope = 8.31446e7 * temperature / density
    rows[:, 0], rows[:, 1] = slope * density * np.log(density / 1e7), slope
    rows[:, 3], rows[:, 5] = -slope / density, slope / temperature
    np.savetxt(file, rows, "%25.16E" * 9)
    put(file, values(3 * len(rows), 4), "%25.16E", 4)


def isale(file: TextIO, height: int) -> None:
    file.write(f"#ANTAB\n{height} {WIDTH}\n300 1000 1e5\n")
    put(file, np.concatenate([axis(height), values(3 * WIDTH * height), axis(WIDTH)]), "%20.12E", 4)


def gadget(file: TextIO, height: int) -> None:
    put(file, sesame_words(height)[: 2 + WIDTH + height], "%16.8E", 5)
    put(file, np.ones(3 * WIDTH * height) * np.pi, "%16.8E", 5)


def multi(file: TextIO, height: int) -> None:
    file.write(f" 10010301      DIR.  TOTAL EOS{WIDTH:15.8E}{2 * height:15.8E}\n")
    put(file, sesame_words(2 * height)[2 : -2 * WIDTH * height], "%15.8E", 4)


def hyades(file: TextIO, height: int) -> None:
    words = sesame_words(2 * height)[: -2 * WIDTH * height]
    file.write(f"test\n1 1.0 1.0 1.0 {words.size}\n")
    put(file, words, "%15.8E", 5)


def rgp(file: TextIO, height: int) -> None:
    file.write("$$$$HEADER\n$$$$DATA\n$$$TEST\n$$SUPER_TABLE\n9\n")
    count = height // 3
    for table in range(1, 10):
        file.write(f"$TABLE_{table}\n{WIDTH} {count}\n")
        for block in axis(WIDTH), axis(count), values((WIDTH + 2) * count):
            put(file, block, "\t%.7E", 5)


def athena_text(file: TextIO, height: int) -> None:
    file.write(f"3 {2 * height} {WIDTH}\n0 9\n0 9\n1 1.5 1.5\n")
    put(file, np.log10(values(6 * height, WIDTH)), "%.4e ", WIDTH)


def swift_gzip(file: TextIO, height: int) -> None:
    with gzip.open(file.buffer, "wt", 6) as packed:
        swift(packed, height)


@dataclass
class Format:
    write: Callable[[TextIO, int], None]
    header_lines: int = 0  # 0 where the rest is not a plain matrix
    name: str = "table"
    material: bytes | None = None


FORMATS = [
    Format(swift, 5),
    Format(hm80, 3),
    Format(sesame_ascii, material=b"1"),
    Format(sesame_ascii2),
    Format(aneos),
    Format(compose, 1, "eos.thermo"),
    Format(ionmix),
    Format(perplex, 13),
    Format(athena_text, 4),
    Format(swift_gzip, 5, "table.gz"),
    *map(Format, (nist, hefesto, chabrier, fpeos, militzer, lorene, rns, scvh, opal, helmholtz)),
    *map(Format, (isale, gadget, multi, hyades, rgp)),
]


class OpenOptions(ctypes.Structure):
    """The start of eos_open_options."""

    _fields_ = (
        ("size", ctypes.c_size_t),
        ("format", ctypes.c_char_p),
        ("material", ctypes.c_char_p),
    )


def open_table(library: ctypes.CDLL, path: Path, material: bytes | None) -> None:
    options = OpenOptions(ctypes.sizeof(OpenOptions), None, material)
    table = ctypes.c_void_p()
    if library.eos_table_open(ctypes.byref(table), bytes(path), ctypes.byref(options)):
        raise SystemExit(library.eos_last_error().decode())
    library.eos_table_destroy(table)


def best_times(tasks: list[Callable[[], object]], repeats: int) -> list[float]:
    best = [float("inf")] * len(tasks)
    for _ in range(repeats):
        for index, task in enumerate(tasks):
            start = time.process_time()
            task()
            best[index] = min(best[index], time.process_time() - start)
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", help="the path of libeos.so")
    parser.add_argument("--rows", type=int, default=600, help="scales the files (default 600)")
    parser.add_argument("--repeats", type=int, default=7)
    arguments = parser.parse_args()
    library = ctypes.CDLL(arguments.library)
    library.eos_last_error.restype = ctypes.c_char_p

    print(f"{'format':14}{'MB':>8}{'MB/s':>8}{'loadtxt MB/s':>14}")
    for kind in FORMATS:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, kind.name)
            with path.open("w") as file:
                kind.write(file, arguments.rows)
            tasks: list[Callable[[], object]] = [partial(open_table, library, path, kind.material)]
            if kind.header_lines:
                tasks.append(partial(np.loadtxt, path, skiprows=kind.header_lines))
            stored = path.read_bytes()
            size = len(gzip.decompress(stored) if path.suffix == ".gz" else stored) / 1e6
            rates = [f"{size / taken:.0f}" for taken in best_times(tasks, arguments.repeats)]
        name = kind.write.__name__.replace("_", "-")
        print(f"{name:14}{size:8.1f}{rates[0]:>8}{''.join(rates[1:]):>14}".rstrip(), flush=True)


if __name__ == "__main__":
    main()

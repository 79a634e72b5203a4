#!/usr/bin/env python3
"""Measures how fast libeos opens each text format, beside numpy.loadtxt where that can read it."""

import argparse
import ctypes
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
            size = path.stat().st_size / 1e6
            rates = [f"{size / taken:.0f}" for taken in best_times(tasks, arguments.repeats)]
        name = kind.write.__name__.replace("_", "-")
        print(f"{name:14}{size:8.1f}{rates[0]:>8}{''.join(rates[1:]):>14}".rstrip(), flush=True)


if __name__ == "__main__":
    main()

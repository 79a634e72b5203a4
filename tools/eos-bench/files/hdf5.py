"""Times eos_table_open against h5py on a nuclear table of production size.

Usage: python3 tools/eos-bench/files/hdf5.py BUILD_DIR

The table has the shape and the 19 fields of the SFHo table of stellarcollapse.org, with made-up
values. Each reading runs in a new process, from the page cache, and the two readers take turns.
h5py only reads the datasets; libeos also undoes the logarithms and adds the sound speed.
"""

import argparse
import ctypes
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import h5py
import numpy as np

FIELDS = [
    *("logpress", "logenergy", "entropy", "cs2", "dedt", "dpderho", "dpdrhoe", "gamma"),
    *("mu_e", "mu_n", "mu_p", "muhat", "munu", "Xa", "Xh", "Xn", "Xp", "Abar", "Zbar"),
]
TEXT_OPTIONS = ["format", "material", "part", "units", "fields"]


class OpenOptions(ctypes.Structure):
    _fields_ = (("size", ctypes.c_size_t), *((name, ctypes.c_char_p) for name in TEXT_OPTIONS))


def write_table(path: Path, ye_count: int) -> None:
    random = np.random.default_rng(1)
    with h5py.File(path, "w") as file:
        file["logrho"] = np.linspace(2, 15.5, 222)
        file["logtemp"] = np.linspace(-2, 2.2, 180)
        file["ye"] = np.linspace(0.01, 0.6, ye_count)
        file["energy_shift"] = [1e19]
        for name in FIELDS:
            file[name] = random.uniform(18, 35, (ye_count, 180, 222))


def peak_bytes() -> int:
    match = re.search(r"VmHWM:\s*(\d+) kB", Path("/proc/self/status").read_text())
    assert match
    return 1024 * int(match[1])


def read_once(build: Path, reader: str, path: str, fields: str) -> None:
    """Prints the CPU time and the growth of peak memory."""
    library = ctypes.CDLL(str(build / "lib" / "libeos.so"))
    library.eos_last_error.restype = ctypes.c_char_p
    options = OpenOptions(size=ctypes.sizeof(OpenOptions), fields=fields.encode())
    table = ctypes.c_void_p()
    before, start = peak_bytes(), time.process_time()
    if reader == "h5py":
        with h5py.File(path) as file:
            arrays = [file[name][()] for name in (fields.split(",") if fields else file)]
        assert arrays
    elif library.eos_table_open(ctypes.byref(table), path.encode(), ctypes.byref(options)):
        sys.exit(library.eos_last_error().decode())
    print(time.process_time() - start, peak_bytes() - before)


def compare(build: Path, repeats: int, title: str, path: Path, fields: tuple[str, str]) -> None:
    runs: dict[str, list[list[float]]] = {"libeos": [], "h5py": []}
    for _ in range(repeats):
        for (reader, results), names in zip(runs.items(), fields, strict=True):
            command = [sys.executable, __file__, str(build), "--once", reader, str(path), names]
            results.append([float(word) for word in subprocess.check_output(command).split()])
    ours, theirs = (statistics.median(run[0] for run in results) for results in runs.values())
    size, memory = path.stat().st_size, max(run[1] for run in runs["libeos"])
    print(
        f"{title:30}{size / 1e6:9.0f}{ours * 1e3:11.1f}{theirs * 1e3:9.1f}{ours / theirs:7.2f}"
        f"{memory / 1e6:11.0f}{memory / size:9.2f}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("build", type=Path, help="the build folder, with bin/ and lib/")
    parser.add_argument("--repeats", type=int, default=5, help="the median of this many is shown")
    parser.add_argument("--once", nargs=3, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    if arguments.once:
        read_once(build, *arguments.once)
        return
    print(f"{'':30}  file MB  libeos ms  h5py ms  ratio  memory MB  of file")
    for ye_count in (6, 60):
        with tempfile.TemporaryDirectory() as folder:
            source, native = Path(folder, "source.h5"), Path(folder, "native.h5")
            write_table(source, ye_count)
            subprocess.run([build / "bin" / "eos-convert", source, native], check=True)
            for title, path, fields in (
                ("stellarcollapse, all fields", source, ("", "")),
                ("stellarcollapse, P and e", source, ("P,e", "logpress,logenergy")),
                ("libeos, all fields", native, ("", "")),
                ("libeos, P and e", native, ("P,e", "P,e")),
            ):
                compare(build, arguments.repeats, title, path, fields)


if __name__ == "__main__":
    main()

"""Times the Python package against SciPy's and CuPy's RegularGridInterpolator.

Usage: PYTHONPATH=build/python python3 tools/eos-bench/python/compare.py

The grid is irregular, 256 by 128, and the points are log-uniform. Both sides take turns, allocate
their results and get the points in the layout they prefer; libeos also computes its flags. Each
figure is the best of its runs, and the answers are compared first.
"""

from __future__ import annotations

import argparse
import importlib
import math
import sys
import time
from typing import Any, Callable

import numpy as np
import scipy
from scipy.interpolate import RegularGridInterpolator

import libeos

Work = Callable[[], Any]


def make_table() -> libeos.Table:
    random = np.random.default_rng(1)
    rho, T = (10 ** (6 * (np.arange(n) + random.uniform(-0.3, 0.3, n)) / n) for n in (256, 128))
    return libeos.Table({"rho": rho, "T": T}, {"P": np.outer(rho**1.3, T**0.7) + T})


def best_seconds(works: list[Work], runs: int, clock: Callable[[], float]) -> list[float]:
    best = [math.inf] * len(works)
    for _ in range(runs):
        for k, work in enumerate(works):
            start = clock()
            work()
            best[k] = min(best[k], clock() - start)
    return best


def compare(
    xp: Any, peer_type: Any, device: str, count: int, runs: int, clock: Callable[[], float]
) -> list[float]:
    """Points a second for libeos and for its peer."""
    table, random = make_table(), libeos.random.Generator(2, device=device)
    axes = [table[name] for name in table.axes]
    rho, T = (random.log_uniform(axis[0], axis[-1], out=xp.empty(count)) for axis in axes)
    points = xp.stack([rho, T], axis=-1)
    grid = tuple(xp.array(axis) for axis in axes)
    peer = peer_type(grid, xp.array(table["P"], order="C"), bounds_error=False)
    plan = table.plan(device=device)

    difference = float(abs(plan(rho, T)["P"] / peer(points) - 1).max())
    if not difference < 1e-13:
        sys.exit(f"on {device} the answers differ by {difference:g}")
    times = best_seconds([lambda: plan(rho, T), lambda: peer(points)], runs, clock)
    return [count / seconds for seconds in times]


def show(where: str, peer: str, rates: list[float], target: int) -> bool:
    ratio = rates[0] / rates[1]
    print(
        f"{where}: libeos {rates[0] / 1e6:.0f}, {peer} {rates[1] / 1e6:.1f} million points/s; "
        f"{ratio:.1f} times (target {target}{'' if ratio >= target else ', MISSED'})"
    )
    return ratio >= target


def on_cpu(runs: int) -> bool:
    rates = compare(np, RegularGridInterpolator, "cpu", 2**20, runs, time.thread_time)
    plan, few = make_table().plan(), np.full(8, 20.0)
    works: list[Work] = [
        lambda: [plan(rho=20.0, T=30.0)["P"] for _ in range(1000)],
        lambda: [plan(rho=few, T=few)["P"] for _ in range(1000)],
    ]
    numbers, arrays = best_seconds(works, runs, time.thread_time)
    print(f"one call: {1e3 * numbers:.1f} us with numbers, {1e3 * arrays:.1f} us with arrays")
    return show(f"one core ({plan.device})", f"SciPy {scipy.__version__}", rates, 10)


def on_gpu(runs: int) -> bool:
    try:
        make_table().plan(device="cuda")
        cupy = importlib.import_module("cupy")
    except (libeos.UnavailableError, ImportError) as error:
        print(f"GPU: skipped: {error}")
        return True

    def clock() -> float:
        cupy.cuda.Device().synchronize()
        return time.perf_counter()

    peer_type = importlib.import_module("cupyx.scipy.interpolate").RegularGridInterpolator
    rates = compare(cupy, peer_type, "cuda", 2**26, runs, clock)
    name = cupy.cuda.runtime.getDeviceProperties(cupy.cuda.Device().id)["name"].decode()
    return show(name, f"CuPy {cupy.__version__}", rates, 20)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=9)
    runs = max(1, parser.parse_args().runs)
    sys.exit(0 if all([on_cpu(runs), on_gpu(runs)]) else 1)


if __name__ == "__main__":
    main()

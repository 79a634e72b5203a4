"""The programs in docs/examples."""

import ctypes
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import BUILD, ROOT

import libeos

EXAMPLES = ROOT / "docs/examples"
R, CV = 287.05, 287.05 / 0.4  # of the bundled ideal gas


def run(*command):
    path = os.pathsep.join([str(BUILD / "python"), os.environ.get("PYTHONPATH", "")])
    environment = {**os.environ, "PYTHONPATH": path}
    result = subprocess.run(command, capture_output=True, text=True, env=environment, check=False)
    assert result.returncode == 0, result.stderr
    return [float(number) for number in re.findall(r"\d[\d.e+]*", result.stdout)]


def test_minimal():
    expected = [2.5e5 / CV, 0.4 * 2.5e5, 0, 3e6 / CV, 0.4 * 5 * 3e6, 0]
    assert run(sys.executable, EXAMPLES / "minimal.py") == pytest.approx(expected, rel=1e-4)


def test_cupy_kernel(cupy):
    mean, flagged = run(sys.executable, EXAMPLES / "cupy_kernel.py")
    assert mean == pytest.approx(300 + 1.5 * 200**2 / CV, abs=0.3) and flagged == 0


def test_cupy_kernel_compiles_under_nvrtc():
    library = (
        Path(shutil.which("nvcc") or "/usr/bin/nvcc").resolve().parents[1] / "lib64/libnvrtc.so"
    )
    if not library.exists():
        pytest.skip("needs NVRTC")
    nvrtc, program = ctypes.CDLL(str(library)), ctypes.c_void_p()
    source = (EXAMPLES / "cupy_kernel.py").read_bytes().split(b'"""')[3]
    assert b"__global__" in source
    assert not nvrtc.nvrtcCreateProgram(ctypes.byref(program), source, None, 0, None, None)
    options = (ctypes.c_char_p * 2)(b"-I" + os.fsencode(libeos.include_dir()), b"--std=c++17")
    assert not nvrtc.nvrtcCompileProgram(program, 2, options)


def test_monte_carlo(gpu, tmp_path):
    if not shutil.which("nvcc"):
        pytest.skip("needs nvcc")
    program, folder = tmp_path / "monte-carlo", BUILD / "lib"
    options = [f"-I{libeos.include_dir()}", f"-L{folder}", "-leos", f"-Xlinker=-rpath={folder}"]
    run("nvcc", "-std=c++17", "-arch=native", EXAMPLES / "monte_carlo.cu", *options, "-o", program)
    mean, deviation, flagged = run(program, ROOT / "tables/ideal-gas.csv", "2", "0.1", "400", "12")
    # The moments of a product of independent normals.
    assert mean == pytest.approx(R * 2 * 400, rel=1e-4) and flagged == 0
    assert deviation == pytest.approx(R * (40**2 + 24**2 + 1.2**2) ** 0.5, rel=1e-3)


def test_neutron_stars_of_a_polytrope():
    """Its heaviest star is the usual test of relativistic codes: 1.637 suns."""
    mass, _ = run(sys.executable, EXAMPLES / "neutron_stars.py")
    assert mass == 1.64


def test_neutron_stars_of_sly9():
    if "EOS_REAL_TABLES" not in os.environ:
        pytest.skip("EOS_REAL_TABLES is not set")
    table = Path(os.environ["EOS_REAL_TABLES"]) / "tables/compose/sly9"
    assert run(sys.executable, EXAMPLES / "neutron_stars.py", table)[0] == 2.16

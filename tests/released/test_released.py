"""Programs written against release 0.1.0 print what they printed then, and its CSV opens.

Its HDF5 files are in tests/store. A later release adds programs of its own and changes none.
"""

import os
import sys
from pathlib import Path

import pytest
from compilers import BUILD, build_and_run, library, run

HERE = Path(__file__).parent
NEEDS_HDF5 = pytest.mark.skipif(os.environ.get("EOS_HAVE_HDF5") == "OFF", reason="needs HDF5")


def printed(program):
    return (HERE / f"{program}.txt").read_text().splitlines()


def built(part):
    if not (BUILD / part).exists():
        pytest.skip(f"this build has no {part}")
    return BUILD / part


def test_c(tmp_path):
    output = build_and_run(tmp_path, (HERE / "program.c").read_text(), "cc", *library())
    assert output.splitlines() == printed("program.c")


def test_fortran(tmp_path):
    modules = built("libeos/fortran/modules")
    options = [f"-I{modules}", "-leos_fortran", *library(), "-o", tmp_path / "program"]
    run(os.environ.get("FC", "gfortran"), HERE / "program.f90", *options)
    assert run(tmp_path / "program").splitlines() == printed("program.f90")


@NEEDS_HDF5
def test_python(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(built("python")))
    output = run(sys.executable, "-B", HERE / "program.py", tmp_path)
    assert output.splitlines() == printed("program.py")


@NEEDS_HDF5
def test_shell(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(built("bin/eos-query").parent), prepend=os.pathsep)
    assert run("sh", HERE / "program.sh", tmp_path).splitlines() == printed("program.sh")


def test_a_csv_file_comes_back_whole(tmp_path):
    written = HERE / "written.csv"
    run(built("bin/eos-convert"), written, tmp_path / "again.csv")
    assert (tmp_path / "again.csv").read_text() == written.read_text()

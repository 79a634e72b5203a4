"""Builds the programs of every page, and compares what they print with what it shows."""

import subprocess

import pytest
from compilers import BUILD, ROOT, build_and_run, compile_with_nvcc, front_end_only, library, run
from manual import every

PROGRAMS = every("program")


def programs(language):
    blocks = [block for block in PROGRAMS if block.language == language]
    # tests/ports knows how to build with Kokkos, and runs those.
    blocks = [block for block in blocks if "Kokkos" not in block.text or block.page != "devices.md"]
    return pytest.mark.parametrize("block", blocks, ids=str)


@programs("c")
def test_c(block, tmp_path):
    assert build_and_run(tmp_path, block.text, "cc", *library()) == block.output


@programs("cpp")
def test_cpp(block, tmp_path):
    assert build_and_run(tmp_path, block.text, "g++", "-std=c++11", *library()) == block.output


@programs("fortran")
def test_fortran(block, tmp_path):
    module = next((BUILD / "libeos/fortran").rglob("libeos.mod"), None)
    if not module:
        pytest.skip("needs the Fortran module")
    (tmp_path / "program.f90").write_text(block.text)
    options = ["-std=f2018", f"-I{module.parent}", f"-J{tmp_path}", "-leos_fortran", *library()]
    run("gfortran", tmp_path / "program.f90", *options, "-o", tmp_path / "program")
    assert run(tmp_path / "program") == block.output


def has_gpu():
    query = [BUILD / "bin/eos-query", ROOT / "tables/ideal-gas.csv", "1", "300", "--device", "cuda"]
    return subprocess.run(query, capture_output=True, check=False).returncode == 0


@programs("cuda")
def test_cuda(block, tmp_path):
    if not has_gpu():
        compile_with_nvcc(tmp_path, block.text, *front_end_only())
        pytest.skip("it compiles, but running it needs a GPU")
    compiled = compile_with_nvcc(tmp_path, block.text, "-arch=native")
    linking = [option.replace("-Wl,", "-Xlinker=") for option in library()]
    run("nvcc", "-arch=native", compiled, *linking, "-o", tmp_path / "program")
    assert run(tmp_path / "program") == block.output


@pytest.mark.parametrize("block", every("kernel"), ids=str)
def test_a_kernel_compiles(block, tmp_path):
    compile_with_nvcc(tmp_path, block.text, *front_end_only())

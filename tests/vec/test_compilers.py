"""<eos/vec.h> and <eos/rng.h> under users' compilers."""

from pathlib import Path

import pytest
from compilers import build_and_run, compile_with_nvcc, compile_with_nvrtc

SOURCE = (Path(__file__).parent / "compilers.c").read_text()
AS_PYCUDA_WRAPS_IT = f'extern "C" {{\n{SOURCE}\n}}\n'


@pytest.mark.parametrize("compiler", ["gcc", "clang", "g++", "clang++"])
def test_same_bits_without_warnings(compiler, tmp_path):
    source = AS_PYCUDA_WRAPS_IT.replace("int main", "int run") + "int main() { return run(); }"
    eager = ["-O3", "-march=native", "-ffp-contract=fast"]
    bits = build_and_run(tmp_path, source if "++" in compiler else SOURCE, compiler, *eager)
    assert bits == build_and_run(tmp_path, SOURCE, "cc", "-O0", "-ffp-contract=off")


def test_nvcc_inside_extern_c(tmp_path):
    compile_with_nvcc(tmp_path, AS_PYCUDA_WRAPS_IT)


@pytest.mark.parametrize("source", [SOURCE, AS_PYCUDA_WRAPS_IT], ids=["plain", "extern-c"])
def test_nvrtc(source):
    compile_with_nvrtc(source)

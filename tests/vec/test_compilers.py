"""<eos/vec.h> and <eos/rng.h> under users' compilers, and the examples on their pages."""

import re
from pathlib import Path

import pytest
from compilers import ROOT, build_and_run, compile_with_nvcc, compile_with_nvrtc, library, programs

SOURCE = (Path(__file__).parent / "compilers.c").read_text()
AS_PYCUDA_WRAPS_IT = f'extern "C" {{\n{SOURCE}\n}}\n'
PAGES = "".join((ROOT / "docs" / page).read_text() for page in ("vectors.md", "random.md"))


@pytest.mark.parametrize("compiler", ["gcc", "clang", "g++", "clang++"])
def test_same_bits_without_warnings(compiler, tmp_path):
    source = AS_PYCUDA_WRAPS_IT.replace("int main", "int run") + "int main() { return run(); }"
    eager = ["-O3", "-march=native", "-ffp-contract=fast"]
    bits = build_and_run(tmp_path, source if "++" in compiler else SOURCE, compiler, *eager)
    assert bits == build_and_run(tmp_path, SOURCE, "cc", "-O0", "-ffp-contract=off")


def test_nvcc_compiles_the_pages_and_extern_c(tmp_path):
    examples = re.findall(r"```cuda\n(.*?)```", PAGES, re.DOTALL)
    assert examples
    compile_with_nvcc(tmp_path, AS_PYCUDA_WRAPS_IT + "".join(examples))


@pytest.mark.parametrize("source", [SOURCE, AS_PYCUDA_WRAPS_IT], ids=["plain", "extern-c"])
def test_nvrtc(source):
    compile_with_nvrtc(source)


def test_examples_print_what_the_pages_show(tmp_path):
    examples = programs(PAGES, "c")
    assert examples
    for source, output in examples:
        assert build_and_run(tmp_path, source, "cc", "-O2", *library()) == output

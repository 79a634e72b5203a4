"""Builds the programs in the core manual, and compares what they print with what it shows."""

import subprocess

import pytest
from compilers import (
    BUILD,
    ROOT,
    build_and_run,
    compile_with_nvcc,
    front_end_only,
    library,
    programs,
    run,
)

PAGES = ["README.md", "docs/c-interface.md", "docs/kernels.md", "docs/moving.md", "docs/states.md"]
PAGES += ["docs/mixtures.md"]


def examples(language, pages=PAGES):
    return [
        pytest.param(source, output, id=f"{page}-{number}")
        for page in pages
        for number, (source, output) in enumerate(programs((ROOT / page).read_text(), language))
    ]


@pytest.mark.parametrize(("source", "output"), examples("c"))
def test_c(source, output, tmp_path):
    assert build_and_run(tmp_path, source, "cc", *library()) == output


@pytest.mark.parametrize(("source", "output"), examples("cpp", ["docs/cpp.md"]))
def test_cpp(source, output, tmp_path):
    assert build_and_run(tmp_path, source, "g++", "-std=c++11", *library()) == output


def has_gpu():
    query = [BUILD / "bin/eos-query", ROOT / "tables/ideal-gas.csv", "1", "300", "--device", "cuda"]
    return subprocess.run(query, capture_output=True, check=False).returncode == 0


@pytest.mark.parametrize(("source", "output"), examples("cuda"))
def test_cuda(source, output, tmp_path):
    if not has_gpu():
        compile_with_nvcc(tmp_path, source, *front_end_only())
        pytest.skip("it compiles, but running it needs a GPU")
    compiled = compile_with_nvcc(tmp_path, source, "-arch=native")
    linking = [option.replace("-Wl,", "-Xlinker=") for option in library()]
    run("nvcc", "-arch=native", compiled, *linking, "-o", tmp_path / "program")
    assert run(tmp_path / "program") == output

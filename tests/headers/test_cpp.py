"""<eos/eos.hpp>."""

import re
from pathlib import Path

import pytest
from compilers import ROOT, compile_host, library, run

HEADERS = ROOT / "libeos/include/eos"
PROGRAM = (Path(__file__).parent / "handles.cpp").read_text()
FUNCTIONS = set(
    re.findall(r"^inline [^(]*?(\w+)\(", (HEADERS / "eos.hpp").read_text(), re.MULTILINE)
)


def test_every_function_works_and_nothing_leaks(tmp_path):
    options = ["-std=c++11", "-fsanitize=leak", *library(), "-o", tmp_path / "program"]
    compile_host(PROGRAM, "g++", *options)
    assert re.fullmatch(r"0 of [1-9]\d checks failed\n", run(tmp_path / "program", tmp_path))
    assert not [name for name in FUNCTIONS if not re.search(rf"\b{name}\(", PROGRAM)]


@pytest.mark.parametrize("standard", ["-std=c++11", "-std=c++20"])
def test_clang_has_no_warnings(standard):
    compile_host(PROGRAM, "clang++", standard, "-fsyntax-only")


def test_the_names_are_those_of_c():
    text = "".join(path.read_text() for path in HEADERS.glob("*.h"))
    assert FUNCTIONS - set(re.findall(r"\beos_status eos_(\w+)\(", text)) == {"check"}

"""No example escapes the tests, and no picture escapes docs/make-pictures.sh."""

import re

import pytest
from compilers import ROOT
from manual import PAGES, blocks_in, blocks_of, every, kind, pictures_drawn, shell_commands


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_block_is_tested(page):
    untested = [f"{block} ({block.language})" for block in blocks_of(page) if not kind(block)]
    assert not untested, "tests/docs/manual.py lists the kinds of block that are allowed"


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("sh", "cmake -B build && A=1 ctest  # eos-query", "setup"),
        ("sh", "eos-query water 1 500", None),
        ("sh", "cc steam.c && ./a.out", None),
        ("sh", "cc steam.c\nbuild/bin/eos-query water 1 500", None),
        ("c", "eos_table *table = NULL;\n...\n  eos_plan_destroy(plan);", "excerpt"),
        ("c", "eos_table *table = NULL;\n...\neos_plan_melt(plan);", None),
        ("c", "int main(void) { return 12345; }", None),
        ("cuda", "#include <eos/vec.h>\nint main() { return 12345; }", None),
        ("text", "$ eos-query water 1 500", None),
        ("yaml", "a: 1", None),
        ("", "eos-query water 1 500", None),
    ],
)
def test_kinds(language, text, expected):
    (block,) = blocks_in(f"```{language}\n{text}\n```\n")
    assert kind(block) == expected


def test_setup_commands_name_files_that_exist():
    folders = r"(?<![\w/.-])(?:-I)?((?:tools|docs|tests|tables|libeos|\.ci)/[\w./-]*)"
    for block in every("setup"):
        for path in re.findall(folders, "\n".join(shell_commands(block))):
            assert (ROOT / path).exists(), f"{block}: {path}"


def test_each_picture_is_drawn_by_one_page():
    drawn = [name for page in PAGES for name in pictures_drawn(page) if name.endswith(".png")]
    assert sorted(drawn) == sorted(path.name for path in ROOT.glob("docs/images/*.png"))

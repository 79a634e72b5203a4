"""The pages of the manual, their fenced blocks, and the way in which each block is tested.

| Kind     | What it is                                         | Where it is tested              |
|----------|----------------------------------------------------|---------------------------------|
| commands | A console, pycon or python block                   | test_commands.py runs it        |
| program  | C, C++, CUDA or Fortran, and then a text block     | test_programs.py runs it        |
| kernel   | CUDA with its includes, but with no main           | test_programs.py compiles it    |
| excerpt  | Lines of a file that other tests build or run      | It must be in that file         |
| setup    | An sh block that only installs, builds or measures | The paths that it names exist   |
| settings | Another program's input, on the page for that      | Not at all                      |
| text     | Output, data or a drawing                          | With the program before it      |

A block of any other kind fails test_blocks.py.
"""

import functools
import re
from typing import NamedTuple

from compilers import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^( *)```(\S*) *\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
ENDINGS = {
    "c": {".c", ".h"},
    "cpp": {".cpp"},
    "cuda": {".cu"},
    "fortran": {".f90"},
    "python": {".py"},
    "cmake": {".txt"},
}
SETTINGS = {"cmake": "install.md", "ini": "athena.md", "yaml": "swift.md"}
SETUP_COMMAND = re.compile(
    r"""(\w+=\S*\s*)*(
        $ | export | cd | cp | sed | echo | git | sudo\ apt(-get)? | pip | spack | pkg-config
        | cmake | make | \./autogen\.sh | \./configure | python3\ configure\.py
        | cc | c\+\+ | gfortran | mpicc | nvcc | hipcc
        | ctest | pytest | compute-sanitizer | build\S*/tests/bin/\S+ | \.ci/\S+
        | (tools|docs|tests)/\S+\.sh | (build/bin/)?eos-bench
        | python3\ (tools|tables/generate)/\S+
    )(\s|$)""",
    re.VERBOSE,
)


class Block(NamedTuple):
    page: str
    line: int
    language: str
    text: str
    output: str | None  # the text block that follows at once

    def __str__(self):
        return f"{self.page}:{self.line}"


def blocks_in(text, page="page.md"):
    found = list(FENCE.finditer(text))
    assert 2 * len(found) == len(re.findall(r"^[ >]*(```|~~~)", text, re.MULTILINE)), page

    def inside(fence):
        return "".join(line.removeprefix(fence[1]) for line in fence[3].splitlines(keepends=True))

    blocks = []
    for this, after in zip(found, [*found[1:], None]):
        is_output = after and after[2] == "text" and text[this.end() : after.start()].isspace()
        line = text.count("\n", 0, this.start()) + 1
        output = inside(after) if is_output else None
        blocks.append(Block(page, line, this[2], inside(this), output))
    return blocks


def blocks_of(page):
    return blocks_in(page.read_text(encoding="utf-8"), page.name)


@functools.cache
def tested_sources(language):
    folders = [ROOT / "docs/examples", ROOT / "tests", ROOT / "libeos"]
    paths = [path for folder in folders for path in folder.rglob("*")]
    return [
        " ".join(path.read_text(encoding="utf-8").split())
        for path in paths
        if path.suffix in ENDINGS.get(language, ()) and path.parent != ROOT / "tests/docs"
    ]


def is_excerpt(block):
    """Spacing does not count, and a line of "..." stands for any lines."""
    pieces = re.split(r"^ *\.\.\.$", block.text, flags=re.MULTILINE)
    pattern = re.compile(".*".join(re.escape(" ".join(piece.split())) for piece in pieces))
    return any(pattern.search(source) for source in tested_sources(block.language))


def shell_commands(block):
    text = re.sub(r"(^|\s)#.*", "", block.text.replace("\\\n", " "))
    return [command.strip() for command in re.split(r"\n|&&|;| \| ", text)]


def kind(block):
    """One of the kinds in the table above, or None."""
    if block.language in ("console", "pycon"):
        return "commands"
    if block.language == "sh":
        return "setup" if all(map(SETUP_COMMAND.match, shell_commands(block))) else None
    if block.language == "text":
        hides_commands = re.search(r"^(\$|>>>) ", block.text, re.MULTILINE)
        return None if hides_commands else "text"
    if block.language in ("c", "cpp", "cuda", "fortran") and block.output:
        return "program"
    if not block.output and is_excerpt(block):
        return "excerpt"
    if block.language == "python":
        return "commands"
    if block.language == "cuda" and "#include" in block.text and "main(" not in block.text:
        return "kernel"
    return "settings" if SETTINGS.get(block.language) == block.page else None


def every(wanted):
    return [block for page in PAGES for block in blocks_of(page) if kind(block) == wanted]


def pictures_drawn(page):
    """The pictures that a page shows, and that its own commands name."""
    shown = re.findall(r"\]\((?:docs/)?images/([^)]+)\)", page.read_text(encoding="utf-8"))
    commands = "".join(block.text for block in blocks_of(page) if kind(block) == "commands")
    return [name for name in shown if re.search(rf"(?<![\w-]){re.escape(name)}", commands)]

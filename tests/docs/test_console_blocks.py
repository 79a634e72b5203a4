"""Runs every console block of README.md and docs/*.md.

A line that starts with "$ " is a command, continued after a backslash. The lines after it are its
standard output, where "..." stands for any lines. A page's commands run in order in one scratch
folder that holds a copy of tables/. A command may fail only if the page shows what it prints.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^( *)```console *\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
MISSING_PART = re.compile(r"(built without|build has no|build lacks) (HDF5|cairo|CUDA)")


def examples(text):
    found = []
    for indent, block in BLOCK.findall(text):
        lines = iter(line.removeprefix(indent).rstrip() for line in block.splitlines())
        assert block.startswith(f"{indent}$ "), f"a block does not start with a command: {block}"
        for line in lines:
            if not line.startswith("$ "):
                found[-1][1].append(line)
                continue
            command = line[2:]
            while command.endswith("\\"):
                command += "\n" + next(lines)
            found.append((command, []))
    return found


def matches(expected, output):
    lines = (r"(?:.*\n)*?" if line == "..." else re.escape(line) + "\n" for line in expected)
    actual = "".join(line.rstrip() + "\n" for line in output.splitlines())
    return re.fullmatch("".join(lines) + "\n*", actual + "\n") is not None


def run_page(text, folder):
    programs = Path(os.environ["EOS_BUILD_DIR"]) / "bin"
    for command, expected in examples(text):
        result = subprocess.run(
            ["bash", "-c", command],
            cwd=folder,
            env={**os.environ, "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        if MISSING_PART.search(result.stderr):
            pytest.skip(result.stderr.strip())
        report = f"$ {command}\n{result.stdout}{result.stderr}exit status {result.returncode}"
        assert result.returncode == 0 or set(expected) - {"...", ""}, report
        assert matches(expected, result.stdout), "\n".join([report, "The page has:", *expected])


PAGES = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if "```console" in page.read_text(encoding="utf-8")],
    ids=lambda page: page.name,
)
def test_page(page, tmp_path):
    shutil.copytree(ROOT / "tables", tmp_path / "tables")
    run_page(page.read_text(encoding="utf-8"), tmp_path)


def test_a_right_page_passes(tmp_path):
    run_page("```console\n$ seq \\\n  4 > n\n$ cat n\n1\n...\n4\n...\n```\n", tmp_path)
    assert (tmp_path / "n").exists()


@pytest.mark.parametrize(
    "block", ["$ seq 2\n1", "$ seq 2\n1\n2\n3", "$ seq 2\n...\n1", "$ seq 2", "$ false\n...", "1"]
)
def test_a_wrong_page_fails(block, tmp_path):
    with pytest.raises(AssertionError):
        run_page(f"```console\n{block}\n```\n", tmp_path)

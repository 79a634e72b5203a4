"""Runs the console, pycon and python blocks of every page, and so draws the pictures.

A page's blocks run in order, in one scratch folder that looks like a built checkout.

In a console block, a line that starts with "$ " is a command, continued after a backslash. The
lines after it are its standard output, where "..." stands for any lines. A command may fail only if
the page shows what it prints.
"""

import contextlib
import doctest
import importlib.util
import io
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from compilers import BUILD, ROOT
from manual import PAGES, blocks_in, blocks_of, kind, pictures_drawn

MISSING_PART = re.compile(
    r"(built without|build has no|build lacks) (HDF5|cairo|CUDA)|No module named 'matplotlib'"
)
# Each with what gives away a block that uses it.
OPTIONAL_PACKAGES = {"cupy": "cupy", "torch": "torch", "matplotlib": "plot", "xarray": "xarray"}


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    for folder in ("tables", "docs/examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "libeos").symlink_to(ROOT / "libeos")
    (tmp_path / "build").symlink_to(BUILD.resolve())

    # Optimising a state call takes a quarter of a minute, and changes none of its results.
    level = "" if "EOS_LONG_TESTS" in os.environ else "-O0"
    stand_ins = {
        "cc": f'{shutil.which("cc")} "$@" -Wall -Wextra -Werror {level}',
        "python3": f'{shlex.quote(sys.executable)} "$@"',
    }
    (tmp_path / ".bin").mkdir()
    for name, command in stand_ins.items():
        (tmp_path / ".bin" / name).write_text(f"#!/bin/sh\nexec {command}\n")
        (tmp_path / ".bin" / name).chmod(0o755)

    monkeypatch.setenv("PATH", f"{tmp_path / '.bin'}:{tmp_path / 'build/bin'}", prepend=":")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "build/python"), prepend=":")
    monkeypatch.setenv("MPLBACKEND", "agg")
    monkeypatch.syspath_prepend(BUILD / "python")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def commands(block):
    assert block.text.startswith("$ "), f"{block} does not start with a command"
    found, lines = [], map(str.rstrip, block.text.splitlines())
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


def run_console(block, names):
    for command, expected in commands(block):
        result = subprocess.run(
            ["bash", "-c", command],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        if MISSING_PART.search(result.stderr):
            pytest.skip(result.stderr.strip())
        report = f"$ {command}\n{result.stdout}{result.stderr}exit status {result.returncode}"
        assert result.returncode == 0 or set(expected) - {"...", ""}, report
        assert matches(expected, result.stdout), "\n".join([report, "The page has:", *expected])


def run_pycon(block, names):
    session = doctest.DocTestParser().get_doctest(block.text, names, "", block.page, block.line)
    failed, attempted = doctest.DocTestRunner(verbose=False).run(session, clear_globs=False)
    assert attempted and not failed, block
    names.update(session.globs)


def run_python(block, names):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(block.text, names)
    assert printed.getvalue() == (block.output or ""), block


def run_blocks(blocks):
    """Returns the optional packages for want of which a block was left out."""
    runners = {"console": run_console, "pycon": run_pycon, "python": run_python}
    names, missing = {}, set()
    for block in blocks:
        text = block.text if block.language != "console" else ""
        used = [name for name, sign in OPTIONAL_PACKAGES.items() if sign in text]
        absent = {name for name in used if not importlib.util.find_spec(name)}
        missing |= absent
        if kind(block) == "commands" and not absent:
            runners[block.language](block, names)
    return missing


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if "commands" in map(kind, blocks_of(page))],
    ids=lambda page: page.name,
)
def test_page(page, checkout):
    missing = run_blocks(blocks_of(page))
    for name in pictures_drawn(page) if "matplotlib" not in missing else []:
        assert (checkout / name).stat().st_size > 1000
        if "EOS_PICTURES" in os.environ:
            shutil.copy(checkout / name, os.environ["EOS_PICTURES"])
    if missing:
        pytest.skip(f"the rest passed, but a block needs {', '.join(missing)}")


def test_a_right_page_passes(checkout):
    page = "```console\n$ seq \\\n  4 > n\n$ cat n\n1\n...\n4\n...\n```\n"
    page += "```pycon\n>>> four = 4\n```\n```python\nopen('m', 'x').close(); print(four)\n```\n"
    run_blocks(blocks_in(page + "```text\n4\n```\n"))
    assert (checkout / "n").exists() and (checkout / "m").exists()


WRONG = ["$ seq 2\n1", "$ seq 2\n1\n2\n3", "$ seq 2\n...\n1", "$ seq 2", "$ false\n...", "1"]
WRONG = [f"console\n{text}" for text in WRONG] + ["pycon\n>>> 1\n2", "python\nprint(12345)"]


@pytest.mark.parametrize("block", WRONG)
def test_a_wrong_page_fails(block, checkout):
    with pytest.raises(AssertionError):
        run_blocks(blocks_in(f"```{block}\n```\n"))

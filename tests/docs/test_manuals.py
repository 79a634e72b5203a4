"""--help lists every option, its examples run, and the man page says the same in clean roff."""

import os
import re
import subprocess

import pytest
from compilers import BUILD, ROOT, run
from test_commands import MISSING_PART

# Each command, and the file under tools/ that lists its options.
COMMANDS = {
    **{name: f"{name}/main.c" for name in ("eos-query", "eos-convert", "eos-bench", "eos-table")},
    **{f"eos-table {name}": f"eos-table/{name}.c" for name in ("info", "check", "path", "diff")},
    "eos-table plot": "eos-table/plot/plot.c",
}

# Every other option needs an example. These are those of 0.1.0, and two that have no effect.
NEED_NO_EXAMPLE = {
    "eos-query": "outside root input random seed output device search storage threads",
    "eos-convert": "repair force",
    "eos-bench": "peer threads",
    "eos-table plot": "at findings ignore force scale range title method log",
    "eos-table diff": "json",
    "eos-table path": "device threads",
}


def help_of(command):
    program, *words = command.split()
    result = subprocess.run(
        [BUILD / "bin" / program, *words, "--help"], capture_output=True, text=True
    )
    if "without cairo" in result.stderr:
        pytest.skip("needs cairo")
    assert result.returncode == 0
    return result.stdout


def page_of(command):
    help_of(command)
    if not (BUILD / "share/man").exists():
        pytest.skip("this kind of build makes no man pages")
    return BUILD / "share/man/man1" / f"{command.replace(' ', '-')}.1"


@pytest.mark.parametrize("command", COMMANDS)
def test_the_page_has_every_line_of_the_help(command):
    text = re.sub(".\b", "", run("mandoc", "-Tascii", "-Owidth=500", page_of(command)))
    shown = " ".join(text.lower().split())
    for line in help_of(command).splitlines():
        assert " ".join(line.removeprefix("Usage:").lower().split()).rstrip(":") in shown


@pytest.mark.parametrize("command", COMMANDS)
def test_the_page_is_clean(command):
    assert run("mandoc", "-Tlint", "-Wwarning", page_of(command)) == ""


def examples_of(command):
    """The shell script with which the help begins."""
    return help_of(command).removeprefix("Examples:\n").split("\n\n")[0]


def options_in(file):
    source = (ROOT / "tools" / file).read_text()
    names = set(
        re.findall(r'\{"([a-z-]+)", (?:\.(?:text|flag|count|number|repeats) |edit_)', source)
    )
    if re.search(r"cli_command\)\{[^}]*open,\s+&", source):
        names |= options_in("common/interpolation.c")
    return names


@pytest.mark.parametrize("command", COMMANDS)
def test_the_help_lists_the_options_that_there_are(command):
    options = options_in(COMMANDS[command])
    if command not in ("eos-bench", "eos-table"):
        options |= options_in("common/reading.c")
    assert set(re.findall(r"^  --([a-z-]+)", help_of(command), re.MULTILINE)) == options


@pytest.mark.parametrize("command", COMMANDS)
def test_the_options_have_examples(command):
    calls = re.findall(f"{command} .*", examples_of(command).replace("\\\n", ""))
    shown = set(re.findall(r"--([a-z-]+)", " ".join(calls)))
    assert calls
    assert options_in(COMMANDS[command]) - shown <= set(NEED_NO_EXAMPLE.get(command, "").split())


@pytest.mark.parametrize("command", COMMANDS)
def test_the_examples_run_in_an_empty_folder(command, tmp_path):
    result = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", examples_of(command)],
        cwd=tmp_path,
        env={**os.environ, "PATH": f"{BUILD / 'bin'}{os.pathsep}{os.environ['PATH']}"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    if MISSING_PART.search(result.stderr):
        pytest.skip(result.stderr.strip())
    assert result.returncode == 0, result.stderr
    assert "nan" not in result.stdout.replace("\n", ",").split(",")

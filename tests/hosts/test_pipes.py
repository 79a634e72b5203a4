"""Every program, when what it writes to is closed or full."""

import os
import subprocess
from pathlib import Path

import pytest

PROGRAMS = Path(os.environ["EOS_BUILD_DIR"]) / "bin"
TABLE = str(Path(__file__).parents[2] / "tables" / "ideal-gas.csv")
COMMANDS = [
    *([path.name, "--help"] for path in sorted(PROGRAMS.glob("eos-*"))),
    ["eos-query", "--version"],
    ["eos-query", TABLE, "1", "300"],
    ["eos-table", "info", TABLE],
    ["eos-table", "info", TABLE, "--json"],
    ["eos-table", "check", TABLE],
    ["eos-table", "diff", TABLE, TABLE],
]
every_command = pytest.mark.parametrize(
    "command", COMMANDS, ids=lambda words: " ".join(Path(word).name for word in words)
)


def run(command, **options):
    options = {"stdin": subprocess.DEVNULL, "stderr": subprocess.PIPE, **options}
    return subprocess.run([PROGRAMS / command[0], *command[1:]], text=True, timeout=60, **options)


@pytest.fixture
def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


@every_command
@pytest.mark.parametrize("signal_is_ignored", [False, True])
def test_a_closed_pipe_ends_it_quietly(command, closed_pipe, signal_is_ignored):
    result = run(command, stdout=closed_pipe, restore_signals=not signal_is_ignored)
    assert result.returncode == 0
    assert result.stderr == run(command, stdout=subprocess.DEVNULL).stderr or not result.stderr


@every_command
def test_a_full_disk_is_a_failure(command):
    with open("/dev/full", "w") as full:
        result = run(command, stdout=full)
    assert result.returncode == 1
    assert "No space left" in result.stderr


def test_a_conversion_needs_no_listener(closed_pipe, tmp_path):
    source = tmp_path / "noisy.csv"
    source.write_text("x,f,kind\n1,2,a\n2,3,b\n")
    command = ["eos-convert", source, tmp_path / "heard.csv"]
    assert "kind" in run(command).stderr
    result = run([*command[:2], tmp_path / "unheard.csv"], stdout=closed_pipe, stderr=closed_pipe)
    assert result.returncode == 0
    assert (tmp_path / "unheard.csv").read_text() == (tmp_path / "heard.csv").read_text()
    assert not list(tmp_path.glob(".eos*"))

import itertools
import json
import os
import subprocess
from pathlib import Path

import pytest

PROGRAMS = Path(os.environ["EOS_BUILD_DIR"]) / "bin"


@pytest.fixture
def run(tmp_path):
    """Runs a program in the scratch folder, and requires an exit status."""

    def run(program, *arguments, status=0, stdin=None):
        result = subprocess.run(
            [PROGRAMS / program, *map(str, arguments)],
            cwd=tmp_path,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
        )
        if "built without" in result.stderr:
            pytest.skip(result.stderr.strip())
        assert result.returncode == status, result.stderr
        return result

    return run


@pytest.fixture
def report(run):
    """The JSON that a command of eos-table prints."""
    return lambda *arguments: json.loads(run("eos-table", *arguments, "--json").stdout)


@pytest.fixture
def real():
    if "EOS_REAL_TABLES" not in os.environ:
        pytest.skip("EOS_REAL_TABLES is not set")
    return Path(os.environ["EOS_REAL_TABLES"]) / "tables"


@pytest.fixture
def table(tmp_path):
    """Writes column text, with the fields that a function gives at each node."""

    def table(name, titles, axes, fields):
        rows = [(*node, *fields(*node)) for node in itertools.product(*axes)]
        lines = [titles, *(",".join(f"{value:.17g}" for value in row) for row in rows)]
        (tmp_path / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return name

    return table


@pytest.fixture
def marked_up(table):
    """A table with a hole in a field named <b>&"."""
    axes = [range(1, 5)] * 2
    return table(
        "odd.csv", 'x,y,"<b>&"""', axes, lambda x, y: [float("nan") if x == y == 2 else x + y]
    )

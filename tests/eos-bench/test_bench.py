"""eos-bench runs, checks its results and reports them. Nothing here depends on a rate."""

import json
import os
import subprocess
from pathlib import Path

import pytest


def bench(*arguments, status=0):
    program = Path(os.environ["EOS_BUILD_DIR"]) / "bin/eos-bench"
    result = subprocess.run([program, *arguments], capture_output=True, text=True, check=False)
    assert result.returncode == status, result.stdout + result.stderr
    return result


QUICK = ["--device", "cpu", "--points", "4096", "--repeats", "1", "--threads", "2"]


# Every grid but the one of rank 3, which takes long to make.
@pytest.mark.parametrize("grid", ["256x128", "uniform", "aluminium", "water"])
def test_every_row_is_checked_or_skipped(grid):
    rows = json.loads(bench(*QUICK, "--json", "--only", grid).stdout)["rows"]
    for row in rows:
        assert grid in row["case"] and row["points"] == 4096 and row["machine"]
        if row["result"] == "checked":
            assert row["ratio"] == pytest.approx(row["rate"] / row["baseline_rate"], rel=1e-3)
        else:
            assert row["result"].startswith("skipped: ")
    if grid in ("256x128", "uniform"):
        assert any(row["result"] == "checked" for row in rows)


def test_the_table_has_a_line_for_each_row():
    rows = json.loads(bench(*QUICK, "--json", "--only", "uniform").stdout)["rows"]
    lines = bench(*QUICK, "--only", "uniform").stdout.splitlines()
    assert "4096 points" in lines[0] and len(lines) == 2 + len(rows)
    assert all(row["case"] in line for row, line in zip(rows, lines[2:]))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--points", "4097"], "even"),
        (["--points", "many"], "many"),
        (["--repeats", "0"], "--repeats"),
        (["--device", "tpu"], "tpu"),
        (["--fast"], "--fast"),
        (["water"], "water"),
    ],
)
def test_wrong_usage(arguments, words):
    result = bench(*arguments, status=2)
    assert words in result.stderr and not result.stdout


def test_a_filter_that_matches_nothing_fails():
    assert "no case" in bench(*QUICK, "--only", "nothing", status=1).stderr

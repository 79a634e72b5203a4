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
PEER = Path(os.environ["EOS_BUILD_DIR"]) / "tests/lib/bench-peer.so"


def rows_of(*arguments, status=0):
    return json.loads(bench(*QUICK, "--json", *arguments, status=status).stdout)["rows"]


# Every grid but the one of rank 3, which takes long to make.
@pytest.mark.parametrize("grid", ["256x128", "uniform", "aluminium", "water"])
def test_every_row_is_checked_or_skipped(grid):
    rows = rows_of("--only", grid)
    for row in rows:
        assert grid in row["case"] and row["machine"] and row["device"] == "cpu"
        if row["id"] == "M":
            assert row["result"] == "measured" and 1 < row["ratio"] <= row["target"]
            continue
        assert row["points"] == 4096 * (32 if "large batch" in row["case"] else 1)
        if row["result"] == "checked":
            assert row["ratio"] == pytest.approx(row["rate"] / row["baseline_rate"], rel=1e-3)
        else:
            assert row["result"].startswith("skipped: ")
    if grid in ("256x128", "uniform"):
        assert any(row["result"] == "checked" for row in rows)


def test_the_table_has_a_line_for_each_row():
    rows = rows_of("--only", "uniform")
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


def test_several_patterns():
    rows = rows_of("--only", "C5,,random, structs,M 128x96 inverse,")
    assert [row["case"] for row in rows] == [
        "256x128 forward random, threads",
        "256x128 forward random, threads, large batch",
        "256x128 forward random, structs",
        "128x96 inverse size",
    ]


def test_rows_that_need_a_peer_keep_their_targets():
    rows = rows_of("--only", "peer")
    assert {row["result"] for row in rows} == {"skipped: needs --peer"}
    targets = {(row["id"], row["target"]) for row in rows if row["target"]}
    assert targets == {("C2", 1), ("C3", 25), ("C4", 4)}


def test_each_method_of_a_peer_has_its_row(monkeypatch):
    monkeypatch.chdir(PEER.parent)
    rows = rows_of("--only", "peer", "--peer", PEER.name)
    assert all(row["peer"] for row in rows)
    assert {row["result"] for row in rows if row["id"] in ("C2", "C3")} == {
        "skipped: not in the peer"
    }
    inline = [row for row in rows if row["id"] == "C4"]
    assert [(r["baseline"], r["target"], r["peer_tolerance"], r["result"]) for r in inline] == 2 * [
        ("bisection", 4, 1e-11, "checked"),
        ('in "float" <&|>', None, 1e-6, "checked"),
    ]
    assert all(row["ratio"] > 0 for row in inline)


# The unfinished one leaves its last point alone, where libeos has already put the right answer.
@pytest.mark.parametrize("fault", ["rounded", "unfinished"])
def test_a_peer_with_wrong_results_fails(fault, monkeypatch):
    monkeypatch.setenv("PEER_FAULT", fault)
    rows = rows_of("--only", "C4", "--peer", PEER, status=1)
    assert [row["result"] for row in rows if row["peer"]] == ["WRONG", "WRONG"]


@pytest.mark.parametrize(
    ("library", "fault", "words"),
    [
        (PEER, "failing", "running the peer: failing"),
        (PEER, "incomplete", "all three functions"),
        (PEER.with_name("absent.so"), "", "absent.so"),
        (PEER.parents[2] / "lib/libeos.so", "", "eos_peer_methods"),
    ],
)
def test_a_peer_that_cannot_be_used(library, fault, words, monkeypatch):
    monkeypatch.setenv("PEER_FAULT", fault)
    assert words in bench(*QUICK, "--only", "C4", "--peer", library, status=1).stderr


def test_formulas_and_mixtures_are_checked():
    rows = rows_of("--only", "-gas,us-up,jwl,tillotson,X1")
    assert [row["id"] for row in rows] == 3 * ["X1"] + 10 * ["F"]
    for row in rows:
        assert row["result"] == "checked" or (row["id"] == "X1" and "REAL" in row["result"])

"""The script that writes eos-bench's results into the performance page and its chart."""

import json
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

ROOT = Path(__file__).resolve().parents[2]
SVG = "{http://www.w3.org/2000/svg}"


def row(name, rate, baseline="", baseline_rate=None, **others):
    label, case = name.split(" ", 1)
    return {
        "id": label,
        "case": case,
        "device": "cpu" if label[0] == "C" else "cuda",
        "machine": "A & B",
        "rate": rate,
        "baseline": baseline,
        "baseline_rate": baseline_rate,
        "target": None,
        "result": "checked",
        "peer_tolerance": None,
        "inexact": None,
        "units": "Mpt/s",
    } | others


FORWARD = "256x128 forward random"
ROWS = [
    row(f"G3 {FORWARD}", 74990, "ceiling", 100000, target=0.75),
    row(f"G3 {FORWARD}", 75000, "<a|b>", 50000, target=1.4, peer_tolerance=1e-11),
    row(f"G3 {FORWARD}", 75100, "rough", 80000, peer_tolerance=0.04),
    row(f"G3 {FORWARD}", 75200, "=slow", 10000, peer_tolerance=1e-11),
    row("G2 aluminium forward random", None, "ceiling", result="skipped: needs a table"),
    row(f"G {FORWARD}, structs", 9996, "batch call", 19992),
    row(f"C5 {FORWARD}, threads", 2500, "batch call", 200, target=12),
    row("CH4 iron hydro-safe random, state", 40, "inverted table", 50, target=0.8, inexact=0.314),
    row("GH1 iron hydro-safe random", 29996, "inverted table", 30000, target=1, inexact=0.3),
    row("X2 2 hot materials", 250, "its target", 1000, target=1),
    row("F jwl state", 20, "by hand", 50, target=0.8, device="cpu"),
    row("F jwl state, scalar", 20, "by hand", 20, target=0.8, device="cpu"),
    row("P1 steam, batch", 8, "peer", 2, device="cpu", errors="1e-09 / 2e-07", baseline_errors="3"),
    row("P2 steam, random", 2900, "its target", 3000, target=1),
    row("L one call on 1000", 13500, units="ns"),
    row("M 220x180x60 inverse size", 1300, "fields", 1000, target=1.2, units="MB"),
]


def marked(name, text=""):
    return f"<!-- eos-bench: {name} -->\n{text}<!-- end -->\n"


def update(folder, page, *runs, status=0):
    """Returns the page afterwards, and the messages."""
    path = folder / "page.md"
    path.write_text(page, encoding="utf-8")
    files = [folder / f"{index}.json" for index in range(len(runs))]
    for file, run in zip(files, runs):
        file.write_text(run if isinstance(run, str) else json.dumps({"rows": run}))
    command = [sys.executable, "-B", ROOT / "tools/eos-bench/page/update.py", "--page", path]
    result = subprocess.run([*command, *files], capture_output=True, text=True, check=False)
    assert result.returncode == status and "Traceback" not in result.stderr, result.stderr
    return path.read_text(encoding="utf-8"), result.stderr


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("hydro", [r"iron, random | 30.0: 0.9999 (\<1) |  |  | 25.0: 0.80 | 31%"]),
        ("peers", [r"GPU: 256x128 forward random | 75.0 | \<a\|b\>: 50.0 | 1.50"]),
        ("mixtures", [r"2 hot materials | 250 (\<1,000)"]),
        ("formulas", [r"jwl | 50.0 | 0.40 (\<0.8) | 1.00"]),
        (
            "steam",
            [
                "CPU: batch | 125 | 500 | 4.00",
                r"GPU: random | 2.90 (\<3.00) |  | ",
                "Error of rho | 1e-9, 2e-7 | 3 | ",
            ],
        ),
    ],
)
def test_table(tmp_path, name, lines):
    page, _ = update(tmp_path, "Before\n" + marked(name, "old\n") + "After\n", ROWS)
    assert page.startswith("Before\n") and page.endswith("After\n") and "old" not in page
    table = [line for line in page.splitlines() if line.startswith("|")]
    assert table[2:] == [f"| {line} |" for line in lines]
    assert table[1].count("---") == table[0].count("|") - 1 == lines[0].count(" | ") + 1


def test_the_other_rows_go_beside_the_page(tmp_path):
    update(tmp_path, marked("peers"), ROWS)
    assert (tmp_path / "page.csv").read_text().splitlines()[1:] == [
        f"GPU,G3,{FORWARD},Mpt/s,74990,ceiling,100000,0.7499,0.75,missed,",
        f"GPU,G3,{FORWARD},Mpt/s,75100,rough,80000,0.94,,,0.04",
        f"GPU,G3,{FORWARD},Mpt/s,75200,'=slow,10000,7.52,,,1e-11",
        f'GPU,G,"{FORWARD}, structs",Mpt/s,9996,batch call,19992,0.50,,,',
        f'CPU,C5,"{FORWARD}, threads",Mpt/s,2500,batch call,200,12.5,12,,',
        "GPU,L,one call on 1000,ns,13500,,,,,,",
        "GPU,M,220x180x60 inverse size,MB,1300,fields,1000,1.30,1.2,missed,",
    ]


def test_later_rows_win_and_a_table_without_rows_stays(tmp_path):
    kept, runs = marked("hydro", "old\n"), [[row("X2 cell", rate)] for rate in (13.5, 7)]
    page, said = update(tmp_path, marked("mixtures") + kept, *runs)
    assert "7.00" in page and "13.5" not in page and page.endswith(kept) and "hydro" in said
    assert not (tmp_path / "page.csv").exists()


def test_the_bars_are_to_scale_and_include_the_fastest_method(tmp_path):
    update(tmp_path, marked("peers"), ROWS)
    chart = ElementTree.parse(tmp_path / "page.svg").getroot()
    bars = [(bar.get("class"), float(bar.get("width"))) for bar in chart.iter(SVG + "rect")][1:]
    assert [kind for kind, _ in bars] == ["ceiling", "libeos", "peer", "peer"]
    assert [width / bars[0][1] for _, width in bars] == pytest.approx([1, 0.75, 0.8, 0.5])
    words = {text.text for text in chart.iter(SVG + "text")}
    assert {"A & B", "<a|b>", "rough", "75.0"} <= words and "=slow" not in words


@pytest.mark.parametrize(
    ("page", "run", "words"),
    [
        (marked("peers"), [row("L one call on 1", 5, result="WRONG")], "were wrong"),
        (marked("peers"), [*ROWS, row("L one call on 1", 5, machine="C")], "earlier rows"),
        (marked("peers"), '{"rows": [', "0.json is not from"),
        (marked("peers"), [{"result": "checked"}], "0.json is not from"),
        (marked("peers"), [], "no results"),
        (marked("speed"), ROWS, "asks for speed"),
        ("<!-- eos-bench: hydro -->\nProse\n" + marked("peers"), ROWS, "<!-- end -->"),
        ("Prose\n", ROWS, "<!-- end -->"),
    ],
)
def test_a_refusal_changes_nothing(tmp_path, page, run, words):
    after, said = update(tmp_path, page, run, status=1)
    assert after == page and words in said and not (tmp_path / "page.svg").exists()


def test_the_manual_takes_a_real_run(tmp_path):
    program = Path(os.environ["EOS_BUILD_DIR"]) / "bin/eos-bench"
    options = ["--device", "cpu", "--points", "4096", "--repeats", "1", "--json"]
    run = subprocess.check_output([program, *options, "--only", "C2,F jwl,L,M 128x96"], text=True)
    manual = (ROOT / "docs/performance.md").read_text(encoding="utf-8")
    page, _ = update(tmp_path, manual, run)
    assert page.count("| jwl |") == 1 and "| us-up |" not in page
    rest = (tmp_path / "page.csv").read_text()
    assert rest.count("CPU,C2,log-uniform") == 2 and "CPU,M,128x96 inverse size,MB" in rest
    assert update(tmp_path, page, run)[0] == page

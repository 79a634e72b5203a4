"""Writes the output of `eos-bench --json` into the performance page and its chart.

    python3 tools/eos-bench/page/update.py gpu.json cpu.json

Each table goes between the lines <!-- eos-bench: NAME --> and <!-- end --> of the page. One for
which the files have no rows is left as it is. The chart goes beside the page, ending in .svg.
"""

from __future__ import annotations

import argparse
import functools
import re
import sys
from collections.abc import Callable
from pathlib import Path

import chart
from results import ResultError, Row, figure, read

Table = list[list[str]]  # the titles come first
MARKED = re.compile(r"^(<!-- eos-bench: (\S+) -->\n)((?:(?!<!--).*\n)*)(<!-- end -->)", re.M)
EXACT = 1e-11


def ratio_cells(row: Row) -> list[str]:
    """For a row of memory the target is a limit. A miss never rounds to look like its target."""
    missed = row.ratio > row.target if row.id == "M" else row.ratio < row.target
    ratio = f"{row.ratio:.2f}" if row.ratio < 10 else f"{row.ratio:.1f}"
    if missed and float(ratio) == row.target:
        ratio = f"{row.ratio:.5g}"
    return [ratio, f"{row.target:g}" + ", missed" * missed if row.target else ""]


def speeds(row: Row) -> list[str]:
    rates = row.rate, row.baseline_rate
    return [figure(rate / 1e3 if row.device == "GPU" else 1e3 / rate) for rate in rates]


def group_of(row: Row) -> str:
    """An id such as GH1 is of the hydro question, G1 has a target, and G has none."""
    return "hydro" if row.id[1:2] == "H" else "targets" if len(row.id) > 1 else "others"


def lookups(device: str, group: str, rows: list[Row]) -> Table:
    units = "10⁹/s" if device == "GPU" else "ns"
    table = [["", "Grid", "Question", "Order", f"libeos, {units}", "Baseline", "Ratio", "Target"]]
    for row in rows:
        if row.id[0] != device[0] or group_of(row) != group:
            continue
        grid, question, order, call = row.parts()
        call = call.replace("threads", f"{row.threads} threads")
        own, other = speeds(row)
        error = f" (within {100 * row.peer_tolerance:g}%)" if row.peer_tolerance > EXACT else ""
        error += f" ({100 * row.inexact:.0f}% wrong)" if row.inexact else ""
        question += f", {call}" if call else ""
        baseline = f"{row.baseline}{error}: {other}"
        table.append([row.id, grid, question, order, own, baseline, *ratio_cells(row)])
    return table if group != "others" else [cells[1:-1] for cells in table]


def latency(rows: list[Row]) -> Table:
    times = {(row.device, row.points): figure(row.rate / 1e3) for row in rows if row.id == "L"}
    sizes = sorted({points for _, points in times})
    return [["Points", *(f"{points:,}" for points in sizes)]] + [
        [f"{device}, µs", *(times.get((device, points), "") for points in sizes)]
        for device in sorted({device for device, _ in times})
    ]


def memory(measure: str, titles: list[str], rows: list[Row]) -> Table:
    table = [["Device", "Grid", "Question", *titles, "Ratio", "Limit"]]
    for row in rows:
        if row.id == "M" and row.parts()[2] == measure:
            grid, question, _, fields = row.parts()
            question += f", {fields}" if fields else ""
            figures = figure(row.rate), figure(row.baseline_rate)
            table.append([row.device, grid, question, *figures, *ratio_cells(row)])
    return table


def mixtures(rows: list[Row]) -> Table:
    return [["Cell", "Millions a second", "Ratio to the target", "Target"]] + [
        [row.case, figure(row.rate), *(ratio_cells(row) if row.target else ["", ""])]
        for row in rows
        if row.id == "X2"
    ]


def formulas(rows: list[Row]) -> Table:
    return [["Formula", "libeos, ns", "By hand, ns", "Ratio", "Target"]] + [
        [row.case, *speeds(row), *ratio_cells(row)] for row in rows if row.id == "F"
    ]


def steam(rows: list[Row]) -> Table:
    table = [["", "Call", "libeos", "Peer", "Our error", "Its error", "Ratio", "Target"]]
    for row in rows:
        if row.id[0] != "P" or not row.baseline_rate:
            continue
        units = " 10⁹/s" if row.device == "GPU" else " ns"
        own, other = (speed + units for speed in speeds(row))
        errors = [text.replace("e-0", "e-") for text in row.errors]
        peer = [other, *errors] if row.id == "P1" else ["", "", ""]
        table.append([row.id, row.case.partition(", ")[2], own, *peer, *ratio_cells(row)])
    return table


def vectors(rows: list[Row]) -> Table:
    table = [["Calls", "Baseline", "Least ratio", "Greatest"]]
    for calls, baseline in ("Vector kernels", "ceiling"), ("Sum, least and greatest", "copy"):
        ratios = [row.ratio for row in rows if row.id == "V" and row.baseline == baseline]
        if ratios:
            table.append([calls, baseline, f"{min(ratios):.2f}", f"{max(ratios):.2f}"])
    return table


def fills(rows: list[Row]) -> Table:
    cells: dict[str, dict[str, str]] = {}
    for row in rows:
        generator, _, fill = row.case.partition(" ")
        if row.id == "V" and generator != "vec":
            ratio = f" ({row.ratio:.2f})" if row.baseline_rate else ""
            cells.setdefault(fill, {})[generator] = figure(row.rate) + ratio
    return [["Fill", "Philox", "MTGP32"]] + [
        [fill, rates.get("philox", ""), rates.get("mtgp32", "")] for fill, rates in cells.items()
    ]


TABLES: dict[str, Callable[[list[Row]], Table]] = {
    **{
        f"{device.lower()}-{group}": functools.partial(lookups, device, group)
        for device in ("GPU", "CPU")
        for group in ("hydro", "targets", "others")
    },
    "latency": latency,
    "size": functools.partial(memory, "size", ["Prepared, MB", "Fields, MB"]),
    "preparation": functools.partial(memory, "preparation", ["ns a value", "On a quarter of it"]),
    "mixtures": mixtures,
    "formulas": formulas,
    "steam": steam,
    "vectors": vectors,
    "fills": fills,
}


def markdown(table: Table) -> str:
    lines = [
        "| " + " | ".join(re.sub(r"([\\|<>&*_`\[])", r"\\\1", cell) for cell in cells) + " |"
        for cells in table
    ]
    return "\n".join(["", lines[0], "|---" * len(table[0]) + "|", *lines[1:], "", ""])


def fill_in(page: str, rows: list[Row]) -> str:
    def replace(match: re.Match[str]) -> str:
        opening, name, old, closing = match.groups()
        if name not in TABLES:
            raise ResultError(f"the page asks for {name}; the tables are {', '.join(TABLES)}")
        table = TABLES[name](rows)
        if len(table) == 1:
            print(f"no rows for {name}: left as it is", file=sys.stderr)
        return opening + (markdown(table) if len(table) > 1 else old) + closing

    page, count = MARKED.subn(replace, page)
    if count == 0 or count != page.count("<!-- eos-bench:"):
        raise ResultError("the page needs lines <!-- eos-bench: NAME -->, each with <!-- end -->")
    return page


def write_whole(path: Path, text: str) -> None:
    draft = path.with_name(path.name + ".part")
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("results", type=Path, nargs="+", help="later rows replace earlier ones")
    default = Path(__file__).resolve().parents[3] / "docs/performance.md"
    parser.add_argument("--page", type=Path, default=default, help="by default the manual's")
    arguments = parser.parse_args()
    try:
        rows = read(arguments.results)
        page, drawing = fill_in(arguments.page.read_text(encoding="utf-8"), rows), chart.draw(rows)
        write_whole(arguments.page, page)
        if drawing:
            write_whole(arguments.page.with_suffix(".svg"), drawing)
    except (OSError, ResultError) as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()

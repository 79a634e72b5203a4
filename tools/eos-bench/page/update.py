"""Writes the output of `eos-bench --json` into the performance page and the files beside it.

    python3 tools/eos-bench/page/update.py gpu.json cpu.json

Each table goes between the lines <!-- eos-bench: NAME --> and <!-- end --> of the page. The rows
that no table shows go into a file ending in .csv, and the chart into one ending in .svg. Whatever
the results have no rows for is left as it is; anything else is replaced whole.
"""

from __future__ import annotations

import argparse
import csv
import io
import re
import sys
from pathlib import Path

import chart
from layout import TABLES, Table, others
from results import ResultError, Row, read

MARKED = re.compile(r"^(<!-- eos-bench: (\S+) -->\n)((?:(?!<!--).*\n)*)(<!-- end -->)", re.M)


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
        shows, lay_out = TABLES[name]
        table = lay_out([row for row in rows if shows(row)])
        if len(table) == 1:
            print(f"no rows for {name}: left as it is", file=sys.stderr)
        return opening + (markdown(table) if len(table) > 1 else old) + closing

    page, count = MARKED.subn(replace, page)
    if count == 0 or count != page.count("<!-- eos-bench:"):
        raise ResultError("the page needs lines <!-- eos-bench: NAME -->, each with <!-- end -->")
    return page


def spreadsheet(table: Table) -> str:
    """A peer chooses its own name, so none may begin as a formula does."""
    text = io.StringIO()
    rows = ([re.sub(r"^(?=[-+=@\t\r])", "'", cell) for cell in cells] for cells in table)
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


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
        if len(rest := others(rows)) > 1:
            write_whole(arguments.page.with_suffix(".csv"), spreadsheet(rest))
        if drawing:
            write_whole(arguments.page.with_suffix(".svg"), drawing)
    except (OSError, ResultError) as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()

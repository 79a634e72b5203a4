"""Tables, reports and paths for a reader: as text at the prompt, and as HTML in a notebook."""

from __future__ import annotations

import html
import math
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from ._path import Path
    from ._report import Finding, Report
    from ._table import Table, Variable

_WIDTH, _MOST_ROWS, _LONGEST_NOTE = 100, 40, 400


class Section(NamedTuple):
    """A heading over rows of cells. Without titles, each row is a label and a paragraph."""

    heading: str
    rows: Sequence[Sequence[str]] = ()
    titles: Sequence[str] = ()


def printable(text: str) -> str:
    """A file's text, with any byte that is not UTF-8 written as \\xNN."""
    return text.encode(errors="surrogateescape").decode(errors="backslashreplace")


def quantity(value: float, units: str) -> str:
    return f"{value:g}" if units in ("", "1") else f"{value:g} {units}"


def _count(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _cells(section: Section) -> list[list[str]]:
    rows = [list(row) for row in section.rows[:_MOST_ROWS]]
    if more := len(section.rows) - len(rows):
        rows.append([f"({more} more)", *[""] * (len(rows[0]) - 1)])
    return [[_one_line(cell) for cell in row] for row in rows]


def _one_line(text: str) -> str:
    """Without the control characters by which a file could command a terminal."""
    line = " ".join(printable(text).split())
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in line)


def as_text(sections: Sequence[Section]) -> str:
    blocks = []
    for section in sections:
        lines = [_one_line(section.heading)] if section.heading else []
        rows = [*filter(None, [section.titles]), *_cells(section)]
        widths = [max(map(len, column)) for column in zip(*rows)]
        for row in rows:
            if section.titles:
                lines.append("  ".join(["", *map(str.ljust, row, widths)]).rstrip())
            else:
                label = f"  {row[0].ljust(widths[0])}  "
                wrapped = textwrap.wrap(row[1], max(_WIDTH - len(label), 40))
                lines.append((label + f"\n{' ' * len(label)}".join(wrapped)).rstrip())
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def as_html(sections: Sequence[Section]) -> str:
    def row(tag: str, cells: Sequence[str]) -> str:
        opening = f'<{tag} style="text-align: left; vertical-align: top">'
        return f"<tr>{''.join(f'{opening}{html.escape(cell)}</{tag}>' for cell in cells)}</tr>"

    parts = ['<div class="tex2jax_ignore mathjax_ignore">']  # so that a $ stays a $
    for section in sections:
        if section.heading:
            parts.append(f"<p><strong>{html.escape(_one_line(section.heading))}</strong></p>")
        if section.rows:
            titles = f"<thead>{row('th', section.titles)}</thead>" if section.titles else ""
            body = "".join(row("td", cells) for cells in _cells(section))
            parts.append(f'<table style="margin-left: 0">{titles}<tbody>{body}</tbody></table>')
    return "\n".join([*parts, "</div>"])


def _variable_row(name: str, variable: Variable, is_axis: bool) -> list[str]:
    values = variable.values
    known = np.isfinite(values)
    count = np.count_nonzero(known)
    least, greatest = (
        values.min(initial=np.inf, where=known),
        values.max(initial=-np.inf, where=known),
    )
    span = [f"{least:g}", f"{greatest:g}"] if count else ["", ""]
    space = "log" if variable.log else "integer" if variable.integer else "linear"
    return [name, variable.units, *span, space, str(count if is_axis else values.size - count)]


def _note(key: str, text: str) -> list[str]:
    if key in ("libeos_saturation", "libeos_metastable"):
        text = _count(len(text.splitlines()), "row")
    return [key, text if len(text) <= _LONGEST_NOTE else text[:_LONGEST_NOTE] + " ..."]


def describe_table(table: Table) -> list[Section]:
    titles = ["units", "least", "greatest", "space"]
    axes = [_variable_row(*item, is_axis=True) for item in table.axes.items()]
    fields = [_variable_row(*item, is_axis=False) for item in table.fields.items()]
    nodes = f"{' x '.join(map(str, table.shape))} nodes"
    is_formula = "libeos_formula" in dict(table.notes)
    heading = f"a formula, sampled at {nodes}" if is_formula else nodes
    return [
        Section(f"libeos.Table: {heading}", axes, ["axis", *titles, "nodes"]),
        Section("", fields, ["field", *titles, "holes"]),
        *([Section("Notes", [_note(*note) for note in table.notes])] if table.notes else []),
    ]


def _describe_finding(prefix: str, found: Finding) -> Section:
    heading, rows = f"{prefix}{found.kind}", [["What", found.description]]
    if found.count:
        heading += f": {found.count}"
        spans = [
            f"{name} {low:g}" + (f" to {found.high[name]:g}" if found.high[name] > low else "")
            for name, low in found.low.items()
        ]
        worst = ", ".join(f"{name} = {value:g}" for name, value in found.worst.items())
        rows += [["Where", ", ".join(spans)], ["Worst", f"{found.value:g} at {worst}"]]
    if found.two_phase:
        heading += f" ({found.two_phase} in a two-phase region)"
    return Section(heading, [*rows, ["Effect", found.effect]])


def describe_report(report: Report) -> list[Section]:
    counts = f"{_count(len(report.findings), 'finding')}, {_count(len(report.cautions), 'caution')}"
    sections = [
        Section(f"libeos.Report: {counts}"),
        *[_describe_finding("", finding) for finding in report.findings],
        *[_describe_finding("Caution: ", caution) for caution in report.cautions],
    ]
    if report.skipped:
        sections.append(Section("Not checked", [["-", reason] for reason in report.skipped]))
    if not math.isnan(report.residual_mean):
        residuals = f"mean {report.residual_mean:.1e}, greatest {report.residual_greatest:.1e}"
        sections.append(Section(f"Relative residual of P = T dP/dT + rho^2 de/drho: {residuals}"))
    estimates = [
        [item.field, item.method, log, f"{item.mean:.1e}", f"{item.greatest:.1e}"]
        for item in report.estimates
        if item.method != "nearest" and (item.is_default_space or item.is_recommended_space)
        for log in [item.log + " (default)" * item.is_default_space]
    ]
    if estimates:
        titles = ["field", "method", "log", "mean", "greatest"]
        sections.append(Section("Estimated relative error of interpolation", estimates, titles))
    if report.recommended:
        sections.append(Section("Recommended options", list(report.recommended.items())))
    return sections


def describe_path(path: Path) -> list[Section]:
    def row(k: int) -> list[str]:
        words = "|".join(word for word, mask in path._masks.items() if path.flags[k] & mask)
        return [str(k), *[f"{column[k]:g}" for column in path.values()], words or "ok"]

    count = len(path.flags)
    shown = [*range(5), None, *range(count - 5, count)] if count > 11 else range(count)
    rows = [["..."] * (len(path) + 2) if k is None else row(k) for k in shown]
    titles = [f"{name} ({path.units[name]})" if path.units.get(name) else name for name in path]
    heading = f"libeos.Path: {path.kind}, {_count(count, 'point')}"
    flagged = ", ".join(f"{word} {number}" for word, number in path.counts().items())
    remarks = [row for row in (["Flags", flagged], ["Stopped", path.message]) if row[1]]
    sections = [Section(heading, rows, ["", *map(_one_line, titles), "flags"])]
    return sections + ([Section("", remarks)] if remarks else [])

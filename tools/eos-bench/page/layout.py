"""Which of eos-bench's rows each table of the performance page shows, and how."""

from __future__ import annotations

from collections.abc import Callable

from results import Row, figure

Table = list[list[str]]  # the titles come first


def is_missed(row: Row) -> bool:
    """For a row of memory the target is a limit."""
    return bool(row.target) and (
        row.ratio > row.target if row.id == "M" else row.ratio < row.target
    )


def ratio(row: Row) -> str:
    """A miss never rounds to look like its target."""
    text = f"{row.ratio:.2f}" if row.ratio < 10 else f"{row.ratio:.1f}"
    for digits in (3, 4, 5):
        if is_missed(row) and float(text) == row.target:
            text = f"{row.ratio:.{digits}g}"
    return text


def verdict(row: Row) -> str:
    return ratio(row) + f" (<{row.target:g})" * is_missed(row)


def speed(row: Row, rate: float) -> str:
    """Billions of points a second on a GPU, and ns a point on a CPU."""
    return figure(rate / 1e3 if row.device == "GPU" else 1e3 / rate)


def hydro(rows: list[Row]) -> Table:
    calls = {"GH1": "GPU batch", "GH2": "GPU state", "CH3": "CPU batch", "CH4": "CPU state"}
    lines: dict[str, dict[str, str]] = {}
    for row in rows:
        grid, _, order, _ = row.parts()
        cells = lines.setdefault(f"{grid}, {order}", {"off": f"{100 * row.inexact:.0f}%"})
        cells[row.id] = f"{speed(row, row.rate)}: {verdict(row)}"
    return [["Table", *calls.values(), "Off"]] + [
        [name, *(cells.get(key, "") for key in [*calls, "off"])] for name, cells in lines.items()
    ]


def peers(rows: list[Row]) -> Table:
    return [["Case", "libeos", "Peer", "Ratio"]] + [
        [
            f"{row.device}: {row.case}",
            speed(row, row.rate),
            f"{row.baseline}: {speed(row, row.baseline_rate)}",
            verdict(row),
        ]
        for row in rows
    ]


def formulas(rows: list[Row]) -> Table:
    lines: dict[str, list[str]] = {}
    for row in rows:
        cells = lines.setdefault(row.case.split()[0], [speed(row, row.rate), "", ""])
        cells[2 if row.case.endswith("scalar") else 1] = verdict(row)
    return [["Formula", "ns", "Ratio", "Ratio to scalar code"]] + [
        [name, *cells] for name, cells in lines.items()
    ]


def mixtures(rows: list[Row]) -> Table:
    return [["Cell", "Millions a second"]] + [
        [row.case, figure(row.rate) + f" (<{row.baseline_rate:,g})" * is_missed(row)]
        for row in rows
    ]


def steam(rows: list[Row]) -> Table:
    table = [["Call", "libeos", "Peer", "Ratio"]]
    for row in rows:
        own, other = speed(row, row.rate), speed(row, row.baseline_rate)
        cells = [own, other, verdict(row)]
        if row.device == "GPU":
            cells = [own + f" (<{other})" * is_missed(row), "", ""]
        table.append([f"{row.device}: {row.case.partition(', ')[2]}", *cells])
    for row in [row for row in rows if all(row.errors)][:1]:
        errors = (text.replace("e-0", "e-").replace(" /", ",") for text in row.errors)
        table.append(["Error of rho", *errors, ""])
    return table


TABLES: dict[str, tuple[Callable[[Row], bool], Callable[[list[Row]], Table]]] = {
    "hydro": (lambda row: row.id in ("GH1", "GH2", "CH3", "CH4") and "safe" in row.case, hydro),
    "peers": (lambda row: bool(row.peer_tolerance and row.target), peers),
    "formulas": (lambda row: row.id == "F", formulas),
    "mixtures": (lambda row: row.id == "X2", mixtures),
    "steam": (lambda row: row.id[0] == "P" and bool(row.baseline_rate), steam),
}


def plain(value: float) -> str:
    return figure(value).replace(",", "")


def others(rows: list[Row]) -> Table:
    """The rows that no table shows, in eos-bench's own units."""
    titles = "device,id,case,units,libeos,baseline,its figure,ratio,target,missed,tolerance"
    table = [titles.split(",")]
    for row in rows:
        if any(shows(row) for shows, _ in TABLES.values()):
            continue
        cells = [row.device, row.id, row.case, row.units, plain(row.rate), row.baseline]
        cells += [plain(row.baseline_rate), ratio(row)] if row.baseline_rate else ["", ""]
        cells += [f"{row.target:g}" * bool(row.target), "missed" * is_missed(row)]
        table.append([*cells, f"{row.peer_tolerance:g}" * bool(row.peer_tolerance)])
    return table

"""The rows that `eos-bench --json` writes."""

from __future__ import annotations

import json
import math
from dataclasses import dataclass
from pathlib import Path


class ResultError(Exception):
    """The results cannot be published."""


@dataclass(frozen=True)
class Row:
    device: str  # GPU or CPU
    machine: str
    id: str
    case: str
    units: str
    rate: float
    baseline: str
    baseline_rate: float  # 0 without a baseline
    target: float  # 0 without a target
    peer_tolerance: float  # 0 unless the baseline is a peer
    inexact: float  # the share of points at which an inverted table's T is over 1% off
    errors: tuple[str, str]  # of libeos and of the peer, if they were measured

    @property
    def ratio(self) -> float:
        return self.rate / self.baseline_rate

    @property
    def is_peer(self) -> bool:
        return bool(self.peer_tolerance) or self.baseline == "inverted table"

    def parts(self) -> tuple[str, str, str, str]:
        """Splits a case such as "256x128 forward random, structs" into its four parts."""
        lookup, _, call = self.case.partition(", ")
        grid, question, order = lookup.split()
        return grid.replace("x", "×"), question, order, call


def read_file(path: Path) -> list[Row]:
    rows = []
    for row in json.loads(path.read_text(encoding="utf-8"))["rows"]:
        if row["result"].startswith("skipped"):
            continue
        if row["result"] not in ("checked", "measured"):
            raise ResultError(f"{path}: the results of {row['id']} {row['case']} were wrong")
        rows.append(
            Row(
                device="GPU" if row["device"] == "cuda" else "CPU",
                machine=row["machine"],
                id=row["id"],
                case=row["case"],
                units=row["units"],
                rate=float(row["rate"]),
                baseline=row["baseline"],
                baseline_rate=float(row["baseline_rate"] or 0),
                target=float(row["target"] or 0),
                peer_tolerance=float(row["peer_tolerance"] or 0),
                inexact=float(row["inexact"] or 0),
                errors=(row.get("errors", ""), row.get("baseline_errors", "")),
            )
        )
    return rows


def read(paths: list[Path]) -> list[Row]:
    """Joins runs. A later row takes the place of an earlier one of the same case."""
    rows: dict[tuple[str, ...], Row] = {}
    machines: dict[str, str] = {}
    for path in paths:
        try:
            found = read_file(path)
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise ResultError(f"{path} is not from `eos-bench --json`: {error!r}") from error
        for row in found:
            if machines.setdefault(row.device, row.machine) != row.machine:
                raise ResultError(
                    f"{path} is from {row.machine}, and earlier rows from {machines[row.device]}"
                )
            rows[row.device, row.id, row.case, row.baseline] = row
    if not rows:
        raise ResultError("there are no results")
    return list(rows.values())


def figure(value: float) -> str:
    """Three significant digits, and all of a whole part that is longer."""
    rounded = float(f"{value:.3g}")
    return f"{value:,.{max(0, 2 - math.floor(math.log10(rounded)))}f}"

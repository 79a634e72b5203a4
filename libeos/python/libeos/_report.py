"""What Table.check finds."""

from __future__ import annotations

import ctypes
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import _c, _display, _structs
from ._c import decode, lib


@dataclass(frozen=True)
class Finding:
    """One kind of trouble in one field.

    `count` is of nodes, pairs of nodes or cells, and `two_phase` of them seem to lie in a two-phase
    region. The box from `low` to `high` holds them all, and `value` is what was found at `worst`.
    These three places map each axis's name to a value.
    """

    kind: str
    field: str
    description: str
    effect: str
    count: int
    two_phase: int
    low: dict[str, float]
    high: dict[str, float]
    worst: dict[str, float]
    value: float


@dataclass(frozen=True)
class Estimate:
    """The relative error to expect of one field, with the plan options method and log."""

    field: str
    method: str
    log: str
    mean: float
    greatest: float
    is_default_space: bool
    is_recommended_space: bool


@dataclass(frozen=True)
class Report:
    """What Table.check gives. It prints as text, and shows as tables in a notebook.

    `findings` are defects of the stored fields, and `cautions` say where method="consistent" and
    phases="equilibrium" fail. `estimates` are errors of interpolation, and `recommended` holds the
    options for Table.plan that they favour. `skipped` names each check that could not be made. The
    residuals are those of P = T dP/dT + rho^2 de/drho, relative to its terms, or NaN if not known.
    """

    findings: tuple[Finding, ...]
    estimates: tuple[Estimate, ...]
    skipped: tuple[str, ...]
    recommended: dict[str, str]
    residual_mean: float
    residual_greatest: float
    cautions: tuple[Finding, ...] = ()

    def __repr__(self) -> str:
        return _display.as_text(_display.describe_report(self))

    def _repr_html_(self) -> str:
        return _display.as_html(_display.describe_report(self))


def _finding(found: _structs.eos_finding, axes: Sequence[str]) -> Finding:
    return Finding(
        kind=decode(found.kind),
        field=decode(found.field),
        description=decode(found.description),
        effect=decode(found.effect),
        count=found.count,
        two_phase=found.two_phase,
        low=dict(zip(axes, found.low)),
        high=dict(zip(axes, found.high)),
        worst=dict(zip(axes, found.worst)),
        value=found.value,
    )


def _estimate(made: _structs.eos_estimate) -> Estimate:
    return Estimate(
        field=decode(made.field),
        method=decode(made.method),
        log=decode(made.log),
        mean=made.mean,
        greatest=made.greatest,
        is_default_space=bool(made.is_default_space),
        is_recommended_space=bool(made.is_recommended_space),
    )


def _check(table: _c.Handle, ignore: _c.Names, marks: int | None = None) -> _c.Handle:
    options = _structs.eos_check_options(ignore=_c.encode_option(ignore), marks=marks)
    return _c.Handle(lib.eos_table_check, lib.eos_report_destroy, table, ctypes.byref(options))


def check_table(table: _c.Handle, axes: Sequence[str], ignore: _c.Names) -> Report:
    report = _check(table, ignore)
    summary = lib.eos_report_summary(report).contents
    advice = {"method": decode(summary.method), "log": decode(summary.log)}
    return Report(
        findings=tuple(_finding(item, axes) for item in _c.items(lib.eos_report_finding, report)),
        estimates=tuple(map(_estimate, _c.items(lib.eos_report_estimate, report))),
        skipped=tuple(map(decode, _c.items(lib.eos_report_skipped, report))),
        recommended={option: value for option, value in advice.items() if value},
        residual_mean=summary.residual_mean,
        residual_greatest=summary.residual_greatest,
        cautions=tuple(_finding(item, axes) for item in _c.items(lib.eos_report_caution, report)),
    )


def marked_nodes(
    table: _c.Handle, field: NDArray[np.float64], ignore: _c.Names
) -> list[tuple[str, NDArray[np.bool_]]]:
    """The nodes at which each kind of finding lies, in arrays like this field of the table."""
    marks = np.zeros_like(field, np.uint32)
    report = _check(table, ignore, marks.ctypes.data)
    bits = {decode(found.kind): found.mark for found in _c.items(lib.eos_report_finding, report)}
    return [(kind, marks & bit != 0) for kind, bit in bits.items()]

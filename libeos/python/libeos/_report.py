"""What Table.check finds."""

from __future__ import annotations

import ctypes
from collections.abc import Sequence
from dataclasses import dataclass

from . import _c, _display, _structs
from ._c import decode, lib


@dataclass(frozen=True)
class Finding:
    """One kind of trouble in one field. Places map each axis's name to a value."""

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
    """`recommended` holds options for Table.plan. The residuals are NaN if they are not known.

    `cautions` say where method="consistent" and phases="equilibrium" fail.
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


def check_table(table: _c.Handle, axes: Sequence[str], ignore: _c.Names) -> Report:
    options = _structs.eos_check_options(ignore=_c.encode_option(ignore))
    report = _c.Handle(lib.eos_table_check, lib.eos_report_destroy, table, ctypes.byref(options))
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

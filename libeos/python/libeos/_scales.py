"""The scale that suits a set of values, much as in eos-table plot."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._errors import ArgumentError, QuestionError

_KINDS = {"linear": "linear", "log": "log", "signed-log": "signed-log", "symlog": "signed-log"}
# Ratios of the arithmetic to the geometric mean of the sizes. Even steps give less than 1.4.
_LOG_SPREAD, _SIGNED_LOG_SPREAD = 1.8, 4
_MOST_DECADES, _DECADES_KEPT = 40, 12  # the second on each side of the median


class Scale(NamedTuple):
    kind: str
    low: float
    high: float
    threshold: float  # a signed logarithm is linear below this size

    def samples(self, count: int) -> NDArray[np.float64]:
        """Values from low to high that are evenly spaced on the page, or nearly so."""
        if self.kind == "linear":
            return np.linspace(self.low, self.high, count)
        if self.kind == "log":
            return np.geomspace(self.low, self.high, count)
        low, high = np.arcsinh(np.array([self.low, self.high]) / self.threshold)
        values = self.threshold * np.sinh(np.linspace(low, high, count))
        return np.asarray(values.clip(self.low, self.high))


def fit_scale(
    name: str,
    values: NDArray[np.float64],
    kind: str | None,
    span: NDArray[np.float64] | None = None,
    is_axis: bool = False,
) -> Scale:
    """kind and span are the user's, if any. A logarithmic axis leaves out a node at 0."""
    if kind is not None and kind not in _KINDS:
        raise ArgumentError(f"unknown scale {kind!r} for {name}; choose from {', '.join(_KINDS)}")
    if span is not None and not span[0] < span[1]:
        raise ArgumentError(f"the range of {name} must rise, but is {span[0]:g} to {span[1]:g}")
    values = values[np.isfinite(values)]
    if not values.size:
        raise QuestionError(f"{name} has only holes here, so there is nothing to plot")
    sizes = np.abs(values[values != 0]) if values.any() else np.ones(1)
    typical = np.exp(np.log(sizes).mean())
    spread = (sizes / sizes.size).sum() / typical
    low, high = (values.min(), values.max()) if span is None else span

    if kind is not None:
        kind = _KINDS[kind]
    elif spread < _LOG_SPREAD or high < 10 * low:
        kind = "linear"
    elif low > 0 or (is_axis and low == 0 and span is None):
        kind = "log"
    else:
        kind = "signed-log" if spread > _SIGNED_LOG_SPREAD and span is None else "linear"

    if kind == "log" and low <= 0:
        if span is not None or high <= 0:
            raise ArgumentError(f"a log scale needs positive values of {name}; use signed-log")
        low = values[values > 0].min()
    if high - low <= 1e-12 * abs(high):
        margin = abs(high) / 10 or 1
        low, high = low - margin, high + margin
    reach = max(abs(low), abs(high))
    small = min(max(sizes.min(), min(typical / 1000, np.quantile(sizes, 0.1))), reach / 100)
    threshold = 10 ** np.floor(np.log10(max(small, reach * 1e-30, 1e-300)))
    return Scale(kind, float(low), float(high), float(threshold))


def without_outliers(scale: Scale, values: NDArray[np.float64]) -> Scale:
    """A log scale for colours. A filler of 1e99, or a vapour at 1e-100, would take them all."""
    if np.log10(scale.high) - np.log10(scale.low) <= _MOST_DECADES:
        return scale
    middle = float(np.median(values[values > 0]))
    reach = 10.0**_DECADES_KEPT
    return scale._replace(low=max(scale.low, middle / reach), high=min(scale.high, middle * reach))

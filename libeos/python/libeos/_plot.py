"""Tables and paths, drawn with Matplotlib. Only their `plot` methods import this."""

from __future__ import annotations

import re
import warnings
import weakref
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import TYPE_CHECKING, Any, Callable, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._display import printable, quantity
from ._errors import ArgumentError, Error, QuestionError, UnitsError, missing_extra
from ._report import marked_nodes
from ._scales import Scale, fit_scale, without_outliers
from ._table import Table, units_differ

try:
    from matplotlib import cbook, collections, colormaps, colors, lines, patheffects, ticker
except ModuleNotFoundError as error:
    raise missing_extra("Matplotlib", "plot") from error

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from ._path import Path

Values = NDArray[np.float64]
_MAP_SAMPLES, _CURVE_SAMPLES, _DEFAULT_CURVES, _MOST_TICKS = 500, 2000, 8, 9
_HOLE, _SATURATION = "0.8", "#d91a1a"
_DASHES = ("-", "--", ":")  # of the paths over a map
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "^")
_MARKERS = "ox+s^vD<>p"  # of the kinds of finding


class _Frame(NamedTuple):
    """What a picture has across and up, for whatever is drawn over it later."""

    names: Sequence[str]
    units: Sequence[str]
    place: Callable[[Path], list[Values]]


# Each is filed under one of its picture's artists, so that clearing the Axes forgets it.
_frames: weakref.WeakKeyDictionary[Any, _Frame] = weakref.WeakKeyDictionary()


def _frame_of(ax: Axes | None) -> _Frame | None:
    artists = ax.get_children() if ax else []
    return next((_frames[artist] for artist in artists if artist in _frames), None)


def _typeset(text: str) -> str:
    """A file's text as it is, apart from raised exponents: Matplotlib would read $ as TeX."""
    raised = re.sub(r"\^-?[0-9]+(?![.0-9])", lambda power: power[0].translate(_RAISED), text)
    return printable(raised).replace("$", r"\$")


def _label(name: str, units: str) -> str:
    return _typeset(name if units in ("", "1") else f"{name} ({units})")


def _on_white(width: float) -> dict[str, Any]:
    """The style of a line on a white band, which shows on every colour of a map."""
    band = patheffects.withStroke(linewidth=width + 1.4, foreground="white")
    return {"linewidth": width, "path_effects": [band]}


def _new_axes() -> Axes:
    from matplotlib import pyplot

    return pyplot.subplots(layout="constrained")[1]


def _thin_ticks(axis: Any, scale: Scale) -> None:
    """Matplotlib would label decades that lie on top of each other, and of 0."""
    if scale.kind != "signed-log":
        return
    decades = [np.log10(max(end / scale.threshold, 1)) for end in (-scale.low, scale.high)]
    step = max(int(np.ceil(sum(decades) / (_MOST_TICKS - 1))), 1)
    sizes = scale.threshold * 10.0 ** np.arange(step - 1, max(decades) + 1, step)
    axis.set_major_locator(ticker.FixedLocator([*-sizes[::-1], 0, *sizes]))
    axis.set_minor_locator(ticker.NullLocator())


def _set_axis(axis: Any, label: str, scale: Scale) -> None:
    set_scale = getattr(axis.axes, f"set_{axis.axis_name}scale")
    if scale.kind == "signed-log":
        set_scale("symlog", linthresh=scale.threshold)
    elif scale.kind == "log":
        set_scale("log", nonpositive="mask")
    else:
        set_scale("linear")
    axis.axes.autoscale_view()  # the margins depend on the scale
    _thin_ticks(axis, scale)
    axis.set_label_text(label)


def _settings(option: str, value: Any) -> dict[str, Any]:
    """A mapping, or the text that eos-table plot takes: "rho=1:10,T=300:900" or "T=300,400"."""
    if value is None or isinstance(value, Mapping):
        return dict(value or {})
    if not isinstance(value, str):
        raise TypeError(f"{option} is text or a mapping from names, not {value!r}")
    if option == "curves":
        name, _, values = value.partition("=")
        return {name.strip(): values.split(",") if values else None}
    found: dict[str, Any] = {}
    for entry in value.split(","):
        name, equals, text = (part.strip() for part in entry.partition("="))
        if not equals:
            raise ArgumentError(f"{option} has {entry!r} where NAME=VALUE belongs")
        found[name] = text.split(":") if option == "range" else text
    return found


def _numbers(option: str, name: str, values: Any, count: int = 0) -> Values:
    try:
        numbers = np.array(values, np.float64).ravel()
    except (TypeError, ValueError):
        numbers = np.array([np.nan])
    if not np.isfinite(numbers).all() or numbers.size != (count or max(numbers.size, 1)):
        wanted = ("numbers", "a number", "two numbers, the low and the high end")[count]
        raise ArgumentError(f"{option} needs {wanted} for {name}, not {values!r}")
    return numbers


class Choices(NamedTuple):
    """The arguments of Table.plot that say what to show."""

    curves: Any
    at: Any
    scale: Any
    range: Any
    saturation: bool
    findings: bool
    ignore: Any
    colorbar: bool


class _Picture:
    """One quantity of a table, with one axis across, perhaps one up, and the others held."""

    def __init__(self, table: Table, get: str | None, asked: Choices, options: Any) -> None:
        self.table, self.options = table, {"outside": "nan", **options}
        pressure = table._find("P")
        default = pressure if pressure in table.fields else next(iter(table.fields))
        self.plan = table.plan(None, get or default, **self.options)
        if len(self.plan.get) != 1:
            raise ArgumentError(f"a plot shows one quantity, not {', '.join(self.plan.get)}")
        self.name = self.plan.get[0]
        self.kinds = self._read("scale", asked.scale, self.name)
        self.ranges = self._read("range", asked.range, self.name)
        self.held = {
            name: self._on_axis("at", name, value, 1)[0]
            for name, value in self._read("at", asked.at).items()
        }
        self.curves = {
            name: self._spread(name) if values is None else self._on_axis("curves", name, values)
            for name, values in self._read("curves", asked.curves).items()
        }
        self.x, self.y = self._place_axes()
        self.is_map = bool(self.y and not self.curves)
        self.scales = {
            name: self.fit(name, table[name], is_axis=True) for name in (self.x, self.y) if name
        }

    def _read(self, option: str, value: Any, *others: str) -> dict[str, Any]:
        known = {self.table._find(name) or name: name for name in (*self.table.axes, *others)}
        found = {}
        for name, setting in _settings(option, value).items():
            if (own := known.get(self.table._find(name) or name)) is None:
                raise ArgumentError(f"{option} names {name!r}, not one of {', '.join(known)}")
            found[own] = setting
        return found

    def _on_axis(self, option: str, name: str, values: Any, count: int = 0) -> Values:
        numbers, nodes = _numbers(option, name, values, count), self.table[name]
        goes_on = self.options["outside"] != "nan" or "libeos_formula" in dict(self.table.notes)
        if not goes_on and (numbers.min() < nodes[0] or numbers.max() > nodes[-1]):
            span = f"from {nodes[0]:.15g} to {nodes[-1]:.15g}"
            raise ArgumentError(f"{option} needs {name} {span}, not {values!r}")
        return numbers

    def _spread(self, name: str) -> Values:
        nodes = self.table[name]
        picks = np.linspace(0, nodes.size - 1, min(nodes.size, _DEFAULT_CURVES))
        return np.asarray(nodes[picks.round().astype(int)])

    def _place_axes(self) -> tuple[str, str]:
        if len(self.curves) > 1 or self.curves.keys() & self.held:
            raise ArgumentError("curves takes one axis, which at may not name too")
        free = [name for name in self.table.axes if name not in {*self.held, *self.curves}]
        if not free:
            raise ArgumentError("at and curves leave no axis to plot along")
        if len(free) + len(self.curves) == 3:
            name = fraction if (fraction := self.table._find("Ye")) in free else free[-1]
            self.held[name] = self.table[name][self.table[name].size // 2]
            free.remove(name)
        x, y, *_ = *free, *self.curves, ""
        return x, y

    def fit(self, name: str, values: Values, is_axis: bool = False) -> Scale:
        span = _numbers("range", name, self.ranges[name], 2) if name in self.ranges else None
        return fit_scale(name, values, self.kinds.get(name), span, is_axis)

    def label(self, name: str) -> str:
        return _label(name, self.plan.units[name])

    def setting(self, name: str, value: float) -> str:
        return _typeset(f"{name} = {quantity(value, self.plan.units[name])}")

    def look_up(self, x: Any, y: Any) -> Values:
        inputs = {self.x: x, self.y: y, **self.held}
        return np.asarray(self.plan(*[inputs[name] for name in self.table.axes])[self.name])

    def place(self, path: Path) -> list[Values]:
        x = self._column(path, self.x)
        if self.is_map:
            return [x, self._column(path, self.y)]
        if any(self.table._find(name) == self.name for name in path):
            return [x, self._column(path, self.name)]
        return [x, self.look_up(x, self._column(path, self.y) if self.y else None)]

    def _column(self, path: Path, name: str) -> Values:
        for column in path:
            if self.table._find(column) == name:
                return _column_in(path, column, self.plan.units[name])
        if name not in (self.table._find("nb"), self.table._find("n")):
            raise QuestionError(f"the picture has {name}, but a path has only {', '.join(path)}")
        plan = self.table.plan(get="rho", log="none")
        node = {axis: float(self.table[axis][-1]) for axis in self.table.axes}
        mass: float = plan(*node.values())["rho"] / node[name]
        return np.asarray(_column_in(path, "rho", plan.units["rho"]) / mass)


def _require_units(what: str, name: str, units: str, drawn: str) -> None:
    if units_differ(name, units, drawn):
        raise UnitsError(f"the {what} has {name} in {units}, but the picture has it in {drawn}")


def _column_in(path: Path, name: str, units: str) -> Values:
    values = np.asarray(path[name])
    _require_units("path", name, path.units[name], units)
    return values


def _draw_map(ax: Axes, picture: _Picture, colorbar: bool, style: dict[str, Any]) -> Any:
    x, y = (picture.scales[name].samples(2 * _MAP_SAMPLES + 1) for name in (picture.x, picture.y))
    values = picture.look_up(x[1::2], y[1::2, None])  # at the middle of each patch
    if "vmin" in style or "vmax" in style:
        whole = picture.fit(picture.name, values)
        picture.ranges[picture.name] = style.pop("vmin", whole.low), style.pop("vmax", whole.high)
    scale = picture.fit(picture.name, values)
    if scale.kind == "log" and picture.name not in picture.ranges:
        scale = without_outliers(scale, values)
    norm = {
        "linear": colors.Normalize(scale.low, scale.high),
        "log": colors.LogNorm(scale.low, scale.high),
        "signed-log": colors.SymLogNorm(scale.threshold, vmin=scale.low, vmax=scale.high),
    }[scale.kind]
    cmap = colormaps.get_cmap(style.pop("cmap", None))
    if cmap.get_bad()[3] == 0:
        cmap = cmap.with_extremes(bad=_HOLE)
    style = {"norm": norm, "rasterized": True, **style}
    mesh = ax.pcolormesh(x[::2], y[::2], np.ma.masked_invalid(values), cmap=cmap, **style)
    for axis, name in ((ax.xaxis, picture.x), (ax.yaxis, picture.y)):
        _set_axis(axis, picture.label(name), picture.scales[name])
    ax.set(xlim=x[[0, -1]], ylim=y[[0, -1]])
    if colorbar:
        low, high = mesh.get_clim()
        ends = (values < low).any() + 2 * (values > high).any()
        extend = ("neither", "min", "max", "both")[ends]
        bar = ax.figure.colorbar(mesh, ax=ax, label=picture.label(picture.name), extend=extend)
        if mesh.norm is norm:
            _thin_ticks(bar.ax.yaxis, scale)
    return mesh


def _draw_curves(ax: Axes, picture: _Picture, style: dict[str, Any]) -> Any:
    across, nodes = picture.scales[picture.x], picture.table[picture.x]
    nodes = nodes[(nodes > across.low) & (nodes < across.high)]
    x = np.union1d(across.samples(_CURVE_SAMPLES), nodes)
    levels = picture.curves.get(picture.y, np.zeros(1))
    values = picture.look_up(x, levels[:, None]).reshape(-1, x.size)
    scale = picture.fit(picture.name, values)
    for level, row in zip(levels, values):
        label = {"label": picture.setting(picture.y, level)} if picture.y else {}
        (line,) = ax.plot(x, row, **{**label, **style})
    is_first = _frame_of(ax) is None  # later curves keep the scales, and widen the limits
    for axis, name, fitted in ((ax.xaxis, picture.x, across), (ax.yaxis, picture.name, scale)):
        if is_first or name in picture.kinds:
            _set_axis(axis, picture.label(name), fitted)
        if name in picture.ranges:
            ax.set(**{f"{axis.axis_name}lim": (fitted.low, fitted.high)})
    ax.margins(x=0)
    return line


def _saturation_curve(picture: _Picture) -> tuple[Values, Values]:
    """Up the liquid's branch and down the vapour's, as a plan in equilibrium has them."""
    table, T = picture.table, picture.table._find("T")
    density = picture.x if picture.y == T else picture.y
    options = {**picture.options, "phases": "equilibrium", "outside": "nan"}
    if options.get("method") == "nearest":
        del options["method"]
    branches = table.plan("T,quality", [density], **options)

    def phase(at: Any, quality: int) -> Any:
        found = branches(at, quality)
        return np.where(found.flags & branches.flag_masks["no-root"], np.nan, found[density])

    first, last = max(picture.scales[T].low, table[T][0]), min(picture.scales[T].high, table[T][-1])
    temperatures = picture.scales[T]._replace(low=first, high=last).samples(_MAP_SAMPLES)
    inside = np.flatnonzero(np.isfinite(phase(temperatures, 0)))
    is_closed = inside.size > 0 and inside[-1] + 1 < temperatures.size
    if is_closed:
        low, high = temperatures[inside[-1] : inside[-1] + 2]
        for _ in range(50):  # the points crowd towards the critical one, where the curve is level
            middle = (low + high) / 2
            low, high = (middle, high) if np.isfinite(phase(middle, 0)) else (low, middle)
            temperatures = np.append(temperatures, low)
        temperatures = np.unique(temperatures[temperatures <= low])
    gap = [] if is_closed else [np.nan]
    # Quantities such as cs jump at the curve, and are taken just outside it.
    liquid, vapour = phase(temperatures, 0) * (1 + 1e-9), phase(temperatures, 1) * (1 - 1e-9)
    at = {
        T: np.concatenate([temperatures, gap, temperatures[::-1]]),
        density: np.concatenate([liquid, gap, vapour[::-1]]),
    }
    if not picture.curves:
        return at[picture.x], at[picture.y]
    heights = table.plan(None, [picture.name], **options)(*[at[name] for name in table.axes])
    return at[picture.x], heights[picture.name]


def _draw_saturation(ax: Axes, picture: _Picture) -> None:
    notes = dict(picture.table.notes)
    phases = picture.options.get("phases") or notes.get("libeos_phases")
    has_curve = phases == "equilibrium" or "libeos_saturation" in notes
    if (
        not has_curve
        or picture.held
        or not picture.y
        or picture.table._find("T") not in picture.scales
    ):
        return
    try:
        x, y = _saturation_curve(picture)
    except Error as error:
        warnings.warn(f"the saturation curve is not drawn: {error}", stacklevel=4)
        return
    over_map = {"color": _SATURATION, **_on_white(1.3)}
    over_curves = {"color": "black", "linestyle": "--", "linewidth": 1}
    _overlay(ax, x, y, label="saturation curve", **(over_curves if picture.curves else over_map))


def _draw_findings(ax: Axes, picture: _Picture, ignore: Any) -> None:
    table = picture.table
    picks = {name: np.arange(table[name].size) for name in table.axes}
    for name, levels in {**picture.held, **picture.curves}.items():
        picks[name] = np.abs(table[name] - np.reshape(levels, (-1, 1))).argmin(axis=1)
    values = dict(zip(table.axes, np.ix_(*[table[name][pick] for name, pick in picks.items()])))
    for name, levels in picture.curves.items():
        values[name] = levels.reshape(values[name].shape)
    like = next(iter(table.fields.values())).values
    for (kind, marked), marker in zip(marked_nodes(table._handle, like, ignore), cycle(_MARKERS)):
        shown = marked[np.ix_(*picks.values())]
        at = {name: np.broadcast_to(values[name], shown.shape)[shown] for name in table.axes}
        x, y = at[picture.x], at.get(picture.y)
        if x.size:
            y = y if picture.is_map else picture.look_up(x, y)
            _overlay(ax, x, y, marker, markersize=2.5, markeredgewidth=0.5, label=kind)


def _overlay(ax: Axes, *data: Any, **style: Any) -> None:
    """Draws what has no say in the limits of the picture."""
    ax.get_xlim(), ax.get_ylim()  # settles them
    limits = ax.dataLim.frozen()
    ax.plot(*data, scalex=False, scaley=False, **style)
    ax.dataLim.set_points(limits.get_points())


def _holds_map(ax: Axes) -> bool:
    return any(isinstance(artist, collections.QuadMesh) for artist in ax.collections)


def _draw_legend(ax: Axes) -> None:
    if ax.get_legend_handles_labels()[0]:
        ax.legend(loc="upper left" if _holds_map(ax) else "best", fontsize="small")


def plot_table(
    table: Table,
    get: str | None,
    ax: Axes | None,
    asked: Choices,
    options: dict[str, Any],
    style: dict[str, Any],
) -> Axes:
    picture = _Picture(table, get, asked, options)
    names = picture.x, picture.y if picture.is_map else picture.name
    frame = _Frame(names, [picture.plan.units[name] for name in names], picture.place)
    if earlier := _frame_of(ax):
        for name, units, other, its_units in zip(names, frame.units, earlier.names, earlier.units):
            if name == other:
                _require_units("table", name, units, its_units)

    ax = ax or _new_axes()
    if picture.is_map:
        _frames[_draw_map(ax, picture, asked.colorbar, style)] = frame
    else:
        _frames[_draw_curves(ax, picture, style)] = frame
    if picture.held:
        ax.set_title(", ".join(picture.setting(*item) for item in picture.held.items()))
    if asked.saturation:
        _draw_saturation(ax, picture)
    if asked.findings:
        _draw_findings(ax, picture, asked.ignore)
    _draw_legend(ax)
    return ax


def _path_frame(path: Path, x: str | None, y: str | None) -> _Frame:
    names = x or "rho", y or ("T" if path.kind == "isobar" else "P")
    units = [path.units.get(name, "") for name in names]
    return _Frame(
        names, units, lambda any_path: [_column_in(any_path, *pair) for pair in zip(names, units)]
    )


def plot_path(
    path: Path, x: str | None, y: str | None, ax: Axes | None, scale: Any, style: dict[str, Any]
) -> Axes:
    earlier = _frame_of(ax)
    frame = earlier if earlier and not (x or y) else _path_frame(path, x, y)
    columns, kinds = frame.place(path), _settings("scale", scale)
    for name in kinds.keys() - frame.names:
        raise ArgumentError(f"scale names {name!r}, not one of {', '.join(frame.names)}")
    is_first = ax is None or not ax.has_data()
    scales = [
        fit_scale(name, values, kinds.get(name)) if is_first or name in kinds else None
        for name, values in zip(frame.names, columns)
    ]

    ax = ax or _new_axes()
    if _holds_map(ax):
        style = cbook.normalize_kwargs(style, lines.Line2D)
        dashes = _DASHES[sum(line.get_gid() == "path" for line in ax.lines) % len(_DASHES)]
        ink = {"color": "black", "linestyle": dashes, **_on_white(style.get("linewidth", 1.5))}
        style = {**ink, **style}
    (line,) = ax.plot(*columns, **{"label": path.kind, "gid": "path", **style})
    _frames[line] = earlier or frame
    if (flagged := path.flags != 0).any():
        ax.plot(*[column[flagged] for column in columns], "x", color=line.get_color(), ms=4)
    for axis, name, units, fitted in zip((ax.xaxis, ax.yaxis), frame.names, frame.units, scales):
        if fitted:
            _set_axis(axis, _label(name, units), fitted)
    if earlier or ax.get_legend():
        _draw_legend(ax)
    return ax

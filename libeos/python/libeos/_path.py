"""Paths."""

from __future__ import annotations

import ctypes
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _c, _display
from ._c import decode, lib
from ._plan import _NAMED_BITS, Result

if TYPE_CHECKING:
    import xarray
    from matplotlib.axes import Axes


class Path(Result):
    """What Table.path gives: the columns by name, with their `units` and each row's `flags`.

    The columns are rho, T, P and e and, for a Hugoniot, the particle speed up and the shock speed
    Us. `kind` names the curve. `message` is "" if the path reached its end, and otherwise says
    where and why it stopped.

    >>> gas = libeos.open("formula:ideal-gas,gamma=2,cv=100")
    >>> gas.path("isentrope", "rho=1,T=300", "rho=2", points=2)
    libeos.Path: isentrope, 2 points
         rho (kg/m^3)  T (K)  P (Pa)  e (J/kg)  flags
      0  1             300    30000   30000     ok
      1  2             600    120000  60000     ok
    """

    kind: str
    message: str

    def __repr__(self) -> str:
        return _display.as_text(_display.describe_path(self))

    def _repr_html_(self) -> str:
        return _display.as_html(_display.describe_path(self))

    def to_xarray(self, dims: str | Sequence[str] | None = None) -> xarray.Dataset:
        """As for a Result, with `kind` and `message` as attributes of the Dataset.

        >>> shock = libeos.open("ideal-gas").path("hugoniot", "rho=1,T=300", "rho=2")
        >>> shock.to_xarray()["Us"].units
        'm/s'
        """
        dataset = super().to_xarray(dims)
        dataset.attrs.update(kind=self.kind, message=_display.printable(self.message))
        return dataset

    def plot(
        self,
        x: str | None = None,
        y: str | None = None,
        *,
        ax: Axes | None = None,
        scale: str | Mapping[str, str] | None = None,
        **style: Any,
    ) -> Axes:
        """Draws one column against another with Matplotlib, and returns the Axes.

        By default it draws P against rho, or T for an isobar. If `ax` holds a plot of a table or
        of another path, it is drawn over that, in the same coordinates. Crosses mark the rows that
        are flagged. `scale` is as for Table.plot, and `style` goes to Matplotlib's plot.

        >>> metal = libeos.open("mie-gruneisen")
        >>> shock = metal.path("hugoniot", "P=0,T=300", "up=2000")
        >>> shock.plot("up", "Us").get_ylabel()
        'Us (m/s)'
        >>> shock.plot(ax=metal.plot("P"), color="black").get_ylabel()
        'T (K)'
        """
        from ._plot import plot_path

        return plot_path(self, x, y, ax, scale, style)


def read_path(handle: _c.Handle, kind: str, rank: int) -> Path:
    def word(flag: int) -> str:
        text = ctypes.create_string_buffer(lib.eos_path_describe_flags(handle, flag, None, 0) + 1)
        lib.eos_path_describe_flags(handle, flag, text, len(text))
        return decode(text.value)

    columns = {decode(column.name): column for column in _c.items(lib.eos_path_column, handle)}
    rows = columns["rho"].count

    def copy(address: int, dtype: type) -> object:
        return np.frombuffer(
            ctypes.string_at(address, rows * np.dtype(dtype).itemsize), dtype
        ).copy()

    path = Path({name: copy(column.values, np.float64) for name, column in columns.items()})
    path.flags = copy(lib.eos_path_flags(handle), np.uint32)
    path._units = {name: decode(column.units) for name, column in columns.items()}
    path.kind = kind.strip().lower()
    path.message = decode(lib.eos_path_message(handle))
    path._masks = {word(1 << bit): 1 << bit for bit in (*range(2 * rank), *_NAMED_BITS)}
    return path

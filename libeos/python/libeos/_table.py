"""Tables."""

from __future__ import annotations

import ctypes
import dataclasses
import math
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Callable, TypedDict, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _c, _structs
from ._c import FilePath, Names, decode, encode, lib
from ._errors import ArgumentError, TableError
from ._kinds import host_array
from ._model import Model
from ._path import Path, read_path
from ._plan import Plan
from ._report import Report, check_table

if TYPE_CHECKING:
    from typing_extensions import Unpack

_LOG, _INTEGER = 1, 2
_ORDER_FORTRAN = 1


@dataclasses.dataclass(frozen=True, eq=False)
class Variable:
    """An axis or a field. Its values are physical, never logarithms.

    With `log`, it is interpolated in the logarithm of value + shift unless a plan says otherwise.
    An `integer` field holds labels, such as a phase, and is never blended.
    """

    values: Any
    units: str = ""
    log: bool = False
    integer: bool = False
    shift: float = 0.0
    title: str = ""


class PlanOptions(TypedDict, total=False):
    """The members of eos_plan_options, apart from given and get."""

    device: str
    method: str
    log: Names
    outside: Names
    root: str
    search: str
    storage: str
    threads: int
    limits: Names
    floor: Names
    phases: str


Variables = Mapping[str, Union[Variable, ArrayLike]]
Notes = Union[Mapping[str, str], Iterable[tuple[str, str]]]


def _variables(given: Variables) -> dict[str, Variable]:
    if not isinstance(given, Mapping):
        raise TypeError('axes and fields are mappings from names to arrays, as in {"rho": rho}')
    found = {}
    for name, item in given.items():
        variable = item if isinstance(item, Variable) else Variable(item)
        values = np.asarray(host_array(variable.values, name), np.float64)
        found[name] = dataclasses.replace(variable, values=values)
    return found


def _describe(variables: dict[str, Variable], order: Any, kept: list[Any]) -> Any:
    structs = (_structs.eos_variable * len(variables))()
    for struct, (name, variable) in zip(structs, variables.items()):
        if not variable.values.size:
            raise TableError(f"{name} has no values")
        kept.append(np.require(variable.values, requirements=[order, "A"]))
        struct.values, struct.count = kept[-1].ctypes.data, kept[-1].size
        struct.name, struct.units = encode(name), encode(variable.units)
        struct.title, struct.shift = encode(variable.title) or None, variable.shift
        struct.traits = (_LOG if variable.log else 0) | (_INTEGER if variable.integer else 0)
    return structs


def _build(
    create: Callable[..., int], axes: dict[str, Variable], fields: dict[str, Variable], notes: Notes
) -> _c.Handle:
    fortran = all(field.values.flags.fnc for field in fields.values())
    order = "F" if fortran else "C"
    pairs = notes.items() if isinstance(notes, Mapping) else notes
    texts = [_structs.eos_note(encode(key), encode(text)) for key, text in pairs]
    kept: list[Any] = []
    data = _structs.eos_table_data(
        len(axes),
        _describe(axes, order, kept),
        len(fields),
        _describe(fields, order, kept),
        len(texts),
        (_structs.eos_note * len(texts))(*texts),
        _ORDER_FORTRAN if fortran else 0,
    )
    return _c.Handle(create, lib.eos_table_destroy, ctypes.byref(data))


class Table:
    """One to three axes and the fields on their grid. It never changes.

    `axes` and `fields` map names to Variables, `notes` holds (key, text) pairs, and table[name] is
    the read-only array of an axis or field.
    """

    def __init__(self, axes: Variables, fields: Variables, notes: Notes = ()) -> None:
        """Copies arrays. A field's value at (x[i], y[j]) is field[i, j]; NaN is a hole."""
        axes, fields = _variables(axes), _variables(fields)
        for name, axis in axes.items():
            if axis.values.ndim != 1:
                raise TableError(
                    f"the axis {name} has the shape {axis.values.shape}, not one dimension; for a "
                    "mesh or a list of points, use Table.from_points"
                )
        shape = tuple(axis.values.size for axis in axes.values())
        for name, field in fields.items():
            if axes and field.values.shape != shape:
                raise TableError(
                    f"the field {name} has the shape {field.values.shape}, but the axes "
                    f"({', '.join(axes)}) need {shape}"
                )
        self._adopt(_build(lib.eos_table_create, axes, fields, notes))

    @classmethod
    def from_points(cls, axes: Variables, fields: Variables, notes: Notes = ()) -> Table:
        """Makes a table from points of a grid in any order: each array has one value a point."""
        axes, fields = _variables(axes), _variables(fields)
        shapes = {name: item.values.shape for name, item in (*axes.items(), *fields.items())}
        if len(set(shapes.values())) > 1:
            raise TableError(f"each array needs one value for each point, but they are {shapes}")
        table = cls.__new__(cls)
        table._adopt(_build(lib.eos_table_create_from_points, axes, fields, notes))
        return table

    @classmethod
    def _create(cls, create: Callable[..., int], *arguments: Any) -> Table:
        table = cls.__new__(cls)
        table._adopt(_c.Handle(create, lib.eos_table_destroy, *arguments))
        return table

    def _adopt(self, handle: _c.Handle) -> None:
        self._handle = handle
        axes = list(_c.items(lib.eos_table_axis, handle))
        self.shape: tuple[int, ...] = tuple(axis.count for axis in axes)
        strides = tuple(8 * lib.eos_table_stride(handle, k) for k in range(len(axes)))
        self.axes: Mapping[str, Variable] = MappingProxyType(
            {decode(axis.name): self._variable(axis, (axis.count,), (8,)) for axis in axes}
        )
        fields = _c.items(lib.eos_table_field, handle)
        self.fields: Mapping[str, Variable] = MappingProxyType(
            {decode(field.name): self._variable(field, self.shape, strides) for field in fields}
        )
        notes = _c.items(lib.eos_table_note, handle)
        self.notes = tuple((decode(note.key), decode(note.text)) for note in notes)

    def _variable(
        self, struct: _structs.eos_variable, shape: tuple[int, ...], strides: tuple[int, ...]
    ) -> Variable:
        memory = (ctypes.c_double * math.prod(shape)).from_address(struct.values)
        flat = _c.borrow(memory, np.float64, self._handle)
        return Variable(
            np.ndarray(shape, np.float64, flat, strides=strides),
            decode(struct.units),
            bool(struct.traits & _LOG),
            bool(struct.traits & _INTEGER),
            struct.shift,
            decode(struct.title),
        )

    def __getitem__(self, name: str) -> NDArray[np.float64]:
        found = ctypes.POINTER(_structs.eos_variable)()
        _c.check(lib.eos_table_find(self._handle, encode(name), ctypes.byref(found)))
        short = decode(found.contents.name)
        variable = self.axes.get(short) or self.fields[short]
        if variable.log and name != short and name.lower().startswith(("log", "lg", "ln")):
            raise ArgumentError(
                f"{name}: values are physical, not logarithms; use the name {short}"
            )
        return np.asarray(variable.values)

    def __iter__(self) -> Iterator[str]:
        return iter((*self.axes, *self.fields))

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (dict(self.axes), dict(self.fields), self.notes)

    def __repr__(self) -> str:
        axes = ", ".join(f"{name}[{count}]" for name, count in zip(self.axes, self.shape))
        return f"<libeos.Table ({axes}): {', '.join(self.fields)}>"

    def plan(self, given: Names = None, get: Names = None, **options: Unpack[PlanOptions]) -> Plan:
        """Prepares one question. The options are those of eos_plan_options."""
        return _plan((), given, get, options, lib.eos_plan_create, self._handle)

    def model(self, **options: Unpack[PlanOptions]) -> Model:
        """Prepares the questions that a simulation asks. The options are a plan's, but `search`."""
        struct = ctypes.byref(_plan_options(None, None, options))
        handle = _c.Handle(lib.eos_model_create, lib.eos_model_destroy, self._handle, struct)
        return Model(handle, self, options)

    def path(
        self,
        kind: str,
        from_: Names,
        to: Names,
        points: int = 100,
        **options: Unpack[PlanOptions],
    ) -> Path:
        """Follows a "hugoniot", "isentrope", "isotherm" or "isobar", as eos_path_create does.

        Its ends are written as "rho=2.7,T=298" or {"rho": 2.7, "T": 298}.
        """
        request = encode(kind), _c.encode_option(from_), _c.encode_option(to)
        rest = _c.whole(points, "points"), ctypes.byref(_plan_options(None, None, options))
        handle = _c.Handle(lib.eos_path_create, lib.eos_path_destroy, self._handle, *request, *rest)
        return read_path(handle, len(self.axes))

    def save(
        self,
        path: FilePath,
        *,
        format: str | None = None,
        overwrite: bool = False,
        compress: bool = False,
    ) -> None:
        """Writes HDF5, or CSV if the path ends in .csv. The file appears whole or not at all."""
        options = save_options(format, overwrite, compress)
        _c.check(lib.eos_table_save(self._handle, encode(os.fsdecode(path)), ctypes.byref(options)))

    def check(self, ignore: Names = None) -> Report:
        """Looks for what would harm a simulation, and estimates the interpolation error."""
        return check_table(self._handle, list(self.axes), ignore)

    def repair(self, kinds: Names) -> Table:
        """A copy with "holes" filled, "energy" made to rise, or both. Notes list each change."""
        return self._create(lib.eos_table_repair, self._handle, _c.encode_option(kinds))


def save_options(format: str | None, overwrite: bool, compress: bool) -> _structs.eos_save_options:
    return _structs.eos_save_options(_c.encode_option(format), bool(overwrite), bool(compress))


def handles(tables: Sequence[Table]) -> Any:
    for table in tables:
        if not isinstance(table, Table):
            raise TypeError(f"expected a libeos.Table, not {type(table).__name__}")
    return (ctypes.c_void_p * len(tables))(*(table._handle.value for table in tables))


def _plan_options(given: Names, get: Names, options: PlanOptions) -> _structs.eos_plan_options:
    known = PlanOptions.__annotations__
    for name in options.keys() - known:
        raise TypeError(f"a plan has no option {name}; it has given, get, {', '.join(known)}")
    chosen: dict[str, Any] = {"given": given, "get": get, **options}
    threads = _c.whole(chosen.pop("threads", 0), "threads", 0, 2**31 - 1)
    texts = _c.encode_options(**chosen)
    if texts.get("log") == b"" and not isinstance(chosen["log"], str):
        texts["log"] = b"none"  # to C, no text means the default
    return _structs.eos_plan_options(threads=threads, **texts)


def _plan(
    ids: tuple[int, ...],
    given: Names,
    get: Names,
    options: PlanOptions,
    create: Callable[..., int],
    *arguments: Any,
) -> Plan:
    struct = _plan_options(given, get, options)
    return Plan(_c.Handle(create, lib.eos_plan_destroy, *arguments, ctypes.byref(struct)), ids)


def plan_set(
    tables: Mapping[int, Table],
    given: Names = None,
    get: Names = None,
    **options: Unpack[PlanOptions],
) -> Plan:
    """Prepares one question for several materials, by id. Each call then takes `materials`."""
    if not isinstance(tables, Mapping) or not tables:
        raise ArgumentError("give the tables by id, as in {1: iron, 2: water}")
    # The two ends of int32 stand for the ids of points that it cannot hold.
    ids = tuple(_c.whole(key, "a material's id", 1 - 2**31, 2**31 - 2) for key in tables)
    arguments = len(ids), handles(list(tables.values())), (ctypes.c_int32 * len(ids))(*ids)
    return _plan(ids, given, get, options, lib.eos_plan_create_set, *arguments)


def plan_mixture(
    tables: Sequence[Table],
    given: Names = None,
    get: Names = None,
    *,
    mix: str | None = None,
    **options: Unpack[PlanOptions],
) -> Plan:
    """Prepares one question for cells that hold all these materials at once.

    Each call takes the two given values, then the mass fractions X1, X2 and so on. `mix` is
    "equilibrium" or "partial-pressure".
    """
    if not isinstance(tables, Sequence):
        raise ArgumentError("give the tables as a list, as in [water, air]")
    struct = _plan_options(given, get, options)
    struct.mix = _c.encode_option(mix)
    arguments = len(tables), handles(tables), ctypes.byref(struct)
    return Plan(_c.Handle(lib.eos_plan_create_mixture, lib.eos_plan_destroy, *arguments), ())

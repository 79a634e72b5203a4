"""Tables."""

from __future__ import annotations

import ctypes
import dataclasses
import math
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Callable, TypedDict, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _c, _display, _structs
from ._c import FilePath, Names, decode, encode, lib
from ._errors import ArgumentError, TableError, UnitsError
from ._kinds import host_array
from ._model import Model
from ._path import Path, read_path
from ._plan import Plan
from ._report import Report, check_table

if TYPE_CHECKING:
    import xarray
    from matplotlib.axes import Axes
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
    create: Callable[..., int],
    axes: dict[str, Variable],
    fields: dict[str, Variable],
    notes: Sequence[tuple[str, str]],
) -> _c.Handle:
    fortran = all(field.values.flags.fnc for field in fields.values())
    order = "F" if fortran else "C"
    texts = [_structs.eos_note(encode(key), encode(text)) for key, text in notes]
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
    the read-only array of an axis or field. libeos.open reads a table from a file. A table can be
    pickled.

    >>> rho, T = np.array([1, 2, 4]), np.array([10, 20])
    >>> table = libeos.Table({"rho": rho, "T": libeos.Variable(T, "K")}, {"P": np.outer(rho, T)})
    >>> table.shape, table["P"][2], table.axes["T"].units
    ((3, 2), array([40., 80.]), 'K')
    """

    def __init__(self, axes: Variables, fields: Variables, notes: Notes = ()) -> None:
        """Copies arrays. A field's value at (x[i], y[j]) is field[i, j].

        NaN or a masked value is a hole. Axes may rise or fall, and one of a single node becomes a
        note. Each array may be wrapped in a Variable, to give it units.
        """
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
        self._fill(lib.eos_table_create, axes, fields, notes)

    @classmethod
    def from_points(cls, axes: Variables, fields: Variables, notes: Notes = ()) -> Table:
        """Makes a table from points of a grid in any order: each array has one value a point.

        The arrays may be meshes too. Nodes that no point names are holes.

        >>> libeos.Table.from_points({"x": [2, 1, 3]}, {"y": [4, 1, 9]})["y"]
        array([1., 4., 9.])
        """
        axes, fields = _variables(axes), _variables(fields)
        shapes = {name: item.values.shape for name, item in (*axes.items(), *fields.items())}
        if len(set(shapes.values())) > 1:
            raise TableError(f"each array needs one value for each point, but they are {shapes}")
        table = cls.__new__(cls)
        table._fill(lib.eos_table_create_from_points, axes, fields, notes)
        return table

    @classmethod
    def from_xarray(cls, data: xarray.Dataset | xarray.DataArray, axes: Names = None) -> Table:
        """Makes a table from a Dataset, or from a DataArray that has a name.

        The dimensions' coordinates become the axes, and may be in any order. `axes` chooses the
        order of the axes, or names other variables, which must then hold the points of a grid. The
        data variables become the fields, and each must lie on all the axes. The attributes that
        to_xarray writes are read back. Other attributes of the Dataset, and scalars, become notes.
        Other coordinates and a result's flags are left out.

        Like libeos.open, it drops a saturation curve, with a warning, if the fields no longer fit
        the metastable states stored with it. A curve without those cannot be tested in this way.

        >>> data = libeos.open("saha-hydrogen").to_xarray()
        >>> libeos.Table.from_xarray(data[["P", "e"]].sel(T=slice(1e4, None)))
        <libeos.Table (rho[61], T[...]): P, e>
        """
        from ._xarray import dataset_to_table

        return dataset_to_table(cls, data, axes)

    def to_xarray(self) -> xarray.Dataset:
        """A copy as a Dataset, from which from_xarray makes the same table again.

        The axes are its coordinates, the fields its data variables, and holes stay NaN. Each
        variable has its `units` among its attributes. The other attributes, whose names begin with
        libeos_, hold the log traits, titles and notes, and with them any saturation curve. They
        follow the libeos HDF5 format, so libeos.open reads what to_netcdf writes in netCDF-4.
        Since netCDF forbids "/" in a name, the field dP/dT is called dP%2FdT.

        >>> data = libeos.open("ideal-gas").to_xarray()
        >>> data["P"].dims, data["P"].units
        (('rho', 'T'), 'Pa')
        """
        from ._xarray import table_to_dataset

        return table_to_dataset(self)

    @classmethod
    def _create(cls, create: Callable[..., int], *arguments: Any) -> Table:
        table = cls.__new__(cls)
        table._adopt(_c.Handle(create, lib.eos_table_destroy, *arguments))
        return table

    def _fill(
        self,
        create: Callable[..., int],
        axes: dict[str, Variable],
        fields: dict[str, Variable],
        notes: Notes,
    ) -> None:
        """Warns if the values have outgrown the saturation curve that came in the notes."""
        given = list(notes.items() if isinstance(notes, Mapping) else notes)
        self._adopt(_build(create, axes, fields, given))
        curve = "libeos_saturation"
        if curve in dict(given) and curve not in dict(self.notes):
            warnings.warn(self.notes[-1][1], stacklevel=3)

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

    def _find(self, name: str) -> str:
        """The table's own name for an axis or field, or "" if it has none."""
        found = ctypes.POINTER(_structs.eos_variable)()
        failed = lib.eos_table_find(self._handle, encode(name), ctypes.byref(found))
        return "" if failed else decode(found.contents.name)

    def __iter__(self) -> Iterator[str]:
        return iter((*self.axes, *self.fields))

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (dict(self.axes), dict(self.fields), self.notes)

    def __repr__(self) -> str:
        axes = ", ".join(f"{name}[{count}]" for name, count in zip(self.axes, self.shape))
        return f"<libeos.Table ({axes}): {', '.join(self.fields)}>"

    def _repr_html_(self) -> str:
        return _display.as_html(_display.describe_table(self))

    def info(self) -> None:
        """Prints the axes and fields with their units, ranges and holes, and then the notes.

        >>> libeos.Table({"T": libeos.Variable([10, 20], "K")}, {"P": [1, np.nan]}).info()
        libeos.Table: 2 nodes
          axis  units  least  greatest  space   nodes
          T     K      10     20        linear  2
        <BLANKLINE>
          field  units  least  greatest  space   holes
          P             1      1         linear  1
        """
        print(_display.as_text(_display.describe_table(self)))

    def plot(
        self,
        get: str | None = None,
        *,
        ax: Axes | None = None,
        curves: str | Mapping[str, ArrayLike] | None = None,
        at: str | Mapping[str, float] | None = None,
        scale: str | Mapping[str, str] | None = None,
        range: str | Mapping[str, tuple[float, float]] | None = None,
        saturation: bool = True,
        findings: bool = False,
        ignore: Names = None,
        colorbar: bool = True,
        **options: Any,
    ) -> Axes:
        """Draws one quantity with Matplotlib, as a map or as curves, and returns the Axes.

        Every pixel is a lookup, so the picture shows what a simulation would get. Holes are grey
        on a map, and gaps in a curve. The arguments are named as in eos-table plot, and take its
        text as well as a mapping.

        get         a field, a derivative or a derived quantity; by default P or the first field
        ax          the Axes to draw on; by default those of a new figure
        curves      an axis, for curves in place of a map: "T", or {"T": [300, 400]}
        at          axes to hold fixed, as {"Ye": 0.3}; a table of three axes is otherwise cut at
                    the middle of Ye, or of its last axis
        scale       "linear", "log" or "signed-log" (also "symlog") for an axis or the quantity,
                    as {"P": "log"}; by default what suits the values
        range       the span of an axis or of the quantity, as {"T": (300, 900)}; a formula can be
                    drawn beyond its samples. Colours leave out the extremes of values that span
                    over 40 decades, and arrows on the colour bar then say so
        saturation  whether to draw the saturation curve of a table that stores one, or that is
                    given phases="equilibrium"
        findings    whether to mark the nodes at which `check` finds something, apart from the
                    kinds in `ignore`
        colorbar    whether a map gets one
        options     those of a plan, such as method="cubic"; any others go to Matplotlib's
                    pcolormesh or plot, such as cmap="magma" or linestyle="--"

        >>> ax = libeos.open("water").plot("P", curves={"T": [400, 550, 700]})
        >>> ax.get_xlabel(), ax.get_ylabel(), ax.get_yscale()
        ('rho (kg/m³)', 'P (Pa)', 'log')
        """
        from ._plot import Choices, plot_table

        for_plan = {
            name: options.pop(name) for name in options.keys() & PlanOptions.__annotations__
        }
        asked = Choices(curves, at, scale, range, saturation, findings, ignore, colorbar)
        return plot_table(self, get, ax, asked, for_plan, options)

    def plan(self, given: Names = None, get: Names = None, **options: Unpack[PlanOptions]) -> Plan:
        """Prepares one question: which quantities are given, and which to get.

        given    the inputs; by default the axes, of which one or two may be swapped for fields
        get      the outputs; by default all that the table stores and is not given. There are also
                 derivatives ("dP/drho"), bounds ("min(e)") and derived quantities ("safe:cs")

        The options have the names and values that <eos/plan.h> describes. Each default is first.

        device   "cpu", "cuda" or "cuda:N"
        method   "linear", "cubic", "nearest" or "consistent"
        log      what the table marks, or the names to interpolate in their logarithm, "none" (also
                 an empty list) or "auto"
        outside  "clamp", "extrapolate", "nan" or "error", also by axis, as in "nan,rho=clamp"
        root     "low" or "high": which of several roots an inverse gives
        floor    none, or the least values of some outputs, as in {"P": 0, "cs": 100}
        phases   what the table says, or "as-given" or "equilibrium"
        search   "index" or "thrust"
        storage  "double" or "float"
        threads  1, or more CPU threads for each call
        limits   the usual size limits, or others, as in "memory=64GB"

        Here and elsewhere, "P,e" may be written as ["P", "e"], and "P=0" as {"P": 0}.

        >>> plan = libeos.open("water").plan(given="P,quality", get="T")
        >>> round(plan(P=101325, quality=0)["T"], 2)
        373.12
        """
        return _plan((), given, get, options, lib.eos_plan_create, self._handle)

    def model(self, **options: Unpack[PlanOptions]) -> Model:
        """Prepares the questions that a simulation asks, with any option of a plan but `search`.

        The table needs rho, P and e, and two axes among rho, T, P, e and s.

        >>> air = libeos.open("ideal-gas").model(outside="extrapolate")
        >>> round(air.from_rho_e(rho=2, e=3e5).P)
        240000
        """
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
        """Follows a "hugoniot", "isentrope", "isotherm" or "isobar", on the CPU.

        from_    the start, by what a plan could be given, as "rho=2.7,T=298" or {"P": 0, "T": 298};
                 a Hugoniot of porous matter takes its solid's state and "porosity=0.4"
        to       the end, where a column first has this value, as "P=100" or "up=3.5"
        points   the number of rows
        options  those of a plan, but `search`

        A start outside the table is an error. A path that leaves the table ends there, with a
        flagged row and a `message`.

        >>> gas = libeos.open("formula:ideal-gas,gamma=2,cv=100")
        >>> gas.path("hugoniot", from_="rho=1,T=300", to="rho=2", points=2)["P"].round()
        array([ 30000., 150000.])
        """
        request = encode(kind), _c.encode_option(from_), _c.encode_option(to)
        rest = _c.whole(points, "points"), ctypes.byref(_plan_options(None, None, options))
        handle = _c.Handle(lib.eos_path_create, lib.eos_path_destroy, self._handle, *request, *rest)
        return read_path(handle, kind, len(self.axes))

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
        """Looks for what would harm a simulation, and estimates the interpolation error.

        `ignore` names kinds of finding or caution to leave out.

        >>> report = libeos.Table({"T": [1, 2]}, {"e": [2, 1]}).check()
        >>> [finding.kind for finding in report.findings]
        ['energy-falls-with-temperature']
        """
        return check_table(self._handle, list(self.axes), ignore)

    def repair(self, kinds: Names) -> Table:
        """A copy with "holes" filled, "energy" made to rise, or both. Notes list each change."""
        return self._create(lib.eos_table_repair, self._handle, _c.encode_option(kinds))


def units_differ(name: str, a: str, b: str) -> bool:
    """Whether both are stated and mean different things, as the library judges for a set."""
    if not a or not b or a == b:
        return False
    tables = [Table({name: Variable([1, 2], units)}, {"_": [1, 2]}) for units in (a, b)]
    try:
        plan_set(dict(enumerate(tables)))
    except UnitsError:
        return True
    return False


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
    """Prepares one question for several materials, by id. Each call then takes `materials`.

    The arguments are as for Table.plan. The tables' grids may differ, but not their units.

    >>> gases = {n: libeos.open(f"formula:ideal-gas,gamma={n},cv=100") for n in (2, 3)}
    >>> libeos.plan_set(gases, get="P")(rho=1, T=10, materials=[2, 3])["P"]
    array([1000., 2000.])
    """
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

    The tables, at most 16, are formulas or lie on (rho, T). `given` is "rho,T", "rho,e" or "P,T" of
    the whole, and each call takes the mass fractions X1, X2 and so on after those two. `get` may
    name rho, T, P, e, h, cs, gruneisen and cv of the whole, and rho1, e1, volume1 and so on of each
    material. `mix` is "equilibrium", the default, or "partial-pressure". The other options are as
    for Table.plan.

    >>> gases = [libeos.open(f"formula:ideal-gas,gamma={n},cv=100") for n in (2, 4)]
    >>> cell = libeos.plan_mixture(gases, get="P,volume1")(rho=1, T=10, X1=0.5, X2=0.5)
    >>> round(cell["P"]), round(cell["volume1"], 2)
    (2000, 0.25)
    """
    if not isinstance(tables, Sequence):
        raise ArgumentError("give the tables as a list, as in [water, air]")
    struct = _plan_options(given, get, options)
    struct.mix = _c.encode_option(mix)
    arguments = len(tables), handles(tables), ctypes.byref(struct)
    return Plan(_c.Handle(lib.eos_plan_create_mixture, lib.eos_plan_destroy, *arguments), ())

"""Tables and results as xarray Datasets. Only `to_xarray` and `from_xarray` import this.

A table's Dataset has the attributes of the libeos HDF5 format. So one that xarray reads from such a
file makes the same table, and libeos opens the file that to_netcdf writes.
"""

from __future__ import annotations

import re
import warnings
from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ._c import Names, decode, encode_option
from ._display import printable
from ._errors import ArgumentError, TableError, UnitsError, UnknownNameError, missing_extra
from ._kinds import NUMPY, host_array, kind_of
from ._table import Table, Variable, units_differ

try:
    import xarray as xr
except ModuleNotFoundError as error:
    raise missing_extra("xarray", "xarray") from error

if TYPE_CHECKING:
    from ._plan import Plan, Result

_NEWEST_FORMAT = 2  # which holds a formula
_SPACES = ("linear", "log", "integer")


def _escape(name: str) -> str:
    """netCDF has no place for "/" and a few other characters in a name."""
    awkward = r"[/%\x00-\x1f\x7f\udc80-\udcff]|^[. ]| \Z"
    return re.sub(awkward, lambda found: f"%{ord(found[0]) & 255:02X}", name)


def _unescape(name: Hashable) -> str:
    if not isinstance(name, str):
        raise TableError(f"the name {name!r} is not a string")
    coded = name.encode(errors="surrogateescape")
    return decode(re.sub(rb"%([0-9A-F]{2})", lambda found: bytes([int(found[1], 16)]), coded))


def _attributes(name: str, units: str) -> dict[str, Any]:
    attributes = {"units": units, "long_name": name if _escape(name) != name else ""}
    return {key: printable(text) for key, text in attributes.items() if text}


def _texts(value: Any) -> list[str]:
    """An attribute as a list. A file gives a list of one string as that string."""
    items = [value] if isinstance(value, (str, bytes)) else np.array(value, object, ndmin=1).flat
    return [decode(item) if isinstance(item, bytes) else str(item) for item in items]


def _text(value: Any) -> str:
    return " ".join(_texts(value))


def table_to_dataset(table: Table) -> xr.Dataset:
    def convert(name: str, variable: Variable, dims: Sequence[str]) -> xr.Variable:
        attributes = _attributes(name, variable.units)
        extras = {
            # Not as long_name, which labels plots: the title of rho may be "logRho".
            "libeos_title": printable(variable.title),
            "libeos_interpolation": "log" if variable.log else "integer" * variable.integer,
            "libeos_shift": variable.shift,
        }
        attributes.update({key: value for key, value in extras.items() if value})
        return xr.Variable(dims, np.array(variable.values), attributes)

    dims = [_escape(name) for name in table.axes]
    version = _NEWEST_FORMAT if "libeos_formula" in dict(table.notes) else 1
    attributes: dict[str, Any] = {"libeos_format": version, "libeos_axes": dims}
    if table.notes:
        attributes["libeos_note_keys"] = [printable(key) for key, _ in table.notes]
        attributes["libeos_note_texts"] = [printable(text) for _, text in table.notes]
    return xr.Dataset(
        {_escape(name): convert(name, field, dims) for name, field in table.fields.items()},
        {dim: convert(name, axis, [dim]) for dim, (name, axis) in zip(dims, table.axes.items())},
        attributes,
    )


def _variable(key: Hashable, variable: xr.Variable) -> Variable:
    name, attributes = _unescape(key), variable.attrs
    if variable.dtype.kind not in "fiu":
        raise TableError(f"{name} holds {variable.dtype}, not real numbers")
    space = _text(attributes.get("libeos_interpolation", "linear"))
    if space not in _SPACES:
        raise TableError(f"{name} has libeos_interpolation {space!r}, not {' or '.join(_SPACES)}")
    try:
        shift = float(_text(attributes.get("libeos_shift", 0)))
    except ValueError:
        raise TableError(f"{name} has a libeos_shift that is not a number") from None
    long_name = _text(attributes.get("long_name", ""))
    title = attributes.get("libeos_title", "" if long_name == name else long_name)
    units = _text(attributes.get("units", ""))
    return Variable(variable.data, units, space == "log", space == "integer", shift, _text(title))


def _notes(dataset: xr.Dataset) -> list[tuple[str, str]]:
    attributes = dict(dataset.attrs)
    if (version := _text(attributes.pop("libeos_format", 1))) not in ("1", "2"):
        raise TableError(f"libeos_format is {version}; this libeos knows up to {_NEWEST_FORMAT}")
    keys, texts = (_texts(attributes.pop(f"libeos_note_{part}", [])) for part in ("keys", "texts"))
    if len(keys) != len(texts):
        raise TableError("libeos_note_keys and libeos_note_texts differ in length")
    own = ("libeos_axes", "libeos_writer")
    others = [(str(key), _text(value)) for key, value in attributes.items() if key not in own]
    return [*zip(keys, texts), *others]


def _axes(dataset: xr.Dataset, fields: Mapping[Hashable, Any], asked: Names) -> list[Hashable]:
    if asked is not None:
        names = [name.strip() for name in decode(encode_option(asked)).split(",")]
        for name in names:
            if name not in dataset.variables:
                known = ", ".join(map(str, dataset.variables))
                raise UnknownNameError(f"the Dataset has no {name!r}; it has {known}")
        return [*names]
    dims = max((field.dims for field in fields.values()), key=len)
    for dim in dims:
        if dim not in dataset.variables:
            raise TableError(
                f"the dimension {dim} has no coordinate; assign one, or name the variables that "
                'are the axes, as in axes="rho,T"'
            )
    stated = [name for name in _texts(dataset.attrs.get("libeos_axes", [])) if name in dims]
    return stated if set(stated) == set(dims) else list(dims)  # type: ignore[return-value]


def _fields(dataset: xr.Dataset) -> dict[Hashable, xr.Variable]:
    fields = {}
    for name, array in dataset.data_vars.items():
        if "flag_masks" not in array.attrs:
            fields[name] = array.variable
        elif count := np.count_nonzero(array.values):
            message = f"{count} points have {name}, which a table does not keep"
            warnings.warn(message, stacklevel=4)
    if not any(field.dims for field in fields.values()):
        raise TableError("the Dataset has no data variable with a dimension, to be a field")
    return fields


def dataset_to_table(kind: type[Table], data: Any, asked: Names) -> Table:
    if isinstance(data, xr.DataArray):
        if data.name is None:
            raise TableError('the DataArray has no name; give it one, as in array.rename("P")')
        data = data.to_dataset()
    if not isinstance(data, xr.Dataset):
        raise TypeError(f"expected an xarray Dataset or DataArray, not {type(data).__name__}")
    # Fill values become holes, even if the file was opened without decoding.
    dataset = xr.decode_cf(data, decode_times=False, decode_timedelta=False, decode_coords=False)
    notes, fields = _notes(dataset), _fields(dataset)
    names = _axes(dataset, fields, asked)
    axes = {name: dataset.variables[name] for name in names}
    for name, variable in dataset.variables.items():
        if variable.dims or name in axes:
            continue
        if name in dataset.coords and variable.dtype.kind in "fiu":
            axes[name] = variable  # what sel leaves of an axis, which the library makes a note
        else:
            text = f"{_text(variable.values)} {_text(variable.attrs.get('units', ''))}"
            notes.append((_unescape(name), text.strip()))
    fields = {name: field for name, field in fields.items() if field.dims and name not in axes}

    is_grid = all(axis.dims in ((), (name,)) for name, axis in axes.items())
    sizes = {dim: dataset.sizes[dim] for axis in axes.values() for dim in axis.dims}
    for name, field in fields.items():
        if set(field.dims) != set(sizes):
            own, wanted = (", ".join(map(str, dims)) for dims in (field.dims, sizes))
            raise TableError(
                f"{name} lies on ({own}), but the axes on ({wanted}); drop it, select from it, or "
                "use xarray.broadcast"
            )
    if is_grid:
        axes = {name: axis.to_base_variable().set_dims([name]) for name, axis in axes.items()}
        order = {
            name: np.argsort(axis.values)
            for name, axis in axes.items()
            if not (axis.values[1:] > axis.values[:-1]).all()
        }
        axes = {name: axis.isel(order, missing_dims="ignore") for name, axis in axes.items()}
        fields = {name: field.set_dims(list(axes)).isel(order) for name, field in fields.items()}
    else:
        axes = {name: axis.to_base_variable().set_dims(sizes) for name, axis in axes.items()}
        fields = {name: field.set_dims(sizes) for name, field in fields.items()}
    parts = [
        {_unescape(name): _variable(name, variable) for name, variable in part.items()}
        for part in (axes, fields)
    ]
    return (kind if is_grid else kind.from_points)(parts[0], parts[1], notes)


def _make_way(dataset: xr.Dataset, name: str) -> xr.Dataset:
    """Renames a coordinate that has the name of an input or output, but other values."""
    if name not in dataset.coords and name not in dataset.dims:
        return dataset
    return _make_way(dataset, f"{name}_coord").rename({name: f"{name}_coord"})


def _repeats(coordinate: xr.Variable, variable: xr.Variable) -> bool:
    return bool(((coordinate == variable) | variable.isnull()).all())


def _frame(coords: Sequence[xr.Dataset]) -> xr.Dataset:
    try:
        return xr.merge(coords, compat="minimal", join="exact")
    except ValueError as error:
        raise ArgumentError(f"the inputs' coordinates do not agree: {error}") from None


def _fill(result: Result, frame: xr.Dataset, dims: Sequence[Hashable]) -> xr.Dataset:
    def on_host(values: Any) -> Any:
        return (kind_of(values) or NUMPY).to_host(values)

    outputs = {}
    for name, values in result.items():
        key = _escape(name)
        output = xr.Variable(dims, on_host(values), _attributes(name, result.units.get(name, "")))
        # A state repeats its inputs.
        if not (name in result._given and key in frame and _repeats(frame[key].variable, output)):
            outputs[key] = output
    if result.flags is not None:
        words = [re.sub(r"[^\w.+@-]", "_", word, flags=re.ASCII) for word in result._masks]
        masks = np.array(list(result._masks.values()), np.uint32)
        outputs["flags_" if "flags" in outputs else "flags"] = xr.Variable(
            dims,
            on_host(result.flags).astype(np.uint32, copy=False),
            {"flag_masks": masks, "flag_meanings": " ".join(words)},
        )
    dataset = frame.assign({(key,): output for key, output in outputs.items()})
    for key in outputs:
        dataset = _make_way(dataset, key)
    return dataset.rename({(key,): key for key in outputs})


def result_to_dataset(result: Result, dims: str | Sequence[str] | None) -> xr.Dataset:
    shape = tuple(getattr(next(iter(result.values())), "shape", ()))
    if dims is None and result._labels:
        longest = max((sizes for sizes, _ in result._labels), key=len)
        is_paired = all(
            sizes == longest[len(longest) - len(sizes) :] for sizes, _ in result._labels
        )
        if not is_paired or tuple(size for _, size in longest) != shape:
            raise ArgumentError(
                "the inputs were broadcast by position, as NumPy does, and not by the names of "
                "their dimensions; call the plan's to_xarray with them, or pass dims"
            )
        frame = _frame([coords for _, coords in result._labels])
        return _fill(result, frame, [dim for dim, _ in longest])
    if dims is None:
        dims = "point" if len(shape) == 1 else [f"dim_{k}" for k in range(len(shape))]
    names = [dims] if isinstance(dims, str) else list(dims)
    if len(set(names)) != len(shape):
        raise ArgumentError(f"dims needs a name for each dimension of {shape}, not {dims!r}")
    return _fill(result, xr.Dataset(), names)


def _labelled(name: str, value: Any, units: str) -> xr.DataArray:
    if not isinstance(value, xr.DataArray):
        values = host_array(value, name)
        if values.ndim > 1:
            raise ArgumentError(f"{name} has several dimensions; name them, in a DataArray")
        return xr.DataArray(values, dims=[_escape(name)][: values.ndim])
    if units_differ(name, stated := _text(value.attrs.get("units", "")), units):
        raise UnitsError(f"{name} is in {stated}, but the plan takes it in {units}")
    return value.copy(data=host_array(value.data, name))


def evaluate_to_dataset(plan: Plan, values: Sequence[Any], materials: Any) -> xr.Dataset:
    given = [*zip(plan.given, values), *([] if materials is None else [("materials", materials)])]
    arrays = [_labelled(name, value, plan.units.get(name, "")) for name, value in given]
    frame = _frame([array.coords.to_dataset() for array in arrays])
    try:
        inputs = frame.assign({(k,): array.variable for k, array in enumerate(arrays)})
    except ValueError as error:
        raise ArgumentError(f"the inputs' dimensions do not agree: {error}") from None
    dims = list(dict.fromkeys(dim for array in arrays for dim in array.dims))
    spread = [array.variable.set_dims(dims).values for array in arrays]
    ids = {} if materials is None else {"materials": spread.pop()}
    result = plan(*spread, **ids)

    for k, (name, _) in enumerate(given):
        key, variable = _escape(name), inputs.variables[(k,)]
        is_own = variable.dims == (key,) and key not in inputs.coords
        if not is_own and not (key in inputs.coords and inputs.variables[key].equals(variable)):
            inputs = _make_way(inputs, key)
        attributes = _attributes(name, plan.units.get(name, ""))
        own = inputs.variables[(k,)]
        inputs = inputs.assign_coords({key: (own.dims, np.array(own.values), attributes)})
    dims = list(
        dict.fromkeys(dim for k in range(len(given)) for dim in inputs.variables[(k,)].dims)
    )
    return _fill(result, inputs.drop_vars([(k,) for k in range(len(given))]), dims)

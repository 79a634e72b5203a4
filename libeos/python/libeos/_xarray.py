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
    stated: list[Hashable] = [
        name for name in _texts(dataset.attrs.get("libeos_axes", [])) if name in dims
    ]
    return stated if set(stated) == set(dims) else list(dims)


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


def _merge(coords: Sequence[xr.Dataset]) -> xr.Dataset:
    try:
        return xr.merge(coords, compat="minimal", join="exact")
    except ValueError as error:
        raise ArgumentError(f"the inputs' coordinates do not agree: {error}") from None


def _outputs(result: Result, dims: Sequence[Hashable]) -> dict[str, xr.Variable]:
    def on_host(values: Any) -> Any:
        return (kind_of(values) or NUMPY).to_host(values)

    units = result.units
    outputs = {
        _escape(name): xr.Variable(dims, on_host(values), _attributes(name, units.get(name, "")))
        for name, values in result.items()
    }
    if result.flags is not None:
        words = [re.sub(r"[^\w.+@-]", "_", word, flags=re.ASCII) for word in result._masks]
        masks = np.array(list(result._masks.values()), np.uint32)
        outputs["flags_" if "flags" in outputs else "flags"] = xr.Variable(
            dims,
            on_host(result.flags).astype(np.uint32, copy=False),
            {"flag_masks": masks, "flag_meanings": " ".join(words)},
        )
    return outputs


def _assemble(
    frame: xr.Dataset, inputs: dict[str, xr.Variable], outputs: dict[str, xr.Variable]
) -> xr.Dataset:
    """The inputs join the frame's coordinates, and the outputs are the data.

    A state's copy of an input is left out. Any other coordinate or dimension that has the name of
    an input or an output makes way for it.
    """
    own = [key for key, given in inputs.items() if given.equals(frame.variables.get(key))]
    frame = frame.drop_vars(own)
    added = {**outputs, **inputs}
    taken = {*frame.variables, *(dim for variable in added.values() for dim in variable.dims)}
    renamed: dict[Hashable, str] = {}
    for key in taken & added.keys():
        if key in frame.variables or key not in inputs or inputs[key].dims != (key,):
            renamed[key] = f"{key}_coord"
            while renamed[key] in {*taken, *added}:
                renamed[key] += "_"
    frame = frame.rename(
        {key: new for key, new in renamed.items() if key in (*frame.dims, *frame.coords)}
    )
    for key, variable in added.items():
        dims = [renamed.get(dim, dim) for dim in variable.dims]
        (frame.coords if key in inputs else frame)[key] = dims, variable.values, variable.attrs
    return frame


def result_to_dataset(result: Result, dims: str | Sequence[str] | None) -> xr.Dataset:
    shape = tuple(getattr(next(iter(result.values())), "shape", ()))
    if dims is None and (labels := result._labels):
        longest = max((label.sizes for label in labels), key=len)
        agree = all(label.sizes == longest[len(longest) - len(label.sizes) :] for label in labels)
        if not agree or tuple(size for _, size in longest) != shape:
            raise ArgumentError(
                "the inputs were broadcast by position, as NumPy does, and not by the names of "
                "their dimensions; call the plan's to_xarray with them, or pass dims"
            )
        frame = _merge([label.coords for label in labels])
        inputs = {name: frame.variables[name] for label in labels if (name := label.coordinate)}
        return _assemble(frame, inputs, _outputs(result, [dim for dim, _ in longest]))
    if dims is None:
        dims = "point" if len(shape) == 1 else [f"dim_{k}" for k in range(len(shape))]
    names = [dims] if isinstance(dims, str) else list(dims)
    if not len(names) == len(set(names)) == len(shape):
        raise ArgumentError(f"dims needs a name for each dimension of {shape}, not {dims!r}")
    return _assemble(xr.Dataset(), {}, _outputs(result, names))


def _input(name: str, value: Any, units: str) -> xr.Variable:
    attributes = _attributes(name, units)
    if isinstance(value, xr.DataArray):
        if units_differ(name, stated := _text(value.attrs.get("units", "")), units):
            raise UnitsError(f"{name} is in {stated}, but the plan takes it in {units}")
        return xr.Variable(value.dims, np.array(host_array(value.data, name)), attributes)
    values = np.array(host_array(value, name))
    if values.ndim > 1:
        raise ArgumentError(f"{name} has several dimensions; name them, in a DataArray")
    return xr.Variable([_escape(name)][: values.ndim], values, attributes)


def evaluate_to_dataset(plan: Plan, values: Sequence[Any], materials: Any) -> xr.Dataset:
    given = dict(zip(plan.given, values), **({} if materials is None else {"materials": materials}))
    inputs = {
        _escape(name): _input(name, value, plan.units.get(name, ""))
        for name, value in given.items()
    }
    frame = _merge([x.coords.to_dataset() for x in given.values() if isinstance(x, xr.DataArray)])
    sizes: dict[Hashable, int] = {}
    for name, variable in inputs.items():
        for dim, size in variable.sizes.items():
            if sizes.setdefault(dim, size) != size:
                raise ArgumentError(f"{name} has {size} values along {dim}, not {sizes[dim]}")
    arrays = [variable.set_dims(list(sizes)).values for variable in inputs.values()]
    ids = None if materials is None else arrays.pop()
    return _assemble(frame, inputs, _outputs(plan(*arrays, materials=ids), list(sizes)))

"""Tables in files."""

from __future__ import annotations

import ctypes
import inspect
import os
import re
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from . import _c, _structs
from ._c import FilePath, Names, lib
from ._errors import ArgumentError, MissingFileError
from ._model import Model
from ._table import PlanOptions, Table, handles, save_options

_BUNDLED = _c.PREFIX / "share" / "libeos" / "tables"
_SUFFIXES = (".csv", ".h5")


def bundled_tables() -> list[str]:
    """The names that `open` takes in place of a path."""
    return sorted(path.stem for path in _BUNDLED.glob("*") if path.suffix in _SUFFIXES)


def formats() -> list[str]:
    """The formats that can be read."""
    return [_c.decode(name) for name in _c.items(lib.eos_format_name)]


def _locate(path: FilePath) -> bytes:
    """Looks where the command-line tools do: here, in $EOS_TABLES, among the bundled tables."""
    name = os.fsdecode(path)
    try:
        os.stat(name)
    except FileNotFoundError:
        if name.startswith("formula:"):
            return os.fsencode(name)
        folders = [*os.environ.get("EOS_TABLES", "").split(os.pathsep), str(_BUNDLED)]
        for folder in filter(None, folders if name and os.sep not in name else []):
            for suffix in ("", *_SUFFIXES):
                if (candidate := Path(folder, name + suffix)).exists():
                    return os.fsencode(candidate)
        known = ", ".join(bundled_tables())
        message = f"{name}: no such file or table; the bundled tables are {known}"
        raise MissingFileError(message) from None
    except OSError:
        return os.fsencode(name)  # the library says what is wrong with it
    return os.fsencode(name)


def read_table(path: FilePath, ion_mass: float = 0, **texts: Names) -> Table:
    options = _structs.eos_open_options(ion_mass=ion_mass, **_c.encode_options(**texts))
    return Table._create(lib.eos_table_open, _locate(path), ctypes.byref(options))


def open(
    path: FilePath,
    *,
    format: str | None = None,
    material: int | str | None = None,
    part: str | None = None,
    units: Names = None,
    fields: Names = None,
    axes: Names = None,
    names: Names = None,
    file_units: Names = None,
    ion_mass: float = 0,
    limits: Names = None,
) -> Table:
    """Reads a table from a file in any supported format, or makes one from a formula.

    A name that is no file is sought in the folders of $EOS_TABLES, and then among the bundled
    tables. What a reader had to assume becomes a warning. The options are those of <eos/file.h>.

    format      one of formats(); by default it is detected from the content
    material    a number or a name, if the file holds several
    part        a sub-table, such as "electron" or "cold"
    units       "si", "cgs" or others, as in "cgs,T=eV"; by default the file's own
    fields      the fields to load; by default all
    axes        the columns or datasets that are the axes
    names       column titles, for a file without them
    file_units  what the file's numbers are in, as in {"rho": "g/cc"}
    ion_mass    for IONMIX, the mean ion mass in atomic mass units
    limits      other size limits, as in "memory=64GB"

    >>> libeos.open("ideal-gas", units="cgs", fields="P").fields["P"].units
    'dyn/cm^2'
    >>> libeos.open("formula:ideal-gas,gamma=1.4,cv=717.6")
    <libeos.Table (rho[65], T[65]): P, e, s>
    """
    table = read_table(
        path,
        ion_mass=ion_mass,
        format=format,
        material=None if material is None else str(material),
        part=part,
        units=units,
        fields=fields,
        axes=axes,
        names=names,
        file_units=file_units,
        limits=limits,
    )
    for key, text in table.notes:
        if key == "notice":
            warnings.warn(f"{os.fsdecode(path)}: {text}", stacklevel=2)
    return table


def open_model(path: FilePath, options: str = "") -> Model:
    """Opens a table and makes its model, with the options of both steps as one text.

    The text is what eos_model_open takes, so a script can share it with a simulation's input file.
    The last entry of a name counts, and an empty value means the default.

    >>> air = libeos.open_model("ideal-gas", "units=cgs; outside=extrapolate")
    >>> air.from_rho_T(1e-3, 300).units["cs"]
    'cm/s'
    """
    for_reading = list(inspect.signature(open).parameters)[1:]
    for_model = [name for name in PlanOptions.__annotations__ if name != "search"]
    chosen: dict[str, Any] = {}
    for entry in filter(str.strip, re.split(r"[;\r\n]", options)):
        name, equals, value = (part.strip() for part in entry.partition("="))
        if not equals or name not in for_reading + for_model:
            known = ", ".join(dict.fromkeys(for_reading + for_model))
            raise ArgumentError(f"the options have {entry!r}; write NAME=VALUE, for any of {known}")
        try:
            chosen[name] = value and {"ion_mass": float, "threads": int}.get(name, str)(value)
        except ValueError:
            raise ArgumentError(f"the option {name} cannot be {value!r}") from None
    table = open(path, **{name: chosen[name] for name in for_reading if chosen.get(name)})
    return table.model(**{name: chosen[name] for name in for_model if chosen.get(name)})


def materials(path: FilePath, *, format: str | None = None, limits: Names = None) -> dict[str, str]:
    """The name of each material in a file, by id. Either one selects it in `open`."""
    create, destroy = lib.eos_material_list_read, lib.eos_material_list_destroy
    options = _structs.eos_open_options(**_c.encode_options(format=format, limits=limits))
    handle = _c.Handle(create, destroy, _locate(path), ctypes.byref(options))
    found = _structs.eos_material_list.from_address(handle.value or 0)
    return {_c.decode(item.id): _c.decode(item.name) for item in found.materials[: found.count]}


def save_set(
    tables: Sequence[Table], path: FilePath, *, overwrite: bool = False, compress: bool = False
) -> None:
    """Writes several materials to one HDF5 file. Each one's id is its note "material"."""
    options = save_options(None, overwrite, compress)
    target = _c.encode(os.fsdecode(path))
    _c.check(lib.eos_table_save_set(handles(tables), len(tables), target, ctypes.byref(options)))

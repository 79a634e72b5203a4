"""Equation-of-state table interpolation on CPU and GPU.

Start with `open`, which gives a Table. Its methods `model`, `plan` and `path` ask it questions, and
`plot`, `check` and `to_xarray` help to explore it.

>>> air = libeos.open("ideal-gas").model()
>>> air.from_rho_e(rho=[1, 2], e=3e5).P.round()
array([120000., 240000.])

A wrong type raises TypeError, and a missing optional package ModuleNotFoundError. Every other error
derives from `Error` and from the built-in exception that fits it.
"""

from . import _c, random, vec
from ._errors import (
    ArgumentError,
    DeviceError,
    Error,
    FileError,
    FormatError,
    LimitError,
    MissingFileError,
    OutOfMemoryError,
    OutsideError,
    QuestionError,
    TableError,
    UnavailableError,
    UnitsError,
    UnknownNameError,
)
from ._files import bundled_tables, formats, materials, open, open_model, save_set
from ._model import Model, State
from ._path import Path
from ._plan import Plan, Result
from ._report import Estimate, Finding, Report
from ._table import Table, Variable, plan_mixture, plan_set

__all__ = [
    "ArgumentError",
    "DeviceError",
    "Error",
    "Estimate",
    "FileError",
    "Finding",
    "FormatError",
    "LimitError",
    "MissingFileError",
    "Model",
    "OutOfMemoryError",
    "OutsideError",
    "Path",
    "Plan",
    "QuestionError",
    "Report",
    "Result",
    "State",
    "Table",
    "TableError",
    "UnavailableError",
    "UnitsError",
    "UnknownNameError",
    "Variable",
    "bundled_tables",
    "formats",
    "include_dir",
    "materials",
    "open",
    "open_model",
    "plan_mixture",
    "plan_set",
    "random",
    "save_set",
    "vec",
]
__version__ = _c.decode(_c.lib.eos_version())


def include_dir() -> str:
    """The folder to give a compiler with -I, for <eos/state.h>, <eos/inline.h> and the rest."""
    return str(_c.PREFIX / "include")

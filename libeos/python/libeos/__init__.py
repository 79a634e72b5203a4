"""Equation-of-state table interpolation on CPU and GPU.

plan = libeos.open("water").plan(given="rho,e", get="T,P")
plan(rho=1000, e=[2e5, 3e5])["T"]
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

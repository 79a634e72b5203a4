"""One exception for each status of the C library."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._plan import Result


class Error(Exception):
    """The base of the library's errors."""


class ArgumentError(Error, ValueError):
    """An argument or option is not valid."""


class UnknownNameError(Error, KeyError):
    """A name is not known."""

    __str__ = Exception.__str__  # KeyError would put the message in quotes


class TableError(Error, ValueError):
    """The data do not form a usable table."""


class FileError(Error, OSError):
    """A file cannot be read or written."""


class MissingFileError(FileError, FileNotFoundError):
    """There is no such file or bundled table."""


class FormatError(Error, ValueError):
    """A file's content does not follow its format."""


class UnitsError(Error, ValueError):
    """Units are unknown or do not agree."""


class QuestionError(Error, ValueError):
    """The table cannot answer this question."""


class OutsideError(Error, ValueError):
    """A point is outside the table where the policy is "error". `result` has every answer."""

    result: Result


class OutOfMemoryError(Error, MemoryError):
    """The host or the GPU ran out of memory."""


class LimitError(Error, ValueError):
    """A size limit was passed."""


class UnavailableError(Error, RuntimeError):
    """This build or this machine lacks the part asked for."""


class DeviceError(Error, RuntimeError):
    """The GPU reported a failure."""


BY_STATUS: dict[int, type[Error]] = {
    1: ArgumentError,
    2: UnknownNameError,
    3: TableError,
    4: FileError,
    5: FormatError,
    6: UnitsError,
    7: QuestionError,
    8: OutsideError,
    9: OutOfMemoryError,
    10: LimitError,
    11: UnavailableError,
    12: DeviceError,
}


def missing_extra(package: str, extra: str) -> ModuleNotFoundError:
    return ModuleNotFoundError(
        f'this needs {package}, which the extra "{extra}" of libeos installs: run '
        f"pip install '.[{extra}]' in a checkout, or pip install {package.lower()}",
        name=package.lower(),
    )

"""The C library: its functions, and text, errors and ownership at the boundary.

ctypes releases the GIL for every call.
"""

from __future__ import annotations

import ctypes
import itertools
import operator
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from ctypes import POINTER, c_char_p, c_double, c_int, c_size_t, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any, Callable, NoReturn, Union

import numpy as np
from numpy.typing import NDArray

from . import _structs as s
from ._errors import BY_STATUS, ArgumentError, Error

FilePath = Union[str, "os.PathLike[str]"]
# "a,b", ["a", "b"], or {"a": "x"} for "a=x".
Names = Union[str, Sequence[str], Mapping[str, Union[str, float]], None]

# An editable installation has two folders: the sources, and what was built.
_FOLDERS = [Path(os.path.abspath(folder)) for folder in sys.modules["libeos"].__path__]
PREFIX = next((folder for folder in _FOLDERS if (folder / "lib").exists()), _FOLDERS[0])

try:
    lib = ctypes.CDLL(str(PREFIX / "lib" / "libeos.so"))
except OSError as error:
    raise ImportError(f"libeos cannot load its library: {error}") from error


def _declare(result: Any, names: str, *arguments: Any) -> None:
    for name in names.split():
        function = getattr(lib, f"eos_{name}")
        function.restype, function.argtypes = result, arguments


_p = c_void_p
_declare(c_char_p, "version last_error")
_declare(None, "table_destroy plan_destroy material_list_destroy report_destroy rng_destroy", _p)
_declare(None, "model_destroy", _p)

_declare(c_int, "table_create table_create_from_points", _p, _p)
_declare(c_int, "table_open table_save table_find material_list_read", _p, _p, _p)
_declare(c_int, "table_save_set", _p, c_size_t, _p, _p)
_declare(c_char_p, "format_name", c_size_t)
_declare(POINTER(s.eos_variable), "table_axis table_field", _p, c_size_t)
_declare(POINTER(s.eos_note), "table_note", _p, c_size_t)
_declare(c_size_t, "table_stride", _p, c_size_t)

_declare(c_int, "table_check table_repair", _p, _p, _p)
_declare(POINTER(s.eos_finding), "report_finding report_caution", _p, c_size_t)
_declare(POINTER(s.eos_estimate), "report_estimate", _p, c_size_t)
_declare(c_char_p, "report_skipped", _p, c_size_t)
_declare(POINTER(s.eos_summary), "report_summary", _p)

_declare(c_int, "plan_create", _p, _p, _p)
_declare(c_int, "plan_create_set", _p, c_size_t, _p, _p, _p)
_declare(c_int, "plan_create_mixture", _p, c_size_t, _p, _p)
_declare(c_char_p, "plan_input_name plan_output_name", _p, c_size_t)
_declare(c_char_p, "plan_input_units plan_output_units", _p, c_size_t)
_declare(c_char_p, "plan_device plan_kernel plan_log", _p)
_declare(c_size_t, "plan_describe_flags", _p, c_uint32, _p, c_size_t)
_declare(c_int, "plan_view_for_layout", _p, _p, c_uint32)
_declare(c_int, "eval_batch", _p, _p)

_declare(c_int, "model_create model_get_plan", _p, _p, _p)
_declare(c_int, "model_view_for_layout", _p, _p, c_uint32)
_declare(c_size_t, "detail_view_size", c_int)

_declare(c_int, "path_create", _p, _p, _p, _p, _p, c_size_t, _p)
_declare(None, "path_destroy", _p)
_declare(POINTER(s.eos_variable), "path_column", _p, c_size_t)
_declare(_p, "path_flags", _p)
_declare(c_size_t, "path_describe_flags", _p, c_uint32, _p, c_size_t)
_declare(c_char_p, "path_message", _p)

_declare(c_int, "vec_apply", c_int, _p)
_declare(c_int, "vec_reduce", c_int, _p, _p)

_declare(c_int, "rng_create", _p, _p)
_declare(c_int, "rng_fill_uint32", _p, c_size_t, _p, _p)
for _name in ("uniform", "log_uniform", "normal"):
    _declare(c_int, f"rng_fill_{_name}", _p, c_size_t, _p, c_int, c_double, c_double, _p)
_declare(c_int, "rng_skip", _p, c_uint64)
_declare(c_int, "rng_mtgp32", _p, c_size_t, c_size_t, _p)
_declare(c_int, "rng_check", _p)
_declare(c_size_t, "rng_state_size", _p)
_declare(c_int, "rng_save rng_restore", _p, _p, c_size_t)


def decode(text: bytes | None) -> str:
    return text.decode(errors="surrogateescape") if text else ""


def encode(text: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"expected a string, not {text!r}")
    if "\0" in text:
        raise ArgumentError(f"{text!r} holds a null character")
    return text.encode(errors="surrogateescape")


def encode_option(value: Names) -> bytes | None:
    if value is None:
        return None
    if isinstance(value, Mapping):
        value = [f"{key}={item}" for key, item in value.items()]
    if isinstance(value, (set, frozenset)) or not isinstance(value, Iterable):  # a set has no order
        raise TypeError(f"expected a string, a list of names or a mapping, not {value!r}")
    return encode(value if isinstance(value, str) else ",".join(value))


def encode_options(**values: Names) -> dict[str, Any]:
    return {name: encode_option(value) for name, value in values.items()}


def whole(value: int, name: str, least: int = 0, greatest: int = 2**64 - 1) -> int:
    """Checks an integer, which ctypes would silently wrap."""
    if not least <= operator.index(value) <= greatest:
        raise ArgumentError(f"{name} is {value}; it must be from {least} to {greatest}")
    return int(value)


def failure(status: int) -> Error:
    return BY_STATUS.get(status, Error)(lib.eos_last_error().decode(errors="replace"))


def check(status: int) -> None:
    if status:
        raise failure(status)


def items(getter: Callable[..., Any], *arguments: Any) -> Iterator[Any]:
    """What a function gives for the indices 0, 1, ... until it gives NULL."""
    for index in itertools.count():
        item = getter(*arguments, index)
        if not item and item != b"":
            return
        yield item if isinstance(item, bytes) else item.contents


class Handle(c_void_p):
    """An object of the C library, destroyed with its last reference."""

    def __init__(
        self, create: Callable[..., int], destroy: Callable[[Any], None], *arguments: Any
    ) -> None:
        self._destroy = destroy
        check(create(ctypes.byref(self), *arguments))

    def __del__(self) -> None:
        self._destroy(self)

    def __reduce__(self) -> NoReturn:
        raise TypeError("this libeos object cannot be pickled; pickle the table, and plan again")


def borrow(memory: Any, dtype: Any, owner: object) -> NDArray[Any]:
    """A read-only array over a ctypes object, which keeps the owner alive."""
    memory.owner = owner
    return np.frombuffer(memoryview(memory).cast("B").toreadonly(), dtype)


def kernel_argument(struct: Any, owner: object) -> NDArray[np.void]:
    """A struct as an array of one record, which CuPy passes by value."""
    words = (c_uint64 * (ctypes.sizeof(struct) // 8)).from_buffer(struct)
    return borrow(words, np.dtype([("words", np.uint64, (len(words),))], align=True), owner)


def view_of(owner: Handle, of_model: bool) -> NDArray[np.void]:
    """A plan's or a model's view, as a kernel's argument. Only the library knows its size."""
    view = ctypes.create_string_buffer(lib.eos_detail_view_size(of_model))
    fill = lib.eos_model_view_for_layout if of_model else lib.eos_plan_view_for_layout
    check(fill(owner, view, s.VIEW_LAYOUT))
    return kernel_argument(view, owner)

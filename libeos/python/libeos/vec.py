"""Vector operations over arrays, on the device that holds them.

Arguments are broadcast together. The result is float32 if every array is, and otherwise float64;
`out` is an array of that type and shape to fill. For dot to triangle_area, the last axis holds each
vector's 2, 3 or 4 components.

>>> libeos.vec.norm([[2, 3, 6], [1, 4, 8]])
array([7., 9.])
"""

from __future__ import annotations

import ctypes
import math
from typing import Any

from . import _arrays, _c, _structs
from ._c import lib
from ._errors import ArgumentError
from ._kinds import FLOAT32, FLOAT64, Array, DType, Shape

__all__ = [
    "add",
    "axpy",
    "cos_angle",
    "cross",
    "distance",
    "dot",
    "lerp",
    "max",
    "min",
    "mul",
    "norm",
    "normalize",
    "scale",
    "square",
    "square_plus_one",
    "sub",
    "sum",
    "times_successor",
    "triangle_area",
]

# eos_vec_operation and eos_vec_reduction
_ADD, _SUB, _MUL, _SCALE, _LERP, _AXPY, _SQUARE, _SQUARE_PLUS_ONE, _TIMES_SUCCESSOR = range(1, 10)
_DOT, _CROSS, _NORM, _NORMALIZE, _DISTANCE, _COS_ANGLE, _TRIANGLE_AREA = range(10, 17)
_SUM, _MIN, _MAX = range(101, 104)


def _packed(array: Array, shape: Shape, dtype: DType, leader: Array) -> Array:
    array = _arrays.convert(array, (dtype,), leader)
    return array if _arrays.is_packed(array, shape) else _arrays.copy(array, shape, dtype)


def _batch(arrays: list[Array], leader: Array, count: int, width: int) -> _structs.eos_vec_batch:
    return _structs.eos_vec_batch(
        count=count,
        components=width,
        type=_arrays.REALS.index(arrays[0].dtype),
        device=None if leader.gpu is None or not count else b"cuda:%d" % leader.gpu,
        **{name: array.address for name, array in zip("abc", arrays)},
    )


def _width(operation: int, sources: list[Array]) -> int:
    if operation < _DOT:
        return 1
    widths = {source.shape[-1] if source.shape else 0 for source in sources}
    allowed = {2, 3} if operation == _CROSS else {2, 3, 4}
    if len(widths) > 1 or not widths <= allowed:
        shapes = ", ".join(f"{source.name} {source.shape}" for source in sources)
        raise ArgumentError(
            f"the last axes must hold the same number of components, one of {sorted(allowed)}, "
            f"but the shapes are {shapes}"
        )
    return widths.pop()


def _apply(operation: int, values: tuple[Any, ...], out: Any, scalar: float = 0) -> Any:
    sources = list(map(_arrays.readable, values, "abc"))
    width, shape = _width(operation, sources), _arrays.broadcast_shape(sources)
    keeps_axis = operation < _DOT or operation == _NORMALIZE or (operation, width) == (_CROSS, 3)
    out_shape = shape if keeps_axis else shape[:-1]
    typed = [a.dtype for a, value in zip(sources, values) if type(value) not in (int, float)]
    dtype = FLOAT32 if set(typed) == {FLOAT32} else FLOAT64

    given = [] if out is None else [_arrays.writable(out, "out", (dtype,))]
    leader = _arrays.leader_of(sources + given)
    sources = [_packed(source, shape, dtype, leader) for source in sources]
    target = written = given[0] if given else _arrays.empty(leader, out_shape, dtype)
    _arrays.require_shape(target, out_shape)
    _arrays.require_beside(target, leader)
    if 0 in shape:
        return target.owner
    if given and (
        not _arrays.is_packed(target, out_shape) or any(_arrays.spoils(target, s) for s in sources)
    ):
        written = _arrays.empty(target, out_shape, dtype)

    batch = _batch(sources, leader, math.prod(shape) // width, width)
    batch.out, batch.scalar = written.address, scalar

    def call(stream: int) -> int:
        batch.stream = stream
        return int(lib.eos_vec_apply(operation, ctypes.byref(batch)))

    _c.check(_arrays.launch(leader, [*sources, written], call))
    if written is not target:
        target.kind.assign(target.owner, written.owner)
    return target.owner


def _reduce(reduction: int, values: Any) -> float:
    array = _arrays.readable(values, "a")
    array = _packed(array, array.shape, FLOAT32 if array.dtype == FLOAT32 else FLOAT64, array)
    batch, result = _batch([array], array, math.prod(array.shape), 1), ctypes.c_double()

    def call(stream: int) -> int:
        batch.stream = stream
        return int(lib.eos_vec_reduce(reduction, ctypes.byref(batch), ctypes.byref(result)))

    _c.check(_arrays.launch(array, [array], call) if batch.count else call(0))
    return result.value


def add(a: Any, b: Any, *, out: Any = None) -> Any:
    """a + b."""
    return _apply(_ADD, (a, b), out)


def sub(a: Any, b: Any, *, out: Any = None) -> Any:
    """a - b."""
    return _apply(_SUB, (a, b), out)


def mul(a: Any, b: Any, *, out: Any = None) -> Any:
    """a b, number by number."""
    return _apply(_MUL, (a, b), out)


def scale(a: Any, s: float, *, out: Any = None) -> Any:
    """s a."""
    return _apply(_SCALE, (a,), out, s)


def lerp(a: Any, b: Any, s: float, *, out: Any = None) -> Any:
    """Exactly a at s = 0, and exactly b at s = 1."""
    return _apply(_LERP, (a, b), out, s)


def axpy(s: float, a: Any, b: Any, *, out: Any = None) -> Any:
    """s a + b, rounded once."""
    return _apply(_AXPY, (a, b), out, s)


def square(a: Any, *, out: Any = None) -> Any:
    """a a."""
    return _apply(_SQUARE, (a,), out)


def square_plus_one(a: Any, *, out: Any = None) -> Any:
    """a a + 1."""
    return _apply(_SQUARE_PLUS_ONE, (a,), out)


def times_successor(a: Any, *, out: Any = None) -> Any:
    """a (a + 1)."""
    return _apply(_TIMES_SUCCESSOR, (a,), out)


def dot(a: Any, b: Any, *, out: Any = None) -> Any:
    """The scalar product."""
    return _apply(_DOT, (a, b), out)


def cross(a: Any, b: Any, *, out: Any = None) -> Any:
    """The vector product of 3-vectors, or its z component for 2-vectors."""
    return _apply(_CROSS, (a, b), out)


def norm(a: Any, *, out: Any = None) -> Any:
    """The length, without overflow or underflow on the way."""
    return _apply(_NORM, (a,), out)


def normalize(a: Any, *, out: Any = None) -> Any:
    """The unit vector; a zero vector stays zero."""
    return _apply(_NORMALIZE, (a,), out)


def distance(a: Any, b: Any, *, out: Any = None) -> Any:
    """The length of a - b."""
    return _apply(_DISTANCE, (a, b), out)


def cos_angle(a: Any, b: Any, *, out: Any = None) -> Any:
    """Within [-1, 1]; 0 if a or b is zero."""
    return _apply(_COS_ANGLE, (a, b), out)


def triangle_area(a: Any, b: Any, c: Any, *, out: Any = None) -> Any:
    """The area between three corners; never negative."""
    return _apply(_TRIANGLE_AREA, (a, b, c), out)


def sum(a: Any) -> float:
    """The sum of all the numbers, in double precision. It waits for a GPU."""
    return _reduce(_SUM, a)


def min(a: Any) -> float:
    """The least number: NaN if any is, and infinity if there is none. It waits for a GPU."""
    return _reduce(_MIN, a)


def max(a: Any) -> float:
    """The greatest number: NaN if any is, and -infinity if there is none. It waits for a GPU."""
    return _reduce(_MAX, a)

"""From a caller's arrays to the addresses, strides and stream that a batch call takes."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, Callable

import numpy as np

from . import _streams
from ._errors import ArgumentError
from ._kinds import FLOAT32, FLOAT64, NUMPY, Array, DType, Shape, host_array, kind_of

REALS = (FLOAT64, FLOAT32)  # in the order of EOS_TYPE_DOUBLE and EOS_TYPE_FLOAT


def readable(value: Any, name: str) -> Array:
    kind = NUMPY if type(value) is np.ndarray else kind_of(value)
    if kind is None or (kind is NUMPY and type(value) is not np.ndarray):
        kind, value = NUMPY, host_array(value, name)
    array = Array(kind, value, name)
    if array.dtype.kind not in "fiu":
        raise TypeError(f"{name} must be real numbers, not {array.dtype}")
    return array


def writable(value: Any, name: str, dtypes: Sequence[DType]) -> Array:
    kind = kind_of(value)
    if kind is None:
        raise TypeError(f"{name} must be an array, not {type(value).__name__}")
    array = Array(kind, value, name)
    if array.dtype not in dtypes:
        raise TypeError(f"{name} must be {' or '.join(map(str, dtypes))}, not {array.dtype}")
    if not kind.is_writable(value):
        raise ArgumentError(f"{name} is read-only")
    if 0 not in array.shape and any(n > 1 and not s for n, s in zip(array.shape, array.strides)):
        raise ArgumentError(f"{name} is broadcast, so its elements share memory")
    return array


def broadcast_shape(arrays: Sequence[Array]) -> Shape:
    shapes = {array.shape for array in arrays} - {()}
    if len(shapes) <= 1:
        return shapes.pop() if shapes else ()
    try:
        return np.broadcast_shapes(*shapes)
    except ValueError:
        listed = ", ".join(f"{array.name} {array.shape}" for array in arrays)
        raise ArgumentError(f"these shapes do not broadcast together: {listed}") from None


def require_shape(array: Array, shape: Shape) -> None:
    if array.shape != shape:
        raise ArgumentError(f"{array.name} has the shape {array.shape}, but needs {shape}")


def _place(array: Array) -> str:
    return "in host memory" if array.gpu is None else f"on cuda:{max(array.gpu, 0)}"


def leader_of(arrays: Sequence[Array]) -> Array:
    """The array that sets the results' kind and the stream: the first of the likeliest."""
    if all(array.kind is NUMPY for array in arrays):
        return arrays[0]
    return min(arrays, key=lambda a: (a.gpu is None, a.kind.foreign, a.kind is NUMPY))


def require_device(leader: Array, device: str, what: str) -> None:
    """Host arrays suit any device, but device arrays only their own."""
    if leader.gpu is None or device == f"cuda:{leader.gpu}":
        return
    if leader.gpu >= 0 or not device.startswith("cuda"):
        raise ArgumentError(
            f"{leader.name} is {_place(leader)}, but the {what} runs on {device}; make the {what} "
            f'with device="cuda:{max(leader.gpu, 0)}"'
        )


def require_beside(array: Array, leader: Array) -> None:
    gpus = (array.gpu, leader.gpu)
    if array.gpu != leader.gpu and (None in gpus or -1 not in gpus):  # -1: empty, on any GPU
        raise ArgumentError(
            f"{array.name} is {_place(array)}, but {leader.name} is {_place(leader)}; a call's "
            "arrays must all be in one place"
        )


def convert(array: Array, dtypes: Sequence[DType], leader: Array) -> Array:
    """An input in one of these types, beside the leader. Only single numbers change device."""
    if array.dtype not in dtypes:
        array = copy(array, array.shape, dtypes[0])
    if array.gpu == leader.gpu:
        return array
    if array.gpu is None and not array.shape:
        value = array.kind.to_host(array.owner)
        array = Array(leader.kind, leader.kind.scalar(leader.owner, value), array.name)
        array.shape = array.strides = ()
    require_beside(array, leader)
    return array


def copy(array: Array, shape: Shape, dtype: DType) -> Array:
    return Array(array.kind, array.kind.copy(array, shape, dtype), array.name)


def empty(like: Array, shape: Shape, dtype: DType, fortran: bool = False) -> Array:
    return Array(like.kind, like.kind.empty(like.owner, shape, dtype, fortran), "a result")


def step_of(array: Array, shape: Shape, fortran: bool = False) -> int | None:
    """The one aligned stride that walks the broadcast array in C or Fortran order, if any does."""
    if len(shape) == 1 and array.shape == shape:
        step = array.strides[0]
    else:
        own = [stride if n > 1 else 0 for n, stride in zip(array.shape, array.strides)]
        strides = [0] * (len(shape) - len(own)) + own
        axes = [axis for axis in zip(shape, strides) if axis[0] > 1][:: 1 if fortran else -1]
        step = expected = axes[0][1] if axes else array.dtype.itemsize
        for n, stride in axes:
            if stride != expected:
                return None
            expected *= n
    return None if (array.address | step) % array.dtype.itemsize else step


def is_packed(array: Array, shape: Shape) -> bool:
    return step_of(array, shape) == array.dtype.itemsize or 0 in shape


def _extent(array: Array) -> tuple[int, int]:
    reaches = [(n - 1) * stride for n, stride in zip(array.shape, array.strides)]
    low = array.address + sum(reach for reach in reaches if reach < 0)
    return low, low + sum(map(abs, reaches)) + array.dtype.itemsize


def overlap(a: Array, b: Array) -> bool:
    """Whether two arrays may share a byte. Members of one array of records do not."""
    (a_low, a_high), (b_low, b_high) = _extent(a), _extent(b)
    if a_high <= b_low or b_high <= a_low:
        return False
    period = math.gcd(*(s for x in (a, b) for n, s in zip(x.shape, x.strides) if n > 1))
    offset = (b.address - a.address) % period if period else 0
    return not a.dtype.itemsize <= offset <= period - b.dtype.itemsize


def spoils(output: Array, source: Array) -> bool:
    """Whether writing one could change the other before it is read. Replacing it whole cannot."""
    same = all(getattr(output, key) == getattr(source, key) for key in _IDENTITY)
    return not (same and output.dtype in REALS) and overlap(output, source)


_IDENTITY = ("address", "shape", "strides", "dtype")


def launch(leader: Array, arrays: Sequence[Array], call: Callable[[int], int]) -> int:
    """Makes a call on the leader's stream, after every array's earlier work and before its next."""
    gpu = leader.gpu
    if gpu is None:
        return call(0)
    stream = leader.kind.stream(leader.owner)
    others = {a.kind.stream(a.owner) for a in arrays if a is not leader} - {stream}
    for other in others:
        _streams.order(gpu, other, stream)
    status = call(stream)
    for other in others:
        _streams.order(gpu, stream, other)
    if any(array.kind.foreign for array in arrays):
        _streams.wait(gpu, stream)
    return status

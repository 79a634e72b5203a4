"""The array libraries: how each describes, makes and copies arrays, and which stream it is on.

None is imported here. Whoever holds one of its arrays has done that.
"""

from __future__ import annotations

import ctypes
import functools
import importlib
import math
import numbers
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _streams
from ._errors import ArgumentError

Shape = tuple[int, ...]
DType = Any
FLOAT64, FLOAT32, INT32, UINT32 = map(np.dtype, ("f8", "f4", "i4", "u4"))
_LEGACY_STREAM = 1


class Array:
    """Where an array's numbers are. Strides are in bytes, and gpu is None for host memory."""

    __slots__ = ("address", "dtype", "gpu", "kind", "name", "owner", "shape", "strides")

    def __init__(self, kind: Kind, owner: Any, name: str) -> None:
        self.kind, self.owner, self.name = kind, owner, name
        self.address, self.shape, self.strides, self.dtype, self.gpu = kind.describe(owner)


Description = tuple[int, Shape, Shape, DType, "int | None"]


class Kind:
    """Any array with __cuda_array_interface__. It can be used as it is, but not made or copied."""

    # Its allocator may reuse memory without regard to our stream, so calls wait for their kernel.
    foreign = True
    flags_dtype: DType = UINT32

    def describe(self, owner: Any) -> Description:
        interface = owner.__cuda_array_interface__
        if interface.get("mask") is not None:
            raise TypeError("masked device arrays are not supported; fill the gaps with NaN")
        address, shape = int(interface["data"][0] or 0), tuple(interface["shape"])
        dtype = np.dtype(interface["typestr"])
        packed = (dtype.itemsize * math.prod(shape[k + 1 :]) for k in range(len(shape)))
        strides = tuple(interface.get("strides") or packed)
        return address, shape, strides, dtype, _streams.gpu_of(address) if address else -1

    def is_writable(self, owner: Any) -> bool:
        return not owner.__cuda_array_interface__["data"][1]

    def stream(self, owner: Any) -> int:
        # An array that names no stream is most likely worked on in the default one.
        stream = int(owner.__cuda_array_interface__.get("stream") or 0)
        return 0 if stream == _LEGACY_STREAM else stream

    def empty(self, like: Any, shape: Shape, dtype: DType, fortran: bool) -> Any:
        raise TypeError(
            f"libeos cannot make arrays like a {type(like).__name__}; pass every array to fill "
            "(out= and flags=), or wrap the inputs with cupy.asarray, which copies nothing"
        )

    def scalar(self, like: Any, value: NDArray[Any]) -> Any:
        return self.empty(like, (), value.dtype, False)

    def copy(self, array: Array, shape: Shape, dtype: DType) -> Any:
        """The array, broadcast and converted, in C order."""
        raise ArgumentError(
            f"{array.name} ({array.dtype}, shape {array.shape}, strides {array.strides}) would "
            f"have to be copied, which libeos cannot do for a {type(array.owner).__name__}; pass "
            f"a contiguous {dtype} array of the shape {shape}, or wrap it with cupy.asarray"
        )

    def assign(self, target: Any, source: Any) -> None:
        target[...] = source

    def to_host(self, owner: Any) -> NDArray[Any]:
        return np.asarray(importlib.import_module("cupy").asnumpy(owner))


class Numba(Kind):
    foreign = False

    def describe(self, owner: Any) -> Description:
        address, shape, _, dtype, gpu = super().describe(owner)
        return address, shape, tuple(owner.strides), dtype, gpu  # the interface drops strides of 0

    def empty(self, like: Any, shape: Shape, dtype: DType, fortran: bool) -> Any:
        cuda = importlib.import_module("numba.cuda")
        return cuda.device_array(shape, dtype, order="F" if fortran else "C", stream=like.stream)

    def scalar(self, like: Any, value: NDArray[Any]) -> Any:
        cuda = importlib.import_module("numba.cuda")
        return cuda.to_device(np.array(value, ndmin=1), stream=like.stream)

    def assign(self, target: Any, source: Any) -> None:
        target[(slice(None),) * target.ndim] = source

    def to_host(self, owner: Any) -> NDArray[Any]:
        return np.asarray(owner.copy_to_host())


class CuPy(Kind):
    foreign = False

    def describe(self, owner: Any) -> Description:
        gpu = owner.device.id if owner.size else -1
        return owner.data.ptr, owner.shape, owner.strides, owner.dtype, gpu

    def is_writable(self, owner: Any) -> bool:
        return True

    def stream(self, owner: Any) -> int:
        with owner.device:
            return int(sys.modules["cupy"].cuda.get_current_stream().ptr)

    def empty(self, like: Any, shape: Shape, dtype: DType, fortran: bool) -> Any:
        with like.device:
            return sys.modules["cupy"].empty(shape, dtype, "F" if fortran else "C")

    def scalar(self, like: Any, value: NDArray[Any]) -> Any:
        with like.device:
            return sys.modules["cupy"].full((), value.item(), value.dtype)

    def copy(self, array: Array, shape: Shape, dtype: DType) -> Any:
        with array.owner.device:
            return _narrow(sys.modules["cupy"], array, shape, dtype)

    def assign(self, target: Any, source: Any) -> None:
        with target.device:
            target[...] = source


class Torch(Kind):
    """Tensors on either device. Their __cuda_array_interface__ would not tell the stream."""

    foreign = False
    flags_dtype = INT32  # few of its operations take uint32

    def describe(self, owner: Any) -> Description:
        if owner.requires_grad:
            raise TypeError("libeos gives no gradients; pass tensor.detach()")
        if owner.device.type not in ("cpu", "cuda"):
            raise ArgumentError(f"a tensor is on {owner.device}; libeos runs on cpu and cuda")
        if owner.is_neg():
            raise TypeError("a tensor is negated lazily; pass tensor.resolve_neg()")
        size = owner.element_size()
        strides = tuple(size * stride for stride in owner.stride())
        dtype = _from_torch(owner.dtype)
        return (
            owner.data_ptr(),
            tuple(owner.shape),
            strides,
            dtype,
            owner.device.index if owner.is_cuda else None,
        )

    def is_writable(self, owner: Any) -> bool:
        return True

    def stream(self, owner: Any) -> int:
        return int(sys.modules["torch"].cuda.current_stream(owner.device).cuda_stream)

    def empty(self, like: Any, shape: Shape, dtype: DType, fortran: bool) -> Any:
        made = like.new_empty(shape[::-1] if fortran else shape, dtype=_to_torch(dtype))
        return made.permute(*reversed(range(len(shape)))) if fortran else made

    def scalar(self, like: Any, value: NDArray[Any]) -> Any:
        return like.new_full((), value.item(), dtype=_to_torch(value.dtype))

    def copy(self, array: Array, shape: Shape, dtype: DType) -> Any:
        source = array.owner
        if dtype == INT32 and array.dtype != INT32:
            source = source.double().clamp(-(2**31), 2**31 - 1)
        return self.empty(source, shape, dtype, False).copy_(source)

    def to_host(self, owner: Any) -> NDArray[Any]:
        return np.asarray(owner.cpu())


class NumPy(Kind):
    foreign = False

    def describe(self, owner: Any) -> Description:
        return address_of(owner), owner.shape, owner.strides, owner.dtype, None

    def is_writable(self, owner: Any) -> bool:
        return bool(owner.flags.writeable)

    def empty(self, like: Any, shape: Shape, dtype: DType, fortran: bool) -> Any:
        return np.empty(shape, dtype, "F" if fortran else "C")

    def copy(self, array: Array, shape: Shape, dtype: DType) -> Any:
        return _narrow(np, array, shape, dtype)

    def to_host(self, owner: Any) -> NDArray[Any]:
        return np.asarray(owner)


def address_of(array: NDArray[Any]) -> int:
    try:  # several times quicker than the general way
        return ctypes.addressof(ctypes.c_char.from_buffer(array.data))
    except (TypeError, ValueError):
        return array.ctypes.data


def _narrow(module: Any, array: Array, shape: Shape, dtype: DType) -> Any:
    source = array.owner
    if dtype == INT32 and array.dtype != INT32:  # an id that wrapped would name another material
        source = source.astype(FLOAT64).clip(-(2.0**31), 2.0**31 - 1)
    return module.broadcast_to(source, shape).astype(dtype, order="C")


@functools.cache
def _from_torch(dtype: Any) -> DType:
    # Of a float that NumPy lacks, it matters only that it needs converting.
    name = str(dtype).removeprefix("torch.")
    return np.dtype(
        getattr(np, name, "f2" if dtype.is_floating_point else "O") if name != "bool" else "?"
    )


@functools.cache
def _to_torch(dtype: DType) -> Any:
    return getattr(sys.modules["torch"], dtype.name)


NUMPY, _TORCH, _CUPY, _NUMBA, _FOREIGN = NumPy(), Torch(), CuPy(), Numba(), Kind()


def kind_of(value: Any) -> Kind | None:
    if isinstance(value, np.ndarray):
        return NUMPY
    if isinstance(value, getattr(sys.modules.get("cupy"), "ndarray", ())):
        return _CUPY
    if isinstance(value, getattr(sys.modules.get("torch"), "Tensor", ())):
        return _TORCH
    if not hasattr(value, "__cuda_array_interface__"):
        return None
    return _NUMBA if getattr(value, "__cuda_ndarray__", False) else _FOREIGN


def host_array(value: Any, name: str) -> NDArray[Any]:
    """Real numbers as a NumPy array, where masked ones are NaN."""
    if hasattr(value, "to_value") or hasattr(value, "to_base_units"):
        raise TypeError(f"{name} carries units, which would be ignored; pass plain numbers")
    array = np.asarray(value)
    if array.dtype == object and all(isinstance(item, numbers.Real) for item in array.flat):
        array = array.astype(FLOAT64)  # integers past 64 bits
    if array.dtype.kind not in "fiu":
        found = array.dtype if array.dtype.kind in "cb" else type(value).__name__
        raise TypeError(f"{name} must be real numbers, not {found}")
    mask = getattr(value, "_mask", False) if isinstance(value, np.ndarray) else False
    return np.where(mask, np.nan, array) if np.any(mask) else array

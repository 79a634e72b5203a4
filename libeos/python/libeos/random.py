"""Random numbers with the same bits on CPU and GPU. They are for simulation, not for secrets."""

from __future__ import annotations

import ctypes
import math
import threading
from typing import Any, Callable, Union

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _arrays, _c, _streams, _structs
from ._c import lib
from ._errors import ArgumentError
from ._kinds import UINT32, Array, DType, kind_of

__all__ = ["Generator"]

Size = Union[int, tuple[int, ...], None]


def _target(
    size: Size, dtypes: tuple[DType, ...], dtype: DTypeLike | None, out: Any, like: Any
) -> Array:
    if (size is None) == (out is None):
        raise TypeError("give either size or out")
    if dtype is not None:
        if np.dtype(dtype) not in dtypes:
            raise TypeError(f"dtype must be float64 or float32, not {np.dtype(dtype)}")
        dtypes = (np.dtype(dtype),)
    if size is None:
        return _arrays.writable(out, "out", dtypes)
    model = np.empty(0) if like is None else like
    kind = kind_of(model)
    if kind is None:
        raise TypeError(f"like must be an array, not {type(like).__name__}")
    shape = tuple(
        _c.whole(n, "size") for n in (size if isinstance(size, (tuple, list)) else [size])
    )
    return Array(kind, kind.empty(model, shape, dtypes[0], False), "like")


class Generator:
    """A stream of random numbers: "philox" (Philox4x32-10) or "mtgp32" (the Mersenne Twister).

    Each draw fills `out`, or makes an array of the shape `size`: a NumPy array, or one of the kind
    and on the device of `like`. Threads may share a generator. A CUDA graph cannot capture a draw.

    >>> libeos.random.Generator(42).normal(300, 10, size=3).round(3)
    array([308.865, 304.394, 298.434])
    """

    def __init__(
        self,
        seed: int = 0,
        *,
        generator: str = "philox",
        device: str = "cpu",
        subsequence: int = 0,
        offset: int = 0,
    ) -> None:
        options = _structs.eos_rng_options(
            _c.encode(generator),
            _c.encode(device),
            _c.whole(seed, "seed"),
            _c.whole(subsequence, "subsequence"),
            _c.whole(offset, "offset"),
        )
        self._handle = _c.Handle(lib.eos_rng_create, lib.eos_rng_destroy, ctypes.byref(options))
        self._lock = threading.Lock()
        self._device = device
        self._has_device_state = generator == "mtgp32"

    def _fill(self, target: Array, fill: Callable[..., int], *parameters: float) -> Any:
        if self._device != "cuda":  # which GPU that is, only the library knows
            _arrays.require_device(target, self._device, "generator")
        count = math.prod(target.shape)
        packed = _arrays.is_packed(target, target.shape)
        written = target if packed else _arrays.empty(target, target.shape, target.dtype)

        def call(stream: int) -> int:
            # Fills on different streams share the twister's state. They take turns by way of the
            # default stream, which outlives the caller's.
            gpu = target.gpu if self._has_device_state and stream else None
            if gpu is not None:
                _streams.order(gpu, 0, stream)
            status = fill(self._handle, count, written.address, *parameters, stream)
            if gpu is not None:
                _streams.order(gpu, stream, 0)
            return status

        with self._lock:
            _c.check(_arrays.launch(written, [written], call) if count else 0)
        if not packed:
            target.kind.assign(target.owner, written.owner)
        return target.owner

    def _fill_reals(self, fill: Callable[..., int], a: float, b: float, target: Array) -> Any:
        return self._fill(target, fill, _arrays.REALS.index(target.dtype), float(a), float(b))

    def uint32(self, size: Size = None, *, out: Any = None, like: Any = None) -> Any:
        """The generator's 32-bit words."""
        return self._fill(_target(size, (UINT32,), None, out, like), lib.eos_rng_fill_uint32)

    def uniform(
        self,
        low: float = 0,
        high: float = 1,
        size: Size = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        like: Any = None,
    ) -> Any:
        """In [low, high)."""
        target = _target(size, _arrays.REALS, dtype, out, like)
        return self._fill_reals(lib.eos_rng_fill_uniform, low, high, target)

    def log_uniform(
        self,
        low: float,
        high: float,
        size: Size = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        like: Any = None,
    ) -> Any:
        """In [low, high], uniform in the logarithm."""
        target = _target(size, _arrays.REALS, dtype, out, like)
        return self._fill_reals(lib.eos_rng_fill_log_uniform, low, high, target)

    def normal(
        self,
        mean: float = 0,
        deviation: float = 1,
        size: Size = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        like: Any = None,
    ) -> Any:
        """Normally distributed. An odd count drops the other half of its last pair."""
        target = _target(size, _arrays.REALS, dtype, out, like)
        return self._fill_reals(lib.eos_rng_fill_normal, mean, deviation, target)

    def skip(self, words: int) -> None:
        """Moves a Philox generator ahead, in constant time."""
        with self._lock:
            _c.check(lib.eos_rng_skip(self._handle, _c.whole(words, "words")))

    def save(self) -> bytes:
        """The state, for `restore` on a generator of the same kind on any device."""
        with self._lock:
            state = ctypes.create_string_buffer(lib.eos_rng_state_size(self._handle))
            _c.check(lib.eos_rng_save(self._handle, state, len(state)))
        return state.raw

    def restore(self, state: bytes) -> None:
        """Goes back to a saved state. A damaged one is refused."""
        if not isinstance(state, bytes):
            raise ArgumentError(f"the state must be bytes from save, not {type(state).__name__}")
        with self._lock:
            _c.check(lib.eos_rng_restore(self._handle, state, len(state)))

    def mtgp32(self, blocks: int, threads: int) -> NDArray[np.void]:
        """The eos_mtgp32 for a launch of this shape, as an argument for a CuPy RawKernel."""
        handle = _structs.eos_mtgp32()
        shape = _c.whole(blocks, "blocks"), _c.whole(threads, "threads")
        with self._lock:
            _c.check(lib.eos_rng_mtgp32(self._handle, *shape, ctypes.byref(handle)))
        return _c.kernel_argument(handle, self._handle)

    def check(self) -> None:
        """Waits for the GPU, and fails if a kernel has broken the rules of MTGP32."""
        with self._lock:
            _c.check(lib.eos_rng_check(self._handle))

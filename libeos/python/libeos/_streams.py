"""Ordering between CUDA streams, through the driver, which is loaded only when it is needed."""

from __future__ import annotations

import contextlib
import ctypes
import functools
from collections.abc import Iterator
from ctypes import byref, c_int, c_uint64, c_void_p
from typing import Any

from ._errors import DeviceError, UnavailableError

_POINTER_DEVICE_ORDINAL = 9
_EVENT_DISABLE_TIMING = 2


@functools.cache
def _driver() -> ctypes.CDLL:
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError as error:
        raise UnavailableError(f"a device array needs the NVIDIA driver: {error}") from error
    if status := driver.cuInit(0):
        raise UnavailableError(f"the NVIDIA driver does not start (error {status})")
    return driver


def _call(name: str, *arguments: Any) -> None:
    if status := getattr(_driver(), name)(*arguments):
        message = ctypes.c_char_p(b"unknown error")
        _driver().cuGetErrorString(status, byref(message))
        raise DeviceError(f"CUDA failed in {name}: {(message.value or b'').decode()} ({status})")


@functools.cache
def _primary_context(gpu: int) -> c_void_p:
    device, context = c_int(), c_void_p()
    _call("cuDeviceGet", byref(device), gpu)
    _call("cuDevicePrimaryCtxRetain", byref(context), device)
    return context


@contextlib.contextmanager
def _current(gpu: int) -> Iterator[None]:
    _call("cuCtxPushCurrent_v2", _primary_context(gpu))
    try:
        yield
    finally:
        _call("cuCtxPopCurrent_v2", byref(c_void_p()))


def gpu_of(address: int) -> int:
    gpu = c_int()
    _call("cuPointerGetAttribute", byref(gpu), _POINTER_DEVICE_ORDINAL, c_uint64(address))
    return gpu.value


def order(gpu: int, earlier: int, later: int) -> None:
    """Makes what `later` is given from now on wait for what `earlier` has been given so far."""
    event = c_void_p()
    with _current(gpu):
        _call("cuEventCreate", byref(event), _EVENT_DISABLE_TIMING)
        try:
            _call("cuEventRecord", event, c_void_p(earlier))
            _call("cuStreamWaitEvent", c_void_p(later), event, 0)
        finally:
            _call("cuEventDestroy_v2", event)


def wait(gpu: int, stream: int) -> None:
    with _current(gpu):
        _call("cuStreamSynchronize", c_void_p(stream))

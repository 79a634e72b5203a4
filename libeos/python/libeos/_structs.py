"""The structs of the public headers, under their C names."""

from __future__ import annotations

import ctypes
from ctypes import POINTER, Structure, c_double, c_int, c_size_t, c_ssize_t, c_uint32, c_uint64
from ctypes import c_char_p as text
from ctypes import c_void_p as address
from typing import Any

VIEW_LAYOUT = 2


def _members(**types: Any) -> list[tuple[str, Any]]:
    return list(types.items())


def _texts(names: str) -> dict[str, Any]:
    return dict.fromkeys(names.split(), text)


class Options(Structure):
    """A struct that begins with its size."""

    def __init__(self, *members: Any, **named: Any) -> None:
        super().__init__(ctypes.sizeof(self), *members, **named)


class eos_variable(Structure):
    _fields_ = _members(
        name=text,
        units=text,
        values=address,
        count=c_size_t,
        traits=c_uint32,
        shift=c_double,
        title=text,
    )


class eos_note(Structure):
    _fields_ = _members(key=text, text=text)


class eos_table_data(Options):
    _fields_ = _members(
        size=c_size_t,
        axis_count=c_size_t,
        axes=POINTER(eos_variable),
        field_count=c_size_t,
        fields=POINTER(eos_variable),
        note_count=c_size_t,
        notes=POINTER(eos_note),
        order=c_int,
    )


class eos_open_options(Options):
    _fields_ = _members(
        size=c_size_t,
        **_texts("format material part units fields axes names file_units"),
        ion_mass=c_double,
        limits=text,
    )


class eos_material(Structure):
    _fields_ = _members(id=text, name=text)


class eos_material_list(Structure):
    _fields_ = _members(count=c_size_t, materials=POINTER(eos_material))


class eos_save_options(Options):
    _fields_ = _members(
        size=c_size_t,
        format=text,
        overwrite=c_int,
        compress=c_int,
        progress=address,
        context=address,
    )


class eos_plan_options(Options):
    _fields_ = _members(
        size=c_size_t,
        **_texts("given get device method log outside root search storage"),
        threads=c_int,
        limits=text,
        floor=text,
        mix=text,
        phases=text,
    )


class eos_array(Structure):
    _fields_ = _members(data=address, stride=c_ssize_t, type=c_int)


class eos_batch(Options):
    _fields_ = _members(
        size=c_size_t,
        count=c_size_t,
        **{"in": address},
        out=address,
        flags=address,
        flags_stride=c_ssize_t,
        materials=address,
        materials_stride=c_ssize_t,
        counts=address,
        stream=address,
    )


class eos_check_options(Options):
    _fields_ = _members(
        size=c_size_t, ignore=text, marks=address, progress=address, context=address
    )


class eos_finding(Structure):
    _fields_ = _members(
        **_texts("kind field description effect"),
        count=c_uint64,
        two_phase=c_uint64,
        low=c_double * 3,
        high=c_double * 3,
        worst=c_double * 3,
        value=c_double,
        mark=c_uint32,
    )


class eos_estimate(Structure):
    _fields_ = _members(
        **_texts("field method log"),
        mean=c_double,
        greatest=c_double,
        is_default_space=c_int,
        is_recommended_space=c_int,
    )


class eos_summary(Structure):
    _fields_ = _members(method=text, log=text, residual_mean=c_double, residual_greatest=c_double)


class eos_vec_batch(Options):
    _fields_ = _members(
        size=c_size_t,
        count=c_size_t,
        components=c_int,
        type=c_int,
        a=address,
        b=address,
        c=address,
        out=address,
        scalar=c_double,
        device=text,
        stream=address,
    )


class eos_rng_options(Options):
    _fields_ = _members(
        size=c_size_t,
        generator=text,
        device=text,
        seed=c_uint64,
        subsequence=c_uint64,
        offset=c_uint64,
    )


class eos_mtgp32(Structure):
    _fields_ = _members(states=address)

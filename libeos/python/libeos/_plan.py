"""Plans and their results."""

from __future__ import annotations

import ctypes
import functools
import itertools
import math
import struct
import sys
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _c, _structs
from ._arrays import REALS, step_of
from ._c import decode, lib
from ._errors import ArgumentError, OutsideError, UnknownNameError
from ._kinds import FLOAT64, INT32, NUMPY, UINT32, Array, Shape, address_of, kind_of

if TYPE_CHECKING:
    import xarray

Walk = tuple[Array, int]  # an array, and the bytes from one point to the next
_OUTSIDE = 8
_NAMED_BITS = (*range(8, 15), 16, 17)  # from EOS_FLAG_BAD_INPUT on, but for EOS_FLAG_WRONG_VIEW


class Labels(NamedTuple):
    """What a result keeps of an input that was a DataArray."""

    sizes: list[tuple[Any, int]]
    coords: xarray.Dataset
    coordinate: str  # the input's name, if it is the coordinate of that name


class Result(dict[str, Any]):
    """The outputs by name, in the plan's order. `flags` has each point's flags, or is None.

    It is a dictionary, and can be pickled.
    """

    flags: Any
    _masks: dict[str, int]
    _units: Mapping[str, str] = MappingProxyType({})
    _labels: Sequence[Labels] = ()

    @functools.cached_property
    def units(self) -> dict[str, str]:
        """The units of each output, or "" where the table states none."""
        return {name: self._units.get(name, "") for name in self}

    def __missing__(self, name: str) -> Any:
        raise UnknownNameError(f"the result has no {name!r}; it has {', '.join(self)}")

    def counts(self) -> dict[str, int]:
        """How many points have each flag that occurs, as in {"above:T": 2}. It waits for a GPU."""
        if self.flags is None:
            raise ArgumentError("the call was made with flags=False")
        flags = (kind_of(self.flags) or NUMPY).to_host(self.flags)
        flagged = flags[flags != 0]
        found = {word: int(np.count_nonzero(flagged & mask)) for word, mask in self._masks.items()}
        return {word: count for word, count in found.items() if count}

    def to_xarray(self, dims: str | Sequence[str] | None = None) -> xarray.Dataset:
        """The outputs and the flags as a Dataset in host memory.

        Each output has the attribute `units`. The variable `flags` has `flag_masks` and
        `flag_meanings`, as in the CF conventions. If the inputs were DataArrays, their dimensions
        and coordinates are kept. Otherwise the dimension is "point", or they are dim_0, dim_1 and
        so on, unless `dims` names them. Plan.to_xarray has the rules for names.

        >>> state = libeos.open("ideal-gas").model().from_rho_e([1, 2], 3e5)
        >>> state.to_xarray("cell")["cs"].dims, state.to_xarray()["cs"].units
        (('cell',), 'm/s')
        """
        from ._xarray import result_to_dataset

        return result_to_dataset(self, dims)


class Plan:
    """One question, prepared for one device by Table.plan, plan_set or plan_mixture.

    Call it with the inputs. Threads may share it, but it cannot be pickled.

    `given` and `get` name the inputs and outputs in order, and `units` has the units of each.
    `flag_masks` has the bit of each flag, such as "below:rho". `device` says where the plan runs,
    `kernel` names the code that answers it, and `log` lists what it interpolates in log space.
    """

    def __init__(self, handle: _c.Handle, ids: tuple[int, ...]) -> None:
        self._handle = handle
        self.ids = ids
        self.device = decode(lib.eos_plan_device(handle))
        self.kernel = decode(lib.eos_plan_kernel(handle))
        self.log = decode(lib.eos_plan_log(handle))
        self.given = self._texts(lib.eos_plan_input_name)
        self.get = self._texts(lib.eos_plan_output_name)
        units = self._texts(lib.eos_plan_input_units) + self._texts(lib.eos_plan_output_units)
        self._units = dict(zip(self.given + self.get, units))
        self.units: Mapping[str, str] = MappingProxyType(self._units)

        bits = [*range(2 * min(len(self.given), 3)), *_NAMED_BITS]
        self._masks = {self.describe_flags(1 << bit): 1 << bit for bit in bits}
        self.flag_masks: Mapping[str, int] = MappingProxyType(self._masks)
        if len(set(self.get)) < len(self.get):
            raise ArgumentError(f"the outputs need different names, not {', '.join(self.get)}")

        # One pack fills every eos_array of a call, far quicker than ctypes would.
        columns = len(self.given) + len(self.get)
        self._list_type = _structs.eos_array * columns
        self._pack = struct.Struct("Pni" * columns).pack_into
        self._point_type = ctypes.c_double * columns

    def _texts(self, getter: Any) -> tuple[str, ...]:
        return tuple(map(decode, _c.items(getter, self._handle)))

    def __repr__(self) -> str:
        return f"<libeos.Plan ({', '.join(self.given)}) -> {', '.join(self.get)} on {self.device}>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a plan cannot be pickled or copied; pickle its table, and plan again")

    @property
    def view(self) -> NDArray[np.void]:
        """The eos_view, as an argument for a CuPy RawKernel. It keeps the plan alive.

        The kernel includes <eos/inline.h>, from libeos.include_dir(). Keep the view or the plan
        until the kernel is done.
        """
        return _c.view_of(self._handle, of_model=False)

    def describe_flags(self, flags: int) -> str:
        """One point's flags as "ok" or as words, such as "below:rho|hole"."""
        bits = _c.whole(flags, "flags", 0, 2**32 - 1)
        size = lib.eos_plan_describe_flags(self._handle, bits, None, 0) + 1
        text = ctypes.create_string_buffer(size)
        lib.eos_plan_describe_flags(self._handle, bits, text, size)
        return decode(text.value)

    def __call__(
        self,
        /,
        *values: Any,
        materials: Any = None,
        out: Mapping[str, Any] | None = None,
        flags: Any = True,
        **named: Any,
    ) -> Result:
        """Evaluates points. The inputs come by name or in order, and are broadcast together.

        Numbers give floats; arrays give float64 arrays of their own kind. `out` has float64 or
        float32 arrays to fill, by name. `flags` is True, False, or a 32-bit integer array to fill.
        `materials` has each point's id, for a plan from plan_set. An array of `out` may be an input
        too. A masked value counts as NaN. Arrays of Astropy, Pint or unyt are refused, since their
        units would be ignored. A DataArray counts as its plain numbers here: see to_xarray.

        A float64 or float32 array is used in place if one stride steps through it, as for a column
        or a member of an array of records, or if all are in C or all in Fortran order. Others, such
        as the interior of a block or a row broadcast against a column, go through a copy.

        A plan for a GPU copies NumPy arrays there and back. Device arrays stay where they are, the
        call does not wait, and the results are of the first device array's kind. A call's arrays
        must all be in one place, but single numbers may stand beside them.

        CuPy     uses its current stream.
        PyTorch  uses its current stream, gives int32 flags, and has no gradients. CPU tensors work.
        Numba    uses the array's stream, or else the default one. An array that would need a copy
                 is refused.
        Others   need __cuda_array_interface__, are treated like Numba's, and must come with `out`
                 and `flags`. The call waits. For DLPack, cupy.from_dlpack makes no copy.

        Arrays on other streams than the first one's are ordered by events, before and after the
        call. A CUDA graph can capture a call, unless outside="error", which has to wait.

        >>> plan = libeos.open("ideal-gas").plan(get="P")
        >>> result = plan(rho=[1, 1e9], T=300)
        >>> result["P"][result.flags == 0].round(), plan.describe_flags(result.flags[1])
        (array([86115.]), 'above:rho')
        """
        inputs = self._arrange(values, named)
        if (materials is None) == bool(self.ids):
            raise TypeError(
                f"this plan needs materials=, with ids from {self.ids}"
                if self.ids
                else "materials= is for plans from libeos.plan_set"
            )
        plain = materials is None and out is None and flags is True
        if plain and all(isinstance(value, float) or type(value) is int for value in inputs):
            status, result = self._evaluate_point(inputs)
        elif plain and _are_alike(inputs):
            status, result = self._evaluate_alike(inputs)
        else:
            status, result = self._evaluate_arrays(inputs, materials, out, flags)
            if "xarray" in sys.modules:
                result._labels = _labels_of((*self.given, "materials"), (*inputs, materials))
        result._masks, result._units = self._masks, self._units
        if not status:
            return result
        error = _c.failure(status)
        if isinstance(error, OutsideError):
            error.result = result
        raise error

    def to_xarray(self, /, *values: Any, materials: Any = None, **named: Any) -> xarray.Dataset:
        """Evaluates points by the rules of xarray, and gives a Dataset as Result.to_xarray does.

        DataArrays are broadcast by the names of their dimensions, and keep their coordinates. One
        whose attribute `units` is not what the plan takes is refused. A list or a plain array
        becomes a dimension of its own, so two of them span a grid. The inputs are among the
        Dataset's coordinates, and take the place of a state's members of the same names.

        A coordinate that is called T, but is not this call's T, is renamed T_coord. Since netCDF
        forbids "/" in a name, the output dP/dT is called dP%2FdT.

        >>> plan = libeos.open("ideal-gas").plan(get="P")
        >>> data = plan.to_xarray(rho=[1, 2, 4], T=[300, 400])
        >>> data["P"].shape, round(float(data["P"].sel(rho=2, T=400)))
        ((3, 2), 229640)
        """
        from ._xarray import evaluate_to_dataset

        return evaluate_to_dataset(self, self._arrange(values, named), materials)

    def _arrange(self, values: Sequence[Any], named: dict[str, Any]) -> Sequence[Any]:
        rest = self.given[len(values) :]
        if len(values) + len(named) == len(self.given):
            try:
                return [*values, *[named[name] for name in rest]]
            except KeyError:
                pass
        got = ", ".join([*["a value"] * len(values), *named]) or "nothing"
        raise TypeError(f"this plan takes ({', '.join(self.given)}), but was given {got}")

    def _run(self, columns: Sequence[int], count: int, *rest: int | None) -> int:
        """columns has each array's address, stride and type; rest is the end of an eos_batch."""
        arrays = self._list_type()
        self._pack(arrays, 0, *columns)
        first = ctypes.addressof(arrays)
        outputs = first + len(self.given) * ctypes.sizeof(_structs.eos_array)
        batch = _structs.eos_batch(count, first, outputs, *rest)
        status: int = lib.eos_eval_batch(self._handle, ctypes.addressof(batch))
        return status

    def _evaluate_point(self, values: Sequence[float]) -> tuple[int, Result]:
        point, flags = self._point_type(*values), ctypes.c_uint32()
        first = ctypes.addressof(point)
        columns = [0, 8, 0] * len(point)
        columns[::3] = range(first, first + 8 * len(point), 8)
        status = self._run(columns, 1, ctypes.addressof(flags), 4)
        result = Result(zip(self.get, point[len(values) :]))
        result.flags = flags.value
        return status, result

    def _evaluate_alike(self, values: Sequence[NDArray[Any]]) -> tuple[int, Result]:
        """The commonest arrays, at half the general way's cost for each call."""
        shape = values[0].shape
        result = Result({name: np.empty(shape) for name in self.get})
        result.flags = np.empty(shape, UINT32)
        columns = [0, 8, 0] * (len(values) + len(result))
        columns[::3] = map(address_of, (*values, *result.values()))
        return self._run(columns, values[0].size, address_of(result.flags), 4), result

    def _targets(self, out: Mapping[str, Any] | None, flags: Any) -> dict[int, Array]:
        """The caller's arrays to fill, by position. The flags come after the outputs."""
        targets = {}
        if out is not None and not isinstance(out, Mapping):
            raise TypeError(f'out maps names to arrays, as in {{"{self.get[0]}": array}}')
        for name, value in out.items() if out else ():
            if name not in self.get:
                raise UnknownNameError(
                    f"out has {name!r}, but the plan gives {', '.join(self.get)}"
                )
            targets[self.get.index(name)] = _arrays.writable(value, f"out[{name!r}]", REALS)
        if flags is not True and flags is not False:
            targets[len(self.get)] = _arrays.writable(flags, "flags", (UINT32, INT32))
        return targets

    def _evaluate_arrays(
        self, values: Sequence[Any], materials: Any, out: Mapping[str, Any] | None, flags: Any
    ) -> tuple[int, Result]:
        sources = list(map(_arrays.readable, values, self.given))
        if materials is not None:
            sources.append(_arrays.readable(materials, "materials"))
            if sources[-1].dtype.kind == "f" and 0 not in sources[-1].shape:
                raise TypeError(f"materials must be integers, not {sources[-1].dtype}")
        targets = self._targets(out, flags)
        given = [*sources, *targets.values()] or [_arrays.readable(0, "")]  # a plan of no inputs
        leader, shape = _arrays.leader_of(given), _arrays.broadcast_shape(given)
        _arrays.require_device(leader, self.device, "plan")
        for k, source in enumerate(sources):
            sources[k] = _arrays.convert(source, REALS if k < len(values) else (INT32,), leader)
        _check_targets(list(targets.values()), shape, leader)

        fortran = _prefers_fortran([*sources, *targets.values()], shape)
        reads = [_read(source, shape, fortran) for source in sources]
        dtypes = [FLOAT64] * len(self.get) + [leader.kind.flags_dtype] * (flags is not False)
        writes = [
            _write(targets[k], sources, fortran)
            if k in targets
            else (_arrays.empty(leader, shape, dtype, fortran), dtype.itemsize)
            for k, dtype in enumerate(dtypes)
        ]
        status = self._launch(leader, math.prod(shape), reads, writes)

        filled = [array.owner for array, _ in writes]
        for k, target in targets.items():
            if filled[k] is not target.owner and (not status or status == _OUTSIDE):
                target.kind.assign(target.owner, filled[k])
            filled[k] = target.owner
        result = Result(zip(self.get, filled))
        result.flags = None if flags is False else filled[-1]
        return status, result

    def _launch(self, leader: Array, count: int, reads: list[Walk], writes: list[Walk]) -> int:
        if not count:
            return 0
        inputs, outputs = len(self.given), len(self.get)
        columns: list[int] = []
        for array, step in reads[:inputs] + writes[:outputs]:
            columns += array.address, step, array.dtype.itemsize == 4
        extras: list[int] = []
        for extra in (writes[outputs:], reads[inputs:]):  # flags, materials
            extras += (extra[0][0].address, extra[0][1]) if extra else (0, 4)
        arrays = [array for array, _ in reads + writes]
        return _arrays.launch(
            leader, arrays, lambda stream: self._run(columns, count, *extras, None, stream)
        )


def _labels_of(names: Sequence[str], values: Sequence[Any]) -> list[Labels]:
    labelled: Any = getattr(sys.modules["xarray"], "DataArray", ())
    labels = []
    for name, value in zip(names, values):
        if isinstance(value, labelled):
            sizes, coords = list(zip(value.dims, value.shape)), value.coords.to_dataset()
            is_own = name in coords.variables and value.variable.equals(coords.variables[name])
            labels.append(Labels(sizes, coords, name if is_own else ""))
    return labels


def _are_alike(values: Sequence[Any]) -> bool:
    """Whether all are NumPy's float64 arrays, in C order and of one shape."""
    for value in values:
        if type(value) is not np.ndarray or value.dtype != FLOAT64 or not value.flags.carray:
            return False
    return len({value.shape for value in values}) == 1


def _check_targets(targets: Sequence[Array], shape: Shape, leader: Array) -> None:
    for target in targets:
        _arrays.require_shape(target, shape)
        _arrays.require_beside(target, leader)
    for a, b in itertools.combinations(targets, 2):
        if a.address == b.address and 0 not in shape:
            raise ArgumentError(f"{a.name} and {b.name} are the same memory")


def _prefers_fortran(arrays: Sequence[Array], shape: Shape) -> bool:
    """Whether walking the first axis fastest avoids copies."""
    return (
        len(shape) > 1
        and any(step_of(array, shape) is None for array in arrays)
        and all(step_of(array, shape, True) is not None for array in arrays)
    )


def _read(source: Array, shape: Shape, fortran: bool) -> Walk:
    step = 0 if 0 in shape else step_of(source, shape, fortran)
    if step is None:
        return _arrays.copy(source, shape, source.dtype), source.dtype.itemsize
    return source, step


def _write(target: Array, sources: Sequence[Array], fortran: bool) -> Walk:
    """The target itself, or a stand-in to copy into it afterwards."""
    step = step_of(target, target.shape, fortran)
    if step is None or any(_arrays.spoils(target, source) for source in sources):
        return _arrays.empty(target, target.shape, target.dtype, fortran), target.dtype.itemsize
    return target, step

"""Streams, devices and kernels of the user's own.

In each test of ordering, an input gets its values only after a long kernel on a stream that does
not synchronise with the default one. Each first runs its calls once, because loading a kernel or
allocating memory waits for the whole GPU and would hide a race.
"""

import gc

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import libeos
from libeos.random import Generator

CYCLES = 400_000_000  # about 0.2 s
OPTIONS = ("--std=c++17", f"-I{libeos.include_dir()}")
SPIN = """extern "C" __global__ void spin(long long cycles) {
    for (const long long start = clock64(); clock64() - start < cycles;) {}
}"""


@pytest.fixture
def plan(table, gpu):
    return table.plan(get="P", device=gpu)


@pytest.fixture
def late(cupy):
    """Sets an array to 3 on the current stream, but only after a while."""
    spin = cupy.RawKernel(SPIN, "spin")

    def fill(array):
        array.fill(1)
        cupy.cuda.Device().synchronize()
        spin((1,), (1,), (np.int64(CYCLES),))
        array.fill(3)

    return fill


def test_cupy_uses_the_current_stream_and_does_not_wait(plan, cupy, late):
    with cupy.cuda.Stream(non_blocking=True) as stream:
        rho = cupy.empty(1000)
        for _ in range(3):
            late(rho)
            pressure, squares = plan(rho, 10)["P"], libeos.vec.square(rho)
            pending = not stream.done
            stream.synchronize()
            assert (pressure.get() == 30).all() and (squares.get() == 9).all()
        assert pending
        late(rho)
        assert libeos.vec.sum(rho) == 3000


def test_torch_uses_the_current_stream_and_does_not_wait(plan, torch_cuda):
    torch = torch_cuda
    stream = torch.cuda.Stream()
    with torch.cuda.stream(stream):
        for _ in range(3):
            rho = torch.ones(1000, device="cuda")
            torch.cuda.synchronize()
            torch.cuda._sleep(CYCLES)
            rho.fill_(3)
            pressure = plan(rho, 10)["P"]
            pending = not stream.query()
            assert (pressure.cpu() == 30).all()
        assert pending


def test_numba_uses_the_arrays_stream(plan, numba_cuda, cupy, late):
    with cupy.cuda.Stream(non_blocking=True) as stream:
        rho, out = cupy.empty(1000), cupy.zeros(1000)
        view, target = numba_cuda.as_cuda_array(rho), numba_cuda.as_cuda_array(out)
        T = numba_cuda.to_device(np.full(1000, 10.0))
        for _ in range(2):
            late(rho)
            plan(view, T, out={"P": target}, flags=False)
            assert (target.copy_to_host() == 30).all()
        assert int(plan(view, T)["P"].stream) == stream.ptr


def test_arrays_on_two_streams_are_ordered_both_ways(plan, cupy, torch_cuda, late):
    torch = torch_cuda
    with cupy.cuda.Stream(non_blocking=True), torch.cuda.stream(torch.cuda.Stream()):
        rho, tens = cupy.empty(1000), torch.full((1000,), 10.0, device="cuda")
        out = torch.zeros(1000, device="cuda", dtype=torch.float64)
        for _ in range(2):
            out.zero_()
            late(rho)  # CuPy's stream leads, and PyTorch's has to wait for the result
            plan(rho, tens, out={"P": out}, flags=False)
            assert (out.cpu() == 30).all()
            late(rho)  # PyTorch's stream leads, and has to wait for the input
            assert (libeos.vec.mul(tens.double(), rho).cpu() == 30).all()


class Foreign:
    def __init__(self, array, **changes):
        self.array = array
        self.__cuda_array_interface__ = {**array.__cuda_array_interface__, **changes}


def test_any_array_with_the_interface(plan, cupy, late):
    with cupy.cuda.Stream(non_blocking=True) as stream:
        rho, T, out = cupy.empty(1000), cupy.full(1000, 10.0), cupy.zeros(1000)
        arrays = [Foreign(array) for array in (rho, T, out)]
        for _ in range(2):
            late(rho)
            plan(*arrays[:2], out={"P": arrays[2]}, flags=False)
            assert stream.done and (out.get() == 30).all()
        assert type(plan(arrays[0], T)["P"]) is cupy.ndarray
        with pytest.raises(TypeError, match=r"cupy\.asarray"):
            plan(*arrays[:2])
        with pytest.raises(ValueError, match="read-only"):
            plan(rho, T, out={"P": Foreign(out, data=(out.data.ptr, True))})
        with pytest.raises(TypeError, match="masked"):
            plan(Foreign(rho, mask=arrays[1]), T)


def test_a_twister_takes_turns_across_streams(gpu, cupy, late):
    host, device = (Generator(9, generator="mtgp32", device=name) for name in ("cpu", gpu))
    first, second, idle = cupy.empty(1000, "u4"), cupy.empty(1000, "u4"), cupy.empty(1)
    streams = [cupy.cuda.Stream(non_blocking=True) for _ in range(2)]
    for _ in range(2):
        with streams[0]:
            late(idle)
            device.uint32(out=first)
        with streams[1]:
            device.uint32(out=second)
        cupy.cuda.Device().synchronize()
        assert_array_equal([first.get(), second.get()], [host.uint32(1000), host.uint32(1000)])


def test_a_graph_captures_a_lookup(plan, cupy):
    with cupy.cuda.Stream(non_blocking=True) as stream:
        rho, T, out = cupy.ones(100), cupy.full(100, 10.0), cupy.zeros(100)
        plan(rho, T, out={"P": out}, flags=False)
        stream.begin_capture()
        plan(rho, T, out={"P": out}, flags=False)
        graph = stream.end_capture()
        rho.fill(3)
        graph.launch(stream)
        assert (out.get() == 30).all()


def test_wrong_devices(table, plan, cupy):
    ones = cupy.ones(3)
    with pytest.raises(ValueError, match=r'rho is on cuda:\d+, but the plan runs on cpu.*"cuda:'):
        table.plan()(ones, 10)
    with pytest.raises(ValueError, match="T is in host memory, but rho is on cuda"):
        plan(ones, np.ones(3))
    with pytest.raises(ValueError, match=r"out\['P'\] is in host memory"):
        plan(ones, 10, out={"P": np.ones(3)})
    with pytest.raises(ValueError, match="b is in host memory"):
        libeos.vec.add(ones, np.ones(3))
    with pytest.raises(ValueError, match="generator runs on cpu"):
        Generator().uniform(out=ones)


def test_numba_says_what_it_cannot_broadcast(plan, numba_cuda):
    with pytest.raises(ValueError, match="would have to be copied"):
        plan(numba_cuda.to_device(np.ones((3, 1))), numba_cuda.to_device(np.ones(2)))


def test_a_view_in_a_raw_kernel_gives_the_batch_calls_bits(gpu, cupy):
    source = """#include <eos/inline.h>
    extern "C" __global__ void look(eos_view view, const double *in, double *out, uint32_t *flags) {
        flags[threadIdx.x] = eos_view_eval(&view, in + 2 * threadIdx.x, out + 2 * threadIdx.x);
    }"""
    water = libeos.open("water")
    view = water.plan("rho,e", "T,P", device=gpu).view
    gc.collect()
    points = np.random.default_rng(10).uniform([1, 1e5], [1500, 4e6], (128, 2))
    out, flags = cupy.empty((128, 2)), cupy.empty(128, "u4")
    cupy.RawKernel(source, "look", OPTIONS)((1,), (128,), (view, cupy.array(points), out, flags))
    expected = water.plan("rho,e", "T,P")(*points.T)
    assert_array_equal(out.get().T, list(expected.values()))
    assert_array_equal(flags.get(), expected.flags)


def test_a_twister_in_a_raw_kernel(gpu, cupy):
    source = """#include <eos/rng.h>
    extern "C" __global__ void draw(eos_mtgp32 twister, uint32_t *out) {
        out[threadIdx.x] = eos_mtgp32_uint32(twister);
    }"""
    kernel, out = cupy.RawKernel(source, "draw", OPTIONS), cupy.empty(512, "u4")
    generator = Generator(11, generator="mtgp32", device=gpu)
    kernel((1,), (256,), (generator.mtgp32(1, 256), out))
    generator.check()
    assert_array_equal(out.get()[:256], Generator(11, generator="mtgp32").uint32(256))
    with pytest.raises(libeos.Error, match="256"):
        generator.mtgp32(1, 512)

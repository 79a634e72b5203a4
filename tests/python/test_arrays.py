"""The same calls with each kind of array, on each device."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import libeos


def points(shape, dtype=np.float64):
    rng = np.random.default_rng(4)
    return rng.uniform(1, 4, shape).astype(dtype), rng.uniform(10, 20, shape).astype(dtype)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("shape", [(0,), (1,), (1025,), (5, 3), (2, 1, 3)])
def test_results_are_of_the_callers_kind(table, kind, shape, dtype):
    rho, T = points(shape, dtype)
    result = table.plan(device=kind.device)(kind.put(rho), T=kind.put(T))
    assert type(result["P"]) is type(result.flags) is kind.type
    assert tuple(result["P"].shape) == shape and result.counts() == {}
    assert_allclose(kind.get(result["P"]), rho.astype(float) * T, rtol=1e-15)
    assert_array_equal(kind.get(result["e"]), table.plan()(rho, T)["e"])


def test_a_number_beside_arrays(table, kind):
    result = table.plan("rho,e", "T", device=kind.device)(2, kind.put([1502.0, 1252, 9999]))
    assert_array_equal(kind.get(result["T"]), [15, 12.5, 20])
    assert result.counts() == {"no-root": 1}


def test_strides_and_out(table, kind):
    rho, T = points(64)
    out, flags = kind.put(np.zeros(64, np.float32)), kind.put(np.full(32, 7, np.int32))
    target = out[1::2]
    plan = table.plan(device=kind.device)
    result = plan(kind.put(rho)[::2], kind.put(T)[32:], out={"P": target}, flags=flags)
    assert result["P"] is target and result.flags is flags
    assert_allclose(kind.get(out)[1::2], rho[::2] * T[32:], rtol=1e-7)
    assert not kind.get(out)[::2].any() and not kind.get(flags).any()


def test_fortran_order(table, kind):
    rho, T = map(np.asfortranarray, points((5, 3)))
    result = table.plan(device=kind.device)(kind.put(rho), kind.put(T))
    assert_allclose(kind.get(result["P"]), rho * T, rtol=1e-15)


def test_in_place(table, kind):
    rho, T = points(3000)
    array = kind.put(rho)
    table.plan(get="P", device=kind.device)(array, kind.put(T), out={"P": array})
    assert_allclose(kind.get(array), rho * T, rtol=1e-15)


def test_an_output_that_overlaps_an_input(table, copying_kind):
    kind, (rho, _) = copying_kind, points(3000)
    array = kind.put(rho)
    table.plan(get="P", device=kind.device)(array[:-1], 10, out={"P": array[1:]})
    assert_allclose(kind.get(array)[1:], 10 * rho[:-1], rtol=1e-15)


def test_broadcasting_integers_and_an_interior_out(table, copying_kind):
    kind = copying_kind
    out = kind.put(np.zeros((5, 4)))
    plan = table.plan(get="P", device=kind.device)
    plan(kind.put([[1], [2], [3]]), kind.put([10.0, 15]), out={"P": out[1:-1, 1:-1]})
    assert_array_equal(kind.get(out), np.pad([[10, 15], [20, 30], [30, 45]], 1))


def test_the_error_policy_keeps_the_answers(table, kind):
    plan = table.plan(get="P", outside="error", device=kind.device)
    with pytest.raises(libeos.OutsideError, match="1 of 2") as caught:
        plan(kind.put([2.0, 9]), 10)
    assert_array_equal(kind.get(caught.value.result["P"]), [20, np.nan])
    assert caught.value.result.counts() == {"above:rho": 1, "error": 1}


def test_materials(table, kind):
    double = libeos.Table(table.axes, {"P": 2 * table["P"]})
    plan = libeos.plan_set({7: table, -3: double}, get="P", device=kind.device)
    rho = kind.put([1.0, 2, 3])
    ids = np.int32([7, -3, 0]) if kind.library == "numba" else np.int64([7, -3, 2**32 + 7])
    result = plan(rho, 10, materials=kind.put(ids))
    assert_array_equal(kind.get(result["P"]), [10, 40, np.nan])
    assert result.counts() == {"unknown-material": 1}
    assert_array_equal(kind.get(plan(rho, 10, materials=-3)["P"]), [20, 40, 60])
    with pytest.raises(TypeError, match="needs materials="):
        plan(rho, 10)
    with pytest.raises(TypeError, match="integers"):
        plan(rho, 10, materials=7.0)


def test_wrong_shapes_and_types(table, kind):
    plan, three = table.plan(get="P", device=kind.device), kind.put(np.ones(3))
    with pytest.raises(ValueError, match=r"rho \(3,\), T \(4,\)"):
        plan(three, kind.put(np.ones(4)))
    with pytest.raises(ValueError, match=r"shape \(1,\), but needs \(3,\)"):
        plan(three, 10, out={"P": kind.put(np.ones(1))})
    with pytest.raises(TypeError, match="not complex128"):
        plan(kind.put(np.ones(3, complex)), 10)
    with pytest.raises(TypeError, match="float64 or float32, not int64"):
        plan(three, 10, out={"P": kind.put(np.ones(3, np.int64))})


def test_tensors_that_numpy_could_not_hold(table):
    torch = pytest.importorskip("torch")
    plan = table.plan(get="P")
    assert plan(torch.tensor([2, 3], dtype=torch.bfloat16), 10)["P"].tolist() == [20, 30]
    with pytest.raises(TypeError, match="detach"):
        plan(torch.ones(2, requires_grad=True), 10)
    with pytest.raises(ValueError, match="on meta"):
        plan(torch.ones(2, device="meta"), 10)

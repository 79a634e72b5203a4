"""Models and states, against a formula and against the calls of <eos/state.h>."""

import ctypes
import gc
import pickle
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import libeos

MEMBERS = ["rho", "T", "P", "e", "s", "h", "cs", "gruneisen", "cv", "dP_drho", "dP_de"]
STATE = np.dtype([*((name, "f8") for name in MEMBERS), ("flags", "u4")], align=True)
HEADER = (Path(libeos.include_dir()) / "eos/state.h").read_text()
CALLS = {
    name: re.findall(r"double (\w+)", arguments)
    for name, arguments in re.findall(r"INLINE eos_state eos_state_(\w+)\(([^)]*)\)", HEADER)
    if "eos_hint" not in arguments
}


def gas(axes=("rho", "T"), hole=False):
    """P = rho T and e = 1.5 T, times the third axis if there is one."""
    nodes = np.geomspace(1, 9, 30)
    grids = np.meshgrid(*[nodes] * len(axes), indexing="ij")
    heat = grids[1] * (grids[2] if len(axes) == 3 else 1)
    fields = {"P": grids[0] * heat, "T" if "e" in axes else "e": 1.5 * heat}
    if hole:
        fields["e"][10:14] = np.nan
    if "nb" not in axes:
        return libeos.Table(dict.fromkeys(axes, nodes), fields)
    units = dict(zip([*axes, "P", "e"], ["1/m^3", "K", "", "Pa", "J/kg"]))
    given = [dict.fromkeys(axes, nodes), fields]
    given = [{name: libeos.Variable(x, units[name]) for name, x in part.items()} for part in given]
    return libeos.Table(*given, {"particle_mass": "2"})


@pytest.fixture(scope="module")
def in_c(tmp_path_factory):
    """Each call of the header, as a loop over points."""
    library = tmp_path_factory.mktemp("states") / "states.so"
    source = "#include <eos/state.h>\n"
    for name, inputs in CALLS.items():
        arguments = ", ".join(f"in[{i} * n + k]" for i in range(len(inputs)))
        source += f"""void {name}(eos_model_view *view, int n, double *in, eos_state *out) {{
            for (int k = 0; k < n; k++) out[k] = eos_state_{name}(view, {arguments}); }}\n"""
    command = ["cc", "-shared", "-fPIC", f"-I{libeos.include_dir()}", "-xc", "-", "-lm", "-o"]
    subprocess.run([*command, library], input=source, text=True, check=True)
    return ctypes.CDLL(str(library))


@pytest.mark.parametrize(
    "table",
    [gas(), gas(hole=True), gas(("rho", "e")), gas(("rho", "T", "Ye")), gas(("nb", "T", "Yq"))],
    ids=["plain", "hole", "on-e", "Ye", "nuclear"],
)
@pytest.mark.parametrize(
    "options", [{}, {"outside": "nan", "log": "T,P"}, {"outside": "extrapolate", "method": "cubic"}]
)
def test_every_call_has_the_bits_and_flags_of_c(in_c, table, options):
    model, answered = table.model(**options), 0
    for name, inputs in CALLS.items():
        points = np.random.default_rng(1).uniform(0.5, 11, (len(inputs), 200))
        points[0, :2], points[-1, 2] = (np.nan, np.inf), -np.inf
        expected = np.empty(200, STATE)
        getattr(in_c, name)(model.view.ctypes, 200, points.ctypes, expected.ctypes)
        if expected["flags"][0] == 1 << 15:  # EOS_FLAG_WRONG_VIEW
            with pytest.raises(libeos.QuestionError):
                getattr(model, name)(*points)
            continue
        answered += 1
        state = getattr(model, name)(**dict(zip(inputs, points)))
        singles = [getattr(model, name)(*point) for point in points.T[:20]]
        assert list(state) == MEMBERS
        for member in STATE.names:
            assert_array_equal(getattr(state, member), expected[member], f"{name}: {member}")
            assert_array_equal([getattr(s, member) for s in singles], expected[member][:20])
    assert answered >= 4


def test_an_ideal_gas():
    model = libeos.open("ideal-gas").model()
    state = model.from_rho_e(rho=2, e=3e5)
    assert_allclose([state.P, state["h"], state.dP_de], [2.4e5, 4.2e5, 0.8], rtol=1e-9)
    assert_allclose(state.cs, np.sqrt(1.4 * 2.4e5 / 2), rtol=1e-2)
    assert state.flags == 0 and model.plan("rho,e").units["P"] == "Pa"
    assert model.from_rho_T([2, 1e30], 300).counts() == {"above:rho": 1}
    assert pickle.loads(pickle.dumps(state)).P == state.P


def test_arrays_of_each_kind(kind):
    model, rho = gas().model(device=kind.device), np.array([2.0, 3.0])
    state = model.from_rho_e(kind.put(rho), 6)
    assert isinstance(state.P, kind.type)
    assert_allclose(kind.get(state.P), 4 * rho, rtol=1e-14)
    if kind.library == "numba":
        with pytest.raises(TypeError, match="asarray"):
            model.coldest(kind.put(rho))
    else:
        assert_allclose(kind.get(model.coldest(kind.put(rho)).P), rho, rtol=1e-14)


def test_what_is_refused(table):
    with pytest.raises(libeos.QuestionError, match="needs e"):
        libeos.Table(table.axes, {"P": table["P"]}).model()
    with pytest.raises(libeos.ArgumentError, match="search"):
        table.model(search="thrust")
    model = table.model(outside="error")
    with pytest.raises(libeos.OutsideError) as caught:
        model.coldest([2, 100])
    assert_array_equal(caught.value.result.T, [10, np.nan])
    with pytest.raises(AttributeError, match="no 'colour'"):
        _ = model.from_rho_T(2, 15).colour
    with pytest.raises(TypeError, match="pickled"):
        pickle.dumps(model)


def test_options_as_text():
    options = "units=si; units = cgs,P=bar ;outside=clamp,T=extrapolate\nthreads=2; log=;"
    model = libeos.open_model("ideal-gas", options)
    assert_allclose(model.from_rho_T(1e-3, 2e5).P, 287.05 * 2, rtol=1e-12)
    for wrong in ("cubic", "search=index", "threads=1.5"):
        with pytest.raises(libeos.ArgumentError, match=wrong.partition("=")[0]):
            libeos.open_model("ideal-gas", wrong)


def test_c_and_python_take_the_same_options_as_text():
    from libeos import _c, _structs

    with pytest.raises(libeos.ArgumentError) as in_python:
        libeos.open_model("ideal-gas", "colour=red")
    assert _c.lib.eos_model_open(ctypes.byref(ctypes.c_void_p()), b"", b"colour=red")
    in_c = _c.decode(_c.lib.eos_last_error()).partition("choose from ")[2].split(", ")
    members = dict(_structs.eos_open_options._fields_ + _structs.eos_plan_options._fields_)
    expected = members.keys() - {"size", "given", "get", "search", "mix"}
    assert set(in_c) == set(str(in_python.value).partition("any of ")[2].split(", ")) == expected


def test_a_plan_keeps_its_model_alive():
    plan = gas().model().plan("rho,T")
    gc.collect()
    assert plan(2, 3)["P"] == pytest.approx(6)


def test_a_plan_names_its_kernel(table):
    assert table.plan("rho,e", "T").kernel.startswith("inverse")


def test_a_view_in_a_raw_kernel(gpu, cupy):
    source = """#include <eos/state.h>
    extern "C" __global__ void ask(eos_model_view view, const double *rho, double *cs) {
        cs[threadIdx.x] = eos_state_from_rho_e(&view, rho[threadIdx.x], 6).cs;
    }"""
    view, rho, cs = gas().model(device=gpu).view, np.linspace(0.5, 10, 64), cupy.empty(64)
    gc.collect()
    kernel = cupy.RawKernel(source, "ask", ("--std=c++17", f"-I{libeos.include_dir()}"))
    kernel((1,), (64,), (view, cupy.array(rho), cs))
    assert_array_equal(cs.get(), gas().model().from_rho_e(rho, 6).cs)


def test_entropy_and_floors():
    model = libeos.open("ideal-gas").model(log="rho,T,P,e", floor={"P": 1e5})
    start = model.from_rho_T(1.0, 300.0)
    assert start.P == 1e5 and start.counts() == {"floored": 1}
    end = model.from_rho_s(10.0, start.s)
    assert pytest.approx(300 * 10**0.4, rel=1e-6) == end.T and end.flags == 0


def test_a_path():
    gas = libeos.open("ideal-gas")
    path = gas.path("isentrope", {"rho": 1, "T": 300}, "rho=1e9", points=7, log="auto")
    assert list(path) == ["rho", "T", "P", "e"] and path.units["P"] == "Pa"
    assert path["T"] == pytest.approx(300 * path["rho"] ** 0.4, rel=1e-5)
    assert path.counts() == {"above:rho": 1} and "leaves the table" in path.message
    assert gas.plan(log="auto").log.startswith("rho,T")
    with pytest.raises(libeos.OutsideError, match="starts outside"):
        gas.path("isobar", "rho=1,T=1", "T=300")


def test_an_isobar_at_a_floor_is_the_metals_own():
    metal = libeos.open("formula:stiffened-gas,gamma=3,cv=500,P_inf=1e9")
    path = metal.path("isobar", "P=0,T=300", "T=800", points=5, floor="P=0")
    np.testing.assert_allclose(path["rho"], 1e9 / (2 * 500 * path["T"]), rtol=1e-9)


def test_the_consistent_method_on_a_rough_table_is_the_same_in_other_units():
    """Nodes are often equally far from a third, and rounding must not choose between them."""
    rho, T = 3 * 1.1 ** np.arange(12), 100 + 30.0 * np.arange(12)
    noise = 1 + 0.01 * np.random.default_rng(1).random((12, 12))
    P, e, s = np.outer(rho, T) * noise, 2 * T * noise.T, np.log(T**2 / rho[:, None])
    at = np.linspace(3.1, 8.5, 50), np.linspace(425, 105, 50)
    found = []
    for mass, kelvin in [(1, 1), (1e-3, 1 / 11604.5), (0.0624, 1.8)]:
        axes, fields = (
            {"rho": rho * mass, "T": T * kelvin},
            {"P": P * mass, "e": e, "s": s / kelvin},
        )
        plan = libeos.Table(axes, fields).plan(get="P", method="consistent")
        found.append(plan(at[0] * mass, at[1] * kelvin)["P"] / mass)
    np.testing.assert_allclose(found[1:], [found[0]] * 2, rtol=1e-9)

"""The bundled water between its nodes, against IAPWS-95."""

import dataclasses

import numpy as np
import pytest
from conftest import ROOT

import libeos


@pytest.fixture(scope="module")
def water():
    return libeos.open(ROOT / "tables/water.csv")


@pytest.fixture(scope="module")
def exact():
    columns = np.loadtxt(ROOT / "tests/tables/iapws95.csv", delimiter=",", skiprows=2).T
    states = dict(zip(["rho", "T", "P", "e", "s", "cs", "mixed"], columns))
    return {**states, "h": states["e"] + states["P"] / states["rho"]}


@pytest.mark.parametrize("given", ["P,h", "P,s", "h,s", "P,e", "rho,h"])
def test_the_consistent_method_from_each_pair(water, exact, given):
    plan = water.plan(given=given, get="rho,T,cs,quality", method="consistent")
    found = plan(*(exact[name] for name in given.split(",")))
    assert not found.flags.any()
    assert ((found["quality"] > 0) & (found["quality"] < 1) == exact["mixed"].astype(bool)).all()
    np.testing.assert_allclose(found["T"], exact["T"], atol=5e-3, rtol=0)
    # Along an isentrope dh = cs^2 drho / rho, so the reference's last digit blurs a slow mixture.
    known = exact["cs"] > (0.1 if given == "h,s" else 0)
    np.testing.assert_allclose(found["rho"][known], exact["rho"][known], rtol=1e-5)
    np.testing.assert_allclose(found["cs"], exact["cs"], rtol=2e-4)


def test_its_columns_are_as_they_were(water):
    assert list(water.fields) == ["P", "e", "s", "cs"]
    assert [len(axis.values) for axis in water.axes.values()] == [184, 121]
    assert list(water.plan(given="T,P")(300, 1e5)) == ["rho", "e", "s", "cs"]


def test_its_curve_brings_it_closer(water, exact):
    errors = {}
    for phases in ("as-given", None):
        found = water.plan(get="P", phases=phases)(exact["rho"], exact["T"])
        errors[phases] = np.percentile(abs(found["P"] / exact["P"] - 1), [50, 90])
    assert (errors[None] < errors["as-given"]).all()


@pytest.mark.parametrize("method", ["linear", "consistent"])
def test_its_answers_do_not_depend_on_the_spelling_of_names(water, exact, method):
    spelt = {"rho": "density", "T": "temp", "P": "pressure", "e": "u", "s": "entropy", "cs": "CS"}
    axes, fields = (
        {spelt[name]: group[name] for name in group} for group in (water.axes, water.fields)
    )
    models = [
        table.model(method=method) for table in (water, libeos.Table(axes, fields, water.notes))
    ]
    for call in (lambda m: m.from_P_s(exact["P"], exact["s"]), lambda m: m.coldest(exact["rho"])):
        short, long = map(call, models)
        for name in short:
            np.testing.assert_array_equal(long[name], short[name], name)


@pytest.mark.parametrize("units", ["", "clausius"])
def test_an_entropy_in_unknown_units_is_still_that_of_the_mixture(water, units):
    fields = {**water.fields, "s": dataclasses.replace(water.fields["s"], units=units)}
    found = libeos.Table(water.axes, fields, water.notes).plan(get="s")(rho=500, T=500)
    # IAPWS-95's saturated states at 500 K.
    quality = (1 / 500 - 1 / 831.313) / (1 / 13.1989 - 1 / 831.313)
    assert found["s"] == pytest.approx(2580.98 + quality * (6235.06 - 2580.98), rel=1e-4)


def test_an_entropy_integrated_from_P_and_e_holds_in_every_phase(exact):
    table = libeos.open(ROOT / "tables/water.csv", fields="P,e")
    error = table.plan(get="s", method="cubic")(exact["rho"], exact["T"])["s"] - exact["s"]
    assert np.ptp(error) < 3  # J/kg/K, of some 8000; the zero is the table's own


@pytest.mark.parametrize("name", ["a", "g"])
def test_a_free_energy_gives_the_entropy_of_every_phase(water, exact, name):
    energy = water["e"] - water["T"] * water["s"]
    energy += water["P"] / water["rho"][:, None] if name == "g" else 0
    fields = {"P": water.fields["P"], "e": water.fields["e"], name: libeos.Variable(energy, "J/kg")}
    plan = libeos.Table(water.axes, fields, water.notes).plan(get="s", method="cubic")
    np.testing.assert_allclose(plan(exact["rho"], exact["T"])["s"], exact["s"], atol=3)

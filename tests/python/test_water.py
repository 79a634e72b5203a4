"""The bundled water between its nodes, against IAPWS-95."""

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

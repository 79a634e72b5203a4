"""Formulas, and cells that hold several materials."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose

import libeos


def gas(gamma, cv):
    return libeos.open(f"formula:ideal-gas,gamma={gamma},cv={cv}")


def test_a_formula_stays_exact_through_a_pickle():
    table = pickle.loads(pickle.dumps(gas(1.5, 800)))
    result = table.plan(get="P")(rho=1e9, T=5)
    assert (result["P"], result.flags) == (2e12, 0)


@pytest.mark.parametrize("mix", [None, "partial-pressure"])
def test_sixteen_gases(mix):
    cv = 100.0 * np.arange(1, 17)
    plan = libeos.plan_mixture([gas(1.5, each) for each in cv], "rho,e", "T,P", mix=mix)
    X = np.random.default_rng(1).dirichlet(np.ones(16), 5)
    result = plan(2, 1e6, *X.T)
    assert plan.given[2:] == tuple(f"X{k}" for k in range(1, 17)) and result.counts() == {}
    assert_allclose(result["T"], 1e6 / (X @ cv), rtol=1e-13)
    assert_allclose(result["P"], 1e6, rtol=1e-13)


def test_a_bad_cell_and_a_bad_rule():
    gases = [gas(1.5, 800), gas(2, 3000)]
    result = libeos.plan_mixture(gases, get="P")(rho=2, T=10, X1=[1, -1], X2=1)
    assert result["P"][0] == pytest.approx(34000) and result.counts() == {"bad-input": 1}
    with pytest.raises(libeos.ArgumentError, match="stir"):
        libeos.plan_mixture(gases, mix="stir")


@pytest.mark.parametrize(
    ("name", "units", "value"),
    [
        ("gruneisen", "%", 40),
        ("gruneisen", "-", 0.4),
        ("gruneisen", "", 0.4),
        ("cv", "kJ/kg/K", 0.7),
        ("cs", "km/s", 1e-3 * np.sqrt(1.4 * 280 * 300)),
    ],
)
def test_a_mixture_answers_in_the_units_of_a_stored_field(name, units, value):
    rho, T = np.array([0.5, 1, 2]), np.array([200.0, 400])
    given = libeos.Variable
    air = libeos.Table(
        {"rho": given(rho, "kg/m^3"), "T": given(T, "K")},
        {
            "P": given(280 * np.outer(rho, T), "Pa"),
            "e": given(np.tile(700 * T, (3, 1)), "J/kg"),
            name: given(np.full((3, 2), value), units),
        },
    )
    result = libeos.plan_mixture([air, air], get=name)(rho=1.5, T=300, X1=[1, 0.5], X2=[0, 0.5])
    assert_allclose(result[name], value, rtol=1e-12)

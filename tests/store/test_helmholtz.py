"""The derivatives in a Helmholtz table reach the consistent method, in any units."""

from pathlib import Path

import numpy as np
import pytest
from numpy.polynomial.polynomial import polyder, polyval2d

R = 8.31446e7
DENSITIES, TEMPERATURES = 10.0 ** np.arange(-2, 2), 10.0 ** np.arange(3, 5)

# The free energy in powers of ln(rho / 0.01) and T / 1000 - 1. The method gives it exactly, but on
# so few nodes only from the true derivatives. The terms beyond the ideal gas vanish, with their
# slopes, at the nodes that the reader measures the axes by.
TERMS = np.zeros((6, 6))
TERMS[1, :2] = 1000 * R
TERMS[0, 2:] = 1000 * R * np.array([-30, -0.3, 0.01, -0.001])
TERMS[3:, :] += 1e-4 * R * np.outer([1, 0, 0], [0, 30, 9, -2, 0.3, 0.02])
TERMS[2, 2:] = 1e-3 * R * np.array([5, 1, -0.2, 0.03])
TERMS[1, 2:] = 1e-2 * R * np.array([81, -99, 19, -1])


def free_energy(rho, T, by_rho=0, by_T=0):
    def by_log(order):
        terms = polyder(polyder(TERMS, order, axis=0), by_T, scl=1e-3, axis=1)
        return polyval2d(np.log(rho / 0.01), T / 1000 - 1, terms)

    return (by_log(by_rho) - (by_log(1) if by_rho == 2 else 0)) / rho**by_rho


def write_table(wrong=None):
    """`wrong` is the index of a number that is doubled on the second isotherm."""
    orders = [(0, 0), (1, 0), (0, 1), (2, 0), (0, 2), (1, 1), (2, 1), (1, 2), (2, 2)]
    lines = [
        " ".join(
            f"{free_energy(rho, T, *order) * (1 + (i == wrong and T > 1e3)):.17e}"
            for i, order in enumerate(orders)
        )
        for T in TEMPERATURES
        for rho in DENSITIES
    ]
    Path("helm.dat").write_text("\n".join(lines + ["1 2 3 4"] * 3 * len(lines)) + "\n")


def error(tools, table, *options, in_si=False):
    """The greatest relative error of P, s and cv between the nodes."""
    rho, T = np.array([0.02, 0.07, 0.3, 0.8]), np.array([2e3, 8e3, 3e3, 6e3])
    expected = [rho**2 * free_energy(rho, T, 1), -free_energy(rho, T, 0, 1)]
    expected.append(-T * free_energy(rho, T, 0, 2))
    points = np.column_stack([rho * (1e3 if in_si else 1), T]).ravel()
    asked = ["--method", "consistent", "--get", "P,s,cv", *options]
    lines = tools.run("eos-query", table, *asked, *points).stdout.splitlines()[1:]
    found = np.array([line.split(",")[2:5] for line in lines], float)
    return np.abs(found * ([10, 1e4, 1e4] if in_si else 1) / np.transpose(expected) - 1).max()


@pytest.mark.parametrize("units", ["native", "si"])
def test_the_stored_derivatives_give_the_exact_free_energy(tools, units):
    write_table()
    assert error(tools, "helm.dat", "--units", units, in_si=units == "si") < 1e-11
    for name in ("helm.h5", "helm.csv"):
        tools.convert("helm.dat", name, "--units", units)
        assert error(tools, name, in_si=units == "si") < 1e-11


@pytest.mark.parametrize("units", ["native", "si"])
def test_each_of_them_is_used(tools, units):
    for wrong in range(3, 9):
        write_table(wrong)
        assert error(tools, "helm.dat", "--units", units, in_si=units == "si") > 1e-7


def test_a_stored_cv_stands_for_the_second_derivative_in_T(tools):
    write_table()
    tools.convert("helm.dat", "helm.csv")
    titles = Path("helm.csv").read_text().splitlines()[0].split(",")
    rows = np.loadtxt("helm.csv", delimiter=",", skiprows=1)
    column = titles.index("d2a/dT2 (erg/g/K^2)")
    titles[column] = "cv (J/kg/K)"
    rows[:, column] *= -1e-4 * rows[:, 1]
    np.savetxt("cv.csv", rows, delimiter=",", header=",".join(titles), comments="")
    assert error(tools, "cv.csv", "--units", "cv=erg/g/K") < 1e-11

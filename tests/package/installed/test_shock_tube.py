import numpy as np
import pytest
from scipy.optimize import brentq

GAMMA = 1.4
# Seconds, then density and energy on each side. Sod's problem has pressures of 1e5 and 1e4 Pa.
SOD = (0.2 / 1e5**0.5, 1, 2.5e5, 0.125, 2e5)
WATER = (4e-4, 400, 2.2e6, 10, 2.7e6)
PROBLEMS = {"ideal-gas": SOD, "water": WATER}


def columns(result):
    return np.loadtxt(result.stdout.splitlines()[1:], delimiter=",").T


def sod(x):
    """Density, velocity and pressure of the exact solution: a fan, a contact and a shock."""
    time, rho_l, e_l, rho_r, e_r = SOD
    p_l, p_r = (GAMMA - 1) * rho_l * e_l, (GAMMA - 1) * rho_r * e_r
    c_l, mu = np.sqrt(GAMMA * p_l / rho_l), (GAMMA - 1) / (GAMMA + 1)

    def behind_fan(p):
        return 2 * c_l / (GAMMA - 1) * (1 - (p / p_l) ** ((GAMMA - 1) / (2 * GAMMA)))

    def behind_shock(p):
        return (p - p_r) * np.sqrt((1 - mu) / (rho_r * (p + mu * p_r)))

    p_star = brentq(lambda p: behind_fan(p) - behind_shock(p), p_r, p_l)
    u_star = behind_fan(p_star)
    rho_star = rho_r * (p_star + mu * p_r) / (p_r + mu * p_star)
    speed = (x - 0.5) / time
    u = np.clip((1 - mu) * (c_l + speed), 0, u_star)
    rho = rho_l * (1 - (GAMMA - 1) * u / (2 * c_l)) ** (2 / (GAMMA - 1))
    p = p_l * (rho / rho_l) ** GAMMA
    ahead = speed > u_star * rho_star / (rho_star - rho_r)
    rho = np.where(speed > u_star, rho_star, rho)
    return np.where(ahead, rho_r, rho), np.where(ahead, 0, u), np.where(ahead, p_r, p)


def test_the_exact_solution_has_the_published_plateaus():
    rho, u, p = sod(np.array([0.6, 0.8]))
    assert rho == pytest.approx([0.42632, 0.26557], abs=1e-5)
    assert u / 1e5**0.5 == pytest.approx(0.92745, abs=1e-5)
    assert p / 1e5 == pytest.approx(0.30313, abs=1e-5)


def test_ideal_gas_converges_to_sod(example, tables):
    errors = []
    for cells in (200, 800, 3200):
        x, rho, u, _, p, _ = columns(example("shock-tube", tables / "ideal-gas.csv", cells, *SOD))
        exact = np.array(sod(x))
        errors.append(np.mean(abs([rho, u, p] - exact), axis=1) / exact.max(axis=1))
        print(cells, "cells: mean errors of rho, u and P", errors[-1])
    # A first-order scheme smears a contact at the order 1/2, and does better elsewhere.
    orders = -np.diff(np.log(errors), axis=0) / np.log(4)
    assert np.all(orders > [0.55, 0.7, 0.7])
    assert np.all(errors[-1] < 2e-3)


@pytest.mark.parametrize("time", [WATER[0], 10 * WATER[0]], ids=["early", "after reflections"])
def test_water_is_conserved_and_never_flagged(example, tables, time):
    _, rho_l, e_l, rho_r, e_r = WATER
    _, rho, u, e, _, _ = columns(example("shock-tube", tables / "water.csv", 400, time, *WATER[1:]))
    mass = np.mean(rho) / ((rho_l + rho_r) / 2) - 1
    energy = np.mean(rho * (e + u * u / 2)) / ((rho_l * e_l + rho_r * e_r) / 2) - 1
    print("relative changes of mass and energy", mass, energy)
    assert abs(u).max() > 100
    assert abs(mass) < 1e-14
    assert abs(energy) < 1e-14


@pytest.mark.parametrize("ranks", [None, 4])
def test_a_flagged_cell_stops_the_run(example, tables, ranks):
    name = "shock-tube-mpi" if ranks else "shock-tube"
    arguments = (tables / "water.csv", 40, *WATER[:4], 9e9)
    result = example(name, *arguments, ranks=ranks, check=False)
    assert (result.returncode, result.stdout) == (1, "")
    assert "left the table" in result.stderr


@pytest.fixture(params=PROBLEMS)
def arguments(request, tables):
    """An odd number of cells, and long enough for the waves to reach the walls."""
    time, *states = PROBLEMS[request.param]
    return tables / f"{request.param}.csv", 203, 3 * time, *states


@pytest.mark.parametrize("ranks", [1, 4])
def test_ranks_give_the_same_bits(example, arguments, ranks):
    shared = example("shock-tube-mpi", *arguments, ranks=ranks)
    np.testing.assert_array_equal(columns(shared), columns(example("shock-tube", *arguments)))


def test_a_gpu_gives_the_same_bits(example, gpu_example, arguments):
    on_gpu = gpu_example("shock-tube-cuda", *arguments)
    np.testing.assert_array_equal(columns(on_gpu), columns(example("shock-tube", *arguments)))

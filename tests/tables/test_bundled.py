"""The bundled files, read without libeos, against published values and against thermodynamics."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy import constants
from scipy.interpolate import CubicSpline

TABLES = Path(__file__).resolve().parents[2] / "tables"
GENERATORS = {
    "ideal-gas": "ideal_gas.py",
    "mie-gruneisen": "mie_gruneisen.py",
    "saha-hydrogen": "saha_hydrogen.py",
}

# IAPWS R6-95, table 7: T (K), rho (kg/m^3), P (MPa), cs (m/s), s (kJ/kg/K).
SINGLE_PHASE = [
    (300, 996.556, 0.0992418352, 1501.51914, 0.393062643),
    (300, 1005.308, 20.0022515, 1534.92501, 0.387405401),
    (300, 1188.202, 700.004704, 2443.57992, 0.132609616),
    (500, 0.435, 0.0999679423, 548.314253, 7.94488271),
    (500, 4.532, 0.999938125, 535.739001, 6.82502725),
    (500, 838.025, 10.0003858, 1271.28441, 2.56690919),
    (500, 1084.564, 700.000405, 2412.00877, 2.03237509),
    (647, 358.0, 22.0384756, 252.145078, 4.32092307),
    (900, 0.241, 0.100062559, 724.027147, 9.16653194),
    (900, 52.615, 20.0000690, 698.445674, 6.59070225),
    (900, 870.769, 700.000006, 2019.33608, 4.17223802),
]
# Table 8: T (K), P (MPa), then liquid and vapour rho (kg/m^3), h (kJ/kg) and s (kJ/kg/K).
SATURATION = [
    (
        275,
        0.698451167e-3,
        (999.887406, 0.00550664919),
        (7.75972202, 2504.28995),
        (0.0283094670, 9.10660121),
    ),
    (
        450,
        0.932203564,
        (890.341250, 4.81200360),
        (749.161585, 2774.41078),
        (2.10865845, 6.60921221),
    ),
    (625, 16.9082693, (567.090385, 118.290280), (1686.26976, 2550.71625), (3.80194683, 5.18506121)),
]


def rows(path):
    lines = [line for line in path.read_text().splitlines() if not line.startswith("#")]
    return np.loadtxt(lines[1:], delimiter=",")


def load(name):
    """rho, T, P, e, s, cs and any further column, each indexed by density, then temperature."""
    data = rows(TABLES / f"{name}.csv")
    return data.T.reshape(data.shape[1], len(np.unique(data[:, 0])), -1)


def slope(f, x, axis):
    nodes = np.log(x[:, 0] if axis == 0 else x[0])
    return CubicSpline(nodes, f, axis=axis)(nodes, 1) / x


@pytest.mark.parametrize("name", ["water", *GENERATORS])
def test_small_whole_and_stable(name):
    assert (TABLES / f"{name}.csv").stat().st_size < (4_000_000 if name == "water" else 1_000_000)
    table = load(name)
    rho, t, p, e, s, cs = table[:6]
    assert np.isfinite(table).all()
    assert (rho == rho[:, :1]).all() and (t == t[:1]).all()
    assert (np.diff(p, axis=0) >= 0).all()
    assert (np.diff(e, axis=1) > 0).all() and (np.diff(s, axis=1) > 0).all()
    assert (cs > 0).all()


@pytest.mark.parametrize("name", GENERATORS)
def test_file_is_what_its_generator_writes(name, tmp_path):
    script = TABLES / "generate" / GENERATORS[name]
    subprocess.run([sys.executable, "-B", script, tmp_path], check=True)
    file = f"{name}.csv"
    np.testing.assert_allclose(rows(tmp_path / file), rows(TABLES / file), rtol=2e-7)


@pytest.mark.parametrize("state", SINGLE_PHASE)
def test_water_in_one_phase(state):
    rho, t, p, _, s, cs = load("water")
    node = (t == state[0]) & (rho == state[1])
    np.testing.assert_allclose(np.r_[p[node] / 1e6, cs[node], s[node] / 1e3], state[2:], rtol=6e-7)


@pytest.mark.parametrize("temperature, pressure, density, enthalpy, entropy", SATURATION)
def test_water_in_two_phases(temperature, pressure, density, enthalpy, entropy):
    rho, t, p, e, s, _ = load("water")
    mixed = (t == temperature) & (rho < density[0]) & (rho > density[1])
    assert mixed.sum() > 10
    volumes = 1 / np.array(density)
    lever = [np.interp(1 / rho[mixed], volumes, ends) for ends in (enthalpy, entropy)]
    np.testing.assert_allclose(p[mixed] / 1e6, pressure, rtol=6e-7)
    np.testing.assert_allclose(np.array([(e + p / rho)[mixed], s[mixed]]) / 1e3, lever, rtol=1e-6)


def test_mixture_sound_speed_is_the_slope_of_the_isentrope():
    rho, t, p, _, s, cs = load("water")
    inside = np.ix_((rho[:, 0] > 50) & (rho[:, 0] < 700), t[0] < 570)
    rho, t, p, s, cs = (f[inside] for f in (rho, t, p, s, cs))
    # In a mixture s is linear in volume, and P does not depend on it.
    ds_dv = (s[0] - s[-1]) / (1 / rho[0] - 1 / rho[-1])
    squared = slope(p, t, 1) * ds_dv / slope(s, t, 1) / rho**2
    np.testing.assert_allclose(cs, np.sqrt(squared), rtol=1e-3)


@pytest.mark.parametrize(
    "name, tolerance", [("ideal-gas", 1e-2), ("mie-gruneisen", 1e-3), ("saha-hydrogen", 2e-2)]
)
def test_fields_come_from_one_free_energy(name, tolerance):
    rho, t, p, e, s, cs = load(name)[:6]
    dp_dt, cv = slope(p, t, 1), slope(e, t, 1)
    for actual, expected in (
        (t * slope(s, t, 1), cv),
        (-(rho**2) * slope(s, rho, 0), dp_dt),
        (p - rho**2 * slope(e, rho, 0), t * dp_dt),
        (cs**2, slope(p, rho, 0) + t * dp_dt**2 / (rho**2 * cv)),
    ):
        np.testing.assert_allclose(actual[2:-2, 2:-2], expected[2:-2, 2:-2], rtol=tolerance)


def test_ideal_gas():
    rho, t, p, e, s, cs = load("ideal-gas")
    np.testing.assert_allclose(p, 287.05 * rho * t, rtol=1e-11)
    np.testing.assert_allclose(e, p / (0.4 * rho), rtol=1e-11)
    np.testing.assert_allclose(cs**2, 1.4 * p / rho, rtol=1e-10)
    np.testing.assert_allclose(np.exp(s * 0.4 / 287.05), p / rho**1.4 / (287.05 * 300), rtol=1e-9)


def test_mie_gruneisen():
    rho, t, p, e, s, _ = load("mie-gruneisen")
    x = np.cbrt(8930 / rho[t == 300])
    vinet = 399e9 * (1 - x) / x**2 * np.exp(6.45 * (1 - x))
    np.testing.assert_allclose(p[t == 300], vinet, rtol=1e-9)
    np.testing.assert_allclose(np.diff(p) / np.diff(e), 2 * 8930, rtol=1e-5)
    np.testing.assert_allclose(np.diff(e) / np.diff(t), 385, rtol=1e-5)
    ambient = (rho == 8930) & (t == 300)
    assert e[ambient] == 0 and s[ambient] == 0


def test_saha_hydrogen():
    rho, t, p, e, _, _, x = load("saha-hydrogen")
    binding = 13.598434 * constants.eV
    n = rho / (constants.m_p + constants.m_e)
    kt = constants.k * t
    radiation = 4 * constants.sigma / constants.c * t**4
    saha = (constants.m_e * kt / (2 * np.pi * constants.hbar**2)) ** 1.5 * np.exp(-binding / kt) / n
    np.testing.assert_allclose((x * x + saha * x) / saha, 1, rtol=1e-6)
    np.testing.assert_allclose(p, (1 + x) * n * kt + radiation / 3, rtol=1e-6)
    np.testing.assert_allclose(
        rho * e, n * (1.5 * (1 + x) * kt + x * binding) + radiation, rtol=1e-6
    )
    assert x.min() < 1e-6 and x.max() > 0.9999

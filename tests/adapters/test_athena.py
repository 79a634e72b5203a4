"""The adapter for Athena++, through the calls of its class EquationOfState."""

import numpy as np
import pytest
from hosts import ADAPTERS, HERE, UNUSABLE, answers, build, launch, write_solid, write_table
from numpy.testing import assert_allclose

GPA = {"hydro/eos_rho_unit": 1, "hydro/eos_egas_unit": 1e10, "hydro/pfloor": 1e-6}


@pytest.fixture(scope="module")
def athena(tmp_path_factory):
    general = HERE / "athena/eos/general"
    sources = [general / "host.cpp", ADAPTERS / "athena/libeos.cpp"]
    program = build(
        tmp_path_factory.mktemp("athena"), "g++", "-std=c++11", f"-I{general}", *sources
    )

    def start(table, *lines, **parameters):
        chosen = {f"hydro/{name}": value for name, value in parameters.items()}
        return launch(program, {**GPA, "hydro/eos_file_name": table, **chosen}, lines)

    return start


def hydrogen(rho, T):
    """P, e and s from Saha's equation, in the natural units of hydrogen."""
    x = 2 / (1 + np.sqrt(1 + 4 * rho * np.exp(1 / T) / T**1.5))
    s = (1 + x) * (2.5 + np.log(T**1.5 / rho)) - (1 - x) * np.log1p(-x) - 2 * x * np.log(x)
    return rho * T * (1 + x), x + 1.5 * T * (1 + x), s


def test_ionising_hydrogen_in_the_codes_units(athena, tmp_path):
    rho_unit, egas_unit = 0.253384, 3.30272e12
    rho, T = np.meshgrid(np.geomspace(1e-8, 1e-4, 160), np.geomspace(0.02, 0.2, 240))
    P, e, _ = hydrogen(rho, T)
    columns = 1e3 * rho_unit * rho, 157888 * T, 1e-6 * egas_unit * P, egas_unit / rho_unit * e
    table = write_table(tmp_path / "h.csv", "rho (kg/m^3),T (K),P (bar),e (erg/g)", *columns)

    rng = np.random.default_rng(1)
    rho, T = 10 ** rng.uniform(-7.5, -4.5, 200), rng.uniform(0.025, 0.15, 200)
    P, e, _ = hydrogen(rho, T)
    by_rho = np.subtract(hydrogen(rho * 1.0001, T), hydrogen(rho * 0.9999, T)) / (0.0002 * rho)
    by_T = np.subtract(hydrogen(rho, T * 1.0001), hydrogen(rho, T * 0.9999))
    asq = by_rho[0] - by_T[0] * by_rho[2] / by_T[2]
    for call, given, expected, error in (
        ("PresFromRhoEg", rho * e, P, 3e-4),
        ("EgasFromRhoP", P, rho * e, 2e-3),
        ("AsqFromRhoP", P, asq, 3e-3),
    ):
        lines = [(call, *point) for point in zip(rho, given)]
        found = answers(
            athena(table, *lines, eos_rho_unit=rho_unit, eos_egas_unit=egas_unit, pfloor=0)
        )
        assert_allclose(found, expected, rtol=error)


def test_a_solid_is_extrapolated_and_bears_no_tension(athena, tmp_path):
    table = write_solid(tmp_path / "solid.csv")
    lines = [("PresFromRhoEg", *point) for point in ((3.5, 7), (2.5, 1), (4, 20))]
    assert_allclose(answers(athena(table, *lines)), [57, 1e-6, 120], rtol=1e-12)
    clamped = athena(table, *lines, eos_options="outside=clamp; units=si; device=cuda")
    assert_allclose(answers(clamped), [57, 1e-6, 112], rtol=1e-12)


def test_a_formula(athena):
    lines = [(call, 2, 3) for call in ("PresFromRhoEg", "EgasFromRhoP", "AsqFromRhoP")]
    found = answers(athena("formula:ideal-gas,gamma=1.4,cv=717.6", *lines))
    assert_allclose(found, [1.2, 7.5, 2.1], rtol=1e-12)


def test_a_table_without_units_is_told_them(athena, tmp_path):
    (tmp_path / "bare.csv").write_text(UNUSABLE[2][0])
    options = "file_units=rho=g/cc,T=K,P=GPa,e=MJ/kg"
    found = athena(tmp_path / "bare.csv", ("PresFromRhoEg", 1.5, 2), eos_options=options)
    assert_allclose(answers(found), [2], rtol=1e-12)


@pytest.mark.parametrize(("text", "words"), UNUSABLE, ids=[words for _, words in UNUSABLE])
def test_an_unusable_table_stops_the_start(athena, tmp_path, text, words):
    if text:
        (tmp_path / "table.csv").write_text(text)
    result = athena(tmp_path / "table.csv")
    assert (result.returncode, result.stdout) == (1, "") and words in result.stderr


@pytest.mark.parametrize(
    ("line", "options"),
    [
        (("PresFromRhoEg", 5, 7), ""),
        (("EgasFromRhoP", 3, 1e3), "outside=error"),
        (("PresFromRhoEg", 3, "nan"), ""),
        (("PresFromRhoEg", 1, 1), "outside=error"),
    ],
)
def test_a_point_without_a_state_stops_the_run(athena, tmp_path, line, options):
    table = write_solid(tmp_path / "solid.csv", hole=True)
    result = athena(table, ("AsqFromRhoP", *line[1:]), line, eos_options=options)
    assert result.returncode == 1 and len(result.stdout.split()) == 2
    assert f"no state at rho = {line[1]}," in result.stderr

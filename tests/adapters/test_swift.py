"""The adapter for SWIFT, through the calls that its planetary equation of state makes."""

import os
from pathlib import Path

import numpy as np
import pytest
from hosts import ADAPTERS, CV, GAS, HERE, UNUSABLE, R, answers, build, launch, write_solid
from numpy.testing import assert_allclose

SI = {"mass": 1e3, "length": 1e2, "time": 1, "temperature": 1}
GPA = {"mass": 1e15, "length": 1e5, "time": 1, "temperature": 1}  # with g/cc and MJ/kg
PRESSURE, SOUND = "pressure_from_internal_energy", "soundspeed_from_internal_energy"


@pytest.fixture(scope="module")
def swift(tmp_path_factory):
    folders = [f"-I{HERE / 'swift'}", f"-I{ADAPTERS / 'swift'}"]
    sources = [HERE / "swift/host.c", ADAPTERS / "swift/libeos.c"]
    folder = tmp_path_factory.mktemp("swift")
    program = build(folder, "gcc", "-std=c11", "-ffast-math", *folders, *sources)
    return lambda *lines, **parameters: launch(program, parameters, lines)


def test_every_call_on_an_ideal_gas_in_planetary_units(swift):
    mass, length, time, kelvin = 5.9724e24, 6.371e6, 60, 1000
    units = {"mass": 1e3 * mass, "length": 1e2 * length, "time": time, "temperature": kelvin}
    rng = np.random.default_rng(2)
    rho, T = 10 ** rng.uniform(-2, 2, 50), 10 ** rng.uniform(2, 4, 50)
    speed, density = length / time, mass / length**3
    state = {
        "density": rho / density,
        "temperature": T / kelvin,
        "pressure": rho * R * T / (density * speed**2),
        "internal_energy": CV * T / speed**2,
        "soundspeed": np.sqrt(1.4 * R * T) / speed,
        "entropy": (CV * np.log(T / 300) - R * np.log(rho)) * kelvin / speed**2,
    }
    # The table is exact between its nodes for P and e, but not for a root or a logarithm.
    for wanted, given, error in [
        ("pressure", "internal_energy", 1e-6),
        ("temperature", "internal_energy", 1e-6),
        ("internal_energy", "pressure", 1e-6),
        *((name, "entropy", 2e-2) for name in ("internal_energy", "pressure", "soundspeed")),
        *(("soundspeed", name, 5e-3) for name in ("internal_energy", "pressure")),
        *(("entropy", name, 0) for name in ("internal_energy", "pressure")),
    ]:
        lines = [(f"{wanted}_from_{given}", 900, *x) for x in zip(state["density"], state[given])]
        slack = 0.015 * CV * kelvin / speed**2 if wanted == "entropy" else 0
        found = answers(swift(*lines, table_900=GAS, **units))
        assert_allclose(found, state[wanted], rtol=error, atol=slack, err_msg=lines[0][0])
    guesses = state["density"] * 10 ** rng.uniform(-0.9, 0.9, 50)
    for given in ("temperature", "internal_energy"):
        points = zip(state["pressure"], state[given], guesses)
        lines = [(f"density_from_pressure_and_{given}", 900, *point) for point in points]
        assert_allclose(answers(swift(*lines, table_900=GAS, **units)), state["density"], rtol=1e-6)


def test_a_sound_speed_is_never_that_of_another_particle(swift):
    tables = {"table_300": GAS, "table_301": "formula:ideal-gas,gamma=2,cv=1000"}
    lines = [(PRESSURE, 300, 1, 2e6), (SOUND, 300, 1, 2e6), (SOUND, 301, 1, 2e6)]
    lines += [(SOUND, 301, 1, 8e6), (PRESSURE, 301, 2, 8e6)]
    expected = [8e5, np.sqrt(0.56 * 2e6), 2000, 4000, 16e6]
    assert_allclose(answers(swift(*lines, **tables, **SI)), expected, rtol=5e-3)


def test_a_solid_is_extrapolated_when_hot_and_bears_no_tension(swift, tmp_path):
    table = write_solid(tmp_path / "solid.csv")
    lines = [(PRESSURE, 400, *point) for point in ((3.5, 2), (2.5, 1), (4, 5), (4, -1), (7, 1))]
    found = swift(*lines, table_400=table, **GPA)
    assert_allclose(answers(found), [57, 0, 120, 100, 407], rtol=1e-6)
    found = swift(*lines, table_400=table, **GPA, **{"EoS:libeos_options_400": "outside=clamp"})
    assert_allclose(answers(found), [57, 0, 112, 100, 306], rtol=1e-6)


def test_the_density_nearest_to_the_guess(swift, tmp_path):
    """P is 2.5 GPa at 1.75, 2.25 and 3.75 g/cc."""
    rows = [f"{r},{T},{P},{T}\n" for r, P in ((1, 1), (2, 3), (3, 1), (4, 3)) for T in (1, 3)]
    (tmp_path / "loop.csv").write_text("rho (g/cc),T (K),P (GPa),e (MJ/kg)\n" + "".join(rows))
    call = "density_from_pressure_and_internal_energy"
    lines = [(call, 300, 2.5, 2, guess) for guess in (1.2, 2.1, 2.8, 3.2, 0.1)]
    found = swift(*lines, (call, 300, 0, 2, 2), table_300=tmp_path / "loop.csv", **GPA)
    assert_allclose(answers(found), [1.75, 2.25, 2.25, 3.75, -1, -1], rtol=1e-6)


@pytest.mark.skipif("EOS_REAL_TABLES" not in os.environ, reason="needs EOS_REAL_TABLES")
def test_the_published_iron_gives_its_own_nodes(swift):
    path = Path(os.environ["EOS_REAL_TABLES"]) / "tables/swift/SESAME_iron_2140.txt"
    words = " ".join(line for line in path.read_text().splitlines() if line[0] != "#").split()
    numbers, (columns, rows) = np.array(words[3:], dtype=float), map(int, words[1:3])
    e, P = numbers[columns + rows :].reshape(rows, columns, 4)[2:, 1:, :2].reshape(-1, 2).T
    lines = [(PRESSURE, 300, *x) for x in zip(np.tile(numbers[1:columns], rows - 2), e)]
    found = answers(swift(*lines, table_300=path, **SI))
    assert_allclose(found, np.maximum(P, 0), rtol=1e-4, atol=1e5)


@pytest.mark.parametrize(("text", "words"), UNUSABLE, ids=[words for _, words in UNUSABLE])
def test_an_unusable_table_stops_the_start(swift, tmp_path, text, words):
    if text:
        (tmp_path / "table.csv").write_text(text)
    result = swift(table_300=GAS, table_402=tmp_path / "table.csv", **SI)
    assert (result.returncode, result.stdout) == (1, "")
    assert "material 402" in result.stderr and words in result.stderr


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ((PRESSURE, 300, 5, 2), "material 300 has no state at (rho, e) = (5, 2)"),
        (("temperature_from_internal_energy", 300, 3, "nan"), "no state"),
        ((SOUND, 301, 3, 1), "not enabled"),
    ],
)
def test_a_point_without_a_state_stops_the_run(swift, tmp_path, line, words):
    result = swift(line, table_300=write_solid(tmp_path / "solid.csv", hole=True), **GPA)
    assert (result.returncode, result.stdout) == (1, "started\n") and words in result.stderr

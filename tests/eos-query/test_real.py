"""Other people's tables, against SciPy and against values from separate readers."""

import os
from pathlib import Path

import numpy as np
import pytest
from scipy.interpolate import RegularGridInterpolator

REAL = Path(os.environ.get("EOS_REAL_TABLES", "/nonexistent"))
IRON = REAL / "tables/swift/SESAME_iron_2140.txt"
pytestmark = pytest.mark.skipif(not IRON.exists(), reason="EOS_REAL_TABLES is not set")


def answer(query, table, points, *options, columns):
    result = query(table, "--input", points, "--log", "none", *options, status=None)
    if result.returncode and any(word in options for word in ("cuda", "thrust")):
        lacks = ("built without CUDA", "built with the CUDA Toolkit", "no GPU can be used")
        if any(words in result.stderr for words in lacks):
            pytest.skip(result.stderr.strip())
    assert result.returncode == 0, result.stderr
    assert "flagged" not in result.stderr
    return np.loadtxt(result.stdout.splitlines(), delimiter=",", skiprows=1, usecols=columns)


@pytest.fixture(scope="module")
def iron_points(tmp_path_factory):
    """A file of a million points, SciPy's P and e at them, and the size of their cells' corners."""
    words = " ".join(IRON.read_text().splitlines()[13:]).split()
    sizes = int(words[0]), int(words[1])
    rho, T, rows = np.split(np.array(words[2:], float), np.cumsum(sizes))
    fields = rows.reshape(sizes[1], sizes[0], 4).swapaxes(0, 1)[:, :, [1, 0]]
    random = np.random.default_rng(2140)
    points = np.column_stack(
        [np.interp(random.uniform(0, x.size - 1, 10**6), np.arange(x.size), x) for x in (rho, T)]
    )
    path = tmp_path_factory.mktemp("iron") / "points.txt"
    path.write_text("%.17g %.17g\n" * len(points) % tuple(points.ravel().tolist()))
    return path, *(RegularGridInterpolator((rho, T), f)(points) for f in (fields, abs(fields)))


@pytest.mark.parametrize("search", ["index", "thrust"])
@pytest.mark.parametrize("device", ["cpu", "cuda"])
def test_iron(query, iron_points, device, search):
    options = "--get", "P,e", "--device", device, "--search", search
    expected = REAL / "expected/swift--SESAME_iron_2140.txt.csv"
    found = answer(query, IRON, expected, *options, columns=range(4))
    np.testing.assert_allclose(found, np.loadtxt(expected, delimiter=",", skiprows=1), rtol=1e-10)

    path, values, sizes = iron_points
    found = answer(query, IRON, path, *options, columns=(2, 3))
    assert np.all(abs(found - values) <= 1e-10 * sizes)


def test_water(query):
    expected = REAL / "expected/columns--SFwater1.txt.csv"
    table = REAL / "tables/columns/SFwater1.txt"
    found = answer(query, table, expected, "--get", "rho", columns=range(3))
    np.testing.assert_allclose(found, np.loadtxt(expected, delimiter=",", skiprows=1), rtol=1e-10)


@pytest.mark.parametrize(
    ("name", "layout", "titles"),
    [
        ("columns/aspect_opx_material_table.txt", {}, "s (J/kg/K),P (bar),T (K),rho (kg/m3),"),
        ("columns/scvh_hhe_y0.275_dt_cgs_lowrhot.csv", {"delimiter": ","}, "T (K),rho (g/cc),P "),
        ("reos3/apjs504506t2_mrt.txt", {"skiprows": 15}, "rho (g/cm3),T (K),P (GPa),e (kJ/g)"),
    ],
)
def test_every_row_comes_back(query, name, layout, titles):
    table = REAL / "tables" / name
    rows = np.loadtxt(table, **layout)
    if "scvh" in name:
        rows = np.array([[10**x for x in row] for row in rows.tolist()])
    result = query(table, "--method", "nearest", "--input", table)
    assert result.stdout.startswith(titles)
    assert ("1 of 106 values merged" in result.stderr) == ("reos3" in name)
    assert "hole" not in result.stderr
    lines = result.stdout.splitlines()
    found = np.loadtxt(lines, delimiter=",", skiprows=1, usecols=range(rows.shape[1]))
    np.testing.assert_allclose(found, rows, rtol=1e-13)

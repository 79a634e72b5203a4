"""Making, opening, saving and checking tables."""

import gc
import os
import pickle

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import libeos
from libeos import Table, Variable


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("shape", [(4,), (3, 3), (2, 3, 4)])
def test_arrays_keep_their_meaning(shape, order):
    rng = np.random.default_rng(1)
    axes = {name: np.sort(rng.random(n)) for name, n in zip("xyz", shape)}
    values = np.array(rng.random(shape), order=order)
    table = Table(axes, {"f": values, "g": 2 * values})
    assert table.shape == shape
    assert_array_equal(table["g"], 2 * values)
    assert_array_equal(table.plan()(*np.ix_(*axes.values()))["f"], values)


def test_descending_axes_and_integers():
    table = Table({"x": [4, 2, 1]}, {"f": [40, 20, 10]})
    assert_array_equal(table["x"], [1, 2, 4])
    assert table.plan()(3)["f"] == 30


def test_variables_carry_units_space_and_labels():
    table = Table(
        {"x": Variable([1, 100], "m", log=True)},
        {"f": Variable([1, 1e4], "Pa", log=True), "phase": Variable([0, 1], integer=True)},
        {"source": "a formula"},
    )
    assert table.plan()(10)["f"] == pytest.approx(100, rel=1e-14)
    assert table.plan(log="none")(10)["f"] == pytest.approx(910, rel=1e-14)
    assert table.plan()(2)["phase"] == 0
    assert table.plan().units == {"x": "m", "f": "Pa", "phase": ""}
    copy = pickle.loads(pickle.dumps(table))
    assert copy.notes == (("source", "a formula"),)
    assert copy.fields["f"].log and copy.fields["phase"].integer and copy.axes["x"].units == "m"


def test_points_in_any_order(table):
    rho, T = np.meshgrid(table["rho"], table["T"])
    mesh = Table.from_points({"rho": rho, "T": T}, {"P": rho * T})
    assert_array_equal(mesh["P"], table["P"])
    holed = Table.from_points({"x": [2, 1, 1], "y": [5, 6, 5]}, {"f": [3, 2, 1]})
    assert_array_equal(holed["f"], [[1, 2], [3, np.nan]])


def test_masked_nodes_are_holes():
    table = Table({"x": [0, 1, 2]}, {"f": np.ma.masked_equal([1, 2, -999], -999)})
    assert table.plan()([1, 1.5]).counts() == {"hole": 1}


def test_arrays_are_read_only_and_outlive_the_table():
    values = Table({"x": np.arange(1e5)}, {"f": np.arange(1e5) ** 2})["f"]
    gc.collect()
    assert_array_equal(values, np.arange(1e5) ** 2)
    with pytest.raises(ValueError):
        values.flags.writeable = True


@pytest.mark.parametrize(
    ("axes", "fields", "error", "words"),
    [
        ({"x": [1, 2, 3], "y": [1, 2]}, {"f": np.ones((2, 3))}, libeos.TableError, r"\(3, 2\)"),
        ({"x": np.ones((2, 2))}, {"f": [1, 2]}, libeos.TableError, "from_points"),
        ({"x": [1, 1]}, {"f": [1, 2]}, libeos.TableError, "x"),
        ({"x": []}, {"f": []}, libeos.TableError, "no values"),
        ({"x": [1, 2]}, {"f": [1j, 2]}, TypeError, "complex"),
        ({"x": ["1", "2"]}, {"f": [1, 2]}, TypeError, "real numbers"),
        ([[1, 2]], {"f": [1, 2]}, TypeError, "mappings"),
        ({"x\0": [1, 2]}, {"f": [1, 2]}, libeos.ArgumentError, "null"),
    ],
)
def test_wrong_arrays(axes, fields, error, words):
    with pytest.raises(error, match=words):
        Table(axes, fields)


def test_bundled_tables_and_options():
    assert {"water", "ideal-gas"} <= set(libeos.bundled_tables())
    gas = libeos.open("ideal-gas", units={"P": "kPa"}, fields=["P"])
    assert list(gas) == ["rho", "T", "P"]
    assert gas.plan()(rho=1.2, T=300)["P"] == pytest.approx(1.2 * 287.05 * 300 / 1000, rel=1e-10)


def test_a_file_wins_over_the_search_path_and_that_over_a_bundled_table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own").mkdir()
    (tmp_path / "own/water.csv").write_text("x,own\n0,1\n1,2\n")
    monkeypatch.setenv("EOS_TABLES", f"{os.pathsep}{tmp_path / 'own'}")
    assert list(libeos.open("water").fields) == ["own"]
    (tmp_path / "water").write_text("x,here\n0,1\n1,2\n")
    assert list(libeos.open("water").fields) == ["here"]


def test_file_errors(table, tmp_path):
    with pytest.raises(FileNotFoundError, match=r"watr: .*water"):
        libeos.open("watr")
    (tmp_path / "bad.csv").write_text("x,y,f\n1,1,1\n1,2,one\n2,1,1\n2,2,1\n")
    with pytest.raises(libeos.FormatError, match=r"bad\.csv"):
        libeos.open(tmp_path / "bad.csv")
    with pytest.raises(OSError, match=r"bad\.csv"):
        table.save(tmp_path / "bad.csv")
    table.save(tmp_path / "bad.csv", overwrite=True)
    assert_array_equal(libeos.open(tmp_path / "bad.csv")["e"], table["e"])
    with pytest.raises(libeos.UnitsError):
        libeos.open(tmp_path / "bad.csv", units="si")
    with pytest.raises(KeyError, match="rho"):
        table["pressur"]


def test_a_notice_becomes_a_warning(table, tmp_path, hdf5):
    Table(table.axes, table.fields, {"notice": "mind this"}).save(tmp_path / "é.h5", compress=True)
    with pytest.warns(UserWarning, match="mind this"):
        assert_array_equal(libeos.open(tmp_path / "é.h5")["P"], table["P"])


def test_several_materials_in_a_file(table, tmp_path, hdf5):
    tables = [
        Table(table.axes, {"P": k * table["P"]}, {"material": str(k), "material_name": name})
        for k, name in ((3, "iron"), (7, "ice"))
    ]
    libeos.save_set(tables, tmp_path / "set.h5")
    assert libeos.materials(tmp_path / "set.h5") == {"3": "iron", "7": "ice"}
    assert_array_equal(libeos.open(tmp_path / "set.h5", material=7)["P"], 7 * table["P"])
    assert "libeos" in libeos.formats()


def test_check_and_repair():
    gas = libeos.open("ideal-gas")
    report = gas.check()
    assert report.findings == () and report.estimates
    assert gas.plan(**report.recommended)(1.1, 333)["e"] == pytest.approx(287.05 * 333 / 0.4)

    energy = gas["e"].copy()
    energy[5, 7] = 0.99 * energy[5, 6]
    damaged = Table(gas.axes, {"e": Variable(energy, "J/kg")})
    kind = "energy-falls-with-temperature"
    (finding,) = [found for found in damaged.check().findings if found.kind == kind]
    assert (finding.field, finding.count, finding.worst["rho"]) == ("e", 1, gas["rho"][5])
    assert finding.value == pytest.approx(-0.01 * energy[5, 6])
    assert kind not in [found.kind for found in damaged.check(ignore=[kind]).findings]
    assert (np.diff(damaged.repair("energy")["e"]) > 0).all()


def test_cautions_are_no_findings():
    gas = libeos.open("ideal-gas")
    assert gas.check().cautions == ()
    entropy = gas["s"].copy()
    entropy[5, 7] += 500
    fields = {"P": Variable(gas["P"], "Pa"), "e": Variable(gas["e"], "J/kg")}
    fields["s"] = Variable(entropy, "J/kg/K")
    report = Table(gas.axes, fields).check()
    (caution,) = report.cautions
    assert report.findings == () and caution.kind == "consistent-method-unstable"
    assert caution.low["rho"] < gas["rho"][5] < caution.high["rho"]


def test_limits():
    with pytest.raises(libeos.LimitError, match="fields=4"):
        libeos.open("ideal-gas", limits={"fields": "2"})
    with pytest.raises(libeos.LimitError, match="memory="):
        libeos.open("ideal-gas").plan(limits="memory=1kB")
    with pytest.raises(libeos.ArgumentError, match="limits"):
        libeos.materials("ideal-gas", limits="colour=red")

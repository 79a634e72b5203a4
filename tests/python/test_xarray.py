"""Tables and results as Datasets, and back."""

import os
import pickle
import warnings
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import libeos
from libeos import Table, Variable

xr = pytest.importorskip("xarray")
pytest.importorskip("netCDF4")
GAS = "formula:ideal-gas,gamma=2,cv=100"  # P = 100 rho T, e = 100 T


def assert_same(a, b):
    assert (list(a.axes), list(a.fields), a.notes) == (list(b.axes), list(b.fields), b.notes)
    for x, y in zip([*a.axes.values(), *a.fields.values()], [*b.axes.values(), *b.fields.values()]):
        assert {**vars(x), "values": 0} == {**vars(y), "values": 0}
        assert_array_equal(x.values, y.values)


def through_netcdf(dataset, folder):
    dataset.to_netcdf(folder / "data.nc")
    return xr.load_dataset(folder / "data.nc")


@pytest.fixture(scope="module")
def rich():
    values = np.arange(24.0).reshape(2, 3, 4)
    return Table(
        {
            "nb": Variable([1, 10], "fm^-3", log=True, title="logn"),
            "T": Variable([1, 2, 3], "MeV"),
            "Ye": [0.1, 0.2, 0.3, 0.4],
        },
        {
            "e": Variable(values - 5, "MeV", log=True, shift=6.5),
            "dP/dT": np.where(values == 7, np.nan, values),
            "phase": Variable(values % 3, integer=True),
            "5%2F µ": -values,
        },
        [("comment", "one\ntwo"), ("material", "7"), ("comment", ""), ("a/b", "ρ")],
    )


@pytest.fixture(scope="module")
def water():
    return libeos.open("water")


def test_a_table_is_a_dataset_of_its_own(rich):
    data = rich.to_xarray()
    assert data["e"].dims == ("nb", "T", "Ye") and data["e"].sel(nb=10, T=2, Ye=0.4) == 14
    assert (data["nb"].units, data["e"].units, data["Ye"].attrs) == ("fm^-3", "MeV", {})
    assert data["dP%2FdT"].long_name == "dP/dT" and data["dP%2FdT"].isnull().sum() == 1
    data["e"][0, 0, 0] = 99
    assert rich["e"][0, 0, 0] == -5


def test_any_order_of_dimensions_and_nodes_gives_the_same_table(rich, tmp_path):
    data = rich.to_xarray()
    mixed = data.isel(T=slice(None, None, -1), Ye=[2, 0, 3, 1]).transpose("Ye", "nb", "T")
    mixed["phase"] = mixed["phase"].transpose("T", "Ye", "nb")
    for each in (data, mixed, through_netcdf(mixed, tmp_path)):
        assert_same(Table.from_xarray(each), rich)
    assert_array_equal(Table.from_xarray(data, "Ye,T,nb")["e"], rich["e"].T)


def test_a_single_axis_and_a_single_note_survive_a_file(tmp_path):
    line = Table({"rho": [1, 2]}, {"P": [3, 4]}, {"material": "iron"})
    assert_same(Table.from_xarray(through_netcdf(line.to_xarray(), tmp_path)), line)


def test_bytes_that_are_not_utf8_can_be_written(tmp_path):
    latin = Table({"x": [1, 2]}, {"f\udcb5": Variable([3, 4], "\udcb5m")}, {"a": "\udcc5"})
    back = Table.from_xarray(through_netcdf(latin.to_xarray(), tmp_path))
    assert back.fields["f\udcb5"].units == r"\xb5m" and back.notes == (("a", r"\xc5"),)


def test_xarray_and_libeos_read_each_others_files(rich, tmp_path, hdf5):
    rich.save(tmp_path / "own.h5")
    assert_same(Table.from_xarray(xr.load_dataset(tmp_path / "own.h5")), rich)
    rich.to_xarray().to_netcdf(tmp_path / "other.nc")
    read = libeos.open(tmp_path / "other.nc")
    assert set(rich.notes) <= set(read.notes) and read.fields["e"].shift == 6.5
    assert_array_equal(read["dP/dT"], rich["dP/dT"])


@pytest.mark.filterwarnings("error::UserWarning")
def test_water_keeps_its_saturation_curve(water, tmp_path):
    data = through_netcdf(water.to_xarray().transpose(), tmp_path)
    assert_same(Table.from_xarray(data), water)
    part = Table.from_xarray(data.sel(T=slice(300, 700)))
    assert part.plan("P,quality", "T")(101325, 0)["T"] == pytest.approx(373.124, abs=1e-3)


@pytest.mark.parametrize(("name", "factor", "shift"), [("e", 1, 1e6), ("P", 2, 0)])
def test_an_edited_table_loses_a_curve_that_would_undo_the_edit(water, name, factor, shift):
    data = water.to_xarray()
    data[name] = ("rho", "T"), water[name] * factor + shift
    with pytest.warns(UserWarning, match="saturation curve is left out"):
        edited = Table.from_xarray(data)
    before = water.plan(get=name, phases="as-given")(100, 400)[name]
    assert edited.plan(get=name)(100, 400)[name] == pytest.approx(before * factor + shift)
    assert "libeos_saturation" not in dict(edited.notes)
    with pytest.warns(UserWarning, match="saturation curve is left out"):
        by_hand = Table(edited.axes, edited.fields, water.notes)
    assert "libeos_saturation" not in dict(by_hand.notes)


def test_a_formula_stays_exact(tmp_path):
    data = through_netcdf(libeos.open(GAS).to_xarray().transpose(), tmp_path)
    assert Table.from_xarray(data).plan(get="P")(1e9, 3)["P"] == pytest.approx(3e11)


@pytest.mark.parametrize(
    "name", ["sesame-binary/93270littlebin", "pycompose-hdf5/SFHo.h5", "nist-webbook/isotherm.txt"]
)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_published_tables_come_back(name, tmp_path, hdf5):
    if "EOS_REAL_TABLES" not in os.environ:
        pytest.skip("EOS_REAL_TABLES is not set")
    table = libeos.open(Path(os.environ["EOS_REAL_TABLES"], "tables", name))
    assert_same(Table.from_xarray(through_netcdf(table.to_xarray(), tmp_path)), table)


def test_a_selected_axis_becomes_a_note(rich):
    cut = Table.from_xarray(rich.to_xarray().sel(T=2))
    assert list(cut.axes) == ["nb", "Ye"] and ("T", "2 MeV") in cut.notes
    assert_array_equal(cut["e"], rich["e"][:, 1])


def test_a_dataset_from_elsewhere():
    packing = {"units": "GPa", "long_name": "load", "_FillValue": -1, "scale_factor": 0.5}
    data = xr.Dataset(
        {"P": (("T", "rho"), [[2, 4], [6, -1]], packing), "mass": ((), 27, {"units": "u"})},
        {"rho": [1, 2], "T": [20, 10]},
        {"author": "A", "year": 1999},
    )
    table = Table.from_xarray(data)
    assert list(table.axes) == ["T", "rho"] and table.fields["P"].units == "GPa"
    assert_array_equal(table["load"], [[3, np.nan], [1, 2]])
    assert dict(table.notes) == {"author": "A", "year": "1999", "mass": "27 u"}
    assert list(Table.from_xarray(data["P"]).fields) == ["P"]


def test_a_dataset_of_points():
    columns = {"rho": [2, 1, 1], "T": [10, 20, 10], "P": [20, 21, 10]}
    data = xr.Dataset({name: ("row", values) for name, values in columns.items()})
    assert_array_equal(Table.from_xarray(data, "rho,T")["P"], [[10, 21], [20, np.nan]])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda d: d.drop_vars("T"), "dimension T has no coordinate"),
        (lambda d: d.assign(cold=d["P"].isel(T=0, drop=True)), r"cold lies on \(rho\)"),
        (lambda d: d.assign_coords(T=["a", "b"]), "T holds <U1"),
        (lambda d: d.assign(hot=d["P"] > 20), "hot holds bool"),
        (lambda d: d.assign_coords(T=[1, 1]), "axis T must rise or fall"),
        (lambda d: d.assign_coords(T=[1, np.nan]), "axis T is nan"),
        (lambda d: d.drop_vars(["P", "e"]), "no data variable"),
        (lambda d: d.expand_dims(a=[1, 2], b=[1, 2]), "fourth axis"),
        (lambda d: d.assign_attrs(libeos_format=3), "libeos_format is 3"),
        (lambda d: d.assign_attrs(libeos_note_keys=["a"]), "differ in length"),
        (lambda d: d["P"].assign_attrs(libeos_interpolation="cubic"), "libeos_interpolation"),
        (lambda d: d["P"].assign_attrs(libeos_shift="much"), "libeos_shift"),
        (lambda d: d["P"] + d["e"], "has no name"),
        (lambda d: d.rename(P=1), "not a string"),
    ],
)
def test_what_is_no_table_is_refused(table, change, message):
    with pytest.raises(libeos.Error, match=message):
        Table.from_xarray(change(table.to_xarray()))


def test_wrong_arguments_are_refused(table):
    with pytest.raises(TypeError, match="not dict"):
        Table.from_xarray({})
    with pytest.raises(libeos.UnknownNameError, match="no 'Ye'"):
        Table.from_xarray(table.to_xarray(), "rho,Ye")


def test_a_result_has_units_and_flags(tmp_path):
    result = libeos.open(GAS).plan(get="P,dP/dT")([2, np.nan, 2], [3, 3, -1])
    data = through_netcdf(pickle.loads(pickle.dumps(result)).to_xarray(), tmp_path)
    assert data["P"].dims == ("point",) and data["P"].units == "Pa"
    assert data["P"][0] == 600 and data["dP%2FdT"][0] == 200
    flags = data["flags"]
    masks = dict(zip(flags.flag_meanings.split(), flags.flag_masks))
    assert list(flags.values) == [0, masks["bad-input"], masks["below_T"]]
    assert flags.flag_masks.dtype == flags.dtype and len(masks) == len(flags.flag_masks)


def test_the_dimensions_of_a_result(table):
    plan = table.plan(get="P")
    assert plan(2, 10).to_xarray()["P"].item() == 20
    assert list(plan([2], 10, flags=False).to_xarray()) == ["P"]
    square = plan([[1], [2]], [10, 20])
    assert square.to_xarray()["P"].dims == ("dim_0", "dim_1")
    assert square.to_xarray(["a", "b"])["P"].isel(a=1, b=0) == 20
    for wrong in ("a", ["a", "a"], ["a", "a", "b"]):
        with pytest.raises(libeos.ArgumentError, match="a name for each dimension"):
            square.to_xarray(wrong)


def test_results_of_each_kind_of_array(table, kind):
    data = table.plan(get="P", device=kind.device)(kind.put([2.0, 9.0]), 10).to_xarray()
    assert list(data["P"].values) == [20, 40] and list(data["flags"].values) == [0, 2]


def test_a_field_called_flags_is_kept():
    data = Table({"x": [0, 1]}, {"flags": [0, 2]}).plan()([0.5, 9]).to_xarray()
    assert list(data["flags"].values) == [1, 2] and list(data["flags_"].values) == [0, 2]


def test_a_state_keeps_the_coordinates_of_its_inputs():
    rho = xr.DataArray([[1.0, 2], [3, 4]], {"y": [7, 8], "x": ("x", [5, 6], {"units": "m"})})
    e = xr.DataArray([10.0, 20], {"x": [5, 6], "time": 2}, "x")
    data = libeos.open(GAS).model().from_rho_e(rho, e).to_xarray()
    assert data["P"].sel(y=8, x=6) == pytest.approx(80) and data["rho"].sel(y=8, x=5) == 3
    assert (data["x"].units, data["time"], data["cs"].units) == ("m", 2, "m/s")


def test_a_call_still_pairs_data_arrays_by_position(table):
    """As in 0.1.0. Labels that would misname the results are refused."""
    plan, rho = table.plan(get="P"), xr.DataArray([1, 2], {"a": [0, 1]})
    result = plan(rho, xr.DataArray([10, 20], dims="b"))
    assert type(result["P"]) is np.ndarray and list(result["P"]) == [10, 40]
    for unlabelled in (result, plan(rho, [[10], [20]])):
        with pytest.raises(libeos.ArgumentError, match="broadcast by position"):
            unlabelled.to_xarray()
    assert result.to_xarray("c")["P"].dims == ("c",)
    with pytest.raises(libeos.ArgumentError, match="coordinates do not agree"):
        plan(rho, xr.DataArray([10, 20], {"a": [1, 0]})).to_xarray()


def test_a_plan_broadcasts_by_name(table, tmp_path):
    rho = xr.DataArray([[1.0, 2], [3, 4]], {"a": [0, 1], "b": [5, 6]})
    T = xr.DataArray([[10.0, 12], [14, 16]], dims=("b", "a"))
    plan = table.plan(get="P")
    for given in (T, T.isel(a=0).rename(b="c")):
        data = through_netcdf(plan.to_xarray(rho, T=given), tmp_path)
        xr.testing.assert_allclose(data["P"].reset_coords(drop=True), rho * given)
        assert_array_equal(data["P"].coords["T"], given)


def test_lists_span_a_grid_that_makes_a_new_table(table):
    data = libeos.open(GAS).model().plan("rho,T").to_xarray(rho=[1, 2], T=[10, 20, 30])
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        made = Table.from_xarray(data)
    assert made.axes["rho"].units == "kg/m^3" and "flags" not in made.fields
    assert_allclose(made["P"], 100 * np.outer([1, 2], [10, 20, 30]))
    with pytest.warns(UserWarning, match="2 points have flags"):
        Table.from_xarray(table.plan().to_xarray([1, 9], [10, 20]))


def test_a_clamped_state_keeps_its_inputs_as_coordinates(table):
    model, T = table.model(), xr.DataArray([10, 99], {"T": [10, 99]})
    for data in (model.plan("rho,T").to_xarray(2, T), model.from_rho_T(2, T["T"]).to_xarray()):
        assert data["P"].sel(T=99) == 40 and data["flags"].sel(T=99) != 0


def test_a_coordinate_makes_way_for_other_values_of_its_name(table):
    grid = table.to_xarray()
    plan, e = table.plan("rho,e", "T"), grid["e"].isel(T=[0]) + 100
    for data in (plan.to_xarray(grid["rho"], e), plan(e["rho"] + 0 * e, e).to_xarray()):
        assert data["T"].sel(rho=2, T_coord=10) == pytest.approx(11)
    data = table.plan(get="P").to_xarray(grid["rho"] / 2 + 1, 10).sel(rho_coord=4)
    assert (data["rho"], data["P"]) == (3, 30)


def test_a_set_takes_labelled_materials(table):
    plan = libeos.plan_set({1: table, 2: Table(table.axes, {"P": 2 * table["P"]})}, get="P")
    assert plan.to_xarray([2, 3], 10, materials=[1, 2])["P"].sel(rho=3, materials=2) == 60


def test_inputs_that_do_not_fit_are_refused():
    plan = libeos.open(GAS).plan(get="P")
    rho = xr.DataArray([1, 2], {"a": [0, 1]}, attrs={"units": "kg m-3"})
    assert list(plan.to_xarray(rho, 1)["P"].values) == [100, 200]
    with pytest.raises(
        libeos.UnitsError, match=r"rho is in g/cc, but the plan takes it in kg/m\^3"
    ):
        plan.to_xarray(rho.assign_attrs(units="g/cc"), 1)
    for T, message in [
        (xr.DataArray([1, 2], {"a": [1, 2]}), "coordinates do not agree"),
        (xr.DataArray([1], dims="a"), "1 values along a, not 2"),
        ([[1]], "several dimensions"),
    ]:
        with pytest.raises(libeos.ArgumentError, match=message):
            plan.to_xarray(rho, T)


def test_a_path(tmp_path):
    shock = libeos.open(GAS).path("hugoniot", "rho=1,T=300", "rho=2", points=5)
    data = through_netcdf(shock.to_xarray(), tmp_path)
    assert data["P"][-1] == pytest.approx(5 * 3e4) and data["up"].units == "m/s"
    assert data.kind == "hugoniot" and "below_rho" in data["flags"].flag_meanings
    cut = libeos.open("ideal-gas").path("isotherm", "rho=1,T=300", "rho=1e9")
    assert cut.to_xarray().message == cut.message != ""

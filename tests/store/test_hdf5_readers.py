"""Files that other programs wrote, made here with h5py and netCDF4."""

import fcntl
import itertools
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

h5py = pytest.importorskip("h5py")

RHO, T, YE = np.array([1.0, 2, 4]), np.array([10.0, 20]), np.array([0.1, 0.2, 0.3, 0.5])
F = RHO[:, None] + 100 * T
F3 = F[:, :, None] + 1e4 * YE


def write(path="in.h5", scales=None, options=None, **datasets):
    with h5py.File(path, "w", **(options or {})) as file:
        for name, values in datasets.items():
            file[name] = values
        for name, axes in (scales or {}).items():
            for dimension, axis in zip(file[name].dims, axes, strict=True):
                file[axis].make_scale()
                dimension.attach_scale(file[axis])
    return path


def stellarcollapse(**changes):
    logs = np.random.default_rng(1).uniform(-30, 40, F3.T.shape)
    datasets = {
        "logrho": RHO,
        "logtemp": T - 20,
        "ye": YE,
        "logpress": logs,
        "logenergy": np.log10(F3.T + 7),
    }
    datasets |= {
        "energy_shift": np.int32([7]),
        "pointsrho": [99],
        "entropy": F3.T,
        "cs2": F3.T - 2002,
    }
    datasets |= {"mu_e": F3.T, "Xa": F3.T, "dedt": F3.T, "timestamp": b"today"}
    datasets |= changes
    return write(**{name: values for name, values in datasets.items() if values is not None})


def test_stellarcollapse(tools):
    table = tools.load(stellarcollapse())
    assert table.axes == ["rho", "T", "Ye"]
    assert_array_equal(table["rho"], [10, 100, 1e4])
    with h5py.File("in.h5") as file:
        exact = np.longdouble(10) ** file["logpress"][()].T.astype(np.longdouble)
    assert_allclose(table["P"], exact.astype(float), rtol=5e-16)
    assert_allclose(table["e"], F3, rtol=1e-14)
    assert_array_equal(table["s"], F3)
    assert_array_equal(table["cs"], np.sqrt(np.where(F3 >= 2002, F3 - 2002, np.nan)))
    assert table.attrs["e"]["libeos_shift"] == 7
    logs = [name for name in table if table.attrs[name]["libeos_interpolation"] == "log"]
    assert sorted(logs) == ["P", "T", "e", "rho"]
    assert table.notes["sound_speed"] == "Newtonian"

    table = tools.load(stellarcollapse(have_rel_cs2=1), "--units", "si")
    assert_allclose(table["T"], [1.160451812155e0, 1.160451812155e10])
    assert_allclose(table["dedt"], F3 * 1e-4 / 1.160451812155e10)
    assert table.attrs["e"]["libeos_shift"] == 7e-4
    assert table.notes["sound_speed"] == "relativistic"


def test_logarithms_of_any_size(tools):
    logs = np.random.default_rng(2).uniform(-307, 308, (4, 2, 90))
    logs[0, 0, :6] = [np.nan, np.inf, -np.inf, 400, -400, 0]
    write(logrho=np.arange(90), logtemp=T, ye=YE, logpress=logs)
    with np.errstate(over="ignore"):
        exact = (np.longdouble(10) ** logs.T.astype(np.longdouble)).astype(float)
    assert_allclose(tools.load("in.h5")["P"], exact, rtol=5e-16)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"energy_shift": None}, '"energy_shift" is missing'),
        ({"energy_shift": [1, 2]}, '"energy_shift" must hold one finite number'),
        ({"entropy": F3}, '"entropy" has shape 3 x 2 x 4, and does not lie on the axes'),
        ({"ye": [0.1, 0.3, 0.2, 0.4]}, "axis Ye must rise or fall strictly"),
        ({"logrho": F}, '"logrho" has shape 3 x 2, but an axis is one row'),
    ],
)
def test_inconsistent_stellarcollapse(tools, changes, words):
    message = tools.refusal(stellarcollapse(**changes))
    assert "in.h5: " in message
    assert words in message


def test_pycompose(tools):
    hot = {
        "nb": RHO,
        "yq": T / 100,
        "t": YE,
        "mn": 939.5,
        "mp": 938.3,
        "Q1": F3,
        "Q2": F3 + 1,
        "Q7": F3 + 2,
    }
    cold = {"nb": RHO, "t": [0.0], "yq": RHO / 10, "Q1": RHO + 5}
    write(**hot, **{f"cold_slice/{name}": values for name, values in cold.items()})
    table = tools.load("in.h5")
    assert table.axes == ["nb", "Ye", "T"]
    assert_array_equal(table["P"], F3 * RHO[:, None, None])
    assert_array_equal(table["e"], F3 + 2)
    assert_allclose(float(table.notes["particle_mass"]), 939.5 * 1.78266192e-30)
    table = tools.load("in.h5", "--part", "cold")
    assert (table.axes, table.notes["T"]) == (["nb"], "0 MeV")
    assert_array_equal([table["P"], table["Ye"]], [(RHO + 5) * RHO, RHO / 10])
    assert '"Q2" has shape 4 x 2 x 3' in tools.refusal(write(**hot | {"Q2": F3.T}))


@pytest.mark.parametrize("order", itertools.permutations(range(3)))
def test_dimensions_in_any_order(tools, order):
    names = ["rho", "T", "Ye"]
    datasets = {"rho": RHO, "T": T, "Ye": YE, "f": F3.transpose(order), "g": F3}
    table = tools.load(write(**datasets), "--axes", "rho,T,Ye")
    assert_array_equal([table["f"], table["g"]], [F3, F3])
    assert table.said == ""
    table = tools.load(write(scales={"f": [names[i] for i in order], "g": names}, **datasets))
    assert table.axes == [names[i] for i in order]
    assert_array_equal([table["f"], table["g"]], [F3.transpose(order)] * 2)


def test_square_tables(tools):
    square = {"rho": RHO[:2], "T": T, "f": F[:2], "g": F[:2].T}
    table = tools.load(write(scales={"f": ["rho", "T"], "g": ["T", "rho"]}, **square))
    assert_array_equal([table["f"], table["g"]], [F[:2]] * 2)
    assert_array_equal(tools.load("in.h5", "--axes", "T,rho")["f"], F[:2].T)
    table = tools.load(write(**square), "--axes", "rho,T")
    assert_array_equal(table["f"], F[:2])
    assert "rho varies slowest" in table.said
    write(x=T, y=T, z=RHO, f=np.ones((3, 2, 2)))
    assert "does not tell its axes apart" in tools.refusal("in.h5", "--axes", "x,y,z")


def test_datasets_without_scales(tools):
    phase = np.int8([[1, 1], [1, 2], [2, 2]])
    datasets = {
        "density": RHO[::-1, None],
        "temp": T,
        "Pressure": np.int32(F[::-1]),
        "phase": phase,
    }
    write(options={"userblock_size": 512}, **datasets, melt=YE, mass=55.8)
    with h5py.File("in.h5", "a") as file:
        file.attrs["author"] = "a program"
        file["temp"].attrs["units"] = np.bytes_("K   ")
    message = tools.refusal("in.h5")
    assert "name them in --axes" in message
    assert "density (3 x 1)" in message
    assert '"Temp" is missing' in tools.refusal("in.h5", "--axes", "density,Temp")
    assert '"melt" has shape 4' in tools.refusal("in.h5", "--axes=density,temp", "--fields=melt")
    assert "fields: P, phase" in tools.refusal("in.h5", "--axes=density,temp", "--fields=e")
    table = tools.load("in.h5", "--axes", "density,temp")
    assert (table.axes, table.fields) == (["rho", "T"], ["P", "phase"])
    assert_array_equal(table["P"], F)
    assert [table.attrs[f]["libeos_interpolation"] for f in table.fields] == ["linear", "integer"]
    assert table.attrs["T"]["units"] == "K"
    assert (table.notes["mass"], table.notes["author"]) == ("55.8", "a program")
    assert '"melt" (4) does not lie on the axes' in table.said


@pytest.mark.parametrize("arrange", [np.asarray, np.ravel])
def test_coordinates_of_every_point(tools, arrange):
    rho, t = np.meshgrid(RHO, T)
    write(rho=arrange(rho), T=arrange(t), f=arrange(rho + 100 * t))
    assert_array_equal(tools.load("in.h5", "--axes", "rho,T")["f"], F)


def test_groups_are_materials(tools):
    datasets = {"rho": RHO, "T": T, "iron/f": F, "deep/ice/f": 2 * F}
    write(scales={"iron/f": ["rho", "T"], "deep/ice/f": ["rho", "T"]}, **datasets)
    assert_array_equal(tools.load("in.h5", "--material", "deep/ice")["f"], 2 * F)
    assert "the file holds deep/ice, iron" in tools.refusal("in.h5", "--material", "tin")
    tools.convert("in.h5", "all.h5")
    assert_array_equal(tools.load("all.h5:iron")["f"], F)


def test_netcdf_packing_and_missing_values(tools):
    netcdf = pytest.importorskip("netCDF4")
    with netcdf.Dataset("in.nc", "w") as file:
        for name, nodes in (("rho", RHO), ("T", T)):
            file.createDimension(name, len(nodes))
            file.createVariable(name, "f8", name)[:] = nodes
        file.createVariable("crs", "i4")

        def add(name, kind, stored, fill=None, **attributes):
            variable = file.createVariable(name, kind, ("rho", "T"), fill_value=fill, zlib=True)
            variable[: len(stored)] = stored
            variable.setncatts(attributes)

        add("packed", "i2", [[1, -9], [3, 4], [5, 6]], -9, scale_factor=0.5, add_offset=100.0)
        add("missing", "f4", [[1, 1e20], [3, 4], [5, 6]], missing_value=np.float32(1e20))
        add("ranged", "f8", [[-1, 2], [3, 4], [5, 60]], valid_range=[0.0, 10.0])
        add("unsigned", "i1", [[-1, 2], [3, 4], [5, -100]], _Unsigned="true")
        add("partial", "f8", [[1, 2]])
    table = tools.load("in.nc")
    assert len(table.fields) == 5
    with netcdf.Dataset("in.nc") as file:
        for name in table.fields:
            assert_array_equal(table[name], file[name][:].astype(float).filled(np.nan), name)
    assert table["packed"][0, 0] == 100.5


def test_netcdf_without_coordinates(tools):
    netcdf = pytest.importorskip("netCDF4")
    for path, kind in (("in.nc", "NETCDF4"), ("old.nc", "NETCDF3_CLASSIC")):
        with netcdf.Dataset(path, "w", format=kind) as file:
            for name, nodes in (("rho", RHO[:2]), ("T", T)):
                file.createDimension(f"n_{name}", 2)
                file.createVariable(name, "f8", f"n_{name}")[:] = nodes
            file.createVariable("f", "f8", ("n_T", "n_rho"))[:] = F[:2].T
    assert "name them in --axes" in tools.refusal("in.nc")
    table = tools.load("in.nc", "--axes", "rho,T")
    assert_array_equal(table["f"], F[:2])
    assert table.said == ""
    assert "nccopy" in tools.refusal("old.nc")


def never_written(file):
    file.create_dataset("f", F.shape, "f8")


def partly_written(file):
    file.create_dataset("f", F.shape, "f8", chunks=(1, 2), compression="gzip")[:2] = F[:2]


def virtual(file):
    layout = h5py.VirtualLayout(F.shape, "f8")
    layout[:] = h5py.VirtualSource("other.h5", "f", F.shape)
    file.create_virtual_dataset("f", layout)


def external_storage(file):
    file.create_dataset("f", data=F, external=[("raw.bin", 0, F.nbytes)])


def external_link(file):
    file["f"] = h5py.ExternalLink("other.h5", "f")


def link_through_an_external_link(file):
    file["hidden/out"] = h5py.ExternalLink("other.h5", "/")
    file["f"] = h5py.SoftLink("/hidden/out/f")


def unknown_filter(file):
    dataset = file.create_dataset("f", F.shape, "f8", compression="lzf", chunks=F.shape)
    dataset.id.write_direct_chunk((0, 0), b"packed")


def text_scale_factor(file):
    file.create_dataset("f", data=F).attrs["scale_factor"] = "2"


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (never_written, "was declared but never written"),
        (partly_written, "was written only in part (2 of 3 chunks)"),
        (virtual, "is virtual"),
        (external_storage, "has external storage"),
        (external_link, "is an external link"),
        (link_through_an_external_link, "is an external link"),
        (unknown_filter, 'needs the filter "lzf"'),
        (text_scale_factor, '"scale_factor" must hold'),
    ],
)
def test_data_that_would_read_wrong(tools, make, words):
    write("other.h5", f=F)
    with h5py.File(write(rho=RHO, T=T, g=F), "a") as file:
        make(file)
    message = tools.refusal("in.h5:/", "--axes", "rho,T")
    assert '"f"' in message
    assert words in message
    assert tools.load("in.h5:/", "--axes", "rho,T", "--fields", "g").fields == ["g"]


def test_huge_shapes_are_refused_before_allocating(tools):
    with h5py.File(stellarcollapse(logpress=None), "a") as file:
        file.create_dataset("logpress", (2**40, 2**40), "f8", chunks=(1, 1))
        file.create_dataset("long", (2**40,), "f8", chunks=(1,))
    assert "has shape 1099511627776 x 1099511627776" in tools.refusal("in.h5", "--fields=P")
    for axes in ("long", "logpress", "long,long"):
        assert "limit" in tools.refusal("in.h5", "--format=hdf5", "--axes", axes)
    side = np.arange(2.0**11)
    write(x=side, y=side[1:], z=np.arange(2.0**12), f=[1, 2])
    assert "cannot be raised" in tools.refusal("in.h5", "--axes", "x,y,z")


@pytest.mark.parametrize("names", [("x", "y", "z"), ("logrho", "logtemp", "ye"), ("nb", "yq", "t")])
def test_too_many_fields_are_refused_before_any_is_read(tools, names):
    with h5py.File(write(mn=939, **dict.fromkeys(names, np.arange(500) / 10)), "a") as file:
        for name in ("Q1" if "nb" in names else "logpress", *(f"f{n}" for n in range(16))):
            file.create_dataset(name, (500, 500, 500), "f4", chunks=True)
    axes = ["--axes=x,y,z"] if "x" in names else []
    assert "need 17GB, over the limit memory=16GB" in tools.refusal("in.h5", *axes)


def test_cut_and_locked_files(tools):
    with open(stellarcollapse(), "r+b") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        assert_array_equal(tools.load("in.h5")["s"], F3)
        file.truncate(Path("in.h5").stat().st_size - 8)
    assert "in.h5: the file is cut short" in tools.refusal("in.h5")


@pytest.mark.parametrize("option", ["--part=ion", "--axes=ye", "--names=a,b", "--ion-mass=2"])
def test_options_that_do_not_apply(tools, option):
    message = tools.refusal(stellarcollapse(), option, status=2)
    assert "does not apply to the format stellarcollapse" in message

"""Tables written for other codes, read here as those codes read them and held to a formula."""

import os
import re
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.interpolate import RegularGridInterpolator
from test_field_formats import logarithm, stored_nodes

h5py = pytest.importorskip("h5py")

# A gas with a cold pressure, in cgs: P = (GAMMA - 1) rho CV T + K rho^2 and e = CV T + K rho.
GAMMA, CV, K = 1.4, 1e7, 2e9
RHO, T = np.geomspace(0.1, 10, 60), np.geomspace(100, 1e4, 50)
POINTS = np.exp(np.random.default_rng(1).uniform(np.log([0.2, 500]), np.log([8, 5000]), (2000, 2)))


def gas(rho, t):
    thermal = (GAMMA - 1) * CV * t
    return rho * thermal + K * rho**2, CV * t + K * rho, np.sqrt(GAMMA * thermal + 2 * K * rho)


def write(titles, *columns):
    rows = np.transpose([column.ravel() for column in columns])
    np.savetxt("gas.csv", rows, delimiter=",", header=titles, comments="")
    return "gas.csv"


def write_gas(temperatures=T, with_speeds=True):
    rho, t = np.meshgrid(RHO, temperatures)
    titles = "rho (g/cc),T (K),P (dyn/cm^2),e (erg/g)" + ",cs (cm/s)" * with_speeds
    return write(titles, rho, t, *gas(rho, t)[: 2 + with_speeds])


def reported(said, what):
    """The median, the 99th percentile and the greatest error."""
    (line,) = (line for line in said.splitlines() if f"changes {what} by" in line)
    return [float(number) for number in re.findall(r"\d\.\de[-+]\d+", line)[:3]]


def read_swift(path):
    lines = Path(path).read_text().splitlines()
    assert [line[0] == "#" for line in lines[:13]] == [True] * 12 + [False]
    rho, t = (np.array(line.split(), float) for line in lines[14:16])
    assert lines[13] == f"{len(rho)} {len(t)}"
    return rho, t, np.loadtxt(lines[16:]).reshape(len(t), len(rho), 4).T


@pytest.mark.parametrize("with_speeds", [True, False])
def test_swift_keeps_a_grid_of_density_and_temperature(tools, with_speeds):
    said = tools.convert(write_gas(with_speeds=with_speeds), "out.txt", "--to=swift")
    rho, t, (e, p, cs, s) = read_swift("out.txt")
    assert "resampling" not in said
    assert "written as 0" not in said
    assert_allclose(rho, 1000 * RHO, rtol=1e-15)
    assert_array_equal(t, T)
    expected = gas(RHO[:, None], T)
    assert_allclose([10 * p, 1e4 * e], expected[:2], rtol=1e-14)
    assert_allclose(100 * cs, expected[2], rtol=1e-14 if with_speeds else 0.05)
    entropy = 1e-4 * CV * np.log(T / T[0] * (RHO[-1] / RHO[:, None]) ** (GAMMA - 1))
    assert_allclose(s, entropy, atol=1e-3 * CV * 1e-4)
    assert tools.load("out.txt").notes["format"] == "swift"


def test_the_sound_speed_is_positive_in_a_loop(tools):
    rho, t = np.meshgrid(RHO, T)
    p = (GAMMA - 1) * CV * t * rho * (1 + 0.9 * np.sin(8 * np.log(rho)))
    assert (np.diff(p) / np.diff(rho) < -p[:, 1:] / rho[:, 1:]).any()
    write("rho (g/cc),T (K),P (dyn/cm^2),e (erg/g),cs (cm/s)", rho, t, p, CV * t, 0 * t - 1000)
    tools.convert("gas.csv", "out.txt", "--to=swift")
    assert read_swift("out.txt")[2][2].min() > 0
    tools.convert("gas.csv", "out.sp5", "--nodes=60,20")
    assert tools.load("out.sp5")["Ks"].min() > 0


def test_swift_resamples_another_grid(tools):
    rho, e = np.meshgrid(RHO, CV * T)
    write("rho (g/cc),e (erg/g),P (dyn/cm^2),T (K)", rho, e, (GAMMA - 1) * rho * e, e / CV)
    said = tools.convert("gas.csv", "out.txt", "--to=swift", "--nodes=9,20")
    rho, t, (e, p, _, _) = read_swift("out.txt")
    assert (len(rho), len(t)) == (len(RHO), 20)
    assert_allclose(p, (GAMMA - 1) * rho[:, None] * CV * 1e-4 * t, rtol=1e-12)
    assert reported(said, "P(rho,T)")[2] < 1e-12
    assert "keeps its own 60 nodes in rho" in said and "nodes in T" not in said


def test_swift_gets_a_formula_on_the_nodes_that_are_asked_for(tools):
    formula = "formula:ideal-gas,gamma=1.5,cv=800,rho=1:100,T=10:1e4"
    said = tools.convert(formula, "out.txt", "--to=swift", "--nodes=3,4")
    rho, t, (_, p, _, _) = read_swift("out.txt")
    assert_allclose([*rho, *t], [1, 10, 100, 10, 100, 1000, 1e4], rtol=1e-14)
    assert_allclose(p, 400 * rho[:, None] * t, rtol=1e-14)
    assert reported(said, "P(rho,T)")[2] < 1e-12


def test_the_limits_bound_the_plans_of_an_export(tools):
    options = [write_gas(), "out.txt", "--to=swift", "--limits=memory=200kB"]
    assert "over the limit" in tools.convert(*options, "--method=cubic", status=1)
    tools.convert(*options)


def read_athena(path):
    """The limits of x and of rho, the ratios, and the arrays."""
    if path.endswith("hdf5"):
        with h5py.File(path) as file:
            names = ["p/e(e/rho,rho)", "e/p(p/rho,rho)", "asq*rho/p(p/rho,rho)"]
            lists = [file[name][()] for name in ("LogEspecLim", "LogDensLim", "ratios")]
            return *lists, np.array([file[name] for name in names])
    if path.endswith("data"):
        shape, reals = np.fromfile(path, "i4", 3), np.fromfile(path, offset=12)
    else:
        words = np.array(re.sub("#.*", "", Path(path).read_text()).split(), float)
        shape, reals = words[:3].astype(int), words[3:]
    return reals[:2], reals[2:4], reals[4:7], reals[7:].reshape(shape)


@pytest.mark.parametrize("ending", ["tab", "data", "hdf5"])
def test_athena(tools, ending):
    path = f"out.{ending}"
    tools.convert(write_gas(), path, "--to=athena", "--nodes=150,200", "--method=cubic")
    x_limits, rho_limits, ratios, arrays = read_athena(path)
    axes = np.linspace(*x_limits, 200), np.linspace(*rho_limits, 150)
    rho, (p, e, cs) = POINTS[:, 0], gas(*POINTS.T)
    expected = [p / (rho * e), rho * e / p, rho * cs**2 / p]
    seconds = [e, p / rho, p / rho] * ratios[:, None]
    for array, x, ratio in zip(arrays, seconds, expected, strict=True):
        found = 10 ** RegularGridInterpolator(axes, array)(np.log10([x, rho]).T)
        assert_allclose(found, ratio, rtol=1e-3)
    assert tools.load(path).notes["format"].startswith("athena")


def read_sp5(file, path, log_type, *given):
    """Interpolates a field of material 1 at values of its axes."""
    group, axes, places, coordinates = file[f"1/{path}"], [], [], []
    assert list(group.attrs["dims"]) == list(group["data"].shape[::-1])
    offsets = ["rhoOffset", "sieOffset" if "Sie" in path else "TOffset"]
    for a, values in enumerate(given):
        grid = group[f"grids/grid_[{len(given) - a}]"]
        patches = [grid[f"patch_[{n + 1}]"] for n in range(grid.attrs["ngrids"][0])]
        assert len(patches) <= 3
        nodes = stored_nodes([(*patch[:2], patch.attrs["npoints"][0]) for patch in patches])
        nodes, first = np.unique(nodes, return_index=True)
        assert len(nodes) == group["data"].shape[a] - len(patches) + 1
        axes.append(nodes)
        places.append(first)
        coordinates.append(logarithm(values + file["1"].attrs[offsets[a]], log_type))
    data = group["data"][()][np.ix_(*places)]
    return RegularGridInterpolator(axes, data)(np.transpose(coordinates))


@pytest.mark.parametrize("log_type", [0, 1, 2])
def test_sp5(tools, log_type):
    options = ["--nodes=90,110", "--method=cubic", f"--log-type={log_type}"]
    tools.convert(write_gas(np.append(0, T)), "out.sp5", *options)
    rho, t = POINTS.T
    p, e, cs = gas(rho, t)
    shared = {
        "pressure": p,
        "bulk modulus": rho * cs**2,
        "dPdE": (GAMMA - 1) * rho,
        "dPdRho": cs**2 - (GAMMA - 1) * p / rho,
        "dTdE": 1 / CV,
        "dTdRho": -K / CV,
        "dEdRho": K,
    }
    with h5py.File("out.sp5") as file:
        assert file.attrs["log_type"] == [log_type]
        for group, second, own in [
            ("dependsLogRhoLogT", t, {"specific internal energy": e, "dEdT": CV}),
            ("dependsLogRhoLogSie", e, {"temperature": t}),
        ]:
            for name, values in {**shared, **own}.items():
                found = read_sp5(file, f"{group}/{name}", log_type, rho, second)
                assert_allclose(found, values, rtol=3e-2, err_msg=name)
        for name, values in {"pressure": K * rho**2, "dPdRho": 2 * K * rho}.items():
            assert_allclose(read_sp5(file, f"coldCurve/{name}", log_type, rho), values, rtol=3e-2)
    assert tools.load("out.sp5")["T"][0] == 0


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "path", ["swift.txt", "athena.tab", "athena.data", "athena.hdf5", "sp5.h5"]
)
def test_what_is_written_reads_back(tools, path, seed):
    """Every node that libeos reads back lies on a random ideal gas, given in random units."""
    random = np.random.default_rng(seed)
    gamma, cv = random.uniform(1.1, 2), 10 ** random.uniform(5, 9)
    axes = [np.sort(10 ** random.uniform(low, low + 3, random.integers(5, 12))) for low in (-2, 2)]
    rho, t = np.meshgrid(*axes)
    units, pressure = [("Pa", 0.1), ("GPa", 1e-10), ("bar", 1e-6)][seed]
    titles = f"T (K),rho (g/cc),e (erg/g),P ({units})"
    write(titles, t, rho, cv * t, (gamma - 1) * rho * cv * t * pressure)
    target = path.split(".")[0]
    tools.convert("gas.csv", path, "--to", target, *["--nodes=17,23"] * (target != "swift"))
    back = tools.load(path, *["--units=cgs"] * (target != "athena"))  # which states no units
    nodes = dict(zip(back.axes, np.meshgrid(*map(back.get, back.axes), indexing="ij"), strict=True))
    nodes = {**back, **nodes}
    assert_allclose(nodes["P"], (gamma - 1) * nodes["rho"] * nodes["e"], rtol=1e-9)
    assert_allclose(back["rho"][[0, -1]], axes[0][[0, -1]], rtol=1e-9)
    if target != "athena":
        assert_allclose(nodes["e"], cv * nodes["T"], rtol=1e-9)
        assert_allclose(back["T"][[0, -1]], axes[1][[0, -1]], rtol=1e-9)


def test_a_table_on_pressure_and_temperature(tools):
    p, t = np.meshgrid(np.geomspace(2e8, 5e11, 90), T)
    thermal = (GAMMA - 1) * CV * t
    rho = 2 * p / (thermal + np.sqrt(thermal**2 + 4 * K * p))
    write("P (dyn/cm^2),T (K),rho (g/cc),e (erg/g)", p, t, rho, gas(rho, t)[1])
    rho, (p, e, _) = POINTS[:, 0], gas(*POINTS.T)

    tools.convert("gas.csv", "out.data", "--to=athena", "--nodes=90,90")
    x_limits, rho_limits, _, arrays = read_athena("out.data")
    axes = np.linspace(*x_limits, 90), np.linspace(*rho_limits, 90)
    ratio = 10 ** RegularGridInterpolator(axes, arrays[0])(np.log10([e, rho]).T)
    assert_allclose(ratio * rho * e, p, rtol=1e-2)

    tools.convert("gas.csv", "out.sp5", "--nodes=90,90")
    with h5py.File("out.sp5") as file:
        for name, values in {"pressure": p, "dPdE": (GAMMA - 1) * rho}.items():
            found = read_sp5(file, f"dependsLogRhoLogSie/{name}", 2, rho, e)
            assert_allclose(found, values, rtol=0.1 if name == "dPdE" else 2e-2, err_msg=name)


def test_the_reported_error_is_the_true_one(tools):
    said = tools.convert(write_gas(), "out.sp5", "--nodes=13,13", "--method=cubic")
    rho, t = 10 ** np.random.default_rng(2).uniform([-1, 2], [1, 4], (20000, 2)).T
    with h5py.File("out.sp5") as file:
        found = read_sp5(file, "dependsLogRhoLogT/pressure", 2, rho, t)
    errors = np.quantile(abs(found / gas(rho, t)[0] - 1), [0.5, 0.99, 1])
    assert_allclose(reported(said, "P(rho,T)"), errors, rtol=0.1)


def test_sp5_holds_several_materials(tools):
    inputs = [write_gas(), "gas.csv", "out.sp5", "--nodes=4,4"]
    assert "give each its own" in tools.convert(*inputs, "--id=5,5", status=1)
    assert "has a number" in tools.convert(*inputs, "--id=5,tin", status=1)
    tools.convert(*inputs, "--id=5,6")
    with h5py.File("out.sp5") as file:
        assert sorted(file) == ["5", "6", "gas"]
        assert file["gas"].attrs["matid"] == [5]
    assert "one material" in tools.refusal("out.sp5", "--to=swift", status=2)


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        (["--to=swift", "--units=cgs"], 2, "always in si"),
        (["--to=athena", "--log-type=1"], 2, "only for SP5"),
        (["--to=sp5", "--log-type=3"], 2, "0, 1 or 2"),
        (["--to=sp5", "--nodes=100"], 2, "two counts"),
        (["--to=sp5", "--nodes=100,1e6"], 2, "two counts"),
        (["--nodes=9,9"], 2, "formats that resample"),
        (["--to=swift", "--fields=P"], 1, "needs e"),
    ],
)
def test_refusals(tools, options, status, words):
    assert words in tools.refusal(write_gas(), *options, status=status)


@pytest.mark.parametrize("target", ["swift", "athena", "sp5"])
def test_a_hole_is_refused(tools, target):
    rho, t = np.meshgrid(RHO, T)
    p, e, _ = gas(rho, t)
    p[20, 30] = np.nan
    write("rho (g/cc),T (K),P (dyn/cm^2),e (erg/g)", rho, t, p, e)
    assert "has a hole" in tools.refusal("gas.csv", "--to", target, "--nodes=100,100")
    tools.convert("gas.csv", "out", "--to", target, "--nodes=100,100", "--repair=holes")


@pytest.mark.parametrize("name", ["sesame-ascii/matr_009999.ses", "swift/HM80_HHe.txt"])
def test_real_tables_give_finite_values(tools, name):
    path = Path(os.environ.get("EOS_REAL_TABLES", ""), "tables", name)
    if not path.exists():
        pytest.skip("EOS_REAL_TABLES is not set")
    for target in ("swift", "athena", "sp5"):
        tools.convert(path, target, "--to", target, "--nodes=60,60")
        table = tools.load(target)
        assert all(np.isfinite(values).all() for values in table.values())

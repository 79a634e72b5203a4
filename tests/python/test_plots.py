"""What Table.plot and Path.plot put on their Axes."""

import io

import numpy as np
import pytest
from numpy.testing import assert_allclose

import libeos
from libeos import Table, Variable

Figure = pytest.importorskip("matplotlib.figure").Figure
GAS = "formula:ideal-gas,gamma=2,cv=100"  # P = 100 rho T, e = 100 T


@pytest.fixture
def ax():
    return Figure().add_subplot()


@pytest.fixture(scope="module")
def water():
    return libeos.open("water")


@pytest.fixture(scope="module")
def nuclear():
    nb, Ye, T = np.geomspace(1e-3, 1, 4), np.array([0.1, 0.3, 0.5]), np.geomspace(1, 100, 3)
    heat = np.ones((4, 3, 1)) * T
    return Table(
        {"nb": Variable(nb, "fm^-3"), "Ye": Ye, "T": Variable(T, "MeV")},
        {
            "P": Variable(nb[:, None, None] * (1 + Ye[:, None]) * T, "MeV/fm^3"),
            "e": Variable(1e14 * heat, "J/kg"),
        },
        {"particle_mass": "2e-27"},
    )


def map_of(ax):
    """The middle of each patch, and its value."""
    (mesh,) = ax.collections
    corners = np.asarray(mesh.get_coordinates())
    x, y = np.moveaxis(corners[1:, 1:] + corners[:-1, :-1], -1, 0) / 2
    return x, y, mesh.get_array().reshape(x.shape)


def line(ax, label):
    (found,) = [line for line in ax.lines if line.get_label() == label]
    return found.get_xydata().T


def test_a_map_shows_the_lookups(table, ax):
    assert table.plot(ax=ax) is ax
    rho, T, P = map_of(ax)
    assert_allclose(P, rho * T)
    assert (ax.get_xlim(), ax.get_ylim(), ax.get_xscale()) == ((1, 4), (10, 20), "linear")
    assert (ax.get_xlabel(), ax.get_ylabel(), ax.figure.axes[1].get_ylabel()) == ("rho", "T", "P")


def test_a_formula_is_exact_beyond_its_samples(ax):
    libeos.open(GAS).plot("dP/dT", ax=ax, range={"rho": (1e5, 1e9)}, colorbar=False, cmap="magma")
    rho, _, slope = map_of(ax)
    assert_allclose(slope, 100 * rho, rtol=1e-4)
    assert (ax.get_xlabel(), ax.get_xscale(), ax.get_xlim()) == ("rho (kg/m³)", "log", (1e5, 1e9))
    mesh = ax.collections[0]
    assert (type(mesh.norm).__name__, mesh.cmap.name, ax.figure.axes) == ("LogNorm", "magma", [ax])


def test_the_range_of_the_colours(table, ax):
    table.plot(ax=ax, vmin=0, vmax=50)
    assert ax.collections[0].get_clim() == (0, 50) and ax.collections[0].colorbar.extend == "max"


def test_a_filler_does_not_take_all_the_colours(ax):
    P = np.where(np.arange(100).reshape(10, 10), 5, 1e99)
    Table({"x": range(10), "y": range(10)}, {"P": P}).plot(ax=ax)
    mesh = ax.collections[0]
    assert mesh.get_clim() == pytest.approx((5, 5e12)) and mesh.colorbar.extend == "max"


def test_holes_are_grey_and_can_be_marked(table, ax):
    P = np.where([[1, 0], [0, 0], [0, 0]], np.nan, table["P"])
    for order in "CF":
        ax.clear()
        Table(table.axes, {"P": np.array(P[::-1], order=order)}).plot(ax=ax, findings=True)
        rho, _, values = map_of(ax)
        assert (values.mask == (rho > 2)).all() and line(ax, "holes").T.tolist() == [[4, 10]]
    assert ax.collections[0].cmap.get_bad()[3] == 1


def test_findings_lie_on_their_curves(table, ax):
    dip = Table(table.axes, {"P": [[1, 2], [3, 9], [5, 6]]})
    dip.plot(ax=ax, curves="T=10,19", findings=True)
    assert_allclose(line(ax, "pressure-falls-with-density").T, [[2, 8.4]])
    ax.clear()
    dip.plot(ax=ax, findings=True, ignore="pressure-falls-with-density")
    assert not ax.lines


@pytest.mark.parametrize(
    ("x", "y", "scales"),
    [
        ([1, 2, 3, 4], [5, 6, 7, 8], ("linear", "linear")),
        ([0, 1e-3, 1, 1e3], [0, 1e-3, 1, 1e3], ("log", "log")),
        ([1e-3, 1, 1e3, 1e6], [-1e-3, -1, 1e3, 1e6], ("log", "symlog")),
        ([-1e6, -1, 1, 1e6], [3, 3, 3, 3], ("symlog", "linear")),
    ],
)
def test_the_scales_suit_the_values(ax, x, y, scales):
    Table({"x": x}, {"y": y}).plot(ax=ax)
    assert (ax.get_xscale(), ax.get_yscale()) == scales
    drawn = ax.lines[0].get_xydata().T
    assert_allclose(drawn[1], np.interp(drawn[0], x, y), atol=1e-9)
    assert set(x) - {0} <= set(drawn[0])
    assert ax.get_ylim()[0] > -10


@pytest.mark.parametrize(
    "choices",
    [
        {"curves": "T=12,15", "scale": "P=log", "range": "rho=2:3"},
        {"curves": {"T": [12, 15]}, "scale": {"P": "log"}, "range": {"density": (2, 3)}},
    ],
)
def test_curves(table, ax, choices):
    table.plot(ax=ax, linestyle="--", **choices)
    rho, P = line(ax, "T = 15")
    assert_allclose(P, 15 * rho)
    assert (len(ax.lines), ax.get_yscale(), ax.get_xlim()) == (2, "log", (2, 3))
    assert ax.get_legend() and ax.lines[0].get_linestyle() == "--"


def test_two_tables_share_a_picture_if_their_units_agree(ax):
    for low, units in ((1, "g/cc"), (2, "g/cm^3")):
        Table({"rho": Variable([low, low + 2], units)}, {"P": [1, 2]}).plot(ax=ax)
    assert ax.get_xlim() == (1, 4)
    with pytest.raises(libeos.UnitsError, match="the picture has it in g/cc"):
        Table({"rho": Variable([1, 2], "kg/m^3")}, {"P": [1, 2]}).plot(ax=ax)


def test_three_axes_are_cut(nuclear, ax):
    nuclear.plot(ax=ax)
    nb, T, P = map_of(ax)
    assert_allclose(P, 1.3 * nb * T, rtol=1e-4)
    assert (ax.get_title(), ax.get_xlabel()) == ("Ye = 0.3", "nb (fm⁻³)")
    ax.clear()
    nuclear.plot(ax=ax, at={"nb": 0.5, "T": 2})
    assert_allclose(ax.lines[0].get_ydata(), 1 + ax.lines[0].get_xdata())


def test_the_saturation_curve_is_that_of_iapws(water, ax):
    water.plot("s", ax=ax)
    rho, T = line(ax, "saturation curve")
    top = T.argmax()
    assert T[top] == pytest.approx(647.096, abs=0.2) and np.isfinite(rho).all()
    assert np.interp(450, T[:top], rho[:top]) == pytest.approx(890.341, rel=1e-3)
    assert np.interp(450, T[:top:-1], rho[:top:-1]) == pytest.approx(4.812, rel=1e-2)
    ax.clear()
    water.plot("P", ax=ax, curves="T=450")
    assert line(ax, "saturation curve")[1].max() == pytest.approx(22.064e6, rel=2e-3)
    ax.clear()
    water.plot("P", ax=ax, curves="T=450", saturation=False)
    assert len(ax.lines) == 1


def test_a_curve_that_cannot_be_drawn_is_told(water, ax):
    vapour = Table(
        {"rho": water["rho"][:60], "T": water["T"]},
        {name: water[name][:60] for name in ("P", "e")},
        water.notes,
    )
    with pytest.warns(UserWarning, match="saturation curve is not drawn"):
        vapour.plot(ax=ax, curves="T=400")


def test_a_files_text_is_not_read_as_tex(ax):
    Table({r"$\wrong$": Variable([1, 2], "\udcb5m^2.5")}, {"$a": Variable([1, 2], "$")}).plot(ax=ax)
    ax.figure.savefig(picture := io.StringIO(), format="svg")
    assert r"$\wrong$ (\xb5m^2.5)" in picture.getvalue()


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"get": "P,e"}, "one quantity"),
        ({"get": "colour"}, "colour"),
        ({"at": "Ye=1"}, "at names 'Ye', not one of rho, T"),
        ({"at": "T"}, "NAME=VALUE"),
        ({"at": "T=99"}, "T from 10 to 20"),
        ({"at": "T=10,rho=1"}, "no axis"),
        ({"at": "T=10", "curves": "T"}, "may not name too"),
        ({"curves": "T=warm"}, "needs numbers for T"),
        ({"range": "T=1"}, "two numbers"),
        ({"range": "T=2:1"}, "must rise"),
        ({"range": "T=30:40"}, "only holes"),
        ({"range": "T=0:20", "scale": "T=log"}, "positive values of T"),
        ({"scale": "P=cubic"}, "unknown scale"),
        ({"method": "guess"}, "guess"),
    ],
)
def test_wrong_choices_are_refused(table, ax, choices, message):
    with pytest.raises(libeos.Error, match=message):
        table.plot(ax=ax, **choices)


def test_paths_share_their_columns(ax):
    gas = libeos.open(GAS)
    assert gas.path("isentrope", "rho=1,T=300", "rho=1000").plot("T", "P", ax=ax) is ax
    gas.path("isobar", "rho=1,T=300", "T=600").plot(ax=ax)
    T, P = line(ax, "isentrope")
    assert_allclose(P, T**2 / 3)
    assert_allclose(line(ax, "isobar")[1], 3e4)
    assert (ax.get_xlabel(), ax.get_ylabel(), ax.get_yscale()) == ("T (K)", "P (Pa)", "log")


def test_a_path_lies_over_a_table(ax):
    gas = libeos.open(GAS)
    path = gas.path("isentrope", "rho=1,T=300", "rho=2")
    path.plot(ax=gas.plot(ax=ax), lw=3)
    rho, T = line(ax, "isentrope")
    assert_allclose(T, 300 * rho)
    with pytest.raises(libeos.UnitsError, match="the path has rho in g/cm"):
        libeos.open(GAS, units="cgs").path("isentrope", "rho=1,T=300", "rho=2").plot(ax=ax)
    ax.clear()
    path.plot(ax=gas.plot("h", curves="T", ax=ax))
    assert_allclose(line(ax, "isentrope")[1], 200 * T)


def test_a_path_lies_over_a_number_density(nuclear, ax):
    nuclear.path("isotherm", "nb=0.01,Ye=0.3,T=10", "P=6.5").plot(ax=nuclear.plot(ax=ax))
    assert_allclose(line(ax, "isotherm")[:, [0, -1]], [[0.01, 0.5], [10, 10]])


def test_a_path_marks_its_flagged_rows(table, ax):
    path = table.path("isotherm", "rho=1,T=10", "rho=9")
    path.plot(ax=ax, scale={"P": "log"})
    assert_allclose(ax.lines[1].get_xydata(), [[4, 40]])
    assert ax.get_yscale() == "log"
    with pytest.raises(libeos.UnknownNameError, match="no 'Us'"):
        path.plot("rho", "Us", ax=ax)

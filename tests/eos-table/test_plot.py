from xml.etree import ElementTree

import numpy as np
import pytest

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def texts(run, tmp_path):
    """Plots to SVG, and gives what is written on the plot."""

    def texts(*arguments):
        run("eos-table", "plot", *arguments, "--output", "p.svg", "--width", 260, "--force")
        root = ElementTree.parse(tmp_path / "p.svg").getroot()
        assert not list(root.iter(f"{SVG}b"))
        return [element.text for element in root.iter(f"{SVG}text")]

    return texts


@pytest.fixture
def pixels(run, tmp_path):
    """Plots to PNG, and gives its rows of red, green and blue from 0 to 1."""
    image = pytest.importorskip("PIL.Image")

    def pixels(*arguments):
        run("eos-table", "plot", *arguments, "--output", "p.png", "--width", 520)
        return np.asarray(image.open(tmp_path / "p.png").convert("RGB")) / 255

    return pixels


def lightness(rgb):
    """CIE L*."""
    linear = np.where(rgb < 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return 116 * np.cbrt(linear @ [0.2126, 0.7152, 0.0722]) - 16


def test_a_map_has_labels_units_and_log_ticks(texts):
    written = set(texts("ideal-gas", "--title", "Air"))
    assert {"Air", "Density (kg/m³)", "Temperature (K)", "Pressure (Pa)", "10⁻⁴", "10⁸"} <= written


def test_a_signed_log_scale_has_both_signs(texts):
    written = texts("mie-gruneisen", "--scale", "P=signed-log")
    assert "0" in written and "10¹⁰" in written and any(t.startswith("−10") for t in written)


def test_a_floor_takes_the_tension_off_the_scale(texts):
    written = texts("mie-gruneisen", "--scale", "P=signed-log", "--floor", "P=0")
    assert "10¹⁰" in written and not any(t.startswith("−") for t in written)


def test_a_plot_says_which_logarithms_it_chose(run):
    plot = ["plot", "ideal-gas", "--output=a.svg", "--width=200", "--log=auto"]
    assert "auto chose --log " in run("eos-table", *plot).stderr


def test_isotherms_and_isochores(texts):
    assert {"T = 300 K", "T = 450.5 K"} <= set(texts("ideal-gas", "--curves", "T=300,450.5"))
    written = texts("ideal-gas", "--curves", "rho", "--get", "dP/dT")
    assert sum(text.startswith("ρ = ") for text in written) == 8


def test_slices(texts, table):
    name = table(
        "t.csv", "rho,Ye,T,f", [[1, 2], [0.1, 0.3, 0.5], [1, 2]], lambda r, y, t: [1000 * y]
    )
    options = [name, "--axes", "rho,Ye,T"]
    assert {"Ye = 0.3", "300", "Density", "Temperature"} <= set(texts(*options))
    assert {"Ye = 0.2", "200"} <= set(texts(*options, "--at", "Ye=0.2"))
    assert {"ρ = 1.5, T = 2", "Charge fraction"} <= set(texts(*options, "--at", "T=2,rho=1.5"))


def test_findings_are_shown_on_request(texts, marked_up):
    assert "holes" not in texts(marked_up)
    assert "holes" in texts(marked_up, "--findings")
    assert "holes" in texts(marked_up, "--findings", "--curves", "y=2")
    assert "holes" not in texts(marked_up, "--findings", "--at", "y=4")


def test_a_name_stays_text(texts, marked_up):
    assert {'<b>&"', "</svg>]]> &amp;"} <= set(texts(marked_up, "--title", "</svg>]]>\x01&amp;"))


def test_lightness_is_even_and_the_map_lies_the_right_way(pixels, table):
    name = table("t.csv", "x,y,f", [[0, 1], [0, 1]], lambda x, y: [x + 3 * y])
    image = lightness(pixels(name))
    assert image.shape == (380, 520)
    assert image[310, 90] + 3 < image[310, 400] < image[40, 90] - 3
    bar = next(
        column for column in image[20:328, ::-1].T if (column < 97).all() and np.ptp(column) > 50
    )
    steps = np.diff(bar[::-34])
    assert steps.min() > 0.75 * steps.max() > 0


def test_holes_are_grey(pixels, marked_up):
    image = pixels(marked_up)
    assert np.ptp(image[230, 150]) == 0 and image[230, 150, 0] < 0.9
    assert np.ptp(image[40, 400]) > 0.2


@pytest.mark.parametrize(
    "options, status, words",
    [
        (["--get", "Q"], 1, "cs"),
        (["--get", "P,e"], 2, "one quantity"),
        (["--scale", "P=cubic"], 2, "signed-log"),
        (["--scale", "e=log"], 2, "rho, T, P"),
        (["--scale", "log"], 2, "NAME=VALUE"),
        (["--range", "T=5:1"], 2, "LOW:HIGH"),
        (["--range", "P=-1:1", "--scale", "P=log"], 1, "positive"),
        (["--range", "T=1:2"], 1, "nothing to plot"),
        (["--curves", "T=1"], 2, "from 10 to 100000"),
        (["--curves", "T", "--at", "rho=1"], 2, "no axis"),
        (["--width", 10], 2, "--width"),
        (["--output", "p.jpg"], 2, ".svg or .png"),
    ],
)
def test_a_refusal_leaves_no_file(run, tmp_path, options, status, words):
    output = [] if "--output" in options else ["--output", "p.png"]
    result = run("eos-table", "plot", "ideal-gas", *output, *options, status=status)
    assert words in result.stderr and not list(tmp_path.iterdir())


def test_a_file_is_not_overwritten_unasked(run, tmp_path):
    (tmp_path / "p.png").write_text("mine")
    assert "--force" in run("eos-table", "plot", "water", "--output", "p.png", status=1).stderr
    assert (tmp_path / "p.png").read_text() == "mine"

"""The saturation curve and the consistent method, in check, info, diff and plot."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest

TITLES = "rho (kg/m^3),T (K),P (Pa),e (J/kg),s (J/kg/K)"
DENSITIES = np.linspace(0.02, 2.4, 80)
TEMPERATURES = np.linspace(0.8, 1.2, 20)


def van_der_waals(rho, T):
    """Its critical point is at rho = T = P = 1."""
    free = 1 / rho - 1 / 3
    return 8 * T / 3 / free - 3 * rho**2, 4 * T - 3 * rho, 4 * np.log(T) + 8 / 3 * np.log(free)


@pytest.fixture
def fluid(table):
    def fluid(fields=van_der_waals, densities=DENSITIES, name="fluid.csv"):
        return table(name, TITLES, [densities, TEMPERATURES], fields)

    return fluid


@pytest.fixture
def cautions(report):
    return lambda *arguments: {c["kind"]: c for c in report("check", *arguments)["cautions"]}


def append(path, text):
    path.write_text(path.read_text() + text)


def test_sound_fluids_have_no_cautions(cautions, fluid):
    assert cautions("water") == {}
    assert cautions(fluid()) == {}


def test_check_finds_a_rough_node_and_still_passes(run, report, cautions, table):
    def gas(rho, T):
        return rho * T, 1.5 * T, 1.5 * np.log(T) - np.log(rho) + (rho == 12 and T == 25)

    name = table("gas.csv", TITLES, [range(1, 31), range(10, 40)], gas)
    (found,) = cautions(name).values()
    assert found["kind"] == "consistent-method-unstable" and 4 <= found["count"] <= 36
    assert 9 <= found["low"]["rho"] < 12 < found["high"]["rho"] <= 15
    assert 22 <= found["low"]["T"] < 25 < found["high"]["T"] <= 28
    assert report("check", name)["findings"] == report("check", name)["skipped"] == []
    text = run("eos-table", "check", name, "--strict").stdout
    assert text.startswith("No findings.") and text.splitlines()[-1].startswith("Recommended")
    assert f"Caution: consistent-method-unstable: {found['count']}\n" in text
    assert cautions(name, "--ignore", found["kind"]) == {}


def test_check_says_why_there_is_no_curve(run, cautions, fluid):
    name = fluid(densities=DENSITIES[DENSITIES < 1.75])
    found = cautions(name)["saturation-curve-fails"]
    assert "at T = 0.8, the table has no liquid" in found["description"]
    assert found["count"] == 0 and found["worst"] == {"rho": None, "T": None}
    assert "Caution: saturation-curve-fails\n  What:" in run("eos-table", "check", name).stdout


def test_check_does_not_construct_the_curve_of_a_large_table(cautions, fluid):
    name = fluid(densities=np.linspace(0.02, 2.4, 1501))
    found = cautions(name, "--ignore", "consistent-method-unstable")
    assert list(found) == ["too-large-to-try"]


def test_check_finds_loops_above_a_curve_that_ends_early(cautions, fluid, tmp_path):
    name = fluid()
    curve = ["0.8 0.3834 0.2397 1.9327", "0.85 0.5045 0.3197 1.8071", "0.9 0.6470 0.4257 1.6573"]
    append(tmp_path / name, "".join(f"# libeos_saturation: {row}\n" for row in curve))
    found = cautions(name)["two-phases-outside-curve"]
    assert 0.9 < found["low"]["T"] < 0.93 and 0.97 < found["high"]["T"] < 1


def test_check_finds_a_mixture_that_cools_as_it_is_heated(cautions, fluid):
    def falling(rho, T):
        P, e, s = van_der_waals(rho, T)
        return P, e - 40 * min(T, 0.86), s

    found = cautions(fluid(falling))["mixture-unstable"]
    assert found["low"]["T"] == 0.8 and found["high"]["T"] < 0.87


def test_check_finds_a_stored_mixture_that_breaks_the_lever_rule(run, cautions, tmp_path):
    run("eos-convert", "water", "w.csv", "--crop", "T=440:460")
    text = (tmp_path / "w.csv").read_text()
    (tmp_path / "w.csv").write_text(re.sub(r"(?m)^(80,450,[^,]*),[^,]*", r"\1,2e6", text))
    found = cautions("w.csv")["mixture-differs-from-table"]
    assert found["count"] == 1 and found["worst"] == {"rho": 80, "T": 450}


def test_findings_and_differences_are_those_of_the_stored_fields(run, report, tmp_path):
    run("eos-convert", "water", "w.csv", "--crop", "T=440:460", "--fields", "P,e,s")
    lines = (tmp_path / "w.csv").read_text().splitlines(keepends=True)
    (tmp_path / "bare.csv").write_text("".join(line for line in lines if line[0] != "#"))
    (tmp_path / "few.csv").write_text(
        "".join(line for line in lines if line[0] != "#" and ",450," not in line)
    )
    for part in ("findings", "summary", "estimates", "skipped"):
        assert report("check", "w.csv")[part] == report("check", "bare.csv")[part]
    (tmp_path / "thin.csv").write_text("".join(line for line in lines if ",450," not in line))
    assert report("diff", "w.csv", "thin.csv") == report("diff", "bare.csv", "few.csv")
    as_given, mixed = (
        report("diff", "w.csv", "thin.csv", "--phases", phases)["fields"][0]["greatest"]
        for phases in ("as-given", "equilibrium")
    )
    assert mixed < as_given / 2


def test_diff_counts_unstable_points(report, fluid):
    other = fluid(densities=np.linspace(0.02, 2.4, 61), name="other.csv")
    linear, consistent = (
        report("diff", fluid(), other, "--method", method)["fields"][0]
        for method in ("linear", "consistent")
    )
    assert consistent["points"] == linear["points"]


def test_info_has_one_line_for_the_curve(run):
    text = run("eos-table", "info", "water").stdout
    assert re.search(r"\nStores a saturation curve of \d+ points. Its phases are in equil", text)
    assert "libeos_" not in text
    assert ",quality\n" in text and "such as P,h" in text
    assert "P,h" not in run("eos-table", "info", "water", "--fields=cs").stdout
    assert "saturation" not in run("eos-table", "info", "ideal-gas").stdout


@pytest.fixture
def drawn(run, tmp_path):
    """The points of the saturation curve as fractions of the frame, or None if it is not drawn."""

    def drawn(*arguments):
        run("eos-table", "plot", *arguments, "--output", "p.svg", "--width", 200, "--force")
        root = ElementTree.parse(tmp_path / "p.svg").getroot()
        if "saturation curve" not in "".join(root.itertext()):
            return None

        def points(path):
            return np.array(re.findall(r"[-.\d]+", path.get("d")), float).reshape(-1, 2)

        paths = list(root.iterfind(".//{*}path"))
        red = [p for p in paths if "85%,10%,10%" in str(p.attrib).replace(" ", "")]
        curve = max(map(points, red), key=len)
        boxes = [
            points(p) for p in paths if p.get("d").count("L") == 3 and "stroke" in str(p.attrib)
        ]
        frame = max(boxes, key=lambda box: np.ptp(box[:, 0]))
        fractions = (curve - frame.min(0)) / np.ptp(frame, axis=0)
        return fractions[:, 0], 1 - fractions[:, 1]

    return drawn


def test_plot_draws_maxwells_curve_on_request(drawn, fluid):
    options = [fluid(), "--scale", "rho=linear,T=linear,P=linear"]
    assert drawn(*options) is None
    options += ["--phases", "equilibrium", "--method", "consistent"]
    x, y = drawn(*options, "--range", "rho=0:2.5")
    rho, T = 2.5 * x, 0.8 + 0.4 * y
    assert T.max() == pytest.approx(1, abs=3e-3)
    for branch, expected in ((rho < 0.9, 0.4257), (rho > 1.1, 1.6573)):
        order = np.argsort(T[branch])
        at = np.interp(0.9, T[branch][order], rho[branch][order])
        assert at == pytest.approx(expected, abs=0.01)
    x, y = drawn(*options, "--curves", "T", "--range", "rho=0:2.5,P=0:2")
    assert (2.5 * x[0], 2 * y[0]) == pytest.approx((1.9327, 0.3834), abs=0.01)
    assert 2 * y.max() == pytest.approx(1, abs=0.01)


def test_plot_draws_a_stored_curve_by_default(run, drawn):
    _, y = drawn("water", "--range", "T=300:700", "--phases", "as-given", "--method", "nearest")
    assert 300 + 400 * y.max() == pytest.approx(647.096, abs=1.5)
    assert drawn("water", "--no-saturation") is None
    run("eos-convert", "water", "hot.csv", "--crop", "T=700:")
    said = run("eos-table", "plot", "hot.csv", "--output", "hot.svg", "--width", 200).stderr
    assert "the saturation curve is not drawn" in said


def test_real_aluminium(drawn, cautions, real):
    name = real / "sesame-binary" / "93270littlebin"
    assert drawn(name) is not None
    assert "saturation-curve-fails" not in cautions(name, "--ignore", "consistent-method-unstable")

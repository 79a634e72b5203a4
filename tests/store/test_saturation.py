"""A table's saturation curve through saving, converting and editing."""

import os
import re
from pathlib import Path

import numpy as np
import pytest

# Beside both branches and between them, where equilibrium matters most.
POINTS = np.array([[4.8, 450], [890.5, 450], [30, 451], [887, 453]])
NEAR = ["--crop", "T=440:460"]


def ask(tools, table, *options, points=POINTS, get="P,e,cs,quality"):
    result = tools.run("eos-query", table, "--get", get, *options, *points.ravel())
    rows = [line.split(",")[2:-1] for line in result.stdout.splitlines()[1:]]
    return np.array(rows, float)


@pytest.fixture
def water(tools):
    """A few isotherms of water, as text."""
    tools.convert("water", "w.csv", *NEAR)
    return Path("w.csv").read_text()


def saved(text):
    Path("saved.csv").write_text(text)
    return "saved.csv"


@pytest.mark.parametrize("name", ["w.csv", "w.h5"])
def test_water_stays_in_equilibrium(tools, name):
    expected = ask(tools, "water")
    assert "as given" not in tools.convert("water", name)
    assert (ask(tools, name) == expected).all()
    consistent = ["--method", "consistent"]
    assert (ask(tools, name, *consistent) == ask(tools, "water", *consistent)).all()

    units = "rho=g/cm^3,T=degC,P=bar,e=kJ/kg,s=erg/g/K,cs=km/s"
    names = "rho=density,T=temperature,P=pressure,e=u,s=entropy"
    tools.convert(name, f"other-{name}", "--units", units, "--rename", names, "--repair", "energy")
    found = ask(tools, f"other-{name}", points=(POINTS - [0, 273.15]) / [1e3, 1])
    np.testing.assert_allclose(found * [1e5, 1e3, 1e3, 1], expected, rtol=1e-8)
    boiling = ask(
        tools, f"other-{name}", "--given", "P,quality", points=np.array([1.01325, 0]), get="T"
    )
    assert boiling == pytest.approx(99.974, abs=0.01)


def test_each_material_of_a_set_keeps_its_own_phases(tools, water):
    tools.convert("ideal-gas", "w.csv", "set.h5", "--id", "1,2", "--compress")
    expected = ask(tools, "water", get="P,e")
    np.testing.assert_allclose(ask(tools, "set.h5:2", get="P,e"), expected, rtol=1e-10)
    rows = "material,rho,T\n2,890.5,450\n1,1,400\n"
    out = tools.run("eos-query", "set.h5", "--material", "1,2", "--get", "P", input=rows).stdout
    found = [float(line.split(",")[-2]) for line in out.splitlines()[1:]]
    assert found == pytest.approx([expected[1, 0], 287.05 * 400], rel=1e-6)


@pytest.mark.parametrize("name", ["al.csv", "al.h5"])
def test_aluminium_keeps_its_curve_and_stays_as_given(tools, name):
    if "EOS_REAL_TABLES" not in os.environ:
        pytest.skip("EOS_REAL_TABLES is not set")
    source = Path(os.environ["EOS_REAL_TABLES"]) / "tables/sesame-binary/93270littlebin"
    tools.convert(source, name, "--units", "si")
    points, answers = np.array([[0.5, 4000], [1.5, 2000]]), []
    for options in ([], ["--phases", "equilibrium"]):
        answers.append(ask(tools, source, *options, points=points, get="P,e"))
        found = ask(tools, name, *options, points=points * [1e3, 1], get="P,e")
        np.testing.assert_allclose(found / [1e9, 1e6], answers[-1], rtol=1e-9)
    assert (answers[0][:, 0] < 0).all() and (answers[1][:, 0] > 0).all()
    assert "Stores a saturation curve" in tools.run("eos-table", "info", name).stdout


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        (r"(?m)^#.*", r"\g<0>,,,,,"),
        (r"(?m)^#.*", r'"\g<0>",,,,,'),
        (r"(?m)^#.*", r'"\g<0>"'),
        (r"\n", r"\r\n"),
        (r",", r";"),
        (r"# libeos_phases", "# a remark\n" * 10000 + r"\g<0>"),
    ],
    ids=["padded", "quoted-and-padded", "quoted", "crlf", "semicolons", "after-many-comments"],
)
def test_a_file_as_people_save_it_keeps_its_curve(tools, water, pattern, replacement):
    assert (ask(tools, saved(re.sub(pattern, replacement, water))) == ask(tools, "w.csv")).all()


def test_sorting_the_lines_keeps_the_curve(tools, water):
    titles, *lines = water.splitlines(keepends=True)
    assert (ask(tools, saved(titles + "".join(sorted(lines)))) == ask(tools, "w.csv")).all()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("saturation: 275 ", "saturation: ", "4 numbers between blanks in row 2 of the note"),
        ("saturation: 275 ", "saturation: nan ", 'libeos_saturation, not "nan 698.'),
        ("# libeos_saturation: 275 ", "#,libeos_saturation:,275,", "4 numbers between blanks"),
        ("metastable: ", "metastable: 1 ", "6 numbers between blanks in row 1"),
        ("phases: equilibrium", "phases: mixed", 'libeos_phases, not "mixed"'),
    ],
)
def test_a_malformed_note_is_refused(tools, water, old, new, message):
    assert message in tools.refusal(saved(water.replace(old, new, 1)))


def test_a_note_in_latin_1_grows_as_it_becomes_utf_8(tools):
    note = b"# libeos_saturation: " + b"\xb0" * 5000
    Path("in.csv").write_bytes(b"rho,T,P,e\n1,1,1,1\n1,2,2,2\n2,1,2,1\n2,2,4,2\n" + note + b"\n")
    assert "4 numbers between blanks in row 1" in tools.refusal("in.csv")


def edited(text, column, change):
    rows = [line.split(",") for line in text.splitlines()]
    for row in rows[1:]:
        if row[0][0] != "#":
            row[column] = repr(change(float(row[column])))
    return "\n".join(map(",".join, rows)) + "\n"


@pytest.mark.parametrize(
    ("edit", "options", "cause"),
    [
        (lambda text: edited(text, 2, lambda P: 1.02 * P), [], "its pressure is not the table's"),
        (lambda text: edited(text, 3, lambda e: e + 2e4), [], "do not fit the table's e and s"),
        (lambda text: edited(text, 4, lambda s: s - 50), [], "do not fit the table's e and s"),
        (lambda text: text[: text.index("# libeos_saturation: 300")], [], "cut short"),
        (lambda text: text[: text.index("# libeos_saturation")], [], "cut short"),
        (str, ["--file-units", "P=kPa"], "file_units changes the units of P"),
        (str, ["--file-units", "T=degC"], "file_units changes the units of T"),
    ],
)
def test_a_stale_curve_is_left_out_with_a_notice(tools, water, edit, options, cause):
    said = tools.convert(saved(edit(water)), "out.csv", *options)
    assert "saturation curve is left out" in said and cause in said
    assert "libeos_" not in Path("out.csv").read_text()


def test_units_that_are_restated_as_they_were_keep_the_curve(tools, water):
    assert (ask(tools, "w.csv", "--file-units", "P=N/m^2") == ask(tools, "w.csv")).all()


def test_a_hole_in_a_plateau_is_filled_at_its_pressure(tools, water):
    holed = saved(re.sub(r"(?m)^80,450,[^,]*", "80,450,nan", water))
    assert "1 value changed" in tools.convert(holed, "filled.csv", "--repair", "holes")
    assert (ask(tools, "filled.csv") == ask(tools, "w.csv")).all()


@pytest.mark.parametrize("cut", [["--crop", "rho=900:"], ["--crop", "rho=:10"], ["--fields", "P"]])
def test_a_table_that_loses_a_phase_says_so(tools, cut):
    assert "leave the phases as given, since" in tools.convert("water", "cut.csv", *cut)
    tools.run("eos-query", "cut.csv", "--get", "quality", 920, 350, status=1)


def test_exports_hold_the_stored_values_unless_equilibrium_is_asked_for(tools, water):
    bare = saved(re.sub(r"(?m)^#.*\n", "", water))

    def export(table, *options):
        tools.convert(table, "out.tab", "--to", "athena", "--nodes", "40,40", "--force", *options)
        return Path("out.tab").read_text()

    assert export("w.csv") == export(bare) != export("w.csv", "--phases", "equilibrium")
    assert "only for formats that resample" in tools.refusal(
        "w.csv", "--phases", "equilibrium", status=2
    )

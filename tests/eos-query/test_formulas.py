"""Formulas in the tools: as files, in sets, plotted and checked."""

import subprocess

import pytest

AIR = "formula:ideal-gas,gamma=1.5,cv=800"
METAL = "formula:us-up,rho0=2700,c0=5300,s=1.4,gruneisen=2,cv=900,T0=300"
ROCK = (
    "formula:tillotson,rho0=2700,a=0.5,b=1.3,A=1.8e10,B=1.7e10,e0=1.6e7,e_iv=3.5e6,e_cv=1.8e7,"
    "alpha=5,beta=4,cv=790"
)


@pytest.fixture
def tool(program, tmp_path):
    def run(name, *arguments):
        command = [program.with_name(name), *arguments]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        if "without HDF5" in result.stderr or "without cairo" in result.stderr.lower():
            pytest.skip(result.stderr)
        assert result.returncode == 0, result.stderr
        return result

    return run


def test_a_file_keeps_formulas_in_a_set(query, tool, tmp_path):
    h5py = pytest.importorskip("h5py")
    tool("eos-convert", AIR, METAL, "ideal-gas", "all.h5", "--id", "1,2,3")
    points = "1e9 5 1\n2700 300 2\n1 300 3\n"
    rows = query("all.h5", "--material", "1,2,3", "--get", "P", stdin=points).stdout.split()[-3:]
    assert [float(row.split(",")[3]) for row in rows] == [2e12, 0, pytest.approx(86115)]
    assert all(row.endswith(",ok") for row in rows)
    tool("eos-convert", "all.h5:3", "table.h5")
    for name, version in [("all.h5", 2), ("table.h5", 1)]:
        with h5py.File(tmp_path / name) as file:
            assert file.attrs["libeos_format"] == version


def test_a_file_in_other_units_is_the_same_formula(query, tool):
    tool("eos-convert", AIR, "cgs.h5", "--units", "cgs")
    row = query("cgs.h5", 1000, 5, "--get", "P").stdout.split()[-1].split(",")
    assert float(row[2]) == pytest.approx(2e10, rel=1e-14)


def test_csv_has_the_samples_of_the_chosen_range(query, tool):
    assert "only samples" in tool("eos-convert", AIR + ",rho=1:4,T=10:20", "air.csv").stderr
    assert query("air.csv", 8, 20, "--get", "P").stdout.split()[-1] == "8,20,32000,above:rho"


def test_a_formula_is_checked_and_plotted(tool, tmp_path):
    report = tool("eos-table", "check", METAL).stdout
    assert "No findings" in report
    assert "evaluated exactly" in report
    assert "Recommended" not in report
    assert "pressure-falls" in tool("eos-table", "check", ROCK + ",rho=300:2700").stdout
    assert "pressure-falls" not in tool("eos-table", "check", ROCK + ",rho=2700:9000").stdout
    tool("eos-table", "plot", METAL, "--get", "cs", "--output", "cs.svg")
    assert "<svg" in (tmp_path / "cs.svg").read_text()


def test_blanks_and_fortran_numbers_are_taken(query):
    loose = "formula:Ideal-Gas, cv = 8.0D2 , gamma=1.5"
    assert query(loose, 2, 300).stdout == query(AIR, 2, 300).stdout


def test_a_formula_that_is_written_wrongly_is_shown_its_form(query):
    assert "write formula:jwl,A=1" in query("jwl,A=1", 1, 300, status=1).stderr
    assert "the formula has an empty entry" in query("formula:jwl,,A=1", 1, 300, status=2).stderr


def test_a_renamed_formula_is_saved_only_as_samples(program, query, tool, tmp_path):
    command = [program.with_name("eos-convert"), AIR, "air.h5", "--rename", "e=u"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1 and "save it as CSV" in result.stderr
    assert not (tmp_path / "air.h5").exists()
    tool("eos-convert", AIR, "air.csv", "--rename", "e=u")
    row = query("air.csv", 1, 300, "--get", "u").stdout.split()[-1].split(",")
    assert float(row[2]) == pytest.approx(800 * 300)

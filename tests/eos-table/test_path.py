"""eos-table path, and its rows in a plot."""

import io

import numpy as np
import pytest


def test_water_boils_along_an_isobar(run):
    done = run("eos-table", "path", "water", "isobar", "--from=P=101325,T=300", "--to=T=500")
    assert done.stdout.startswith("rho (kg/m^3),T (K),P (Pa),e (J/kg),flags\n")
    assert done.stdout.count(",ok\n") == 100 and not done.stderr
    rho, t, p = np.loadtxt(io.StringIO(done.stdout), delimiter=",", skiprows=1, usecols=(0, 1, 2)).T
    assert p == pytest.approx(101325, rel=1e-8) and t[-1] == 500
    boiling = t[(rho > 1) & (rho < 900)]
    assert len(boiling) > 20 and boiling == pytest.approx(373.12, abs=0.3)


def test_leaving_the_table_is_told_and_starting_outside_fails(run):
    path = ["eos-table", "path", "ideal-gas", "isotherm", "--to=rho=1e9", "--points=3"]
    done = run(*path, "--from=rho=1,T=300")
    assert [line.split(",")[-1] for line in done.stdout.split("\n")[1:4]] == [
        "ok",
        "ok",
        "above:rho",
    ]
    assert "leaves the table" in done.stderr
    assert "starts outside" in run(*path, "--from=rho=1,T=1", status=1).stderr
    assert "--from" in run(*path, status=2).stderr


@pytest.mark.parametrize("kind", [[], ["--curves=T"]])
def test_a_plot_shows_paths_in_any_units(run, tmp_path, kind):
    def plot(*more):
        run(
            "eos-table",
            "plot",
            "ideal-gas",
            "--output=a.svg",
            "--force",
            "--width=200",
            *kind,
            *more,
        )
        return (tmp_path / "a.svg").read_text().count("<path")

    ends = ["--from=rho=1e-3,T=300", "--to=rho=0.1", "--units=cgs"]
    run("eos-table", "path", "ideal-gas", "isentrope", *ends, "--output=path.csv")
    assert plot("--path=path.csv,path.csv") == plot() + 4
    run("eos-table", "plot", "ideal-gas", "--output=b.svg", "--path=none.csv", status=1)


@pytest.mark.parametrize(
    ("rows", "status", "words"),
    [
        ("", 1, "has no rows"),
        ("1,300\n,400\n2,500\n", 0, "1 of the 3 rows lack a value"),
        ("1e6,300\n2e6,500\n", 0, "no row lies within"),
    ],
)
def test_a_plot_tells_of_rows_that_it_cannot_show(run, tmp_path, rows, status, words):
    (tmp_path / "path.csv").write_text("rho,T\n" + rows)
    plot = ["plot", "ideal-gas", "--output=a.svg", "--width=200", "--path=path.csv"]
    assert words in run("eos-table", *plot, status=status).stderr
    assert (tmp_path / "a.svg").exists() == (status == 0)


@pytest.mark.parametrize(("output", "words"), [("gas.csv", "being read"), ("a.h5", "not HDF5")])
def test_a_path_is_not_written_where_it_would_do_harm(run, tmp_path, output, words):
    run("eos-convert", "ideal-gas", "gas.csv")
    before = (tmp_path / "gas.csv").read_text()
    path = ["path", "gas.csv", "isobar", "--from=P=1e5,T=300", "--to=T=400", "--force"]
    assert words in run("eos-table", *path, "--output", output, status=2).stderr
    assert (tmp_path / "gas.csv").read_text() == before and not (tmp_path / "a.h5").exists()

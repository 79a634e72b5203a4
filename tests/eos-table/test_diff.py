import math

import pytest

SI = "rho (kg/m^3),T (K),P (Pa)"
GRID = [[1, 2, 4], [10, 20]]


def product(rho, t):
    return [rho * t]


def test_a_converted_table_is_the_same(run, report):
    run("eos-convert", "ideal-gas", "gas.h5")
    for field in report("diff", "ideal-gas", "gas.h5", "--tolerance", 0)["fields"]:
        assert (field["points"], field["greatest"], field["typical"]) == (71 * 41, 0, 0)


def test_units_are_converted(run, report):
    run("eos-convert", "mie-gruneisen", "cgs.csv", "--units", "cgs,T=eV")
    fields = report("diff", "mie-gruneisen", "cgs.csv", "--tolerance", 1e-15)["fields"]
    assert [field["points"] for field in fields] == [116 * 50] * 4


def test_greatest_and_typical(run, report, table):
    a = table("a.csv", SI, GRID, product)
    b = table("b.csv", SI, GRID, lambda r, t: [r * t / (0.8 if r * t == 80 else 0.99)])
    (field,) = report("diff", a, b)["fields"]
    assert field["greatest"] == pytest.approx(0.2) and field["greatest_absolute"] == 20
    assert field["typical"] == pytest.approx(0.01, rel=0.02)
    assert field["worst"] == {"rho": 4, "T": 20}
    run("eos-table", "diff", a, b, "--tolerance", 0.21)
    assert "P differs" in run("eos-table", "diff", a, b, "--tolerance", 0.19, status=1).stderr


def test_other_grids_count_over_the_common_range(report, table):
    a = table("a.csv", SI + ",e", GRID, lambda r, t: [r * t, t])
    b = table(
        "b.csv",
        "Temp (K),density (g/cc),Press (kPa)",
        [[5, 15, 30], [0.0015, 0.003, 0.009]],
        lambda t, r: [r * t],
    )
    result = report("diff", a, b, "--tolerance", 1e-14)
    assert result["fields"][0]["points"] == 4 + 2
    assert (result["only_in_a"], result["only_in_b"]) == (["e"], [])


def test_a_spike_between_the_first_tables_nodes_is_seen(report, table):
    a = table("a.csv", SI, GRID, product)
    b = table("b.csv", SI, [[1, 2, 3, 4], [10, 20]], lambda r, t: [r * t * (1 + (r == 3))])
    assert report("diff", a, b)["fields"][0]["greatest"] == 0.5


def test_a_table_on_energy_against_one_on_temperature(report, table):
    a = table("a.csv", "rho,T,P,e", GRID, lambda r, t: [r * t, 2 * t])
    b = table("b.csv", "rho,e,P,T", [[1, 3], [10, 30, 50]], lambda r, e: [r * e / 2, e / 2])
    (field,) = report("diff", a, b, "--tolerance", 1e-14)["fields"]
    assert (field["name"], field["points"]) == ("P", 4 + 2)


def test_a_hole_in_one_table_is_a_difference(run, report, table):
    a = table("a.csv", SI, GRID, product)
    b = table("b.csv", SI, GRID, lambda r, t: [math.nan if r * t == 80 else r * t])
    assert report("diff", a, b)["fields"][0]["lone_holes"] == 1
    assert "holes" in run("eos-table", "diff", a, b, "--tolerance", 1, status=1).stderr
    run("eos-table", "diff", b, b, "--tolerance", 0)


def test_materials_of_one_file(run, table):
    a = table("a.csv", SI, GRID, product)
    b = table("b.csv", SI, GRID, lambda r, t: [2 * r * t])
    run("eos-convert", a, b, "both.h5", "--id", "1,2")
    run("eos-table", "diff", "both.h5:2", b, "--tolerance", 0)
    run("eos-table", "diff", "both.h5:1", "both.h5:2", "--tolerance", 0.4, status=1)


@pytest.mark.parametrize(
    "titles, axes, words",
    [
        (SI, [[5, 6], [10, 20]], "within the range"),
        ("rho (kg/m^3),T (K),s", GRID, "no field in common"),
        ("rho (kg/m^3),Ye,P (Pa)", GRID, "lacks"),
        ("rho (kg/m^3),T (K),P (m/s)", GRID, "cannot be converted"),
    ],
)
def test_what_cannot_be_compared_is_refused(run, table, titles, axes, words):
    a, b = table("a.csv", SI, GRID, product), table("b.csv", titles, axes, product)
    assert words in run("eos-table", "diff", a, b, status=1).stderr

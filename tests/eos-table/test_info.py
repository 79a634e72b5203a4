import shlex

import pytest


def test_describes_the_ideal_gas(report):
    info = report("info", "ideal-gas")
    rho, t = info["axes"]
    assert (rho["name"], rho["units"], rho["count"]) == ("rho", "kg/m^3", 71)
    assert (t["least"], t["greatest"]) == (10, 1e5)
    assert [field["name"] for field in info["fields"]] == ["P", "e", "s", "cs"]
    assert info["fields"][0]["greatest"] == 287.05 * 1e3 * 1e5
    assert any("gamma = 1.4" in note["text"] for note in info["notes"])


@pytest.mark.parametrize(
    "nodes, spacing",
    [
        ([1, 2, 3, 4], "even"),
        ([1, 2.154, 4.642, 10], "logarithmic"),
        ([0, 1, 10, 100], "logarithmic after 0"),
        ([-1, 2, 3, 11], "irregular"),
    ],
)
def test_spacing(report, table, nodes, spacing):
    name = table("t.csv", "x,y,f", [nodes, [1, 2]], lambda x, y: [x + y])
    assert report("info", name)["axes"][0]["spacing"] == spacing


def test_every_listed_question_is_answered(report, run):
    questions = report("info", "ideal-gas")["questions"]
    assert [q["given"] for q in questions] == ["rho,T", "rho,e", "rho,P", "rho,s", "P,T"]
    assert questions[1]["get"] == "T,cv,cp,Ks,KT,gruneisen,gamma,h,dP_drho,dP_de,safe:cs"
    for question in questions:
        run(
            "eos-query", "ideal-gas", "--given", question["given"], "--get", question["get"], 1, 300
        )


def test_computed_names_are_listed(report, run, table):
    assert report("info", "ideal-gas")["computed"] == "a,g,energy_density,cs2,relativistic:cs"
    name = table("t.csv", "rho,T,P,e,s", [[1, 2, 3]] * 2, lambda r, t: [r * t, t, 0])
    assert "Computed on request: s,a,g,cs2\n" in run("eos-table", "info", name).stdout
    assert report("info", name, "--fields=P,s")["computed"] == ""


def test_nothing_is_derived_from_unknown_units(report, table):
    name = table(
        "t.csv", "rho (g/cc),T (K),P (stone),e (J/g)", [[1, 2]] * 2, lambda r, t: [r * t, t]
    )
    assert "cs" not in report("info", name)["questions"][0]["get"].split(",")


def test_the_example_runs_as_printed(run, table):
    name = table("it's a table.csv", "x,y,f", [[1, 2, 3], [-5, -4]], lambda x, y: [x * y])
    printed = run("eos-table", "info", name, "--file-units", "x=m s").stdout
    answer = run(*shlex.split(printed.split("Try: ")[1])).stdout.splitlines()
    assert answer[0].startswith("x (m s),") and answer[1] == "2,-4,-8,ok"


def test_lists_materials_until_one_is_chosen(run, report):
    run("eos-convert", "ideal-gas", "mie-gruneisen", "two.h5", "--id", "7,9")
    listed = report("info", "two.h5")
    assert [m["id"] for m in listed["materials"]] == ["7", "9"] and "axes" not in listed
    assert "--material" in run("eos-table", "info", "two.h5").stdout
    assert report("info", "two.h5", "--material", 9)["axes"][0]["count"] == 116


def test_a_name_stays_text(report, marked_up):
    field = report("info", marked_up)["fields"][0]
    assert (field["name"], field["holes"], field["least"]) == ('<b>&"', 1, 2)


def test_control_characters_do_not_reach_the_terminal(run, report, tmp_path):
    (tmp_path / "t.csv").write_bytes(b"# caf\xe9 \x1b[2J\nx,y,f\n1,1,1\n1,2,1\n2,1,1\n2,2,1\n")
    printed = run("eos-table", "info", "t.csv").stdout
    assert "café" in printed and "\x1b" not in printed
    assert any("café" in note["text"] for note in report("info", "t.csv")["notes"])


@pytest.mark.parametrize(
    "arguments, status, words",
    [
        ([], 2, "name a command"),
        (["show", "water"], 2, "info, check, plot, path, diff"),
        (["info"], 2, "one table"),
        (["info", "absent.h5"], 1, "absent.h5"),
        (["check", "ideal-gas", "--ignore", "gaps"], 2, "fill-values"),
        (["diff", "water"], 2, "two tables"),
    ],
)
def test_wrong_use(run, arguments, status, words):
    result = run("eos-table", *arguments, status=status)
    assert words in result.stderr and result.stdout == ""


@pytest.mark.parametrize("command", [[], ["info"], ["check"], ["plot"], ["diff"]])
def test_help_starts_with_examples(run, command):
    assert run("eos-table", *command, "--help").stdout.startswith("Examples:")


def test_an_isotherm_offers_no_sound_speed(report, table):
    nodes = [range(1, 30)]
    cold = table("cold.csv", "rho,P,e", nodes, lambda rho: [rho * rho, rho])
    warm = table("warm.csv", "rho,P,e", nodes, lambda rho: [rho, 1.5])
    assert report("info", cold)["questions"][0]["get"] == "cs,Ks,gamma,h,safe:cs"
    assert report("info", warm)["questions"][0]["get"] == "h"


def test_a_node_printed_two_ways_is_one_node(report, real):
    about = report("info", real / "reos3/apjs504506t2_mrt.txt")
    assert about["axes"][0]["name"] == "rho" and about["axes"][0]["count"] == 105
    assert all(field["holes"] == 0 for field in about["fields"])
    assert any(note["key"] == "notice" and "taken as" in note["text"] for note in about["notes"])

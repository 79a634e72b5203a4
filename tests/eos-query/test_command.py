"""The command line: questions, points in, answers out, and failures."""

import csv
import os
import pty
import resource
import signal
import subprocess
import time

import numpy as np
import pytest

TITLES = "rho (g/cc),T (K),P (GPa),e (MJ/kg),flags\n"


@pytest.mark.parametrize(
    ("arguments", "row"),
    [
        ("3 15", "3,15,45,45,ok"),
        ("3.D0 1.5e1 --get=P --storage float", "3,15,45,ok"),
        ("15 3 --given Temp,density --get P", "15,3,45,ok"),
        ("-1 30 --get P", "-1,30,20,below:rho|above:T"),
        ("--get P -inf -- nan", "-inf,nan,nan,below:rho|bad-input"),
        ("8 15 --get P --outside extrapolate", "8,15,120,above:rho"),
        ("8 15 --get P --outside clamp,rho.above=nan", "8,15,nan,above:rho"),
        ("3.5 11 --get P --method nearest", "3.5,11,40,ok"),
        ("2 30 --given rho,P --get T,e", "2,30,15,45,ok"),
        ("2 50 --given rho,P --get T", "2,50,20,no-root"),
        ("3 15 --get dP/drho", "3,15,15,ok"),
        ("3 15 --get dP_de", "3,15,1,ok"),
        ("3000 15 --get P --units si", "3000,15,45000000000,ok"),
        ("3 15 --get f --names x,y,f,g", "3,15,45,ok"),
    ],
)
def test_questions(query, arguments, row):
    assert query("b.csv", *arguments.split()).stdout.splitlines()[1:] == [row]


def test_threads(query):
    result = query("b.csv", "--threads", 2, stdin="3 15\n" * 40000, status=None)
    if "OpenMP" in result.stderr:
        pytest.skip("no OpenMP in this build")
    assert result.stdout == TITLES + "3,15,45,45,ok\n" * 40000


def test_log_of_a_field_that_is_not_asked_for(query):
    row = query("b.csv", 3, 15, "--get", "P", "--log", "rho,T,P,e").stdout.splitlines()[1]
    assert float(row.split(",")[2]) == pytest.approx(45, rel=1e-14)


def test_derived_quantities_get_the_fields_they_need(query):
    row = query("b.csv", 2, 10, "--get", "h").stdout.splitlines()[1]
    assert float(row.split(",")[2]) == pytest.approx(30 + 20 / 2)


def test_flagged_points_are_counted(query):
    result = query("b.csv", stdin="1 10\n0 10\n0 30\n")
    assert result.stderr == "eos-query: 2 of 3 points flagged: 2 below:rho, 1 above:T\n"
    assert query("b.csv", 1, 10, 4, 20).stderr == ""


def test_answers_can_be_the_next_input(query):
    first = query("b.csv", 3, 15, 8, 10).stdout
    assert first == TITLES + "3,15,45,45,ok\n8,10,40,30,above:rho\n"
    assert query("b.csv", "--input", "-", stdin=first).stdout == first
    back = query("b.csv", "--given", "rho,e", "--get", "T", "--units", "si", stdin=first)
    assert back.stdout.splitlines()[1] == "3000,45000000,15,ok"
    assert query("b.csv", stdin=TITLES).stdout == TITLES


def test_numbers_read_back_to_the_same_double(query):
    values = np.random.default_rng(1).integers(0, 2**64, 60000, dtype=np.uint64).view(float)
    points = values[np.isfinite(values)][:50000].reshape(-1, 2)
    text = "".join(f"{x:.17g} {y:.17g}\n" for x, y in points)
    rows = query("b.csv", stdin=text).stdout.splitlines()
    assert np.array_equal(np.loadtxt(rows, delimiter=",", skiprows=1, usecols=(0, 1)), points)


def test_utf16_points(query, tmp_path):
    (tmp_path / "p.txt").write_bytes("T (K)\tρ (g/cm³)\r\n15\t2,5\r\n".encode("utf-16"))
    assert query("b.csv", "--input", "p.txt").stdout == TITLES + "2.5,15,37.5,45,ok\n"


def test_hdf5_points(query, tmp_path):
    h5py = pytest.importorskip("h5py")
    rho = np.linspace(1000, 4000, 40001)
    with h5py.File(tmp_path / "p.h5", "w") as file:
        file.create_dataset("Density", data=rho, compression="gzip").attrs["units"] = "kg/m^3"
        file["T"] = np.full(rho.size, 10, "i4")
        file["P"] = [1.0, 2.0]
        file["e"] = np.ones((2, 2))
    result = query("b.csv", "--input", "p.h5", status=None)
    if "without HDF5" in result.stderr:
        pytest.skip("no HDF5 in this build")
    P = np.loadtxt(result.stdout.splitlines(), delimiter=",", skiprows=1, usecols=2)
    np.testing.assert_allclose(P, rho / 100, rtol=1e-14)
    for given, words in ("rho,P", "P has 2 values"), ("rho,e", "e has 2 dimensions"):
        assert words in query("b.csv", "--input", "p.h5", "--given", given, status=1).stderr


def test_titles_stay_text(query, tmp_path):
    (tmp_path / "t.csv").write_text('"a""b",=1+1\n1,2\n3,4\n')
    rows = list(csv.reader(query("t.csv", 0).stdout.splitlines()))
    assert rows == [['a"b', "'=1+1", "flags"], ["0", "2", 'below:a"b']]


def test_logarithms_are_not_mistaken_for_values(query, tmp_path):
    (tmp_path / "t.csv").write_text("logT,logP\n0,1\n2,5\n")
    row = query("t.csv", stdin="logT\n1\n").stdout.splitlines()[1].split(",")
    assert (row[0], float(row[1])) == ("10", pytest.approx(1000))
    assert "use the name T" in query("t.csv", 1, "--given", "logT", status=1).stderr


def test_notices_go_to_standard_error(query, tmp_path):
    (tmp_path / "t.txt").write_text("1 1 1\n1 2 2\n2 1 3\n")
    result = query("t.txt", 2, 2)
    assert result.stdout == "x,y,f,flags\n2,2,nan,hole\n"
    assert "t.txt: notice: no row gives 1 of the 4 nodes" in result.stderr


def test_tables_by_name(query, tmp_path):
    assert query("water", 1000, 300, "--get", "P").stdout.startswith("rho (kg/m^3),T (K),P (Pa)")
    assert "water" in query("watr", status=1).stderr
    environment = {**os.environ, "EOS_TABLES": f"/nonexistent::{tmp_path}"}
    assert query("b", 3, 15, env=environment).stdout.endswith("3,15,45,45,ok\n")


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("", 2, "name a table"),
        ("b.csv 1", 2, "2 values (rho, T)"),
        ("b.csv 1,5 10", 2, '"1,5" is not a number'),
        ("b.csv --colour red", 2, "unknown option --colour"),
        ("b.csv --get", 2, "--get needs a value"),
        ("b.csv --threads 0", 2, "whole number"),
        ("b.csv --method spline", 2, "linear"),
        ("b.csv 1 10 --input -", 2, "not both"),
        ("b.csv 1 10 --output b.csv", 2, "being read"),
        ("b.csv 1 10 --output a.h5", 2, "CSV"),
        ("b.csv 1 10 --get Q", 1, "P, e"),
        ("b.csv --input none.txt", 1, "none.txt"),
        ("b.csv --input .", 1, "cannot read"),
        ("./none.csv 1 10", 1, "none.csv"),
        ("b.csv 1 10 --output none/a.csv", 1, "none/a.csv"),
        ("b.csv 1 10 --output /dev/full", 1, "No space left"),
        ("b.csv 1 10 8 10 --outside error", 1, "point 2 is outside the table (above:rho)"),
    ],
)
def test_failures(query, arguments, status, words):
    assert words in query(*arguments.split(), status=status).stderr


def test_help_and_version(query):
    assert query("--help").stdout.startswith("Examples:")
    assert query("--version").stdout.startswith("eos-query (libeos) ")


def test_output_is_whole_or_absent(query, tmp_path):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10000, 10000))

    old, many = tmp_path / "a.csv", "3 15\n" * 30000
    old.write_text("old")
    old.chmod(0o640)
    result = query("b.csv", "--output", old, stdin=many + "3 x\n", status=1)
    assert "standard input: line 30001" in result.stderr
    query("b.csv", "--output", old, stdin=many, status=1, preexec_fn=limit_files)
    query("b.csv", 8, 10, "--output", old, "--outside", "error", status=1)
    assert (old.read_text(), sorted(os.listdir(tmp_path))) == ("old", ["a.csv", "b.csv"])
    query("b.csv", 3, 15, "--output", old)
    assert (old.read_text(), old.stat().st_mode & 0o777) == (TITLES + "3,15,45,45,ok\n", 0o640)


def start(program, folder, *arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([program, "b.csv", *arguments], cwd=folder, bufsize=0, **pipes)


@pytest.mark.usefixtures("query")
@pytest.mark.parametrize("name", ["TERM", "INT", "HUP", "QUIT", "XCPU", "ALRM", "USR1", "RTMIN"])
def test_no_signal_leaves_a_file(program, tmp_path, name):
    """However many come: timeout sends two, and an impatient user more."""
    number = signal.Signals["SIG" + name]

    def prepare():
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        signal.signal(number, signal.SIG_DFL)

    command = [program, "b.csv", "--random", "1e12", "--output", "a.csv"]
    for _ in range(3):
        with subprocess.Popen(command, cwd=tmp_path, preexec_fn=prepare) as process:
            while len(os.listdir(tmp_path)) < 2 and process.poll() is None:
                time.sleep(0.001)
            while process.poll() is None:
                for _ in range(100):
                    os.kill(process.pid, number)
        assert (process.returncode, os.listdir(tmp_path)) == (-number, ["b.csv"])


@pytest.mark.usefixtures("query")
def test_a_harmless_signal_spoils_nothing(program, tmp_path):
    with start(program, tmp_path, "--output", "a.csv") as process:
        process.stdin.write(b"3 15\n")
        while len(os.listdir(tmp_path)) < 2 and process.poll() is None:
            time.sleep(0.01)
        for number in signal.SIGWINCH, signal.SIGCHLD, signal.SIGCONT, signal.SIGURG:
            process.send_signal(number)
    assert (tmp_path / "a.csv").read_text() == TITLES + "3,15,45,45,ok\n"


@pytest.mark.usefixtures("query")
def test_each_point_is_answered_as_it_arrives(program, tmp_path):
    with start(program, tmp_path) as process:
        signal.alarm(60)
        process.stdin.write(b"3 15\r\n")
        assert process.stdout.readline().decode() == TITLES
        assert process.stdout.readline() == b"3,15,45,45,ok\n"
        process.stdin.write(b"1 10\r\n# a pause\n")
        assert process.stdout.readline() == b"1,10,10,30,ok\n"
        signal.alarm(0)


def test_a_closed_pipe_ends_quietly(query):
    reading, writing = os.pipe()
    os.close(reading)
    assert query("b.csv", stdin="0 15\n" * 100000, stdout=writing).stderr == ""
    os.close(writing)


def test_a_terminal_gets_aligned_columns(query):
    ours, theirs = pty.openpty()
    query("b.csv", 3, 15, 1.25, 30, "--get", "P", stdout=theirs)
    shown = b""
    while shown.count(b"\n") < 4:
        shown += os.read(ours, 1000)
    os.close(ours)
    os.close(theirs)
    assert [line.rstrip() for line in shown.decode().splitlines()] == [
        " rho   T    P  flags",
        "g/cc   K  GPa",
        "   3  15   45  ok",
        "1.25  30   25  above:T",
    ]


@pytest.fixture
def library(program, tmp_path):
    """Materials 7 and -2, where P is 7 and -2 times rho T, on different grids."""
    for k, densities in ((7, (1, 4)), (-2, (1, 2, 8))):
        rows = [f"{rho},{T},{k * rho * T}\n" for rho in densities for T in (10, 20)]
        (tmp_path / f"m{k}.csv").write_text("rho,T,P\n" + "".join(rows))
    for output in (["set.h5", "--id", "7,-2"], ["named.h5"]):
        command = [program.with_name("eos-convert"), "m7.csv", "m-2.csv", *output]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        if "without HDF5" in result.stderr:
            pytest.skip("needs HDF5")
        assert result.returncode == 0, result.stderr


def test_a_name_may_end_in_its_material(query, library, tmp_path):
    assert query("set.h5:7", 2, 10).stdout.splitlines()[1] == "2,10,140,ok"
    assert "unknown material" in query("set.h5:8", 2, 10, status=None).stderr
    (tmp_path / "b.csv").rename(tmp_path / "set.h5:7")
    assert query("set.h5:7", 2, 10).stdout.splitlines()[1] == "2,10,20,30,ok"


def test_each_point_names_its_material(query, library):
    points = "material,T,rho\n7,10,2\n-2,10,6\n7,10,6\n3,10,2\n7.5,10,2\n,10,2\n4294967303,10,2\n"
    lines = query("set.h5", "--material", "7,m-2", stdin=points).stdout.splitlines()
    assert lines[:4] == [
        "rho,T,material,P,flags",
        "2,10,7,140,ok",
        "6,10,-2,-120,ok",
        "6,10,7,280,above:rho",
    ]
    assert [line.split(",", 3)[3] for line in lines[4:]] == ["nan,unknown-material"] * 4
    inverse = query("set.h5:7,-2", "--given", "rho,P", 2, -60, -2).stdout
    assert inverse.splitlines()[1] == "2,-60,-2,15,ok"
    assert "--id" in query("named.h5:m7,m-2", 2, 10, 7, status=1).stderr
    assert "one material" in query("set.h5:7,-2", "--random", 1, status=2).stderr


def test_messages_spell_options_as_the_command_line_does(query):
    said = query(
        "b.csv", "--names", "x,y,f,g", "--file-units", "x=smoot", "--units", "si", 1, 2, status=1
    ).stderr
    assert "--file-units" in said and "--fields" in said and "the option" not in said
    assert "--ion-mass does not apply" in query("b.csv", "--ion-mass", 2, 1, 2, status=2).stderr


def test_an_option_is_not_silently_undone(query):
    said = query("b.csv", 8, 30, "--outside", "rho=nan", "--outside=T=nan", status=2).stderr
    assert "--outside is given twice" in said


@pytest.mark.parametrize("units", ["eV", "degF", "keV", "mK"])
def test_a_point_on_an_edge_stays_there_in_other_units(query, tmp_path, units):
    for low, high in np.sort(np.random.default_rng(3).uniform(1, 1000, (8, 2))):
        (tmp_path / "t.csv").write_text(f"T ({units}),f (1)\n{low},1\n{high},2\n")
        result = query("t.csv", "--units", "T=MeV", stdin=f"T ({units})\n{low}\n{high}\n")
        assert [row.split(",", 1)[1] for row in result.stdout.splitlines()[1:]] == ["1,ok", "2,ok"]


def test_limits_reach_the_table_the_plan_and_the_points(query):
    assert "--limits to nodes=6" in query("b.csv", "--limits", "nodes=5", 1, 10, status=1).stderr
    cubic = ["water", "--get", "P", "--limits", "memory=1.9MB", 1, 300]
    query(*cubic)
    assert "plan needs" in query("water", "--method", "cubic", *cubic[3:], status=1).stderr
    long_line = "3" + " " * 200 + "15\n"
    assert "line=" in query("b.csv", "--limits", "line=100", stdin=long_line, status=1).stderr
    assert query("b.csv", stdin=long_line).stdout.endswith("ok\n")


def test_notices_about_the_points_are_shown(query):
    result = query("b.csv", stdin="# first second\n3 15\n")
    assert "standard input: notice:" in result.stderr and "in the order rho, T" in result.stderr


def test_an_unknown_name_is_told_what_can_be_computed(query):
    assert "the derived s, a, g," in query("b.csv", "--get", "S2", 2, 15, status=1).stderr
    message = query("b.csv", "--fields", "P", "--get", "S2", 2, 15, status=1).stderr
    assert 'unknown name "S2"' in message and " s, " not in message

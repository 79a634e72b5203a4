import functools
import importlib
from pathlib import Path

import numpy as np
import pytest

TABLES = Path(__file__).resolve().parents[2] / "tables"
ANALYTIC = ["ideal-gas", "mie-gruneisen", "saha-hydrogen"]


def of_kind(result, kind):
    return next(finding for finding in result["findings"] if finding["kind"] == kind)


@pytest.mark.parametrize("name", ANALYTIC)
def test_analytic_tables_are_clean(run, report, name):
    result = report("check", name, "--strict")
    assert result["findings"] == [] and result["skipped"] == []


def test_water_has_only_its_two_phase_region(run, report):
    (finding,) = report("check", "water")["findings"]
    assert finding["kind"] == "pressure-flat-with-density"
    assert finding["two_phase"] == finding["count"]
    assert finding["high"]["T"] == pytest.approx(647, abs=2)
    assert "two-phase" in run("eos-table", "check", "water", "--strict", status=1).stdout
    run("eos-table", "check", "water", "--strict", "--ignore", finding["kind"])


def test_sesame_pressure(report, real):
    result = report("check", real / "sesame-binary/93270littlebin")
    assert of_kind(result, "pressure-falls-with-density")["count"] == 803


def test_aneos_energy(run, report, real):
    path = real / "aneos-sesame/5-phase-water_NEW-SESAME-STD.TXT"
    assert of_kind(report("check", path), "energy-falls-with-temperature")["count"] == 203
    run("eos-convert", path, "mended.h5", "--repair", "energy")
    assert not any("energy" in f["kind"] for f in report("check", "mended.h5")["findings"])


def test_swift_sound_speed(report, real):
    result = report("check", real / "swift/SESAME_iron_2140.txt")
    assert of_kind(result, "sound-speed-not-positive")["value"] == -1000
    found = [(f["kind"], f["field"], f["value"]) for f in result["findings"]]
    assert ("fill-values", "cs", -1000) in found


def test_a_name_stays_text(report, marked_up):
    result = report("check", marked_up)
    holes = of_kind(result, "holes")
    assert (holes["field"], holes["worst"], holes["value"]) == ('<b>&"', {"x": 2, "y": 2}, None)
    assert result["estimates"][0]["field"] == '<b>&"'


def true_errors(run, name, model):
    """Gives a function from plan options to each field's errors, at random points in every cell."""
    lines = [s for s in (TABLES / f"{name}.csv").read_text().splitlines() if s[0] != "#"]
    data = np.loadtxt(lines[1:], delimiter=",")
    axes = [np.unique(data[:, a]) for a in (0, 1)]
    fields = [title.split()[0] for title in lines[0].split(",")[2:]]
    nodes = abs(data[:, 2:]).reshape(len(axes[0]), len(axes[1]), -1)
    cells = np.indices([len(axis) - 1 for axis in axes]).reshape(2, -1).repeat(2, axis=1)
    random = np.random.default_rng(3)
    points = np.column_stack([random.uniform(x[i], x[i + 1]) for x, i in zip(axes, cells)])
    exact = np.array([model(*point) for point in points])
    size = np.mean([nodes[cells[0] + i, cells[1] + j] for i in (0, 1) for j in (0, 1)], axis=0)
    text = "".join(f"{rho:.17g} {t:.17g}\n" for rho, t in points)
    positive = [field for field, values in zip(fields, data.T[2:]) if values.min() > 0]

    @functools.cache
    def measure(method, log):
        answer = run(
            "eos-query", name, "--method", method, "--log", log, "--input", "-", stdin=text
        )
        values = np.loadtxt(
            answer.stdout.splitlines()[1:], delimiter=",", usecols=range(len(fields) + 2)
        )
        return dict(zip(fields, (abs(values[:, 2:] - exact) / size).T))

    def errors(field, method, log):
        # One query serves all the fields that are in the same space.
        return measure(
            method, ",".join(",".join(positive) if n == field else n for n in log.split(","))
        )[field]

    return errors


@pytest.mark.parametrize("name", ANALYTIC)
def test_estimates_are_within_a_factor_of_three(run, report, name, monkeypatch):
    monkeypatch.syspath_prepend(TABLES / "generate")
    errors = true_errors(run, name, importlib.import_module(name.replace("-", "_")).state)
    estimates = report("check", name)["estimates"]
    assert len(estimates) >= 4 * 4 * 3
    for estimate in estimates:
        true = errors(estimate["field"], estimate["method"], estimate["log"])
        for figure, truth in (("mean", true.mean()), ("greatest", true.max())):
            # Below 1e-7 the error is that of the digits in the file.
            assert 1 / 3 < max(estimate[figure], 1e-7) / max(truth, 1e-7) < 3, (estimate, truth)


def test_cubic_is_not_recommended_over_a_plateau(report):
    water = report("check", "water")
    assert water["summary"]["method"] == "linear"
    assert any("plateau" in reason for reason in water["skipped"])
    assert report("check", "mie-gruneisen")["summary"]["method"] == "cubic"


@pytest.mark.parametrize("output", ["mended.h5", "mended.csv"])
def test_repair_records_every_change(run, report, table, tmp_path, output):
    # Long enough for the record to pass HDF5's usual limit on an attribute, 64 kB.
    axes = [range(1, 1001), [1, 2, 3, 4]]
    energy = {1: 10, 2: 30, 3: 20, 4: 40}
    name = table(
        "t.csv", "rho,T,P,e", axes, lambda r, t: [np.nan if r == t == 2 else r * t, energy[t]]
    )
    said = run("eos-convert", name, output, "--repair", "energy,holes").stderr
    assert "holes: 1 value changed" in said and "energy: 2000 values changed" in said
    row = run("eos-query", output, 2, 2).stdout.splitlines()[1].split(",")
    assert [float(value) for value in row[2:4]] == pytest.approx([4, 25], rel=1e-11)
    record = "\n".join(note["text"] for note in report("info", output)["notes"])
    if output.endswith(".csv"):
        record = (tmp_path / output).read_text()
    assert "P at rho = 2 T = 2: nan -> 4" in record.replace(",", "")
    assert record.count(": 30 -> 24.99999") == record.count(": 20 -> 25.00000") == 1000


def test_nothing_is_repaired_unasked(run, report, marked_up, tmp_path):
    run("eos-convert", marked_up, "copy.csv")
    assert of_kind(report("check", "copy.csv"), "holes")["count"] == 1
    run("eos-convert", marked_up, "bad.csv", "--repair", "energy", status=1)
    assert not (tmp_path / "bad.csv").exists()


@pytest.mark.parametrize("method", ["linear", "cubic"])
def test_clean_energy_means_that_water_inverts_without_flags(run, method):
    random = np.random.default_rng(5)
    rho = np.r_[10 ** random.uniform(-3, 3, 2000), random.uniform(1, 1200, 2000)]
    t = 273.16 * (1273 / 273.16) ** random.random(rho.size)
    query = ["eos-query", "water", "--method", method, "--input", "-"]
    text = "".join(f"{x:.17g},{y:.17g}\n" for x, y in zip(rho, t))
    rows = [row.split(",") for row in run(*query, "--get", "e", stdin=text).stdout.splitlines()[1:]]
    text = "".join(f"{row[0]},{row[2]}\n" for row in rows)
    rows = run(*query, "--given", "rho,e", "--get", "T,P,cs", stdin=text).stdout.splitlines()[1:]
    assert all(row.endswith(",ok") for row in rows)
    np.testing.assert_allclose(np.loadtxt(rows, delimiter=",", usecols=2), t, rtol=1e-12)

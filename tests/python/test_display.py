"""Tables, reports and paths at the prompt and in a notebook; docstrings; the optional extras."""

import doctest
import os
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from conftest import BUILD

import libeos
from libeos import Table, Variable

MARKUP = "<b onclick='x'>&amp;\"</td>"


def rows(thing):
    root = ElementTree.fromstring(thing._repr_html_())
    assert root.find(".//b") is None
    return [[cell.text or "" for cell in row] for row in root.iter("tr")]


def test_a_table_shows_its_ranges_and_holes(capsys):
    fields = {"P": Variable([5, np.inf, 3], "GPa", log=True), "none": [np.nan] * 3}
    table = Table({"rho": [1, 2, 4]}, fields, {"comment": "x" * 10**5})
    assert ["rho", "", "1", "4", "linear", "3"] in rows(table)
    assert ["P", "GPa", "3", "5", "log", "1"] in rows(table)
    assert ["none", "", "", "", "linear", "3"] in rows(table)
    table.info()
    assert 400 < len(capsys.readouterr().out) < 1000
    many = Table({"x": [1, 2]}, {f"f{k}": [1, 2] for k in range(100)})
    assert rows(many)[-1][0] == "(60 more)"


def test_a_files_text_stays_text(capsys):
    notes = {MARKUP: MARKUP, "control": "\x1b[2J\udcb5"}
    table = Table({MARKUP: [1, 2]}, {f"{MARKUP}2": Variable([1, np.nan], MARKUP)}, notes)
    assert rows(table)[-2:] == [[MARKUP, MARKUP], ["control", r"\x1b[2J\xb5"]]
    assert [f"{MARKUP}2", MARKUP] in [row[:2] for row in rows(table)]
    assert ["Where", f"{MARKUP} 2"] in rows(table.check())
    table.info()
    assert r"\x1b[2J" in capsys.readouterr().out


def test_a_report_tells_what_and_where():
    report = Table({"T": [1, 2, 3]}, {"e": [10, 30, 25]}).check()
    assert ["Worst", "-5 at T = 2"] in rows(report)
    lines = repr(report).splitlines()
    assert lines[:3] == [
        "libeos.Report: 1 finding, 0 cautions",
        "",
        "energy-falls-with-temperature: 1",
    ]
    report = libeos.open("ideal-gas").check()
    assert ["method", report.recommended["method"]] in rows(report)


def test_a_path_shows_its_ends_and_why_it_stopped(table):
    path = table.path("isotherm", "rho=1,T=10", "rho=9")
    shown = rows(path)
    assert shown[1] == ["0", "1", "10", "10", "1001", "ok"] and len(shown) == 14
    assert shown[-3][1:] == ["4", "10", "40", "1004", "above:rho"]
    assert shown[-1] == ["Stopped", path.message] and "Stopped" in repr(path)


def test_the_examples_in_docstrings(monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    pytest.importorskip("xarray")
    pyplot = pytest.importorskip("matplotlib.pyplot")
    options = {"extraglobs": {"libeos": libeos, "np": np}, "optionflags": doctest.ELLIPSIS}
    modules = [module for name, module in sys.modules.items() if name.split(".")[0] == "libeos"]
    results = [doctest.testmod(module, verbose=False, **options) for module in modules]
    pyplot.close("all")
    assert sum(result.attempted for result in results) > 40
    assert not any(result.failed for result in results)


def test_the_extras_are_optional():
    code = """if True:
        import libeos, sys
        table = libeos.open("ideal-gas")
        table._repr_html_(), table.plan()([1], 300)
        assert not {"xarray", "matplotlib"} & sys.modules.keys()
        sys.modules.update(xarray=None, matplotlib=None)
        table.plan()([1], 300)
        for call in table.plot, table.to_xarray:
            try:
                call()
            except ImportError as error:
                print(error)"""
    environment = {**os.environ, "PYTHONPATH": str(BUILD / "python")}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    plot, xarray = printed.splitlines()
    assert "pip install '.[plot]'" in plot and "pip install '.[xarray]'" in xarray

"""The tree keeps the shape that the architecture page describes."""

import graphlib
import re

import pytest
from compilers import ROOT

DETAIL = ROOT / "libeos/include/eos/detail"
SOURCE = ROOT / "libeos/src"
SEARCHED = [SOURCE, ROOT / "libeos/include", ROOT / "cuda"]
LAYERS = ["lane", "grid", "model", "solve", "answer", "mixture"]
PAGE = (ROOT / "docs/architecture.md").read_text()


def files(*folders):
    endings = {".c", ".h", ".cpp", ".cu", ".cuh"}
    return [path for folder in folders for path in folder.rglob("*") if path.suffix in endings]


def included(path):
    """The project's own headers that a file includes."""
    names = re.findall(r'^#include (["<])(.+)[">]', path.read_text(), re.MULTILINE)
    folders = {'"': [path.parent, *SEARCHED], "<": SEARCHED}
    places = ([folder / name for folder in folders[mark]] for mark, name in names)
    found = (next((place for place in each if place.is_file()), None) for each in places)
    return {place.resolve() for place in found if place}


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_uses_only_those_below_it(layer):
    used = {header for path in files(DETAIL / layer) for header in included(path)}
    folders = {header.parent.name for header in used if header.is_relative_to(DETAIL)}
    assert layer in folders
    assert folders <= set(LAYERS[: LAYERS.index(layer) + 1])


def test_cuda_and_the_rest_share_one_header():
    from_cuda = {header for path in files(ROOT / "cuda") for header in included(path)}
    assert {header for header in from_cuda if header.is_relative_to(SOURCE)} == {
        SOURCE / "backend/backend.h"
    }
    from_source = {header for path in files(SOURCE) for header in included(path)}
    assert not [header for header in from_source if header.is_relative_to(ROOT / "cuda")]


def test_includes_form_no_cycle():
    graph = {path: included(path) for path in files(ROOT / "libeos", ROOT / "cuda")}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) >= len(graph) > 0


def folders_used():
    """Which folders of libeos/src each one includes. The files at its top belong to none."""

    def folder(path):
        return path.relative_to(SOURCE).parts[0]

    inner = set(files(*(path for path in SOURCE.iterdir() if path.is_dir())))
    graph = {folder(path): set() for path in inner}
    for path in inner:
        graph[folder(path)] |= {folder(header) for header in included(path) & inner}
    return {name: used - {name} for name, used in graph.items()}


def test_folders_form_no_cycle():
    graph = folders_used()
    order = list(graphlib.TopologicalSorter(graph).static_order())
    assert order.index("block") < order.index("fluid") < order.index("plan")


def test_data_flows_one_way():
    graph = folders_used()
    for reading in ("io", "text", "grid", "units"):
        assert not graph[reading] & {"plan", "block", "backend", "cpu"}, reading
    assert graph["cpu"] == {"backend"}
    assert not graph["backend"]


def test_the_page_names_files_and_functions_that_exist():
    quoted = re.findall(r"`([^`\n]+)`", re.sub(r"```.*?```", "", PAGE, flags=re.DOTALL))
    paths = [word for word in quoted if "/" in word and " " not in word]
    names = [word for word in quoted if re.fullmatch(r"\w+_\w+", word)]
    assert paths and names
    for path in paths:
        assert any((folder / path).exists() for folder in (ROOT, DETAIL, *SEARCHED)), path
    sources = [*files(*SEARCHED), ROOT / "tests/CMakeLists.txt"]
    words = {word for path in sources for word in re.findall(r"\w+", path.read_text())}
    assert not set(names) - words


def test_the_page_shows_the_reference_lookup():
    (shown,) = re.findall(r"```c\n(.*?)```", PAGE, re.DOTALL)
    assert shown in (ROOT / "tests/core/reference.c").read_text()

"""Other people's tables, against values that SciPy and separate readers gave."""

import io
import itertools
import os
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

pytest.importorskip("h5py")
if "EOS_REAL_TABLES" not in os.environ:
    pytest.skip("EOS_REAL_TABLES is not set", allow_module_level=True)

ROOT = Path(os.environ["EOS_REAL_TABLES"])


def largest_corner(table, field, points):
    cells = [
        np.clip(np.searchsorted(table[axis], points[axis], "right") - 1, 0, len(table[axis]) - 2)
        for axis in table.axes
    ]
    corners = itertools.product(*[(cell, cell + 1) for cell in cells])
    return np.max([abs(table[field][corner]) for corner in corners], axis=0)


@pytest.mark.parametrize("path", sorted(ROOT.glob("expected/*.csv")), ids=lambda path: path.stem)
def test_expected_values(tools, path):
    source = ROOT / "tables" / path.stem.replace("--", "/")
    expected = np.genfromtxt(path, delimiter=",", names=True)
    table = tools.load(source)
    fields = [name for name in expected.dtype.names if name not in table.axes]
    assert len(table.axes) + len(fields) == len(expected.dtype.names) > len(table.axes)
    np.savetxt("points.txt", np.transpose([expected[axis] for axis in table.axes]), fmt="%.17g")
    tools.convert(source, "table.csv", "--fields", ",".join(fields))

    answers = []
    for file in (source, "loaded.h5", "table.csv"):
        options = ["--input=points.txt", "--log=none", "--get", ",".join(fields)]
        output = tools.run("eos-query", file, *options).stdout
        columns = range(len(table.axes), len(table.axes) + len(fields))
        answers.append(
            np.loadtxt(io.StringIO(output), delimiter=",", skiprows=1, usecols=columns, ndmin=2).T
        )
    for field, values in zip(fields, answers[0], strict=True):
        assert np.all(
            abs(values - expected[field]) <= 1e-10 * largest_corner(table, field, expected)
        )
    assert_array_equal(answers[1:], [answers[0]] * 2)


def test_iron_agrees_between_sesame_and_swift(tools):
    sesame = tools.load(ROOT / "tables/sesame-binary/ses2141_2140A.dat", "--units=si")
    swift = tools.load(ROOT / "tables/swift/SESAME_iron_2140.txt", "--units=si")
    for name in ("rho", "T", "P", "e"):
        assert sesame.attrs[name]["units"] == swift.attrs[name]["units"]
        assert_allclose(sesame[name], swift[name], rtol=1e-8, err_msg=name)

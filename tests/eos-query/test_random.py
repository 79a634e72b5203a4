"""eos-query --random."""

import io

import numpy as np
import pytest
from scipy import stats


def columns(result):
    assert all(line.endswith(",ok") for line in result.stdout.splitlines()[1:])
    text = io.StringIO(result.stdout.replace(",ok", ""))
    return np.loadtxt(text, delimiter=",", skiprows=1).T


def test_every_cell_is_equally_likely(query):
    rho, T, P = columns(query("b.csv", "--random", "5e4", "--seed", 1, "--get", "P"))
    assert len(rho) == 50_000 and np.allclose(P, rho * T, rtol=1e-14, atol=0)
    assert stats.kstest(rho, lambda x: np.interp(x, [1, 2, 4], [0, 0.5, 1])).pvalue > 0.001
    assert stats.kstest(T, stats.uniform(10, 10).cdf).pvalue > 0.001
    assert abs(np.corrcoef(rho, T)[0, 1]) < 0.02


def test_the_points_depend_on_the_seed_alone(query):
    common = ("b.csv", "--random", 40_000, "--seed", 2**64 - 1)
    rho, T, P, _ = columns(query(*common))
    assert np.array_equal(columns(query(*common, "--given", "T,rho", "--get", "e"))[:2], [T, rho])
    inverse = columns(query(*common, "--given", "P,rho", "--get", "T"))
    assert np.array_equal(inverse[:2], [P, rho]) and np.allclose(inverse[2], T, rtol=1e-14, atol=0)
    assert np.array_equal(columns(query(*common, "--given", "rho", "--get", "max(P)"))[0], rho)
    assert not np.isin(columns(query("b.csv", "--random", 9))[0], rho).any()


def test_a_gpu_gives_the_same_points(query):
    common = ("water", "--random", 50_000, "--seed", 3, "--given", "rho,e", "--get", "T,P")
    result = query(*common, "--device", "cuda", status=None)
    if "without CUDA" in result.stderr or "no GPU" in result.stderr:
        pytest.skip(result.stderr.strip())
    assert result.returncode == 0, result.stderr
    assert result.stdout.splitlines() == query(*common).stdout.splitlines()


@pytest.mark.parametrize(
    "words",
    [
        *(f"--random {count}" for count in ("0", "-1", "1.5", "nan", "1e99", "many")),
        *(f"--random 1 --seed {seed}" for seed in ("-1", "1.5", "x", 2**64)),
        *("--seed 1", "--random 1 2 15", "--random 1 --input b.csv"),
    ],
)
def test_wrong_usage(query, words):
    result = query("b.csv", *words.split(), status=2)
    assert "--random" in result.stderr or "--seed" in result.stderr
    assert not result.stdout


@pytest.mark.parametrize("given", ["P,s", "h,P"])
def test_a_pair_is_given_at_the_same_states(query, given):
    common = ("ideal-gas", "--random", 100, "--seed", 3)
    states = columns(query(*common, "--get", "P"))[:2]
    found = columns(query(*common, "--given", given, "--get", "rho,T"))[2:4]
    np.testing.assert_allclose(found, states, rtol=1e-9)

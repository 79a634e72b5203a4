"""Vectors and random numbers."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

import libeos
from libeos import vec
from libeos.random import Generator


def length(a):
    return np.sqrt((a * a).sum(-1))


FORMULAS = {
    "add": ("ab", lambda a, b: a + b),
    "sub": ("ab", lambda a, b: a - b),
    "mul": ("ab", lambda a, b: a * b),
    "scale": ("as", lambda a, s: s * a),
    "lerp": ("abs", lambda a, b, s: a + s * (b - a)),
    "axpy": ("sab", lambda s, a, b: s * a + b),
    "square": ("a", lambda a: a * a),
    "square_plus_one": ("a", lambda a: a * a + 1),
    "times_successor": ("a", lambda a: a * (a + 1)),
    "dot": ("ab", lambda a, b: (a * b).sum(-1)),
    "cross": ("ab", np.cross),
    "norm": ("a", length),
    "normalize": ("a", lambda a: a / length(a)[..., None]),
    "distance": ("ab", lambda a, b: length(a - b)),
    "cos_angle": ("ab", lambda a, b: (a * b).sum(-1) / length(a) / length(b)),
    "triangle_area": ("abc", lambda a, b, c: length(np.cross(b - a, c - a)) / 2),
}


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_operations_follow_their_formulas(kind, dtype):
    arrays = dict(zip("abc", np.random.default_rng(5).uniform(-1, 1, (3, 7, 37, 3)).astype(dtype)))
    for name, (letters, formula) in FORMULAS.items():
        found = getattr(vec, name)(*(0.25 if k == "s" else kind.put(arrays[k]) for k in letters))
        expected = formula(
            *(0.25 if k == "s" else arrays[k].astype(np.longdouble) for k in letters)
        )
        assert type(found) is kind.type and kind.get(found).dtype == dtype
        assert tuple(found.shape) == expected.shape
        assert abs(kind.get(found) - expected).max() < 8 * np.finfo(dtype).eps, name


def test_reductions(kind):
    values = kind.put(np.arange(1, 1001, dtype=np.float32).reshape(10, 100))
    assert (vec.sum(values), vec.min(values), vec.max(values)) == (500500, 1, 1000)
    assert (vec.sum(kind.put(np.ones(0))), vec.min(kind.put(np.ones(0)))) == (0, np.inf)


def test_vectors_broadcast_and_fill_out(copying_kind):
    kind = copying_kind
    a, out = kind.put([[3, 4], [5, 12]]), kind.put(np.zeros(4))
    assert_array_equal(kind.get(vec.cross(a, kind.put([1.0, 0]))), [-4, -12])
    assert_array_equal(kind.get(vec.add(a, 1)), [[4, 5], [6, 13]])
    vec.norm(a, out=out[::2])
    assert_array_equal(kind.get(out), [5, 0, 13, 0])
    vec.square(out[:-1], out=out[1:])
    assert_array_equal(kind.get(out), [5, 25, 0, 169])
    assert vec.sum(out[::2]) == 5


def test_extreme_and_wrong_vectors():
    assert vec.norm([3e200, 4e200]) == pytest.approx(5e200)
    for a, b in ((np.ones((2, 5)),) * 2, (np.ones(3), np.ones(1)), (np.ones(3), 1)):
        with pytest.raises(ValueError, match="components"):
            vec.dot(a, b)
    with pytest.raises(ValueError, match=r"needs \(2,\)"):
        vec.norm(np.ones((2, 3)), out=np.ones((2, 3)))
    with pytest.raises(TypeError, match="must be float64"):
        vec.square(np.ones(2), out=np.ones(2, np.float32))


def test_philox_gives_the_published_words():
    assert Generator(0).uint32(4).tolist() == [0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8]


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize(
    ("draw", "law"),
    [
        ("uniform", stats.uniform(2, 3)),
        ("log_uniform", stats.loguniform(2, 5)),
        ("normal", stats.norm(2, 5)),
    ],
)
def test_distributions(draw, law, dtype):
    values = getattr(Generator(6), draw)(2, 5, (100, 200), dtype=dtype)
    assert values.shape == (100, 200) and values.dtype == dtype
    assert stats.kstest(values.ravel(), law.cdf).pvalue > 0.001


@pytest.mark.parametrize("generator", ["philox", "mtgp32"])
def test_every_device_draws_the_same(kind, generator):
    try:
        host = Generator(7, generator=generator)
    except libeos.UnavailableError as error:
        pytest.skip(str(error))
    other = Generator(7, generator=generator, device=kind.device)
    drawn = other.normal(size=(3, 1001), like=kind.put([1.0]))
    assert type(drawn) is kind.type
    assert_array_equal(kind.get(drawn), host.normal(size=(3, 1001)))
    out = kind.put(np.zeros(99, np.float32))
    assert other.uniform(out=out) is out
    assert_array_equal(kind.get(out), host.uniform(size=99, dtype="f4"))
    state, expected = other.save(), other.uint32(5)
    host.uint32(3)
    host.restore(state)
    assert_array_equal(host.uint32(5), expected)


def test_skipping_subsequences_and_strided_out():
    words, skipped = Generator(8).uint32(12), Generator(8, offset=3)
    skipped.skip(4)
    out = np.zeros(10, np.uint32)
    skipped.uint32(out=out[::2])
    assert_allclose(out[::2], words[7:], rtol=0)
    assert not out[1::2].any()
    assert (Generator(8, subsequence=1).uint32(12) != words).all()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Generator(-1), ValueError, "seed is -1"),
        (lambda: Generator(1.5), TypeError, "integer"),
        (lambda: Generator().uniform(), TypeError, "size or out"),
        (lambda: Generator().uniform(size=-1), ValueError, "size is -1"),
        (lambda: Generator().uniform(size=1, dtype=int), TypeError, "float64 or float32"),
        (lambda: Generator().log_uniform(0, 1, 3), ValueError, "low|positive"),
        (lambda: Generator().restore(b"nonsense"), ValueError, "48 bytes"),
        (lambda: Generator().mtgp32(1, 1), libeos.Error, "(?i)mtgp32"),
    ],
)
def test_wrong_draws(call, error, words):
    with pytest.raises(error, match=words):
        call()

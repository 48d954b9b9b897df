"""Sobol's sequence, against SciPy's."""

import pickle

import numpy as np
import pytest
from scipy import special
from scipy.stats import qmc

from isorand import Sobol


@pytest.mark.parametrize(("d", "n"), [(1, 4096), (3, 1024), (37, 65_536), (21_201, 64)])
def test_plain_points_are_scipys(d, n, device):
    expected = qmc.Sobol(d, scramble=False).random(n)
    for dtype in ("f64", "f32"):
        assert np.array_equal(
            Sobol(d, scramble=False, device=device).random(n, dtype=dtype), expected
        )


def test_skipping_lands_where_scipys_does(device):
    theirs = qmc.Sobol(5, scramble=False).fast_forward(3_000_001)
    assert np.array_equal(
        Sobol(5, scramble=False, device=device).advance(3_000_001).random(777), theirs.random(777)
    )


@pytest.mark.parametrize("dtype", ["f32", "f64"])
@pytest.mark.parametrize("method", ["random", "standard_normal"])
def test_fills_continue_one_another_across_pickles_and_devices(method, dtype, device):
    start = 2**40 - 100
    whole = getattr(Sobol(7, 3).advance(start), method)(5000, dtype=dtype)
    sobol = Sobol(7, 3, device=device).advance(start)
    first = getattr(sobol, method)(33, dtype=dtype)
    rest = getattr(pickle.loads(pickle.dumps(sobol)), method)(4967, dtype=dtype)
    assert np.concatenate([first, rest]).tobytes() == whole.tobytes()


def test_scrambled_points_are_still_a_net(device):
    points = np.asarray(Sobol(40, 1, device=device).random(1024))
    assert (np.sort((points * 1024).astype(int), axis=0) == np.arange(1024)[:, None]).all()
    for bits in range(11):
        boxes = (points[:, :2] * [2**bits, 2 ** (10 - bits)]).astype(int)
        assert len(np.unique(boxes, axis=0)) == 1024
    assert not np.isin(points, Sobol(40, 2).random(1024)).any()


def test_a_scramble_makes_each_point_uniform():
    points = np.array([Sobol(2, seed).advance(5).random()[0] for seed in range(2000)])
    counts = np.histogram2d(*points.T, bins=4, range=[[0, 1]] * 2)[0]
    assert special.chdtrc(15, ((counts - 125) ** 2 / 125).sum()) > 1e-5


def test_normals_are_the_quantiles_of_the_points(device):
    points = Sobol(9, 1).random(4096)
    # An f32 is the quantile of the middle of the point's cell of 2^-32.
    middles = (np.floor(points * 2**32) + 0.5) / 2**32
    for dtype, at, tolerance in [("f64", points, 1e-11), ("f32", middles, 2e-6)]:
        normals = Sobol(9, 1, device=device).standard_normal(4096, dtype=dtype)
        np.testing.assert_allclose(normals, special.ndtri(at), rtol=tolerance, atol=tolerance)
        assert np.isfinite(
            Sobol(3, scramble=False, device=device).standard_normal(8, dtype=dtype)
        ).all()


def test_out_may_have_any_strides():
    out, sobol = np.empty((3, 50), np.float32).T, Sobol(3, 1)
    assert sobol.random(out=out) is out and sobol.position == 50
    assert np.array_equal(out, Sobol(3, 1).random(50, dtype="f32"))


def test_refusals_move_nothing():
    for d in (0, 21_202):
        with pytest.raises(ValueError, match="from 1 to 21201 dimensions"):
            Sobol(d)
    sobol = Sobol(2, 1).advance(2**64 - 1)
    with pytest.raises(ValueError, match="end"):
        sobol.random(2)
    with pytest.raises(TypeError, match="no int32 form"):
        sobol.random(1, dtype="i32")
    with pytest.raises(ValueError, match="rows of 2"):
        sobol.random(out=np.empty((1, 3)))
    assert sobol.random().shape == (1, 2) and sobol.position == 2**64

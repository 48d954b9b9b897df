"""A shard holds what the whole array would."""

import numpy as np
import pytest
from placing import placed

from isorand import default_rng

SHAPE = (24, 1001)
DRAWS = {
    "bits": lambda rng, **where: rng.bits(dtype="uint8", **where),
    "normal": lambda rng, **where: rng.normal(1, 2, dtype="f32", **where),
    "integers": lambda rng, **where: rng.integers(3e9, endpoint=True, **where),
    "gamma": lambda rng, **where: rng.standard_gamma(0.7, **where),
    "poisson": lambda rng, **where: rng.poisson(40, **where),
}


@pytest.mark.parametrize("axis", [0, 1])
@pytest.mark.parametrize("count", [1, 3, 8])
@pytest.mark.parametrize("name", DRAWS)
def test_shards_join_to_the_whole_at_each_step(name, count, axis, device):
    whole, parts = default_rng(1), np.array_split(range(SHAPE[axis]), count)
    ranks = [default_rng(1, device=device) for _ in parts]
    boxes = [(*[slice(None)] * axis, slice(part[0], part[-1] + 1)) for part in parts]
    for _ in range(2):
        shards = [rng.shard(SHAPE, box) for rng, box in zip(ranks, boxes, strict=True)]
        joined = np.concatenate([np.asarray(DRAWS[name](shard)) for shard in shards], axis)
        assert np.array_equal(joined, DRAWS[name](whole, size=SHAPE))
    assert {rng.position for rng in ranks} == {whole.position}


@pytest.mark.parametrize(
    "box",
    [
        np.s_[...],
        np.s_[()],
        np.s_[2],
        np.s_[-1, 2, 3],
        np.s_[..., 4],
        np.s_[1:, ..., -3:99:2],
        np.s_[:, np.int64(1)],
        np.s_[3:1],
        np.s_[9:, :, 7:],
    ],
    ids=str,
)
def test_slices_are_numpys(box, device):
    rng, expected = default_rng(2, device=device), default_rng(2).random((4, 5, 6))[box]
    shard = rng.shard([4, 5, 6], box)
    assert shard.shape == expected.shape
    assert np.array_equal(np.asarray(shard.random()), expected)
    assert rng.position == 120


def test_parameters_may_be_the_wholes_or_the_boxs(device):
    loc, scale = np.arange(24.0)[:, None], np.linspace(1, 2, 1001)
    expected = default_rng(3).normal(loc, scale)[5:9, 100::3]
    for own in [(loc, scale), (loc[5:9], scale[100::3])]:
        shard = default_rng(3, device=device).shard(SHAPE, np.s_[5:9, 100::3])
        out = placed(np.empty(shard.shape[::-1]), device).T
        assert shard.normal(*(placed(array, device) for array in own), out=out) is out
        assert (out == placed(expected, device)).all()


def test_a_box_of_an_exabyte_costs_little(device):
    corner = default_rng(4, device=device).shard((1e9, 1e9), np.s_[-1, -5:]).random()
    assert np.array_equal(np.asarray(corner), default_rng(4).advance(10**18 - 5).random(5))


def test_a_table_fills_consecutive_rows(device):
    rows = default_rng(5, device=device).shard(SHAPE, np.s_[3:7]).poisson(99, method="table")
    assert np.array_equal(np.asarray(rows), default_rng(5).poisson(99, SHAPE, method="table")[3:7])


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda rng: rng.shard((4, 5), np.s_[::-1]), ValueError, "positive"),
        (lambda rng: rng.shard((4, 5), 4), IndexError, "outside axis 0"),
        (lambda rng: rng.shard((4, 5), np.s_[1, 2, 3]), IndexError, "too many"),
        (lambda rng: rng.shard((4, 5), [1, 2]), TypeError, "slices"),
        (lambda rng: rng.shard((4, 5), np.s_[..., ...]), TypeError, "one ..."),
        (lambda rng: rng.shard((4, -5), 0), ValueError, "negative"),
        (lambda rng: rng.shard((2**32, 2**31), 0), ValueError, r"2\^63"),
        (lambda rng: rng.shard((4, 5), 0).random(4), ValueError, "shard has shape"),
        (lambda rng: rng.shard((4, 5), 0).random(out=np.empty(4)), ValueError, "shard has shape"),
        (lambda rng: rng.shard((4, 5), 0).normal(0, -1), ValueError, "scale"),
        (lambda rng: rng.shard((4, 5), 0).normal([1, 2]), ValueError, "loc has shape"),
        (
            lambda rng: rng.shard((4, 5), np.s_[:, 0]).poisson(4, method="table"),
            ValueError,
            "shard",
        ),
    ],
)
def test_a_refusal_names_its_cause_and_moves_nothing(call, error, message):
    rng = default_rng(1)
    with pytest.raises(error, match=message):
        call(rng)
    assert rng.position == 0


@pytest.mark.gpu
@pytest.mark.parametrize("step", [1, -1])
def test_more_long_rows_than_a_grid_has_in_a_padded_array(step):
    cupy = pytest.importorskip("cupy")
    rows, width = 66_000, 4099
    padded = cupy.zeros((rows, width + 2), np.float32)
    out = padded[::step, 1:-1]
    whole = default_rng(1).random(out=cupy.empty((rows, width + 5), np.float32))
    default_rng(1).shard(whole.shape, np.s_[:, 3:-2]).random(out=out)
    assert (out == whole[:, 3:-2]).all()
    default_rng(1).random(out=out)
    assert (out.ravel() == whole.ravel()[: out.size]).all()
    assert not padded[:, :: width + 1].any()

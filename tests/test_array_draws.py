"""Permutations, samples and rows: their arguments, and where they run."""

import tracemalloc

import numpy as np
import pytest
from placing import placed

from isorand import default_rng

P = [0.1, 0.0, 0.2, 0.3, 0.4]
COV = [[2, 1], [1, 3]]
DRAWS = {
    "small permutation": lambda rng: rng.permutation(1024),
    "large permutation": lambda rng: rng.permutation(100_003, dtype="i32"),
    "choice": lambda rng: rng.choice(7, (30, 2)),
    "subset": lambda rng: rng.choice(10**12, 50, replace=False),
    "weighted": lambda rng: rng.choice(5, 100_001, p=P),
    "weighted subset": lambda rng: rng.choice(5, 4, replace=False, p=P),
    "poisson table": lambda rng: rng.poisson(500, 100_001, method="table", dtype="i32"),
    "multinomial": lambda rng: rng.multinomial(1000, P, (50, 3)),
    "multinomials": lambda rng: rng.multinomial([[5], [5000]], [P, P[::-1], P], (50, 2, 3)),
    "dirichlet": lambda rng: rng.dirichlet([0.5, 0, 3], 1001),
    "small dirichlet": lambda rng: rng.dirichlet([0.01, 0.02], 1001, dtype="f32"),
    "multivariate_normal": lambda rng: rng.multivariate_normal([1, 2], COV, 1001),
}


@pytest.mark.parametrize("name", DRAWS)
def test_each_moves_the_position_by_its_size_and_agrees_with_the_cpu(name, device):
    rng = default_rng(4, device=device).advance(5)
    values = np.asarray(DRAWS[name](rng))
    assert rng.position == 5 + values.size
    assert values.tobytes() == DRAWS[name](default_rng(4).advance(5)).tobytes()
    assert values.tobytes() != np.asarray(DRAWS[name](rng.advance(1))).tobytes()


@pytest.mark.parametrize("n", [0, 1, 2, 1024, 1025, 65_537])
def test_a_permutation_has_every_index_once(n, device):
    assert np.array_equal(np.sort(default_rng(1, device=device).permutation(n)), np.arange(n))


@pytest.mark.parametrize("axis", [0, 1, -1])
@pytest.mark.parametrize("dtype", ["u1", "f2", "f4", "i8"])
def test_arrays_are_put_in_the_order_of_the_permutation(axis, dtype, device):
    whole = np.arange(5 * 14 * 3).reshape(5, 14, 3).astype(dtype)
    on_device = placed(whole.copy(), device)
    order = default_rng(1).permutation(whole[:, ::2].shape[axis])
    expected = whole[:, ::2].take(order, axis)
    assert np.array_equal(default_rng(1).permutation(on_device[:, ::2], axis), expected)

    default_rng(1).shuffle(on_device[:, ::2], axis)
    whole[:, ::2] = expected
    assert on_device.tolist() == whole.tolist()


def test_lists_and_objects_are_shuffled_and_chosen():
    items = [str(number) for number in range(10)]
    expected = [items[index] for index in default_rng(1).permutation(10)]
    assert default_rng(1).permutation(items).tolist() == expected
    assert default_rng(1).choice(items, replace=False) == expected[0]
    default_rng(1).shuffle(items)
    assert items == expected


def test_a_mask_moves_with_its_values():
    items = np.ma.masked_less(np.arange(20), 5)
    default_rng(1).shuffle(items)
    assert np.array_equal(items.mask, default_rng(1).permutation(20) < 5)


@pytest.mark.parametrize("keywords", [{}, {"replace": False}, {"p": P}, {"p": P, "replace": False}])
def test_a_sample_of_an_array_is_that_of_its_indices(keywords, device):
    items = np.arange(30.0).reshape(3, 5, 2)
    expected = items.take(default_rng(1).choice(5, (2, 2), **keywords), 1)
    sample = default_rng(1).choice(placed(items, device), (2, 2), axis=1, **keywords)
    assert np.array_equal(sample, expected)
    out = placed(np.empty_like(expected), device)
    assert default_rng(1).choice(items, axis=1, out=out, **keywords) is out
    assert out.tolist() == expected.tolist()


@pytest.mark.parametrize(
    "call",
    [
        lambda rng: rng.choice(5),
        lambda rng: rng.choice(5, p=P),
        lambda rng: rng.choice(5, ()),
        lambda rng: rng.choice(0, 0),
        lambda rng: rng.choice([], (2, 0)),
        lambda rng: rng.choice(COV),
        lambda rng: rng.multinomial(3, P),
        lambda rng: rng.multinomial([[3], [4]], [P, P, P]),
        lambda rng: rng.multinomial([3, 4], P, (5, 2)),
        lambda rng: rng.multinomial(np.zeros(0, int), P),
        lambda rng: rng.dirichlet([1, 2], (4, 3)),
        lambda rng: rng.multivariate_normal([0, 0], COV, 0),
        lambda rng: rng.multivariate_normal([0, 0], [[1, 1], [1, 1]]),
    ],
)
def test_shapes_and_types_are_numpys(call):
    ours, theirs = np.asarray(call(default_rng(1))), np.asarray(call(np.random.default_rng(1)))
    assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype)


def test_a_few_of_very_many_need_no_memory_for_the_rest():
    tracemalloc.start()
    sample = default_rng(1).choice(1e8, 10, replace=False)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(set(sample)) == 10 and peak < 100_000
    # No machine could hold this population.
    assert len(set(default_rng(1).choice(2**62, 10, replace=False))) == 10


def test_rows_continue_one_another_and_fill_any_strides(device):
    whole, rng = default_rng(1).dirichlet([1, 2, 3], 20), default_rng(1)
    out = placed(np.zeros((3, 20)), device).T
    rng.dirichlet([1, 2, 3], out=out[:7])
    rng.dirichlet([1, 2, 3], 13, out=out[7:])
    assert out.tolist() == whole.tolist()


def test_bytes_are_the_stream_of_uint8():
    rng = default_rng(1)
    assert rng.bytes(3) + rng.bytes(0) + rng.bytes(30) == default_rng(1).bits(33, "uint8").tobytes()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda rng: rng.choice(3, 4, replace=False), "cannot take 4 of 3"),
        (lambda rng: rng.choice(5, 5, replace=False, p=P), "only 4 of p"),
        (lambda rng: rng.choice(4, p=P), "p has 5 elements"),
        (lambda rng: rng.choice(2, p=[1, 1]), "sum to 1"),
        (lambda rng: rng.choice(2, p=[2, -1]), r"p\[1\] is -1"),
        (lambda rng: rng.choice(2, p=[np.nan, 1]), r"p\[0\] is NaN"),
        (lambda rng: rng.choice([]), "cannot be empty"),
        (lambda rng: rng.choice([1.0, 2.0], 3, out=np.empty(4)), "out must have shape"),
        (lambda rng: rng.permutation(COV, axis=2), "axis 2"),
        (lambda rng: rng.permutation(2**31 + 1, dtype="i32"), "overflow"),
        (lambda rng: rng.shuffle(np.broadcast_to(1, 4)), "read-only"),
        (lambda rng: rng.multinomial(3, [0.9, 0.9, 0]), "pvals"),
        (lambda rng: rng.multinomial([3, 4], P, 3), "shape"),
        (lambda rng: rng.multinomial([3, -4], P), "n must"),
        (lambda rng: rng.dirichlet([1, -1]), r"alpha\[1\]"),
        (lambda rng: rng.dirichlet([1, 1], out=np.empty((2, 3))), "rows of 2"),
        (lambda rng: rng.multivariate_normal([0, 0], [[1, 2], [2, 1]]), "semidefinite"),
        (lambda rng: rng.multivariate_normal([0], COV), "cov must have shape"),
        (lambda rng: rng.poisson([1, 2], method="table"), "one number"),
    ],
)
def test_a_refusal_names_its_cause_and_moves_nothing(call, message):
    rng = default_rng(1)
    with pytest.raises(ValueError, match=message):
        call(rng)
    assert rng.position == 0


def test_a_multinomial_row_follows_its_own_parameters(device):
    n, pvals = np.array([[0], [7], [10**6]]), np.array([P, P[::-1]])
    rows = np.asarray(default_rng(6, device=device).multinomial(n, pvals, (4, 3, 2)))
    for index in np.ndindex(4, 3, 2):
        alone = default_rng(6).advance(np.ravel_multi_index(index, (4, 3, 2)) * len(P))
        assert np.array_equal(rows[index], alone.multinomial(n[index[1], 0], pvals[index[2]]))


def test_a_changed_covariance_is_factored_anew():
    cov = np.array([[1.0, 0.5], [0.5, 1.0]])
    first = default_rng(1).multivariate_normal([0, 0], cov, 9)
    cov *= 4
    assert np.array_equal(default_rng(1).multivariate_normal([0, 0], cov, 9), 2 * first)
    normals = default_rng(1).standard_normal((9, 2))
    assert np.allclose(first, normals @ np.linalg.cholesky(cov / 4).T, rtol=1e-12)

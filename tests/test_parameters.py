"""Parameters as NumPy takes them: its signatures, its edge cases and its broadcasting."""

from fractions import Fraction

import ml_dtypes
import numpy as np
import pytest
from placing import placed

from isorand import default_rng

# For each parameter, three values that between them take each of the algorithm's branches.
GRIDS = {
    "uniform": ([-1, 0, 2], [2, 3.5, 1e6]),
    "normal": ([-1, 0, 2], [0, 1, 3]),
    "truncated_normal": ([-np.inf, 0.5, 6], [7, 9, np.inf]),
    "lognormal": ([-1, 0, 2], [0, 1, 3]),
    "exponential": ([0, 1, 3],),
    "gamma": ([0, 0.3, 2.5], [0, 1, 2]),
    "standard_gamma": ([1, 0.3, 2.5],),
    "chisquare": ([0.5, 2, 70],),
    "beta": ([0.01, 1, 3], [0.2, 1, 40]),
    "standard_t": ([1, 2, 30],),
    "f": ([1, 2, 30], [1.5, 4, 9]),
    "laplace": ([-1, 0, 2], [0, 1, 3]),
    "logistic": ([-1, 0, 2], [0, 1, 3]),
    "gumbel": ([-1, 0, 2], [0, 1, 3]),
    "cauchy": ([-1, 0, 2], [0, 1, 3]),
    "weibull": ([0, 1, 2.5],),
    "pareto": ([0.5, 1, 3],),
    "rayleigh": ([0, 1, 3],),
    "triangular": ([-3, -1, 0], [0, 0.5, 1], [1, 2, 5]),
    "integers": ([-(2**62), -5, 0], [1, 3_000_000_000, 2**62 + 1]),
    "bernoulli": ([0, 0.3, 1],),
    "poisson": ([0, 4, 500],),
    "binomial": ([0, 20, 10_000], [0.3, 0.9, 1]),
    "geometric": ([1e-4, 0.3, 1],),
    "negative_binomial": ([0.5, 5, 200], [0.01, 0.5, 1]),
}
NUMPYS = [name for name in GRIDS if hasattr(np.random.Generator, name)]


def column(values, axis):
    return np.reshape(values, (3,) + (1,) * axis)


@pytest.mark.parametrize("name", GRIDS)
def test_each_element_gets_the_value_of_its_own_parameters(name, device):
    grid, shape = GRIDS[name], (37, 3, 3, 3)
    arrays = [placed(column(values, axis), device) for axis, values in enumerate(grid)]
    rng = default_rng(5, device=device).advance(3)
    values = np.asarray(getattr(rng, name)(*arrays, size=shape))
    assert rng.position == 3 + values.size
    for index in np.ndindex(*[3] * len(grid)):
        numbers = [options[i] for options, i in zip(grid, index, strict=True)]
        plain = getattr(default_rng(5).advance(3), name)(*numbers, size=shape)
        own = (..., *reversed(index))
        assert values[own].tobytes() == plain[own].tobytes(), numbers


@pytest.mark.parametrize("name", NUMPYS)
def test_shapes_and_types_are_numpys(name):
    grid = GRIDS[name]
    for arguments in ([values[1] for values in grid], map(column, grid, range(3))):
        arguments = list(arguments)
        ours, theirs = (
            getattr(source, name)(*arguments)
            for source in (default_rng(1), np.random.default_rng(1))
        )
        assert np.shape(ours) == np.shape(theirs)
        assert np.asarray(ours).dtype == np.asarray(theirs).dtype


def test_an_image_of_parameters_that_are_not_contiguous(device):
    source = np.random.default_rng(3)
    loc, scale = source.normal(size=(480, 640)), source.random(960).astype(np.float32)
    on_device = placed(loc, device).T[::-1], placed(scale, device)[::2]
    values = np.asarray(default_rng(9, device=device).normal(*on_device))
    expected = loc.T[::-1] + scale[::2] * default_rng(9).standard_normal((640, 480))
    np.testing.assert_allclose(values, expected, rtol=0, atol=4e-15)


@pytest.mark.parametrize(
    "dtype", ["?", "u1", "i2", ">i4", "u8", "f2", ">f4", "g", ml_dtypes.bfloat16]
)
def test_parameters_may_have_any_real_dtype(dtype, device):
    values = default_rng(1, device=device).normal(np.array([1, 0, 1], dtype), 0)
    assert np.asarray(values).tolist() == [1, 0, 1]


@pytest.mark.parametrize("number", [2, np.int8(2), np.float32(2), np.array(2.0), Fraction(2)])
def test_any_real_number_is_one_parameter(number):
    assert default_rng(1).gamma(number) == default_rng(1).gamma(2.0)


@pytest.mark.parametrize(
    ("name", "arguments", "value"),
    [
        ("gamma", (0,), 0),
        ("gamma", (2, 0), 0),
        ("exponential", (0,), 0),
        ("lognormal", (0, 0), 1),
        ("weibull", (0,), 0),
        ("rayleigh", (0,), 0),
        ("laplace", (3, 0), 3),
        ("poisson", (0,), 0),
        ("binomial", (7, 0), 0),
        ("binomial", (7, 1), 7),
        ("binomial", (0, 0.5), 0),
        ("geometric", (1,), 1),
        ("negative_binomial", (3, 1), 0),
        ("integers", (1,), 0),
    ],
)
def test_edge_cases_are_numpys(name, arguments, value, device):
    for source in (default_rng(1, device=device), np.random.default_rng(1)):
        assert (np.asarray(getattr(source, name)(*arguments, size=100)) == value).all()


@pytest.mark.parametrize("bad", [np.nan, -1.0, np.inf])
@pytest.mark.parametrize(
    "name", [name for name in GRIDS if name not in ("integers", "truncated_normal")]
)
def test_a_bad_parameter_is_named_and_moves_nothing(name, bad, device):
    rng = default_rng(1, device=device)
    *good, last = (values[1] for values in GRIDS[name])
    method = getattr(rng, name)
    with pytest.raises(ValueError, match="must"):
        method(*good, bad)
    array = placed(np.array([last, last, bad, last]), device)
    out = method(*good, last, size=4)
    before = np.array(out)
    with pytest.raises(ValueError, match=r"must .* at index \[2\]"):
        method(*good, array, out=out)
    assert rng.position == 4 and np.array_equal(out, before)

    rng.position = 0
    unchecked = np.asarray(method(*good, array, check=False))
    before[2] = {"f": np.nan, "i": -(2**63), "b": False}[before.dtype.kind]
    np.testing.assert_array_equal(unchecked, before)


def test_parameters_that_do_not_broadcast_are_refused():
    rng = default_rng(1)
    with pytest.raises(ValueError, match=r"scale has shape \[3\]"):
        rng.normal([0, 1], [1, 2, 3])
    with pytest.raises(ValueError, match=r"loc has shape \[2\]"):
        rng.normal([0, 1], size=3)
    with pytest.raises(ValueError, match="high must hold integers"):
        rng.integers([1.5, 2.5])
    assert rng.position == 0


def test_empty_parameters_give_an_empty_array(device):
    assert default_rng(1, device=device).poisson(placed(np.zeros((0, 3)), device)).shape == (0, 3)


@pytest.mark.parametrize("dtype", ["i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8"])
def test_integers_reach_both_ends_of_their_dtype(dtype, device):
    rng, limits = default_rng(1, device=device), np.iinfo(dtype)
    for low, high in [(limits.min, limits.min + 1), (limits.max - 1, limits.max)]:
        for bound in (high, placed(np.array([high], dtype), device)):
            values = np.asarray(rng.integers(low, bound, 64, dtype, endpoint=True))
            assert values.dtype == dtype and set(values.tolist()) == {low, high}
    assert rng.integers(limits.min, limits.min + 1, dtype=dtype) == limits.min
    with pytest.raises(ValueError, match="high must be an integer within"):
        rng.integers(0, limits.max + 2, dtype=dtype)


@pytest.mark.parametrize("dtype", [np.float16, ml_dtypes.bfloat16])
def test_half_normals_are_rounded_single_ones(dtype, device):
    values = np.asarray(default_rng(1, device=device).normal(1, 2, 10_001, dtype=dtype))
    assert (
        values.tobytes() == default_rng(1).normal(1, 2, 10_001, dtype="f32").astype(dtype).tobytes()
    )
    assert default_rng(1).normal(1, 2, dtype=dtype) == float(values[0])


@pytest.mark.gpu
def test_parameters_from_any_library_are_read_after_the_work_that_makes_them():
    torch, jnp = pytest.importorskip("torch"), pytest.importorskip("jax.numpy")
    rates = default_rng(2).uniform(0, 100, 1 << 20, dtype="f32")
    expected = default_rng(1).poisson(rates)
    with torch.cuda.stream(torch.cuda.Stream()):
        source, late = torch.tensor(rates, device="cuda"), torch.zeros(1 << 20, device="cuda")
        torch.cuda._sleep(200_000_000)
        late += source
        assert np.array_equal(default_rng(1, device="cuda").poisson(late, check=False), expected)
    ours = default_rng(2, device="cuda").uniform(0, 100, 1 << 20, dtype="f32")
    for lam in (rates, ours, jnp.asarray(rates), torch.tensor(rates, requires_grad=True), late):
        for device in ("cpu", "cuda"):
            assert np.array_equal(default_rng(1, device=device).poisson(lam), expected)


@pytest.mark.gpu
@pytest.mark.parametrize(
    ("method", "argument", "dtype"),
    [("bernoulli", 0.3, "bool"), ("normal", 1, "bfloat16"), ("integers", 100, "int8")],
)
def test_narrow_dtypes_pass_to_and_from_pytorch(method, argument, dtype):
    torch = pytest.importorskip("torch")
    new = getattr(default_rng(1, device="cuda"), method)(argument, size=1001, dtype=dtype)
    out = torch.empty(1001, dtype=getattr(torch, dtype))
    getattr(default_rng(1), method)(argument, out=out)
    assert torch.equal(torch.from_dlpack(new).cpu(), out)

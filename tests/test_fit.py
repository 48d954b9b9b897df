"""Every distribution fits its reference, at each switch of method and each end of its domain."""

import itertools
import math
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from fitting import (
    ALARM,
    DRAWS,
    as_computed,
    binomial_p,
    chunks,
    count,
    fit,
    generator,
    table_p,
)
from laws import LAWS
from numpy import inf
from scipy import sparse, stats

F32, F64, HALVES = ["float32"], ["float64"], ["float16", "bfloat16"]
FLOATS = F32 + F64
I64, COUNTS = ["int64"], ["int32", "int64"]
INTEGERS = [f"{sign}int{bits}" for sign in ["", "u"] for bits in [8, 16, 32, 64]]

# A method, its dtypes, and its sets of parameters.
GRID = [
    ("random", FLOATS + HALVES, [()]),
    ("uniform", FLOATS + HALVES, [(-1, 3), (0.1, 0.7), (1000, 1016)]),
    ("uniform", F32, [(-1e38, 2e38), (1e6, 1e6 + 1)]),
    ("uniform", F64, [(-8e307, 8e307), (1e15, 1e15 + 1)]),
    ("standard_normal", FLOATS + HALVES, [()]),
    ("normal", FLOATS + HALVES, [(0, 0.02), (-170, 8)]),
    ("normal", F32, [(0, 3e37), (0, 1e-25)]),
    ("normal", F64, [(0, 1e307), (0, 1e-280)]),
    ("truncated_normal", FLOATS + HALVES, [(-0.04, 0.04, 0, 0.02), (0, inf), (-inf, -3, 1, 2)]),
    # A range around the mean takes uniform proposals up to a width of 2.5.
    ("truncated_normal", FLOATS, [(-inf, inf), (-1, 1.5), (-1, 1.51), (-0.01, 2.5), (-17, 20)]),
    # One in a tail takes them while the density falls by at most exp(1.25).
    ("truncated_normal", FLOATS, [(0, 1.58), (0, 1.59), (2, 2.54), (2, 2.56), (1e-3, 1.1e-3)]),
    ("truncated_normal", FLOATS, [(6, inf), (-40.1, -40), (40, 40.01), (0, inf, -100, 1)]),
    ("truncated_normal", FLOATS, [(0, inf, -9e5, 1), (0, 1e-6, -2e6, 1), (0, inf, -1e20, 1)]),
    ("lognormal", FLOATS, [(0, 1), (2, 0.01)]),
    ("lognormal", F32, [(0, 11.5), (80, 0.9)]),
    ("lognormal", F64, [(0, 74.5), (698, 1)]),
    ("exponential", FLOATS, [(1,), (1e-15,)]),
    ("exponential", F32, [(7e36,)]),
    ("exponential", F64, [(3e306,)]),
    # A shape below 1 is boosted. Large ones use a series: from about 30 in f32, and 1e5 in f64.
    ("gamma", FLOATS, [(1e-6,), (0.01,), (0.5,), (0.999,), (1,), (2.5, 3), (30,), (1e3,)]),
    ("gamma", FLOATS, [(1e5,), (1e7,)]),
    ("gamma", F32, [(1e-30,), (1e30,), (2, 3e36)]),
    ("gamma", F64, [(1e-300,), (1e-3,), (1e20,), (1e300,), (2, 1e306)]),
    ("chisquare", FLOATS, [(0.02,), (1,), (1.999,), (2,), (100,)]),
    ("chisquare", F32, [(2e-30,), (1e30,)]),
    ("chisquare", F64, [(2e-300,), (1e300,)]),
    ("beta", FLOATS, [(1e-5, 3e-5), (0.01, 0.02), (0.5, 0.5), (0.999, 1), (1, 1), (2, 5)]),
    ("beta", FLOATS, [(0.05, 40), (40, 0.3), (1e4, 3e4), (2, 1e9)]),
    ("beta", F32, [(1e-30, 3e-30), (1e30, 1e30)]),
    ("beta", F64, [(1e-300, 3e-300), (1e20, 3e20), (1e300, 1e300)]),
    ("standard_t", FLOATS, [(0.4,), (1,), (1.999,), (2,), (5,), (1e3,), (1e30,)]),
    ("standard_t", F64, [(0.08,), (1e300,)]),
    ("f", FLOATS, [(1e-6, 0.8), (1, 1), (1.999, 2), (2, 1.999), (2, 2), (5, 20), (1e4, 1e4)]),
    ("f", FLOATS, [(3, 1e30), (1e30, 1e30)]),
    ("f", F64, [(3, 0.16), (1e300, 1e300)]),
    ("standard_cauchy", FLOATS, [()]),
    ("cauchy", FLOATS, [(-2, 0.5)]),
    ("cauchy", F32, [(0, 2e19)]),
    ("cauchy", F64, [(0, 1e289)]),
    *[(name, FLOATS, [(0, 1), (-3, 0.25)]) for name in ["laplace", "logistic", "gumbel"]],
    *[(name, F32, [(0, 7e36)]) for name in ["laplace", "logistic", "gumbel"]],
    *[(name, F64, [(0, 3e306)]) for name in ["laplace", "logistic", "gumbel"]],
    ("weibull", FLOATS, [(0.05,), (1,), (1.5,), (100,), (1e30,)]),
    ("weibull", F64, [(0.006,), (1e300,)]),
    ("pareto", FLOATS, [(0.52,), (3,), (1e6,), (1e30,)]),
    ("pareto", F64, [(0.064,), (1e280,)]),
    ("rayleigh", FLOATS, [(1,), (1e-15,)]),
    ("rayleigh", F32, [(3e37,)]),
    ("rayleigh", F64, [(1e307,)]),
    ("triangular", FLOATS, [(-1, 0.5, 4), (0, 0, 1), (0, 1, 1), (0, 1e-5, 1), (-1e38, 0, 2e38)]),
    ("integers", INTEGERS, [(1, 7)]),
    *[("integers", [name], [(np.iinfo(name).min, np.iinfo(name).max + 1)]) for name in INTEGERS],
    # A span past 2^24 takes a second word.
    ("integers", COUNTS, [(-5, -4), (0, 2**24 - 1), (0, 2**24), (0, 2**24 + 1)]),
    ("integers", ["uint32", "int64"], [(0, 3 * 10**9)]),
    ("integers", ["uint64"], [(0, 2**32 + 1), (0, 2**63 + 1)]),
    # Sixteen bits settle a draw unless they tie with p.
    ("bernoulli", ["bool", "uint32"], [(0,), (2**-16,), (2.3e-5,), (0.1,), (1 - 1e-5,), (1,)]),
    # Counts change method at a mean of 32, and Poisson counts again at 128.
    ("poisson", COUNTS, [(4,), (32,), (2.1e9,)]),
    ("poisson", I64, [(0,), (1e-5,), (0.5,), (31.999,), (32.5,), (127.9,), (128,)]),
    ("poisson", I64, [(100,), (1e4,), (3e7,), (1e10,), (1e15,)]),
    ("binomial", COUNTS, [(1, 0.9), (20, 0.3), (64, 0.5), (2**31 - 1, 0.7)]),
    ("binomial", I64, [(0, 0.5), (9, 0), (9, 1), (63, 0.5), (65, 0.505), (319, 0.9), (321, 0.9)]),
    ("binomial", I64, [(1000, 0.3), (10**15, 0.5), (10**15, 3.1e-14), (10**15, 3.3e-14)]),
    ("binomial", I64, [(10**15, 1 - 1e-13)]),
    # A geometric has a guide table from a p of 0.0488.
    ("geometric", COUNTS, [(0.3,), (2e-8,)]),
    ("geometric", I64, [(1,), (0.99999,), (0.049,), (0.048,), (1e-12,)]),
    # A negative binomial is inverted while its mean is below 32 and p is at least 0.15.
    ("negative_binomial", COUNTS, [(5, 0.5), (100, 0.3), (1, 1e-7)]),
    ("negative_binomial", I64, [(3, 1), (31.9, 0.5), (32, 0.5), (5.6, 0.15), (5.6, 0.149)]),
    ("negative_binomial", I64, [(1e-300, 0.1), (0.01, 0.2), (0.01, 1e-3), (1, 2e-13)]),
    ("negative_binomial", I64, [(1e12, 1 - 1e-11), (1e12, 1 - 1e-10), (9e14, 0.5)]),
]
CASES = [
    pytest.param(method, parameters, dtype, id=f"{method}-{dtype}-{','.join(map(str, parameters))}")
    for method, dtypes, sets in GRID
    for parameters in sets
    for dtype in dtypes
]


def whole(values):
    return values


def column(index):
    return lambda rows: rows[:, index]


def reference(method, parameters, dtype):
    if "float" in dtype:
        parameters = [as_computed(dtype, parameter) for parameter in parameters]
    return LAWS[method](*parameters)


def drawn(device, method, parameters, dtype, /, draws=None, width=None, **options):
    def draw(rng, out):
        getattr(rng, method)(*parameters, out=out, **options)

    rng = generator(f"{method} {parameters} {dtype}", device)
    return chunks(rng, device, draw, dtype, draws or DRAWS[device], width)


@pytest.mark.parametrize(("method", "parameters", "dtype"), CASES)
def test_values_fit(device, method, parameters, dtype):
    values = drawn(device, method, parameters, dtype)
    assert fit(values, dtype, (whole, reference(method, parameters, dtype))) > ALARM


@pytest.mark.parametrize(
    ("lam", "dtype"), [(0, "int64"), (0.01, "int64"), (4, "int32"), (1e3, "int64"), (1e9, "int32")]
)
def test_poisson_tables_fit(device, lam, dtype):
    values = drawn(device, "poisson", (lam,), dtype, method="table")
    assert fit(values, dtype, (whole, LAWS["poisson"](lam))) > ALARM


@pytest.mark.parametrize(
    ("method", "parameters", "planted", "dtype"),
    [
        ("normal", (0, 1), (0, 1.01), "bfloat16"),
        ("exponential", (1,), (1.01,), "float32"),
        ("gamma", (2.5,), (2.525,), "float64"),
        ("gamma", (0.01,), (0.0101,), "float32"),
        ("beta", (2, 5), (2, 5.05), "float32"),
        ("truncated_normal", (6, inf), (6, inf, 0.06), "float32"),
        ("gamma", (1e30,), (0.9999e30,), "float32"),
        ("poisson", (1e15,), (1e15 - 1e6,), "int64"),
        ("binomial", (20, 0.3), (20, 0.303), "int32"),
        ("integers", (0, 1000), (0, 1001), "int16"),
    ],
)
def test_a_wrong_parameter_is_caught(device, method, parameters, planted, dtype):
    values = drawn(device, method, planted, dtype, max(DRAWS[device], 2**21))
    assert fit(values, dtype, (whole, reference(method, parameters, dtype))) < ALARM


@pytest.mark.parametrize("fault", ["clipped tail", "one NaN", "one infinity", "one negative"])
def test_a_rare_fault_is_caught(device, fault):
    def spoilt(values):
        if fault == "clipped tail":
            return values.clip(0, math.log(DRAWS[device] / 100))
        values[0] = {"one NaN": np.nan, "one infinity": inf, "one negative": -1e-30}[fault]
        return values

    values = drawn(device, "exponential", (1,), "float32")
    assert fit(values, "float32", (spoilt, LAWS["exponential"](1))) < ALARM


def assert_happens(masks, chance):
    hits, draws = np.sum([(count(mask), mask.size) for mask in masks], axis=0)
    assert binomial_p(hits, draws, chance) > ALARM, f"{hits} times, and not {draws * chance:.1f}"


def test_bfloat16_normals_pass_three_and_a_half(device):
    # Values up to half a step beyond 3.5 round to it.
    values = drawn(device, "standard_normal", (), "bfloat16", 4 * 10**7)
    masks = (abs(chunk.astype(np.float32)) > 3.5 for chunk in values)
    assert_happens(masks, 2 * stats.norm.sf(3.5 + 2**-7))


def test_float32_exponentials_pass_the_reach_of_a_coarse_uniform(device):
    # A uniform of 24 bits stops at 16.7, and one of 32 bits at 22.9.
    draws, bound = (2**29, 17) if device == "cpu" else (2**38, 23)
    values = drawn(device, "exponential", (1,), "float32", draws)
    assert_happens((chunk > bound for chunk in values), math.exp(-bound))


def test_a_rare_bernoulli_happens(device):
    draws, p = (2**27, 1e-6) if device == "cpu" else (2**38, 1e-10)
    eights = (
        chunk.view(np.uint64) != 0 for chunk in drawn(device, "bernoulli", (p,), "bool", draws)
    )
    assert_happens(eights, 1 - (1 - p) ** 8)


@pytest.mark.parametrize(
    ("low", "high", "dtype"),
    [
        (0, 3 * 2**22, "int32"),
        (0, 3 * 10**9, "uint32"),
        (0, 3 * 10**9, "int64"),
        (0, 3 * 2**62, "uint64"),
        (-(2**63), 2**63, "int64"),
        (0, 2**64, "uint64"),
    ],
)
def test_integers_have_flat_residues_and_no_excess_of_equal_neighbours(device, low, high, dtype):
    def values():
        return drawn(device, "integers", (low, high), dtype)

    assert fit(values(), dtype, (lambda x: x % x.dtype.type(12), LAWS["integers"](0, 12))) > ALARM
    assert_happens((chunk[1:] == chunk[:-1] for chunk in values()), 1 / (high - low))


def test_tiny_shapes_never_share_a_tie():
    """A few pairs of these logarithms are equal by rounding alone."""
    values = generator("ties").beta(1e-30, 1e-30, 2**26, dtype="float32")
    assert ((values == 0) | (values == 1)).all()


def constants(file, start):
    """The decimal numbers on the line of a distribution's source that starts so."""
    folder = Path(__file__).parents[1] / "crates/isorand-core/src/distributions"
    (line,) = re.findall(rf"^ *{re.escape(start)}(.*)", (folder / file).read_text("utf-8"), re.M)
    return [float(number) for number in re.findall(r"-?\d+\.\d+", line)]


def greatest_acceptance(law, deviation, a, b, area, centre):
    """The most that a count's probability is of the hat above it.

    A uniform u in (-½, ½) proposes the count nearest to `(2a / (½ - |u|) + b) u + centre`, so the
    hat is lowest at the outer end of each count's cell.
    """
    counts = np.unique(np.round(centre + deviation * np.linspace(-8, 8, 801)))
    x = abs(counts - centre) + 0.5
    middle = 2 * a + b / 2 + x
    edge = 0.5 - x / (middle + np.sqrt(middle**2 - 2 * b * x))
    below, through = law.cdf(np.stack([counts - 1, counts]))
    return np.max((through - below) * (a / edge**2 + b)) / area


def test_the_binomial_hat_covers_every_probability():
    _, b1, b0 = constants("binomial.rs", "let b =")
    a1, a_p, a0 = constants("binomial.rs", "let a =")
    area0, area1 = constants("binomial.rs", "binomial.hat =")
    means = np.r_[np.arange(32, 36, 0.15), np.geomspace(36, 5e14, 60)]
    for mean, share in itertools.product(means, [1e-9, 0.01, 0.1, 0.2, 0.3, 0.4, 0.47, 0.5]):
        n = min(math.ceil(mean / share), 10**15)
        p = mean / n
        deviation = math.sqrt(mean * (1 - p))
        b = b1 * deviation + b0
        hat = a1 * b + a_p * p + a0, b, area0 + area1 / b, mean
        assert 0.9 < greatest_acceptance(LAWS["binomial"](n, p), deviation, *hat) <= 1, (n, p)


@pytest.mark.parametrize(
    ("n", "dtype"), [(1, "int64"), (20, "int32"), (150, "int64"), (10**15, "int64")]
)
def test_multinomial_counts_and_their_sums_are_binomial(device, n, dtype):
    pvals = [0.25, 0, 0.5, 2**-10, 0.25 - 2**-10]
    views = [(column(i), LAWS["binomial"](n, p)) for i, p in enumerate(pvals)]
    views.append((lambda rows: rows[:, 0] + rows[:, 2], LAWS["binomial"](n, 0.75)))
    views.append((lambda rows: sum(rows[:, i] for i in range(5)), LAWS["binomial"](n, 1)))
    assert fit(drawn(device, "multinomial", (n, pvals), dtype, width=5), dtype, *views) > ALARM


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize(
    "alpha",
    [
        (1e-30, 2e-30, 5e-30),
        (1e-3, 2e-3, 5e-3),
        (0.1, 0.1, 0.1),
        (0.999, 0.5, 0.01),
        (1, 0.5, 0.01),
        (2, 30, 1e3),
    ],
    ids=str,
)
def test_dirichlet_shares_and_their_sums_are_beta(device, alpha, dtype):
    a, b, c = (as_computed(dtype, shape) for shape in alpha)
    pairs = [(a, b + c), (b, a + c), (c, a + b)]
    views = [(column(i), LAWS["beta"](*pair)) for i, pair in enumerate(pairs)]
    views.append((lambda rows: (rows[:, 0] + rows[:, 2]).clip(0, 1), LAWS["beta"](a + c, b)))
    assert fit(drawn(device, "dirichlet", (alpha,), dtype, width=3), dtype, *views) > ALARM


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize(
    "cov",
    [
        pytest.param([[2, 0.6, -1], [0.6, 1, 0.2], [-1, 0.2, 3]], id="full"),
        pytest.param([[1, 2, 1], [2, 4, 2], [1, 2, 2]], id="singular"),
        pytest.param([[1e-2, 0.9, 0], [0.9, 1e2, 3e4], [0, 3e4, 1e8]], id="many scales"),
    ],
)
def test_multivariate_normals_are_normal_in_every_direction(device, cov, dtype):
    mean, deviations = np.array([1, -2, 0.5]), np.sqrt(np.diag(cov))

    def along(direction):
        weights = direction / deviations
        law = LAWS["normal"](weights @ mean, np.sqrt(weights @ cov @ weights))
        return lambda rows: sum(float(weights[i]) * rows[:, i] for i in range(3)), law

    # Six directions settle all six covariances.
    views = map(along, [[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 0], [1, 0, -1], [0, 1, 1]])
    rows = drawn(device, "multivariate_normal", (mean.tolist(), cov), dtype, width=3)
    assert fit(rows, dtype, *views) > ALARM


@pytest.mark.parametrize(
    "weights",
    [
        pytest.param(np.array([0, 5, 1e-4, 0, 0, 1, 3, 0]), id="few"),
        pytest.param(1 / np.arange(1, 50_001), id="zipf"),
        pytest.param(np.arange(3000) % 3, id="comb"),
    ],
)
def test_weighted_choice_fits(device, weights):
    p = weights / weights.sum()
    residues = np.bincount(np.arange(p.size) % 7, p)
    views = [(whole, LAWS["table"](p)), (lambda x: x % 7, LAWS["table"](residues))]
    assert fit(drawn(device, "choice", (p.size,), "int64", p=p), "int64", *views) > ALARM


def assert_outcomes_fit(outcomes, chances):
    seen = Counter(tuple(np.asarray(outcome).tolist()) for outcome in outcomes)
    assert seen.keys() <= chances.keys()
    assert table_p([seen[outcome] for outcome in chances], list(chances.values())) > ALARM


def test_weighted_choice_without_replacement_draws_from_what_is_left(device):
    rng, p = generator("weighted subset", device), np.array([0.5, 0, 0.25, 0.15, 0.1])
    chances = {
        (i, j, k): p[i] * p[j] / (1 - p[i]) * p[k] / (1 - p[i] - p[j])
        for i, j, k in itertools.permutations(np.flatnonzero(p).tolist(), 3)
    }
    assert_outcomes_fit((rng.choice(5, 3, replace=False, p=p) for _ in range(20_000)), chances)


@pytest.mark.parametrize(("n", "size"), [(2, 2), (3, 3), (5, 5), (6, 2)])
def test_small_permutations_and_samples_are_equally_likely(device, n, size):
    rng = generator(f"orders {n} {size}", device)
    orders = list(itertools.permutations(range(n), size))
    outcomes = (
        rng.permutation(n) if size == n else rng.choice(n, size, replace=False)
        for _ in range(15_000)
    )
    assert_outcomes_fit(outcomes, dict.fromkeys(orders, 1 / len(orders)))


# The network takes over past 1,024. At a power of two no element goes round again.
@pytest.mark.parametrize("n", [1024, 1025, 2048, 3001])
def test_large_permutations_have_flat_positions_gaps_and_parity(device, n):
    rng, repeats = generator(f"permutations {n}", device), 1000
    orders = np.stack([np.asarray(rng.permutation(n)) for _ in range(repeats)])
    assert (np.sort(orders) == np.arange(n)).all()

    for index in [0, 1, n // 2, n - 1]:
        assert fit([orders], "int64", (column(index), LAWS["integers"](0, n))) > ALARM
    # Counts within one permutation are constrained, which only makes them more even.
    moves = np.bincount(((orders - np.arange(n)) % n).ravel(), minlength=n)
    assert table_p(moves, np.full(n, 1 / n)) > ALARM
    for lag in [1, 32, 64]:
        gaps = np.bincount(((orders[:, lag:] - orders[:, :-lag]) % n).ravel(), minlength=n)
        assert table_p(gaps[1:], np.full(n - 1, 1 / (n - 1))) > ALARM

    targets = (orders + n * np.arange(repeats)[:, None]).ravel()
    graph = sparse.csr_array((np.ones(targets.size), targets, np.arange(targets.size + 1)))
    labels = np.sort(sparse.csgraph.connected_components(graph)[1].reshape(repeats, n))
    cycles = 1 + np.count_nonzero(np.diff(labels), axis=1)
    assert binomial_p(np.sum(cycles % 2), repeats, 0.5) > ALARM
    closings = 1 / np.arange(1, n + 1)
    error = np.sqrt(np.sum(closings * (1 - closings)) / repeats)
    assert 2 * stats.norm.sf(abs(cycles.mean() - closings.sum()) / error) > ALARM


@pytest.mark.parametrize("n", [10**8, 2**62])
def test_a_sample_of_a_vast_population_is_flat(device, n):
    sample = np.asarray(generator(f"sample {n}", device).choice(n, 2**18, replace=False))
    assert np.unique(sample).size == sample.size
    views = [(whole, LAWS["integers"](0, n)), (lambda x: x % 10, LAWS["integers"](0, 10))]
    assert fit([sample], "int64", *views) > ALARM


def test_bytes_are_flat(device):
    rng = generator("bytes", device)
    # `bytes` runs on the host whatever the device, and `bits` is the same stream on that device.
    for values in np.frombuffer(rng.bytes(2**20 + 1), np.uint8), rng.bits(2**20 + 1, "uint8"):
        assert table_p(np.bincount(np.asarray(values)), np.full(256, 1 / 256)) > ALARM

"""The known answers of the distributions beyond uniforms and normals, of arrays, and of Sobol."""

import itertools
import zlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import specification as spec
from specification import arrays, sobol

Answer = dict[str, Any]
Sampler = tuple[str, str, Sequence[float]]

SHOWN_VALUES = 8
FLOATS, HALVES, COUNTS = ("f32", "f64"), ("f16", "bf16"), ("i64", "i32")
# The first element is in the middle of a block, and the block number carries into its high word.
ADDRESS = spec.Address(2**63 + 5, 2**40 + 7, 2**36 - 13)
COUNT = 100

# Parameters for each branch of each method.
CONTINUOUS: dict[str, list[list[float]]] = {
    "truncated_normal": [
        [-2.0, 2.0, 0.0, 1.0],
        [-1.0, 30.0, 0.5, 3.0],  # normals again
        [0.9, 1.3, 1.0, 0.5],  # uniforms around the peak
        [3.0, 3.25, 0.0, 1.0],  # uniforms in a tail
        [0.25, 1e30, 0.0, 1.0],  # exponentials
        [-83.0, -80.0, 1.0, 2.0],  # the same, far to the left
    ],
    "lognormal": [[0.5, 1.25]],
    "exponential": [[2.5]],
    "cauchy": [[-1.5, 0.3]],
    "laplace": [[-1.5, 0.3]],
    "logistic": [[-1.5, 0.3]],
    "gumbel": [[-1.5, 0.3]],
    "weibull": [[1.7], [0.06]],
    "pareto": [[3.0], [0.6]],
    "rayleigh": [[2.5]],
    "triangular": [[-1.0, 0.2, 3.0], [0.0, 0.0, 1.0]],
    "gamma": [[2.5, 1.5], [1.0, 1.0], [0.3, 2.0], [0.004, 1.0], [1e5, 0.1]],
    "chisquare": [[5.0], [1.0]],
    "beta": [[2.0, 3.5], [0.5, 4.0], [0.01, 0.02]],
    "standard_t": [[5.0], [1.0]],
    "f": [[5.0, 9.0], [1.0, 1.5]],
}
DISCRETE: dict[str, list[list[float]]] = {
    "poisson": [[4.5], [31.9], [32.0], [1000.5], [2e9], [127.9], [128.0], [3e7]],
    "binomial": [[20, 0.3], [100, 0.9], [64, 0.5], [1000, 0.85], [10**9, 1e-8], [2 * 10**9, 0.4]],
    "geometric": [[0.3], [0.9], [1e-6]],
    "negative_binomial": [[5.0, 0.4], [0.5, 0.1], [1.5, 0.01], [2000.0, 0.7]],
}
OTHERS: list[Sampler] = [
    ("bits", "u8", []),
    *(("random", dtype, []) for dtype in HALVES),
    *(("uniform", dtype, [-0.3, 7.1]) for dtype in HALVES),
    *(("standard_normal", dtype, []) for dtype in HALVES),
    *(("normal", dtype, [170.0, 8.25]) for dtype in HALVES),
    *(("truncated_normal", dtype, [-0.04, 0.04, 0.0, 0.02]) for dtype in HALVES),
    *(("log_gamma", dtype, [0.004]) for dtype in FLOATS),
    *(("bernoulli", dtype, [0.3]) for dtype in ("bool", "u32")),
    *(("integers", f"{sign}{bits}", [1, 7]) for sign in "iu" for bits in (8, 16, 32, 64)),
]
EDGES: list[Sampler] = [
    *(("uniform", dtype, [100.1, 102.0]) for dtype in HALVES),
    *(("truncated_normal", dtype, [5.01, 1e30, 0.0, 1.0]) for dtype in HALVES),
    ("normal", "f16", [0.0, 1e-6]),
    *(("log_gamma", dtype, [2.5]) for dtype in FLOATS),
    ("integers", "bool", [0, 2]),
    *(("integers", f"u{bits}", [0, 2**bits]) for bits in (8, 16, 32, 64)),
    *(("integers", f"i{n}", [-(2 ** (n - 1)), 2 ** (n - 1)]) for n in (8, 16, 32)),
    *(("integers", dtype, [0, 3 * 10**9]) for dtype in ("u32", "i64")),
    *(("integers", "i64", [-5, span - 5]) for span in (2**24, 2**24 + 1)),
    ("integers", "i64", [-(2**63), 2**63 - 1]),
    # Half of the attempts are rejected.
    ("integers", "i64", [-(2**62), 2**62 + 1]),
    ("integers", "u64", [2**62, 2**63 + 2**62 + 1]),
    ("poisson", "i64", [1e15]),
    ("binomial", "i64", [10**15, 0.3]),
    ("geometric", "i64", [1e-12]),
]
# Long fills: a CPU's use guide tables, and this range of integers rejects one word in 257.
LONG: list[Sampler] = [
    ("integers", "i64", [0, 2**32 // 257 + 1]),
    ("integers", "u32", [0, 2**32 // 257 + 1]),
    ("poisson", "i64", [4.5]),
    ("binomial", "i64", [100, 0.9]),
    ("geometric", "i64", [0.3]),
    ("negative_binomial", "i64", [5.0, 0.4]),
]

WEIGHTS = [0.1, 0.0, 2.5, 1.0, 1e-3, 0.7, 0.0, 3.0]
# The second covariance is singular.
COVARIANCES = [
    [[4.0, 1.2, -0.01], [1.2, 1.0, 0.002], [-0.01, 0.002, 1e-3]],
    [[1.0, 2.0, 0.5], [2.0, 4.0, 1.0], [0.5, 1.0, 9.0]],
]
WIDE_COVARIANCE = [[min(i, j) + 1 for j in range(34)] for i in range(34)]
ARRAYS: list[tuple[Callable[..., list[Any]], Sequence[str], int, dict[str, Any]]] = [
    *((arrays.permutation, COUNTS, n, {"n": n}) for n in (10, 1024, 1025)),
    *((arrays.permutation, ["i64"], COUNT, {"n": n}) for n in (500, 2049, 10**9, 2**62)),
    (arrays.weighted, COUNTS, 2000, {"weights": WEIGHTS}),
    (arrays.weighted_subset, COUNTS, 5, {"weights": WEIGHTS}),
    *((arrays.poisson_table, COUNTS, 2000, {"lam": lam}) for lam in (0.5, 1000.5)),
    (arrays.multinomial, COUNTS, COUNT, {"n": 20, "pvals": [0.1, 0.0, 0.6, 0.3]}),
    (arrays.multinomial, COUNTS, COUNT, {"n": 10**6, "pvals": [0.7, 1e-5, 0.2, 0.0]}),
    (arrays.dirichlet, FLOATS, COUNT, {"alpha": [0.5, 1.0, 0.0, 30.0]}),
    (arrays.dirichlet, FLOATS, COUNT, {"alpha": [0.01, 0.002, 0.0, 0.5]}),
    (arrays.dirichlet, FLOATS, COUNT, {"alpha": [2.0, 2.0]}),
    (arrays.dirichlet, FLOATS, 140, {"alpha": [0.5 + n % 7 for n in range(70)]}),
    (arrays.multivariate_normal, FLOATS, 68, {"mean": [0.0] * 34, "cov": WIDE_COVARIANCE}),
    *(
        (arrays.multivariate_normal, FLOATS, 99, {"mean": [1.0, -2.0, 0.3], "cov": cov})
        for cov in COVARIANCES
    ),
]


def digest(dtype: str, bits: Sequence[int]) -> Answer:
    data = b"".join(value.to_bytes(spec.width(dtype) // 8, "little") for value in bits)
    return {"count": len(bits), "values": list(bits[:SHOWN_VALUES]), "crc32": zlib.crc32(data)}


def fill(name: str, sampler: Sampler, address: Sequence[int], bits: Sequence[int]) -> Answer:
    return {
        "name": name,
        "kind": "fill",
        **dict(zip(("distribution", "dtype", "parameters"), sampler, strict=True)),
        **spec.Address(*address)._asdict(),
        **digest(sampler[1], bits),
    }


def specified_fill(what: str, sampler: Sampler, address: Sequence[int], count: int) -> Answer:
    name, dtype, parameters = sampler
    title = f"specification: {name}{parameters or ''} {dtype} {what}"
    return fill(title, sampler, address, spec.fill(*sampler, spec.Address(*address), count))


def address_of(words: list[int], name: str, dtype: str) -> spec.Address:
    """An address whose first plane has these words, found by running Philox backwards."""
    for seed in itertools.count():
        block, subsequence = spec.philox_inverse(seed ^ spec.sampler_tag(name, dtype), words)
        position = block * spec.block_len(name, dtype)
        if position < 2**64:
            return spec.Address(seed, subsequence, position)
    raise AssertionError


def sequence(title: str, address: spec.Address, script: Sequence[Sampler]) -> Answer:
    """Makes the script's calls in turn, over and over."""
    rng = spec.Rng(*address)
    return {
        "name": f"specification: Rng, {title}",
        "kind": "rng",
        **address._asdict(),
        "calls": [dict(zip(("method", "dtype", "parameters"), c, strict=True)) for c in script],
        "rounds": SHOWN_VALUES,
        "values": [bits for call in [*script] * SHOWN_VALUES for bits in spec.call(rng, *call)],
    }


def samplers(each: slice, counts: Sequence[str] = COUNTS) -> Iterator[Sampler]:
    """Every distribution in its dtypes, with `each` of its sets of parameters."""
    for table, dtypes in ((CONTINUOUS, FLOATS), (DISCRETE, counts)):
        for name, sets in table.items():
            yield from ((name, dtype, given) for given in sets[each] for dtype in dtypes)


def fills() -> Iterator[Answer]:
    for sampler in [*samplers(slice(None)), *OTHERS, *EDGES]:
        yield specified_fill("across 2^36", sampler, ADDRESS, COUNT)
    for sampler in LONG:
        yield specified_fill("from the start", sampler, (42, 0, 0), 4200)
    # The ends of a tail, and the middle.
    extremes = [0, 0, spec.WORD - 1, spec.WORD - 1], [2**31 - 1, 2**31 - 1, 0, 2**31]
    for sampler in [*samplers(slice(1), ["i64"]), *OTHERS]:
        name, dtype, _ = sampler
        for what, words in zip(("extreme", "middle"), extremes, strict=True):
            yield specified_fill(f"of {what} bits", sampler, address_of(words, name, dtype), 16)
    tie = int(0.3 * 2**16) * 0x10001
    for dtype in ("bool", "u32"):
        address = address_of([tie] * 4, "bernoulli", dtype)
        yield specified_fill("of ties", ("bernoulli", dtype, [0.3]), address, 16)


def sequences() -> Iterator[Answer]:
    bernoulli: Sampler = ("bernoulli", "u32", [0.3])
    calls = [*samplers(slice(1), ["i64"]), bernoulli]
    calls += [
        (name, dtype, given)
        for name, given in (
            ("gamma", [0.3, 2.0]),
            ("truncated_normal", [0.25, 1e30, 0.0, 1.0]),
        )
        for dtype in FLOATS
    ]
    calls += [(name, "i64", DISCRETE[name][3]) for name in ("poisson", "binomial")]
    calls += [("negative_binomial", "i64", [1.5, 0.01])]
    for number, call in enumerate(calls):
        yield sequence(" ".join(map(str, call)), ADDRESS.offset(number), [call])
    yield sequence("calls of every distribution", ADDRESS.offset(-1), calls)


def array_draws() -> Iterator[Answer]:
    for draw, dtypes, count, given in ARRAYS:
        for dtype in dtypes:
            if t := spec.FORMATS.get(dtype):
                bits = [t.bits(value) for value in draw(ADDRESS, count, t, **given)]
            else:
                bits = draw(ADDRESS, count, **given)
            yield {
                "name": f"specification: {draw.__name__}{list(given.values())} {dtype}",
                "kind": "array",
                **{"draw": draw.__name__, "dtype": dtype, "parameters": given},
                **ADDRESS._asdict(),
                **digest(dtype, bits),
            }


def sobol_points() -> Iterator[Answer]:
    for dimensions, seed, position, count, forms in (
        (5, None, 0, 16, (False, True)),
        (5, 42, 0, 16, (False, True)),
        (40, 2**64 - 1, 2**32 - 3, 7, (False,)),
        (3, 7, 2**64 - 5, 5, (False, True)),
        (21_201, None, 2**20 + 12_345, 1, (False,)),
    ):
        indices = range(position, position + count)
        for t, is_normal in itertools.product(spec.FORMATS.values(), forms):
            values = sobol.points(t, dimensions, seed, indices, is_normal)
            what = f"{t.name} {'normals' if is_normal else 'points'} of seed {seed}"
            yield {
                "name": f"specification: Sobol({dimensions}), {what} from {position}",
                "kind": "sobol",
                **{"dimensions": dimensions, "seed": seed, "position": position},
                **{"dtype": t.name, "is_normal": is_normal},
                **digest(t.name, [t.bits(value) for value in values]),
            }


def answers() -> Iterator[Answer]:
    return itertools.chain(fills(), sequences(), array_draws(), sobol_points())

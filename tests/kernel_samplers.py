"""What every kernel language must give for each sampler that has device functions.

A language's kernel for a dtype works on a `Table`, a thread to a row. With the sampler numbered
`which[row]` and that row's address and parameters, it writes:

- `out[row, 0]`: the value at the address;
- `out[row, 1]`: the same element, taken from its block;
- `out[row, 2:]`: draws from an `Rng` made from the address, and then `after[row]`: its next `bits`.
"""

from dataclasses import dataclass

import known_answers
import numpy as np
from known_answers import bits

import isorand
from isorand._device_functions import FUNCTIONS, NUMPY_NAMES, NUMPY_TYPES

# Runs of rows with one sampler are multiples of this.
WARP = 32
DRAWS = 8
WIDTH = 2 + DRAWS
MOST_PARAMETERS = 4

LOCATED = [(-1.5, 0.3), (0, -1)]
SCALED = [(0.3,), (-1,)]
# Parameters for each of a distribution's methods; the last are outside its domain.
PARAMETERS = {
    "bits": [()],
    "random": [()],
    "standard_normal": [()],
    "uniform": [(-0.3, 7.1), (2, 1)],
    "normal": LOCATED,
    "truncated_normal": [(-2, 3, 0.5, 1), (0.1, 0.2, 0, 1), (9, np.inf, 1, 0.5), (2, 1, 0, 1)],
    "lognormal": LOCATED,
    "exponential": SCALED,
    "gamma": [(0.3, 2), (7.5, 0.1), (-1, 1)],
    "chisquare": [(1,), (9.5,), (-1,)],
    "beta": [(0.05, 0.4), (2, 30), (1, 0)],
    "standard_t": [(1.5,), (30,), (0,)],
    "f": [(1, 1.5), (5, 20), (np.nan, 3)],
    "cauchy": LOCATED,
    "laplace": LOCATED,
    "logistic": LOCATED,
    "gumbel": LOCATED,
    "weibull": [(1.7,), (-1,)],
    "pareto": [(2.5,), (0,)],
    "rayleigh": SCALED,
    "triangular": [(-1, 0.3, 2), (0, 3, 2)],
    "integers": [(-3, 4), (0, 3_000_000_000), (-(2**62), 2**62 + 1), (3, 3)],
    "bernoulli": [(0.3,), (1.5,)],
    "poisson": [(3.3,), (1000.5,), (1e12,), (-1,)],
    "binomial": [(10, 0.3), (10**6, 0.7), (2.5, 0.5)],
    "geometric": [(0.3,), (1e-11,), (0,)],
    "negative_binomial": [(0.5, 0.4), (100, 0.01), (1, 0)],
}
SENTINELS = {"u32": 2**32 - 1, "i64": -(2**63), "f32": np.nan, "f64": np.nan}


@dataclass(frozen=True)
class Sampler:
    family: str
    dtype: str

    def function(self, form):
        return FUNCTIONS[form.format(f"{self.family}_{self.dtype}")]

    @property
    def parameter_kinds(self):
        return self.function("{}_at").inputs[3:]

    @property
    def block_length(self):
        return len(self.function("{}_block").outputs)

    def arguments(self, spelling):
        """Its parameters in source code, each as `spelling` with `array` and `n` filled in."""
        arrays = ["wholes" if kind == "i64" else "reals" for kind in self.parameter_kinds]
        return [spelling.format(array=array, n=n) for n, array in enumerate(arrays)]


SAMPLERS = [Sampler(*name.rsplit("_", 2)[:2]) for name in FUNCTIONS if name.endswith("_at")]
DTYPES = sorted({sampler.dtype for sampler in SAMPLERS})


def samplers_of(dtype):
    return [sampler for sampler in SAMPLERS if sampler.dtype == dtype]


def known_sequences():
    """The cases of kind "rng" that are not one sampler's draws, which a `Table` holds."""
    cases = known_answers.of_kind("rng")
    return [
        case
        for case in cases
        if all(map(_is_in_kernels, case["calls"])) and not _repeats_one_sampler(case)
    ]


def _sampler_of(call):
    return Sampler(call["method"], call["dtype"])


def _is_in_kernels(call):
    return call["method"] in ("spawn", "normal_pair") or _sampler_of(call) in SAMPLERS


def _repeats_one_sampler(case):
    return len(case["calls"]) == 1 and _sampler_of(case["calls"][0]) in SAMPLERS


@dataclass(frozen=True)
class Run:
    """Rows with consecutive positions."""

    sampler: Sampler
    parameters: tuple
    address: tuple = (2**63 + 5, 2**40 + 1, 2**35 - 13)
    count: int = WARP
    is_bad: bool = False
    known: dict | None = None

    @property
    def rows(self):
        return -(-self.count // WARP) * WARP

    def check_addressed(self, values):
        if self.is_bad:
            np.testing.assert_array_equal(values, SENTINELS[self.sampler.dtype], str(self))
        elif self.known is None:
            assert bits(values) == bits(self._bulk()), self
        elif self.known["kind"] == "fill":
            first = self.known["values"][: self.count]
            assert bits(values[: len(first)]) == first, self.known["name"]
            if self.count == self.known["count"]:
                known_answers.assert_fill(self.known, values)

    def check_sequences(self, draws, after):
        if self.known is not None:
            if self.known["kind"] == "rng":
                first = self.known["values"][:DRAWS]
                assert bits(draws[0, : len(first)]) == first, self.known["name"]
            return
        seed, subsequence, position = self.address
        for row in range(WARP):
            state = FUNCTIONS["rng_new"](seed, subsequence, position + row)
            for value in draws[row]:
                *state, expected = self.sampler.function("rng_{}")(*state, *self.parameters)
                assert bits(value) == bits(expected), self
            assert after[row] == FUNCTIONS["rng_bits_u32"](*state)[-1]
        if self.is_bad:
            self.check_addressed(draws)

    def _bulk(self):
        seed, subsequence, position = self.address
        family, dtype = self.sampler.family, NUMPY_NAMES[self.sampler.dtype]
        rng = isorand.default_rng(seed, subsequence=subsequence)
        rng.position = position
        if family == "bernoulli":
            return rng.bernoulli(*self.parameters, size=self.count).astype(dtype)
        return getattr(rng, family)(*self.parameters, size=self.count, dtype=dtype)


def _runs(sampler, most):
    for parameters in PARAMETERS[sampler.family]:
        if parameters and parameters is PARAMETERS[sampler.family][-1]:
            yield Run(sampler, parameters, is_bad=True)
        else:
            yield Run(sampler, parameters, count=min(most, 2048))


def _known_runs(dtype, most):
    def run(case, sampler, parameters, count):
        address = case["seed"], case["subsequence"], case["position"]
        return Run(sampler, tuple(parameters), address, count, known=case)

    runs = [
        run(c, Sampler(c["distribution"], c["dtype"]), c["parameters"], min(c["count"], most))
        for c in known_answers.of_kind("fill")
    ]
    for case in filter(_repeats_one_sampler, known_answers.of_kind("rng")):
        (call,) = case["calls"]
        runs.append(run(case, _sampler_of(call), call["parameters"], 1))
    # A kernel's integers are signed, so its `high` stops short of a fill's.
    return [
        run
        for run in runs
        if run.sampler in samplers_of(dtype)
        and not (run.sampler.family == "integers" and int(run.parameters[1]) >= 2**63)
    ]


class Table:
    """The rows for every sampler of a dtype, with at most `most` in a run."""

    def __init__(self, dtype, most=20_000):
        samplers = samplers_of(dtype)
        self.runs = [run for sampler in samplers for run in _runs(sampler, most)]
        self.runs += _known_runs(dtype, most)
        self.rows = sum(run.rows for run in self.runs)
        self.which = np.zeros(self.rows, np.int32)
        self.addresses = np.zeros((self.rows, 3), np.uint64)
        self.reals = np.zeros((self.rows, MOST_PARAMETERS))
        self.wholes = np.zeros((self.rows, MOST_PARAMETERS), np.int64)
        self.out = np.zeros((self.rows, WIDTH), NUMPY_TYPES[dtype])
        self.after = np.zeros(self.rows, np.uint32)
        for run, rows in self._places():
            self.which[rows] = samplers.index(run.sampler)
            self.addresses[rows] = np.array(run.address, np.uint64)
            self.addresses[rows, 2] += np.arange(run.rows, dtype=np.uint64)
            for n, kind in enumerate(run.sampler.parameter_kinds):
                (self.wholes if kind == "i64" else self.reals)[rows, n] = run.parameters[n]

    @property
    def arrays(self):
        return self.which, self.addresses, self.reals, self.wholes, self.out, self.after

    def check(self, *, sequences=True):
        for run, rows in self._places():
            out = self.out[rows]
            run.check_addressed(out[: run.count, 0])
            run.check_addressed(out[: run.count, 1])
            if sequences:
                run.check_sequences(out[:, 2:], self.after[rows])

    def _places(self):
        start = 0
        for run in self.runs:
            yield run, slice(start, start + run.rows)
            start += run.rows

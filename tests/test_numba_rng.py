"""`Rng` and the addressed functions of `isorand.numba`."""

from types import SimpleNamespace

import known_answers
import numpy as np
import pytest
from kernel_samplers import DTYPES, WARP, Table, known_sequences
from numba_hosts import (
    CPU,
    FAST_MATH,
    SIMULATED,
    Interpreter,
    Njit,
    define,
    everywhere,
    on,
    table_body,
)

import isorand
import isorand.numba
from isorand.numba import (
    Rng,
    binomial_at,
    integers_at,
    load_rng,
    normal_at,
    normal_block,
    poisson_at,
    rng_dtype,
    uniform_at,
)

NAMES = {"np": np, **{name: getattr(isorand.numba, name) for name in isorand.numba.__all__}}


def spelled(dtype):
    return f"np.{np.dtype(known_answers.DTYPES[dtype]).name}"


def branches(selector, statements):
    return "".join(
        f"        {'elif' if number else 'if'} {selector} == {number}:\n            {statement}\n"
        for number, statement in enumerate(statements)
    )


def as_dtype(dtype, words, floats):
    """Kernels write integers to one array and floats, exactly widened, to another."""
    return (floats if dtype.startswith("f") else words).astype(known_answers.DTYPES[dtype])


# The simulator runs the interpreter's code, slowly.
@everywhere
@pytest.mark.parametrize("dtype", ["u32"] if SIMULATED else DTYPES)
def test_every_sampler_gives_the_bulk_elements_and_the_cpus_draws(make_host, dtype):
    host = make_host()
    interpreted = SIMULATED or type(host).__name__ == "Interpreter"
    table = Table(dtype, most=WARP) if interpreted else Table(dtype)
    host.run(table_body(dtype), table.rows, *table.arrays)
    table.check()


@pytest.mark.skipif(SIMULATED, reason="the simulator compiles nothing")
@pytest.mark.parametrize("dtype", DTYPES)
def test_every_sampler_compiles_in_numba_cuda(dtype, monkeypatch):
    numba, cuda = pytest.importorskip("numba"), pytest.importorskip("numba.cuda")
    gpu = SimpleNamespace(compute_capability=(9, 0))
    monkeypatch.setattr("numba.cuda.dispatcher.get_current_device", lambda: gpu)
    types = (numba.int32, *map(numba.typeof, Table(dtype, most=1).arrays))
    ptx, _ = cuda.compile_ptx(table_body(dtype), types, cc=(9, 0), abi="numba")
    assert ".entry" in ptx


@on(*CPU, *FAST_MATH)
def test_known_sequences(make_host):
    cases = known_sequences()
    every_call = [call for case in cases for call in case["calls"]]
    calls = [call for n, call in enumerate(every_call) if call not in every_call[:n]]

    def statement(method, dtype, parameters):
        if method == "spawn":
            return "words[case, n, 0] = rng.spawn().bits()"
        call = f"rng.{method}({''.join(f'{p}, ' for p in parameters)}dtype={spelled(dtype)})"
        if method == "normal_pair":
            return f"floats[case, n, 0], floats[case, n, 1] = {call}"
        if dtype.startswith("f"):
            return f"floats[case, n, 0] = {call}"
        return f"words[case, n, 0] = np.uint64({call})"

    source = (
        "def body(case, addresses, plan, words, floats):\n"
        "    rng = Rng(addresses[case, 0], addresses[case, 1], addresses[case, 2])\n"
        "    for n in range(plan.shape[1]):\n"
    ) + branches("plan[case, n]", [statement(**call) for call in calls])

    scripts = [case["calls"] * case["rounds"] for case in cases]
    plan = np.full((len(cases), max(map(len, scripts))), -1)
    for row, script in zip(plan, scripts, strict=True):
        row[: len(script)] = [calls.index(call) for call in script]
    addresses = np.array([[c["seed"], c["subsequence"], c["position"]] for c in cases], np.uint64)
    words, floats = np.zeros((*plan.shape, 2), np.uint64), np.zeros((*plan.shape, 2))
    make_host().run(define(source, "body", **NAMES), len(cases), addresses, plan, words, floats)

    for number, (case, script) in enumerate(zip(cases, scripts, strict=True)):
        got = []
        for n, call in enumerate(script):
            values = as_dtype(call["dtype"], words[number, n], floats[number, n])
            got += known_answers.bits(values[: 2 if call["method"] == "normal_pair" else 1])
        assert got == case["values"], case["name"]


def with_defaults(thread, out):
    out[thread, 0] = normal_at(-1, 3, thread)
    out[thread, 1] = normal_at(-1, 3, thread, scale=2.5)
    out[thread, 2] = uniform_at(seed=-1, subsequence=3, position=thread, high=8)
    out[thread, 3] = normal_block(-1, 3, thread // 4)[thread % 4]


@everywhere
def test_defaults_and_keywords_give_the_float32_bulk_element(make_host):
    out = np.zeros((9, 4))
    make_host().run(with_defaults, 9, out)

    def bulk(method, **parameters):
        rng = isorand.default_rng(2**64 - 1, subsequence=3)
        return getattr(rng, method)(size=9, dtype=np.float32, **parameters)

    expected = [bulk("normal"), bulk("normal", scale=2.5), bulk("uniform", high=8), bulk("normal")]
    assert np.array_equal(out.T, expected)


def with_counts(thread, out):
    rng = Rng(1, thread)
    out[thread, 0] = poisson_at(1, 2, thread)
    out[thread, 1] = binomial_at(1, 2, thread, p=0.25, n=2**40 + 1)
    out[thread, 2] = integers_at(1, 2, thread, np.int32(-5), np.uint32(3_000_000_000))
    out[thread, 3] = rng.poisson(7) + rng.bernoulli(0.5) + rng.integers(high=9, low=-9)


@everywhere
def test_counts_take_numbers_of_any_type(make_host):
    out, replayed = np.zeros((2, 9, 4), np.int64)
    make_host().run(with_counts, 9, out)
    Interpreter().run(with_counts, 9, replayed)
    assert np.array_equal(out, replayed)
    bulk = isorand.default_rng(1, subsequence=2).binomial(2**40 + 1, 0.25, size=9)
    assert np.array_equal(out[:, 1], bulk)


def alone(seed, thread, count, position=0):
    rng = Rng(seed, thread, position)
    return [rng.normal() for _ in range(count)]


@everywhere
def test_functions_take_it_by_reference_and_can_return_one(make_host):
    host = make_host()
    make = host.function(lambda seed, thread: Rng(seed, thread, position=5))
    kick = host.function(lambda rng: rng.normal())

    def body(thread, out):
        first, second = make(1, thread), make(2, thread)
        for n in range(3):
            out[thread, 0, n], out[thread, 1, n] = kick(first), second.normal()

    out = np.zeros((5, 2, 3), np.float32)
    host.run(body, 5, out)
    assert np.array_equal(out, [[alone(seed, t, 3, 5) for seed in (1, 2)] for t in range(5)])


def begin(thread, saved, out):
    rng = Rng(7, thread)
    out[thread, 0] = rng.normal()
    rng.store(saved, thread)


def carry_on(thread, saved, out):
    rng = load_rng(saved, thread)
    out[thread, 1], out[thread, 2] = rng.normal(), rng.normal()


@everywhere
def test_a_stored_generator_carries_on_in_the_next_launch(make_host):
    saved, out = np.zeros(5, rng_dtype), np.zeros((5, 3), np.float32)
    make_host().run(begin, 5, saved, out)
    make_host().run(carry_on, 5, saved, out)
    assert np.array_equal(out, [alone(7, thread, 3) for thread in range(5)])


def with_bad_parameters(thread, out):
    rng = Rng(1, thread)
    out[0], out[1] = rng.normal(0, -1), rng.uniform(2, 1, np.float64)
    out[2], out[3] = normal_at(1, 2, 3, np.inf), normal_block(1, 2, 3, 3e38, 3e38)[3]
    out[4] = rng.normal()


@everywhere
def test_a_bad_parameter_gives_nan_and_spoils_no_later_value(make_host):
    out = np.zeros(5)
    make_host().run(with_bad_parameters, 1, out)
    assert np.isnan(out[:4]).all()
    good = Rng(1, 0)
    good.normal(0, 1), good.uniform(1, 2, np.float64)
    assert out[4] == good.normal()


def float_position(thread, out):
    out[0] = normal_at(1, 2, thread + 0.5)


def integer_normal(thread, out):
    out[0] = Rng(1, thread).normal(dtype=np.int32)


@everywhere
@pytest.mark.parametrize(
    ("body", "cause"), [(float_position, "integer"), (integer_normal, "float32, float64")]
)
def test_a_wrong_type_is_named(make_host, body, cause):
    with pytest.raises(Exception, match=cause):
        make_host().run(body, 1, np.zeros(1))


@on(*CPU)
def test_storing_past_the_end_is_reported(make_host):
    with pytest.raises(IndexError):
        make_host().run(begin, 3, np.zeros(2, rng_dtype), np.zeros((3, 1)))


def test_compiled_code_refuses_a_list_that_would_hand_out_copies():
    with pytest.raises(Exception, match="container"):
        Njit().function(lambda count: [Rng(1, k) for k in range(count)][1].normal())(2)


def test_a_parallel_loop_gives_the_same_values():
    numba = pytest.importorskip("numba")

    @numba.njit(parallel=True)
    def fill(out):
        for thread in numba.prange(len(out)):
            rng = Rng(3, thread)
            out[thread, 0], out[thread, 1] = rng.normal(), rng.normal()

    out = np.zeros((500, 2), np.float32)
    fill(out)
    assert np.array_equal(out, [alone(3, thread, 2) for thread in range(500)])

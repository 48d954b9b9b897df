"""The classic engines' state arrays in `isorand.numba`."""

from types import SimpleNamespace

import known_answers
import numpy as np
import pytest
from known_answers import DTYPES, per_thread_cases
from numba_hosts import define, everywhere, in_kernels

import isorand
import isorand.numba as ours

ENGINES = ["xoroshiro128p", "xorshift128", "lcg", "xorwow", "mrg32k3a", "philox"]
each_engine = pytest.mark.parametrize("engine", ENGINES)
NAMES = {name: getattr(ours, name) for name in ours.__all__ if not name.endswith("_type")}
FUNCTIONS = {
    "bits": "next",
    "random": "uniform",
    "uniform": "uniform_in",
    "standard_normal": "normal",
}


def options(engine):
    return {"draws": 10_000} if engine == "lcg" else {}


def host_states(engine, count, **start):
    states = np.empty(count, getattr(ours, f"{engine}_dtype"))
    getattr(ours, f"init_{engine}_states_cpu")(states, **options(engine), **start)
    return states


def call_of(case):
    engine, method, dtype = case["engine"], case["method"], case["dtype"]
    name = FUNCTIONS.get(method, method) + (f"_float{dtype[1:]}" if dtype[0] == "f" else "")
    return f"{engine}_{name}(states, thread, {', '.join(map(repr, case['parameters']))})"


@everywhere
@each_engine
def test_known_answers(make_host, engine):
    """A thread for each case."""
    cases = per_thread_cases(engine)
    starts = [dict(case["start"], subsequence_start=case["subsequence"]) for case in cases]
    states = np.concatenate([host_states(engine, 1, **start) for start in starts])
    numbers = {call: n for n, call in enumerate(dict.fromkeys(map(call_of, cases)))}
    source = (
        "def body(thread, states, calls, offsets, counts, words, floats):\n"
        f"  {engine}_advance(states, thread, offsets[thread])\n"
        "  for n in range(counts[thread]):\n"
    )
    for call, number in numbers.items():
        target = "floats[thread, n]" if "float" in call else "words[thread, n]"
        if "pair" in call:
            target = "floats[thread, 2 * n], floats[thread, 2 * n + 1]"
        value = f"np.uint64({call})" if "integers" in call else call
        source += f"    if calls[thread] == {number}:\n      {target} = {value}\n"

    calls = np.array([numbers[call_of(case)] for case in cases])
    offsets = np.array([case["position"] for case in cases], np.uint64)
    counts = np.array([case["count"] // (1 + ("pair" in case["method"])) for case in cases])
    words, floats = np.zeros((len(cases), 1000), np.uint64), np.zeros((len(cases), 1000))
    body = define(source, "body", **NAMES, np=np)
    make_host().run(body, len(cases), states, calls, offsets, counts, words, floats)
    for case, of_words, of_floats in zip(cases, words, floats, strict=True):
        values = of_floats if case["dtype"][0] == "f" else of_words
        known_answers.assert_fill(case, values[: case["count"]].astype(DTYPES[case["dtype"]]))


@in_kernels
@each_engine
def test_created_states_equal_the_hosts(make_host, engine):
    make_host()
    states = getattr(ours, f"create_{engine}_states")(70_001, 5, 3, **options(engine))
    expected = isorand.create_states(engine, 70_001, 5, 3, **options(engine))
    assert states.copy_to_host().tobytes() == expected.tobytes()


@everywhere
@pytest.mark.parametrize("engine", [engine for engine in ENGINES if engine != "lcg"])
def test_a_thread_can_seed_and_jump_its_own_state(make_host, engine):
    source = (
        f"def body(thread, states):\n  init_{engine}_state(states, thread, 5)\n"
        f"  for _ in range(thread):\n    {engine}_jump(states, thread)"
    )
    states = np.zeros(4, getattr(ours, f"{engine}_dtype"))
    make_host().run(define(source, "body", **NAMES), 4, states)
    assert states.tobytes() == host_states(engine, 4, seed=5).tobytes()


def test_bad_bounds_give_nan_and_draw_nothing():
    states = host_states("xorshift128", 1, seed=1)
    before = states.copy()
    assert np.isnan(ours.xorshift128_uniform_in_float32(states, 0, 2, 1))
    assert ours.xorshift128_integers(states, 0, 2, 2) == -(2**63)
    assert states == before


def test_refusals_name_their_cause():
    with pytest.raises(ValueError, match="would overlap"):
        ours.create_lcg_states(2**20, 1, draws=10_000)
    with pytest.raises(ValueError, match="at most 32 bits"):
        ours.create_lcg_states(4, 2**32, draws=10)
    with pytest.raises(ValueError, match="all zero"):
        ours.create_xorshift128_states(4, state=(0, 0, 0, 0))
    with pytest.raises(TypeError, match="xorwow_dtype"):
        ours.init_xorwow_states_cpu(np.empty(4, ours.mrg32k3a_dtype), 1)


@pytest.mark.parametrize("call", ["uniform_float32(states, 1)", "integers(states, 1, 2, 3)"])
def test_a_debug_kernel_compiles_with_its_bounds_check(call, monkeypatch):
    cuda, numba = pytest.importorskip("numba.cuda"), pytest.importorskip("numba")
    # numba-cuda asks the GPU for its model even when it is told one.
    gpu = SimpleNamespace(compute_capability=(9, 0))
    monkeypatch.setattr("numba.cuda.dispatcher.get_current_device", lambda: gpu)
    kernel = define(f"def kernel(states):\n  xorwow_{call}", "kernel", **NAMES)
    arguments = (numba.from_dtype(ours.xorwow_dtype)[::1],)
    ptx, _ = cuda.compile_ptx(kernel, arguments, cc=(9, 0), debug=True, opt=False, abi="numba")
    assert "__errcode__" in ptx

"""`isorand.numba` in place of `numba.cuda.random`."""

import zlib

import known_answers
import numpy as np
import pytest
from numba_hosts import (
    NUMBA_CUDA,
    SIMULATED,
    Interpreter,
    Kernels,
    Njit,
    everywhere,
    everywhere_and_with_fast_math,
    in_kernels,
    on,
)

import isorand.numba as ours
from isorand.numba import (
    init_xoroshiro128p_state,
    uint64_to_unit_float32,
    uint64_to_unit_float64,
    xoroshiro128p_jump,
    xoroshiro128p_next,
    xoroshiro128p_normal_float32,
    xoroshiro128p_normal_float64,
    xoroshiro128p_normal_pair_float32,
    xoroshiro128p_normal_pair_float64,
    xoroshiro128p_uniform_float32,
    xoroshiro128p_uniform_float64,
)

DRAWS = ["bits", "uniform_f32", "uniform_f64", "normal_f32", "normal_f64"]
DRAWS += ["normal_pair_f32", "normal_pair_f64"]


@pytest.fixture
def theirs():
    return pytest.importorskip("numba.cuda.random")


def host_states(module, count, seed, start=0):
    states = np.empty(count, module.xoroshiro128p_dtype)
    module.init_xoroshiro128p_states_cpu(states, seed, start)
    return states


def assert_states(case, states):
    assert list(states[-1].tolist()) == case["last"], case["name"]
    assert zlib.crc32(states) == case["crc32"], case["name"]


def draw_each(thread, states, draws, words, floats):
    draw = draws[thread]
    for n in range(words.shape[1]):
        if draw == 0:
            words[thread, n] = xoroshiro128p_next(states, thread)
        elif draw == 1:
            floats[thread, n, 0] = xoroshiro128p_uniform_float32(states, thread)
        elif draw == 2:
            floats[thread, n, 0] = xoroshiro128p_uniform_float64(states, thread)
        elif draw == 3:
            floats[thread, n, 0] = xoroshiro128p_normal_float32(states, thread)
        elif draw == 4:
            floats[thread, n, 0] = xoroshiro128p_normal_float64(states, thread)
        elif draw == 5:
            first, second = xoroshiro128p_normal_pair_float32(states, thread)
            floats[thread, n, 0], floats[thread, n, 1] = first, second
        else:
            wide, other = xoroshiro128p_normal_pair_float64(states, thread)
            floats[thread, n, 0], floats[thread, n, 1] = wide, other


@everywhere_and_with_fast_math
def test_known_draws(make_host):
    cases = known_answers.of_kind("draws")
    states = np.concatenate([host_states(ours, 1, c["seed"], c["subsequence"]) for c in cases])
    draws = np.array([DRAWS.index(case["draw"]) for case in cases])
    shape = (len(cases), max(len(case["values"]) for case in cases))
    words, floats = np.zeros(shape, np.uint64), np.zeros((*shape, 2))
    make_host().run(draw_each, len(cases), states, draws, words, floats)

    for case, its_words, its_floats in zip(cases, words, floats, strict=True):
        if case["draw"] == "bits":
            got = np.stack([its_words, 0 * its_words], axis=1)
        else:
            got = its_floats.astype(known_answers.DTYPES[case["draw"][-3:]])
        expected = [bits for pair in case["values"] for bits in pair]
        assert known_answers.bits(got)[: len(expected)] == expected, case["name"]


@pytest.mark.parametrize("case", known_answers.of_kind("states"), ids=known_answers.name)
def test_known_states_on_the_cpu(case):
    arguments = case["seed"], case["subsequence_start"]
    assert_states(case, host_states(ours, case["count"], *arguments))


def test_known_states_in_njit_code():
    init = ours.init_xoroshiro128p_states_cpu
    compiled = Njit().function(lambda states, seed, start: init(states, seed, start))
    for case in known_answers.of_kind("states"):
        states = np.empty(case["count"], ours.xoroshiro128p_dtype)
        compiled(states, np.uint64(case["seed"]), np.uint64(case["subsequence_start"]))
        assert_states(case, states)


@in_kernels
def test_known_states_on_the_device(make_host):
    cuda = make_host().cuda
    for case in known_answers.of_kind("states"):
        arguments = case["seed"], case["subsequence_start"]
        made = ours.create_xoroshiro128p_states(case["count"], *arguments)
        assert_states(case, made.copy_to_host())

        stream = cuda.stream()
        again = cuda.device_array(case["count"], ours.xoroshiro128p_dtype)
        ours.init_xoroshiro128p_states(again, *arguments, stream=stream)
        stream.synchronize()
        assert_states(case, again.copy_to_host())


@in_kernels
def test_the_count_of_states_may_be_a_shape_as_in_numba(make_host):
    make_host()
    by_count, by_shape = (ours.create_xoroshiro128p_states(n, 1) for n in (3, (3,)))
    assert by_shape.copy_to_host().tolist() == by_count.copy_to_host().tolist()
    with pytest.raises(ValueError, match="one axis"):
        ours.create_xoroshiro128p_states((3, 2), 1)


def seed_jump_and_convert(thread, states, words, floats):
    init_xoroshiro128p_state(states, thread, thread - 2)
    xoroshiro128p_jump(states, thread)
    floats[thread, 0] = uint64_to_unit_float32(words[thread])
    floats[thread, 1] = uint64_to_unit_float64(words[thread])


@everywhere
def test_the_undocumented_functions(make_host):
    words = np.array([0, 2**11, 2**63 + 2**40, 2**64 - 1], np.uint64)
    states, floats = np.zeros(4, ours.xoroshiro128p_dtype), np.zeros((4, 2))
    make_host().run(seed_jump_and_convert, 4, states, words, floats)
    seeds = [2**64 - 2, 2**64 - 1, 0, 1]
    assert states.tolist() == [host_states(ours, 1, seed, 1)[0].tolist() for seed in seeds]
    assert floats[:, 0].tolist() == [0, 2**-53, 0.5 + 2**-24, 1 - 2**-24]
    assert floats[:, 1].tolist() == [0, 2**-53, 0.5 + 2**-24, 1 - 2**-53]


@pytest.mark.parametrize("seed", [0, -1, -(2**63), np.int32(-7), np.uint64(2**64 - 1), 1.7e9 + 0.5])
def test_seeds_mean_what_they_do_to_numba(theirs, seed):
    if SIMULATED:
        pytest.skip("Numba's simulator refuses negative seeds")
    assert host_states(ours, 3, seed, 2).tolist() == host_states(theirs, 3, seed, 2).tolist()


def test_the_dtype_and_type_are_numbas(theirs):
    assert ours.xoroshiro128p_dtype == theirs.xoroshiro128p_dtype
    assert str(ours.xoroshiro128p_type) == str(theirs.xoroshiro128p_type)
    public = {name for name in vars(theirs) if "xoroshiro128p" in name or "_to_unit_" in name}
    assert public <= set(ours.__all__)


@on(pytest.param(Njit, id="njit"), NUMBA_CUDA)
def test_draws_equal_numbas_on_each_others_states(make_host, theirs):
    def compare(module, states):
        f32, f64 = module.xoroshiro128p_uniform_float32, module.xoroshiro128p_uniform_float64
        n32, n64 = module.xoroshiro128p_normal_float32, module.xoroshiro128p_normal_float64

        def body(thread, states, out):
            for n in range(out.shape[1]):
                out[thread, n, 0], out[thread, n, 1] = f32(states, thread), f64(states, thread)
                out[thread, n, 2], out[thread, n, 3] = n32(states, thread), n64(states, thread)

        out = np.zeros((len(states), 4 if SIMULATED else 4096, 4))
        make_host().run(body, len(states), states, out)
        return out, states

    threads = 4 if SIMULATED else 256
    mine, my_states = compare(ours, host_states(theirs, threads, 2027))
    reference, their_states = compare(theirs, host_states(ours, threads, 2027))
    assert np.array_equal(my_states, their_states)
    assert np.array_equal(mine[..., :2], reference[..., :2])
    print("normals differ by at most", np.abs(mine - reference).max(axis=(0, 1))[2:])
    # Numba rounds its angle by up to 4.2e-7, and the radius reaches 8.65.
    assert np.abs(mine - reference).max() < 5e-6


def past_the_end(thread, states):
    xoroshiro128p_uniform_float32(states, thread + 1)


@on(Interpreter, Njit)
def test_an_index_past_the_end_is_reported(make_host):
    make_host().run(past_the_end, 2, host_states(ours, 3, 1))
    with pytest.raises(IndexError):
        make_host().run(past_the_end, 3, host_states(ours, 3, 1))


@pytest.mark.gpu
def test_an_index_past_the_end_is_reported_by_a_debug_kernel():
    host, states = Kernels("numba.cuda", debug=True, opt=False), host_states(ours, 3, 1)

    @host.cuda.jit(**host.options)
    def kernel(states, index):
        xoroshiro128p_next(states, index)

    kernel[1, 1](host.cuda.to_device(states), 2)
    with pytest.raises(IndexError, match="state index"):
        kernel[1, 1](host.cuda.to_device(states), 3)
    # numba-cuda cannot name any exception that comes from a device function.
    with pytest.raises(SystemError, match="tid"):
        host.run(past_the_end, 3, states)


@pytest.mark.parametrize(
    ("change", "error", "cause"),
    [
        ({"seed": 2**64}, ValueError, "64 bits"),
        ({"seed": "1"}, TypeError, "seed"),
        ({"subsequence_start": -1}, ValueError, "subsequence_start"),
        ({"subsequence_start": 2**64 - 1}, ValueError, "last subsequence"),
        ({"states": np.zeros(2)}, TypeError, "xoroshiro128p_dtype"),
        ({"states": np.zeros((2, 2), ours.xoroshiro128p_dtype)}, ValueError, "one axis"),
    ],
)
def test_bad_arguments_are_named_and_change_nothing(change, error, cause):
    arguments = {"states": np.zeros(2, ours.xoroshiro128p_dtype), "seed": 1, "subsequence_start": 0}
    arguments |= change
    with pytest.raises(error, match=cause):
        ours.init_xoroshiro128p_states_cpu(**arguments)
    assert not any(arguments["states"].tobytes())

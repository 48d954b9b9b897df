"""The classic engines in isorand.cuh, beside their known answers and cuRAND's device API."""

import known_answers
import numpy as np
import pytest
from cuda_cpp import HEADER, HELPERS, each_compiler, kernel, launcher, nvcc, words
from known_answers import DTYPES, per_thread_cases

import isorand

NAMES = ["Xoroshiro128p", "Xorshift128", "Lcg", "Xorwow", "Mrg32k3a", "Philox"]
TYPES = {name.lower(): name for name in NAMES}
CURAND_TYPES = {"xorwow": "XORWOW", "mrg32k3a": "MRG32k3a", "philox": "Philox4_32_10"}
METHODS = {"random": "uniform", "standard_normal": "normal"}
WORDS_EACH = 9


def call_of(case):
    method, dtype = case["method"], case["dtype"]
    template = f"<{dtype}>" if dtype[0] == "f" else ""
    return f"{METHODS.get(method, method)}{template}({', '.join(map(repr, case['parameters']))})"


CASES = [case for engine in TYPES for case in per_thread_cases(engine)]


def kernels_source():
    source = HEADER + HELPERS
    for engine, name in TYPES.items():
        cases = [(n, case) for n, case in enumerate(CASES) if case["engine"] == engine]
        calls = "".join(
            f"if (number == {n}) put(out, state.{call_of(case)});\n" for n, case in cases
        )
        source += kernel(
            f"draw_{engine}",
            f"u64* out, {name}* states, u64 number, u64 offset, u64 count",
            f"{name} state = *states;\nstate.advance(offset);\n"
            f"for (const u64* end = out + count; out < end;) {{\n{calls}}}",
        )
        made = f"{name}(seed, thread() / 2 * 2); if (thread() % 2) states[thread()].jump()"
        made = "Lcg(u32(seed), 1000 * thread())" if engine == "lcg" else made
        source += kernel(
            f"start_{engine}", f"{name}* states, u64 seed", f"states[thread()] = {made};"
        )
    return source


def curand_source():
    source = "#include <curand_kernel.h>\n" + HEADER + HELPERS
    for engine, theirs in CURAND_TYPES.items():
        source += kernel(
            f"both_{engine}",
            "u64* out, const u64* addresses",
            f"""const u64* at = addresses + 3 * thread();
            out += 2 * {WORDS_EACH} * thread();
            {TYPES[engine]} ours(at[0], at[1], at[2]);
            curandState{theirs}_t theirs;
            curand_init(at[0], at[1], at[2], &theirs);
            for (int n = 0; n < {WORDS_EACH}; ++n) {{
                put(out, ours.bits());
                put(out, curand(&theirs));
            }}""",
        )
    return source


@each_compiler
def test_the_gpu_tests_compile_without_a_warning(compiler, tmp_path):
    assert not compiler(kernels_source(), tmp_path / "k.cubin", ["-arch=sm_90", "-std=c++14"])


@each_compiler
def test_a_wide_seed_for_the_lcg_is_a_compile_error(compiler, tmp_path):
    source = HEADER + kernel("wrong", "Lcg* state, u64 seed", "*state = Lcg(seed);")
    with pytest.raises(RuntimeError, match="at most 32 bits"):
        compiler(source, tmp_path / "k.cubin", ["-arch=sm_75"])


def built(source, folder):
    pytest.importorskip("cupy")
    nvcc(source, folder / "k.cubin", ["-arch=native", "--use_fast_math"])
    return launcher(folder / "k.cubin")


@pytest.fixture(scope="module")
def launch(tmp_path_factory):
    return built(kernels_source(), tmp_path_factory.mktemp("engines"))


def options(engine):
    return {"draws": 1000} if engine == "lcg" else {}


@pytest.mark.gpu
def test_known_answers(launch):
    for number, case in enumerate(CASES):
        engine, out = case["engine"], words(case["count"])
        start = dict(case["start"], subsequence_start=case["subsequence"], **options(engine))
        state = isorand.create_states(engine, 1, **start)
        launch(f"draw_{engine}", 1, out, state, number, case["position"], len(out))
        narrowed = out.astype(f"u{int(case['dtype'][1:]) // 8}")
        known_answers.assert_fill(case, narrowed.view(DTYPES[case["dtype"]]))


@pytest.mark.gpu
@pytest.mark.parametrize("engine", TYPES)
def test_constructors_make_the_states_of_an_array(launch, engine):
    expected = isorand.create_states(engine, 4096, 7, **options(engine))
    states = np.zeros_like(expected)
    launch(f"start_{engine}", len(states), states, 7)
    assert np.array_equal(states, expected)


@pytest.mark.gpu
def test_raw_words_are_those_of_curands_device_api(tmp_path):
    launch, source = built(curand_source(), tmp_path), np.random.default_rng(5)
    shifts = source.integers(64, size=(4096, 3), dtype=np.uint64)
    anywhere = source.integers(2**64, size=shifts.shape, dtype=np.uint64) >> shifts
    # The last is where MRG32k3a's first word overflows.
    anywhere[:3] = [[0, 0, 0], [2**64 - 1, 2**64 - 1, 2**64 - 1 - WORDS_EACH], [0x152CFFF18, 0, 0]]
    # From subsequence 2^51 on, cuRAND's MRG32k3a gives zeros.
    lower = anywhere >> np.array([0, 13, 0], np.uint64)
    for engine in CURAND_TYPES:
        addresses = lower if engine == "mrg32k3a" else anywhere
        out = words(len(addresses), WORDS_EACH, 2)
        launch(f"both_{engine}", len(addresses), out, addresses)
        assert np.array_equal(out[..., 0], out[..., 1]), engine
        for (seed, subsequence, offset), theirs in zip(addresses[:99], out[:99, :, 1], strict=True):
            sequence = isorand.Sequence(engine, seed, subsequence, "cuda").advance(offset)
            assert np.array_equal(sequence.bits(WORDS_EACH), theirs), engine

"""isorand.cuh under nvcc and NVRTC: what compiles with no GPU, and the known answers with one."""

import json
import re
import subprocess
import zlib
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

import numpy as np
import pytest
from cuda_cpp import (
    HEADER,
    HELPERS,
    STRICT,
    each_compiler,
    kernel,
    launcher,
    nvcc,
    nvrtc,
    run_nvcc,
    words,
)
from kernel_samplers import (
    DTYPES,
    MOST_PARAMETERS,
    SAMPLERS,
    WIDTH,
    Table,
    known_sequences,
    samplers_of,
)
from known_answers import bits, of_kind
from pages import ROOT, snippets

import isorand

EXAMPLE = ROOT / "examples/cuda_cpp/option_price.cu"
FLAGS = {"plain": [], "fast_math": ["--use_fast_math"], "ftz": ["--ftz=true"]}


def table_kernels():
    """For a `Table`: each takes the rows of one sampler."""
    for sampler in SAMPLERS:
        name, dtype, given = sampler.family, sampler.dtype, sampler.arguments("{array}[{n}]")
        rest = "".join(f", {argument}" for argument in given)
        yield kernel(
            f"table_{name}_{dtype}",
            f"u64* address, f64* reals, i64* wholes, {dtype}* out, u32* after",
            f"""using T = {dtype};
            constexpr int N = {sampler.block_length};
            const u64 row = thread();
            address += 3 * row, out += {WIDTH} * row;
            reals += {MOST_PARAMETERS} * row, wholes += {MOST_PARAMETERS} * row;
            const u64 seed = address[0], subsequence = address[1], position = address[2];
            out[0] = {name}_at<T>(seed, subsequence, position{rest});
            const Array<T, N> block = {name}_block<T>(seed, subsequence, position / N{rest});
            out[1] = block[position % N];
            Rng rng(seed, subsequence, position);
            #pragma unroll 1
            for (int n = 2; n < {WIDTH}; ++n) out[n] = rng.{name}<T>({", ".join(given)});
            after[row] = rng.bits();""",
        )


def draw_kernels():
    for draw in sorted({case["draw"] for case in of_kind("draws")}):
        method = re.sub(r"_(f\d\d)$", r"<\1>", draw)
        yield kernel(
            f"draw_{draw}",
            "u64* rows, Xoroshiro128p* state, int count",
            f"for (int n = 0; n < count; ++n) {{ u64* row = rows + 2 * n; "
            f"put(row, state->{method}()); }}",
        )


def rng_kernels():
    """The calls stand one after another with literal parameters, for the compiler to fold."""

    def statement(method, dtype, parameters):
        whole = method == "integers"
        literals = (f"i64({p % 2**64}ull)" if whole else repr(float(p)) for p in parameters)
        method += "" if method == "spawn" else f"<{dtype}>"
        return f"put(out, rng.{method}({', '.join(literals)}));"

    for number, case in enumerate(known_sequences()):
        calls = "\n".join(statement(**call) for call in case["calls"])
        yield kernel(
            f"rng_case_{number}",
            "u64* out, u64 seed, u64 subsequence, u64 position, int rounds",
            f"Rng rng(seed, subsequence, position);\nwhile (rounds--) {{\n{calls}\n}}",
        )


OTHER_KERNELS = """
extern "C" __global__ void start(Xoroshiro128p* states, u64 seed, u64 subsequence) {
    states[thread()] = Xoroshiro128p(seed, subsequence + thread());
}
extern "C" __global__ void jump(Xoroshiro128p* states) { states[thread()].jump(); }

extern "C" __global__ void two_copies(u64* out, u64 seed, i64 high) {
    out += 4 * thread();
    Rng first(seed, thread()), second(seed, thread(), 1);
    put(out, first.integers(0, high));
    put(out, second.integers(0, high));
    put(out, first.normal());
    put(out, second.normal());
}

extern "C" __global__ void by_default(u64* out, u64 seed) {
    put(out, bits_at(seed, 0, 1));
    put(out, uniform_at(seed, 0, 1));
    put(out, normal_block(seed, 0, 0)[1]);
    put(out, normal_at(seed, 0, 1, 2.5));
}

extern "C" __global__ void with_parameters(f64* out, u64 seed, f64 first, f64 second) {
    Rng rng(seed, 0);
    *out++ = uniform_at(seed, 0, 0, first, second);
    *out++ = uniform_block<f64>(seed, 0, 0, first, second)[1];
    *out++ = rng.uniform(first, second);
    *out++ = normal_at<f64>(seed, 0, 0, first, second);
    *out++ = normal_block(seed, 0, 0, first, second)[3];
    *out++ = rng.normal<f64>(first, second);
    Rng good(seed, 0);
    good.uniform(1, 2), good.normal<f64>(1, 2);
    *out++ = rng.bits() == good.bits();
}

extern "C" __global__ void create(Rng* saved, u64 seed) { saved[thread()] = Rng(seed, thread()); }
extern "C" __global__ void resume(u64* out, Rng* saved, int rounds) {
    out += 2 * rounds * thread();
    Rng rng = saved[thread()];
    #pragma unroll 2
    while (rounds--) {
        put(out, rng.normal());
        put(out, rng.normal<f64>());
    }
    saved[thread()] = rng;
}
"""


def kernels_source():
    parts = [*table_kernels(), *draw_kernels(), *rng_kernels()]
    return HEADER + HELPERS + OTHER_KERNELS + "".join(parts)


@each_compiler
def test_the_gpu_tests_compile_without_a_warning(compiler, tmp_path):
    options = ["-arch=sm_90", "-std=c++14", "--ptxas-options=-O0"]
    assert not compiler(kernels_source(), tmp_path / "k.cubin", options)


@pytest.mark.parametrize("gpu", ["sm_75", "sm_90"])
def test_no_device_function_needs_a_stack(gpu, tmp_path):
    functions = json.loads((files("isorand") / "device_functions.json").read_text())["functions"]
    source = HEADER
    for name, function in functions.items():
        kinds = function["outputs"] + function["inputs"]
        declared = ", ".join(f"{kind}* p{n}" for n, kind in enumerate(kinds))
        passed = ", ".join(f"p{n}[threadIdx.x]" for n in range(len(kinds)))
        source += kernel(f"call_{name}", declared, f"detail::{name}({passed});")
    log = nvcc(source, tmp_path / "k.cubin", [f"-arch={gpu}", "-Xptxas=-v"])
    assert re.findall(r"(\d+) bytes stack frame", log) == ["0"] * len(functions)


@each_compiler
@pytest.mark.parametrize("standard", ["c++14", "c++20"])
def test_types_and_layouts(compiler, standard, tmp_path):
    results = {
        "bits_at(0, 0, 0)": "unsigned",
        "bits_at<unsigned long>(0, 0, 0)": "unsigned long",
        "bits_block<unsigned long>(0, 0, 0)": "Array<unsigned long, 16 / sizeof(long)>",
        "rng.bits<unsigned long long>()": "unsigned long long",
        "normal_at(0, 0, 0, 1.0, 2.0)": "float",
        "uniform_block<double>(0, 0, 0, 1, 2)": "Array<double, 2>",
        "rng.integers(1, 7)": "long long",
        "poisson_at<long>(0, 0, 0)": "long",
        "binomial_block(0, 0, 0, 10, 0.5)": "Array<long long, 4>",
        "bernoulli_block(0, 0, 0, 0.5f)": "Array<unsigned, 8>",
        "rng.gamma(2.5)": "float",
        "rng.f<double>(3, 4)": "double",
        "truncated_normal_at(0, 0, 0, -2, 2)": "float",
        "rng.normal_pair()": "Array<float, 2>",
        "state.uniform()": "float",
    }
    calls = "".join(f"store<{kind}>(out, {call});\n" for call, kind in results.items())
    source = f"""{HEADER}#include "isorand.cuh"
    static_assert(sizeof(Rng) == 32 && alignof(Rng) == 8 && __is_trivially_copyable(Rng), "");
    static_assert(sizeof(Xoroshiro128p) == 16 && __is_trivially_copyable(Xoroshiro128p), "");
    template <class Expected, class T> __device__ void store(void* out, T value) {{
        Expected* typed = static_cast<T*>(out);
        *typed = value;
    }}
    {kernel("types", "void* out, Rng rng, Xoroshiro128p state", calls)}"""
    assert not compiler(source, tmp_path / "k.cubin", ["-arch=sm_75", f"-std={standard}"])


@each_compiler
def test_an_unsupported_type_is_named(compiler, tmp_path):
    source = HEADER + kernel("wrong", "", "normal_at<int>(0, 0, 0); Rng(0, 0).bits<float>();")
    with pytest.raises(RuntimeError) as error:
        compiler(source, tmp_path / "k.cubin", ["-arch=sm_75"])
    assert "T of normal_at<T> must be float or double" in str(error.value)
    assert "T of bits<T> must be uint32_t or uint64_t" in str(error.value)


def ptx_of(body, tmp_path):
    (tmp_path / "k.cu").write_text(HEADER + kernel("k", "float* out, u64 seed, int count", body))
    run_nvcc("-ptx", tmp_path / "k.cu", "-o", tmp_path / "k.ptx")
    return (tmp_path / "k.ptx").read_text()


def test_an_unused_call_vanishes(tmp_path):
    assert "iso_" in ptx_of("*out = normal_at(seed, 0, 0);", tmp_path)
    assert "iso_" not in ptx_of("normal_at(seed, 0, 0); Rng(seed, 0).normal();", tmp_path)


def test_parameters_are_prepared_outside_a_loop(tmp_path):
    loop = "for (int n = 0; n < count; ++n) out[n] = rng.gamma(shape);"
    ptx = ptx_of(f"Rng rng(seed, 0); const float shape = *out; {loop}", tmp_path)
    # Only the preparation has this root, and only the loop's head is jumped back to.
    (back,) = {
        found[1] for found in re.finditer(r"^(\$L\w+):(?=.*bra\S* \s*\1;)", ptx, re.M | re.S)
    }
    assert "sqrt.rn" in ptx and "sqrt.rn" not in ptx.partition(f"{back}:")[2]


def test_a_plain_loop_of_normals_is_unrolled(tmp_path):
    loop = "Rng rng(seed, 0); for (int n = 0; n < count; ++n) *out += rng.normal();"
    # Each copy of the assembly has one square root.
    assert ptx_of(loop, tmp_path).count("rsqrt") > 1


@each_compiler
def test_the_manual_compiles(compiler, tmp_path):
    source = "".join(snippets("docs/cuda-cpp.md", "cpp"))
    assert not compiler(source, tmp_path / "k.cubin", ["-arch=sm_75"])


@pytest.mark.gpu
def test_the_manuals_kernels_draw_what_the_cpu_does(on_cpu, tmp_path):
    source = "".join(snippets("docs/cuda-cpp.md", "cpp"))
    nvcc(
        source.replace("__global__", 'extern "C" __global__'),
        tmp_path / "k.cubin",
        ["-arch=native"],
    )
    launch, threads = launcher(tmp_path / "k.cubin"), range(32)

    x = np.zeros(32, np.float32)
    launch("diffuse", 32, x, 5, 9)
    rngs = [on_cpu.Rng(5, thread, 9) for thread in threads]
    assert x == pytest.approx([0.1 * rng.normal() if rng.uniform() < 0.5 else 0 for rng in rngs])

    dice, saved = np.zeros(32, np.int64), np.zeros(32, on_cpu.rng_dtype)
    for thread, rng in enumerate(rngs):
        rng.store(saved, thread)
    launch("roll", 32, dice, saved.view(np.uint64))
    assert list(dice) == [rng.integers(1, 7) for rng in rngs]

    totals = np.zeros(32, np.float32)
    launch("claims", 32, totals, 5)
    rngs = [on_cpu.Rng(5, thread) for thread in threads]
    assert totals == pytest.approx(
        [sum(rng.gamma(2, 500) for _ in range(rng.poisson(3.5))) for rng in rngs]
    )

    kept = np.ones(128, np.float32)
    launch("dropout", 32, kept, 5, 2)
    assert np.array_equal(kept, isorand.default_rng(5, subsequence=2).random(128, "f4") >= 0.1)

    states, noise = np.zeros((32, 6), np.uint32), np.zeros(32)
    launch("set_up", 32, states)
    assert np.array_equal(states, isorand.create_states("xorwow", 32, 1234))
    launch("noise", 32, noise, states)
    assert abs(noise.mean() - 3.5) < 4.5 * np.sqrt((35 / 12 + 1) / 32)


def test_the_rust_manual_quotes_the_example():
    sources = [path.read_text() for path in (ROOT / "examples/rust_kernel").glob("**/src/*.rs")]
    for snippet in snippets("docs/rust-kernels.md", "rust"):
        assert any(snippet in source for source in sources), snippet


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    program = tmp_path_factory.mktemp("example") / "option_price"
    run_nvcc(*STRICT, "-std=c++14", EXAMPLE, "-o", program)
    return program


def test_the_example_builds(example):
    assert example.is_file()


@pytest.mark.gpu
def test_the_example_finds_the_analytic_price(example):
    assert "Black-Scholes 7.128" in subprocess.check_output(example, text=True)


@pytest.fixture(scope="module")
def cupy():
    return pytest.importorskip("cupy")


@pytest.mark.gpu
def test_the_manual_runs_under_cupy(cupy):
    (snippet,) = snippets("docs/cuda-cpp.md", "python")
    names = {}
    exec(snippet, names)
    expected = isorand.default_rng(42).standard_normal(names["out"].size, dtype="float32")
    assert bits(names["out"].get()) == bits(expected)


@pytest.fixture(scope="module")
def cubins(cupy, tmp_path_factory):
    """Each build of the kernels, made side by side since compiling is most of the time."""
    folder, arch = tmp_path_factory.mktemp("cubins"), cupy.cuda.Device().compute_capability

    def build(compiler, flags):
        cubin = folder / f"{compiler.__name__}_{flags}.cubin"
        compiler(kernels_source(), cubin, [f"-arch=sm_{arch}", *FLAGS[flags]])
        return cubin

    with ThreadPoolExecutor() as pool:
        return {
            f"{compiler.__name__}-{flags}": pool.submit(build, compiler, flags)
            for compiler in (nvcc, nvrtc)
            for flags in FLAGS
        }


@pytest.fixture(
    scope="module", params=[f"{name}-{flags}" for name in ("nvcc", "nvrtc") for flags in FLAGS]
)
def launch(request, cubins):
    return launcher(cubins[request.param].result())


@pytest.fixture(scope="module")
def on_cpu():
    """Its `Rng` runs in the interpreter too."""
    return pytest.importorskip("isorand.numba")


@pytest.mark.gpu
class TestOnGpu:
    @pytest.mark.parametrize("dtype", DTYPES)
    def test_every_sampler_gives_the_bulk_elements_and_the_cpus_draws(self, launch, dtype):
        table = Table(dtype)
        for number, sampler in enumerate(samplers_of(dtype)):
            rows = table.which == number
            *_, out, after = arrays = [array[rows] for array in table.arrays[1:]]
            launch(f"table_{sampler.family}_{dtype}", len(out), *arrays)
            table.out[rows], table.after[rows] = out, after
        table.check()

    def test_states(self, launch):
        for case in of_kind("states"):
            states = words(case["count"], 2)
            launch("start", len(states), states, case["seed"], case["subsequence_start"])
            assert states[-1].tolist() == case["last"], case["name"]
            assert zlib.crc32(states) == case["crc32"], case["name"]

    def test_a_jump_reaches_the_next_subsequence(self, launch):
        states = words(64, 2)
        launch("start", 64, states, 1, 0)
        jumped = states.copy()
        launch("jump", 64, jumped)
        assert jumped[:-1].tolist() == states[1:].tolist()

    def test_draws(self, launch):
        for case in of_kind("draws"):
            state, rows = words(2), words(len(case["values"]), 2)
            launch("start", 1, state, case["seed"], case["subsequence"])
            launch(f"draw_{case['draw']}", 1, rows, state, np.int32(len(rows)))
            assert rows.tolist() == case["values"], case["name"]

    def test_rng(self, launch):
        for number, case in enumerate(known_sequences()):
            out = words(len(case["values"]))
            address = case["seed"], case["subsequence"], case["position"]
            launch(f"rng_case_{number}", 1, out, *address, np.int32(case["rounds"]))
            assert out.tolist() == case["values"], case["name"]

    def test_defaults_are_those_of_a_narrow_fill(self, launch):
        out = words(4)
        launch("by_default", 1, out, 9)
        fills = [
            isorand.default_rng(9).bits(2, dtype="uint32"),
            isorand.default_rng(9).uniform(size=2, dtype="float32"),
            isorand.default_rng(9).normal(size=2, dtype="float32"),
            isorand.default_rng(9).normal(2.5, size=2, dtype="float32"),
        ]
        assert out.tolist() == [bits(fill)[1] for fill in fills]

    def test_two_copies_of_a_diverging_loop_do_not_clash(self, launch, on_cpu):
        out, high = words(64, 4), 3_000_000_000
        launch("two_copies", len(out), out, 5, high)
        for thread, row in enumerate(out.tolist()):
            rngs = on_cpu.Rng(5, thread), on_cpu.Rng(5, thread, 1)
            assert row[:2] == [rng.integers(0, high) for rng in rngs]
            assert row[2:] == bits([rng.normal() for rng in rngs])

    def test_bad_parameters_give_nan_and_spoil_no_later_value(self, launch):
        out = np.zeros(7)
        for parameters in [(1, -1), (np.nan, 1), (0, np.inf), (0, np.nan)]:
            launch("with_parameters", 1, out, 5, *map(np.float64, parameters))
            assert np.isnan(out[:6]).all() and out[6] == 1, parameters
        launch("with_parameters", 1, out, 5, np.float64(1), np.float64(2))
        assert np.isfinite(out).all() and out[6] == 1

    def test_a_stored_rng_carries_on(self, launch, on_cpu):
        saved, expected = words(64, 4), np.zeros(64, on_cpu.rng_dtype)
        rngs = [on_cpu.Rng(5, thread) for thread in range(len(saved))]
        launch("create", len(saved), saved, 5)
        # After an odd number of rounds, a spare of each width is waiting.
        for rounds in (3, 4):
            out = words(len(saved), 2 * rounds)
            launch("resume", len(saved), out, saved, np.int32(rounds))
            for thread, rng in enumerate(rngs):
                values = [rng.normal(dtype=dtype) for dtype in [np.float32, np.float64] * rounds]
                assert out[thread].tolist() == [bits(value)[0] for value in values]
                rng.store(expected, thread)
            assert saved.tobytes() == expected.tobytes()

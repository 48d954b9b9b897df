"""What is particular to numba-cuda-mlir, and how `isorand.numba` finds the program's compiler."""

import re
from types import SimpleNamespace

import numpy as np
import pytest
from kernel_samplers import DTYPES, Table
from numba_hosts import Kernels, table_body
from programs import run

import isorand.numba
from isorand.numba import (
    Rng,
    load_rng,
    normal_at,
    rng_dtype,
    xoroshiro128p_dtype,
    xoroshiro128p_next,
    xoroshiro128p_normal_float32,
    xoroshiro128p_normal_float64,
    xoroshiro128p_normal_pair_float32,
    xoroshiro128p_normal_pair_float64,
    xoroshiro128p_uniform_float32,
    xoroshiro128p_uniform_float64,
)

cuda = pytest.importorskip("numba_cuda_mlir.cuda")

# GPUs before Blackwell and after it take different paths through the compiler.
on_both_paths = pytest.mark.parametrize(
    "model", [(9, 0), (10, 0)], ids=["sm_90", "sm_100"], indirect=True
)
DEVICES = "numba_cuda_mlir.numba_cuda.cudadrv.devices"


@pytest.fixture
def model(request, monkeypatch):
    """The compiler asks the GPU for its model even when it is told one."""
    model = getattr(request, "param", (9, 0))
    context = SimpleNamespace(device=SimpleNamespace(compute_capability=model))
    monkeypatch.setattr(f"{DEVICES}.get_context", lambda: context)
    return model


def arrays_of(*dtypes):
    from numba_cuda_mlir.numba_cuda.typing.typeof import typeof

    return tuple(typeof(np.zeros(1, dtype)) for dtype in dtypes)


@pytest.fixture
def ptx_of(model):
    def ptx_of(kernel, *dtypes, **options):
        return cuda.compile_ptx(kernel, arrays_of(*dtypes), cc=model, **options)[0]

    return ptx_of


def accesses(ptx):
    return re.findall(r"\b(?:ld|st)\.(?!param)[\w.]+", ptx)


# This compiler is slow, and f64 takes the same path as f32.
@pytest.mark.parametrize("dtype", [dtype for dtype in DTYPES if dtype != "f64"])
def test_every_sampler_compiles(model, dtype):
    from numba_cuda_mlir.numba_cuda.typing.typeof import typeof

    types = tuple(map(typeof, (0, *Table(dtype, most=1).arrays)))
    assert ".entry" in cuda.compile_ptx(table_body(dtype), types, cc=model)[0]


@on_both_paths
def test_an_rng_stays_in_registers_through_calls(ptx_of):
    make = cuda.jit(lambda thread: Rng(1, thread).spawn(), device=True, inline="never")
    kick = cuda.jit(lambda rng: rng.normal(scale=2, dtype=np.float32), device=True)

    def kernel(out):
        thread = cuda.grid(1)
        rng, total = make(thread), np.float32(0)
        for step in range(len(out)):
            total += kick(rng) + normal_at(1, thread, step)
        out[thread] = total

    ptx = ptx_of(kernel, np.float32)
    assert ".local" not in ptx
    assert len(accesses(ptx)) == 1


@on_both_paths
def test_states_move_as_whole_words_and_once_for_a_run_of_draws(ptx_of):
    def kernel(states, saved, out):
        thread = cuda.grid(1)
        rng = load_rng(saved, thread)
        total = rng.normal() + xoroshiro128p_normal_float32(states, thread)
        total += xoroshiro128p_uniform_float32(states, thread)
        rng.store(saved, thread)
        out[thread] = total

    found = accesses(ptx_of(kernel, xoroshiro128p_dtype, rng_dtype, np.float64))
    assert all(access.endswith("64") for access in found)
    assert [sum(access.startswith(way) for access in found) for way in ("ld", "st")] == [6, 7]


def sum_every_draw(states, out):
    thread, total = cuda.grid(1), np.float64(0)
    for _ in range(len(out)):
        total += xoroshiro128p_uniform_float32(states, thread)
        total += xoroshiro128p_uniform_float64(states, thread)
        total += xoroshiro128p_normal_float32(states, thread)
        total += xoroshiro128p_normal_float64(states, thread)
        total += xoroshiro128p_normal_pair_float32(states, thread)[1]
        total += xoroshiro128p_normal_pair_float64(states, thread)[1]
        total += xoroshiro128p_next(states, thread) >> np.uint64(60)
    out[thread] = total


def after_linking(function):
    kernel, arguments = cuda.jit(function), arrays_of(xoroshiro128p_dtype, np.float64)
    kernel.compile(arguments)
    return kernel.inspect_lto_ptx(arguments)


@on_both_paths
def test_linked_draws_are_inlined(model):
    ptx = after_linking(sum_every_draw)
    assert "rsqrt" in ptx
    assert "call" not in ptx


def test_a_kernels_loop_stores_no_state_on_sm_90(model):
    ptx = after_linking(sum_every_draw)
    assert sum(access.startswith("st") for access in accesses(ptx)) == 3
    assert ptx.index("st.global") > ptx.rindex("rsqrt")


@pytest.mark.gpu
@pytest.mark.parametrize("option", ["lto", "fastmath", "lineinfo", "cache"])
@pytest.mark.parametrize("value", [False, True])
def test_linked_and_inline_draws_equal_the_cpus(option, value, monkeypatch):
    states, expected = np.empty(8, xoroshiro128p_dtype), np.zeros(8)
    isorand.numba.init_xoroshiro128p_states_cpu(states, 1, 0)
    on_device, out = cuda.to_device(states), cuda.device_array(8)
    cuda.jit(sum_every_draw, **{option: value})[1, 8](on_device, out)

    for thread in range(8):
        monkeypatch.setattr(cuda, "grid", lambda _, thread=thread: thread)
        sum_every_draw(states, expected)
    assert np.array_equal(on_device.copy_to_host(), states)
    assert np.array_equal(out.copy_to_host(), expected)


def past_the_end(thread, states):
    xoroshiro128p_uniform_float32(states, thread + 1)


def test_only_debug_kernels_check_the_index(ptx_of):
    def kernel(states):
        xoroshiro128p_uniform_float32(states, 3)

    assert "atom" in ptx_of(kernel, xoroshiro128p_dtype, debug=True, opt=False)
    assert "atom" not in ptx_of(kernel, xoroshiro128p_dtype)


@pytest.mark.gpu
def test_an_index_past_the_end_is_reported():
    host = Kernels("numba_cuda_mlir.cuda", debug=True, opt=False)
    host.run(past_the_end, 2, np.ones(3, xoroshiro128p_dtype))
    with pytest.raises(IndexError):
        host.run(past_the_end, 3, np.ones(3, xoroshiro128p_dtype))


@pytest.mark.parametrize(
    ("kernel", "cause"),
    [
        (lambda out: Rng(out[0], 2).spawn(), "needs integers, but got a float64"),
        (lambda out: normal_at(1, 2, 3, dtype=np.int32), "choose from float32, float64"),
        (lambda out: Rng(1, 2).random(dtype=out[0]), "dtype must be a type"),
    ],
)
def test_a_wrong_type_is_named(ptx_of, kernel, cause):
    with pytest.raises(Exception, match=cause):
        ptx_of(kernel, np.float64)


def first_uniforms(count):
    states = np.empty(count, xoroshiro128p_dtype)
    isorand.numba.init_xoroshiro128p_states_cpu(states, 1, 0)
    return [float(xoroshiro128p_uniform_float32(states, index)) for index in range(count)]


@pytest.fixture
def python(tmp_path):
    def python(*parts, without=()):
        """What a new process prints, with those packages as if they were not installed."""
        hidden = f"import sys\nsys.modules.update(dict.fromkeys({without!r}))"
        (tmp_path / "program.py").write_text("\n".join([hidden, *parts]))
        return run(tmp_path / "program.py").stdout.splitlines()

    return python


OURS = "import isorand.numba as ours"
MLIR = "from numba_cuda_mlir import cuda"
NUMBA = "from numba import cuda"
NO_NUMBA = ("numba", "numba_cuda", "llvmlite")
LOADED = "print([name for name in ('numba', 'numba_cuda_mlir') if sys.modules.get(name)])"
CHOSEN = """
print(ours._compilers.cuda().__name__)
print(type(ours.xoroshiro128p_type).__module__.split(".")[0])
"""
KERNEL = """
def kernel(states, out):
    out[cuda.grid(1)] = ours.xoroshiro128p_uniform_float32(states, cuda.grid(1))
"""
COMPILE_IN_MLIR = f"""{KERNEL}
from types import SimpleNamespace as Fields
from numba_cuda_mlir import types
import {DEVICES} as devices
devices.get_context = lambda: Fields(device=Fields(compute_capability=(9, 0)))
print(".entry" in cuda.compile_ptx(kernel, (ours.xoroshiro128p_type[::1], types.float32[::1]))[0])
"""
LAUNCH = f"""{KERNEL}
out = cuda.device_array(4, "float32")
cuda.jit(kernel)[1, 4](ours.create_xoroshiro128p_states(4, seed=1), out)
print(out.copy_to_host().tolist())
"""
NJIT = "import numba\nprint(numba.njit(lambda: ours.Rng(1, 2).bits())())"


def refusal(statement):
    return f"try:\n    {statement}\nexcept ModuleNotFoundError as error:\n    print(error)"


def test_importing_it_imports_no_compiler(python):
    assert python(OURS, "ours.Rng(1, 2).normal()", LOADED) == ["[]"]


@pytest.mark.parametrize("without", [(), NO_NUMBA], ids=["both-installed", "alone"])
@pytest.mark.parametrize("imports", [(OURS, MLIR), (MLIR, OURS)], ids=["ours-first", "ours-last"])
def test_a_program_on_mlir_needs_no_numba(python, imports, without):
    printed = python(*imports, COMPILE_IN_MLIR, CHOSEN, LOADED, without=without)
    assert printed == ["True", "numba_cuda_mlir.cuda", "numba_cuda_mlir", "['numba_cuda_mlir']"]


@pytest.mark.parametrize("module", ["compiler", "extending", "types", "numba_cuda"])
def test_mlir_may_be_entered_by_any_of_its_modules(python, module):
    assert python(OURS, f"import numba_cuda_mlir.{module}", MLIR, COMPILE_IN_MLIR) == ["True"]


@pytest.mark.parametrize("without", [(), ("numba_cuda_mlir",)], ids=["both-installed", "alone"])
@pytest.mark.parametrize("imports", [(OURS, NUMBA), (NUMBA, OURS)], ids=["ours-first", "ours-last"])
def test_a_program_on_numba_cuda_needs_no_mlir(python, imports, without):
    printed = python(*imports, NJIT, CHOSEN, LOADED, without=without)
    assert printed == [str(Rng(1, 2).bits()), "numba.cuda", "numba", "['numba']"]


def test_looking_for_a_compiler_does_not_use_up_the_hook(python):
    look = "import importlib.util\nimportlib.util.find_spec('numba')"
    assert python(OURS, look, NJIT) == [str(Rng(1, 2).bits())]


def test_plain_numba_runs_on_the_cpu_and_names_the_extra_for_device_states(python):
    create = refusal("ours.create_xoroshiro128p_states(1, 1)")
    bits, error = python(OURS, NJIT, create, without=("numba_cuda", "numba_cuda_mlir"))
    assert bits == str(Rng(1, 2).bits())
    assert "isorand[numba]" in error


def test_with_no_compiler_the_error_names_both_extras(python):
    [error] = python(refusal(OURS), without=(*NO_NUMBA, "numba_cuda_mlir"))
    assert "isorand[numba]" in error
    assert "isorand[numba-mlir]" in error


@pytest.mark.gpu
def test_created_states_suit_a_program_on_mlir_alone(python):
    assert python(OURS, MLIR, LAUNCH, without=NO_NUMBA) == [str(first_uniforms(4))]


@pytest.mark.gpu
def test_created_states_suit_both_compilers_in_one_program(python):
    mlir_then_both = python(OURS, MLIR, LAUNCH, NUMBA, LAUNCH, MLIR, LAUNCH)
    assert mlir_then_both == [str(first_uniforms(4))] * 3

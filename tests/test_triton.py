"""`isorand.triton`. Kernels compile ahead of time with no GPU, and run where there is one."""

import re
import runpy
import textwrap
import traceback

import known_answers
import numpy as np
import pytest
from pages import ROOT, snippets
from programs import python

import isorand
from isorand._device_functions import FUNCTIONS

triton = pytest.importorskip("triton")
samplers = pytest.importorskip("isorand.triton")

EXAMPLE = ROOT / "examples/triton_dropout.py"
TILE = 128
IMPORTS = "import triton\nimport triton.language as tl\nfrom isorand.triton import *\n"


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TRITON_CACHE_DIR", str(tmp_path / "cache"))


@pytest.fixture
def load(tmp_path):
    """Runs source from a file, which is where Triton looks for it, and gives its globals."""

    def load(source):
        path = tmp_path / f"kernels{len(list(tmp_path.iterdir()))}.py"
        path.write_text(source)
        names = {"__name__": path.stem}
        exec(compile(source, path, "exec"), names)
        return names

    return load


@pytest.fixture
def define(load):
    def define(arguments, *lines):
        body = textwrap.indent("\n".join([f"i = tl.arange(0, {TILE})", *lines]), "    ")
        return load(f"{IMPORTS}@triton.jit\ndef kernel({arguments}):\n{body}\n")["kernel"]

    return define


def compiled(kernel, *types, **constants):
    """The kernel's stages, from Triton's IR to a cubin."""
    types = [*types, *["constexpr"] * len(constants)]
    source = triton.compiler.ASTSource(
        kernel, dict(zip(kernel.arg_names, types, strict=True)), constants
    )
    stages = triton.compile(source, triton.backends.compiler.GPUTarget("cuda", 90, 32)).asm
    assert stages["cubin"].startswith(b"\x7fELF")
    return stages


def launch(kernel, *arguments, programs=1, **options):
    """The NumPy arrays among the arguments change in place."""
    torch = pytest.importorskip("torch")
    moved = [torch.from_numpy(a).cuda() if isinstance(a, np.ndarray) else a for a in arguments]
    kernel[(programs,)](*moved, **options)
    for argument, result in zip(arguments, moved, strict=True):
        if isinstance(argument, np.ndarray):
            np.copyto(argument, result.cpu().numpy())


def bulk(method, seed, subsequence, count=TILE, dtype=np.float32, **parameters):
    rng = isorand.default_rng(seed, subsequence=subsequence)
    return getattr(rng, method)(size=count, dtype=dtype, **parameters)


def spelled(dtype):
    return f"tl.{np.dtype(known_answers.DTYPES[dtype]).name}"


def holds(ptx, function):
    """Whether the PTX has every instruction of a device function that names no operand."""
    lines = [line.strip() for line in FUNCTIONS[function].assembly.splitlines()]
    return all(line in ptx for line in lines if "$" not in line)


ADDRESSED = [name for name in FUNCTIONS if name.endswith(("_at", "_block"))]


@pytest.mark.parametrize("function", ADDRESSED)
def test_every_function_compiles_to_a_cubin(define, function):
    family, dtype, form = function.rsplit("_", 2)
    parameters = "parameter, " * (len(FUNCTIONS[function].inputs) - 3)
    call = f"{family}_{form}(seed, 1, i, {parameters}dtype={spelled(dtype)})"
    store = f"tl.store(out + i, {call}{'[1]' * (form == 'block')})"
    ptx = compiled(define("out, seed, parameter", store), "*fp64", "u64", "fp64")["ptx"]
    assert holds(ptx, function)
    assert ".local" not in ptx


@pytest.mark.parametrize(
    ("call", "function"),
    [
        ("bits_at(1, 2, i)", "bits_u32_at"),
        ("normal_at(1, 2, i)", "standard_normal_f32_at"),
        ("uniform_block(1, 2, i, high=1)[0]", "random_f32_block"),
        ("normal_at(1, 2, i, scale=2)", "normal_f32_at"),
    ],
)
def test_defaults_choose_the_narrow_dtype_and_the_cheap_form(define, call, function):
    assert holds(compiled(define("out", f"tl.store(out + i, {call})"), "*fp32")["ptx"], function)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("normal_at(1, 2, i, dtype=tl.int32)", "no int32 form; choose from tl.float32, tl.float64"),
        ("bits_block(1, 2, i, dtype=tl.float32)", "choose from tl.uint32, tl.uint64"),
        ("normal_at(1, 2, i * 0.5)", "position must be an integer, not fp32"),
        ("normal_at(1.0, 2, i)", "seed must be an integer, not 1.0"),
        ("normal_at(2**64, 2, i)", "seed must fit in 64 bits"),
        ("normal_at(1, 2, i, loc=out)", "loc must be a number, not pointer"),
        ("normal_at(1, 2, i, scale=narrow, dtype=tl.float64)", "scale is a float32 scalar"),
    ],
)
def test_a_wrong_type_is_a_compile_error_that_names_it(define, call, cause):
    with pytest.raises(triton.CompilationError) as raised:
        compiled(define("out, narrow", call), "*fp32", "fp32")
    assert cause in "".join(traceback.format_exception(raised.value))


def test_the_example_compiles():
    kernel = runpy.run_path(EXAMPLE)["dropout"]
    ptx = compiled(kernel, "*fp32", "*fp32", "i64", "fp32", "u64", "u64", TILE=1024)["ptx"]
    assert holds(ptx, "random_f32_at")


@pytest.fixture
def manual(load):
    source = "\n".join(snippets("docs/triton.md", "python"))
    names = load(source)
    return {name: names[name] for name in re.findall(r"def (\w+)", source)}


def test_the_manuals_kernels_compile(manual):
    types = {
        "add_noise": ["*fp32", "u64", "u64", "fp32"],
        "fill_in_order": ["*fp32", "u64"],
        "exactly": ["*fp64", "u64", "fp64"],
    }
    assert manual.keys() == types.keys()
    for name, kernel in manual.items():
        compiled(kernel, *types[name], TILE=TILE)


def test_the_cache_notices_a_change_of_the_assembly(tmp_path):
    source = (
        "import os, dataclasses\n"
        "from isorand._device_functions import FUNCTIONS\n"
        "old = FUNCTIONS['random_f32_at']\n"
        "new = dataclasses.replace(old, assembly=f'{old.assembly} // {os.environ[\"MARK\"]}')\n"
        "FUNCTIONS['random_f32_at'] = new\n"
        f"{IMPORTS}"
        "@triton.jit\n"
        "def kernel(out):\n"
        "    tl.store(out, uniform_at(1, 2, 3))\n"
        "target = triton.backends.compiler.GPUTarget('cuda', 90, 32)\n"
        "source = triton.compiler.ASTSource(kernel, {'out': '*fp32'})\n"
        "print(triton.compile(source, target).asm['ptx'])\n"
    )
    (tmp_path / "program.py").write_text(source)
    for mark in ("first_version", "second_version"):
        assert mark in python(tmp_path / "program.py", MARK=mark)


def test_a_missing_triton_names_the_extra():
    program = "import sys\nsys.modules['triton'] = None\nimport isorand.triton"
    output = python("-c", program, status=1)
    assert re.search(r"ModuleNotFoundError: .*isorand\[triton\]", output)


FILLS = known_answers.of_kind("fill")


@pytest.mark.gpu
@pytest.mark.parametrize("fusion", [True, False])
@pytest.mark.parametrize(
    ("family", "dtype"), sorted({(case["distribution"], case["dtype"]) for case in FILLS})
)
def test_known_fills_by_address_and_by_block(define, family, dtype, fusion):
    cases = [case for case in FILLS if (case["distribution"], case["dtype"]) == (family, dtype)]
    length = len(FUNCTIONS[f"{family}_{dtype}_block"].outputs)
    given = "".join(f"tl.load(parameters + {n}), " for n in range(len(cases[0]["parameters"])))
    rest = f"{given}dtype={spelled(dtype)}"
    kernel = define(
        "singles, blocks, parameters, seed: tl.uint64, subsequence: tl.uint64, start: tl.uint64",
        f"i += tl.program_id(0) * {TILE}",
        f"tl.store(singles + i, {family}_at(seed, subsequence, start + i.to(tl.uint64), {rest}))",
        f"block = start // {length} + i.to(tl.uint64)",
        f"values = {family}_block(seed, subsequence, block, {rest})",
        *(f"tl.store(blocks + {length} * i + {n}, values[{n}])" for n in range(length)),
    )
    for case in cases:
        count, programs = case["count"], case["count"] // TILE + 1
        singles = np.zeros(programs * TILE, known_answers.DTYPES[dtype])
        blocks = np.tile(singles, length)
        parameters = np.array(case["parameters"] or [0], np.float64)
        arguments = singles, blocks, parameters, case["seed"], case["subsequence"], case["position"]
        launch(kernel, *arguments, programs=programs, enable_fp_fusion=fusion)
        known_answers.assert_fill(case, singles[:count])
        known_answers.assert_fill(case, blocks[case["position"] % length :][:count])


@pytest.fixture
def with_rejection(load):
    """No addressed sampler rejects yet, so this places eight copies of `Rng.integers` by hand."""
    state = "tl.uint32, tl.uint32, tl.uint32, tl.uint32, tl.float32, tl.uint32, tl.float64"
    new, integers = FUNCTIONS["rng_new"], FUNCTIONS["rng_integers"]
    step = (
        f"    a, b, c, d, e, f, g, value = tl.inline_asm_elementwise({integers.assembly!r}, "
        f"{integers.constraints!r}, [a, b, c, d, e, f, g, low, high], [{state}, tl.int64], True, 1)"
    )
    return load(
        f"{IMPORTS}@triton.jit\n"
        "def kernel(out, addresses, ranges):\n"
        "    i = tl.program_id(0) + tl.arange(0, 1)\n"
        "    low, high = tl.load(ranges + 2 * i), tl.load(ranges + 2 * i + 1)\n"
        "    at = addresses + 3 * i\n"
        f"    a, b, c, d, e, f, g = tl.inline_asm_elementwise({new.assembly!r}, "
        f"{new.constraints!r}, [tl.load(at), tl.load(at + 1), tl.load(at + 2)], [{state}], True, 1)"
        + "".join(f"\n{step}\n    tl.store(out + 8 * i + {n}, value)" for n in range(8))
    )["kernel"]


def test_a_rejection_loop_compiles(with_rejection):
    assert holds(compiled(with_rejection, "*i64", "*u64", "*i64")["ptx"], "rng_integers")


@pytest.mark.gpu
def test_a_rejection_loop_gives_the_known_answers(with_rejection):
    cases = known_answers.of_kind("rng")
    cases = [case for case in cases if [c["method"] for c in case["calls"]] == ["integers"]]
    addresses = np.array([[c["seed"], c["subsequence"], c["position"]] for c in cases], np.uint64)
    ranges = np.array([case["calls"][0]["parameters"] for case in cases], np.int64)
    out = np.zeros((len(cases), 8), np.int64)
    launch(with_rejection, out, addresses, ranges, programs=len(cases))
    assert out.view(np.uint64).tolist() == [case["values"] for case in cases]


@pytest.mark.gpu
def test_two_copies_in_one_kernel_do_not_clash(define):
    calls = [f"normal_at({seed}, 2, i, 0.1, 0.3, tl.float64)" for seed in (5, 6)]
    stores = [f"tl.store(out + {n * TILE} + i, {call})" for n, call in enumerate(calls)]
    out = np.zeros((2, TILE))
    launch(define("out", *stores), out)
    expected = [bulk("normal", seed, 2, dtype=np.float64, loc=0.1, scale=0.3) for seed in (5, 6)]
    assert np.array_equal(out, expected)


@pytest.mark.gpu
@pytest.mark.parametrize("declared", ["", ": tl.constexpr"])
def test_integer_arguments_keep_all_their_bits(define, declared):
    kernel = define(
        f"out, n{declared}",
        "tl.store(out + i, bits_at(n, n, i, tl.uint64))",
        f"tl.store(out + {TILE}, bits_at(3, 4, n, tl.uint64))",
    )
    for number in (1, -2, 2**31, 2**40 + 1, 2**63 + 5, 2**64 - 1):
        out, wrapped = np.zeros(TILE + 1, np.uint64), number % 2**64
        launch(kernel, out, number)
        assert np.array_equal(out[:TILE], bulk("bits", wrapped, wrapped, dtype=np.uint64))
        assert out[TILE] == FUNCTIONS["bits_u64_at"](3, 4, wrapped)[0]


@pytest.mark.gpu
@pytest.mark.parametrize("width", ["int8", "uint8", "int16", "uint32", "int64"])
def test_tensors_of_any_width_broadcast(define, width):
    kernel = define(
        "out",
        "rows = tl.arange(0, 4)[:, None]",
        f"values = normal_at(9, rows.to(tl.{width}), i[None, :].to(tl.{width}), rows, 0.5)",
        f"tl.store(out + rows * {TILE} + i[None, :], values)",
    )
    out = np.zeros((4, TILE), np.float32)
    launch(kernel, out)
    assert np.array_equal(out, [bulk("normal", 9, row, loc=row, scale=0.5) for row in range(4)])


@pytest.mark.gpu
def test_a_bad_parameter_gives_nan(define):
    calls = [
        "normal_at(1, 2, i, scale=-1.0)",
        "normal_block(1, 2, i, loc=1e300)[3]",
        "uniform_at(1, 2, i, low=2, high=1, dtype=tl.float64)",
        "uniform_block(1, 2, i, high=float('inf'))[0]",
        "normal_at(1, 2, i, scale=1 - 2 * (i % 2))",
    ]
    out = np.zeros((len(calls), TILE))
    stores = [f"tl.store(out + {n * TILE} + i, {call})" for n, call in enumerate(calls)]
    launch(define("out", *stores), out)
    assert np.isnan(out[:4]).all()
    assert np.isnan(out[4, 1::2]).all()
    assert np.array_equal(out[4, ::2], bulk("normal", 1, 2)[::2])


@pytest.mark.gpu
def test_the_manuals_kernels_give_the_bulk_elements(manual):
    noisy, ordered, exact = np.ones(256, np.float32), np.zeros(1024, np.float32), np.zeros(TILE)
    launch(manual["add_noise"], noisy, 1, 3, 0.7, TILE, programs=2)
    launch(manual["fill_in_order"], ordered, 1, TILE, programs=2)
    launch(manual["exactly"], exact, 1, 0.3, TILE)
    assert np.array_equal(noisy, 1 + bulk("normal", 1, 3, count=256, scale=0.7))
    assert np.array_equal(ordered, bulk("normal", 1, 0, count=1024))
    assert np.array_equal(exact, bulk("normal", 1, 0, dtype=np.float64, loc=0.3, scale=0.1))


@pytest.mark.gpu
def test_the_example_runs(capsys):
    pytest.importorskip("torch")
    runpy.run_path(EXAMPLE, run_name="__main__")
    assert "Both passes kept the same" in capsys.readouterr().out

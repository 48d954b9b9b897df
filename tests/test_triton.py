"""`isorand.triton`. Kernels compile ahead of time with no GPU, and run where there is one."""

import re
import runpy
import textwrap
import traceback

import numpy as np
import pytest
from kernel_samplers import DTYPES, MOST_PARAMETERS, WARP, WIDTH, Table, samplers_of
from pages import ROOT, snippets
from programs import python

import isorand
from isorand._device_functions import FUNCTIONS, NUMPY_NAMES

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


def holds(ptx, function):
    """Whether the PTX has every instruction of a device function that names no operand."""
    lines = [line.strip() for line in FUNCTIONS[function].assembly.splitlines()]
    return {line for line in lines if line and "$" not in line} <= set(
        map(str.strip, ptx.splitlines())
    )


@pytest.fixture
def table_kernel(define):
    """For a `Table`, a warp's rows to a program. Triton has no `Rng`."""

    def table_kernel(dtype):
        lines = [
            f"row = tl.program_id(0) * {WARP} + tl.arange(0, {WARP})",
            f"number = tl.load(which + tl.program_id(0) * {WARP})",
            "seed = tl.load(addresses + 3 * row)",
            "stream = tl.load(addresses + 3 * row + 1)",
            "position = tl.load(addresses + 3 * row + 2)",
            f"first = {MOST_PARAMETERS} * row",
            f"results = out + {WIDTH} * row",
        ]
        for number, sampler in enumerate(samplers_of(dtype)):
            name, length = sampler.family, sampler.block_length
            given = sampler.arguments("tl.load({array} + first + {n})")
            rest = ", ".join([*given, f"dtype=tl.{NUMPY_NAMES[dtype]}"])
            lines += [
                f"if number == {number}:",
                f"    tl.store(results, {name}_at(seed, stream, position, {rest}))",
                f"    block{number} = {name}_block(seed, stream, position // {length}, {rest})",
                *(
                    f"    tl.store(results + 1, block{number}[{n}], position % {length} == {n})"
                    for n in range(length)
                ),
            ]
        return define("which, addresses, reals, wholes, out", *lines)

    return table_kernel


@pytest.mark.parametrize("dtype", DTYPES)
def test_every_sampler_compiles_to_a_cubin(table_kernel, dtype):
    types = "*i32", "*u64", "*fp64", "*i64", "*" + dtype.replace("f", "fp")
    ptx = compiled(table_kernel(dtype), *types)["ptx"]
    assert ".local" not in ptx
    for sampler in samplers_of(dtype):
        assert holds(ptx, sampler.function("{}_at").name)
        assert holds(ptx, sampler.function("{}_block").name)


@pytest.mark.parametrize(
    ("call", "function"),
    [
        ("bits_at(1, 2, i)", "bits_u32_at"),
        ("normal_at(1, 2, i)", "standard_normal_f32_at"),
        ("uniform_block(1, 2, i, high=1)[0]", "random_f32_block"),
        ("normal_at(1, 2, i, scale=2)", "normal_f32_at"),
        ("gamma_at(1, 2, i, 3)", "gamma_f32_at"),
        ("poisson_at(1, 2, i)", "poisson_i64_at"),
        ("integers_at(1, 2, i, -5, i)", "integers_i64_at"),
        ("bernoulli_block(1, 2, i, p=0.1)[7]", "bernoulli_u32_block"),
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
        ("bernoulli_at(1, 2, i, narrow)", "p is a float32 scalar"),
        ("integers_at(1, 2, i, 0, 2.5)", "high must be an integer, not 2.5"),
        ("integers_at(1, 2, i, 0, 2**63)", "high must fit in an int64"),
        ("in_order((i, i, i))", "takes the tuple from a _block function"),
    ],
)
def test_a_wrong_type_is_a_compile_error_that_names_it(define, call, cause):
    with pytest.raises(triton.CompilationError) as raised:
        compiled(define("out, narrow", call), "*fp32", "fp32")
    assert cause in "".join(traceback.format_exception(raised.value))


def test_the_example_compiles():
    kernel = runpy.run_path(EXAMPLE)["dropout"]
    ptx = compiled(kernel, "*bf16", "*bf16", "i64", "u64", "*i64", KEEP=0.9, TILE=1024)["ptx"]
    assert holds(ptx, "bernoulli_u32_block")


# A block's length, and a distribution and dtype that have it.
BLOCKS = [(2, "random", "float64"), (4, "random", "float32"), (8, "bernoulli", "uint32")]


@pytest.fixture
def rows_in_order(define):
    """Two rows of TILE blocks, each from a subsequence of its own."""

    def rows_in_order(length, family, dtype):
        p = "p=0.5, " if family == "bernoulli" else ""
        return define(
            "out",
            "rows = tl.arange(0, 2)[:, None]",
            f"values = in_order({family}_block(1, rows, i[None, :], {p}dtype=tl.{dtype}))",
            f"tl.store(out + rows * {length * TILE} + tl.arange(0, {length * TILE}), values)",
        )

    return rows_in_order


@pytest.mark.parametrize("block", BLOCKS)
def test_blocks_of_every_length_compile_in_order(rows_in_order, block):
    compiled(rows_in_order(*block), "*fp64")


@pytest.mark.gpu
@pytest.mark.parametrize(("length", "family", "dtype"), BLOCKS)
def test_blocks_in_order_are_the_bulk_elements(rows_in_order, length, family, dtype):
    out = np.zeros((2, length * TILE))
    launch(rows_in_order(length, family, dtype), out)
    options = {"p": 0.5, "dtype": bool} if family == "bernoulli" else {"dtype": dtype}
    assert np.array_equal(out, [bulk(family, 1, row, length * TILE, **options) for row in (0, 1)])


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


@pytest.mark.gpu
@pytest.mark.parametrize("fusion", [True, False])
@pytest.mark.parametrize("dtype", DTYPES)
def test_every_sampler_gives_the_bulk_elements(table_kernel, dtype, fusion):
    table = Table(dtype)
    options = {"programs": table.rows // WARP, "num_warps": 1, "enable_fp_fusion": fusion}
    launch(table_kernel(dtype), *table.arrays[:-1], **options)
    table.check(sequences=False)


@pytest.mark.gpu
def test_constant_parameters_of_counts_keep_all_their_bits(define):
    calls = [f"integers_at(1, 2, i, -5, {2**62 + 1})", f"binomial_at(1, 2, i, {2**40 + 1}, 0.1)"]
    stores = [f"tl.store(out + {n * TILE} + i, {call})" for n, call in enumerate(calls)]
    out = np.zeros((2, TILE), np.int64)
    launch(define("out", *stores), out)
    assert np.array_equal(out[0], bulk("integers", 1, 2, dtype=np.int64, low=-5, high=2**62 + 1))
    assert np.array_equal(out[1], bulk("binomial", 1, 2, dtype=np.int64, n=2**40 + 1, p=0.1))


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

"""Lazy Dask arrays equal the plain ones, however they are cut and wherever they are computed."""

import copy
import inspect
import os
import pickle
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from pages import ROOT
from placing import placed
from programs import python

import isorand

dask = pytest.importorskip("dask")
da = pytest.importorskip("dask.array")

from isorand.dask import Generator, default_rng  # noqa: E402

PARAMETERS = {
    "bernoulli": {"p": 0.3},
    "beta": {"a": 0.5, "b": 3.0},
    "binomial": {"n": 200, "p": 0.3},
    "bits": {},
    "cauchy": {"loc": 1.0, "scale": 2.0},
    "chisquare": {"df": 5.0},
    "exponential": {"scale": 2.0},
    "f": {"dfnum": 5.0, "dfden": 7.0},
    "gamma": {"shape": 0.7, "scale": 2.0},
    "geometric": {"p": 0.1},
    "gumbel": {"loc": 1.0, "scale": 2.0},
    "integers": {"low": -5, "high": 3_000_000_000},
    "laplace": {"loc": 1.0, "scale": 2.0},
    "logistic": {"loc": 1.0, "scale": 2.0},
    "lognormal": {"mean": 1.0, "sigma": 0.5},
    "negative_binomial": {"n": 5.0, "p": 0.1},
    "normal": {"loc": 1.0, "scale": 2.0},
    "pareto": {"a": 3.0},
    "poisson": {"lam": 50.0},
    "random": {},
    "rayleigh": {"scale": 2.0},
    "standard_cauchy": {},
    "standard_exponential": {},
    "standard_gamma": {"shape": 2.5},
    "standard_normal": {},
    "standard_t": {"df": 5.0},
    "triangular": {"left": -7.0, "mode": -5.0, "right": -2.0},
    "truncated_normal": {"low": -4.0, "high": -3.0, "loc": 1.0, "scale": 2.0},
    "uniform": {"low": 5.0, "high": 8.0},
    "weibull": {"a": 1.5},
}


@pytest.fixture
def device(device):
    if device != "cpu":
        pytest.importorskip("cupy")
    return device


def pair(device="cpu"):
    """A lazy generator and a plain one, at the same odd place."""
    lazy = default_rng(7, subsequence=3, device=device).advance(5)
    return lazy, isorand.default_rng(7, subsequence=3).advance(5)


def assert_same(lazy, plain):
    computed = lazy.compute()
    computed = computed.get() if hasattr(computed, "get") else np.asarray(computed)
    plain = np.asarray(plain)
    assert (lazy.shape, lazy.dtype) == (computed.shape, computed.dtype)
    assert (lazy.shape, lazy.dtype) == (plain.shape, plain.dtype)
    assert computed.tobytes() == plain.tobytes()


def as_dask(number):
    return da.full(3, number, chunks=2)


def test_every_element_wise_sampler_is_there():
    def public(kind):
        return {name for name in dir(kind) if name[0] != "_" and callable(getattr(kind, name))}

    shard = isorand.default_rng(1).shard(1, ...)
    assert public(Generator) - {"advance", "spawn"} == public(type(shard)) == PARAMETERS.keys()


def test_help_shows_each_samplers_own_arguments():
    shown = inspect.signature(default_rng(1).gamma).parameters
    assert list(shown) == ["shape", "scale", "size", "dtype", "check", "chunks"]
    assert (shown["scale"].default, shown["chunks"].default) == (1.0, "auto")
    assert Generator.gamma.__doc__ == isorand.Generator.gamma.__doc__


@pytest.mark.parametrize("method", PARAMETERS)
def test_each_sampler_equals_the_plain_one(method, device):
    lazy, plain = pair(device)
    numbers = PARAMETERS[method].values()
    for size, chunks in [(1001, 333), ((13, 71), (5, 33))]:
        drawn = getattr(lazy, method)(*numbers, size, chunks=chunks)
        assert_same(drawn, getattr(plain, method)(*numbers, size))
        assert lazy.position == plain.position


@pytest.mark.parametrize(
    ("method", "keywords"),
    [
        ("normal", {"dtype": "f32"}),
        ("normal", {"dtype": np.float16}),
        ("bits", {"dtype": "uint8"}),
        ("bits", {"dtype": "uint64"}),
        ("integers", {"low": 10, "dtype": "int8"}),
        ("integers", {"low": 2**64 - 3, "high": 2**64 - 1, "endpoint": True, "dtype": "uint64"}),
        ("poisson", {"lam": np.float32(3), "dtype": "int32"}),
        ("normal", {"scale": -1, "check": False}),
    ],
)
def test_dtypes_and_options_reach_the_chunks(method, keywords, device):
    lazy, plain = pair(device)
    drawn = getattr(lazy, method)(size=(9, 37), chunks=(4, 11), **keywords)
    assert_same(drawn, getattr(plain, method)(size=(9, 37), **keywords))


@pytest.mark.parametrize(
    "chunks",
    ["auto", -1, 7, (1, -1), (None, 1), {1: 4}, "200 B", ("auto", 3), ((3, 0, 9), (1, 16))],
    ids=str,
)
def test_chunks_mean_what_they_do_to_dask(chunks):
    lazy, plain = pair()
    with dask.config.set({"array.chunk-size": "256 B"}):
        drawn = lazy.random((12, 17), "float32", chunks=chunks)
        assert drawn.chunks == da.empty((12, 17), dtype="float32", chunks=chunks).chunks
    assert_same(drawn, plain.random((12, 17), "float32"))


@pytest.mark.parametrize("size", [None, (), 0, (3, 0), 1e1], ids=str)
def test_odd_sizes(size, device):
    lazy, plain = pair(device)
    assert_same(lazy.normal(size=size), plain.normal(size=size))
    assert lazy.position == plain.position


def any_chunks(choices, shape):
    """Uneven ones, and now and then an empty one."""
    cuts = [np.sort(choices.integers(0, length + 1, choices.integers(4))) for length in shape]
    edges = ([0, *inner, length] for inner, length in zip(cuts, shape, strict=True))
    return tuple(tuple(np.diff(axis).tolist()) for axis in edges)


def any_parameter(choices, number, shape):
    """The lazy and the plain form of a number, or of an array near it that broadcasts."""
    kind = choices.choice(["number", "numpy", "dask"])
    if kind == "number":
        return number, number
    own = [choices.choice([1, length]) for length in shape[choices.integers(len(shape) + 1) :]]
    array = np.asarray(number * choices.uniform(0.9, 1.1, own)).astype(type(number))
    return array if kind == "numpy" else da.from_array(array, any_chunks(choices, own)), array


@pytest.mark.parametrize("case", range(150))
def test_any_call_in_any_chunks_equals_the_plain_one(case, device):
    choices = np.random.default_rng(case)
    method = choices.choice(list(PARAMETERS))
    axes = choices.integers(1, 5)
    shape = tuple(choices.integers(1, 2 + 4000 ** (1 / axes), axes).tolist())
    forms = [any_parameter(choices, number, shape) for number in PARAMETERS[method].values()]
    lazy, plain = pair(device)
    lazy.position = plain.position = int(choices.integers(2**63)) >> int(choices.integers(64))

    chunks = any_chunks(choices, shape)
    drawn = getattr(lazy, method)(*(form[0] for form in forms), size=shape, chunks=chunks)
    assert drawn.chunks == chunks
    assert_same(drawn, getattr(plain, method)(*(form[1] for form in forms), size=shape))
    assert lazy.position == plain.position


@pytest.mark.parametrize("threads", [1, 2, 8])
def test_threads_share_the_pool_of_long_fills(threads):
    lazy, plain = pair()
    with dask.config.set(scheduler="threads", num_workers=threads):
        assert_same(lazy.normal(size=(2000, 2001), chunks=700), plain.normal(size=(2000, 2001)))


def test_arrays_with_the_same_chunks_stay_apart_when_dask_fuses_them():
    lazy, plain = pair()
    ups, downs = np.arange(12), np.arange(12)[::-1]

    def work(rng, **chunks):
        x, y = (rng.integers(low, 99, (12, 12), **chunks) for low in (ups, downs))
        return x - y.T + x.T @ y + rng.integers(9, size=12, **chunks)

    assert_same(work(lazy, chunks=5), work(plain))


def test_poisson_tables_need_chunks_that_are_runs(device):
    lazy, plain = pair(device)
    for chunks in [(2, -1, -1), (1, 3, -1), (1, 1, 4)]:
        drawn = lazy.poisson(100, (3, 5, 7), method="table", chunks=chunks)
        assert_same(drawn, plain.poisson(100, (3, 5, 7), method="table"))
    with pytest.raises(ValueError, match="one run of positions"):
        lazy.poisson(100, (3, 5, 7), method="table", chunks=(2, 3, -1))
    assert lazy.position == plain.position


# Parameters


def test_parameters_give_the_shape(device):
    lazy, plain = pair(device)
    loc, scale = np.arange(6.0).reshape(6, 1), [1, 2, 3, 4]
    for form in (placed(loc, device), da.from_array(placed(loc, device), 4)):
        assert_same(lazy.normal(form, scale, chunks=3), plain.normal(loc, scale))
    nothing = da.zeros(0, chunks=((0, 0, 0),))
    assert_same(lazy.normal(nothing, chunks=((0, 0),)), plain.normal(size=0))


def test_one_lazy_draw_is_the_parameter_of_another(device):
    lazy, plain = pair(device)
    counts = lazy.poisson(lazy.gamma(2, 10, (20, 30), chunks=(7, 11)))
    assert counts.chunksize == (7, 11)
    assert_same(counts, plain.poisson(plain.gamma(2, 10, (20, 30))))


def test_a_later_change_to_a_parameter_changes_no_value():
    lazy, plain = pair()
    loc = np.arange(10.0)
    drawn, expected = lazy.normal(loc, chunks=4), plain.normal(loc)
    loc[:] = 0
    assert_same(drawn, expected)


@pytest.mark.parametrize(
    ("method", "keywords"),
    [
        ("normal", {"scale": -1}),
        ("normal", {"scale": -1, "size": 2**50}),
        ("normal", {"scale": [1, 1, -1], "size": (4, 3)}),
        ("normal", {"loc": "1"}),
        ("normal", {"loc": None}),
        ("normal", {"loc": [1j]}),
        ("normal", {"loc": [1, 2, 3], "size": 2}),
        ("normal", {"loc": [[1, 2, 3]], "size": 3}),
        ("normal", {"loc": [1, 2, 3], "scale": [1, 2]}),
        ("normal", {"size": -1}),
        ("normal", {"dtype": "int32"}),
        ("uniform", {"low": -1e308, "high": 1e308}),
        ("integers", {"low": [0.5], "high": 3}),
        ("integers", {"low": 300, "dtype": "uint8"}),
        ("poisson", {"method": "guess"}),
        ("poisson", {"lam": [1, 2], "method": "table"}),
    ],
    ids=str,
)
def test_a_bad_call_is_refused_at_once_as_the_plain_one_is(method, keywords):
    lazy, plain = pair()
    with pytest.raises((ValueError, TypeError, OverflowError)) as expected:
        getattr(plain, method)(**keywords)
    with pytest.raises(expected.type) as raised:
        getattr(lazy, method)(**keywords)
    assert str(raised.value) == str(expected.value)
    assert lazy.position == plain.position


@pytest.mark.parametrize("method", [name for name in PARAMETERS if len(PARAMETERS[name]) > 1])
def test_a_bad_number_beside_a_dask_array_is_refused_at_once(method):
    lazy, plain = pair()
    for name, number in PARAMETERS[method].items():
        good = PARAMETERS[method] | {name: as_dask(number)}
        for other in good.keys() - {name}:
            with pytest.raises(ValueError, match=rf"\b{other}\b"):
                getattr(lazy, method)(**good | {other: np.nan})
        drawn = getattr(lazy, method)(**good)
        assert_same(drawn, getattr(plain, method)(**PARAMETERS[method], size=3))


@pytest.mark.parametrize(
    ("keywords", "kind", "words"),
    [
        ({"size": 10, "chunks": ((3, 3),)}, ValueError, "add up"),
        ({"size": 10, "chunks": ((12, -2),)}, ValueError, "chunks="),
        ({"size": 11, "chunks": -2}, ValueError, "chunks="),
        ({"size": (2**32, 2**32), "chunks": 2**31}, ValueError, "stream's end"),
        ({"scale": [1, 1, -1], "size": (2**40, 3)}, ValueError, r"scale .* index \[0, 2\]"),
        ({"loc": as_dask(1)[as_dask(True)]}, ValueError, "loc has unknown chunk sizes"),
        ({"out": np.empty(3)}, TypeError, "normal.*'out'"),
    ],
)
def test_what_cannot_be_lazy_is_refused(keywords, kind, words):
    lazy, plain = pair()
    with pytest.raises(kind, match=words):
        lazy.normal(**keywords)
    assert lazy.position == plain.position


def test_a_bad_value_in_a_dask_array_is_found_when_it_is_computed(device):
    lazy, plain = pair(device)
    scale = np.where(np.arange(10) == 6, -1.0, 1.0)
    unchecked = lazy.normal(0, da.from_array(scale, 4), check=False)
    assert_same(unchecked, plain.normal(0, scale, check=False))
    checked = lazy.normal(0, da.from_array(scale, 4))
    with pytest.raises(ValueError, match=r"scale .* index \[2\] of the chunk that starts at \[4\]"):
        checked.compute()


# Names and graphs


def test_names_differ_whenever_the_arrays_do():
    square = np.arange(16.0).reshape(4, 4)
    usual = {"size": (4, 4), "chunks": 2}
    changes = [
        {},
        {"size": (4, 6)},
        {"chunks": 3},
        {"dtype": "float32"},
        {"loc": 2.0},
        {"scale": 2.0},
        {"loc": 0.0, "scale": 0.0},
        {"loc": -0.0, "scale": 0.0},
        {"loc": square},
        {"loc": square.T},
        {"scale": square},
        {"loc": square.view(np.int64)},
        {"loc": square[0]},
        {"loc": square[0, :, None]},
        {"loc": da.from_array(square)},
        {"loc": da.from_array(square + 1)},
    ]

    def names():
        rng = default_rng(1)
        arrays = [default_rng(1).normal(**usual | change) for change in changes]
        others = (default_rng(2), default_rng(1, subsequence=1), rng.spawn(1)[0], rng.advance(1))
        arrays += [other.normal(**usual) for other in others]
        arrays += [default_rng(1).integers(9, endpoint=end, **usual) for end in (False, True)]
        arrays += [default_rng(1).poisson(99, 4, method=method) for method in ("direct", "table")]
        return [array.name for array in arrays]

    assert names() == names()
    assert len(set(names())) == len(names())


def test_names_are_the_same_in_every_process():
    call = "default_rng(1).normal([1, 2], da.ones(2), (9, 2), chunks=4).name"
    program = f"import dask.array as da; from isorand.dask import default_rng; print({call})"
    assert python("-c", program, PYTHONHASHSEED="1").strip() == eval(call)


@pytest.mark.parametrize("shape", [(2**37,), (2**19, 2**18), (2**20,) * 3], ids=str)
def test_a_terabyte_and_more_is_one_small_layer(shape):
    array = default_rng(1).normal(size=shape)
    (layer,) = array.dask.layers.values()
    assert array.nbytes >= 2**40
    assert len(pickle.dumps(array)) < 200_000

    end = array[(-1,) * (len(shape) - 1) + (slice(-5, None),)]
    assert len(dask.optimize(end)[0].dask) <= 2
    assert_same(end, isorand.default_rng(1).advance(array.size - 5).normal(size=5))
    assert not layer.is_materialized()


def test_parameters_that_stretch_to_terabytes_are_not_expanded():
    side = 2**20
    loc, scale = np.arange(side).reshape(side, 1), np.linspace(1, 2, side)
    for form in (loc, np.broadcast_to(loc, (side, side))):
        array = default_rng(1).normal(form, scale, chunks=256)
        assert len(pickle.dumps(array)) < 1.1 * (loc.nbytes + scale.nbytes)
        expected = isorand.default_rng(1).advance(side**2 - 5).normal(loc[-1], scale[-5:])
        assert_same(array[-1, -5:], expected)
        assert not any(layer.is_materialized() for layer in array.dask.layers.values())


@pytest.mark.gpu
def test_gpu_chunks_are_cupys():
    cupy = pytest.importorskip("cupy")
    array = default_rng(1, device="cuda").normal(size=10, chunks=4)
    assert isinstance(array._meta, cupy.ndarray)
    assert isinstance(array.blocks[1].compute(), cupy.ndarray)
    assert array.name != default_rng(1).normal(size=10, chunks=4).name


# The generator


def test_a_plain_generator_shares_its_position():
    plain = isorand.default_rng(1)
    lazy = default_rng(plain)
    parts = [plain.random(3), lazy.random(4), plain.random(5)]
    assert_same(da.concatenate(parts), isorand.default_rng(1).random(12))
    assert default_rng(lazy) is lazy


def test_copies_and_children_are_those_of_the_plain_generator():
    lazy, plain = pair()
    for twin in (copy.copy(lazy), pickle.loads(pickle.dumps(lazy))):
        assert_same(twin.random(9), copy.copy(plain).random(9))
    assert repr(lazy) == repr(plain).replace("isorand", "isorand.dask")
    assert_same(lazy.spawn(2)[1].random(9), plain.spawn(2)[1].random(9))


def test_threads_that_share_a_generator_get_different_positions():
    lazy, plain = pair()
    loc = np.zeros(50_000)  # Hashing it lets other threads run.
    with ThreadPoolExecutor(8) as pool:
        arrays = list(pool.map(lambda _: lazy.normal(loc)[:1], range(64)))
    assert_same(
        da.from_array(np.sort(da.concatenate(arrays).compute())),
        np.sort(plain.normal(size=(64, loc.size))[:, 0]),
    )


def test_the_package_imports_without_dask():
    python("-c", "import sys; sys.modules['dask'] = None; import isorand; isorand.default_rng(1)")


def test_the_example_finds_pi():
    assert "π ≈ 3.14" in python(ROOT / "examples/pi_dask.py", PYTHONIOENCODING="utf-8")


# A cluster


@pytest.fixture
def client(tmp_path):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 3, "threads_per_worker": 1, "local_directory": tmp_path}
    # Even with no dashboard a scheduler serves HTTP, and on port 8787 unless it is told another.
    addresses = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    options["scheduler_kwargs"] = {"dashboard": False}
    with (
        distributed.LocalCluster(processes=True, **addresses, **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


def test_a_cluster_that_loses_a_worker_gives_the_same_array(client, tmp_path):
    from psutil import pid_exists

    log, gate = tmp_path / "log", tmp_path / "gate"
    log.touch()

    def entries():
        return [tuple(map(int, line.split())) for line in log.read_text().splitlines()]

    def wait_until(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, "the cluster hangs"
            time.sleep(0.01)

    def witness(chunk, block_id=None):
        """Logs each chunk that is drawn. A worker's third waits there for the gate to open."""
        with log.open("a") as file:
            file.write(f"{os.getpid()} {block_id[0] * 6 + block_id[1]}\n")
        if len(drawn_by(os.getpid())) > 2:
            wait_until(gate.exists)
        return chunk

    def drawn_by(process):
        return [block for owner, block in entries() if owner == process]

    lazy, plain = pair()
    shapes, size = np.linspace(0.5, 5, 590), (400, 590)
    array = lazy.gamma(shapes, lazy.uniform(1, 2, size, chunks=(50, 100)))
    expected = plain.gamma(shapes, plain.uniform(1, 2, size))
    workers = set(client.run(os.getpid).values())
    assert len(workers - {os.getpid()}) == 3

    try:
        result = client.compute(array.map_blocks(witness, meta=array._meta))
        wait_until(lambda: all(len(drawn_by(worker)) == 3 for worker in workers))
        victim = min(workers)
        # It holds two finished chunks and is busy with a third, and most are still to be drawn.
        assert not result.done() and len(entries()) == 9 < array.npartitions
        os.kill(victim, signal.SIGKILL)
        wait_until(lambda: not pid_exists(victim))
    finally:
        gate.touch()

    assert result.result(timeout=120).tobytes() == expected.tobytes()
    lost = drawn_by(victim)
    elsewhere = {block for owner, block in entries() if owner != victim}
    assert len(lost) == 3 and elsewhere >= set(lost)
    assert elsewhere == set(range(array.npartitions))

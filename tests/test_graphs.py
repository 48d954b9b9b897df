"""Fills inside PyTorch's and CuPy's CUDA graphs."""

import io
import pickle

import numpy as np
import pytest

import isorand
from isorand import default_rng

gpu = pytest.mark.gpu


@pytest.fixture
def cupy():
    return pytest.importorskip("cupy")


def capturable(seed=1):
    return default_rng(seed, subsequence=2, device="cuda", capturable=True)


def captured(cupy, work):
    cupy.cuda.Device().synchronize()
    with cupy.cuda.Stream(non_blocking=True) as stream:
        stream.begin_capture()
        try:
            work()
        finally:
            graph = stream.end_capture()
    return graph


def step(rng, normals, mask, counts, rates):
    rng.normal(1, 2, out=normals)
    rng.bernoulli(0.9, out=mask.T)
    rng.shard((9, 1001), np.s_[2:5, 1:]).poisson(rates, out=counts, check=False)


def arrays():
    outs = np.zeros(100_001, np.float32), np.zeros((33, 7), bool), np.zeros((3, 1000), np.int64)
    return [*outs, np.geomspace(0.1, 1000, 1001)]


def assert_replays_equal_eager_calls(rng, replay, on_gpu, to_host):
    plain, on_host = default_rng(1, subsequence=2), arrays()
    assert rng.position == 0
    for action in [replay, replay, lambda: step(rng, *on_gpu), replay]:
        action()
        step(plain, *on_host)
        assert all(map(np.array_equal, map(to_host, on_gpu), on_host))
    assert rng.position == plain.position


@gpu
def test_cupy_replays_equal_eager_calls(cupy):
    rng, on_gpu = capturable(), [cupy.asarray(array) for array in arrays()]
    graph = captured(cupy, lambda: step(rng, *on_gpu))
    assert_replays_equal_eager_calls(rng, graph.launch, on_gpu, cupy.asnumpy)


@gpu
def test_torch_replays_equal_eager_calls():
    torch = pytest.importorskip("torch")
    rng, on_gpu = capturable(), [torch.from_numpy(array).cuda() for array in arrays()]
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        step(rng, *on_gpu)
    assert_replays_equal_eager_calls(rng, graph.replay, on_gpu, lambda x: x.cpu().numpy())


@gpu
def test_a_graph_of_a_shard_with_long_rows(cupy):
    rng, plain, out = capturable(), default_rng(1, subsequence=2), cupy.zeros((3, 5000))
    graph = captured(cupy, lambda: rng.shard((5, 5003), np.s_[1:4, 2:-1]).gamma(2, out=out))
    for _ in range(3):
        graph.launch()
        assert np.array_equal(out.get(), plain.gamma(2, size=(5, 5003))[1:4, 2:-1])


@gpu
def test_a_graph_of_thousands_of_fills(cupy):
    rng, out = capturable(), cupy.zeros((3000, 5))
    graph = captured(cupy, lambda: [rng.random(out=row) for row in out])
    graph.launch()
    assert np.array_equal(out.get(), default_rng(1, subsequence=2).random(out.shape))


@gpu
def test_graphs_on_two_streams_share_no_value(cupy):
    rng, outs = capturable(), cupy.zeros((2, 1 << 20), np.uint64)
    graphs = [captured(cupy, lambda out=out: rng.bits(out=out)) for out in outs]
    streams = [cupy.cuda.Stream(non_blocking=True) for _ in graphs]
    for _ in range(50):
        for graph, stream in zip(graphs, streams, strict=True):
            graph.launch(stream)
    assert rng.position == 100 << 20
    starts = default_rng(1, subsequence=2).shard((100, 1 << 20), np.s_[:, 0]).bits(dtype=np.uint64)
    turns = [starts.tolist().index(int(out[0])) for out in outs]
    assert turns[0] != turns[1]
    for turn, out in zip(turns, outs.get(), strict=True):
        plain = default_rng(1, subsequence=2).advance(turn << 20)
        assert np.array_equal(out, plain.bits(1 << 20, np.uint64))


@gpu
def test_eager_calls_of_any_kind_and_on_any_stream_keep_their_order(cupy):
    streams = [cupy.cuda.Stream(non_blocking=True) for _ in range(2)]

    def draws(rng, first, second):
        return [
            rng.standard_normal(1 << 24, stream=first),
            rng.random(5, stream=second),
            rng.random(),
            rng.permutation(2000),
            rng.random(out=np.empty(3)),
            rng.gamma([1.0, 2.0]),
            rng.advance(9).random(0),
            rng.integers(9, size=7),
        ]

    expected = draws(default_rng(1, subsequence=2), None, None)
    assert all(map(np.array_equal, draws(capturable(), *streams), expected))


@gpu
def test_a_checkpoint_and_a_set_position_reach_a_captured_graph(cupy):
    rng, out, file = capturable(), cupy.zeros(9), io.BytesIO()
    graph = captured(cupy, lambda rng=rng: rng.random(out=out))
    graph.launch()
    isorand.save(rng, file)
    copy = pickle.loads(pickle.dumps(rng))
    graph.launch()
    second = out.get()
    assert np.array_equal(np.asarray(copy.random(9)), second)

    restored = isorand.load(io.BytesIO(file.getvalue()), device="cuda", capturable=True)
    assert (restored.capturable, copy.capturable, restored.position) == (True, False, 9)
    rng.position = restored.position
    del rng
    graph.launch()
    assert np.array_equal(out.get(), second)


@gpu
def test_what_needs_the_host_is_refused_and_spoils_nothing(cupy):
    rng, plain = capturable(), default_rng(1, device="cuda")
    out, order, scales = cupy.zeros(8), cupy.zeros(8, np.int64), cupy.ones(8)

    def work():
        for call in [
            lambda: plain.random(out=out),
            lambda: plain.random(8, stream=cupy.cuda.get_current_stream()),
            lambda: rng.normal(0, scales, out=out),
            lambda: rng.normal(0, np.ones(8), out=out, check=False),
            lambda: rng.permutation(8, out=order),
            lambda: rng.random(8, stream=cupy.cuda.get_current_stream()),
        ]:
            with pytest.raises(RuntimeError, match="graph"):
                call()
        rng.random(out=out)

    captured(cupy, work).launch()
    assert np.array_equal(out.get(), default_rng(1, subsequence=2).random(8))
    assert (rng.position, plain.position) == (8, 0)
    with pytest.raises(ValueError, match=r"2\^63"):
        rng.position = 2**63 + 1


@gpu
@pytest.mark.parametrize("mode", ["Global", "Relaxed"])
@pytest.mark.parametrize("kind", ["array", "lent array", "Sobol", "capturable"])
def test_dropping_our_objects_leaves_a_capture_whole(cupy, kind, mode):
    out, source = cupy.zeros(8), default_rng(1, device="cuda")
    held = [isorand.Sobol(2, 1, device="cuda") if kind == "Sobol" else capturable()]
    if kind == "Sobol":
        held[0].random(out=out.reshape(4, 2))
    elif kind != "capturable":
        held = [source.random(8) if kind == "array" else cupy.from_dlpack(source.random(8))]
    rng = capturable()
    cupy.cuda.Device().synchronize()
    with cupy.cuda.Stream(non_blocking=True) as stream:
        stream.begin_capture(getattr(cupy.cuda.runtime, f"streamCaptureMode{mode}"))
        try:
            held.clear()
            rng.random(out=out)
        finally:
            graph = stream.end_capture()
    graph.launch()
    assert np.array_equal(out.get(), default_rng(1, subsequence=2).random(8))


@gpu
def test_a_sobol_that_is_dropped_outlives_its_queued_fills(cupy):
    out = cupy.zeros((2**22, 32), np.float32)
    with cupy.cuda.Stream(non_blocking=True) as stream:
        cupy.cuda.Device().synchronize()
        sobol = isorand.Sobol(32, 1, device="cuda")
        for _ in range(100):
            sobol.random(out=out)
        del sobol
        assert stream.done


def test_the_cpu_is_refused():
    with pytest.raises(ValueError, match="cuda"):
        default_rng(1, capturable=True)

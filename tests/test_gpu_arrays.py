"""Handing arrays between libraries on a GPU: no copies, the right order, and no leaks."""

import contextlib

import numpy as np
import pytest

from isorand import DeviceArray, default_rng

pytestmark = pytest.mark.gpu

LEN = 1 << 20
EXPECTED = default_rng(1).standard_normal(LEN, np.float32)

# One block that spins for about a fifth of a second, and then copies `source` to `target`.
SLOW_COPY = """
extern "C" __global__ void slow_copy(float *target, const float *source, int len) {
    for (long long start = clock64(); clock64() - start < 400000000;) {}
    for (int i = threadIdx.x; i < len; i += blockDim.x) target[i] = source[i];
}"""


@pytest.fixture(scope="module")
def cupy():
    return pytest.importorskip("cupy")


@pytest.fixture(scope="module")
def slow_copy(cupy):
    kernel = cupy.RawKernel(SLOW_COPY, "slow_copy")

    def launch(stream_handle, target, source):
        addresses = (np.uint64(address(array)) for array in (target, source))
        kernel(
            (1,),
            (1024,),
            (*addresses, np.int32(LEN)),
            stream=cupy.cuda.ExternalStream(stream_handle),
        )

    # Loading a kernel waits for the whole device, so that is done before any test watches for it.
    scratch = cupy.zeros(LEN, np.float32)
    launch(0, scratch, default_rng(0, device="cuda").standard_normal(LEN, np.float32))
    cupy.cuda.Device().synchronize()
    return launch


def address(array):
    return array.__cuda_array_interface__["data"][0]


def fresh(**options):
    return default_rng(1, device="cuda").standard_normal(LEN, np.float32, **options)


@contextlib.contextmanager
def torch_side_stream():
    """Each of these gives a current stream's handle and a way to make an array on it."""
    torch = pytest.importorskip("torch")
    with torch.cuda.stream(stream := torch.cuda.Stream()):
        yield stream.cuda_stream, lambda: torch.zeros(LEN, device="cuda"), torch.from_dlpack


@contextlib.contextmanager
def cupy_side_stream():
    cupy = pytest.importorskip("cupy")
    with cupy.cuda.Stream(non_blocking=True) as stream:
        yield stream.ptr, lambda: cupy.zeros(LEN, np.float32), cupy.from_dlpack


@contextlib.contextmanager
def numba_side_stream():
    cuda, cupy = pytest.importorskip("numba.cuda"), pytest.importorskip("cupy")
    owner = cupy.cuda.Stream(non_blocking=True)
    stream = cuda.external_stream(owner.ptr)
    yield owner.ptr, lambda: cuda.to_device(np.zeros(LEN, np.float32), stream=stream), None


def on_host(cupy, array):
    cupy.cuda.Device().synchronize()
    return cupy.asarray(array).get()


@pytest.mark.parametrize("library", [torch_side_stream, cupy_side_stream, numba_side_stream])
def test_a_fill_takes_its_turn_on_the_current_stream(library, cupy, slow_copy):
    with library() as (stream, zeros, _):
        out, blank, seen, elsewhere = zeros(), zeros(), zeros(), zeros()
        unrelated = cupy.cuda.Stream(non_blocking=True)
        cupy.cuda.Device().synchronize()

        slow_copy(unrelated.ptr, elsewhere, blank)
        slow_copy(stream, out, blank)
        default_rng(1).standard_normal(out=out)
        assert not unrelated.done, "the fill waited for the device"
        slow_copy(stream, seen, out)
        default_rng(2).standard_normal(out=out)

        assert np.array_equal(on_host(cupy, seen), EXPECTED)
        assert np.array_equal(on_host(cupy, out), default_rng(2).standard_normal(LEN, np.float32))


@pytest.mark.parametrize("library", [torch_side_stream, cupy_side_stream])
@pytest.mark.parametrize("on_its_own_stream", [False, True])
def test_a_consumer_waits_for_a_late_fill(library, on_its_own_stream, cupy, slow_copy):
    producer = cupy.cuda.Stream(non_blocking=True) if on_its_own_stream else cupy.cuda.Stream.null
    with library() as (_, zeros, from_dlpack):
        scratch, seen = zeros(), zeros()
        seen[:] = from_dlpack(default_rng(9, device="cuda").random(LEN, np.float32))
        cupy.cuda.Device().synchronize()

        slow_copy(producer.ptr, scratch, scratch)
        seen[:] = from_dlpack(fresh(stream=producer if on_its_own_stream else None))
        assert not producer.done, "the host waited"
        assert np.array_equal(on_host(cupy, seen), EXPECTED)


def test_pytorch_waits_through_the_array_interface_too(cupy, slow_copy):
    torch = pytest.importorskip("torch")
    with torch_side_stream() as (_, zeros, _):
        scratch = zeros()
        slow_copy(0, scratch, scratch)
        seen = torch.as_tensor(fresh(), device="cuda").clone()
        assert np.array_equal(on_host(cupy, seen), EXPECTED)


def test_memory_is_not_reused_while_a_consumer_still_reads_it(cupy, slow_copy):
    with cupy_side_stream() as (stream, zeros, from_dlpack):
        seen, borrowed = zeros(), from_dlpack(fresh())
        slow_copy(stream, seen, borrowed)
        del borrowed
        later = [default_rng(2, device="cuda").random(LEN, np.float32) for _ in range(16)]
        later[-1].copy_to_host()
        assert not cupy.cuda.ExternalStream(stream).done, "freeing waited for the consumer"
        assert np.array_equal(on_host(cupy, seen), EXPECTED)


def test_every_library_takes_the_result_with_no_copy(cupy):
    torch, jnp = pytest.importorskip("torch"), pytest.importorskip("jax.numpy")
    cuda = pytest.importorskip("numba.cuda")
    array = default_rng(1, device="cuda").standard_normal((1024, 1024), np.float32)
    assert isinstance(array, DeviceArray)
    assert (array.shape, array.size, len(array), array.device) == (
        (1024, 1024),
        LEN,
        1024,
        "cuda:0",
    )
    takers = [
        cupy.from_dlpack,
        cupy.asarray,
        torch.from_dlpack,
        jnp.from_dlpack,
        cuda.as_cuda_array,
    ]
    for take in [*takers, lambda array: torch.as_tensor(array, device="cuda")]:
        taken = take(array)
        assert address(taken) == address(array)
        assert np.array_equal(on_host(cupy, taken), EXPECTED.reshape(1024, 1024))

    @cuda.jit
    def double(values):
        values[cuda.blockIdx.x, cuda.threadIdx.x] *= 2

    double[1024, 1024](array)
    cuda.synchronize()
    assert np.array_equal(np.asarray(array).ravel(), 2 * EXPECTED)
    assert np.array_equal(default_rng(1).standard_normal(out=array), EXPECTED.reshape(1024, 1024))
    for size in [0, (), (3, 0)]:
        empty = default_rng(1, device="cuda").random(size)
        assert cupy.from_dlpack(empty).shape == empty.shape == np.asarray(empty).shape


def test_every_kind_of_stream_is_taken(cupy):
    torch, cuda = pytest.importorskip("torch"), pytest.importorskip("numba.cuda")
    own = cupy.cuda.Stream()
    for stream in [
        0,
        1,
        2,
        own,
        own.ptr,
        torch.cuda.Stream(),
        cuda.stream(),
        cuda.default_stream(),
    ]:
        assert np.array_equal(fresh(stream=stream), EXPECTED)


def test_the_order_of_calls_decides_the_values_on_two_streams(cupy, slow_copy):
    late, prompt = cupy.cuda.Stream(non_blocking=True), cupy.cuda.Stream(non_blocking=True)
    rng, scratch = default_rng(1, device="cuda"), cupy.zeros(LEN, np.float32)
    slow_copy(late.ptr, scratch, scratch)
    parts = [rng.standard_normal(LEN // 4, np.float32, stream=s) for s in (late, prompt) * 2]
    assert np.array_equal(np.concatenate([np.asarray(part) for part in parts]), EXPECTED)


@pytest.mark.parametrize("lend", ["never", "dlpack", "unused capsule"])
def test_repeated_allocation_is_pooled_and_leaks_nothing(cupy, lend):
    rng = default_rng(1, device="cuda")
    consume = {"never": len, "dlpack": cupy.from_dlpack, "unused capsule": DeviceArray.__dlpack__}
    cupy.cuda.Device().synchronize()
    free, total = cupy.cuda.Device().mem_info
    # Four times the GPU's memory in all, without ever waiting for it.
    addresses = set()
    for _ in range(1024):
        array = rng.bits(total // 1024)
        consume[lend](array)
    for _ in range(64):
        addresses.add(address(rng.bits(total // 1024)))
    assert free - cupy.cuda.Device().mem_info[0] < total / 16
    assert len(addresses) < 16


def test_float32_normals_reach_past_six_sigma(cupy):
    rng, out = default_rng(36), cupy.empty(2**28, np.float32)
    count = sum(cupy.count_nonzero(abs(rng.standard_normal(out=out)) > 6) for _ in range(2**8))
    # 2^36 times the normal distribution's weight beyond ±6.
    expected = 2**36 * 1.9731753e-9
    assert abs(int(count) - expected) < 4.5 * expected**0.5


def test_more_than_2_to_the_32_elements(cupy):
    values = cupy.from_dlpack(default_rng(5, device="cuda").bits(2**32 + 3))
    assert np.array_equal(values[-6:].get(), default_rng(5).advance(2**32 - 3).bits(6))
    assert not np.array_equal(values[:3].get(), values[-3:].get())

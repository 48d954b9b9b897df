"""`out=`: other libraries' arrays are filled in place, and a wrong one is refused."""

import numpy as np
import pytest

from isorand import default_rng

UNTOUCHED = 77.0


class OnlyInterface:
    def __init__(self, array):
        self.__cuda_array_interface__ = array.__cuda_array_interface__


class OnlyDlpack:
    """An array of a library that isorand has never heard of."""

    def __init__(self, array):
        self.array, self.__dlpack_device__ = array, array.__dlpack_device__

    def __dlpack__(self, **request):
        return self.array.__dlpack__(**request)


def torch_on(device):
    return lambda host: pytest.importorskip("torch").from_numpy(host).to(device)


def to_cupy(host):
    return pytest.importorskip("cupy").asarray(host)


def to_numba(host):
    return pytest.importorskip("numba.cuda").to_device(host)


def to_host(array):
    for method in ("get", "copy_to_host", "cpu"):
        if hasattr(array, method):
            return np.asarray(getattr(array, method)())
    return array


def unhidden(array):
    return array


LIBRARIES = [
    pytest.param(np.array, unhidden, id="numpy"),
    pytest.param(np.array, OnlyDlpack, id="numpy-dlpack"),
    pytest.param(torch_on("cpu"), unhidden, id="torch-cpu"),
    pytest.param(torch_on("cuda"), unhidden, id="torch", marks=pytest.mark.gpu),
    pytest.param(to_cupy, unhidden, id="cupy", marks=pytest.mark.gpu),
    pytest.param(to_cupy, OnlyDlpack, id="cupy-dlpack", marks=pytest.mark.gpu),
    pytest.param(to_cupy, OnlyInterface, id="cupy-interface", marks=pytest.mark.gpu),
    pytest.param(to_numba, unhidden, id="numba", marks=pytest.mark.gpu),
]
each_library = pytest.mark.parametrize(("convert", "hide"), LIBRARIES)

VIEWS = [
    ((3,), np.s_[1:1]),
    ((3,), np.s_[1:2]),
    ((17,), np.s_[1:-1]),
    ((40_964,), np.s_[3:]),
    ((40_964,), np.s_[1::3]),
    ((640, 480), np.s_[1:-1:2, 5:]),
    ((7, 8, 9), np.s_[2:, 3:4, ::2]),
]


@each_library
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_views_get_the_plain_values_and_nothing_else_is_written(convert, hide, dtype):
    for shape, view in VIEWS:
        expected = np.full(shape, UNTOUCHED, dtype)
        whole = convert(expected.copy())
        out = hide(whole[view])
        rng = default_rng(4).advance(5)
        assert rng.normal(1, 2, out=out) is out
        assert rng.position == 5 + expected[view].size

        expected[view] = default_rng(4).advance(5).normal(1, 2, expected[view].shape, dtype=dtype)
        assert np.array_equal(to_host(whole), expected), (shape, view)


@pytest.mark.parametrize("convert", [np.array, pytest.param(to_cupy, marks=pytest.mark.gpu)])
def test_values_follow_c_order_whatever_the_memory_order(convert):
    for arrange in (lambda a: a.T, lambda a: a[::-1, :, ::-1], lambda a: a.swapaxes(0, 1)):
        out = arrange(convert(np.zeros((30, 41, 52), np.uint64)))
        default_rng(4).bits(out=out)
        assert np.array_equal(to_host(out), default_rng(4).bits(out.shape, np.uint64))


@each_library
def test_integers_fill_booleans(convert, hide):
    out = convert(np.zeros(1001, bool))
    default_rng(4).integers(2, out=hide(out))
    assert to_host(out).tobytes() == default_rng(4).integers(2, size=1001, dtype="u1").tobytes()


def test_an_array_at_an_odd_address():
    memory = np.zeros(8 * 5000 + 2, np.uint8)
    default_rng(4).random(out=memory[1:-1].view(np.float64))
    assert memory.tobytes() == b"\0" + default_rng(4).random(5000).tobytes() + b"\0"


@each_library
@pytest.mark.parametrize(
    ("dtype", "arguments", "error", "cause"),
    [
        (np.int32, {}, TypeError, "no int32 form"),
        (np.complex64, {}, TypeError, "dtype"),
        (np.float32, {"dtype": np.float64}, TypeError, "out holds float32"),
        (np.float32, {"size": (3, 2)}, ValueError, "shape"),
        (np.float32, {"scale": -1}, ValueError, "scale"),
    ],
)
def test_a_refusal_leaves_the_array_and_the_position(convert, hide, dtype, arguments, error, cause):
    rng, out = default_rng(1), convert(np.full((2, 3), UNTOUCHED, dtype))
    with pytest.raises(error, match=cause):
        rng.normal(out=hide(out), **arguments)
    assert rng.position == 0
    assert (to_host(out) == UNTOUCHED).all()


class OnAnotherKindOfDevice(OnlyDlpack):
    def __init__(self):
        self.__dlpack_device__ = lambda: (10, 0)


@pytest.mark.parametrize(
    ("out", "error", "cause"),
    [
        ([0.0], TypeError, "array"),
        (np.frombuffer(bytes(8)), ValueError, "read-only"),
        (OnlyDlpack(np.frombuffer(bytes(8))), ValueError, "read-only"),
        (np.lib.stride_tricks.as_strided(np.zeros(1), (3,), (0,)), ValueError, "overlap"),
        (np.zeros(3, ">f8"), TypeError, ">f8"),
        (np.zeros(3, [("x", "f8")]), TypeError, "dtype"),
        (OnAnotherKindOfDevice(), ValueError, "neither"),
    ],
)
def test_what_cannot_be_written_is_refused(out, error, cause):
    rng = default_rng(1)
    with pytest.raises(error, match=cause):
        rng.random(out=out)
    assert rng.position == 0


def test_a_stream_for_a_cpu_array_is_refused():
    with pytest.raises(ValueError, match="CPU"):
        default_rng(1).random(out=np.zeros(3), stream=0)


def test_jax_arrays_are_immutable(device):
    jax = pytest.importorskip("jax")
    out = jax.device_put(np.zeros(3, np.float32), jax.devices(device)[0])
    with pytest.raises(ValueError, match="read-only"):
        default_rng(1).random(out=out)
    assert not out.any()


def test_autograd_is_not_deceived(device):
    torch = pytest.importorskip("torch")
    weight = torch.nn.Parameter(torch.ones(4, device=device))
    with pytest.raises(RuntimeError, match="no_grad"):
        default_rng(1).random(out=weight)
    loss = (weight * weight).sum()
    with torch.no_grad():
        default_rng(1).random(dtype=torch.float32, out=weight)
    assert np.array_equal(to_host(weight.detach()), default_rng(1).random(4, np.float32))
    with pytest.raises(RuntimeError, match="inplace"):
        loss.backward()
    with pytest.raises(ValueError, match="meta"):
        default_rng(1).random(out=torch.empty(4, device="meta"))

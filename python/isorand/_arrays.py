"""Where another library's array lies, and which stream that library is working on."""

import numbers
import sys
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native

CPU = -1
DEFAULT_STREAM = 0
_FLOAT64 = np.dtype(np.float64)

# Address, shape, strides in bytes (None for C order), dtype, GPU (None for whichever holds the
# address) and stream. A plain tuple, since a small fill has time for nothing more.
Description = tuple[int, Sequence[int], Sequence[int] | None, Any, int | None, int]


def describe(out: Any, is_written: bool = True) -> Description | None:
    """Describes an array, or returns None for one that is to be asked through DLPack."""
    kind: type = type(out)
    return _describer(kind)(out, is_written)


def on_gpu(array: Any) -> Description | None:
    """Describes an array that is to be read, if it is on a GPU."""
    kind: type = type(array)
    description = _describer(kind)(array, False)
    return None if description is None or description[4] == CPU else description


def on_host(array: Any) -> NDArray[Any]:
    """A NumPy view of an array that is not on a GPU, or a copy of a list."""
    if hasattr(array, "detach"):
        array = array.detach()
    is_foreign = hasattr(array, "__dlpack__") and not hasattr(array, "__array__")
    return np.from_dlpack(array) if is_foreign else np.asanyarray(array)


def parameter(name: str, value: Any) -> float | tuple[object, Description]:
    """A number, or an array's description and the object that keeps it alive."""
    kind: type = type(value)
    if description := _describer(kind)(value, False):
        return value, description
    array = on_host(value)
    if array.dtype.kind not in "biuf" and array.dtype.name != "bfloat16":
        if array.ndim == 0 and isinstance(value, numbers.Real | Decimal):
            return float(value)
        raise TypeError(f"{name} must be a real number or an array of them, not {value!r:.60}")
    if array.ndim == 0:
        return int(array) if array.dtype.kind in "biu" else float(array)
    dtype = np.float64 if array.itemsize > 8 else array.dtype.newbyteorder("=")
    array = np.require(array, dtype, "A")
    return array, (array.ctypes.data, array.shape, array.strides, array.dtype, CPU, DEFAULT_STREAM)


def reals(name: str, value: Any, axes: int | None = None) -> NDArray[np.float64]:
    """An array on the host and in C order, with that many axes or with any number."""
    array = np.asarray(value, order="C") if type(value) in (np.ndarray, list, int) else None
    if array is not None and array.dtype.kind == "i":
        array = array.astype(np.float64)
    if array is None or array.dtype is not _FLOAT64 or not array.flags.aligned:
        converted = parameter(name, value)
        if isinstance(converted, tuple):
            array = _native.reals(converted[1])
        else:
            array = np.array(converted, np.float64)
    if axes is not None and array.ndim != axes:
        raise ValueError(f"{name} must be {axes}-dimensional")
    return array


@lru_cache
def _describer(kind: type) -> Callable[[Any, bool], Description | None]:
    # A library that has not been imported has no arrays.
    torch, cupy = sys.modules.get("torch"), sys.modules.get("cupy")
    if torch is not None and issubclass(kind, torch.Tensor):
        return partial(_describe_tensor, torch)
    if cupy is not None and issubclass(kind, cupy.ndarray):
        return partial(_describe_cupy, cupy.cuda.get_current_stream)
    if hasattr(kind, "__cuda_ndarray__") and hasattr(kind, "__cuda_array_interface__"):
        return _describe_numba
    return _describe_by_interface


def _describe_by_interface(out: Any, is_written: bool) -> Description | None:
    interface = getattr(out, "__cuda_array_interface__", None)
    if interface is None:
        if hasattr(out, "__dlpack__") or not is_written:
            return None
        raise TypeError(f"out must be an array, not {type(out).__name__}")
    address, read_only = interface["data"]
    if read_only and is_written:
        raise ValueError("out is read-only")
    if interface.get("mask") is not None:
        raise ValueError("an array has a mask")
    stream = interface.get("stream") or DEFAULT_STREAM
    return address, interface["shape"], interface.get("strides"), interface["typestr"], None, stream


def _describe_numba(out: Any, _: bool) -> Description:
    """What its interface says, in a third of the time."""
    address = getattr(out.gpu_data, "device_pointer_value", 0) or 0
    return address, out.shape, out.strides, out.dtype, None, int(out.stream)


def _describe_cupy(current_stream: Any, out: Any, _: bool) -> Description:
    """Its interface names the current device's stream, which need not be the array's."""
    memory = out.data
    # An empty array may belong to no device.
    gpu = max(memory.device_id, 0)
    strides = None if out.flags.c_contiguous else out.strides
    return memory.ptr, out.shape, strides, out.dtype, gpu, current_stream(gpu).ptr


def _describe_tensor(torch: Any, out: Any, is_written: bool) -> Description:
    """A tensor's interface names no stream, and refuses parameters even under `no_grad`."""
    if out.is_cuda:
        gpu = out.get_device()
        # `torch.cuda.current_stream` takes as long as the whole fill; Triton calls this too.
        stream = torch._C._cuda_getCurrentRawStream(gpu)
    elif out.is_cpu:
        gpu, stream = CPU, DEFAULT_STREAM
    else:
        raise ValueError(f"a tensor is on {out.device}, which is neither the CPU nor a CUDA GPU")
    if out.layout is not torch.strided or out.is_neg():
        raise ValueError("a tensor must be a plain dense one")
    if is_written:
        if out.requires_grad and torch.is_grad_enabled():
            raise RuntimeError("out requires grad: fill it under torch.no_grad()")
        # So that autograd notices if it had saved the old values.
        torch.autograd.graph.increment_version(out)

    strides = None if out.is_contiguous() else [step * out.element_size() for step in out.stride()]
    return out.data_ptr(), out.shape, strides, out.dtype, gpu, stream

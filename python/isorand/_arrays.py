"""Where another library's array lies, and which stream that library is working on."""

import sys
from collections.abc import Sequence
from typing import Any

CPU = -1
DEFAULT_STREAM = 0

# Address, shape, strides in bytes (None for C order), dtype, GPU (None for whichever holds the
# address) and stream. A plain tuple, since a small fill has time for nothing more.
Description = tuple[int, Sequence[int], Sequence[int] | None, Any, int | None, int]


def describe(out: Any) -> Description | None:
    """Describes a writable array, or returns None for one that is to be asked through DLPack."""
    torch = sys.modules.get("torch")
    if torch is not None and isinstance(out, torch.Tensor):
        return _describe_tensor(torch, out)

    interface = getattr(out, "__cuda_array_interface__", None)
    if interface is None:
        if hasattr(out, "__dlpack__"):
            return None
        raise TypeError(f"out must be an array, not {type(out).__name__}")
    address, read_only = interface["data"]
    if read_only:
        raise ValueError("out is read-only")
    if interface.get("mask") is not None:
        raise ValueError("out has a mask")

    gpu, stream = None, interface.get("stream") or DEFAULT_STREAM
    cupy = sys.modules.get("cupy")
    if cupy is not None and isinstance(out, cupy.ndarray):
        # Its interface names the current device's stream, which need not be the array's.
        gpu = out.device.id
        stream = cupy.cuda.get_current_stream(gpu).ptr
    return address, interface["shape"], interface.get("strides"), interface["typestr"], gpu, stream


def _describe_tensor(torch: Any, out: Any) -> Description:
    """A tensor's interface names no stream, and refuses parameters even under `no_grad`."""
    if out.is_cuda:
        gpu = out.get_device()
        # `torch.cuda.current_stream` takes as long as the whole fill; Triton calls this too.
        stream = torch._C._cuda_getCurrentRawStream(gpu)
    elif out.is_cpu:
        gpu, stream = CPU, DEFAULT_STREAM
    else:
        raise ValueError(f"out is on {out.device}, which is neither the CPU nor a CUDA GPU")
    if out.layout is not torch.strided or out.is_neg():
        raise ValueError("out must be a plain dense tensor")
    if out.requires_grad and torch.is_grad_enabled():
        raise RuntimeError("out requires grad: fill it under torch.no_grad()")
    # So that autograd notices if it had saved the old values.
    torch.autograd.graph.increment_version(out)

    strides = None if out.is_contiguous() else [step * out.element_size() for step in out.stride()]
    return out.data_ptr(), out.shape, strides, out.dtype, gpu, stream

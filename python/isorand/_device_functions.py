"""The Rust device functions: inline assembly for GPUs, and the extension's code for CPUs."""

import ctypes
import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from . import _native

NUMPY_TYPES: dict[str, Any] = {
    "u32": np.uint32,
    "u64": np.uint64,
    "i64": np.int64,
    "f32": np.float32,
    "f64": np.float64,
}
NUMPY_NAMES = {kind: np.dtype(number).name for kind, number in NUMPY_TYPES.items()}
_REGISTER_CLASSES = {"u32": "r", "u64": "l", "i64": "l", "f32": "f", "f64": "d"}


@dataclass(frozen=True)
class DeviceFunction:
    """A map from a few numbers to a few numbers. Their kinds are keys of `NUMPY_TYPES`."""

    name: str
    inputs: list[str]
    outputs: list[str]
    # `$0`, `$1`, ... are the outputs and then the inputs.
    assembly: str
    # Each (output, input, mask) says that the output is that input, or else 0, xor the mask. A
    # compiler that is told so can fold away the test for a spare normal.
    flags: list[tuple[int, int | None, int]]

    @property
    def constraints(self) -> str:
        """The operands' register classes, as LLVM spells them."""
        outputs = [f"={_REGISTER_CLASSES[kind]}" for kind in self.outputs]
        return ",".join(outputs + [_REGISTER_CLASSES[kind] for kind in self.inputs])

    @property
    def address(self) -> int:
        """Of a C function that turns inputs into outputs within an array of 64-bit slots."""
        return _native.device_function_address(self.name)

    @cached_property
    def _compiled(self) -> Any:
        return ctypes.PYFUNCTYPE(None, ctypes.c_void_p)(self.address)

    def __call__(self, *arguments: Any) -> tuple[Any, ...]:
        """Runs on the CPU. Negative integers wrap, as they do in a kernel."""
        slots = np.zeros(_native.SLOTS, np.uint64)
        for slot, (kind, value) in enumerate(zip(self.inputs, arguments, strict=True)):
            if kind.startswith("f"):
                slots[slot:].view(NUMPY_TYPES[kind])[0] = value
            elif not isinstance(value, int | np.integer):
                raise TypeError(f"{self.name} needs an integer, not {value!r}")
            elif not -(2**63) <= int(value) < 2 ** (63 if kind == "i64" else 64):
                raise OverflowError(f"{self.name} needs a 64-bit integer, not {value}")
            else:
                slots[slot] = int(value) % 2**64
        self._compiled(slots.ctypes.data)
        kinds = enumerate(self.outputs)
        return tuple(slots[slot:].view(NUMPY_TYPES[kind])[0] for slot, kind in kinds)


FUNCTIONS = {
    name: DeviceFunction(name, **fields)
    for name, fields in json.loads(Path(__file__).with_name("device_functions.json").read_bytes())[
        "functions"
    ].items()
}

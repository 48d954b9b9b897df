"""The Rust device functions: inline assembly for GPUs, and the extension's code for CPUs."""

import ctypes
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from . import _native

T = TypeVar("T")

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
    # `$0`, `$1`, ... are the outputs and then the operands.
    assembly: str
    # Each (output, input, mask) says that the output is that input, or else 0, xor the mask. A
    # compiler that is told so can fold away the test for a spare normal.
    flags: list[tuple[int, int | None, int]]
    # It checks and prepares parameters, apart, so that a compiler can move it out of a loop.
    first_step: "DeviceFunction | None"

    def operands(
        self, inputs: list[T], run: Callable[["DeviceFunction", list[T]], list[T]]
    ) -> list[T]:
        """The inputs, or what `run` makes of the last ones by the first step if there is one."""
        if self.first_step is None:
            return inputs
        own = len(inputs) - len(self.first_step.inputs)
        return inputs[:own] + run(self.first_step, inputs[own:])

    @property
    def constraints(self) -> str:
        """The register classes of the outputs and the operands, as LLVM spells them."""
        outputs = [f"={_REGISTER_CLASSES[kind]}" for kind in self.outputs]
        operands = self.operands(self.inputs, lambda step, _: step.outputs)
        return ",".join(outputs + [_REGISTER_CLASSES[kind] for kind in operands])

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


def _function(name: str, first_step: dict[str, Any] | None, **fields: Any) -> DeviceFunction:
    step = None if first_step is None else _function(f"{name}_first", **first_step)
    return DeviceFunction(name, first_step=step, **fields)


_TABLE = json.loads(Path(__file__).with_name("device_functions.json").read_bytes())
FUNCTIONS = {name: _function(name, **fields) for name, fields in _TABLE["functions"].items()}

"""What the samplers run while Triton compiles: it converts their arguments and places assembly."""

# mypy: allow-untyped-decorators

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import triton.language as tl
from triton.language.core import builtin

from .._device_functions import FUNCTIONS, NUMPY_NAMES, NUMPY_TYPES, DeviceFunction

_SOURCE = Path(__file__).read_bytes()


@dataclass(frozen=True)
class Sampler:
    """A distribution's `at` or `block` form, in each of its dtypes."""

    family: str
    form: str
    kinds: tuple[str, ...]
    # Triton keys its cache on the text of constants, and sees neither the assembly nor this file.
    digest: str

    def function(self, dtype: Any) -> DeviceFunction:
        for kind in self.kinds:
            if isinstance(dtype, tl.dtype) and dtype == _triton_type(kind):
                return FUNCTIONS[f"{self.family}_{kind}_{self.form}"]
        choices = ", ".join(f"tl.{NUMPY_NAMES[kind]}" for kind in self.kinds)
        raise TypeError(f"{self.family}_{self.form} has no {dtype} form; choose from {choices}")


def sampler(family: str, form: str, kinds: Sequence[str]) -> Any:
    """A constant for `draw`."""
    functions = [FUNCTIONS[f"{family}_{kind}_{form}"] for kind in kinds]
    digest = hashlib.sha256(_SOURCE + repr(functions).encode()).hexdigest()
    return tl.constexpr(Sampler(family, form, tuple(kinds), digest))


@builtin
def is_constant(argument: Any, number: Any, _semantic: Any = None) -> Any:
    """Whether the argument is known, at compile time, to equal the number."""
    argument = _unwrap(argument)
    return tl.constexpr(isinstance(argument, int | float) and argument == _unwrap(number))


@builtin
def draw(sampler: Any, dtype: Any, _semantic: Any = None, **arguments: Any) -> Any:
    """Runs the device function on each element of the arguments, which broadcast together."""
    function = _unwrap(sampler).function(_unwrap(dtype))
    operands = [
        _operand(name, _unwrap(argument), kind, _semantic)
        for (name, argument), kind in zip(arguments.items(), function.inputs, strict=True)
    ]
    results = tl.inline_asm_elementwise(
        function.assembly,
        function.constraints,
        operands,
        dtype=[_triton_type(kind) for kind in function.outputs],
        is_pure=True,
        pack=1,
        _semantic=_semantic,
    )
    return results[0] if _unwrap(sampler).form == "at" else results


def _unwrap(argument: Any) -> Any:
    return argument.value if isinstance(argument, tl.constexpr) else argument


def _triton_type(kind: str) -> Any:
    return getattr(tl, NUMPY_NAMES[kind])


def _operand(name: str, argument: Any, kind: str, semantic: Any) -> Any:
    """The argument as a tensor of this kind. A negative address wraps, as in every other kernel."""
    if not isinstance(argument, tl.tensor):
        return _constant(name, argument, kind, semantic)
    given, wanted = argument.dtype, _triton_type(kind)
    if not (given.is_int() or (given.is_floating() and wanted.is_floating())):
        raise _wrong_type(name, kind, given)
    if wanted == tl.float64 and given == tl.float32 and not argument.type.is_block():
        raise TypeError(
            f"{name} is a float32 scalar, which is what Triton rounds a Python float to: declare "
            f"it as tl.float64 or tl.constexpr, or write {name}.to(tl.float64) if float32 is meant"
        )
    return tl.cast(argument, wanted, _semantic=semantic)


def _constant(name: str, number: Any, kind: str, semantic: Any) -> Any:
    """Made from its bits, since Triton's own conversion narrows floats and loses the sign of 0."""
    width = 8 * np.dtype(NUMPY_TYPES[kind]).itemsize
    if kind.startswith("f") and isinstance(number, int | float | np.integer | np.floating):
        with np.errstate(over="ignore"):
            bits = int(NUMPY_TYPES[kind](number).view(f"u{width // 8}"))
    elif not isinstance(number, int | np.integer):
        raise _wrong_type(name, kind, repr(number))
    elif kind == "i64" and not -(2**63) <= int(number) < 2**63:
        raise OverflowError(f"{name} must fit in an int64, but is {number}")
    elif not -(2 ** (width - 1)) <= int(number) < 2**width:
        raise OverflowError(f"{name} must fit in {width} bits, but is {number}")
    else:
        bits = int(number) % 2**width
    word = tl.full((), bits, getattr(tl, f"uint{width}"), _semantic=semantic)
    return tl.cast(word, _triton_type(kind), bitcast=True, _semantic=semantic)


def _wrong_type(name: str, kind: str, given: object) -> TypeError:
    wanted = "a number" if kind.startswith("f") else "an integer"
    return TypeError(f"{name} must be {wanted}, not {given}")

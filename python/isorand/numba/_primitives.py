"""The few things that each compiler must be taught. All else is plain Python on top of them."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from .._arguments import dtype_name
from .._device_functions import FUNCTIONS, NUMPY_NAMES, DeviceFunction

Function = TypeVar("Function", bound=Callable[..., Any])

# The numbers in an `Rng`.
RNG_KINDS = FUNCTIONS["rng_new"].outputs

PRIMITIVES: list["Primitive"] = []
JITABLE: list[Callable[..., Any]] = []


def jitable(function: Function) -> Function:
    """Marks a function that compiled code may call."""
    JITABLE.append(function)
    return function


def check_index(array: Any, index: Any) -> None:
    """Raises `IndexError` for an index outside the first axis.

    Compiled, it does so on the CPU and in kernels with `debug=True`, and nothing in other kernels.
    """
    if not -len(array) <= index < len(array):
        raise IndexError(f"index {index} is outside an array of {len(array)} states")


def takes_rng(function: DeviceFunction) -> bool:
    """Whether its inputs, and then its outputs too, start with an `Rng`."""
    return function.inputs[: len(RNG_KINDS)] == RNG_KINDS


def result_kinds(function: DeviceFunction) -> list[str]:
    """Its outputs, less the new state of an `Rng` that it takes."""
    return function.outputs[len(RNG_KINDS) :] if takes_rng(function) else function.outputs


class RngState:
    """An `Rng`'s numbers, in the interpreter."""

    __slots__ = ("_numbers",)
    _numbers: tuple[Any, ...]


class Primitive:
    """A device function, or one for each of some dtypes, called as `primitive(dtype, *arguments)`.

    A dtype of None is the first of them. An `Rng` is passed whole and updated in place. The result
    is an `Rng`, one number, or a tuple of numbers.
    """

    # The class of an `Rng` in the interpreter, which is itself built from primitives.
    rng_class: type[RngState]

    def __init__(self, pattern: str, dtypes: Sequence[str] = ("",)) -> None:
        self.__name__ = pattern.replace("_{}", "")
        self._functions = {dtype: FUNCTIONS[pattern.format(dtype)] for dtype in dtypes}
        PRIMITIVES.append(self)

    @property
    def functions(self) -> list[DeviceFunction]:
        return list(self._functions.values())

    def function(self, dtype: str | None) -> DeviceFunction:
        """The form for the dtype of this name."""
        for kind, function in self._functions.items():
            if dtype is None or dtype == NUMPY_NAMES[kind]:
                return function
        choices = ", ".join(NUMPY_NAMES[kind] for kind in self._functions)
        raise TypeError(f"{self.__name__} has no {dtype} form; choose from {choices}")

    def __call__(self, dtype: Any, *arguments: Any) -> Any:
        function = self.function(None if dtype is None else dtype_name(dtype))
        if takes_rng(function):
            rng, *rest = arguments
            outputs = function(*rng._numbers, *rest)
            rng._numbers, results = outputs[: len(RNG_KINDS)], outputs[len(RNG_KINDS) :]
        else:
            results = function(*arguments)
        if result_kinds(function) == RNG_KINDS:
            rng = object.__new__(self.rng_class)
            rng._numbers = results
            return rng
        return results[0] if len(results) == 1 else results

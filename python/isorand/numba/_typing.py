"""Type rules that are the same for every compiler. Each passes in its own `types` module."""

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any

from .._device_functions import NUMPY_NAMES, DeviceFunction
from ._primitives import RNG_KINDS, Primitive, result_kinds, takes_rng


def always(
    body: Callable[..., Any], unless: Callable[[], bool] = lambda: False
) -> Callable[..., Any]:
    """An `@overload` function that chooses `body` whatever the argument types, or nothing while
    `unless()` holds."""

    @functools.wraps(body)
    def choose(*arguments: Any, **keywords: Any) -> Callable[..., Any] | None:
        return None if unless() else body

    choose.__signature__ = inspect.signature(body)  # type: ignore[attr-defined]
    return choose


def function_of(primitive: Primitive, dtype: Any) -> DeviceFunction:
    """The primitive's form for the type of a `dtype` argument."""
    if type(dtype).__name__ in ("NoneType", "Omitted"):
        return primitive.function(None)
    number = getattr(dtype, "dtype", None)
    if number is None:
        raise TypeError(f"dtype must be a type such as np.float32, not {dtype}")
    return primitive.function(str(number))


def types_of_call(primitive: Primitive, given: Sequence[Any], types: Any, rng: Any) -> list[Any]:
    """The result type of a call, and then the types that its arguments are converted to."""

    def of(kind: str) -> Any:
        return getattr(types, NUMPY_NAMES[kind])

    function = function_of(primitive, given[0])
    leading = [given[0], rng] if takes_rng(function) else [given[0]]
    kinds = function.inputs[len(RNG_KINDS) :] if takes_rng(function) else function.inputs
    for kind, argument in zip(kinds, given[len(leading) :], strict=True):
        # A float has lost the low bits of a large seed or position.
        if not kind.startswith("f") and isinstance(argument, types.Float):
            raise TypeError(
                f"{primitive.__name__} needs integers, but got a {argument}; "
                "note that Numba makes uint64 + int64 a float64"
            )

    results = [of(kind) for kind in result_kinds(function)]
    if result_kinds(function) == RNG_KINDS:
        result = rng
    else:
        result = results[0] if len(results) == 1 else types.BaseTuple.from_types(results)
    return [result, *leading, *map(of, kinds)]

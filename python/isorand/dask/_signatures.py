"""Makes a lazy sampler, with its signature and help, from a method of the plain generator."""

import inspect
from collections.abc import Callable
from typing import Any, Protocol

import dask.array as da

from .._stream import Size

_KEYWORD = inspect.Parameter.KEYWORD_ONLY
# What a plain sampler's `**options` stands for, less those that name a destination.
_OPTIONS = [
    inspect.Parameter("dtype", _KEYWORD, default=None, annotation="Any"),
    inspect.Parameter("check", _KEYWORD, default=True, annotation="bool"),
]
_CHUNKS = inspect.Parameter("chunks", _KEYWORD, default="auto", annotation="Any")


class Sampler(Protocol):
    """A lazy sampler, to a type checker, which has no way to add a keyword to a signature."""

    def __call__(
        self,
        *parameters: Any,
        size: Size = None,
        dtype: Any = None,
        chunks: Any = "auto",
        **named: Any,
    ) -> da.Array: ...


def lazy(plain: Callable[..., Any]) -> Sampler:
    """A method that sorts its arguments and hands them to its object's `_draw`."""
    method, signature = plain.__name__, _signature(plain)
    names = list(signature.parameters)
    parameter_names = names[1 : names.index("size")]

    def sampler(*arguments: Any, **keywords: Any) -> Any:
        try:
            bound = signature.bind(*arguments, **keywords)
        except TypeError as reason:
            raise TypeError(f"{method}() {reason}") from None
        bound.apply_defaults()
        options = bound.arguments
        rng, size, chunks = map(options.pop, ("self", "size", "chunks"))
        parameters = {name: options.pop(name) for name in parameter_names}
        return rng._draw(method, parameters, options, size, chunks)

    sampler.__name__, sampler.__qualname__ = method, f"Generator.{method}"
    sampler.__module__, sampler.__doc__ = "isorand.dask", plain.__doc__
    sampler.__signature__ = signature  # type: ignore[attr-defined]
    return sampler


def _signature(plain: Callable[..., Any]) -> inspect.Signature:
    kept = []
    for argument in inspect.signature(plain).parameters.values():
        if argument.kind is argument.VAR_KEYWORD:
            kept += _OPTIONS
        elif argument.name not in ("out", "stream"):
            kept.append(argument)
    return inspect.Signature([*kept, _CHUNKS], return_annotation="dask.array.Array")

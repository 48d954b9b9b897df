"""`Generator`'s and `Shard`'s continuous distributions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _native
from ._stream import Basic, Options, Size

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Continuous(Basic):
    __slots__ = ()
    _source: _native.Source | _native.ShardSource

    def truncated_normal(
        self,
        low: Any,
        high: Any,
        loc: Any = 0.0,
        scale: Any = 1.0,
        size: Size = None,
        **options: Unpack[Options],
    ) -> Any:
        """A normal, given that it lies in [low, high). The bounds are values, and may be ±inf."""
        return self._source.draw_with("truncated_normal", (low, high, loc, scale), size, options)

    def lognormal(
        self, mean: Any = 0.0, sigma: Any = 1.0, size: Size = None, **options: Unpack[Options]
    ) -> Any:
        """The exponential of a normal with that mean and standard deviation."""
        return self._source.draw_with("lognormal", (mean, sigma), size, options)

    def exponential(self, scale: Any = 1.0, size: Size = None, **options: Unpack[Options]) -> Any:
        """Exponential with mean `scale`."""
        return self._source.draw_with("exponential", (scale,), size, options)

    def gamma(
        self, shape: Any, scale: Any = 1.0, size: Size = None, **options: Unpack[Options]
    ) -> Any:
        """Gamma with mean `shape * scale`."""
        return self._source.draw_with("gamma", (shape, scale), size, options)

    def chisquare(self, df: Any, size: Size = None, **options: Unpack[Options]) -> Any:
        """Chi-square with `df` degrees of freedom."""
        return self._source.draw_with("chisquare", (df,), size, options)

    def beta(self, a: Any, b: Any, size: Size = None, **options: Unpack[Options]) -> Any:
        """Beta on [0, 1], with mean a / (a + b)."""
        return self._source.draw_with("beta", (a, b), size, options)

    def standard_t(self, df: Any, size: Size = None, **options: Unpack[Options]) -> Any:
        """Student's t with `df` degrees of freedom."""
        return self._source.draw_with("standard_t", (df,), size, options)

    def f(self, dfnum: Any, dfden: Any, size: Size = None, **options: Unpack[Options]) -> Any:
        """Fisher's F."""
        return self._source.draw_with("f", (dfnum, dfden), size, options)

    def cauchy(
        self, loc: Any = 0.0, scale: Any = 1.0, size: Size = None, **options: Unpack[Options]
    ) -> Any:
        """Cauchy with median `loc`."""
        return self._source.draw_with("cauchy", (loc, scale), size, options)

    def standard_cauchy(self, size: Size = None, **options: Unpack[Options]) -> Any:
        """Cauchy with median 0 and scale 1."""
        return self._source.draw_with("cauchy", (0.0, 1.0), size, options)

    def laplace(
        self, loc: Any = 0.0, scale: Any = 1.0, size: Size = None, **options: Unpack[Options]
    ) -> Any:
        """Laplace, the double exponential."""
        return self._source.draw_with("laplace", (loc, scale), size, options)

    def logistic(
        self, loc: Any = 0.0, scale: Any = 1.0, size: Size = None, **options: Unpack[Options]
    ) -> Any:
        """Logistic with mean `loc`."""
        return self._source.draw_with("logistic", (loc, scale), size, options)

    def gumbel(
        self, loc: Any = 0.0, scale: Any = 1.0, size: Size = None, **options: Unpack[Options]
    ) -> Any:
        """Gumbel, the distribution of maxima, with mode `loc`."""
        return self._source.draw_with("gumbel", (loc, scale), size, options)

    def weibull(self, a: Any, size: Size = None, **options: Unpack[Options]) -> Any:
        """Weibull with shape `a` and scale 1."""
        return self._source.draw_with("weibull", (a,), size, options)

    def pareto(self, a: Any, size: Size = None, **options: Unpack[Options]) -> Any:
        """Lomax, as in NumPy: add 1 for the classical Pareto distribution."""
        return self._source.draw_with("pareto", (a,), size, options)

    def rayleigh(self, scale: Any = 1.0, size: Size = None, **options: Unpack[Options]) -> Any:
        """Rayleigh with mode `scale`."""
        return self._source.draw_with("rayleigh", (scale,), size, options)

    def triangular(
        self, left: Any, mode: Any, right: Any, size: Size = None, **options: Unpack[Options]
    ) -> Any:
        """Triangular on [left, right], with its peak at `mode`."""
        return self._source.draw_with("triangular", (left, mode, right), size, options)

    def standard_exponential(
        self,
        size: Size = None,
        dtype: Any = None,
        method: str = "zig",
        out: Any = None,
        *,
        stream: Any = None,
    ) -> Any:
        """Exponential with mean 1. NumPy's two names for `method` both mean inversion here."""
        if method not in ("zig", "inv"):
            raise ValueError(f'method must be "zig" or "inv", not {method!r}')
        return self._source.draw("exponential", (1.0,), size, dtype, out, stream)

    def standard_gamma(
        self,
        shape: Any,
        size: Size = None,
        dtype: Any = None,
        out: Any = None,
        *,
        stream: Any = None,
        check: bool = True,
    ) -> Any:
        """Gamma with scale 1."""
        return self._source.draw("gamma", (shape, 1.0), size, dtype, out, stream, check)

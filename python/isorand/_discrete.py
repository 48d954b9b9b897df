"""`Generator`'s and `Shard`'s discrete distributions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _native
from ._arrays import parameter
from ._stream import Basic, Options, Size

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Discrete(Basic):
    __slots__ = ()
    _source: _native.Source | _native.ShardSource

    def integers(
        self,
        low: Any,
        high: Any = None,
        size: Size = None,
        dtype: Any = None,
        endpoint: bool = False,
        *,
        out: Any = None,
        stream: Any = None,
        check: bool = True,
    ) -> Any:
        """Integers in [low, high), or in [0, low), with no bias. `endpoint` includes the bound."""
        bounds = (0, low) if high is None else (low, high)
        return self._source.draw(
            "integers", bounds, size, dtype, out, stream, check, bool(endpoint)
        )

    def poisson(
        self,
        lam: Any = 1.0,
        size: Size = None,
        *,
        method: str = "direct",
        **options: Unpack[Options],
    ) -> Any:
        """Poisson with mean `lam`.

        `method="table"` takes one rate. It is as exact, and can be faster for a long fill at a rate
        above 32, but has other values.
        """
        if method == "direct":
            return self._source.draw_with("poisson", (lam,), size, options)
        if method != "table":
            raise ValueError(f'method must be "direct" or "table", not {method!r}')
        rate = parameter("lam", lam)
        if isinstance(rate, tuple):
            raise ValueError('method="table" takes one number for lam, not an array')
        destination = map(options.get, ("dtype", "out", "stream"))
        return self._source.draw_array("poisson_table", (rate,), size, *destination)

    def bernoulli(self, p: Any, size: Size = None, **options: Unpack[Options]) -> Any:
        """True with probability `p`."""
        return self._source.draw_with("bernoulli", (p,), size, options)

    def binomial(self, n: Any, p: Any, size: Size = None, **options: Unpack[Options]) -> Any:
        """The successes in `n` trials."""
        return self._source.draw_with("binomial", (n, p), size, options)

    def geometric(self, p: Any, size: Size = None, **options: Unpack[Options]) -> Any:
        """The trials up to and including the first success."""
        return self._source.draw_with("geometric", (p,), size, options)

    def negative_binomial(
        self, n: Any, p: Any, size: Size = None, **options: Unpack[Options]
    ) -> Any:
        """The failures before success number `n`."""
        return self._source.draw_with("negative_binomial", (n, p), size, options)

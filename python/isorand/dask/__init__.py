"""Lazy Dask arrays that equal isorand's plain ones, for any chunks and any number of workers.

>>> import isorand.dask
>>> rng = isorand.dask.default_rng(42)  # or device="cuda", for chunks of CuPy
>>> rng.normal(size=(1_000_000, 1_000_000))[-2:, -3:].compute().shape
(2, 3)
"""

from ._generator import Generator, default_rng

__all__ = ["Generator", "default_rng"]

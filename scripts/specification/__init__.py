"""docs/reproducibility.md, implemented a second time with every rounding spelled out.

It shares no code with the Rust source and fits its own polynomials, so it can be the oracle for
the values that no other library produces. It is slow, and takes only valid parameters.
"""

from .blocks import WORD, philox_inverse, seed_hash, spawn
from .classic import to_bits, xoroshiro_normal_pair
from .floats import FORMATS
from .noise import Address, Rng, standard_normals
from .samplers import block_len, call, fill, sampler_tag, width

__all__ = [
    "FORMATS",
    "WORD",
    "Address",
    "Rng",
    "block_len",
    "call",
    "fill",
    "philox_inverse",
    "sampler_tag",
    "seed_hash",
    "spawn",
    "standard_normals",
    "to_bits",
    "width",
    "xoroshiro_normal_pair",
]

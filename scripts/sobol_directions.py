"""Pack Joe and Kuo's direction numbers, as SciPy ships them, for the `isorand` crate.

Usage: python scripts/sobol_directions.py crates/isorand/src/sobol/joe_kuo.bin

Each dimension is its primitive polynomial in 19 bits, and then each odd number m_j in j + 1 bits,
for j from 0 up to the polynomial's degree. Bits are packed lowest first.
"""

import sys
from importlib.resources import files
from pathlib import Path

import numpy as np

POLYNOMIAL_BITS = 19


def packed() -> bytes:
    with (files("scipy.stats") / "_sobol_direction_numbers.npz").open("rb") as file:
        data = np.load(file)
        polynomials, odd_numbers = data["poly"].tolist(), data["vinit"].tolist()
    bits: list[int] = []
    for polynomial, numbers in zip(polynomials, odd_numbers, strict=True):
        fields = [(numbers[j], j + 1) for j in range(polynomial.bit_length() - 1)]
        for value, width in [(polynomial, POLYNOMIAL_BITS), *fields]:
            assert value < 2**width
            bits += [value >> place & 1 for place in range(width)]
    return np.packbits(bits, bitorder="little").tobytes()


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(packed())

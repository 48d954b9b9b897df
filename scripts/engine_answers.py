"""The classic engines' known answers: each oracle's words, and the specified draws from them."""

import math
import zlib
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
import specification as spec
from engine_oracles import CURAND, MARSAGLIAS_START, ORACLES, curand_turns

Answer = dict[str, Any]

SHOWN_VALUES = 4
M1 = 4294967087
MRG_STRETCH = 1.000000048662

# (seed or state, subsequence, offset). The first of each also gets every kind of draw.
STARTS: dict[str, list[tuple[Any, int, int]]] = {
    "xoroshiro128p": [(42, 3, 1001), (1, 0, 0), (2**64 - 1, 2**64 - 2, 2**63 + 5)],
    "xorshift128": [
        (MARSAGLIAS_START, 3, 1001),
        (MARSAGLIAS_START, 0, 0),
        ([0, 0, 0, 1], 2**64 - 2, 2**63 + 5),
    ],
    "lcg": [(42, 0, 1001), (0, 0, 0), (2**32 - 1, 0, 1_000_003)],
    "mt19937": [(42, 0, 1001), (5489, 0, 9999), (2**32 - 1, 0, 123_456_789), (0, 2, 5)],
    **{
        engine: [(42, 3, 1001), (0, 0, 0), (2**64 - 1, 4095, 2**45 + 6), (0x123456789ABC, 1, 2)]
        for engine in CURAND
    },
}
# The ranges reject few, a third or a half of their tries; the last is empty.
RANGES = [(1, 7), (0, 1_500_000_000), (0, 3 * 10**9), (-(2**62), 2**62 + 1), (3, 3)]
DRAWS: list[tuple[str, str, Sequence[float]]] = [
    ("bits", "u32", []),
    ("bits", "u64", []),
    *(
        (name, dtype, parameters)
        for name, parameters in (
            ("random", []),
            ("uniform", [-0.3, 7.1]),
            ("standard_normal", []),
            ("normal", [170.0, 8.25]),
            ("normal_pair", []),
        )
        for dtype in ("f32", "f64")
    ),
    *(("integers", "i64", bounds) for bounds in RANGES),
]


class Draws:
    """What docs/engines.md says that each draw makes of an engine's words."""

    def __init__(self, engine: str, words: list[int]) -> None:
        self.engine, self.word = engine, iter(words).__next__
        self.is_wide = engine == "xoroshiro128p"
        self.radix = {"lcg": 2**31, "mrg32k3a": M1}.get(engine, 2**32)

    def narrow(self) -> int:
        return self.word() >> 32 if self.is_wide else self.word()

    def wide(self) -> int:
        return self.word() if self.is_wide else self.word() + (self.word() << 32)

    def top(self) -> int:
        return self.word() << (self.engine == "lcg")

    def top_53(self) -> int:
        return self.word() >> 11 if self.is_wide else (self.top() >> 5 << 26) + (self.top() >> 6)

    def uniform(self, dtype: str) -> Fraction:
        if dtype == "f32" and not self.is_wide:
            return Fraction(self.top() >> 8, 2**24)
        rounded = spec.FORMATS[dtype]
        return min(rounded(Fraction(self.top_53(), 2**53)), rounded.below(Fraction(1)))

    def normal_pair(self, dtype: str) -> list[Fraction]:
        if self.is_wide:
            return spec.xoroshiro_normal_pair(dtype, self.word(), self.word())
        if dtype == "f32":
            return spec.standard_normals(dtype, [self.top(), self.top(), 0, 0])[:2]
        radius, turn = (2 * self.top_53() + 1) << 10, self.top_53()
        halves = [divmod(wide, 2**32)[::-1] for wide in (radius, turn >> 52 << 63 | turn % 2**52)]
        return spec.standard_normals(dtype, [*halves[0], *halves[1]])

    def digit(self) -> int:
        word = self.narrow()
        if self.engine != "mrg32k3a":
            return word
        near = math.floor(word / MRG_STRETCH)
        return next(z for z in (near, near + 1) if int(z * MRG_STRETCH) == word) - 1

    def below(self, span: int) -> int:
        draw, size = (self.digit, self.radix) if span < self.radix else (self.even_wide, 2**64)
        while True:
            value, rest = divmod(draw() * span, size)
            if rest >= size % span:
                return value

    def even_wide(self) -> int:
        if self.radix == 2**32:
            return self.wide()
        return self.below(2**22) << 42 | self.below(2**21) << 21 | self.below(2**21)

    def call(self, name: str, dtype: str, parameters: Sequence[float]) -> list[int]:
        if name == "bits":
            return [self.narrow() if dtype == "u32" else self.wide()]
        if name == "integers":
            low, high = map(int, parameters)
            return [(low + self.below(high - low) if low < high else -(2**63)) % 2**64]
        if name == "normal_pair":
            return [spec.FORMATS[dtype].bits(z) for z in self.normal_pair(dtype)]
        standard = self.normal_pair(dtype)[0] if name.endswith("normal") else self.uniform(dtype)
        return [spec.to_bits(name, dtype, parameters, standard)]


def digest(bits: Sequence[int], dtype: str) -> Answer:
    packed = np.array(bits, f"<u{int(dtype[1:]) // 8}").tobytes()
    return {"count": len(bits), "values": list(bits[:SHOWN_VALUES]), "crc32": zlib.crc32(packed)}


def draws(engine: str) -> Iterator[Answer]:
    raw = DRAWS[engine == "xoroshiro128p"]
    for number, (start, subsequence, offset) in enumerate(STARTS[engine]):
        words = ORACLES[engine](start, subsequence, offset, 1000).tolist()
        for method, dtype, parameters in DRAWS if number == 0 else [raw]:
            source, calls = Draws(engine, words), 1000 if (method, dtype) == raw[:2] else 67
            bits = [bits for _ in range(calls) for bits in source.call(method, dtype, parameters)]
            call = f"{method} {dtype} {parameters}"
            yield {
                "name": f"{engine} from {start}, {subsequence}, {offset}: {call}",
                "kind": "engine",
                "engine": engine,
                "start": {"seed" if isinstance(start, int) else "state": start},
                **{"subsequence": subsequence, "position": offset},
                **{"method": method, "dtype": dtype, "parameters": parameters},
                **digest(bits, dtype),
            }


def first_words() -> Iterator[Answer]:
    """The first word of each state in an array."""
    cases: list[tuple[str, Answer, int, int | None, Any]] = [
        (engine, {"seed": 7}, 5, None, curand_turns(engine, 7, 0, 1)[0, 5:, 0]) for engine in CURAND
    ]
    cases.append(("lcg", {"seed": 7}, 5, 333, ORACLES["lcg"](7, 0, 0, 333_000)[5 * 333 :: 333]))
    far = [ORACLES["xorshift128"](MARSAGLIAS_START, 2**60 + k, 0, 1)[0] for k in range(5)]
    cases.append(("xorshift128", {"state": MARSAGLIAS_START}, 2**60, None, np.array(far)))
    for engine, start, subsequence_start, draws_each, words in cases:
        yield {
            "name": f"{engine}: the first word of {len(words)} states",
            "kind": "engine_states",
            **{"engine": engine, "start": start, "subsequence_start": subsequence_start},
            "draws": draws_each,
            **digest(words.tolist(), "u32"),
        }


def answers() -> Iterator[Answer]:
    for engine in ORACLES:
        yield from draws(engine)
    yield from first_words()

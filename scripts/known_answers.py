"""Gather the known answers from outside oracles. Needs no GPU, and never calls isorand.

Usage: python scripts/known_answers.py > crates/isorand/known_answers.json

It needs the `oracles` dependency group of pyproject.toml, and Debian's librandom123-doc.
"""

import gzip
import itertools
import json
import zlib
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import distribution_answers
import engine_answers
import numba
import numpy as np
import specification as spec
from distribution_answers import Answer, Sampler, address_of, fill, sequence, specified_fill
from engine_oracles import ORACLES, after_steps
from numba.cuda import random as numba_random
from numpy.typing import NDArray

RANDOM123_VECTORS = "/usr/share/doc/librandom123-dev/tests/kat_vectors.gz"
NUMBA_NORMAL_TOLERANCE = 2e-6

# Seeds at which Numba's first uniform is 1.0, its state is zero, and its first normal is infinite.
ROUNDS_TO_ONE, ZERO_STATE, INFINITE_NORMAL = (
    2362621375128073891,
    7046029254386353131,
    17885559969949501885,
)

SAMPLERS: list[Sampler] = [
    ("bits", "u32", []),
    ("bits", "u64", []),
    *(
        (name, dtype, parameters)
        for name, parameters in (
            ("random", []),
            ("uniform", [-0.3, 7.1]),
            ("standard_normal", []),
            ("normal", [170.0, 8.25]),
        )
        for dtype in ("f32", "f64")
    ),
]
# A narrow range far from zero, and parameters whose values are subnormal.
EDGE_SAMPLERS: list[Sampler] = [
    ("uniform", "f32", [1e6, 1e6 + 0.25]),
    ("uniform", "f64", [1e15, 1e15 + 0.5]),
    ("uniform", "f32", [0.0, 2e-38]),
    ("normal", "f64", [0.0, 3e-308]),
]


def random123() -> Iterator[Answer]:
    with gzip.open(RANDOM123_VECTORS, "rt") as lines:
        rows = [line.split()[2:] for line in lines if line.split()[:2] == ["philox4x32", "10"]]
    for row in rows:
        words = [int(word, 16) for word in row]
        yield {
            "name": f"Random123: Philox4x32-10 at counter {row[0]}...",
            "kind": "philox",
            "key": words[4] + (words[5] << 32),
            "counter": words[:4],
            "words": words[6:],
        }


def curand() -> Iterator[Answer]:
    for seed, subsequence, position in ((0, 0, 0), (2**64 - 1, 1, 3), (0x123456789ABC, 65_535, 6)):
        stream = ORACLES["philox"](seed, subsequence, position, 256 - position).tolist()
        name = f"cuRAND: Philox words of seed {seed}, subsequence {subsequence}"
        yield fill(name, ("bits", "u32", []), (seed, subsequence, position), stream)


def specified() -> Iterator[Answer]:
    ones = spec.WORD - 1
    for sampler in SAMPLERS:
        name, dtype, _ = sampler
        yield specified_fill("from the start", sampler, (42, 0, 0), 9001)
        yield specified_fill("across 2^34", sampler, (2**63 + 5, 2**40 + 7, 2**34 - 13), 31)
        yield specified_fill("at the end", sampler, (2**64 - 1, 2**64 - 1, 2**64 - 7), 7)
        for what, words in (("all-zero bits", [0] * 4), ("all-one bits", [ones] * 4)):
            yield specified_fill(f"of {what}", sampler, address_of(words, name, dtype), 4)
    for sampler in EDGE_SAMPLERS:
        yield specified_fill("at an edge", sampler, (7, 0, 0), 200)
    for seed, subsequence in ((0, 0), (42, 2**64 - 1)):
        children = [spec.spawn(seed, subsequence, child) for child in range(3)]
        case = {"seed": seed, "subsequence": subsequence, "children": children}
        yield {"name": f"specification: children of seed {seed}", "kind": "spawn", **case}
    for words in ([0], [0, 0, 1], [ones, 1, 2, 3, 4, 5]):
        case = {"words": words, "seed": spec.seed_hash(words)}
        yield {"name": f"specification: seed hash of {words}", "kind": "seed_hash", **case}


def sequential() -> Iterator[Answer]:
    # The second and the fourth range reject a third and a half of their tries.
    ranges = [(1, 7), (0, 3 * 10**9), (-5, 2**32 - 5), (-(2**62), 2**62 + 1)]
    ranges += [(-(2**63), 2**63 - 1), (3, 4), (3, 3)]
    calls: list[Sampler] = [*SAMPLERS, ("spawn", "u32", [])]
    calls += [("integers", "i64", bounds) for bounds in ranges]
    calls += [("normal_pair", dtype, []) for dtype in ("f32", "f64")]
    scripts = [*([call] for call in calls), [call for call in calls if call[0] != "normal"]]
    for number, script in enumerate(scripts):
        address = spec.Address(2**63 + 11, 2**32 + number, 2**64 - 1 - number)
        title = " ".join(map(str, script[0])) if len(script) == 1 else "calls of every kind"
        yield sequence(title, address, script)


def numba_states(count: int, seed: int, start: int = 0) -> NDArray[Any]:
    states = np.empty(count, numba_random.xoroshiro128p_dtype)
    numba_random.init_xoroshiro128p_states_cpu(states, np.uint64(seed), np.uint64(0))
    if seed == ZERO_STATE:
        states[0] = (0x9E3779B97F4A7C15, 0x61C8864680B583EA)
    states[0] = far_jump(states[0], start)
    for index in range(1, count):
        states[index] = states[index - 1]
        numba_random.xoroshiro128p_jump(states, index)
    return states


def far_jump(state: np.void, count: int) -> tuple[int, int]:
    """`count` of Numba's jumps, through powers of its matrix, since Numba would never finish."""
    states = np.array([state])

    def jump(bits: int) -> int:
        states[0] = divmod(bits, 2**64)[::-1]
        numba_random.xoroshiro128p_jump(states, 0)
        return int.from_bytes(states.tobytes(), "little")

    s1, s0 = divmod(after_steps(jump, 128, int.from_bytes(state.tobytes(), "little"), count), 2**64)
    return s0, s1


def numba_draws(draw: str, seed: int, subsequence: int, count: int) -> Answer:
    """Numba's draws, but for the documented differences."""
    states = numba_states(1, seed, subsequence)
    dtype = draw[-3:]
    values = []
    for _ in range(count):
        copy = states.copy()
        if draw == "bits":
            values.append([int(numba_random.xoroshiro128p_next(states, 0)), 0])
        elif draw.startswith("uniform"):
            uniform = getattr(numba_random, f"xoroshiro128p_uniform_float{dtype[1:]}")(states, 0)
            rounded = spec.FORMATS[dtype]
            values.append([rounded.bits(min(Fraction(uniform), rounded.below(Fraction(1)))), 0])
        else:
            theirs = getattr(numba_random, f"xoroshiro128p_normal_float{dtype[1:]}")(states, 0)
            words = [int(numba_random.xoroshiro128p_next(copy, 0)) for _ in range(2)]
            pair = spec.xoroshiro_normal_pair(dtype, *words)
            assert np.isinf(theirs) or abs(pair[0] - theirs) < NUMBA_NORMAL_TOLERANCE
            first, second = map(spec.FORMATS[dtype].bits, pair)
            values.append([first, second if "pair" in draw else 0])
    source = "specification, near Numba" if draw.startswith("normal") else "Numba"
    return {
        "name": f"{source}: {draw} of seed {seed}, state {subsequence}",
        "kind": "draws",
        **{"seed": seed, "subsequence": subsequence, "draw": draw, "values": values},
    }


def pi_hits(states: NDArray[Any], points: int) -> int:
    hits = 0
    for index in range(len(states)):
        for _ in range(points):
            x = numba_random.xoroshiro128p_uniform_float32(states, index)
            y = numba_random.xoroshiro128p_uniform_float32(states, index)
            hits += x * x + y * y <= np.float32(1)
    return hits


def from_numba() -> Iterator[Answer]:
    for count, seed, start in (
        (1, 1, 0),
        (1536, 1, 0),
        (200_003, 2**64 - 1, 77),
        (1000, 42, 2**60),
        (3, 0, 2**64 - 3),
        (3, ZERO_STATE, 0),
    ):
        states = numba_states(count, seed, start)
        yield {
            "name": f"Numba: {count} states of seed {seed} from subsequence {start}",
            "kind": "states",
            **{"seed": seed, "subsequence_start": start, "count": count},
            **{"last": states[-1].tolist(), "crc32": zlib.crc32(states.tobytes())},
        }
    widths = ("f32", "f64")
    normals = [f"{form}_{width}" for form in ("normal", "normal_pair") for width in widths]
    for draw in ("bits", "uniform_f32", "uniform_f64", *normals):
        yield numba_draws(draw, 1, 0, 8)
    yield numba_draws("uniform_f32", ROUNDS_TO_ONE, 0, 2)
    yield numba_draws("uniform_f32", 18058, 13343, 37)
    for draw, seed in itertools.product(normals[:2], (ROUNDS_TO_ONE, INFINITE_NORMAL)):
        yield numba_draws(draw, seed, 0, 2)
    case = {"seed": 1, "states": 1536, "points": 10_000}
    hits = numba.njit(pi_hits)(numba_states(case["states"], case["seed"]), case["points"])
    yield {"name": "Numba: the documented π example", "kind": "pi", **case, "hits": hits}


def main() -> None:
    answers = itertools.chain(
        *(random123(), curand(), from_numba(), specified(), sequential()),
        *(engine_answers.answers(), distribution_answers.answers()),
    )
    print("[\n" + ",\n".join(json.dumps(answer, ensure_ascii=False) for answer in answers) + "\n]")


if __name__ == "__main__":
    main()

"""The classic engines' raw words, from the libraries that made them known. It never calls isorand.

Each oracle takes (seed, subsequence, offset, count).
"""

import ctypes
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Words = NDArray[Any]

# cuRAND's number for the engine, the subsequences that its host API takes in turn, and how many
# words each gives at its turn.
CURAND = {"xorwow": (101, 4096, 1), "mrg32k3a": (121, 4096, 1), "philox": (161, 65_536, 4)}
CURAND_LEGACY_ORDER = 103

MARSAGLIAS_START = [123456789, 362436069, 521288629, 88675123]


@cache
def _curand() -> ctypes.CDLL:
    from cuda.pathfinder import load_nvidia_dynamic_lib

    return ctypes.CDLL(load_nvidia_dynamic_lib("curand").abs_path)


def curand_turns(engine: str, seed: int, first_turn: int, turns: int) -> Words:
    """What each subsequence gives at these turns, as `[turn, subsequence, word]`."""
    library, (kind, subsequences, width) = _curand(), CURAND[engine]
    words, generator = np.empty((turns, subsequences, width), np.uint32), ctypes.c_void_p()
    assert not library.curandCreateGeneratorHost(ctypes.byref(generator), kind)
    assert not library.curandSetPseudoRandomGeneratorSeed(generator, ctypes.c_uint64(seed))
    assert not library.curandSetGeneratorOrdering(generator, CURAND_LEGACY_ORDER)
    offset = ctypes.c_uint64(first_turn * subsequences * width)
    assert not library.curandSetGeneratorOffset(generator, offset)
    out = ctypes.c_void_p(words.ctypes.data)
    assert not library.curandGenerate(generator, out, ctypes.c_size_t(words.size))
    assert not library.curandDestroyGenerator(generator)
    return words


def _of_curand(engine: str) -> Callable[[int, int, int, int], Words]:
    def oracle(seed: int, subsequence: int, offset: int, count: int) -> Words:
        first_turn, skipped = divmod(offset, CURAND[engine][2])
        turns = -(-(skipped + count) // CURAND[engine][2])
        words = curand_turns(engine, seed, first_turn, turns)[:, subsequence]
        return words.ravel()[skipped:][:count]

    return oracle


def lcg(seed: int, subsequence: int, offset: int, count: int) -> Words:
    """glibc's `random`, with the 8-byte state that selects its LCG."""
    assert subsequence == 0
    glibc, word = ctypes.CDLL("libc.so.6"), ctypes.c_int32()
    state, data = ctypes.create_string_buffer(8), ctypes.create_string_buffer(64)
    assert not glibc.initstate_r(ctypes.c_uint(seed), state, ctypes.c_size_t(8), data)
    words = np.empty(offset + count, np.uint32)
    for index in range(len(words)):
        glibc.random_r(data, ctypes.byref(word))
        words[index] = word.value
    return words[offset:]


def mt19937(seed: int, subsequence: int, offset: int, count: int) -> Words:
    twister: Any = np.random.MT19937()
    twister.state = np.random.RandomState(seed).get_state(legacy=False)
    for _ in range(subsequence):
        # NumPy leaves the window that it lands on rotated, and would hand out its words again.
        landed = twister.jumped().state["state"]
        window = {"key": np.roll(landed["key"], -landed["pos"]), "pos": 624}
        twister.state = {"bit_generator": "MT19937", "state": window}
    twister.random_raw(offset, output=False)
    return np.array(twister.random_raw(count), np.uint32)


def after_steps(step: Callable[[int], int], bits: int, state: int, steps: int) -> int:
    """The state after so many linear steps, through powers of the step's matrix."""

    def image(columns: list[int], vector: int) -> int:
        total = 0
        for bit, column in enumerate(columns):
            total ^= column * (vector >> bit & 1)
        return total

    columns = [step(1 << bit) for bit in range(bits)]
    for place in range(steps.bit_length()):
        if steps >> place & 1:
            state = image(columns, state)
        columns = [image(columns, column) for column in columns]
    return state


def xoroshiro128p(seed: int, subsequence: int, offset: int, count: int) -> Words:
    from numba.cuda import random

    states = np.empty(1, random.xoroshiro128p_dtype)
    random.init_xoroshiro128p_states_cpu(states, np.uint64(seed), np.uint64(0))
    start = int.from_bytes(states.tobytes(), "little")

    def step(state: int) -> int:
        states[0] = divmod(state, 2**64)[::-1]
        random.xoroshiro128p_next(states, 0)
        return int.from_bytes(states.tobytes(), "little")

    states[0] = divmod(after_steps(step, 128, start, (subsequence << 64) + offset), 2**64)[::-1]
    return np.array([random.xoroshiro128p_next(states, 0) for _ in range(count)], np.uint64)


def xorshift128(state: list[int], subsequence: int, offset: int, count: int) -> Words:
    """Marsaglia's recurrence, from a state. The Rust tests hold seeds to `rand_xorshift`."""

    def step(xyzw: int) -> int:
        t, w = (xyzw ^ xyzw << 11) % 2**32, xyzw >> 96
        return xyzw >> 32 | (w ^ w >> 19 ^ t ^ t >> 8) << 96

    xyzw = sum(word << 32 * place for place, word in enumerate(state))
    xyzw = after_steps(step, 128, xyzw, (subsequence << 64) + offset)
    return np.array([(xyzw := step(xyzw)) >> 96 for _ in range(count)], np.uint32)


ORACLES: dict[str, Callable[[Any, int, int, int], Words]] = {
    "xoroshiro128p": xoroshiro128p,
    "xorshift128": xorshift128,
    "lcg": lcg,
    "mt19937": mt19937,
    **{engine: _of_curand(engine) for engine in CURAND},
}

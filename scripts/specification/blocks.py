"""Philox blocks, tags, and the seeds that are made of them."""

import hashlib
from collections.abc import Sequence

WORD = 2**32
MULTIPLIERS = (0xD2511F53, 0xCD9E8D57)
KEY_STEPS = (0x9E3779B9, 0xBB67AE85)


def round_keys(key: int) -> list[tuple[int, int]]:
    return [
        ((key + k * KEY_STEPS[0]) % WORD, (key // WORD + k * KEY_STEPS[1]) % WORD)
        for k in range(10)
    ]


def philox(key: int, block: int, subsequence: int) -> list[int]:
    a, b, c, d = block % WORD, block // WORD, subsequence % WORD, subsequence // WORD
    for key0, key1 in round_keys(key):
        high0, low0 = divmod(a * MULTIPLIERS[0], WORD)
        high1, low1 = divmod(c * MULTIPLIERS[1], WORD)
        a, b, c, d = high1 ^ b ^ key0, low1, high0 ^ d ^ key1, low0
    return [a, b, c, d]


def philox_inverse(key: int, words: Sequence[int]) -> tuple[int, int]:
    """The block number and the subsequence that give `words`."""
    a, b, c, d = words
    for key0, key1 in reversed(round_keys(key)):
        first = d * pow(MULTIPLIERS[0], -1, WORD) % WORD
        third = b * pow(MULTIPLIERS[1], -1, WORD) % WORD
        high0, high1 = first * MULTIPLIERS[0] // WORD, third * MULTIPLIERS[1] // WORD
        a, b, c, d = first, a ^ high1 ^ key0, third, c ^ high0 ^ key1
    return a + b * WORD, c + d * WORD


def tag(name: str) -> int:
    if name == "bits_u32":
        return 0
    return int(hashlib.sha256(f"isorand {name}".encode()).hexdigest()[:16], 16)


def wide(words: Sequence[int]) -> list[int]:
    return [words[0] + words[1] * WORD, words[2] + words[3] * WORD]


def spawn(seed: int, subsequence: int, child: int) -> list[int]:
    return wide(philox(seed ^ tag("spawn"), child, subsequence))


def seed_hash(words: Sequence[int]) -> int:
    result, padded = 0, [*words, 0]
    for index in range(0, len(words), 2):
        piece = padded[index] + padded[index + 1] * WORD
        low, high = wide(philox(result ^ tag("seed_hash"), piece, len(words)))
        result = low ^ high
    return result

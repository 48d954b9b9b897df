"""A sequential generator for one thread."""

from typing import Any

import numpy as np

from ._primitives import Primitive, RngState, check_index, jitable
from ._samplers import Samplers

__all__ = ["Rng", "load_rng", "rng_dtype"]

# A stored `Rng`: the same four words in C++ and in Rust.
rng_dtype = np.dtype([(f"word{number}", np.uint64) for number in range(4)], align=True)

_NEW = Primitive("rng_new")
_SPAWN = Primitive("rng_spawn")
_NORMAL_PAIR = Primitive("rng_normal_pair_{}", ["f32", "f64"])
_TO_WORDS = Primitive("rng_to_words")
_FROM_WORDS = Primitive("rng_from_words")


def new_rng(seed: int, subsequence: int, position: int = 0) -> Any:
    """What `Rng(...)` compiles to."""
    return _NEW(None, seed, subsequence, position)


class Rng(Samplers, RngState):
    """Draws one value after another, from a state that stays in registers.

    Each thread makes its own, with its index as the `subsequence`. Each `position` starts an
    independent sequence: pass the step number, so that launches differ. Floats are float32 unless
    `dtype` says otherwise.

    Functions take it by reference. Like `cuda.local.array`, each place in compiled code that makes
    one has one slot, so a loop's next pass overwrites the one that its last pass made.
    """

    def __init__(self, seed: int, subsequence: int, position: int = 0) -> None:
        self._numbers = new_rng(seed, subsequence, position)._numbers

    def normal_pair(self, dtype: Any = None) -> Any:
        """Two fresh standard normals, with no branch."""
        return _NORMAL_PAIR(dtype, self)

    def spawn(self) -> Any:
        """An independent child."""
        return _SPAWN(None, self)

    def store(self, saved: Any, index: int) -> None:
        """Write the state to an element of an array of `rng_dtype`, for `load_rng`."""
        check_index(saved, index)
        slot = saved[index]
        slot["word0"], slot["word1"], slot["word2"], slot["word3"] = _TO_WORDS(None, self)


Primitive.rng_class = Rng

METHODS = {name: getattr(Rng, name) for name in dir(Rng) if not name.startswith("_")}


@jitable
def load_rng(saved: Any, index: int) -> Any:
    """The generator that `Rng.store` wrote to this element."""
    check_index(saved, index)
    slot = saved[index]
    return _FROM_WORDS(None, slot["word0"], slot["word1"], slot["word2"], slot["word3"])

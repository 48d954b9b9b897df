"""New arrays that are large enough to be laid in huge pages."""

import tracemalloc

import numpy as np
import pytest
from programs import python

from isorand import default_rng

LEN = 2**22 + 5
get_handler_name = getattr(np, "_core", None) or np.core
get_handler_name = get_handler_name.multiarray.get_handler_name


def test_one_starts_on_a_huge_page_and_owns_its_values():
    values = default_rng(1).random(LEN)
    assert values.ctypes.data % 2**21 == 0
    assert values.flags.owndata
    assert np.array_equal(values, default_rng(1).random(out=np.empty(LEN)))


@pytest.mark.parametrize("length", [0, 3, LEN - 1, 2 * LEN])
def test_one_can_be_resized(length):
    values, expected = default_rng(1).random(LEN), default_rng(1).random(out=np.empty(LEN))
    values.resize(length, refcheck=False)
    expected.resize(length, refcheck=False)
    assert np.array_equal(values, expected)


def test_other_arrays_keep_numpys_allocator_even_after_a_failure():
    assert get_handler_name(default_rng(1).random(LEN)) == "isorand"
    with pytest.raises(MemoryError):
        default_rng(1).random(2**59)
    assert get_handler_name() == "default_allocator"

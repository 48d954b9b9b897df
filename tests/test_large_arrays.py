"""New arrays that are large enough to be laid in huge pages."""

import contextvars
import ctypes

import numpy as np
import pytest

from isorand import default_rng

LEN = 2**22 + 5
multiarray = (np._core if np.lib.NumpyVersion(np.__version__) >= "2.0.0" else np.core).multiarray
get_handler_name = multiarray.get_handler_name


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


def set_a_copy_of_the_default_handler():
    text, address, thing = ctypes.c_char_p, ctypes.c_void_p, ctypes.py_object
    function = ctypes.PYFUNCTYPE
    unwrap = function(address, thing, text)(("PyCapsule_GetPointer", ctypes.pythonapi))
    wrap = function(thing, address, text, address)(("PyCapsule_New", ctypes.pythonapi))
    table = ctypes.cast(unwrap(multiarray._ARRAY_API, None), ctypes.POINTER(address))
    set_handler, get_handler = function(thing, thing)(table[304]), function(thing)(table[305])
    set_handler(wrap(unwrap(get_handler(), b"mem_handler"), b"mem_handler", None))


def test_a_programs_own_handler_allocates_it():
    context = contextvars.copy_context()
    context.run(set_a_copy_of_the_default_handler)
    assert get_handler_name(context.run(default_rng(1).random, LEN)) == "default_allocator"

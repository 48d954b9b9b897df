"""The known-answer file that every back end and language runs. Floats are given as their bits."""

import json
import zlib
from pathlib import Path

import numpy as np

FILE = Path(__file__).parent.parent / "crates/isorand/known_answers.json"
DTYPES = {
    "bool": np.bool_,
    "u8": np.uint8,
    "u16": np.uint16,
    "u32": np.uint32,
    "u64": np.uint64,
    "i8": np.int8,
    "i16": np.int16,
    "i32": np.int32,
    "i64": np.int64,
    "f16": np.float16,
    # NumPy has no such type, so these values are compared as their bits.
    "bf16": np.uint16,
    "f32": np.float32,
    "f64": np.float64,
}


def of_kind(kind):
    cases = [case for case in json.loads(FILE.read_bytes()) if case["kind"] == kind]
    assert cases
    return cases


def name(case):
    return case["name"]


def bits(values):
    values = np.ascontiguousarray(values)
    return values.view(f"u{values.itemsize}").ravel().tolist()


def assert_fill(case, values):
    """Holds the `count` values of a case of kind "fill", "array" or "sobol" to it."""
    assert (values.dtype, values.shape) == (DTYPES[case["dtype"]], (case["count"],)), case["name"]
    assert bits(values[: len(case["values"])]) == case["values"], case["name"]
    assert zlib.crc32(np.ascontiguousarray(values)) == case["crc32"], case["name"]


def per_thread_cases(engine):
    """The cases of kind "engine" that one call on a thread's state makes."""
    raw = "u64" if engine == "xoroshiro128p" else "u32"
    return [
        case
        for case in of_kind("engine")
        if case["engine"] == engine
        and case["method"] != "normal"
        and (case["method"] != "bits" or case["dtype"] == raw)
    ]

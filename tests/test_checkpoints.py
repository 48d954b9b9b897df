"""Checkpoints carry on exactly, and damaged ones are refused."""

import io
import json
import pickle
import zlib
from pathlib import Path

import numpy as np
import pytest
from placing import placed

import isorand
import isorand.numba
from isorand import Sequence, Sobol, create_states, default_rng

# Every release must read these. Rust's tests read them too.
FIXTURES = Path(__file__).parent / "vectors/checkpoints/1"
ENGINES = ["xoroshiro128p", "xorshift128", "lcg", "xorwow", "mrg32k3a", "philox"]


def spawned(rng):
    rng.spawn(3)
    return rng


SOURCES = {
    "generator": lambda: spawned(default_rng(2**64 - 1, subsequence=2)).advance(10),
    "sequence": lambda: Sequence("xorwow", 7, 2).advance(10),
    "sobol": lambda: Sobol(3, 7).advance(10),
}


def saved(item, **options):
    file = io.BytesIO()
    isorand.save(item, file, **options)
    return file.getvalue()


def as_documented(description, words=b"", version=1):
    line = json.dumps(description, separators=(",", ":"))
    body = f"isorand {version}\n{line}\n".encode() + words
    return body + zlib.crc32(body).to_bytes(4, "little")


def states_of(engine, device="cpu"):
    return create_states(engine, 1001, 7, draws=99 if engine == "lcg" else None, device=device)


def test_the_format_is_the_documented_one():
    fields = {"version": 1, "seed": 2**64 - 1, "subsequence": 2, "position": 10, "children": 3}
    assert saved(SOURCES["generator"]()) == as_documented({"generator": fields})
    states, description = states_of("xorwow"), {"states": {"engine": "xorwow", "count": 1001}}
    assert saved(states, engine="XORWOW") == as_documented(description, states.tobytes())


@pytest.mark.parametrize("name", SOURCES)
def test_fixtures_of_sources_carry_on(name, device):
    unpickled = pickle.loads((FIXTURES / f"{name}.pickle").read_bytes())
    restored = isorand.load(FIXTURES / f"{name}.bin", device=device)
    assert restored.device.startswith(device)
    for item in (restored, unpickled):
        assert saved(item) == saved(SOURCES[name]())
        assert np.array_equal(np.asarray(item.random(99)), SOURCES[name]().random(99))


def test_fixtures_of_states_carry_on():
    states = isorand.load(FIXTURES / "xoroshiro128p.bin")
    assert np.array_equal(states, create_states("xoroshiro128p", 3, 7))
    rngs = isorand.load(FIXTURES / "rng.bin", out=np.zeros(2, isorand.numba.rng_dtype))
    assert isorand.numba.load_rng(rngs, 1).bits() == isorand.numba.Rng(7, 1).bits()
    assert saved(rngs) == (FIXTURES / "rng.bin").read_bytes()


@pytest.mark.parametrize("engine", [*ENGINES, "mt19937"])
def test_a_sequence_carries_on_from_a_file(engine, device, tmp_path):
    sequence, path = Sequence(engine, 5, device=device), tmp_path / "a b's.checkpoint"
    for _ in range(2):
        sequence.random(1001)
        isorand.save(sequence, path)
    assert list(tmp_path.iterdir()) == [path]
    assert np.array_equal(isorand.load(str(path)).random(9), np.asarray(sequence.random(9)))


@pytest.mark.parametrize("engine", ENGINES)
def test_states_move_between_devices_and_forms(engine, device):
    words, dtype = states_of(engine), getattr(isorand.numba, f"{engine}_dtype")
    file = saved(states_of(engine, device), engine=engine)
    assert np.array_equal(np.asarray(isorand.load(io.BytesIO(file), device=device)), words)
    records = isorand.load(io.BytesIO(file), out=np.zeros(1001, dtype))
    assert (records.tobytes(), saved(records)) == (words.tobytes(), file)
    out = isorand.load(io.BytesIO(file), out=placed(np.zeros_like(words), device))
    assert saved(out, engine=engine) == file


@pytest.mark.gpu
def test_a_numba_kernel_carries_on():
    cuda = pytest.importorskip("numba.cuda")
    uniform = isorand.numba.xoroshiro128p_uniform_float32

    @cuda.jit
    def draw(states, out):
        out[cuda.grid(1)] = uniform(states, cuda.grid(1))

    states, outs = isorand.numba.create_xoroshiro128p_states(256, 1), np.zeros((2, 256))
    draw[2, 128](states, outs[0])
    restored = isorand.load(io.BytesIO(saved(states)), out=cuda.device_array(256, states.dtype))
    draw[2, 128](states, outs[0])
    draw[2, 128](restored, outs[1])
    assert np.array_equal(*outs)
    assert len(set(outs[0])) > 250


def test_a_tensor_of_signed_words(device):
    torch, words = pytest.importorskip("torch"), states_of("xorwow")
    tensor = torch.zeros(words.shape, dtype=torch.int32, device=device)
    isorand.load(io.BytesIO(saved(words, engine="xorwow")), out=tensor)
    assert saved(tensor, engine="xorwow") == saved(words, engine="xorwow")


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (b"", "does not start"),
        (pickle.dumps(1), "does not start"),
        (saved(default_rng(1))[:-1], "cut short"),
        (saved(default_rng(1)).replace(b'"seed":1', b'"seed":3'), "damaged"),
        (as_documented({"generator": {}}, version=2), "format 2; this isorand reads format 1"),
        (as_documented({"states": {"engine": "lcg", "count": 2}}, b"1234"), "should have 2"),
        (as_documented({"dice": {}}), "dice"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_with_the_reason(file, message):
    with pytest.raises(ValueError, match=message):
        isorand.load(io.BytesIO(file))


def test_a_misfit_is_refused_and_nothing_is_lost(tmp_path):
    path, words = tmp_path / "states", states_of("xorwow")
    isorand.save(words, path, engine="xorwow")
    for item, options, error, message in [
        (words, {}, TypeError, "engine named"),
        (words, {"engine": "philox"}, ValueError, "not states of philox"),
        (words, {"engine": "mt19937"}, ValueError, "unknown engine"),
        (words[::2], {"engine": "xorwow"}, ValueError, "contiguous"),
        (words.astype(np.float32), {"engine": "xorwow"}, ValueError, "float32"),
        (default_rng(1), {"engine": "xorwow"}, TypeError, "only for"),
        (np.random.default_rng(1), {}, TypeError, "must be a Generator"),
    ]:
        with pytest.raises(error, match=message):
            isorand.save(item, path, **options)
    assert np.array_equal(isorand.load(path), words)

    read_only = np.zeros_like(words)
    read_only.flags.writeable = False
    for out, message in [
        (np.zeros((5, 6), np.uint32), "1001 states, but out has 5"),
        (np.zeros(1001, isorand.numba.mrg32k3a_dtype), "not states of xorwow"),
        (read_only, "read-only"),
    ]:
        with pytest.raises(ValueError, match=message):
            isorand.load(path, out=out)
        assert not any(out.tobytes())
    with pytest.raises(FileNotFoundError):
        isorand.save(default_rng(1), tmp_path / "missing" / "file")

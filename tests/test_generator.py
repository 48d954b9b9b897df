"""`default_rng`: values, arguments, seeds and state."""

import copy
import inspect
import pickle

import known_answers
import numpy as np
import pytest

import isorand
from isorand import default_rng

SAMPLERS = ["random", "standard_normal", "uniform", "normal"]
SHARED_WITH_NUMPY = [
    name for name in dir(isorand.Generator) if name[0] != "_" and hasattr(np.random.Generator, name)
]


def test_known_answers(device):
    for case in known_answers.of_kind("fill"):
        # Only `dirichlet` draws these.
        if case["distribution"] == "log_gamma":
            continue
        rng = default_rng(case["seed"], subsequence=case["subsequence"], device=device)
        rng.position = case["position"]
        sampler = getattr(rng, case["distribution"])
        values = sampler(*case["parameters"], size=case["count"], dtype=case["dtype"].upper())
        known_answers.assert_fill(
            case, np.asarray(values).view(known_answers.DTYPES[case["dtype"]])
        )
        assert rng.position == case["position"] + case["count"]


def test_known_children():
    for case in known_answers.of_kind("spawn"):
        rng = default_rng(case["seed"], subsequence=case["subsequence"])
        children = rng.spawn(1) + rng.spawn(len(case["children"]) - 1)
        assert [[child.seed, child.subsequence] for child in children] == case["children"]


@pytest.mark.parametrize("name", SHARED_WITH_NUMPY)
def test_arguments_are_numpys_in_its_order(name):
    theirs = list(inspect.signature(getattr(np.random.default_rng(), name)).parameters.values())
    ours = list(inspect.signature(getattr(default_rng(), name)).parameters.values())
    assert [p.name for p in ours[: len(theirs)]] == [p.name for p in theirs]
    assert all(
        a.default == b.default for a, b in zip(ours, theirs, strict=False) if a.name != "dtype"
    )


@pytest.mark.parametrize("name", SAMPLERS)
@pytest.mark.parametrize(
    "size", [None, 0, 3, (), (2, 0), (2, 3), [4, 1], np.int8(2), np.array([2, 2])]
)
def test_results_have_numpys_type_and_shape(name, size):
    ours, theirs = (
        getattr(rng, name)(size=size) for rng in (default_rng(1), np.random.default_rng())
    )
    assert type(ours) is type(theirs)
    assert (np.shape(ours), np.asarray(ours).dtype) == (np.shape(theirs), np.float64)


def test_scalars_are_the_elements_of_the_array(device):
    for name, dtype in [("bits", None), ("bits", "u64"), ("random", "f32"), ("normal", None)]:
        rng, array = (
            default_rng(5, device=device),
            getattr(default_rng(5), name)(size=9, dtype=dtype),
        )
        assert [getattr(rng, name)(dtype=dtype) for _ in range(9)] == array.tolist()


@pytest.mark.parametrize(
    ("low", "high", "endpoint"),
    [(0, 2, False), (1, 2, False), (False, True, True), ([0, 1], 2, False)],
)
def test_boolean_integers_are_those_of_uint8(device, low, high, endpoint):
    values = np.asarray(default_rng(1, device=device).integers(low, high, (501, 2), bool, endpoint))
    assert values.dtype == bool
    assert (
        values.tobytes() == default_rng(1).integers(low, high, (501, 2), "u1", endpoint).tobytes()
    )
    assert type(default_rng(1, device=device).integers(2, dtype=bool)) is bool


def test_ordinary_spellings(device):
    rng = default_rng(1, device=device.upper())
    for dtype in ["float32", "f32", "F32", "f4", "single", np.float32, np.dtype("f4")]:
        assert rng.random(1, dtype).dtype == np.float32
    assert rng.random(1, float).dtype == np.float64
    assert rng.random((1e3, 2)).shape == (1000, 2)
    assert rng.advance(1e9).position == 1_000_000_000 + 2008
    assert rng.normal(np.float32(1), np.array(0), size=1e0).shape == (1,)


def test_position_counts_elements_whatever_they_are(device):
    rng = default_rng(3, device=device)
    rng.bits(3), rng.normal(size=(2, 2), dtype="f32"), rng.random()
    assert rng.position == 8
    assert np.array_equal(rng.standard_normal(12), default_rng(3).standard_normal(20)[8:])
    rng.position = 2**64 - 1
    rng.random(1)
    assert pickle.loads(pickle.dumps(rng)).position == 2**64
    with pytest.raises(ValueError, match="end"):
        rng.random()


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda rng: rng.random(-1), ValueError, "size"),
        (lambda rng: rng.random((2, -1)), ValueError, "size"),
        (lambda rng: rng.random(2.5), TypeError, "size"),
        (lambda rng: rng.random("3"), TypeError, "size"),
        (lambda rng: rng.random((2**40, 2**40)), ValueError, "too big"),
        (lambda rng: rng.random(2**55), MemoryError, "(?i)memory|allocate"),
        (
            lambda rng: rng.random(3, np.int32),
            TypeError,
            "no int32 form; choose from float64, float32",
        ),
        (lambda rng: rng.random(3, np.uint32), TypeError, "random has no uint32"),
        (lambda rng: rng.random(3, ">f4"), TypeError, ">f4"),
        (lambda rng: rng.random(3, "real"), TypeError, "real"),
        (lambda rng: rng.bits(3, np.float32), TypeError, "bits has no float32.* uint8"),
        (lambda rng: rng.normal(0, -1, 3), ValueError, "scale"),
        (lambda rng: rng.normal(np.nan), ValueError, "loc"),
        (lambda rng: rng.normal("0"), TypeError, "loc"),
        (lambda rng: rng.normal(0, [1j, 2]), TypeError, "scale"),
        (lambda rng: rng.normal(0, 1e38, 3, dtype="f32"), OverflowError, "overflow"),
        (lambda rng: rng.uniform(1, 0, 3), ValueError, "high"),
        (lambda rng: rng.uniform(-1e308, 1e308), OverflowError, "high - low"),
        (lambda rng: rng.random(3, stream="default"), TypeError, "stream"),
        (lambda rng: rng.integers(3, dtype=bool), ValueError, "high"),
        (lambda rng: rng.integers(2, dtype=bool, endpoint=True), ValueError, "high"),
        (lambda rng: rng.integers(-1, 1, dtype=bool), ValueError, "low"),
        (lambda rng: rng.integers(0, [1, 3], dtype=bool), ValueError, "high"),
        (lambda rng: rng.shuffle((1, 2)), TypeError, "x must be .* mutable sequence, not tuple"),
        (lambda rng: rng.shuffle(3), TypeError, "x must be .* mutable sequence, not int"),
        (lambda rng: rng.advance(-1), ValueError, "negative"),
        (lambda rng: rng.advance(2**64), ValueError, "end"),
        (lambda rng: rng.spawn(-1), ValueError, "n_children"),
        (lambda rng: setattr(rng, "position", 2**64 + 1), ValueError, "position"),
        (lambda rng: setattr(rng, "device", "tpu"), ValueError, "cpu, cuda"),
        (lambda rng: setattr(rng, "device", "cuda:99"), RuntimeError, "cuda:99|driver"),
    ],
)
def test_a_refusal_names_its_cause_and_moves_nothing(device, call, error, cause):
    rng = default_rng(1, device=device).advance(7)
    before = rng.__getstate__()
    with pytest.raises(error, match=cause):
        call(rng)
    assert rng.__getstate__() == before


SEEDS = [0, True, 2**64 - 1, 2**64, 2**200, np.int8(3), np.uint64(2**63), [], [1, 2], (1, 2**70)]
SEEDS += [range(3), np.array([1, 2]), np.array([1], np.uint32), np.random.SeedSequence(1)]
SEEDS += [np.random.PCG64(1), np.random.default_rng(1), np.random.RandomState(1)]
SEEDS += [-1, np.int8(-1), [1, -1], 1.0, np.float32(1), [1.5], np.array([1.0]), "1", b"1", {1}, 1j]


@pytest.mark.parametrize("seed", SEEDS, ids=lambda seed: type(seed).__name__)
def test_seeds_are_accepted_and_refused_as_numpys_are(seed):
    try:
        np.random.default_rng(seed)
    except (TypeError, ValueError) as refusal:
        with pytest.raises(type(refusal), match="seed"):
            default_rng(seed)
    else:
        assert 0 <= default_rng(seed).seed < 2**64


def test_no_bit_of_a_seed_is_dropped():
    assert default_rng(np.uint64(2**64 - 1)).seed == 2**64 - 1
    first, second = np.random.SeedSequence(1).spawn(2)
    seeds = [
        1,
        2**64,
        2**64 + 1,
        2**128 + 1,
        [1],
        [1, 0],
        [0, 1],
        [2**32],
        first,
        second,
        None,
        None,
    ]
    assert len({default_rng(seed).seed for seed in seeds}) == len(seeds)
    # The seed hash's known answer for the words [0], which is how a list holding 0 is spelled.
    assert default_rng([0]).seed == known_answers.of_kind("seed_hash")[0]["seed"]


def test_a_generator_given_as_the_seed_is_returned():
    rng = default_rng(1)
    assert default_rng(rng) is rng
    with pytest.raises(ValueError, match="subsequence"):
        default_rng(rng, subsequence=1)


def test_a_pickle_continues_exactly_on_another_device(device):
    rng = default_rng(2**64 - 1, subsequence=9, device=device)
    rng.standard_normal(13, "f32"), rng.spawn(2)
    saved = pickle.dumps(rng)
    assert len(saved) < 200
    assert b'"version":1' in saved

    for restored in (pickle.loads(saved), copy.deepcopy(rng), copy.copy(rng)):
        assert restored.device == rng.device
        restored.device = "cpu"
        expected = default_rng(2**64 - 1, subsequence=9)
        assert np.array_equal(restored.random(99), expected.random(112)[13:])
        assert restored.spawn(1)[0].seed == expected.spawn(3)[2].seed
    assert rng.position == 13


def test_a_pickle_of_a_gpu_generator_opens_anywhere_and_a_damaged_one_is_refused():
    saved = pickle.dumps(default_rng(7, subsequence=2).advance(10), protocol=0)
    rng = pickle.loads(saved.replace(b"Vcpu", b"Vcuda:5"))
    assert isinstance(rng, isorand.Generator)
    assert (rng.seed, rng.subsequence, rng.position, rng.device) == (7, 2, 10, "cuda:5")
    with pytest.raises(ValueError, match="damaged"):
        pickle.loads(saved.replace(b'"seed":7', b'"seed":8'))


def test_keywords_may_be_none_and_an_unknown_one_is_named():
    for source in default_rng(1), default_rng(1).shard(9, np.s_[:3]), isorand.Sequence("lcg", 1):
        assert source.normal(size=3, dtype=None, out=None, stream=None).dtype == np.float64
        with pytest.raises(TypeError, match=r"normal\(\) .* 'dtyp'"):
            source.normal(size=3, dtyp="f32")

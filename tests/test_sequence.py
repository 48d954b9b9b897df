"""`Sequence` and `create_states`, beside the libraries whose numbers they repeat."""

import pickle
import random
import threading

import known_answers
import numpy as np
import pytest
from engine_oracles import CURAND, MARSAGLIAS_START, ORACLES, curand_turns

import isorand
from isorand import Sequence

ENGINES = list(ORACLES)
each_engine = pytest.mark.parametrize("engine", ENGINES)


def test_known_answers(device):
    for case in known_answers.of_kind("engine"):
        if hasattr(Sequence, case["method"]):
            sequence = Sequence(case["engine"], **case["start"], subsequence=case["subsequence"])
            sequence.device, sequence.position = device, case["position"]
            sampler = getattr(sequence, case["method"])
            values = sampler(*case["parameters"], size=case["count"], dtype=case["dtype"])
            known_answers.assert_fill(case, np.asarray(values))


@pytest.mark.parametrize("engine", [engine for engine in ENGINES if engine != "xorshift128"])
def test_random_addresses_equal_the_oracles(engine, device):
    choose = random.Random(5).randrange
    for _ in range(3):
        seed = choose(2**32 if engine in ("lcg", "mt19937") else 2**64)
        subsequence = choose({"lcg": 1, "mt19937": 3}.get(engine, 4096))
        offset = choose({"lcg": 10**5, "mt19937": 10**7}.get(engine, 2**40))
        ours = Sequence(engine, seed, subsequence, device).advance(offset).bits(200)
        assert np.array_equal(ours, ORACLES[engine](seed, subsequence, offset, 200))


def test_the_twister_is_numpys_and_pythons(device):
    ours, theirs = Sequence("mt19937", 2027, device=device), np.random.RandomState(2027)
    for size in [3, (1000, 777), 0, 5_000_001]:
        assert np.array_equal(ours.random(size), theirs.random_sample(size))
        assert ours.random() == theirs.random_sample()
        assert ours.bits() == theirs.randint(2**32, dtype=np.uint32)

    standard = random.Random("any seed")
    ours = Sequence("mt19937", state=standard.getstate()[1][:624], device=device)
    assert np.asarray(ours.random(999)).tolist() == [standard.random() for _ in range(999)]


def test_marsaglias_start_is_reachable():
    sequence = Sequence("xorshift128", state=MARSAGLIAS_START)
    assert sequence.bits(3).tolist() == [3701687786, 458299110, 2500872618]
    assert sequence.seed is None


@each_engine
def test_a_pickle_continues_on_another_device(engine, device):
    sequence = Sequence(engine)
    sequence.standard_normal(101, "float32")
    copy = pickle.loads(pickle.dumps(sequence))
    assert repr(copy) == repr(sequence) and copy.position == 202 and copy.engine == engine
    copy.device = device
    assert np.array_equal(copy.normal(1, 2, 99), sequence.normal(1, 2, 99))
    again = Sequence(engine, sequence.seed).advance(sequence.position)
    assert again.bits() == sequence.bits()


def test_out_may_have_any_strides():
    out = np.zeros((300, 500), np.float32)
    Sequence("xorwow", 1).random(out=out.T[::-1])
    assert np.array_equal(out.T[::-1], Sequence("xorwow", 1).random((500, 300), "f32"))


@pytest.mark.gpu
def test_out_may_be_a_transposed_tensor():
    torch = pytest.importorskip("torch")
    out = torch.empty(5000, 4001, device="cuda").T
    Sequence("mt19937", 1).random(out=out)
    assert np.array_equal(out.cpu(), Sequence("mt19937", 1).random(out.shape, "f32"))


def test_threads_share_a_sequence_without_repeats():
    sequence, parts = Sequence("xoroshiro128p", 1), []

    def draw():
        parts.extend([sequence.bits(30_000) for _ in range(20)])

    threads = [threading.Thread(target=draw) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    whole = Sequence("xoroshiro128p", 1).bits(sequence.position)
    assert np.array_equal(np.sort(np.concatenate(parts)), np.sort(whole))


@pytest.mark.parametrize("engine", CURAND)
def test_states_are_rows_of_words(engine, device):
    states = np.asarray(isorand.create_states(engine, 1e3, 9, 2, device=device))
    assert states.dtype == np.uint32 and states.shape == (1000, 10 if engine == "philox" else 6)
    if engine == "philox":
        assert states[999].tolist() == [9, 0, 0, 0, 1001, 0, 0, 0, 0, 0]
    else:
        first_word = Sequence(engine, state=states[999]).bits()
        assert first_word == curand_turns(engine, 9, 0, 1)[0, 1001, 0]


@pytest.mark.parametrize(
    ("call", "error", "reason"),
    [
        (lambda: Sequence("mt19937", 2**32), ValueError, "at most 32 bits"),
        (lambda: Sequence("xorwow", 2**64), ValueError, "seed must be at most"),
        (lambda: Sequence("xorwow", -1), ValueError, "seed must not be negative"),
        (lambda: Sequence("xorwow", 1.5), TypeError, "seed must be an integer"),
        (lambda: Sequence("pcg", 1), ValueError, "choose from xoroshiro128p"),
        (lambda: Sequence("xorshift128", state=[0] * 4), ValueError, "all zero"),
        (lambda: Sequence("xorshift128", 1, state=[1] * 4), TypeError, "either a seed or a state"),
        (lambda: Sequence("lcg", 1, 1), ValueError, "no room for subsequences"),
        (lambda: Sequence("lcg", 1).advance(2**31 - 3).random(2), ValueError, "would overlap"),
        (lambda: Sequence("lcg", 1).advance(2**31).bits(), ValueError, "would overlap"),
        (lambda: isorand.create_states("lcg", 2**20, 1), ValueError, "how many draws"),
        (lambda: isorand.create_states("lcg", 2**20, 1, draws=1e4), ValueError, "would overlap"),
        (lambda: isorand.create_states("mt19937", 4, 1), ValueError, "bulk fills only"),
        (lambda: isorand.create_states("xorwow", 4), TypeError, "either a seed or a state"),
    ],
)
def test_refusals_name_their_cause(call, error, reason):
    with pytest.raises(error, match=reason):
        call()


def test_a_refused_fill_moves_and_writes_nothing():
    sequence, out = Sequence("lcg", 1).advance(2**31 - 3), np.zeros(4, np.uint32)
    with pytest.raises(ValueError):
        sequence.bits(out=out)
    assert sequence.position == 2**31 - 3 and not out.any()
    # The period ends where it began.
    assert sequence.bits(3)[-1] == 1

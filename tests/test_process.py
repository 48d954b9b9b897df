"""Threads, signals, forks and the installed command."""

import multiprocessing
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from programs import python

import isorand
from isorand import default_rng

needs_fork = pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
pytestmark = pytest.mark.filterwarnings("ignore:.*fork")


def test_threads_that_share_a_generator_split_its_stream(device):
    rng = default_rng(8, device=device)
    with ThreadPoolExecutor(4) as pool:
        parts = list(
            pool.map(lambda n: np.asarray(rng.bits(5001 * (n % 7), np.uint64)), range(100))
        )
    drawn = np.concatenate(parts)
    assert rng.position == len(drawn)
    assert np.array_equal(np.sort(drawn), np.sort(default_rng(8).bits(len(drawn), np.uint64)))


def long_fill_with(action):
    """Starts a fill of 2^28 values, and has another thread do `action` once it has begun."""
    rng, out = default_rng(1), np.zeros(2**28, np.float32)

    def watch():
        while not out[0]:
            pass
        action(out)

    watcher = threading.Thread(target=watch)
    return rng, out, watcher


def test_other_threads_run_during_a_fill():
    last_values = []
    rng, out, watcher = long_fill_with(lambda out: last_values.append(out[-1]))
    watcher.start()
    rng.standard_normal(out=out)
    watcher.join()
    assert last_values == [0]
    assert out[-1] == default_rng(1).advance(len(out) - 1).standard_normal(dtype=np.float32)


def test_ctrl_c_stops_a_long_fill_and_leaves_the_position(request):
    # A process that a shell starts in the background ignores the signal.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    rng, out, watcher = long_fill_with(lambda _: signal.raise_signal(signal.SIGINT))
    watcher.start()
    with pytest.raises(KeyboardInterrupt):
        rng.standard_normal(out=out)
    watcher.join()
    assert (rng.position, out[-1]) == (0, 0)


def total_of(rng):
    return rng.standard_normal(2**21).sum()


@needs_fork
def test_forked_workers_fill_on_the_cpu_from_distinct_children():
    expected = [total_of(child) for child in default_rng(1).spawn(3)]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(total_of, default_rng(1).spawn(3)).get(60) == expected
    assert len(set(expected)) == 3


@needs_fork
@pytest.mark.gpu
@pytest.mark.parametrize(
    "first_use", ["kept = default_rng(1, device='cuda').random(9)", "import cupy; cupy.zeros(1)"]
)
def test_cuda_in_a_forked_worker_is_a_clear_error(first_use):
    program = f"""
import os
from isorand import default_rng
{first_use}
if os.fork() == 0:
    try:
        default_rng(1, device="cuda").random(9)
    except RuntimeError as error:
        print(error, flush=True)
    kept = None
    os._exit(0)
assert os.wait()[1] == 0
"""
    assert "forked" in python("-c", program)


def test_flush_to_zero_changes_no_value():
    torch = pytest.importorskip("torch")

    def draw():
        rng = default_rng(1)
        values = rng.normal(0, 2e-38, 99, dtype="f32")
        return values.tobytes(), np.float64(rng.normal(0, 2e-38, dtype="f32")).tobytes()

    expected = draw()
    assert torch.set_flush_denormal(True)
    try:
        flushed = draw()
    finally:
        torch.set_flush_denormal(False)
    assert flushed == expected


def test_the_command_runs_from_python():
    assert "π ≈ 3.141673" in python("-m", "isorand", "pi")
    assert python("-m", "isorand", "--version").split() == ["isorand", isorand.__version__]


def test_numpy_is_all_that_the_package_imports():
    program = """
import sys
before = set(sys.modules)
import isorand
isorand.default_rng(1).random(3)
print({name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    assert eval(python("-c", program)) == {"isorand", "numpy"}

"""Whole programs: Numba's own tests with the import changed, the simulator, and the cache."""

from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from programs import python

from isorand.numba import Rng, normal_at, xoroshiro128p_normal_float32

TESTS = Path(__file__).parent
SIMULATOR = {"NUMBA_ENABLE_CUDASIM": "1"}


@pytest.mark.parametrize(
    ("test", "variables"),
    [
        ("cudapy/test_random.py", SIMULATOR),
        pytest.param("cudapy/test_random.py", {}, marks=pytest.mark.gpu),
        pytest.param("doc_examples/test_random.py", {}, marks=pytest.mark.gpu),
    ],
)
def test_numbas_own_tests_pass_with_the_import_changed(test, variables, tmp_path):
    package = Path(find_spec("numba_cuda").origin).parent
    source = (package / "numba/cuda/tests" / test).read_text()
    changed = source.replace("numba.cuda.random", "isorand.numba").replace(
        "cuda.random.", "isorand.numba."
    )
    assert changed != source
    (tmp_path / "theirs.py").write_text(f"import isorand.numba\n{changed}")
    assert "... ok" in python(
        "-m", "unittest", "discover", "-v", tmp_path, "theirs.py", **variables
    )


def test_everything_works_under_the_simulator():
    files = [TESTS / "test_numba_dropin.py", TESTS / "test_numba_rng.py"]
    assert " passed" in python("-m", "pytest", "-q", "-k", "numba-cuda", *files, **SIMULATOR)


def test_cached_code_runs_in_another_process(tmp_path):
    program = tmp_path / "cached.py"
    program.write_text(
        "import numba\n"
        "from isorand.numba import Rng\n"
        "@numba.njit(cache=True)\n"
        "def draw(seed):\n"
        "    return Rng(seed, 2).normal()\n"
        "print(draw(1), len(draw.stats.cache_hits))\n"
    )
    value = float(Rng(1, 2).normal())
    assert [python(program).split() for _ in range(2)] == [[str(value), "0"], [str(value), "1"]]


def test_kernels_compile_without_a_gpu_and_keep_states_in_registers(monkeypatch):
    from numba import cuda, float32, from_dtype

    from isorand.numba import xoroshiro128p_dtype

    def kernel(states, out):
        thread = cuda.grid(1)
        rng, total = Rng(1, thread), np.float32(0)
        for step in range(len(out)):
            total += rng.normal() + normal_at(1, thread, step)
            total += xoroshiro128p_normal_float32(states, thread)
        out[thread] = total

    # numba-cuda asks the GPU for its model even when it is told one.
    gpu = SimpleNamespace(compute_capability=(9, 0))
    monkeypatch.setattr("numba.cuda.dispatcher.get_current_device", lambda: gpu)
    arguments = (from_dtype(xoroshiro128p_dtype)[::1], float32[::1])
    ptx, _ = cuda.compile_ptx(kernel, arguments, cc=gpu.compute_capability)
    assert ".local" not in ptx
    assert "call" not in ptx
    # The state's two words and the result, once each, after the loop.
    assert ptx.count("st.global") == 3
    assert ptx.index("st.global") > ptx.rindex("rsqrt")


@pytest.mark.parametrize(
    ("variables", "expected"),
    [(SIMULATOR, "π ≈ 3."), pytest.param({}, "with_states: π ≈ 3.141673", marks=pytest.mark.gpu)],
)
def test_the_example(variables, expected):
    assert expected in python(TESTS.parent / "examples/pi_numba.py", **variables)

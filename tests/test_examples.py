"""The three workloads in examples/. Each program checks itself; these hold it to known figures."""

import importlib
import inspect
import re
import subprocess
from types import SimpleNamespace

import numpy as np
import pytest
from cuda_cpp import STRICT, run_nvcc
from pages import ROOT
from programs import python

import isorand

EXAMPLES = ROOT / "examples"
HIDE_GPUS = {"CUDA_VISIBLE_DEVICES": ""}


@pytest.fixture
def example(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    return importlib.import_module


def run_on(device, name):
    output = python(EXAMPLES / name, **(HIDE_GPUS if device == "cpu" else {}))
    assert f" on {device}" in output
    return output


def test_options_find_their_prices_and_sobol_comes_closer(device):
    found = re.findall(r"(\S+) ± (\S+), exact (\S+)", run_on(device, "options_numba.py"))
    prices, errors, exact = np.array(found, float).T
    assert list(exact) == [10.450584, 5.565509] * 2
    assert all(abs(prices - exact) < 4.5 * errors)
    assert all(errors[2:] < errors[:2] / 2)


def test_the_options_check_catches_a_volatility_5_percent_off(example):
    from numba import njit

    from isorand.numba import Rng

    options = example("options_numba")
    start = njit(lambda seed, path: Rng(seed, path))
    wrong = options.pricer(start, njit(lambda seed, rng, fixing: 1.05 * rng.normal()))
    with pytest.raises(AssertionError, match="European"):
        options.check(wrong(options.SEED, 2**17))


def test_the_options_kernels_compile_without_a_gpu(example, monkeypatch):
    from numba import cuda, float32, float64, int64

    # numba-cuda asks the GPU for its model even when it is told one.
    gpu = SimpleNamespace(compute_capability=(9, 0))
    monkeypatch.setattr("numba.cuda.dispatcher.get_current_device", lambda: gpu)
    options = example("options_numba")
    for price, source in [(options.pseudorandom, int64), (options.from_table, float32[:, ::1])]:
        kernel = inspect.getclosurevars(price).nonlocals["kernel"].py_func
        ptx, _ = cuda.compile_ptx(kernel, (source, int64, float64[:, ::1]), cc=(9, 0))
        assert ".local" not in ptx


def test_the_convergence_plot_is_drawn(example, tmp_path):
    example("options_convergence").plot(tmp_path / "plot.png", [256, 512])
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


@pytest.fixture(scope="module")
def langevin(tmp_path_factory):
    program = tmp_path_factory.mktemp("example") / "langevin"
    run_nvcc(*STRICT, "-O2", "-std=c++14", EXAMPLES / "cuda_cpp/langevin.cu", "-o", program)
    return program


def test_langevin_builds_and_asks_for_a_file(langevin):
    done = subprocess.run(langevin, capture_output=True, text=True)
    assert done.returncode == 2
    assert "CHECKPOINT" in done.stderr


def baoab_on_the_cpu(particle, steps, dt=0.5):
    x, v, kept = np.zeros(3), np.zeros(3), np.exp(-dt)
    for kick in isorand.default_rng(2027, subsequence=particle).normal(size=(steps, 4), dtype="f4"):
        v -= dt / 2 * x
        x += dt / 2 * v
        v = kept * v + np.sqrt(1 - kept**2) * kick[:3]
        x += dt / 2 * v
        v -= dt / 2 * x
    return x, v


@pytest.mark.gpu
def test_langevin_holds_and_the_cpu_replays_its_checkpoint(langevin, tmp_path):
    file = tmp_path / "checkpoint"
    output = subprocess.check_output([langevin, file], text=True)
    assert re.findall(r"exact (\S+)", output) == ["1", "0.9375", "1"]
    assert output.count("the same bits") == 2

    (steps,) = np.fromfile(file, np.uint64, count=1)
    fields = [("x", "f4", 3), ("id", "u4"), ("v", "f4", 3), ("padding", "u4")]
    for x, particle, v, _ in np.fromfile(file, fields, offset=8)[[0, 1, -1]]:
        np.testing.assert_allclose((x, v), baoab_on_the_cpu(particle, steps), atol=1e-5)


def test_the_network_has_the_known_moments_and_learns(device):
    pytest.importorskip("torch")
    output = run_on(device, "network_torch.py")
    for expected in ("0.0175925 squared", "exact 0.82\n", "made the same mask"):
        assert expected in output


@pytest.mark.gpu
@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
def test_a_gpu_and_a_cpu_drop_the_same_elements_in_both_passes(example, dtype):
    torch = pytest.importorskip("torch")
    # Transposed, and not a whole number of blocks.
    values, gradient = torch.rand(2, 101, 37, dtype=getattr(torch, dtype)).mT
    results = []
    for device in ("cpu", "cuda"):
        inputs = values.to(device).requires_grad_()
        subsequence = torch.tensor(2**40 + 1, device=device)
        outputs = example("network_torch").Dropout.apply(inputs, subsequence)
        (back,) = torch.autograd.grad(outputs, inputs, gradient.to(device))
        results.append(torch.stack([outputs, back]).cpu())
    assert torch.equal(*results)


@pytest.mark.gpu
def test_a_gpu_and_a_cpu_initialise_alike(example):
    torch = pytest.importorskip("torch")
    on_cpu, on_gpu = (torch.empty(3, 101, 37, device=device) for device in ("cpu", "cuda"))
    for weights in (on_cpu, on_gpu):
        example("network_torch").initialise(list(weights))
    assert torch.equal(on_cpu, on_gpu.cpu())


@pytest.mark.gpu
def test_replays_of_the_training_step_equal_eager_steps(example, monkeypatch):
    pytest.importorskip("torch")
    network = example("network_torch")

    def losses():
        weights = network.new_weights()
        network.initialise(weights)
        return network.train(weights, network.Dropout.apply, 64)

    replayed = losses()
    monkeypatch.setattr(network, "captured", lambda work: work)
    assert replayed == pytest.approx(losses(), rel=1e-6)

"""The manual's snippets do what it says."""

import io
import json
import os
import re
import shlex
import subprocess
import sys
import zlib

import pytest
from pages import ROOT, snippets
from programs import python

import isorand

PAGES = [
    "README.md",
    "docs/python.md",
    "docs/distributions.md",
    "docs/numba.md",
    "docs/engines.md",
    "docs/dask.md",
    "docs/checkpoints.md",
]
SHELL_PAGES = ["docs/examples.md", "docs/cuda-cpp.md"]
# The blocks that the tests here run, and then where the others are run.
RUN = {
    *((page, language) for page in PAGES for language in ("python", "python gpu")),
    *((page, "sh") for page in SHELL_PAGES),
    ("docs/command.md", "console"),
    ("docs/checkpoints.md", "json"),
    ("docs/moving-from-numba.md", "diff"),
    # .ci/run
    ("README.md", "sh"),
    # The doctests of the isorand crate
    ("docs/rust.md", "rust"),
    ("docs/checkpoints.md", "rust"),
    # test_cuda_cpp.py, and examples/rust_kernel
    ("docs/cuda-cpp.md", "cpp"),
    ("docs/cuda-cpp.md", "python"),
    ("docs/rust-kernels.md", "rust"),
    # test_triton.py
    ("docs/triton.md", "python"),
}


def test_every_block_is_run_somewhere():
    for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for language in re.findall(r"^```(.*)", path.read_text(), re.M)[::2]:
            assert (path.relative_to(ROOT).as_posix(), language) in RUN


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("simulated", [True, pytest.param(False, marks=pytest.mark.gpu)])
def test_python_snippets_run(page, simulated, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    found = snippets(page, "python" if simulated else "python(?: gpu)?")
    (tmp_path / "page.py").write_text("\n".join(found))
    python(tmp_path / "page.py", NUMBA_ENABLE_CUDASIM=str(int(simulated)))


def test_shell_sessions_print_what_they_show(tmp_path):
    (session,) = snippets("docs/command.md", "console")
    for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", session, re.M):
        arguments = [sys.executable, "-m", *shlex.split(command)]
        assert subprocess.check_output(arguments, cwd=tmp_path, text=True) == shown


@pytest.mark.gpu
@pytest.mark.parametrize(
    "script", [script for page in SHELL_PAGES for script in snippets(page, "sh")]
)
def test_shell_commands_run(script, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    subprocess.run(
        ["bash", "-ec", script], cwd=tmp_path, env=os.environ | {"PATH": path}, check=True
    )


def test_checkpoints_can_be_written_from_their_description():
    (lines,) = snippets("docs/checkpoints.md", "json")
    for line in lines.splitlines():
        ((kind, fields),) = json.loads(line).items()
        body = f"isorand 1\n{line}\n".encode() + b"\1" * 16 * fields.get("count", 0)
        item = isorand.load(io.BytesIO(body + zlib.crc32(body).to_bytes(4, "little")))
        assert item.shape == (3, 2) if kind == "states" else item.position == fields["position"]


def test_the_change_of_import_keeps_every_name():
    (change,) = snippets("docs/moving-from-numba.md", "diff")
    before, after = (python("-c", f"{line[1:]}; print(dir())") for line in change.splitlines())
    assert "xoroshiro128p" in after and before == after

"""The manual's Python snippets and shell sessions do what it says."""

import re
import shlex
import subprocess
import sys

import pytest
from pages import snippets
from programs import python

PAGES = [
    "README.md",
    "docs/python.md",
    "docs/distributions.md",
    "docs/numba.md",
    "docs/engines.md",
    "docs/dask.md",
    "docs/checkpoints.md",
]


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

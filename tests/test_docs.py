"""The manual's Python snippets and shell sessions do what it says."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from programs import python

ROOT = Path(__file__).parent.parent
PAGES = ["README.md", "docs/python.md", "docs/numba.md"]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("simulated", [True, pytest.param(False, marks=pytest.mark.gpu)])
def test_python_snippets_run(page, simulated, tmp_path):
    snippets = blocks(page, "python" if simulated else "python(?: gpu)?")
    assert snippets
    (tmp_path / "page.py").write_text("\n".join(snippets))
    python(tmp_path / "page.py", NUMBA_ENABLE_CUDASIM=str(int(simulated)))


def test_shell_sessions_print_what_they_show(tmp_path):
    (session,) = blocks("docs/command.md", "console")
    for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", session, re.M):
        arguments = [sys.executable, "-m", *shlex.split(command)]
        assert subprocess.check_output(arguments, cwd=tmp_path, text=True) == shown

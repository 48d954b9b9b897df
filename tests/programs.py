"""Runs Python in a process of its own."""

import os
import subprocess
import sys


def python(*arguments, **variables):
    """Its output; it must succeed."""
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        env=os.environ | variables,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr

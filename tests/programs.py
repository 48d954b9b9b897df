"""Runs Python in a process of its own."""

import os
import subprocess
import sys


def run(*arguments, status=0, **variables):
    """The finished process, which must exit with this status."""
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        env=os.environ | variables,
        capture_output=True,
        text=True,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def python(*arguments, **options):
    """Everything that it prints."""
    done = run(*arguments, **options)
    return done.stdout + done.stderr

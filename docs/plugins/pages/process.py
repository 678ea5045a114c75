"""Runs Python in a process of its own, with the same settings on every machine."""

import os
import subprocess
import sys
from pathlib import Path

from docs.plugins import PageError


def python(root: Path, *arguments: str, given: str = "") -> bytes:
    """Run Python on the package in `root`, and return what it prints."""
    settings = {
        "PYTHONPATH": os.pathsep.join(filter(None, [str(root), os.getenv("PYTHONPATH")])),
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONHASHSEED": "0",
        "OPENBLAS_NUM_THREADS": "1",  # pages run side by side
        "SOURCE_DATE_EPOCH": "1700000000",
    }
    done = subprocess.run(
        [sys.executable, *arguments],
        input=given.encode(),
        capture_output=True,
        cwd=root,
        env=os.environ | settings,
    )
    if done.returncode:
        raise PageError(done.stderr.decode(errors="replace"))
    return done.stdout

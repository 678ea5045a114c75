"""Fetches Pyodide with npm, and NumPy with pip."""

import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from docs.plugins.pages.cache import Cache
from docs.plugins.runtime.archives import Files, unzipped, zipped

# NumPy's wheel must be built for this Pyodide's Python and platform.
PINS = PYODIDE, NUMPY, PYTHON, PLATFORM = "314.0.8", "2.6.0", "3.14", "pyemscripten_2026_0_wasm32"
ENGINE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"


def fetched(cache: Cache) -> Files:
    """Return Pyodide's files and NumPy's wheel. Raise `OSError` if they cannot be fetched."""
    return unzipped(cache.get("runtime", PINS, lambda: zipped(_fetch())))


def _fetch() -> Files:
    files = npm_files(f"pyodide@{PYODIDE}", (*ENGINE, "python_stdlib.zip", "pyodide-lock.json"))
    with tempfile.TemporaryDirectory() as folder:
        target = ["--only-binary=:all:", "--platform", PLATFORM, "--python-version", PYTHON]
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--retries=1"]
        _run([*pip, *target, f"numpy=={NUMPY}"], folder)
        return files | {path.name: path.read_bytes() for path in Path(folder).glob("*.whl")}


def npm_files(package: str, names: tuple[str, ...]) -> Files:
    """Return some files of an npm package. Raise `OSError` if it cannot be fetched."""
    with tempfile.TemporaryDirectory() as folder:
        npm = shutil.which("npm") or "npm"
        _run([npm, "pack", package, "--fetch-retries=1", "--fetch-retry-mintimeout=500"], folder)
        with tarfile.open(next(Path(folder).glob("*.tgz"))) as archive:
            members = {name: archive.extractfile(f"package/{name}") for name in names}
            return {name: member.read() for name, member in members.items() if member}


def _run(command: list[str], folder: str) -> None:
    """Run a program in a folder. Raise `OSError` if it is missing or fails."""
    try:
        subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True, timeout=180)
    except subprocess.SubprocessError as error:
        raise OSError(f"{error}\n{getattr(error, 'stderr', '')}") from None

"""Keeps slow results between builds, and never serves one that is stale or damaged."""

import hashlib
import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.parse import quote

from relusite.exchange.files import write_whole


class Cache:
    """Holds the latest result for each name.

    An entry starts with a hash of its inputs and its content together. If either has changed,
    the hash no longer matches, and the result is made again.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def get(self, name: str, inputs: Sequence[str], make: Callable[[], bytes]) -> bytes:
        content = self.read(name, inputs)
        if content is None:
            content = make()
            self.write(name, inputs, content)
        return content

    def write(self, name: str, inputs: Sequence[str], content: bytes) -> None:
        write_whole(self._path(name), _seal(inputs, content) + content)

    def read(self, name: str, inputs: Sequence[str]) -> bytes | None:
        entry = self._path(name).read_bytes() if self._path(name).is_file() else b""
        return entry[32:] if entry[:32] == _seal(inputs, entry[32:]) else None

    def _path(self, name: str) -> Path:
        return self.folder / quote(name, safe="")


def _seal(inputs: Sequence[str], content: bytes) -> bytes:
    return hashlib.sha256(json.dumps(inputs).encode() + content).digest()


def file_hash(path: Path) -> str | None:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else None


def python_files(root: Path) -> list[Path]:
    """Return the library's modules and the site's. An editor's lock link starts with a dot."""
    return sorted([*root.glob("relusite/**/[!.]*.py"), *root.glob("docs/plugins/**/[!.]*.py")])


def fingerprint(root: Path) -> str:
    """Hash what any result may depend on: Python, every installed version, and all shared code."""
    installed = {info.name for folder in sys.path for info in Path(folder).glob("*.*-info")}
    digest = hashlib.sha256(repr([sys.version, sorted(installed)]).encode())
    for path in [root / "pyproject.toml", *python_files(root)]:
        digest.update(repr([path.relative_to(root).as_posix(), path.read_bytes()]).encode())
    return digest.hexdigest()

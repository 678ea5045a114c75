"""Several files as one run of bytes. The same files always give the same bytes."""

import gzip
import hashlib
import io
import tarfile
import zipfile
from pathlib import Path

Files = dict[str, bytes]  # by path


def zipped(files: Files) -> bytes:
    """Return a zip with no compression.

    >>> unzipped(zipped({"a/b.txt": b"text"}))
    {'a/b.txt': b'text'}
    """
    bundle = io.BytesIO()
    with zipfile.ZipFile(bundle, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content)
    return bundle.getvalue()


def unzipped(bundle: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(bundle)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def packed(files: Files) -> bytes:
    """Return a gzipped tar, which is smaller than a zip and which a browser inflates natively."""
    bundle = io.BytesIO()
    with tarfile.open(fileobj=bundle, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, content in sorted(files.items()):
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return gzip.compress(bundle.getvalue(), 6, mtime=0)


def unpacked(bundle: bytes) -> Files:
    """Undo `packed`.

    >>> unpacked(packed({"a/b.txt": b"text"}))
    {'a/b.txt': b'text'}
    """
    with tarfile.open(fileobj=io.BytesIO(bundle)) as archive:
        return {each.name: file.read() for each in archive if (file := archive.extractfile(each))}


def write(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]

"""Writes a file whole or not at all."""

import os
import uuid
from pathlib import Path


def write_whole(path: str | os.PathLike[str], content: bytes) -> None:
    """Replace the file at `path` in one step, so that nobody ever sees half of it."""
    target = Path(path).resolve()  # write through a symbolic link, not over it
    if not target.parent.is_dir():
        raise FileNotFoundError(f"cannot write {target}: there is no folder {target.parent}")
    if target.exists() and not target.is_file():
        raise OSError(f"cannot write {target}: it is a folder or a device")
    # The draft is made right beside the target, so it gets the permissions of any new file there.
    # In a private temporary folder it would get that folder's, and Windows would keep them.
    draft = target.with_name(f".{uuid.uuid4().hex}.draft")
    mode = target.stat().st_mode & 0o777 if target.exists() else None
    try:
        draft.touch(0o666 if mode is None else 0o600, exist_ok=False)
        with open(draft, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            draft.chmod(mode)
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)

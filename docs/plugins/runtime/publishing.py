"""Chooses between serving Pyodide from the site and leaving it to Pyodide's CDN."""

import logging
import os
from pathlib import Path
from typing import Any

from docs.plugins import PageError, runtime
from docs.plugins.pages.cache import Cache

log = logging.getLogger("mkdocs.relusite")


def files(root: Path, cache: Cache, memory: dict[str, Any]) -> dict[str, bytes]:
    """Return the runtime/ folder. `memory` lasts from one build to the next."""
    command = memory.get("command")
    publishing = command == "gh-deploy" or os.getenv("CI") or os.getenv("SITE_URL")
    if "offline" not in memory:
        try:
            return runtime.files(root, cache)
        except OSError as error:
            if publishing and command != "serve":
                raise PageError(f"A published site must serve Pyodide itself: {error}") from None
            memory["offline"] = True
            log.info("Could not fetch Pyodide, so Run will load it from Pyodide's own CDN.")
    return runtime.files(root, cache, cdn=True)

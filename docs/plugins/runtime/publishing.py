"""The site's runtime/ folder: what a reader's browser needs to run Python.

docs/about/browser.md describes each archive, and worker.js loads them.
"""

import json
import logging
import os
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path
from typing import Any

from docs.plugins import PageError
from docs.plugins.pages.cache import Cache
from docs.plugins.runtime import downloads, library, package, versions
from docs.plugins.runtime.archives import Files, digest, packed, unpacked, unzipped, zipped

log = logging.getLogger("mkdocs.relusite")


def files(root: Path, cache: Cache, memory: dict[str, Any]) -> Files:
    """Return the folder's files. If Pyodide cannot be fetched or run, a local build uses its CDN.

    `memory` lasts from one build to the next.
    """
    command = memory.get("command")
    publishing = command == "gh-deploy" or os.getenv("CI") or os.getenv("SITE_URL")
    if "offline" not in memory:
        try:
            return folder(root, cache)
        except OSError as error:
            if publishing and command != "serve":
                raise PageError(f"A published site must serve Pyodide itself: {error}") from None
            memory["offline"] = True
            log.info("Run will load Python from Pyodide's own CDN. The reason: %s", error)
    return folder(root, cache, cdn=True)


def folder(root: Path, cache: Cache, cdn: bool = False) -> Files:
    """Return the folder's files. Raise `OSError` if Pyodide cannot be fetched or run.

    With `cdn`, the folder points to Pyodide's CDN for Python and NumPy.
    """
    project = package.project(root)
    inputs = [digest(zipped(project)), version("flit_core")]
    wheel = cache.get("wheel", inputs, lambda: package.wheel(project))
    sources = package.sources(root, project)
    later = {"charset_normalizer": "charset"}  # what to fetch when a module is first imported
    if cdn:
        archives = {"relusite": packed(sources), "charset": packed(package.charset_normalizer())}
    else:
        archives = _pyodide(cache, package.imports(sources))
        later = json.loads(archives.pop("later"))

        def compiled() -> bytes:
            engine, start = unpacked(archives["engine"]), unpacked(archives["start"])
            return packed(package.with_bytecode(sources, engine, start))

        content = digest(zipped(sources))
        archives["relusite"] = cache.get("browser-package", [_own_code(), content], compiled)
    inputs = [_own_code(), version("scikit-learn")]
    archives["digits"] = cache.get("digits", inputs, lambda: packed(package.digits()))

    # Named by their content, so that a browser may keep them for ever. No ".gz", which some
    # hosts take as a sign to have the browser inflate the file.
    urls = {name: f"{name}-{digest(content)}.bin" for name, content in archives.items()}
    manifest = {
        "scripts": versions.stamp(root),
        "cdn": downloads.CDN if cdn else None,
        "library": library.FOLDER,
        "archives": {name: {"url": urls[name], "size": len(archives[name])} for name in archives},
        "later": later | {"relusite.digits": "digits"},
    }
    served = {f"runtime/{urls[name]}": content for name, content in archives.items()}
    served["runtime/manifest.json"] = json.dumps(manifest).encode()
    return served | {package.wheel_uri(root): wheel}


def _pyodide(cache: Cache, imports: list[str]) -> Files:
    """Return the archives that an edit to the package leaves alone, and the manifest's "later"."""

    def make() -> bytes:
        fetched = downloads.fetched(cache)
        engine = library.engine(fetched)
        parts = library.split(engine, fetched, package.charset_normalizer(), imports)
        later = {
            module: name for name in ("rest", "charset") for module in library.modules(parts[name])
        }
        parts["engine"] = engine
        with ThreadPoolExecutor() as pool:
            made = dict(zip(parts, pool.map(packed, parts.values())))
        return zipped(made | {"later": json.dumps(later).encode()})

    inputs = [_own_code(), version("charset_normalizer"), *imports]
    return unzipped(cache.get("browser-python", inputs, make))


def _own_code() -> str:
    return "".join(path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("*.py")))

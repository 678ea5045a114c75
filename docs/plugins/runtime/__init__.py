"""The site's runtime/ folder: what a reader's browser needs to run Python.

docs/about/browser.md describes each archive, and docs/plugins/runtime/worker.js loads them.
"""

import json
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

from docs.plugins.pages.cache import Cache
from docs.plugins.runtime import bytecode, downloads, library, package, versions
from docs.plugins.runtime.archives import Files, digest, packed, unpacked, unzipped, zipped
from docs.plugins.runtime.downloads import npm_files
from docs.plugins.runtime.package import wheel_uri
from docs.plugins.runtime.versions import versioned

__all__ = ["fetched", "files", "npm_files", "versioned", "wheel_uri"]


def files(root: Path, cache: Cache, cdn: bool = False) -> Files:
    """Return the folder's files. Raise `OSError` if Pyodide cannot be fetched or run.

    With `cdn`, the folder has only the package, and points to Pyodide's CDN for the rest.
    """
    project = package.project(root)
    inputs = [digest(zipped(project)), version("flit_core")]
    wheel = cache.get("wheel", inputs, lambda: package.wheel(project))
    sources = package.sources(root, project)
    # The archive to fetch when a module is first imported.
    later = {"relusite.digits": "digits", "charset_normalizer": "charset"}
    if cdn:
        archives = {"relusite": packed(sources)}
    else:
        made = _pyodide(cache, package.imports(sources))
        later |= dict.fromkeys(json.loads(made["later"]), "rest")
        archives = {name: made[name] for name in ("engine", "start", "rest")}

        def compiled() -> bytes:
            engine, start = unpacked(made["engine"]), unpacked(made["start"])
            return packed(package.with_bytecode(sources, engine, start))

        content = digest(zipped(sources))
        archives["relusite"] = cache.get("browser-package", [_own_code(), content], compiled)
    inputs = [_own_code(), version("scikit-learn")]
    archives["digits"] = cache.get("digits", inputs, lambda: packed(package.digits(root)))
    inputs = [_own_code(), version("charset_normalizer")]
    archives["charset"] = cache.get("charset", inputs, lambda: packed(package.charset_normalizer()))

    # Named by their content, so that a browser may keep them for ever. No ".gz", which some
    # hosts take as a sign to have the browser inflate the file.
    urls = {name: f"{name}-{digest(content)}.bin" for name, content in archives.items()}
    manifest = {
        "scripts": versions.stamp(root),
        "cdn": downloads.CDN if cdn else None,
        "library": bytecode.LIBRARY,
        "archives": {name: {"url": urls[name], "size": len(archives[name])} for name in archives},
        "later": later,
    }
    served = {f"runtime/{urls[name]}": content for name, content in archives.items()}
    return served | {wheel_uri(root): wheel, "runtime/manifest.json": json.dumps(manifest).encode()}


def fetched(cache: Cache) -> Files:
    """Return Pyodide's files and NumPy's wheel, as their makers publish them."""
    return unzipped(cache.get("runtime", downloads.PINS, lambda: zipped(downloads.fetch())))


def _pyodide(cache: Cache, imports: list[str]) -> Files:
    """Return the archives that an edit to the package leaves alone, and the modules in "rest"."""

    def make() -> bytes:
        downloaded = fetched(cache)
        engine = library.engine(downloaded)
        start, rest = library.split(engine, downloaded, imports)
        with ThreadPoolExecutor() as pool:
            made = dict(zip(["engine", "start", "rest"], pool.map(packed, [engine, start, rest])))
        return zipped(made | {"later": json.dumps(library.modules(rest)).encode()})

    return unzipped(cache.get("browser-python", [_own_code(), *imports], make))


def _own_code() -> str:
    return "".join(path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("*.py")))

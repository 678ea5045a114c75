"""Splits Pyodide and NumPy into the engine, the modules that the start needs, and the rest."""

import json
import re

from docs.plugins.runtime import bytecode, downloads
from docs.plugins.runtime.archives import Files, unzipped, zipped

SITE = "site-packages/"
# Loaded in ordinary use, though no import at the top of a file names them.
ON_USE = ["numpy.ma", "numpy.random", "encodings.ascii", "encodings.latin_1", "encodings.utf_8_sig"]
FOR_DEVELOPERS = re.compile(r"/(tests|include|_examples|_pyinstaller)/|\.(pyi|pxd|a)$|/RECORD$")
NOTICES = re.compile(r"LICENSE|COPYING|/METADATA$")  # these always go with the code


def engine(fetched: Files) -> Files:
    """Return Pyodide with an empty library, and with no packages for it to offer."""
    lock = json.loads(fetched["pyodide-lock.json"]) | {"packages": {}}
    emptied = {"pyodide-lock.json": json.dumps(lock).encode(), "python_stdlib.zip": zipped({})}
    return {name: fetched[name] for name in downloads.ENGINE} | emptied


def split(engine: Files, fetched: Files, imports: list[str]) -> tuple[Files, Files]:
    """Return the files that these imports load, as bytecode, and the others as they are."""
    wheel = next(content for name, content in fetched.items() if name.startswith("numpy"))
    numpy = {SITE + name: content for name, content in unzipped(wheel).items()}
    library = unzipped(fetched["python_stdlib.zip"]) | {
        name: content for name, content in numpy.items() if not FOR_DEVELOPERS.search(name)
    }
    used = bytecode.compiled(engine, library, [*imports, *ON_USE], [])
    used |= {name: content for name, content in numpy.items() if NOTICES.search(name)}
    start = {re.sub(r"\.py$", ".pyc", name): content for name, content in used.items()}
    return start, {name: content for name, content in library.items() if name not in used}


def modules(files: Files) -> list[str]:
    """Return the names to watch for: each module in `files`, unless its package is there too.

    >>> modules({"xml/__init__.py": b"", "xml/dom.py": b"", "site-packages/numpy/x.abi.so": b""})
    ['numpy.x', 'xml']
    """
    paths = [name.removeprefix(SITE) for name in files if name.endswith((".py", ".so"))]
    names = {path.split(".")[0].removesuffix("/__init__").replace("/", ".") for path in paths}
    return sorted(name for name in names if name.rpartition(".")[0] not in names)

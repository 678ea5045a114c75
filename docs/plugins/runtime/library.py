"""Splits Pyodide and NumPy into archives, and compiles what is loaded most.

Only Pyodide's own Python can make its bytecode, so Node runs it.
"""

import json
import re
import subprocess
import tempfile
from pathlib import Path

from docs.plugins import PageError
from docs.plugins.runtime import downloads
from docs.plugins.runtime.archives import Files, unzipped, write, zipped

Job = tuple[list[str], list[str]]  # the modules to import, and the paths to compile

FOLDER = f"/lib/python{downloads.PYTHON}/"  # in Pyodide's own file system
SITE = "site-packages/"
# Loaded in ordinary use, though no import at the top of a file names them.
ON_USE = ["numpy.ma", "numpy.random", "encodings.ascii", "encodings.latin_1", "encodings.utf_8_sig"]
FOR_TABLES = ["charset_normalizer", "encodings.cp1252", "encodings.utf_16"]
FOR_DEVELOPERS = re.compile(r"/(tests|include|_examples|_pyinstaller)/|\.(pyi|pxd|a)$|/RECORD$")
NOTICES = re.compile(r"LICENSE|COPYING|/METADATA$")  # these always go with the code
NODE = """
import { setFlagsFromString } from "node:v8";
import { loadPyodide } from "./pyodide.mjs";
setFlagsFromString("--no-wasm-dynamic-tiering --no-wasm-tier-up"); // too short a run to repay it
process.on("uncaughtException", ({ message }) => {
  console.error(message);
  process.exit(1);
});
const [library, job] = process.argv.slice(1);
const pyodide = await loadPyodide({
  env: { PYTHONHASHSEED: "0", PYTHONPATH: library },
  fsInit: (FS) => FS.mount(FS.filesystems.NODEFS, { root: "lib" }, library),
});
console.log("started");
pyodide.runPython(job);
"""
# Python runs this as it starts. What an import has compiled is then not compiled again.
KEEP_BYTECODE = {"sitecustomize.py": b"import sys; sys.dont_write_bytecode = False"}
# The header marks the bytecode as one that Python need not check against its source.
COMPILE = """
import importlib.machinery, importlib.util, marshal, os, sys
os.chdir(os.environ["PYTHONPATH"])
for number, (imports, paths) in enumerate({jobs}):
    for name in imports:
        importlib.import_module(name)
    specs = [getattr(module, "__spec__", None) for module in sys.modules.values()]
    loaded = {{os.path.relpath(spec.origin) for spec in specs if spec and spec.has_location}}
    with open(f"used-{{number}}", "w") as used:
        for path in paths or sorted(loaded):
            print(path, file=used)
            if path.endswith(".py") and not os.path.exists(path + "c"):
                loader = importlib.machinery.SourceFileLoader("", os.path.abspath(path))
                code = marshal.dumps(loader.get_code(""))
                with open(path + "c", "wb") as out:
                    out.write(importlib.util.MAGIC_NUMBER + b"\\1" + bytes(11) + code)
"""


def engine(fetched: Files) -> Files:
    """Return Pyodide with an empty library, and with no packages for it to offer."""
    lock = json.loads(fetched["pyodide-lock.json"]) | {"packages": {}}
    emptied = {"pyodide-lock.json": json.dumps(lock).encode(), "python_stdlib.zip": zipped({})}
    return {name: fetched[name] for name in downloads.ENGINE} | emptied


def split(engine: Files, fetched: Files, charset: Files, imports: list[str]) -> dict[str, Files]:
    """Share the standard library, NumPy and the `charset` package among three archives.

    "start" has what these imports load, and "charset" what decoding a table loads besides. Both
    are bytecode. "rest" has every other file as it is.
    """
    wheel = next(content for name, content in fetched.items() if name.startswith("numpy"))
    numpy = {SITE + name: content for name, content in unzipped(wheel).items()}
    left = unzipped(fetched["python_stdlib.zip"]) | charset
    left |= {name: content for name, content in numpy.items() if not FOR_DEVELOPERS.search(name)}
    jobs: list[Job] = [([*imports, *ON_USE], []), (FOR_TABLES, [])]
    start, for_tables = compiled(engine, left, jobs)
    archives = {}
    for archive, package, used in [("start", numpy, start), ("charset", charset, for_tables)]:
        used |= {name: content for name, content in package.items() if NOTICES.search(name)}
        archives[archive] = {_bytecode_name(name): used[name] for name in used if name in left}
        left = {name: content for name, content in left.items() if name not in used}
    return archives | {"rest": left}


def modules(files: Files) -> list[str]:
    """Return the names to watch for: each module in `files`, unless its package is there too.

    >>> modules({"xml/__init__.py": b"", "xml/dom.py": b"", "site-packages/numpy/x.abi.so": b""})
    ['numpy.x', 'xml']
    """
    paths = [name.removeprefix(SITE) for name in files if name.endswith((".py", ".pyc", ".so"))]
    names = {path.split(".")[0].removesuffix("/__init__").replace("/", ".") for path in paths}
    return sorted(name for name in names if name.rpartition(".")[0] not in names)


def compiled(engine: Files, library: Files, jobs: list[Job]) -> list[Files]:
    """Start Pyodide on a library, and return the bytecode of each job's files.

    A job with no paths gets every file that was loaded by the end of its imports. Each keeps the
    name of its source, and one that is not Python source comes back as it is. Raise `OSError` if
    Node is missing or cannot start Pyodide.
    """
    with tempfile.TemporaryDirectory() as folder:
        lib = Path(folder, "lib")
        write(Path(folder), engine)
        write(lib, library | KEEP_BYTECODE)
        node = ["node", "--input-type=module", "-e", NODE, FOLDER, COMPILE.format(jobs=jobs)]
        done = subprocess.run(node, cwd=folder, capture_output=True, text=True)
        if "started" not in done.stdout:
            version = subprocess.run(["node", "--version"], capture_output=True, text=True).stdout
            raise OSError(
                f"Node {version.strip()} could not start Pyodide, which needs Node 18 or later:\n"
                f"{done.stderr[-500:]}"
            )
        if done.returncode:
            raise PageError(f"Pyodide could not compile the browser's Python:\n{done.stderr}")
        used = [(lib / f"used-{k}").read_text().splitlines() for k in range(len(jobs))]
        return [{name: (lib / _bytecode_name(name)).read_bytes() for name in each} for each in used]


def _bytecode_name(path: str) -> str:
    return re.sub(r"\.py$", ".pyc", path)

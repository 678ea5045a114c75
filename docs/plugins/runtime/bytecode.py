"""Compiles source ahead of time. Only Pyodide's own Python can, so Node runs it."""

import subprocess
import tempfile
from pathlib import Path

from docs.plugins import PageError
from docs.plugins.runtime import downloads
from docs.plugins.runtime.archives import Files, write

LIBRARY = f"/lib/python{downloads.PYTHON}/"  # in Pyodide's own file system
NODE = """
import { loadPyodide } from "./pyodide.mjs";
process.on("uncaughtException", ({ message }) => {
  console.error(message);
  process.exit(1);
});
const [library, job] = process.argv.slice(1);
const pyodide = await loadPyodide({
  env: { PYTHONHASHSEED: "0", PYTHONPATH: library },
  fsInit: (FS) => FS.mount(FS.filesystems.NODEFS, { root: "lib" }, library),
});
pyodide.runPython(job);
"""
# The header marks the bytecode as one that Python need not check against its source.
COMPILE = """
import importlib.util, marshal, os, sys
os.chdir(os.environ["PYTHONPATH"])
for name in {imports}:
    importlib.import_module(name)
specs = [getattr(module, "__spec__", None) for module in sys.modules.values()]
loaded = {{os.path.relpath(spec.origin) for spec in specs if spec and spec.has_location}}
with open("used", "w") as used:
    for path in {paths} or sorted(loaded):
        print(path, file=used)
        if path.endswith(".py"):
            with open(path, "rb") as source, open(path + "c", "wb") as out:
                code = compile(source.read(), os.path.abspath(path), "exec", dont_inherit=True)
                out.write(importlib.util.MAGIC_NUMBER + b"\\1" + bytes(11) + marshal.dumps(code))
"""


def compiled(engine: Files, library: Files, imports: list[str], paths: list[str]) -> Files:
    """Start Pyodide on a library, and return the bytecode of its files at `paths`.

    With no paths, return every file that was loaded by the end of the `imports`. Each keeps the
    name of its source, and one that is not Python source comes back as it is.
    """
    with tempfile.TemporaryDirectory() as folder:
        lib = Path(folder, "lib")
        write(Path(folder), engine)
        write(lib, library)
        job = COMPILE.format(imports=imports, paths=paths)
        node = ["node", "--input-type=module", "-e", NODE, LIBRARY, job]
        done = subprocess.run(node, cwd=folder, capture_output=True, text=True)
        if done.returncode:
            raise PageError(f"Pyodide could not compile the browser's Python:\n{done.stderr}")
        used = (lib / "used").read_text().splitlines()
        return {name: (lib / (name + "c" * name.endswith(".py"))).read_bytes() for name in used}

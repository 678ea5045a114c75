"""This package, as a wheel to download and as the browser's Python gets it."""

import io
import re
import sys
import tempfile
import tomllib
from importlib import metadata
from pathlib import Path

import numpy as np

from docs.plugins.pages.process import python
from docs.plugins.runtime import downloads, library
from docs.plugins.runtime.archives import Files, write
from docs.plugins.runtime.library import NOTICES, SITE

IN_BROWSER = re.compile(r"relusite/(?!plot/|exchange/pytorch/)")
ENTRIES = ("docs.plugins.examples.console", "docs.plugins.playground.session")  # see worker.js
OWN_IMPORT = re.compile(r"from (docs\.[\w.]+) import (\([^)]*|.*)")
IMPORT = re.compile(rb"^(?:from|import) (\w[\w.]*)(?= import| as|\s*$)", re.MULTILINE)
AVAILABLE = {"numpy", *sys.stdlib_module_names}
DIGITS = "sklearn/datasets/data/digits.csv.gz"  # what `load_digits` reads, after a slow import


def wheel_uri(root: Path) -> str:
    version = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    return f"runtime/relusite-{version}-py3-none-any.whl"


def project(root: Path) -> Files:
    """Return the files that make the package. An editor's hidden files are not among them."""
    paths = [root / name for name in ("pyproject.toml", "README.md", "LICENSE")]
    paths += [*root.glob("relusite/**/[!.]*.py"), root / "relusite" / "py.typed"]
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def wheel(project: Files) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder), project)
        python(Path(folder), "-c", "from flit_core.buildapi import build_wheel; build_wheel('.')")
        return next(Path(folder).glob("*.whl")).read_bytes()


def sources(root: Path, project: Files) -> Files:
    """Return the browser's Python: the library's modules that need NumPy alone, and the site's."""
    modules = {name: text for name, text in project.items() if IN_BROWSER.match(name)}
    modules |= _imported(root, ENTRIES) | {"relusite/LICENSE": project["LICENSE"]}
    return {SITE + name: text for name, text in modules.items()}


def _imported(root: Path, entries: tuple[str, ...]) -> Files:
    """Return these modules of the site, with the packages and modules that they import."""
    found: Files = {}
    waiting = list(entries)
    while waiting:
        module = waiting.pop()
        stem = module.replace(".", "/")
        path = f"{stem}/__init__.py" if (root / stem).is_dir() else f"{stem}.py"
        if module and path not in found and (root / path).is_file():
            found[path] = (root / path).read_bytes()
            waiting.append(module.rpartition(".")[0])
            for parent, names in OWN_IMPORT.findall(found[path].decode()):
                waiting += [parent, *(f"{parent}.{name}" for name in re.findall(r"\w+", names))]
    return found


def imports(files: Files) -> list[str]:
    """Return what the Python files import at their top, from NumPy and the standard library.

    >>> imports({"a.py": b"import numpy as np\\nfrom relusite import x\\nfrom os.path import y"})
    ['numpy', 'os.path']
    """
    code = b"\n".join(text for name, text in files.items() if name.endswith(".py"))
    names = {name.decode() for name in IMPORT.findall(code)}
    return sorted(name for name in names if name.partition(".")[0] in AVAILABLE)


def with_bytecode(files: Files, engine: Files, start: Files) -> Files:
    """Add each file's bytecode. The source stays, for a reader to inspect."""
    tag = f"cpython-{downloads.PYTHON.replace('.', '')}"
    paths = [name for name in files if name.endswith(".py")]
    [made] = library.compiled(engine, start | files, [([], paths)])
    place = rf"__pycache__/\1.{tag}.pyc"
    return files | {re.sub(r"(\w+)\.py$", place, name): code for name, code in made.items()}


def digits() -> Files:
    path, array = metadata.distribution("scikit-learn").locate_file(DIGITS), io.BytesIO()
    np.save(array, np.loadtxt(str(path), np.uint8, delimiter=","))
    return {f"{SITE}relusite/digits.npy": array.getvalue()}


def charset_normalizer() -> Files:
    """Return the installed package's pure Python and its licence. Tables are decoded by it."""
    files = metadata.files("charset_normalizer") or []
    wanted = [each for each in files if each.suffix == ".py" or NOTICES.search(each.as_posix())]
    return {SITE + each.as_posix(): each.read_binary() for each in wanted}

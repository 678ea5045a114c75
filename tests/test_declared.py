"""Every package that the project imports is named in pyproject.toml."""

import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from tests.projects import ROOT

IMPORT = re.compile(
    r"^ *(?:>>> )?(?:import (\w+)[\w.]*(?: as \w+)?$|from (\w+)[\w.]* import )", re.M
)
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
OURS = {"relusite", "docs", "tests", "benchmarks"}
BUILT_IN = {"js", "pyodide", "pyodide_js", *sys.stdlib_module_names}  # in a browser, or anywhere
PROVIDERS = packages_distributions() | {"mpl_toolkits": ["matplotlib"]}


def plain(requirement):
    return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")


def undeclared(patterns, extras):
    needs = PROJECT["dependencies"] + [
        need for extra in extras for need in PROJECT["optional-dependencies"][extra]
    ]
    found = {
        (path.relative_to(ROOT).as_posix(), "".join(names))
        for pattern in patterns
        for path in ROOT.glob(pattern)
        if path.is_file()
        for names in IMPORT.findall(path.read_text("utf-8"))
    }
    assert "numpy" in {module for _, module in found}
    return sorted(
        (path, module)
        for path, module in found
        if module not in OURS | BUILT_IN
        and not set(map(plain, PROVIDERS.get(module, [module]))) & set(map(plain, needs))
    )


def test_the_package_and_pages_declare_their_imports():
    assert (
        undeclared(["relusite/**/*.py", "docs/**/*.py", "docs/**/*.md"], ["site", "dev", "torch"])
        == []
    )


def test_the_tests_and_benchmarks_declare_their_imports():
    patterns = ["*.py", "tests/**/*.py", "benchmarks/**/*.py"]
    assert undeclared(patterns, PROJECT["optional-dependencies"]) == []


def test_a_missing_declaration_is_noticed():
    assert ("docs/plugins/build.py", "mkdocs") in undeclared(["docs/**/*.py"], [])


def test_each_lower_bound_is_the_version_that_is_tested():
    pins = (ROOT / ".ci/constraints.txt").read_text().split()
    pinned = {plain(pin): pin.partition("==")[2] for pin in pins}
    needs = PROJECT["dependencies"] + sum(PROJECT["optional-dependencies"].values(), [])
    bounds = {plain(need): found[1] for need in needs if (found := re.search(r">=([^,]+)", need))}
    assert "numpy" in bounds and bounds == {name: pinned[name] for name in bounds}

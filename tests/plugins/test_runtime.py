"""The build's side of the browser's Python. tests/browser/test_runtime.py has the other side."""

import json
import logging
import re
import shutil

import pytest

from docs.plugins import PageError
from docs.plugins.pages.cache import Cache
from docs.plugins.runtime import archives, downloads, package, publishing, versions
from tests.projects import ROOT, Project


def copy_with_downloads(folder):
    if not shutil.which("npm"):
        pytest.skip("npm is not installed")
    fetched = archives.zipped(downloads.fetched(Cache(ROOT / ".cache/site")))
    cache = Cache(folder / ".cache")
    cache.get("runtime", downloads.PINS, lambda: fetched)
    return Project.copy(folder), cache


@pytest.mark.slow
def test_cold_builds_agree_and_an_edit_changes_only_the_package(tmp_path):
    (one, cache), (two, other) = (copy_with_downloads(tmp_path / name) for name in "ab")
    (two.root / "relusite/.#network.py").symlink_to("nowhere")  # an editor's lock
    files = publishing.folder(one.root, cache)
    assert files == publishing.folder(two.root, other)

    one.edit("relusite/network.py", "import numpy", "X = 1\nimport numpy")
    changed = publishing.folder(one.root, cache).keys() - files.keys()
    assert [name.split("-")[0] for name in changed] == ["runtime/relusite"]
    one.write("relusite/broken.py", "(")
    with pytest.raises(PageError, match="broken.py"):
        publishing.folder(one.root, cache)


@pytest.mark.slow
def test_an_old_node_falls_back_to_the_cdn_and_says_why(tmp_path, monkeypatch, caplog):
    project, cache = copy_with_downloads(tmp_path)
    node = tmp_path / "node"  # Node 12 cannot parse the script that starts Pyodide
    node.write_text("#!/bin/sh\n[ $1 = --version ] && echo v12.22.9 || ! echo SyntaxError >&2\n")
    node.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    for name in ("CI", "SITE_URL"):
        monkeypatch.delenv(name, raising=False)
    with caplog.at_level(logging.INFO):
        files = publishing.files(project.root, cache, {"command": "build"})
    assert json.loads(files["runtime/manifest.json"])["cdn"] == downloads.CDN
    assert "Node v12.22.9 could not start" in caplog.text and "SyntaxError" in caplog.text
    with pytest.raises(PageError, match="must serve Pyodide itself: Node v12"):
        publishing.files(project.root, cache, {"command": "gh-deploy"})


def test_the_archives_hold_bytecode_and_every_licence(site):
    manifest = json.loads((site / "runtime/manifest.json").read_text())
    if manifest["cdn"]:
        pytest.skip("the build could not fetch Pyodide; it needs npm and a network")
    start, charset, rest, own = (
        archives.unpacked((site / "runtime" / manifest["archives"][name]["url"]).read_bytes())
        for name in ("start", "charset", "rest", "relusite")
    )
    fetched = downloads.fetched(Cache(ROOT / ".cache/site"))
    wheel = archives.unzipped(next(fetched[name] for name in fetched if name.endswith(".whl")))
    licences = {f"site-packages/{name}" for name in wheel if "licen" in name.lower()}
    assert len(licences) > 10 and licences <= start.keys()
    assert own["site-packages/relusite/LICENSE"] == (ROOT / "LICENSE").read_bytes()

    library = archives.unzipped(fetched["python_stdlib.zip"])
    for name in [name for name in library if name.endswith(".py")]:
        assert [name in rest, f"{name}c" in start, f"{name}c" in charset].count(True) == 1
    assert [name for name in charset if "LICENSE" in name]
    assert not [name for name in start if "charset" in name]
    assert not [name for name in [*start, *rest] if "/tests/" in name or name.endswith(".pyi")]
    bytecode = own["site-packages/relusite/__pycache__/network.cpython-314.pyc"]
    assert bytecode[4] == 1  # by PEP 552, Python uses it without a look at the source
    assert not [name for name in own if "/site/" in name or "/plot/" in name]


def test_only_imports_that_the_browser_has_are_compiled():
    code = b"import torch\r\nimport json\r\nfrom the start of a sentence\n    import csv\n"
    assert package.imports({"a.py": code, "b.txt": b"import os"}) == ["json"]


@pytest.mark.parametrize("up", ["", "../../", "/sub/"])
def test_a_page_names_its_scripts_and_styles_by_their_content(tmp_path, up):
    files = {"theme/site.js": b"1", "live/a.js": b"2", "theme/site.css": b"3", ".#site.js": b"4"}
    archives.write(tmp_path / "docs/plugins", files)
    page = f"""<title></title><link href="{up}plugins/theme/site.css">
        <p>"plugins/theme/site.css"</p>
        <script src="{up}plugins/theme/site.js"></script>
        <script src="{up}assets/theme.js"></script>"""
    stamp, html = versions.stamp(tmp_path), versions.versioned(page, tmp_path)
    assert re.findall(rf'(?:src|href)="{up}plugins/theme/(\S+)\?v={stamp}"', html) == [
        "site.css",
        "site.js",
    ]
    assert '<p>"plugins/theme/site.css"</p>' in html and "startPython" not in html
    names = [f"{up or './'}plugins/{name}" for name in ("live/a.js", "theme/site.js")]
    imports = json.loads(re.search('"importmap">(.*?)<', html)[1])["imports"]
    assert imports == {name: f"{name}?v={stamp}" for name in names}
    assert "startPython" in versions.versioned(page + '<div id="pg-app">', tmp_path)
    archives.write(tmp_path / "next/docs/plugins", files | {"theme/site.css": b"5"})
    assert versions.stamp(tmp_path / "next") != stamp

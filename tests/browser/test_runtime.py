"""Loading Python: what is fetched, when, and what happens if that fails."""

import hashlib
import json

import pytest
from packaging.version import Version
from playwright.sync_api import expect

from docs.plugins.pages.cache import Cache
from docs.plugins.runtime import archives, downloads
from relusite import digits
from tests.browser.examples import blocks, copy_site, edit, press, run, write_lesson
from tests.browsing import serve
from tests.projects import ROOT, Project

pytestmark = pytest.mark.usefixtures("runtime")
LATER = "from fractions import Fraction; Fraction(1, 2) * 3"
DIGITS = "from relusite import digits; pixels, labels = digits.load()"
STORE = "(await caches.open((await caches.keys())[0]))"
KEPT = f"async () => (await {STORE}.keys()).map(key => key.url)"
SPOIL = f"""async () => {{
    const store = {STORE};
    for (const key of await store.keys()) {{
        if (!key.url.endsWith(".bin")) continue;
        const copy = await (await store.match(key)).blob();
        await store.put(key, new Response(%s));
    }}
}}"""
EVERYTHING = """
import importlib, numpy, warnings
warnings.simplefilter("ignore")
names = [f"numpy.{name}" for name in numpy.__numpy_submodules__ - {"test"}] + NAMES
for name in names:
    try:
        _ = importlib.import_module(name)
    except ImportError:
        print(name)
"""


def archives_in(names):
    return sorted(name.split("/")[-1].split("-")[0] for name in names if name.endswith(".bin"))


def test_the_playground_starts_on_nine_megabytes(visit, site):
    sent = []
    with serve(site, sent) as base:
        expect(visit("playground/", base=base).locator("#pg-app")).to_be_visible()
    assert archives_in(name for name, _ in sent) == ["engine", "relusite", "start"]
    assert sum(size for _, size in sent) <= 9e6


def test_the_standard_library_and_numpy_are_whole(lesson):
    (block,) = blocks(lesson(">>> 1"))
    assert run(block, "import numpy as np; np.fft.fft([1, 1]).real") == "array([2., 0.])"
    names = "statistics decimal sqlite3 unittest.mock xml.etree.ElementTree importlib.metadata"
    names += " json.tool doctest numpy.lib.recfunctions numpy.ma.mrecords encodings.koi8_r"
    assert run(block, EVERYTHING.replace("NAMES", str(names.split()))).startswith("Done.")
    assert "def relu" in run(block, "import inspect, relusite; inspect.getsource(relusite.relu)")


def test_the_digits_are_those_of_scikit_learn(lesson):
    (block,) = blocks(lesson(DIGITS + "\nprint(pixels.dtype, (labels @ pixels).tolist())"))
    pixels, labels = digits.load()
    assert run(block) == f"float64 {(labels @ pixels).tolist()}"


def test_a_second_visit_downloads_nothing_large(visit, site, tmp_path):
    """The test's browser has no HTTP cache, as if the host's cache time had run out."""
    write_lesson(site, copy_site(site, tmp_path), f"{DIGITS}\n{LATER}")
    sent = []
    with serve(tmp_path, sent) as base:
        page = visit("", base=base)
        assert run(blocks(page)[0]) == "Fraction(3, 2)"
        sent.clear()
        page.reload()
        assert run(blocks(page)[0]) == "Fraction(3, 2)"
        assert archives_in(name for name, _ in sent) == []
        assert max(size for _, size in sent) < 100_000

        for damage, fetched_again in [
            ("'?'", ["digits", "engine", "relusite", "rest", "start"]),
            ("key.url.includes('start-') ? copy.slice(0, -9) : copy", ["start"]),
        ]:
            page.evaluate(SPOIL % damage)
            sent.clear()
            page.reload()
            assert run(blocks(page)[0]) == "Fraction(3, 2)"
            assert archives_in(name for name, _ in sent) == fetched_again


def test_once_python_is_fetched_it_runs_with_no_network(visit, site, tmp_path):
    """The test's browser has no HTTP cache, so not even the worker's script comes from there."""
    write_lesson(site, copy_site(site, tmp_path), "print('begun')\nwhile True: pass", ("ramp", ""))
    with serve(tmp_path) as base:
        page = visit("", base=base, errors_expected=True)
        endless, exercise = blocks(page)
        press(endless, "Run")
        expect(endless.locator("output")).to_have_text("begun")
        press(endless, "Stop")
        page.reload()
    edit(exercise, "from relusite.constructions import unit\nnet = unit(3, -6)")
    assert run(exercise).startswith("Correct.")
    assert run(endless, f"{DIGITS}; pixels.shape") == "(1797, 64)"
    assert "NameError: name 'prnt' is not defined" in run(endless, "prnt('é')")
    assert "fractions did not load. Check your connection" in run(endless, LATER)


def test_decoding_a_table_fetches_one_small_archive(visit, site, tmp_path):
    code = """import charset_normalizer as cn
for name in ("utf_8", "utf_16", "cp1252"):
    data = "Größe,café\\n1,2".encode(name)
    print(cn.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best())"""
    write_lesson(site, copy_site(site, tmp_path), code)
    sent = []
    with serve(tmp_path, sent) as base:
        assert run(blocks(visit("", base=base))[0]).split() == ["Größe,café", "1,2"] * 3
    assert "rest" not in archives_in(name for name, _ in sent)
    assert [size < 500_000 for name, size in sent if "charset-" in name] == [True]


def test_an_update_never_runs_stale_code(browser, site, tmp_path):
    project = Project.tiny(tmp_path, "# Home\n\n```pycon\n>>> import relusite; relusite.X\n```\n")
    project.environment["PATH"] = Project(ROOT).environment["PATH"]
    Cache(tmp_path / ".cache/site").get("runtime", downloads.PINS, lambda: archives.zipped(files()))
    project.edit("relusite/__init__.py", "__all__", "X = 1\n__all__")
    project.build()
    with serve(project.site) as base, browser.new_context() as context:  # with an HTTP cache
        page, left_open = context.new_page(), context.new_page()
        for each in (page, left_open):
            each.goto(base)
        assert run(blocks(page)[0]) == "1"
        old = set(page.evaluate(KEPT))
        project.edit("relusite/__init__.py", "X = 1", "X = 2")
        project.edit("docs/plugins/examples/result.js", "append(text)", "append(`new ${text}`)")
        project.build()
        page.reload()
        assert run(blocks(page)[0]) == "new 2"
        assert "Reload the page" in run(blocks(left_open)[0])
        kept = set(page.evaluate(KEPT))
        assert archives_in(old - kept) == archives_in(kept - old) == ["relusite"]
        assert len(kept) == len(old)


@pytest.mark.parametrize("file", ["worker.js*", "manifest.json", "engine-*", "start-*", "rest-*"])
def test_a_failed_load_can_be_retried(lesson, file):
    page = lesson(LATER, errors_expected=True)
    page.context.route(f"**/{file}", lambda route: route.fulfill(status=503))
    assert "did not load" in run(blocks(page)[0])
    page.context.unroute(f"**/{file}")
    assert run(blocks(page)[0]) == "Fraction(3, 2)"


def files():
    return downloads.fetched(Cache(ROOT / ".cache/site"))


def test_the_numpy_on_the_cdn_is_the_documented_one_and_keeps_runs_apart():
    version = json.loads(files()["pyodide-lock.json"])["packages"]["numpy"]["version"]
    assert Version(version) >= Version("2.1")  # before that, print options leak between runs
    assert f"NumPy {version}" in (ROOT / "docs/about/browser.md").read_text("utf-8")


def test_without_npm_run_uses_the_cdn_and_only_when_pressed(visit, tmp_path):
    project = Project.tiny(tmp_path, "# Home\n\n```pycon\n>>> 6 * 7\n42\n```\n")
    (said,) = (line for line in project.build().splitlines() if "Pyodide's own CDN" in line)
    assert "npm" in said

    # The stand-in lacks the CDN's NumPy, so its lock file names the wheel that the site pins.
    served = files()
    lock, wheel = json.loads(served["pyodide-lock.json"]), next(k for k in served if "numpy" in k)
    digest = hashlib.sha256(served[wheel]).hexdigest()
    lock["packages"]["numpy"] |= {"file_name": wheel, "sha256": digest}
    archives.write(tmp_path / "cdn", served | {"pyodide-lock.json": json.dumps(lock).encode()})

    def stand_in(route):
        path = tmp_path / "cdn" / route.request.url.removeprefix(downloads.CDN)
        route.fulfill(path=path, headers={"Access-Control-Allow-Origin": "*"})

    with serve(project.site) as base:
        page = visit("", base=base)
        page.wait_for_load_state("networkidle")
        assert all(request.url.startswith(base) for request in page.requests)
        page.context.route(f"{downloads.CDN}*", stand_in)
        assert run(blocks(page)[0]) == "42"
        assert run(blocks(page)[0], f"{DIGITS}; pixels.shape") == "(1797, 64)"
        assert any(request.url == f"{downloads.CDN}pyodide.asm.wasm" for request in page.requests)

import json
from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.examples import copy_site, write_lesson
from tests.browsing import chromium, launch, serve

expect.set_options(timeout=60_000)  # Python may be loading


@pytest.fixture(scope="package")
def browser():
    if not chromium():
        pytest.skip("no Chromium on PATH; install it, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="package")
def url(browser, site):
    with serve(site) as base:
        yield base


@pytest.fixture(scope="package")
def runtime(url, site):
    """The manifest of a site that serves Pyodide itself."""
    manifest = json.loads((site / "runtime/manifest.json").read_text())
    if manifest["cdn"]:
        pytest.skip("the build could not fetch Pyodide; it needs npm and a network")
    return manifest


@pytest.fixture
def lesson(runtime, site, visit, tmp_path):
    """Open a lesson that holds these blocks. `lesson.write` publishes new ones."""
    copy_site(site, tmp_path)
    with serve(tmp_path) as base:

        def open_lesson(*blocks, **options):
            open_lesson.write(*blocks)
            return visit("", base=base, **options)

        open_lesson.write = partial(write_lesson, site, tmp_path)
        yield open_lesson


@pytest.fixture
def visit(browser, url):
    """Open a page. It may log no error, and no request may leave the test's own server."""
    contexts, faults = [], []

    def open_page(path, width=1280, errors_expected=False, base=url, **options):
        context = browser.new_context(viewport={"width": width, "height": 800}, **options)
        contexts.append(context)
        context.set_default_timeout(60_000)
        context.route(
            lambda target: not target.startswith((base, "blob:", "data:")),
            lambda route: faults.append(route.request.url) or route.abort(),
        )
        page = context.new_page()
        page.requests = []
        context.on("request", lambda request: page.requests.append(request))
        if not errors_expected:
            page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(base + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults

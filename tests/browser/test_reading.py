import re

import pytest
from playwright.sync_api import expect

from docs.plugins.pages.cache import Cache
from docs.plugins.runtime.downloads import npm_files
from tests.browsing import serve
from tests.projects import PAGES, ROOT, address

AXE = "axe-core@4.14.2"
LESSONS = [page for page in PAGES if page.startswith("lessons/")]
LESSON = "lessons/01-not-linear/"
PHONE = {"is_mobile": True, "has_touch": True}
# A prediction's choices are part of its question.
CONTROLS = "article :is(button, input):not([id^='predict-'] *):enabled:visible"
OPEN_ALL = "document.querySelectorAll('details').forEach(d => d.open = true)"
TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
LAYOUT_SHIFT = """() => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({type: 'layout-shift', buffered: true});
    return observer.takeRecords().reduce((sum, shift) => sum + shift.value, 0) }"""
SMALLEST_LABEL = """Math.min(99, ...[...document.querySelectorAll('.panels text')].map(text =>
    parseFloat(getComputedStyle(text).fontSize)
    * Math.hypot(text.getScreenCTM().a, text.getScreenCTM().b)))"""


@pytest.fixture(scope="module")
def axe(runtime):
    def fetch():
        return npm_files(AXE, ("axe.min.js",))["axe.min.js"]

    return Cache(ROOT / ".cache/site").get("axe", [AXE], fetch).decode()


@pytest.mark.parametrize("scheme, width", [("light", 1280), ("dark", 360)])
@pytest.mark.parametrize("name", PAGES)
def test_accessibility(visit, axe, name, scheme, width):
    page = visit(address(name), width, color_scheme=scheme)
    if name == "playground.md":
        expect(page.locator("#pg-app")).to_be_visible()
    page.evaluate(OPEN_ALL)
    page.wait_for_load_state("networkidle")
    page.evaluate(axe)
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    serious = [v for v in found if v["impact"] in ("serious", "critical")]
    assert [(v["id"], node["html"][:120]) for v in serious for node in v["nodes"][:3]] == []


@pytest.mark.parametrize("name", [page for page in PAGES if page != "playground.md"])
def test_a_page_on_a_phone(visit, name):
    page = visit(address(name), 360, **PHONE)
    page.evaluate(OPEN_ALL)
    for question in page.locator(".predict").all():
        question.get_by_role("button", name="Skip").tap()
    page.wait_for_load_state("networkidle")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(e => e.id)")
    assert len(ids) == len(set(ids))
    assert page.evaluate(SMALLEST_LABEL) >= 11
    clipped = (
        "[...document.querySelectorAll('div.maths')].filter(e => e.scrollWidth > e.clientWidth)"
    )
    assert page.evaluate(f"{clipped}.map(e => e.textContent)") == []
    assert not [request.url for request in page.requests if request.url.endswith(".bin")]


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_reads_whole_without_javascript(visit, name):
    page = visit(address(name), java_script_enabled=False)
    page.get_by_text("Show the answer").click()
    expect(page.locator("math:visible").first).to_be_visible()
    for part in page.locator(".panels > svg, figcaption").all():
        expect(part).to_be_visible()
    assert page.locator(CONTROLS).count() == 0
    solution = page.locator("details.success").first
    solution.get_by_text("Solution", exact=True).click()
    expect(solution.locator("> :not(summary)").first).to_be_visible()
    link = page.locator("a.download").first.get_attribute("href")
    assert page.request.get(page.url + link).text().startswith("<svg")


def test_figures_follow_the_theme(visit):
    fill = """getComputedStyle(document.querySelector('.panels [style*="fill:var(--ink)"]')).fill"""
    light, dark = (visit(LESSON, color_scheme=each).evaluate(fill) for each in ("light", "dark"))
    assert (light, dark) == ("rgb(28, 35, 48)", "rgb(230, 233, 239)")


@pytest.mark.parametrize("scripts", [True, False])
def test_printing_shows_the_figures_and_hides_controls(visit, scripts):
    page = visit(LESSON, java_script_enabled=scripts, color_scheme="dark")
    page.emulate_media(media="print")
    expect(page.locator("#figure-collapse .panels > svg").last).to_be_visible()
    expect(page.get_by_role("banner")).to_be_hidden()
    assert page.locator(CONTROLS).count() == 0


@pytest.mark.parametrize("name", ["index.md", *LESSONS])
def test_a_page_s_weight_with_everything_loaded(visit, site, name):
    sent = []
    with serve(site, sent) as base:
        page = visit(address(name), base=base)
        page.set_viewport_size({"width": 1280, "height": 16000})  # so that nothing waits
        page.evaluate(OPEN_ALL)
        page.evaluate(TWO_FRAMES)
        page.wait_for_load_state("networkidle")
        page.close()
    limit = 150_000 if name in ["index.md", *LESSONS[:3]] else 180_000
    assert sum(size for _, size in sent) <= limit, sorted(sent, key=lambda each: -each[1])[:8]


@pytest.mark.parametrize("width", [360, 1280])
@pytest.mark.parametrize("path", ["", LESSON])
def test_little_moves_when_the_typefaces_come_late(visit, path, width):
    page, held = visit("glossary/", width), []
    page.route("**/*.woff2", lambda route: held.append(route))
    page.goto(page.url.removesuffix("glossary/") + path, wait_until="domcontentloaded")
    page.wait_for_function("performance.getEntriesByName('first-contentful-paint').length")
    assert held
    page.unroute("**/*.woff2")  # which lets them through
    page.evaluate("document.fonts.ready")
    page.evaluate(TWO_FRAMES)
    assert page.evaluate(LAYOUT_SHIFT) < 0.02


def test_the_chosen_colours_last(visit):
    page = visit(LESSON, color_scheme="light")
    page.get_by_role("button", name="Dark colours").click()
    page.reload()
    expect(page.get_by_role("button", name="Dark colours", pressed=True)).to_be_visible()
    expect(page.locator("body")).to_have_css("background-color", "rgb(30, 33, 41)")


@pytest.mark.parametrize("scripts", [True, False])
def test_the_contents_hold_the_course_and_fold_the_reference_away(visit, scripts):
    page = visit(LESSON, 360, java_script_enabled=scripts, **PHONE)
    page.get_by_role("button", name="Contents", exact=True).tap()
    contents = page.get_by_role("navigation", name="Contents")
    assert contents.locator("a[data-page^='lessons/']:visible").count() == len(LESSONS)
    expect(contents.get_by_text("Performance")).to_be_hidden()
    contents.get_by_text("Reference", exact=True).tap()
    contents.get_by_role("link", name="Performance").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Performance")


def test_a_heading_in_the_contents_is_reached_and_not_covered(visit):
    page = visit(LESSON, 360, **PHONE)
    page.get_by_role("button", name="Contents", exact=True).tap()
    page.get_by_role("navigation", name="Contents").get_by_role("link", name="Exercises").tap()
    expect(page.locator("#exercises")).to_be_in_viewport(ratio=1)
    page.locator("#exercises").tap(trial=True, timeout=2000)


def test_every_link_to_a_term_lands_on_it(visit, site):
    glossary = (site / "glossary/index.html").read_text("utf-8")
    links = sorted(set(re.findall(r'href="\.\./(lessons/[^"]*#[^"]*)"', glossary)))
    assert len(links) > 20
    page = visit("", 360, **PHONE)
    home = page.url
    for link in links:
        page.goto(home + link)
        page.evaluate("document.fonts.ready")
        expect(page.locator(":target"), link).to_be_in_viewport(timeout=2000)

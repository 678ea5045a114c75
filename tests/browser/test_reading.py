import pytest
from playwright.sync_api import expect

from docs.plugins.pages.cache import Cache
from docs.plugins.runtime import npm_files
from tests.projects import PAGES, ROOT, address

AXE = "axe-core@4.14.1"
LESSONS = [page for page in PAGES if page.startswith("lessons/")]
OPEN_ALL = "document.querySelectorAll('details').forEach(d => d.open = true)"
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
    page = visit(address(name), 360)
    page.evaluate(OPEN_ALL)
    page.wait_for_load_state("networkidle")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(e => e.id)")
    assert len(ids) == len(set(ids))
    assert page.evaluate(SMALLEST_LABEL) >= 11
    clipped = (
        "[...document.querySelectorAll('div.maths')].filter(e => e.scrollWidth > e.clientWidth)"
    )
    assert page.evaluate(f"{clipped}.map(e => e.textContent)") == []
    assert not [request.url for request in page.requests if "runtime/" in request.url]


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_reads_whole_without_javascript(visit, name):
    page = visit(address(name), java_script_enabled=False)
    for selector in ("math", ".panels svg", "figcaption"):
        expect(page.locator(selector).first).to_be_visible()
    assert page.locator("article :is(button, input):visible").count() == 0
    page.get_by_text("Solution", exact=True).first.click()
    expect(page.locator("details .highlight").first).to_be_visible()
    link = page.locator("a.download").first.get_attribute("href")
    assert page.request.get(page.url + link).text().startswith("<svg")


def test_figures_follow_the_theme(visit):
    fill = "getComputedStyle(document.querySelector('.panels text')).fill"
    light, dark = (visit("", color_scheme=scheme).evaluate(fill) for scheme in ("light", "dark"))
    assert (light, dark) == ("rgb(28, 35, 48)", "rgb(230, 233, 239)")


@pytest.mark.parametrize("scripts", [True, False])
def test_printing_shows_the_figures_and_hides_controls(visit, scripts):
    page = visit("lessons/01-not-linear/", java_script_enabled=scripts, color_scheme="dark")
    page.emulate_media(media="print")
    expect(page.locator("#figure-collapse [data-stage]").last).to_be_visible()
    assert page.locator("article :is(button, input):visible").count() == 0


def test_setting_the_colours_does_not_restyle_every_element(site):
    [palette] = site.glob("assets/stylesheets/palette.*.css")
    assert palette.read_text("utf-8").count("[data-md-color-switching]") == 1
    assert "[data-md-color-switching] a{" in palette.read_text("utf-8")

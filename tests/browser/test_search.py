import re

import pytest
from playwright.sync_api import expect

from tests.projects import PAGES, ROOT, address

RESULT = ".md-search-result__link"


def search(page, query):
    """Type a query, and wait until the results are its own."""
    box = page.get_by_role("textbox", name="Search")
    box.fill("zzzz")
    box.press("End")
    expect(page.locator(".md-search-result__meta")).to_have_text("No matching documents")
    box.fill(query)
    box.press("End")
    expect(page.locator(RESULT).first).to_be_attached()


def test_the_lesson_that_teaches_a_term_comes_first(visit):
    taught = {}
    for name in filter(lambda name: name.startswith("lessons/"), PAGES):
        prose = re.sub(r"```.*?```", "", (ROOT / "docs" / name).read_text("utf-8"), flags=re.DOTALL)
        for term in re.findall(r"\*\*([a-zA-Z][\w\s-]*)\*\*", prose):
            taught.setdefault(" ".join(term.lower().split()), address(name))
    assert len(taught) > 30
    queries = taught | {"kinks": taught["kink"], "dead units": taught["dead unit"]}
    page, wrong = visit(""), {}
    for query, lesson in queries.items():
        search(page, query)
        first = page.locator(RESULT).first.get_attribute("href")
        if not first.endswith(lesson):
            wrong[query] = first
    assert wrong == {}


@pytest.mark.parametrize("width", [360, 900, 1280])
@pytest.mark.parametrize("by", ["click", "Enter"])
def test_a_result_on_this_page_is_scrolled_to(visit, width, by):
    page = visit("lessons/08-training/", width)
    page.evaluate("scrollTo(0, 300)")
    if width < 960:
        page.locator(".md-header__button[for=__search]").click()
        expect(page.locator("body[data-md-scrolllock]")).to_be_attached()
    search(page, "sigmoid")
    if by == "click":
        page.wait_for_timeout(600)  # for the list to finish opening
        page.locator(f"{RESULT}[href$='08-training/#term-sigmoid']").click()
    else:
        page.keyboard.press("Enter")
    page.wait_for_timeout(600)  # the theme scrolls back after 100 ms, if at all
    expect(page.locator("#term-sigmoid")).to_be_in_viewport(timeout=2000)
    page.go_back()
    page.wait_for_function("Math.abs(scrollY - 300) < 5", timeout=5000)


def test_an_excerpt_s_maths_reads_truly(visit):
    page = visit("")
    search(page, "octagon regular")
    result = page.locator(f"{RESULT}[href*='05-width/#']", has_text="octagon is regular")
    expect(result).to_contain_text("t = √2·s")
    assert not any(noise in result.text_content() for noise in ("\\", "SVG", ">>>"))


def test_sheets_and_solutions_are_not_indexed(site):
    index = (site / "search/search_index.json").read_text("utf-8")
    assert "03-circle/#exercises" in index
    assert not re.search(r"problems/|answers/|<p>Solution</p>", index)

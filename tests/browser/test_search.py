import re

import pytest
from playwright.sync_api import expect

from tests.projects import PAGES, ROOT, address

PHONE = {"is_mobile": True, "has_touch": True}


def search(page, query):
    """Type a query, and return its results' links."""
    dialog = page.get_by_role("dialog", name="Search")
    if not dialog.is_visible():
        page.keyboard.press("/")
    dialog.get_by_role("searchbox").fill(query)
    expect(dialog.get_by_role("status")).to_contain_text(f"“{query}”")
    return dialog.get_by_role("link")


def test_the_lesson_that_teaches_a_term_comes_first_and_explains_it(visit):
    taught = {}
    for name in filter(lambda name: name.startswith("lessons/"), PAGES):
        prose = re.sub(r"```.*?```", "", (ROOT / "docs" / name).read_text("utf-8"), flags=re.DOTALL)
        for term in re.findall(r"\*\*([a-zA-Z][\w\s-]*)\*\*", prose):
            taught.setdefault(" ".join(term.lower().split()), address(name))
    assert len(taught) > 30
    queries = {term: term for term in taught} | {"kinks": "kink", "dead units": "dead unit"}
    page, wrong = visit(""), {}
    for query, term in queries.items():
        first = search(page, query).first
        link, excerpt = first.get_attribute("href"), first.locator("span").text_content().lower()
        explains = term in excerpt and len(excerpt.split()) > len(term.split()) + 2
        if not (link.endswith(f"{taught[term]}#term-{term.replace(' ', '-')}") and explains):
            wrong[query] = link, excerpt
    assert wrong == {}


@pytest.mark.parametrize("by", [pytest.param("tap", marks=pytest.mark.quick), "Enter", "arrows"])
def test_a_result_on_this_page_is_scrolled_to(visit, by):
    page = visit("lessons/05-width/", 360, **PHONE) if by == "tap" else visit("lessons/05-width/")
    page.evaluate("scrollTo(0, 300)")
    results = search(page, "octagon")
    assert "05-width/#" in results.first.get_attribute("href")
    if by == "tap":
        results.first.tap()
    else:
        if by == "arrows":
            page.keyboard.press("ArrowDown")
            expect(results.first).to_be_focused()
        page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator(":target")).to_be_in_viewport(timeout=2000)
    page.go_back()
    page.wait_for_function("Math.abs(scrollY - 300) < 5", timeout=5000)


def test_an_excerpt_s_maths_reads_truly(visit):
    results = search(visit(""), "octagon regular")
    expect(results.filter(has_text="octagon is regular")).to_contain_text("t = √2·s", timeout=2000)


def test_the_course_comes_before_the_reference(visit):
    links = [each.get_attribute("href") for each in search(visit(""), "regions").all()]
    is_reference = [bool(re.search("/(reference|about)/", link)) for link in links]
    assert is_reference == sorted(is_reference) and len(set(is_reference)) == 2


def test_controls_sheets_and_solutions_are_not_indexed(visit):
    page = visit("")
    for query in ("Enlarge SVG Link", "Problem sheet", "Solution", "Undo hint"):
        links = [each.get_attribute("href") for each in search(page, query).all()]
        assert [link for link in links if "/lessons/" in link] == []


def test_nothing_loads_until_search_opens_and_a_query_stays_text(visit):
    page = visit("")
    page.wait_for_load_state("networkidle")
    assert not [each.url for each in page.requests if re.search("pagefind|search.js", each.url)]
    page.get_by_role("button", name="Search").click()
    expect(page.get_by_role("searchbox")).to_be_focused()
    search(page, "<img src=zzzz>")
    assert page.locator("#search img").count() == 0
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Search")).to_be_focused()


def test_search_says_when_it_cannot_load_and_tries_again(visit):
    page = visit("", errors_expected=True)
    page.route("**/pagefind/**", lambda route: route.abort())
    page.keyboard.press("/")
    page.get_by_role("searchbox").fill("bias")
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("could not load")
    page.unroute("**/pagefind/**")
    expect(search(page, "kink").first).to_contain_text("kink")

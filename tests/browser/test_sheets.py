import io
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.projects import PAGES, ROOT, address

LESSONS = [page for page in PAGES if page.startswith("lessons/")]


def titles(name):
    """Return the first word of each exercise's title, with its number."""
    text = (ROOT / "docs" / name).read_text("utf-8").split("## Exercises")[1]
    return re.findall(r"^\*\*(\d+\. \w*)", text, re.MULTILINE)


def expect_exercises(page, side, wanted):
    found = page.locator(f".sheet-{side} > p:first-child > strong:first-child")
    expect(found).to_contain_text(wanted)
    assert found.count() == len(wanted) >= 2
    labels = ["Hint", "Solution"] * len(wanted) if side == "answers" else []
    assert page.locator(".sheet-label").all_text_contents() == labels
    assert page.locator("article :is(.runnable, .exercise, textarea, details)").count() == 0


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_links_to_its_sheets(visit, name):
    page = visit(address(name), 360)
    page.locator("#exercises + p").get_by_role("link", name="Problem sheet").click()
    expect_exercises(page, "problems", titles(name))
    assert ">>>" not in page.locator("article").inner_text()
    page.locator("article").get_by_role("link", name="Answer sheet").click()
    expect_exercises(page, "answers", titles(name))


@pytest.mark.parametrize("side", ["problems", "answers"])
def test_the_course_s_sheets_hold_every_exercise_and_their_links_work(visit, site, url, side):
    page = visit(f"lessons/{side}/", 360)
    expect_exercises(page, side, [title for name in LESSONS for title in titles(name)])
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    for link in page.locator("article a").evaluate_all("links => links.map(link => link.href)"):
        path = link.removeprefix(url).partition("#")[0]
        assert not link.startswith(url) or (site / path).exists()
    page.evaluate("() => { window.print = () => { document.title = 'printed' } }")
    page.get_by_role("button", name="Print").click()
    assert page.title() == "printed"


def printed(page):
    """Return the text of each A4 page."""
    paper = PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
    return [" ".join(each.extract_text().split()) for each in paper]


@pytest.mark.parametrize("side", ["problems", "answers"])
def test_every_printed_page_has_work_on_it_and_its_number_and_lesson(visit, url, side):
    page = visit("")
    for stem in [name.removesuffix(".md") + "-" for name in LESSONS] + ["lessons/"]:
        page.goto(f"{url}{stem}{side}/")
        paper = printed(page)
        assert f"{url}lessons/" in paper[0].replace(" ", "")
        for number, text in enumerate(paper, 1):
            assert f"Page {number} of {len(paper)}" in text and re.search(r"Lesson \d+\. ", text)
            assert len(text) > 100, f"page {number} of {stem}{side} is blank"


def test_a_printed_lesson_shows_its_proofs_and_only_the_answers_that_were_opened(visit):
    page = visit("lessons/05-width/")
    page.locator("details.tip", has_text="You need sixteen sides").locator("summary").click()
    text = " ".join(printed(page))
    assert "Walk straight from one marked point" in text and "You need sixteen sides" in text
    assert "Start from the inscribed" not in text and "Two units can leave a strip" not in text


def test_printing_without_javascript_hides_solutions(visit):
    page = visit("lessons/05-width/", java_script_enabled=False)
    page.emulate_media(media="print")
    expect(page.locator("details.success").last).to_be_hidden()

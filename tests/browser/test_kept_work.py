"""A reader's edits and answers stay on their device."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.examples import blocks, edit, press, run
from tests.browser.test_examples import RAMP, RIGHT
from tests.browsing import PREFIX

SQUARE = ">>> net = interpolate(lambda x: x**2, knots)\n>>> net.sizes"
LINE = ">>> found = pieces(net, 0, 1)\n>>> len(found)"


def new_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def shown(page):
    """The code in each editor that is open."""
    editors = [block.locator("textarea") for block in blocks(page)]
    return [editor.input_value() if editor.is_visible() else None for editor in editors]


def test_work_outlasts_the_tab_and_reset_and_clearing_can_be_undone(lesson):
    old = lesson(SQUARE, ("ramp", RAMP))
    run(blocks(old)[1], RIGHT)
    edit(blocks(old)[0], "mine")
    page = new_tab(old)
    old.close()
    assert shown(page) == ["mine", RIGHT]
    example, exercise = blocks(page)
    expect(exercise.locator(".label")).to_have_text("Exercise, solved ✓")

    example.get_by_role("button", name="Reset").dblclick()
    page.reload()
    assert shown(page) == [None, RIGHT]
    press(example, "Undo reset")
    assert shown(page) == ["mine", RIGHT]

    press(page, "Clear them on every page")
    expect(exercise.locator("textarea")).to_have_value(RAMP)
    assert shown(new_tab(page)) == [None, None]
    expect(exercise.locator(".label")).to_have_text("Exercise")
    press(page, "Undo")
    assert shown(new_tab(page)) == ["mine", RIGHT]


def test_two_tabs_keep_each_others_work(lesson):
    one = lesson(SQUARE, LINE)
    two = new_tab(one)
    edit(blocks(one)[0], "first")
    edit(blocks(two)[1], "second")
    expect(blocks(two)[0].locator("textarea")).to_have_value("first")
    blocks(two)[0].locator("textarea").press("!")
    expect(blocks(one)[0].locator("textarea")).to_have_value("first!")
    assert shown(new_tab(one)) == ["first!", "second"]


def test_work_follows_examples_that_are_added_moved_reworded_or_removed(lesson):
    page = lesson(SQUARE, LINE, ">>> print('gone')", ("ramp", RAMP))
    for block, code in zip(blocks(page), ["square", "line", "<b>stray</b>", "answer"]):
        edit(block, code)
    reworded = SQUARE.replace("net.sizes", "net")
    lesson.write(("ramp", "net = ..."), ">>> import math", LINE, reworded, ">>> net")
    page.reload()
    assert shown(page) == ["answer", None, "line", "square", None]
    expect(blocks(page)[3]).to_contain_text("has changed since your edit")
    expect(page.locator(".stray code")).to_have_text("<b>stray</b>")

    edit(blocks(page)[3], "again")
    press(page, "Delete")
    page.reload()
    assert shown(page) == ["answer", None, "line", "again", None]
    assert page.locator(".stray").count() == 0


def test_frozen_samples_open_whole(lesson):
    page = lesson(">>> a = 1", ">>> a = 1", ("ramp", "net = None"), SQUARE)
    sample = json.loads(Path(__file__).with_name("work-version-1.json").read_text("utf-8"))
    for key, work in sample.items():
        item = [f"relusite {PREFIX} {key}", json.dumps(work)]
        page.evaluate("item => localStorage.setItem(...item)", item)
    version_0 = [f"{PREFIX} 3 net = interpolate(lambda x: x**2, knots)", "from the tab"]
    page.evaluate("item => sessionStorage.setItem(...item)", version_0)
    page.reload()
    press(blocks(page)[1], "Undo reset")
    assert shown(new_tab(page)) == ["a = 10", "a = 20", "net = 1", "from the tab"]
    expect(blocks(page)[2].locator(".label")).to_contain_text("solved ✓")


def test_a_full_store_is_reported_and_the_edit_still_runs(lesson):
    page = lesson(">>> 1")
    page.evaluate("Storage.prototype.setItem = () => { throw new Error('full') }; 0")
    assert run(blocks(page)[0], "6 * 7") == "42"
    expect(blocks(page)[0]).to_contain_text("did not let the page keep your edit")

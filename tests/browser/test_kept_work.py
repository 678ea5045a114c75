"""A reader's edits and answers stay on their device."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.examples import blocks, edit, press, run
from tests.browser.test_examples import RAMP, RIGHT
from tests.browsing import PREFIX

SQUARE = ">>> net = interpolate(lambda x: x**2, knots)\n>>> net.sizes"
LINE = ">>> found = pieces(net, 0, 1)\n>>> len(found)"
RELEASED = Path(__file__).with_name("work-version-1.json")
FILE = Path(__file__).with_name("work-file-version-1.json")


def keep(page, records):
    for key, work in records.items():
        item = [f"relusite {PREFIX} {key}", json.dumps(work)]
        page.evaluate("item => localStorage.setItem(...item)", item)


def kept(page):
    prefix = f"relusite {PREFIX} "
    items = page.evaluate("({ ...localStorage })").items()
    return {key.removeprefix(prefix): json.loads(text) for key, text in items if prefix in key}


def download(page, name=""):
    press(page, "Download my work")
    page.get_by_label("Your name").fill(name)
    with page.expect_download() as saved:
        page.keyboard.press("Enter")
    return saved.value


def open_file(page, content):
    """Open some text, or a file of these records. Return what the page says of it."""
    if isinstance(content, dict):
        content = json.dumps({"format": "relusite-work", "version": 1, "work": content})
    status = page.locator(".kept").get_by_role("status")
    status.evaluate("line => line.replaceChildren()")
    with page.expect_file_chooser() as chooser:
        press(page, "Open my work")
    chooser.value.set_files({"name": "<b>.json", "mimeType": "", "buffer": content.encode()})
    expect(status).not_to_be_empty()
    return status.inner_text()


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
    expect(exercise.locator(".label").first).to_have_text("Exercise, solved ✓")

    example.get_by_role("button", name="Reset").dblclick()
    page.reload()
    assert shown(page) == [None, RIGHT]
    press(example, "Undo reset")
    assert shown(page) == ["mine", RIGHT]

    press(page, "Clear my answers and edits")
    expect(exercise.locator("textarea")).to_have_value(RAMP)
    assert shown(new_tab(page)) == [None, None]
    expect(exercise.locator(".label").first).to_have_text("Exercise")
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
    press(page.locator(".stray"), "Delete")
    page.reload()
    assert shown(page) == ["answer", None, "line", "again", None]
    assert page.locator(".stray").count() == 0


def test_frozen_samples_open_whole(lesson):
    page = lesson(">>> a = 1", ">>> a = 1", ("ramp", "net = None"), SQUARE)
    keep(page, json.loads(RELEASED.read_text("utf-8")))
    version_0 = [f"{PREFIX} 3 net = interpolate(lambda x: x**2, knots)", "from the tab"]
    page.evaluate("item => sessionStorage.setItem(...item)", version_0)
    page.reload()
    press(blocks(page)[1], "Undo reset")
    assert shown(new_tab(page)) == ["a = 10", "a = 20", "net = 1", "from the tab"]
    expect(blocks(page)[2].locator(".label").first).to_contain_text("solved ✓")


def test_a_full_store_is_reported_and_the_edit_still_runs(lesson):
    page = lesson(">>> 1")
    page.evaluate("Storage.prototype.setItem = () => { throw new Error('full') }; 0")
    assert run(blocks(page)[0], "6 * 7") == "42"
    expect(blocks(page)[0]).to_contain_text("did not let the page keep your edit")


def test_nothing_typed_after_a_reset_loses_the_code_before_it(lesson):
    page = lesson(">>> 1")
    (block,) = blocks(page)
    editor = block.locator("textarea")
    press(block, "Edit")
    page.keyboard.type("23")
    first = editor.input_value()
    press(block, "Reset")
    page.keyboard.press("Control+z")
    expect(editor).to_have_value(first)

    press(block, "Reset")
    edit(block, "second")
    page.reload()
    block.get_by_text("Your other versions (1)").click()
    press(block, "Use this")
    expect(editor).to_have_value(first)
    expect(block.locator(".versions code")).to_have_text(["second"])
    press(block, "Delete")
    expect(block.locator(".versions")).to_be_hidden()


def test_a_solved_answer_can_be_seen_again_and_keeps_its_network(lesson):
    page = lesson(("ramp", RAMP))
    (block,) = blocks(page)
    run(block, RIGHT)
    edit(block, "spoilt")
    block.get_by_text("Your solved answer").click()
    press(block, "Use this")
    expect(block.locator("textarea")).to_have_value(RIGHT)
    (record,) = kept(page).values()
    assert record["network"]["layers"][0]["biases"] == [-6] and record["versions"] == ["spoilt"]


def test_work_after_clearing_is_reported_as_kept_and_undo_drops_none_of_it(lesson):
    page = lesson(">>> 1")
    (block,) = blocks(page)
    edit(block, "old")
    press(page, "Clear my answers and edits")
    expect(page.locator(".kept")).to_contain_text("Cleared")
    edit(block, "new")
    expect(page.locator(".kept")).not_to_contain_text("Cleared")
    press(page, "Undo clearing")
    assert shown(page) == ["new"]
    expect(block.locator(".versions code")).to_have_text(["old"])


def test_released_work_is_shown_whole_when_its_examples_have_gone(lesson, visit):
    released = json.loads(RELEASED.read_text("utf-8"))
    released["examples/1/ exercise ramp"]["code"] = "net = 2"
    for page in lesson(">>> import math"), visit(""), visit("work/"):
        keep(page, released)
        page.reload()
        codes = page.locator(".stray code")
        expect(codes).to_have_count(4)
        assert sorted(codes.all_text_contents()) == ["a = 10", "a = 20", "net = 1", "net = 2"]


def test_the_first_edit_asks_for_persistent_storage(lesson):
    page = lesson(">>> 1")
    page.evaluate("window.asked = 0; navigator.storage.persist = async () => ++asked; 0")
    for code in "ab":
        edit(blocks(page)[0], code)
    assert page.evaluate("asked") == 1


@pytest.mark.quick
def test_the_frozen_file_opens_whole_and_downloads_the_same(visit):
    sample, page = json.loads(FILE.read_text("utf-8")), visit("work/")
    expect(page.get_by_role("button", name="Download my work")).to_be_disabled()
    assert open_file(page, json.dumps(sample)) == f"Opened {len(sample['work'])} pieces of work."
    assert kept(page) == sample["work"]
    assert open_file(page, json.dumps(sample)).startswith("You already had")
    saved = download(page, sample["name"])
    assert saved.suggested_filename == "relusite-work-Zoë-Example.json"
    assert json.loads(Path(saved.path()).read_text("utf-8")) == sample


def answer(*kinks):
    return {"rows": [[kink, 1, 1] for kink in kinks], "offset": 0}


def test_opening_keeps_both_versions_of_everything(lesson):
    page = lesson(">>> 1", '<section id="puzzle-v"></section>')
    ours = {
        "examples/1/ 0 1": {"original": "1", "code": "ours", "undo": "reset"},
        "puzzles/1/v": {"page": "", "answer": answer(1), "solved": answer(1, 2)},
        "playground/work/a": {"version": 1, "link": "ours", "behind": 0},
    }
    theirs = {
        "examples/1/ 0 1": {"original": "1", "code": "theirs", "versions": ["aside"]},
        "puzzles/1/v": {"page": "", "answer": answer(3), "solved": answer(4)},
        "playground/work/a": {"version": 1, "link": "theirs", "behind": 0},
        "playground/work/b": ours["playground/work/a"],
    }
    keep(page, ours)
    assert "For 3, you had another version here" in open_file(page, theirs)
    assert shown(page) == ["ours"]
    expect(page.locator(".versions code")).to_have_text(["reset", "theirs", "aside"])
    now = kept(page)
    assert sorted(each["link"] for each in now.values() if "link" in each) == ["ours", "theirs"]
    assert now["puzzles/1/v"] == {"page": "", "answer": answer(1), "solved": answer(4)}
    assert now["other-answers/1/v"] == {"answers": [answer(3), answer(1, 2)]}
    open_file(page, theirs)
    assert kept(page) == now

    press(page, "Swap in answer 1")
    assert kept(page)["puzzles/1/v"]["answer"] == answer(3)
    assert kept(page)["other-answers/1/v"] == {"answers": [answer(1, 2), answer(1)]}


def test_a_bad_file_says_what_is_wrong_and_changes_nothing(lesson):
    page = lesson(">>> 1")
    edit(blocks(page)[0], "mine")
    before, start = kept(page), '{"format": "relusite-work", "version": '
    for content, message in [
        ("a,b", "<b>.json is not a file from"),
        ("null", "is not a file from"),
        (start, "cut short"),
        (start + "2}", "newer version"),
        (start + '1, "work": []}', "is damaged"),
        ('{"format": "relusite-network"}', "holds one network"),
        (" " * 20_000_001, "is over 20 MB"),
        ({}, "holds no work"),
        ({"theme": 1, "examples/1/ 0 1": {"original": "1", "code": 5}}, "Left out 2 pieces"),
        ({"puzzles/1/v": {"answer": {"rows": [["1"]], "offset": 0}}}, "Left out 1 piece"),
        ({"examples/1/ 0 1": {"original": "1", "code": "x" * 6_000_000}}, "would not store 1"),
    ]:
        assert message in open_file(page, content)
        assert kept(page) == before


def test_the_navigation_shows_what_is_solved(visit, site):
    pages = json.loads((site / "tasks.json").read_text("utf-8"))
    address, tasks = next((k, each["tasks"]) for k, each in pages.items() if each["tasks"][1:])
    records = {}
    for task in tasks:
        if task["kind"] == "puzzle":
            records[f"puzzles/1/{task['name']}"] = {"answer": answer(), "solved": answer()}
        else:
            records[f"examples/1/{address} exercise {task['name']}"] = {
                "original": "",
                "solved": "",
            }
    page = visit("work/")
    link = page.locator(f'#site-contents a[data-page="{address}"]')
    open_file(page, dict(list(records.items())[:1]))
    expect(link.locator(".progress")).to_have_text(f"1/{len(tasks)} solved")
    expect(link).not_to_contain_class("solved")
    open_file(page, records)
    expect(link).to_contain_class("solved")
    expect(page.locator(".tasks .solved")).to_have_count(len(tasks))
    press(page, "Clear my answers and edits")
    expect(link.locator(".progress")).to_be_empty()

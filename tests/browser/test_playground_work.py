"""The playground never loses a reader's work."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from docs.plugins.playground.links import fragment
from relusite.constructions import xor
from tests.playing import (
    choose_task,
    equations,
    part,
    press,
    set_bias,
    settle,
    shows,
    train,
    upload,
)

pytestmark = pytest.mark.usefixtures("runtime")

LINK = fragment(xor(), title="From a lesson")


@pytest.fixture
def page(visit):
    """A tab with some of the reader's own work in it."""
    page = choose_task(visit("playground/"), "Diamond")
    set_bias(page, "0.125")
    return page


def new_tab(page, url):
    tab = page.context.new_page()
    tab.goto(url)
    return tab


def has_bias(page, text):
    expect(equations(page)).to_contain_text(f"h₄ + {text}")


def kept(page):
    part(page, "task").click()
    return part(page, "shelf").locator("li")


def test_work_outlasts_a_reload_with_undo_and_a_closed_tab(page, url):
    page.reload()
    has_bias(page, "0.125")
    expect(part(page, "undo")).to_be_disabled()
    set_bias(page, "0.25")
    page.keyboard.press("Control+z")
    has_bias(page, "0.125")
    press(page, "Redo")
    has_bias(page, "0.25")
    page.close()
    tab = new_tab(page, f"{url}playground/")
    has_bias(tab, "0.25")
    expect(kept(tab)).to_have_count(1)


def test_a_reload_during_training_comes_back_to_the_step_on_show(page):
    page.evaluate("""addEventListener('pagehide', () => sessionStorage.shown = JSON.stringify(
        ['steps', 'formula'].map(name => document.getElementById('pg-' + name).textContent)))""")
    train(page, 40)
    page.reload()
    steps, formula = json.loads(page.evaluate("sessionStorage.shown"))
    expect(part(page, "steps")).to_have_text(steps)
    expect(equations(page)).to_have_text(formula)


def test_a_link_leaves_the_readers_work_alone(page, url):
    page.close()
    tab = new_tab(page, f"{url}playground/{LINK}")
    shows(tab, "title", "From a lesson")
    tab.goto(f"{url}reference/formats/")
    tab.goto(f"{url}playground/")
    shows(tab, "title", "From a lesson")
    set_bias(tab, "0.75")

    other = new_tab(page, f"{url}playground/{LINK}")
    press(other, "Undo")
    expect(equations(other)).to_contain_text("2 h₂ + 0.75")
    expect(other).to_have_url(f"{url}playground/")
    kept(other).get_by_text("Diamond").click()
    has_bias(other, "0.125")
    expect(kept(other)).to_have_count(2)


def test_two_tabs_keep_their_own_work(page, url):
    other = new_tab(page, f"{url}playground/")
    has_bias(other, "0.125")
    set_bias(other, "0.25")
    page.wait_for_function("Object.keys(localStorage).filter(k => /work/.test(k)).length === 2")
    set_bias(page, "0.375")
    for tab, bias in [(other, "0.25"), (page, "0.375")]:
        tab.reload()
        has_bias(tab, bias)
    entries = kept(page)
    expect(entries).to_have_count(2)
    other.close()
    for label, count in [("Remove", 1), ("Bring back", 2)]:
        press(page, label)
        assert (
            page.evaluate("Object.keys(localStorage).filter(k => /work/.test(k)).length") == count
        )


def test_work_outlasts_python(page):
    stop = "import('../plugins/runtime/python.js').then(python => python.stopPython('It broke.'))"
    page.evaluate(stop)  # while it is idle
    press(page, "Add a unit in layer 1")
    expect(equations(page)).to_contain_text("h₅ =")
    has_bias(page, "0.125")
    train(page, 30)
    # Between two frames Python is idle again, so stop it just as it is sent the next steps.
    page.evaluate(f"""() => {{
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (message) {{
            if (!message.details.includes('"action":"train"')) return post.call(this, message);
            Worker.prototype.postMessage = post;
            {stop};
        }};
    }}""")
    shows(page, "message", "again")
    if part(page, "train").text_content() == "Pause":
        press(page, "Pause")
    settle(page)
    assert int(part(page, "steps").text_content()) >= 30
    shows(page, "title", "Diamond")


def test_the_reader_is_told_when_work_cannot_be_kept(page):
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    set_bias(page, "0.5")
    shows(page, "message", "Copy a link")


@pytest.mark.quick
def test_work_kept_in_version_1_opens(visit, url):
    """The file was written by the first release that kept work. Never edit it."""
    sample = json.loads(Path(__file__).with_name("kept-playground-version-1.json").read_text())
    page = visit("reference/formats/")
    for key, record in sample.items():
        name = f"relusite /{url.split('/', 3)[3]} {key}"
        page.evaluate(
            "([key, text]) => localStorage.setItem(key, text)", [name, json.dumps(record)]
        )
    page.goto(f"{url}playground/")
    shows(page, "title", "pets.csv")
    expect(part(page, "steps")).to_have_text("25")
    shows(page, "key", "hen")


@pytest.mark.parametrize("way_back, records", [("Cancel", 1), ("Undo", 2), ("Task", 2)])
def test_the_next_visit_opens_the_work_that_was_last_on_show(page, url, way_back, records):
    upload(page, "1,2\n3,5")
    shows(page, "read", "2 points")
    if way_back == "Task":
        kept(page).get_by_text("Diamond").click()
    else:
        press(page, way_back)
    shows(page, "title", "Diamond")
    page.close()
    tab = new_tab(page, f"{url}playground/")
    has_bias(tab, "0.125")
    expect(kept(tab)).to_have_count(records)


def test_work_that_version_0_kept_in_the_tab_opens_and_is_kept(visit, url):
    link = (Path(__file__).parents[1] / "plugins/playground/link-version-1.txt").read_text()
    page = visit("reference/formats/")
    key = f"/{url.split('/', 3)[3]}playground/ state"
    page.evaluate("([key, text]) => sessionStorage.setItem(key, text)", [key, link.strip()])
    page.goto(f"{url}playground/")
    shows(page, "title", "Shared link")
    expect(kept(page)).to_have_count(1)


def test_back_after_help_does_not_open_a_link_over_the_changes_to_it(visit, url):
    page = visit("reference/formats/")
    page.goto(f"{url}playground/{LINK}")
    part(page, "help").click()
    expect(page.locator("#how-to-use-it")).to_be_in_viewport()
    set_bias(page, "0.75")
    page.go_back()
    expect(page).to_have_url(f"{url}reference/formats/")
    page.go_forward()
    expect(equations(page)).to_contain_text("2 h₂ + 0.75")


def records(page):
    return page.evaluate("Object.keys(localStorage).filter(k => /playground.work/.test(k)).length")


def test_a_tab_that_only_looks_adds_no_work_until_it_changes_some(page, url):
    other = new_tab(page, f"{url}playground/")
    has_bias(other, "0.125")
    other.evaluate("addEventListener('storage', () => { window.told = true; })")
    set_bias(page, "0.25")
    other.wait_for_function("window.told")
    other.reload()
    has_bias(other, "0.125")
    assert records(other) == 1
    set_bias(other, "0.375")
    assert records(other) == 2
    page.reload()
    has_bias(page, "0.25")


def test_no_two_lines_in_the_list_of_work_read_alike(visit, url):
    page = visit("reference/formats/")
    for bias in ("0.25", "0.75"):  # with no points, there is no loss to tell them apart
        page.goto(f"{url}reference/formats/")
        page.goto(f"{url}playground/{LINK}")
        set_bias(page, bias)
    wanted = ["From a lesson, version 2", "From a lesson, version 1"]
    expect(kept(page).locator("b")).to_have_text(wanted)
    page.get_by_text(wanted[1]).click()
    expect(equations(page)).to_contain_text("2 h₂ + 0.25")

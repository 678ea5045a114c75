import re

import pytest
from playwright.sync_api import expect

from relusite import Network
from relusite.constructions import xor
from relusite.interactive.playground import links
from relusite.interactive.playground.presets import PRESETS

pytestmark = pytest.mark.usefixtures("runtime")


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def shows(page, part, text):
    expect(page.locator(f"#pg-{part}")).to_contain_text(text)


def upload(page, part, text):
    file = {"name": "mine.txt", "mimeType": "text/plain", "buffer": text.encode()}
    page.locator(f"#pg-{part}-file").set_input_files(file)


def pixel(page, x, y):
    page.locator("#pg-picture").scroll_into_view_if_needed()
    box = page.locator("#pg-picture").bounding_box()
    return box["x"] + box["width"] * (2 + x) / 4, box["y"] + box["height"] * (2 - y) / 4


def diamond(visit, *size, **options):
    page = visit("playground/", *size, **options)
    page.get_by_label("Preset").select_option("Diamond (lesson 3)")
    shows(page, "summary", "9 regions, 4 boundary segments")
    return page


def test_a_picture_shows_until_python_loads_and_a_failure_can_be_retried(visit, url):
    page = visit("", errors_expected=True)
    page.context.route("**/*.wasm", lambda route: route.abort())
    page.goto(f"{url}playground/")
    shows(page, "message", "did not load")
    expect(page.locator("#figure-waiting svg")).to_be_visible()
    page.context.unroute("**/*.wasm")
    press(page, "Retry")
    expect(page.locator("#pg-picture")).to_be_visible()
    expect(page.locator("#figure-waiting")).to_be_hidden()


def test_train_pause_step_and_replay(visit):
    page = diamond(visit)
    press(page, "Train")
    expect(page.locator("#pg-steps")).to_have_text(re.compile(r"\d\d"))
    press(page, "Pause")
    press(page, "Step")
    expect(page.locator("#pg-steps")).to_have_text(re.compile(r"[16]$"))
    steps, formula = (page.locator(f"#pg-{name}").text_content() for name in ("steps", "formula"))
    assert "f = h₁ + h₂" not in formula
    assert page.locator("#pg-validation-curve").get_attribute("d").count(" ") > 4
    page.evaluate("""() => new MutationObserver(changes => {
        window.rewound ||= changes.some(change => change.addedNodes[0].data === '0');
    }).observe(document.getElementById('pg-steps'), {childList: true})""")
    press(page, "Replay")
    page.wait_for_function("window.rewound")
    expect(page.locator("#pg-steps")).to_have_text(steps)
    assert page.locator("#pg-formula").text_content() == formula


def test_editing_by_mouse_and_keyboard(visit):
    page = diamond(visit)
    page.get_by_label("Bias of f").fill("-0.5")
    page.keyboard.press("Enter")
    shows(page, "summary", "8 boundary segments")
    shows(page, "formula", "h₄ − 0.5")

    page.mouse.move(*pixel(page, 0.5, 0.5))
    page.mouse.down()
    page.mouse.move(*pixel(page, 0.25, 0.25), steps=4)
    page.mouse.up()
    shows(page, "formula", re.compile(r"ReLU\(x \+ y − 0\.(5|49|50)"))
    press(page, "Undo")
    shows(page, "formula", "ReLU(x + y − 1)")

    page.get_by_label("Line of h₁").press("ArrowRight")
    shows(page, "formula", "ReLU(x + y − 1.071)")
    page.keyboard.press("ArrowUp")
    shows(page, "formula", "ReLU(0.909 x + 1.083 y")
    press(page, "Undo")  # a run of key presses is one step
    shows(page, "formula", "ReLU(x + y − 1)")

    press(page, "Add a unit in layer 1")
    expect(page.locator("#pg-units svg")).to_have_count(5)
    page.keyboard.press("Enter")  # the button has kept the focus
    expect(page.locator("#pg-units svg")).to_have_count(6)
    press(page, "Add a layer")
    expect(page.locator("#pg-editor input")).to_have_count(6 * 3 + 6 * 7 + 7)
    press(page, "Remove a layer")
    press(page, "Remove a unit in layer 1")
    expect(page.locator("#pg-units svg")).to_have_count(5)


def test_work_survives_a_reload_and_a_preset_can_be_chosen_again(visit, url):
    page = visit(f"playground/#state={links.encode(PRESETS['Diamond (lesson 3)']())}")
    page.get_by_label("Bias of f").fill("-0.5")
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{url}playground/")
    page.reload()
    shows(page, "formula", "h₄ − 0.5")
    page.get_by_label("Preset").select_option("Diamond (lesson 3)")
    press(page, "Step")
    expect(page.get_by_label("Preset")).to_have_value("")


def test_touch_on_a_phone(visit):
    page = diamond(visit, 360, has_touch=True, color_scheme="dark")
    touch = page.context.new_cdp_session(page)
    for kind, place in [("Start", 0.5), ("Move", 0.3), ("Move", 0.1), ("End", None)]:
        points = [dict(zip("xy", pixel(page, place, place)))] if place else []
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    shows(page, "formula", re.compile(r"ReLU\(x \+ y − 0\.(2|19)"))
    page.get_by_label("Click the picture").tap()
    page.touchscreen.tap(*pixel(page, 1, 1))
    shows(page, "axes", "301 points")
    page.get_by_label("Preset").select_option("Overfit (lesson 9)")
    shows(page, "axes", "100 points")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    bias = page.get_by_label("Bias of f").bounding_box()  # the last of 13 in its row
    assert bias["x"] + bias["width"] <= 360
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(e => e.id)")
    assert len(ids) == len(set(ids))


def test_own_points_stay_in_the_browser_and_stay_text(visit):
    page = diamond(visit)
    page.requests.clear()
    upload(page, "points", "\ufeffPets\nx;y;kind\n1000,5;2;<img src=x>\n\n1003;4,5;dog\n")
    shows(page, "label0", "<img src=x>")
    shows(page, "axes", "2 points")
    upload(page, "points", "1,2\n3,four")
    shows(page, "message", "Row 2: 'four' is not a number")
    upload(page, "points", "1,2\n" * 300_000)
    shows(page, "message", "limit of 1 MB")
    shows(page, "axes", "2 points")
    upload(page, "points", "0,0\n1,1\n2,4")
    shows(page, "summary", "pieces")
    press(page, "Add point")
    shows(page, "axes", "4 points")
    assert page.requests == []


def test_sharing_and_exporting(visit, url):
    page = diamond(visit, permissions=["clipboard-read", "clipboard-write"])
    upload(page, "network", xor().to_json())
    shows(page, "formula", "f = h₁ − 2 h₂")
    with page.expect_download() as download:
        press(page, "Download network")
    assert Network.load(download.value.path()).to_json() == xor().to_json()

    press(page, "Copy as Python")
    shows(page, "message", "Copied the code")
    scope = {}
    exec(page.evaluate("navigator.clipboard.readText()"), scope)
    assert scope["net"].to_json() == xor().to_json()

    press(page, "Copy link, with points")
    shows(page, "message", "Copied the link")
    link = page.evaluate("navigator.clipboard.readText()")
    other = visit(link.removeprefix(url))
    shows(other, "formula", "f = h₁ − 2 h₂")
    other.goto(link[:-20])
    shows(other, "message", "damaged")
    shows(other, "formula", "f = h₁ − 2 h₂")

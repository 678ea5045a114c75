"""Lesson 12's pad, by mouse, finger and keys."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from docs.lessons.pen_strokes import pad_network
from docs.plugins.pad.drawing import BAR
from docs.plugins.pad.picture import picture
from relusite.handwriting import softmax
from tests.lessons.drawings import drawings

LESSON = "lessons/12-digits/"


def open_pad(visit, *size, **options):
    page = visit(LESSON, *size, **options)
    figure = page.locator("#figure-pad")
    expect(figure.locator("[data-hint]")).to_contain_text(re.compile("draw a digit", re.I))
    return page, figure


def on_screen(figure, points):
    """Take points from 0 to 100 to a square in the middle of the pad."""
    box = figure.locator("[data-paper]").bounding_box()
    corner = [box["x"] + (box["width"] - box["height"]) / 2, box["y"]]
    return corner + np.array(points) * box["height"] / 100


def by_mouse(page, points, lift=True):
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point)
    if lift:
        page.mouse.up()


def by_finger(page, points):
    session = page.context.new_cdp_session(page)
    for k, (x, y) in enumerate(points.tolist()):
        touch = {"type": "touchMove" if k else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        session.send("Input.dispatchTouchEvent", touch)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def values(figure, part, attribute):
    script = "(all, name) => all.map((each) => Number(each.getAttribute(name)))"
    return np.array(figure.locator(f"[data-{part}]").evaluate_all(script, attribute))


def press(figure, name):
    figure.get_by_role("button", name=name, exact=True).click()


@pytest.mark.quick
def test_it_reads_a_digit_while_it_is_drawn_and_loads_no_python(visit):
    page, figure = open_pad(visit)
    by_mouse(page, on_screen(figure, [(20, 20), (50, 20), (40, 40), (30, 70)]), lift=False)
    expect(figure.locator("output")).to_contain_text("It reads 7")
    assert not [request.url for request in page.requests if re.search("wasm|pyodide", request.url)]


def test_the_script_makes_the_same_pictures_as_python(visit, url):
    page, _ = open_pad(visit)
    cases = [[stroke.tolist() for stroke in strokes] for strokes in drawings(100, seed=2)[0]]
    cases += [
        [[[5, 5]]],
        [[[5, 5], [5, 5]]],
        [[[0, 5], [9, 5]]],
        [[[0, 0]], [[3, 8], [3, 8], [4, 9]]],
    ]
    script = "async ([url, cases]) => cases.map((await import(url)).picture)"
    found = page.evaluate(script, [f"{url}plugins/pad/picture.js", cases])
    wanted = [picture([np.array(stroke) for stroke in strokes]) for strokes in cases]
    assert np.array(found) == pytest.approx(np.array(wanted), abs=1e-6)


def test_it_shows_the_networks_own_units_and_chances(visit):
    page, figure = open_pad(visit)
    for strokes, digit in zip(*drawings(10, seed=3)):
        press(figure, "Clear")
        for stroke in strokes:
            by_mouse(page, on_screen(figure, stroke))
        expect(figure.locator("output")).to_contain_text(f"It reads {digit},")
        pixels = picture(strokes)
        *hidden, (scores, _) = pad_network().trace([pixels])
        sums = np.hstack([layer.sums[0] for layer in hidden])
        lit, clear_cut = values(figure, "cell", "fill-opacity") > 0, np.abs(sums) > 0.1
        assert values(figure, "pixel", "fill-opacity") == pytest.approx(pixels, abs=0.05)
        assert (lit == (sums > 0))[clear_cut].all()
        assert values(figure, "chance", "width") / BAR == pytest.approx(
            softmax(scores)[0], abs=0.05
        )


def test_the_still_says_what_the_script_says(visit):
    still = visit(LESSON, java_script_enabled=False).locator("#figure-pad output")
    expect(open_pad(visit)[1].locator("output")).to_have_text(still.text_content())


def test_closing_a_3_makes_an_8_and_undo_brings_back_each_step(visit):
    page, figure = open_pad(visit)
    readout = figure.locator("output")
    right = np.array(
        [(38, 20), (52, 15), (65, 25), (62, 42), (48, 50), (66, 60), (67, 78), (50, 86)]
    )
    by_mouse(page, on_screen(figure, [*right, (35, 80)]))
    expect(readout).to_contain_text("It reads 3")
    by_mouse(page, on_screen(figure, right[1:] * [-1, 1] + [100, 0]))
    expect(readout).to_contain_text("It reads 8")
    press(figure, "Sample 5")
    expect(readout).to_contain_text("It reads 5")
    press(figure, "Clear")
    expect(readout).to_have_text("The pad is empty.")
    for digit in (5, 8, 3):
        press(figure, "Undo")
        expect(readout).to_contain_text(f"It reads {digit}")


def test_the_keys_draw(visit):
    page, figure = open_pad(visit)
    figure.get_by_role("button", name="Keyboard pen").focus()
    for key in [
        "Space",
        *["ArrowRight"] * 4,
        *["ArrowDown", "ArrowDown", "ArrowLeft"] * 3,
        "Space",
    ]:
        page.keyboard.press(key)
    expect(figure.locator("output")).to_contain_text("It reads 7")
    drawn = figure.locator("[data-ink]").get_attribute("d")
    page.keyboard.press("ArrowUp")  # with the pen lifted
    expect(figure.locator("[data-ink]")).to_have_attribute("d", drawn)


def test_a_finger_scrolls_past_until_it_has_tapped_the_pad(visit):
    page, figure = open_pad(visit, 360, is_mobile=True, has_touch=True)
    ink, line = figure.locator("[data-ink]"), np.linspace((50, 85), (50, 20), 8)
    sample = ink.get_attribute("d")
    by_finger(page, on_screen(figure, line))
    page.wait_for_function("scrollY > 0")
    expect(ink).to_have_attribute("d", sample)

    page, figure = open_pad(visit, 360, is_mobile=True, has_touch=True)
    figure.locator("[data-paper]").tap()
    expect(figure.locator("output")).to_have_text("The pad is empty.")
    scrolled = page.evaluate("scrollY")
    by_finger(page, on_screen(figure, line))
    expect(figure.locator("output")).to_contain_text("It reads 1")
    assert page.evaluate("scrollY") == scrolled

    page.evaluate("scrollTo(0, 2000)")
    expect(figure.locator("[data-hint]")).to_contain_text("Tap here")

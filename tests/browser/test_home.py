import numpy as np
import pytest
from playwright.sync_api import expect

from tests.projects import PAGES, address

POINTS = "lines => lines.map(line => [...line.points].map(point => [point.x, point.y]))"


def graphs(page):
    """Return the corners of the sum, and of each ramp."""
    total, *ramps = page.locator("[data-sum], [data-ramp]").evaluate_all(POINTS)
    return np.array(total), np.array(ramps)


def assert_the_ramps_add_up(page):
    total, ramps = graphs(page)
    added = sum(np.interp(total[:, 0], *ramp.T) for ramp in ramps)
    assert np.ptp(total[:, 1] - added) < 0.01


def swipe(page, x, y, down):
    session = page.context.new_cdp_session(page)
    for step in range(7):
        kind = "touchMove" if step else "touchStart"
        finger = {"x": x, "y": y + down * step / 6}
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.quick
def test_a_phone_s_first_screen_has_the_answer_and_a_dot_to_drag(visit):
    page = visit("", 360, is_mobile=True, has_touch=True)
    page.set_viewport_size({"width": 360, "height": 640})
    expect(page.get_by_role("heading", level=1)).to_have_text("Why is ReLU non-linear?")
    expect(page.get_by_role("button", name="Remove the kinks")).to_be_in_viewport(ratio=1)
    dot = page.get_by_role("slider", name="dot 3")
    x, y = centre(dot)
    swipe(page, x, y, 90)
    assert centre(dot) == pytest.approx((x, y + 90), abs=2)
    assert page.evaluate("scrollY") == 0
    assert_the_ramps_add_up(page)

    before, _ = graphs(page)
    swipe(page, x + 130, y, -120)  # on the picture, and off every dot
    page.wait_for_function("scrollY > 50")
    assert (graphs(page)[0] == before).all()


def test_the_script_draws_the_network_that_the_package_built(visit):
    built, drawn = (graphs(visit("", java_script_enabled=on)) for on in (False, True))
    assert drawn[0] == pytest.approx(built[0], abs=0.2)
    assert drawn[1] == pytest.approx(built[1], abs=2)  # the page's corners are rounded to 0.1


def test_keys_move_a_dot_but_never_past_its_neighbour(visit):
    page = visit("")
    before, _ = graphs(page)
    for key in ["ArrowUp", *["ArrowRight"] * 12]:
        page.get_by_role("slider", name="dot 2").press(key)
    after, _ = graphs(page)
    assert before[2, 0] < after[2, 0] < after[3, 0] and after[2, 1] < before[2, 1]
    assert np.delete(after, 2, axis=0) == pytest.approx(np.delete(before, 2, axis=0), abs=0.01)
    assert_the_ramps_add_up(page)


def test_without_kinks_the_sum_is_a_line(visit):
    page = visit("", reduced_motion="reduce")
    before, _ = graphs(page)
    page.get_by_role("button", name="Remove the kinks").click()
    expect(page.locator("#figure-ramps output")).to_have_text("Lines add up to a line.")
    total, _ = graphs(page)
    assert np.ptp(np.diff(total[:, 1]) / np.diff(total[:, 0])) < 1e-4
    assert_the_ramps_add_up(page)
    page.get_by_role("button", name="Put them back").click()
    expect(page.locator("#figure-ramps output")).to_have_text("Drag any dot.")
    assert (graphs(page)[0] == before).all()


def test_every_lesson_has_a_card_with_a_picture_of_its_own(visit):
    cards = visit("").locator(".course .page-card")
    lessons = [address(page) for page in PAGES if page.startswith("lessons/")]
    assert [card.get_attribute("href") for card in cards.all()] == lessons
    assert len({picture.inner_html() for picture in cards.locator(".picture > svg").all()}) == len(
        lessons
    )

import json
import math
import re
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from docs.plugins.playground import links
from docs.plugins.puzzles import judging
from relusite import regions
from tests.levels import LEVELS, level

SAMPLE = json.loads(Path(__file__).with_name("puzzles-version-1.json").read_text())
PHONE = {"width": 360, "is_mobile": True, "has_touch": True}
STORAGE = "(await import('../plugins/work/storage.js'))"
ON_SCREEN = """(svg, [x, y]) => {
    const { box: [[x0, x1], [y0, y1]], area: [l, t, r, b] } = JSON.parse(svg.dataset.frame);
    const [across, up] = [(x - x0) / (x1 - x0), (y - y0) / (y1 - y0)];
    const place = new DOMPoint(l + across * (r - l), b + up * (t - b));
    const found = place.matrixTransform(svg.getScreenCTM());
    return [found.x, found.y];
}"""


class Player:
    """Plays the level on show, with a finger on a phone and otherwise with a mouse."""

    def __init__(self, page, touch):
        self.page, self.level = page, page.locator(".puzzle.current")
        self.finger = page.context.new_cdp_session(page) if touch else None
        self.score = self.level.locator(".puzzle-score > b")
        self.success = self.level.locator(".puzzle-success")
        expect(self.score).to_be_visible()

    def press(self, name):
        button = self.level.get_by_role("button", name=name, exact=True)
        button.tap() if self.finger else button.click()

    def knob(self, name):
        return self.level.get_by_role("slider", name=name)

    def centre(self, name):
        box = self.knob(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def place(self, point):
        return self.level.locator("svg").first.evaluate(ON_SCREEN, list(point))

    def stroke(self, start, end, release=True):
        first, *rest = np.linspace(start, end, 7).tolist()
        if self.finger:
            self.touch("touchStart", first)
            for place in rest:
                self.touch("touchMove", place)
            self.touch("touchEnd")
            return
        self.page.mouse.move(*first)
        self.page.mouse.down()
        self.page.mouse.move(*rest[-1], steps=3)
        if release:
            self.page.mouse.up()

    def touch(self, kind, *places):
        points = [{"x": x, "y": y} for x, y in places]
        self.finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def drag(self, name, point, **options):
        self.stroke(self.centre(name), self.place(point), **options)

    def kept(self):
        key = "puzzles/1/" + self.level.get_attribute("id").removeprefix("puzzle-")
        return self.page.evaluate(f"async key => {STORAGE}.recall(key)", key)

    def copied(self, button):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.press(button)
        expect(self.level.locator(".puzzle-share")).to_contain_text("copied")
        return self.page.evaluate("navigator.clipboard.readText()")


@pytest.fixture
def play(visit):
    def start(name, **options):
        address = name if name.startswith("#") else f"#puzzle-level-{name}"
        page = visit(f"puzzles/{address}", reduced_motion="reduce", **options)
        return Player(page, touch="has_touch" in options)

    return start


@pytest.mark.parametrize(
    "device", [pytest.param(PHONE, marks=pytest.mark.quick), {}], ids=["touch", "mouse"]
)
def test_a_v_is_built_by_dragging(play, device):
    player = play("v", **device)
    player.drag("Unit 1 kink", (0.07, 0))
    player.drag("Unit 1 arm", (1, 1.06))
    expect(player.score).to_have_text("Largest gap 2, at x = −2")
    player.press("Add a unit")
    player.drag("Unit 2 kink", (0, 0))
    player.drag("Unit 2 arm", (-1, 1))
    expect(player.success).to_contain_text("Solved, at par!")
    expect(player.level.locator(".puzzle-formula")).to_have_text("y = ReLU(x) + ReLU(−x)")
    v = {"rows": [[0, 1, 1], [0, -1, 1]], "offset": 0}
    assert player.kept() == {"page": "puzzles/", "answer": v, "solved": v}
    fetched = " ".join(request.url for request in player.page.requests)
    assert "ramps.js" in fetched and not re.search("pyodide|worker|fence.js|pixels.js", fetched)


def test_the_keyboard_alone_solves_a_level_and_the_score_is_spoken(play):
    player = play("mirror")
    player.page.get_by_role("button", name="Next level").first.focus()
    for key in ["Tab", *["ArrowRight"] * 4]:
        player.page.keyboard.press(key)
    spoken = player.level.locator("p[role=status]")
    expect(spoken).to_have_text("Largest gap 1.5, at x = −2.")
    player.page.keyboard.press("Enter")
    expect(spoken).to_contain_text("No gap anywhere. Solved!")
    expect(player.knob("kink")).to_have_attribute("aria-valuetext", "kink 1, facing left")
    player.page.keyboard.press("Control+z")
    expect(player.success).to_be_hidden()


def test_the_score_follows_a_drag_which_is_one_step_to_undo(play):
    player = play("ramp")
    player.drag("Unit 1 arm", (0, 2), release=False)
    expect(player.score).to_have_text("Largest gap 4, at x = 2")
    assert player.kept() is None
    player.page.mouse.up()
    player.press("Undo")
    assert player.kept()["answer"] == level("ramp")["start"]


def test_a_finger_builds_a_hexagon(play):
    player = play("hexagon", **PHONE)
    for k, angle in enumerate(np.radians([0, 120, 240]), 1):
        if k > 1:
            player.press("Add a unit")
            player.level.locator("svg").first.scroll_into_view_if_needed()
        player.drag(f"Unit {k} place", (0, 0))
        player.drag(f"Unit {k} direction", (np.cos(angle), np.sin(angle)))
    x, y = player.centre("Threshold")
    player.stroke((x, y), (x + 108, y))
    expect(player.score).to_have_text("All 72 points right")


def test_a_cut_is_dragged_in_the_hidden_space(play):
    player = play("bow-tie")
    player.drag("Cut place", (1, 1))
    player.drag("Cut direction", (1.4, 0.6))
    expect(player.success).to_be_visible()


@pytest.mark.parametrize("name", ["sunken-v", "square", "xor", "stencil", "fool"])
def test_a_swipe_scrolls_and_changes_nothing(play, name):
    player = play(name, **PHONE)
    start = player.centre("kink") if name == "sunken-v" else player.place((1.7, 1.5))
    before = player.page.evaluate("scrollY")
    player.stroke(start, (start[0] + 5, start[1] - 120))
    player.page.wait_for_function(f"scrollY > {before}")
    assert player.kept() is None


def test_pixels_are_painted_by_tap_stroke_and_key(play):
    player = play("stencil", **PHONE)
    player.page.touchscreen.tap(*player.place((4.5, 4.5)))
    expect(player.level.get_by_role("button", name="Row 5, column 5 +")).to_be_visible()
    player.press("− For 0")
    player.level.get_by_role("button", name="Row 8, column 1").focus()
    player.page.keyboard.press("ArrowRight")
    player.page.keyboard.press("Space")
    player.level.locator("svg").first.scroll_into_view_if_needed()
    player.stroke(player.place((0.5, 1.5)), player.place((3.5, 1.5)))
    expected = np.zeros((8, 8))
    expected[4, 4], expected[7, 1], expected[1, :4] = 1, -1, -1
    assert player.kept()["answer"]["rows"] == expected.tolist()


def test_a_brush_stops_at_the_budget(play):
    player = play("fool")
    for row in (0.5, 1.5):
        player.stroke(player.place((0.5, row)), player.place((7.5, row)))
    assert np.count_nonzero(player.kept()["answer"]["rows"]) == level("fool")["budget"]


def test_held_out_points_count_only_once_they_are_asked_for(play):
    player = play("held-out")
    for _ in range(20):
        player.knob("Lift").press("ArrowUp")
    player.press("Add a unit")
    for k, end in [(1, -0.5), (2, 1.5)]:
        player.drag(f"Unit {k} kink", (0.5, 0))
        player.drag(f"Unit {k} arm", (end, -1))
    expect(player.score).to_contain_text("On new points: ?")
    assert "solved" not in player.kept() and not player.level.locator(".held").count()
    player.press("Test it")
    expect(player.level.locator(".held")).to_have_count(40)
    assert player.kept()["solved"] == player.kept()["answer"]


def test_the_solution_plays_and_leaves_the_readers_work_alone(visit):
    player = Player(visit("puzzles/#puzzle-level-v"), touch=False)
    player.knob("kink").press("ArrowLeft")
    before, score = player.kept(), player.score.inner_text()
    player.press("Solution")
    expect(player.success).to_contain_text("back to back")
    expect(player.success).not_to_contain_text("Solved")
    player.press("Back to my answer")
    expect(player.score).to_have_text(score)
    assert player.kept() == before and "solved" not in before


def test_work_and_links_of_version_1_open(play):
    player = play("v")
    [(key, kept)] = SAMPLE["kept"].items()
    player.page.evaluate(f"async ([key, kept]) => {STORAGE}.remember(key, kept)", [key, kept])
    player.page.reload()
    expect(player.knob("arm")).to_have_attribute("aria-valuenow", "2")
    player.page.evaluate("link => { location.hash = link }", SAMPLE["link"])
    expect(player.score).to_have_text("No gap anywhere")
    player.press("Try it myself")
    assert player.kept() == kept
    player.press("My best answer")
    assert player.copied("Share my answer").endswith("puzzles/" + SAMPLE["link"])
    player.page.evaluate("link => { location.hash = link }", SAMPLE["challenge"])
    expect(player.level).to_contain_text("A bump")
    assert player.copied("Challenge a friend").endswith("puzzles/" + SAMPLE["challenge"])


def test_a_bad_link_says_what_is_wrong(play):
    player = play("v")
    for link, message in [
        ("#play=2.level-v", "format version 2"),
        ("#play=1.<b>nothing", "no puzzle called"),
        (SAMPLE["link"][:-9], "damaged"),
        (SAMPLE["link"].replace("level-v", "level-ramp"), "does not fit"),
    ]:
        player.page.evaluate("link => { location.hash = link }", link)
        expect(player.level.get_by_role("alert").first).to_contain_text(message)
    assert player.kept() is None


def test_the_game_goes_on_from_the_first_level_not_solved(visit):
    player = Player(visit("puzzles/"), touch=False)
    player.drag("kink", (0, 0))
    player.drag("arm", (1, 1))
    player.press("Next level")
    expect(player.page.locator(".puzzle:visible")).to_have_id("puzzle-level-mirror")
    player.page.go_back()
    expect(player.success).to_be_visible()
    player.page.reload()
    player.page.get_by_role("button", name=f"Level 2 of {len(LEVELS)} · 1 solved").click()
    expect(player.page.get_by_role("link", name="1. One ramp")).to_contain_text("Par")
    player.page.get_by_role("link", name="A wave").click()
    expect(player.level).to_contain_text("sine")


@pytest.mark.parametrize("name", ["sunken-v", "held-out", "hexagon", "bow-tie", "stencil"])
def test_the_playground_and_python_get_the_same_network(play, name):
    player, puzzle = play(name), level(name)
    if name != "stencil":
        link = player.level.get_by_role("link", name="Open in the playground")
        expect(link).to_be_visible()
        before = link.get_attribute("href")
    player.press("Solution")
    scope = {}
    exec(player.copied("Copy as Python"), scope)
    nets = [scope["net"]]
    if name != "stencil":
        expect(link).not_to_have_attribute("href", before)
        nets.append(links.decode(link.get_attribute("href").partition("#state=")[2]).net)
    right = judging.network(puzzle, puzzle["solution"])
    points = np.random.default_rng(0).uniform(-2, 2, (50, right.inputs))
    for net in nets:
        np.testing.assert_allclose(net(points), right(points), atol=1e-8)


def test_another_tab_follows_and_can_undo(play):
    player = play("v")
    tab = player.page.context.new_page()
    tab.goto(player.page.url)
    other = Player(tab, touch=False)
    player.press("Add a unit")
    expect(other.knob("Unit 2 kink")).to_be_visible()
    other.press("Undo")
    expect(player.knob("Unit 2 kink")).to_be_hidden()


def test_crowded_knobs_stand_apart(play):
    player = play("hundredth", **PHONE)
    kept = {"page": "puzzles/", "answer": level("hundredth")["solution"]}
    keep = f"async kept => {STORAGE}.remember('puzzles/1/level-hundredth', kept)"
    player.page.evaluate(keep, kept)
    player.page.reload()
    places = [player.centre(f"Unit {k} {part}") for k in range(1, 5) for part in ("kink", "arm")]
    assert min(math.dist(*pair) for pair in combinations(places, 2)) > 20


def test_a_lessons_puzzle_is_kept_and_shared_under_its_page(visit, url):
    page = visit("lessons/02-absolute-value/", permissions=["clipboard-read", "clipboard-write"])
    puzzle = page.locator(".puzzle").last
    puzzle.get_by_role("button", name="Add a unit").click()
    formula = puzzle.locator(".puzzle-formula").inner_text()
    kept = page.evaluate("Object.entries(localStorage).find(([key]) => key.includes('puzzles/1'))")
    assert json.loads(kept[1])["page"] == "lessons/02-absolute-value/"
    puzzle.get_by_role("button", name="Share my answer").click()
    expect(puzzle).to_contain_text("Link copied")
    friend = visit(page.evaluate("navigator.clipboard.readText()").removeprefix(url))
    shown = friend.locator(".puzzle").last
    expect(shown.locator(".puzzle-formula")).to_have_text(formula)
    expect(shown).to_be_in_viewport()


def test_without_javascript_every_target_shows(visit):
    page = visit("puzzles/", java_script_enabled=False)
    expect(page.locator(".puzzle .marks:visible")).to_have_count(len(LEVELS) + 2)  # cuts have two
    expect(page.locator(".puzzle summary:visible")).to_have_count(2 * len(LEVELS))


def random_answers(puzzle, count, rng):
    """Yield the solution with some numbers moved by a step or drawn afresh, or a unit dropped."""
    limits = puzzle["limits"]

    def varied(value, limit, chance):
        low, high, step = limit
        if rng.random() >= chance:
            return value
        steps = rng.choice([-1, 1]) if rng.random() < 0.7 else rng.integers(-12, 13)
        return float(np.clip(round(value + steps * step, 9), low, high))

    for _ in range(count):
        chance = rng.choice([0.01, 0.1, 0.3, 1])
        rows = [
            [varied(*pair, chance) for pair in zip(row, limits["columns"])]
            for row in puzzle["solution"]["rows"]
            if rng.random() > chance / 10
        ]
        offset = varied(puzzle["solution"]["offset"], limits["offset"], chance)
        yield {"rows": rows, "offset": offset}


def test_the_script_and_the_library_reach_the_same_verdict(play):
    page, rng = play("ramp").page, np.random.default_rng(0)
    judge = """async ([name, answers]) => {
        const puzzle = JSON.parse(document.querySelector(`#puzzle-level-${name} script`).text);
        const { isAllowed } = await import("../plugins/puzzles/network.js");
        const script = puzzle.kind.replace("fit", "ramps");
        const { judge } = await import(`../plugins/puzzles/${script}.js`);
        const verdicts = JSON.parse(answers).map(
            (each) => isAllowed(puzzle, each) && judge(puzzle, each));
        return JSON.stringify([puzzle, verdicts.map((each) => [Boolean(each.solved), each.error])]);
    }"""
    for name in LEVELS:
        answers = list(random_answers(level(name), 150, rng))
        puzzle, verdicts = json.loads(page.evaluate(judge, [name, json.dumps(answers)]))
        assert {solved for solved, _ in verdicts} == {True, False}, name
        for answer, (solved, error) in zip(answers, verdicts):
            assert solved == judging.is_solved(puzzle, answer), (name, answer)
            if error is not None:
                assert error == pytest.approx(judging.error(puzzle, answer), abs=1e-9), name


def test_the_painted_class_has_the_librarys_area(play):
    page, puzzle = play("octagon").page, level("octagon")
    answers = list(random_answers(puzzle, 100, np.random.default_rng(1)))
    polygons = page.evaluate(
        """async ([box, answers]) => {
        const { classZero } = await import("../plugins/puzzles/fence.js");
        const { weights } = await import("../plugins/puzzles/lines.js");
        return answers.map(({ rows, offset }) =>
            classZero(box, rows.map((row) => weights(row, true)), offset));
    }""",
        [[list(ends) for ends in puzzle["box"]], answers],
    )
    for answer, polygon in zip(answers, polygons):
        x, y = np.reshape(polygon, (-1, 2)).T
        area = abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2
        tiling = regions(judging.network(puzzle, answer), puzzle["box"])
        assert area == pytest.approx(tiling.class_areas()[0], abs=1e-7)

"""Figures in the browser: the numbers on screen are the package's, by mouse, touch and keyboard.

Most tests use figures.md, a page with one figure of each kind, so that lessons are free to change.
"""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

from relusite import Network, leaky_relu, random_network
from relusite.constructions import absolute, diamond, tent
from tests.browsing import serve
from tests.projects import PAGES, ROOT, Project, address

HERE = Path(__file__).parent
MOVING = [
    page
    for page in PAGES
    if page.startswith(("index", "lessons/"))
    and "\n```python slider" in (ROOT / "docs" / page).read_text("utf-8")
]
PHONE = {"width": 360, "has_touch": True, "is_mobile": True}
DRAWN = """figure => [...figure.querySelectorAll('.panels :is(path, text, [data-handle])')].map(
    e => [e.getAttribute('d') ?? e.textContent, e.closest('[opacity]')?.getAttribute('opacity'),
          e.getAttribute('transform'), e.getAttribute('fill-opacity')].join(' '))"""


@pytest.fixture(scope="module")
def sample_url(browser, tmp_path_factory):
    text = (HERE / "figures.md").read_text("utf-8")
    project = Project.tiny(tmp_path_factory.mktemp("figures"), text)
    project.build()
    with serve(project.site) as base:
        yield base


@pytest.fixture
def sample(visit, sample_url):
    """Open figures.md, or an address beside it."""
    return lambda path="", **options: visit(path, base=sample_url, **options)


def ready(page, name):
    figure = page.locator(f"#figure-{name}")
    for skip in page.locator(f"#predict-{name}:not(.open) .skip").all():
        skip.click()
    figure.evaluate("figure => figure.scrollIntoView({block: 'center'})")
    expect(figure.locator(".slider")).to_have_attribute("data-ready", "")
    return figure


def numbers(text):
    return [float(n) for n in re.findall(r"-?\d+\.?\d*", text.replace("−", "-"))]


def set_to(figure, *values):
    for control, value in zip(figure.get_by_role("slider").all(), values):
        stops = numbers(control.get_attribute("data-stops"))
        control.fill(str(stops.index(pytest.approx(value))))
    expect(figure.locator(".slider b")).to_have_text([f"{x:g}".replace("-", "−") for x in values])


def setting(figure):
    return numbers(" ".join(figure.locator(".slider b").all_text_contents()))


def middle(element):
    box = element.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def swipe(page, start, way):
    session = page.context.new_cdp_session(page)
    for kind, share in [("Start", 0), *(("Move", k / 8) for k in range(1, 9)), ("End", None)]:
        points = [] if share is None else [dict(zip("xy", start + share * np.array(way)))]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


def hold(page, start, end):
    """Drag with the mouse, and leave its button down."""
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)


def frames_pass(page, count=20):
    wait = "async count => { while (count--) await new Promise(requestAnimationFrame) }"
    page.evaluate(wait, count)


def curve_on_screen(paths, x, y):
    """Return the corners of flat shapes in data units, from the limits of their axes."""
    view = numbers(paths.first.evaluate("path => path.ownerSVGElement.getAttribute('viewBox')"))
    text = " ".join(paths.evaluate_all("paths => paths.map(path => path.getAttribute('d'))"))
    shares = (np.reshape(numbers(text.replace("h0", "")), (-1, 2)) - view[:2]) / view[2:]
    return x[0] + shares[:, 0] * np.ptp(x), y[1] - shares[:, 1] * np.ptp(y)


@pytest.mark.parametrize("name, net", [("graph", absolute()), ("plane", diamond())])
def test_a_probe_shows_the_networks_own_values(sample, name, net):
    figure = ready(sample(), name)
    scattered = np.random.default_rng(0).integers(-100, 100, (8, 2)) / 50
    for point in np.array([[0, 0], [0.5, 0.5], [2, -2], *scattered])[:, : net.inputs]:
        set_to(figure, *point)
        values = np.concatenate([point, *(v[0] for _, v in net.trace([point]))])
        shown = numbers(" ".join(figure.locator("[data-value]").all_text_contents()))
        assert shown == pytest.approx(values.tolist(), abs=0.0051)
        dim = "parts => [...new Set(parts.map(part => Number(part.dataset.card)))].sort()"
        off = net.inputs + np.flatnonzero(values[net.inputs : -1] < 1e-9)
        assert figure.locator("[data-card]:not([opacity='1'])").evaluate_all(dim) == off.tolist()

        *formulas, result = figure.locator("output").text_content().split("\n")
        for formula in formulas:
            code = formula.split("=")[1].removesuffix("in this region").replace("−", "-")
            code = re.sub(r"·|(?<=\d) (?=[xy])", "*", code)
            assert eval(code, dict(zip("xy", point))) == pytest.approx(values[-1], abs=0.03)
        assert numbers(result) == [shown[-1], *net.classify([point])][: net.inputs]


def test_a_kink_belongs_to_the_piece_on_its_right(sample):
    figure = ready(sample(), "graph")
    set_to(figure, 0)
    expect(figure.locator("output")).to_contain_text("= x in this region")


def test_a_probe_reaches_a_thin_piece_and_keeps_a_small_value_from_zero(sample):
    figure = ready(sample(), "sliver")
    set_to(figure, 0.3)
    figure.get_by_role("slider").press("ArrowRight")
    expect(figure.locator("output")).to_contain_text("= 0.002 here")


def test_a_probes_numbers_fit_their_cards_and_are_never_faint(sample):
    figure = ready(sample(), "plane")
    set_to(figure, -0.48, -1.88)
    value = figure.locator("[data-value='0']").bounding_box()
    card = figure.locator(".panels > svg").last.locator("path[style*='fill:var(--paper)']").first
    assert value["width"] < 0.85 * card.bounding_box()["width"]
    expect(figure.locator("[opacity] text, text[opacity]")).to_have_count(0)


def test_the_probe_follows_the_mouse_and_the_keys(sample):
    page = sample()
    figure = ready(page, "plane")
    set_to(figure, 0, 0)
    handle = figure.locator("[data-handle]")
    centre, diamond_box = middle(handle), figure.locator("[data-region]").bounding_box()
    hold(page, centre, centre + diamond_box["width"] / 2 * np.array([-1.5, -1]))
    page.mouse.up()
    assert setting(figure) == pytest.approx([-1.5, 1], abs=0.06)
    before = middle(handle)
    figure.get_by_role("slider", name="x", exact=True).press("End")
    assert setting(figure)[0] == 2 and middle(handle)[0] > before[0] + 100


def test_a_finger_drags_the_probe_in_a_plane(sample):
    page = sample(**PHONE)
    figure = ready(page, "plane")
    top = page.evaluate("scrollY")
    swipe(page, middle(figure.locator("[data-handle]")), [-30, 80])
    x, y = setting(figure)
    assert x < 0.6 and y < -0.4 and page.evaluate("scrollY") == top


@pytest.mark.parametrize(
    "name, part",
    [
        ("graph", "[data-handle]"),
        ("graph", "input"),
        ("plane", "[data-region]"),
        ("additivity", ".handle + path"),
        ("bowl", ".panels"),
        ("bowl", "input"),
        ("unit", "input"),
    ],
)
def test_a_swipe_up_scrolls_and_changes_nothing_but_one_sideways_does(sample, name, part):
    page = sample(**PHONE)
    figure = ready(page, name)
    if name == "plane":  # away from the point, which a finger may drag in any direction
        set_to(figure, 1, 0.02)

    def state():
        return figure.evaluate(DRAWN), [e.input_value() for e in figure.locator("input").all()]

    before, top = state(), page.evaluate("scrollY")
    swipe(page, middle(figure.locator(part).first), [6, 120])
    page.wait_for_function(f"scrollY < {top}")
    frames_pass(page)
    assert state() == before
    ready(page, name)
    frames_pass(page)
    swipe(page, middle(figure.locator(part).first), [-70, 6])
    frames_pass(page)
    assert state()[0] != before[0]


def test_a_tap_sets_a_slider(sample):
    figure = ready(sample("figure-bowl.html", **PHONE), "bowl")
    figure.get_by_role("slider").tap()
    expect(figure.locator("output")).to_have_text("Ramps: 2.")


@pytest.mark.quick
def test_scrolling_past_a_lessons_slider_leaves_it_alone(visit):
    page = visit("lessons/01-not-linear/#figure-collapse", **PHONE)
    figure = ready(page, "collapse")
    before, top = setting(figure), page.evaluate("scrollY")
    swipe(page, middle(figure.get_by_role("slider")), [0, -120])
    page.wait_for_function(f"scrollY > {top}")
    assert setting(figure) == before
    figure.get_by_role("slider").press("Home")
    expect(figure.locator(".slider b")).to_have_text("0")


@pytest.mark.parametrize(
    "lesson, name, down, last",
    [("01-not-linear", "collapse", 110, "0"), ("02-absolute-value", "weight", 200, "−1")],
)
def test_a_finger_drags_a_handle_all_the_way_down_and_the_page_stays(
    visit, lesson, name, down, last
):
    page = visit(f"lessons/{lesson}/#figure-{name}", **PHONE)
    figure = ready(page, name)
    top = page.evaluate("scrollY")
    swipe(page, middle(figure.locator(".handle + path")), [0, down])
    expect(figure.locator(".slider b")).to_have_text(last)
    assert page.evaluate("scrollY") == top


@pytest.mark.parametrize("how", ["mouse", "keys", "finger"])
def test_a_surface_turns_and_is_reset(sample, how):
    page = sample(**PHONE) if how == "finger" else sample()
    figure = ready(page, "bowl")
    panels, label = figure.locator(".panels"), figure.locator("text", has_text="x")
    reset = figure.get_by_role("button", name="Reset view")
    expect(reset).to_be_hidden()
    before = float(label.get_attribute("x"))
    if how == "keys":
        panels.press("ArrowRight")
    elif how == "finger":
        swipe(page, middle(panels), [80, 0])
    else:
        hold(page, middle(panels), middle(panels) + [80, 0])
        page.mouse.up()
    expect(reset).to_be_visible()
    assert float(label.get_attribute("x")) > before  # the near side follows the hand
    reset.click()
    assert float(label.get_attribute("x")) == before
    expect(panels).to_be_focused()


def test_a_surface_fills_its_panel_from_any_side(sample):
    figure = ready(sample(), "bowl")
    for key in ["Shift", *["ArrowRight"] * 3, *["ArrowDown"] * 5]:
        figure.locator(".panels").press(key)
        drawn = figure.locator("[data-stage]").bounding_box()
        frame = figure.locator(".panels > svg").bounding_box()
        assert 0.8 < max(drawn[side] / frame[side] for side in ("width", "height")) < 1.02


def test_between_stops_the_readout_is_hidden_and_the_slider_then_snaps(sample):
    page = sample()
    figure = ready(page, "strip")
    slider, readout = figure.get_by_role("slider"), figure.locator("output")
    hold(page, middle(slider), middle(slider) + [0.17 * slider.bounding_box()["width"], 0])
    expect(figure.locator(".slider b")).to_have_text("2…3")
    expect(readout).to_be_hidden()
    page.mouse.up()
    expect(readout).to_be_visible()
    assert readout.text_content() == "6 units make 8 pieces." and setting(figure) == [3]
    for key in ("ArrowLeft", "ArrowLeft"):
        slider.press(key)
    expect(readout).to_have_text("2 units make 2 pieces.")


def test_a_handle_drags_a_blend_that_is_exact_between_its_keyframes(sample):
    page = sample()
    figure = ready(page, "bend")
    knob = figure.locator(".handle + path")
    set_to(figure, 1)
    top = middle(knob)
    set_to(figure, 0)
    hold(page, middle(knob), middle(knob) + 0.75 * (top - middle(knob)))
    x, y = curve_on_screen(figure.locator("[data-stage] path:first-child"), (-3, 3), (-2.6, 6.4))
    layers = [([[1]] * 4, [2, 0.8, -0.6, -1.8]), ([[2.5, -4.5, 4.5, -3.5]], [-2])]
    assert y == pytest.approx(Network(layers, activation=leaky_relu(0.25))(x)[:, 0], abs=0.02)
    page.mouse.up()
    expect(figure.locator("output")).to_have_text("Four kinks.")


def test_each_of_two_handles_drags_its_own_slider(sample):
    page = sample()
    figure = ready(page, "additivity")
    a, b = (middle(knob) for knob in figure.locator(".handle + path").all())
    one = np.array([(a[0] - b[0]) / 2.8, 0])
    hold(page, b, b + 1.6 * one)
    page.mouse.up()
    assert setting(figure) == [1.8, 0.6]
    assert numbers(figure.locator("output").text_content()) == [2.4, 2.4]
    hold(page, a, a - 2.2 * one)
    assert setting(figure) == [-0.4, 0.6]
    assert numbers(figure.locator("output").text_content()) == [0.6, 0.2]


@pytest.mark.parametrize("folds", [1, 3, 4])
def test_the_folded_strip_is_the_tent(sample, folds):
    figure = ready(sample(), "strip")
    set_to(figure, folds)
    x, y = curve_on_screen(figure.locator("[data-stage='1'] path"), (-0.02, 1.02), (-0.03, 1.03))
    assert y == pytest.approx(tent(folds)(x)[:, 0], abs=0.01)
    assert numbers(figure.locator("output").text_content()) == [2 * folds, 2**folds]


def test_the_folded_snowflake_has_one_cut(sample):
    figure = ready(sample(), "snowflake")
    for folds, corners in [(0, 16), (2, 5), (4, 2)]:
        set_to(figure, folds)
        cuts = figure.locator("[data-stage] path[style*='fill:none']")
        text = cuts.evaluate_all("all => all.map(path => path.getAttribute('d')).join()")
        points = np.reshape(numbers(text.replace("h0", "")), (-1, 2))
        assert len(np.unique(points, axis=0)) == corners


@pytest.mark.parametrize("name", MOVING)
def test_each_starts_as_its_still_picture_and_then_moves(visit, name):
    page = visit(address(name), reduced_motion="reduce")
    unscripted = visit(address(name), java_script_enabled=False)
    for each in unscripted.locator("figure:has(.slider)").all():
        figure = ready(page, each.get_attribute("id").removeprefix("figure-"))
        expect(figure.locator("output")).to_have_text(each.locator("output").text_content())
        now, still = (sorted(numbers(" ".join(f.evaluate(DRAWN)))) for f in (figure, each))
        assert now == pytest.approx(still, abs=1.01)
        for control in figure.get_by_role("slider").all():
            seen = []
            for key in ("Home", "End"):
                control.press(key)
                seen.append(figure.locator(".panels").inner_html())
            assert seen[0] != seen[1]
            control.press("Home")


def test_a_still_shows_its_setting(sample):
    figure = sample(java_script_enabled=False).locator("#figure-unit")
    assert figure.locator(".slider").inner_text().split()[:4] == ["Weight", "2", "Bias", "−1"]
    expect(figure.locator("input").first).to_be_hidden()


def test_tab_reaches_a_turning_picture_that_is_far_below(sample):
    page = sample()
    page.locator("#figure-strip .link").evaluate("link => link.focus({preventScroll: true})")
    page.keyboard.press("Tab")
    expect(page.locator("#figure-snowflake .panels")).to_be_focused()


def test_frames_load_only_near_the_screen(sample):
    page = sample()
    page.wait_for_load_state("networkidle")
    assert not [request for request in page.requests if "unit.json" in request.url]
    figure = ready(page, "unit")
    set_to(figure, -1, 1)
    expect(figure.locator("output")).to_have_text("The kink is at 1.")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_only_a_figure_that_asks_plays_itself_and_not_with_reduced_motion(sample, motion):
    page = sample(reduced_motion=motion)
    play = ready(page, "bowl").locator(".play button")
    frames_pass(page)
    assert play.text_content() == "Play"
    figure = ready(page, "count")
    play = figure.locator(".play button")
    if motion == "reduce":
        frames_pass(page)
        assert play.text_content() == "Play"
        play.click()
    expect(play).to_have_text("Pause")
    expect(play).to_have_text("Play")
    assert setting(figure) == [2]


def test_pause_and_a_key_both_stop_the_play_on_a_stop(sample):
    page = sample()
    figure = ready(page, "snowflake")
    play = figure.locator(".play button")
    for stop in (play.click, lambda: figure.get_by_role("slider").press("Home")):
        play.click()
        expect(figure.locator("output")).to_be_hidden()
        stop()
        expect(figure.locator(".slider b")).to_have_text(re.compile(r"^\d$"))
        frames_pass(page, 40)
        stopped = setting(figure)
        frames_pass(page, 60)
        assert setting(figure) == stopped and play.text_content() == "Play"


@pytest.mark.parametrize("name", ["unit", "strip"])
def test_the_download_is_the_frame_on_show(sample, name):
    page = sample(color_scheme="dark")
    figure = ready(page, name)
    set_to(figure, *{"unit": (1, 1), "strip": (1,)}[name])
    with page.expect_download() as saved:
        figure.get_by_text("SVG").click()
    text = saved.value.path().read_text("utf-8")
    paths = [path.get("d") for path in ElementTree.fromstring(text).findall(".//{*}path")]
    assert paths == figure.locator("path").evaluate_all("all => all.map(p => p.getAttribute('d'))")
    assert "var(" not in text and "#1c2330" in text


def test_no_download_loses_a_label(visit, site):
    page = visit("").context.new_page()
    outside = """svg => {
        document.body.innerHTML = svg;
        function cut(box, svg) {
            if (!svg) return false;
            const {x, y, width, height} = svg.viewBox.baseVal;
            const [low, high] = [[x, y], [x + width, y + height]].map(
                corner => new DOMPoint(...corner).matrixTransform(svg.getScreenCTM()));
            const out = box.left < low.x || box.right > high.x
                || box.top < low.y || box.bottom > high.y;
            const clips = getComputedStyle(svg).overflow !== "visible";
            return out && clips || cut(box, svg.ownerSVGElement);
        }
        return [...document.querySelectorAll("text")]
            .filter(text => cut(text.getBoundingClientRect(), text.ownerSVGElement))
            .map(text => text.textContent);
    }"""
    files = list(site.glob("figures/**/*.svg"))
    lost = {file.name: page.evaluate(outside, file.read_text("utf-8")) for file in files}
    assert page.evaluate(outside, '<svg viewBox="0 0 9 9"><text y="5">lost</text></svg>') == [
        "lost"
    ]
    assert files and not {name: labels for name, labels in lost.items() if labels}


@pytest.mark.parametrize("size", [(1280, 800), (1366, 650), (360, 740)])
@pytest.mark.parametrize("name", ["bowl", "plane", "still"])
def test_an_enlarged_figure_fills_the_window_and_fits_it(sample, name, size):
    page = sample(f"?large&utm_source=x#figure-{name}")
    page.set_viewport_size(dict(zip(("width", "height"), size)))
    expect(page.get_by_role("dialog")).to_be_visible()
    frames_pass(page, 3)
    for part in page.locator("dialog :is(.panels > svg, input, output, figcaption)").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    boxes = [panel.bounding_box() for panel in page.locator("dialog .panels > svg").all()]
    assert sum(box["width"] * box["height"] for box in boxes) > size[0] * size[1] / 3


def test_enlarge_holds_the_page_still_prints_alone_and_comes_back(sample):
    page = sample()
    figure = ready(page, "bowl")
    top = page.evaluate("scrollY")
    figure.get_by_role("button", name="Enlarge").click()
    set_to(figure, 1)
    page.mouse.wheel(0, 500)
    frames_pass(page)
    assert page.evaluate("scrollY") == top
    for label in ("Full screen", "Leave full screen"):
        page.get_by_role("button", name=label, exact=True).click()
    page.wait_for_function("() => !document.fullscreenElement")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1
    page.get_by_role("button", name="Close", exact=True).click()
    expect(figure.get_by_role("button", name="Enlarge")).to_be_focused()
    assert page.evaluate("scrollY") == top and setting(figure) == [1]


def test_closing_a_linked_figure_lands_on_it(sample):
    page = sample("?large#figure-bowl", **PHONE)
    page.get_by_role("button", name="Close", exact=True).tap()
    expect(page.locator("dialog.enlarged")).to_have_count(0)
    expect(page.locator("#figure-bowl")).to_be_in_viewport(ratio=0.95)


def test_a_link_carries_the_setting_and_the_view(sample, sample_url):
    figure = ready(sample(), "bowl")
    figure.get_by_role("button", name="Link to").click()
    set_to(figure, 3)
    figure.locator(".panels").press("ArrowLeft")
    link = figure.get_by_label("In its page").input_value()
    opened = ready(sample(link.removeprefix(sample_url)), "bowl")
    expect(opened.get_by_role("button", name="Reset view")).to_be_visible()
    assert opened.evaluate(DRAWN) == figure.evaluate(DRAWN)


def test_links_of_version_1_still_open(sample):
    links = json.loads((HERE / "figure-links-version-1.json").read_text("utf-8"))
    for link, stops in links.items():
        name = re.search(r"figure-\w+", link)[0]
        expect(sample(link).locator(f"#{name} .slider b")).to_have_text(stops)


@pytest.mark.parametrize("query", ["v=2&at=1", "v=1&at=9", "v=1&at=<b>", "v=1&at=1&view=a"])
def test_a_setting_that_does_not_fit_is_said_to_be_ignored(sample, query):
    figure = sample(f"?{query}#figure-bowl").locator("#figure-bowl")
    expect(figure).to_contain_text("does not fit the figure")
    assert setting(figure) == [4]


@pytest.mark.parametrize("path", ["figure-plane.html", "?large&utm_source=x#figure-plane"])
def test_an_embed_is_the_figure_alone_and_leaves_its_host_alone(sample, sample_url, path):
    page = sample("figure-still.html", width=360)
    page.set_content(
        f'<input autofocus><iframe style="width:100%;height:600px" src="{sample_url}{path}">'
        '</iframe><div style="height:2000px"></div>'
    )
    page.locator("input").focus()
    inside = page.frame_locator("iframe")
    back = inside.get_by_role("link", name="Figures · relusite")
    expect(back).to_be_in_viewport(ratio=0.99)
    assert back.evaluate("link => link.href") == f"{sample_url}#figure-plane"
    expect(inside.locator("figure")).to_have_count(1)
    expect(inside.locator(".slider")).to_have_attribute("data-ready", "")
    expect(page.locator("input")).to_be_focused()
    page.mouse.move(180, 300)
    page.mouse.wheel(0, 100)
    page.wait_for_function("() => scrollY > 0")
    set_to(inside.locator("figure"), 0, 0)
    expect(inside.locator("output")).to_contain_text("class 0")


@pytest.mark.parametrize("path", ["", "?large#predict-bend", "predict-bend.html"])
def test_nothing_shows_the_answer_until_the_pick_and_then_the_figure_plays(sample, path):
    page = sample(path)
    card, figure = page.locator("#predict-bend"), page.locator("#figure-bend")
    for _ in range(2):
        expect(figure.locator(".panels > svg")).to_be_visible()
        assert setting(figure) == [1] and figure.evaluate("figure => figure.inert")
        for part in figure.locator("figcaption, output, input").all():
            expect(part).to_be_hidden()
        assert "lines are lines" not in card.inner_text()
        card.get_by_role("button", name="A curve").click()
        expect(card.get_by_role("status")).to_have_text(
            "Not quite. Nothing here curves.", use_inner_text=True
        )
        expect(card.locator(".right")).to_contain_text("A straight line")
        expect(figure.locator("output")).to_have_text("No kink.")
        card.get_by_role("button", name="Ask again").click()


def test_a_question_keeps_a_still_back_until_it_is_skipped_or_linked_to(sample):
    page = sample()
    expect(page.locator("#figure-still")).to_be_hidden()
    page.locator("#predict-still").get_by_role("button", name="Skip").press("Enter")
    expect(page.locator("#figure-still")).to_be_visible()
    page = sample("#figure-still")
    expect(page.locator("#figure-still")).to_be_in_viewport()
    page.get_by_role("button", name="Ask again").click()
    expect(page.locator("#figure-still")).to_be_hidden()


def test_a_question_works_in_print_and_without_javascript(sample):
    page = sample(java_script_enabled=False)
    card, figure = page.locator("#predict-bend"), page.locator("#figure-bend")
    answer = "The answer is B. Sums of lines are lines."
    assert answer not in card.inner_text() and not figure.is_visible()
    page.emulate_media(media="print")
    assert answer in card.inner_text() and figure.is_visible()
    page.emulate_media(media="screen")
    card.get_by_text("Show the answer").click()
    assert answer in card.inner_text() and figure.locator("figcaption").is_visible()


def test_a_question_prints_its_figure_as_captioned_and_then_asks_again(sample):
    page = sample()
    label = page.locator("#figure-bend .slider b")
    expect(label).to_have_text("1")
    page.evaluate("""addEventListener("beforeprint", () => {
        window.printed = document.querySelector("#figure-bend output").textContent })""")
    page.pdf()
    assert page.evaluate("window.printed") == "No kink."
    expect(label).to_have_text("1")


def test_pointing_at_a_symbol_or_at_its_unit_lights_the_other(sample):
    page = sample()
    first, second = page.locator("p [data-unit]").all()
    outlines = page.locator("#figure-graph path[style*='--unit'][style*='--paper']")
    cards = outlines.all()
    first.hover()
    expect(cards[0]).to_have_css("filter", re.compile("drop-shadow"))
    expect(cards[1]).to_have_css("opacity", "0.25")
    cards[1].hover(position={"x": 30, "y": 6})
    expect(second).not_to_have_css("box-shadow", "none")
    expect(first).to_have_css("box-shadow", "none")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_units_symbol_can_be_read(sample, scheme):
    colours = """paragraph => [1, 2, 3, 4, 5, 6].map(unit => {
        const symbol = paragraph.appendChild(document.createElement("span"));
        symbol.dataset.unit = unit;
        return getComputedStyle(symbol).color;
    })"""
    page = sample(color_scheme=scheme)
    paper = numbers(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    inks = [numbers(colour) for colour in page.locator("article p").first.evaluate(colours)]
    rgb = np.array([np.divide(paper, 255), *inks])
    linear = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    ground, *symbols = linear @ [0.2126, 0.7152, 0.0722] + 0.05  # as WCAG measures contrast
    assert len(set(symbols)) == 6
    assert min(max(each / ground, ground / each) for each in symbols) >= 4.5


def test_a_probe_through_many_inputs_shows_their_pixels_and_weights(sample):
    net = random_network([16, 6, 3], seed=1)
    corner, across, up = np.random.default_rng(0).uniform(0, 0.33, (3, 16))
    figure = ready(sample(), "pixels")
    ink = "all => all.map(p => p.getAttribute('fill-opacity') * (p.matches('[fill*=s0]') ? -1 : 1))"
    for x, y in [(0.03, 0.07), (0.62, 0.4), (0.95, 0.9)]:
        picture = corner + x * across + y * up
        set_to(figure, x, y)
        said = numbers(figure.locator("output").text_content())
        assert said == pytest.approx([net([picture]).max(), *net.classify([picture])], abs=0.006)
        assert figure.locator("[data-pixel]").evaluate_all(ink) == pytest.approx(picture, abs=0.006)
        stencil = figure.locator("[data-weight]").evaluate_all(ink)
        assert np.corrcoef(stencil, net.affine(picture)[0][2])[0, 1] > 0.98

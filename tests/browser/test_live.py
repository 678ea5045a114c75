"""Figures that move: the numbers on screen are the package's, by mouse, touch and keyboard."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

from docs.plugins.pages.parse import find
from relusite import Network, Plane, leaky_relu
from relusite.constructions import absolute, diamond, tent
from relusite.handwriting import digit_sets, learn_digits
from tests.browsing import typing_leaves
from tests.projects import PAGES, ROOT, address

MOVING = [
    page for page in PAGES if "\n```python slider" in (ROOT / "docs" / page).read_text("utf-8")
]
CIRCLE = "lessons/03-circle/"
DRAWN = """figure => [...figure.querySelectorAll('.panels :is(path, text, [data-handle])')].map(
    e => [e.getAttribute('d') ?? e.textContent, e.closest('[opacity]')?.getAttribute('opacity'),
          e.getAttribute('transform'), e.getAttribute('fill-opacity')].join(' '))"""


def network_of(lesson, figure):
    """Return the `net` that a lesson's figure defines in its first statement."""
    blocks = find((ROOT / "docs/lessons" / lesson).read_text("utf-8"), *figure[:1])
    code = next(block.code for block in blocks if block.name == figure[1])
    return eval(re.search(r"^net = (.*?\]\))$", code, re.DOTALL | re.MULTILINE)[1])


def ready(page, name):
    figure = page.locator(f"#figure-{name}")
    figure.scroll_into_view_if_needed()
    expect(figure.locator(".slider")).to_have_attribute("data-ready", "")
    return figure


def numbers(text):
    return [float(n) for n in re.findall(r"-?\d+\.?\d*", text.replace("−", "-"))]


def set_to(figure, *values):
    for control, value in zip(figure.locator("input").all(), values):
        control.fill(f"{value:g}")


def place(figure):
    return [float(control.input_value()) for control in figure.locator("input").all()]


def middle(element):
    box = element.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def swipe(page, start, way):
    session = page.context.new_cdp_session(page)
    for kind, share in [("Start", 0), *(("Move", k / 8) for k in range(1, 9)), ("End", None)]:
        points = [] if share is None else [dict(zip("xy", start + share * np.array(way)))]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


@pytest.mark.parametrize(
    "lesson, net",
    [
        ("02-absolute-value", absolute()),
        ("03-circle", diamond()),
        ("06-regions", network_of("06-regions.md", ("figure", "layers"))),
    ],
)
def test_a_probe_shows_the_networks_own_values(visit, lesson, net):
    figure = ready(visit(f"lessons/{lesson}/"), "probe")
    scattered = np.random.default_rng(0).uniform(-2, 2, (12, 2)).round(2)
    for point in np.array([[0, 0], [0.5, 0.5], [2, -2], *scattered])[:, : net.inputs]:
        set_to(figure, *point)
        values = np.concatenate([point, *(v[0] for _, v in net.trace([point]))])
        shown = numbers(" ".join(figure.locator("[data-value]").all_text_contents()))
        assert shown == pytest.approx(values.tolist(), abs=0.0051)
        dim = "parts => [...new Set(parts.map(part => Number(part.dataset.unit)))].sort()"
        off = net.inputs + np.flatnonzero(values[net.inputs : -1] < 1e-9)
        assert figure.locator("[data-unit]:not([opacity='1'])").evaluate_all(dim) == off.tolist()

        *formulas, result = figure.locator("output").text_content().split("\n")
        for formula in formulas:
            code = formula.split("=")[1].removesuffix("in this region").replace("−", "-")
            code = re.sub(r"·|(?<=\d) (?=[xy])", "*", code)
            assert eval(code, dict(zip("xy", point))) == pytest.approx(values[-1], abs=0.03)
        assert numbers(result) == [shown[-1], *net.classify([point])][: net.inputs]


def test_the_probe_follows_the_mouse_and_the_keys(visit):
    page = visit(CIRCLE)
    figure = ready(page, "probe")
    set_to(figure, 0, 0)
    handle = figure.locator("[data-handle]")
    centre, diamond_box = middle(handle), figure.locator("[data-region]").bounding_box()
    page.mouse.move(*centre)
    page.mouse.down()
    page.mouse.move(*centre + diamond_box["width"] / 2 * np.array([-1.5, -1]), steps=3)
    page.mouse.up()
    assert place(figure) == pytest.approx([-1.5, 1], abs=0.06)
    before = middle(handle)
    figure.get_by_role("slider", name="x", exact=True).press("End")
    assert place(figure)[0] == 2 and middle(handle)[0] > before[0] + 100


def test_a_finger_drags_the_probe_and_scrolls_elsewhere(visit):
    page = visit(CIRCLE, 360, has_touch=True, is_mobile=True)
    figure = ready(page, "probe")
    handle, top = figure.locator("[data-handle]"), page.evaluate("scrollY")
    swipe(page, middle(handle), [-30, 80])
    moved = place(figure)
    assert moved[0] < 0.6 and moved[1] < -0.4 and page.evaluate("scrollY") == top
    swipe(page, middle(handle) - [90, 0], [0, -100])
    page.wait_for_function(f"scrollY > {top}")
    assert place(figure) == moved


@pytest.mark.parametrize("how", ["mouse", "keys", "finger"])
def test_a_surface_turns(visit, how):
    page = visit(CIRCLE, has_touch=how == "finger")
    figure = ready(page, "bowl")
    panels, label = figure.locator(".panels"), figure.locator("text", has_text="x")
    before = float(label.get_attribute("x"))
    if how == "keys":
        panels.press("ArrowRight")
    elif how == "finger":
        swipe(page, middle(panels), [80, 0])
    else:
        page.mouse.move(*middle(panels))
        page.mouse.down()
        page.mouse.move(*middle(panels) + [80, 0])
    assert float(label.get_attribute("x")) > before  # the near side follows the hand


def curve_on_screen(paths, x, y):
    """Return the corners of flat shapes in data units, from the limits of their axes."""
    view = numbers(paths.first.evaluate("path => path.ownerSVGElement.getAttribute('viewBox')"))
    text = " ".join(paths.evaluate_all("paths => paths.map(path => path.getAttribute('d'))"))
    shares = (np.reshape(numbers(text.replace("h0", "")), (-1, 2)) - view[:2]) / view[2:]
    return x[0] + shares[:, 0] * np.ptp(x), y[1] - shares[:, 1] * np.ptp(y)


@pytest.mark.parametrize("bend", [0, 0.25, 0.875, 1])
def test_bend_is_exact_between_its_keyframes(visit, bend):
    figure = ready(visit("lessons/01-not-linear/"), "collapse")
    set_to(figure, bend)
    x, y = curve_on_screen(
        figure.locator("[data-stage='1'] path:first-child"), (-3, 3), (-2.6, 6.4)
    )
    layers = network_of("01-not-linear.md", ("slider", "collapse")).layers
    assert y == pytest.approx(Network(layers, activation=leaky_relu(1 - bend))(x)[:, 0], abs=0.02)
    assert ("No kink" in figure.locator("output").text_content()) == (bend == 0)


@pytest.mark.parametrize("folds", [1, 3, 4])
def test_the_folded_strip_is_the_tent(visit, folds):
    figure = ready(visit("lessons/07-depth/"), "tent")
    set_to(figure, 8 * folds)
    x, y = curve_on_screen(figure.locator("[data-stage='1'] path"), (-0.02, 1.02), (-0.03, 1.03))
    assert y == pytest.approx(tent(folds)(x)[:, 0], abs=0.01)
    assert numbers(figure.locator("output").text_content()) == [2 * folds, 2**folds]


def test_the_folded_snowflake_has_one_cut(visit):
    figure = ready(visit("lessons/07-depth/"), "snowflake")
    for folds, corners in [(0, 16), (2, 5), (4, 2)]:
        set_to(figure, 6 * folds)
        cut = figure.locator("[data-stage] path").last.get_attribute("d").replace("h0", "")
        assert len(np.unique(np.reshape(numbers(cut), (-1, 2)), axis=0)) == corners


@pytest.mark.parametrize("name", MOVING)
def test_each_starts_as_its_still_picture_and_then_moves(visit, name):
    page = visit(address(name), reduced_motion="reduce")
    unscripted = visit(address(name), java_script_enabled=False)
    for each in unscripted.locator("figure:has(.slider)").all():
        figure = ready(page, each.get_attribute("id").removeprefix("figure-"))
        assert figure.locator("output").text_content() == each.locator("output").text_content()
        now, still = (sorted(numbers(" ".join(f.evaluate(DRAWN)))) for f in (figure, each))
        assert now == pytest.approx(still, abs=1.01)
        for control in figure.locator("input").all():
            seen = []
            for key in ("Home", "End"):
                control.press(key)
                seen.append(figure.locator(".panels").inner_html())
            assert seen[0] != seen[1]


def test_tab_reaches_sliders_that_are_far_below(visit):
    page = visit("lessons/01-not-linear/")
    page.set_viewport_size({"width": 1280, "height": 650})
    page.locator("#figure-activations a").last.focus()
    for _ in range(15):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.type") == "range":
            break
    page.keyboard.press("Home")
    expect(page.locator("#figure-unit output")).to_contain_text("on to its left")


def test_frames_load_only_near_the_screen(visit):
    page = visit("lessons/05-width/")
    page.wait_for_load_state("networkidle")
    assert not [request for request in page.requests if "threshold.json" in request.url]
    figure = ready(page, "threshold")
    set_to(figure, 0)
    expect(figure.locator("output")).to_contain_text("4 units, 4 sides")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_only_the_home_page_plays_itself_and_not_with_reduced_motion(visit, motion):
    page = visit("", reduced_motion=motion)
    figure = ready(page, "ramps")
    play = figure.locator(".play button")
    if motion == "reduce":
        page.wait_for_timeout(500)
        assert play.text_content() == "Play" and place(figure) == [6]
        play.click()
        assert place(figure)[0] % 1 == 0
    expect(play).to_have_text("Pause")
    expect(play).to_have_text("Play")
    assert place(figure) == [6]


def test_pause_and_a_hand_on_the_slider_both_stop_the_play(visit):
    page = visit("lessons/07-depth/")
    figure = ready(page, "snowflake")
    for stop in (
        figure.locator(".play button").click,
        lambda: figure.locator("input").press("Home"),
    ):
        figure.get_by_role("button", name="Play").click()
        stop()
        stopped = place(figure)
        page.wait_for_timeout(200)
        assert place(figure) == stopped


@pytest.mark.parametrize("name", ["unit", "collapse"])
def test_the_download_is_the_frame_on_show(visit, name):
    page = visit("lessons/01-not-linear/", color_scheme="dark")
    figure = ready(page, name)
    set_to(figure, 0)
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


def test_a_figure_fills_a_projector_and_comes_back(visit):
    page = visit(CIRCLE)
    figure = ready(page, "probe")
    small = figure.locator(".panels > svg").first.bounding_box()
    figure.get_by_role("button", name="Enlarge").click()
    set_to(figure, 0, 0)
    assert figure.locator(".panels > svg").first.bounding_box()["width"] > 1.7 * small["width"]
    expect(figure.locator("figcaption")).to_be_in_viewport(ratio=1)
    page.keyboard.press("n")
    page.keyboard.press("Escape")
    expect(figure.get_by_role("button", name="Enlarge")).to_be_focused()
    assert page.url.endswith(CIRCLE) and place(figure) == [0, 0]


def test_a_number_typed_on_a_figure_does_not_turn_the_page(visit):
    page = visit(CIRCLE)
    ready(page, "bowl").locator("[tabindex='0']").focus()
    assert not typing_leaves(page)


def test_a_finger_closes_an_enlarged_figure(visit):
    page = visit(CIRCLE, width=360, has_touch=True)
    page.locator("#figure-boundary").get_by_role("button", name="Enlarge").tap()
    expect(page.get_by_role("button", name="Full screen")).to_be_visible()
    page.get_by_role("button", name="Close").tap()
    expect(page.locator("dialog")).to_have_count(0)


def test_eight_panels_fit_a_projector_with_their_slider(visit):
    page = visit("lessons/10-activations/?large#figure-graphs")
    for part in page.locator("dialog :is(.panels > svg, input, figcaption)").all():
        expect(part).to_be_in_viewport(ratio=1)


def test_a_figure_can_be_linked_and_embedded(visit, url):
    page = visit(CIRCLE)
    page.locator("#figure-probe").get_by_text("Link").click()
    assert page.url == f"{url}{CIRCLE}#figure-probe"
    page = page.context.new_page()
    page.set_content(
        f'<iframe width=800 height=600 src="{url}{CIRCLE}?large#figure-probe"></iframe>'
    )
    inside = page.frame_locator("iframe").locator("dialog")
    inside.locator("input").first.fill("0")
    expect(inside.locator("output")).to_contain_text("class 0")
    expect(inside.get_by_text("Close")).to_be_hidden()


@pytest.mark.parametrize("name", ["walk", "plane"])
def test_the_digit_probes_show_the_networks_own_values(visit, name):
    net, (pictures, labels) = learn_digits(32, 32), digit_sets()[1]
    three, eight, five = (pictures[labels == digit][0] for digit in (3, 8, 5))
    figure = ready(visit("lessons/12-digits/"), name)
    ink = "all => all.map(p => p.getAttribute('fill-opacity') * (p.matches('[fill*=s0]') ? -1 : 1))"
    for point in [(0.03, 0.07), (0.62, 2.4), (0.95, 0.5)]:
        if name == "walk":
            picture = three + point[0] * (eight - three)
        else:
            point = 3 * point[0], point[1]
            picture = Plane(three, eight, five).to_input([point])[0]
        set_to(figure, *point)
        said = numbers(figure.locator("output").text_content())
        assert said == pytest.approx([net([picture]).max(), *net.classify([picture])], abs=0.006)
        assert figure.locator("[data-pixel]").evaluate_all(ink) == pytest.approx(picture, abs=0.006)
        if name == "plane":
            stencil = figure.locator("[data-weight]").evaluate_all(ink)
            assert np.corrcoef(stencil, net.affine(picture)[0][8])[0, 1] > 0.985

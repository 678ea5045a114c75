"""The playground's instrument: its layout, training, editing, and files."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect
from sklearn.datasets import load_iris

from relusite import Network, random_network
from relusite.constructions import xor
from tests.browser.test_reading import axe  # noqa: F401
from tests.playing import (
    choose_task,
    equations,
    part,
    pixel,
    press,
    set_bias,
    settle,
    shows,
    train,
    upload,
)

pytestmark = pytest.mark.usefixtures("runtime")


def diamond(visit, *size, **options):
    return choose_task(visit("playground/", *size, **options), "Diamond")


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_picture_shows_until_python_loads_and_a_failure_can_be_retried(visit, url):
    page = visit("reference/formats/", errors_expected=True)
    page.context.route("**/engine-*", lambda route: route.fulfill(status=503))
    page.goto(f"{url}playground/")
    shows(page, "message", "did not load")
    expect(page.locator("#figure-waiting svg")).to_be_visible()
    page.context.unroute("**/engine-*")
    press(page, "Retry")
    expect(part(page, "picture")).to_be_visible()
    expect(page.locator("#figure-waiting")).to_be_hidden()


def test_it_all_fits_on_a_small_laptop_and_a_wide_layer_folds(visit):
    page = choose_task(visit("playground/"), "Spiral")
    page.set_viewport_size({"width": 1366, "height": 650})
    for name in (
        "title",
        "plot",
        "axis0",
        "diagram",
        "train",
        "held-loss",
        "held-score",
        "summary",
    ):
        expect(part(page, name)).to_be_in_viewport(ratio=1)
    expect(page.locator(".pg-node")).to_have_count(2 + 24 + 1)
    assert page.evaluate("scrollY") == 0

    upload(page, random_network([2, 100, 1]).to_json(), "wide.json")
    shown = page.locator("button.pg-node")
    expect(part(page, "pile-1")).to_be_in_viewport(ratio=1)
    count = shown.count() - 1
    expect(part(page, "pile-1")).to_have_text(f"+{100 - count}")
    part(page, "pile-1").click()
    expect(shown.first).to_have_id(f"pg-node-0-{count}")


def test_the_diagram_shows_signs_sizes_and_the_probed_region(visit):
    page = choose_task(visit("playground/"), "XOR")  # f = h₁ − 2 h₂ − 0.5
    edges = page.locator("#pg-wires [data-sign]").all()[-2:]
    assert [edge.get_attribute("data-sign") for edge in edges] == ["1", "-1"]
    assert [float(edge.get_attribute("stroke-width")) for edge in edges] == [2, 3.5]
    opacity = "(c, [x, y]) => c.getContext('2d').getImageData(x, y, 1, 1).data[3]"
    picture = part(page, "node-0-1").locator("canvas")
    assert picture.evaluate(opacity, [31, 0]) > 200 and not picture.evaluate(opacity, [4, 20])

    page.mouse.move(*pixel(page, -0.4, -0.4))
    shows(page, "affine", "f = x + y − 0.5, so different")
    expect(part(page, "pattern")).to_have_text("●○")
    expect(part(page, "node-0-1")).to_have_attribute("data-off", "true")
    assert part(page, "cell").evaluate("path => path.isPointInFill(new DOMPoint(750, 1250))")
    page.mouse.move(0, 0)
    expect(part(page, "probe")).to_be_hidden()
    part(page, "plot").press("ArrowUp")
    expect(part(page, "pattern")).to_have_text("●●")


def test_activations_layers_and_the_surface(visit):
    page = diamond(visit)
    press(page, "3-D")
    expect(page.locator("#pg-faces path[style*='--fill']")).to_have_count(9)
    for name, summary in [("None", "1 region"), ("tanh", "Sampled"), ("ReLU", "9 regions")]:
        press(page, name)
        shows(page, "summary", summary)
    press(page, "Add a unit in layer 1")
    expect(page.locator("button.pg-node")).to_have_count(6)
    page.keyboard.press("Enter")  # the button has kept the focus
    expect(page.locator("button.pg-node")).to_have_count(7)
    press(page, "Add a layer")
    expect(page.locator("button.pg-node")).to_have_count(13)
    press(page, "Remove a layer")
    press(page, "Edit h₁")
    press(page, "Remove this unit")
    expect(equations(page)).to_contain_text("h₁ = ReLU(−x + y − 1)")


def test_train_step_scrub_and_replay_across_a_reload(visit):
    page = diamond(visit)
    first = equations(page).text_content()
    train(page, 20)
    press(page, "Pause")
    page.reload()
    train(page, 60)
    press(page, "Pause")
    press(page, "Step")
    expect(part(page, "steps")).to_have_text(re.compile(r"[16]$"))
    steps, last = part(page, "steps").text_content(), equations(page).text_content()
    assert last != first and part(page, "held-curve").get_attribute("d").count(" ") > 4

    part(page, "scrub").press("Home")
    expect(equations(page)).to_have_text(first)
    part(page, "scrub").fill("33")
    expect(part(page, "steps")).to_have_text("33")
    press(page, "Replay")
    expect(part(page, "steps")).to_have_text(steps)
    expect(part(page, "train")).to_have_text("Train")
    expect(equations(page)).to_have_text(last)


def test_weights_typed_quickly_all_arrive(visit):
    page = diamond(visit)
    press(page, "Edit f")
    for text in ("−1", "1/2", "0,5", "7"):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    page.keyboard.type("2e3\n")
    expect(equations(page)).to_contain_text("f = −h₁ + 0.5 h₂ + 0.5 h₃ + 7 h₄ + 2000")
    bias = page.get_by_label("Bias of f")
    bias.fill("1,250")
    bias.press("Enter")
    shows(page, "message", "1250 or 1.250")
    expect(bias).to_have_value("1,250")
    bias.press("Control+z")
    expect(bias).to_have_value("0")
    bias.fill("3")
    press(page, "Edit h₁")  # leaving a box keeps what is in it
    expect(equations(page)).to_contain_text("7 h₄ + 3")


def test_dragging_lines_edges_and_nodes(visit):
    page = diamond(visit)
    formula = equations(page)
    drag(page, pixel(page, 0.5, 0.5), pixel(page, 0.25, 0.25))
    expect(formula).to_contain_text(re.compile(r"ReLU\(x \+ y − 0\.(5|49|50)"))
    press(page, "Undo")
    expect(formula).to_contain_text("ReLU(x + y − 1)")

    x, y = middle(part(page, "edge-1-0-0"))
    drag(page, (x, y), (x, y - 50))
    expect(formula).to_contain_text("f = 1.5 h₁")
    expect(page.get_by_label("Weight from h₁ to f")).to_have_value("1.5")
    page.keyboard.press("Escape")
    x, y = middle(part(page, "node-0-0"))
    drag(page, (x, y), (x, y + 50))
    expect(formula).to_contain_text("ReLU(x + y − 1.5)")
    press(page, "Undo")
    expect(part(page, "lit-edge")).to_have_attribute("d", "M2311,1811 189,-311")

    for key in ["ArrowRight", *["ArrowUp"] * 9]:
        part(page, "pivot").press(key)
    expect(formula).to_contain_text("h₁ = ReLU(1.414 y − 1.03")
    press(page, "Undo")  # a run of key presses is one step
    expect(formula).to_contain_text("ReLU(x + y − 1)")
    drag(page, middle(part(page, "knob")), pixel(page, 0.5, 1.5))
    expect(formula).to_contain_text("h₁ = ReLU(1.414 x")


@pytest.mark.parametrize("width, height", [(360, 740), (740, 360)])
def test_on_a_phone_a_swipe_scrolls_and_the_picture_stays_in_view(visit, width, height):
    page = diamond(visit, width, has_touch=True, color_scheme="dark")
    page.set_viewport_size({"width": width, "height": height})
    touch, formula = page.context.new_cdp_session(page), equations(page)

    def swipe(start, end):
        shares = [("Start", 0), ("Move", 0.3), ("Move", 0.6), ("Move", 1)]
        for kind, share in shares:
            point = {axis: a + share * (b - a) for axis, a, b in zip("xy", start, end)}
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [point]})
        page.wait_for_timeout(200)  # or the page would glide on
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe(pixel(page, 0.5, -0.5), pixel(page, 0.5, 1))  # it starts on a line
    page.wait_for_function("scrollY > 0")
    settle(page)
    expect(formula).to_contain_text("ReLU(x − y − 1)")

    part(page, "node-0-0").tap()
    expect(part(page, "inspector")).to_be_in_viewport(ratio=0.99)
    expect(part(page, "plot")).to_be_in_viewport(ratio=0.99)
    swipe(middle(part(page, "pivot")), pixel(page, -0.5, 0))
    expect(formula).to_contain_text(re.compile(r"ReLU\(x \+ y \+ 0\.[45]"))
    assert page.evaluate("document.documentElement.scrollWidth") <= width

    press(page, "Points")
    press(page, "outside")
    expect(part(page, "plot")).to_be_in_viewport(ratio=0.99)
    page.touchscreen.tap(*pixel(page, 1, 1))
    shows(page, "summary", "301 points")
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(e => e.id)")
    assert len(ids) == len(set(ids))


def test_any_table_opens_with_a_choice_of_columns(visit):
    page, iris = visit("playground/"), load_iris()
    rows = [[*row, iris.target_names[k]] for row, k in zip(iris.data.tolist(), iris.target)]
    table = [[*iris.feature_names, "species"], *rows, [1, "NA", 2, 3, "setosa"]]
    text = "\r\n".join("\t".join(map(str, row)) for row in table)
    upload(page, text, "iris.txt", "utf-16")  # Excel's "Unicode text"
    shows(page, "read", "150 points in 3 classes. 1 row left out.")
    shows(page, "left-out", "Row 152: sepal width (cm) is missing")
    shows(page, "key", "versicolor")
    page.get_by_label("Column for y").select_option("petal width (cm)")
    shows(page, "axis1", "petal width (cm)")
    page.get_by_label("Column for the class").select_option("")
    shows(page, "summary", "pieces. 151 points")
    press(page, "Cancel")
    shows(page, "title", "Circle")

    page.requests.clear()
    upload(page, "x;y;pet\n1000,5;2;<img src=x>\n\n1003;4,5;bébé\n", encoding="cp1252")
    shows(page, "key", "<img src=x>")
    shows(page, "read", "2 points")
    upload(page, "1,2\n" * 2_600_000)
    shows(page, "message", "limit of 10 MB")
    upload(page, "0,1\n0.5,2.5\n1.5,3.5\n2.5,4.5\n")
    shows(page, "title", "mine.csv")
    for header, count in [(True, "3 points"), (False, "4 points"), (True, "3 points")]:
        settle(page)
        page.get_by_label("First row is names").set_checked(header)
        shows(page, "summary", count)
    assert page.requests == []


def test_sharing_and_exporting(visit, url):
    page = diamond(visit, permissions=["clipboard-read", "clipboard-write"])
    upload(page, xor().to_json(), "xor.json")
    shows(page, "title", "xor.json")
    wanted = xor().with_names(classes=["inside", "outside"]).to_json()

    def download(label):
        press(page, "Share")
        with page.expect_download() as file:
            press(page, label)
        return file.value.path()

    assert Network.load(download("Download network")).to_json() == wanted
    assert "outside" in ElementTree.parse(download("Save picture as SVG")).getroot().itertext()

    press(page, "Share")
    press(page, "Copy as Python")
    shows(page, "message", "Copied the code")
    exec(page.evaluate("navigator.clipboard.readText()"), scope := {})
    assert scope["net"].to_json() == wanted

    # Safari refuses a write that comes after the click's own task.
    assert page.evaluate("""() => {
        const write = navigator.clipboard.write.bind(navigator.clipboard);
        let asked = false;
        navigator.clipboard.write = items => (asked = true) && write(items);
        document.getElementById('pg-link').click();
        return asked;
    }""")
    shows(page, "message", "Copied the link")
    link = page.evaluate("navigator.clipboard.readText()")
    expect(part(page, "text")).to_have_value(link)
    set_bias(page, "0.25")
    press(page, "Share")
    expect(part(page, "link")).to_be_visible()
    expect(part(page, "text")).to_be_hidden()

    other = visit(link.removeprefix(url))
    expect(equations(other)).to_contain_text("f = h₁ − 2 h₂")
    other.goto(link[:-20])
    shows(other, "message", "damaged")
    shows(other, "title", "xor.json")


@pytest.mark.parametrize("scheme, width", [("light", 1280), ("dark", 360)])
def test_every_panel_is_accessible(visit, axe, scheme, width):  # noqa: F811
    page = choose_task(visit("playground/", width, color_scheme=scheme), "Overfit")
    page.evaluate(axe)

    def check():
        settle(page)
        found = page.evaluate("axe.run('#pg', {resultTypes: ['violations']})")["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"][:150]) for each in serious] == []

    press(page, "Step")
    part(page, "plot").press("ArrowUp")
    part(page, "node-0-0").click()
    check()
    press(page, "3-D")
    upload(page, "x,y,kind\n1,2,a\n3,,b\n4,5,b")
    shows(page, "left-out", "Row 3")
    check()
    part(page, "task").click()
    check()


def test_chosen_columns_outlast_the_decimal_mark_and_a_problem_cannot_be_accepted(visit):
    page = visit("playground/")
    upload(page, "u;v;w\n1.5;2.5;3.5\n4.5;5.5;7.5")
    page.get_by_label("Column for x").select_option("v")
    shows(page, "axis0", "v")
    part(page, "decimal").select_option(",")
    shows(page, "read", "v is “2.5”")
    expect(part(page, "use")).to_be_disabled()
    part(page, "decimal").select_option(".")
    press(page, "Done")
    shows(page, "axis0", "v")


@pytest.mark.parametrize("options", [{}, {"has_touch": True, "is_mobile": True}])
def test_a_tiny_weight_fits_its_box(visit, options):
    page = visit("playground/", 360, **options)
    upload(page, Network([([[-4.3812e-5, -2.3456e-105]], [0])]).to_json(), "tiny.json")
    shows(page, "title", "tiny.json")
    press(page, "Edit f")
    for name, text in [("x", "−4.381e-5"), ("y", "−2.346e-105")]:
        box = page.get_by_label(f"Weight from {name} to f")
        expect(box).to_have_value(text)
        assert box.evaluate("box => box.scrollWidth <= box.clientWidth")


def test_a_refused_number_stays_explained_until_it_is_mended(visit):
    page = diamond(visit)
    part(page, "rate").fill("99")
    press(page, "Step")
    shows(page, "steps", "1")
    shows(page, "message", "at most 10")
    part(page, "rate").fill("1")
    press(page, "Step")
    expect(part(page, "message")).to_be_empty()

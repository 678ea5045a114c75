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
    ENGINE,
    choose_task,
    equations,
    middle,
    part,
    pixel,
    press,
    set_bias,
    settle,
    shows,
    swipe,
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


def phone(visit, width=360, height=740, task="Diamond"):
    page = choose_task(visit("playground/", width, is_mobile=True, has_touch=True), task)
    page.set_viewport_size({"width": width, "height": height})
    return page


def overlap(first, second):
    a, b = first.bounding_box(), second.bounding_box()
    return all(
        a[low] < b[low] + b[size] - 1 and b[low] < a[low] + a[size] - 1
        for low, size in [("x", "width"), ("y", "height")]
    )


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
    page = visit("playground/")
    page.set_viewport_size({"width": 1366, "height": 650})
    expect(part(page, "app")).to_be_visible()
    choose_task(page, "Spiral")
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
    part(page, "node-0-0").hover()  # which waits until the diagram is back at its full width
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
    page = phone(visit, width, height)
    formula = equations(page)

    swipe(page, pixel(page, 0.5, -0.5), pixel(page, 0.5, 1))  # it starts on a line
    page.wait_for_function("scrollY > 0")
    settle(page)
    expect(formula).to_contain_text("ReLU(x − y − 1)")

    part(page, "node-0-0").tap()
    expect(part(page, "inspector")).to_be_in_viewport(ratio=0.99)
    expect(part(page, "plot")).to_be_in_viewport(ratio=0.99)
    swipe(page, middle(part(page, "pivot")), pixel(page, -0.5, 0))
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
    page.get_by_label("Column to predict").select_option("")
    shows(page, "summary", "pieces. 151 points")
    press(page, "Cancel")
    shows(page, "title", "Circle")

    page.requests.clear()
    upload(page, "x;y;pet\n1000,5;2;<img src=x>\n\n1003;4,5;bébé\n", encoding="cp1252")
    shows(page, "key", "<img src=x>")
    shows(page, "key", "bébé")
    shows(page, "read", "2 points")
    upload(page, "1,2\n" * 2_600_000)
    shows(page, "message", "limit of 10 MB")
    upload(page, "0,1\n0.5,2.5\n1.5,3.5\n2.5,4.5\n")
    shows(page, "title", "mine.csv")
    for header, count in [("Names", "3 points"), ("Data", "4 points"), ("Names", "3 points")]:
        settle(page)
        page.get_by_label("First row").select_option(header)
        shows(page, "summary", count)
    # The table goes nowhere. Python may fetch more of itself to read it.
    assert all(each.method == "GET" and each.url.endswith(".bin") for each in page.requests)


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
    press(page, "Equations")
    check()
    choose_task(page, "Hill")
    press(page, "3-D")
    check()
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
    page.get_by_label("Decimals").select_option("1,5")
    shows(page, "read", "v is “2.5”")
    expect(part(page, "use")).to_be_disabled()
    page.get_by_label("Decimals").select_option("1.5")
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


def test_a_swipe_that_scrolls_changes_and_saves_nothing(visit):
    page = phone(visit)
    train(page, 40)
    press(page, "Pause")
    press(page, "3-D")
    part(page, "node-0-0").tap()
    slider = part(page, "inspector").locator("[type=range]").first
    formula = equations(page)

    def everything():
        page.evaluate(f"{ENGINE}.then(engine => engine.act('look', {{save: true}}))")
        shown = [formula.text_content(), part(page, "steps").text_content()]
        return [*shown, part(page, "faces").inner_html(), page.evaluate("({...localStorage})")]

    before = everything()
    for control in (slider, part(page, "scrub"), part(page, "solid"), part(page, "node-1-0")):
        control.evaluate("element => element.scrollIntoView({block: 'nearest'})")
        (x, y), top = middle(control), page.evaluate("scrollY")
        swipe(page, (x - 20, y), (x - 14, y - 90))
        page.wait_for_function(f"scrollY > {top}")
        assert everything() == before

    # Sideways, the same finger does move each of them.
    for changed, control in enumerate((slider, part(page, "solid"))):
        control.evaluate("element => element.scrollIntoView({block: 'nearest'})")
        (x, y), before = middle(control), everything()
        swipe(page, (x, y), (x - 50, y))
        assert everything()[2 * changed] != before[2 * changed]
    press(page, "Reset view")
    assert everything() == before
    part(page, "solid").press("ArrowLeft")
    press(page, "2-D")
    expect(page.get_by_role("button", name="Reset view")).to_be_hidden()


def test_an_editor_covers_no_node_and_the_equations_open_in_sight(visit):
    page = choose_task(visit("playground/"), "Chequerboard")
    for width, height in [(1366, 650), (1024, 700), (360, 740), (740, 360)]:
        page.set_viewport_size({"width": width, "height": height})
        for node in ("0-0", "1-3", "2-0"):
            part(page, f"node-{node}").press("Enter")
            expect(part(page, "inspector")).to_be_in_viewport(ratio=0.99)
            assert not overlap(part(page, "inspector"), part(page, "diagram"))
            part(page, "node-2-0").click(trial=True)
            expect(part(page, "node-2-0")).to_be_in_viewport(ratio=1)
        press(page, "Equations")
        shows(page, "formula", "f = ")
        expect(part(page, "equations")).to_be_in_viewport(ratio=0.9)
        assert not overlap(part(page, "equations"), part(page, "stage"))
        press(page, "Network")


def test_tab_goes_through_every_weight_and_bias_in_turn(visit):
    page = choose_task(visit("playground/"), "XOR")
    press(page, "Edit h₁")
    for number in range(1, 10):
        page.keyboard.type(str(number))
        page.keyboard.press("Tab")
    wanted = "h₁ = ReLU(x + 2 y + 3) h₂ = ReLU(4 x + 5 y + 6) f = 7 h₁ + 8 h₂ + 9"
    expect(equations(page)).to_have_text(wanted)
    assert not page.evaluate("document.activeElement.closest('#pg-inspector')")
    press(page, "Edit h₂")
    for _ in range(3):  # past Close and Remove
        page.keyboard.press("Shift+Tab")
    expect(part(page, "node-0-1")).to_be_focused()


@pytest.mark.parametrize("width, height", [(360, 740), (320, 568), (740, 360), (640, 360)])
def test_on_a_phone_the_title_and_the_scores_are_whole(visit, width, height):
    page = phone(visit, width, height, "Parabola")
    is_cut = "element => element.scrollWidth > element.clientWidth"
    assert not part(page, "title").evaluate(is_cut)
    for bias in ("0.6", "777"):
        set_bias(page, bias, "y")
        for row in ("score", "loss"):
            first, second = (part(page, f"{name}-{row}") for name in ("training", "held"))
            assert not first.evaluate(is_cut) and not second.evaluate(is_cut)
            assert not overlap(first, second) and not overlap(first, part(page, "transport"))
        assert not overlap(part(page, "score-name"), part(page, "transport"))
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_values_over_two_columns_are_learned_and_drawn_in_bands(visit):
    page = visit("playground/")
    rows = [f"{a},{b},{1000 * abs(a - 50) + 700 * b}" for a in range(20, 80, 5) for b in range(9)]
    upload(page, "age,rooms,price\n" + "\n".join(rows))
    page.get_by_label("Column for y").select_option("rooms")
    shows(page, "axis1", "rooms")
    page.get_by_label("Column to predict").select_option("price")
    expect(page.get_by_label("Predict it as")).to_have_value("values")
    press(page, "Done")
    train(page, 300)
    press(page, "Pause")
    settle(page)
    assert float(part(page, "held-score").text_content()) > 0.95
    shows(page, "key", "price")
    fills = "paths => paths.filter(p => p.getAttribute('d')).map(p => getComputedStyle(p).fill)"
    assert len(set(part(page, "fills").locator("path").evaluate_all(fills))) >= 6
    page.mouse.move(*pixel(page, 1.5, 0))
    expect(part(page, "affine")).to_have_text(re.compile(r"price = \d.* age \+ \d.* rooms"))


def test_cancel_takes_back_only_what_was_chosen_since_the_chooser_opened(visit):
    page = visit("playground/")
    upload(page, "u,v,w,kind\n1,2,3,a\n4,6,5,b\n9,8,7,a")
    page.get_by_label("Column for y").select_option("w")
    shows(page, "axis1", "w")
    press(page, "Done")

    def choose_again():
        press(page, "Points")
        press(page, "Choose columns")
        expect(page.get_by_label("Column for y")).to_have_value("2")

    def cancel():
        press(page, "Cancel")
        settle(page)
        expect(part(page, "title")).to_have_text("mine.csv")
        expect(part(page, "axis1")).to_have_text("w")

    choose_again()
    cancel()
    for column, sign in [("v", "axis1"), ("kind", "read")]:  # the second is refused
        choose_again()
        page.get_by_label("Column for y").select_option(column)
        shows(page, sign, column)
        cancel()
    upload(page, "1,2\n3,5", "other.csv")
    shows(page, "title", "other.csv")
    cancel()
    choose_again()
    part(page, "task").click()
    expect(part(page, "shelf").locator("li")).to_have_count(1)


@pytest.mark.parametrize(
    "milliseconds, summary", [(5, "regions"), (25, "regions"), (50, "Sampled")]
)
def test_only_a_slow_device_sketches_and_a_pause_shows_everything(visit, milliseconds, summary):
    page = choose_task(visit("playground/"), "Moons")
    page.evaluate(f"""() => {{  // a clock on which every reply takes this long
        let now = performance.now();
        performance.now = () => now;
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (message) {{
            now += {milliseconds};
            post.call(this, message);
        }};
    }}""")
    train(page, 100)
    assert summary in part(page, "summary").text_content()
    press(page, "Pause")
    shows(page, "summary", "regions")
    settle(page)
    assert part(page, "scrub").input_value() == part(page, "steps").text_content().replace(",", "")

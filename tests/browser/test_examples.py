"""Run, Check and the editor."""

import contextlib
import doctest
import io
import re

import pytest
from playwright.sync_api import expect

from docs.plugins.pages import parse
from docs.plugins.playground import links
from tests.browser.examples import blocks, edit, press, run, solution
from tests.projects import PAGES, ROOT, address

pytestmark = pytest.mark.usefixtures("runtime")
WITH_EXAMPLES = [
    page
    for page in PAGES
    if page == "reference/api.md"
    or parse.find((ROOT / "docs" / page).read_text("utf-8"), "example", notebook=True)
]
RAMP = "from relusite import Network\nnet = Network([([[1]], [0]), ([[1]], [0])])"
RIGHT = RAMP.replace("[[1]], [0]", "[[3]], [-6]", 1)
LOOSE = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_every_runnable_example_prints_what_its_page_says(visit, name):
    page = visit(address(name))
    page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    examples = page.locator(".runnable").all()
    assert examples
    if name.startswith("lessons/"):
        assert len(examples) == page.locator(".highlight:has(.gp)").count()
    for block in examples:
        steps = doctest.DocTestParser().get_examples(block.locator("pre code").text_content())
        run(block)
        printed = "".join(block.locator(".printed, .error").all_text_contents())
        wanted = "".join(f"...{step.exc_msg}" if step.exc_msg else step.want for step in steps)
        assert doctest.OutputChecker().check_output(wanted, printed, LOOSE), printed


def test_an_example_that_needs_scikit_learn_can_only_be_copied(visit):
    block = visit("your-network/").locator(".highlight", has_text="from_sklearn").first
    expect(block.get_by_role("button")).to_have_text(["Copy"])


def test_what_runs_is_what_is_on_screen(lesson):
    page = lesson(">>> f = lambda x: x**2", ">>> y = 2", ">>> f(y)\n4")
    first, second, third = blocks(page)
    edit(first, "f = lambda x: x**3")
    assert run(third) == "8"
    page.reload()
    assert run(third) == "8"

    edit(second, "z = 2")
    expect(third.locator("output")).to_have_class("result stale")
    assert "Your edit to example 2 causes this" in run(third)
    assert third.locator("output a").get_attribute("href") == f"#{second.get_attribute('id')}"
    assert "example 2" not in run(third, "1 / 0")
    press(third, "Reset")
    edit(second, "y = 3\nprint(y / 0)")
    assert run(third).endswith("example 2 did not finish. ZeroDivisionError: division by zero")


def test_an_example_that_raises_on_purpose_is_not_reported(lesson):
    raising = ">>> 1 / 0\nTraceback (most recent call last):\nZeroDivisionError: division by zero"
    first, _, third = blocks(lesson(">>> x = 1", raising, ">>> x\n1"))
    edit(first, "x = 5")
    assert run(third) == "5"


def test_a_verdict_has_a_picture_and_goes_when_the_answer_changes(lesson):
    (block,) = blocks(lesson(("ramp", RAMP), width=360))
    assert run(block).startswith("At x = ")
    wrong = block.locator("output img").get_attribute("src")
    assert run(block, RIGHT).startswith("Correct.")
    assert block.locator("output img").get_attribute("src") != wrong
    expect(block.get_by_role("link", name="Open in the playground")).to_be_visible()
    block.locator("textarea").press_sequentially("+")
    assert "Correct" not in block.inner_text() and "✓" not in block.inner_text()
    expect(block.locator("output img")).to_be_hidden()

    run(block, RIGHT + "\nfor k in range(10**5): print(k)")
    expect(block.locator(".printed")).to_contain_text("output cut short")
    expect(block.get_by_text("Correct.")).to_be_in_viewport()

    edit(block, RIGHT)
    block.evaluate(  # the answer changes while the right one is being checked
        """(block, code) => {
            block.querySelector(".primary").click();
            block.querySelector("textarea").value = code;
            block.querySelector("textarea").dispatchEvent(new Event("input"));
        }""",
        RAMP,
    )
    expect(block.locator("output")).to_have_attribute("aria-busy", "false")
    assert "Correct" not in block.inner_text()


def test_stop_keeps_what_was_printed_and_says_where_python_was(lesson):
    first, second = blocks(lesson(">>> print('so far')\n>>> while True: pass", ">>> 6 * 7"))
    first.get_by_role("button", name="Run").dblclick()
    expect(first.locator("output")).to_have_text("so far")
    press(first, "Stop")
    expect(first.locator("output > *")).to_have_text(["so far", "Stopped."])

    press(second, "Run")
    expect(second.locator(".label")).to_have_text("Running example 1…")
    press(second, "Stop")
    expect(second.locator("output")).to_contain_text("still running example 1")
    press(second, "Run")
    assert run(first, "pass") == "Done. Nothing was printed."  # which stops the other
    assert run(second) == "42"


def test_one_run_leaves_nothing_for_the_next(lesson):
    (block,) = blocks(lesson(">>> 1"))
    probe = "import numpy as np; np.array([np.pi]); len('ab')"
    for meddling in [
        "import numpy as np; np.set_printoptions(precision=1); np.pi = 3",
        "import builtins, sys; builtins.len = 0; sys.stdout = None; sys.setrecursionlimit(60)",
        "exit()",
    ]:
        assert run(block, meddling) == "Done. Nothing was printed."
        assert run(block, probe) == "array([3.14159265])\n2"
    run(block, "open('left.txt', 'w').close(); import relusite; relusite.relu = 0")
    assert run(block, "import os, relusite; os.listdir(), relusite.relu(1)").startswith("([], ")
    assert "the browser lacks input()" in run(block, "input('Name? ')")
    imports = ["from relusite import plot", "import relusite.plot", "import matplotlib.pyplot"]
    for code in [*imports, "import relusite; relusite.plot", "plot.regions"]:
        assert "It lacks relusite.plot" in run(block, code)
    assert "Python stopped" in run(block, "import os; os._exit(1)")
    assert run(block, "6 * 7") == "42"


def test_pictures_take_their_place_and_follow_the_theme(lesson):
    page = lesson(RAMP + "\nprint('before')\nnet\nprint('after')")
    (block,) = blocks(page)
    run(block)
    assert block.locator("output > *").evaluate_all("all => all.map(e => e.className.trim())") == [
        "printed",
        "drawn",
        "printed",
    ]
    image = block.locator("img")
    assert image.evaluate("e => e.decode().then(() => e.naturalWidth)") > 200
    assert "2 pieces" in image.get_attribute("alt")
    light = image.get_attribute("src")
    page.get_by_role("button", name="Dark colours").click()
    expect(image).not_to_have_attribute("src", light)

    run(block, RIGHT)  # a network that is only built is drawn too
    expect(image).to_be_in_viewport()
    address = block.get_by_role("link", name="Open in the playground").get_attribute("href")
    place, state = address.split("#state=")
    assert place == f"{page.url}playground/"
    assert links.decode(state).net([5.0]).item() == 9


def test_a_readers_markup_never_enters_the_page(lesson):
    page = lesson(">>> 1")
    (block,) = blocks(page)
    assert run(block, "print('<svg><b>x</b></svg>')") == "<svg><b>x</b></svg>"
    assert run(block, "raise ValueError('<b>x</b>')").endswith("ValueError: <b>x</b>")
    own = "class Own:\n    def _repr_svg_(self): return {!r}\nOwn()".format
    assert run(block, own("<b>no picture</b>")).endswith("<b>no picture</b>")
    assert block.locator("output :is(b, svg, img)").count() == 0
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="top.ran = 1"/>'
    run(block, own(svg))
    assert block.locator("img").evaluate("e => e.decode().then(() => e.naturalWidth)") == 9
    assert block.locator("svg").count() == 0 and page.evaluate("top.ran") is None


def test_the_editor_indents_and_has_a_way_out(visit):
    page = visit("lessons/02-absolute-value/")
    block, keys, here = blocks(page)[0], page.keyboard, page.url
    editor = block.locator("textarea")
    edit(block, "")
    keys.type("if x:\nn\n")
    keys.press("Shift+Tab")
    keys.type("p")
    keys.press("Tab")
    keys.type("# n")
    expect(editor).to_have_value("if x:\n    n\np   # n")
    keys.press("Control+a")
    keys.press("Tab")
    expect(editor).to_have_value("    if x:\n        n\n    p   # n")
    keys.press("Control+z")
    expect(editor).to_have_value("if x:\n    n\np   # n")

    keys.press("Escape")
    expect(block.get_by_role("button", name="Run")).to_be_focused()
    keys.type("np")
    keys.press("Shift+Tab")  # tabbing through the page does not get caught
    expect(editor).to_be_focused()
    keys.press("Tab")
    expect(block.get_by_role("button", name="Run")).to_be_focused()
    expect(editor).to_have_value("if x:\n    n\np   # n")
    assert page.url == here


def test_copy_gives_code_that_runs_and_paste_takes_prompts(lesson):
    page = lesson(">>> def f(x):\n...     return 2 * x", ">>> y = f(4)\n>>> y\n8", **CLIPBOARD)
    _, block = blocks(page)
    press(block, "Copy")
    expect(block.get_by_role("button", name="Copied")).to_be_visible()
    scope = {}
    exec(page.evaluate("navigator.clipboard.readText()"), scope)
    assert scope["y"] == 8

    pasted = "  >>> for k in (1, 2):\r\n  ...     k\r\n  ...\r\n  1\r\n  ...\r\n  >>> '>>> 3'\r\n"
    page.evaluate("text => navigator.clipboard.writeText(text)", pasted)
    edit(block, "")
    page.keyboard.press("Control+v")
    expect(block.locator("textarea")).to_have_value("for k in (1, 2):\n    k\n\n'>>> 3'")
    assert run(block, ">>> f(5)\n10") == "10"


def test_exercises_and_solutions_stand_alone(lesson):
    page = lesson(">>> x = 1", ("ramp", "x"), solution(">>> y = 2\n>>> x"), ">>> y")
    example, exercise, solved, below = blocks(page)
    edit(example, "x = 1\nwhile True: pass")
    assert "runs by itself" in run(exercise) and "runs by itself" in run(solved)
    press(example, "Reset")
    assert run(below).endswith("name 'y' is not defined")


@pytest.mark.quick
def test_a_page_brings_its_own_judge(lesson):
    judge = "from relusite.exercises import Classify\nClassify([[1, 0], [0, 1]], [1, 0], units=0)"
    start = "from relusite import Network\nnet = Network([([[1, 1]], [0])])"
    (block,) = blocks(lesson(f'<template id="judge-own">{judge}</template>', ("own", start)))
    assert "At (0, 1) it gives class 1, and should give 0." in run(block)
    assert run(block, start.replace("1, 1", "1, -1")).startswith("Correct.")


def place_of(block, text):
    """Return the middle of the last character of `text`, in a block's listing."""
    return block.locator("pre code").first.evaluate(
        """(code, text) => {
            code.scrollIntoView({ block: "center" });
            const [range, walker] = [new Range(), document.createTreeWalker(code, 4)];
            let at = code.textContent.indexOf(text) + text.length - 1;
            while (walker.nextNode() && at >= walker.currentNode.length) {
                at -= walker.currentNode.length;
            }
            range.setStart(walker.currentNode, at);
            range.setEnd(walker.currentNode, at + 1);
            const { x, y, width, height } = range.getBoundingClientRect();
            return [x + 0.6 * width, y + height / 2];
        }""",
        text,
    )


@pytest.mark.parametrize(
    "clicks, text, wanted",
    [
        (2, "[-1", "1 + 1\n2 + 2\nw = [[1], [-3],\n     [0.25]]"),
        (2, "0.2", "1 + 1\n2 + 2\nw = [[1], [-1],\n     [3]]"),
        (1, "[-1", "1 + 1\n2 + 2\nw = [[1], [-13],\n     [0.25]]"),
        (1, "\n4", "1 + 1\n2 + 23\nw = [[1], [-1],\n     [0.25]]"),
    ],
)
def test_the_caret_goes_where_the_reader_clicked(lesson, clicks, text, wanted):
    page = lesson(">>> 1 + 1\n2\n>>> 2 + 2\n4\n>>> w = [[1], [-1],\n...      [0.25]]")
    (block,) = blocks(page)
    page.mouse.click(*place_of(block, text), click_count=clicks)
    page.keyboard.type("3")
    expect(block.locator("textarea")).to_have_value(wanted)


@pytest.mark.parametrize(
    "above, code, wanted",
    [
        ("import numpy as np\nimport os\na = np.e\nb = 2", "a", [0, 2]),
        ("a = 1\na = 2\na += 1", "a", [1, 2]),
        ("a = 1", "a = 2\na", []),
        ("a = 1", "a = a + 1", [0]),
        ("a = []\na.append(1)\na[0] = 2\nlen(a)", "a", [0, 1, 2]),
        ("a = 1\nb = 2\nc = 3", "print('a', f'{b:.1f}', end=''.c)  # a", [1]),
        ("k = 1\nend = 2\nx = 3", "print([k for k in 'ab'], lambda x: x, end='')", []),
        ("from math import *\n(a, b), c = (1, 2), 3", "b", [0, 1]),
        ("t = 0\nfor k in (1, 2): t += k\nu = 1", "t", [0, 1]),
    ],
)
def test_copy_takes_only_the_lines_that_the_code_needs(lesson, above, code, wanted):
    page = lesson(above, code, **CLIPBOARD)
    press(blocks(page)[1], "Copy")
    lines = [above.split("\n")[k] for k in wanted]
    assert page.evaluate("navigator.clipboard.readText()") == "\n".join([*lines, code, ""])


COPIES = """() => [...document.querySelectorAll(".runnable")].map((block) => {
    let copied;
    navigator.clipboard.writeText = (text) => (copied = text);
    [...block.querySelectorAll("button")].find((each) => each.textContent === "Copy").click();
    return [block.querySelector("pre code").textContent, copied];
})"""


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_every_copied_example_runs_by_itself_and_prints_the_same(visit, name, tmp_path):
    for transcript, copied in visit(address(name)).evaluate(COPIES):
        test = doctest.DocTestParser().get_doctest(transcript, {}, name, name, 0)
        own_lines = len(re.findall(r"^(>>>|\.\.\.)( |$)", transcript, re.M))
        before = "\n".join(copied.splitlines()[:-own_lines])
        assert name != "reference/api.md" or not before
        with contextlib.chdir(tmp_path):
            with contextlib.redirect_stdout(io.StringIO()):
                exec(before, test.globs)
            assert not doctest.DocTestRunner(optionflags=LOOSE).run(test).failed, copied

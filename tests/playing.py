"""Using the playground as a reader does, for the browser tests and the benchmark."""

from playwright.sync_api import expect

ENGINE = "import('../plugins/playground/engine.js')"


def part(page, name):
    return page.locator(f"#pg-{name}")


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def shows(page, name, text):
    expect(part(page, name)).to_contain_text(text)


def choose_task(page, name):
    part(page, "task").click()
    press(page, name)
    expect(part(page, "title")).to_have_text(name)
    return page


def upload(page, text, name="mine.csv", encoding="utf-8"):
    expect(part(page, "app")).to_be_visible()
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode(encoding)}
    part(page, "file").set_input_files(file)


def pixel(page, x, y):
    """Return where a point of [−2, 2]² is in the window."""
    box = part(page, "plot").bounding_box()
    return box["x"] + box["width"] * (2 + x) / 4, box["y"] + box["height"] * (2 - y) / 4


def equations(page):
    """Return the element that writes the network out. It stays up to date until the tab changes."""
    expect(part(page, "app")).to_be_visible()
    page.evaluate(f"{ENGINE}.then(engine => engine.look({{equations: true}}))")
    expect(part(page, "formula")).to_contain_text("=")
    return part(page, "formula")


def set_bias(page, text, output="f"):
    """Type the output's bias, in a network with one hidden layer."""
    press(page, f"Edit {output}")
    page.get_by_label(f"Bias of {output}").fill(text)
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    expect(equations(page)).to_contain_text(text)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(page, start, end):
    """Move a finger, and rest it before lifting it, so that the page does not glide on."""
    touch = page.context.new_cdp_session(page)
    now = page.evaluate("Date.now() / 1000")
    shares = [k / 6 for k in range(7)]
    for share in shares:
        point = {axis: a + share * (b - a) for axis, a, b in zip("xy", start, end)}
        event = {"type": "touchMove" if share else "touchStart", "touchPoints": [point]}
        touch.send("Input.dispatchTouchEvent", event | {"timestamp": now - 1 + share / 2})
    touch.send(
        "Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], "timestamp": now}
    )
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def train(page, steps):
    """Start training, and wait until it has passed a step."""
    press(page, "Train")
    page.wait_for_function(f"document.getElementById('pg-scrub').valueAsNumber >= {steps}")


def settle(page):
    """Wait until Python has answered all that was asked."""
    page.evaluate(f"{ENGINE}.then(engine => engine.act('look'))")

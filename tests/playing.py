"""Using the playground as a reader does, for the browser tests and the benchmark."""

from playwright.sync_api import expect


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
    """Return the element that writes the network out."""
    expect(part(page, "app")).to_be_visible()
    part(page, "equations").evaluate("details => details.open = true")
    expect(part(page, "formula")).to_contain_text("=")
    return part(page, "formula")


def set_bias(page, text):
    """Type the output's bias, in a network with one hidden layer."""
    press(page, "Edit f")
    page.get_by_label("Bias of f").fill(text)
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    expect(equations(page)).to_contain_text(text)


def train(page, steps):
    """Start training, and wait until it has passed a step."""
    press(page, "Train")
    page.wait_for_function(f"document.getElementById('pg-scrub').valueAsNumber >= {steps}")


def settle(page):
    """Wait until Python has answered all that was asked."""
    page.evaluate("import('../plugins/playground/engine.js').then(engine => engine.act('look'))")

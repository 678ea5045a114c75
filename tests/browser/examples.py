"""Small lessons with the built site's scripts, and what a reader does to an example."""

import re
import shutil
from html import escape

from playwright.sync_api import expect


def copy_site(site, folder):
    for name in ("assets", "plugins", "runtime"):
        shutil.copytree(site / name, folder / name)
    shutil.copy(site / "tasks.json", folder)
    return folder


def write_lesson(site, folder, *blocks):
    """Write the home page with other content.

    A block is an example, or (exercise, code), or HTML if it starts with "<".
    """
    parts = []
    for block in blocks:
        if isinstance(block, tuple):
            parts.append(listing(block[1], f'class="highlight exercise" id="exercise-{block[0]}"'))
        else:
            parts.append(block if block.startswith("<") else listing(block))
    head, body = (site / "index.html").read_text("utf-8").split("</head>")
    stamp = re.search(r"\?v=\w+", head)[0]
    head = re.sub(r"<script src=[^>]*></script>", "", head)  # those of the home page's figures
    head += f'<link rel="stylesheet" href="plugins/examples/examples.css{stamp}">'
    head += f'<script src="plugins/examples/examples.js{stamp}" type="module"></script>'
    article = f'<article class="md-content__inner md-typeset">{"".join(parts)}</article>'
    body = re.sub(r"(?s)<article.*</article>", lambda _: article, body)
    (folder / "index.html").write_text(f"{head}</head>{body}", "utf-8")


def listing(code, attributes='class="highlight runnable"'):
    return f"<div {attributes}><pre><code>{escape(code)}</code></pre></div>"


def solution(code):
    return f'<details class="success" open><summary>Solution</summary>{listing(code)}</details>'


def blocks(page):
    expect(page.locator(".highlight > .tools").first).to_be_visible()
    return page.locator(".runnable, .exercise").all()


def press(block, label):
    block.get_by_role("button", name=label, exact=True).click()


def edit(block, code):
    press(block, "Edit")
    block.locator("textarea").fill(code)


def run(block, code=None):
    """Press Run or Check, and return the words that answer."""
    if code:
        edit(block, code)
    block.locator("button.primary").click()
    expect(block.locator("output")).to_have_attribute("aria-busy", "false")
    return block.locator("output").inner_text().strip()

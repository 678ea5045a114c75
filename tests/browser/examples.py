"""Small lessons with the built site's scripts, and what a reader does to an example."""

import re
import shutil
from html import escape

from playwright.sync_api import expect


def copy_site(site, folder):
    for name in ("assets", "runtime", "search"):
        shutil.copytree(site / name, folder / name)
    return folder


def write_lesson(site, folder, *blocks):
    """Write the home page with other content. A block is an example, or (exercise, code)."""
    parts = []
    for block in blocks:
        kind, code = 'class="highlight runnable"', block
        if isinstance(block, tuple):
            kind, code = f'class="highlight exercise" id="exercise-{block[0]}"', block[1]
        parts.append(f"<div {kind}><pre><code>{escape(code)}</code></pre></div>")
    home = (site / "index.html").read_text("utf-8")
    page = re.sub(r"(?s)(<article.*?>).*(?=</article>)", lambda m: m[1] + "".join(parts), home)
    (folder / "index.html").write_text(page, "utf-8")


def blocks(page):
    expect(page.locator(".tools").first).to_be_visible()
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

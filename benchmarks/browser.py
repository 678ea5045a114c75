"""Measures the built site in Chromium, served gzipped: python -m benchmarks.browser"""

import json
import os
import subprocess
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from relusite.tables import markdown
from tests.browsing import chromium, launch, serve
from tests.projects import PAGES, ROOT, Project, address

# Wake every figure, and move each slider and handle. A redraw ends when its frame is painted.
MOVE = """async () => {
    let worst = 0;
    async function time(target, event) {
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        target.dispatchEvent(event);
        await new Promise(painted => setTimeout(painted));
        worst = Math.max(worst, performance.now() - start);
    }
    for (const details of document.querySelectorAll('article details')) details.open = true;
    for (const skip of document.querySelectorAll('.predict .skip')) skip.click();
    for (const figure of document.querySelectorAll('figure:has(.slider)')) {
        figure.scrollIntoView();
        while (!figure.querySelector('[data-ready]')) await new Promise(requestAnimationFrame);
        for (const input of figure.querySelectorAll('input[type=range]')) {
            for (let k = 0; k <= 20; k++) {
                input.value = +input.min + (input.max - input.min) * k / 20;
                await time(input, new Event('input', {bubbles: true}));
            }
        }
        for (const handle of figure.querySelectorAll('[tabindex="0"]')) {
            for (const key of Array(8).fill(['ArrowRight', 'ArrowUp']).flat()) {
                await time(handle, new KeyboardEvent('keydown', {key, bubbles: true}));
            }
        }
    }
    return worst;
}"""


def pages(browser, site: Path) -> dict[str, tuple[float, float]]:
    """Return each page's kB with every figure loaded, and its slowest redraw in ms."""
    found, sent = {}, []
    with serve(site, sent) as base:
        for name in PAGES:
            if name.startswith(("index", "puzzles", "lessons/", "notebooks/")):
                sent.clear()
                with browser.new_context() as context:
                    page = context.new_page()
                    page.set_viewport_size({"width": 1280, "height": 16000})  # so that all loads
                    page.goto(base + address(name), wait_until="networkidle")
                    page.set_viewport_size({"width": 1280, "height": 720})
                    redraw = page.evaluate(MOVE)
                found[name] = sum(size for _, size in sent) / 1000, redraw
    return found


def puzzle_start(browser, url: str) -> float:
    """Return the median seconds until a puzzle can be dragged, at 1 Mbit/s with 100 ms of delay."""
    slow = {"latency": 100, "downloadThroughput": 125_000, "uploadThroughput": 125_000}
    times = []
    for _ in range(3):
        with browser.new_context(viewport={"width": 360, "height": 740}) as context:
            page = context.new_page()
            network = context.new_cdp_session(page)
            network.send("Network.enable")
            network.send("Network.emulateNetworkConditions", {"offline": False, **slow})
            page.goto(url, wait_until="commit")
            ready = page.wait_for_function("document.querySelector('.knob') && performance.now()")
            times.append(ready.json_value() / 1000)
    return median(times)


def lighthouse(url: str) -> list[int]:
    """Return the median of five runs in each category."""
    flags = "--headless --disable-background-networking"
    if os.geteuid() == 0:
        flags += " --no-sandbox"
    command = ["npx", "--yes", "lighthouse@13", url, "--output=json", f"--chrome-flags={flags}"]
    command += ["--quiet", "--no-enable-error-reporting"]
    categories = "performance", "accessibility", "best-practices", "seo"
    environment = os.environ | {"CHROME_PATH": chromium()}
    runs = [json.loads(subprocess.check_output(command, env=environment)) for _ in range(5)]
    scores = [
        [round(100 * run["categories"][name]["score"]) for name in categories] for run in runs
    ]
    return [median(column) for column in zip(*scores)]


def show(rows: list) -> None:
    print(markdown(rows), end="\n\n", flush=True)


if __name__ == "__main__":
    project = Project(ROOT)
    project.build()
    with sync_playwright() as playwright, serve(project.site) as base:
        browser = launch(playwright)
        found = pages(browser, project.site)
        paths = "puzzles/", "lessons/02-absolute-value/"
        starts = [[path, f"{puzzle_start(browser, base + path):.2f}"] for path in paths]
    show([["Page", "Seconds to a puzzle, at 1 Mbit/s"], *starts])
    rows = [[name, f"{kb:.0f}", f"{ms:.1f}" if ms else "–"] for name, (kb, ms) in found.items()]
    show([["Page", "kB, with everything loaded", "Slowest redraw, ms"], *rows])
    heaviest = max((name for name in found if name.startswith("lessons/")), key=found.get)
    names = ["index.md", heaviest, "lessons/01-not-linear.md", "puzzles.md"]
    with serve(project.site) as base:
        rows = [[name, *lighthouse(base + address(name))] for name in dict.fromkeys(names)]
    show([["Page", "Performance", "Accessibility", "Best practices", "SEO"], *rows])

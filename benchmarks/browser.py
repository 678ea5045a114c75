"""Measures the built site in Chromium, served gzipped: python -m benchmarks.browser"""

import json
import os
import subprocess
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from docs.plugins.runtime import archives
from relusite.tables import markdown
from tests.browsing import chromium, launch, serve
from tests.projects import PAGES, ROOT, Project, address

RELEASE = "b63344e"
# The time from the start of navigation until the playground shows.
READY = """window.ready = new Promise(done => new MutationObserver(() => {
    if (document.querySelector('#pg-app:not([hidden])')) done(performance.now() / 1000);
}).observe(document, {subtree: true, attributeFilter: ['hidden']}))"""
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


def released(folder: Path) -> Path:
    """Build the playground of the earlier release, from git. Return its site."""
    files = archives.unpacked(subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT))
    others = {name for name in files if name.startswith("docs/") and name.endswith(".md")}
    # The other pages lose only their code, which is slow to run. Menu and search stay.
    for name in others - {"docs/playground.md"}:
        files[name] = b"".join(files[name].split(b"```")[::2]).replace(b"@{", b"{")
    archives.write(folder, files)
    project = Project(folder, PYTHONPATH=str(folder), CI="true")
    project.run("mkdocs", "build", "-d", project.site)
    return project.site


def starts(browser, sites: dict[str, Path], rounds: int = 9) -> list[list[str]]:
    """Open each playground in turn, in a new profile and then again. The first round warms up."""
    times = {name: [] for name in sites}
    sizes, sent = {}, []
    with serve(sites["new"], sent) as new, serve(sites["old"], sent) as old:
        for _ in range(1 + rounds):
            for name, base in {"new": new, "old": old}.items():
                with browser.new_context() as context:
                    context.add_init_script(READY)
                    page, visits = context.new_page(), []
                    for _ in range(2):
                        page.wait_for_timeout(500)  # for the last page to be cleared away
                        sent.clear()
                        page.goto(f"{base}playground/", wait_until="commit")
                        visits.append((page.evaluate("ready"), sum(size for _, size in sent) / 1e6))
                        page.wait_for_timeout(1500)  # a reader stays
                        page.goto("about:blank")
                        context.new_cdp_session(page).send("Network.clearBrowserCache")
                times[name].append([seconds for seconds, _ in visits])
                sizes[name] = [size for _, size in visits]
    new, old = ([*map(median, zip(*times[name][1:])), *sizes[name]] for name in ("new", "old"))
    again = "Second visit, with the HTTP cache emptied"
    labels = ["First visit, s", f"{again}, s", "First visit, MB", f"{again}, MB"]
    rows = [[k, f"{a:.2f}", f"{b:.2f}", f"{b / a:.1f}×"] for k, a, b in zip(labels, new, old)]
    return [["To a ready playground", "Now", f"Commit {RELEASE}", "Gain"], *rows]


def pages(browser, site: Path) -> dict[str, tuple[float, float]]:
    """Return each page's kB with every figure loaded, and its slowest redraw in ms."""
    found, sent = {}, []
    with serve(site, sent) as base:
        for name in PAGES:
            if name.startswith(("index", "lessons/", "notebooks/")):
                sent.clear()
                with browser.new_context() as context:
                    page = context.new_page()
                    page.goto(base + address(name), wait_until="networkidle")
                    redraw = page.evaluate(MOVE)
                found[name] = sum(size for _, size in sent) / 1000, redraw
    return found


def lighthouse(url: str) -> list[int]:
    """Return the median of five runs in each category."""
    flags = "--headless --disable-background-networking" + " --no-sandbox" * (os.geteuid() == 0)
    command = ["npx", "--yes", "lighthouse@12", url, "--output=json", f"--chrome-flags={flags}"]
    command += ["--quiet", "--no-enable-error-reporting"]
    environment = os.environ | {"CHROME_PATH": chromium()}
    runs = [json.loads(subprocess.check_output(command, env=environment)) for _ in range(5)]
    scores = [[round(100 * each["score"]) for each in run["categories"].values()] for run in runs]
    return [median(column) for column in zip(*scores)]


def show(rows: list) -> None:
    print(markdown(rows), end="\n\n", flush=True)


if __name__ == "__main__":
    project = Project(ROOT)
    project.build()
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = launch(playwright)
        show(starts(browser, {"new": project.site, "old": released(Path(folder))}))
        found = pages(browser, project.site)
    rows = [[name, f"{kb:.0f}", f"{ms:.1f}" if ms else "–"] for name, (kb, ms) in found.items()]
    show([["Page", "kB, with everything loaded", "Slowest redraw, ms"], *rows])
    heaviest = max((name for name in found if name.startswith("lessons/")), key=found.get)
    names = ["index.md", heaviest, "lessons/03-circle.md", "notebooks/first-lessons.md"]
    with serve(project.site) as base:
        rows = [[name, *lighthouse(base + address(name))] for name in dict.fromkeys(names)]
    show([["Page", "Performance", "Accessibility", "Best practices", "SEO"], *rows])

"""Measures the playground's start and its frame rate in Chromium.

    python -m benchmarks.playground [SITE ...]

Each SITE is the folder of a built site; several are measured in turn. With none, this one is built.
"""

import os
import signal
import sys
import threading
import time
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from relusite.tables import markdown
from tests.browsing import launch, serve
from tests.playing import choose_task
from tests.projects import ROOT, Project

TASKS = {"2-8-8-1": "Chequerboard", "The spiral, 2-8-8-8-1": "Spiral"}
LAPTOP = {"viewport": {"width": 1366, "height": 650}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
SLOWDOWN = 4  # what Lighthouse takes for a mid-range phone

# The time from the start of navigation until the playground shows.
READY = """window.ready = new Promise(done => new MutationObserver(() => {
    if (document.querySelector('#pg-app:not([hidden])')) done(performance.now() / 1000);
}).observe(document, {subtree: true, attributeFilter: ['hidden']}))"""
# Ten seconds of training: each second's painted frames that show a new step, and its steps.
# Also the number of tasks that blocked the page for 50 ms.
TRAIN = """async () => {
    const step = () => +document.getElementById('pg-steps').textContent.replaceAll(',', '');
    let frames = 0, blocks = 0, shown = step();
    new PerformanceObserver(list => { blocks += list.getEntries().length; })
        .observe({type: 'longtask'});
    const start = performance.now();
    document.getElementById('pg-train').click();
    while (performance.now() < start + 10000) {
        await new Promise(requestAnimationFrame);
        if (step() !== shown) frames++;
        shown = step();
    }
    document.getElementById('pg-train').click();
    return [frames / 10, shown / 10, blocks];
}"""
# The milliseconds that a fixed sum takes in Python's worker.
SUM = """() => {
    const start = performance.now();
    let total = 0;
    for (let k = 0; k < 1e8; k++) total += Math.sqrt(k);
    self.total = total;
    return performance.now() - start;
}"""


def renderers(browser) -> list[dict]:
    """Return the id and the CPU time of each of this browser's processes that run pages."""
    found = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return [each for each in found if each["type"] == "renderer"]


@contextmanager
def slowed(browser):
    """Let the browser's pages run for one millisecond in every SLOWDOWN.

    Chromium's own throttle leaves workers at full speed, and Python runs in one.
    """
    pages, done = [each["id"] for each in renderers(browser)], threading.Event()

    def stutter():
        while not done.is_set():
            for kind, milliseconds in [(signal.SIGSTOP, SLOWDOWN - 1), (signal.SIGCONT, 1)]:
                for process in pages:
                    os.kill(process, kind)
                time.sleep(milliseconds / 1000)

    thread = threading.Thread(target=stutter)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def starts(playwright, sites: list[Path], rounds: int = 9) -> list[list[object]]:
    """Open each playground in turn, in a new profile and then again. The first round warms up."""
    visits = {(site, visit): [] for site in sites for visit in ("First", "Second")}
    sent = []
    with launch(playwright) as browser, ExitStack() as servers:
        bases = [servers.enter_context(serve(site, sent)) for site in sites]
        for site, base in list(zip(sites, bases)) * (1 + rounds):
            with browser.new_context() as context:
                context.add_init_script(READY)
                page = context.new_page()
                for visit in ("First", "Second"):
                    page.wait_for_timeout(500)  # for the last page to be cleared away
                    sent.clear()
                    page.goto(f"{base}playground/", wait_until="commit")
                    seconds = page.evaluate("ready")
                    visits[site, visit].append((seconds, sum(size for _, size in sent) / 1e6))
                    page.wait_for_timeout(1500)  # a reader stays
                    page.goto("about:blank")
                    context.new_cdp_session(page).send("Network.clearBrowserCache")
    rows: list[list[object]] = [["Site", "Visit", "Seconds", "MB"]]
    for (site, visit), found in visits.items():
        rows.append([str(site), visit, *(f"{median(column):.2f}" for column in zip(*found[1:]))])
    return rows


def training(playwright, site: Path, task: str, phone: bool) -> list[object]:
    """Train a task on a laptop or a phone. Return a row of the table."""
    with serve(site) as base, launch(playwright) as browser:
        page = browser.new_page(**(PHONE if phone else LAPTOP))
        page.goto(f"{base}playground/")
        worker = choose_task(page, task).workers[0]
        usual = min(worker.evaluate(SUM) for _ in range(3))
        with slowed(browser) if phone else nullcontext():
            slowdown = worker.evaluate(SUM) / usual
            frames, steps, blocks = page.evaluate(TRAIN)
    device = f"Phone, {slowdown:.1f}× slower" if phone else "Laptop"
    return [device, f"{frames:.0f}", f"{steps:.0f}", blocks]


if __name__ == "__main__":
    sites = [Path(folder).absolute() for folder in sys.argv[1:]]
    if not sites:
        project = Project(ROOT)
        project.build()
        sites = [project.site]
    heads = ["Site", "Training", "On", "Frames a second", "Steps a second", "Tasks over 50 ms"]
    with sync_playwright() as playwright:
        rows = [
            [str(site), name, *training(playwright, site, task, phone)]
            for name, task in TASKS.items()
            for phone in (False, True)
            for site in sites
        ]
        print(markdown([heads, *rows]), end="\n\n", flush=True)
        print(markdown(starts(playwright, sites)))

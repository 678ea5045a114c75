"""Measures the playground's frame rate in Chromium: python -m benchmarks.playground [SITE]"""

import os
import signal
import sys
import threading
import time
from contextlib import contextmanager, nullcontext
from pathlib import Path

from playwright.sync_api import sync_playwright

from relusite.tables import markdown
from tests.browsing import launch, serve
from tests.playing import choose_task
from tests.projects import ROOT, Project

TASKS = {"2-8-8-1": "Chequerboard", "The spiral, 2-8-8-8-1": "Spiral"}
LAPTOP = {"viewport": {"width": 1366, "height": 650}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
SLOWDOWN = 4  # what Lighthouse takes for a mid-range phone

# Ten seconds of training: frames drawn each second, and tasks that blocked the page for 50 ms.
TRAIN = """async () => {
    let frames = 0, blocks = 0;
    new MutationObserver(() => frames++)
        .observe(document.getElementById('pg-steps'), {childList: true});
    new PerformanceObserver(list => { blocks += list.getEntries().length; })
        .observe({type: 'longtask'});
    document.getElementById('pg-train').click();
    await new Promise(done => setTimeout(done, 10000));
    document.getElementById('pg-train').click();
    return [frames / 10, blocks];
}"""
# The milliseconds that a fixed sum takes in Python's worker.
SUM = """() => {
    const start = performance.now();
    let total = 0;
    for (let k = 0; k < 1e8; k++) total += Math.sqrt(k);
    self.total = total;
    return performance.now() - start;
}"""


@contextmanager
def slowed(browser):
    """Let the browser's pages run for one millisecond in every SLOWDOWN.

    Chromium's own throttle leaves workers at full speed, and Python runs in one.
    """
    found = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    pages, done = [each["id"] for each in found if each["type"] == "renderer"], threading.Event()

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


def measure(playwright, base: str, task: str, phone: bool) -> list[object]:
    with launch(playwright) as browser:
        page = browser.new_page(**(PHONE if phone else LAPTOP))
        page.goto(f"{base}playground/")
        worker = choose_task(page, task).workers[0]
        usual = min(worker.evaluate(SUM) for _ in range(3))
        with slowed(browser) if phone else nullcontext():
            slowdown = worker.evaluate(SUM) / usual
            frames, blocks = page.evaluate(TRAIN)
    return [f"Phone, {slowdown:.1f}× slower" if phone else "Laptop", f"{frames:.0f}", blocks]


if __name__ == "__main__":
    project = Project(ROOT)
    if len(sys.argv) == 1:
        project.build()
    rows: list[list[object]] = [["Training", "On", "Frames a second", "Tasks over 50 ms"]]
    site = Path(sys.argv[1]) if sys.argv[1:] else project.site
    with serve(site) as base, sync_playwright() as playwright:
        for name, task in TASKS.items():
            rows += [[name, *measure(playwright, base, task, each)] for each in (False, True)]
    print(markdown(rows))

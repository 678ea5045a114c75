"""A short run in Firefox and WebKit. A page does the clicking, so neither needs a driver."""

import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

import pytest

from tests.browsing import serve

PAGE = """<!doctype html><iframe width="1200" height="700"></iframe>
<script type="module" src="other_browsers.js"></script>"""
# Keeps Firefox from calling its makers.
OFFLINE = 'user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);'


def firefox(profile):
    (profile / "user.js").write_text(OFFLINE)
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    return [program, "--headless", "--no-remote", "--profile", profile]


def webkit(profile):
    program = next(Path("/usr/lib").glob("*/webkit*/MiniBrowser"), None)
    return [shutil.which("xvfb-run"), "--auto-servernum", program]


@pytest.mark.parametrize("browser_command", [firefox, webkit])
def test_maths_a_live_figure_run_and_the_playground(browser_command, runtime, site, tmp_path):
    home, served = tmp_path / "home", tmp_path / "site"
    home.mkdir()
    command = browser_command(home)
    if None in command:
        pytest.skip("this browser is not installed; .ci/run names its packages")
    shutil.copytree(site, served)
    shutil.copy(Path(__file__).with_name("other_browsers.js"), served)
    (served / "check.html").write_text(PAGE)
    (served / "report").touch()

    sent, deadline = [], time.monotonic() + 600
    settings = {"env": {"PATH": os.environ["PATH"], "HOME": str(home)}, "start_new_session": True}
    with (
        serve(served, sent) as base,
        subprocess.Popen([*command, f"{base}check.html"], **settings) as process,
    ):
        reports = []
        while not reports and process.poll() is None and time.monotonic() < deadline:
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.1)
            reports = [name for name, _ in sent if name.startswith("report?")]
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGTERM)
    assert [json.loads(unquote(each.removeprefix("report?"))) for each in reports] == [
        {
            "maths": {"raised": True, "fonts": ["loaded"]},
            "figure": True,
            "run": ["599\n", True, True],
            "playground": True,
        }
    ]

"""Runs pages' blocks, each page in a process of its own. JSON comes in and JSON goes out."""

import json
import multiprocessing
import os
import sys
import traceback
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import redirect_stdout

from relusite.site import PageError, kinds  # noqa: F401, as it fills KINDS
from relusite.site.blocks import KINDS, Scope

# Imported once, by the process from which each page's is copied.
SHARED = ["relusite.plot", "relusite.site.kinds", "relusite.site.panels"]
# What a page's figures, tables and values can use without importing it.
PRELUDE = """
import numpy as np
from numpy import pi
from relusite import *
from relusite import datasets, experiments, plot, tables
from relusite.activations import ACTIVATIONS
from relusite.constructions import *
from relusite.drawing import paper, space
from relusite.drawing.surface import surface
from relusite.formula import latex, number
from relusite.geometry.circle import BOX
from relusite.drawing.palette import *
from relusite.site.api import reference
"""


def run_page(job: str) -> str:
    """Return a result for each (kind, name, code). The blocks share their variables."""
    from relusite.site.panels import Panels  # loads matplotlib

    blocks, panels = [KINDS[kind](code, name) for kind, name, code in json.loads(job)], Panels()
    scope: Scope = {"_panels": panels, "panel": panels.add}
    exec(PRELUDE, scope)
    for kind in dict.fromkeys(type(block) for block in blocks):
        kind.prepare([block for block in blocks if type(block) is kind], scope)
    results = []
    for block in blocks:
        try:
            with redirect_stdout(sys.stderr):
                results.append(json.dumps(block.run(scope)))
        except (Exception, SystemExit):
            raise PageError(
                f"{block.kind} {block.name} failed:\n{traceback.format_exc()}"
            ) from None
    return f"[{','.join(results)}]"


def run_pages(jobs: dict[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """Return the results of the pages that ran, and the errors of those that did not."""
    context = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
    context.set_forkserver_preload(SHARED)
    results, errors = {}, {}

    def run(uri: str) -> None:
        try:
            with ProcessPoolExecutor(1, context) as process:
                results[uri] = process.submit(run_page, jobs[uri]).result()
        except (PageError, BrokenExecutor) as error:
            errors[uri] = str(error)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        # Experiments take longest. Started last, one would leave the other cores idle.
        list(pool.map(run, sorted(jobs, key=lambda uri: -jobs[uri].count("experiments."))))
    return results, errors


if __name__ == "__main__":
    json.dump(run_pages(json.load(sys.stdin)), sys.stdout)

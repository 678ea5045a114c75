"""Runs pages' blocks, each page in a process of its own. JSON comes in and JSON goes out."""

# Only a page's process needs these. The one that hands out the pages starts sooner without them.
__lazy_modules__ = ["docs.plugins.figures.panels", "docs.plugins.kinds", "docs.plugins.pages.cache"]

import json
import multiprocessing
import os
import sys
import traceback
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import redirect_stdout
from pathlib import Path

from docs.plugins import PageError
from docs.plugins.figures.panels import use_style
from docs.plugins.kinds import KINDS
from docs.plugins.pages.blocks import Scope
from docs.plugins.pages.cache import file_hash, python_files

DOCS = Path(__file__).parents[1]
# Imported once, by the process from which each page's is copied.
SHARED = ["sklearn.datasets", "relusite.plot", "docs.plugins.kinds", "docs.plugins.figures.panels"]
CELL = '["cell",'  # how a notebook's block starts in a job
# What a page's figures, tables and values can use without importing it.
PRELUDE = """
import numpy as np
from numpy import pi
from relusite import *
from relusite import datasets, experiments, plot, tables
from relusite.activations import ACTIVATIONS
from relusite.constructions import *
from docs.plugins.figures import space
from docs.plugins.figures.surface import surface
from relusite.formula import latex, number
from relusite.geometry.circle import BOX
from relusite.drawing.palette import *
from relusite.drawing.words import counted
from docs.plugins.figures.frames import slider
from docs.plugins.figures.motion import motion
from docs.plugins.figures.panels import panel
from docs.plugins.figures.probe import probe
from docs.plugins.predict.blocks import predict
from docs.plugins.puzzles.kinds import Cut, Fence, Fit, Nudge, Ramps, Stencil
"""


def new_scope() -> Scope:
    """Return the names that a page's code starts with."""
    scope: Scope = {}
    exec(PRELUDE, scope)
    return scope


def run_page(job: str) -> str:
    """Run each (kind, name, code) in one scope. Return the results and the files used."""
    opened: set[str] = set()

    def note_file(event: str, details: tuple[object, ...]) -> None:
        if event == "open":
            opened.add(str(details[0]))

    sys.addaudithook(note_file)
    use_style()
    blocks = [KINDS[kind](code, name) for kind, name, code in json.loads(job)]
    scope = new_scope()
    for kind in dict.fromkeys(type(block) for block in blocks):
        kind.prepare([block for block in blocks if type(block) is kind], scope)
    results = []
    for block in blocks:
        try:
            with redirect_stdout(sys.stderr):
                results.append(json.loads(json.dumps(block.run(scope))))
        except Exception, SystemExit:
            raise PageError(
                f"{block.kind} {block.name} failed:\n{traceback.format_exc()}"
            ) from None
    imported = {str(vars(module).get("__file__")) for module in sys.modules.values() if module}
    used = {os.path.abspath(name) for name in opened | imported}
    in_docs = {Path(name) for name in used if name.startswith(f"{DOCS}{os.sep}")}
    shared = set(python_files(DOCS.parent))  # these are in every page's fingerprint
    own = filter(Path.is_file, in_docs - shared)
    files = {path.relative_to(DOCS).as_posix(): file_hash(path) for path in sorted(own)}
    return json.dumps({"results": results, "files": files})


def run_pages(jobs: dict[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """Return the results of the pages that ran, and the errors of those that did not."""
    context = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
    has_notebooks = any(CELL in job for job in jobs.values())
    context.set_forkserver_preload([*SHARED, "mkdocs_jupyter.convert"] if has_notebooks else SHARED)
    results, errors = {}, {}

    def run(uri: str) -> None:
        try:
            with ProcessPoolExecutor(1, context) as process:
                results[uri] = process.submit(run_page, jobs[uri]).result()
        except (PageError, BrokenExecutor) as error:
            errors[uri] = str(error)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        # Notebooks and experiments take longest. Started last, one would leave other cores idle.
        effort = {uri: job.count(CELL) + job.count("experiments.") for uri, job in jobs.items()}
        list(pool.map(run, sorted(jobs, key=lambda uri: -effort[uri])))
    return results, errors


if __name__ == "__main__":
    json.dump(run_pages(json.load(sys.stdin)), sys.stdout)

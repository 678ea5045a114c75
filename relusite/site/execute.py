"""Runs one page's blocks, in a process of their own. JSON comes in and JSON goes out."""

import json
import sys
import traceback
from contextlib import redirect_stdout
from typing import Any

from relusite.site import kinds  # noqa: F401, as it fills KINDS
from relusite.site.blocks import KINDS, Block, Scope
from relusite.site.panels import Panels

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


def run_page(blocks: list[Block]) -> list[Any]:
    """Return each block's result. The blocks share their variables."""
    panels = Panels()
    scope: Scope = {"_panels": panels, "panel": panels.add}
    exec(PRELUDE, scope)
    for kind in dict.fromkeys(map(type, blocks)):
        kind.prepare([block for block in blocks if type(block) is kind], scope)
    results = []
    for block in blocks:
        try:
            results.append(block.run(scope))
        except Exception:
            sys.exit(f"{block.kind} {block.name} failed:\n{traceback.format_exc()}")
    return results


if __name__ == "__main__":
    with redirect_stdout(sys.stderr):
        output = run_page([KINDS[kind](code, name) for kind, name, code in json.load(sys.stdin)])
    json.dump(output, sys.stdout)

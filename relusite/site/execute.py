"""Runs one page's blocks, in a process of their own. JSON comes in and JSON goes out."""

import ast
import json
import linecache
import sys
import traceback
from contextlib import redirect_stdout
from typing import Any

from relusite import tables
from relusite.site import notebooks
from relusite.site.panels import Panels

# What a page's figures, tables and values can use without importing it.
PRELUDE = """
import numpy as np
from numpy import pi
from relusite import *
from relusite import datasets, experiments, plot, tables
from relusite.activations import ACTIVATIONS
from relusite.constructions import *
from relusite.formula import latex, number
from relusite.geometry.circle import BOX
from relusite.drawing.palette import *
from relusite.site.api import reference
"""


def run_page(blocks: list[list[str]]) -> list[Any]:
    """Return a result for each (kind, name, code). The blocks share their variables."""
    if blocks[0][0] == "cell":
        return notebooks.execute([code for _, _, code in blocks])
    panels = Panels()
    scope: dict[str, Any] = {"panel": panels.add, "slider": panels.slider}
    exec(PRELUDE, scope)
    results = []
    for kind, name, code in blocks:
        try:
            value = _evaluate(f'f"""{{{code}}}"""' if kind == "value" else code, scope)
            if kind == "figure":
                value = {"frames": [{"panels": panels.finish()}]}
            elif kind == "table" and not isinstance(value, str):
                value = tables.markdown(value)
            results.append(None if kind == "setup" else value)
        except Exception:
            sys.exit(f"{kind} {name} failed:\n{traceback.format_exc()}")
    return results


def _evaluate(code: str, scope: dict[str, Any]) -> Any:
    """Run the code, and return the value of its last line if that is an expression."""
    linecache.cache["<block>"] = (0, None, code.splitlines(keepends=True), "<block>")
    tree = ast.parse(code, "<block>")
    last: Any = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, "<block>", "exec"), scope)
    return last and eval(compile(ast.Expression(last.value), "<block>", "eval"), scope)


if __name__ == "__main__":
    with redirect_stdout(sys.stderr):
        output = run_page(json.load(sys.stdin))
    json.dump(output, sys.stdout)

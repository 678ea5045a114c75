"""A notebook's cells.

mkdocs-jupyter runs them in a Jupyter kernel. Only the outputs are taken from its HTML, so prose,
maths and figures look the same as in a lesson, whatever the plugin's version.
"""

import base64
import os
import tempfile
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any

from docs.plugins import PageError
from docs.plugins.figures import svg
from docs.plugins.figures.blocks import Figure, figure
from docs.plugins.maths import typeset as maths
from docs.plugins.pages.blocks import Block, Markup, Scope, fenced

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
HIDDEN_FIRST_CELL = """
%matplotlib inline
%config InlineBackend.figure_formats = ["svg"]
from docs.plugins.figures.panels import use_style
use_style()
"""


class Cell(Block):
    """The result is a list of outputs, each a form and its content. See `_outputs`."""

    kind, marked, named = "cell", False, False

    @classmethod
    def prepare(cls, blocks: list[Any], scope: Scope) -> None:
        scope["_outputs"] = execute([block.code for block in blocks])

    def run(self, scope: Scope) -> Any:
        return scope["_outputs"].pop(0)

    def render(self, page: Markup) -> str:
        page.cells += 1
        self.name = f"cell-{page.cells}"
        shown = [fenced("python", self.code)]
        for form, group in groupby(self.result, lambda output: output[0]):
            contents = [content for _, content in group]
            if form == "text":
                shown.append(fenced("{.text .output}", "".join(contents).rstrip() + "\n"))
            elif form in ("html", "maths"):
                html = "".join(map(maths.typeset_dollars if form == "maths" else str, contents))
                shown.append(page.slot(f'<div class="output">{html}</div>'))
        return "\n\n".join([*shown, self._pictures(page)])

    def _pictures(self, page: Markup) -> str:
        panels, images = (
            [content for form, content in self.result if form == wanted]
            for wanted in ("panel", "image")
        )
        if not (panels or images):
            return ""
        if set(Figure.needs) - set(self.notes):
            raise PageError(f"{self.name} draws, so it needs '# caption: ' and '# alt: ' comments")
        caption, alt = (page.render(self.notes[key]) for key in ("caption", "alt"))
        html = "".join(f'<img src="{escape(image)}" alt="{escape(alt)}">' for image in images)
        if panels:
            return figure(page, self, panels, html)
        return page.framed("Figure", self.name, page.slot(html), caption)


def execute(cells: list[str]) -> list[list[tuple[str, str]]]:
    """Return each cell's outputs."""
    import nbformat
    from bs4 import BeautifulSoup
    from mkdocs_jupyter.convert import nb2html
    from nbclient.exceptions import CellExecutionError

    code = [nbformat.v4.new_code_cell(cell) for cell in [HIDDEN_FIRST_CELL, *cells]]
    with tempfile.TemporaryDirectory() as folder:
        for setting in ("IPYTHONDIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"):
            os.environ[setting] = folder  # the machine's own settings must not reach a page
        path = str(Path(folder, "cells.ipynb"))
        nbformat.write(nbformat.v4.new_notebook(cells=code, metadata={"kernelspec": KERNEL}), path)
        try:
            html = nb2html(path, execute=True, allow_errors=False)
        except CellExecutionError as error:
            raise PageError(f"a cell failed:\n{error}") from None
    found = BeautifulSoup(html, "html.parser").select(".jp-CodeCell .jp-CodeCell")[1:]
    if len(found) != len(cells):
        raise PageError(f"mkdocs-jupyter returned {len(found)} cells for {len(cells)}")
    return [list(_outputs(cell)) for cell in found]


def _outputs(cell: Any) -> Iterator[tuple[str, str]]:
    """Yield "text", "html", "maths" (HTML with TeX in it), a "panel", or an "image" address."""
    for output in cell.select(".jp-OutputArea-output"):
        mime = output.get("data-mime-type")
        if mime == "text/plain":
            yield "text", output.pre.get_text().removesuffix("\n") + "\n"
        elif mime in ("text/html", "text/markdown", "text/latex"):
            for marked in output.select("table.dataframe, .arithmatex"):
                marked.attrs.clear()  # so that a table is styled, and a formula typeset only once
            yield "html" if mime == "text/html" else "maths", output.decode_contents().strip()
        elif output.img:
            content = base64.b64decode(output.img["src"].partition(",")[2])
            if mime == "image/svg+xml" and b"Matplotlib" in content:
                yield "panel", svg.tidy(content.decode())
            else:
                yield "image", output.img["src"]
        elif mime != "application/vnd.jupyter.stderr":  # warnings hold this machine's paths
            raise PageError(f"a page cannot show a cell's {mime} output")

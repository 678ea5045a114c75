"""Notebooks are the Markdown pages in docs/notebooks/. Each is offered as a file to download."""

import json
import re
from itertools import groupby
from pathlib import PurePosixPath
from typing import Any

from docs.plugins.notebooks.blocks import KERNEL, Cell
from docs.plugins.pages.blocks import Markup, Parts


def is_notebook(uri: str) -> bool:
    return uri.startswith("notebooks/")


def with_download(text: str, uri: str, wheel: str) -> str:
    """Add the links to the .ipynb and to the wheel under the page's title."""
    links = (
        f"[Download this notebook]({PurePosixPath(uri).stem}.ipynb){{download}} and "
        f"[the relusite package](../{wheel}){{download}} into one folder. Then run "
        f"`pip install {PurePosixPath(wheel).name} notebook` and `jupyter notebook` there."
    )
    return _under_title(text, links)


def ipynb(parts: Parts, wheel: str, site_url: str | None) -> bytes:
    """Return the page as a notebook file that says how to install the package."""
    name = PurePosixPath(wheel).name
    if site_url and not site_url.startswith("http://"):  # `mkdocs serve` sets a local address
        how = f"`%pip install {site_url}{wheel}`"
    else:
        how = f"`%pip install {name}`, with that file from this notebook's web page beside it"
    note = (
        f"This notebook needs the relusite package, which is not on a package index. Run {how}. "
        "Or run `pip install .` in a clone of the relusite repository."
    )
    cells: list[dict[str, Any]] = []
    group: Any
    for is_code, group in groupby(parts, lambda part: isinstance(part, Cell)):
        if is_code:
            unrun: Any = {"cell_type": "code", "execution_count": None, "outputs": []}
            cells += [unrun | {"source": cell.source.rstrip()} for cell in group]
        elif prose := Markup("", str).render(list(group)).strip():
            source = prose if cells else _under_title(prose, note)
            cells.append({"cell_type": "markdown", "source": source})
    notebook = {
        "cells": [cell | {"id": f"cell-{k}", "metadata": {}} for k, cell in enumerate(cells)],
        "metadata": {"kernelspec": KERNEL},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1).encode()


def _under_title(text: str, paragraph: str) -> str:
    return re.sub(r"\A\s*(# .*)?", lambda title: f"{title[0]}\n\n{paragraph}\n", text)

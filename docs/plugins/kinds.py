"""Loads every kind of block: each feature keeps its own in a `blocks.py`."""

from importlib import import_module
from pathlib import Path

from docs.plugins.pages import text
from docs.plugins.pages.blocks import KINDS

__all__ = ["KINDS", "text"]

for path in sorted(Path(__file__).parent.glob("*/blocks.py")):
    import_module(f"docs.plugins.{path.parent.name}.blocks")

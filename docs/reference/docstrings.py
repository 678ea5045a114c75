"""Writes the API reference from the docstrings, which are Markdown with doctests."""

import inspect
import re
import sys
from functools import cached_property
from typing import Any

from docs.plugins.examples.blocks import names_in

MADE_FOR_YOU = ("Regions", "Pieces", "Run")  # readers never call these classes


def reference(*things: Any, prefix: str = "") -> str:
    """Return a section for each function or class, and for each documented member of a class."""
    sections = []
    for thing in things:
        module = sys.modules[thing.__module__]
        sections.append(_section("###", prefix + thing.__name__, thing, module))
        for name, member in vars(thing).items() if inspect.isclass(thing) else ():
            public = not name.startswith("_")
            if public and (inspect.isroutine(member) or isinstance(member, cached_property)):
                title = f"{thing.__name__}.{name}"
                sections.append(_section("####", title, getattr(thing, name), module))
    return "\n\n".join(sections)


def _section(hashes: str, name: str, thing: Any, module: Any) -> str:
    def fenced(example: re.Match[str]) -> str:
        return f"```pycon\n{_imports(example[0], module)}{example[0]}\n```"

    text = re.sub(r"^>>> .*(\n.+)*", fenced, inspect.getdoc(thing) or "", flags=re.MULTILINE)
    if callable(thing) and name not in MADE_FOR_YOU:
        given = [
            p.replace(annotation=p.empty) for p in inspect.signature(thing).parameters.values()
        ]
        text = f"`{name}{inspect.Signature([p for p in given if p.name != 'self'])}`\n\n{text}"
    anchor = name.replace(".", "-")
    if inspect.isclass(thing):
        anchor += "-class"  # or Regions and regions would clash
    return f"{hashes} {name} {{#{anchor}}}\n\n{text}"


def _imports(example: str, module: Any) -> str:
    """Return the imports that let a doctest run outside its module."""
    needed = names_in(example)[0] & set(vars(module))
    lines = ">>> import numpy as np\n" if "np" in needed else ""
    needed.discard("np")
    for home in ("relusite", "relusite.plot", module.__name__):
        offered = vars(sys.modules[home])
        here = {name for name in needed if offered.get(name) is getattr(module, name)}
        if here:
            lines += f">>> from {home} import {', '.join(sorted(here))}\n"
        needed -= here
    return lines

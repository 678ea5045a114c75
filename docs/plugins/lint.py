"""Runs ruff on the Python in the pages: python -m docs.plugins.lint [--fix] [PAGE ...]

Every block is linted. All but the examples and exercises are formatted too: those two are
wrapped by hand, to fit a phone.
"""

import argparse
import doctest
import json
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path

from docs.plugins import kinds  # noqa: F401, as the parser needs every kind
from docs.plugins.execute import DOCS, new_scope
from docs.plugins.notebooks.download import is_notebook
from docs.plugins.pages.blocks import Block, walk
from docs.plugins.pages.parse import parse

# A page is many blocks in a row. Each may import names, and may end in the value to show.
ALLOWED = "E402,I001,B015,B018,F811,E703"


def faults(page: Path, fix: bool = False) -> Iterator[str]:
    """Yield what is wrong with a page's Python. With `fix`, format it in place."""
    text = page.read_text("utf-8")
    blocks = list(walk(parse(text, is_notebook(f"{page.parent.name}/"))))
    shown = [block for block in blocks if block.kind in ("example", "exercise")]
    built = [block for block in blocks if block.runs]
    for block in [block for block in built if block.source]:  # a value has no lines of its own
        tidy = _formatted(block.source)
        if tidy != block.source and fix:
            text = text.replace(_indented(block.source, block), _indented(tidy, block))
            page.write_text(text, "utf-8")
            block.source = tidy
        elif tidy != block.source:
            yield f"{block.kind} {block.name} is not formatted"
    yield from _lint([_code(block) for block in shown], given=[])
    yield from _lint([_code(block) for block in built], given=list(new_scope()))


def _formatted(code: str) -> str:
    """Format code. A last semicolon stays, since it hides the value of a notebook's cell."""
    tidy = _ruff(code, "format")
    return f"{tidy.rstrip()};\n" if code.endswith(";\n") else tidy


def _code(block: Block) -> str:
    if block.kind == "value":
        return f'print(f"""{{{block.code}}}""")  # noqa: E501\n'
    if block.kind == "example":
        return "".join(step.source for step in doctest.DocTestParser().get_examples(block.code))
    return block.source


def _lint(blocks: list[str], given: list[str]) -> Iterator[str]:
    """Check blocks that run in one scope, which starts with the `given` names."""
    code = "".join(blocks)
    options = ["--ignore", ALLOWED, "--config", f"builtins={json.dumps(given)}"]
    for fault in json.loads(_ruff(code, "check", "--output-format=json", "--exit-zero", *options)):
        line = code.splitlines()[fault["location"]["row"] - 1]
        yield f"{fault['code']} {fault['message']}: {line.strip()[:60]}"


def _ruff(code: str, *arguments: str) -> str:
    ruff = Path(sys.executable).with_name("ruff")
    command = [str(ruff), *arguments, "--stdin-filename", "page.py"]
    return subprocess.check_output(command, input=code, encoding="utf-8", cwd=DOCS.parent)


def _indented(code: str, block: Block) -> str:
    return textwrap.indent(code, block.margin)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", type=Path, default=sorted(DOCS.rglob("*.md")))
    parser.add_argument("--fix", action="store_true", help="format the pages in place")
    options = parser.parse_args()
    found = [f"{page}: {fault}" for page in options.pages for fault in faults(page, options.fix)]
    print(*found or ["The pages' Python is clean."], sep="\n")
    sys.exit(bool(found))

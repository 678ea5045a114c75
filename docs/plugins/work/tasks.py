"""The site's puzzles and exercises, which the navigation and a teacher's table count."""

import json
import re
from itertools import takewhile

from docs.plugins.pages.blocks import Block, walk
from docs.plugins.source import Source

KINDS = ("puzzle", "exercise")
HEADING = re.compile(r"^# (.*)", re.MULTILINE)
TITLE = re.compile(r"^\*\*\d+\. (.*?)\.?\*\*", re.MULTILINE)  # as an exercise starts


def tasks(page: Source) -> list[Block]:
    """Return a page's puzzles and exercises, in order."""
    return [block for block in walk(page.parts) if block.kind in KINDS]


def address(page: Source) -> str:
    """Return a page's address within the site, under which its work is kept."""
    return f"{page.uri.removesuffix('.md')}/".removesuffix("index/")


def title(page: Source) -> str:
    heading = HEADING.search("".join(part for part in page.parts if isinstance(part, str)))
    return heading[1] if heading else page.uri


def files(pages: dict[str, Source]) -> dict[str, bytes]:
    """Return the list that progress.js fetches."""
    listed = {
        address(page): {
            "title": title(page),
            "tasks": [
                {"kind": block.kind, "name": block.name, "title": _task_title(page, block)}
                for block in tasks(page)
            ],
        }
        for _, page in sorted(pages.items())
        if tasks(page)
    }
    return {"tasks.json": json.dumps(listed, separators=(",", ":")).encode()}


def _task_title(page: Source, block: Block) -> str:
    """Return a task's own title, or the bold one of its exercise, or else its name."""
    if "title" in block.notes:
        return "".join(part for part in block.notes["title"] if isinstance(part, str))
    prose = ""  # since the task before
    for part in takewhile(lambda part: part is not block, page.parts):
        if isinstance(part, str):
            prose += part
        elif part.kind in KINDS:
            prose = ""
    titles = TITLE.findall(prose)
    return titles[-1] if titles else block.name.replace("-", " ").capitalize()

"""Under `mkdocs serve`, spares the unchanged pages from being converted to HTML again.

Converting them all is half of a rebuild, and would take an edit past two seconds to show.
"""

import re
from typing import Any, NamedTuple

from mkdocs.structure.pages import Page


class Converted(NamedTuple):
    inputs: object
    html: str
    toc: Any
    anchors: Any


class Unchanged:
    """`kept` lasts from build to build. `setting` is all else that a page's HTML depends on."""

    def __init__(self, kept: dict[str, Converted], setting: object) -> None:
        self.kept, self.setting = kept, setting
        self.inputs: object = None  # of the page that MkDocs is converting now

    def markdown(self, text: str, page: Page) -> str:
        """Return the Markdown to convert. For an unchanged page that is just its title."""
        self.inputs = self.setting, text
        if not self._is_kept(page):
            return text
        title = re.search("^# .*", text, re.MULTILINE)
        return title[0] if title else ""

    def html(self, html: str, page: Page) -> str:
        """Return the page's whole HTML, given that of what `markdown` has just returned."""
        if not self._is_kept(page):
            self.kept[page.url] = Converted(self.inputs, html, page.toc, page.present_anchor_ids)
        converted = self.kept[page.url]
        page.toc, page.present_anchor_ids = converted.toc, converted.anchors
        return converted.html

    def _is_kept(self, page: Page) -> bool:
        return page.url in self.kept and self.kept[page.url].inputs == self.inputs

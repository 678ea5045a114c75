"""Under `mkdocs serve`, spares the unchanged pages from being converted to HTML again."""

import re
from typing import Any


class Unchanged:
    """`kept` lasts from build to build. `setting` is all else that a page's HTML depends on."""

    def __init__(self, kept: dict[str, Any], setting: object) -> None:
        self.kept, self.setting = kept, setting

    def markdown(self, text: str, page: Any) -> str:
        """Return the Markdown to convert. For an unchanged page that is just its title."""
        self.key = self.setting, text
        if not self._holds(page):
            return text
        return "".join(re.findall("^# .*", text, re.MULTILINE)[:1])

    def html(self, html: str, page: Any) -> str:
        """Return the page's whole HTML, given that of what `markdown` has just returned."""
        if not self._holds(page):
            self.kept[page.url] = self.key, html, page.toc, page.present_anchor_ids
        _, html, page.toc, page.present_anchor_ids = self.kept[page.url]
        return html

    def _holds(self, page: Any) -> bool:
        return page.url in self.kept and self.kept[page.url][0] == self.key

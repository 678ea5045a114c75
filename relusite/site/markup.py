"""Puts a page together again, from its prose and the results of its blocks."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Callable

from relusite.site import PageError
from relusite.site.blocks import Parts


class Markup:
    """What the blocks of one page share as they render.

    `uri` is the page's path in docs/. `url` makes a path in the site relative to the page.
    """

    def __init__(self, uri: str, url: Callable[[str], str]) -> None:
        self.uri, self.url = uri, url
        self.files: dict[str, bytes] = {}
        self.slots: list[str] = []
        self.names: dict[str, list[str]] = defaultdict(list)  # of its figures, and of its tables
        self.cells = 0
        self.unavailable: set[str] = set()  # the examples' names that a browser cannot make

    def render(self, parts: Parts) -> str:
        return "".join(
            part
            if isinstance(part, str)
            else textwrap.indent(part.render(self), part.margin, lambda _: True)
            for part in parts
        )

    def add_file(self, name: str, content: str) -> str:
        """Publish a file that belongs to this page, and return its address from the page."""
        path = f"figures/{self.uri.removesuffix('.md')}-{name}"
        self.files[path] = content.encode()
        return self.url(path)

    def slot(self, html: str) -> str:
        """Return a stand-in for HTML, which Markdown would be slow to read and might change."""
        self.slots.append(html)
        return f'<div data-slot="{len(self.slots) - 1}"></div>'

    def next_number(self, word: str) -> int:
        """Return the number of the next "Figure" or "Table"."""
        return len(self.names[word]) + 1

    def framed(self, word: str, name: str, body: str, caption: str) -> str:
        """Return a numbered "Figure" or "Table". Its body and caption are Markdown."""
        if name in self.names[word]:
            raise PageError(f"two {word.lower()}s are called {name}")
        number = self.next_number(word)
        self.names[word].append(name)
        return (
            f'<figure id="{word.lower()}-{name}" markdown="1">\n\n{body}\n\n<figcaption '
            f'markdown="span">**{word} {number}.** {caption}</figcaption>\n</figure>\n'
        )


def fill(html: str, slots: list[str]) -> str:
    """Put each piece of HTML in its slot, once Markdown is done."""
    return re.sub(r'<div data-slot="(\d+)"></div>', lambda match: slots[int(match[1])], html)

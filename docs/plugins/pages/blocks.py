"""What every kind of block has in common. A page is a list of prose and blocks."""

import ast
import linecache
import re
import textwrap
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, ClassVar

from docs.plugins import PageError

TAGS = {
    "css": '<link rel="stylesheet" href="{}">',
    "js": '<script src="{}" type="module"></script>',
}
KINDS: dict[str, type[Block]] = {}  # each class that sets `kind` adds itself
Scope = dict[str, Any]


@dataclass
class Block:
    """A piece of code on a page. A new kind is a subclass, in its feature's blocks.py."""

    kind: ClassVar[str]  # as in ```python KIND
    marked: ClassVar[bool] = True  # if false, the parser knows the kind in some other way
    named: ClassVar[bool] = True  # as in ```python KIND NAME
    needs: ClassVar[tuple[str, ...]] = ()  # notes, as in "# caption: "
    runs: ClassVar[bool] = True  # if false, the build leaves it to the tests and the reader

    code: str
    name: str = ""
    notes: dict[str, Parts] = field(default_factory=dict)
    source: str = ""  # the code with its notes
    margin: str = ""  # the indent and quotation marks before each line
    result: Any = None

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            KINDS[cls.kind] = cls

    @classmethod
    def prepare(cls, blocks: list[Any], scope: Scope) -> None:
        """Do what all of a page's blocks of this kind need, before any block runs."""

    def run(self, scope: Scope) -> Any:
        """Return the result, which must fit in JSON. Only `code` and `name` are set here."""
        return evaluate(self.code, scope)

    def render(self, page: Markup) -> str:
        """Return the Markdown that takes the block's place, now that it has its `result`."""
        return self.result


Parts = list[str | Block]


class Markup:
    """What the blocks of one page share as they render.

    `uri` is the page's path in docs/. `url` makes a path in the site relative to the page.
    """

    def __init__(self, uri: str, url: Callable[[str], str]) -> None:
        self.uri, self.url = uri, url
        self.files: dict[str, bytes] = {}
        self.assets: dict[str, None] = {}  # in the order that they were asked for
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

    def use(self, *assets: str) -> None:
        """Have this page load these scripts and styles, named from docs/plugins/."""
        self.assets |= dict.fromkeys(assets)

    def head(self) -> str:
        """Return the tags that load the page's scripts and styles."""
        kinds = {self.url(f"plugins/{name}"): name.rpartition(".")[2] for name in self.assets}
        return "".join(TAGS[kind].format(address) for address, kind in kinds.items())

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


def walk(parts: Iterable[str | Block]) -> Iterator[Block]:
    """Yield the blocks in the order that they run: each one, then the values in its notes."""
    for part in parts:
        if isinstance(part, Block):
            yield part
            for note in part.notes.values():
                yield from walk(note)


def evaluate(code: str, scope: Scope) -> Any:
    """Run the code, and return the value of its last line if that is an expression."""
    linecache.cache["<block>"] = (0, None, code.splitlines(keepends=True), "<block>")
    tree = ast.parse(code, "<block>")
    last: Any = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, "<block>", "exec"), scope)
    return last and eval(compile(ast.Expression(last.value), "<block>", "eval"), scope)


def fenced(info: str, code: str) -> str:
    """Return the code in a fence that nothing inside it can close."""
    fence = max(["``", *re.findall("`+", code)], key=len) + "`"
    return f"{fence}{info}\n{code}{fence}"

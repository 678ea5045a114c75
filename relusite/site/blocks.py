"""What every kind of block has in common. A page is a list of prose and blocks."""

import ast
import linecache
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

if TYPE_CHECKING:
    from relusite.site.markup import Markup

KINDS: dict[str, type["Block"]] = {}  # each class that sets `kind` adds itself
Scope = dict[str, Any]


@dataclass
class Block:
    """A piece of code on a page. A new kind is a subclass, imported in kinds/__init__.py."""

    kind: ClassVar[str]  # as in ```python KIND
    marked: ClassVar[bool] = True  # if false, the parser knows the kind in some other way
    named: ClassVar[bool] = True  # as in ```python KIND NAME
    needs: ClassVar[tuple[str, ...]] = ()  # notes, as in "# caption: "
    runs: ClassVar[bool] = True  # if false, the build leaves it to the tests and the reader

    code: str
    name: str = ""
    notes: dict[str, "Parts"] = field(default_factory=dict)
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

    def render(self, page: "Markup") -> str:
        """Return the Markdown that takes the block's place, now that it has its `result`."""
        return self.result


Parts = list[str | Block]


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

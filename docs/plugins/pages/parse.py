"""Splits a page into prose and blocks, and refuses any Python that no kind of block claims."""

import re
from collections.abc import Iterator

from docs.plugins import PageError
from docs.plugins.pages.blocks import KINDS, Block, Parts, Scope, evaluate, walk

FENCE = re.compile(
    r"^(?P<margin>[ >]*)(?P<fence>`{3,}+|~{3,}+)(?P<info>[^`\n]*)\n"
    r"(?P<body>.*?)^(?P=margin)(?P=fence) *$",
    re.MULTILINE | re.DOTALL,
)
VALUE = re.compile(r"\\(@\{)|@\{([^{}]+)\}|@\{.{0,30}")
NOTE = re.compile(r"^# (caption|alt|title|goal|hint|success): (.*\n(?:#  .*\n)*)", re.MULTILINE)
PYTHON = re.compile(r"(i?python|py)\d?(con|i|-console|-repl)?|doctest", re.IGNORECASE)
CODE_SPAN = re.compile(r"(?<!`)(`++).+?(?<!`)\1(?!`)")
STRAY_CODE = re.compile(r"(```|~~~|<pre\b[^>]*>(?!</pre>)|>>> |&gt;&gt;&gt; ).{0,40}")


class Value(Block):
    """An @{expression} in the prose."""

    kind, marked = "value", False

    def run(self, scope: Scope) -> str:
        return evaluate(f'f"""{{{self.code}}}"""', scope)


def parse(text: str, notebook: bool = False) -> Parts:
    """Return the prose and the blocks of a page's Markdown, in order."""
    text, parts, end = text.expandtabs(4), [], 0
    for match in FENCE.finditer(text):
        parts += [*_prose(text[end : match.start()]), *_fence(match, notebook)]
        end = match.end()
    return [*parts, *_prose(text[end:])]


def find(text: str, kind: str, notebook: bool = False) -> list[Block]:
    """Return the blocks of one kind."""
    return [block for block in walk(parse(text, notebook)) if block.kind == kind]


def values(text: str) -> Iterator[str | Block]:
    """Split text at each @{value}. A backslash before the @ keeps it as it is."""
    end = 0
    for match in VALUE.finditer(text):
        if not (match[1] or match[2]):
            raise PageError(f"a value was not closed, or has braces inside, near {match[0]!r}")
        yield text[end : match.start()]
        yield match[1] or Value(match[2], name=match[2])
        end = match.end()
    yield text[end:]


def _prose(text: str) -> Iterator[str | Block]:
    if stray := STRAY_CODE.search(CODE_SPAN.sub("", text)):
        raise PageError(
            f"no test will run the code near {stray[0]!r}. Put it between two equal fences, "
            "each on a line of its own"
        )
    return values(text)


def _fence(match: re.Match[str], notebook: bool) -> Parts:
    margin, lines = match["margin"], match["body"].split("\n")[:-1]
    body = "".join(line[len(margin) :] + "\n" for line in lines)
    language, *words = [word.lstrip(".") for word in match["info"].strip("{ }").split()] or [""]
    if language == "markdown":  # shows how to write a page
        return [match[0]]
    if any(not f"{line:{len(margin)}}".startswith(margin) for line in lines) or re.search(
        f"^{match['fence']}", body, re.MULTILINE
    ):
        raise PageError(f"a fence is not closed, or not evenly indented, near {body[:40]!r}")
    if language == "pycon":
        return [KINDS["example"](body, source=body, margin=margin)]
    if re.search("^ *>>>", body, re.MULTILINE):
        raise PageError(f"mark the example {body[:40]!r} as pycon, or no test will run it")
    if not language:
        raise PageError(f"name the language of {body[:40]!r}, as in ```text")
    if not any(map(PYTHON.fullmatch, [language, *words])):
        return list(values(match[0]))

    word, name = [*words, "", ""][:2]
    marked = {word: kind for word, kind in KINDS.items() if kind.marked}
    kind = KINDS["cell"] if notebook and not words else marked.get(word)
    if kind is None:
        raise PageError(
            f"a python block must be marked {', '.join(marked)}, not {word!r}; "
            "write an example as pycon"
        )
    if kind.named and not re.fullmatch(r"[a-z][a-z0-9-]*", name):
        raise PageError(f"a {word} needs a name in lower case, as in ```python {word} my-name")
    notes = {
        key: list(values(" ".join(text.replace("\n#", " ").split())))
        for key, text in NOTE.findall(body)
    }
    if missing := [key for key in kind.needs if key not in notes]:
        raise PageError(f"{word} {name} needs a comment that starts '# {missing[0]}: '")
    return [kind(NOTE.sub("", body), name, notes, body, margin)]

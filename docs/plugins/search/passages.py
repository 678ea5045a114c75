"""Cuts a page into the passages that search can find: its sections, and the terms it defines.

A lesson defines a term by putting it in bold.
"""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from markdown.extensions.toc import slugify

from docs.plugins.search.formulas import one_line

TERM = re.compile(r"<strong>([^<]*[^<.:?])</strong>")  # a bold sentence or heading is no term
MARKED = re.compile(r'<strong id="(term-[^"]*)">([^<]*)')
HEADING = re.compile(r'<h([1-4]) id="([^"]*)">(.*?)</h\1>', re.DOTALL)
# Code, figures, numbered tables, hints, solutions, puzzles and predictions.
LEFT_OUT = re.compile(
    r'<(pre|figure|section|fieldset)\b.*?</\1>|<details class="(tip|success)">.*?</details>',
    re.DOTALL,
)
# A sentence such as "This is softmax." needs the one before it.
POINTS_BACK = re.compile(r"^(This|That|These|Those|Such|It|Its|They)\b|\b(this|these)\b")
BLOCK_END = re.compile(r"</(?:p|li|tr|summary|h\d)>")


class Passage(NamedTuple):
    kind: str  # "term", "course" or "reference"
    url: str
    page: str  # the page's title
    title: str
    text: str


def mark_terms(html: str, taken: set[str]) -> str:
    """Give an id to each term that is not yet in `taken`, and add it there."""

    def mark(match: re.Match[str]) -> str:
        name = slugify(match[1], "-")
        if name in taken or not name[:1].isalpha():
            return match[0]
        taken.add(name)
        return f'<strong id="term-{name}">{match[1]}</strong>'

    return TERM.sub(mark, html)


def term_anchors(html: str) -> list[str]:
    return [anchor for anchor, _ in MARKED.findall(html)]


def passages(html: str, url: str, page: str, kind: str) -> Iterator[Passage]:
    """Yield each section of a page, and then each marked term with the sentence that defines it."""
    html = _prose(html)
    headings = list(HEADING.finditer(html))
    ends = [heading.start() for heading in headings[1:]] + [len(html)]
    for heading, end in zip(headings, ends):
        level, anchor, title = heading.groups()
        text = _text(html[heading.end() : end])
        if text and anchor != "summary":  # a summary repeats the sections above it
            yield Passage(
                kind, url if level == "1" else f"{url}#{anchor}", page, _text(title), text
            )
    for block in BLOCK_END.split(html):
        sentences = re.split(r"(?<=[.?])\s+(?=[A-Z<])", block)
        for before, sentence in zip(["", *sentences], sentences):
            for anchor, term in MARKED.findall(sentence):
                text = _text(sentence)
                if POINTS_BACK.search(text):
                    text = _text(f"{before} {sentence}")
                yield Passage("term", f"{url}#{anchor}", page, _text(term), text)


def opening(html: str) -> str:
    """Return the text of a page's first paragraph."""
    paragraph = re.search("<p>.*?</p>", LEFT_OUT.sub("", html), re.DOTALL)
    return _text(_prose(paragraph[0])) if paragraph else ""


def _prose(html: str) -> str:
    """Return a page's HTML without what is left out, and with each formula as text."""
    html = LEFT_OUT.sub("", html)
    # A displayed formula that a sentence leads into finishes that sentence.
    html = re.sub(r'([^.?])</p>\s*<div class="maths">(.*?)</div>', r"\1 \2</p>", html, flags=re.S)
    return re.sub(r"<math\b.*?</math>", lambda match: one_line(match[0]), html, flags=re.DOTALL)


def _text(html: str) -> str:
    html = re.sub(r"</t[dh]>\s*<t[dh]\b[^>]*>", " · ", html)
    return " ".join(unescape(re.sub("<[^>]*>", "", BLOCK_END.sub(" ", html))).split())

"""Problem sheets and answer sheets, made from the finished HTML of each lesson's exercises.

The sheets sit beside the lessons, so that a lesson's relative links hold on them too.
"""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from docs.plugins.pages.blocks import Markup

HEADING = '<h2 id="exercises">Exercises</h2>'
TITLES = {"problems": "Problem sheet", "answers": "Answer sheet"}
ANSWER = re.compile(
    r'<details class="(?:tip|success)"[^>]*>\s*<summary>(.*?)</summary>(.*?)</details>', re.DOTALL
)


class Sheet(NamedTuple):
    uri: str
    side: str  # a key of TITLES
    lessons: list[str]
    markdown: str  # with a slot for each lesson


def is_lesson(uri: str) -> bool:
    return bool(re.fullmatch(r"lessons/\d[^/]*", uri))


def sheets(lessons: dict[str, str]) -> Iterator[Sheet]:
    """Yield both sheets of each lesson and of the course, given each lesson's Markdown."""
    titles = {
        uri: heading[1]
        for uri, text in sorted(lessons.items())
        if re.search("^## Exercises *$", text, re.MULTILINE)
        and (heading := re.search("^# (.*)", text, re.MULTILINE))
    }
    for side in TITLES:
        for uri, title in titles.items():
            yield _sheet(side, _prefix(uri), f"lesson {_number(uri)}", {uri: title})
        if titles:
            yield _sheet(side, "", "the course", titles)


def _sheet(side: str, prefix: str, scope: str, titles: dict[str, str]) -> Sheet:
    other = "answers" if side == "problems" else "problems"
    links = [f"[{TITLES[other]}]({prefix}{other}.md)"]
    if prefix:
        links.append(f"[For the whole course]({side}.md)")
    paragraphs = [
        f"---\nsearch: {{exclude: true}}\nhide: [footer]\nassets: {json.dumps(_head())}\n---",
        f"# {TITLES[side]} for {scope}",
        " · ".join(links) + "\n{.sheet-links .sheet-print}",
        f"<style>{_running_heads(titles)}</style>",
    ]
    if side == "problems":
        paragraphs.append("Name and date:\n{.sheet-name}")
    for slot, (uri, title) in enumerate(titles.items()):
        link = f"[{title}]({PurePosixPath(uri).name})"
        paragraphs.append(
            f'<section class="sheet" style="page: lesson-{_number(uri)}" markdown="1">\n\n'
            f'## {link}\n\n<div data-slot="{slot}"></div>\n\n</section>'
        )
    return Sheet(f"lessons/{prefix}{side}.md", side, list(titles), "\n\n".join(paragraphs))


def _head() -> str:
    page = Markup("", lambda path: f"../../{path}")
    page.use("puzzles/puzzle.css", "sheets/sheets.js")
    return page.head()


def _running_heads(titles: dict[str, str]) -> str:
    """Return CSS that prints each lesson's title and the page's number at the foot of its pages."""
    rules = [f"body {{ page: lesson-{_number(next(iter(titles)))} }}"]
    for uri, title in titles.items():
        words = json.dumps(f"Lesson {title}", ensure_ascii=False).replace("<", r"\3c ")
        rules.append(
            f"@page lesson-{_number(uri)} {{ margin: 16mm; font: 9pt sans-serif; "
            f"@bottom-left {{ content: {words} }} "
            '@bottom-right { content: "Page " counter(page) " of " counter(pages) } }'
        )
    return " ".join(rules)


def with_links(html: str, lesson: str, url: Callable[[str], str]) -> str:
    """Link a lesson's heading to its sheets. `url` gives the address of a page in docs/."""
    if HEADING not in html:
        return html
    links = " · ".join(
        f'<a href="{url(f"lessons/{_prefix(lesson)}{side}.md")}">{title}</a>'
        for side, title in TITLES.items()
    )
    return html.replace(HEADING, f'{HEADING}\n<p class="sheet-links">To print: {links}</p>')


def exercises(html: str, side: str, lesson_url: str) -> str:
    """Return a lesson's exercises for one side of its sheets. Code and puzzles stand still."""
    html = html.partition(HEADING)[2].partition("<h2")[0]
    html = re.sub(r'<p class="sheet-links">.*?</p>', "", html)
    html = re.sub(r"<(script|template)\b.*?</\1>", "", html, flags=re.DOTALL)
    html = re.sub(r'<div [^>]*class="[^"]*\bhighlight\b[^>]*>', '<div class="highlight">', html)
    html = re.sub(r'(<a [^>]*href=")#', rf"\1{lesson_url}#", html)
    answer = r'<div class="sheet-answer"><p class="sheet-label">\1</p>\2</div>'
    html = ANSWER.sub(answer if side == "answers" else "", html)
    opening, *numbered = re.split(r"(?=<p><strong>\d+\. )", html)
    return opening + "".join(f'<div class="sheet-{side}">{each}</div>' for each in numbered)


def _number(lesson: str) -> int:
    return int(PurePosixPath(lesson).stem.partition("-")[0])


def _prefix(lesson: str) -> str:
    return f"{PurePosixPath(lesson).stem}-"

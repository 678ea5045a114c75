"""Problem sheets and answer sheets, made from the finished HTML of each lesson's exercises.

The sheets sit beside the lessons, so that a lesson's relative links hold on them too.
"""

import re
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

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
    links = {
        uri: f"[{title[1]}]({PurePosixPath(uri).name})"
        for uri, text in sorted(lessons.items())
        if re.search("^## Exercises *$", text, re.MULTILINE)
        and (title := re.search("^# (.*)", text, re.MULTILINE))
    }
    groups = {_prefix(uri): [uri] for uri in links} | ({"": list(links)} if links else {})
    for prefix, group in groups.items():
        for side, other in zip(TITLES, reversed(TITLES)):
            scope = f"lesson {int(re.split(r'[^0-9]', prefix)[0])}" if prefix else "the course"
            note = (
                "Name and date:\n{.sheet-name}"
                if side == "problems"
                else "The code carries on from the examples in its lesson."
            )
            paragraphs = [
                "---\nsearch: {exclude: true}\nhide: [footer]\n---",
                f"# {TITLES[side]} for {scope}",
                f"[{TITLES[other]}]({prefix}{other}.md)"
                + f" · [For the whole course]({side}.md)" * bool(prefix)
                + "\n{.sheet-links .sheet-print}",
                note,
                *(f'## {links[uri]}\n\n<div data-slot="{k}"></div>' for k, uri in enumerate(group)),
            ]
            yield Sheet(f"lessons/{prefix}{side}.md", side, group, "\n\n".join(paragraphs))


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
    """Return a lesson's exercises for one side of its sheets. Their code is just a listing."""
    html = html.partition(HEADING)[2].partition("<h2")[0]
    html = re.sub(r'<p class="sheet-links">.*?</p>', "", html)
    html = re.sub(r'<div [^>]*class="[^"]*\bhighlight\b[^>]*>', '<div class="highlight">', html)
    html = re.sub(r'(<a [^>]*href=")#', rf"\1{lesson_url}#", html)
    answer = r'<div class="sheet-answer"><p class="sheet-label">\1</p>\2</div>'
    html = ANSWER.sub(answer if side == "answers" else "", html)
    opening, *numbered = re.split(r"(?=<p><strong>\d+\. )", html)
    return opening + "".join(f'<div class="sheet-{side}">{each}</div>' for each in numbered)


def _prefix(lesson: str) -> str:
    return f"{PurePosixPath(lesson).stem}-"

"""Judges the work that students hand in. It reads their networks, and never runs their code."""

import csv
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from mkdocs.utils import meta

from docs.plugins import source
from docs.plugins.examples.prompt import judge_of
from docs.plugins.pages.blocks import walk
from docs.plugins.pages.cache import Cache, fingerprint
from docs.plugins.puzzles.judging import is_solved
from docs.plugins.work.tasks import tasks
from relusite import Network
from relusite.exercises import Exercise

FORMAT, VERSION, MAX_MEGABYTES = "relusite-work", 1, 20  # as in files.js
SOLVED = "solved"
WRONG = "wrong"  # the file calls it solved, and the judge does not
CODE_ONLY = "code only"  # solved before the site kept networks, so there is none to judge
TRIED = "tried"
MARKS = (SOLVED, WRONG, CODE_ONLY, TRIED)  # the first that applies counts

Work = dict[str, dict[str, Any]]  # records, by key


@dataclass
class Student:
    """One file's row of the table. A file that cannot be read has a `fault` and no work."""

    name: str
    file: str
    fault: str = ""
    work: Work = field(default_factory=dict)
    marks: dict[str, str] = field(default_factory=dict)  # by task


def read(path: Path, folder: Path) -> Student:
    """Read a file from "Download my work". If it holds no name, the file's own stands in."""
    student = Student(path.stem, path.relative_to(folder).as_posix())
    try:
        content = _content(path)
    except (OSError, ValueError) as error:
        student.fault = f"not read: {error}"
        return student
    if isinstance(content.get("name"), str) and content["name"].strip():
        student.name = content["name"].strip()
    student.work = {key: each for key, each in content["work"].items() if isinstance(each, dict)}
    return student


def _content(path: Path) -> dict[str, Any]:
    if path.stat().st_size > MAX_MEGABYTES * 10**6:
        raise ValueError(f"it is over {MAX_MEGABYTES} MB")
    try:
        content = json.loads(path.read_bytes())
    except ValueError, RecursionError:
        raise ValueError("it is not JSON, or it was cut short") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise ValueError('it is not a file from "Download my work"')
    if content.get("version") != VERSION:
        raise ValueError(f"only version {VERSION} of the format is known here")
    if not isinstance(content.get("work"), dict):
        raise ValueError("it is damaged")
    return content


def markers(root: Path, students: list[Student]) -> Iterator[tuple[str, Callable[[Work], str]]]:
    """Yield each task of the site's own pages, as "PAGE KIND NAME", with a function to mark it."""
    pages = [
        source.Source(path.relative_to(root / "docs").as_posix(), *meta.get_data(text))
        for path in sorted(root.glob("docs/**/[!.]*.md"))
        if (text := path.read_text("utf-8"))
    ]
    # A puzzle's target comes from its page's code. That is slow, so run only the pages in use.
    keys = {key for student in students for key in student.work}
    in_use = [p for p in pages if any(f"puzzles/1/{task.name}" in keys for task in tasks(p))]
    source.run(in_use, root, Cache(root / ".cache" / "site"), fingerprint(root))
    for page in pages:
        judges = {block.name: block.code for block in walk(page.parts) if block.kind == "judge"}
        for task in tasks(page):
            label = f"{Path(page.uri).stem} {task.kind} {task.name}"
            if task.kind == "puzzle":
                yield label, partial(mark_puzzle, task.name, task.result)
            else:
                judge = judge_of(task.name, judges.get(task.name, ""))
                yield label, partial(mark_exercise, task.name, judge)


def mark_puzzle(name: str, puzzle: dict[str, Any], work: Work) -> str:
    record = work.get(f"puzzles/1/{name}")
    if record is None:
        return ""
    answers = [record.get("solved"), record.get("answer")]
    others = work.get(f"other-answers/1/{name}", {}).get("answers")
    if isinstance(others, list):
        answers += others
    if any(is_solved(puzzle, answer) for answer in answers):
        return SOLVED
    return TRIED if record.get("solved") is None else WRONG


def mark_exercise(name: str, judge: Exercise, work: Work) -> str:
    """Mark an exercise by its name, whichever page it was on."""
    pattern = re.compile(rf"examples/1/\S* exercise {re.escape(name)}")
    marks = [_mark_record(judge, each) for key, each in work.items() if pattern.fullmatch(key)]
    return min(marks, key=MARKS.index, default="")


def _mark_record(judge: Exercise, record: dict[str, Any]) -> str:
    if record.get("network") is None:
        return TRIED if record.get("solved") is None else CODE_ONLY
    try:
        net = Network.from_json(json.dumps(record["network"]))
    except ValueError, TypeError, RecursionError:
        return WRONG
    return SOLVED if judge.verdict(net).correct else WRONG


def mark(root: Path, folder: Path) -> list[Student]:
    """Mark every JSON file in a folder, and in the folders inside it."""
    paths = [path for path in folder.rglob("[!.]*") if path.suffix.lower() == ".json"]
    if not paths:
        return []
    students = [read(path, folder) for path in sorted(paths)]
    for label, marker in markers(root, students):
        for student in students:
            student.marks[label] = marker(student.work)
    return sorted(students, key=lambda student: student.name.casefold())


def table(students: list[Student]) -> list[list[str]]:
    """Return a row for each student, and a column for each task that any of them has tried."""
    labels = [label for label in students[0].marks if any(each.marks[label] for each in students)]
    rows = [["Name", "File", "Solved", *labels, "Note"]]
    for student in students:
        marks = [student.marks[label] for label in labels]
        name, file = _printable(student.name), _printable(student.file)
        rows.append([name, file, str(marks.count(SOLVED)), *marks, student.fault])
    return rows


def write_csv(rows: list[list[str]], path: Path) -> None:
    """Write the table for a spreadsheet. Excel needs the byte order mark to read accents."""
    with path.open("w", encoding="utf-8-sig", newline="") as output:
        safe = [[as_text(name), as_text(file), *rest] for name, file, *rest in rows]
        csv.writer(output, quoting=csv.QUOTE_ALL).writerows(safe)


def as_text(name: str) -> str:
    """Put an apostrophe before whatever a spreadsheet might take for a formula, number or date.

    >>> [as_text(name) for name in ("Zoë O'Neil", "=1+1", "007", "May 5", "true", "a;=1")]
    ["Zoë O'Neil", "'=1+1", "'007", "'May 5", "'true", "a;'=1"]
    """
    # Where a semicolon separates the cells, what follows one starts a cell too.
    name = re.sub(r';(?=[\s"]*[=+\-@])', ";'", name)
    dated = re.fullmatch(r"[^\W\d]+[\s\d.,/-]*\d", name)
    if not name[:1].isalpha() or dated or name.upper() in ("TRUE", "FALSE"):
        return f"'{name}"
    return name


def _printable(text: str) -> str:
    """Replace control characters, which could act on a terminal or break a row."""
    return "".join(letter if letter.isprintable() else " " for letter in text)

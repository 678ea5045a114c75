"""The teacher's command, on a small site of its own and on files as the browser writes them."""

import csv
import json
import shutil

import pytest

from docs.plugins.puzzles.kinds import Ramps
from docs.plugins.source import Source
from docs.plugins.work import __main__ as command
from docs.plugins.work import marking, tasks
from relusite.constructions import unit
from tests.projects import ROOT, Project

SAMPLE = ROOT / "tests/browser/work-file-version-1.json"
PAGE = """# 1. A page

**1. A ramp.** Build it.

```python exercise ramp
net = None
```

```python exercise identity
net = None
```

```python judge pair
from relusite.exercises import Classify
Classify([0, 1], [0, 1], units=1)
```

**2. Two points.**

```python exercise pair
net = None
```

```python puzzle example-v
# title: A moved V
# goal: Build it.
# hint: Two ramps.
# success: Done.
Ramps([(-1, 2), (1, 0), (3, 2)], solution=[(1, "right", 1), (1, "left", 1)])
```
"""
V, FLAT = {"rows": [[1, 1, 1], [1, -1, 1]], "offset": 0}, {"rows": [], "offset": 0}
PUZZLE = "puzzles/1/example-v"


def exercise(name, **record):
    if "net" in record:
        record["network"] = json.loads(record.pop("net").to_json())
    return {f"examples/1/old-address/ exercise {name}": {"original": "", **record}}


def hand_in(path, name, work):
    path.parent.mkdir(exist_ok=True)
    content = {"format": "relusite-work", "version": 1, "name": name, "work": work}
    path.write_text(json.dumps(content))


@pytest.mark.slow
def test_one_command_judges_every_answer_again_and_runs_no_code(tmp_path):
    project, folder = Project.tiny(tmp_path / "site", PAGE), tmp_path / "handed in"
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')"
    claims = exercise("ramp", code=trap, solved=trap, net=unit(1, 0))
    claims |= exercise("identity", solved=trap, network={"layers": trap})
    hand_in(folder / "a.json", "=1+1\x1b[2J", claims | {PUZZLE: {"answer": FLAT, "solved": FLAT}})
    honest = exercise("pair", solved="", net=unit()) | exercise("ramp", code=trap)
    hand_in(folder / "late/ben.JSON", "", honest | {PUZZLE: {"answer": FLAT}, "x": 1})
    shutil.copy(SAMPLE, folder / "z.json")
    (folder / "cut.json").write_text(SAMPLE.read_text("utf-8")[:50], "utf-8")

    printed = project.run("docs.plugins.work", folder, "--csv", tmp_path / "marks.csv")
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as table:
        header, *rows = csv.reader(table)
    names = ["exercise ramp", "exercise identity", "exercise pair", "puzzle example-v"]
    assert header == ["Name", "File", "Solved", *(f"index {name}" for name in names), "Note"]
    assert rows == [
        ["'=1+1 [2J", "a.json", "0", "wrong", "wrong", "", "wrong", ""],
        ["ben", "late/ben.JSON", "1", "tried", "", "solved", "tried", ""],
        ["cut", "cut.json", "0", "", "", "", "", "not read: it is not JSON, or it was cut short"],
        ["Zoë Example", "z.json", "2", "solved", "code only", "", "solved", ""],
    ]
    assert "Zoë Example (z.json): 2 solved" in printed and "The code was not run" in printed
    assert "\x1b" not in printed and not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "content, fault",
    [
        (b"\xff\x00", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"[]", "not a file from"),
        (b'{"format": "relusite-work", "version": 2}', "only version 1"),
        (b'{"format": "relusite-work", "version": 1, "work": []}', "damaged"),
        (b" " * 20_000_001, "over 20 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, content, fault):
    (tmp_path / "a.json").write_bytes(content)
    assert fault in marking.read(tmp_path / "a.json", tmp_path).fault


@pytest.mark.parametrize(
    "work, mark",
    [
        ({}, ""),
        ({PUZZLE: {"answer": V}}, "solved"),
        ({PUZZLE: {"answer": FLAT, "solved": True}}, "wrong"),
        ({PUZZLE: {"solved": FLAT}, "other-answers/1/example-v": {"answers": [V]}}, "solved"),
        ({PUZZLE: {"answer": 1}, "other-answers/1/example-v": {"answers": 1}}, "tried"),
    ],
)
def test_any_right_answer_to_a_puzzle_counts(work, mark):
    puzzle = Ramps([(-1, 2), (1, 0), (3, 2)], solution=[(1, "right", 1), (1, "left", 1)])
    assert marking.mark_puzzle("example-v", puzzle.to_json(), work) == mark


@pytest.mark.parametrize("name, message", [("", "holds no .json file"), ("no", "not a folder")])
def test_a_folder_with_nothing_to_mark_is_refused(tmp_path, capsys, name, message):
    with pytest.raises(SystemExit):
        command.main([str(tmp_path / name)])
    assert message in capsys.readouterr().err


def test_the_list_for_the_navigation_has_each_task_with_its_title():
    pages = {"a/b.md": Source("a/b.md", PAGE, {}), "c.md": Source("c.md", "# None", {})}
    ((address, page),) = json.loads(tasks.files(pages)["tasks.json"]).items()
    assert (address, page["title"]) == ("a/b/", "1. A page")
    titles = [task["title"] for task in page["tasks"]]
    assert titles == ["A ramp", "Identity", "Two points", "A moved V"]

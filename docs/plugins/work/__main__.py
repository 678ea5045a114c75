"""Judge a folder of files from "Download my work", and show who solved what."""

import argparse
from pathlib import Path

from docs.plugins.work import marking

ROOT = Path(__file__).parents[3]
MEANINGS = {
    marking.WRONG: "the file calls it solved, but its answer fails when judged again",
    marking.CODE_ONLY: "solved before the site kept networks. The code was not run: ask the "
    "student to press Check and download again",
}


def report(rows: list[list[str]]) -> str:
    """Return the table for a terminal, with a line for each student, page and mark."""
    (_, _, _, *labels, _), *students = rows
    lines, used = [], set()
    for name, file, solved, *marks, fault in students:
        lines.append(f"{name} ({file}): {fault or f'{solved} solved'}")
        groups: dict[tuple[str, str], list[str]] = {}
        for label, mark in zip(labels, marks):
            page, _, task = label.rsplit(" ", 2)
            if mark:
                groups.setdefault((page, mark), []).append(task)
        for (page, mark), names in groups.items():
            lines.append(f"    {page:20} {mark:10} {', '.join(names)}")
        used.update(marks)
    lines += [f'\n"{mark}": {meaning}.' for mark, meaning in MEANINGS.items() if mark in used]
    return "\n".join(lines)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m docs.plugins.work", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--csv", type=Path, help="also write the table here, for a spreadsheet")
    given = parser.parse_args(arguments)
    if not given.folder.is_dir():
        parser.error(f"{given.folder} is not a folder")
    students = marking.mark(ROOT, given.folder)
    if not students:
        parser.error(f"{given.folder} holds no .json file")
    rows = marking.table(students)
    print(report(rows))
    if given.csv:
        try:
            marking.write_csv(rows, given.csv)
        except OSError as error:
            parser.error(f"could not write {given.csv}: {error.strerror}")


if __name__ == "__main__":
    main()

"""Runs a reader's code as Python's prompt would. The browser's Run and Check buttons call this."""

import ast
import io
import linecache
import traceback
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import Any

from relusite.exercises import check

MAX_OUTPUT = 20_000  # characters
FILE = "<your code>"


class _Output(io.StringIO):
    def write(self, text: str) -> int:
        room = MAX_OUTPUT - self.tell()
        if room >= 0:
            super().write(text if len(text) <= room else text[:room] + "\n… (output cut short)\n")
        return len(text)


def run(code: str, earlier: Sequence[str] = (), exercise: str = "") -> dict[str, Any]:
    """Run `code` after the `earlier` examples, in a new scope. Then check `net` if asked to.

    >>> run("x + 1", earlier=["x = 2"])
    {'text': '3\\n', 'ok': True}
    """
    scope: dict[str, Any] = {"__name__": "__main__"}
    for example in earlier:
        # A reader's edit to one example may break a later one. That need not stop this one.
        with redirect_stdout(_Output()), suppress(Exception):
            exec(example, scope)
    if exercise:
        scope.pop("net", None)
    output, ok = _Output(), True
    linecache.cache[FILE] = (0, None, code.splitlines(keepends=True), FILE)
    try:
        with redirect_stdout(output), redirect_stderr(output):
            for statement in ast.parse(code, FILE).body:
                exec(compile(ast.Interactive([statement]), FILE, "single"), scope)
            if exercise:
                print(verdict := check(exercise, scope.get("net")))
                ok = verdict == "Correct."
    except BaseException as error:  # exit() and the like must not end the worker
        own = [each for each in traceback.extract_tb(error.__traceback__) if each.filename == FILE]
        report = traceback.format_list(own[-3:]) + traceback.format_exception_only(error)
        return {"text": output.getvalue() + "".join(report)[:MAX_OUTPUT], "ok": False}
    return {"text": output.getvalue(), "ok": ok}

"""Runs a reader's code as Python's prompt would. The browser's Run and Check buttons call this."""

import ast
import io
import linecache
import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from docs.plugins.examples.isolation import isolated
from docs.plugins.examples.output import Output, Part, link
from relusite.exercises import EXERCISES, Exercise
from relusite.network import Network

FILE = "<your code>"
MAX_ERROR = 2000  # characters
LACKING = (
    "The browser has only the standard library, NumPy and relusite. It lacks relusite.plot, which "
    "needs matplotlib. To draw a network here, write its name on a line of its own."
)


class _NoKeyboard(io.StringIO):
    def readline(self, *_: Any) -> Any:
        raise OSError("the browser lacks input(). Write the value in the code instead.")

    read = readline


def run(
    code: str,
    earlier: Sequence[Mapping[str, str]] = (),
    exercise: str = "",
    judge: str = "",
    *,
    show: Callable[[Part], object],
) -> dict[str, Any]:
    """Run `code` after the `earlier` examples, in a new scope. Then check `net` if asked to.

    `exercise` is the name to check against, and `judge` is its code if the page defines it.
    Each earlier example has its `code`, and the `original` that the page came with. The answer
    has the `error`, the earlier examples that `failed`, the edits to `blame`, and the `verdict`.

    >>> parts = []
    >>> run("x + 1", [{"code": "x = 2", "original": "x = 2"}], show=parts.append)
    {'error': None, 'failed': [], 'blame': [], 'verdict': None}
    >>> parts
    [{'running': 0}, {'running': None}, {'text': '3\\n'}]
    >>> run("x + 1", [{"code": "y = 2", "original": "x = 2"}], show=parts.append)["blame"]
    [0]
    """

    def attempt(undone: Sequence[int], show: Callable[[Part], object]) -> dict[str, Any]:
        above = [each["original" if k in undone else "code"] for k, each in enumerate(earlier)]
        return isolated(lambda: _attempt(code, above, exercise, judge, show))

    answer = attempt([], show)
    edited = [k for k, each in enumerate(earlier) if each["code"] != each["original"]]
    if answer["error"] and edited and not attempt(edited, _ignore)["error"]:
        # Undoing every edit mends it. Blame each edit that cannot stay.
        blame = edited
        for k in edited:
            fewer = [other for other in blame if other != k]
            if fewer and not attempt(fewer, _ignore)["error"]:
                blame = fewer
        answer["blame"] = blame
    return answer


def judge_of(name: str, code: str = "") -> Exercise:
    """Return the exercise in the last line of a judge's `code`, or else the library's `name`.

    >>> judge_of("ramp").units
    1
    >>> code = "from relusite.exercises import Classify; Classify([0, 1], [0, 1], units=2)"
    >>> judge_of("pair", code).units
    2
    """
    if not code:
        return EXERCISES[name]
    *statements, last = ast.parse(code).body
    scope: dict[str, Any] = {}
    exec(compile(ast.Module(statements, []), "<judge>", "exec"), scope)
    found = eval(ast.unparse(last), scope) if isinstance(last, ast.Expr) else None
    if not isinstance(found, Exercise):
        raise ValueError("a judge's last line must be an exercise, such as SameOutput(…)")
    return found


def _attempt(
    code: str, above: list[str], exercise: str, judge: str, show: Callable[[Part], object]
) -> dict[str, Any]:
    scope: dict[str, Any] = {"__name__": "__main__"}
    failed, checked = [], None
    for number, example in enumerate(above):
        show({"running": number})
        if error := _execute(example, scope, Output(_ignore), echo=False):
            failed.append([number, error.splitlines()[-1]])
    show({"running": None})
    task = judge_of(exercise, judge) if exercise else None
    before, output = dict(scope), Output(show)
    error = _execute(code, scope, output, echo=True)
    if task and not error:
        found = task.verdict(scope.get("net"))
        checked = {"correct": bool(found.correct), "text": found.text, "picture": found.picture}
        checked["link"] = link(scope.get("net"))
    elif not error:
        made = [
            (k, v) for k, v in scope.items() if isinstance(v, Network) and v is not before.get(k)
        ]
        for name, net in made[-1:]:
            output.offer(name, net)
    return {"error": error, "failed": failed, "blame": [], "verdict": checked}


def _execute(code: str, scope: dict[str, Any], output: Output, echo: bool) -> str | None:
    """Run code, and return its error as text. With `echo`, show the value of each expression."""
    sys.stdin, sys.stdout, sys.stderr = _NoKeyboard(), output, output  # `isolated` undoes these
    sys.displayhook = output.display
    file = FILE if echo else "<an example above>"
    linecache.cache[file] = (0, None, code.splitlines(keepends=True), file)
    try:
        if echo:
            for statement in ast.parse(code, file).body:
                exec(compile(ast.Interactive([statement]), file, "single"), scope)
        else:
            exec(compile(code, file, "exec"), scope)
    except BaseException as error:
        if isinstance(error, SystemExit) and not error.code:
            return None
        own = [each for each in traceback.extract_tb(error.__traceback__) if each.filename == FILE]
        report = "".join(traceback.format_list(own[-3:]) + traceback.format_exception_only(error))
        wants_plot = "import name 'plot'" in report or getattr(error, "name", "") == "plot"
        lacking = isinstance(error, ModuleNotFoundError) or wants_plot
        return report[:MAX_ERROR].rstrip() + f"\n{LACKING}" * lacking
    return None


def _ignore(part: Part) -> None:
    pass

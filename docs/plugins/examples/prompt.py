"""Runs code as Python's prompt would, shows what it gives, and judges an exercise's answer."""

import ast
import io
import linecache
import sys
import traceback
from collections.abc import Callable
from typing import Any

from docs.plugins.examples.output import Output, Show, link
from docs.plugins.pages.blocks import Scope, evaluate
from relusite.exercises import EXERCISES, Exercise
from relusite.network import Network

FILE = "<your code>"
MAX_ERROR = 2000  # characters
LACKING = (
    "The browser has only the standard library, NumPy and relusite. It lacks relusite.plot, which "
    "needs matplotlib. To draw a network here, write its name on a line of its own."
)


def judge_of(name: str, code: str = "") -> Exercise:
    """Return the exercise in the last line of a judge's `code`, or else the library's `name`.

    >>> judge_of("ramp").units
    1
    >>> code = "from relusite.exercises import Classify; Classify([0, 1], [0, 1], units=2)"
    >>> judge_of("pair", code).units
    2
    """
    found = evaluate(code, {}) if code else EXERCISES[name]
    if not isinstance(found, Exercise):
        raise ValueError("a judge's last line must be an exercise, such as SameOutput(…)")
    return found


class Prompt:
    """One run. It takes over Python's streams, so use it inside `console.isolated`."""

    def __init__(self, show: Show, after_statement: Callable[[], None]) -> None:
        self.show, self.after_statement = show, after_statement
        self.scope: Scope = {"__name__": "__main__"}
        self.latest = ""  # the name that was last given a network

    def run(self, above: list[str], code: str, exercise: str, judge: str) -> dict[str, Any]:
        task = judge_of(exercise, judge) if exercise else None
        failed = []
        for number, example in enumerate(above):
            self.show({"running": number})
            if error := self._execute(example, Output(lambda part: None), echo=False):
                failed.append([number, error.splitlines()[-1]])
        self.show({"running": None})
        self.latest, output, verdict = "", Output(self.show), None
        error = self._execute(code, output, echo=True)
        if task and not error:
            verdict = _verdict(task, self.scope.get("net"))
        elif not error and isinstance(self.scope.get(self.latest), Network):
            output.offer(self.latest, self.scope[self.latest])
        return {"error": error, "failed": failed, "verdict": verdict}

    def _execute(self, code: str, output: Output, echo: bool) -> str | None:
        """Run code, and return its error as text. With `echo`, show each expression's value."""
        sys.stdin, sys.stdout, sys.stderr = _NoKeyboard(), output, output
        sys.displayhook = output.display
        file = FILE if echo else "<an example above>"
        linecache.cache[file] = (0, None, code.splitlines(keepends=True), file)
        try:
            for statement in ast.parse(code, file).body:
                if echo:
                    step = compile(ast.Interactive([statement]), file, "single")
                else:
                    step = compile(ast.Module([statement], []), file, "exec")
                before = self.scope.copy()
                exec(step, self.scope)
                self.after_statement()
                for name, value in self.scope.items():
                    if isinstance(value, Network) and value is not before.get(name):
                        self.latest = name
        except SystemExit as error:
            return _report(error) if error.code else None
        except BaseException as error:
            return _report(error)
        return None


class _NoKeyboard(io.StringIO):
    def readline(self, *_: Any) -> Any:
        raise OSError("the browser lacks input(). Write the value in the code instead.")

    read = readline


def _verdict(task: Exercise, net: Any) -> dict[str, Any]:
    """Judge an answer. A right one comes with its network, for a teacher to judge again."""
    found = task.verdict(net)
    return {
        "correct": bool(found.correct),
        "text": found.text,
        "picture": found.picture,
        "link": link(found.trained or net),
        "network": net.to_json() if found.correct else None,
    }


def _report(error: BaseException) -> str:
    """Return the error, under the last of the reader's own lines that led to it."""
    own = [each for each in traceback.extract_tb(error.__traceback__) if each.filename == FILE]
    lines = traceback.format_list(own[-3:]) + traceback.format_exception_only(error)
    report = "".join(lines)[:MAX_ERROR].rstrip()
    wants_plot = "import name 'plot'" in report or getattr(error, "name", "") == "plot"
    if wants_plot or isinstance(error, ModuleNotFoundError):
        return f"{report}\n{LACKING}"
    return report

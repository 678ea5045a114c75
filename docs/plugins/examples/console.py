"""Runs a reader's code so that it cannot affect the next run. Run and Check call `run`."""

import contextvars
import os
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager
from importlib import import_module
from types import ModuleType
from typing import Any

OURS = ("relusite", "docs")  # the packages that each run imports afresh
RANDOM = ("random", "numpy.random")  # the modules that have a seed


def run(
    code: str,
    earlier: Sequence[Mapping[str, str]] = (),
    exercise: str = "",
    judge: str = "",
    *,
    show: Callable[[Any], object],
) -> dict[str, Any]:
    """Run `code` after the `earlier` examples, in a new scope. Then check `net` if asked to.

    Each earlier example has its `code`, and the `original` that the page came with. `exercise`
    is the name to check against, and `judge` is its code if the page defines it. The answer has
    the `error`, the earlier examples that `failed`, the edits to `blame`, and the `verdict`.

    >>> parts = []
    >>> run("x + 1", [{"code": "x = 2", "original": "x = 2"}], show=parts.append)
    {'error': None, 'failed': [], 'verdict': None, 'blame': []}
    >>> parts
    [{'running': 0}, {'running': None}, {'text': '3\\n'}]
    >>> run("x + 1", [{"code": "y = 2", "original": "x = 2"}], show=parts.append)["blame"]
    [0]
    """

    def attempt(
        undone: Sequence[int], show: Callable[[Any], object] = lambda part: None
    ) -> dict[str, Any]:
        """Run with the original code in the place of the `undone` edits."""
        above = [each["original" if k in undone else "code"] for k, each in enumerate(earlier)]
        with isolated() as note_imports:
            from docs.plugins.examples.prompt import Prompt  # with this run's own relusite

            context = contextvars.copy_context()  # which holds NumPy's options
            return context.run(Prompt(show, note_imports).run, above, code, exercise, judge)

    answer, blame = attempt([], show), []
    edited = [k for k, each in enumerate(earlier) if each["code"] != each["original"]]
    if answer["error"] and edited and not attempt(edited)["error"]:
        # Undoing every edit mends it. Blame each edit that cannot stay.
        blame = edited
        for k in edited:
            fewer = [other for other in blame if other != k]
            if fewer and not attempt(fewer)["error"]:
                blame = fewer
    return answer | {"blame": blame}


@contextmanager
def isolated() -> Iterator[Callable[[], None]]:
    """Hide our own modules, so that they load afresh. Afterwards, put every module back as it was.

    Call the function that this yields after an import, to have the new modules put back too.

    >>> import numpy as np
    >>> with isolated():
    ...     np.pi = 3
    >>> np.pi
    3.141592653589793
    """
    import_module("numpy.random")  # NumPy would load it in the middle of a statement
    own = _unload_our_modules()
    attributes: dict[ModuleType, dict[str, Any]] = {}

    def note_imports() -> None:
        for module in list(sys.modules.values()):
            if isinstance(module, ModuleType) and module not in attributes:
                attributes[module] = vars(module).copy()

    note_imports()
    depth, path, environment = sys.getrecursionlimit(), sys.path[:], os.environ.copy()
    try:
        with warnings.catch_warnings(), chdir(os.curdir):
            yield note_imports
    finally:
        for module, before in attributes.items():
            _restore(module, before)
        sys.setrecursionlimit(depth)
        sys.path[:] = path
        os.environ.clear()
        os.environ.update(environment)
        for name in sys.modules.keys() & RANDOM:
            sys.modules[name].seed()
        _unload_our_modules()
        sys.modules.update(own)


def _unload_our_modules() -> dict[str, ModuleType]:
    names = [name for name in sys.modules if name.partition(".")[0] in OURS]
    return {name: sys.modules.pop(name) for name in names}


def _restore(module: ModuleType, before: dict[str, Any]) -> None:
    now = module.__dict__
    now.update(before)
    for name in now.keys() - before.keys():
        if not isinstance(now[name], ModuleType):  # importing a submodule adds its name
            del now[name]

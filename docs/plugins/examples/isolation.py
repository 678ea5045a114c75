"""Puts Python back as it was, so that one run of a reader's code cannot affect the next."""

import contextvars
import os
import sys
import warnings
from collections.abc import Callable
from contextlib import chdir
from types import ModuleType
from typing import Any, TypeVar

Result = TypeVar("Result")


def isolated(action: Callable[[], Result]) -> Result:
    """Call `action`. Then undo its settings, and what it assigned in modules and our classes.

    >>> import numpy as np
    >>> isolated(lambda: np.set_printoptions(precision=1) or setattr(np, "pi", 3))
    >>> np.array([np.pi])
    array([3.14159265])
    """
    modules = {name: each for name, each in sys.modules.items() if isinstance(each, ModuleType)}
    ours = [module for name, module in modules.items() if name.startswith(("relusite", "docs."))]
    values = [value for module in ours for value in vars(module).values()]
    classes = {each for each in values if isinstance(each, type) and "relusite" in each.__module__}
    before = [(owner, dict(vars(owner))) for owner in [*modules.values(), *classes]]
    depth, path = sys.getrecursionlimit(), sys.path[:]
    try:
        with warnings.catch_warnings(), chdir(os.curdir):
            return contextvars.copy_context().run(action)  # NumPy's options live in the context
    finally:
        for owner, attributes in before:
            _restore(owner, attributes)
        sys.setrecursionlimit(depth)
        sys.path[:] = path
        for name in ("random", "numpy.random"):
            if name in sys.modules:
                sys.modules[name].seed()


def _restore(owner: Any, attributes: dict[str, Any]) -> None:
    now = vars(owner)
    for name, value in attributes.items():
        if name not in now or now[name] is not value:
            setattr(owner, name, value)
    for name in now.keys() - attributes.keys():
        if not isinstance(now[name], ModuleType):  # importing a submodule adds its name
            delattr(owner, name)

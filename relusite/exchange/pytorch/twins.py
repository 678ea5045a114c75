"""A deep copy that also copies functions, with the variables that they use.

`copy.deepcopy` shares functions. After it, `self.f = lambda x: self.layer(x)` would still run the
real layer, and a hook would still fill the caller's list.
"""

import copy
import dis
import gc
from contextlib import suppress
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import torch
from torch.overrides import TorchFunctionMode


def twin_of(value: Any) -> Any:
    """Return a copy of `value` whose functions work on the copy.

    >>> log = []
    >>> twin_log, write = twin_of((log, lambda: log.append(1)))
    >>> write()
    >>> log, twin_log
    ([], [1])
    """
    with _Detaching():
        return _copied(value, {})


def _copied(value: Any, twins: dict[int, Any]) -> Any:
    # `deepcopy` uses any twin that it is given, so make empty functions first and fill them after.
    functions = [each for each in _functions_in(value) if id(each) not in twins]
    for each in functions:
        cells = tuple(CellType() for _ in each.__closure__ or ())
        twins[id(each)] = FunctionType(each.__code__, dict(each.__globals__), closure=cells)
    result = copy.deepcopy(value, twins)
    for each in functions:
        _fill(twins[id(each)], each, twins)
    return result


def _fill(twin: Any, function: FunctionType, twins: dict[int, Any]) -> None:
    def own(value: Any) -> Any:
        try:
            return _copied(value, twins)
        except Exception:  # what cannot be copied, such as a library or an open file, is shared
            twins[id(value)] = value
            return value

    twin.__dict__ = dict(vars(function))
    twin.__defaults__ = tuple(map(own, function.__defaults__ or ()))
    twin.__kwdefaults__ = {key: own(each) for key, each in (function.__kwdefaults__ or {}).items()}
    for cell, original in zip(twin.__closure__ or (), function.__closure__ or ()):
        with suppress(ValueError):  # the variable has no value yet
            cell.cell_contents = own(original.cell_contents)
    scope = function.__globals__
    for name in _names(function.__code__) & scope.keys():
        if getattr(scope[name], "__globals__", scope) is scope:  # not an imported function
            twin.__globals__[name] = own(scope[name])


def _functions_in(value: Any) -> list[FunctionType]:
    """Return the functions that `value` holds, however deep, but not those of a class."""
    seen, waiting = {}, [value]
    while waiting:
        if id(each := waiting.pop()) not in seen:
            seen[id(each)] = each
            if not isinstance(each, type | ModuleType | FunctionType):
                waiting += gc.get_referents(each)
    functions = (each for each in seen.values() if isinstance(each, FunctionType))
    # Of torch's own, only a wrapper such as `no_grad()(model.forward)` can lead to the model.
    return [
        each
        for each in functions
        if each.__closure__ or not f"{each.__module__}.".startswith("torch.")
    ]


def _names(code: CodeType) -> set[str]:
    """Return the global variables that the code, or a function within it, reads."""
    names = {each.argval for each in dis.get_instructions(code) if each.opname == "LOAD_GLOBAL"}
    return names.union(*(_names(each) for each in code.co_consts if isinstance(each, CodeType)))


class _Detaching(TorchFunctionMode):
    """Lets `deepcopy` pass a computed tensor, such as the weight of a pruned layer."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func is torch.Tensor.__deepcopy__:
            return args[0].detach().clone()
        return func(*args, **kwargs or {})

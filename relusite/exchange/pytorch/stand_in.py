"""A twin of a model that can be run freely, since nothing that happens to it reaches the model.

`copy.deepcopy` is not enough, since it shares functions: `self.f = lambda x: self.layer(x)` would
still run the real layer, and a hook would still fill the caller's list.
"""

import copy
import dis
import gc
import re
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from operator import is_not
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import torch
from torch import nn
from torch.overrides import TorchFunctionMode

from relusite.arrays import Array


def runner(model: Any) -> Callable[[Array], Any]:
    """Return a function that runs the model's twin in eval mode, on its own device and floats."""
    twin = twin_of(getattr(model, "_orig_mod", model)).eval()
    like = next((each for each in twin.parameters() if each.is_floating_point()), torch.empty(0))

    def run(inputs: Array) -> Any:
        with torch.random.fork_rng(devices=[]), torch.no_grad():
            return twin(torch.from_numpy(inputs).to(like))

    return run


class StandIn:
    """A model's twin, in eval mode. While it runs, `places[-1]` names the module at work.

    `originals` holds the ids of the real model's tensors, which no run may touch.
    `output` picks from a tuple or a dict that the model returns.
    """

    def __init__(self, model: Any, output: Any = None) -> None:
        self.output = output
        if not isinstance(model, nn.Module):
            raise ValueError(f"expected a torch.nn.Module, not {type(model).__name__}")
        model = getattr(model, "_orig_mod", model)  # what torch.compile was given
        if any(map(nn.parameter.is_lazy, model.parameters())):
            raise ValueError("the model has a lazy layer with no weights yet: run it once first")
        try:
            self.module = twin_of(model).cpu().double()
        except (TypeError, RuntimeError) as error:
            raise ValueError(f"{type(model).__name__} cannot be copied: {error}") from error
        self.module.eval()
        self.originals = {id(each) for each in [*model.parameters(), *model.buffers()]}
        self.places = [f"model ({type(model).__name__})"]
        for name, values in self.module.named_parameters(prefix="model"):
            if not values.isfinite().all():
                raise ValueError(f"{name} must be finite, but there is a NaN or an infinite value")
        for path, module in self.module.named_modules(prefix="model"):
            path = re.sub(r"\.(\d+)\b", r"[\1]", path)
            place = f"{path} ({type(module).__name__})"
            if isinstance(module, torch.jit.ScriptModule):
                raise ValueError(f"{place} is TorchScript: pass the module that it was made from")
            if "_orig_mod" in module._modules:  # a compiled part, which would hide its calls
                vars(module)["forward"] = module._orig_mod.__call__
            module.register_forward_pre_hook(partial(self._enter, place), prepend=True)
            module.register_forward_hook(self._leave, always_call=True)

    def _enter(self, place: str, *_: Any) -> None:
        self.places.append(place)

    def _leave(self, *_: Any) -> None:
        self.places.pop()


def twin_of(value: Any) -> Any:
    """Return a copy of `value` whose functions work on the copy.

    >>> log = []
    >>> twin_log, write = twin_of((log, lambda: log.append(1)))
    >>> write()
    >>> log, twin_log
    ([], [1])
    """
    twins: dict[int, Any] = {}  # by the id of the original
    with _Detaching():
        result = _copied(value, twins)
    # `deepcopy` leaves every function as it is, so put their twins into the copies that it made.
    for original, twin in twins.items():
        if id(twin) != original and not isinstance(twin, MethodType):  # else it is shared
            _put_twins_in(twin, twins)
    return result


def _put_twins_in(value: Any, twins: dict[int, Any]) -> None:
    """Swap the functions among a copy's items, attributes and slots for their twins."""
    holder = value if isinstance(value, dict | list | deque) else getattr(value, "__dict__", {})
    for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
        holder[key] = _with_twins(holder[key], twins)
    match object.__getstate__(value):
        case _, dict(slots):
            for name, each in slots.items():
                object.__setattr__(value, name, _with_twins(each, twins))


def _copied(value: Any, twins: dict[int, Any]) -> Any:
    # A function may lead back to itself, so make empty functions first and fill them after.
    functions = [each for each in _functions_in(value) if id(each) not in twins]
    for each in functions:
        cells = tuple(CellType() for _ in each.__closure__ or ())
        twins[id(each)] = FunctionType(each.__code__, dict(each.__globals__), closure=cells)
    result = copy.deepcopy(value, twins)
    for each in functions:
        _fill(twins[id(each)], each, twins)
    return _with_twins(result, twins)


def _with_twins(value: Any, twins: dict[int, Any]) -> Any:
    """Return a function's twin. A tuple, set or `partial` that holds one is made again."""
    if isinstance(value, tuple | set | frozenset):
        parts = [_with_twins(each, twins) for each in value]
        if any(map(is_not, parts, value)):
            return getattr(value, "_make", type(value))(parts)  # a named tuple has `_make`
    if type(value) is partial:
        function, arguments = _with_twins((value.func, value.args), twins)
        keywords = {name: _with_twins(each, twins) for name, each in value.keywords.items()}
        return partial(function, *arguments, **keywords)
    return twins.get(id(value), value) if isinstance(value, FunctionType) else value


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

"""A copy of a model that can be run freely, since nothing that happens to it reaches the model."""

import copy
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from types import FunctionType
from typing import Any

import torch
from torch import nn
from torch.overrides import TorchFunctionMode


class StandIn:
    """A model's twin, in eval mode. While it runs, `places[-1]` names the module at work."""

    def __init__(self, twin: nn.Module) -> None:
        self.module, self.places = twin.cpu().double(), [f"model ({type(twin).__name__})"]
        twin.eval()
        for name, values in twin.named_parameters(prefix="model"):
            if not values.isfinite().all():
                raise ValueError(f"{name} must be finite, but there is a NaN or an infinite value")
        for path, module in twin.named_modules(prefix="model"):
            path = re.sub(r"\.(\d+)\b", r"[\1]", path)
            place = f"{path} ({type(module).__name__})"
            if isinstance(module, torch.jit.ScriptModule):
                raise ValueError(f"{place} is TorchScript: pass the module that it was made from")
            module.register_forward_pre_hook(partial(self._enter, place), prepend=True)
            module.register_forward_hook(self._leave, always_call=True)

    def _enter(self, place: str, *_: Any) -> None:
        self.places.append(place)

    def _leave(self, *_: Any) -> None:
        self.places.pop()


class _Detaching(TorchFunctionMode):
    """Lets `deepcopy` pass a computed tensor, such as the weight of a pruned layer."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func is torch.Tensor.__deepcopy__:
            return args[0].detach().clone()
        return func(*args, **kwargs or {})


@contextmanager
def stand_in(model: Any) -> Iterator[StandIn]:
    """Yield the model's stand-in. Afterwards torch's random state is as it was."""
    if not isinstance(model, nn.Module):
        raise ValueError(f"expected a torch.nn.Module, not {type(model).__name__}")
    model = getattr(model, "_orig_mod", model)  # what torch.compile was given
    if any(map(nn.parameter.is_lazy, model.parameters())):
        raise ValueError("the model has a lazy layer with no weights yet: run it once first")
    twins: dict[int, Any] = {}
    try:
        with _Detaching():
            twin = StandIn(copy.deepcopy(model, twins))
    except (TypeError, RuntimeError) as error:
        raise ValueError(f"{type(model).__name__} cannot be copied: {error}") from error
    # `deepcopy` does not copy functions, so `self.f = lambda x: self.layer(x)` would still run
    # the real layer. If there is such a function, the real modules borrow their twins' contents.
    own = {module: vars(module) for module in model.modules()}
    if not any(_may_reach_back(value) for each in own.values() for value in each.values()):
        own = {}
    try:
        for module in own:
            object.__setattr__(module, "__dict__", vars(twins[id(module)]))
        with torch.random.fork_rng(devices=[]), torch.no_grad():
            yield twin
    finally:
        for module, contents in own.items():
            object.__setattr__(module, "__dict__", contents)


def _may_reach_back(value: Any) -> bool:
    if isinstance(value, dict | list | tuple):
        return any(map(_may_reach_back, value.values() if isinstance(value, dict) else value))
    function = getattr(value, "__func__", value.func if isinstance(value, partial) else value)
    return isinstance(function, FunctionType) and function.__module__ != "torch.nn.functional"

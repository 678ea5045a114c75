"""A copy of a model that can be run freely, since nothing that happens to it reaches the model."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import nn

from relusite.arrays import Array
from relusite.exchange.pytorch.twins import twin_of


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

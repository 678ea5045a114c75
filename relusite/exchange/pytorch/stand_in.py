"""A copy of a model that can be run freely, since nothing that happens to it reaches the model."""

import re
from functools import partial
from typing import Any

import torch
from torch import nn

from relusite.exchange.pytorch.twins import twin_of


class StandIn:
    """A model's twin, in eval mode. While it runs, `places[-1]` names the module at work.

    `originals` holds the ids of the real model's tensors, which no run may touch.
    """

    def __init__(self, model: Any) -> None:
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

"""Watches the torch functions that a model calls, and can replace what they return."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch.overrides import TorchFunctionMode

from relusite.activations import ACTIVATIONS, Activation, leaky_relu
from relusite.arrays import Array
from relusite.exchange.pytorch import MAX_WIDTH, Refused
from relusite.exchange.pytorch.stand_in import StandIn

Key = tuple[str, int]  # a function's name, and how often it was called before
INPUT: Key = ("input", 0)
OUTPUT: Key = ("output", 0)


@dataclass
class Call:
    """One call: the module that made it, its first argument and its result."""

    place: str
    before: Array
    after: Array
    activation: Activation | None = None


def run(
    model: StandIn,
    inputs: Array,
    keep: Callable[[Key], bool] = lambda key: True,
    *,
    feed: Mapping[Key, Array] | None = None,
    identify: bool = False,
) -> dict[Key, Call]:
    """Run the model in float64, and return the calls to `keep`, from `INPUT` to `OUTPUT`.

    A call in `feed` hands on those values in place of its own. With `identify`, each call
    is tested to see whether it is an activation.
    """
    watcher = _Watcher(model, keep, feed or {}, identify)
    tensor = torch.tensor(inputs)
    with watcher:
        output = model.module(tensor)
    if isinstance(output, tuple | Mapping) and model.output is not None:
        output = output[model.output]
    if not isinstance(output, torch.Tensor):
        raise Refused(
            f"{model.places[0]} returns a {type(output).__name__}, not one tensor: "
            "wrap it in a module whose forward returns the scores alone"
        )
    whole, values = model.places[0], _values(output)
    return {
        INPUT: Call(whole, inputs, inputs),
        **watcher.calls,
        OUTPUT: Call(whole, values, values),
    }


class _Watcher(TorchFunctionMode):
    def __init__(
        self, model: StandIn, keep: Callable[[Key], bool], feed: Mapping[Key, Array], identify: bool
    ) -> None:
        super().__init__()
        self.model, self.keep, self.feed, self.identify = model, keep, feed, identify
        self.calls: dict[Key, Call] = {}
        self.counts: Counter[str] = Counter()

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        name = getattr(func, "__name__", "").strip("_")
        if not self.model.originals.isdisjoint(map(id, args)):
            raise Refused(
                f"{self.model.places[-1]} reaches its layers through a variable outside the model, "
                "so running a copy could change the original: reach them through self"
            )
        func = torch.Tensor.double if func in (torch.Tensor.float, torch.Tensor.half) else func
        kwargs = {word: _float64(value) for word, value in (kwargs or {}).items()}
        args = [*map(_float64, args), *([kwargs.pop("input")] if "input" in kwargs else [])]
        key = name, self.counts[name]
        self.counts[name] += 1
        if not self.keep(key):
            return _float64(func(*args, **kwargs))
        before = _values(args[0] if args else None)  # first, since the call may work in place
        result = _float64(func(*args, **kwargs))
        if isinstance(result, torch.Tensor) and result.ndim > 2 and result[:1].numel() > MAX_WIDTH:
            raise Refused(
                f"{self.model.places[-1]} is too large: it makes {result[0].numel():,} values "
                f"from each input, and the limit is {MAX_WIDTH:,}"
            )
        if key in self.feed:
            result.copy_(torch.from_numpy(self.feed[key]).reshape(result.shape))
        call = self.calls[key] = Call(self.model.places[-1], before, _values(result))
        if self.identify and before.size and before.shape == call.after.shape:
            call.activation = _activation(
                lambda z: func(
                    torch.full(before.shape, z, dtype=torch.float64), *args[1:], **kwargs
                )
            )
        return result


def _float64(value: Any) -> Any:
    if isinstance(value, torch.dtype) and value.is_floating_point:
        return torch.float64
    if value is torch.FloatTensor:
        return torch.DoubleTensor
    if isinstance(value, torch.Tensor) and value.is_floating_point():
        return value.to("cpu", torch.float64)
    return value


def _values(value: Any) -> Array:
    """Return a copy of a tensor, or of the first of several. Anything else has no values."""
    value = value[0] if isinstance(value, tuple | list) and value else value
    if not isinstance(value, torch.Tensor):
        return np.empty(0)
    return value.detach().to_dense().double().numpy().copy()


def _activation(function: Callable[[float], Any]) -> Activation | None:
    """Return the activation that a function equals, whatever its name and settings."""
    with suppress(Exception):  # most functions are not meant for such arguments
        found = [*ACTIVATIONS.values(), leaky_relu(leak=-_values(function(-1.0)).flat[0])]
        for z in (1.0, -1.0, 0.3, -0.3, 4.0, -4.0, 1e12, -1e12):
            values = _values(function(z))
            ends = np.array([values.min(), values.max()])
            found = [each for each in found if (abs(each(z) - ends) <= 1e-12 * abs(z)).all()]
            if not found:
                return None
        return found[0] if found[0].leak != 1 else None
    return None

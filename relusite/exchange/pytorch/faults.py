"""Finds the step that keeps a torch model from being a chain of affine maps and activations."""

import numpy as np

from relusite.arrays import Array
from relusite.exchange import probing
from relusite.exchange.pytorch.calls import INPUT, OUTPUT, Call, Key, run
from relusite.exchange.pytorch.stand_in import StandIn

Feed = dict[Key, Array]


def fault(model: StandIn, cuts: dict[Key, Call], examples: Array) -> str:
    """Return a sentence that names the step."""
    rng = np.random.default_rng(0)

    def feed(distance: float) -> Feed:
        shapes = {key: call.after.shape for key, call in cuts.items() if key != OUTPUT}
        return {key: distance * rng.normal(size=shape) for key, shape in shapes.items()}

    try:
        for distance in (1, 1e3, 1e13) * 4:
            if found := _bend(model, cuts, feed(distance), feed(distance)):
                return found
        extremes = np.array([examples.min(axis=0), examples.max(axis=0)])  # such as -999
        if found := _bend(model, cuts, feed(1) | {INPUT: extremes}, feed(1)):
            return found
        if found := _skip(model, cuts, feed(1), feed(1)):
            return found
    except Exception as error:  # the model may hold anyone's code
        return f"{model.places[0]} must take any numbers, but it fails on some: {error}"
    return (
        f"{model.places[0]} does not match its copy: "
        "it may mix the rows of a batch, single out a value, or compute something outside torch"
    )


def _bend(model: StandIn, cuts: dict[Key, Call], first: Feed, second: Feed) -> str | None:
    """Name the first call that is not affine: halfway between two runs, it is not halfway."""
    halfway = {key: (first[key] + second[key]) / 2 for key in first}
    runs = [run(model, feed[INPUT], feed=feed) for feed in (first, second, halfway)]
    for key, call in runs[0].items():
        a, b, middle = (each[key].after.ravel() for each in runs)
        if key not in cuts and not probing.within_rounding(a + b - 2 * middle, abs(a) + abs(b)):
            return f"{call.place}: {key[0]} is not affine, nor an activation that a Network has"
    return None


def _skip(model: StandIn, cuts: dict[Key, Call], first: Feed, second: Feed) -> str | None:
    """Name the first call that depends on two cuts, or else a cut fed by one too far back."""
    calls = run(model, first[INPUT], feed=first)
    sources: dict[Key, list[Key]] = {key: [] for key in calls}
    for start in first:
        feed = first | {start: second[start]}
        for key, call in run(model, feed[INPUT], feed=feed).items():
            side = "before" if key in cuts else "after"
            if not np.array_equal(getattr(call, side), getattr(calls[key], side)):
                sources[key].append(start)
    joins = [key for key in calls if len(sources[key]) > 1]
    forks = [key for start, key in zip(cuts, list(cuts)[1:]) if set(sources[key]) - {start}]
    if joins or forks:
        key = (joins or forks)[0]
        return (
            f"{calls[key].place}: {key[0]} is part of a skip connection or a second branch, "
            "and a Network is one chain of layers"
        )
    return None

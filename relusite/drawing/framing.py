"""Chooses what part of the line or plane to show, and the round numbers along its axes.

Given only a network, the view stays on −2 to 2 whenever that will do, and otherwise moves in
round steps. A view that followed every change of a weight would hide that change.
"""

import math
from collections.abc import Iterable

import numpy as np

from relusite.arrays import Array
from relusite.formula import number
from relusite.geometry.line import pieces
from relusite.network import Network

FAR = 1e6  # how many times further out than the first layer's kinks to look for later ones


def round_up(value: float) -> float:
    """Return the first of 1, 2, 5 and 10, times a power of ten, that reaches a positive `value`.

    >>> round_up(0.13), round_up(5), round_up(501)
    (0.2, 5.0, 1000.0)
    """
    power = math.floor(math.log10(value))
    steps = (float(f"{digit}e{power}") for digit in (1, 2, 5, 10))
    return next(step for step in steps if step >= value * (1 - 1e-9))


def round_numbers(low: float, high: float, count: int) -> Array:
    """Return evenly spaced round numbers from `low` to `high`, with at most `count` gaps.

    >>> round_numbers(-0.1, 0.7, 4)
    array([0. , 0.2, 0.4, 0.6])
    """
    step = round_up((high - low) / count)
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return np.array([k * step for k in range(first, last + 1)])


def tick_labels(values: Iterable[float]) -> list[str]:
    """Write round numbers with all the digits that they have, and none of float64's rounding.

    >>> tick_labels([0.1 * 3, 1000.0001, 2e-9])
    ['0.3', '1000.0001', '2×10⁻⁹']
    """
    return [number(value, 15) if abs(value) < 1e9 else _large(value) for value in values]


def _large(value: float) -> str:
    """Write a number in scientific form, without its trailing zeros."""
    return number(value, len(f"{abs(value):.14e}".split("e")[0].rstrip("0")) - 1)


def span(places: Array) -> tuple[float, float]:
    """Return a range of x that holds these places, but for a few that lie far from the rest.

    >>> span(np.array([0.0, 0.5])), span(np.array([-1.0, 7])), span(np.array([2000.0, 2024]))
    ((-2.0, 2.0), (-10.0, 10.0), (1995.0, 2030.0))
    """
    if not len(places):
        return -2.0, 2.0
    places = np.unique(places)
    first, last = np.percentile(places, [25, 75])
    if len(places) > 4 and last > first:
        places = places[abs(places - np.median(places)) <= 12 * (last - first)]
    low, high = float(places.min()), float(places.max())
    half, spread = round_up(max(2, -1.15 * low, 1.15 * high)), high - low
    if not spread > 1e-9 * abs(high) or (half <= 10 and spread > half * (len(places) - 2) / 20):
        return -half, half  # they are not crowded in this
    return padded(low - spread / 5, high + spread / 5)


def padded(low: float, high: float) -> tuple[float, float]:
    """Widen a range to round numbers. One with no width gets some.

    >>> padded(0.1, 3.7), padded(5, 5)
    ((0.0, 4.0), (0.0, 10.0))
    """
    if high - low <= 1e-12 * abs(high):
        low, high = low - max(abs(low), 1), high + max(abs(high), 1)
    step = round_up((high - low) / 8)
    return float(np.floor(low / step + 1e-9) * step), float(np.ceil(high / step - 1e-9) * step)


def kinks(net: Network, limit: int) -> Array:
    """Return where the units of a network with one input switch, on a very long segment.

    If it is smooth or has over `limit` pieces, only the first layer counts. A smooth unit has no
    kink. It bends over a range, whose ends count.

    >>> from relusite.constructions import tent
    >>> kinks(tent(2), 100), kinks(Network([([[2]], [-6])], output_activation="tanh"), 100)
    (array([0.  , 0.25, 0.5 , 0.75, 1.  ]), array([1.5, 4.5]))
    """
    weights, biases = net.layers[0]
    moving = weights[:, 0] != 0
    weights, biases = weights[moving, 0], biases[moving]
    sums = np.array([[0.0]] if net.activations[0].leak is not None else [[-3.0], [3.0]])
    first = np.unique((sums - biases) / weights)
    # The usual unit sets the length. One with a tiny weight would make it too long to see detail.
    lengths = np.sort((1 + abs(biases)) / abs(weights))
    far = FAR * lengths[(len(lengths) - 1) // 2] if len(lengths) else FAR
    try:
        found = pieces(net, -far, far, limit=limit).points[1:-1, 0]
    except ValueError:
        return first
    return np.union1d(found, first[abs(first) >= far])


def box(net: Network) -> Array:
    """Return a box that most of the first layer's lines pass through.

    >>> from relusite.constructions import diamond
    >>> box(diamond()).tolist(), box(diamond(bias=-3)).tolist()
    ([[-2.0, 2.0], [-2.0, 2.0]], [[-5.0, 5.0], [-5.0, 5.0]])
    """
    weights, biases = net.layers[0]
    moving = weights.any(axis=1)
    weights, biases = weights[moving], biases[moving]
    if not moving.any():
        return np.array([[-2.0, 2.0]] * 2)
    # Inputs such as millimetres and grams have weights of very different sizes.
    strength = abs(weights).mean(axis=0)
    uneven = len(weights) > 2 and 0 < 10 * strength.min() < strength.max()
    stretch = strength.max() / strength if uneven else np.ones(2)
    lengths = np.hypot(*(weights * stretch).T)
    normals, offsets = weights * stretch / lengths[:, None], biases / lengths

    # Look from the origin, unless the lines all pass much nearer to some other point.
    centre = np.linalg.lstsq(normals, -offsets, rcond=None)[0]
    near, reach = np.median(abs(normals @ centre + offsets)), np.median(abs(offsets))
    if reach > 2 and 1e-9 * reach < near < reach / 3:
        reach = near * 1.5
    else:
        centre = np.zeros(2)
        is_tiny = 1e-9 < reach < 0.01
        if reach == 0 or (reach <= 1.25 and not uneven and not is_tiny):
            reach = 1  # the usual box
    half = np.array([round_up(2 * reach * each) for each in stretch])
    middle = np.round(centre * stretch / half * 10) * half / 10
    return np.column_stack([middle - half, middle + half])

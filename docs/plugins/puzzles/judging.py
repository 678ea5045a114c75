"""Judges an answer to a puzzle with the library. Each kind's script must reach the same verdict.

A puzzle is the JSON that a class in `kinds` makes. An answer is `{"rows": …, "offset": …}`, as
docs/reference/formats.md describes.
"""

from typing import Any

import numpy as np

from relusite import Network, pieces
from relusite.arrays import Array

Json = dict[str, Any]
ROUNDING = 1e-9  # a difference this small counts as none, here and in network.js


def is_solved(puzzle: Json, answer: Any) -> bool:
    """Say whether `answer` solves the puzzle. It may be any JSON at all.

    >>> from docs.plugins.puzzles.kinds import Ramps
    >>> ramp = Ramps([(-2, 0), (0, 0), (2, 2)], solution=[(0, "right", 1)]).to_json()
    >>> is_solved(ramp, {"rows": [[0, 1, 1]], "offset": 0}), is_solved(ramp, "solved")
    (True, False)
    """
    return is_allowed(puzzle, answer) and error(puzzle, answer) <= puzzle["goal"] + ROUNDING


def is_allowed(puzzle: Json, answer: Any) -> bool:
    """Say whether `answer` has the right shape, with every number within the puzzle's limits."""
    if not isinstance(answer, dict) or not isinstance(answer.get("rows"), list):
        return False
    limits = puzzle["limits"]
    return (
        _within(len(answer["rows"]), limits["rows"])
        and _within(answer.get("offset"), limits["offset"])
        and all(_row_fits(row, limits["columns"]) for row in answer["rows"])
        and (puzzle["kind"] != "nudge" or int(np.count_nonzero(answer["rows"])) <= puzzle["budget"])
    )


def _row_fits(row: Any, columns: list[list[float]]) -> bool:
    return isinstance(row, list) and len(row) == len(columns) and all(map(_within, row, columns))


def _within(value: Any, limit: list[float]) -> bool:
    return type(value) in (int, float) and limit[0] <= value <= limit[1]


def error(puzzle: Json, answer: Json) -> float:
    """Return how wrong an answer is: a gap, a loss, or a count of mistakes."""
    net = network(puzzle, answer)
    if puzzle["kind"] == "ramps":
        x, y = np.transpose(puzzle["target"])
        corners = np.append(x, pieces(net, x[0], x[-1]).points)
        return float(np.abs(net(corners)[:, 0] - np.interp(corners, x, y)).max())
    if puzzle["kind"] == "fit":
        x, y = np.transpose(puzzle["held"] or puzzle["points"])
        return float(np.mean((net(x)[:, 0] - y) ** 2))
    if puzzle["kind"] == "nudge":
        scores = net([nudged(puzzle, answer)])[0]
        still_read = scores.max() - scores[puzzle["label"]] <= ROUNDING
        return float(still_read)
    points = ink(puzzle["pictures"]) if puzzle["kind"] == "stencil" else puzzle["points"]
    return float(np.sum((net(points)[:, 0] > ROUNDING) != puzzle["labels"]))


def network(puzzle: Json, answer: Json) -> Network:
    """Return the network that an answer stands for, or the one that it tries to fool."""
    kind, rows, offset = puzzle["kind"], answer["rows"], answer["offset"]
    if kind == "nudge":
        return Network(puzzle["layers"])
    if kind == "stencil":
        return Network([([np.ravel(rows)], [-offset])])
    if kind == "cut":
        *hidden, (weights, biases) = puzzle["layers"]
        normal, bias = line(rows[0], same_length=False)
        return Network([*hidden, ([normal @ weights], [normal @ biases + bias])])
    if kind == "fence":
        has_threshold = puzzle["limits"]["offset"][1] > 0
        lines = [line(row, has_threshold) for row in rows] or [(np.zeros(2), 0.0)]
        normals, biases = zip(*lines)
        return Network([(normals, biases), ([np.ones(len(lines))], [-offset])])
    kinks, sides, slopes = np.transpose(rows or [[0, 1, 0]])
    return Network([(sides[:, None], -sides * kinks), ([slopes], [offset])])


def line(row: list[float], same_length: bool) -> tuple[Array, float]:
    """Return the weights and bias of the unit whose line passes (x, y), facing some degrees.

    The weights have two decimals, so that the formula on the page is exact. The larger is ±1,
    unless a threshold needs all the units' weights to have the `same_length`.

    >>> line([0.5, 0.5, 45], same_length=False)
    (array([1., 1.]), -1.0)
    """
    *point, degrees = row
    normal = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    if not same_length:
        normal /= np.abs(normal).max()
    normal = normal.round(2)
    return normal, -float(normal @ point)


def ink(pictures: list[str]) -> Array:
    """Return rows of ink from 0 to 1. In each text, a pixel is one digit in base 17."""
    return np.array([[int(digit, 17) for digit in picture] for picture in pictures]) / 16


def nudged(puzzle: Json, answer: Json) -> Array:
    """Return a nudge puzzle's picture with the answer's changes."""
    return np.clip(ink([puzzle["picture"]])[0] + puzzle["size"] * np.ravel(answer["rows"]), 0, 1)

"""The calls that end a `puzzle` block. Each makes the JSON that the page and the judge read.

Every puzzle has a `start`, a `solution`, the `goal` that its error must come down to, and `limits`:
the (lowest, highest, step) of each number in an answer.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from docs.plugins.puzzles import judging
from docs.plugins.puzzles.judging import Json
from relusite import Network, regions
from relusite.arrays import Array

Box = tuple[tuple[float, float], tuple[float, float]]
Ramp = tuple[float, str, float]  # kink, "right" or "left", slope
Line = tuple[float, float, float]  # x, y, degrees
Paint = Mapping[tuple[int, int], int]  # (row, column): 1 or -1

SIDES = {"right": 1, "left": -1}
FIXED = [0, 0, 1]  # the limits of a number that stays 0
MAX_UNITS = 8  # a fence of n units is clipped by 2ⁿ lines in each frame
SAMPLES = 201  # of a smooth target
SQUARE = ((-2, 2), (-2, 2))


class Puzzle:
    """What a puzzle block must end in."""

    def fields(self) -> Json:
        raise NotImplementedError

    def to_json(self) -> Json:
        """Return the puzzle's JSON. A `ValueError` says why it could not be played."""
        puzzle = {"kind": type(self).__name__.lower(), **self.fields()}
        for name in ("start", "solution"):
            if not judging.is_allowed(puzzle, puzzle[name]):
                raise ValueError(f"the {name} is outside the puzzle's limits, {puzzle['limits']}")
            _require_on_grid(puzzle, name)
        if not judging.is_solved(puzzle, puzzle["solution"]):
            error = judging.error(puzzle, puzzle["solution"])
            raise ValueError(f"the solution's error is {error:g}, over the goal {puzzle['goal']:g}")
        if judging.is_solved(puzzle, puzzle["start"]):
            raise ValueError("the start already solves the puzzle")
        return puzzle


@dataclass(kw_only=True)
class GraphPuzzle(Puzzle):
    """A puzzle with one input. The unit (k, "right", s) is s · ReLU(x − k), and (k, "left", s) is
    s · ReLU(k − x). With a `lift`, which is the solution's output bias, the reader can move it.
    """

    solution: Sequence[Ramp]
    start: Sequence[Ramp] | None = None
    lift: float | None = None
    most: int | None = None
    step: float = 0.5
    slope_step: float = 0.5
    lift_step: float = 0.5
    box: Box | None = None

    def graph_fields(self, points: Array, kinks_at_edges: bool) -> Json:
        """Return what every graph has, for a picture that holds these points."""
        (left, right), (bottom, top) = box = self.box or _graph_box(points)
        kinks = _limit(left, right, self.step)
        if not kinks_at_edges:
            kinks = _limit(left + self.step / 2, right - self.step / 2, self.step)
        diagonal = (top - bottom) / (right - left)
        steepest = max(5 * diagonal, *(1.5 * abs(slope) for _, _, slope in self.solution))
        gentle = max(_snap(diagonal / 2, self.slope_step), self.slope_step)
        first = (_snap(0.7 * left + 0.3 * right, self.step), "right", gentle)
        return {
            "box": box,
            "gentle": gentle,  # a new unit's slope
            "limits": {
                "rows": _unit_limit(self.most, self.solution),
                "columns": [kinks, [-1, 1, 2], _limit(-steepest, steepest, self.slope_step)],
                "offset": FIXED if self.lift is None else _limit(bottom, top, self.lift_step),
            },
            "start": _ramps([first] if self.start is None else self.start, 0),
            "solution": _ramps(self.solution, self.lift or 0),
        }


@dataclass
class Ramps(GraphPuzzle):
    """Match a chain of straight pieces through these corners, or a function on a `span`.

    The largest gap may be `within`. If that is 0, kinks stay inside the picture, so that a match
    there is a match for every x. A function is measured at 201 evenly spaced points.
    """

    target: ArrayLike | Callable[[Array], ArrayLike]
    _: KW_ONLY
    span: tuple[float, float] = (-1, 1)
    within: float = 0

    def fields(self) -> Json:
        if callable(self.target):
            x = np.linspace(*self.span, SAMPLES)
            corners = np.column_stack([x, self.target(x)]).round(6)
        else:
            corners = np.array(self.target, dtype=float)
        if (np.diff(corners[:, 0]) <= 0).any():
            raise ValueError("the target's corners must run from left to right")
        fields = self.graph_fields(corners, kinks_at_edges=self.within > 0)
        if list(fields["box"][0]) != corners[[0, -1], 0].tolist():
            raise ValueError("the target must run from one side of the box to the other")
        smooth = callable(self.target)
        return {**fields, "target": corners.tolist(), "smooth": smooth, "goal": self.within}


@dataclass
class Fit(GraphPuzzle):
    """Bring the mean squared error down to `loss`, on the `held_out` (x, y) if there are any."""

    x: ArrayLike
    y: ArrayLike
    _: KW_ONLY
    loss: float
    held_out: tuple[ArrayLike, ArrayLike] | None = None

    def fields(self) -> Json:
        points = np.column_stack([self.x, self.y]).round(3)
        held = np.column_stack(self.held_out or ([], [])).round(3)
        fields = self.graph_fields(np.vstack([points, held]), kinks_at_edges=True)
        return {**fields, "points": points.tolist(), "held": held.tolist(), "goal": self.loss}


@dataclass
class Fence(Puzzle):
    """Put each point in its class with a sum of units. Class 1 is where it is over the threshold.

    The unit (x, y, degrees) has its line through (x, y), and is on in that direction. With a
    `threshold`, which is the solution's, the reader can move it. `allowed` points may be wrong.
    """

    CIRCLE: ClassVar[Array] = np.column_stack(
        [wave(np.linspace(0, 2 * np.pi, 72, endpoint=False)) for wave in (np.cos, np.sin)]
    )

    points: ArrayLike
    labels: ArrayLike
    _: KW_ONLY
    solution: Sequence[Line]
    start: Sequence[Line] = ((1.25, -1.25, 330),)
    threshold: float | None = None
    allowed: int = 0
    most: int | None = None
    step: float = 0.25
    turn: float = 15
    threshold_step: float = 0.1
    box: Box = SQUARE
    outline: ArrayLike = ()  # drawn dashed

    @classmethod
    def around(cls, corners: ArrayLike, margin: float = 0.15, **options: Any) -> Self:
        """Make a fence puzzle whose points lie `margin` inside and outside a convex outline."""
        outline = np.array(corners, dtype=float)
        rings = [_ring(outline, distance) for distance in (-margin, margin)]
        labels = np.repeat([0, 1], [len(ring) for ring in rings])
        return cls(np.vstack(rings), labels, outline=outline, **options)

    def fields(self) -> Json:
        highest = max(1.5, 2 * (self.threshold or 0))
        offset = FIXED if self.threshold is None else _limit(0, highest, self.threshold_step)
        return {
            **_labelled(self.points, self.labels, self.box),
            "box": self.box,
            "outline": np.round(np.array(self.outline), 3).tolist(),
            "goal": self.allowed,
            "limits": {
                "rows": _unit_limit(self.most, self.solution),
                "columns": _line_limits(self.box, self.step, self.turn),
                "offset": offset,
            },
            "start": _answer(self.start),
            "solution": _answer(self.solution, self.threshold or 0),
        }


@dataclass
class Cut(Puzzle):
    """Put each point in its class with one straight cut among the two outputs of `layer`.

    `layer` is a ReLU network with two inputs, of any depth. The cut (x, y, degrees) passes through
    (x, y) in the hidden space, and faces class 1. `box` is the range of the inputs.
    """

    layer: Network
    points: ArrayLike
    labels: ArrayLike
    _: KW_ONLY
    solution: Line
    start: Line | None = None
    allowed: int = 0
    step: float = 0.25
    turn: float = 15
    box: Box = SQUARE
    hidden_box: Box | None = None
    axes: tuple[str, str] = ("h₁", "h₂")

    def fields(self) -> Json:
        if (self.layer.inputs, self.layer.outputs) != (2, 2):
            raise ValueError(f"a cut needs two inputs and two outputs, and not {self.layer}")
        layers = _relu_layers(self.layer, decimals=4)
        net = Network(layers)
        box = self.hidden_box or _square_box(net(self.points))
        middle = [_snap(sum(ends) / 2, self.step) for ends in box]
        cells = regions(net, self.box).polygons
        return {
            **_labelled(self.points, self.labels, self.box),
            "layers": layers,
            "box": box,
            "inputBox": self.box,
            "axes": self.axes,
            # Each corner of a region is (x, y), and then its place in the hidden space.
            "cells": [np.hstack([cell, net(cell)]).round(4).tolist() for cell in cells],
            "goal": self.allowed,
            "limits": {
                "rows": [1, 1],
                "columns": _line_limits(box, self.step, self.turn),
                "offset": FIXED,
            },
            "start": _answer([self.start or (*middle, 0)]),
            "solution": _answer([self.solution]),
        }


@dataclass
class Stencil(Puzzle):
    """Paint weights of −1, 0 or 1, so that just the pictures labelled 1 score over the threshold.

    A picture is 64 pixels, from 0 to 1 in sixteenths. `names` are those of classes 0 and 1.
    """

    pictures: ArrayLike
    labels: ArrayLike
    _: KW_ONLY
    solution: Paint
    threshold: float
    names: tuple[str, str] = ("0", "1")
    allowed: int = 0
    threshold_step: float = 0.25

    def fields(self) -> Json:
        return {
            "pictures": [_base_17(picture) for picture in np.asarray(self.pictures)],
            "labels": _classes(self.labels, len(np.asarray(self.pictures))),
            "names": self.names,
            "goal": self.allowed,
            "limits": _pixel_limits(_limit(-32, 32, self.threshold_step)),
            "start": _painted({}),
            "solution": _painted(self.solution, self.threshold),
        }


@dataclass
class Nudge(Puzzle):
    """Add or remove `size` of ink on at most `budget` pixels, until `net` reads another class.

    The picture is 64 pixels, from 0 to 1 in sixteenths. The weights are rounded to 3 decimals.
    With no `solution`, one is found by changing the most useful pixel again and again.
    """

    net: Network
    picture: ArrayLike
    _: KW_ONLY
    size: float
    budget: int = 64
    solution: Paint | None = None

    def fields(self) -> Json:
        layers = _relu_layers(self.net, decimals=3)
        net, picture = Network(layers), np.ravel(self.picture)
        label = int(net.classify([picture])[0])
        rivals = [each for each in range(net.outputs) if each != label]
        attacks = {rival: self._attack(net, picture, label, rival) for rival in rivals}
        rival = min(rivals, key=lambda each: len(attacks[each]))
        weights, _ = net.affine(picture)
        pull = weights[rival] - weights[label]
        return {
            "layers": layers,
            "picture": _base_17(picture),
            "label": label,
            "size": self.size,
            "budget": self.budget,
            "rival": rival,
            "pull": (pull / np.abs(pull).max()).round(2).tolist(),  # shown with the hint
            "goal": 0,
            "limits": _pixel_limits(FIXED),
            "start": _painted({}),
            "solution": _painted(self.solution or attacks[rival]),
        }

    def _attack(self, net: Network, picture: Array, label: int, rival: int) -> Paint:
        """Change the pixel that helps the rival most, until the picture is misread."""
        paint: dict[tuple[int, int], int] = {}
        free = list(range(64))
        while free and net.classify([picture])[0] == label:
            moves = [(pixel, sign) for pixel in free for sign in (1, -1)]
            changes = np.array([sign * self.size * np.eye(64)[pixel] for pixel, sign in moves])
            tries = np.clip(picture + changes, 0, 1)
            scores = net(tries)
            best = np.argmax(scores[:, rival] - scores[:, label])
            (pixel, sign), picture = moves[best], tries[best]
            paint[divmod(pixel, 8)] = sign
            free.remove(pixel)
        return paint


def _require_on_grid(puzzle: Json, name: str) -> None:
    answer, limits = puzzle[name], puzzle["limits"]
    pairs = [pair for row in answer["rows"] for pair in zip(row, limits["columns"])]
    for value, (lowest, _, step) in [*pairs, (answer["offset"], limits["offset"])]:
        if abs(_snap(value - lowest, step) - (value - lowest)) > judging.ROUNDING:
            raise ValueError(f"the {name} has {value:g}, but that value snaps to steps of {step:g}")


def _snap(value: float, step: float) -> float:
    return round(round(value / step) * step, 9)


def _limit(low: float, high: float, step: float) -> list[float]:
    """Return the lowest and highest multiples of `step` in a range, and the step."""
    first, last = np.ceil(low / step - judging.ROUNDING), np.floor(high / step + judging.ROUNDING)
    return [_snap(first * step, step), _snap(last * step, step), step]


def _unit_limit(most: int | None, solution: Sequence[object]) -> list[int]:
    if most == 1:
        return [1, 1]
    return [0, min(most or len(solution) + 2, MAX_UNITS)]


def _line_limits(box: Box, step: float, turn: float) -> list[list[float]]:
    return [_limit(*box[0], step), _limit(*box[1], step), [0, 360, turn]]


def _pixel_limits(offset: Sequence[float]) -> Json:
    return {"rows": [8, 8], "columns": [[-1, 1, 1]] * 8, "offset": offset}


def _answer(rows: Any, offset: float = 0) -> Json:
    return {"rows": np.array(rows).tolist(), "offset": float(offset)}


def _ramps(units: Sequence[Ramp], lift: float) -> Json:
    if any(side not in SIDES for _, side, _ in units):
        raise ValueError('a unit is (kink, "right" or "left", slope)')
    return _answer([(kink, SIDES[side], slope) for kink, side, slope in units], lift)


def _painted(paint: Paint, threshold: float = 0) -> Json:
    rows = [[paint.get((row, column), 0) for column in range(8)] for row in range(8)]
    return _answer(rows, threshold)


def _graph_box(points: Array) -> Box:
    """Return a box for some points, with room below the x-axis for arms that point down."""
    x, y = points.T.tolist()
    bottom, top = min(0, *y), max(0, *y)
    height = top - bottom
    return (min(x), max(x)), (min(bottom - 0.15 * height, -0.4 * height), top + 0.2 * height)


def _square_box(points: Array) -> Box:
    low, high = points.min(axis=0), points.max(axis=0)
    (x, y), reach = ((low + high) / 2).tolist(), 0.65 * float((high - low).max())
    return (x - reach, x + reach), (y - reach, y + reach)


def _ring(outline: Array, distance: float) -> Array:
    """Return points that lie a `distance` outside a convex outline, or inside if it is negative."""
    centre = outline.mean(axis=0)
    corners = outline - centre
    normals = (np.roll(corners, -1, axis=0) - corners) @ [[0, -1], [1, 0]]
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    reaches = (normals * corners).sum(axis=1)
    normals *= np.sign(reaches)[:, None]  # outward, whichever way round the corners run
    directions = Fence.CIRCLE[::2]
    nearness = (directions @ normals.T / (np.abs(reaches) + distance)).max(axis=1)
    return centre + directions / nearness[:, None]


def _labelled(points: ArrayLike, labels: ArrayLike, box: Box) -> Json:
    places = np.array(points, dtype=float).round(3)
    low, high = np.transpose(box)
    if ((places < low) | (places > high)).any():
        raise ValueError(f"some points lie outside the box {box}")
    return {"points": places.tolist(), "labels": _classes(labels, len(places))}


def _classes(labels: ArrayLike, count: int) -> list[int]:
    classes = np.asarray(labels)
    if classes.shape != (count,) or not np.isin(classes, (0, 1)).all():
        raise ValueError(f"expected {count} labels, each 0 or 1")
    return classes.astype(int).tolist()


def _base_17(picture: Array) -> str:
    sixteenths = np.ravel(picture) * 16
    if len(sixteenths) != 64 or not np.isin(sixteenths, range(17)).all():
        raise ValueError("a picture must have 64 pixels, from 0 to 1 in sixteenths")
    return "".join(np.base_repr(int(value), 17) for value in sixteenths)


def _relu_layers(net: Network, decimals: int) -> list[Any]:
    """Return a network's layers in the form that network.js runs: ReLU after all but the last."""
    *hidden, last = (activation.name for activation in net.activations)
    if set(hidden) - {"relu"} or last not in ("relu", "identity"):
        raise ValueError(f"a puzzle needs a ReLU network, and not {net}")
    layers = list(net.layers)
    if last == "relu":
        layers.append((np.eye(net.outputs), np.zeros(net.outputs)))
    return [[part.round(decimals).tolist() for part in layer] for layer in layers]

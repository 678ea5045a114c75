"""The figures of lesson 11."""

from typing import Any

import numpy as np

from docs.plugins.figures import space
from docs.plugins.figures.motion import motion
from docs.plugins.figures.panels import panel
from docs.plugins.figures.space import Shape
from relusite import Network, pieces, regions
from relusite.arrays import Array
from relusite.constructions import doubled_polygon
from relusite.geometry.circle import BOX

AXES = [("x", "y"), ("sum 1", "sum 2"), ("h₁", "h₂")]  # at each stage
STAGES = ["Nothing has moved yet.", "The weighted sums.", "After ReLU, one straight cut will do."]


def warp(net: Network, points: Array, low: float, high: float, marker: float) -> dict[str, Any]:
    """Return a square of inputs, from `low` to `high`, as a layer of two units moves it.

    Stage 0 is the inputs, 1 the weighted sums, and 2 the units' values.
    """
    places = np.linspace(low, high, 9)
    ends = [([x, low], [x, high]) for x in places] + [([low, y], [high, y]) for y in places]
    grid = [pieces(net, *pair).points for pair in ends]  # with a corner wherever a unit switches
    sides = regions(net, ((low, high), (low, high))).boundary()
    classes = net.classify(points)
    [(v1, v2)], [bias] = net.layers[1]
    cut = np.array([(h1, -(v1 * h1 + bias) / v2) for h1 in (-9, 9)])

    def shapes(stage: int) -> list[Shape]:
        def staged(inputs: Array) -> Array:
            return [inputs, *net.trace(inputs)[0]][stage]

        everything = staged(np.concatenate(grid))
        middle = (everything.min(axis=0) + everything.max(axis=0)) / 2
        reach = 0.6 * np.ptp(everything, axis=0).max()

        def fitted(corners: Any) -> Array:
            """Zoom this stage to fill the panel, which runs from −1 to 1."""
            return (np.asarray(corners) - middle) / reach

        def moved(inputs: Array) -> Array:
            return fitted(staged(inputs))

        (x0, y0), (x1, y1) = fitted([(0, 0), (1, 1)])
        across, up = AXES[stage]
        return [
            space.lines(map(moved, grid), "faint", 1),
            space.lines([[(-1, y0), (1, y0)], [(x0, -1), (x0, 1)]], "target", 0.6),
            space.lines([fitted(cut)] if stage == 2 else [], "wrong", 1.5, jump=True),
            space.lines(map(moved, sides)),
            space.dots(moved(points[classes == 0]), "class0", marker),
            space.dots(moved(points[classes == 1]), "class1", marker, square=True),
            space.label((0.88, y0 + 0.08), across),
            space.label((x0 + 0.12, 0.94), up),
            space.label((x1, y0 - 0.09), "1", "target"),
            space.label((x0 - 0.08, y1), "1", "target"),
        ]

    def keyframe(stage: int) -> tuple[str, list[Shape], list[Shape]]:
        return STAGES[stage], shapes(0), shapes(stage)

    titles = "The inputs", "Where they go"
    axes = [panel("bare", title=title, xlim=(-1, 1), ylim=(-1, 1)) for title in titles]
    return motion(keyframe, ("Stage", [0, 1, 2], 2), *axes)


def cup() -> dict[str, Any]:
    """Return the hexagon's plane in the hidden space of its three units."""
    hexagon = doubled_polygon(3)
    sides = regions(hexagon, BOX).boundary()  # one in each region
    inside = [np.array([0 * a, a, b]) for a, b in sides]
    outside = [np.array([a, 1.6 * a, 1.6 * b, b]) for a, b in sides]
    # This rotation turns the direction (1, 1, 1) upwards, so that the cut is level.
    upright = np.column_stack([hexagon.layers[0][0] / 1.5**0.5, np.ones(3) / 3**0.5])
    level = -hexagon.layers[1][1][0] / 3**0.5
    sheet = [(x, y, level) for x, y in [(-1, -1), (1, -1), (1, 1), (-1, 1)]]

    def keyframe(stage: int) -> tuple[str, list[Shape]]:
        def moved(corners: Array) -> Array:
            return hexagon.trace(corners)[0][stage - 1] @ upright

        folded = stage - 1  # 0 or 1. The cut shows only on the cup, and the rim lies above it.
        shapes = [
            *(space.faces([moved(cell)], "fill0", opacity=0.7) for cell in inside),
            *(
                space.faces([moved(cell)], "fill1", opacity=0.7, layer=2 * folded)
                for cell in outside
            ),
            space.faces([sheet], "faint", opacity=0.3 * folded, width=0.6 * folded, layer=1),
            space.lines(map(moved, sides), layer=3),
        ]
        for k, axis in enumerate(upright):
            shapes.append(space.lines([[(0, 0, 0), 1.7 * axis]], f"unit{k}", 1.2, layer=3))
            shapes.append(space.label(1.9 * axis, f"h{'₁₂₃'[k]}"))
        if folded:
            return "The units' values: a cup.", shapes
        return "The weighted sums: no flat cut takes out the hexagon.", shapes

    return motion(keyframe, ("Stage", [1, 2], 2), panel("space"), height=0.55, view=(40, 16))

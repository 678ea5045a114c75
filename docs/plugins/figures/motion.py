"""`motion`: shapes that follow a slider, flat or in a space that the reader can turn."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from docs.plugins.figures import panels, space
from docs.plugins.figures.frames import Control, described
from docs.plugins.figures.panels import on_panel, place_of
from relusite.arrays import Array


def motion(
    draw: Callable[[Any], Sequence[Any]],
    control: Control,
    *axes: Axes,
    blend: bool = True,
    play: bool | str = True,
    height: float | None = 0.6,
    view: tuple[float, float] = space.ASLANT,
) -> dict[str, Any]:
    """Draw a keyframe for each value of the control, which is (label, values, first value).

    `draw(value)` returns the text to show, then a list of shapes for each of the `axes`. Shapes
    on a "space" panel are fitted to it at this `height`, and first seen from `view`. With `blend`,
    the slider is continuous, and each corner moves straight from one keyframe to the next.
    `play="at once"` plays the motion when it first comes into sight.
    """
    settings = described(control)
    texts, *stages = zip(*map(draw, control[1]))
    step = 0.5 ** math.ceil(math.log2(max(100 / (len(texts) - 1), 1))) if blend else 1
    data: list[dict[str, Any]] = []
    for ax, keyframes in zip(axes, stages, strict=True):
        if blend and len({_corner_counts(shapes) for shapes in keyframes}) > 1:
            raise ValueError("keyframes that are blended need the same shapes and corners")
        turns = ax.get_label() == "space"
        everything = [shape for shapes in keyframes for shape in shapes]
        move = space.fitting(everything, height) if turns else partial(_flat, ax)
        frames = [space.placed(shapes, move) for shapes in keyframes]
        seen = view if turns else space.ABOVE
        left, top, wide, high = place_of(ax)
        x, y = wide * space.POINT, high * space.POINT
        panels.under[ax.figure] += (
            f'<svg x="{left:g}" y="{top:g}" width="{wide:g}" height="{high:g}" '
            f'viewBox="{-x / 2:g} {-y / 2:g} {x:g} {y:g}" '
            f'overflow="{"visible" if turns else "hidden"}"><g data-stage="{len(data)}">'
            f"{space.still(frames[settings['value']], seen)}</g></svg>"
        )
        data.append({"frames": frames, "view": seen, "turns": turns})
    return {
        "panels": panels.finish(),
        "text": texts[settings["value"]],
        "controls": [{"step": step} | settings],
        "data": {"script": "motion", "stages": data, "texts": texts, "play": play},
    }


def _flat(ax: Axes, corners: Array) -> Array:
    left, top, wide, high = place_of(ax)
    places = on_panel(ax, corners[:, :2]) - [left + wide / 2, top + high / 2]
    places *= [space.POINT, -space.POINT]
    return np.column_stack([places, np.zeros(len(places))])


def _corner_counts(shapes: list[space.Shape]) -> tuple[Any, ...]:
    return tuple(None if s.get("jump") else tuple(map(len, s["loops"])) for s in shapes)

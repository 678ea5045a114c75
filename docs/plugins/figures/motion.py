"""`motion`: shapes that follow sliders, flat or in a space that the reader can turn."""

import json
import reprlib
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, pairwise, product, repeat
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from docs.plugins.figures import panels, space
from docs.plugins.figures.controls import Control, describe
from docs.plugins.figures.frames import first_frame
from docs.plugins.figures.panels import on_panel, place_of
from docs.plugins.figures.space import POINT, Shape
from relusite.arrays import Array

Keyframes = Sequence[Sequence[Shape]]
PADDING = 9 * POINT  # around a picture that turns, for its labels


def motion(
    draw: Callable[..., Sequence[Any]],
    controls: Control | list[Control],
    *axes: Axes,
    blend: bool = True,
    via: int = 1,
    play: bool | str = True,
    height: float | None = 0.6,
    view: tuple[float, float] = space.ASLANT,
) -> dict[str, Any]:
    """Draw a keyframe for each setting of a control (label, values, first value), or of a list.

    `draw` takes one value for each control. It returns the text to show, then a list of shapes
    for each of the `axes`. A `space.handle` among the shapes drags a control.

    A slider rests only on its values. With `blend`, which takes one control, the picture moves
    smoothly between them: each corner goes straight from one keyframe to the next. For a curved
    move, `via=8` draws 8 keyframes from each value to the next. No text shows between two values,
    so for a slider that can rest almost anywhere, list many values and do not blend.

    Shapes on a "space" panel are fitted to it at this `height`, and first seen from `view`.
    `play="at once"` plays the motion when it first comes into sight.
    """
    controls = controls if isinstance(controls, list) else [controls]
    sliders = [describe(control) for control in controls]
    if blend and len(controls) > 1:
        raise ValueError("only one control can be blended: pass blend=False")
    if via > 1 and not blend:
        raise ValueError("via guides the blending, so it needs blend=True")
    if not axes or not all(isinstance(ax, Axes) for ax in axes):
        raise TypeError("after its control, motion takes panels. Put several controls in a list")

    settings = product(*(_subdivided(values, via) for _, values, _ in controls))
    keyframes = [_checked(draw(*setting), len(axes), len(controls)) for setting in settings]
    texts, *by_panel = zip(*keyframes)
    first = via * first_frame(sliders)
    stages: list[dict[str, Any]] = []
    for ax, frames in zip(axes, by_panel):
        if blend and len({_corner_counts(shapes) for shapes in frames}) > 1:
            raise ValueError(
                "keyframes that are blended need the same shapes and corners. "
                "Pass blend=False, or give jump=True to the shapes that differ"
            )
        if ax.get_label() == "space":
            placed, middle = _fitted(ax, frames, height, view)
            seen = view
        else:
            placed = [space.placed(shapes, partial(_flat, ax)) for shapes in frames]
            middle, seen = np.zeros(2), space.ABOVE
        _add_stage(ax, len(stages), middle, space.still(placed[first], seen))
        stages.append(_packed(placed) | {"view": seen, "turns": ax.get_label() == "space"})
    data = {"script": "motion", "stages": stages, "texts": list(texts[::via]), "via": via}
    return {
        "panels": panels.finish(),
        "text": texts[first],
        "controls": sliders,
        "turns": any(stage["turns"] for stage in stages),
        "data": data | {"blend": blend, "play": play, "padding": PADDING},
    }


def _subdivided(values: Sequence[Any], parts: int) -> list[Any]:
    """Return the values, with each gap between two of them cut into equal parts."""
    result = [values[0]]
    for low, high in pairwise(values):
        result += [low + (high - low) * k / parts for k in range(1, parts)]
        result.append(high)
    return result


def _checked(keyframe: Any, panel_count: int, control_count: int) -> Sequence[Any]:
    """Return what `draw` gave, if it is a text and then a list of shapes for each panel."""

    def is_shapes(part: Any) -> bool:
        is_list = isinstance(part, list | tuple)
        return is_list and all(isinstance(each, dict) and "loops" in each for each in part)

    if not (
        isinstance(keyframe, list | tuple)
        and len(keyframe) == 1 + panel_count
        and isinstance(keyframe[0], str)
        and all(map(is_shapes, keyframe[1:]))
    ):
        example = ", ".join(['"text"', *["[space.lines(…), …]"] * panel_count])
        raise TypeError(
            "motion's draw must return its text, then one list of shapes for each panel, as in "
            f"`return {example}`. It returned {reprlib.repr(keyframe)}"
        )
    for shapes in keyframe[1:]:
        if any(not 0 <= shape.get("handle", 0) < control_count for shape in shapes):
            raise ValueError(f"a handle's control must be from 0 to {control_count - 1}")
    return keyframe


def _corner_counts(shapes: Sequence[Shape]) -> tuple[Any, ...]:
    return tuple(None if each.get("jump") else tuple(map(len, each["loops"])) for each in shapes)


def _flat(ax: Axes, corners: Array) -> Array:
    """Take corners from the data's units to the stage's, whose origin is the middle of the axes."""
    left, top, width, height = place_of(ax)
    places = on_panel(ax, corners[:, :2]) - [left + width / 2, top + height / 2]
    return np.column_stack([places * [POINT, -POINT], np.zeros(len(places))])


def _fitted(
    ax: Axes, frames: Keyframes, height: float | None, view: tuple[float, float]
) -> tuple[Keyframes, Array]:
    """Place 3-D keyframes so that they fill the panel from `view`. Return their middle too."""
    everything = [shape for shapes in frames for shape in shapes]
    if any("handle" in shape for shape in everything):
        raise ValueError("a handle needs a flat panel, since dragging a space panel turns it")
    move = space.fitting(everything, height)
    corners = np.concatenate([loop for shape in everything for loop in shape["loops"]])
    seen = move(corners) @ space.projection(view)
    room = np.array(place_of(ax)[2:]) * POINT - 2 * PADDING
    zoom = 1 / (np.ptp(seen, axis=0) / room).max()
    placed = [space.placed(shapes, lambda points: zoom * move(points)) for shapes in frames]
    return placed, zoom * (seen.min(axis=0) + seen.max(axis=0)) / 2


def _add_stage(ax: Axes, number: int, middle: Array, content: str) -> None:
    """Lay an SVG for the shapes over the axes. A flat one hides what lies outside them."""
    left, top, width, height = place_of(ax)
    size = np.array([width, height]) * POINT
    box = " ".join(f"{n:.0f}" for n in [*(middle - size / 2), *size])
    overflow = "visible" if ax.get_label() == "space" else "hidden"
    panels.under[ax.figure] += (
        f'<svg x="{left:g}" y="{top:g}" width="{width:g}" height="{height:g}" viewBox="{box}" '
        f'overflow="{overflow}"><g data-stage="{number}">{content}</g></svg>'
    )


def _packed(frames: Keyframes) -> dict[str, Any]:
    """Return keyframes in the compact form that motion.js unpacks.

    Each distinct look, and each distinct set of loops, is listed once. A keyframe is a look's
    index and its loops' index for each shape. A flat picture leaves out z. Small numbers compress
    best, so a corner is its step from the corner before, and an index is its step from the same
    place in the keyframe before.
    """
    loops = [loop for shapes in frames for shape in shapes for loop in shape["loops"]]
    dimensions = 3 if any(any(loop[2::3]) for loop in loops) else 2
    looks: dict[str, int] = {}
    outlines: dict[str, int] = {}

    def index(table: dict[str, int], value: Any) -> int:
        return table.setdefault(json.dumps(value), len(table))

    def pack(shape: Shape) -> list[int]:
        look = {key: value for key, value in shape.items() if key != "loops"}
        corners = [np.reshape(loop, (-1, 3))[:, :dimensions] for loop in shape["loops"]]
        steps = [np.diff(each, axis=0, prepend=0).ravel().tolist() for each in corners]
        return [index(looks, look), index(outlines, steps)]

    packed: list[list[int]] = []
    before: list[int] = []
    for shapes in frames:
        indices = [number for shape in shapes for number in pack(shape)]
        packed.append([now - then for now, then in zip(indices, chain(before, repeat(0)))])
        before = indices
    return {
        "frames": packed,
        "looks": [json.loads(look) for look in looks],
        "outlines": [json.loads(outline) for outline in outlines],
        "dimensions": dimensions,
    }

"""Faces, lines, labels and handles in 3-D, in the form that space.js turns and blends.

A flat picture is the special case of z = 0, seen from straight above.
"""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from docs.plugins.maths.symbols import unit_in
from relusite.arrays import Array

Shape = dict[str, Any]

POINT = 12  # a typographic point, in the whole numbers that shapes are placed on
REACH = 1430  # a fitted picture lies between -REACH and REACH, however it is turned
ABOVE, ASLANT = (0, 90), (25, 35)  # views: degrees turned about the z-axis, and tilted up


def faces(
    loops: Iterable[ArrayLike],
    colour: str,
    *,
    edge: str = "target",
    width: float = 0.6,
    opacity: float = 1,
    **options: Any,
) -> Shape:
    """Return filled polygons. Colours are names from the palette, and `width` is the edge's.

    Every kind of shape takes these options. A higher `layer` is drawn later. `shade`, from 0
    to 1, darkens a face. A shape that has `jump` set is not blended between keyframes.
    """
    fill = f"fill:var(--{colour});fill-opacity:{opacity:g}"
    return _shape(loops, f"{fill};{_stroke(edge, width)}", closed=True, **options)


def lines(
    paths: Iterable[ArrayLike], colour: str = "ink", width: float = 2, **options: Any
) -> Shape:
    """Return lines through the corners of each path."""
    return _shape(paths, f"fill:none;{_stroke(colour, width)};stroke-linecap:round", **options)


def dots(
    points: ArrayLike, colour: str = "ink", width: float = 5, square: bool = False, **options: Any
) -> Shape:
    """Return a disc, or a square, at each point."""
    style = f"{_stroke(colour, width)};stroke-linecap:{'square' if square else 'round'}"
    return _shape(np.asarray(points)[:, None], style, **options)


def label(point: ArrayLike, text: str, colour: str = "ink", **options: Any) -> Shape:
    """Return text that is centred on a point, and in front of the rest."""
    if unit := unit_in(text):
        options["unit"] = unit
    style = f"fill:var(--{colour});font-size:{10 * POINT}px;text-anchor:middle"
    return _shape([np.asarray(point)[None]], style, 9, text=text, **options)


def handle(point: ArrayLike, colour: str = "wrong", control: int = 0) -> Shape:
    """Return a knob that the reader drags, to set the control with this index.

    The control goes to the value whose keyframe has the knob nearest the pointer. So every
    keyframe needs the knob, each at a place of its own.
    """
    halo = f"{_stroke(colour, 21)};stroke-linecap:round;stroke-opacity:.22"
    return dots(np.asarray(point)[None], colour, 10, layer=8, handle=control, halo=halo)


def placed(shapes: Iterable[Shape], move: Callable[[Array], Array]) -> list[Shape]:
    """Return the shapes as JSON, with their corners moved and rounded to whole numbers."""
    return [
        shape
        | {"loops": [np.rint(move(loop)).astype(int).ravel().tolist() for loop in shape["loops"]]}
        for shape in shapes
    ]


def fitting(shapes: Iterable[Shape], height: float | None = 0.6) -> Callable[[Array], Array]:
    """Return the move that fits these shapes into the picture.

    They then fill a square, and are `height` times as tall as it is wide. With `None` they keep
    their proportions.
    """
    corners = np.concatenate([loop for shape in shapes for loop in shape["loops"]])
    middle = (corners.min(axis=0) + corners.max(axis=0)) / 2
    spans = np.ptp(corners, axis=0)
    scale = np.ones(3) if height is None else [1, 1, height] / np.where(spans > 0, spans, np.inf)
    scale *= (REACH - 8 * POINT) / np.linalg.norm((corners - middle) * scale, axis=1).max()
    return lambda points: (points - middle) * scale


def projection(view: tuple[float, float]) -> Array:
    """Return the matrix that takes corners, one to a row, to the screen, whose y runs down."""
    (cos, level), (sin, tilt) = np.cos(np.radians(view)), np.sin(np.radians(view))
    return np.array([[cos, tilt * sin], [sin, -tilt * cos], [0, -level]])


def still(shapes: Sequence[Shape], view: tuple[float, float]) -> str:
    """Return placed shapes as SVG elements, just as space.js first draws them."""
    screen, turned = projection(view), np.radians(view[0])
    away = np.array([-np.sin(turned), np.cos(turned), 0])

    def order(shape: Shape) -> tuple[int, float]:
        corners = np.reshape([number for loop in shape["loops"] for number in loop], (-1, 3))
        return shape["layer"], -(corners @ away).mean() if len(corners) and view[1] < 90 else 0

    drawn = []
    for shape in sorted(shapes, key=order):
        loops = [np.rint(np.reshape(loop, (-1, 3)) @ screen).astype(int) for loop in shape["loops"]]
        if "text" in shape:
            place = 'x="{}" y="{}" dy=".35em"'.format(*loops[0][0])
            if "unit" in shape:
                place += f' data-unit="{shape["unit"]}"'
            drawn.append(f'<text {place} style="{shape["style"]}">{escape(shape["text"])}</text>')
            continue
        ending = "z" if shape.get("closed") else "h0"  # "h0" lets a single point show
        path = "".join(f"M{' '.join(map(str, loop.ravel()))}{ending}" for loop in loops)
        if "halo" in shape:
            drawn.append(f'<path d="{path}" style="{shape["halo"]}" class="handle"/>')
        drawn.append(f'<path d="{path}" style="{shape["style"]}"/>')
        if shape.get("shade"):
            drawn.append(f'<path d="{path}" fill-opacity="{shape["shade"]}"/>')
    return "".join(drawn)


def _stroke(colour: str, width: float) -> str:
    return f"stroke:var(--{colour});stroke-width:{width * POINT:g}"


def _shape(loops: Iterable[ArrayLike], style: str, layer: int = 0, **options: Any) -> Shape:
    corners = [np.asarray(loop, dtype=float) for loop in loops]
    solid = [np.hstack([each, np.zeros((len(each), 3 - each.shape[1]))]) for each in corners]
    return {"loops": solid, "style": style, "layer": layer, **options}

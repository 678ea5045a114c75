"""Lesson 7's folded paper: a strip that becomes the zigzag, and a square that becomes a wedge."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from docs.plugins.figures import space
from docs.plugins.figures.motion import motion
from docs.plugins.figures.panels import panel
from relusite import pieces, regions
from relusite.arrays import Array
from relusite.constructions import folded_circle, tent

FOLDS = 4
KNOTS = np.linspace(0, 1, 2**FOLDS + 1)  # where the strip is ever creased
TURNING, STRETCHING = 6, 2  # keyframes in one fold of the strip
BEND = 7  # corners that round off each crease
GAP, SQUEEZE = 0.24, 0.66  # between two layers, and how much each stretch thins the pile
COLOURS = ["class0", "class2", "class1", "class3"]  # of the strip's quarters
CREASES = np.pi / np.array([2, 1, 4, 8])  # the angle of each fold of the square


def strip(start: int = 2) -> dict[str, Any]:
    """Return the strip seen from its side, and the graph of where each of its points ends up."""
    side = panel(title="The strip, from its side", xlim=(-0.2, 1.2), ylim=(-0.06, 1.15))
    side.set(position=(0.02, 0.16, 0.96, 0.728), xticks=[0, 0.5, 1], yticks=[])
    side.spines["left"].set_visible(False)
    side.spines["bottom"].set_bounds(0, 1)
    graph = panel(title="Where each point ends up", xlim=(-0.02, 1.02), ylim=(-0.03, 1.03))
    graph.set(xlabel="where it started", xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    via = TURNING + STRETCHING
    thick, thin = strip_poses(GAP), strip_poses(0)

    def keyframe(folds: float) -> tuple[str, list[space.Shape], list[space.Shape]]:
        pose, layers = round(via * folds), int(folds)
        width = 9 * 0.76**folds
        ribbon, zigzag = [], []
        for quarter, colour in enumerate(COLOURS):
            knots = slice(4 * quarter, 4 * quarter + 5)
            corners = thick[pose][knots].reshape(-1, 2)[BEND // 2 : -(BEND // 2)]
            ribbon.append(space.lines([corners], colour, width))
            ends_up = np.column_stack([KNOTS[knots], thin[pose][knots, 0, 0]])
            zigzag.append(space.lines([ends_up], colour, 2.5))
        if layers == 0:
            return "The strip runs from 0 to 1.", ribbon, zigzag
        net = tent(layers)
        return f"{net.hidden_units} units make {len(pieces(net, 0, 1))} pieces.", ribbon, zigzag

    return motion(keyframe, ("Folds", range(FOLDS + 1), start), side, graph, via=via)


def strip_poses(gap: float) -> list[Array]:
    """Return the strip at each keyframe. A pose has `BEND` corners (x, height) for each knot."""
    flat = np.column_stack([KNOTS, np.zeros(len(KNOTS))])
    poses = [np.repeat(flat[:, None], BEND, axis=1)]
    for fold in range(FOLDS):
        start = poses[-1]
        hinge = np.array([0.5, start[..., 1].max() + gap * SQUEEZE**fold / 2])
        # Knots beyond the crease turn fully. At the crease, the corners fan out into an arc.
        places = tent(fold)(KNOTS)[:, 0] if fold else KNOTS
        beyond = (places > 0.5).astype(float)
        shares = np.repeat(beyond[:, None], BEND, axis=1)
        for knot in np.flatnonzero(places == 0.5):
            outwards = places[knot + 1] > 0.5
            shares[knot] = np.linspace(0, 1, BEND) if outwards else np.linspace(1, 0, BEND)
        for angle in np.linspace(0, np.pi, TURNING + 1)[1:]:
            poses.append(_turned(start, hinge, angle * shares))
        folded = poses[-1]
        for share in np.linspace(0, 1, STRETCHING + 1)[1:]:
            poses.append(folded + share * (_stretched(folded) - folded))
    return poses


def _turned(corners: Array, hinge: Array, angles: Array) -> Array:
    across, up = np.moveaxis(corners - hinge, -1, 0)
    cos, sin = np.cos(angles), np.sin(angles)
    return hinge + np.stack([across * cos - up * sin, across * sin + up * cos], axis=-1)


def _stretched(corners: Array) -> Array:
    """Pull the folded strip back to its full length. The pile and its rounded ends get thinner."""
    straight = np.zeros_like(corners)
    straight[..., 0] = corners[..., 0].clip(0, 0.5)
    return 2 * straight + (corners - straight) * [SQUEEZE / 2, SQUEEZE]


def snowflake() -> dict[str, Any]:
    """Return a square with a 16-sided polygon on it, which four folds stack on one straight cut."""
    tiling = regions(folded_circle(3), ((-1.2, 1.2), (-1.2, 1.2)))
    inside, outside = tiling.class_polygons()
    fills = ["fill0"] * len(inside) + ["fill1"] * len(outside)
    flat = [*inside, *outside, *tiling.boundary()]
    via = 6
    poses = [[np.column_stack([piece, np.zeros(len(piece))]) for piece in flat]]
    for crease in CREASES:
        start, normal = poses[-1], [-np.sin(crease), np.cos(crease)]
        poses += [fold(start, normal, 0, step / via) for step in range(1, via + 1)]

    def keyframe(folds: float) -> tuple[str, list[space.Shape]]:
        pose = round(via * folds)
        shapes = []
        for k, piece in enumerate(poses[pose]):
            is_moving = not np.allclose(piece, poses[max(pose - 1, 0)][k])
            layer = 2 if is_moving else 0  # the flap lies over the rest
            if k < len(fills):
                shapes.append(space.faces([piece], fills[k], layer=layer))
            else:
                shapes.append(space.lines([piece], layer=layer + 1))
        if folds == 0:
            return "Unfolded, the one cut is 16 sides.", shapes
        return f"The paper is {2 ** int(folds)} layers thick.", shapes

    control = ("Folds", range(FOLDS + 1), 0)
    return motion(keyframe, control, panel("space"), via=via, height=None, view=(10, 55))


def fold(
    pieces: Sequence[Array], normal: ArrayLike, offset: float, share: float, gap: float = 0.0
) -> list[Array]:
    """Lift the pieces beyond the crease `normal · (x, y) = offset`, and turn them over it.

    Pieces have 3-D corners, and none may cross the crease. At a `share` of 1 they lie on the
    others, with a `gap` between. `normal` has length 1.

    >>> fold([np.array([[2.0, 0, 0], [3, 0, 0]])], [1, 0], 2, share=1)[0].round(9) + 0
    array([[2., 0., 0.],
           [1., 0., 0.]])
    """
    out, up = np.append(normal, 0), np.array([0, 0, 1])
    hinge = max(piece[:, 2].max() for piece in pieces) + gap / 2
    cos, sin = np.cos(np.pi * share), np.sin(np.pi * share)

    def turned(piece: Array) -> Array:
        far, high = piece @ out - offset, piece[:, 2] - hinge
        if far.mean() < 0:
            return piece
        outwards, upwards = far * cos - high * sin - far, far * sin + high * cos - high
        return piece + np.outer(outwards, out) + np.outer(upwards, up)

    return [turned(piece) for piece in pieces]

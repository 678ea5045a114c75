"""A network as shapes for a moving figure: its output as a folded sheet, or its flat classes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from docs.plugins.figures import space
from docs.plugins.figures.space import Shape
from relusite.arrays import Array
from relusite.drawing import outlines, views
from relusite.geometry.plane import regions
from relusite.network import Network

MAX_FACES = 1500
LIGHT = np.array([-0.5, -0.3, 0.81])  # where the light comes from


def surface(
    net: Network,
    box: ArrayLike,
    level: float = 0.0,
    *,
    cells: Sequence[Array] | None = None,
    names: Sequence[str] = ("x", "y", "f"),
) -> list[Shape]:
    """Return the sheet, the threshold as a plane at `level`, and the boundary where they meet.

    With several outputs the height is the largest of them, and there is no plane. `cells` are
    the polygons to lift, each within one region and one class. By default they are found here.
    A smooth network, or one with more than `MAX_FACES` regions, is sampled on a grid.
    """
    net = net.scores()
    view = replace(views.class_map(net, box, limit=MAX_FACES), level=level)
    if cells is None and view.tiling:
        cells = [cell for part in view.tiling.class_polygons(level) for cell in part]
    elif cells is None:
        grid = outlines.grid(view.box, 25).reshape(25, 25, 2)
        around = [grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]]
        cells = list(np.stack(around, axis=2).reshape(-1, 4, 2))
    lifted = _lifted(net, cells)
    scores = net([cell.sum(axis=0) / len(cell) for cell in cells])
    classes = scores.argmax(axis=1) if net.outputs > 1 else (scores[:, 0] > level).astype(int)
    shapes = []
    for face, k, shade in zip(lifted, classes.tolist(), _shades(lifted)):
        # Seen from above, all that lies over the plane is in front of all that lies under it.
        layer = 0 if net.outputs == 1 and k == 0 else 2
        shapes.append(space.faces([face], f"fill{k}", opacity=0.92, layer=layer, shade=shade))
    shapes.append(space.lines(_lifted(net, view.boundary), layer=3, jump=True))
    (x0, x1), (y0, y1) = view.box
    heights = np.concatenate(lifted)[:, 2]
    floor = level if net.outputs == 1 else heights.min()
    plane = np.array([[x0, y0, floor], [x1, y0, floor], [x1, y1, floor], [x0, y1, floor]])
    shapes.append(space.faces([plane], "faint", opacity=0.3, layer=1))
    beside = [(plane[0] + plane[1]) / 2, (plane[1] + plane[2]) / 2]
    shapes += [space.label(1.2 * at - 0.2 * plane.mean(0), name) for at, name in zip(beside, names)]
    post = np.array([[x0, y1, min(floor, heights.min())], [x0, y1, max(floor, heights.max())]])
    shapes.append(space.lines([post], "target", 0.6, layer=1))
    return [*shapes, space.label(1.15 * post[1] - 0.15 * post[0], names[2])]


def _lifted(net: Network, polygons: Sequence[Array]) -> list[Array]:
    """Return the polygons with the network's largest output as the height of each corner."""
    if not polygons:
        return []
    corners = np.concatenate(polygons)
    solid = np.column_stack([corners, net(corners).max(axis=1)])
    return np.split(solid, np.cumsum([len(each) for each in polygons])[:-1])


def _shades(faces: list[Array]) -> list[float]:
    """Return how far each face is turned from the light, in a sheet about as tall as it is wide."""
    spans = np.ptp(np.concatenate(faces), axis=0)
    corners = np.array([face[[0, len(face) // 3, 2 * len(face) // 3]] for face in faces])
    sides = (corners[:, 1:] - corners[:, :1]) / np.where(spans > 0, spans, 1)
    normals = np.cross(sides[:, 0], sides[:, 1])
    lit = normals @ LIGHT / (np.linalg.norm(normals, axis=1) + 1e-300)
    return (0.13 * (1 - lit)).round(2).tolist()


def classes(net: Network, box: ArrayLike) -> list[space.Shape]:
    """Return each class's fill, edged by the boundary, for a panel that shows just the box.

    They reach a little past the box, so that the panel hides the edges along its sides.

    >>> from relusite.constructions import diamond
    >>> [len(shape["loops"]) for shape in classes(diamond(), ((-2, 2), (-2, 2)))]
    [1, 2]
    """
    limits = np.asarray(box, dtype=float)
    wider = limits + np.ptp(limits, axis=1)[:, None] * [-0.02, 0.02]
    (x0, x1), (y0, y1) = wider
    _, *others = regions(net, wider).class_polygons()
    return [
        space.faces([[(x0, y0), (x1, y0), (x1, y1), (x0, y1)]], "fill0", jump=True),
        *(
            space.faces(outlines.outline(part), f"fill{k}", edge="ink", width=2, jump=True)
            for k, part in enumerate(others, 1)
        ),
    ]

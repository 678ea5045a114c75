"""Pictures of networks with two inputs."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Circle
from mpl_toolkits.mplot3d.art3d import Poly3DCollection
from numpy.typing import ArrayLike

from relusite import arrays
from relusite.arrays import Array
from relusite.drawing.palette import CLASSES, FAINT, FILLS, GREY, INK, TARGET, WRONG
from relusite.geometry import plane
from relusite.geometry.circle import BOX
from relusite.network import Network
from relusite.plot.shapes import outline, patch
from relusite.plot.style import axes, unit_colour

CLASS_NUMBERS = range(1000)


def regions(
    net: Network | plane.Regions,
    box: ArrayLike = BOX,
    *,
    edges: bool = True,
    classes: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw the exact regions, the classes and the boundary between the classes.

    Pass a network and a box, or the result of `relusite.regions`, which has its own box.
    `edges=False` leaves out the regions' edges, and `classes=False` draws those edges alone.

    >>> from relusite.constructions import diamond
    >>> len(regions(diamond()).collections[0].get_segments())  # the boundary
    4
    """
    if isinstance(net, plane.Regions) and box is not BOX:
        raise ValueError("these regions already have a box: to draw another, pass the network")
    tiling = net if isinstance(net, plane.Regions) else plane.regions(net, box)
    ax = _plane(ax, tiling.box)
    for k, polygons in enumerate(tiling.class_polygons() if classes else []):
        patch(ax, outline(polygons), facecolor=FILLS[k % len(FILLS)])
    if edges:
        width = min(0.7, 20 / np.sqrt(len(tiling)))
        patch(ax, tiling.polygons, edgecolor=TARGET, linewidth=width)
    if classes:
        sides = list(tiling.boundary())
        ax.add_collection(LineCollection(sides, colors=INK, linewidths=2, capstyle="round"))
    return ax


def unit_on(
    net: Network,
    unit: int,
    box: ArrayLike = BOX,
    *,
    layer: int = 1,
    shade: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw one unit's line, and shade where it is on. `unit` counts from 0, and `layer` from 1.

    >>> from relusite.constructions import diamond
    >>> unit_on(diamond(), 0).collections[0].get_segments()[0].sum(axis=1)  # x + y = 1
    array([1., 1.])
    """
    front = net.up_to(layer)
    weights, biases = front.layers[-1]
    tiling = plane.regions(
        front.with_layers([*front.layers[:-1], (weights[[unit]], biases[unit])]), box
    )
    ax = _plane(ax, tiling.box)
    if shade:
        patch(ax, outline(tiling.class_polygons()[1]), facecolor=unit_colour(unit), alpha=0.3)
    ax.add_collection(
        LineCollection(list(tiling.boundary()), colors=unit_colour(unit), linewidths=2)
    )
    return ax


def circle(*, ax: Axes | None = None) -> Axes:
    """Draw the unit circle, dashed.

    >>> circle().patches[0].radius
    1.0
    """
    ax = axes(ax)
    ax.add_patch(Circle((0, 0), 1, fill=False, edgecolor=TARGET, linestyle="--", lw=1.6, zorder=3))
    return ax


def misclassified(net: Network, box: ArrayLike = BOX, *, ax: Axes | None = None) -> Axes:
    """Draw the classes, and mark exactly where they disagree with the unit circle.

    >>> from relusite.constructions import diamond
    >>> misclassified(diamond()).get_xlim()[1].item()
    2.0
    """
    tiling = plane.regions(net, box)
    ax = regions(tiling, edges=False, ax=ax)
    inside = outline(tiling.class_polygons()[0])
    # Paint both shapes as wrong, then paint their overlap as right.
    disc = ax.add_patch(Circle((0, 0), 1, facecolor=WRONG, linewidth=0))
    patch(ax, inside, facecolor=WRONG)
    patch(ax, inside, facecolor=FILLS[0]).set_clip_path(disc)
    ax.collections[-1].set_linewidth(1)
    return ax


def points(
    data: ArrayLike,
    labels: ArrayLike,
    *,
    classes: ArrayLike | None = None,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """Draw labelled points: discs for class 0, triangles for class 1, then other shapes.

    `classes` lists the labels of class 0, class 1 and so on, as `model.classes_` does. Without
    it, whole numbers that include 0, or one number alone, are the classes themselves. Other
    labels count in sorted order.

    >>> [line.get_marker() for line in points([[0, 0], [1, 1]], [0, 1]).lines]
    ['o', '^']
    """
    xy, given = arrays.rows(data, 2, "the points"), np.ravel(labels)
    if len(xy) != len(given):
        raise ValueError(f"got {len(xy)} points and {len(given)} labels")
    present = np.unique(given).tolist()
    order: Sequence[Any] = present
    if classes is not None:
        order = np.ravel(classes).tolist()
    elif set(present) <= set(CLASS_NUMBERS) and (0 in present or len(present) == 1):
        order = CLASS_NUMBERS
    ax, colours = axes(ax), CLASSES
    for label in present:
        if label not in order:
            raise ValueError(f"the label {label!r} is not among the classes {order}")
        k = order.index(label)
        usual = {"color": colours[k % len(colours)], "markersize": 4, "label": f"class {label}"}
        ax.plot(*xy[given == label].T, "o^sDv"[k % 5], **usual | {"mew": 0} | style)
    return ax


def surface(net: Network, box: ArrayLike = BOX, *, ax: Axes | None = None) -> Axes:
    """Draw the first output as a folded surface, one flat face for each region. `ax` must be 3-D.

    >>> from relusite.constructions import diamond
    >>> surface(diamond()).name
    '3d'
    """
    tiling = plane.regions(net, box)
    faces = [
        np.column_stack([corners, corners @ weights[0] + biases[0]])
        for corners, weights, biases in zip(tiling.polygons, tiling.weights, tiling.biases)
    ]
    view = axes(ax, subplot_kw={"projection": "3d"})
    view.add_collection3d(
        Poly3DCollection(faces, facecolor=GREY, edgecolor=INK, linewidth=0.6)
    )
    view.auto_scale_xyz(*np.concatenate(faces).T, had_data=False)
    view.set(xlabel="x", ylabel="y", zlabel="f")
    view.grid(False)
    for axis in (view.xaxis, view.yaxis, view.zaxis):
        axis.pane.set(fill=False, edgecolor=FAINT)
    return view


def sampled(net: Network, box: ArrayLike = BOX, *, ax: Axes | None = None) -> Axes:
    """Draw where a smooth network's first output is 0, from a grid of 120 × 120 samples.

    >>> from relusite import random_network
    >>> sampled(random_network([2, 4, 1], activation="tanh")).get_xlabel()
    'x'
    """
    limits = np.asarray(box, dtype=float)
    x, y = np.meshgrid(*(np.linspace(low, high, 120) for low, high in limits))
    values = net(np.column_stack([x.ravel(), y.ravel()]))[:, 0].reshape(x.shape)
    ax = _plane(ax, limits)
    ax.contourf(x, y, values, levels=[-np.inf, 0, np.inf], colors=FILLS[:2])
    ax.contour(x, y, values, levels=[0], colors=INK, linewidths=2)
    return ax


def _plane(ax: Axes | None, box: Array) -> Axes:
    ax = axes(ax)
    width, height = box[:, 1] - box[:, 0]
    ax.set(xlim=box[0], ylim=box[1], xlabel="x", ylabel="y")
    ax.set_aspect("equal" if 1 / 3 < width / height < 3 else "auto")
    return ax

"""Pictures of networks with two inputs."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Circle
from mpl_toolkits.mplot3d.art3d import Poly3DCollection
from numpy.typing import ArrayLike

from relusite import arrays
from relusite.arrays import Array, Names
from relusite.drawing.outlines import outline
from relusite.drawing.palette import FAINT, FILLS, GREY, INK, TARGET, WRONG
from relusite.drawing.views import ClassMap, class_map
from relusite.geometry import plane
from relusite.geometry.circle import BOX
from relusite.network import Network, require_network
from relusite.plot.markers import match_early_points
from relusite.plot.shapes import mesh, paint, patch
from relusite.plot.style import axes, axis_labels, unit_colour


def regions(
    net: Network | plane.Regions,
    box: ArrayLike | None = None,
    *,
    edges: bool = True,
    classes: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw the exact regions, the classes and the boundary between the classes.

    Pass a network and a box, or the result of `relusite.regions`, which has its own box.
    A network's box runs from −2 to 2 by default.
    `edges=False` leaves out the regions' edges, and `classes=False` draws those edges alone.

    >>> from relusite.constructions import diamond
    >>> len(regions(diamond()).collections[0].get_segments())  # the boundary
    4
    """
    if not isinstance(net, plane.Regions):
        tiling = plane.regions(net, BOX if box is None else box)
    elif box is None or np.array_equal(box, net.box):
        tiling = net
    else:
        raise ValueError("these regions already have a box: to draw another, pass the network")
    ax = _plane(ax, tiling.box, tiling.network.input_names)
    if classes:
        _classes(ax, ClassMap(tiling.box, tiling), tiling.network)
    if edges:
        width = min(0.7, 20 / np.sqrt(len(tiling)))
        mesh(ax, tiling, edgecolor=TARGET, linewidth=width)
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
    require_network(net)
    front = net.up_to(layer).scores()
    weights, biases = front.layers[-1]
    if not -len(biases) <= unit < len(biases):
        raise ValueError(
            f"there is no unit {unit}: layer {layer} has {len(biases)}, counted from 0"
        )
    tiling = plane.regions(
        front.with_layers([*front.layers[:-1], (weights[[unit]], biases[unit])]), box
    )
    ax = _plane(ax, tiling.box, net.input_names)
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
    ax = _plane(ax, tiling.box, net.input_names)
    _classes(ax, ClassMap(tiling.box, tiling), net, line_width=1)
    inside = outline(tiling.class_polygons()[0])
    # Paint both shapes as wrong, then paint their overlap as right.
    disc = ax.add_patch(Circle((0, 0), 1, facecolor=WRONG, linewidth=0))
    patch(ax, inside, facecolor=WRONG)
    patch(ax, inside, facecolor=FILLS[0]).set_clip_path(disc)
    return ax


def surface(net: Network, box: ArrayLike = BOX, *, ax: Axes | None = None) -> Axes:
    """Draw the first output as a folded surface, one flat face for each region. `ax` must be 3-D.

    >>> from relusite.constructions import diamond
    >>> surface(diamond()).name
    '3d'
    """
    tiling = plane.regions(net, box)
    if net.activations[-1].leak is None:
        raise ValueError("the output is smooth, so it has no flat faces: draw net.scores()")
    faces = [
        np.column_stack([corners, corners @ weights[0] + biases[0]])
        for corners, weights, biases in zip(tiling.polygons, tiling.weights, tiling.biases)
    ]
    view = axes(ax, subplot_kw={"projection": "3d"})
    view.add_collection3d(Poly3DCollection(faces, facecolor=GREY, edgecolor=INK, linewidth=0.6))
    view.auto_scale_xyz(*np.concatenate(faces).T, had_data=False)
    view.set(**axis_labels(net.input_names), zlabel="f")
    view.grid(False)
    for axis in (view.xaxis, view.yaxis, view.zaxis):
        axis.pane.set(fill=False, edgecolor=FAINT)
    return view


def sampled(net: Network, box: ArrayLike = BOX, *, ax: Axes | None = None) -> Axes:
    """Draw a smooth network's classes and their boundary, from a grid of 120 × 120 samples.

    >>> from relusite import random_network
    >>> sampled(random_network([2, 4, 1], activation="tanh")).get_xlabel()
    'x'
    """
    require_network(net)
    if net.inputs != 2:
        raise ValueError(f"sampled needs a network with 2 inputs, not {net.inputs}")
    limits = arrays.box(box, 2)
    ax = _plane(ax, limits, net.input_names)
    scores = net.scores()
    _classes(ax, class_map(lambda points: scores(points), limits, samples=120), net)
    return ax


def _plane(ax: Axes | None, box: Array, names: Names) -> Axes:
    ax = axes(ax)
    width, height = box[:, 1] - box[:, 0]
    ax.set(xlim=box[0], ylim=box[1], **axis_labels(names))
    ax.set_aspect("equal" if 1 / 3 < width / height < 3 else "auto")
    return ax


def _classes(ax: Axes, view: ClassMap, net: Network, line_width: float = 2) -> None:
    paint(ax, view.fills, view.boundary, net.class_names, line_width=line_width)
    match_early_points(ax)

"""Pictures of an answer over its target, with what is wrong marked."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from relusite.arrays import Array
from relusite.drawing import framing, pictures, views
from relusite.drawing.outlines import outline
from relusite.drawing.svg import Canvas, document, fill, stroke
from relusite.network import Network

KEY = [("ink", "yours"), ("target", "target")]


def graphs(
    net: Network, target: Network, span: Array, wrong: bool, at: Array | None = None, note: str = ""
) -> str:
    """Draw two graphs. If the answer is `wrong`, shade the gap. Ring the point `at`.

    >>> from relusite.constructions import absolute, unit
    >>> ">wrong<" in graphs(unit(), absolute(), np.array([-1, 1]), True)
    True
    """
    low, high = span
    yours, wanted = views.graph(net, low, high), views.graph(target, low, high)
    canvas = pictures.graph_canvas(low, high, np.vstack([yours.values, wanted.values]))
    gap = np.vstack([yours.curves[0], wanted.curves[0][::-1]])
    elements = [
        pictures.grid_lines(canvas),
        fill(canvas.path([gap], closed=True), "wrong", 0.35) if wrong else "",
        stroke(canvas.path(yours.curves), "ink"),
        stroke(canvas.path(wanted.curves), "target", 2.5, dashed=True),
        fill(canvas.marks(yours.kinks, radius=pictures.KINK), "unit1"),
        "" if at is None else _ring(canvas, np.append(at, net(at))),
    ]
    return document(canvas, elements, title="Your answer", key=_key(KEY, wrong), note=note)


def classes(
    net: Network, inside: list[Array], box: Array, wrong: bool, at: Array | None = None
) -> str:
    """Draw a network's two classes. The anticlockwise loops `inside` should be its class 0.

    >>> from relusite.constructions import diamond
    >>> triangle = np.array([[0, 0], [1, 0], [0, 1]])
    >>> ">wrong<" in classes(diamond(), [triangle], np.array([[-2, 2]] * 2), True)
    True
    """
    view, canvas = views.class_map(net, box), Canvas(box)
    *below, boundary = pictures.class_elements(view, canvas)
    # Where a loop that runs backwards lies over one that runs forwards, SVG fills neither.
    gap = canvas.path([*view.fills[0], *(loop[::-1] for loop in inside)], closed=True)
    elements = [
        *below,
        fill(gap, "wrong", 0.85) if wrong else "",
        boundary,
        stroke(canvas.path(inside, closed=True), "target", dashed=True),
        "" if at is None else _ring(canvas, at),
    ]
    key = _key([("fill0", "class 0"), *KEY], wrong)
    return document(canvas, elements, title="Your answer", key=key)


def heights(
    net: Network, target: Network, box: Array, wrong: Sequence[Array], at: Array | None
) -> str:
    """Draw the level lines of two networks, and shade the `wrong` polygons.

    >>> flat = Network([([[1, 0]], [0])])
    >>> "−1, 0, 1." in heights(flat, flat, np.array([[-2, 2]] * 2), [], None)
    True
    """
    canvas = Canvas(box)
    yours, wanted = views.class_map(net, box), views.class_map(target, box)
    levels = pictures.levels(wanted, 6)
    own, right = (
        canvas.path(line for level in levels for line in replace(view, level=level).boundary)
        for view in (yours, wanted)
    )
    elements = [
        fill(canvas.path(outline(wrong), closed=True), "wrong", 0.35),
        stroke(own, "ink"),
        stroke(right, "target", 2.5, dashed=True),
        "" if at is None else _ring(canvas, at),
    ]
    note = f"The lines show where the output is {', '.join(framing.tick_labels(levels))}."
    return document(canvas, elements, title="Your answer", key=_key(KEY, bool(wrong)), note=note)


def points(net: Network, places: Array, classes: Array, wrong: Array) -> str:
    """Draw a network's classes under the points, each in its true class. Ring the `wrong` ones.

    >>> ">wrong<" in points(Network([([[1, 0]], [0])]), np.eye(2), np.arange(2), np.ones(2, bool))
    True
    """
    margin = np.ptp(places, axis=0) / 10
    box = np.array([*map(framing.padded, places.min(axis=0) - margin, places.max(axis=0) + margin)])
    canvas = Canvas(box)
    elements = [
        *pictures.class_elements(views.class_map(net, box), canvas),
        *(fill(canvas.marks(places[classes == k], k, 28), f"class{k}") for k in np.unique(classes)),
        stroke(canvas.marks(places[wrong], radius=60), "wrong"),
    ]
    key = _key([(f"fill{k}", f"class {k}") for k in np.unique(classes)], wrong.any())
    return document(canvas, elements, title="Your answer", key=key)


def scores(outputs: Array, classes: Array, wrong: Array) -> str:
    """Draw each example at its output, in a row for its true class. Ring the `wrong` ones.

    >>> ">wrong<" in scores(np.array([-1.0, -2]), np.array([0, 1]), np.array([False, True]))
    True
    """
    margin = np.abs(outputs).max() / 20
    span = framing.padded(min(outputs.min(), 0) - margin, max(outputs.max(), 0) + margin)
    canvas = Canvas([span, (-0.45, 1.45)], 2000, 1400)
    scatter = np.random.default_rng(0).uniform(-0.3, 0.3, len(outputs))  # so that all of them show
    places = np.column_stack([outputs, classes + scatter])
    elements = [
        *(fill(canvas.marks(places[classes == k], k), f"class{k}") for k in (0, 1)),
        stroke(canvas.marks(places[wrong], radius=32), "wrong", 1),
        stroke(canvas.path([np.column_stack([[0, 0], canvas.box[1]])]), "target", dashed=True),
    ]
    key = _key([("target", "threshold")], wrong.any())
    note = "Each mark is one example. Right of the threshold, your network says 1."
    names = "your output", "true class"
    return document(
        canvas, elements, title="Your answer", names=names, key=key, note=note, rows=(0, 1)
    )


def _key(entries: list[tuple[str, str]], wrong: bool | np.bool) -> list[tuple[str, str]]:
    return [*entries, ("wrong", "wrong")] if wrong else entries


def _ring(canvas: Canvas, point: Array) -> str:
    if (np.clip(point, canvas.box[:, 0], canvas.box[:, 1]) != point).any():
        return ""
    ring = canvas.marks([point], radius=55)
    return stroke(ring, "paper", 4) + stroke(ring, "wrong")

"""Pictures of an answer over its target, with what is wrong marked."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from relusite.arrays import Array
from relusite.drawing import framing, pictures, views
from relusite.drawing.canvas import Canvas, labels
from relusite.drawing.document import fill, stroke, svg
from relusite.drawing.shapes import outline
from relusite.network import Network

KEY = [("ink", "yours"), ("target", "target")]
WRONG = [("wrong", "wrong")]


def graphs(
    net: Network, target: Network, span: Array, wrong: bool, at: Array | None = None, note: str = ""
) -> str:
    """Draw two graphs. If the answer is `wrong`, shade the gap. Ring the point `at`.

    >>> from relusite.constructions import absolute, unit
    >>> ">wrong<" in graphs(unit(), absolute(), np.array([-1, 1]), True)
    True
    """
    found = [views.graph(each, Canvas([span.tolist(), [0, 1]])) for each in (net, target)]
    canvas = pictures.graph_canvas(span[0], span[1], np.vstack([each.values for each in found]))
    yours, wanted = (replace(each, canvas=canvas) for each in found)
    there, back = (np.column_stack([each.x, each.values]) for each in found)
    elements = [
        pictures.rules(canvas),
        fill(canvas.path([np.vstack([there, back[::-1]])], closed=True) * wrong, "wrong", 0.35),
        stroke(yours.curves[0], "ink"),
        stroke(wanted.curves[0], "target", 2.5, dashed=True),
        fill(yours.kinks, "unit1"),
        "" if at is None else _ring(canvas, np.append(at, net(at))),
    ]
    return svg(canvas, elements, title="Your answer", key=KEY + WRONG * wrong, note=note)


def classes(
    net: Network, inside: list[Array], box: Array, wrong: bool, at: Array | None = None
) -> str:
    """Draw a network's two classes. The anticlockwise loops `inside` should be its class 0.

    >>> from relusite.constructions import diamond
    >>> triangle = np.array([[0, 0], [1, 0], [0, 1]])
    >>> ">wrong<" in classes(diamond(), [triangle], np.array([[-2, 2]] * 2), True)
    True
    """
    view = views.plane(net, canvas := Canvas(box))
    *below, boundary = pictures.of_plane(view)
    # Where a loop that runs backwards lies over one that runs forwards, SVG fills neither.
    gap = view.fills[0] + canvas.path([loop[::-1] for loop in inside], closed=True)
    elements = [
        *below,
        fill(gap * wrong, "wrong", 0.85),
        boundary,
        stroke(canvas.path(inside, closed=True), "target", dashed=True),
        "" if at is None else _ring(canvas, at),
    ]
    key = [("fill0", "class 0"), *KEY, *WRONG * wrong]
    return svg(canvas, elements, title="Your answer", key=key)


def heights(
    net: Network, target: Network, box: Array, wrong: Sequence[Array], at: Array | None
) -> str:
    """Draw the level lines of two networks, and shade the `wrong` polygons.

    >>> flat = Network([([[1, 0]], [0])])
    >>> "−1, 0, 1." in heights(flat, flat, np.array([[-2, 2]] * 2), [], None)
    True
    """
    canvas = Canvas(box)
    yours, wanted = views.plane(net, canvas), views.plane(target, canvas)
    levels = pictures.levels(wanted, 6)
    own, right = ("".join(replace(v, level=t).boundary for t in levels) for v in (yours, wanted))
    elements = [
        fill(canvas.path(outline(wrong), closed=True), "wrong", 0.35),
        stroke(own, "ink"),
        stroke(right, "target", 2.5, dashed=True),
        "" if at is None else _ring(canvas, at),
    ]
    note = f"The lines show where the output is {', '.join(labels(levels))}."
    return svg(canvas, elements, title="Your answer", key=KEY + WRONG * bool(wrong), note=note)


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
    key = [("target", "threshold"), *WRONG * bool(wrong.any())]
    note = "Each mark is one example. Right of the threshold, your network says 1."
    names = "your output", "true class"
    return svg(canvas, elements, title="Your answer", names=names, key=key, note=note, rows=(0, 1))


def _ring(canvas: Canvas, point: Array) -> str:
    if (np.clip(point, canvas.box[:, 0], canvas.box[:, 1]) != point).any():
        return ""
    ring = canvas.marks([point], radius=55)
    return stroke(ring, "paper", 4) + stroke(ring, "wrong")

"""Lesson 1's picture of non-linearity: ReLU(a) + ReLU(b) beside ReLU(a + b)."""

from typing import Any

import numpy as np

from docs.plugins.figures import space
from docs.plugins.figures.motion import motion
from docs.plugins.figures.panels import panel
from docs.plugins.figures.space import Shape
from relusite import relu
from relusite.drawing.palette import FAINT, INK
from relusite.formula import number

VALUES = (np.arange(-10, 11) / 5).tolist()  # of a, and of b
A, B = "class0", "class1"  # their colours


def additivity(a: float = 1.8, b: float = -1.0) -> dict[str, Any]:
    """Return the figure, with its two handles starting at `a` and `b`."""
    graph = panel(title="Drag a and b along ReLU", xlim=(-4.2, 4.2), ylim=(-0.9, 4.2))
    graph.set(position=(0.08, 0.09, 0.9, 0.8), xticks=[-4, -2, 0, 2, 4], yticks=[0, 2, 4])
    graph.axvline(0, color=FAINT, linewidth=0.8, linestyle=":")
    bars = panel("small", xlim=(0, 2), ylim=(-0.9, 4.2))
    bars.figure.set_figheight(graph.figure.get_figheight())
    bars.set(position=(0.02, 0.09, 0.96, 0.8), frame_on=False)
    bars.axhline(0, color=FAINT, linewidth=0.8)
    for x, text in [(0.5, "ReLU(a)\n+ ReLU(b)"), (1.5, "ReLU\nof a + b")]:
        bars.text(x, -0.2, text, ha="center", va="top", color=INK)
    controls = [("a", VALUES, a), ("b", VALUES, b)]
    return motion(keyframe, controls, graph, bars, blend=False, play=False)


def keyframe(a: float, b: float) -> tuple[str, list[Shape], list[Shape]]:
    """Return the readout, the shapes on the graph, and the two bars."""
    total = round(a + b, 9)
    of_a, of_b, of_total = relu([a, b, total]).tolist()
    added = round(of_a + of_b, 9)
    on_graph = [
        space.lines([[(-4.2, 0), (0, 0), (4.2, 4.2)]]),
        space.lines([[(a, 0), (a, of_a)]], A, 1.5),
        space.lines([[(b, 0), (b, of_b)]], B, 1.5),
        space.lines([[(total, 0), (total, of_total)]], "target", 1.5),
        space.lines([[(total, of_total), (total, added)]], "wrong", 3),
        space.dots([(total, of_total)], "ink", 7),
        space.label((total, -0.5), "a + b"),
        space.handle((a, of_a), A, control=0),
        space.label((a - 0.25, of_a + 0.55), "a", A),
        space.handle((b, of_b), B, control=1),
        space.label((b - 0.25, of_b + 0.55), "b", B),
    ]
    bars = [
        _bar(0.5, 0, of_a, A),
        _bar(0.5, of_a, added, B),
        _bar(1.5, 0, of_total, "ink"),
        space.label((0.5, added + 0.3), number(added)),
    ]
    sums = f"ReLU(a) + ReLU(b) = {number(added)}", f"ReLU(a + b) = {number(of_total)}"
    if added == of_total:
        bars.append(space.label((1.5, added + 0.3), "the same"))
        return "{}, and {}.\nThe kink is not between a and b.".format(*sums), on_graph, bars
    bars.append(_bar(1.5, of_total, added, "wrong", opacity=0.15, edge="wrong", width=0.8))
    bars.append(space.label((1.5, added + 0.3), f"{number(added - of_total)} short", "wrong"))
    return "{}, but {}.\nThe kink lies between a and b.".format(*sums), on_graph, bars


def _bar(x: float, bottom: float, top: float, colour: str, width: float = 0, **look: Any) -> Shape:
    corners = [(x - 0.3, bottom), (x + 0.3, bottom), (x + 0.3, top), (x - 0.3, top)]
    return space.faces([corners], colour, width=width, **look)

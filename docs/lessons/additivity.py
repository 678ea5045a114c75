"""Lesson 1's picture of non-linearity: ReLU(a) + ReLU(b) beside ReLU(a + b)."""

from typing import Any

import numpy as np

from docs.plugins.figures import space
from docs.plugins.figures.controls import Control
from docs.plugins.figures.motion import motion
from docs.plugins.figures.panels import panel
from docs.plugins.figures.space import Shape
from relusite import relu
from relusite.drawing.palette import FAINT, INK
from relusite.formula import number

VALUES = (np.arange(-10, 11) / 5).tolist()  # of a, and of b
A, B = "class0", "class1"  # their colours
APART, TOGETHER = 1.3, 0.3  # the heights of the two bars


def additivity(a: float = 1.8, b: float = -1.0) -> dict[str, Any]:
    """Return the figure, with its two handles starting at `a` and `b`."""
    graph = panel(title="a and b on the graph of ReLU", xlim=(-4.2, 4.2), ylim=(-0.9, 4.2))
    graph.set(position=(0.08, 0.09, 0.9, 0.8), xticks=[-4, -2, 0, 2, 4], yticks=[0, 2, 4])
    graph.axvline(0, color=FAINT, linewidth=0.8, linestyle=":")
    bars = panel("strip", xlim=(0, 4.9), ylim=(0, 2), xticks=[], yticks=[], frame_on=False)
    bars.figure.set_figheight(1.15)
    bars.set_position((0.08, 0, 0.9, 1))
    for y, text in [(APART, "ReLU(a) + ReLU(b)"), (TOGETHER, "ReLU(a + b)")]:
        bars.text(0, y + 0.29, text, color=INK)
        bars.plot([0, 0], [y - 0.2, y + 0.2], color=FAINT, linewidth=1, clip_on=False)
    controls: list[Control] = [("a", VALUES, a), ("b", VALUES, b)]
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
        _bar(APART, 0, of_a, A),
        _bar(APART, of_a, added, B),
        _bar(TOGETHER, 0, of_total, "ink"),
        space.label((added + 0.25, APART), number(added)),
    ]
    apart = _unbroken(f"ReLU(a) + ReLU(b) = {number(added)}")
    together = _unbroken(f"ReLU(a + b) = {number(of_total)}")
    if added == of_total:
        bars.append(space.label((added + 0.25, TOGETHER), number(added)))
        return f"{apart}, and {together}.\nThe kink is not between a and b.", on_graph, bars
    bars.append(_bar(TOGETHER, of_total, added, "wrong", opacity=0.15, edge="wrong", width=0.8))
    gap = f"{number(added - of_total)} short"
    bars.append(space.label((added + 0.55, TOGETHER), gap, "wrong"))
    return f"{apart}, but {together}.\nThe kink lies between a and b.", on_graph, bars


def _unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def _bar(y: float, left: float, right: float, colour: str, width: float = 0, **look: Any) -> Shape:
    corners = [(left, y - 0.17), (right, y - 0.17), (right, y + 0.17), (left, y + 0.17)]
    return space.faces([corners], colour, width=width, **look)

"""The figures of lesson 1."""

from typing import Any

import numpy as np

from docs.plugins.figures import space
from docs.plugins.figures.motion import motion
from docs.plugins.figures.panels import panel
from docs.plugins.figures.space import Shape
from relusite import Network, leaky_relu, pieces, plot
from relusite.activations import ACTIVATIONS
from relusite.constructions import unit
from relusite.drawing.palette import CLASSES, FAINT
from relusite.formula import number

FOUR_UNITS = Network([([[1]] * 4, [2, 0.8, -0.6, -1.8]), ([[2.5, -4.5, 4.5, -3.5]], [-2])])


def bend() -> dict[str, Any]:
    """Return ReLU with a handle that straightens it, beside a network that is made of it."""
    x = pieces(FOUR_UNITS, -3, 3).points[:, 0]
    left = panel("strip", title="ReLU. Drag the dot.", xlim=(-3.4, 3), ylim=(-3.9, 3.2))
    right = panel(
        "strip", title="A network that uses it four times", xlim=(-3, 3), ylim=(-2.6, 6.4)
    )
    for ax in left, right:
        ax.set(xticks=[], yticks=[], frame_on=False)
        ax.axhline(0, color=FAINT, linewidth=0.6, linestyle=":")

    def keyframe(amount: float) -> tuple[str, list[Shape], list[Shape]]:
        activation = leaky_relu(1 - amount)
        arms = [(z, activation(z).item()) for z in (-3, 0, 3)]
        graph = np.column_stack([x, Network(FOUR_UNITS.layers, activation=activation)(x)])
        own = [space.lines([arms]), space.handle(arms[0], "class0")]
        if amount == 0:
            return (
                "No kink, and the whole network is one straight line.",
                own,
                [space.lines([graph])],
            )
        kinks = [space.dots([graph[k + 1]], f"unit{k}", 7) for k in range(4)]
        name = "This is ReLU. Its" if amount == 1 else "Even this"
        return (
            f"{name} one kink gives the network four.",
            [*own, space.dots([[0, 0]], width=6)],
            [space.lines([graph]), *kinks],
        )

    return motion(keyframe, ("Bend", [k / 40 for k in range(41)], 1), left, right, blend=False)


def one_unit() -> dict[str, Any]:
    """Return the graph of one unit, with sliders for its weight and bias."""
    ax = panel(xlabel="x", ylabel="ReLU(wx + b)", xlim=(-3, 3), ylim=(-0.4, 4))

    def keyframe(w: float, b: float) -> tuple[str, list[Shape]]:
        graph = pieces(unit(w, b), -3, 3)
        line = space.lines([np.hstack([graph.points, graph.values])], "unit0", 2.5)
        if w == 0:
            return f"With w = 0 there is no kink. The output is always {number(max(b, 0))}.", [line]
        side = "right" if w > 0 else "left"
        text = f"The kink is at x = {number(-b / w)}. The unit is on to its {side}."
        return text, [line, space.dots([[-b / w, 0]], width=7)]

    weight = "Weight w", [-2, -1, -0.5, 0, 0.5, 1, 2], 1
    bias = "Bias b", [-1, -0.5, 0, 0.5, 1], -0.5
    return motion(keyframe, [weight, bias], ax, blend=False, play=False)


def rivals() -> None:
    """Draw ReLU beside two smooth activations."""
    ax = plot.graph(unit(), -3, 3, ax=panel(ylim=(-1.2, 3)), label="ReLU")
    sigmoid = ACTIVATIONS["sigmoid"]
    plot.curve(sigmoid, -3, 3, ax=ax, color=CLASSES[0], linestyle="-.", label="sigmoid")
    plot.curve(np.tanh, -3, 3, ax=ax, color=CLASSES[1], linestyle=":", label="tanh")
    ax.legend(loc="upper left")

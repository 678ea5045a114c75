"""The figures of lesson 8."""

from typing import Any

import numpy as np

from docs.plugins.figures import space, surface
from docs.plugins.figures.motion import motion
from docs.plugins.figures.panels import panel
from docs.plugins.figures.space import Shape
from relusite import (
    Network,
    circle_error,
    datasets,
    experiments,
    pieces,
    plot,
)
from relusite.drawing.palette import INK
from relusite.drawing.words import counted
from relusite.geometry.circle import BOX


def absolute_value(seed: int) -> dict[str, Any]:
    """Return two units as they learn |x|, beside their loss."""
    run = experiments.learn_absolute(seed, every=1)
    steps = sorted({round(1000 * share**3) for share in np.linspace(0, 1, 31)})
    fit = plot.curve(np.abs, ax=panel(title="The fit", xlim=(-1, 1), ylim=(-0.4, 1.3)))
    loss = panel(title="The loss", xlabel="step", yscale="log")
    loss.plot(steps, run.losses[steps], color=INK, linewidth=1)

    def keyframe(step: int) -> tuple[str, list[Shape], list[Shape]]:
        net = run.networks[step]
        weights, biases = net.layers[0]
        chain = pieces(net, -1, 1)
        shapes = [space.lines([np.hstack([chain.points, chain.values])])]
        for k, kink in enumerate(-biases / weights[:, 0]):
            shapes.append(space.dots([[kink, net([kink]).item()]], f"unit{k}", 8))
        text = f"After {counted(step, 'step')} the loss is {run.losses[step]:.6f}."
        return text, shapes, [space.dots([[step, run.losses[step]]], width=8)]

    return motion(keyframe, ("Step", steps, 19), fit, loss, blend=False)


def swap() -> None:
    """Draw the loss on the straight way from the V to the same V with its units swapped."""
    x, targets = datasets.curve(np.abs, 41)
    shares = np.linspace(0, 1, 41)
    losses = []
    for share in shares:
        weight = 1 - 2 * share
        net = Network([([[weight], [-weight]], [0, 0]), ([[1, 1]], [0])])
        losses.append(np.mean((net(x).ravel() - targets.ravel()) ** 2))
    ax = panel(ylabel="loss", xlim=(-0.1, 1.1), ylim=(-0.02, 0.38))
    ax.plot(shares, losses, color=INK, linewidth=2, marker="o", markevery=20)
    ax.set_xticks([0, 0.5, 1], ["1 and −1", "0 and 0", "−1 and 1"])
    ax.set_xlabel("the two hidden weights")


def circle(seed: int) -> dict[str, Any]:
    """Return eight units as they learn the circle."""
    points, labels = datasets.circle(400, seed=seed)
    [run] = experiments.circle_runs([seed], 8, every=1)
    ax = panel("square", xlim=BOX[0], ylim=BOX[1])
    plot.circle(ax=plot.points(points, labels, ax=ax, markersize=3))

    def keyframe(step: int) -> tuple[str, list[Shape]]:
        net = run.networks[step]
        text = f"After {counted(step, 'step')} the error is {circle_error(net):.2f}."
        return text, surface.classes(net, BOX)

    steps = sorted({round(800 * share**3) for share in np.linspace(0, 1, 24)})
    return motion(keyframe, ("Step", steps, 800), ax, blend=False)

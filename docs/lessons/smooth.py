"""The figures of lesson 10."""

from typing import Any

import numpy as np

from docs.plugins.figures import space
from docs.plugins.figures.frames import slider
from docs.plugins.figures.motion import motion
from docs.plugins.figures.panels import panel
from relusite import Network, experiments, plot
from relusite.activations import ACTIVATIONS
from relusite.drawing.palette import CLASSES, FAINT, INK
from relusite.formula import number
from relusite.training import Run

TITLES = {
    "relu": "ReLU",
    "leaky_relu": "Leaky ReLU",
    "sigmoid": "Sigmoid",
    "tanh": "Tanh",
    "elu": "ELU",
    "softplus": "Softplus",
    "gelu": "GELU",
    "silu": "SiLU",
}
# The three that the deep experiments compare, and how each is drawn.
LINES: dict[str, Any] = {
    "relu": {"color": INK, "linestyle": "-", "label": "ReLU"},
    "tanh": {"color": CLASSES[1], "linestyle": ":", "label": "Tanh"},
    "sigmoid": {"color": CLASSES[0], "linestyle": "-.", "label": "Sigmoid"},
}


def graphs() -> dict[str, Any]:
    """Return each activation and its slope, with a point that slides along both."""
    axes = []
    for name, title in TITLES.items():
        activation = ACTIVATIONS[name]
        x = np.linspace(-4, 4, 41)
        if activation.leak is not None:
            x = np.array([-4, 0, np.nan, 1e-9, 4])  # the slope jumps at the kink
        ax = panel("small", title=title, xlim=(-4, 4), ylim=(-1.4, 4.2))
        ax.hlines([0, 1], -4, 4, color=FAINT, linewidth=0.8)
        ax.plot(x, activation(x), color=INK, linewidth=2)
        ax.plot(x, activation.derivative(x), color=CLASSES[1], linestyle="--", linewidth=1.6)
        axes.append(ax)

    def keyframe(x: float) -> list[Any]:
        slopes = {name: ACTIVATIONS[name].derivative(np.array(x)).item() for name in TITLES}
        marks = [
            [
                space.dots([[x, ACTIVATIONS[name](x).item()]], "ink", 8),
                space.dots([[x, slopes[name]]], "class1", 8),
            ]
            for name in TITLES
        ]
        return [f"Slopes: {_listed(slopes)}.", *marks]

    control = "Input x", [k / 2 for k in range(-8, 9)], 2
    return motion(keyframe, control, *axes, blend=False, play=False)


def circles(nets: dict[str, Network]) -> None:
    """Draw each activation's network beside the circle."""
    near = ((-1.5, 1.5), (-1.5, 1.5))
    for name, net in nets.items():
        ax = panel("small", title=TITLES[name])
        if ACTIVATIONS[name].leak is None:
            plot.sampled(net, near, ax=ax)
        else:
            plot.regions(net, near, edges=False, ax=ax)
        plot.circle(ax=ax)


def gradients() -> dict[str, Any]:
    """Return the size of the gradient in each layer, for deeper and deeper networks."""

    def frame(depth: int) -> str:
        ax = panel(xlabel="layer", ylabel="size of gradient", yscale="log")
        ax.set(xticks=[1, 5, 10, 15, 20], yticks=[1e-10, 1e-5, 1])
        ax.set(xlim=(0.5, 20.5), ylim=(1e-12, 100))
        first = {}
        for name, style in LINES.items():
            sizes = experiments.gradient_sizes(name, depth)
            plot.spread(range(1, depth + 1), sizes, ax=ax, **style)
            first[name] = float(np.median(sizes[:, 0]))
        ax.legend(loc="lower right")
        return f"In the first layer: {_listed(first)}."

    return slider(frame, ("Depth", [2, 3, 5, 8, 12, 16, 20], 20))


def losses(runs: dict[str, list[Run]]) -> None:
    """Draw the losses of each activation's runs."""
    ax = panel(xlabel="step", ylabel="loss", ylim=(0, 0.95))
    for name, own in runs.items():
        plot.spread(own[0].steps, [run.losses for run in own], ax=ax, **LINES[name])
    ax.legend(loc="upper right")


def _listed(values: dict[str, float]) -> str:
    return ", ".join(f"{TITLES[name]} {number(values[name], 2)}" for name in LINES)

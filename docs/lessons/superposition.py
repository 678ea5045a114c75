"""Lesson 14's toy: five features pass through two numbers, and are read back."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from docs.plugins.figures import space
from docs.plugins.figures.motion import motion
from docs.plugins.figures.panels import panel
from relusite import Network, regions
from relusite.arrays import Array
from relusite.drawing.palette import FAINT, INK, UNITS
from relusite.formula import number
from relusite.plot.shapes import mesh

NAMES = "ABCDE"
SEEDS, STEPS = 8, 600
KEPT = 0.5  # a feature counts as kept if its arrow is longer than this
CHANCES = (1, 0.3, 0.05)
IMPORTANCE = 0.9 ** np.arange(5)  # how much each feature counts in the loss
_ANGLES = np.radians(90 - 72 * np.arange(5))
ARROWS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])  # the corners of a pentagon
OVERLAP = np.cos(np.radians(72))  # of two neighbouring arrows


def reader() -> Network:
    """Return five units that take the two numbers back to the features.

    >>> reader()([ARROWS[1]]).round(9)
    array([[0., 1., 0., 0., 0.]])
    """
    layer = ARROWS / (1 - OVERLAP), np.full(5, -OVERLAP / (1 - OVERLAP))
    return Network([layer], output_activation="relu")


def gradients(arrows: Array, biases: Array, x: Array, relu: bool) -> tuple[Array, Array]:
    """Return the gradient of the loss for the arrows and the biases, for all seeds at once.

    `arrows` has the shape (seeds, 5, 2), `biases` (seeds, 5, 1) and `x` (seeds, 5, examples).
    The same arrows store the features and read them. The loss is the mean over the examples of
    each feature's squared miss times its importance.
    """
    stored = arrows.mT @ x
    sums = arrows @ stored + biases
    slopes = (sums - x) * (2 * IMPORTANCE[:, None] / x.shape[-1])
    if relu:
        slopes *= sums > 0
    return slopes @ stored.mT + x @ slopes.mT @ arrows, slopes.sum(axis=-1, keepdims=True)


@cache
def learn(chance: float, relu: bool = True) -> Array:
    """Train by Adam, and return each seed's five arrows.

    Each feature is present with this chance, and then has a random size from 0 to 1.
    """
    random = np.random.default_rng(0)
    shape = (23, SEEDS, 5, 256)  # batches of examples, which the steps go round
    batches = random.random(shape) * (random.random(shape) < chance)
    values = random.normal(0, [0.3, 0.3, 0], (SEEDS, 5, 3))  # an arrow and a bias in each row
    mean, square = np.zeros((2, *values.shape))
    for step in range(1, STEPS + 1):
        x = batches[step % len(batches)]
        gradient = np.concatenate(gradients(values[..., :2], values[..., 2:], x, relu), axis=-1)
        mean += 0.1 * (gradient - mean)
        square += 0.01 * (gradient**2 - square)
        size = np.sqrt(square / (1 - 0.99**step)) + 1e-8
        values -= 0.05 * (1 - step / STEPS) * mean / (1 - 0.9**step) / size
    return values[..., :2]


def kept(arrows: Array) -> Array:
    """Count the features that each set of arrows keeps."""
    return (np.linalg.norm(arrows, axis=-1) > KEPT).sum(axis=-1)


def clusters() -> tuple[Array, Array]:
    """Return points near each arrow's tip and near the origin. Those of feature B are class 1."""
    centres = np.vstack([ARROWS, [0, 0]]).repeat(8, axis=0)
    scatter = np.random.default_rng(0).uniform(-0.16, 0.16, centres.shape)
    return centres + scatter, (np.arange(len(centres)) // 8 == 1).astype(int)


def draw_arrows(ax: Axes, arrows: Array) -> None:
    """Draw the arrows, and name those that are long enough to count as kept."""
    for (x, y), name, colour in zip(arrows, NAMES, UNITS):
        ax.plot([0, x], [0, y], color=colour, linewidth=2.5, solid_capstyle="round")
        if np.hypot(x, y) > KEPT:
            ax.text(1.27 * x, 1.27 * y, name, ha="center", va="center", fontweight="bold")


def pentagon_figure() -> dict[str, Any]:
    box = (-1.5, 1.5), (-1.3, 1.7)
    plane = panel("bare", title="The two numbers", xlim=box[0], ylim=box[1], aspect="equal")
    mesh(plane, regions(reader(), box), edgecolor=FAINT, linewidth=1)
    draw_arrows(plane, ARROWS)
    bars = panel(title="What is read back", xlim=(-0.6, 4.6), ylim=(-1.7, 1.6))
    bars.set_xticks(range(5), list(NAMES))
    bars.axhline(0, color=INK, linewidth=0.8)
    bars.axhline(OVERLAP, color=INK, linewidth=0.8, linestyle="--")
    bars.text(4.65, OVERLAP, "c", va="center", fontstyle="italic")

    def bar(left: float, height: float) -> list[list[list[float]]]:
        return [[[left, 0], [left + 0.36, 0], [left + 0.36, height], [left, height]]]

    def keyframe(first: str, second: str) -> tuple[Any, ...]:
        present = [name for name in NAMES if name in (first, second)]
        point = ARROWS[[NAMES.index(name) for name in present]].sum(axis=0)
        along, [values] = ARROWS @ point, reader()([point])
        found = [f"{name} = {number(v, 3)}" for name, v in zip(NAMES, values) if v > 1e-9]
        shapes = [
            space.faces(bar(k + shift, height), f"unit{k}", edge=f"unit{k}", opacity=opacity)
            for heights, shift, opacity in [(along, -0.36, 0.15), (values, 0, 1)]
            for k, height in enumerate(heights)
        ]
        return (
            f"Stored: {' and '.join(present)}. Read back: {' and '.join(found)}. The rest are 0.",
            [space.dots([point], "ink", 11)],
            shapes,
        )

    first, second = ("Feature", list(NAMES), "A"), ("And also", ["none", *NAMES], "none")
    return motion(keyframe, [first, second], plane, bars, blend=False, play=False)


def learned_figure() -> None:
    """Draw the first seed's arrows at each chance, and then at the lowest with no ReLU."""
    runs = [(f"p = {chance:g}", learn(chance)) for chance in CHANCES]
    runs.append((f"p = {CHANCES[-1]:g}, no ReLU", learn(CHANCES[-1], relu=False)))
    for title, arrows in runs:
        draw_arrows(panel("small", title=title, xlim=(-1.7, 1.7), ylim=(-1.7, 1.7)), arrows[0])


def kept_table() -> list[list[str]]:
    def summary(counts: Array) -> str:
        usual = np.bincount(counts).argmax()
        return f"{usual} ({(counts == usual).sum()} of {SEEDS} seeds)"

    rows = [
        [f"{chance:g}", summary(kept(learn(chance))), summary(kept(learn(chance, relu=False)))]
        for chance in CHANCES
    ]
    return [["Chance p", "With ReLU", "With no ReLU"], *rows]

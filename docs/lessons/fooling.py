"""The experiments and figures of lesson 13.

A digit's *lead* is its score less a rival's. A nudge's size is in sixteenths of full ink.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from docs.lessons.digits import draw_ink, example, mark, shades
from docs.plugins.figures import space
from docs.plugins.figures.motion import motion
from docs.plugins.figures.panels import panel
from docs.plugins.figures.probe import probe
from relusite import Network, Plane, Regions, plot, regions
from relusite.arrays import Array
from relusite.drawing.palette import CLASSES, FAINT, INK, TARGET, WRONG
from relusite.handwriting import digit_sets, learn_digits, softmax
from relusite.plot.shapes import patch

DIGIT, RIVAL, SIZE = 3, 9, 2  # the example that the lesson follows
THREE = example(DIGIT, 42)
SIZES = [k / 4 for k in range(13)]
SEEDS = range(4)
TOSSES = np.random.default_rng(0).choice([-1, 1], (200, 64))  # the signs of random nudges


def nudged(pictures: Array, signs: Array, size: float) -> Array:
    """Add ink where the sign is 1, and remove it where it is −1. Ink stays within 0 to 1.

    >>> nudged(np.array([0, 0.5, 0.5, 1]), np.array([-1, -1, 1, 1]), 2)
    array([0.   , 0.375, 0.625, 1.   ])
    """
    return (pictures + signs * size / 16).clip(0, 1)


def leads(net: Network, pictures: Array, digits: Any, rivals: Any) -> Array:
    scores, rows = net(pictures), np.arange(len(pictures))
    return scores[rows, digits] - scores[rows, rivals]


def aim(net: Network, pictures: Array, digits: Array) -> tuple[Array, Array]:
    """Return each picture's cheapest rival, and the weights of the lead over it in its region.

    The cheapest rival is the one whose lead the smallest nudge would use up.
    """
    rivals, aims = [], []
    for picture, digit in zip(pictures, digits):
        weights, biases = net.affine(picture)
        others = np.delete(np.arange(10), digit)
        w, b = weights[digit] - weights[others], biases[digit] - biases[others]
        cheapest = np.argmin((w @ picture + b) / np.abs(w).sum(axis=1))
        rivals.append(others[cheapest])
        aims.append(w[cheapest])
    return np.array(rivals), np.array(aims)


@cache
def survivors(*hidden: int, seeds: Sequence[int] = SEEDS) -> tuple[Array, Array]:
    """Return the share of the test digits that are still right after aimed and random nudges.

    Each has a row for every seed, and a column for the sizes 0, 1, 2 and 3.
    """
    shares = np.zeros((2, len(seeds), 4))
    for row, seed in enumerate(seeds):
        net, (pictures, digits) = learn_digits(*hidden, seed=seed), digit_sets(seed)[1]
        _, weights = aim(net, pictures, digits)
        tosses = np.random.default_rng(seed).choice([-1, 1], pictures.shape)
        for kind, signs in enumerate([-np.sign(weights), tosses]):
            for size in range(4):
                answers = net.classify(nudged(pictures, signs, size))
                shares[kind, row, size] = np.mean(answers == digits)
    return shares[0], shares[1]


def forecasts(net: Network) -> tuple[Array, float]:
    """Aim a nudge of `SIZE` at every test digit.

    Return each lead's real fall over its forecast fall, and the share that leave their region.
    """
    pictures, digits = digit_sets()[1]
    rivals, weights = aim(net, pictures, digits)
    after = nudged(pictures, -np.sign(weights), SIZE)
    real = leads(net, pictures, digits, rivals) - leads(net, after, digits, rivals)
    forecast = (weights * (pictures - after)).sum(axis=1)
    left = np.zeros(len(pictures), bool)
    for old, new in zip(net.trace(pictures)[:-1], net.trace(after)):
        left |= ((old.sums > 0) != (new.sums > 0)).any(axis=1)
    return real / forecast, float(left.mean())


def lead_weights(net: Network) -> Array:
    """Return the weights of the example's lead, in its own region."""
    weights, _ = net.affine(THREE)
    return weights[DIGIT] - weights[RIVAL]


def versions(net: Network, size: float) -> Array:
    """Return the example after an aimed nudge, and after the random one of median effect."""
    weights = lead_weights(net)
    effects = (nudged(THREE, TOSSES, SIZE) - THREE) @ weights
    typical = TOSSES[effects.argsort()[len(TOSSES) // 2]]
    return nudged(THREE, np.array([-np.sign(weights), typical]), size)


def reading(net: Network, picture: Array) -> str:
    chances = softmax(net([picture]))[0]
    return f"{chances.argmax()} ({np.floor(100 * chances.max()):.0f}%)"


def picture_panel(title: str) -> Axes:
    return panel("small", title=title, xlim=(0, 8), ylim=(8, 0))


def pair_figure(net: Network) -> None:
    for picture in (THREE, versions(net, SIZE)[0]):
        draw_ink(picture_panel(f"Read as {reading(net, picture)}"), picture.reshape(8, 8))


def aim_figure(net: Network) -> None:
    weights = lead_weights(net)
    change = (versions(net, SIZE)[0] - THREE) * 16 / SIZE
    for title, values in [("Weights of the lead", weights), ("The aimed nudge", change)]:
        ax = picture_panel(title)
        levels = np.round(values / np.abs(values).max(), 2).reshape(8, 8)
        for level, squares in shades(levels).items():
            patch(ax, squares, facecolor=CLASSES[int(level > 0)], alpha=abs(level))


def ink_shapes(picture: Array) -> list[space.Shape]:
    return [
        space.faces(squares, "ink", width=0, opacity=round(ink, 2))
        for ink, squares in shades(picture.reshape(8, 8)).items()
    ]


def nudge_figure(net: Network) -> dict[str, Any]:
    pairs = {size: versions(net, size) for size in SIZES}
    real = {size: leads(net, pair, DIGIT, RIVAL) for size, pair in pairs.items()}
    forecast = [real[0][0] + lead_weights(net) @ (aimed - THREE) for aimed, _ in pairs.values()]

    pictures = picture_panel("Aimed"), picture_panel("Random")
    ax = panel(title=f"The lead of {DIGIT} over {RIVAL}", xlabel="nudge, in sixteenths")
    ax.axhline(0, color=FAINT, linewidth=1)
    aimed_leads, random_leads = np.transpose(list(real.values()))
    tossed = [leads(net, nudged(THREE, TOSSES, size), DIGIT, RIVAL) for size in SIZES]
    low, high = np.percentile(tossed, [10, 90], axis=1)
    ax.fill_between(SIZES, low, high, color=CLASSES[0], alpha=0.2, linewidth=0)
    ax.plot(SIZES, random_leads, color=CLASSES[0], linewidth=2, label="random")
    ax.plot(SIZES, aimed_leads, color=WRONG, linewidth=2, label="aimed")
    ax.plot(SIZES, forecast, color=TARGET, linestyle="--", label="forecast")
    ax.legend(loc="lower left")

    def keyframe(size: float) -> tuple[Any, ...]:
        (aimed, random), (aimed_lead, random_lead) = pairs[size], real[size]
        return (
            f"Aimed: read as {reading(net, aimed)}. Random: read as {reading(net, random)}.",
            ink_shapes(aimed),
            ink_shapes(random),
            [
                space.dots([[size, random_lead]], "class0", 8),
                space.dots([[size, aimed_lead]], "wrong", 8),
            ],
        )

    return motion(keyframe, ("Nudge", SIZES, SIZE), *pictures, ax, blend=False)


def plane_of_nudges(net: Network) -> tuple[Plane, Regions]:
    plane = Plane(THREE, *versions(net, SIZE))
    return plane, regions(net.on(plane), ((-0.9, 1.5), (-1.1, 1.3)))


def plane_figure(net: Network, plane: Plane, tiling: Regions) -> dict[str, Any]:
    ax = plot.regions(tiling, ax=panel("bare"))
    ax.set(xlabel="", ylabel="")
    for (x, y), name in zip(plane.points[1:], ["aimed", "random"]):
        arrow = {"arrowstyle": "-|>", "color": INK, "linewidth": 2, "shrinkB": 0}
        ax.annotate("", (x, y), (0, 0), arrowprops=arrow)
        mark(ax, x + 0.1, y + 0.2, name)
    for x, y in [(-0.5, 0.9), (1.15, 0.7), (1.1, -1)]:
        [digit] = tiling.network.classify([[x, y]])
        ax.text(x, y, f"read as {digit}", ha="center", fontweight="bold")
    return probe(
        net,
        ax,
        at=(0, 0),
        through=plane.to_input,
        labels=["Across", "Up"],
        picture=panel("small", title="The input"),
    )


def survival_figure() -> None:
    for title, hidden in [("Lesson 12's network", (32, 32)), ("No hidden layer", ())]:
        ax = panel(title=title, xlabel="nudge, in sixteenths", ylabel="% read rightly")
        aimed, random = survivors(*hidden)
        for name, shares, colour in [("random", random, CLASSES[0]), ("aimed", aimed, WRONG)]:
            plot.spread(range(4), 100 * shares, ax=ax, color=colour, marker="o", label=name)
        ax.set(xticks=range(4), ylim=(0, 104))
        ax.legend(loc="lower left")

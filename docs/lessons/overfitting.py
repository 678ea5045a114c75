"""The figures of lesson 9. Those that take a `seed` show that seed's points and networks."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from docs.plugins.figures import space, surface
from docs.plugins.figures.motion import motion
from docs.plugins.figures.panels import panel
from docs.plugins.figures.space import Shape
from relusite import Network, plot, regions
from relusite.arrays import Array
from relusite.drawing.palette import CLASSES, INK, TARGET
from relusite.drawing.words import counted
from relusite.experiments import DECAY, NOISE, SEEDS, WIDTHS, mistakes, noisy_runs, noisy_sets
from relusite.geometry.circle import BOX

WIDEST = WIDTHS[-1]
EARLY_STEPS = np.array([0, 10, 20, 30, 60, 120, 240, 400])  # a run keeps every tenth step
TRAINING: Any = {"color": INK, "label": "training"}
VALIDATION: Any = {"color": CLASSES[2], "linestyle": "-.", "label": "validation"}


def widths(seed: int) -> dict[str, Any]:
    """Return the boundaries that wider and wider networks learn."""

    def keyframe(width: int) -> tuple[str, list[Shape]]:
        return _boundary(_trained(seed, width), seed)

    return motion(keyframe, ("Units", WIDTHS, WIDEST), _points(seed), blend=False, play=False)


def curves(training: Array, validation: Array) -> None:
    """Draw percentages of mistakes. Each has a row for each seed and a column for each width."""
    ax = panel(xlabel="hidden units", ylabel="points wrong (%)", ylim=(-1, 36))
    places = range(len(WIDTHS))
    plot.spread(places, training, ax=ax, marker="o", markersize=4, **TRAINING)
    plot.spread(places, validation, ax=ax, marker="s", markersize=4, **VALIDATION)
    ax.axhline(100 * NOISE, color=TARGET, linestyle="--", linewidth=1)
    ax.set_xticks(places, map(str, WIDTHS))
    ax.legend(loc="upper right")


def stopping(seed: int) -> dict[str, Any]:
    """Return the widest network's first steps, beside the losses of all the seeds."""
    runs = noisy_runs(SEEDS, WIDEST, steps=int(EARLY_STEPS[-1]))
    kept = EARLY_STEPS // 10
    plane, ax = _points(seed), panel(xlabel="step", ylabel="loss")
    plot.spread(EARLY_STEPS, [run.losses[kept] for run in runs], ax=ax, **TRAINING)
    held_out = [np.asarray(run.validation_losses)[kept] for run in runs]
    plot.spread(EARLY_STEPS, held_out, ax=ax, **VALIDATION)
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)

    def keyframe(step: int) -> tuple[str, list[Shape], list[Shape]]:
        text, shapes = _boundary(runs[seed].networks[step // 10], seed)
        now = space.lines([[(step, y) for y in ax.get_ylim()]], width=1)
        return f"After {counted(step, 'step')}. {text}", shapes, [now]

    return motion(keyframe, ("Step", EARLY_STEPS.tolist(), 30), plane, ax, blend=False)


def decay(seed: int) -> dict[str, Any]:
    """Return the boundaries that the widest network learns with more and more weight decay."""

    def keyframe(strength: float) -> tuple[str, list[Shape]]:
        return _boundary(_trained(seed, WIDEST, strength), seed)

    control = "Decay λ", [0.001, DECAY, 0.01, 0.1], DECAY
    return motion(keyframe, control, _points(seed), blend=False, play=False)


def noisy_valley(count: int, seed: int) -> tuple[Array, Array]:
    """Return points of |x|, spread from −2 to 2, with noise in their heights."""
    x = np.linspace(-2, 2, count)
    return x, np.abs(x) + np.random.default_rng(seed).normal(0, 0.35, count)


def _trained(seed: int, units: int, weight_decay: float = 0.0) -> Network:
    """Return the last network of `learn_noisy`, with no time spent on snapshots."""
    [run] = noisy_runs([seed], units, weight_decay, every=1500)
    return run.network


def _points(seed: int) -> Axes:
    ax = panel("square", xlim=BOX[0], ylim=BOX[1])
    return plot.circle(ax=plot.points(*noisy_sets(seed)[0], ax=ax))


def _boundary(net: Network, seed: int) -> tuple[str, list[Shape]]:
    seen, held, _ = noisy_sets(seed)
    text = (
        f"This one run is wrong on {mistakes(net, *seen):.0%} of these points, "
        f"and {mistakes(net, *held):.0%} of {len(held[0])} new ones."
    )
    if len(regions(net, BOX).boundary()) == 0:
        text += " It gives every point one class."
    return text, surface.classes(net, BOX)

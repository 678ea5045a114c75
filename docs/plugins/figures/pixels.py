"""A square of pixels on a panel: an input as a picture, or the weights on its pixels."""

import math
from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes

from docs.plugins.figures.panels import place_of
from relusite.arrays import Array

LEVELS = 9  # shades of a weight, either side of 0


def picture(ax: Axes, values: Array) -> str:
    """Return pixels whose ink runs from none at 0 to full at 1."""
    return "".join(
        f'<path {square} data-pixel="{k}" fill="var(--ink)" fill-opacity="{value:.2f}"/>'
        for k, (square, value) in enumerate(zip(_squares(ax, len(values)), values.clip(0, 1)))
    )


def levels(weights: Array) -> list[list[int]]:
    """Return each region's weights as whole shades, on one scale for all."""
    return np.rint(LEVELS * weights / np.abs(weights).max()).astype(int).tolist()


def weights(ax: Axes, shades: list[int]) -> str:
    """Return pixels that are orange where a weight is positive, and blue where it is negative."""
    return "".join(
        f'<path {square} data-weight="{k}" fill="var(--class{int(shade > 0)})" '
        f'fill-opacity="{abs(shade) / LEVELS:.2f}"/>'
        for k, (square, shade) in enumerate(zip(_squares(ax, len(shades)), shades))
    )


def _squares(ax: Axes, count: int) -> Iterator[str]:
    left, top, width, height = place_of(ax)
    side = math.isqrt(count)
    across, down = width / side, height / side
    for row, column in np.ndindex(side, side):
        corner = f"{left + column * across:.2f} {top + row * down:.2f}"
        yield f'd="M{corner}h{across:.2f}v{down:.2f}h-{across:.2f}z"'

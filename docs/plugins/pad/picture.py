"""Turns pen strokes into 8 × 8 pixels that look like the digits which the network learned from.

Those stand upright, fill the height of their frame, and have thick lines. picture.js does the
same for the reader's strokes, and a test compares the two.
"""

from collections.abc import Sequence

import numpy as np

from relusite.arrays import Array

# As shares of the frame's side.
PEN = 0.17  # the thickness of a line
WIDEST = 0.66
STRETCH = 1.2  # a narrow digit is widened by this factor
DABS = 30  # points along a line as long as the drawing is large
FINE = 16  # ink is measured on a grid of this side, and then averaged


def picture(strokes: Sequence[Array]) -> Array:
    """Return 64 pixels from 0 to 1. A stroke is a row (x, y) for each point, with y downwards.

    >>> picture([np.array([[7, 2], [9, 6]])]).reshape(8, 8)[4].round(1)
    array([0. , 0. , 0. , 0.7, 0.7, 0. , 0. , 0. ])
    """
    x, y = _framed(_dabs(strokes)).T
    centres = (np.arange(FINE)[:, None] + 0.5) / FINE
    distances = np.sqrt(((centres - y)[:, None] ** 2 + (centres - x) ** 2).min(axis=2))
    ink = (0.5 + (PEN / 2 - distances) * FINE).clip(0, 1)
    return ink.reshape(8, FINE // 8, 8, FINE // 8).mean(axis=(1, 3)).ravel()


def _dabs(strokes: Sequence[Array]) -> Array:
    """Return evenly spaced points along the strokes, so that the pen's speed does not matter."""
    spacing = (np.ptp(np.vstack(strokes), axis=0).max() or 1) / DABS
    dabs = []
    for stroke in strokes:
        travelled = np.append(0, np.hypot(*np.diff(stroke, axis=0).T).cumsum())
        stops = np.linspace(0, travelled[-1], int(travelled[-1] / spacing + 0.5) + 1)
        dabs.append(np.column_stack([np.interp(stops, travelled, axis) for axis in stroke.T]))
    return np.vstack(dabs)


def _framed(dabs: Array) -> Array:
    """Stand the drawing upright, and fit it into the square from 0 to 1."""
    tiny = 1e-9  # a dot has no width, and a dash no height
    x, y = (dabs - dabs.mean(axis=0)).T
    slant = np.clip(x @ y / (y @ y + tiny), -1, 1)
    x = x - slant * y
    width, height = np.ptp(x) + tiny, np.ptp(y)
    down = (1 - PEN) / max(height, width / 2)
    across = min(STRETCH * down, (WIDEST - PEN) / width)
    return 0.5 + np.column_stack([across * x, down * (y - (y.min() + y.max()) / 2)])

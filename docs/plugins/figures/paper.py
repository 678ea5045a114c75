"""Folds flat pieces of paper, for the pictures of what a deep network does to its input."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from relusite.arrays import Array


def fold(
    pieces: Sequence[Array], normal: ArrayLike, offset: float, share: float, gap: float = 0.0
) -> list[Array]:
    """Lift the pieces beyond the crease `normal · (x, y) = offset`, and turn them over it.

    Pieces have 3-D corners, and none may cross the crease. At a `share` of 1 they lie on the
    others, with a `gap` between. `normal` has length 1.

    >>> fold([np.array([[2.0, 0, 0], [3, 0, 0]])], [1, 0], 2, share=1)[0].round(9) + 0
    array([[2., 0., 0.],
           [1., 0., 0.]])
    """
    out, up = np.append(normal, 0), np.array([0, 0, 1])
    hinge = max(piece[:, 2].max() for piece in pieces) + gap / 2
    cos, sin = np.cos(np.pi * share), np.sin(np.pi * share)

    def turned(piece: Array) -> Array:
        far, high = piece @ out - offset, piece[:, 2] - hinge
        if far.mean() < 0:
            return piece
        outwards, upwards = far * cos - high * sin - far, far * sin + high * cos - high
        return piece + np.outer(outwards, out) + np.outer(upwards, up)

    return [turned(piece) for piece in pieces]

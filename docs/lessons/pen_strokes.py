"""Synthetic handwriting, on which lesson 12's network practises before it meets the reader's.

Its 1,300 digits come from 13 people. Common styles are missing, such as a 1 with a foot.
"""

from functools import cache

import numpy as np

from docs.plugins.pad.picture import picture
from relusite import Network
from relusite.arrays import Array
from relusite.handwriting import digit_sets, learn_digits
from relusite.training import Trainer

DRAWINGS = 1500
# Ways to write each digit. A stroke is a curve through points "x,y" from 0 to 100, with y
# downwards, and a bar starts the next stroke.
STYLES = [
    [
        "50,0 12,22 5,62 42,100 88,76 92,28 50,0",
        "62,4 25,8 4,55 35,100 85,80 95,30 68,2 35,14",
    ],
    [
        "50,0 50,100",
        "20,30 62,0 | 62,0 62,100",
        "0,50 70,0 | 70,0 70,100",
        "22,20 55,0 | 55,0 55,100 | 12,100 95,100",
    ],
    [
        "10,22 45,0 85,25 52,66 5,100 | 5,100 95,100",
        "15,15 55,0 80,35 55,85 15,100 5,80 45,72 100,100",
        "25,12 58,0 78,30 62,75 25,100 2,85 20,58 60,62 100,88",
        "5,5 55,0 70,25 20,85 35,98 100,90",
        "5,0 88,0 | 88,0 5,100 | 5,100 95,100",
    ],
    [
        "10,12 50,0 82,22 40,48 | 40,48 88,70 55,100 5,88",
        "10,0 85,0 | 85,0 40,42 | 40,42 88,65 55,100 5,90",
        "5,5 60,0 78,25 20,50 | 20,50 80,58 82,88 8,100",
    ],
    [
        "70,0 0,68 | 0,68 100,68 | 70,0 70,100",
        "15,0 5,55 | 5,55 95,55 | 75,0 75,100",
        "50,0 5,65 | 5,65 95,65 | 65,35 65,100",
        "10,0 8,38 40,50 85,38 | 88,0 82,100",
    ],
    [
        "90,0 20,0 | 20,0 15,45 | 15,45 60,38 88,70 50,100 5,88",
        "95,0 35,8 20,35 70,55 75,88 35,100 5,85",
        "100,0 15,3 | 15,3 12,42 | 12,42 70,48 72,88 5,98",
    ],
    [
        "75,0 30,22 8,68 45,100 88,75 58,48 12,68",
        "45,0 12,40 15,88 60,98 92,65 65,52 40,98",
        "85,10 50,0 10,35 15,85 55,100 90,70 52,42 8,60",
    ],
    [
        "5,0 95,0 | 95,0 35,100",
        "5,0 90,0 | 90,0 40,100 | 25,52 98,52",
        "5,25 8,2 | 8,2 90,0 | 90,0 65,45 55,100",
    ],
    [
        "80,15 45,0 15,22 50,48 85,78 50,100 12,78 50,48 80,15",
        "50,0 18,22 50,45 82,22 50,0 | 50,45 10,72 50,100 90,72 50,45",
        "50,0 12,12 15,38 50,47 85,38 88,12 50,0 | 50,47 8,60 10,90 50,100 90,90 92,60 50,47",
        "60,0 15,8 18,35 70,68 50,100 18,80 50,42 95,5",
    ],
    [
        "85,20 48,0 10,27 45,52 88,25 | 88,20 85,70 50,100 12,88",
        "85,15 45,0 10,28 42,50 85,20 | 85,10 78,100",
        "88,28 50,48 10,28 45,0 88,22 72,65 35,100",
    ],
]


def strokes_of(style: str) -> list[Array]:
    """Return the points of each stroke.

    >>> strokes_of("0,1 2,3 | 4,5")
    [array([[0., 1.], [2., 3.]]), array([[4., 5.]])]
    """
    return [
        np.array([point.split(",") for point in stroke.split()], dtype=float)
        for stroke in style.split("|")
    ]


def smoothed(points: Array) -> Array:
    """Return a curve through the points. Each of two rounds puts a new point between every two."""
    for _ in range(2):
        padded = np.vstack([2 * points[0] - points[1], points, 2 * points[-1] - points[-2]])
        finer = points.repeat(2, axis=0)[:-1]
        finer[1::2] = (9 * (padded[1:-2] + padded[2:-1]) - padded[:-3] - padded[3:]) / 16
        points = finer
    return points


def samples() -> list[list[Array]]:
    """Return one neat drawing of each digit, in the square from 0 to 100."""
    return [
        [smoothed(stroke) * [0.45, 0.7] + [27, 15] for stroke in strokes_of(styles[0])]
        for styles in STYLES
    ]


def scrawl(digit: int, random: np.random.Generator) -> list[Array]:
    """Return the digit in one of its styles, warped as a whole and shaken point by point."""
    warp = random.normal(0, [[5, 3], [5, 6], [5, 4], [6, 8], [4, 4]])
    width = random.uniform(0.45, 0.95)
    strokes = []
    for points in strokes_of(STYLES[digit][random.integers(len(STYLES[digit]))]):
        x, y = points.T / 50 - 1
        moves = np.column_stack([x, y, x * y, 1 - 2 * y**2, 1 - 2 * x**2]) @ warp
        strokes.append(smoothed(points + moves + random.normal(0, 3, points.shape)) * [width, 1])
    return strokes


@cache
def pad_network() -> Network:
    """Return lesson 12's network after 150 more steps, on its own digits and synthetic ones."""
    random = np.random.default_rng(0)
    digits = [k % 10 for k in range(DRAWINGS)]
    drawn = [picture(scrawl(digit, random)) for digit in digits]
    (pictures, labels), _ = digit_sets()
    trainer = Trainer(
        learn_digits(32, 32),
        np.vstack([pictures, drawn]),
        np.append(labels, digits),
        task="classification",
        rate=0.01,
        weight_decay=0.002,
    )
    trainer.step(150)
    return trainer.network()

"""Synthetic digits for testing the pad, made of arcs and straight lines.

They share no point or code with the curves that the pad's network practises on.
"""

import numpy as np


def arc(x, y, across, down, start, end):
    """Part of an ellipse. Angles are in degrees, anticlockwise from the right, as on paper."""
    angles = np.radians(np.linspace(start, end, 16))
    return np.column_stack([x + across * np.cos(angles), y - down * np.sin(angles)])


def stroke(*parts):
    return np.vstack(parts).astype(float)


def shapes(random):
    """Return ways to write each digit, 6 wide and 10 high. The waist and the loops vary."""
    waist, loop = random.uniform(4.2, 5.4), random.uniform(2.2, 3)
    top, bottom = waist / 2, 5 - waist / 2
    flagged = stroke((1.2, random.uniform(1.5, 3.5)), (3.5, 0), (3.5, 10))
    seven = stroke((0, 0), (6, 0), (random.uniform(1, 3.5), 10))
    bar = waist + 1.7
    return [
        [[arc(3, 5, 3, 5, 90, random.uniform(435, 470))]],
        [[stroke((3, 0), (3, 10))], [flagged], [flagged, stroke((1.2, 10), (5.8, 10))]],
        [[stroke(arc(3, loop, 2.7, loop, 165, -35), (0, 10), (6, 10))]],
        [[stroke(arc(2.7, top, 2.7, top, 150, -90), arc(2.7, 10 - bottom, 3.2, bottom, 90, -150))]],
        [
            [stroke((4.5, 10), (4.5, 0), (0, bar), (6.3, bar))],
            [stroke((0.8, 0), (0.2, waist), (6, waist)), stroke((4.8, 0), (4.8, 10))],
        ],
        [[stroke((5.5, 0), (1, 0), arc(2.7, 9.5 - loop, 3.1, loop + 0.5, 130, -145))]],
        [[stroke(arc(4.5, 7, 4.5, 7, 85, 180), arc(3, 10 - loop, 3, loop, 180, 530))]],
        [[seven], [seven, stroke((2, waist), (6, waist))]],
        [[arc(3, top, 2.5, top, -90, 270), arc(3, 10 - bottom, 3, bottom, 90, 450)]],
        [
            [stroke(arc(3, loop, 2.8, loop, 10, 370), (random.uniform(4, 5.8), 10))],
            [stroke(arc(3, loop, 3, loop, 0, 360), arc(2.5, 5, 3.5, 5, 0, -120))],
        ],
    ]


def drawing(digit, random):
    """Return a digit of any size, place, width and slant on a pad from 0 to 100, a little shaky."""
    ways = shapes(random)[digit]
    height, slant = random.uniform(20, 75), random.uniform(-0.25, 0.4)
    turn = random.normal(0, 0.06)
    move = np.array([[random.uniform(0.7, 1.25), turn], [-slant, 1]]) * height / 10
    strokes = [
        (points + random.normal(0, 0.1, points.shape)) @ move
        for points in ways[random.integers(len(ways))]
    ]
    low, high = np.vstack(strokes).min(axis=0), np.vstack(strokes).max(axis=0)
    shift = random.random(2) * (96 - (high - low)) + 2 - low
    return [points + shift for points in strokes]


def drawings(count, seed=0):
    random, digits = np.random.default_rng(seed), np.arange(count) % 10
    return [drawing(digit, random) for digit in digits], digits

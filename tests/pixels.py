"""Reads what a matplotlib figure shows."""

import numpy as np
from matplotlib.colors import to_hex


def colours_at(ax, points):
    canvas = ax.figure.canvas
    canvas.draw()
    x, y = ax.transData.transform(points).astype(int).T
    return [to_hex(pixel / 255) for pixel in np.asarray(canvas.buffer_rgba())[-1 - y, x]]


def settled(net, ax, count=15):
    """Return a grid of points in the axes, without those near the boundary between classes."""
    steps = np.linspace(0.04, 0.96, count)
    grid = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    to_data = ax.transLimits.inverted().transform
    around = [(a, b) for a in (-0.02, 0, 0.02) for b in (-0.02, 0, 0.02)]
    classes = np.array([net.classify(to_data(grid + step)) for step in around])
    return to_data(grid[np.ptp(classes, axis=0) == 0])

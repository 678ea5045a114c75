"""Reads a picture as a person would: by the numbers on its axes, and the colours of its shapes."""

import re
from xml.etree import ElementTree

import numpy as np

PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")


def shapes(path):
    """Return the corners of each part of a path. A marker is just its place."""
    parts = (re.split("[mzHV]", part)[0] for part in path.split("M")[1:])
    return [np.array(part.split(), float).reshape(-1, 2) for part in parts]


def covered(loops, points):
    """Say which points SVG would fill, by adding up the angles that the loops turn round each."""
    turns = np.zeros(len(points))
    for loop in loops:
        z = (loop[:, None] - points) @ [1, 1j]
        turns += np.angle(np.roll(z, -1, axis=0) * z.conj()).sum(axis=0)
    return abs(turns) > np.pi


class Picture:
    def __init__(self, svg):
        self.root = ElementTree.fromstring(svg)
        texts = self.root.findall("{*}text")
        self.words = " ".join(each.text or "" for each in texts)
        self.group = self.root.find("{*}g")
        left, top, scale = map(float, re.findall(r"[\d.]+", self.group.get("transform")))
        self.axes = []
        for anchor, key, start in [("middle", "x", left), ("end", "y", top + 4)]:
            ticks = [
                ((float(each.get(key)) - start) / scale, value)
                for each in texts
                if each.get("text-anchor") == anchor and "target" in each.get("style")
                for value in [float(each.text.replace("×10", "e").translate(PLAIN))]
            ]
            self.axes.append(np.polyfit(*np.transpose(ticks), 1))

    def shapes(self, part, colour):
        paths = [p.get("d") for p in self.group if f"{part}:var(--{colour}," in p.get("style")]
        (a, b), (c, d) = self.axes
        return [shape * [a, c] + [b, d] for shape in shapes("".join(paths))]

    def corners(self, part, colour):
        return np.vstack([np.empty((0, 2)), *self.shapes(part, colour)])

    def covers(self, colour, points):
        return covered(self.shapes("fill", colour), np.array(points, float))

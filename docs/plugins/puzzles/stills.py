"""Draws what never moves in a puzzle: its axes and its target. That is also what is printed.

Each panel is an SVG that is 360 wide. The script draws in its groups "under" and "over". The
colours are attributes, so that a still needs no stylesheet.
"""

import json
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from docs.plugins.puzzles.judging import Json, ink
from relusite import Network

WIDTH = 360
TICK_STEPS = (0.01, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 20, 50, 100)
DASHED = 'fill="none" stroke="var(--target)" stroke-width="2.5" stroke-dasharray="6 5"'


@dataclass
class Panel:
    """A picture whose `box` of values fills `area`: left, top, right and bottom in the SVG."""

    name: str
    box: Any
    area: tuple[float, float, float, float]
    height: float
    behind: str = ""
    marks: str = ""

    def place(self, points: ArrayLike) -> list[list[float]]:
        left, top, right, bottom = self.area
        low, high = np.transpose(self.box)
        shares = (np.reshape(points, (-1, 2)) - low) / (high - low)
        return ([left, bottom] + shares * [right - left, top - bottom]).round(1).tolist()

    def path(self, points: ArrayLike) -> str:
        return "M" + " ".join(f"{x:g} {y:g}" for x, y in self.place(points))

    def dots(self, points: ArrayLike, colour: str, cap: str = "round") -> str:
        spots = "".join(f"M{x:g} {y:g}h.01" for x, y in self.place(points))
        return (
            f'<path d="{spots}" stroke="var(--{colour})" stroke-width="7" stroke-linecap="{cap}"/>'
        )

    def add_axes(self) -> None:
        (left, right), (bottom, top) = self.box
        lines, axes, labels = "", "", ""
        for x in ticks(left, right):
            lines += self.path([(x, bottom), (x, top)])
            labels += text(self.place((x, 0))[0][0], self.area[3] + 14, number(x))
        for y in ticks(bottom, top):
            lines += self.path([(left, y), (right, y)])
            labels += text(self.area[0] - 4, self.place((0, y))[0][1] + 4, number(y), "end")
        if left <= 0 <= right:
            axes += self.path([(0, bottom), (0, top)])
        if bottom <= 0 <= top:
            axes += self.path([(left, 0), (right, 0)])
        self.behind += (
            f'<path d="{lines}" stroke="var(--faint)" opacity=".45"/>'
            f'<path d="{axes}" stroke="var(--target)" opacity=".6"/>{labels}'
        )

    def add_classes(self, points: ArrayLike, labels: list[int]) -> None:
        for label, cap in enumerate(("round", "square")):
            self.marks += self.dots(np.array(points)[np.equal(labels, label)], f"class{label}", cap)

    def thumbnail(self) -> str:
        return f'<svg viewBox="0 0 {WIDTH} {self.height}" aria-hidden="true">{self.marks}</svg>'

    def svg(self) -> str:
        frame = json.dumps({"box": self.box, "area": self.area}, separators=(",", ":"))
        return (
            f'<svg viewBox="0 0 {WIDTH} {self.height}" width="{WIDTH}" role="img" '
            f'aria-label="{escape(self.name)}" font-size="12" data-frame=\'{frame}\'>'
            f'<g class="under"></g>{self.behind}<g class="marks">{self.marks}</g>'
            '<g class="over"></g></svg>'
        )


def panels(puzzle: Json) -> list[Panel]:
    """Return a puzzle's panels. The first is the one that stands for it."""
    draw = {
        "ramps": _graph,
        "fit": _graph,
        "fence": _fence,
        "cut": _cut,
        "stencil": _stencil,
        "nudge": _nudge,
    }
    return draw[puzzle["kind"]](puzzle)


def _has_offset(puzzle: Json) -> bool:
    lowest, highest, _ = puzzle["limits"]["offset"]
    return lowest < highest


def _graph(puzzle: Json) -> list[Panel]:
    left = 56 if _has_offset(puzzle) else 30  # with room for the lift's handle
    panel = Panel("Points to fit", puzzle["box"], (left, 6, 348, 250), 270)
    panel.add_axes()
    if puzzle["kind"] == "fit":
        panel.marks = panel.dots(puzzle["points"], "target")
        return [panel]
    target = puzzle["target"]
    if puzzle["smooth"]:
        panel.name = "The target, a dashed curve"
        target = target[::4]
    else:
        corners = ", ".join(f"({number(x)}, {number(y)})" for x, y in target)
        panel.name = f"The target, a dashed line through {corners}"
    panel.marks = f'<path d="{panel.path(target)}" {DASHED}/>'
    return [panel]


def _fence(puzzle: Json) -> list[Panel]:
    height = 392 if _has_offset(puzzle) else 344  # with room for the threshold's handle
    name = "Round points of class 0, and square points of class 1"
    panel = Panel(name, puzzle["box"], (30, 6, 348, 324), height)
    panel.add_axes()
    if puzzle["outline"]:
        panel.marks += f'<path d="{panel.path(puzzle["outline"])}Z" {DASHED}/>'
    panel.add_classes(puzzle["points"], puzzle["labels"])
    return [panel]


def _cut(puzzle: Json) -> list[Panel]:
    area = (30, 24, 348, 342)
    hidden = Panel(
        "After the layer: {} across, {} up".format(*puzzle["axes"]), puzzle["box"], area, 362
    )
    inputs = Panel("The inputs: x across, y up", puzzle["inputBox"], area, 362)
    hidden.add_classes(Network(puzzle["layers"])(puzzle["points"]), puzzle["labels"])
    inputs.add_classes(puzzle["points"], puzzle["labels"])
    for panel in (hidden, inputs):
        panel.add_axes()
        panel.behind += f'<g class="title">{text(189, 15, panel.name)}</g>'
    edges = "".join(inputs.path(np.array(cell)[:, :2]) + "Z" for cell in puzzle["cells"])
    inputs.behind += (
        f'<path d="{edges}" fill="none" stroke="var(--target)" stroke-dasharray="2 3"/>'
    )
    return [hidden, inputs]


def _pixel_panel(name: str, height: float) -> Panel:
    panel = Panel(name, ((0, 8), (8, 0)), (2, 2, 274, 274), height)
    lines = "".join(panel.path([(k, 0), (k, 8)]) + panel.path([(0, k), (8, k)]) for k in range(9))
    panel.behind = f'<path d="{lines}" stroke="var(--faint)"/>'
    return panel


def _stencil(puzzle: Json) -> list[Panel]:
    names, pictures = puzzle["names"], ink(puzzle["pictures"])
    panel = _pixel_panel(
        f"A stencil of 8 by 8 pixels, the average {names[0]} and the average {names[1]}", 380
    )
    for label, name in enumerate(names):
        average = pictures[np.equal(puzzle["labels"], label)].mean(axis=0)
        panel.marks += f'<g class="average">{pixels(average, 288, 2 + 92 * label, 8.5)}</g>'
        panel.marks += text(322, 84 + 92 * label, f"Average {name}")
    return [panel]


def _nudge(puzzle: Json) -> list[Panel]:
    panel = _pixel_panel(f"A picture of 8 by 8 pixels, read as {puzzle['label']}", 326)
    panel.marks = f'<g class="still">{pixels(ink([puzzle["picture"]])[0], 2, 2, 34)}</g>'
    return [panel]


def pixels(picture: ArrayLike, left: float, top: float, side: float) -> str:
    """Draw 8 × 8 pixels of ink, each a square of this side."""
    squares = "".join(
        f'<path d="M{column} {row}h1v1h-1" opacity="{value:.2f}"/>'
        for (row, column), value in np.ndenumerate(np.reshape(picture, (8, 8)))
        if value > 0.02
    )
    place = f"translate({left} {top}) scale({side})"
    return f'<g transform="{place}" fill="var(--ink)" shape-rendering="crispEdges">{squares}</g>'


def text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    place = f'x="{x:g}" y="{y:g}" text-anchor="{anchor}"'
    return f'<text {place} fill="var(--target)">{escape(words)}</text>'


def number(value: float) -> str:
    return f"{round(value, 6) + 0.0:g}".replace("-", "−")


def ticks(low: float, high: float) -> list[float]:
    """Return round numbers from `low` to `high`, eight at most.

    >>> ticks(-0.4, 1.2)
    [-0.25, 0.0, 0.25, 0.5, 0.75, 1.0]
    """
    step = next(each for each in TICK_STEPS if 7 * each >= high - low)
    return (np.arange(np.ceil(low / step), np.floor(high / step) + 1) * step + 0.0).tolist()

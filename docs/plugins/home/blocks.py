"""The home page's first figure: a sum of ReLUs, whose kinks the reader drags."""

from typing import Any

import numpy as np

from docs.plugins.figures.blocks import Figure, figure
from docs.plugins.pages.blocks import Markup, Scope, evaluate
from relusite.arrays import Array
from relusite.constructions import interpolate

# Places in the picture, whose y runs downwards.
WIDTH, HEIGHT = 400, 336
TOP, BOTTOM = 40, 216  # of the curve
TILE, TILE_TOP = 54, 280  # each unit's own small graph


class Hero(Figure):
    """Its last line is a function and some knots. Each knot but the last is the kink of a unit."""

    kind = "hero"

    def run(self, scope: Scope) -> Any:
        function, knots = evaluate(self.code, scope)
        return [picture(function, np.asarray(knots))]

    def render(self, page: Markup) -> str:
        page.use("home/home.css", "home/hero.js")
        controls = (
            '<div class="tools hero-controls"><button type="button">Remove the kinks</button>'
            "<output>Drag any dot.</output></div>"
        )
        return figure(page, self, self.result, controls)


def picture(function: Any, knots: Array) -> str:
    """Return SVG of the network that joins the function's values at the knots, and of its units.

    The picture runs from x = 0 to just past the last knot.
    """
    x_scale = WIDTH / (1.04 * knots[-1])
    across = np.linspace(knots[0] * x_scale, WIDTH, 81)
    heights = function(across / x_scale)

    def target(x: Any) -> Any:
        return np.interp(function(x / x_scale), [heights.min(), heights.max()], [BOTTOM, TOP])

    corners = knots * x_scale
    net = interpolate(target, corners)
    x = np.array([0, *corners[:-1], WIDTH])
    _, ([weights], _) = net.layers
    lefts = np.linspace(0, WIDTH - TILE, len(weights))
    colours = [f"unit{k}" for k in range(len(weights))]
    elements = [
        _line(across, target(across), "target", 1.2, 'stroke-dasharray="2 5"'),
        f'<svg width="{WIDTH}" height="{TILE_TOP - 30}">',  # which clips the line
        _line(x, net(x).ravel(), "ink", 3.5, 'data-sum=""'),
        "</svg>",
        *map(_dot, corners, target(corners), [*colours, "ink"]),
        _label(WIDTH / 2, TILE_TOP - 12, f"The graph above adds up these {len(weights)} ReLUs"),
        *map(_tile, lefts, corners, weights, colours),
        *(_label(x, TILE_TOP + 32, "+") for x in (lefts[:-1] + TILE + lefts[1:]) / 2),
    ]
    return f'<svg viewBox="0 0 {WIDTH} {HEIGHT}">{"".join(elements)}</svg>'


def _tile(left: float, kink: float, weight: float, colour: str) -> str:
    """Return a unit's ramp, times its weight, at the scale of the whole picture."""
    ramp = _line([0, kink, WIDTH], [0, 0, weight * (WIDTH - kink)], colour, 20, 'data-ramp=""')
    box = f'x="{left:.1f}" y="{TILE_TOP}" width="{TILE}" height="{TILE}"'
    return (
        f'<rect {box} rx="6" fill="var(--faint)" fill-opacity="0.25"/>'
        f'<svg {box} viewBox="0 {-WIDTH // 2} {WIDTH} {WIDTH}">{ramp}</svg>'
    )


def _line(xs: Any, ys: Any, colour: str, width: float, extra: str) -> str:
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(xs, ys))
    return (
        f'<polyline points="{points}" fill="none" stroke="var(--{colour})" '
        f'stroke-width="{width}" stroke-linecap="round" {extra}/>'
    )


def _dot(x: float, y: float, colour: str) -> str:
    return (
        f'<g data-dot="" transform="translate({x:.1f} {y:.1f})" fill="var(--{colour})">'
        '<circle r="27" fill-opacity="0"/><circle r="14" fill-opacity="0.25"/><circle r="7.5"/></g>'
    )


def _label(x: float, y: float, text: str) -> str:
    return (
        f'<text x="{x:.1f}" y="{y}" font-size="15" text-anchor="middle" '
        f'fill="var(--target)">{text}</text>'
    )

"""`pad`: the pad and the network beside it, as they are before the reader draws."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from docs.plugins.pad.picture import picture
from relusite import Network
from relusite.arrays import Array
from relusite.handwriting import softmax

WIDTH, HEIGHT = 238, 172  # of each panel, in points
BAR = 66  # the length of a chance of 1


def pad(net: Network, samples: Sequence[Sequence[Array]], first: int) -> dict[str, Any]:
    """Return a pad for a ReLU network with 64 inputs and ten scores.

    `samples` holds a drawing of each digit in the square from 0 to 100, and `first` is on show.
    """
    if (net.inputs, net.outputs) != (64, 10):
        raise ValueError(f"a pad needs a network with 64 inputs and 10 outputs, not {net}")
    net = net.with_layers([(weights.round(3), biases.round(3)) for weights, biases in net.layers])
    placed = [
        [(stroke * HEIGHT / 100 + [(WIDTH - HEIGHT) / 2, 6]).round(1) for stroke in strokes]
        for strokes in samples
    ]
    pixels = picture(placed[first])
    *hidden, scores = (values[0] for _, values in net.trace([pixels]))
    chances = softmax(scores)
    on = sum((values > 0).sum() for values in hidden)
    return {
        "panels": [_paper(placed[first]), _network(pixels, hidden, chances)],
        "text": (
            f"It reads {chances.argmax()}, with a chance of {chances.max():.0%}. "
            f"{on} of its {net.hidden_units} units are on."
        ),
        "data": {
            "layers": [[weights.tolist(), biases.tolist()] for weights, biases in net.layers],
            "samples": [[stroke.tolist() for stroke in strokes] for strokes in placed],
            "first": first,
            "bar": BAR,
        },
    }


def _paper(strokes: Sequence[Array]) -> str:
    path = "".join("M" + " ".join(f"{n:g}" for n in stroke.ravel()) for stroke in strokes)
    return _panel(
        f'<rect data-paper="" x="1" y="1" width="{WIDTH - 2}" height="{HEIGHT - 2}" rx="8" '
        'fill="var(--fill0)" fill-opacity=".25" stroke="var(--faint)"/>'
        f'<text data-hint="" x="{WIDTH / 2}" y="16" fill="var(--target)">A sample</text>'
        f'<path data-ink="" d="{path}" fill="none" stroke="var(--ink)" stroke-width="9" '
        'stroke-linecap="round"/>'
    )


def _network(pixels: Array, hidden: Sequence[Array], chances: Array) -> str:
    """Draw the picture, each layer's units in two columns, and a bar for each digit."""
    parts = [
        f'<text x="{x}" y="11" font-weight="600">{title}</text>'
        for x, title in [(34, "It sees"), (112, "Its units"), (196, "Its chances")]
    ]
    parts.append('<rect x="2" y="22" width="64" height="64" fill="none" stroke="var(--faint)"/>')
    for (row, column), ink in np.ndenumerate(pixels.reshape(8, 8)):
        parts.append(
            f'<path data-pixel="" d="M{2 + 8 * column} {22 + 8 * row}h8v8h-8z" '
            f'fill-opacity="{ink:.2f}" shape-rendering="crispEdges"/>'
        )
    for left, values in zip(np.linspace(88, 126, len(hidden)), hidden):
        rows = np.linspace(26, HEIGHT - 8, (len(values) + 1) // 2).repeat(2)
        for k, (y, light) in enumerate(zip(rows, _brightness(values))):
            parts.append(
                f'<circle data-cell="" cx="{left + 9.5 * (k % 2):g}" cy="{y:.1f}" r="3.8" '
                f'fill="var(--class1)" fill-opacity="{light:.2f}" '
                'stroke="var(--faint)" stroke-width=".6"/>'
            )
    parts += [
        f'<path d="M{x} 50l4 4l-4 4" fill="none" stroke="var(--target)"/>' for x in (73, 110, 146)
    ]
    for digit, chance in enumerate(chances):
        top = 22 + 14.9 * digit
        parts.append(
            f'<text x="162" y="{top + 9:.1f}">{digit}</text>'
            f'<rect x="170" y="{top:.1f}" width="{BAR}" height="11" fill="var(--faint)" '
            f'fill-opacity=".3"/><rect data-chance="" x="170" y="{top:.1f}" '
            f'width="{BAR * chance:.1f}" height="11" fill="var(--class0)"/>'
        )
    parts.append(
        '<text x="34" y="108" font-weight="600">It reads</text><text data-answer="" x="34" y="160" '
        f'font-size="56" font-weight="600" fill="var(--class0)">{chances.argmax()}</text>'
    )
    return _panel("".join(parts))


def _brightness(values: Array) -> Array:
    """Return 0 for a unit that is off. Those that are on run from 0.25 to 1 for the largest."""
    return np.where(values > 0, 0.25 + 0.75 * values / (values.max() or 1), 0)


def _panel(body: str) -> str:
    return (
        f'<svg viewBox="0 0 {WIDTH} {HEIGHT}">'
        f'<g fill="var(--ink)" font-size="10" text-anchor="middle">{body}</g></svg>'
    )

"""Writes SVG: a `Canvas` turns points into paths, `fill` and `stroke` paint them, and `document`
adds axes, a key and a caption.

A colour is a name from the palette. On the site it follows the theme. Anywhere else it is the
light one, on the picture's own white ground. There are no ids, so pictures cannot clash.
"""

import textwrap
from collections.abc import Iterable, Sequence
from html import escape
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from relusite.arrays import Array
from relusite.drawing.framing import round_numbers, tick_labels
from relusite.drawing.palette import COLOURS

ACROSS = 260  # pixels across the canvas in a document
LETTER, LINE = 7, 17  # the room for one letter, and for one line of text

# The markers of the classes: corners, turn in degrees, and how far out each side's middle is.
MARKS = [
    *[(6, 0, 1), (3, 0, 0), (4, 45, 0), (4, 0, 0), (3, 180, 0)],
    *[(4, 0, 0.35), (4, 45, 0.35), (5, 0, 0.45), (3, 90, 0), (3, 270, 0)],
]


class Canvas:
    """The box `((x0, x1), (y0, y1))`, stretched over a screen of `width` by `height`.

    Places on the screen are whole numbers, and their y runs down.

    >>> canvas = Canvas(((-2, 2), (0, 1)), 400, 100)
    >>> canvas.to_screen([1, 1]), canvas.from_screen([300, 0])
    (array([300,   0]), array([1., 1.]))
    """

    def __init__(self, box: ArrayLike, width: int = 2000, height: int = 2000) -> None:
        self.box, self.width, self.height = np.array(box, dtype=float), width, height
        (left, right), (bottom, top) = self.box
        self._corner = np.array([left, top])
        self._step = np.array([(right - left) / width, (bottom - top) / height])

    def to_screen(self, points: ArrayLike) -> Array:
        places = (np.asarray(points) - self._corner) / self._step
        return np.rint(np.clip(places, -1e8, 1e8)).astype(int)

    def from_screen(self, places: ArrayLike) -> Array:
        return np.asarray(places) * self._step + self._corner

    def paths(self, shapes: Iterable[Array], closed: bool = False) -> list[str]:
        """Return one path for each shape, which is an array of corners.

        >>> Canvas(((0, 4), (0, 4)), 4, 4).paths([np.eye(2), 2 * np.eye(2)], closed=True)
        ['M1 4 0 3z', 'M2 4 0 2z']
        """
        shapes = list(shapes)
        if not shapes:
            return []
        numbers = list(map(str, self.to_screen(np.concatenate(shapes)).ravel().tolist()))
        ends = np.cumsum([0, *(shape.size for shape in shapes)]).tolist()
        ending = "z" if closed else ""
        return [f"M{' '.join(numbers[a:b])}{ending}" for a, b in pairwise(ends)]

    def path(self, shapes: Iterable[Array], closed: bool = False) -> str:
        """Return all the shapes as one path.

        >>> Canvas(((0, 4), (0, 4)), 4, 4).path([np.eye(2), 2 * np.eye(2)])
        'M1 4 0 3M2 4 0 2'
        """
        return "".join(self.paths(shapes, closed))

    def marks(self, points: ArrayLike, k: int = 0, radius: int = 15) -> str:
        """Return a path with the marker of class `k` at each point: a disc, a triangle, and so on.

        >>> Canvas(((0, 4), (0, 4)), 400, 400).marks([[1, 1]], 2, radius=9)
        'M100 300m-8 -8 0 16 16 0 0 -16z'
        """
        shape = _mark(k, radius)
        places = self.to_screen(np.reshape(points, (-1, 2))).tolist()
        return "".join(f"M{x} {y}{shape}" for x, y in places)

    def ticks(self, count: int = 5) -> list[list[tuple[int, str]]]:
        """Return the round numbers along x and along y, each with its place on the screen.

        >>> Canvas(((-1, 1.2), (2000, 2025)), 220, 100).ticks(3)
        [[(0, '−1'), (100, '0'), (200, '1')], [(100, '2000'), (60, '2010'), (20, '2020')]]
        """
        axes = []
        for axis, (low, high) in enumerate(self.box.tolist()):
            values = round_numbers(low, high, count)
            places = self.to_screen(np.column_stack([values, values]))[:, axis]
            axes.append(list(zip(places.tolist(), tick_labels(values))))
        return axes


def fill(path: str, colour: str, opacity: float = 1) -> str:
    """Return an element that fills the path.

    >>> fill("M0 0 1 0 0 1z", "ink")
    '<path d="M0 0 1 0 0 1z" fill="#1c2330" style="fill:var(--ink,#1c2330)"/>'
    """
    faded = f' fill-opacity="{opacity:.2g}"' if opacity < 1 else ""
    return f'<path d="{path}"{faded} {_paint("fill", colour)}/>' if path else ""


def stroke(path: str, colour: str, width: float = 2, dashed: bool = False) -> str:
    """Return an element that draws the path. It is `width` pixels wide on a canvas of 2000.

    >>> stroke("M0 0 9 9", "ink", 1)
    '<path d="M0 0 9 9" stroke-width="8" stroke="#1c2330" style="stroke:var(--ink,#1c2330)"/>'
    """
    if not path:
        return ""
    dashes = ' stroke-dasharray="36 52"' if dashed else ""
    return f'<path d="{path}" stroke-width="{8 * width:g}"{dashes} {_paint("stroke", colour)}/>'


def document(
    canvas: Canvas,
    elements: Iterable[str],
    *,
    title: str = "",
    names: Sequence[str] = ("x", "y"),
    key: Sequence[tuple[str, str]] = (),
    note: str = "",
    rows: Sequence[int] = (),
) -> str:
    """Return a whole SVG. `names` label the axes, and `key` holds pairs (colour, label).

    `rows` replaces the numbers on the upright axis. The elements should stay inside the canvas:
    nothing trims them.

    >>> "a &lt; b</text>" in document(Canvas(((0, 1), (0, 1))), [], note="a < b")
    True
    """
    scale = ACROSS / canvas.width
    across, upwards = canvas.ticks()
    upwards = [(canvas.to_screen([0, row])[1], str(row)) for row in rows] or upwards
    if max(len(label) for _, label in across) * LETTER * len(across) > ACROSS:
        across = across[::2]
    left = LETTER * max(3, len(across[0][1]) // 2, *(len(label) for _, label in upwards)) + 14
    width = left + ACROSS + max(24, LETTER * len(across[-1][1]) // 2 + 4)
    room = (width - 16) * 10 // (9 * LETTER)  # letters in a line; prose is narrower than digits

    parts, y = [], 4
    for line in textwrap.wrap(title, room - 4, max_lines=2, placeholder=" …"):
        y += LINE
        parts.append(_text(line, 8, y, "ink", ' font-weight="600"'))
    top = y + LINE + 9
    y = top + round(canvas.height * scale)
    frame = f"M0 0H{canvas.width}V{canvas.height}H0z"
    parts += [
        f'<g transform="translate({left} {top})scale({scale:g})" fill="none" '
        'stroke-linejoin="round" stroke-linecap="round">',
        stroke(frame, "faint", 1),
        *elements,
        "</g>",
        _text(_cut(names[1], 36), left, top - 9, "ink"),
        *(_text(text, left - 5, top + at * scale + 4, anchor="end") for at, text in upwards),
        *(_text(text, left + at * scale, y + 15, anchor="middle") for at, text in across),
        _text(_cut(names[0], 36), left + ACROSS / 2, y + 14 + LINE, "ink", anchor="middle"),
    ]
    y += 14 + LINE
    x = width
    for colour, name in key:
        label = _cut(name, 36)
        length = 25 + LETTER * len(label)
        if x + length > width:
            x, y = 8, y + LINE
        parts += [_swatch(colour, x, y), _text(label, x + 16, y, "ink")]
        x += length
    for line in textwrap.wrap(note, room):
        y += LINE
        parts.append(_text(line, 8, y))
    label = _escaped(". ".join(filter(None, [title, note])))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="picture" role="img" aria-label="{label}" '
        f'width="{width}" height="{y + 9}" viewBox="0 0 {width} {y + 9}" font-size="12" '
        'font-family="system-ui,Helvetica,Arial,sans-serif">'
        f'<rect width="{width}" height="{y + 9}" rx="4" {_paint("fill", "paper")}/>'
        f"{''.join(parts)}</svg>"
    )


def _paint(part: str, colour: str) -> str:
    """Set a colour twice, because some drawing programs cannot read `var`."""
    light = COLOURS[colour][0]
    return f'{part}="{light}" style="{part}:var(--{colour},{light})"'


def _swatch(colour: str, x: float, y: float) -> str:
    """Return a dashed line for the target, a square for a fill, and a line for all else."""
    if colour == "target":
        return fill(f"M{x} {y - 5}h5v2h-5zm8 0h5v2h-5z", colour)
    tall = 12 if colour.startswith(("fill", "wrong")) else 2
    return fill(f"M{x} {y - 4 - tall // 2}h12v{tall}h-12z", colour)


def _text(
    text: str, x: float, y: float, colour: str = "target", more: str = "", anchor: str = "start"
) -> str:
    place = f'x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}"{more}'
    return f"<text {place} {_paint('fill', colour)}>{_escaped(text)}</text>"


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def _escaped(text: str) -> str:
    """XML cannot hold control characters, even escaped."""
    return escape("".join(letter if letter.isprintable() else " " for letter in text))


def _mark(k: int, radius: int) -> str:
    if k % len(MARKS) == 0:
        arc = f"a{radius} {radius} 0 1 0"
        return f"m-{radius} 0{arc} {2 * radius} 0{arc} -{2 * radius} 0"
    corners, turn, waist = MARKS[k % len(MARKS)]
    reach = np.resize([1.3, 1.3 * waist], 2 * corners) if waist else np.full(corners, 1.3)
    angles = np.radians(turn) + 2 * np.pi * np.arange(len(reach)) / len(reach)
    places = np.rint(-radius * reach * [np.sin(angles), np.cos(angles)]).astype(int).T
    return f"m{' '.join(map(str, np.diff(places, axis=0, prepend=0).ravel().tolist()))}z"

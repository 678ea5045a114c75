"""Puts paths on a page of their own, with axes, a key and a caption.

A colour is a name from the palette. On the site it follows the theme. Anywhere else it is the
light one, on the picture's own white ground. There are no ids, so pictures cannot clash.
"""

import textwrap
from collections.abc import Iterable, Sequence
from html import escape

from relusite.drawing.canvas import Canvas
from relusite.drawing.palette import COLOURS

ACROSS = 260  # pixels across the canvas. Every length here is in pixels.
LETTER, LINE = 7, 17  # the room for one letter, and for one line of text


def fill(path: str, colour: str, opacity: float = 1) -> str:
    """Return an element that fills the path.

    >>> fill("M0 0 1 0 0 1z", "ink")
    '<path d="M0 0 1 0 0 1z" fill="#1c2330" style="fill:var(--ink,#1c2330)"/>'
    """
    faded = f' fill-opacity="{opacity:.2g}"' * (opacity < 1)
    return path and f'<path d="{path}"{faded} {_paint("fill", colour)}/>'


def stroke(path: str, colour: str, width: float = 2, dashed: bool = False) -> str:
    """Return an element that draws the path. It is `width` pixels wide on a canvas of 2000.

    >>> stroke("M0 0 9 9", "ink", 1)
    '<path d="M0 0 9 9" stroke-width="8" stroke="#1c2330" style="stroke:var(--ink,#1c2330)"/>'
    """
    dashes = ' stroke-dasharray="36 52"' * dashed
    return (
        path
        and f'<path d="{path}" stroke-width="{8 * width:g}"{dashes} {_paint("stroke", colour)}/>'
    )


def svg(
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

    >>> "a &lt; b</text>" in svg(Canvas(((0, 1), (0, 1))), [], note="a < b")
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
        parts.append(_text(line, 8, y := y + LINE, "ink", ' font-weight="600"'))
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
        _text(_cut(names[0], 36), left + ACROSS / 2, y := y + 14 + LINE, "ink", anchor="middle"),
    ]
    x = width
    for colour, name in key:
        label = _cut(name, 36)
        length = 25 + LETTER * len(label)
        if x + length > width:
            x, y = 8, y + LINE
        parts += [_swatch(colour, x, y), _text(label, x + 16, y, "ink")]
        x += length
    for line in textwrap.wrap(note, room):
        parts.append(_text(line, 8, y := y + LINE))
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

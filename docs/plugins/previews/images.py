"""Draws the image that a shared link shows: the page's title beside its picture."""

import functools
import hashlib
import io
import re
import tempfile
import textwrap
from html import escape
from importlib.metadata import distribution, version
from pathlib import Path

from docs.plugins.pages import process
from docs.plugins.pages.cache import Cache
from relusite.drawing.palette import COLOURS

SPARE_FONT = "matplotlib/mpl-data/fonts/ttf/DejaVuSerif.ttf"
LINE_LENGTH, LINE_HEIGHT = 15, 76  # of the title, in characters and in pixels
RELU = (
    '<svg viewBox="0 0 24 24"><path d="M2 18h10L22 5" fill="none" stroke="var(--unit1)" '
    'stroke-width="1.2" stroke-linecap="round" stroke-linejoin="round"/></svg>'
)
# resvg stops Python's other threads while it draws, so it gets a process of its own.
DRAW = """
import sys, resvg_py
fonts = {"skip_system_fonts": True, "font_files": ["title.ttf"], "font_family": sys.argv[1]}
sys.stdout.buffer.write(resvg_py.svg_to_bytes(sys.stdin.buffer.read().decode(), **fonts))
"""


def layout(site: str, label: str, title: str, picture: str) -> str:
    """Return the image as SVG. A page with no picture gets the graph of ReLU."""
    dark = {name: pair[1] for name, pair in COLOURS.items()}
    lines = textwrap.wrap(title, LINE_LENGTH, break_on_hyphens=False, max_lines=4, placeholder="…")
    top = 330 - LINE_HEIGHT * (len(lines) - 1) / 2
    words = "".join(
        f'<text x="64" y="{top + LINE_HEIGHT * k}" font-size="66">{escape(line)}</text>'
        for k, line in enumerate(lines)
    )
    placed = (picture or RELU).replace("<svg", '<svg x="690" y="92" width="446" height="446"', 1)
    placed = re.sub(r"var\(--(\w+)\)", lambda match: COLOURS[match[1]][0], placed)
    return f"""<svg xmlns="http://www.w3.org/2000/svg" width="1200" height="630"
        stroke-linejoin="round">
      <rect width="1200" height="630" fill="{dark["paper"]}"/>
      <rect x="662" y="64" width="502" height="502" rx="24" fill="{COLOURS["paper"][0]}"/>
      <path d="M66 560h22l22-29" fill="none" stroke="{dark["unit1"]}" stroke-width="7"
        stroke-linecap="round"/>
      <g fill="{dark["ink"]}">
        <text x="64" y="{top - 84}" font-size="34" fill="{dark["class0"]}">{escape(label)}</text>
        {words}
        <text x="126" y="564" font-size="40">{escape(site)}</text>
      </g>
      {placed}
    </svg>"""


def png(name: str, svg: str, font: bytes | None, cache: Cache) -> bytes:
    """Return the SVG as PNG. `font` is a web font for its words."""
    inputs = [svg, hashlib.sha256(font or b"").hexdigest(), version("resvg_py")]
    return cache.get(name, inputs, lambda: _draw(svg, font))


def _draw(svg: str, font: bytes | None) -> bytes:
    family, content = _true_type(font)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "title.ttf").write_bytes(content)
        return process.python(Path(folder), "-c", DRAW, family, given=svg)


@functools.cache
def _true_type(font: bytes | None) -> tuple[str, bytes]:
    """Return the font's family, and the font as TrueType: resvg reads no web fonts."""
    from fontTools.ttLib import TTFont  # slow to import, and seldom needed

    face = TTFont(io.BytesIO(font) if font else distribution("matplotlib").locate_file(SPARE_FONT))
    face.flavor, file = None, io.BytesIO()
    face.save(file)
    return face["name"].getBestFamilyName(), file.getvalue()

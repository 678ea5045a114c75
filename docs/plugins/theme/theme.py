"""Small changes to the Material theme's finished pages and styles."""

import re
from pathlib import Path

from relusite.drawing.palette import COLOURS

LIGHT, DARK = (";".join(f"--{name}:{pair[k]}" for name, pair in COLOURS.items()) for k in (0, 1))
PALETTE = f":root{{{LIGHT}}}@media screen{{[data-md-color-scheme=slate]{{{DARK}}}}}"
CHANGES = {
    "</head>": f"<style>{PALETTE}</style></head>",
    'data-md-component="search" role="dialog"': (
        'data-md-component="search" role="dialog" aria-label="Search"'
    ),
}
STYLES = re.compile(r'<link rel="stylesheet" href="([^"]*)plugins/theme/site\.css')
# A font that comes after the first layout has the whole page laid out again.
WITH_FONT = r'<link rel="preload" href="\1assets/maths.woff2" as="font" crossorigin>\g<0>'
SWITCHING = re.compile(r"\[data-md-color-switching\] \*[^{]*")


def adjust(html: str) -> str:
    for old, new in CHANGES.items():
        html = html.replace(old, new, 1)
    return STYLES.sub(WITH_FONT, html, 1) if "<math" in html else html


def narrow_switching(site: Path) -> None:
    """While it sets the colours, the theme stops every element's fading. Stop only the links'.

    Its rule has the whole page styled twice more at each load, figures and all.
    """
    for path in site.glob("assets/stylesheets/palette.*.css"):
        narrowed = SWITCHING.sub("[data-md-color-switching] a", path.read_text("utf-8"))
        path.write_text(narrowed, "utf-8")

"""Small changes to each finished page of the Material theme."""

from relusite.drawing.palette import COLOURS

LIGHT, DARK = (";".join(f"--{name}:{pair[k]}" for name, pair in COLOURS.items()) for k in (0, 1))
PALETTE = f":root{{{LIGHT}}}@media screen{{[data-md-color-scheme=slate]{{{DARK}}}}}"
CHANGES = {
    "</head>": f"<style>{PALETTE}</style></head>",
    'data-md-component="search" role="dialog"': (
        'data-md-component="search" role="dialog" aria-label="Search"'
    ),
}


def adjust(html: str) -> str:
    for old, new in CHANGES.items():
        html = html.replace(old, new, 1)
    return html

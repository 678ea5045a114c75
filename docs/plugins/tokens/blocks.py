"""The `tokens` block.

Its last line is a dict: the `tokens`, the numbers of the units that are `on` for each, how many
`units` the layer has, and which token is on show `first`.
"""

import json
from html import escape
from typing import Any

from docs.plugins.figures.blocks import Figure, figure
from docs.plugins.pages.blocks import Markup, Scope, evaluate

COLUMNS = 64
SPACING = 3.7  # points from one unit to the next


class Tokens(Figure):
    kind = "tokens"

    def run(self, scope: Scope) -> Any:
        given = evaluate(self.code, scope)
        return given | {"panels": [_grid(given["units"], given["on"][given["first"]])]}

    def render(self, page: Markup) -> str:
        page.use("tokens/tokens.css", "tokens/tokens.js")
        tokens, on, units, first = (self.result[key] for key in ("tokens", "on", "units", "first"))
        texts = [
            f"“{token}” turns on {len(lit)} of the {units:,} units, or {len(lit) / units:.1%}."
            for token, lit in zip(tokens, on, strict=True)
        ]
        buttons = "".join(
            f'<button type="button" disabled aria-pressed="{json.dumps(k == first)}" '
            f'data-text="{escape(texts[k])}" data-dots="{dots(on[k])}">{escape(token)}</button>'
            for k, token in enumerate(tokens)
        )
        below = (
            '<div class="tokens live">'
            f'<div class="tools" role="group" aria-label="Tokens">{buttons}</div>'
            f"<output>{escape(texts[first])}</output></div>"
        )
        return figure(page, self, self.result["panels"], below)


def dots(units: list[int]) -> str:
    """Return an SVG path with a dot in each unit's column and row.

    >>> dots([1, 66])
    'M1 0h0M2 1h0'
    """
    return "".join(f"M{unit % COLUMNS} {unit // COLUMNS}h0" for unit in units)


def _grid(units: int, on: list[int]) -> str:
    """Draw every unit as a faint dot. The last token's units get rings, and this one's are lit."""
    starts = range(0, units, COLUMNS)
    rows = "".join(f"M0 {k}h{min(COLUMNS, units - start) - 0.5}" for k, start in enumerate(starts))
    return (
        f'<svg viewBox="0 0 {SPACING * (COLUMNS + 1):g} {SPACING * (len(starts) + 1):g}">'
        f'<g transform="scale({SPACING}) translate(1 1)" fill="none" stroke-linecap="round">'
        f'<path d="{rows}" stroke="var(--faint)" stroke-width=".36" stroke-dasharray="0 1"/>'
        '<path data-before="" stroke="var(--class0)" stroke-width="1.35"/>'
        '<path data-before="" stroke="var(--paper)" stroke-width="1.05"/>'
        f'<path data-on="" d="{dots(on)}" stroke="var(--class1)" stroke-width=".95"/></g></svg>'
    )

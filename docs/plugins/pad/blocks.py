"""The `pad` block. Its last line calls `pad`, from drawing.py."""

import json
from html import escape
from typing import Any

from docs.plugins.figures.blocks import Figure, figure
from docs.plugins.pages.blocks import Markup, Scope, evaluate


class Pad(Figure):
    kind = "pad"

    def run(self, scope: Scope) -> Any:
        return evaluate(self.code, scope)

    def render(self, page: Markup) -> str:
        page.use("pad/pad.css", "pad/pad.js")
        data = json.dumps(self.result["data"], separators=(",", ":"))
        samples = "".join(
            f'<button type="button" value="{digit}" aria-label="Sample {digit}">{digit}</button>'
            for digit in range(10)
        )
        below = (
            '<div class="pad live"><div class="tools">'
            '<button type="button" name="clear" class="primary">Clear</button>'
            '<button type="button" name="undo" disabled>Undo</button>'
            '<button type="button" name="pen" aria-pressed="false" aria-description="The arrow '
            'keys move the pen. Space lowers or lifts it.">Keyboard pen</button></div>'
            '<div class="tools samples" role="group" aria-label="Samples">'
            f'<span aria-hidden="true">Samples</span>{samples}</div>'
            f"<output>{escape(self.result['text'])}</output>"
            f'<script type="application/json">{data}</script></div>'
        )
        return figure(page, self, self.result["panels"], below)

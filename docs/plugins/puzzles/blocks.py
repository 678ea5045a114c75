"""The blocks that become a puzzle, the game's level picker, and a row of links to levels."""

import json
from html import escape
from pathlib import Path
from typing import ClassVar

from docs.plugins import PageError
from docs.plugins.pages import parse
from docs.plugins.pages.blocks import Block, Markup, Scope, evaluate
from docs.plugins.puzzles import kinds, stills
from docs.plugins.puzzles.judging import Json

GAME = Path(__file__).parents[2] / "puzzles.md"


class PuzzleBlock(Block):
    """The result is the puzzle's JSON."""

    kind, needs = "puzzle", ("goal", "hint", "success")
    pages: ClassVar[dict[str, str]] = {}  # where each name is used; each build imports this anew

    def run(self, scope: Scope) -> Json:
        puzzle = evaluate(self.code, scope)
        if not isinstance(puzzle, kinds.Puzzle):
            raise ValueError("a puzzle must end in Ramps, Fit, Fence, Cut, Stencil or Nudge")
        return puzzle.to_json()

    def render(self, page: Markup) -> str:
        owner = self.pages.setdefault(self.name, page.uri)
        if owner != page.uri or self.name in page.names["Puzzle"]:
            raise PageError(f"{owner} already has a puzzle called {self.name}")
        page.names["Puzzle"].append(self.name)
        page.use("puzzles/puzzle.css", "puzzles/puzzle.js")
        if len(page.names["Puzzle"]) == 1:  # puzzle.js would ask for these, but later
            script = "ramps" if self.result["kind"] == "fit" else self.result["kind"]
            page.use(*(f"puzzles/{name}.js" for name in ("board", "handles", "share", script)))

        notes = {key: page.render(parts) for key, parts in self.notes.items()}
        label = notes.get("title", self.name.replace("-", " ").capitalize())
        data = json.dumps(self.result, separators=(",", ":")).replace("<", r"\u003c")
        panels = "".join(f"<div>{panel.svg()}</div>" for panel in stills.panels(self.result))
        board = (
            f'<div class="puzzle-board {self.result["kind"]}" data-pagefind-ignore>'
            f'<div class="puzzle-panels">{panels}</div>'
            f'<script type="application/json">{data}</script></div>'
        )
        title = f'<b class="puzzle-title">{escape(label)}</b> ' if "title" in notes else ""
        parts = [
            f'<section class="puzzle card wide" id="puzzle-{self.name}" markdown="1" '
            f'aria-label="Puzzle: {escape(label)}" data-title="{escape(label)}">',
            f'<p class="puzzle-goal" markdown="span">{title}{notes["goal"]}</p>',
            page.slot(board),
            _details("tip", "Hint", notes["hint"]),
            _details("success", "Solution", notes["success"], in_words(self.result)),
            "</section>",
        ]
        return "\n\n".join(parts) + "\n"


def _details(style: str, summary: str, *paragraphs: str) -> str:
    """Return a hint or a solution as an exercise has it. The script moves them onto the board."""
    body = "\n\n".join(paragraphs)
    opening = f'<details class="{style}" markdown="1"><summary>{summary}</summary>'
    return f"{opening}\n\n{body}\n\n</details>"


def in_words(puzzle: Json) -> str:
    """Return the solution as sentences, for paper and for a browser with no JavaScript."""
    rows, offset = puzzle["solution"]["rows"], puzzle["solution"]["offset"]
    number = stills.number
    if puzzle["kind"] in ("ramps", "fit"):
        sentences = [
            f"Put a kink at {number(kink)}, with an arm that {'rises' if slope > 0 else 'falls'} "
            f"to the {'right' if side > 0 else 'left'} by {number(abs(slope))} for each 1 across."
            for kink, side, slope in rows
        ]
        last = f"Lift the sum by {number(offset)}."
    elif puzzle["kind"] in ("fence", "cut"):
        sentences = [
            f"Draw a line through ({number(x)}, {number(y)}), facing {number(degrees)}°."
            for x, y, degrees in rows
        ]
        sentences.append("Angles turn anticlockwise from the right.")
        last = f"Set the threshold to {number(offset)}."
    else:
        sentences = [
            f"Give {'+' if sign > 0 else '−'} to row {row + 1}, column {column + 1}."
            for row, signs in enumerate(rows)
            for column, sign in enumerate(signs)
            if sign
        ]
        sentences.append("Count from 1, from the top left.")
        last = f"Set the threshold to {number(offset)}."
    return " ".join([*sentences, last] if offset else sentences)


class Game(Block):
    """Shows the puzzles that follow it as levels, one at a time."""

    kind, named, runs = "game", False, False

    def render(self, page: Markup) -> str:
        page.use("puzzles/puzzle.css", "puzzles/game.css", "puzzles/game.js")
        return page.slot('<nav class="game wide" aria-label="Levels"></nav>')


def run_level(name: str, scope: Scope) -> Block:
    """Return one of the game's blocks, with its result. It runs in a copy of the scope."""
    text, scope = GAME.read_text("utf-8"), dict(scope)
    levels = {block.name: block for block in parse.find(text, "puzzle")}
    if name not in levels:
        raise ValueError(f"the game has no level {name!r}, only {', '.join(levels)}")
    for block in [*parse.find(text, "setup"), levels[name]]:
        block.result = block.run(scope)
    return levels[name]


class Levels(Block):
    """Links to the game's levels that the last line names, each with its picture."""

    kind, named = "levels", False

    def run(self, scope: Scope) -> list[list[str]]:
        tiles = []
        for name in evaluate(self.code, scope):
            level = run_level(name, scope)
            picture = stills.panels(level.result)[0].thumbnail()
            tiles.append([name, str(level.notes["title"][0]), picture])
        return tiles

    def render(self, page: Markup) -> str:
        page.use("puzzles/game.css")
        links = "".join(
            f'<a href="{page.url("puzzles/")}#puzzle-{name}">{picture}{escape(title)}</a>'
            for name, title, picture in self.result
        )
        return page.slot(f'<div class="level-tiles">{links}</div>')

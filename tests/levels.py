"""The game's levels, as the build makes them."""

from functools import cache

from docs.plugins.execute import new_scope
from docs.plugins.pages import parse
from docs.plugins.puzzles.blocks import GAME, run_level

LEVELS = [
    block.name.removeprefix("level-") for block in parse.find(GAME.read_text("utf-8"), "puzzle")
]


@cache
def level(name):
    return run_level(f"level-{name}", new_scope()).result

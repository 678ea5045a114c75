"""The game's levels, as the build makes them."""

from functools import cache

from docs.plugins.execute import new_scope
from docs.plugins.pages import parse
from docs.plugins.puzzles.blocks import GAME, PuzzleBlock

BLOCKS = {
    block.name.removeprefix("level-"): block
    for block in parse.find(GAME.read_text("utf-8"), "puzzle")
}


@cache
def level(name):
    scope = new_scope()
    PuzzleBlock.prepare([], scope)
    for setup in parse.find(GAME.read_text("utf-8"), "setup"):
        setup.run(scope)
    return BLOCKS[name].run(scope)

"""Gathers what the page draws."""

from typing import Any

from docs.plugins.playground import picture
from docs.plugins.playground.diagram import diagram
from docs.plugins.playground.presets import PRESETS, preset
from docs.plugins.playground.progress import progress
from docs.plugins.playground.state import State
from relusite import formula


def scene(state: State, before: State | None) -> dict[str, Any]:
    """Return the parts of the page that may differ from those of the state `before`.

    >>> list(scene(state := preset(), state))
    ['settings']
    """
    net, data = state.net, state.data
    parts: dict[str, Any] = {
        "settings": {
            "title": state.title,
            "seed": state.seed,
            "digits": picture.digits(data),
            **state.pace._asdict(),
        }
    }
    if not before or data is not before.data:
        parts["points"] = picture.points(data)
    if not before or state.run is not before.run:  # new points always start a new run
        parts["diagram"] = diagram(net, data)
        parts["shapes"] = picture.shapes(net, data) | {"lines": picture.lines(net, data)}
        parts["progress"] = progress(state)
    return parts


def extras(
    state: State,
    lit: list[int] | None = None,
    at: list[float] | None = None,
    solid: bool = False,
    equations: bool = False,
) -> dict[str, Any]:
    """Return what the reader has asked to see: a unit, a place, the surface, the equations.

    >>> extras(preset("Diamond"), at=[1750, 1000])["probe"]["formula"]
    'f = 2 x − 2'
    """
    net, data = state.net, state.data
    exists = lit and lit[0] < len(net.layers) and lit[1] < net.sizes[lit[0] + 1]
    reach = picture.reach(net, data)
    return {
        "lit": picture.lit(net, data, *lit) if lit and exists else None,
        "probe": picture.probe(net, data, at) if at else None,
        "solid": picture.solid(net, data) if solid and data.labels else None,
        "equations": formula.text(net, picture.digits(data), reach=reach) if equations else "",
    }


def gallery() -> list[dict[str, Any]]:
    """Return a small picture of each preset: the points to learn, or the network that is built.

    >>> [tile["name"] for tile in gallery() if tile["output"]][:2]
    ['Absolute value', 'Diamond']
    """
    tiles = []
    for state in map(preset, PRESETS):
        tile: dict[str, Any] = {"name": state.title, "fills": [], "output": "", "marks": []}
        if state.random:
            tile["marks"] = list(map("".join, picture.points(state.data)["marks"]))
        else:
            shapes = picture.shapes(state.net, state.data)
            tile |= {"fills": shapes["fills"], "output": shapes["output"]}
        tiles.append(tile)
    return tiles

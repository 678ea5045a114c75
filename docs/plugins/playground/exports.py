"""What a reader can take away: a link, the network as a file or as Python, and the picture."""

from collections.abc import Callable

from docs.plugins.playground import links, picture
from docs.plugins.playground.state import State
from relusite.drawing.canvas import Canvas
from relusite.drawing.document import fill, stroke, svg
from relusite.network import Network


def named(state: State) -> Network:
    """Return the network, with the names of its classes and of a table's columns.

    >>> from docs.plugins.playground.presets import preset
    >>> named(preset("Diamond")).label([[0, 0]]).tolist()
    ['inside']
    """
    data = state.data
    inputs = data.axes[: state.net.inputs]
    return state.net.with_names(
        inputs=_distinct(inputs) if data.axes != ("x", "y") else None,
        classes=_distinct(data.labels),
    )


def _distinct(names: tuple[str, ...]) -> tuple[str, ...] | None:
    return names if 0 < len(names) == len(set(names)) else None


def python(state: State) -> str:
    """Return Python that builds the network.

    >>> from docs.plugins.playground.presets import preset
    >>> python(preset("XOR")).splitlines()[-1]
    "], class_names=['same', 'different'])"
    """
    net = named(state)
    layers = "".join(f"    ({w.tolist()}, {b.tolist()}),\n" for w, b in net.layers)
    kinds = [
        f"leaky_relu(leak={each.leak})" if each.name == "leaky_relu" else repr(each.name)
        for each in net.activations[:-1]
    ]
    options = f", activation=[{', '.join(kinds)}]" if set(kinds) - {"'relu'"} else ""
    for key in ("input_names", "class_names"):
        if names := getattr(net, key):
            options += f", {key}={list(names)!r}"
    imports = "Network" + ", leaky_relu" * any("leaky" in kind for kind in kinds)
    return f"from relusite import {imports}\n\nnet = Network([\n{layers}]{options})\n"


def drawing(state: State) -> str:
    """Return the picture as an SVG file, with axes and a key.

    >>> from docs.plugins.playground.presets import preset
    >>> "9 regions" in drawing(preset("Diamond"))
    True
    """
    data, shapes = state.data, picture.shapes(state.net, state.data)
    marks = picture.points(data)["marks"]
    inside = [
        *(fill(path, f"fill{k}") for k, path in enumerate(shapes["fills"])),
        stroke("".join(shapes["cells"]), "target", 0.25),
        *(fill(kept, f"class{k}") for k, (kept, _) in enumerate(marks)),
        *(stroke(held, f"class{k}", 0.7) for k, (_, held) in enumerate(marks)),
        stroke(shapes["output"], "ink", 1.5),
    ]
    trimmed = f'<svg width="2000" height="2000">{"".join(inside)}</svg>'  # a curve may run off
    key = [(f"fill{k}", label) for k, label in enumerate(data.labels)]
    note = f"{shapes['summary']}." + " Hollow points are held out." * bool(data.held.any())
    return svg(Canvas(data.box), [trimmed], title=state.title, names=data.axes, key=key, note=note)


EXPORTS: dict[str, Callable[[State], str]] = {
    "link": links.encode,
    "network": lambda state: named(state).to_json(),
    "python": python,
    "picture": drawing,
}

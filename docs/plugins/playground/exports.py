"""What a reader can take away: a link, the network as a file or as Python, and the picture."""

from collections.abc import Callable

from docs.plugins.playground import links, main_plot
from docs.plugins.playground.state import State
from relusite.activations import Activation
from relusite.drawing.svg import document, fill, stroke


def python(state: State) -> str:
    """Return Python that builds the network.

    >>> from docs.plugins.playground.presets import preset
    >>> python(preset("XOR")).splitlines()[-1]
    "], class_names=['same', 'different'])"
    """
    net = state.named_network()
    layers = "".join(f"    ({w.tolist()}, {b.tolist()}),\n" for w, b in net.layers)
    *hidden, last = map(_activation_code, net.activations)
    options = ""
    if set(hidden) - {"'relu'"}:
        options += f", activation=[{', '.join(hidden)}]"
    if last != "'identity'":
        options += f", output_activation={last}"
    for key in ("input_names", "class_names"):
        if names := getattr(net, key):
            options += f", {key}={list(names)!r}"
    is_leaky = any(each.name == "leaky_relu" for each in net.activations)
    imports = "Network, leaky_relu" if is_leaky else "Network"
    return f"from relusite import {imports}\n\nnet = Network([\n{layers}]{options})\n"


def _activation_code(activation: Activation) -> str:
    if activation.name == "leaky_relu":
        return f"leaky_relu(leak={activation.leak})"
    return repr(activation.name)


def picture(state: State) -> str:
    """Return the picture as an SVG file, with axes and a key.

    >>> from docs.plugins.playground.presets import preset
    >>> "9 regions" in picture(preset("Diamond"))
    True
    """
    data = state.data
    shapes, points = main_plot.shapes(state.net, data), main_plot.points(data)
    note = f"{shapes['summary']}."
    if scale := points["scale"]:
        fills = [
            fill(path, "unit2", shade) for path, shade in zip(shapes["fills"], scale["shades"])
        ]
        marks = [
            fill(kept + held, "paper")
            + fill(kept + held, "unit2", shade)
            + stroke(kept + held, "ink", 0.5)
            for (kept, held), shade in zip(points["marks"], scale["shades"])
        ]
        note += f" Darker is more {data.axes[2]}, with lines at {', '.join(scale['levels'])}."
        held_out = " Diamonds are held out."
    else:
        fills = [fill(path, f"fill{k}") for k, path in enumerate(shapes["fills"])]
        marks = [
            fill(kept, f"class{k}") + stroke(held, f"class{k}", 0.7)
            for k, (kept, held) in enumerate(points["marks"])
        ]
        held_out = " Hollow points are held out."
    if points["held"]:
        note += held_out
    output = stroke(shapes["output"], "ink", 0.5 if scale else 1.5)
    inside = [*fills, stroke(shapes["cells"], "target", 0.25), *marks, output]
    trimmed = f'<svg width="2000" height="2000">{"".join(inside)}</svg>'  # a curve may run off
    key = [(f"fill{k}", label) for k, label in enumerate(data.labels)]
    canvas = main_plot.DataCanvas(data)
    return document(canvas, [trimmed], title=state.title, names=data.axes, key=key, note=note)


EXPORTS: dict[str, Callable[[State], str]] = {
    "link": links.encode,
    "network": lambda state: state.named_network().to_json(),
    "python": python,
    "picture": picture,
}

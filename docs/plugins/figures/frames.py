"""`slider`: a figure drawn afresh for every setting of its sliders."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

from docs.plugins.figures import panels
from relusite.formula import number

Control = tuple[str, Sequence[Any], Any]  # a slider's label, its values, and its first value


def slider(draw: Callable[..., str], *controls: Control, play: bool = False) -> dict[str, Any]:
    """Draw a frame for every setting of the controls. `play` adds a button that runs the first.

    `draw` takes one value for each control, and returns the text to show under the frame.
    """
    frames = {}
    for setting in product(*(values for _, values, _ in controls)):
        text = draw(*setting)
        frames[setting] = panels.finish(), text
    first_panels, text = frames[tuple(first for _, _, first in controls)]
    return {
        "panels": first_panels,
        "text": text,
        "controls": [described(control) for control in controls],
        "data": {"script": "frames", "frames": list(frames.values()), "play": play},
    }


def described(control: Control) -> dict[str, Any]:
    """Return the settings of the slider on the page."""
    label, values, first = control
    texts, place = [number(value, 3) for value in values], list(values).index(first)
    return {
        "label": label,
        "shown": texts[place],
        "values": texts,
        "max": len(texts) - 1,
        "value": place,
    }

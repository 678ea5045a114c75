"""`slider`: a figure drawn afresh for every setting of its sliders."""

from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np

from docs.plugins.figures import panels
from docs.plugins.figures.controls import Control, describe


def slider(draw: Callable[..., str], *controls: Control, play: bool = False) -> dict[str, Any]:
    """Draw a frame for every setting of the controls, each (label, values, first value).

    `draw` takes one value for each control, draws on new panels, and returns the text to show
    under them. `play` adds a button that runs the first control.
    """
    sliders = [describe(control) for control in controls]
    frames = []
    for setting in product(*(values for _, values, _ in controls)):
        text = draw(*setting)
        if not isinstance(text, str):
            raise TypeError(f"slider's draw must return the text to show, not {text!r}")
        frames.append((panels.finish(), text))
    first_panels, first_text = frames[first_frame(sliders)]
    return {
        "panels": first_panels,
        "text": first_text,
        "controls": sliders,
        "data": {"frames": frames, "play": play},
    }


def first_frame(sliders: list[dict[str, Any]]) -> int:
    """Return where the starting setting comes among all settings. The last slider runs fastest."""
    counts = [len(each["stops"]) for each in sliders]
    return int(np.ravel_multi_index([each["start"] for each in sliders], counts))

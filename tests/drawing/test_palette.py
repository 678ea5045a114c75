from itertools import combinations

import numpy as np
import pytest
from matplotlib.colors import to_rgb

from relusite.drawing.palette import COLOURS


def contrast(first, second, ground):
    """The contrast ratio of WCAG 2."""
    rgb = np.array([to_rgb(COLOURS[name][ground]) for name in (first, second)])
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    light = linear @ [0.2126, 0.7152, 0.0722] + 0.05
    return light.max() / light.min()


def test_a_light_value_names_one_colour():
    assert len({light for light, _ in COLOURS.values()}) == len(COLOURS)


@pytest.mark.parametrize("ground", [0, 1])
def test_text_and_markers_show_on_their_fills(ground):
    for k in range(20):
        assert contrast("ink", f"fill{k}", ground) >= 4.5
        assert contrast(f"class{k}", f"fill{k}", ground) >= 2.9
    assert min(contrast("class0", "fill1", ground), contrast("class1", "fill0", ground)) >= 3


@pytest.mark.parametrize("ground", [0, 1])
@pytest.mark.parametrize("kind", ["class", "fill"])
def test_the_first_ten_classes_are_well_apart(kind, ground):
    colours = [255 * np.array(to_rgb(COLOURS[f"{kind}{k}"][ground])) for k in range(10)]
    assert min(np.linalg.norm(a - b) for a, b in combinations(colours, 2)) > 35

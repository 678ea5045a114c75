"""What the plot functions share."""

from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes

from relusite.drawing.palette import UNITS


def unit_colour(index: int) -> str:
    return UNITS[index % len(UNITS)]


def axes(ax: Axes | None, **figure: Any) -> Any:
    return plt.subplots(**figure)[1] if ax is None else ax

"""Moved. This file goes once nothing imports it."""

from relusite.drawing.framing import round_up
from relusite.drawing.framing import tick_labels as labels
from relusite.drawing.svg import Canvas

__all__ = ["Canvas", "labels", "round_up"]

"""Moved. This file goes once nothing imports it."""

from relusite.drawing.svg import document as svg
from relusite.drawing.svg import fill, stroke

__all__ = ["fill", "stroke", "svg"]

"""Moved. This file goes once nothing imports it."""

from relusite.drawing.outlines import outline

__all__ = ["outline"]

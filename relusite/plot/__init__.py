"""Figures of networks. Each function draws on `ax`, or on new axes, and returns the axes."""

from relusite.plot.curves import curve, graph, spread, units
from relusite.plot.markers import points
from relusite.plot.models import model
from relusite.plot.network import diagram
from relusite.plot.plane import circle, misclassified, regions, sampled, surface, unit_on

__all__ = [
    "circle",
    "curve",
    "diagram",
    "graph",
    "misclassified",
    "model",
    "points",
    "regions",
    "sampled",
    "spread",
    "surface",
    "unit_on",
    "units",
]

"""Exact geometry for ReLU networks.

Importing this package loads NumPy and nothing heavier. Figures are in `relusite.plot`.
"""

from relusite.activations import leaky_relu, relu
from relusite.geometry.circle import circle_error
from relusite.geometry.line import Pieces, pieces
from relusite.geometry.plane import Regions, regions
from relusite.network import Network
from relusite.slices import Plane
from relusite.training import random_network, train

__all__ = [
    "Network",
    "Pieces",
    "Plane",
    "Regions",
    "circle_error",
    "leaky_relu",
    "pieces",
    "random_network",
    "regions",
    "relu",
    "train",
]

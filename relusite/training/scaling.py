"""The change between the data's own scale and a standard one, for data and for networks."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from relusite import arrays
from relusite.arrays import Array
from relusite.network import Network


class Scaling:
    """On the standard scale, a value is its distance from a centre, divided by a spread.

    Each argument is a number, or a list with one for each input or output. The change is affine,
    so a network's first and last layers can absorb it.

    >>> scaling = Scaling(2012, 4, target_centre=50, target_spread=10)
    >>> scaling.points([2008, 2020]), scaling.targets([40, 70])
    (array([-1.,  2.]), array([-1.,  2.]))
    >>> scaling.original(Network([([[1]], [0])]))([2008, 2020]).ravel()
    array([40., 70.])
    """

    def __init__(
        self,
        centre: ArrayLike,
        spread: ArrayLike,
        target_centre: ArrayLike = 0,
        target_spread: ArrayLike = 1,
    ) -> None:
        self.centre, self.spread, self.target_centre, self.target_spread = (
            arrays.finite(each, "the centres and spreads").ravel()
            for each in (centre, spread, target_centre, target_spread)
        )
        if (self.spread <= 0).any() or (self.target_spread <= 0).any():
            raise ValueError("every spread must be above 0")

    @classmethod
    def of(cls, points: ArrayLike, targets: ArrayLike | None = None) -> Scaling:
        """Return the scaling that gives each column mean 0 and standard deviation 1.

        Leave the targets out if they are classes.

        >>> Scaling.of([[0, 5], [4, 5]]).points([[0, 5], [4, 5]])
        array([[-1.,  0.],
               [ 1.,  0.]])
        """
        of_targets = () if targets is None else _moments(targets, "the targets")
        return cls(*_moments(points, "the points"), *of_targets)

    def points(self, points: ArrayLike) -> Array:
        """Return points on the standard scale.

        >>> Scaling(10, 2).points([14])
        array([2.])
        """
        return (arrays.plain(points) - self.centre) / self.spread

    def targets(self, targets: ArrayLike) -> Array:
        """Return targets on the standard scale.

        >>> Scaling(0, 1, 10, 2).targets([14])
        array([2.])
        """
        return (arrays.plain(targets) - self.target_centre) / self.target_spread

    def standard(self, net: Network) -> Network:
        """Return the network that does on the standard scale what `net` does on the data's.

        >>> Scaling(10, 2).standard(Network([([[1]], [0])]))([2])
        array([[14.]])
        """
        layers = self._layers(net)
        weights, biases = layers[0]
        layers[0] = weights * self.spread, biases + (weights * self.centre).sum(axis=1)
        weights, biases = layers[-1]
        layers[-1] = weights / self.target_spread[:, None], self.targets(biases)
        return net.with_layers(layers)

    def original(self, net: Network) -> Network:
        """Undo `standard`: return the network for the data's own scale.

        >>> Scaling(10, 2).original(Network([([[1]], [0])]))([14])
        array([[2.]])
        """
        layers, spread = self._layers(net), self.target_spread
        weights, biases = layers[0]
        layers[0] = weights / self.spread, biases + (weights * self.points(0)).sum(axis=1)
        weights, biases = layers[-1]
        layers[-1] = weights * spread[:, None], biases * spread + self.target_centre
        return net.with_layers(layers)

    def _layers(self, net: Network) -> list[tuple[Array, Array]]:
        if {len(self.centre), len(self.spread)} - {1, net.inputs}:
            raise ValueError(f"the scaling does not fit the {net.inputs} input(s) of {net}")
        if {len(self.target_centre), len(self.target_spread)} - {1, net.outputs}:
            raise ValueError(f"the scaling does not fit the {net.outputs} output(s) of {net}")
        if net.activations[-1].leak != 1 and self.moves_targets:
            raise ValueError("to scale the targets, the network must have no output activation")
        return list(net.layers)

    @property
    def moves_targets(self) -> bool:
        return bool(self.target_centre.any() or (self.target_spread != 1).any())


def _moments(values: ArrayLike, name: str) -> tuple[Array, Array]:
    """Return each column's mean and standard deviation. A constant column's spread is its size."""
    columns = np.atleast_1d(arrays.finite(values, name))
    if not len(columns):
        raise ValueError(f"{name} are empty")
    size = np.abs(columns).max(axis=0)
    size = np.where(size, size, 1)
    columns /= size  # so that no square overflows
    varies = np.ptp(columns, axis=0) > 1e-14  # by more than rounding
    return size * columns.mean(axis=0), size * np.where(varies, columns.std(axis=0), 1)

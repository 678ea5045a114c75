"""The change between the data's own scale and a standard one, for data and for networks."""

import numpy as np
from numpy.typing import ArrayLike

from relusite import arrays
from relusite.arrays import Array, Names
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
        """Return the scaling that centres each column on 0, with a spread of about 1.

        The centre is the mean. The spread is the standard deviation, but at least a quarter of
        the range, so that a column of nearly all zeros is not magnified. Inputs more than five
        interquartile ranges beyond the quartiles count for neither. Leave the targets out if
        they are classes.

        >>> Scaling.of([[0, 5], [4, 5]]).points([[0, 5], [4, 5]])
        array([[-1.,  0.],
               [ 1.,  0.]])
        """
        inputs = [_without_outliers(column) for column in _columns(points, "the points")]
        centre, spread = zip(*map(_centre_and_spread, inputs))
        if targets is None:
            return cls(centre, spread)
        # Every target counts, since the squared error makes the largest matter most.
        return cls(centre, spread, *zip(*map(_centre_and_spread, _columns(targets, "the targets"))))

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


def off_scale(table: Array | None, kind: str, names: Names = None) -> str:
    """Return a warning about the first column that is large, tiny or far off centre, or "".

    >>> off_scale(np.array([[2000], [2024]]), "Input")[:32]
    'Input 1 runs from 2000 to 2024, '
    """
    if table is None or not len(table):
        return ""
    for name, column in zip(names or range(1, table.shape[1] + 1), table.T):
        size, width = np.abs(column).mean(), np.ptp(column)
        if size > 2.5 or 0 < width < max(0.06, size / 2):
            return (
                f"{kind} {name!r} runs from {column.min():.10g} to {column.max():.10g}, but "
                "ordinary weights and steps suit a scale of about −2 to 2. Standardise the data"
            )
    return ""


def _columns(values: ArrayLike, name: str) -> Array:
    table = np.atleast_1d(arrays.finite(values, name))
    if not table.size:
        raise ValueError(f"{name} are empty")
    return table.reshape(len(table), -1).T


def _without_outliers(column: Array) -> Array:
    low, high = np.percentile(column, [25, 75])
    reach = 5 * (high - low)
    if reach == 0:
        return column
    return column[(low - reach <= column) & (column <= high + reach)]


def _centre_and_spread(column: Array) -> tuple[float, float]:
    """A column that varies by no more than rounding has its own size as its spread."""
    size = np.abs(column).max() or 1.0
    column = column / size  # so that no square overflows
    width = np.ptp(column)
    spread = max(column.std(), width / 4) if width > 1e-14 else 1
    return size * column.mean(), size * spread

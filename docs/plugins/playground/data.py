"""The points that a network learns from, and the box in which they are drawn."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from relusite.arrays import Array
from relusite.network import Network
from relusite.training import Scaling, Trainer

MAX_POINTS = 5000
MAX_CLASSES = 10
MAX_NUMBER = 1e150  # its square is finite
SQUARE = np.array([[-2.0, 2.0], [-2.0, 2.0]])


@dataclass(frozen=True, eq=False)
class Data:
    """Points of the plane in classes that `labels` names or, with no labels, points of a curve.

    `home` is the range of the picture's two axes, before it grows to hold the points. `seed`
    picks the noise, and the points that are held out.

    >>> Data(np.array([[3.0]]), np.array([1.0]), SQUARE).box.tolist()
    [[-2.0, 3.0], [-2.0, 2.0]]
    """

    points: Array
    targets: Array
    home: Array
    labels: tuple[str, ...] = ()
    axes: tuple[str, ...] = ("x", "y")
    noise: float = 0.0
    seed: int = 0

    def __post_init__(self) -> None:
        if len(self.points) > MAX_POINTS:
            raise ValueError(f"the playground has room for {MAX_POINTS:,} points")
        if len(self.labels) > MAX_CLASSES:
            raise ValueError(f"the playground has room for {MAX_CLASSES} classes")
        if len(self.points) != len(self.targets):
            raise ValueError(f"got {len(self.points)} points and {len(self.targets)} targets")
        if self.labels and not np.isin(self.targets, range(len(self.labels))).all():
            raise ValueError(f"the classes must be numbered from 0 to {len(self.labels) - 1}")
        if not 0 <= self.noise <= 0.5:
            raise ValueError("the noise must be between 0 and 0.5")
        if self.home.shape != (2, 2) or len(self.axes) != 2:
            raise ValueError("the box needs two axes")
        reach = np.abs(self.box).max(axis=1)
        if reach.max() > MAX_NUMBER:
            raise ValueError("the playground has room for numbers up to 10¹⁵⁰")
        if (np.diff(self.home)[:, 0] < 1 / MAX_NUMBER + 1e-15 * np.abs(self.home[:, 0])).any():
            raise ValueError("the box is too narrow to draw")

    @cached_property
    def box(self) -> Array:
        places = np.vstack([self.home.T, np.column_stack([self.points, self.targets])[:, :2]])
        return np.column_stack([places.min(axis=0), places.max(axis=0)])

    @cached_property
    def frame(self) -> tuple[Array, Array]:
        """The centre and spread of each axis. In standard coordinates the box is SQUARE."""
        return self.box.mean(axis=1), np.diff(self.box)[:, 0] / 4

    @cached_property
    def scaling(self) -> Scaling:
        centre, spread = self.frame
        if self.labels:
            return Scaling(centre, spread)
        return Scaling(centre[:1], spread[:1], centre[1], spread[1])

    # RandomState's numbers never change between NumPy versions, so links keep their meaning.

    @cached_property
    def held(self) -> Array:
        """Whether each point is held out of training: a quarter are, if there are eight."""
        count = len(self.points)
        draws = np.random.RandomState([self.seed, 0]).random_sample(count)
        return (draws < 0.25) & (np.arange(count) > 0) & (count >= 8)

    @cached_property
    def noisy(self) -> Array:
        """The targets with their noise."""
        random, count = np.random.RandomState([self.seed, 1]), len(self.targets)
        if not self.labels:
            return self.targets + self.frame[1][1] * random.normal(0, self.noise, count)
        wrong = random.random_sample(count) < self.noise
        shift = 1 + np.floor(random.random_sample(count) * (len(self.labels) - 1))
        return (self.targets + wrong * shift) % len(self.labels)

    @cached_property
    def parts(self) -> list[tuple[Array, Array]]:
        """The training points and their targets, then the held-out ones, where there are any."""
        parts = (~self.held, self.held)
        return [(self.points[part], self.noisy[part]) for part in parts if part.any()]

    def trainer(self, net: Network) -> Trainer:
        if not self.parts:
            raise ValueError("there are no points to train on: add some first")
        task = "classification" if self.labels else "regression"
        return Trainer(net, *self.parts[0], task=task, scaling=self.scaling)

    @lru_cache(1)  # noqa: B019 (a step's losses are recorded, and then drawn)
    def losses(self, net: Network) -> list[float]:
        """Return the loss on each part."""
        if not self.parts:
            return []
        trainer = self.trainer(net)
        losses = [trainer.loss(), *(trainer.loss(*part) for part in self.parts[1:])]
        if not np.isfinite(losses).all():
            raise ValueError("the network's numbers are too large")
        return losses

    def scores(self, net: Network) -> list[float]:
        """Return, for each part, the share that is classified right or, for a curve, R²."""
        if self.labels:
            return [float(np.mean(net.classify(x) == y)) for x, y in self.parts]
        errors = [(np.var(y), np.mean((net(x)[:, 0] - y) ** 2)) for x, y in self.parts]
        return [float(1 - error / spread) for spread, error in errors if spread]


def around(places: Array) -> Array:
    """Return a box that holds some points of the plane, with a margin.

    >>> around(np.array([[0, 5], [16, 5]])).tolist()
    [[-1.0, 17.0], [4.0, 6.0]]
    """
    low, high = places.min(axis=0), places.max(axis=0)
    flat = high - low <= 1e-14 * np.abs(low)
    margin = np.where(flat, np.maximum(np.abs(low) / 8, 1), (high - low) / 16)
    return np.column_stack([low - margin, high + margin])

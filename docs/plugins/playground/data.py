"""The points that a network learns from, and the box in which they are drawn."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from relusite.arrays import Array
from relusite.network import Network
from relusite.training import Scaling, Trainer

MAX_POINTS = 5000
MAX_CLASSES = 10
MAX_NUMBER = 1e150  # its square is finite
SQUARE = np.array([[-2.0, 2.0], [-2.0, 2.0]])  # the picture, in standard coordinates

Kind = Literal["classes", "curve", "surface"]


@dataclass(frozen=True, eq=False)
class Data:
    """Points with their targets. The targets number the classes in `labels`, if there are any.

    Without labels they are values: of a curve over one input, or of a surface over two.
    `axes` names the inputs and then any value, and `home` is the range of each axis before it
    grows to hold the points. `dates` says which axes count days since 1970. `seed` picks the
    noise, and the points that are held out.

    >>> data = Data(np.array([[3.0]]), np.array([1.0]), SQUARE)
    >>> data.kind, data.box.tolist()
    ('curve', [[-2.0, 3.0], [-2.0, 2.0]])
    """

    points: Array
    targets: Array
    home: Array
    labels: tuple[str, ...] = ()
    axes: tuple[str, ...] = ("x", "y")
    noise: float = 0.0
    seed: int = 0
    dates: tuple[bool, ...] = ()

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
        count = 3 if self.kind == "surface" else 2
        if self.home.shape != (count, 2) or len(self.axes) != count:
            raise ValueError(f"the box needs {count} axes")
        if np.abs(self.ranges).max() > MAX_NUMBER:
            raise ValueError("the playground has room for numbers up to 10¹⁵⁰")
        if (np.diff(self.home)[:, 0] < 1 / MAX_NUMBER + 1e-15 * np.abs(self.home[:, 0])).any():
            raise ValueError("the box is too narrow to draw")

    @classmethod
    def around(cls, points: Array, targets: Array, labels: tuple[str, ...], **more: Any) -> Data:
        """Return data whose box fits the points."""
        places = points if labels else np.column_stack([points, targets])
        return cls(points, targets, box_around(places), labels, **more)

    @property
    def inputs(self) -> int:
        return self.points.shape[1]

    @property
    def kind(self) -> Kind:
        if self.labels:
            return "classes"
        return "curve" if self.inputs == 1 else "surface"

    def is_date(self, axis: int) -> bool:
        return axis < len(self.dates) and self.dates[axis]

    @cached_property
    def ranges(self) -> Array:
        """The lowest and highest number on each axis."""
        places = np.column_stack([self.points, self.targets])[:, : len(self.axes)]
        places = np.vstack([self.home.T, places])
        return np.column_stack([places.min(axis=0), places.max(axis=0)])

    @property
    def box(self) -> Array:
        """The ranges of the two axes that the picture shows."""
        return self.ranges[:2]

    @cached_property
    def frame(self) -> tuple[Array, Array]:
        """The centre and spread of the picture's axes, which map SQUARE onto the box."""
        return _centre_and_spread(self.box)

    def scaling(self, net: Network) -> Scaling:
        """Return the scaling under which every axis runs from −2 to 2.

        An activation on the output bends at a fixed value, so then the values keep their scale.
        """
        centre, spread = _centre_and_spread(self.ranges)
        of_inputs = centre[: self.inputs], spread[: self.inputs]
        if self.labels or net.activations[-1].leak != 1:
            return Scaling(*of_inputs)
        return Scaling(*of_inputs, centre[-1], spread[-1])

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
            _, spread = _centre_and_spread(self.ranges)
            return self.targets + spread[-1] * random.normal(0, self.noise, count)
        wrong = random.random_sample(count) < self.noise
        shift = 1 + np.floor(random.random_sample(count) * (len(self.labels) - 1))
        return (self.targets + wrong * shift) % len(self.labels)

    @cached_property
    def parts(self) -> list[tuple[Array, Array]]:
        """The training points and their targets, then the held-out ones, where there are any."""
        parts = (~self.held, self.held)
        return [(self.points[part], self.noisy[part]) for part in parts if part.any()]

    def trainer(self, net: Network) -> Trainer:
        """Return a trainer that starts from `net`, on the training points."""
        if not self.parts:
            raise ValueError("there are no points to train on: add some first")
        task = "classification" if self.labels else "regression"
        return Trainer(net, *self.parts[0], task=task, scaling=self.scaling(net))

    def losses(self, trainer: Trainer) -> list[float]:
        """Return the loss on each part, at the step that the trainer has reached."""
        losses = [trainer.loss(), *(trainer.loss(*part) for part in self.parts[1:])]
        if not np.isfinite(losses).all():
            raise ValueError("the network's numbers are too large")
        return losses

    def scores(self, net: Network) -> list[float]:
        """Return, for each part, the share that is classified right or, for values, R²."""
        if self.labels:
            return [float(np.mean(net.classify(x) == y)) for x, y in self.parts]
        errors = [(np.var(y), np.mean((net(x)[:, 0] - y) ** 2)) for x, y in self.parts]
        return [float(1 - error / spread) for spread, error in errors if spread]


def box_around(places: Array) -> Array:
    """Return the range of each column, with a margin.

    >>> box_around(np.array([[0, 5], [16, 5]])).tolist()
    [[-1.0, 17.0], [4.0, 6.0]]
    """
    low, high = places.min(axis=0), places.max(axis=0)
    flat = high - low <= 1e-14 * np.abs(low)
    margin = np.where(flat, np.maximum(np.abs(low) / 8, 1), (high - low) / 16)
    return np.column_stack([low - margin, high + margin])


def _centre_and_spread(ranges: Array) -> tuple[Array, Array]:
    return ranges.mean(axis=1), np.diff(ranges)[:, 0] / 4

"""Many intervals of a line in one array."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from relusite.arrays import Array


class Intervals:
    """The one-dimensional counterpart of `Polygons`. The two rows of `ends` are low and high."""

    def __init__(self, ends: Array) -> None:
        self.ends = ends

    def __len__(self) -> int:
        return self.ends.shape[1]

    @classmethod
    def join(cls, groups: Sequence[Intervals]) -> Intervals:
        return cls(np.concatenate([group.ends for group in groups], axis=1))

    def between(self, start: int, stop: int) -> Intervals:
        return Intervals(self.ends[:, start:stop])

    def centres(self) -> Array:
        return (self.ends[:1] + self.ends[1:]) / 2

    def bounds(self) -> tuple[Array, Array]:
        return self.ends[:1], self.ends[1:]

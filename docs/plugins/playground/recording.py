"""A training run that can be continued, rewound and repeated, always with the same result."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from docs.plugins.playground.data import Data
from relusite.network import Network
from relusite.training import Checkpoint, Trainer

MAX_HISTORY = 200
MAX_SNAPSHOTS = 40


class Snapshot(NamedTuple):
    """The network after `step` steps. With no `adam`, Adam's running averages start here."""

    step: int
    net: Network
    adam: Checkpoint | None = None


class Hyperparameters(NamedTuple):
    """The learning rate and the weight decay."""

    rate: float = 0.03
    decay: float = 0.0

    def checked(self) -> Hyperparameters:
        if not 0 < self.rate <= 10:
            raise ValueError("the learning rate must be above 0 and at most 10")
        if not 0 <= self.decay <= 10:
            raise ValueError("the weight decay must be from 0 to 10")
        return self


@dataclass(frozen=True, eq=False)
class Recording:
    """A run, as `snapshots` from step 0 to its end. Any step between can be worked out again.

    `now` is the snapshot on show. `schedule` holds the steps at which the hyperparameters
    changed. A row of `history` is a step, its training loss and any held-out loss.

    >>> from docs.plugins.playground.presets import preset
    >>> state = preset("XOR")
    >>> run = state.run.extended(state.data, Hyperparameters(), 20).at_step(state.data, 7)
    >>> run.now.step, run.end
    (7, 20)
    """

    now: Snapshot
    snapshots: tuple[Snapshot, ...]
    schedule: tuple[tuple[int, Hyperparameters], ...] = ()
    history: tuple[tuple[float, ...], ...] = ()

    @classmethod
    def starting(cls, net: Network) -> Recording:
        first = Snapshot(0, net)
        return cls(first, (first,))

    @property
    def end(self) -> int:
        return self.snapshots[-1].step

    def hyperparameters(self, step: int) -> Hyperparameters | None:
        """Return the hyperparameters with which the run went on from a step."""
        return next((used for start, used in reversed(self.schedule) if start <= step), None)

    def nearest(self, step: int) -> Snapshot:
        """Return the latest snapshot that is not after `step`."""
        known = [each for each in (*self.snapshots, self.now) if each.step <= step]
        return max(known, key=lambda each: each.step)

    def losses(self, data: Data) -> Sequence[float]:
        """Return the training loss and any held-out loss, at the step on show."""
        if self.history and self.history[-1][0] == self.now.step:
            return self.history[-1][1:]
        return data.losses(data.trainer(self.now.net)) if data.parts else []

    def at_step(self, data: Data, step: int) -> Recording:
        """Return the same run, with another of its steps on show."""
        now = self.nearest(step)
        changes = [start for start, _ in self.schedule if now.step < start < step]
        for stop in [*changes, step]:
            if stop > now.step:
                used = self.hyperparameters(now.step) or Hyperparameters()
                now, _ = self._train(now, data, used, stop - now.step)
        return replace(self, now=now, snapshots=_with_snapshot(self.snapshots, now))

    def extended(self, data: Data, hyperparameters: Hyperparameters, count: int) -> Recording:
        """Return the run that goes on from the present step, in place of any later ones."""
        step = self.now.step
        now, trainer = self._train(self.now, data, hyperparameters, count)
        schedule = tuple(each for each in self.schedule if each[0] < step)
        if not schedule or schedule[-1][1] != hyperparameters:
            schedule += ((step, hyperparameters),)
        history = [row for row in self.history if row[0] <= step] or [(step, *self.losses(data))]
        history.append((now.step, *data.losses(trainer)))
        kept = _thinned([row[0] for row in history], MAX_HISTORY)
        snapshots = _with_snapshot([each for each in self.snapshots if each.step <= step], now)
        return Recording(now, snapshots, schedule, tuple(history[k] for k in kept))

    def essentials(self) -> list[Snapshot]:
        """Return the snapshots from which all others follow, the present one and the last."""
        steps = (self.now.step, self.end)
        every = _in_order([*self.snapshots, self.now])
        return [each for each in every if each.adam is None or each.step in steps]

    def _train(
        self, start: Snapshot, data: Data, hyperparameters: Hyperparameters, count: int
    ) -> tuple[Snapshot, Trainer]:
        """Return the snapshot `count` steps after `start`, and the trainer that is now there."""
        if start.adam is None:
            trainer = data.trainer(start.net)
        else:
            trainer = _reusable_trainer(data, self.snapshots[0].net)
            trainer.restore(start.adam)
        trainer.rate, trainer.weight_decay = hyperparameters
        trainer.step(count)
        return Snapshot(start.step + count, trainer.network(), trainer.checkpoint()), trainer


# A checkpoint replaces all that a trainer has learned, so one trainer serves a whole run.
_reusable_trainer = lru_cache(1)(Data.trainer)


def _in_order(snapshots: Sequence[Snapshot]) -> list[Snapshot]:
    """Sort snapshots by step. Of two with the same step, keep the later in the list."""
    by_step = {each.step: each for each in snapshots}
    return [by_step[step] for step in sorted(by_step)]


def _with_snapshot(snapshots: Sequence[Snapshot], new: Snapshot) -> tuple[Snapshot, ...]:
    """Add a snapshot. If there are too many, drop some that can be worked out again."""
    every = _in_order([*snapshots, new])
    kept = _thinned([each.step for each in every], MAX_SNAPSHOTS)
    return tuple(each for k, each in enumerate(every) if k in kept or each.adam is None)


def _thinned(steps: Sequence[float], most: int) -> Sequence[int]:
    """Return which steps to keep: all if they are few, or else half as many, evenly spaced."""
    if len(steps) <= most:
        return range(len(steps))
    return sorted(set(np.searchsorted(steps, np.linspace(0, steps[-1], most // 2)).tolist()))

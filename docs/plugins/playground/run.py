"""A training run that can be continued, rewound and repeated, always with the same result."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from docs.plugins.playground.data import Data
from relusite.network import Network
from relusite.training import Checkpoint

MAX_HISTORY = 200
MAX_MOMENTS = 40


class Moment(NamedTuple):
    """The network after `step` steps. With no `adam`, Adam's running averages start here."""

    step: int
    net: Network
    adam: Checkpoint | None = None


class Pace(NamedTuple):
    """The learning rate and the weight decay."""

    rate: float = 0.03
    decay: float = 0.0

    def checked(self) -> Pace:
        if not 0 < self.rate <= 10:
            raise ValueError("the learning rate must be above 0 and at most 10")
        if not 0 <= self.decay <= 10:
            raise ValueError("the weight decay must be from 0 to 10")
        return self


@dataclass(frozen=True, eq=False)
class Run:
    """`moments` go from step 0 to the run's end, and any step between can be worked out again.

    `now` is the one on show. `paces` says at which steps the pace changed. A row of `history`
    is a step, its training loss and, if points are held out, its validation loss.

    >>> from docs.plugins.playground.presets import preset
    >>> state = preset("XOR")
    >>> run = state.run.extended(state.data, Pace(), 20).moved(state.data, 7)
    >>> run.now.step, run.end
    (7, 20)
    """

    now: Moment
    moments: tuple[Moment, ...]
    paces: tuple[tuple[int, Pace], ...] = ()
    history: tuple[tuple[float, ...], ...] = ()

    @classmethod
    def starting(cls, net: Network) -> Run:
        return cls(Moment(0, net), (Moment(0, net),))

    @property
    def end(self) -> int:
        return self.moments[-1].step

    def pace(self, step: int) -> Pace | None:
        """Return the pace at which the run went on from a step."""
        return next((pace for start, pace in reversed(self.paces) if start <= step), None)

    def nearest(self, step: int) -> Moment:
        """Return the latest known moment that is not after `step`."""
        known = [each for each in (*self.moments, self.now) if each.step <= step]
        return max(known, key=lambda each: each.step)

    def moved(self, data: Data, step: int) -> Run:
        """Return the same run, with another of its steps on show."""
        now = self.nearest(step)
        for stop in [*(start for start, _ in self.paces if now.step < start < step), step]:
            if stop > now.step:
                now = _after(now, data, self.pace(now.step) or Pace(), stop - now.step)
        return replace(self, now=now, moments=_with(self.moments, now))

    def extended(self, data: Data, pace: Pace, count: int) -> Run:
        """Return the run that goes on from the present step, in place of any later ones."""
        step = self.now.step
        now = _after(self.now, data, pace, count)
        paces = tuple(each for each in self.paces if each[0] < step)
        if not paces or paces[-1][1] != pace:
            paces += ((step, pace),)
        history = [row for row in self.history if row[0] <= step]
        history = history or [(step, *data.losses(self.now.net))]
        history.append((now.step, *data.losses(now.net)))
        kept = _spaced([row[0] for row in history], MAX_HISTORY)
        earlier = [each for each in self.moments if each.step <= step]
        return Run(now, _with(earlier, now), paces, tuple(history[k] for k in kept))

    def essentials(self) -> list[Moment]:
        """Return the moments from which all others follow, the present one and the last."""
        steps = (self.now.step, self.end)
        every = sorted({each.step: each for each in (*self.moments, self.now)}.items())
        return [each for step, each in every if each.adam is None or step in steps]


def _after(moment: Moment, data: Data, pace: Pace, count: int) -> Moment:
    trainer = data.trainer(moment.net)
    if moment.adam:
        trainer.restore(moment.adam)
    trainer.rate, trainer.weight_decay = pace
    trainer.step(count)
    return Moment(moment.step + count, trainer.network(), trainer.checkpoint())


def _with(moments: Sequence[Moment], new: Moment) -> tuple[Moment, ...]:
    """Add a moment. If there are too many, drop some that can be worked out again."""
    every = sorted({each.step: each for each in (*moments, new)}.items())
    kept = _spaced([step for step, _ in every], MAX_MOMENTS)
    return tuple(each for k, (_, each) in enumerate(every) if k in kept or each.adam is None)


def _spaced(steps: Sequence[float], most: int) -> Sequence[int]:
    """Return which steps to keep: all if they are few, or else half as many, evenly spaced."""
    if len(steps) <= most:
        return range(len(steps))
    return sorted(set(np.searchsorted(steps, np.linspace(0, steps[-1], most // 2)).tolist()))

"""Ragged arrays: lists of unequal length, stored end to end. Each list is called a *run*."""

import numpy as np

from relusite.arrays import Array

cumsum = np.add.accumulate  # np.cumsum, with less overhead


def starts_of(counts: Array) -> Array:
    """Return where each run starts, given how many items each has."""
    return cumsum(counts) - counts


def ranges(begins: Array, counts: Array) -> tuple[Array, Array]:
    """Return `range(begin, begin + count)` as one run for each pair, and where each run starts."""
    starts = cumsum(counts) - counts
    numbers = (begins - starts).repeat(counts)
    numbers += np.arange(len(numbers))
    return numbers, starts


def following(counts: Array, starts: Array) -> Array:
    """Return the index of the next item, for every item. A run's first item follows its last."""
    ends = starts + counts
    after = np.arange(1, ends[-1] + 1 if len(ends) else 0)
    after[ends - 1] = starts
    return after

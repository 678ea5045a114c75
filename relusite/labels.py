"""Read the labels of points, and match them to a network's classes."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np


def read(labels: Any) -> list[Any]:
    """Return a list, array, tensor or column of labels as Python values. A missing one is `None`.

    >>> read(["cat", float("nan"), np.int64(3)])
    ['cat', None, 3]
    """
    if hasattr(labels, "tolist"):
        labels = labels.tolist()
    # In an array of words, NumPy would turn NaN into the word "nan".
    column = np.asarray(labels, dtype=object).ravel()
    values = (each.item() if hasattr(each, "item") else each for each in column)
    # NaN, NaT and pandas' NA are the values that do not equal themselves.
    return [each if (each == each) is True else None for each in values]


def distinct(labels: Iterable[Any]) -> list[Any]:
    """Return the labels that occur, sorted, with numbers before words.

    >>> distinct(["a", 3, None, 1, 3])
    [1, 3, 'a']
    """
    return sorted(set(labels) - {None}, key=lambda label: (isinstance(label, str), label))


def match(labels: Iterable[Any], classes: Sequence[Any]) -> dict[Any, int] | None:
    """Return the number of each label's class, or `None` if some label has no class.

    The labels may be the classes' names, or those names in another spelling (`"Cat"` for
    `"cat"`, `"1.0"` for `1`), or the classes' numbers. Their order is never used as a clue.

    >>> match(["low", "High", None], ["low", "medium", "high"])
    {'low': 0, 'High': 2}
    >>> match([1, 0], ["no", "yes"]), match([3, 5], ["no", "yes"])
    ({1: 1, 0: 0}, None)
    """
    present = [label for label in dict.fromkeys(labels) if label is not None]
    by_name = {name: number for number, name in enumerate(classes)}
    if all(label in by_name for label in present):
        return {label: by_name[label] for label in present}

    by_spelling = {_spelling(name): number for number, name in enumerate(classes)}
    spellings_differ = len(by_spelling) == len(classes)
    if spellings_differ and all(_spelling(label) in by_spelling for label in present):
        return {label: by_spelling[_spelling(label)] for label in present}

    if all(label in range(len(classes)) for label in present):
        return {label: int(label) for label in present}
    return None


def _spelling(label: Any) -> str:
    return str(label).casefold().removesuffix(".0")

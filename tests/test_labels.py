import numpy as np
import pandas as pd
import pytest

from relusite import labels


@pytest.mark.parametrize(
    "given, classes, numbers",
    [
        (["low", "high"], ["high", "low", "medium"], [1, 0]),
        ([1, 0], [1, 0], [0, 1]),  # names come before numbers
        ([2.0, 0.0], "abc", [2, 0]),
        (["CAT", "1.0"], [1, "cat"], [1, 0]),
        (["aa", "AA"], ["AA", "Aa", "aa"], [2, 0]),
        (["aA"], ["AA", "Aa", "aa"], None),
        (["0", "1"], ["cat", "dog"], None),
        (["cat", "dog"], range(2), None),
        ([1, 2], range(2), None),
    ],
)
def test_match(given, classes, numbers):
    expected = None if numbers is None else dict(zip(given, numbers))
    assert labels.match(given, classes) == expected


@pytest.mark.parametrize("wrap", [list, pd.Series, pd.Categorical, pd.DataFrame, pd.array])
def test_a_missing_label_is_none(wrap):
    assert labels.read(wrap(["a", np.nan, "b"])) == ["a", None, "b"]

"""The 1,797 handwritten digits that scikit-learn ships.

They are the test set of "Optical Recognition of Handwritten Digits", made by E. Alpaydin in 1998
from the writing of 13 people, and published in the UCI Machine Learning Repository.
scikit-learn's description cites C. Kaynak (1995), and E. Alpaydin and C. Kaynak (1998).
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from relusite.arrays import Array

# The browser has no scikit-learn. The site's build gives it this file: a label ends each row.
SERVED = Path(__file__).with_suffix(".npy")


def load() -> tuple[Array, NDArray[np.int_]]:
    """Return each digit's 8×8 pixels as a row, from 0 (paper) to 16 (ink), and the labels.

    Outside the browser this needs scikit-learn.

    >>> pixels, labels = load()
    >>> pixels.shape, labels[:5]
    ((1797, 64), array([0, 1, 2, 3, 4]))
    >>> pixels[0, :8]
    array([ 0.,  0.,  5., 13.,  9.,  1.,  0.,  0.])
    """
    rows = _rows()
    return rows[:, :-1].astype(float), rows[:, -1].astype(int)


@cache
def _rows() -> Array:
    if SERVED.exists():
        return np.load(SERVED)
    from sklearn.datasets import load_digits

    return np.column_stack(load_digits(return_X_y=True))

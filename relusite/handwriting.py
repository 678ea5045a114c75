"""The experiments of lesson 12. tests/test_handwriting.py holds their conclusions."""

from copy import copy
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from relusite import digits
from relusite.arrays import Array
from relusite.network import Network
from relusite.training import Trainer, random_network, split

SEEDS = range(8)
DECAY = 0.0005  # without it, the weights on pixels that are always blank stay random
TRAINING = 1300  # digits; the rest are for testing


def digit_sets(seed: int = 0) -> tuple[tuple[Array, Array], tuple[Array, Array]]:
    """Return the pairs (pictures, digits) for training and for testing. Ink runs from 0 to 1.

    >>> [pictures.shape for pictures, _ in digit_sets()]
    [(1300, 64), (497, 64)]
    """
    pixels, labels = digits.load()
    return split(pixels / 16, labels, 1 - TRAINING / len(labels), seed=seed)


def learn_digits(*hidden: int, seed: int = 0, parity: bool = False) -> Network:
    """Train hidden layers of these sizes to name each digit, by 300 steps of Adam.

    With `parity`, the network only says if the digit is odd.

    >>> learn_digits(8)
    <Network 64-8-10, relu>
    """
    return copy(_learn_digits(hidden, seed, parity))  # so that no caller can change the kept one


@cache
def _learn_digits(hidden: tuple[int, ...], seed: int, parity: bool) -> Network:
    (pictures, labels), _ = digit_sets(seed)
    start = random_network([64, *hidden, 1 if parity else 10], seed=seed)
    wanted = labels % 2 if parity else labels
    trainer = Trainer(start, pictures, wanted, task="classification", rate=0.02, weight_decay=DECAY)
    trainer.step(300)
    return trainer.network()


def accuracies(*hidden: int, parity: bool = False) -> Array:
    """Return the share of the test digits that each seed's network gets right."""
    shares = []
    for seed in SEEDS:
        pictures, labels = digit_sets(seed)[1]
        answers = learn_digits(*hidden, seed=seed, parity=parity).classify(pictures)
        shares.append(np.mean(answers == (labels % 2 if parity else labels)))
    return np.array(shares)


def crowds(net: Network) -> Array:
    """Return how many of all the digits lie in each region that holds any."""
    *hidden, _ = net.trace(digits.load()[0] / 16)
    patterns = np.hstack([sums > 0 for sums, _ in hidden])
    return np.unique(patterns, axis=0, return_counts=True)[1]


def softmax(scores: ArrayLike) -> Array:
    """Turn each row of scores into chances, which are positive and add up to 1.

    >>> softmax([[0, np.log(3)]])
    array([[0.25, 0.75]])
    """
    rows = np.asarray(scores, dtype=float)
    return np.exp(rows - np.logaddexp.reduce(rows, axis=-1, keepdims=True))


def sureness(net: Network, scales: ArrayLike) -> Array:
    """Return the highest chance for each of 200 pictures of noise, times each of the scales."""
    noise = np.random.default_rng(0).random((200, 64))
    return np.column_stack([softmax(net(t * noise)).max(axis=1) for t in np.ravel(scales)])

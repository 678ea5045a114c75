"""The experiments of lessons 7 to 11. tests/test_experiments.py holds their conclusions.

Seeds always run from 0 upwards, and every run counts.
"""

from copy import copy
from functools import cache

import numpy as np

from relusite import datasets
from relusite.arrays import Array
from relusite.geometry.circle import circle_error
from relusite.geometry.line import pieces
from relusite.geometry.plane import regions
from relusite.network import Network
from relusite.training import Run, Trainer, random_network, train

SEEDS = range(20)
SHAPES = ((16, 3), (32, 3), (20, 5), (64, 2))  # (width, depth) of the random networks
WIDTHS = (2, 4, 8, 16, 32, 64)  # of the networks that overfit
NOISE = 0.1
DECAY = 0.005


def random_counts(width: int, depth: int) -> Array:
    """Return, for each seed, a random network's pieces on a line over N, and regions over N²/2.

    N is the number of hidden units. The line and the plane pass through the origin, and reach
    a million times further than the biases.

    >>> random_counts(4, 2).shape
    (20, 2)
    """
    ratios, units = [], width * depth
    for seed in SEEDS:
        net = random_network([784, *[width] * depth, 1], seed=seed, bias=0.001)
        u, v = 1000 * np.random.default_rng([seed, 1]).normal(size=(2, 784))
        counts = len(pieces(net, -u, u)), len(regions(net.slice(0 * u, u, v)))
        ratios.append(np.divide(counts, [units, units**2 / 2]))
    return np.array(ratios)


def learn_absolute(seed: int, units: int = 2, every: int = 1000) -> Run:
    """Fit |x| at 41 points of [−1, 1], by 1,000 steps of plain gradient descent.

    >>> learn_absolute(0).steps
    array([   0, 1000])
    """
    start = random_network([1, units, 1], seed=seed)
    return train(start, *datasets.curve(np.abs, 41), optimizer="gd", rate=0.15, every=every)


def outcome(net: Network) -> str:
    """Say if a network is |x| on [−1, 1] and beyond ("V"), on [−1, 1] only ("other"), or "stuck".

    >>> from relusite.constructions import absolute, unit
    >>> outcome(absolute()), outcome(unit())
    ('V', 'stuck')
    """
    if Trainer(net, *datasets.curve(np.abs, 41)).loss() > 1e-3:
        return "stuck"
    return "V" if np.abs(net([-3, 3]) - 3).max() < 0.5 else "other"


def dead_units(net: Network, points: Array) -> int:
    """Count the hidden units whose value is 0 at every one of the points.

    >>> from relusite.constructions import absolute
    >>> dead_units(absolute(), np.array([1, 2]))
    1
    """
    *hidden, _ = net.trace(points)
    return sum(int((values == 0).all(axis=0).sum()) for _, values in hidden)


def learn_circle(seed: int, units: int, activation: str = "relu") -> Network:
    """Train one hidden layer on 400 points of the circle problem, by 800 steps of Adam.

    >>> learn_circle(0, 4)
    <Network 2-4-1, relu>
    """
    start = random_network([2, units, 1], seed=seed, activation=activation)
    data = datasets.circle(400, seed=seed)
    return train(start, *data, task="classification", steps=800, rate=0.05, every=800).network


def wrong_area(net: Network) -> float:
    """Return `circle_error`, or for a smooth network its estimate from a 200 × 200 grid.

    >>> round(wrong_area(Network([([[0, 0]], [1])], output_activation="tanh")), 1)
    3.1
    """
    if all(activation.leak is not None for activation in net.activations):
        return circle_error(net)
    grid = np.stack(np.meshgrid(*[np.linspace(-1.99, 1.99, 200)] * 2), axis=-1).reshape(-1, 2)
    return 16 * mistakes(net, grid, np.hypot(*grid.T) > 1)


def mistakes(net: Network, points: Array, labels: Array) -> float:
    """Return the fraction of the points that get the wrong class.

    >>> mistakes(Network([([[1]], [0])]), np.array([-1, 1]), np.array([1, 1]))
    0.5
    """
    return float(np.mean(net.classify(points) != labels))


def noisy_sets(seed: int) -> list[tuple[Array, Array]]:
    """Return separate training, validation and test sets, with one label in ten flipped.

    >>> [len(points) for points, _ in noisy_sets(0)]
    [80, 200, 2000]
    """
    sizes = enumerate([80, 200, 2000])
    return [datasets.circle(size, noise=NOISE, seed=3 * seed + k) for k, size in sizes]


def learn_noisy(seed: int, units: int, weight_decay: float = 0.0) -> Run:
    """Train one hidden layer on the noisy training set, by 1,500 steps of Adam.

    >>> len(learn_noisy(0, 2).networks)
    151
    """
    kept = _learn_noisy(seed, units, weight_decay)  # copied, so that no caller can change it
    networks = [copy(net) for net in kept.networks]
    return Run(kept.steps.copy(), networks, kept.losses.copy(), kept.validation_losses.copy())


@cache
def _learn_noisy(seed: int, units: int, weight_decay: float) -> Run:
    training, validation, _ = noisy_sets(seed)
    return train(
        random_network([2, units, 1], seed=seed),
        *training,
        task="classification",
        steps=1500,
        rate=0.05,
        weight_decay=weight_decay,
        validation=validation,
        every=10,
    )


def errors_by_width() -> Array:
    """Return the mistakes on the three sets, with shape (sets, seeds, widths)."""
    errors = np.empty((3, len(SEEDS), len(WIDTHS)))
    for seed in SEEDS:
        sets = noisy_sets(seed)
        for k, width in enumerate(WIDTHS):
            net = learn_noisy(seed, width).network
            errors[:, seed, k] = [mistakes(net, *data) for data in sets]
    return errors


def remedies() -> dict[str, Array]:
    """Return each seed's mistakes on the test set, for the widest network and three remedies."""
    _, validation, test = errors_by_width()
    widest = [(learn_noisy(seed, WIDTHS[-1]), noisy_sets(seed)[2]) for seed in SEEDS]
    decayed = [learn_noisy(seed, WIDTHS[-1], DECAY).network for seed in SEEDS]
    return {
        "none": test[:, -1],
        "chosen width": test[list(SEEDS), validation.argmin(axis=1)],
        "early stopping": np.array([mistakes(run.best, *data) for run, data in widest]),
        "weight decay": np.array([mistakes(n, *data) for n, (_, data) in zip(decayed, widest)]),
    }


def gradient_sizes(activation: str, depth: int = 20, scale: float = 1.0) -> Array:
    """Return, for each seed, the size of each hidden layer's bias gradient over the last one's.

    The networks are untrained, 32 units wide, and given the circle's points times `scale`.

    >>> gradient_sizes("relu", depth=3)[0, -1].item()
    1.0
    """
    sizes = []
    for seed in SEEDS:
        net = random_network([2, *[32] * depth, 1], seed=seed, activation=activation)
        points, labels = datasets.circle(50, seed=seed)
        trainer = Trainer(net, scale * points, labels, task="classification")
        sizes.append([np.linalg.norm(biases) for _, biases in trainer.gradients()[:-1]])
    return np.array(sizes) / np.array(sizes)[:, -1:]


def learn_deep(seed: int, activation: str) -> Run:
    """Train eight hidden layers of eight units on the circle, by plain gradient descent.

    >>> learn_deep(0, "relu").network.hidden_units
    64
    """
    start = random_network([2, *[8] * 8, 1], seed=seed, activation=activation)
    data = datasets.circle(200, seed=seed)
    return train(start, *data, task="classification", steps=400, optimizer="gd", rate=0.1, every=20)


def spiral_shares(*hidden: int) -> Array:
    """Return, for 8 seeds, the share of two spirals' points that these layers learn."""
    points, labels = datasets.spirals()
    starts = (random_network([2, *hidden, 1], seed=seed) for seed in range(8))
    runs = (
        train(net, points, labels, task="classification", steps=1500, every=1500) for net in starts
    )
    return np.array([1 - mistakes(run.network, points, labels) for run in runs])

"""Training one step at a time, with the checks of its data, options and progress."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from relusite import arrays
from relusite.arrays import Array
from relusite.layers import Layer
from relusite.network import Network, require_network
from relusite.training import tasks
from relusite.training.descent import Descent, stacked
from relusite.training.scaling import Scaling


class Checkpoint(NamedTuple):
    """All that a `Trainer` changes as it runs: its steps, weights and Adam's two running means.

    The arrays are flat, with each layer's weights, row by row, and then its biases.

    >>> Trainer(Network([([[2]], [3])]), [1], [1]).checkpoint()
    Checkpoint(steps=0, values=array([2., 3.]), mean=array([0., 0.]), square=array([0., 0.]))
    """

    steps: int
    values: Array
    mean: Array
    square: Array


class Trainer:
    """Improves a copy of a network, one step at a time.

    For `task="regression"` the loss is the mean squared error. For `"classification"` it is the
    cross-entropy: of a sigmoid for one output, and of a softmax for several. The targets are then
    class numbers, or any other labels, which become the network's `class_names` in sorted order.
    Without a `task`, it is inferred from the targets, as in `train`.

    `optimizer` is `"adam"` or `"gd"` (plain gradient descent). `weight_decay` adds that multiple
    of half the sum of the squared weights to what is minimised. It leaves the biases alone, and
    is not part of the reported loss.

    With a `scaling`, the steps, gradients and weight decay are those of the standard scale.
    Networks, points, targets and losses still come and go on the data's own.

    >>> trainer = Trainer(Network([([[0]], [0])]), [1], [1], optimizer="gd", rate=0.25)
    >>> trainer.loss()
    1.0
    >>> trainer.step()
    >>> trainer.loss(), trainer.network()([1])
    (0.0, array([[1.]]))
    """

    def __init__(
        self,
        net: Network,
        points: ArrayLike,
        targets: ArrayLike,
        *,
        task: str | None = None,
        optimizer: str = "adam",
        rate: float = 0.03,
        weight_decay: float = 0.0,
        scaling: Scaling | None = None,
    ) -> None:
        require_network(net)
        self.task = tasks.infer_task(net, targets) if task is None else task
        self.start = tasks.with_data_names(net, points, targets, self.task)
        loss = tasks.loss_for(self.task, net.outputs)
        if optimizer not in ("adam", "gd"):
            raise ValueError(f'the optimizer must be "adam" or "gd", not {optimizer!r}')
        if not 0 < rate < np.inf:
            raise ValueError(f"the learning rate must be a positive number, not {rate!r}")
        if not 0 <= weight_decay < np.inf:
            raise ValueError(f"the weight decay must be 0 or more, not {weight_decay!r}")
        if self.task == "classification":
            if net.activations[-1].leak != 1:
                raise ValueError("classification needs a network with no output activation")
            if scaling and scaling.moves_targets:
                raise ValueError("classes have no scale: make the scaling from the points alone")
        self.optimizer, self.rate, self.weight_decay = optimizer, rate, weight_decay
        self.scaling = scaling
        layers = (scaling.standard(net) if scaling else net).layers
        values = np.concatenate([part.ravel() for layer in layers for part in layer])
        self._descent = Descent(self.start, loss, *self._columns(points, targets))
        self.restore(Checkpoint(0, values, *np.zeros((2, len(values)))))
        self._runaway_loss = 1e6 * (self._descent.terms().mean() + 1)

    @property
    def steps(self) -> int:
        return self._descent.steps

    def network(self) -> Network:
        """Return the network as it is now.

        >>> Trainer(Network([([[2]], [0])]), [1], [1]).network()([3])
        array([[6.]])
        """
        if not self.steps:
            return self.start
        net = self.start.with_layers(self._descent.layers)
        return self.scaling.original(net) if self.scaling else net

    def loss(self, points: ArrayLike | None = None, targets: ArrayLike = ()) -> float:
        """Return the loss on the training points, or on others.

        >>> Trainer(Network([([[2]], [0])]), [1], [1]).loss([2], [1])
        9.0
        """
        terms = self._descent.terms(None if points is None else self._columns(points, targets))
        if self.scaling and self.task == "regression":
            terms *= self.scaling.target_spread[:, None] ** 2
        return float(terms.mean())

    def gradients(self) -> list[Layer]:
        """Return the gradient of what is minimised, with the shapes of `net.layers`.

        >>> Trainer(Network([([[1]], [0])]), [3], [0]).gradients()  # of (3w + b)²
        [(array([[18.]]), array([6.]))]
        """
        return self._descent.gradients(self.weight_decay)

    def step(self, count: int = 1) -> None:
        """Take `count` steps. If the loss runs away, take them back and raise a `ValueError`.

        >>> Trainer(Network([([[0]], [0])]), [1], [1], optimizer="gd", rate=9).step(50)
        Traceback (most recent call last):
        ValueError: training diverged by step 50: try a learning rate below 9, or smaller numbers
        """
        step_together([self], count)

    def checkpoint(self) -> Checkpoint:
        """Return a copy of how far training has come, for `restore`.

        >>> Trainer(Network([([[2]], [3])]), [1], [1]).checkpoint().values
        array([2., 3.])
        """
        return Checkpoint(self.steps, *self._descent.state.copy())

    def restore(self, checkpoint: Checkpoint) -> None:
        """Go to a checkpoint of this trainer, or of one made with the same arguments.

        Training then goes on exactly as it did, or would have, from there.

        >>> first, second = (Trainer(Network([([[0]], [0])]), [1], [1]) for _ in range(2))
        >>> first.step(5)
        >>> second.restore(first.checkpoint())
        >>> second.steps, second.loss() == first.loss()
        (5, True)
        """
        steps, *parts = checkpoint
        state = arrays.rows(parts, self._descent.state.shape[1], "a checkpoint's arrays")
        if (state[2] < 0).any():
            raise ValueError("a checkpoint's mean squares cannot be negative")
        self._descent.go_to(arrays.count(steps, 0, "a checkpoint's steps"), state)

    def _columns(self, points: ArrayLike, targets: ArrayLike) -> tuple[Array, Array]:
        """Return the points and the wanted outputs, with one column for each point."""
        net = self.start
        inputs = arrays.rows(points, net.inputs, "the points", net.input_names)
        if self.task == "regression":
            wanted = arrays.rows(targets, net.outputs, "the targets")
        else:  # a row of 0s with a 1 for the class; a single output stands for class 1
            classes = np.arange(net.outputs) if net.outputs > 1 else 1
            wanted = (tasks.class_numbers(net, targets)[:, None] == classes).astype(float)
        if len(inputs) != len(wanted) or not len(inputs):
            raise ValueError(f"got {len(inputs)} points and {len(wanted)} targets")
        if self.scaling:
            inputs, wanted = self.scaling.points(inputs), self.scaling.targets(wanted)
        return inputs.T.copy(), wanted.T.copy()


def step_together(trainers: Sequence[Trainer], count: int) -> None:
    """Take `count` steps with each trainer. If any loss runs away, take them all back.

    The trainers may differ only in their weights and in the values of their data.
    """
    count = arrays.count(count, 0, "the number of steps")
    first, before = trainers[0], [trainer.checkpoint() for trainer in trainers]
    with np.errstate(all="ignore"):
        with stacked([trainer._descent for trainer in trainers]) as stack:
            stack.step(count, first.optimizer, first.rate, first.weight_decay)
        sound = all(each._descent.terms().mean() <= each._runaway_loss for each in trainers)
    if not sound:  # a NaN is not sound either
        reached = first.steps
        for trainer, checkpoint in zip(trainers, before):
            trainer.restore(checkpoint)
        raise ValueError(
            f"training diverged by step {reached}: "
            f"try a learning rate below {first.rate:g}, or smaller numbers"
        )

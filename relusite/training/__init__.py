"""Training on all the points at every step. `train` makes a whole run, and `Trainer` one step."""

from relusite.training.loop import Run, random_network, split, train
from relusite.training.scaling import Scaling
from relusite.training.trainer import Checkpoint, Trainer

__all__ = ["Checkpoint", "Run", "Scaling", "Trainer", "random_network", "split", "train"]

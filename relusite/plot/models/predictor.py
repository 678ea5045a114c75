"""Gives every kind of model one interface: rows of floats in, rows of floats out."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from relusite import arrays, labels
from relusite.arrays import Array
from relusite.drawing.palette import CLASSES
from relusite.drawing.views import BATCH, in_batches
from relusite.exchange import probing, scikit
from relusite.network import Network
from relusite.plot.models.table import InputTable, is_one_hot

BATCH_NUMBERS = 2**18  # inputs in one batch, so that a batch of images fits in memory
SCORERS = ("predict_proba", "decision_function")


class Predictor:
    """A model, and what it says of the table.

    `network` is an exact copy. If there is none, `reason` says why. `outputs` holds the real
    model's outputs for the rows that are `judged`: all but those whose missing values stop it.
    `classes` and `task` are `None` unless the model knows them. `level` is the output at which
    a single output's classes meet.

    A model that predicts labels gets a score for each of its `classes`, and a last one for any
    other answer. The score of the label that it predicts is always the largest.
    """

    def __init__(
        self, model: Any, table: InputTable, y: Any, task: str | None, output: Any
    ) -> None:
        if not callable(model) and not hasattr(model, "predict"):
            kind = type(model).__name__
            raise ValueError(f"expected a function or a model with predict, not {kind}")
        is_network = isinstance(model, Network)
        names = model.input_names if is_network else getattr(model, "feature_names_in_", None)
        self.names = None if names is None else tuple(names)
        arrays.same_names(arrays.column_names(table.source), self.names, "X")
        if is_network and model.inputs != table.width:
            shape = np.shape(table.source)
            raise ValueError(f"the model has {model.inputs} input(s), but X has shape {shape}")
        self.table, self.output, self.picked = table, output, False
        self.batch = int(np.clip(BATCH_NUMBERS // table.width, 2, BATCH))
        self.network, self.reason = _copy(model, table, output)
        if task == "regression" and self.network and self.network.class_names:
            model = self.network  # a classifier's scores are its only values
        self._model, self._run = model, None
        if hasattr(model, "state_dict"):
            from relusite.exchange.pytorch.stand_in import runner  # it loads torch

            self._run = runner(model)
        self.takes_text = not self._run and not is_network

        self.judged = np.ones(len(table.values), bool)
        try:
            answers = in_batches(self._answers, table.values, self.batch)
        except ValueError:
            self.judged = ~np.isnan(table.values).any(axis=1)
            answers = in_batches(self._answers, table.filled(table.values), self.batch)
        self._labels = _labels_of(model, answers, y, task)
        methods = SCORERS if self._labels and answers.shape[1] == 1 else ()
        self._scorer = next((name for name in methods if hasattr(model, name)), None)
        self.classes = getattr(self.network, "class_names", None) or self._labels
        self.task = "classification" if self.classes else None
        if not self.classes and hasattr(model, "get_params"):
            self.task = "regression"
        outputs = self._scores(answers)
        self.judged &= np.isfinite(outputs).all(axis=1)
        self.outputs = outputs[self.judged]
        if self.network:
            self.level = float(self.network.activations[-1](0))
        else:
            is_probability = outputs.shape[1] == 1 and (abs(self.outputs - 0.5) <= 0.5).all()
            self.level = 0.5 if is_probability else 0.0

    def __call__(self, rows: Array) -> Array:
        """Return the outputs. A classifier's own scores place its boundary between samples."""
        hits = self._scores(self._answers(rows))
        if self._scorer is None:
            return hits
        own = self._answers(rows, self._scorer)
        own = np.hstack([-own, own]) if own.shape[1] == 1 else own
        scores = np.column_stack([own, own.min(axis=1)])
        if scores.shape != hits.shape:  # they score each pair of classes
            return hits
        return np.where((scores.argmax(axis=1) == hits.argmax(axis=1))[:, None], scores, hits)

    def certainty(self, rows: Array) -> Array:
        """Return the probability of each row's likeliest class."""
        if self._scorer == "predict_proba":
            return self._answers(rows, "predict_proba").max(axis=1)
        if self._labels:
            raise ValueError("probability=True needs predict_proba, or outputs that are scores")
        scores = self(rows)
        if scores.shape[1] == 1:
            other = 1 - scores if self.level == 0.5 else np.zeros_like(scores)
            scores = np.hstack([other, scores])
        if self.outputs.min() >= 0 and np.allclose(scores.sum(axis=1), 1, atol=1e-3):
            return scores.max(axis=1)
        return 1 / np.exp(scores - scores.max(axis=1, keepdims=True)).sum(axis=1)  # a softmax

    def _answers(self, rows: Array, method: str = "predict") -> Array:
        """Return what the model itself says, with one row for each of `rows`."""
        try:
            with probing.quietly():
                answers = self._called(rows, method)
            if isinstance(answers, Mapping) and self.output not in answers:
                raise ValueError(f"pass output=, with one of {list(answers)}")
            if isinstance(answers, tuple | Mapping):
                answers, self.picked = answers[self.output], True
            answers = arrays.plain(answers)
            if len(rows) > 1 and answers.shape[:1] != (len(rows),):
                raise ValueError(f"it gives shape {answers.shape} for {len(rows)} rows")
        except Exception as error:  # the model may hold anyone's code
            raise ValueError(f"the model cannot be run on rows like X: {error!r}") from error
        return answers.reshape(len(rows), -1)

    def _called(self, rows: Array, method: str) -> Any:
        if isinstance(self._model, Network):
            return self._model(rows)
        if self._run:
            return self._run(self.table.shaped(rows))
        given = self.table.like_source(rows)
        if not hasattr(given, "columns") and self.names:
            given = scikit.as_table(given, self.names)
        return getattr(self._model, method, self._model)(given)

    def _scores(self, answers: Array) -> Array:
        if not self._labels:
            return np.asarray(answers, float)
        if answers.shape[1] > 1:  # one-hot
            hits = (answers == 1) & (answers.sum(axis=1, keepdims=True) == 1)
        else:
            hits = np.column_stack([answers[:, 0] == label for label in self._labels])
        return np.column_stack([hits, ~hits.any(axis=1)]).astype(float)


def _copy(model: Any, table: InputTable, output: Any) -> tuple[Network | None, str]:
    """Return an exact copy that was checked on every row, or `None` and the reason why not."""
    example = table.shaped(table.filled(table.values))
    try:
        if isinstance(model, Network):
            return model, ""
        if hasattr(model, "get_params"):
            return scikit.copy_of(model, example), ""
        if hasattr(model, "state_dict"):
            from relusite.exchange.pytorch import chain  # it loads torch

            return chain.copy_of(model, example, output), ""
    except Exception as error:  # the model may hold anyone's code
        return None, str(error).split(". ")[0].splitlines()[0]
    return None, "only its answers are known, not its weights"


def _labels_of(model: Any, answers: Array, y: Any, task: str | None) -> tuple[Any, ...] | None:
    """Return the labels that a model predicts, or `None` if it predicts numbers.

    Unless it or `task` says otherwise, floats are numbers. So are a function's many integers.
    """
    if task == "regression" or isinstance(model, Network):
        return None
    are_floats = answers.dtype.kind == "f" and not hasattr(model, "classes_")
    if answers.shape[1] > 1:
        are_flags = not are_floats and np.isin(answers, (0, 1)).all()
        if are_flags and (y is None or is_one_hot(y)):
            return tuple(range(answers.shape[1]))
        return None
    if hasattr(model, "classes_"):
        return tuple(labels.read(model.classes_))
    if answers.dtype.kind in "iuf":
        count = len(np.unique(answers))
        are_many = count > len(CLASSES) and not hasattr(model, "predict")
        if task is None and (are_floats or are_many):
            return None
        if are_floats and (count <= 2 or np.any(answers % 1)):  # scores, or probabilities
            return None
    said, given = set(labels.read(answers)), set(labels.read([] if y is None else y))
    return tuple(labels.distinct(said | given if said & given else said))

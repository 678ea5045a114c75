"""Copies a scikit-learn MLP or linear model, with the affine steps before and after it."""

import copy
import math
from collections.abc import Callable
from importlib.util import find_spec
from numbers import Real
from typing import Any

import numpy as np

from relusite import arrays
from relusite.arrays import Array, Names
from relusite.exchange import probing
from relusite.layers import Layer
from relusite.network import Network

CURE = "To go without it, transform the data yourself and pass the last step alone"


def copy_of(model: Any, example: Any = None) -> Network:
    """Return the network that `model` computes. `Network.from_sklearn` gives the rules."""
    model = copy.deepcopy(model)
    steps, estimator, target_steps = _parts(model)
    layers = _layers(estimator)
    _refuse_special_values(steps)
    first = next(each for each in [*steps, estimator] if hasattr(each, "n_features_in_"))
    width, names = first.n_features_in_, getattr(first, "feature_names_in_", None)
    names = arrays.column_names(example) if names is None else tuple(names)
    examples = None if example is None else arrays.rows(example, width, "the example", names)
    with probing.quietly():
        if steps:
            weights, biases = _chain(steps, "transform", width, names, examples, layers[0][0])
            layers[0] = weights, biases + layers[0][1]
        if target_steps:
            weights, biases = _chain(target_steps, "inverse_transform", len(layers[-1][1]))
            layers[-1] = weights @ layers[-1][0], weights @ layers[-1][1] + biases
        classes = getattr(estimator, "classes_", None)
        activation = getattr(estimator, "activation", None)
        net = Network(
            layers,
            activation="sigmoid" if activation == "logistic" else activation,
            input_names=names,
            class_names=None if classes is None else np.resize(classes, max(len(classes), 2)),
        )
        _compare(net, model, _trial_points(layers[0], examples))
    return net


def _parts(model: Any) -> tuple[list[Any], Any, list[Any]]:
    """Return the steps before the estimator, the estimator, and the steps that follow it."""
    kinds = {kind.__name__ for kind in type(model).__mro__}
    if "FrozenEstimator" in kinds:
        return _parts(model.estimator)
    if "BaseSearchCV" in kinds:
        return _parts(_fitted(model, "best_estimator_", "call fit first, with refit=True"))
    if "TransformedTargetRegressor" in kinds:
        before, estimator, after = _parts(_fitted(model, "regressor_"))
        return before, estimator, [*after, model.transformer_]
    if "Pipeline" in kinds:
        before, estimator, after = _parts(model.steps[-1][1])
        return [*_flat(model.steps[:-1]), *before], estimator, after
    return [], model, []


def _flat(steps: list[tuple[str, Any]]) -> list[Any]:
    """Return the transformers of a pipeline and of those within it. "passthrough" is not one."""
    found = []
    for _, step in steps:
        if type(step).__name__ == "Pipeline":
            found += _flat(step.steps)
        elif hasattr(step, "transform"):
            found.append(step)
    return found


def _fitted(model: Any, attribute: str, advice: str = "call fit first") -> Any:
    if not hasattr(model, attribute):
        raise ValueError(f"this {type(model).__name__} is not fitted yet: {advice}")
    return getattr(model, attribute)


def _layers(estimator: Any) -> list[Layer]:
    """Return the weights and biases of an MLP, or of a linear model."""
    if hasattr(estimator, "hidden_layer_sizes"):
        output = _fitted(estimator, "out_activation_")
        if output == "exp":
            raise ValueError("the exp output of loss='poisson' is not supported")
        if output == "logistic" and estimator.n_outputs_ > 1:
            raise ValueError("a multilabel MLPClassifier may give a point several classes, or none")
        pairs = zip(estimator.coefs_, estimator.intercepts_)
        return [(weights.T.astype(float), biases.astype(float)) for weights, biases in pairs]
    if not hasattr(estimator, "coef_") or not hasattr(estimator, "intercept_"):
        raise ValueError(f"{type(estimator).__name__} is not an MLP or a fitted linear model")
    weights = np.atleast_2d(estimator.coef_).astype(float)
    return [(weights, np.resize(estimator.intercept_, len(weights)).astype(float))]


def _refuse_special_values(steps: list[Any]) -> None:
    """Refuse a step that looks for particular values, since trial points would miss them."""
    within: dict[int, Any] = {}
    copy.deepcopy(steps, within)  # this lists every object in the steps, however deep it lies
    for part in within.values():
        marker = getattr(part, "missing_values", None)
        if hasattr(part, "categories_") or (isinstance(marker, Real) and not math.isnan(marker)):
            raise ValueError(
                f"the step {_short(part)} is not affine: it treats some values specially. {CURE}"
            )


def _chain(
    steps: list[Any],
    method: str,
    width: int,
    names: Names = None,
    examples: Array | None = None,
    then: Array | None = None,
) -> Layer:
    """Return the map that the steps make, times the matrix `then`. Or name the step at fault."""

    def run(rows: Array) -> Array:
        values = as_table(rows, names)
        for step in steps:
            values = getattr(step, method)(values)
        values = values.toarray() if hasattr(values, "toarray") else values
        values = np.asarray(values, float).reshape(len(rows), -1)
        return values if then is None else values @ then.T

    try:
        return _affine(run, width, examples)
    except Exception as error:  # the steps may hold anyone's code
        if len(steps) > 1:
            _chain(steps[:-1], method, width, names, examples)  # an earlier step may be the cause
        reason = str(error).partition("\n")[0]
        step = _short(steps[-1])
        raise ValueError(f"the step {step} cannot be copied: {reason}. {CURE}") from error


def _short(step: Any) -> str:
    """Name a step, with its settings if they are few."""
    whole = " ".join(repr(step).split())
    return whole if len(whole) <= 120 else type(step).__name__


def _affine(run: Callable[[Array], Array], width: int, examples: Array | None) -> Layer:
    [layer] = probing.affine_maps(lambda inputs: [run(inputs[0])], [width])
    if all(np.isfinite(part).all() for part in layer):
        # A step that is not affine gives wrong weights, which may put the data anywhere.
        around_zero = probing.trial_points(np.zeros((1, width)))
        points = np.vstack([around_zero, _trial_points(layer, examples)])
        if probing.agrees(layer, points, run(points)):
            return layer
    raise ValueError("it is not affine")


def _trial_points(layer: Layer, examples: Array | None) -> Array:
    """Without examples, take the data to lie where the first layer's sums are small."""
    if examples is not None and len(examples):
        return probing.trial_points(examples)
    weights, biases = layer
    reach = np.abs(weights).max(axis=0)
    spread = 1 / np.where(reach > 1e-100, reach, 1)
    centre = spread * np.linalg.lstsq(weights * spread, -biases, rcond=1e-6)[0]
    return probing.trial_points(centre[None], spread)


def as_table(rows: Array, names: Names) -> Any:
    """Return a copy of the rows, in the form that the model was fitted on."""
    if names is None or not find_spec("pandas"):
        return rows.copy()
    import pandas  # a step may pick its columns by name

    return pandas.DataFrame(rows, columns=list(names), copy=True)


def _compare(net: Network, model: Any, points: Array) -> None:
    """Check the finished copy against the model's own `predict`."""
    wanted = np.asarray(model.predict(as_table(points, net.input_names)))
    if net.class_names is not None:
        same = net.label(points).tolist() == list(arrays.names(wanted, len(points), "") or ())
    else:
        wanted = wanted.reshape(len(points), -1)
        same = np.allclose(net(points), wanted, 1e-4, 1e-4 * np.median(np.abs(wanted), axis=0))
    if not same:
        raise ValueError(f"{type(model).__name__}.predict does not match its weights")

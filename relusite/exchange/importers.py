"""Read the layers of torch and scikit-learn models, without importing either library."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from relusite.activations import ActivationLike, leaky_relu
from relusite.arrays import Array

Parts = tuple[list[tuple[Array, Array]], list[ActivationLike]]

# Each torch activation, with the settings under which it is the one of the same name here.
TORCH_ACTIVATIONS: dict[str, dict[str, object]] = {
    "ReLU": {},
    "Sigmoid": {},
    "Tanh": {},
    "SiLU": {},
    "ELU": {"alpha": 1},
    "GELU": {"approximate": "none"},
    "Softplus": {"beta": 1, "threshold": 20},
}


class _Stack:
    """Collects affine maps and activations, in any order, as alternating layers."""

    def __init__(self) -> None:
        self.layers: list[tuple[Array, Array]] = []
        self.activations: list[ActivationLike] = []

    def affine(self, weights: Array, biases: Array) -> None:
        if self.layers and weights.shape[1] != len(self.layers[-1][1]):
            raise ValueError(
                f"it takes {weights.shape[1]} inputs but gets {len(self.layers[-1][1])}"
            )
        if self.layers and self.activations[-1] is None:  # two affine maps in a row are one
            inner_weights, inner_biases = self.layers[-1]
            self.layers[-1] = weights @ inner_weights, weights @ inner_biases + biases
        else:
            self.layers.append((weights, biases))
            self.activations.append(None)

    def activate(self, activation: ActivationLike) -> None:
        if not self.layers:
            raise ValueError("an activation must come after a Linear layer")
        if self.activations[-1] is not None:
            width = len(self.layers[-1][1])
            self.affine(np.eye(width), np.zeros(width))
        self.activations[-1] = activation


def sklearn_parts(model: Any) -> Parts:
    """Return the layers and activations of an MLP, or of a pipeline that ends in one."""
    *scalers, mlp = [step for _, step in getattr(model, "steps", [("", model)])]
    if not any(kind.__name__ == "BaseMultilayerPerceptron" for kind in type(mlp).__mro__):
        raise ValueError(f"{type(mlp).__name__} is not an MLPClassifier or an MLPRegressor")
    if not hasattr(mlp, "coefs_"):
        raise ValueError(f"this {type(mlp).__name__} is not fitted yet: call fit first")
    if mlp.out_activation_ == "exp":
        raise ValueError("the exp output of loss='poisson' is not supported")
    if mlp.out_activation_ == "logistic" and mlp.n_outputs_ > 1:
        raise ValueError("a multilabel MLPClassifier is not supported: a point has one class here")
    stack = _Stack()
    for scaler in scalers:
        if scaler not in (None, "passthrough"):
            stack.affine(*_scaler_map(scaler))
    for number, (weights, biases) in enumerate(zip(mlp.coefs_, mlp.intercepts_)):
        if number:
            stack.activate("sigmoid" if mlp.activation == "logistic" else mlp.activation)
        stack.affine(weights.T.astype(float), biases.astype(float))
    return stack.layers, stack.activations


def _scaler_map(scaler: Any) -> tuple[Array, Array]:
    name = type(scaler).__name__
    if name not in ("StandardScaler", "MinMaxScaler") or getattr(scaler, "clip", False):
        raise ValueError(f"the pipeline step {scaler!r} is not supported")
    if name == "MinMaxScaler":
        return np.diag(scaler.scale_), scaler.min_
    scale = 1 / scaler.scale_ if scaler.with_std else np.ones(scaler.n_features_in_)
    return np.diag(scale), -scale * (scaler.mean_ if scaler.with_mean else 0)


def torch_parts(model: Any) -> Parts:
    """Return the layers and activations of a Sequential."""
    stack = _Stack()
    for place, module in _torch_leaves(model, "model"):
        try:
            _add_torch_layer(stack, module)
        except ValueError as error:
            raise ValueError(f"{place} ({type(module).__name__}): {error}") from None
    if not stack.layers:
        raise ValueError("the model has no Linear layer")
    return stack.layers, stack.activations


def _torch_kind(module: Any) -> str:
    """Name the torch class whose `forward` runs, so that a subclass with its own is refused."""
    owner = next((kind for kind in type(module).__mro__ if "forward" in vars(kind)), object)
    return owner.__name__ if owner.__module__.startswith("torch.nn.modules.") else ""


def _torch_leaves(module: Any, place: str) -> Iterator[tuple[str, Any]]:
    if getattr(module, "_forward_hooks", None) or getattr(module, "_forward_pre_hooks", None):
        raise ValueError(f"{place} ({type(module).__name__}): a forward hook may change its output")
    if _torch_kind(module) == "Sequential":
        for index, child in enumerate(module):
            yield from _torch_leaves(child, f"{place}[{index}]")
    else:
        yield place, module


def _add_torch_layer(stack: _Stack, module: Any) -> None:
    def values(tensor: Any, absent: float = 0.0) -> Any:
        return absent if tensor is None else tensor.detach().cpu().double().numpy()

    kind = _torch_kind(module)
    if kind == "Linear":
        stack.affine(values(module.weight), np.zeros(module.out_features) + values(module.bias))
    elif kind == "_BatchNorm" and module.track_running_stats and "1d" in type(module).__name__:
        scale = values(module.weight, 1.0) / np.sqrt(values(module.running_var) + module.eps)
        stack.affine(np.diag(scale), values(module.bias) - scale * values(module.running_mean))
    elif kind == "LeakyReLU":
        stack.activate(leaky_relu(leak=module.negative_slope))
    elif kind in TORCH_ACTIVATIONS:
        for setting, expected in TORCH_ACTIVATIONS[kind].items():
            if getattr(module, setting) != expected:
                raise ValueError(f"it is supported only with {setting}={expected!r}")
        stack.activate(kind)
    elif kind in ("Softmax", "LogSoftmax"):
        raise ValueError("it is not supported; model[:-1] gives the same classes without it")
    elif kind not in ("Identity", "Dropout") and (kind != "Flatten" or module.start_dim != 1):
        raise ValueError(
            "it is not supported: use an nn.Sequential of Linear and activation layers"
        )

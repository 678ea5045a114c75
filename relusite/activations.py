"""Activation functions and their derivatives."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from relusite.arrays import Array, plain


@dataclass(frozen=True)
class Activation:
    """A function that a unit applies to its weighted sum.

    An activation made of two straight lines has a `leak`: its slope left of 0.
    A smooth one has `leak=None`. At a kink, `derivative` gives the slope on the left.

    >>> ACTIVATIONS["relu"].derivative(np.array([-1.0, 0.0, 1.0]))
    array([0., 0., 1.])
    """

    name: str
    function: Callable[[Array], Array] = field(compare=False, repr=False)
    derivative: Callable[[Array], Array] = field(compare=False, repr=False)
    leak: float | None = None

    def __call__(self, z: ArrayLike) -> Array:
        return self.function(np.asarray(plain(z), dtype=float))

    def __reduce__(self) -> tuple[Callable[..., Activation], tuple[object]]:
        """Pickle by name, so that a network can be sent to another process."""
        return (_leaky, (self.leak,)) if self.name == "leaky_relu" else (resolve, (self.name,))


def relu(z: ArrayLike) -> Array:
    """Return `z` where it is positive, and 0 elsewhere.

    >>> relu([-2, 0, 3])
    array([0., 0., 3.])
    """
    return np.maximum(z if hasattr(z, "__array_ufunc__") else plain(z), 0.0)  # a Series stays one


def leaky_relu(fraction: float = 0.01, /, *, leak: float | None = None) -> Activation:
    """Return the activation with slope `fraction` left of 0 and slope 1 right of it.

    Unlike `relu`, this makes a function, which you then call. A slope that is not from 0 to 1
    must be named, as in `leaky_relu(leak=-1)`, so that it is not mistaken for an input.

    >>> leaky_relu(0.1)([-2, 3])
    array([-0.2,  3. ])
    """
    if leak is None and not (isinstance(fraction, Real) and 0 <= fraction <= 1):
        raise ValueError(
            f"leaky_relu takes a leak from 0 to 1, not {fraction!r:.60}. To apply it to z, "
            "write leaky_relu(0.01)(z). For any other leak, write leaky_relu(leak=...)"
        )
    return _leaky(fraction if leak is None else leak)


def _leaky(leak: float) -> Activation:
    if not isinstance(leak, Real) or not math.isfinite(leak):
        raise ValueError(f"the leak of a leaky ReLU must be a finite number, not {leak!r}")
    slope = float(leak)
    return Activation(
        "leaky_relu",
        lambda z: np.where(z > 0, z, slope * z),
        lambda z: np.where(z > 0, 1.0, slope),
        slope,
    )


def _sigmoid(z: Array) -> Array:
    # The same as 1 / (1 + exp(-z)), but the exponential cannot overflow.
    small = np.exp(-np.abs(z))
    return np.maximum(small, z > 0) / (1 + small)


def _sigmoid_slope(z: Array) -> Array:
    small = np.exp(-np.abs(z))
    return (1 / (1 + small)) * (small / (1 + small))  # sigmoid(z) * sigmoid(-z)


def _bell(z: Array) -> Array:
    return np.exp(-0.5 * z * z) / math.sqrt(2 * math.pi)


@cache
def _cdf_table() -> Array:
    return np.array([math.erfc(-z / math.sqrt(2)) / 2 for z in np.arange(-40, 41, 1 / 128)])


def _normal_cdf(z: Array) -> Array:
    """Return the area under the bell curve left of `z`, to within 1e-15.

    NumPy has no erfc, and Python's is slow. So look up the nearest entry of a table, and add the
    thin strip from there to `z`: a rectangle, corrected for the curve's bend.
    """
    z = np.fmin(np.fmax(z, -40), 40)  # beyond, the area rounds to 0 or 1
    entry = np.rint(128 * z)
    width = z - entry / 128
    middle = z - width / 2
    strip = width * _bell(middle) * (1 + width * width * (middle * middle - 1) / 24)
    return _cdf_table()[entry.astype(int) + 40 * 128] + strip


ACTIVATIONS = {
    each.name: each
    for each in [
        Activation("identity", lambda z: z, np.ones_like, leak=1.0),
        Activation("relu", relu, lambda z: (z > 0).astype(float), leak=0.0),
        leaky_relu(),
        Activation("sigmoid", _sigmoid, _sigmoid_slope),
        Activation("tanh", np.tanh, lambda z: 1 - np.tanh(z) ** 2),
        Activation(
            "elu",
            lambda z: relu(z) + np.expm1(np.minimum(z, 0)),
            lambda z: np.exp(np.minimum(z, 0)),
        ),
        Activation("softplus", lambda z: relu(z) + np.log1p(np.exp(-np.abs(z))), _sigmoid),
        Activation("gelu", lambda z: z * _normal_cdf(z), lambda z: _normal_cdf(z) + z * _bell(z)),
        Activation(
            "silu", lambda z: z * _sigmoid(z), lambda z: _sigmoid(z) * (1 + z * _sigmoid(-z))
        ),
    ]
}

ActivationLike = Activation | Callable[..., object] | str | None


def resolve(choice: ActivationLike) -> Activation:
    """Return the activation for a name or a function such as `relu`. `None` is the identity."""
    if isinstance(choice, Activation):
        return choice
    if choice in (relu, leaky_relu, np.tanh):
        return ACTIVATIONS[choice.__name__]
    name = "identity" if choice is None else str(choice).lower()
    if name not in ACTIVATIONS:
        raise ValueError(f"unknown activation {choice!r}; choose from {', '.join(ACTIVATIONS)}")
    return ACTIVATIONS[name]

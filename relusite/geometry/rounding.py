"""How rounding is handled. docs/reference/geometry.md gives the reasons and the limits."""

import math

import numpy as np

from relusite.arrays import Array

SLACK = 2.0**-44  # a sum this small beside the terms that made it counts as zero
FLOOR = 2.0**-6  # SLACK * FLOOR of the box is the finest detail, even next to the origin


def sides(values: Array, distance: Array, slack: Array) -> Array:
    """Return 1, -1 or 0 for values that are surely positive, surely negative, or neither.

    `distance` is how far from the origin each value was computed.
    """
    doubt = slack[0] * distance + slack[1]
    return (values > doubt).view(np.int8) - (values < -doubt).view(np.int8)


def slack_of(terms: Array) -> Array:
    """Return the slack of maps. Rounding grows with the terms, however small their sum is."""
    slack = SLACK * terms[-2:]
    for other_slope in terms[:-2]:
        slack[0] += SLACK * other_slope
    slack[1] += FLOOR * slack[0]
    return slack


def cleaned(maps: Array, terms: Array) -> Array:
    """Return the maps as lines. What is only rounding becomes 0, so that nothing can magnify it.

    Each number is judged by its own terms: a gentle slope is not noise just because the other
    slope is steep. A map that is within its slack of 0 altogether is 0.
    """
    slack, magnitude = slack_of(terms), np.abs(maps)
    real = magnitude > SLACK * terms
    real &= (magnitude > slack[0] + slack[1]).any(axis=0) | (magnitude[-1] > slack[1])
    return np.concatenate([maps * real, slack])


def power_of_two(length: Array) -> Array:
    """Round down to a power of two, keeping the sign. Dividing by the result loses nothing."""
    return np.copysign(np.ldexp(1.0, np.frexp(length)[1] - 1), length)


def exact_affine(weights: Array, biases: Array, point: Array) -> Array:
    """Return `weights @ point + biases` with one rounding, however much of it cancels."""
    if not point.any():
        return biases
    products = [w * p for w in _halves(weights) for p in _halves(point)]
    return np.array([math.fsum(terms) for terms in np.column_stack([*products, biases]).tolist()])


def _halves(values: Array) -> tuple[Array, Array]:
    """Split each number into two of 26 bits, whose products float64 holds exactly."""
    fraction, exponent = np.frexp(values)
    high = np.ldexp(np.round(fraction * 2.0**26), exponent - 26)
    return high, values - high

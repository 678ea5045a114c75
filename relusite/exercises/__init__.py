"""Check a reader's answer to an exercise, and show where it is wrong.

`EXERCISES` holds those that `check` knows by name. A page can also make its own from these kinds.
"""

import numpy as np

from relusite import constructions
from relusite.exercises.kinds import (
    Classify,
    Exercise,
    GoodStart,
    NearCircle,
    SameClass,
    SameOutput,
    SameWeights,
    SigmoidChain,
    Verdict,
    ZeroOrOne,
)
from relusite.network import Network

__all__ = ["Classify", "NearCircle", "SameClass", "SameOutput", "SameWeights", "check", "verdict"]

_V = [[1], [-1]]
_MAXIMUM = Network([([[1, -1], [0, 1], [0, -1]], [0, 0, 0]), ([[1, 1, -1]], [0])])
_BOWTIE = Network([([[1, 0], [-1, 0], [0, 1], [0, -1]], [0] * 4), ([[1, 1, -1, -1]], [0])])
_ZIGZAG = constructions.interpolate(lambda x: round(9 * x) % 2, np.arange(10) / 9)

EXERCISES: dict[str, Exercise] = {
    "ramp": SameOutput(constructions.unit(3, -6), units=1),
    "shifted": SameOutput(Network([(_V, [-1, 1]), ([[1, 1]], [0])]), units=2),
    "identity": SameOutput(Network([([[1]], [0])]), units=2),
    "square": SameClass(constructions.polygon(4, 1), units=4, inputs=2),
    "bump": SameOutput(Network([([[1]] * 3, [1, 0, -1]), ([[1, -2, 1]], [0])]), units=3),
    "round": NearCircle(0.04, units=8),
    "maximum": SameOutput(_MAXIMUM, units=3, inputs=2),
    "zigzag": SameOutput(_ZIGZAG, units=6, span=(0, 1)),
    "step": SameWeights(Network([([[0.6]], [-0.2]), ([[0.6]], [-0.2])]), units=1),
    "revive": GoodStart(units=2),
    "tame": NearCircle(1, units=64),
    "chain": SigmoidChain(units=9),
    "leaky": SameOutput(Network([(_V, [0, 0]), ([[1, -0.1]], [0])]), units=2),
    "bowtie": SameClass(_BOWTIE, units=4, inputs=2),
    "stencil": ZeroOrOne(10, units=0, inputs=64),
}


def verdict(name: str, net: object) -> Verdict:
    """Judge an answer. The result has `correct`, a sentence `text`, and an SVG `picture` or None.

    The picture shows the answer over the target. In a notebook the verdict shows itself.

    >>> from relusite.constructions import tent
    >>> found = verdict("zigzag", tent(3))
    >>> found.correct, found.picture[:4]
    (False, '<svg')
    """
    if name not in EXERCISES:
        raise ValueError(f"there is no exercise {name!r}; choose from {', '.join(EXERCISES)}")
    return EXERCISES[name].verdict(net)


def check(name: str, net: Network | None) -> str:
    """Return "Correct.", or a sentence that says where `net` fails the named exercise.

    An answer must be right on the whole line or plane, unless the exercise names a range.
    A gap counts as rounding up to 10⁻⁹, plus 10⁻¹² of the point's distance from 0. A class on
    the target's boundary itself is not judged.

    >>> from relusite.constructions import unit
    >>> check("ramp", unit(3, -6))
    'Correct.'
    >>> check("ramp", unit(1, -2))
    'At x = 3 your network gives 1, and it should give 3.'
    """
    found = verdict(name, net)
    return "Correct." if found.correct else found.text

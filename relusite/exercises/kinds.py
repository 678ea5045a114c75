"""The kinds of exercise. Each says what shape an answer may have, and how to judge it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from relusite import constructions, datasets, digits
from relusite.arrays import Array
from relusite.drawing.framing import round_up, tick_labels
from relusite.drawing.outlines import outline
from relusite.drawing.words import counted
from relusite.exercises import compare, overlays
from relusite.experiments import dead_units
from relusite.formula import number
from relusite.geometry.circle import BOX, circle_error
from relusite.geometry.plane import regions
from relusite.network import Network
from relusite.training import Run, train


@dataclass(frozen=True)
class Verdict:
    """Whether an answer is right, a sentence that says so or says why not, and an SVG.

    If the answer was trained before it was judged, the picture shows the network `trained`.
    """

    correct: bool
    text: str
    picture: str | None = field(default=None, repr=False)
    trained: Network | None = field(default=None, repr=False)

    def _repr_svg_(self) -> str | None:
        return self.picture


@dataclass(frozen=True, kw_only=True)
class Exercise(ABC):
    """An answer has so many `inputs` and `outputs`, and at most so many hidden `units`."""

    units: int
    inputs: int = 1
    outputs: int = 1

    def verdict(self, net: object) -> Verdict:
        """Judge an answer, whatever the reader gave the name `net`."""
        if not isinstance(net, Network):
            return Verdict(False, _not_a_network(net))
        if misfit := self.misfit(net):
            return Verdict(False, misfit)
        try:
            with np.errstate(all="ignore"):
                return self.judge(net)
        except (ValueError, OverflowError) as error:
            return Verdict(False, f"Your network could not be checked: {error}.")

    def misfit(self, net: Network) -> str:
        """Say why a network of this shape cannot be an answer, or return "" if it can."""
        if (net.inputs, net.outputs) != (self.inputs, self.outputs):
            needs = f"{counted(self.inputs, 'input')} and {counted(self.outputs, 'output')}"
            return f"The network needs {needs}; yours is {net}."
        if net.hidden_units > self.units:
            return (
                f"Use at most {counted(self.units, 'hidden unit')}; yours has {net.hidden_units}."
            )
        return self.wrong_activations([each.name for each in net.activations])

    def wrong_activations(self, names: list[str]) -> str:
        if set(names[:-1]) - {"relu"}:
            return "Use ReLU in every hidden layer."
        return "" if names[-1] in ("relu", "identity") else "Give the output ReLU or no activation."

    @abstractmethod
    def judge(self, net: Network) -> Verdict:
        """Judge a network that fits. `overlays` has pictures for the verdict."""


@dataclass(frozen=True)
class SameOutput(Exercise):
    """Give the output of `target`: everywhere, or for a `span` of x."""

    target: Network
    span: tuple[float, float] | None = None

    def judge(self, net: Network) -> Verdict:
        box = np.array([self.span or (-3, 3)] if self.inputs == 1 else BOX, dtype=float)
        miss = partial(self.miss, net)
        point = compare.worst_point([net, self.target], miss, box, beyond=not self.span)
        if point is not None and not self.span and box.max() < np.abs(point).max() < 1e12:
            box = np.sign(box) * round_up(1.1 * np.abs(point).max())
        picture = self.draw(net, box, point)
        within = " for x from {} to {}".format(*tick_labels(self.span)) if self.span else ""
        if point is None:
            return Verdict(True, f"Correct{within}.", picture)
        got, wanted = self.answers(net, point)
        text = f"At {_place(point)} your network gives {got}, and it should give {wanted}."
        if within:
            text += f" It must match{within}."
        return Verdict(False, text, picture)

    def miss(self, net: Network, points: Array) -> Array:
        """Return how wrong the answer is at each point, or 0 where that may be rounding."""
        gaps = np.abs(net(points) - self.target(points))[:, 0]
        return np.where(np.isfinite(gaps) & (gaps > compare.rounding(points)), gaps, 0)

    def answers(self, net: Network, point: Array) -> tuple[str, str]:
        """Return what the answer gives at the point, and what it should give."""
        return _apart(net([point]).item(), self.target([point]).item())

    def draw(self, net: Network, box: Array, point: Array | None) -> str:
        if self.inputs == 1:
            return overlays.graphs(net, self.target, box[0], point is not None, point)
        cells = compare.cells([net, self.target], box)
        wrong = [corners for corners in cells if self.miss(net, corners).any()]
        return overlays.heights(net, self.target, box, wrong, point)


@dataclass(frozen=True)
class SameClass(SameOutput):
    """Give the class of `target`, which has two inputs and one output, on the whole plane."""

    def miss(self, net: Network, points: Array) -> Array:
        """A point is surely wrong if the points a rounding error away are wrong in the same way."""
        around = [points + np.outer(compare.rounding(points), step) for step in _AROUND]
        leads = [net.classify(each) - self.target.classify(each) for each in around]
        surely_wrong = np.abs(sum(leads)) == len(around)
        return (surely_wrong & np.isfinite(net(points)[:, 0])).astype(float)

    def answers(self, net: Network, point: Array) -> tuple[str, str]:
        got = net.classify([point]).item()
        return f"class {got}", f"class {1 - got}"

    def draw(self, net: Network, box: Array, point: Array | None) -> str:
        inside = outline(regions(self.target, box).class_polygons()[0])
        return overlays.classes(net, inside, box, point is not None, point)


@dataclass(frozen=True)
class SameWeights(SameOutput):
    """Give the very weights and biases of `target`. The same graph is not enough."""

    def judge(self, net: Network) -> Verdict:
        found = super().judge(net)
        if not found.correct:
            return found
        same_graph = "Your network has the right graph, but the exercise asks for the numbers."
        if net.sizes != self.target.sizes:
            return Verdict(False, f"{same_graph} Keep the shape {self.target}.", found.picture)
        for k, (own, wanted) in enumerate(zip(net.layers, self.target.layers), start=1):
            if not all(np.allclose(a, b, rtol=0, atol=1e-9) for a, b in zip(own, wanted)):
                return Verdict(False, f"{same_graph} Look again at layer {k}.", found.picture)
        return found


@dataclass(frozen=True)
class Classify(Exercise):
    """Give each of the `points` its class, with at most `allowed` mistakes.

    The `classes` count from 0. Two classes take one output, and more take one output each.

    >>> corners = Classify([[0, 0], [1, 0], [1, 1]], [0, 0, 1], units=0)
    >>> corners.verdict(Network([([[1, 0]], [-0.5])])).text
    'Your network gets 1 of the 3 points wrong. At (1, 0) it gives class 1, and should give 0.'
    """

    points: ArrayLike
    classes: ArrayLike
    allowed: int = 0
    inputs: int = field(init=False)
    outputs: int = field(init=False)

    def __post_init__(self) -> None:
        points, classes = np.asarray(self.points, dtype=float), np.asarray(self.classes)
        if classes.ndim != 1 or len(points) != len(classes) or not len(classes):
            raise ValueError("give some points, and one class for each")
        if classes.dtype.kind not in "biu" or classes.min() < 0:
            raise ValueError("the classes must be whole numbers that count from 0")
        highest = int(classes.max())
        object.__setattr__(self, "inputs", points[0].size)
        object.__setattr__(self, "outputs", highest + 1 if highest > 1 else 1)

    def judge(self, net: Network) -> Verdict:
        points = np.asarray(self.points, dtype=float).reshape(-1, self.inputs)
        classes = np.asarray(self.classes, dtype=int)
        found = _count_mistakes(net, points, classes, self.allowed, "points")
        if found.correct or self.inputs > 2:
            return found
        given = net.classify(points)
        first = np.argmax(given != classes)
        place = _place(points[first])
        example = f"At {place} it gives class {given[first]}, and should give {classes[first]}."
        return Verdict(False, f"{found.text} {example}", found.picture)


@dataclass(frozen=True)
class NearCircle(Exercise):
    """Get `circle_error` below `allowed`."""

    allowed: float
    inputs: int = field(default=2, kw_only=True)

    def judge(self, net: Network) -> Verdict:
        error, angles = circle_error(net), np.linspace(0, 2 * np.pi, 180, endpoint=False)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        picture = overlays.classes(net, [circle], np.array(BOX), wrong=True)
        shown, allowed = _apart(error, self.allowed, 4)
        area = f"wrong on an area of {shown}, for x and y from −2 to 2"
        if error < self.allowed:
            return Verdict(True, f"Correct. It is {area}.", picture)
        side = np.linspace(-2, 2, 81)
        grid = np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)
        cause = _why_one_class(net, grid)
        return Verdict(False, f"Your network is {area}.{cause} Get below {allowed}.", picture)


class GoodStart(Exercise):
    """Give starting weights from which the training of lesson 8 fits |x|."""

    def misfit(self, net: Network) -> str:
        if net.layers[-1][0].any():
            return (
                super().misfit(net) or "Leave the output's weights at 0: training must find them."
            )
        return super().misfit(net)

    def judge(self, net: Network) -> Verdict:
        x, targets = datasets.curve(np.abs, 41)
        run = train(net, x, targets, optimizer="gd", rate=0.15, every=1000)
        loss, allowed = _apart(run.losses[-1], 0.001, 2)
        stuck, dead = bool(run.losses[-1] >= 0.001), dead_units(run.network, x)
        note = "After 1,000 steps of training."
        picture = overlays.graphs(
            run.network, constructions.absolute(), x[[0, -1], 0], stuck, note=note
        )
        result = f"trains to a loss of {loss}, for x from −1 to 1"
        if not stuck:
            return Verdict(True, f"Correct. It {result}.", picture, run.network)
        cause = f" It has {counted(dead, 'dead unit')}." if dead else ""
        text = f"Your network {result}.{cause} Get below {allowed}."
        return Verdict(False, text, picture, run.network)


class SigmoidChain(Exercise):
    """Give a row of sigmoid units the slope 1 at x = 0, to within a hundredth."""

    def wrong_activations(self, names: list[str]) -> str:
        count = self.units + 1
        return "" if names == ["sigmoid"] * count else f"Keep {count} sigmoid units in a row."

    def judge(self, net: Network) -> Verdict:
        slope = 1.0
        for (weights, _), (sums, _) in zip(net.layers, net.trace([0])):
            slope *= (weights * net.activations[0].derivative(sums)).item()
        wrong, line = not abs(slope - 1) <= 0.01, Network([([[1]], net([0])[0])])
        note = "Only the slope at x = 0 must match."
        picture = overlays.graphs(net, line, np.array([-0.5, 0.5]), wrong, note=note)
        text = f"At x = 0 your network has the slope {number(slope)}, and it should have 1."
        return Verdict(not wrong, text if wrong else "Correct. The slope at x = 0 is 1.", picture)


@dataclass(frozen=True)
class ZeroOrOne(Exercise):
    """Tell the handwritten 0s from the 1s, with at most `allowed` mistakes."""

    allowed: int

    def judge(self, net: Network) -> Verdict:
        pixels, written = digits.load()
        chosen = written < 2
        return _count_mistakes(net, pixels[chosen] / 16, written[chosen], self.allowed, "pictures")


_AROUND = [(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)]


def _not_a_network(net: object) -> str:
    """Tell a reader whose `net` is missing, or is something else, what to write."""
    write = "Write net = Network([(weights, biases), …]), with one pair for each layer."
    if net is None:
        return f"Give the name net to your Network. {write}"
    if isinstance(net, Run):
        return "Your net is a whole training run. Write .network after it, to take its network."
    if callable(net):
        return f"Your net is a function, and Check needs to see its weights. {write}"
    return f"Your net is of the type {type(net).__name__}, and not a Network. {write}"


def _count_mistakes(
    net: Network, points: Array, classes: Array, allowed: int, things: str
) -> Verdict:
    wrong = net.classify(points) != classes
    picture = None
    if net.inputs == 2:
        picture = overlays.points(net, points, classes, wrong)
    elif net.outputs == 1:
        picture = overlays.scores(net(points)[:, 0], classes, wrong)
    result = f"gets {wrong.sum()} of the {len(wrong)} {things} wrong"
    if wrong.sum() <= allowed:
        return Verdict(True, f"Correct. It {result}.", picture)
    goal = f" Get down to {allowed}." if allowed else ""
    return Verdict(False, f"Your network {result}.{_why_one_class(net, points)}{goal}", picture)


def _why_one_class(net: Network, points: Array) -> str:
    """Explain a network that gives all the points one class. Return "" for any other."""
    given = np.unique(net.classify(points))
    if len(given) > 1:
        return ""
    text = f" It gives class {given[0]} everywhere"
    if net.outputs > 1:
        return f"{text}, since that score is always the highest."
    text += f", since its output is {'always' if given[0] else 'never'} above 0."
    if net.inputs != 2 or len(net.layers) != 2:
        return text
    share_on = (net.trace(points)[0].sums > 0).mean(axis=0)
    working = int((share_on > 0.01).sum())
    if working < net.hidden_units:
        verb = "is" if net.hidden_units - working == 1 else "are"
        text += f" Of its units, {net.hidden_units - working} {verb} dead: off nearly everywhere."
    if working < 3:
        text += f" Enclosing an area takes three working units, and it has {working}."
    return text


def _place(point: Array) -> str:
    return ("x = {}" if len(point) == 1 else "({}, {})").format(*tick_labels(point))


def _apart(first: float, second: float, least: int = 7) -> tuple[str, str]:
    """Write two numbers with enough digits to tell them apart, and without rounding's dust."""
    for count in range(least, 18):
        one, other = (number(round(float(value), 13), count) for value in (first, second))
        if one != other:
            break
    return one, other

"""A state as the text of a share link. docs/reference/formats.md describes the format."""

import base64
import json
import zlib
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from docs.plugins.playground import opening
from docs.plugins.playground.data import Data
from docs.plugins.playground.recording import MAX_HISTORY, Hyperparameters, Recording, Snapshot
from docs.plugins.playground.state import MAX_BYTES, State
from relusite import arrays
from relusite.network import Network
from relusite.training import Checkpoint

VERSION = "3"
MAX_STEPS = 10**9  # over a month of training
UNTITLED = "Shared link"


def fragment(
    net: Network,
    points: ArrayLike = (),
    targets: ArrayLike = (),
    *,
    box: ArrayLike | None = None,
    title: str = "",
) -> str:
    """Return the end of a link that opens `net`. A `ValueError` says why the playground cannot.

    `box` is the range of the picture's two axes. By default it fits the points or the network.

    >>> from relusite.constructions import absolute
    >>> fragment(absolute())[:9]
    '#state=3.'
    """
    return "#state=" + encode(opening.new_state(net, title or UNTITLED, points, targets, box))


def encode(state: State) -> str:
    """Return the part of the link after `#state=`.

    >>> from docs.plugins.playground.presets import preset
    >>> decode(encode(preset("XOR"))).data.targets
    array([0., 1., 1., 0.])
    """
    data, run = state.data, state.run
    record = {
        "title": state.title,
        "points": data.points,
        "targets": data.targets,
        "box": data.home,
        "labels": data.labels,
        "axes": data.axes,
        "dates": data.dates,
        "noise": data.noise,
        "split": data.seed,
        "seed": state.seed,
        "random": state.random,
        "hyperparameters": state.hyperparameters,
        "step": run.now.step,
        "snapshots": [
            [step, json.loads(net.to_json()), adam] for step, net, adam in run.essentials()
        ],
        "schedule": run.schedule,
        "history": run.history,
    }
    raw = json.dumps(record, separators=(",", ":"), default=np.ndarray.tolist).encode()
    return f"{VERSION}.{base64.urlsafe_b64encode(zlib.compress(raw)).decode().rstrip('=')}"


def decode(text: str) -> State:
    """Return the state that a link of any version holds.

    >>> decode("4.eJw")
    Traceback (most recent call last):
    ValueError: this link has format version 4, which this site cannot read
    """
    version, dot, body = text.partition(".")
    if dot and version.isdecimal() and version not in ("1", "2", VERSION):
        raise ValueError(f"this link has format version {version[:9]}, which this site cannot read")
    try:
        unpacker = zlib.decompressobj()
        raw = unpacker.decompress(base64.urlsafe_b64decode(body + "=="), MAX_BYTES)
        if not version.isdecimal() or not unpacker.eof:  # reaching the end checks the checksum
            raise ValueError("it is cut short, or too large")
        record = json.loads(raw)
        if version == "1":
            record = _from_version_1(record)
        return _state(record if version == VERSION else _from_version_2(record))
    except ValueError as error:
        raise ValueError(f"this link is damaged: {error}") from None
    except zlib.error, LookupError, TypeError, OverflowError, RecursionError:
        raise ValueError("this link is damaged: part of it is missing or has changed") from None


def _from_version_1(old: dict[str, Any]) -> dict[str, Any]:
    """Return the record as version 2 has it."""
    moments = {0: old["start"], old["steps"]: old["net"]}
    classifies = len(old["net"]["layers"][0]["weights"][0]) == 2
    return old | {
        "title": UNTITLED,
        "labels": old["labels"] if classifies else [],
        "axes": ["x", "y"],
        "split": old["seed"],
        "random": False,
        "pace": [old["rate"], 0],
        "step": old["steps"],
        "moments": [[step, net, None] for step, net in moments.items()],
        "paces": [[0, [old["rate"], 0]]] if old["steps"] else [],
    }


def _from_version_2(old: dict[str, Any]) -> dict[str, Any]:
    """Return the record as version 3 has it."""
    return old | {
        "dates": [],
        "hyperparameters": old["pace"],
        "snapshots": old["moments"],
        "schedule": old["paces"],
    }


def _state(record: dict[str, Any]) -> State:
    run = _recording(record)
    data = Data(
        opening.rows(record["points"], run.now.net.inputs, "the points"),
        opening.rows(record["targets"], 1, "the targets")[:, 0],
        arrays.rows(record["box"], 2, "the box"),
        tuple(map(str, record["labels"])),
        tuple(map(str, record["axes"])),
        float(record["noise"]),
        record["split"],
        tuple(map(bool, record["dates"])),
    )
    title, random = str(record["title"]), bool(record["random"])
    hyperparameters = _hyperparameters(record["hyperparameters"])
    return State(title, data, run, hyperparameters, record["seed"], random)


def _recording(record: dict[str, Any]) -> Recording:
    snapshots = tuple(_snapshot(*each) for each in record["snapshots"])
    schedule = tuple((_step(step), _hyperparameters(pair)) for step, pair in record["schedule"])
    history = arrays.finite(record["history"] or np.empty((0, 2)), "the history")
    steps = [each.step for each in snapshots]
    fits = [
        steps[0] == 0 and all(a < b for a, b in pairwise(steps)) and record["step"] in steps,
        len({(each.net.sizes, each.net.activations) for each in snapshots}) == 1,
        all(a[0] < b[0] for a, b in pairwise(schedule)),
        history.shape[1:] in [(2,), (3,)] and len(history) <= MAX_HISTORY,
    ]
    if not all(fits) or (np.diff([0, *history[:, 0], steps[-1]]) < 0).any():
        raise ValueError("its parts do not fit together")
    now = snapshots[steps.index(record["step"])]
    return Recording(now, snapshots, schedule, tuple(map(tuple, history.tolist())))


def _snapshot(step: int, saved: dict[str, Any], adam: list[Any] | None) -> Snapshot:
    net = Network.from_json(json.dumps(saved))
    if adam is None:
        return Snapshot(_step(step), net)
    size = sum(weights.size + len(biases) for weights, biases in net.layers)
    values, mean, square = arrays.rows(adam[1:], size, "Adam's numbers")
    if (square < 0).any():
        raise ValueError("one of Adam's squares is negative")
    return Snapshot(_step(step), net, Checkpoint(_step(adam[0]), values, mean, square))


def _hyperparameters(pair: list[float]) -> Hyperparameters:
    rate, decay = pair
    return Hyperparameters(float(rate), float(decay)).checked()


def _step(value: int) -> int:
    if (step := arrays.count(value, 0, "the step")) > MAX_STEPS:
        raise ValueError("its run is too long")
    return step

"""A state as the text of a share link. docs/reference/formats.md describes the format."""

import base64
import json
import zlib

import numpy as np
from numpy.typing import ArrayLike

from relusite import arrays
from relusite.interactive.playground.state import MAX_BYTES, MAX_HISTORY, State
from relusite.network import Network

VERSION = "1"


def fragment(
    net: Network,
    points: ArrayLike = (),
    targets: ArrayLike = (),
    *,
    box: ArrayLike | None = None,
    title: str = "",
) -> str:
    """Return the end of a link that opens `net`. A `ValueError` says why the playground cannot.

    >>> from relusite.constructions import absolute
    >>> fragment(absolute())[:7]
    '#state='
    """
    if net.activations[-1].leak != 1:  # the output's activation becomes one more layer
        last = np.eye(net.outputs), np.zeros(net.outputs)
        net = Network([*net.layers, last], activation=net.activations)
    rows = np.reshape(np.asarray(points, float), (-1, net.inputs))
    limits = np.array([[-2.0, 2.0]] * 2 if box is None else box, float)
    return "#state=" + encode(State(net, net, rows, np.ravel(targets), limits))


def encode(state: State) -> str:
    """Return the part of the link after `#state=`.

    >>> from relusite.interactive.playground.presets import PRESETS
    >>> decode(encode(PRESETS["XOR (lesson 6)"]())).targets
    array([0., 1., 1., 0.])
    """
    data = {
        "net": json.loads(state.net.to_json()),
        "start": json.loads(state.start.to_json()),
        **{name: getattr(state, name).tolist() for name in ("points", "targets", "box")},
        **{
            name: getattr(state, name)
            for name in ("labels", "noise", "rate", "seed", "steps", "history")
        },
    }
    packed = zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 9)
    return f"{VERSION}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"


def decode(text: str) -> State:
    version, dot, body = text.partition(".")
    if dot and version.isdecimal() and version != VERSION:
        raise ValueError(f"this link has format version {version[:9]}, which this site cannot read")
    try:
        unpacker = zlib.decompressobj()
        raw = unpacker.decompress(base64.urlsafe_b64decode(body + "=="), MAX_BYTES)
        if version != VERSION or not unpacker.eof:  # reaching the end checks the checksum
            raise ValueError("it is cut short, or too large")
        return _state(json.loads(raw))
    except ValueError as error:
        raise ValueError(f"this link is damaged: {error}") from None
    except (zlib.error, KeyError, TypeError, OverflowError, RecursionError):
        raise ValueError("this link is damaged: part of it is missing or has changed") from None


def _state(data: dict) -> State:
    net, start = (Network.from_json(json.dumps(data[name])) for name in ("net", "start"))
    points = arrays.rows(data["points"] or np.empty((0, net.inputs)), net.inputs, "the points")
    targets = arrays.rows(data["targets"], 1, "the targets")[:, 0]
    box = arrays.rows(data["box"], 2, "the box")
    history = arrays.finite(data["history"] or np.empty((0, 2)), "the history")
    labels = tuple(map(str, data["labels"]))
    fits = [
        (start.sizes, start.activations) == (net.sizes, net.activations),
        net.activations[-1].leak == 1,
        len(points) == len(targets) and (net.inputs == 1 or np.isin(targets, [0, 1]).all()),
        len(box) == len(labels) == 2 and (box[:, 0] < box[:, 1]).all(),
        history.shape[1:] in [(2,), (3,)] and len(history) <= MAX_HISTORY,
    ]
    if not all(fits):
        raise ValueError("its parts do not fit together")
    steps, rows = arrays.count(data["steps"], 0, "the step"), tuple(map(tuple, history.tolist()))
    settings = float(data["noise"]), float(data["rate"]), data["seed"]
    return State(net, start, points, targets, box, labels, *settings, steps, rows)

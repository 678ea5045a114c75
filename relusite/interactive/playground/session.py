"""What the playground does for each thing that a reader does."""

import base64
from dataclasses import replace
from typing import Any

import numpy as np

from relusite import arrays
from relusite.interactive.playground import edits, links, point_file, scene
from relusite.interactive.playground.presets import PRESETS
from relusite.interactive.playground.state import MAX_BYTES, MAX_HISTORY, State
from relusite.network import Network
from relusite.training import Trainer

MAX_UNDO = 50


class Session:
    """Each `do_` method returns the next state. It counts only once it has been drawn too,
    so an action that fails leaves the reader's work as it was.

    >>> session = Session()
    >>> session.act("step", count=5)["steps"]
    5
    >>> session.act("link", text="1.nonsense")
    {'error': 'This link is damaged: part of it is missing or has changed.'}
    """

    def __init__(self) -> None:
        self.state = next(iter(PRESETS.values()))()
        self.past: list[State] = []
        self.trainer: Trainer | None = None

    def act(self, action: str, continues: bool = False, **details: Any) -> dict[str, Any]:
        """Return what to draw next. An action that `continues` another is undone with it."""
        if action == "export":
            state = self.state
            return {
                "link": links.encode(state),
                "json": state.net.to_json(),
                "python": _code(state.net),
            }
        try:
            with np.errstate(all="ignore"):
                state = getattr(self, f"do_{action}")(**details)
                picture = scene.network(state)
                if action not in ("step", "drag") or not continues:
                    picture |= scene.setting(state)
        except ValueError as error:
            if action == "step":
                self.trainer = None
            return {"error": f"{str(error)[0].upper()}{str(error)[1:]}."}
        if action == "undo":
            self.past = self.past[:-1]
        elif action != "show" and not continues:
            self.past = [*self.past, self.state][-MAX_UNDO:]
        if action not in ("step", "show", "rate"):
            self.trainer = None
        self.state = state
        return picture | {"canUndo": bool(self.past)}

    def do_show(self) -> State:
        return self.state

    def do_undo(self) -> State:
        return self.past[-1] if self.past else self.state

    def do_preset(self, name: str) -> State:
        return PRESETS[name]()

    def do_link(self, text: str) -> State:
        return links.decode(text)

    def do_step(self, count: int) -> State:
        state = self.state
        self.trainer = trainer = self.trainer or state.trainer()
        history = state.history or ((state.steps, *state.losses(trainer)),)
        if len(history) == MAX_HISTORY:  # thin it out to evenly spaced steps
            steps = np.array([row[0] for row in history])
            marks = steps.searchsorted(np.linspace(0, steps[-1], MAX_HISTORY // 2))
            history = tuple(history[k] for k in np.unique(marks))
        trainer.rate = state.rate
        trainer.step(count)
        step, net = state.steps + count, state.from_unit(trainer.network())
        return replace(
            state, net=net, steps=step, history=(*history, (step, *state.losses(trainer)))
        )

    def do_rewind(self) -> State:
        return self.state.restarted(self.state.start)

    def do_rate(self, value: float) -> State:
        return replace(self.state, rate=_number(value, "the learning rate"))

    def do_noise(self, value: float) -> State:
        return self.state.restarted(noise=_number(value, "the noise"))

    def do_seed(self, value: int) -> State:
        state = replace(self.state, seed=value)
        layers = state.random(state.net.sizes).layers
        return state.restarted(state.from_unit(state.net.with_layers(layers)))

    def do_weight(self, layer: int, unit: int, source: int, value: float) -> State:
        return self.state.restarted(
            edits.with_weight(
                self.state.net, layer, unit, source, _number(value, "a weight or bias")
            )
        )

    def do_units(self, layer: int, change: int) -> State:
        return self._edited(edits.with_units, layer, change, self.state.random)

    def do_layers(self, change: int) -> State:
        return self._edited(edits.with_layers, change, self.state.random)

    def do_drag(self, unit: int, to: list[float], about: list[float] | None = None) -> State:
        pivot = None if about is None else scene.from_screen(about)
        return self._edited(edits.dragged, unit, scene.from_screen(to), pivot)

    def do_nudge(self, unit: int, move: int = 0, turn: int = 0) -> State:
        return self._edited(edits.nudged, unit, move, turn)

    def do_click(self, at: list[float], label: int) -> State:
        centre, scale = self.state.frame
        x, y = centre + scale * scene.from_screen(at).round(3)
        return self.do_point(x, y, label)

    def do_point(self, x: float, y: float, label: int) -> State:
        state, new = self.state, np.array([_number(x, "x"), _number(y, "y")])
        box = np.column_stack([np.minimum(state.box[:, 0], new), np.maximum(state.box[:, 1], new)])
        points = np.vstack([state.points, new[: state.net.inputs]])
        targets = np.append(state.targets, label if state.classifies else new[1])
        return state.restarted(points=points, targets=targets, box=box)

    def do_clear(self) -> State:
        return self.state.restarted(points=self.state.points[:0], targets=self.state.targets[:0])

    def do_points_file(self, content: str) -> State:
        points, targets, labels = point_file.read(_file(content))
        shown = np.column_stack([points, targets])[:, :2]
        low, high = shown.min(axis=0), shown.max(axis=0)
        margin = np.where(high > low, (high - low) / 8, np.maximum(np.abs(low) / 8, 1))
        box = np.column_stack([low - margin, high + margin])
        old = self.state
        net = old.to_unit(old.net)  # the same picture, over the new box
        if net.inputs != points.shape[1]:
            net = old.random((points.shape[1], *net.sizes[1:]))
        state = old.restarted(
            net, points=points, targets=targets, box=box, labels=labels, noise=0.0
        )
        return state.restarted(state.from_unit(net))

    def do_network_file(self, content: str) -> State:
        net = Network.from_json(_file(content))
        if net.activations[-1].leak != 1:  # the output's activation becomes one more layer
            last = np.eye(net.outputs), np.zeros(net.outputs)
            net = Network([*net.layers, last], activation=net.activations)
        state = self.state
        if net.inputs != state.net.inputs:  # the points cannot stay, but Undo brings them back
            empty = np.empty((0, net.inputs))
            return State(net, net, empty, np.empty(0), np.array([[-2.0, 2.0]] * 2))
        return state.restarted(net)

    def _edited(self, edit: Any, *arguments: Any) -> State:
        state = self.state
        return state.restarted(state.from_unit(edit(state.to_unit(state.net), *arguments)))


def _number(value: Any, name: str) -> float:
    if value is None:
        raise ValueError(f"{name} must be a number")
    return float(arrays.finite(value, name))


def _file(content: str) -> bytes:
    data = base64.b64decode(content)
    if len(data) > MAX_BYTES:
        raise ValueError(f"the file is larger than the limit of {MAX_BYTES // 10**6} MB")
    return data


def _code(net: Network) -> str:
    """Return Python that builds the network."""
    layers = "".join(f"    ({w.tolist()}, {b.tolist()}),\n" for w, b in net.layers)
    kinds = [
        f"leaky_relu({each.leak})" if each.name == "leaky_relu" else repr(each.name)
        for each in net.activations[:-1]
    ]
    if set(kinds) <= {"'relu'"}:
        return f"from relusite import Network\n\nnet = Network([\n{layers}])\n"
    option = f"activation=[{', '.join(kinds)}]"
    return f"from relusite import Network, leaky_relu\n\nnet = Network([\n{layers}], {option})\n"

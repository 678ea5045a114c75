"""Answers the page's requests, and keeps the states that Undo and Redo go to."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from docs.plugins.playground import actions, links, main_plot, opening, readouts
from docs.plugins.playground.diagram import diagram
from docs.plugins.playground.exports import EXPORTS
from docs.plugins.playground.presets import preset
from docs.plugins.playground.state import MAX_BYTES, State
from relusite.network import Network

MAX_UNDO = 100

Reply = dict[str, Any]


@dataclass(frozen=True)
class UndoStack:
    """A state, with those before and after it. `gesture` names what the reader last did."""

    state: State = field(default_factory=preset)
    past: tuple[State, ...] = ()
    future: tuple[State, ...] = ()
    gesture: str | None = None

    def then(self, state: State, gesture: str | None) -> UndoStack:
        """Go on to `state`. All the changes of one gesture are undone together."""
        past = self.past if self.within(gesture) else (*self.past, self.state)[-MAX_UNDO:]
        return UndoStack(state, past, (), gesture)

    def within(self, gesture: str | None) -> bool:
        return gesture is not None and gesture == self.gesture

    def undone(self) -> UndoStack:
        if not self.past:
            return self
        return UndoStack(self.past[-1], self.past[:-1], (self.state, *self.future))

    def redone(self) -> UndoStack:
        if not self.future:
            return self
        return UndoStack(self.future[0], (*self.past, self.state), self.future[1:])


class Session:
    """A change counts only once it has been drawn, so one that fails leaves the work as it was.

    >>> session = Session()
    >>> session.act("train", count=5)["progress"]["step"]
    5
    >>> session.act("link", text="1.nonsense")
    {'error': 'This link is damaged: part of it is missing or has changed.'}
    """

    def __init__(self) -> None:
        self.stack = UndoStack()
        self.shown: State | None = None  # the state that the page has last been sent
        self.shown_as_sketch = False
        self.details_are_behind = False

    @property
    def state(self) -> State:
        return self.stack.state

    def act(
        self,
        action: str,
        gesture: str | None = None,
        view: dict[str, Any] | None = None,
        save: bool = False,
        goes_on: bool = False,
        brief: bool = False,
        sketch: bool = False,
        **details: Any,
    ) -> Reply:
        """Return what to draw next. `view` goes to `extras`, and `save` asks for a link.

        A slow device can ask for less while it trains. A `brief` reply leaves out the diagram and
        the losses, which the next full reply then has. A `sketch` has a sampled picture.

        A page that `goes_on` from earlier work is told if this is a new session, which has none.
        """
        if goes_on and not self.shown:
            return {"blank": True}
        try:
            with np.errstate(all="ignore"):
                stack, reply = self._next(action, gesture, details)
                state = stack.state
                reply |= changed_parts(state, self.shown)
                if "step" in reply or sketch != self.shown_as_sketch:
                    reply["shapes"] = main_plot.shapes(state.net, state.data, sketch)
                details_are_due = "step" in reply or self.details_are_behind
                if details_are_due and not brief:
                    reply["progress"] = readouts.progress(state)
                    reply["diagram"] = diagram(state.net, state.data)
                reply["extras"] = extras(state, **view or {})
                if save:
                    reply["link"] = links.encode(state)
        except (ValueError, ArithmeticError, ConnectionError) as error:
            return {"error": _sentence(str(error))}
        self.stack, self.shown, self.shown_as_sketch = stack, state, sketch
        self.details_are_behind = details_are_due and brief
        return reply | {
            "work": state.work,
            "canUndo": bool(stack.past),
            "canRedo": bool(stack.future),
        }

    def _next(self, action: str, gesture: str | None, details: Reply) -> tuple[UndoStack, Reply]:
        stack, state, new_work = self.stack, self.state, gesture or "work"
        match action:
            case "look":
                return stack, {}
            case "export":
                return stack, {"text": EXPORTS[details["kind"]](state)}
            case "gallery":
                return stack, {"gallery": main_plot.thumbnails()}
            case "undo":
                return stack.undone(), {}
            case "redo":
                return stack.redone(), {}
            case "seek":  # only the view changes, so there is nothing to undo
                return replace(stack, state=actions.seek(state, **details), gesture=None), {}
            case "restore":
                return UndoStack(_from_link(**details)), {}
            case "link":  # on a page that has only just loaded, there is nothing to go back to
                opened = _from_link(**details)
                return stack.then(opened, gesture) if self.shown else UndoStack(opened), {}
            case "preset":
                return stack.then(preset(**details), gesture), {}
            case "network":
                _require_small(len(details["text"]))
                net = Network.from_json(details["text"])
                state, note = opening.with_network(state, net, details["name"])
                return stack.then(replace(state, work=new_work), gesture), {"note": note}
            case "table":
                return self._table(gesture, new_work, **details)
        state = actions.CHANGES[action](state, **details)
        return stack.then(replace(state, work=state.work or new_work), gesture), {}

    def _table(
        self,
        gesture: str | None,
        work: str,
        name: str,
        content: str,
        choice: list[Any] | None = None,
        settings: Reply | None = None,
    ) -> tuple[UndoStack, Reply]:
        """Open a table. Each choice of columns in a gesture starts from the state before it."""
        from docs.plugins.playground import chooser  # most visits never need it

        _require_small(len(content) * 3 // 4)
        stack = self.stack
        base = stack.past[-1] if stack.within(gesture) else stack.state
        preview, data = chooser.choose(content, base, choice, settings or {})
        if data is None:
            return stack, {"table": preview | {"problem": _sentence(preview["problem"])}}
        state, note = opening.with_points(base, data, name)
        if note:
            preview["notes"] = [note, *preview["notes"]]
        return stack.then(replace(state, work=work), gesture), {"table": preview}


def changed_parts(state: State, before: State | None) -> Reply:
    """Return the quickly made parts of the page that may differ from those of the state `before`.

    >>> list(changed_parts(state := preset(), state))
    ['settings']
    """
    net, data = state.net, state.data
    settings = {"title": state.title, "seed": state.seed, "digits": readouts.digits(data)}
    parts: Reply = {"settings": settings | state.hyperparameters._asdict()}
    if not before or data is not before.data:
        parts["points"] = main_plot.points(data)
    if not before or state.run is not before.run:  # new points always start a new run
        parts["lines"] = main_plot.first_layer_lines(net, data)
        parts["step"] = state.run.now.step
    return parts


def extras(
    state: State,
    lit: list[int] | None = None,
    at: list[float] | None = None,
    solid: bool = False,
    equations: bool = False,
) -> Reply:
    """Return what the reader has asked to see: a unit, a place, the 3-D view, the equations."""
    net, data = state.net, state.data
    layers = len(net.layers)
    if not data.labels and net.activations[-1].leak == 1:
        layers -= 1  # a plain value is never off, and nothing happens where it is 0
    exists = lit and lit[0] < layers and lit[1] < net.sizes[lit[0] + 1]
    return {
        "lit": main_plot.off_area(net, data, *lit) if lit and exists else None,
        "probe": readouts.probe(net, data, at) if at else None,
        "solid": main_plot.solid(net, data) if solid and net.inputs == 2 else None,
        "equations": readouts.equations(net, data) if equations else "",
    }


def _from_link(text: str, work: str = "", behind: int = 0) -> State:
    """Return a link's state. If training had gone on since it was made, catch up."""
    state = replace(links.decode(text), work=work)
    return actions.train(state, behind) if behind else state


def _require_small(size: int) -> None:
    if size > MAX_BYTES + 2:  # base64 rounds a size up
        raise ValueError(f"the file is larger than the limit of {MAX_BYTES // 10**6} MB")


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:].removesuffix('.')}."

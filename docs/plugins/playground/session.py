"""Answers the page's requests, and keeps the states that Undo and Redo go to."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from docs.plugins.playground import actions, arrivals, links, scene
from docs.plugins.playground.exports import EXPORTS
from docs.plugins.playground.presets import preset
from docs.plugins.playground.state import MAX_BYTES, State
from relusite.network import Network

MAX_UNDO = 100

Reply = dict[str, Any]


@dataclass(frozen=True)
class Timeline:
    """A state, with those before and after it. `gesture` names what the reader last did."""

    state: State = field(default_factory=preset)
    past: tuple[State, ...] = ()
    future: tuple[State, ...] = ()
    gesture: str | None = None

    def then(self, state: State, gesture: str | None) -> "Timeline":
        """Go on to `state`. All the changes of one gesture are undone together."""
        past = self.past if self.within(gesture) else (*self.past, self.state)[-MAX_UNDO:]
        return Timeline(state, past, (), gesture)

    def within(self, gesture: str | None) -> bool:
        return gesture is not None and gesture == self.gesture

    def undone(self) -> "Timeline":
        if not self.past:
            return self
        return Timeline(self.past[-1], self.past[:-1], (self.state, *self.future))

    def redone(self) -> "Timeline":
        if not self.future:
            return self
        return Timeline(self.future[0], (*self.past, self.state), self.future[1:])


class Session:
    """A change counts only once it has been drawn, so one that fails leaves the work as it was.

    >>> session = Session()
    >>> session.act("train", count=5)["progress"]["step"]
    5
    >>> session.act("link", text="1.nonsense")
    {'error': 'This link is damaged: part of it is missing or has changed.'}
    """

    def __init__(self) -> None:
        self.timeline = Timeline()
        self.shown: State | None = None

    @property
    def state(self) -> State:
        return self.timeline.state

    def act(
        self,
        action: str,
        gesture: str | None = None,
        view: dict[str, Any] | None = None,
        save: bool = False,
        goes_on: bool = False,
        **details: Any,
    ) -> Reply:
        """Return what to draw next. `view` goes to `scene.extras`, and `save` asks for a link.

        A page that `goes_on` from earlier work is told if this is a new session, which has none.
        """
        if goes_on and not self.shown:
            return {"blank": True}
        try:
            with np.errstate(all="ignore"):
                timeline, reply = self._next(action, gesture, details)
                state = timeline.state
                reply |= scene.scene(state, self.shown)
                reply["extras"] = scene.extras(state, **view or {})
                if save:
                    reply["link"] = links.encode(state)
        except (ValueError, ArithmeticError) as error:
            return {"error": _sentence(str(error))}
        self.timeline, self.shown = timeline, state
        return reply | {
            "work": state.work,
            "canUndo": bool(timeline.past),
            "canRedo": bool(timeline.future),
        }

    def _next(self, action: str, gesture: str | None, details: Reply) -> tuple[Timeline, Reply]:
        timeline, state, new_work = self.timeline, self.state, gesture or "work"
        match action:
            case "look":
                return timeline, {}
            case "export":
                return timeline, {"text": EXPORTS[details["kind"]](state)}
            case "gallery":
                return timeline, {"gallery": scene.gallery()}
            case "undo":
                return timeline.undone(), {}
            case "redo":
                return timeline.redone(), {}
            case "seek":  # only the view changes, so there is nothing to undo
                return replace(timeline, state=actions.seek(state, **details), gesture=None), {}
            case "restore":
                return Timeline(_kept(**details)), {}
            case "link":  # on a page that has only just loaded, there is nothing to go back to
                opened = _kept(**details)
                return timeline.then(opened, gesture) if self.shown else Timeline(opened), {}
            case "preset":
                return timeline.then(preset(**details), gesture), {}
            case "network":
                net = Network.from_json(_within_limit(details["text"]))
                state, note = arrivals.with_network(state, net, details["name"])
                return timeline.then(replace(state, work=new_work), gesture), {"note": note}
            case "table":
                return self._table(gesture, new_work, **details)
        state = actions.CHANGES[action](state, **details)
        return timeline.then(replace(state, work=state.work or new_work), gesture), {}

    def _table(
        self, gesture: str | None, work: str, text: str, name: str, **options: Any
    ) -> tuple[Timeline, Reply]:
        """Each choice of columns starts again from the state before the first."""
        from docs.plugins.playground import chooser  # most visits never need it

        timeline = self.timeline
        base = timeline.past[-1] if timeline.within(gesture) else timeline.state
        shown, data = chooser.choose(_within_limit(text), base.data.axes, **options)
        if data is None:
            return timeline, {"table": shown | {"problem": _sentence(shown["problem"])}}
        state, note = arrivals.with_points(base, data, name)
        return timeline.then(replace(state, work=work), gesture), {"table": shown | {"note": note}}


def _kept(text: str, work: str = "", behind: int = 0) -> State:
    """Return a link's state. If training had gone on since it was made, catch up."""
    state = replace(links.decode(text), work=work)
    return actions.train(state, behind) if behind else state


def _within_limit(text: str) -> str:
    if len(text) > MAX_BYTES:
        raise ValueError(f"the file is larger than the limit of {MAX_BYTES // 10**6} MB")
    return text


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:].removesuffix('.')}."

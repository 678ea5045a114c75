"""A figure's sliders. Each rests only on a list of values, which are called its stops."""

import json
from collections.abc import Sequence
from html import escape
from typing import Any

from relusite.formula import number

Control = tuple[str, Sequence[Any], Any]  # a slider's label, its stops, and where it starts


def stop_text(value: Any) -> str:
    """Return a stop as the reader sees it, and as a link names it.

    >>> stop_text(-0.1 * 3), stop_text(1500), stop_text("ReLU")
    ('−0.3', '1500', 'ReLU')
    """
    return value if isinstance(value, str) else number(round(value, 12), 3)


def describe(control: Control) -> dict[str, Any]:
    """Check a control, and return its label, the texts of its stops, and the index of its start.

    >>> describe(("Units", [2, 4, 8], 4))
    {'label': 'Units', 'stops': ['2', '4', '8'], 'start': 1}
    """
    if not isinstance(control, tuple) or len(control) != 3 or not isinstance(control[0], str):
        raise TypeError(f"a control is (label, values, first value), not {control!r}")
    label, values, first = control
    stops = [stop_text(value) for value in values]
    if len(stops) < 2 or len(set(stops)) < len(stops):
        raise ValueError(f"{label} needs two or more values that differ within 3 digits: {stops}")
    if stop_text(first) not in stops:
        raise ValueError(f"{label} starts at {first}, which is not one of its values: {stops}")
    return {"label": label, "stops": stops, "start": stops.index(stop_text(first))}


def to_html(label: str, stops: list[str], start: int) -> str:
    """Return a slider. Its value is the index of a stop."""
    listed = escape(json.dumps(stops, separators=(",", ":"), ensure_ascii=False), quote=False)
    listed = listed.replace("'", "&#39;")
    return (
        f'<label><span>{escape(label)}</span><input type="range" max="{len(stops) - 1}" '
        f'value="{start}" data-stops=\'{listed}\' autocomplete="off">'
        f'<b aria-hidden="true">{escape(stops[start])}</b></label>'
    )

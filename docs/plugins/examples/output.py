"""What a reader's code shows: text, and pictures with a link to the playground."""

import io
from collections.abc import Callable
from typing import Any

from docs.plugins.playground.links import fragment
from relusite.geometry.plane import Regions
from relusite.network import Network

MAX_TEXT = 20_000  # characters
MAX_PICTURES = 12

Show = Callable[[dict[str, Any]], object]  # takes each part of the output


class Output(io.TextIOBase):
    """Stands in for `sys.stdout`. It hands each part to `show` at once, so Stop loses nothing.

    >>> print(42, end="", file=Output(print))
    {'text': '42'}
    """

    def __init__(self, show: Show) -> None:
        self.show, self.written, self.pictures = show, 0, 0
        self.shown: list[object] = []

    def write(self, text: str) -> int:
        room = MAX_TEXT - self.written
        self.written += len(text)
        if text and room >= 0:
            cut = "\n… (output cut short)\n" if len(text) > room else ""
            self.show({"text": text[:room] + cut})
        return len(text)

    def display(self, value: object) -> None:
        """Print a value as Python's prompt does, and draw it if it can draw itself."""
        if value is not None:
            self.write(f"{value!r}\n")
            self._draw(value)

    def offer(self, name: str, net: Network) -> None:
        """Link to a network that the code made but did not show. Draw it if nothing else is."""
        if not self.pictures:
            self._draw(net, name)
        elif not any(each is net for each in self.shown) and (address := link(net)):
            self.show({"name": name, "link": address})

    def _draw(self, value: Any, name: str = "") -> None:
        if not hasattr(type(value), "_repr_svg_"):
            return
        if self.pictures == MAX_PICTURES:
            self.write("… (no more pictures are drawn)\n")
        self.pictures += 1
        if self.pictures <= MAX_PICTURES and (svg := value._repr_svg_()):
            self.shown.append(value.network if isinstance(value, Regions) else value)
            self.show({"picture": str(svg), "name": name, "link": link(value)})


def link(value: object) -> str | None:
    """Return the end of the address that opens a network in the playground, if it can.

    >>> link(Network([([[1]], [0])]))[:7], link(Network([([[1, 2, 3]], [0])]))
    ('#state=', None)
    """
    try:
        if isinstance(value, Regions):
            return fragment(value.network, box=value.box)
        return fragment(value) if isinstance(value, Network) else None
    except ValueError:
        return None

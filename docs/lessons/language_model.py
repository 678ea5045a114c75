"""The figures of lesson 14 that show the real model. record_t5.py makes the recording."""

import json
import textwrap
from typing import Any

import numpy as np
from matplotlib.patches import FancyBboxPatch

from docs.lessons.record_t5 import RECORDING, SENTENCES
from docs.plugins.figures.frames import slider
from docs.plugins.figures.panels import panel
from relusite import leaky_relu
from relusite.drawing.palette import CLASSES, FAINT, FILLS, GREY, INK, PAPER, TARGET

T5 = json.loads(RECORDING.read_text("utf-8"))
WIDTH = T5["sizes"][1]  # units in each feed-forward network
# What each recorded translation means. These glosses are model-written.
MEANINGS = {
    "Der kleine Vogel singt im Garten.": "The small bird sings in the garden.",
    "Die kleine Vogelsäule ist in der Nähe des Gartens.": (
        "The small bird-pillar is near the garden."
    ),
    "Die kleine Gruppe ist ein kleines Stück lang und kann sich auf die Seite der …": (
        "The small group is a small piece long and can itself on the side of the …"
    ),
    "Die kleine Säule ist ein Stück lang und breiter Raum und ein Stück …": (
        "The small pillar is a piece long and wide room and a piece …"
    ),
    "Die Säuben sind die häng kleinsten Stücke bieten Kleidung und Kleidung …": (
        "The (no such word) are the hang smallest pieces offer clothing and clothing …"
    ),
    "Was translate zahar …": "What translate sugar … (German, English and Romanian)",
    "Figur …": "Figure … (and then blanks)",
    "scaun scaun scaun Gäste scaun scaun Gäste scaun …": (
        "chair chair chair guests chair chair guests chair … (Romanian and German)"
    ),
    " …": "(nothing but blanks)",
}


def units_on(token: str) -> set[int]:
    return set(T5["on"][T5["tokens"].index(token)])


def block_figure() -> None:
    """Draw one block of a transformer, and where the model's weights are."""
    ax = panel("tall diagram", xlim=(0, 100), ylim=(0, 79))
    ax.set_axis_off()
    arrow = {"arrowstyle": "-|>", "color": INK, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", (14, 7), (14, 72), arrowprops=arrow | {"linewidth": 2.5})
    ax.text(2, 74, "a token's 512 numbers")
    ax.text(2, 2, "to the next block")
    steps = [
        (55, "Attention", "mixes in the other tokens", FILLS[0]),
        (25, "Feed-forward network", "512 → 2,048 ReLUs → 512", FILLS[1]),
    ]
    for y, name, detail, colour in steps:
        ax.plot([14, 66, 66], [y + 13, y + 13, y - 12], color=INK, linewidth=1, zorder=0)
        ax.annotate("", (17.5, y - 12), (66, y - 12), arrowprops=arrow)
        box = FancyBboxPatch((37, y - 6), 58, 12, "round,pad=2", facecolor=colour, linewidth=0)
        ax.add_patch(box)
        ax.text(66, y + 1.5, name, ha="center", fontweight="bold")
        ax.text(66, y - 4.5, detail, ha="center")
        ax.text(40, y + 13, "norm", ha="center", va="center", bbox={"color": PAPER, "pad": 2})
        ax.text(11, y, "skip", ha="right", va="center", color=TARGET)
        ax.plot(14, y - 12, "o", markersize=15, color=PAPER, markeredgecolor=INK, zorder=4)
        ax.plot(14, y - 12, "+", markersize=8, color=INK, zorder=5)

    weights = T5["weights"]
    rest = weights["all"] - weights["feed_forward"] - weights["attention"]
    parts = [
        ("Feed-forward networks", weights["feed_forward"], FILLS[1]),
        ("Attention", weights["attention"], FILLS[0]),
        ("Token table and norms", rest, GREY),
    ]
    ax = panel("strip", title="The weights, in millions", xlim=(0, 29), ylim=(2.6, -0.6))
    ax.set_axis_off()
    for row, (name, count, colour) in enumerate(parts):
        ax.barh(row, count / 1e6, color=colour)
        ax.text(0.5, row, name, va="center")
        ax.text(28.5, row, f"{count / 1e6:.1f}", va="center", ha="right", fontweight="bold")


def bend_figure() -> dict[str, Any]:
    trials = {round(1 - trial["leak"], 3): trial for trial in T5["translations"]}

    def frame(bend: float) -> str:
        leak, text, unchanged = (trials[bend][key] for key in ("leak", "text", "unchanged"))
        ax = panel("small", title="The activation", xlim=(-3, 3), ylim=(-3, 3))
        ax.axhline(0, color=FAINT, linewidth=0.8)
        x = np.array([-3, 0, 3])
        ax.plot(x, leaky_relu(leak)(x), color=INK, linewidth=2.5)

        ax = panel("strip", title=SENTENCES[0], xlim=(0, 1), ylim=(0, 1))
        ax.set_axis_off()
        german = textwrap.fill(text, 40)
        ax.text(0, 0.92, "It writes", color=TARGET, va="top")
        ax.text(0, 0.8, german, va="top", fontsize=12.5, fontweight="bold", color=CLASSES[0])
        ax.text(0, 0.42, "which means", color=TARGET, va="top")
        ax.text(0, 0.3, textwrap.fill(MEANINGS[text], 44), va="top", fontsize=11)
        return (
            f"Leak {leak:g}. It means: {MEANINGS[text]}\n"
            f"Test sentences unchanged: {unchanged} of {len(SENTENCES)}."
        )

    return slider(frame, ("Bend", list(trials), 1))


def leak_table() -> list[list[Any]]:
    rows = [
        [
            number,
            f"{np.mean(block['counts']) / WIDTH:.1%}",
            f"{block['on_sum']:.1f}",
            f"−{-block['off_sum']:.1f}",
            f"{0.01 * block['push']:.0%}",
        ]
        for number, block in enumerate(T5["blocks"], 1)
    ]
    return [["Block", "Units on", "Sum if on", "Sum if off", "Added by a leak of 0.01"], *rows]

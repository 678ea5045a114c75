"""One colour for each idea, in figures and in the playground.

The units and the first two classes have Okabe and Ito's hues, which colour-blind readers can tell
apart. No twenty hues can do that, so each class's markers also have a shape of their own.
"""

# A class's markers on a light and on a dark ground, then its fill on each.
_CLASS_COLOURS = [
    ("#00629e", "#7cc4f5", "#cfe5f5", "#1d4e79"),  # blue
    ("#b85f00", "#ffc670", "#fdebcf", "#6f3f10"),  # orange
    ("#0a7e3a", "#65e287", "#b0ecbc", "#195c2e"),  # green
    ("#bb2d8c", "#fd97d2", "#fec9e5", "#7b285d"),  # pink
    ("#6833bc", "#bda7fe", "#cabef7", "#4a2b83"),  # violet
    ("#ba0329", "#ff7e7d", "#f9adaa", "#72111b"),  # red
    ("#897c05", "#fce84a", "#fcef88", "#6c6207"),  # yellow
    ("#00797c", "#4fefef", "#7fdddd", "#0f6e6e"),  # teal
    ("#5c3518", "#d8b6a0", "#d5b39d", "#463021"),  # brown
    ("#282e38", "#e4e8ef", "#b4b8be", "#585b61"),  # black
    ("#1034b1", "#82a8fd", "#98b7f8", "#2b4fb0"),  # cobalt
    ("#4a7300", "#a8f145", "#aade70", "#284002"),  # lime
    ("#841495", "#ea7ffb", "#e29eec", "#8b3598"),  # purple
    ("#8f2d00", "#fda578", "#ffae85", "#96470f"),  # rust
    ("#034f3c", "#5bc4a3", "#7fc5ac", "#10382c"),  # pine
    ("#6a5205", "#efbd24", "#eec96c", "#574514"),  # gold
    ("#750c3d", "#fcc2d2", "#e293ab", "#a33460"),  # wine
    ("#015766", "#74cde2", "#72bed1", "#084551"),  # petrol
    ("#9f5dcb", "#e9cffe", "#f0e1fc", "#3b1e4f"),  # lilac
    ("#6b7482", "#b4bcc8", "#dde1e6", "#3a404b"),  # grey
]

# name: (on a light ground, on a dark ground). The site finds a colour by its light value.
COLOURS: dict[str, tuple[str, ...]] = {
    "ink": ("#1c2330", "#e6e9ef"),  # text, a network's output, a decision boundary
    "target": ("#5f6978", "#a5aebc"),  # what the network should match; dashed
    "faint": ("#c3c9d2", "#596273"),
    "paper": ("#ffffff", "#1e2129"),
    "wrong": ("#c2255c", "#ff7aa8"),
    **{f"class{k}": row[:2] for k, row in enumerate(_CLASS_COLOURS)},
    **{f"fill{k}": row[2:] for k, row in enumerate(_CLASS_COLOURS)},
    "unit0": ("#0072b2", "#56a8e8"),
    "unit1": ("#d55e00", "#ff8f45"),
    "unit2": ("#009e73", "#35cfa3"),
    "unit3": ("#b8609a", "#e79cc6"),
    "unit4": ("#b07d00", "#e8c547"),
    "unit5": ("#3b9bd1", "#9bd8f7"),
}


def _light(prefix: str) -> tuple[str, ...]:
    """Return the light value of each colour whose name starts with `prefix`."""
    return tuple(light for name, (light, _) in COLOURS.items() if name.startswith(prefix))


INK, TARGET, FAINT, PAPER, WRONG = (
    COLOURS[name][0] for name in ("ink", "target", "faint", "paper", "wrong")
)
CLASSES, FILLS, UNITS = _light("class"), _light("fill"), _light("unit")
GREY = FILLS[-1]  # a fill that stands for no class

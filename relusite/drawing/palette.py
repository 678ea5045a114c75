"""One colour for each idea, in figures and in the playground.

The hues are Okabe and Ito's, which colour-blind readers can tell apart.
"""

# name: (on a light ground, on a dark ground). The site finds a colour by its light value.
COLOURS = {
    "ink": ("#1c2330", "#e6e9ef"),  # text, a network's output, a decision boundary
    "target": ("#5f6978", "#a5aebc"),  # what the network should match; dashed
    "faint": ("#c3c9d2", "#596273"),
    "paper": ("#ffffff", "#1e2129"),
    "wrong": ("#c2255c", "#ff7aa8"),
    "class0": ("#00629e", "#62b8f0"),
    "class1": ("#b85f00", "#f5b04c"),
    "fill0": ("#cfe5f5", "#1f4463"),
    "fill1": ("#fdebcf", "#45371f"),
    "fill2": ("#cdeee2", "#1c4a3d"),
    "fill3": ("#f3dbe9", "#4d2f43"),
    "fill4": ("#f7f3b0", "#47441c"),
    "fill5": ("#dcd8f0", "#37335a"),
    "fill6": ("#f6c9ad", "#57331d"),
    "fill7": ("#dde1e6", "#3a404b"),
    "unit0": ("#0072b2", "#56a8e8"),
    "unit1": ("#d55e00", "#ff8f45"),
    "unit2": ("#009e73", "#35cfa3"),
    "unit3": ("#b8609a", "#e79cc6"),
    "unit4": ("#b07d00", "#e8c547"),
    "unit5": ("#3b9bd1", "#9bd8f7"),
}


def _light(prefix: str) -> tuple[str, ...]:
    return tuple(light for name, (light, _) in COLOURS.items() if name.startswith(prefix))


INK, TARGET, FAINT, PAPER, WRONG = _light("")[:5]
CLASSES, FILLS, UNITS = _light("class"), _light("fill"), _light("unit")

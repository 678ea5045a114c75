"""Write a network as equations, one for each unit."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from relusite.activations import Activation
from relusite.network import Network

LOW = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
HIGH = str.maketrans("0123456789-()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁽⁾")
SPELLING = {"relu": "ReLU", "elu": "ELU", "gelu": "GELU", "silu": "SiLU", "leaky_relu": "leaky"}
ROUNDING = 1e-12  # a term this much smaller than the largest is what rounding left of a 0


def number(value: float, digits: int = 4) -> str:
    """Return `value` to `digits` significant digits, with a true minus sign.

    >>> number(-2 / 3), number(-0.0), number(65536), number(2.5e-7)
    ('−0.6667', '0', '65536', '2.5×10⁻⁷')
    """
    size, power = _scientific(value, digits)
    return size + (f"×10{power.translate(HIGH)}" if power else "")


def _scientific(value: float, digits: int) -> tuple[str, str]:
    """Return the digits to show, and the power of ten if one is needed."""
    text = f"{value:.0f}" if 10**digits <= abs(value) < 1e9 else f"{value + 0.0:.{digits}g}"
    size, _, power = text.partition("e")
    return size.replace("-", "−"), str(int(power)) if power else ""


def names(net: Network, tex: bool = False) -> list[list[str]]:
    """Name the inputs and each layer's units.

    >>> from relusite.constructions import diamond
    >>> names(diamond())
    [['x', 'y'], ['h₁', 'h₂', 'h₃', 'h₄'], ['f']]
    """

    def numbered(letter: str, count: int, layer: int = 0) -> list[str]:
        if tex:
            mark = f"^{{[{layer}]}}" if layer else ""
            return [f"{letter}_{{{i}}}{mark}" for i in range(1, count + 1)]
        mark = f"({layer})".translate(HIGH) if layer else ""
        return [letter + str(i).translate(LOW) + mark for i in range(1, count + 1)]

    hidden, output = net.sizes[1:-1], "y" if net.inputs == 1 else "f"
    return [
        ["x", "y"][: net.inputs] if net.inputs <= 2 else numbered("x", net.inputs),
        *(numbered("h", size, k if len(hidden) > 1 else 0) for k, size in enumerate(hidden, 1)),
        [output] if net.outputs == 1 else numbered(output, net.outputs),
    ]


def activation_name(activation: Activation, digits: int = 4, tex: bool = False) -> str:
    """Return an activation's name as equations show it, with its leak. The identity has none.

    >>> from relusite import leaky_relu
    >>> activation_name(leaky_relu(0.3))
    'leaky[0.3]'
    """
    if activation.name == "identity":
        return ""
    name = SPELLING.get(activation.name, activation.name)
    if tex:
        name = rf"\operatorname{{{name}}}"
    if activation.name == "leaky_relu":
        leak = affine([], activation.leak or 0, [], digits, tex=tex)
        name += f"_{{{leak}}}" if tex else f"[{leak}]"
    return name


def affine(
    weights: ArrayLike,
    bias: float,
    names: Sequence[str],
    digits: int = 4,
    *,
    tex: bool = False,
    reach: ArrayLike | None = None,
    beside: float = 0.0,
) -> str:
    """Return one affine function as plain text, or as TeX.

    Pass `reach`, how far from 0 the inputs go, to leave out terms that are mere rounding beside
    the largest. All of them may be rounding: `beside` is a usual output, to compare with as well.

    >>> affine([2, -1], 1, ["x", "y"])
    '2 x − y + 1'
    >>> affine([2], 0.1 + 0.2 - 0.3, ["x"], reach=1)
    '2 x'
    """
    values = np.append(weights, bias)
    if reach is not None:
        effects = np.abs(np.append(values[:-1] * reach, bias))
        values[effects < ROUNDING * effects.max(initial=abs(beside))] = 0
    terms: list[str] = []
    for value, symbol in zip(values.tolist(), [*names, ""], strict=True):
        if value == 0:
            continue
        size, power = _scientific(abs(value), digits)
        if power:
            size = rf"{size} \cdot 10^{{{power}}}" if tex else number(abs(value), digits)
        plus, minus = ("+ ", "− ") if terms else ("", "−")
        sign = plus if value > 0 else minus
        terms.append(sign + (symbol if size == "1" and symbol else f"{size} {symbol}".strip()))
    return " ".join(terms) or "0"


def text(
    net: Network,
    digits: int = 4,
    *,
    reach: ArrayLike | None = None,
    symbols: list[list[str]] | None = None,
) -> str:
    """Return the network's equations as plain text. A leak of 0.3 shows as `leaky[0.3]`.

    Pass `reach`, how far from 0 the inputs go, to leave out terms that are mere rounding.
    `symbols` takes the place of `names(net)`.

    >>> from relusite.constructions import xor
    >>> print(text(xor()))
    h₁ = ReLU(x + y)
    h₂ = ReLU(x + y − 1)
    f = h₁ − 2 h₂
    """
    return "\n".join(
        f"{name} = {function}({total})" if function else f"{name} = {total}"
        for name, function, total in _equations(net, digits, reach=reach, symbols=symbols)
    )


def latex(net: Network, digits: int = 4) -> str:
    r"""Return the network's equations as a LaTeX `aligned` block.

    >>> from relusite.constructions import unit
    >>> print(latex(unit(2, -1)))
    \begin{aligned} y &= \operatorname{ReLU}(2 x - 1) \end{aligned}
    """
    lines = []
    for name, function, total in _equations(net, digits, tex=True):
        terms = re.split(" (?=[+−] )", total)
        groups = (" ".join(terms[i : i + 4]) for i in range(0, len(terms), 4))
        body = r" \\ &\quad ".join(groups)
        lines.append(f"{name} &= " + (f"{function}({body})" if function else body))
    return r"\begin{aligned} " + r" \\ ".join(lines).replace("−", "-") + r" \end{aligned}"


def _equations(
    net: Network,
    digits: int,
    tex: bool = False,
    reach: ArrayLike | None = None,
    symbols: list[list[str]] | None = None,
) -> Iterator[tuple[str, str, str]]:
    """Yield each unit's name, its activation's name, and its weighted sum."""
    symbols = symbols or names(net, tex)
    for (weights, biases), activation, inputs, outputs in zip(
        net.layers, net.activations, symbols, symbols[1:]
    ):
        function = activation_name(activation, digits, tex)
        for name, row, bias in zip(outputs, weights, biases):
            yield name, function, affine(row, bias, inputs, digits, tex=tex, reach=reach)
        if reach is not None:
            furthest = np.abs(weights * reach).sum(axis=1) + np.abs(biases)
            reach = np.abs(activation([-furthest, furthest])).max(axis=0)

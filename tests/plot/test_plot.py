import re

import numpy as np
import pytest
from matplotlib.colors import to_hex
from pytest import approx

from relusite import Network, formula, plot, random_network, regions, relu, tables
from relusite.constructions import absolute, diamond, interpolate, polygon, tent
from relusite.drawing import palette
from relusite.drawing.shapes import outline


def colour_at(ax, point):
    canvas = ax.figure.canvas
    canvas.draw()
    x, y = ax.transData.transform(point).astype(int)
    return to_hex(np.asarray(canvas.buffer_rgba())[-y, x] / 255)


def test_a_graph_has_only_the_exact_knots():
    assert plot.graph(tent(3), 0, 1).lines[0].get_xydata().tolist() == [
        [k / 8, k % 2] for k in range(9)
    ]


def test_weighted_units_add_up_to_the_output():
    total, *units = plot.units(interpolate(np.cos, [0, 1, 2, 4]), -1, 5).lines
    assert sum(line.get_ydata() for line in units) + 1 == approx(total.get_ydata())


def test_classes_are_painted_where_the_network_gives_them():
    net = Network([([[1, 0], [0, 1], [-1, -1]], [0, 0, 0])])
    ax, points = plot.regions(net), [[1, 0], [0, 1], [-1, -1]]
    assert [colour_at(ax, p) for p in points] == [palette.FILLS[k] for k in net.classify(points)]


@pytest.mark.parametrize("seed", range(5))
def test_an_outline_keeps_the_area_and_drops_the_inner_edges(seed):
    tiling = regions(random_network([2, 24, 24, 3], seed=seed), ((100, 103), (-4, 4)))
    for polygons, area in zip(tiling.class_polygons(), tiling.class_areas()):
        loops = [loop @ [1, 1j] - 100 for loop in outline(polygons)]
        assert sum((z.conj() * np.roll(z, -1)).imag.sum() / 2 for z in loops) == approx(area)
    corners = np.concatenate(outline(tiling.polygons))
    assert np.isclose(abs(corners - [101.5, 0]), [1.5, 4]).any(axis=1).all()


@pytest.mark.parametrize(
    "labels, classes, markers",
    [
        ([1, 1], None, "^"),
        ([0, 2], None, "os"),
        ([1, 2], None, "^s"),
        ([-1, 1], None, "o^"),
        (["dog", "dog"], ["cat", "dog"], "^"),
    ],
)
def test_a_point_keeps_the_style_of_its_class(labels, classes, markers):
    lines = plot.points([[0, 0], [1, 1]], labels, classes=classes, color="red").lines
    assert "".join(line.get_marker() for line in lines) == markers


def test_mistaken_arguments_are_named():
    with pytest.raises(ValueError, match="2 points and 1 labels"):
        plot.points([[0, 0], [1, 1]], [0])
    with pytest.raises(ValueError, match="already have a box"):
        plot.regions(regions(diamond()), ((0, 1), (0, 1)))
    for call in (regions, plot.regions, plot.graph, plot.units):
        with pytest.raises(ValueError, match="not dict: convert a model with Network.from_sklearn"):
            call({})


def test_both_kinds_of_mistake_are_marked():
    ax = plot.misclassified(polygon(4, 0.85))
    found = [colour_at(ax, point) for point in [(0, 0), (0.93, 0), (0.8, 0.8), (1.5, 0)]]
    assert found == [palette.FILLS[0], palette.WRONG, palette.WRONG, palette.FILLS[1]]


def test_a_diagram_shows_every_weight_and_bias():
    net = random_network([2, 3, 2, 1])
    texts = [text.get_text() for text in plot.diagram(net).texts]
    for weights, biases in net.layers:
        assert all(formula.number(w, 3) in texts for w in weights.ravel())
        assert all(f"bias {formula.number(b, 3)}" in texts for b in biases)
    assert [text.get_text() for text in plot.diagram(absolute()).texts].count("ReLU") == 2
    assert "> 0" in [text.get_text() for text in plot.diagram(diamond(), threshold=True).texts]
    with pytest.raises(ValueError, match="room for 1000"):
        plot.diagram(random_network([784, 2]))


def test_a_smooth_network_is_not_drawn_as_if_exact():
    with pytest.raises(ValueError, match="smooth"):
        plot.regions(random_network([2, 3, 1], activation="tanh"))


@pytest.mark.parametrize("scale", [1, 1e-7])
def test_the_latex_computes_the_network(scale):
    net = Network([(w * scale, b) for w, b in random_network([2, 6, 3, 1], seed=1).layers])
    code = formula.latex(net, digits=17)
    for pattern, replacement in [
        (r"\\(begin|end){aligned} ?|\\\\ &\\quad|&|\\operatorname|[{}]", ""),
        (r" \\cdot 10\^", "e"),
        (r"_(\d)\^\[(\d)\]", r"\1_\2"),
        (r"(\d) ([hxy])", r"\1 * \2"),
        (r"\\\\", ";"),
    ]:
        code = re.sub(pattern, replacement, code)
    scope = {"x": 0.3, "y": -0.8, "ReLU": relu}
    exec(code, scope)
    assert scope["f"] == approx(net([[0.3, -0.8]]).item(), rel=1e-12)


def test_text_in_a_table_stays_text():
    assert tables.markdown([["a|b"], ["<i>"]]).splitlines()[::2] == [r"| a\|b |", "| &lt;i> |"]

import numpy as np
import pytest
from matplotlib.colors import same_color
from pytest import approx

from relusite import datasets, plot, random_network
from relusite.constructions import absolute, diamond, interpolate, tent
from relusite.drawing.palette import UNITS


def test_a_graph_has_only_the_exact_knots():
    knots = [[k / 8, k % 2] for k in range(9)]
    assert plot.graph(tent(3), 0, 1).lines[0].get_xydata().tolist() == knots


def test_a_graph_along_a_segment_runs_from_0_to_1():
    ax = plot.graph(diamond(), [-2, 0], [2, 0])
    t, height = ax.lines[0].get_data()
    assert (t.tolist(), ax.get_xlabel()) == ([0, 0.25, 0.75, 1], "t")
    assert height == approx(diamond()([[-2, 0], [-1, 0], [1, 0], [2, 0]])[:, 0])


def test_each_output_has_a_curve_of_its_own_colour():
    net = random_network([1, 3, 2])
    first, second = plot.graph(net).lines
    assert second.get_ydata() == approx(net(second.get_xdata())[:, 1])
    assert first.get_color() != second.get_color()


def test_weighted_units_add_up_to_the_output():
    total, *units = plot.units(interpolate(np.cos, [0, 1, 2, 4]), -1, 5).lines
    assert sum(line.get_ydata() for line in units) + 1 == approx(total.get_ydata())
    assert [line.get_color() for line in units] == list(UNITS[:3])
    assert len(plot.units(absolute(), total=False).lines) == 2
    with pytest.raises(ValueError, match="one output"):
        plot.units(random_network([1, 2, 2]))


def test_a_curve_follows_its_function():
    (line,) = plot.curve(np.square, 1, 3).lines
    x, y = line.get_data()
    assert (x[0], x[-1], line.get_linestyle()) == (1, 3, "--")
    assert y == approx(x**2)


def test_a_spread_shades_the_middle_80_percent():
    runs = np.arange(101)[:, None] * [1, 2]
    runs[-1] *= 50  # moves the mean, but not the median
    ax = plot.spread([0, 1], runs, c="red")
    (band,) = ax.collections
    assert ax.lines[0].get_ydata().tolist() == [50, 100]
    assert set(map(tuple, band.get_paths()[0].vertices)) == {(0, 10), (0, 90), (1, 20), (1, 180)}
    assert same_color(band.get_facecolor()[0, :3], "red")


@pytest.mark.parametrize(
    "draw",
    [
        lambda **style: plot.graph(absolute(), **style),
        lambda **style: plot.curve(np.sin, **style),
        lambda **style: plot.spread([0, 1], [[0, 1]], **style),
        lambda **style: plot.points([[0, 1]], [0], **style),
        lambda **style: plot.model(diamond(), [[0, 1]], [0], **style),
        lambda **style: plot.model(diamond(), [[0, 1]], [0.5], **style),
        lambda **style: plot.model(absolute(), [1], [0.5], **style),
    ],
)
def test_short_option_names_work(draw):
    line = draw(c="red", ls=":", lw=7, ms=2, mew=3, mec="blue", mfc="pink", marker="x").lines[-1]
    assert (line.get_color(), line.get_linestyle(), line.get_linewidth()) == ("red", ":", 7)
    assert (line.get_ms(), line.get_mew(), line.get_marker()) == (2, 3, "x")
    assert (line.get_mec(), line.get_mfc()) == ("blue", "pink")


def test_a_graph_carries_the_name_of_its_input():
    assert plot.graph(absolute().with_names(inputs=["year"])).get_xlabel() == "year"


def test_values_may_be_torch_tensors_that_need_a_gradient():
    torch = pytest.importorskip("torch")

    def double(x):
        return 2 * torch.tensor(x, requires_grad=True)

    assert plot.curve(double).lines[0].get_ydata()[-1] == 2
    assert plot.spread([0], double([[1.0], [3.0]])).lines[0].get_ydata() == [4]
    assert datasets.curve(double, 2)[1].tolist() == [-2, 2]

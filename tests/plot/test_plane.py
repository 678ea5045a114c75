import numpy as np
import pytest
from matplotlib.path import Path
from mpl_toolkits.mplot3d import Axes3D
from pytest import approx

from relusite import Network, plot, random_network, regions
from relusite.constructions import diamond, polygon
from relusite.drawing.palette import FILLS, INK, PAPER, TARGET, UNITS, WRONG
from tests.pixels import colours_at, settled


def fan(count, **options):
    """Return a classifier whose classes are equal sectors round the origin."""
    angles = 2 * np.pi * np.arange(count) / count
    return Network([(np.column_stack([np.cos(angles), np.sin(angles)]), 0 * angles)], **options)


@pytest.mark.parametrize("draw", [lambda net: plot.regions(net, edges=False), plot.sampled])
@pytest.mark.parametrize(
    "net",
    [
        fan(3),
        fan(3, output_activation="sigmoid"),
        Network([([[1, 2]], [0.5])], output_activation="sigmoid"),
        Network([([[1, 2]], [0.5])], output_activation="relu"),  # a tie over half of the box
        Network([([[1, 0], [1, 0], [0, 1]], [0, 0, 0])]),  # class 1 loses every tie
        diamond(),
    ],
)
def test_classes_are_painted_where_the_network_gives_them(draw, net):
    ax = draw(net)
    points = settled(net, ax)
    assert len(set(net.classify(points))) > 1
    assert colours_at(ax, points) == [FILLS[k] for k in net.classify(points)]


def test_twenty_classes_have_fills_of_their_own():
    assert colours_at(plot.regions(fan(20)), 1.8 * fan(20).layers[0][0]) == list(FILLS)


def test_a_sampled_boundary_is_where_the_class_changes():
    net = Network([([[1, 0], [0, 1]], [0, 0]), ([[1, 2]], [0])], activation="tanh")
    ax = plot.sampled(net, ((-1, 3), (-2, 1)))
    assert (ax.get_xlim(), ax.get_ylim()) == ((-1, 3), (-2, 1))
    x = np.linspace(-0.9, 2.9, 9)
    assert set(colours_at(ax, np.column_stack([x, np.arctanh(-np.tanh(x) / 2)]))) == {INK}


def test_the_boundary_of_the_diamond_is_drawn():
    sides = [[0.5, 0.5], [-0.5, 0.5], [0.5, -0.5], [-0.5, -0.5]]
    assert set(colours_at(plot.regions(diamond()), sides)) == {INK}


@pytest.mark.parametrize("scale", [1, 1e-9])
def test_each_edge_is_drawn_once(scale):
    net = random_network([2, 6, 6, 1])
    (weights, biases), *later = net.layers
    net = net.with_layers([(weights / [1, scale], biases), *later])
    tiling = regions(net, ((-1, 1), (-scale, scale)))
    ax = plot.regions(tiling, classes=False)
    (edges,) = ax.patches
    path, to_complex = edges.get_path(), [1, 1j / scale]
    drawn = abs(np.diff(path.vertices @ to_complex))[path.codes[1:] == Path.LINETO].sum()
    rings = [corners @ to_complex for corners in tiling.polygons]
    assert drawn == approx(sum(abs(ring - np.roll(ring, 1)).sum() for ring in rings) / 2 + 4)
    assert not ax.collections and ax.get_aspect() == (1 if scale == 1 else "auto")


def test_edges_can_be_left_out():
    on_edge = [[1.5, -0.5]]
    assert colours_at(plot.regions(diamond(), edges=False), on_edge) == [FILLS[1]]
    assert colours_at(plot.regions(diamond()), on_edge) != [FILLS[1]]


def test_regions_keep_their_own_box():
    tiling = regions(diamond(), ((-2, 2), (-2, 2)))
    for box in ([[-2, 2], [-2, 2]], tiling.box):
        assert plot.regions(tiling, box).get_xlim() == (-2, 2)
    assert plot.regions(regions(diamond())).get_xlim() == (-1, 1)
    with pytest.raises(ValueError, match="already have a box"):
        plot.regions(regions(diamond()), ((-2, 2), (-2, 2)))


def test_axes_carry_the_names_of_the_inputs():
    net = diamond().with_names(inputs=["mass", "length"])
    drawers = plot.regions, plot.sampled, plot.surface, plot.misclassified
    for ax in [plot.regions(regions(net)), *(draw(net) for draw in drawers)]:
        assert (ax.get_xlabel(), ax.get_ylabel()) == ("mass", "length")


def test_a_unit_is_shaded_where_it_is_on():
    net = Network([([[1, 0], [0, 1]], [0, 0]), ([[1, 0], [1, -1]], [0, -1]), ([[1, 1]], [0])])
    places = [[1.5, -1], [1.5, 1.5], [1, -1], [1.5, 0.5]]  # on, off, then twice on its line
    on, *others = colours_at(plot.unit_on(net, 1, layer=2), places)
    assert on not in (PAPER, UNITS[1]) and others == [PAPER, UNITS[1], UNITS[1]]
    assert colours_at(plot.unit_on(net, 1, layer=2, shade=False), places[:1]) == [PAPER]
    with pytest.raises(ValueError, match="no unit 2"):
        plot.unit_on(net, 2)


def test_the_circle_is_the_unit_circle():
    ax = plot.circle()
    ax.set(xlim=(-2, 2), ylim=(-2, 2))
    angles = np.linspace(0, 6, 60)
    found = colours_at(ax, [(0, 0), *zip(np.cos(angles), np.sin(angles))])
    assert found[0] == PAPER and found.count(TARGET) > 20


def test_both_kinds_of_mistake_are_marked():
    ax = plot.misclassified(polygon(4, 0.85))
    found = colours_at(ax, [(0, 0), (0.93, 0), (0.8, 0.8), (1.5, 0)])
    assert found == [FILLS[0], WRONG, WRONG, FILLS[1]]


def test_a_surface_has_the_heights_of_the_network(monkeypatch):
    net = random_network([2, 5, 2])
    ax = plot.surface(net)
    # Flatten the view, so that the faces are drawn as (x, height) and then as (y, height).
    sides = []
    for axis in (0, 1):
        monkeypatch.setattr(Axes3D, "get_proj", lambda _, k=axis: np.eye(4)[[k, 2, 1 - k, 3]])
        ax.figure.canvas.draw()
        sides.append(np.concatenate([path.vertices for path in ax.collections[0].get_paths()]))
    corners = np.concatenate(regions(net, ((-2, 2), (-2, 2))).polygons)
    for axis, side in enumerate(sides):
        expected = corners[:, axis] + 1j * net(corners)[:, 0]
        gaps = abs((side[~np.isnan(side[:, 0])] @ [1, 1j])[:, None] - expected)
        assert max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) < 1e-9
    assert (
        ax.get_zlim()[0] <= net(corners)[:, 0].min() < net(corners)[:, 0].max() <= ax.get_zlim()[1]
    )


def test_what_cannot_be_drawn_is_refused():
    for call in (
        plot.regions,
        plot.sampled,
        plot.surface,
        plot.misclassified,
        plot.graph,
        plot.units,
    ):
        with pytest.raises(ValueError, match="not dict: convert a model with Network.from_sklearn"):
            call({})
    with pytest.raises(ValueError, match="smooth"):
        plot.regions(random_network([2, 3, 1], activation="tanh"))
    with pytest.raises(ValueError, match="smooth"):
        plot.surface(fan(1, output_activation="sigmoid"))
    with pytest.raises(ValueError, match="2 inputs, not 3"):
        plot.sampled(random_network([3, 1]))
    with pytest.raises(ValueError, match="the box must be"):
        plot.sampled(diamond(), ((1, 0), (0, 1)))

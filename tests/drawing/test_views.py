import numpy as np
import pytest
from pytest import approx

from docs.plugins.figures import surface
from relusite import Network, random_network, regions
from relusite.constructions import diamond, tent
from relusite.drawing import views
from relusite.drawing.framing import round_numbers, tick_labels
from relusite.drawing.outlines import contour, grid, outline
from relusite.drawing.svg import Canvas
from tests.drawing.reading import covered

BOX = ((-2, 3), (-1.5, 2.1))
POINTS = np.random.default_rng(0).uniform(*np.transpose(BOX), (400, 2))


def area(loops):
    rings = [(loop - loop[0]) @ [1, 1j] for loop in loops]
    return sum((z.conj() * np.roll(z, -1)).imag.sum() / 2 for z in rings)


def length(runs):
    return sum(np.hypot(*np.diff(run, axis=0).T).sum() for run in runs)


@pytest.mark.parametrize("seed", range(5))
def test_an_outline_keeps_the_area_and_drops_the_inner_edges(seed):
    tiling = regions(random_network([2, 24, 24, 3], seed=seed), ((100, 103), (-4, 4)))
    assert [area(outline(part)) for part in tiling.class_polygons()] == approx(tiling.class_areas())
    corners = np.concatenate(outline(tiling.polygons))
    assert np.isclose(abs(corners - [101.5, 0]), [1.5, 4]).any(axis=1).all()


def test_contours_find_a_ring_with_its_hole():
    radius = np.hypot(*grid(BOX, 200).T)
    loops = contour(0.25 - abs(radius - 1), BOX)
    assert sorted(area([loop]) for loop in loops) == approx(
        [-np.pi * 0.75**2, np.pi * 1.25**2], 1e-3
    )


@pytest.mark.parametrize("seed", range(10))
def test_contours_of_noise_hold_just_the_positive_samples(seed):
    values, points = np.random.default_rng(seed).normal(size=81), grid(BOX, 9)
    nudged = points * (1 - 1e-9)  # off the sides of the box
    assert (covered(contour(values, BOX), nudged) == (values > 0)).all()


@pytest.mark.parametrize("sizes", [[2, 8, 1], [2, 40, 40, 1], [2, 12, 3], [2, 16, 16, 20]])
@pytest.mark.parametrize("activation, least", [("relu", 1), ("tanh", 0.99)])
def test_each_point_lies_in_the_fill_of_its_class(sizes, activation, least):
    net = random_network(sizes, seed=2, bias=0.3, activation=activation)
    view = views.class_map(net, BOX)
    inside = np.array([covered(loops, POINTS) for loops in view.fills])
    assert len(set(net.classify(POINTS))) > 1
    assert (np.eye(len(inside))[net.classify(POINTS)] == inside.T).all(axis=1).mean() >= least
    assert view.summary.startswith("Sampled") == (activation == "tanh")


@pytest.mark.parametrize("seed", range(4))
def test_a_sampled_boundary_is_close_to_the_exact_one_and_leaves_out_the_box(seed):
    net = random_network([2, 12, 2], seed=seed, bias=0.3)
    exact, sampled = views.class_map(net, BOX), views.class_map(net, BOX, limit=3, samples=300)
    assert sampled.summary == "Sampled on a grid of 300 × 300" and sampled.cells == []
    assert sampled.reason == "it has too many regions"
    assert length(sampled.boundary) == approx(length(exact.boundary), rel=0.01)
    assert np.ptp(sampled.heights, axis=0) == approx(np.ptp(exact.heights, axis=0), rel=0.01)


def test_a_sampled_tie_goes_to_the_lower_class():
    view = views.class_map(diamond(), BOX, limit=1, samples=300)
    assert area(view.fills[0]) == approx(2, rel=0.05)


def test_a_final_sigmoid_leaves_the_picture_exact():
    view = views.class_map(Network(diamond(-1, 0.5).layers, output_activation="sigmoid"), BOX)
    assert view.summary == "9 regions, 8 boundary segments"
    assert sum(area([cell]) for cell in view.cells) == approx(18)


def test_a_graph_has_dots_only_where_it_bends():
    net = Network([([[1], [1], [1]], [1, 0, -1]), ([[1, 0, -0.01]], [0])])
    view = views.graph(net, -2, 3)
    assert view.kinks == approx(np.array([[-1, 0], [1, 2]]), abs=1e-4)
    x, y = view.curves[0].T
    assert y == approx(net(x).ravel(), abs=1e-4) and len(x) == 5


def test_a_graph_past_the_limit_is_sampled():
    view = views.graph(tent(8), -2, 3, limit=50, samples=21)
    assert (view.summary, len(view.kinks)) == ("Sampled at 21 points", 0)
    assert view.values == approx(tent(8)(np.linspace(-2, 3, 21)))


def test_values_that_overflow_are_refused():
    with pytest.raises(ValueError, match="must be finite"):
        views.graph(Network([([[1e300]], [0])] * 3), -2, 3)


def test_keyframes_hold_each_class_and_reach_past_the_box():
    net = random_network([2, 12, 3], seed=2, bias=0.3)
    found = [[loop[:, :2] for loop in shape["loops"]] for shape in surface.classes(net, BOX)]
    for k in (1, 2):
        assert (covered(found[k], POINTS) == (net.classify(POINTS) == k)).all()
    assert covered(found[0], np.transpose(BOX) * 1.01).all()


@pytest.mark.parametrize("seed", range(30))
def test_ticks_are_round_distinct_and_in_range(seed):
    rng = np.random.default_rng(seed)
    width = 10 ** rng.uniform(-12, 12)
    low = width * rng.normal() * 10 ** rng.uniform(0, 6)
    values = round_numbers(low, low + width, 5)
    assert 2 <= len(values) <= 6 and low <= values[0] and values[-1] <= low + width
    assert f"{values[1] - values[0]:.3e}"[:5] in ("1.000", "2.000", "5.000")
    assert len(set(tick_labels(values))) == len(values) and max(map(len, tick_labels(values))) < 22


def test_ten_classes_have_markers_of_their_own_round_the_point():
    marks = [Canvas(BOX).marks([[0, 0]], k, radius=100) for k in range(10)]
    assert len(set(marks)) == 10
    for mark in marks[1:]:
        steps = np.array(mark.split("m")[1][:-1].split(), int).reshape(-1, 2)
        assert abs(steps.cumsum(axis=0).mean(axis=0)).max() < 1
    assert marks[5].startswith("M800 1167m0 -130 -32 98 -98 32")  # a cross has a waist


def test_a_sampled_boundary_runs_between_every_pair_of_classes():
    nearest = Network([([[1, 0], [-1, 1], [-1, -1]], [0, 0, 0])])
    drawn = np.vstack(views.class_map(lambda points: nearest(points), BOX).boundary)
    for first, second in [(0, 1), (0, 2), (1, 2)]:
        scores = nearest(drawn)
        assert (abs(scores[:, first] - scores[:, second]) < 0.01).sum() > 10

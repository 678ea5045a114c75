import numpy as np
import pytest
from pytest import approx

from relusite import Network, random_network, regions
from relusite.constructions import diamond, folded_circle, polygon, tent
from tests.geometry.test_plane import BOX, integer_network


def assert_located(tiling, points, tolerance=1e-12):
    found = tiling.locate(points)
    for index in np.unique(found):
        corners, held = tiling.polygons[index], points[found == index, None]
        step = np.roll(corners, -1, axis=0) - corners
        inward = ((held - corners) * step[:, ::-1] * [-1, 1]).sum(axis=2)
        assert (inward >= -tolerance * np.hypot(*step.T)).all()


@pytest.mark.parametrize("count", [1, 2, 7, 3000])
@pytest.mark.parametrize("box", [BOX, ((0.5, 2), (-30, -1)), ((-1, 0), (0, 1e-3))])
def test_each_point_is_in_its_region(count, box):
    tiling = regions(random_network([2, 12, 12, 1], seed=count), box)
    assert_located(tiling, np.random.default_rng(0).uniform(*np.transpose(box), (count, 2)))


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("box", [BOX, ((-2, 0), (0, 2))])
def test_points_on_edges_corners_and_the_sides_of_the_box(seed, box):
    tiling = regions(integer_network(seed), box)
    grid = np.stack(np.meshgrid(*(np.linspace(*side, 25) for side in box)), axis=-1)
    assert_located(tiling, np.concatenate([grid.reshape(-1, 2), *tiling.polygons]))


@pytest.mark.parametrize(
    "net, box",
    [
        (Network([([[1, 0.7], [1, 0.7]], [0, -0.5]), *tent(10).layers[1:]]), BOX),
        (folded_circle(8), BOX),
        (polygon(12), [(-1e12, 1e12)] * 2),
        (Network([([[1, 0], [1, 0]], [-0.5, -0.5 - 1e-12]), ([[1, 1]], [0])]), BOX),
    ],
    ids=["strips", "wedges", "huge box", "sliver"],
)
def test_each_region_holds_its_own_centre(net, box):
    tiling = regions(net, box)
    centres = [corners.mean(axis=0) for corners in tiling.polygons]
    assert tiling.locate(centres).tolist() == list(range(len(tiling)))


def test_one_point_and_none():
    tiling = regions(diamond(), BOX)
    assert tiling.areas[tiling.locate((0, 0))] == approx(2)
    assert tiling.polygons[tiling.locate((0, 0))].shape == (4, 2)
    assert tiling.locate(np.empty((0, 2))).shape == (0,)


@pytest.mark.parametrize(
    "point, nearest",
    [([0.2, 0.1], [0.55, 0.45]), ([1.9, 0.1], [1, 0]), ([-1, -1], [-0.5, -0.5]), ([0, 1], [0, 1])],
)
def test_the_nearest_point_of_the_diamond(point, nearest):
    assert regions(diamond(), BOX).nearest_boundary(point) == approx(nearest)


@pytest.mark.parametrize("seed", range(5))
def test_no_other_class_is_nearer_than_the_nearest_boundary(seed):
    net, point = random_network([2, 10, 10, 6], seed=seed), np.array([0.3, -0.2])
    step = regions(net, [(-50, 50)] * 2).nearest_boundary(point) - point
    turns = np.exp(2j * np.pi * np.linspace(0, 1, 500)) * complex(*step) * 0.999
    own = net.classify([point])
    assert (net.classify(point + np.column_stack([turns.real, turns.imag])) == own).all()
    assert net.classify([point + 1.001 * step]) != own


def test_the_nearest_boundary_takes_a_level_and_an_output_and_stays_in_the_box():
    tiling = regions(Network([([[1, 0], [1, 2]], [0, 0])]), ((0, 4), (0, 1)))
    assert tiling.nearest_boundary([1, 0.5], 3, output=0) == approx([3, 0.5])
    assert tiling.nearest_boundary([0, 1], 4, output=1) == approx([2, 1])  # not (0.4, 1.8)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda t: t.locate([[0, 0], [0, 2.5]]), r"\[0.0, 2.5\] is outside the box"),
        (lambda t: t.locate([-2.5, 0]), "outside the box"),
        (lambda t: t.locate([[0, 0, 0]]), r"shape \(n, 2\)"),
        (lambda t: t.locate([[0, np.nan]]), "finite"),
        (lambda t: t.nearest_boundary([3, 0]), "outside the box"),
        (lambda t: t.nearest_boundary([[0, 0], [1, 1]]), "shape"),
        (lambda t: t.nearest_boundary([0, 0], 99), "no boundary in the box"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call(regions(diamond(), BOX))

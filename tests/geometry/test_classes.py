import numpy as np
import pytest
from pytest import approx

from relusite import Network, random_network, regions
from relusite.geometry.cells import Polygons
from tests.geometry import rational
from tests.geometry.test_plane import BOX, assert_matches_reference, integer_network, length


@pytest.mark.parametrize("seed", range(12))
def test_many_classes_with_many_ties(seed):
    tiling, cells = assert_matches_reference(integer_network(seed, outputs=9), BOX)
    assert length(tiling.boundary()) == approx(rational.boundary_length(cells, BOX))


def test_each_polygon_is_listed_under_its_class():
    net = random_network([2, 8, 8, 12], seed=4)
    tiling = regions(net, BOX)
    listed = tiling.class_polygons()
    assert len(listed) == 12 > sum(map(bool, listed)) > 2
    for k, (polygons, area) in enumerate(zip(listed, tiling.class_areas())):
        assert all(net.classify([corners.mean(axis=0)]) == k for corners in polygons)
        assert sum(rational.area(corners.tolist()) for corners in polygons) == approx(area)


def test_forty_classes_that_meet_in_one_point():
    angles = np.linspace(0, 2 * np.pi, 40, endpoint=False)
    tiling = regions(Network([(np.column_stack([np.cos(angles), np.sin(angles)]), [0] * 40)]))
    assert [len(polygons) for polygons in tiling.class_polygons()] == [1] * 40
    assert len(tiling.boundary()) == 40
    assert tiling.class_areas()[::10] == approx(np.tan(np.pi / 40))


def test_the_work_does_not_grow_with_the_square_of_the_classes(monkeypatch):
    tiling, trimmed = regions(random_network([2, 16, 16, 200])), []
    trim = Polygons.positive_part

    def counted(parts, *arguments, **options):
        trimmed.append(len(parts))
        return trim(parts, *arguments, **options)

    monkeypatch.setattr(Polygons, "positive_part", counted)
    assert tiling.class_areas().sum() == approx(4)
    assert 0 < sum(trimmed) < 20 * len(tiling)


@pytest.mark.parametrize("width", [1e-6, 5e-13])
@pytest.mark.parametrize("centre", [0, 0.5])
@pytest.mark.parametrize("slant", [0, 0.25])
@pytest.mark.parametrize("inside", [0, 1])
def test_a_thin_strip_has_two_edges(width, centre, slant, inside):
    sign = 1 - 2 * inside
    distance = [[1, slant], [-1, -slant]], [-centre, centre]
    tiling = regions(Network([distance, ([[sign, sign]], [-sign * width / 2])]))
    assert tiling.class_areas()[inside] == approx(2 * width, rel=1e-2, abs=0)
    assert len(tiling.boundary()) == 2


@pytest.mark.parametrize("seed", range(10))
def test_a_touched_level_is_given_once_along_a_bent_line(seed):
    *hidden, (w, _) = random_network([2, 6, 6, 1], seed=seed).layers
    b = -Network([*hidden, (w, [0])])([[0.1, 0.2]])[0]
    signed = regions(Network([*hidden, (w, b)]), BOX)
    touching = regions(Network([*hidden, ([w[0], -w[0]], [*b, *-b]), ([[1, 1]], [0])]), BOX)
    assert len(touching.boundary()) == len(signed.boundary()) > 0
    assert length(touching.boundary()) == approx(length(signed.boundary()))


def test_one_question_does_not_change_the_answer_to_the_next():
    tiling = regions(Network([([[1, 0], [0, 1]], [0, 0])]))
    for _ in range(2):
        assert length(tiling.boundary()) == approx(np.sqrt(8))
        assert (tiling.boundary(0, output=0)[..., 0] == 0).all()
        assert (tiling.boundary(0.5, output=0)[..., 0] == 0.5).all()
        assert (tiling.boundary(0.5, output=1)[..., 1] == 0.5).all()
        tiling.class_polygons()[0][0][:] = 7
        assert tiling.class_areas().tolist() == [2, 2]


@pytest.mark.parametrize("weights", [[1, 0], [-1, 0], [0, 1], [0, -1]])
def test_a_side_of_the_box_is_no_boundary(weights):
    assert len(regions(Network([([weights], [1])])).boundary()) == 0

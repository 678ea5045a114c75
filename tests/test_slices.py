import numpy as np
import pandas as pd
import pytest
from pytest import approx

from relusite import Plane, random_network


def distances(points):
    return np.linalg.norm(points[:, None] - points, axis=2)


@pytest.mark.parametrize("inputs", [2, 3, 50])
@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_a_plane_keeps_distances(inputs, scale):
    rng = np.random.default_rng(inputs)
    examples, places = scale * rng.normal(5, 1, (3, inputs)), scale * rng.normal(size=(9, 2))
    plane, net = Plane(*examples), random_network([inputs, 6, 2])
    assert plane.to_input(plane.points) / scale == approx(examples / scale)
    assert distances(plane.to_input(places)) / scale == approx(distances(places) / scale)
    assert plane.from_input(plane.to_input(places)) / scale == approx(places / scale)
    assert net.on(plane)(places) == approx(net(plane.to_input(places)))
    assert plane.points[1, 0] > 0 == plane.points[1, 1] and plane.points[2, 1] > 0
    assert ((plane.box[:, 0] < plane.points) & (plane.points < plane.box[:, 1])).all()


def test_images_and_one_point_off_the_plane():
    plane = Plane(np.zeros((2, 2)), [[0, 3], [4, 0]], [[0, 0], [0, 2]])
    assert plane.points == approx(np.array([[0, 0], [5, 0], [0, 2]]))
    assert plane.from_input([7, 3, 4, 1]) == approx([5, 1])
    assert plane.from_input([[[7, 3], [4, 1]]]) == approx(np.array([[5, 1]]))


def test_a_thin_triangle_is_still_a_plane():
    assert Plane([0, 0], [1e6, 0], [5e5, 1e-6]).points[2] == approx([5e5, 1e-6], rel=1e-9)


@pytest.mark.parametrize(
    "examples, message",
    [
        ([[1, 2], [1, 2], [3, 5]], "one line"),
        ([[0.1, 0.2, 0.3], [0.2, 0.4, 0.6], [0.7, 1.4, 2.1]], "one line"),
        (np.outer([0, 1, 3], [0.1, 0.7]) + 2000, "one line"),
        ([1, 2, 3], "one line"),
        ([[0, 0], [1, 0], [0, 1, 0]], "same length"),
        ([pd.Series([k, k * k], list(c)) for k, c in enumerate(["ab", "ab", "ba"])], "that order"),
    ],
)
def test_examples_that_fix_no_plane(examples, message):
    with pytest.raises(ValueError, match=message):
        Plane(*examples)


def test_a_plane_checks_column_names():
    table = pd.DataFrame(np.eye(3), columns=list("abc"))
    plane = Plane(*(table.iloc[k] for k in range(3)))
    assert plane.from_input(table) == approx(plane.points)
    for reordered in (table[list("cba")], table[list("cba")].iloc[0]):
        with pytest.raises(ValueError, match="in that order"):
            plane.from_input(reordered)

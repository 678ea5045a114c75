import re
from xml.etree import ElementTree

import numpy as np
import pytest

from docs.lessons.folding import fold
from docs.plugins.figures import space
from docs.plugins.figures.surface import surface
from relusite import random_network
from relusite.constructions import diamond, folded_circle

BOX = ((-2, 2), (-2, 2))


def sheet(shapes):
    """Return each face's class and corners."""
    found = [(re.match(r"fill:var\(--fill(\d+)", shape["style"]), shape) for shape in shapes]
    return [(int(match[1]), shape["loops"][0]) for match, shape in found if match]


def rounded(shapes, height=0.6):
    return space.placed(shapes, space.fitting(shapes, height))


def area(corners):
    x, y = corners[:, 0], corners[:, 1]
    return (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2


def test_the_bowl_has_a_diamond_floor():
    faces = sheet(surface(diamond(), BOX))
    for _, corners in faces:
        x, y, z = np.abs(corners.T)
        assert z == pytest.approx(np.maximum(x + y - 1, 0) + np.maximum(abs(x - y) - 1, 0))
    areas = [sum(area(c) for k, c in faces if k == wanted) for wanted in (0, 1)]
    assert areas == pytest.approx([2, 14])


@pytest.mark.parametrize("level", [-0.5, 0.7])
def test_the_plane_cuts_the_sheet_along_the_boundary(level):
    shapes = surface(random_network([2, 6, 4, 1], seed=1), BOX, level)
    [cut] = [shape for shape in shapes if shape.get("jump")]
    [plane] = [shape for shape in shapes if "fill:var(--faint)" in shape["style"]]
    assert np.concatenate(cut["loops"] + plane["loops"])[:, 2] == pytest.approx(level)
    assert all(((c[:, 2] - level) * (2 * k - 1) > -1e-9).all() for k, c in sheet(shapes))


@pytest.mark.parametrize("activation", ["relu", "tanh"])
def test_several_classes_cover_the_box(activation):
    net = random_network([2, 8, 3], seed=2, activation=activation)
    faces = sheet(surface(net, BOX))
    assert sum(abs(area(corners)) for _, corners in faces) == pytest.approx(16)
    assert [k for k, _ in faces] == net.classify([c[:, :2].mean(0) for _, c in faces]).tolist()
    corners = np.concatenate([c for _, c in faces])
    assert corners[:, 2] == pytest.approx(np.sort(net(corners[:, :2]))[:, -1])


def test_the_plane_lies_between_the_classes_and_the_light_comes_from_the_left():
    shapes = surface(diamond(), BOX)
    fills = re.findall(r"fill:var\(--(fill.|faint)", space.still(rounded(shapes), space.ASLANT))
    assert fills == ["fill0", "faint", *["fill1"] * 8]
    shade = {round(s["loops"][0][:, 0].mean()): s["shade"] for s in shapes if "shade" in s}
    assert shade[2] < shade[-2]  # the right-hand wall faces left


def test_fitting_makes_a_square_of_the_height_asked_for():
    shapes = [space.lines([[(0, 0, 0), (5, 100, 2)]])]
    for height, ratios in [(0.5, [1, 1, 0.5]), (None, [1, 20, 0.4])]:
        spans = np.ptp(np.reshape(rounded(shapes, height)[0]["loops"], (2, 3)), axis=0)
        assert spans / spans[0] == pytest.approx(ratios, rel=0.03)


@pytest.mark.parametrize("view", [(0, 2), (45, 35), (200, 89)])
def test_a_fitted_picture_stays_in_reach(view):
    shapes = surface(random_network([2, 5, 1]), ((1000, 3000), (0, 0.1)))
    paths = re.findall(
        r'd="([^"]*)"', space.still(space.placed(shapes, space.fitting(shapes)), view)
    )
    furthest = max(abs(int(n)) for n in re.findall(r"-?\d+", " ".join(paths)))
    assert space.REACH / 2 < furthest < space.REACH


def test_views_and_the_order_of_drawing():
    near, far = space.lines([[(1, -20, 300)]], "ink"), space.lines([[(1, 20, 300)]], "faint")
    shapes = space.placed([space.label((0, 0), "<b>"), near, far], lambda corners: corners)

    def seen(view):
        root = ElementTree.fromstring(f"<g>{space.still(shapes, view)}</g>")
        return [element.get("d", element.text) for element in root]

    assert seen(space.ABOVE) == ["M1 20h0", "M1 -20h0", "<b>"]
    assert seen((30, 0)) == ["M11 -300h0", "M-9 -300h0", "<b>"]


def test_folding_paper_does_what_the_first_layer_does():
    points = np.random.default_rng(0).normal(size=(20, 1, 3)) * [1, 1, 0]
    folded = fold(fold(list(points), [-1, 0], 0, 1), [0, -1], 0, 1)
    units = folded_circle(1).up_to(1)(points[:, 0, :2])
    assert np.concatenate(folded)[:, :2] == pytest.approx(units[:, ::2] + units[:, 1::2])


def test_paper_keeps_its_size_while_it_turns():
    strip = [np.array([[0.0, 0, 0], [1, 0, 0]]), np.array([[1.0, 0, 0], [3, 0, 0]])]
    assert fold(strip, [1, 0], 1, 0.5)[1] == pytest.approx(np.array([[1, 0, 0], [1, 0, 2]]))
    assert fold(strip, [1, 0], 1, 1, gap=0.1)[1][:, 2] == pytest.approx(0.1)

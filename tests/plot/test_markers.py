import numpy as np
import pandas as pd
import pytest

from relusite import plot, random_network, regions
from relusite.drawing.palette import CLASSES


def drawn_classes(labels, **options):
    ax = plot.points(np.zeros((len(labels), 2)), labels, **options)
    return [CLASSES.index(line.get_color()) for line in ax.lines]


def test_twenty_classes_have_colours_of_their_own():
    lines = plot.points(np.zeros((20, 2)), range(20)).lines
    assert len({line.get_color() for line in lines}) == 20
    shapes = [line.get_marker() for line in lines]
    assert len(set(shapes[:10])) == 10 and shapes[0] != shapes[10]


def test_each_point_is_drawn_with_its_class():
    cats, dogs = plot.points([[1, 2], [3, 4], [5, 6]], ["dog", "cat", "dog"]).lines
    assert (cats.get_label(), cats.get_xydata().tolist()) == ("class cat", [[3, 4]])
    assert (dogs.get_linestyle(), dogs.get_xydata().tolist()) == ("None", [[1, 2], [5, 6]])


@pytest.mark.parametrize(
    "labels, classes, expected",
    [
        ([3, 5, 8], None, [3, 5, 8]),
        (np.array([[3.0], [5.0]]), None, [3, 5]),
        ([1, 1], None, [1]),
        ([True], None, [1]),
        ([-1, 1], None, [0, 1]),
        ([100, 200], None, [0, 1]),
        (["b", 30], None, [0, 1]),
        ([5, 8], [3, 5, 8], [1, 2]),
        (["dog"], ["cat", "dog"], [1]),
    ],
)
def test_a_point_keeps_the_colour_of_its_class(labels, classes, expected):
    assert drawn_classes(labels, classes=classes) == expected


@pytest.mark.parametrize("under", [plot.regions, plot.sampled])
@pytest.mark.parametrize(
    "outputs, names, labels, expected",
    [
        (10, None, [3, 5, 8], [3, 5, 8]),
        (3, None, [3, 5, 8], [0, 1, 2]),
        (1, None, [1, 2], [0, 1]),
        (3, [3, 5, 8], [5, 8], [1, 2]),
        (3, [1, 2, 3], [1, 2], [0, 1]),
        (3, ["z", "y", "x"], ["z"], [0]),
        (3, ["z", "y", "x"], [2], [2]),
        (26, None, [3, 25], [3, 5]),
    ],
)
def test_points_match_the_classes_under_them(under, outputs, names, labels, expected):
    ax = under(random_network([2, 2, outputs]).with_names(classes=names))
    assert drawn_classes(labels, ax=ax) == expected


def test_only_classes_that_are_still_shown_count():
    ax = plot.regions(regions(random_network([2, 2, 3])))
    assert drawn_classes([3, 5, 8], ax=ax) == [0, 1, 2]
    ax.clear()
    assert drawn_classes([3, 5, 8], ax=ax) == [3, 5, 8]


@pytest.mark.parametrize(
    "labels",
    [
        [0, np.nan, 1],
        [0, None, 1],
        ["a", np.nan, "b"],
        [np.float32(0), np.float32("nan"), np.float32(1)],
        np.ma.masked_equal([0, 9, 1], 9),
        pd.Series([0, None, 1], dtype="Int64"),
        pd.Series(["a", None, "b"], dtype="category"),
    ],
)
def test_a_point_without_a_label_is_still_shown(labels):
    unknown, *known = plot.points([[0, 0], [1, 1], [2, 2]], labels).lines
    assert (unknown.get_label(), unknown.get_xydata().tolist()) == ("no label", [[1, 1]])
    assert unknown.get_markeredgewidth() > 0
    assert [line.get_color() for line in known] == list(CLASSES[:2])


@pytest.mark.parametrize("style", [{"marker": "+"}, {"mec": "black"}, {"mfc": "none"}])
def test_a_marker_that_needs_an_edge_gets_one(style):
    assert plot.points([[0, 0]], [0], **style).lines[0].get_markeredgewidth() > 0


def test_torch_tensors_that_need_a_gradient():
    import torch

    data = torch.eye(2, requires_grad=True)
    assert plot.points(data, data[0]).lines[1].get_xydata().tolist() == [[1, 0]]


def test_mistaken_labels_are_named():
    with pytest.raises(ValueError, match="2 points and 1 labels"):
        plot.points([[0, 0], [1, 1]], [0])
    with pytest.raises(ValueError, match="'cow' is not among the classes"):
        drawn_classes(["cow"], classes=["cat", "dog"])
    with pytest.raises(ValueError, match="1,001 different labels"):
        drawn_classes(np.linspace(0, 1, 1001))


def test_the_topmost_picture_gives_the_classes():
    ax = plot.regions(random_network([2, 2, 10]))
    plot.model(random_network([2, 2, 3]), [[0, 0]], classes=[8, 5, 3], ax=ax).lines[0].remove()
    assert drawn_classes([8], ax=ax) == [0]


def styles(ax):
    return [(line.get_marker(), line.get_color()) for line in ax.lines]


@pytest.mark.parametrize("draw", [plot.regions, plot.sampled])
@pytest.mark.parametrize("labels", [[3, 5, 8], [1, 2, 3], ["b", "c", "a"]])
def test_points_may_be_drawn_before_the_classes(draw, labels):
    net, xy = random_network([2, 3]).with_names(classes=labels), np.eye(3)[:, :2]
    before = draw(net, ax=plot.points(xy, labels))
    assert set(styles(before)) == set(styles(plot.points(xy, labels, ax=draw(net))))
    colours = {line.get_label(): line.get_color() for line in before.lines}
    assert [colours[f"class {label}"] for label in labels] == list(CLASSES[:3])
    assert styles(draw(net, ax=plot.points(xy, labels, color="red")))[0][1] == "red"


def test_labels_that_match_no_class_borrow_no_colour():
    ax = plot.points(np.eye(2), ["cat", "dog"], ax=plot.regions(random_network([2, 3])))
    assert [colour for _, colour in styles(ax)] == list(CLASSES[3:5])


def test_a_categorical_counts_by_its_codes():
    net, y = (
        random_network([2, 3]),
        pd.Series(pd.Categorical(["low", "high"], ["low", "x", "high"])),
    )
    for ax in plot.points(np.eye(2), y, ax=plot.regions(net)), plot.model(net, np.eye(2), y):
        assert [colour for _, colour in styles(ax)] == [CLASSES[0], CLASSES[2]]
        assert ax.lines[0].get_label().endswith("low")


def test_columns_in_the_other_order_than_the_axes_are_refused():
    ax = plot.regions(random_network([2, 1]).with_names(inputs=["a", "b"]))
    table = pd.DataFrame({"b": [0], "a": [1]})
    with pytest.raises(ValueError, match="in that order"):
        plot.points(table, [0], ax=ax)
    assert plot.points(table[["a", "b"]], [0], ax=ax).lines[0].get_xydata().tolist() == [[1, 0]]

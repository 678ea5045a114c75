import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris

from docs.plugins.playground.columns import Choice, matching, points, suggest
from docs.plugins.playground.table import Table

RNG = np.random.default_rng(0)


def opened(text):
    table = Table(text)
    return points(table, suggest(table))


@pytest.mark.parametrize("options", [{}, {"index": False}, {"index": False, "header": False}])
@pytest.mark.parametrize("words", [True, False])
def test_iris(options, words):
    iris = load_iris()
    frame = pd.DataFrame(iris.data, columns=iris.feature_names)
    frame["variety"] = iris.target_names[iris.target] if words else iris.target
    found = opened(frame.to_csv(**options))
    assert (found.points == iris.data[:, :2]).all() and (found.targets == iris.target).all()
    assert found.classes == (tuple(iris.target_names) if words else ("0", "1", "2"))
    assert found.summary == "150 points in 3 classes."


def test_a_table_shaped_like_the_penguins():
    frame = pd.DataFrame({"rowid": range(1, 41), "species": RNG.choice(list("ABC"), 40)})
    frame["island"] = RNG.choice(["north", "south"], 40)
    frame[["bill", "depth", "mass"]] = RNG.normal([44, 17, 4200], 3, (40, 3)).round(1)
    frame["sex"], frame["year"] = RNG.choice(["m", "f"], 40), RNG.choice([2007, 2008], 40)
    frame.loc[3, ["bill", "depth", "mass", "sex"]] = frame.loc[8, "sex"] = np.nan
    table = Table(frame.to_csv(index=False, na_rep="NA"))
    assert (suggest(table), table.numeric) == (Choice(3, 4, 1), [0, 3, 4, 5, 7])
    assert points(table, suggest(table)).summary == "39 points in 3 classes. 1 row left out."
    by_sex = points(table, Choice(5, 3, 6))
    assert by_sex.left_out == [(5, "mass is missing (NA)"), (10, "sex is missing (NA)")]
    assert (by_sex.points == frame.dropna()[["mass", "bill"]]).all(axis=None)
    assert (by_sex.targets == (frame.dropna().sex == "m")).all()
    assert (by_sex.axes, by_sex.classes) == (("mass", "bill"), ("f", "m"))
    curve = points(table, Choice(3, 5))
    assert curve.points.shape == (39, 1) and (curve.targets == frame.mass.dropna()).all()


def test_a_table_shaped_like_the_banknotes():
    values, labels = RNG.normal(0, 4, (1372, 4)).round(4), np.arange(1372) // 762
    found = opened(pd.DataFrame(values).assign(c=labels).to_csv(index=False, header=False))
    assert (found.points == values[:, :2]).all() and (found.targets == labels).all()
    assert found.summary == "1,372 points in 2 classes."


@pytest.mark.parametrize(
    "text, choice",
    [
        ('"","u","v"\n"1",0.5,0\n"2",1.5,0\n"3",2.5,1', (1, 2, None)),
        (",u,v\n3,0.5,1\n8,1.5,2", (1, 2, None)),
        ("id,u,v\n3,0.5,1\n8,1.5,2", (1, 2, None)),
        *((f"{name},u,v\n3,0.5,1\n8,1.5,2", (1, 2, None)) for name in ("rowid", "a_id", "BirdId")),
        ("rowid,u,v\n3.0,0.5,1\n8.0,1.5,2", (1, 2, None)),
        ("kind_id,u,v\n3,0.5,1\n8,1.5,2\n3,2.5,4", (1, 2, 0)),
        ("acid,u,v\n3,0.5,1\n8,1.5,2\n9,2,4", (0, 2, None)),
        ("id,v\n3,1\n8,2", (0, 1, None)),
        (",u,v\n1,0.5,1\n0,1.5,2\n1,2.5,3", (1, 2, 0)),
        ("x,y,class,age\n1,5,a,7\n2,6,b,8", (0, 1, 2)),
        ("year,u,v,c\n2001,5,7,a\n2002,6,8,b", (0, 1, 3)),
        ("u,v,w\n" + "".join(f"{k}.5,{k}.1,{k % 11}\n" for k in range(22)), (0, 2, None)),
        ("u,v,c\n1,2,a\n3,4,a", (0, 1, None)),
        ("y, x\n10, 1\n20, 2", (1, 0, None)),
        ("sex,age,lived\n0,31,0\n1,52,1\n1,47,11\n0,60,1", (0, 1, 2)),
        ("sex,age,mass\n0,31,60\n1,52,71\n1,47,82\n0,60,93\n0,22,60", (1, 2, 0)),
        ("kind,site,u,v\nwren,n,1.1,3\nwren,s,,\ntit,n,9.8,4\nfinch,e,13,7", (2, 3, 0)),
        ("name,u,v,result\nA,170,65,pass\nB,182,80,fail", (1, 2, 3)),
        ("name,u,v\nA,170,65\nB,182,80\nC,160,50", (1, 2, None)),
        ("t,u,v\n1.5,2.5,0.1\n2.5,3.5,0.2\n3.5,1.5,0.3\n4.5,0.5,0.3", (0, 2, None)),
        ("target,u,v\n1.5,2.5,0.1\n2.5,3.5,0.2\n3.5,1.5,0.3", (1, 2, 0)),
        ("x,y,z\n1.5,2.5,0.1\n2.5,3.5,0.2\n3.5,1.5,0.3", (0, 1, 2)),
        ("x,y,error\n1.5,2.5,0.1\n2.5,3.5,0.2\n3.5,1.5,0.3", (0, 1, None)),
        ("Nr,u,v\n1,50,7\n2,71,9\n3,65,4", (1, 2, None)),
        ("u,code,v,c\n5,17,2,a\n6,B 4,3,b\n8,21,7,a\n9,30,1,b", (0, 2, 3)),
        ("u,v,\n5,2,\n6,3,hmm\n7,5,\n8,4,again\n9,1,", (0, 1, None)),
        ("floor,u,v,c\n" + "".join(f"{k % 4},{k}.5,{k}.1,{k % 3}\n" for k in range(12)), (1, 2, 3)),
    ],
)
def test_the_first_choice(text, choice):
    assert suggest(Table(text)) == Choice(*choice)


@pytest.mark.parametrize(
    "row, reason",
    [
        ("1,oops,a", "v is “oops”, which is not a number"),
        ("<1,<2,a", "u is “<1”, which is not a number"),
        (",,b", "u is empty"),
        ("1,2", "c is empty"),
        ("1,2,n/a", "c is missing (n/a)"),
        ("1,2,#VALUE!", "c is missing (#VALUE!)"),
        ("NaN,2,a", "u is missing (NaN)"),
        ('"1,5",2,a', "u is “1,5”, which has the other decimal mark"),
        ("1,1e101,a", "v is 1e101, which is too large"),
        ("1,5,2,a", "it has 4 cell(s), and the table has 3 columns"),
    ],
)
@pytest.mark.parametrize("place", [1, 2, 3])
def test_a_bad_row_is_reported_wherever_it_is(row, reason, place):
    lines = ["u,v,c", "1.5,2,a", "3.5,4,b"]
    found = opened("\n".join([*lines[:place], row, *lines[place:]]))
    assert found.left_out == [(place + 1, reason)]
    assert (found.points.tolist(), found.classes) == ([[1.5, 2], [3.5, 4]], ("a", "b"))


def test_a_total_is_not_a_point_but_a_class_may_have_its_name():
    found = opened("c,u,v\naverage,1,2\ngood,3,4\naverage,5,6\nTotal:,9,12")
    assert found.classes == ("average", "good")
    assert found.left_out == [(5, "it sums up other rows")]


def test_a_gap_between_spaces_does_not_shift_the_columns():
    found = points(Table("1 2 3\n4   6\n7 8 9"), Choice(0, 1))
    assert found.targets.tolist() == [2, 8] and found.left_out[0][0] == 2


@pytest.mark.parametrize(
    "labels, classes, targets",
    [
        ("10 9 1.0e1 -1", ("-1", "9", "10"), [2, 1, 2, 0]),
        ("none mild None NA", ("mild", "none"), [1, 0, 1]),
        ("b A a 5%", ("5%", "A", "b"), [2, 1, 1, 0]),
        ("9 8 7 6 5 4 3 2 1 0", tuple("0123456789"), list(range(9, -1, -1))),
    ],
)
def test_classes_are_sorted_and_named(labels, classes, targets):
    found = opened("x,y,class\n" + "".join(f"1,2,{label}\n" for label in labels.split()))
    assert (found.classes, found.targets.tolist()) == (classes, targets)


@pytest.mark.parametrize(
    "text, choice, message",
    [
        ("1,2,a\n3,4,a", (0, 1, 2), "column 3 has 1 different value,"),
        ("".join(f"1,2,{k}\n" for k in range(11)), (0, 1, 2, "classes"), "11 different values"),
        ("day,v\nMonday,5\nTuesday,6", None, "no row gives a point. In row 2, day is"),
        ("just some words\nand some more", None, "one column"),
        ("1,2", (0, 2), "among the table's 2 columns"),
        ("1,2", (0, 1, -1), "among the table's 2 columns"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_choice_that_gives_no_points(text, choice, message):
    table = Table(text)
    choice = Choice(*choice) if choice else suggest(table)
    with pytest.raises(ValueError, match=message):
        points(table, choice)


@pytest.mark.parametrize("first, second", [("Ab", "ab"), ("2.1", "2.10")])
def test_merged_classes_are_shown_and_can_be_kept_apart(first, second):
    text = "x,y,class" + f"\n1,2,{first}\n3,4,{second}\n5,6,other" * 2
    found = opened(text)
    assert found.classes == (first, "other")
    assert found.notes == [f"“{first}” and “{second}” are read as one class."]
    apart = points(Table(text, merge_classes=False), Choice(0, 1, 2))
    assert (apart.classes, apart.notes) == ((first, second, "other"), [])
    assert [switch.value for switch in found.switches + apart.switches] == [True, False]


def test_classes_are_not_merged_into_one():
    assert opened("u,v,gene\n5,2,BB\n3,4,Bb\n5,6,bb\n7,1,Bb").classes == ("BB", "Bb", "bb")


def test_another_unit_is_left_out():
    found = opened("u,v\n5 m,1\n7 m,2\n80 mm,3")
    assert found.notes == ["u is read without its “m”."]
    assert found.left_out == [(4, "u is “80 mm”, which is not a number of m")]


def test_a_long_table_gives_the_same_even_sample_every_time():
    text = "".join(f"{k},{-k}\n" for k in range(5, 20_005))
    found = opened(text)
    assert found.notes == ["These are a random 5,000 of the table's 20,000 points."]
    assert len(set(found.targets)) == 5000 and (found.points[:, 0] == -found.targets).all()
    assert found.points.mean() == pytest.approx(10_000, rel=0.03)
    assert (opened(text).points == found.points).all()


ORCHARD = """Mass,Width,Variety,Sugar,Ripe,Farm
150,7.1,Gala,11.5,0,North
180,7.9,Fuji,13.5,1,South
160,7.3,Gala,12.5,1,South
190,8.2,Fuji,14.5,0,North"""


def test_a_numeric_target_over_two_columns():
    found = points(Table(ORCHARD), Choice(0, 1, 3))
    assert (found.axes, found.classes) == (("Mass", "Width", "Sugar"), ())
    assert (found.points[0].tolist(), found.targets[0]) == ([150, 7.1], 11.5)
    assert points(Table(ORCHARD), Choice(0, 1, 4)).classes == ("0", "1")
    assert points(Table(ORCHARD), Choice(0, 1, 4, "values")).classes == ()


@pytest.mark.parametrize(
    "inputs, classes, target, choice",
    [
        (["Width", "Mass"], ["Gala", "Fuji"], None, Choice(1, 0, 2, "classes")),
        (["mass", "sugar"], ["gala", "cox", "fuji"], None, Choice(0, 3, 2, "classes")),
        (["Mass", "Width"], [0, 1], None, Choice(0, 1, 4, "classes")),
        (["Mass", "Width"], [], "Sugar", Choice(0, 1, 3, "values")),
        (["Mass"], [], "Width", Choice(0, 1)),
        (["Mass", "Width"], ["Cox", "Fuji"], None, None),
        (["Mass", "Height"], ["Gala", "Fuji"], None, None),
    ],
)
def test_a_network_finds_its_own_columns(inputs, classes, target, choice):
    assert matching(Table(ORCHARD), inputs, classes, target) == choice

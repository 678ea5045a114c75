import base64
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from pytest import approx

from docs.plugins.playground.presets import PRESETS
from relusite import Network, leaky_relu, random_network


def corners(path):
    return np.array(re.findall(r"-?\d+", path), int).reshape(-1, 2)


def area(path):
    """The share of the picture that a path's loops cover."""
    loops = [corners(loop).T for loop in path.split("z") if loop]
    return abs(sum(x @ np.roll(y, 1) - y @ np.roll(x, 1) for x, y in loops)) / 2 / 2000**2


def everything(session, **view):
    session.shown = None
    return session.do("look", view=view)


def pictures(session):
    diagram = everything(session)["diagram"]
    values = np.frombuffer(base64.b64decode(diagram["samples"]), np.int8) / 127
    return values.reshape(-1, *[diagram["side"]] * session.state.net.inputs)


def test_the_diamond(diamond):
    scene = everything(diamond)
    shapes = scene["shapes"]
    assert shapes["summary"] == "9 regions, 4 boundary segments"
    assert [area(path) for path in shapes["fills"]] == [1, 14 / 16]
    assert area(shapes["cells"]) == 1 and shapes["count"] == 9
    assert (abs(corners(shapes["output"]) - 1000).sum(axis=1) == 500).all()
    line = scene["lines"][0]  # x + y = 1
    assert line["pivot"] == [1250, 750]
    assert [x - y for x, y in [*line["ends"], line["knob"]]] == [500] * 3
    diamond.do("drag", unit=0, to=line["knob"], about=line["pivot"])  # taking hold moves nothing
    assert diamond.weights[0][0][0] == approx([1, 1])
    assert scene["diagram"]["weights"][0][0] == [1, 1, -1]


def test_each_point_is_drawn_once_in_its_place_and_class(start):
    marks = everything(start("XOR"))["points"]["marks"]
    places = [re.findall(r"M(\d+ \d+)", path) for pair in marks for path in pair]
    assert places == [["500 1500", "1500 500"], [], ["500 500", "1500 1500"], []]
    session = start("Wave")
    ((kept, held),) = everything(session)["points"]["marks"]
    count = session.state.data.held.sum()
    assert (kept.count("M"), held.count("M")) == (61 - count, count)


def test_a_curve_and_its_pieces(start):
    shapes = everything(start("Absolute value"))["shapes"]
    assert (shapes["output"], shapes["summary"]) == ("M0 500 1000 1500 2000 500", "2 pieces")
    assert [area(path) for path in shapes["cells"].split("z")[:-1]] == [0.5, 0.5]


@pytest.mark.parametrize("name", ["Circle", "Wave"])
def test_a_smooth_network_says_that_it_is_sampled(start, name):
    session = start(name)
    scene = session.do("activation", name="tanh", view={"at": [1000, 1000], "solid": True})
    assert re.fullmatch("Sampled .*, since it is smooth", scene["shapes"]["summary"])
    probe, value = (
        scene["extras"]["probe"],
        session.state.net(np.zeros((1, 1 + (name == "Circle")))),
    )
    assert not probe["pattern"] and not scene["shapes"]["cells"]
    assert float(probe["formula"][4:].replace("−", "-")) == approx(value.item(), rel=0.01)


def test_with_no_activation_there_is_one_region(start):
    scene = start("Spiral").do("activation", name="identity", view={"at": [5, 5]})
    assert scene["shapes"]["summary"].startswith("1 region,")
    assert np.all(scene["extras"]["probe"]["pattern"])


@pytest.mark.parametrize(
    "at, pattern, formula, label",
    [
        ([1000, 1000], [0, 0, 0, 0], "f = 0", "inside"),
        ([1500, 500], [1, 0, 0, 0], "f = x + y − 1", "outside"),
    ],
)
def test_the_probe(diamond, at, pattern, formula, label):
    probe = everything(diamond, at=at)["extras"]["probe"]
    assert probe == {"pattern": [pattern], "formula": formula, "label": label}


def test_the_probe_gives_the_winning_score(diamond):
    net = Network([([[1, 0], [0, 2], [-1, -1]], [0, 0, 0])])
    scene = diamond.do("network", name="a", text=net.to_json(), view={"at": [1000, 0]})
    assert scene["extras"]["probe"]["formula"] == "f₂ = 2 y"


def test_a_lit_unit(diamond, start):
    assert area(everything(diamond, lit=[0, 0])["extras"]["lit"]["off"]) == 1 - 4.5 / 16
    assert area(everything(diamond, lit=[1, 0])["extras"]["lit"]["off"]) == 2 / 16
    assert everything(diamond, lit=[0, 4])["extras"]["lit"] is None
    edge = everything(start("Absolute value"), lit=[0, 1])["extras"]["lit"]["edge"]
    assert sorted(corners(edge).tolist()) == [[1000, 0], [1000, 2000]]


def test_the_nodes_pictures(diamond, start):
    middles = (np.arange(32) - 15.5) / 8
    x, y = np.meshgrid(middles, -middles)
    ramp, total = np.maximum(x + y - 1, 0), diamond.state.net(np.c_[x.ravel(), y.ravel()])
    shown = pictures(diamond)
    assert shown[:3] == approx(np.array([x / 2, y / 2, ramp / ramp.max()]), abs=0.005)
    assert shown[-1].ravel() == approx(2 / (1 + np.exp(-total[:, 0])) - 1, abs=0.005)
    assert pictures(start("Three classes"))[-3:].sum(axis=0) == approx(1, abs=0.02)
    assert pictures(start("Absolute value"))[-1] == approx(abs(middles) / 3, abs=0.005)


def test_losses_and_scores(start):
    session = start("Parabola")
    data, net = session.state.data, session.state.net
    errors = [np.mean((net(x)[:, 0] - y) ** 2) for x, y in data.parts]
    progress = everything(session)["progress"]
    assert session.state.run.losses(data) == approx(errors) and len(errors) == 2
    assert float(progress["scores"][1]) == approx(1 - errors[1] / data.parts[1][1].var(), abs=5e-4)

    session = start()
    session.do("train", count=10)
    progress = session.do("train", count=30)["progress"]
    drawn = np.array([corners(path) for path in progress["curves"]])
    logs = np.log(np.array(session.state.run.history)[:, 1:].T)
    assert drawn[0, :, 0].tolist() == [0, 500, 2000]
    assert drawn[:, :, 1] == approx(2000 * (logs.max() - logs) / np.ptp(logs), abs=1)


def test_one_wrong_point_is_not_shown_as_all_right(diamond):
    text = "x,y,side\n" + "\n".join(f"{k / 1000},0,{'in' if k else 'out'}side" for k in range(900))
    scene = diamond.table(name="a", text=text, choice=[0, 1, 2])
    assert scene["progress"]["scores"] == ["99%", "100%"]


def test_the_surface_and_the_equations(diamond):
    extras = everything(diamond, solid=True, equations=True)["extras"]
    assert sum("var(--fill" in shape["style"] for shape in extras["solid"]["faces"]) == 9
    assert extras["solid"]["exact"]
    assert extras["equations"].startswith("h₁ = ReLU(x + y − 1)\n")


def test_a_surface_with_too_many_faces_says_that_it_is_sampled(diamond):
    text = random_network([2, 70, 1]).to_json()
    scene = diamond.do("network", name="a", text=text, view={"solid": True})
    assert "regions" in scene["shapes"]["summary"] and not scene["extras"]["solid"]["exact"]


def test_far_data_gets_more_digits(start):
    scene = start().table(name="a", text="1700000000,1\n1700000100,2\n1700000200,0")
    assert scene["settings"]["digits"] >= 11


def test_the_gallery(diamond):
    tiles = {tile["name"]: tile for tile in diamond.do("gallery")["gallery"]}
    assert list(tiles) == list(PRESETS)
    assert "".join(tiles["Spiral"]["marks"]).count("M") == 400
    assert area(tiles["Diamond"]["fills"][1]) == 14 / 16


@pytest.mark.parametrize("kind", ["relu", "tanh", None, leaky_relu(leak=-3)])
def test_the_python_builds_the_downloaded_network(diamond, kind):
    net = random_network([2, 3, 3], activation=kind)
    net = net.with_names(inputs=["it's", 'a "b"'], classes=["a", "b\n", "c"])
    diamond.do("network", name="a", text=net.to_json())
    exec(diamond.export("python"), scope := {})
    assert scope["net"].to_json() == diamond.export("network") == net.to_json()


def test_the_saved_picture_is_the_one_on_show_and_its_words_stay_text(diamond):
    diamond.table(name="<b>.csv", text="<u>,v,kind\n0,0,a&b\n2,2,<i>\n-2,-2,<i>")
    scene, root = everything(diamond), ElementTree.fromstring(diamond.export("picture"))
    assert {"<b>.csv", "<u>", "v", "a&b", "<i>"} <= set(root.itertext())
    paths = {each.get("d") for each in root.iter()}
    marks = [kept for kept, _ in scene["points"]["marks"]]
    assert {*scene["shapes"]["fills"], scene["shapes"]["output"], *marks} <= paths


def test_points_are_drawn_with_their_noise(start):
    session = start()
    marks = session.do("noise", text="0.5")["points"]["marks"]
    assert "".join(marks[1]).count("M") == session.state.data.noisy.sum() < 200
    session = start("Wave")
    clean = everything(session)["points"]["marks"]
    assert session.do("noise", text="0.5")["points"]["marks"] != clean


def test_a_long_name_is_shortened_to_fit_beside_the_surface(diamond):
    diamond.table(name="a", text="second principal component,v,class\n1,2,a\n3,5,b")
    faces = diamond.do("look", view={"solid": True})["extras"]["solid"]["faces"]
    assert "second principal …" in str(faces)


def hill(start, net):
    session = start("Hill")
    session.do("clear")
    session.do("point", x="0", y="0", value="1")
    session.do("network", name="a", text=net.to_json())
    return session


def test_a_surface_is_cut_into_exact_bands(start):
    """|x| + |y| is below c on an area of 2c², and the picture's area is 16."""
    net = Network([([[1, 0], [-1, 0], [0, 1], [0, -1]], [0] * 4), ([[1] * 4], [0])])
    scene = everything(hill(start, net), at=[1500, 750])
    assert scene["points"]["scale"]["levels"] == ["0.5", "1", "1.5", "2", "2.5", "3", "3.5"]
    areas = [area(path) for path in scene["shapes"]["fills"]]
    below = [1 - sum(areas[k:]) for k in (1, 2, 3, 4)]
    assert below == approx([2 * c**2 / 16 for c in (0.5, 1, 1.5, 2)])
    assert scene["shapes"]["summary"] == "4 regions"
    assert scene["extras"]["probe"]["formula"] == "f = x + y"
    assert scene["extras"]["probe"]["label"] == "1.5 here"


def test_a_surfaces_points_take_the_colour_of_their_band(start):
    session = start("Hill")
    counts = ["".join(pair).count("M") for pair in everything(session)["points"]["marks"]]
    wanted, _ = np.histogram(session.state.data.targets, np.arange(0, 4.5, 0.5) + 1e-9)
    assert counts == wanted.tolist()


@pytest.mark.parametrize("name", ["relu", "tanh"])
def test_a_surface_shows_in_3d_and_saves_as_a_picture(start, name):
    session = start("Hill")
    session.do("activation", name=name)
    session.do("train", count=100)
    solid = everything(session, solid=True)["extras"]["solid"]
    assert len(set(re.findall(r"--band\d+", str(solid["faces"])))) >= 7
    assert solid["exact"] == (name == "relu")
    assert "Darker is more f" in " ".join(
        ElementTree.fromstring(session.export("picture")).itertext()
    )


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("inputs", [1, 2])
def test_no_node_is_shaded_with_a_sign_that_its_value_lacks(start, sign, inputs):
    session = start()
    rows = [[sign * (100 + k), sign * (7 + k % 5), sign * (50 + k / 2)] for k in range(30)]
    text = "u,v,z\n" + "\n".join(",".join(map(str, row)) for row in rows)
    session.table(text, choice=[0, 1, 2] if inputs == 2 else [0, 2, None])
    session.do("train", count=200)
    shown = sign * pictures(session)
    for picture in (*shown[:inputs], shown[-1]):
        assert picture.min() >= 0 and picture.max() > 0.8


def test_formulas_name_the_columns(start):
    session = start()
    session.table("mass (g),age,price\n1,2,3\n4,5,7\n2,9,1", choice=[0, 1, 2, "values"])
    net = Network([([[2, -1]], [0]), ([[3]], [1])])
    session.do("network", name="a", text=net.to_json())
    scene = everything(session, equations=True, at=[2000, 2000])
    assert scene["extras"]["equations"] == "h₁ = ReLU(2 [mass (g)] − age)\nprice = 3 h₁ + 1"
    assert scene["extras"]["probe"]["formula"] == "price = 6 [mass (g)] − 3 age + 1"


@pytest.mark.parametrize(
    "first, last, labels",
    [
        ("2001-01-01", "2024-01-01", ["2000", "2010", "2020"]),
        ("2024-01-01", "2024-04-15", ["2024-01", "2024-02", "2024-03", "2024-04"]),
        ("2024-02-27", "2024-03-01", ["2024-02-27", "2024-02-28", "2024-02-29", "2024-03-01"]),
    ],
)
def test_an_axis_of_dates_shows_and_takes_dates(start, first, last, labels):
    session = start()
    ticks = session.table(f"day,sold\n{first},1\n{last},2")["points"]["ticks"][0]
    assert [text for _, text in ticks] == labels
    assert labels[0] in session.export("picture")
    marks = session.do("point", x=str(np.datetime64(labels[1], "D")), y="1.5")["points"]["marks"]
    assert f"M{ticks[1][0]} 1000" in marks[0][0]
    assert "must be a date" in session.act("point", x="5", y="1")["error"]


@pytest.mark.parametrize("bias", ["1e-3", "-40", "777", "1e6", "1e60"])
def test_scores_and_losses_stay_short(start, bias):
    progress = start("Parabola").do("weight", layer=1, unit=0, source=4, text=bias)["progress"]
    assert max(map(len, progress["scores"])) <= 5 and max(map(len, progress["losses"])) <= 8


def test_a_brief_reply_leaves_the_diagram_to_the_next_full_one(diamond):
    reply = diamond.do("train", count=5, brief=True)
    assert not {"diagram", "progress"} & set(reply) and reply["step"] == 5
    assert reply["shapes"] == everything(diamond.reloaded())["shapes"]
    diamond.do("train", count=5, brief=True)
    assert diamond.do("look")["diagram"]["weights"][1][0][-1] == diamond.weights[1][1][0]
    assert "diagram" not in diamond.do("look")


@pytest.mark.parametrize("name", ["Spiral", "Three classes", "Hill"])
def test_a_sketch_says_so_and_is_close_to_the_exact_picture_that_follows_it(start, name):
    session = start(name)
    sketch = session.do("train", count=200, sketch=True)["shapes"]
    assert "shapes" not in session.do("look", sketch=True)
    exact = session.do("look")["shapes"]
    assert sketch["summary"].startswith("Sampled") and "regions" in exact["summary"]
    assert list(map(area, sketch["fills"])) == approx(list(map(area, exact["fills"])), abs=0.005)

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_iris, make_moons
from sklearn.neural_network import MLPClassifier

from relusite import Network, random_network

GRID = np.random.default_rng(0).uniform(-2, 2, (50, 2))
FAR = GRID * [1000, 0.01] + [1.7e9, -500]


def csv(*columns, names=""):
    return names + "\n" + "\n".join(",".join(map(str, row)) for row in zip(*columns))


def table(session, text, **options):
    return session.do("table", name="mine.csv", text=text, **options)["table"]


def network(session, net):
    return session.do("network", name="mine.json", text=net.to_json())


@pytest.mark.parametrize("classes", [True, False])
def test_far_data_is_learned_and_its_table_leaves_the_download_alone(start, classes):
    session, points = start(), FAR[:, : 1 + classes]
    targets = np.where(GRID[:, 0] > GRID[:, 1], "b", "a") if classes else 9e6 + abs(GRID[:, 0])
    text = csv(*points.T, targets)
    table(session, text)
    scores = session.do("train", count=400)["progress"]["scores"]
    net = Network.from_json(session.export("network"))
    if classes:
        assert (net.label(points) == targets).mean() > 0.9
    else:
        assert net(points)[:, 0] == approx(targets, abs=0.1)

    other = start()
    network(other, net)
    assert "unchanged" in table(other, text)["note"]
    assert other.weights == session.weights
    other.shown = None
    assert other.do("look")["progress"]["scores"] == scores


@pytest.mark.parametrize(
    "action, details",
    [("train", {"count": 1}), ("weight", {"layer": 0, "unit": 0, "source": 0, "text": "2"})],
)
def test_a_table_leaves_a_trained_or_typed_network_alone(start, action, details):
    session = start()
    session.do(action, **details)
    before = session.weights
    table(session, csv(*FAR.T, GRID[:, 0] > 0))
    assert session.weights == before and session.state.data.points == approx(FAR)


def test_each_choice_of_columns_starts_from_the_readers_network(diamond):
    before, iris = diamond.state, load_iris()
    text = csv(
        *iris.data.T, iris.target_names[iris.target], iris.target > 0, names="a,b,c,d,species,e"
    )
    shown = table(diamond, text, gesture="file")
    assert (shown["summary"], shown["choice"]) == ("150 points in 3 classes.", [0, 1, 4])
    assert "new network" in shown["note"] and diamond.state.net.sizes == (2, 4, 3)
    assert shown["rows"][0] == ["5.1", "3.5", "1.4", "0.2", "setosa", "False"]
    table(diamond, text, gesture="file", choice=[2, 3, 5])
    assert diamond.state.net is before.net and diamond.state.data.axes == ("c", "d")
    assert "2 to 10" in table(diamond, text, gesture="file", choice=[2, 3, 0])["problem"]
    diamond.do("undo")
    assert diamond.state is before


def test_rows_that_are_left_out_and_the_readers_corrections(start):
    session = start()
    assert table(session, "x,y\n1,2\n3,\n5,6")["leftOut"] == [(3, "y is empty")]
    for header, count in [(True, 2), (False, 3)]:
        table(session, "0,1\n0.5,2.5\n1.5,3.5", header=header)
        assert len(session.state.data.points) == count
    table(session, "x;y\n1;52.050\n2;61.200", decimal=",")
    assert session.state.data.targets.tolist() == [52050, 61200]


@pytest.mark.parametrize("table_first", [True, False])
def test_classes_and_columns_are_matched_by_name(start, table_first):
    net = Network([([[1, 0]], [0])], class_names=["west", "east"], input_names=["u", "v"])
    sides = np.where(GRID[:, 0] > 0, "east", "west")
    session = start()
    if table_first:
        table(session, csv(*GRID.T, sides, names="u,v,side"))
    network(session, net)
    if not table_first:
        assert not len(session.state.data.points)  # the preset's points are not its classes
        table(session, csv(GRID[::-1, 0], *GRID.T[::-1], sides, names="w,v,u,side"))
    assert session.state.data.scores(session.state.net) == [1, 1]
    assert session.state.data.labels == ("west", "east")


def test_a_network_keeps_the_points_that_suit_it_and_says_when_they_do_not(diamond):
    diamond.do("point", x="0", y="0", label=0)
    network(diamond, random_network([2, 3, 2]))
    assert len(diamond.state.data.points) == 301
    assert "Undo brings them back" in network(diamond, random_network([2, 3, 4]))["note"]
    diamond.do("undo")
    assert len(diamond.state.data.points) == 301


def test_a_last_sigmoid_is_left_off_with_a_note(diamond):
    net = Network(random_network([2, 3, 1], seed=2).layers, output_activation="sigmoid")
    assert "sigmoid" in network(diamond, net)["note"]
    assert (diamond.state.net.classify(GRID) == net.classify(GRID)).all()


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_scikit_learns_default_model_opens_exactly(start):
    points, labels = make_moons(100, noise=0.1, random_state=0)
    model, session = MLPClassifier(random_state=0).fit(points, labels), start()
    assert "regions" in network(session, Network.from_sklearn(model))["shapes"]["summary"]
    table(session, csv(*points.T, labels))
    assert session.state.net.sizes == (2, 100, 1)
    assert (session.state.net.classify(GRID) == model.predict(GRID)).all()


def test_the_readers_own_points_stay_under_a_network_with_other_class_names(start):
    session = start()
    session.do("activation", name="tanh")
    table(session, "1,2,cat\n3,4,dog")
    assert session.state.net.activations[0].name == "tanh"
    network(session, Network([([[1, 0]], [0])], class_names=[0, 1]))
    assert session.state.data.labels == ("cat", "dog")


def test_each_file_starts_new_work_so_that_the_old_stays_on_the_device(diamond):
    diamond.do("clear", gesture="old")
    text = diamond.export("network")
    assert diamond.do("network", gesture="net", name="a", text=text)["work"] == "net"
    assert diamond.do("table", gesture="csv", name="a", text="1,2\n3,4")["work"] == "csv"


@pytest.mark.parametrize("before", ["train", "other columns", "swapped columns"])
def test_a_network_keeps_its_names_whatever_was_open_before(start, before):
    net = Network([([[1, 0]], [0])], class_names=["West", "East"], input_names=["u", "v"])
    sides = np.where(GRID[:, 0] > 0, "east", "west")
    text, session = csv(GRID[::-1, 0], *GRID.T[::-1], sides, names="w,v,u,side"), start()
    if before == "train":
        session.do("train", count=1)
    else:
        table(session, text, choice=[0, 1, 3] if before == "other columns" else [1, 2, 3])
    note = network(session, net)["note"]
    assert "Undo brings them back" in note and "a table with u and v" in note
    table(session, text)
    assert session.state.data.scores(session.state.net) == [1, 1]
    saved = Network.from_json(session.export("network"))
    assert (saved.input_names, saved.class_names) == (net.input_names, net.class_names)


def test_a_class_is_matched_however_its_number_is_written(start):
    session = start()
    network(session, Network([([[0, 0], [1, 0], [-1, 0]], [0, 0, 0])], class_names=[1.0, 2.0, 3.0]))
    table(session, csv(*GRID.T, np.where(GRID[:, 0] > 0, 2, 3)))
    assert session.state.data.scores(session.state.net) == [1, 1]

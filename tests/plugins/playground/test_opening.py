import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_iris, make_moons
from sklearn.neural_network import MLPClassifier

from relusite import Network, random_network

GRID = np.random.default_rng(0).uniform(-2, 2, (50, 2))
ORCHARD = "rain,u,v,Variety,price,size,cost,Farm"
FAR = GRID * [1000, 0.01] + [1.7e9, -500]


def csv(*columns, names=""):
    return names + "\n" + "\n".join(",".join(map(str, row)) for row in zip(*columns))


def table(session, text, **details):
    shown = session.table(text, **details)["table"]
    return shown | {"note": " ".join(shown["notes"])}


def network(session, net):
    return session.do("network", name="mine.json", text=net.to_json())


@pytest.mark.parametrize("kind", ["classes", "curve", "surface"])
def test_far_data_is_learned_and_its_table_leaves_the_download_alone(start, kind):
    session, classes = start(), kind == "classes"
    points = FAR[:, :1] if kind == "curve" else FAR
    targets = {
        "classes": np.where(GRID[:, 0] > GRID[:, 1], "b", "a"),
        "curve": 9e6 + abs(GRID[:, 0]),
        "surface": 9e6 + abs(GRID[:, 0]) - GRID[:, 1],
    }[kind]
    text = csv(*points.T, targets)
    table(session, text, choice=[0, 1, None if kind == "curve" else 2])
    scores = session.do("train", count=400)["progress"]["scores"]
    net = Network.from_json(session.export("network"))
    if classes:
        assert (net.label(points) == targets).mean() > 0.9
    else:
        assert np.std(net(points)[:, 0] - targets) < 0.1 * np.std(targets)

    other = start()
    assert network(other, net)["points"]["kind"] == kind
    assert "unchanged" in table(other, text)["note"]
    assert other.weights == session.weights
    other.shown = None
    assert other.do("look")["progress"]["scores"] == scores


def orchard(farms, varieties):
    """A table whose last column has nothing to do with the others."""
    u, v = GRID.T
    variety, farm = np.array(varieties)[(u > v) * 1], np.resize(farms, 50)
    return csv(v[::-1], u, v, variety, 3 * u - v, abs(u), u[::-1], farm, names=ORCHARD)


@pytest.mark.parametrize(
    "farms, varieties",
    [
        (["Hill", "Vale"], ["Cox", "Gala"]),
        (["Hill", "Vale", "Moor"], ["Cox", "Gala"]),
        (["no", "yes"], ["no", "yes"]),
        ([0, 1], [0, 1]),
        ([0, 1], ["Cox", "Gala"]),
    ],
)
@pytest.mark.parametrize("choice", [(2, 1, 3, "classes"), (1, 2, 4, "values"), (1, 5, None, None)])
def test_a_download_finds_its_own_columns_again(start, farms, varieties, choice):
    session, text = start(), orchard(farms, varieties)
    table(session, text, choice=list(choice))
    scores = session.do("train", count=100)["progress"]["scores"]
    download = session.export("network")
    for visit in (session, start()):
        visit.do("network", name="a", text=download)
        reply = visit.table(text)
        assert reply["table"]["choice"] == choice and reply["progress"]["scores"] == scores
        assert visit.export("network") == download


@pytest.mark.parametrize("task", ["Circle", "Moons", "Wave", "Hill"])
@pytest.mark.parametrize("names", ["income,age,buys", "x,y,f"])
@pytest.mark.parametrize("target", ["words", "numbers", "values", "curve"])
def test_other_data_starts_new_work_with_new_weights(start, task, names, target):
    income, age = (GRID * [20_000, 10] + [60_000, 45]).T
    buys = abs(GRID[:, 0]) > GRID[:, 1] + 1
    last = {"words": np.where(buys, "yes", "no"), "numbers": buys * 1}.get(target, abs(GRID[:, 0]))
    session = start(task)
    session.do("train", count=20, gesture="old")
    old, choice = session.state, [0, 2, None] if target == "curve" else [0, 1, 2]
    shown = table(session, csv(income, age, last, names=names), choice=choice, gesture="new")
    assert "kept under Task" in shown["note"]
    assert (session.state.random, session.state.work, old.work) == (True, "new", "old")
    session.do("undo")
    assert session.state is old


def test_a_table_after_the_circle_is_learned(start):
    session = start()
    session.do("train", count=300)
    income, age = (GRID * [20_000, 10] + [60_000, 45]).T
    table(session, csv(income, age, GRID[:, 0] > GRID[:, 1], names="income,age,buys"))
    session.do("train", count=300)
    assert session.state.data.scores(session.state.net)[0] == 1


def test_a_network_stays_for_points_that_it_predicts_whatever_their_names(diamond):
    before = diamond.weights
    table(
        diamond, csv(*GRID.T, np.where(np.hypot(*GRID.T) > 1, "Outside", "Inside"), names="a,b,c")
    )
    assert diamond.weights == before and diamond.state.data.labels == ("inside", "outside")


def test_another_target_over_the_same_inputs_gets_new_weights(start):
    session, text = start(), orchard([0, 1], [0, 1])
    table(session, text, choice=[1, 5, None])
    session.do("train", count=50)
    assert "new weights" in table(session, text, choice=[1, 6, None])["note"]


@pytest.mark.parametrize("guess", ["classes", "surface"])
def test_a_table_settles_the_kind_of_a_network_that_names_no_classes(start, guess):
    net, session = (
        Network([([[1, -1]], [0])], input_names=["u", "v"] if guess == "surface" else None),
        start(),
    )
    session.do("clear")
    network(session, net)
    assert session.state.data.kind == guess
    gap = GRID[:, 0] - GRID[:, 1]
    table(session, csv(*GRID.T, gap if guess == "classes" else (gap > 0) * 1, names="u,v,w"))
    assert session.state.data.kind != guess
    assert session.state.data.scores(session.state.net) == approx([1, 1])


@pytest.mark.parametrize(
    "outputs, last", [(1, "relu"), (3, "relu"), (3, "leaky_relu"), (3, "gelu")]
)
def test_a_classifiers_last_activation_changes_no_class_as_it_opens(diamond, outputs, last):
    net = Network(random_network([2, 3, outputs], seed=2).layers, output_activation=last)
    assert last in network(diamond, net)["note"]
    assert (diamond.state.net.classify(GRID) == net.classify(GRID)).all()


def test_each_choice_of_columns_starts_from_the_readers_network(diamond):
    before, iris = diamond.state, load_iris()
    text = csv(
        *iris.data.T, iris.target_names[iris.target], iris.target > 0, names="a,b,c,d,species,e"
    )
    shown = table(diamond, text, gesture="file")
    assert (shown["summary"], shown["choice"]) == ("150 points in 3 classes.", (0, 1, 4, None))
    assert "new weights" in shown["note"] and diamond.state.net.sizes == (2, 4, 3)
    assert shown["rows"][0] == ["5.1", "3.5", "1.4", "0.2", "setosa", "False"]
    table(diamond, text, gesture="file", choice=[2, 3, 5])
    assert diamond.state.net.sizes == (2, 4, 1) and diamond.state.data.axes == ("c", "d")
    problem = table(diamond, text, gesture="file", choice=[2, 3, 0, "classes"])["problem"]
    assert "2 to 10" in problem
    diamond.do("undo")
    assert diamond.state is before


def test_rows_that_are_left_out_and_the_readers_corrections(start):
    session = start()
    assert table(session, "x,y\n1,2\n3,\n5,6")["leftOut"] == [(3, "y is empty")]
    for header, count in [(True, 2), (False, 3)]:
        table(session, "0,1\n0.5,2.5\n1.5,3.5", settings={"header": header})
        assert len(session.state.data.points) == count
    table(session, "x;y\n1;52.050\n2;61.200", settings={"decimal": ","})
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
    assert diamond.table("1,2\n3,4", gesture="csv")["work"] == "csv"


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
    assert ("Undo brings them back" in note) == (before != "swapped columns")
    assert ("a table with u and v" in note) == (before != "swapped columns")
    table(session, text)
    assert session.state.data.scores(session.state.net) == [1, 1]
    saved = Network.from_json(session.export("network"))
    assert (saved.input_names, saved.class_names) == (net.input_names, net.class_names)


def test_a_class_is_matched_however_its_number_is_written(start):
    session = start()
    network(session, Network([([[0, 0], [1, 0], [-1, 0]], [0, 0, 0])], class_names=[1.0, 2.0, 3.0]))
    table(session, csv(*GRID.T, np.where(GRID[:, 0] > 0, 2, 3)))
    assert session.state.data.scores(session.state.net) == [1, 1]

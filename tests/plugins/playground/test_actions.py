import numpy as np
import pytest
from pytest import approx

from docs.plugins.playground import actions

GRID = np.random.default_rng(0).uniform(-2, 2, (50, 2))


def first_unit(session):
    return np.column_stack(session.state.net.layers[0])[0].tolist()


@pytest.mark.parametrize(
    "text, value",
    [("−1", -1), ("–1", -1), ("1/2", 0.5), ("0,5", 0.5), ("0,125", 0.125), ("1,5 / −3", -0.5),
     ("1.250", 1.25), ("2e−3", 0.002), ("+.5", 0.5), ("1234,567", 1234.567)],
)  # fmt: skip
def test_numbers_as_people_type_them(text, value):
    assert actions.parse_number(text, "it") == value


@pytest.mark.parametrize("text", ["", "-", "1/0", "1/", "1/2/3", "nan", "1e999", "1 2", "1,250"])
def test_what_is_not_plainly_a_number_is_refused(text):
    with pytest.raises(ValueError, match="must be a number|could be 1250 or 1.250"):
        actions.parse_number(text, "it")


def test_a_typed_weight_changes_nothing_else(start):
    session = start("Wave")
    wanted = session.weights
    wanted[1][0][0][3], wanted[0][1][2] = 0.5, -1
    session.do("weight", layer=1, unit=0, source=3, text="1/2")
    session.do("weight", layer=0, unit=2, source=1, text="−1")
    assert session.weights == wanted


def test_growing_keeps_the_function(diamond):
    before = diamond.state.net
    diamond.do("add_unit", layer=0)
    diamond.do("add_layer")
    diamond.do("add_unit", layer=1)
    assert diamond.state.net.sizes == (2, 5, 6, 1)
    assert diamond.state.net(GRID) == approx(before(GRID))
    assert diamond.state.net.layers[0][0][-1].all()  # the new unit can learn
    diamond.do("remove_unit", layer=1)
    diamond.do("remove_layer")
    assert diamond.state.net(GRID) == approx(before(GRID))


def test_removing_a_chosen_unit_or_the_only_layer(diamond):
    values = diamond.state.net.up_to(1)(GRID)
    diamond.do("weight", layer=1, unit=0, source=1, text="7")
    diamond.do("remove_unit", layer=0, unit=1)
    assert diamond.state.net(GRID)[:, 0] == approx(
        values[:, [0, 2, 3]].sum(axis=1) + diamond.weights[1][1][0]
    )
    diamond.do("remove_layer")
    assert diamond.state.net.sizes == (2, 1)
    assert "no hidden layer" in diamond.act("remove_layer")["error"]


def test_only_merely_random_weights_are_drawn_again(start):
    session = start()
    session.do("add_layer")
    assert session.weights[1][0] != np.eye(8).tolist()
    session.do("train", count=1)
    session.do("add_layer")
    assert session.weights[2][0] == np.eye(8).tolist()
    held = session.state.data.held
    session.do("seed")
    new = session.weights
    session.do("seed", text="9")
    assert session.weights != new
    session.do("seed", text="3")
    assert session.weights == new and session.state.data.held is held


@pytest.mark.parametrize(
    "name, function",
    [("identity", lambda z: z), ("leaky_relu", lambda z: np.maximum(z, z / 10)), ("tanh", np.tanh)],
)
def test_switching_the_activation_keeps_the_weights(diamond, name, function):
    (w, b), (v, c) = diamond.state.net.layers
    diamond.do("activation", name=name)
    assert diamond.state.net(GRID) == approx(function(GRID @ w.T + b) @ v.T + c)
    diamond.do("add_layer")
    assert diamond.state.net.activations[1] == diamond.state.net.activations[0]


def test_dragging_slides_and_turns_a_line(diamond):
    diamond.do("drag", unit=0, to=[1250, 1000])  # the point (0.5, 0)
    assert first_unit(diamond) == [1, 1, -0.5]
    diamond.do("drag", unit=0, to=[1250, 0], about=[1250, 1000])
    assert first_unit(diamond) == approx(np.sqrt(2) * np.array([1, 0, -0.5]))
    diamond.do("nudge", unit=0, move=1)
    assert first_unit(diamond) == approx(np.sqrt(2) * np.array([1, 0, -0.55]))


def test_turning_a_line_leaves_no_rounding_error(diamond):
    for _ in range(9):
        diamond.do("nudge", unit=0, turn=1)
    assert first_unit(diamond) == [0, approx(np.sqrt(2)), approx(-(np.cos(np.pi / 36) ** 9))]


def test_a_kink_is_dragged_in_the_datas_own_coordinates(start):
    session = start("Parabola")
    before = session.weights
    session.do("drag", unit=0, to=[1000, 77])
    weight, bias = first_unit(session)
    assert -bias / weight == approx(0.5) and session.weights[1] == before[1]
    session.do("weight", layer=0, unit=0, source=0, text="-2")
    session.do("weight", layer=0, unit=0, source=1, text="1")
    session.do("nudge", unit=0, move=1)  # right, by an 80th of the picture, whichever way it faces
    assert first_unit(session) == approx([-2, 2 * (0.5 + 4 / 3 / 80)])


def test_the_picture_grows_for_a_far_point_and_shrinks_when_it_is_cleared(diamond):
    diamond.do("point", x="50", y="−3", label=1)
    assert diamond.state.data.box.tolist() == [[-2, 50], [-3, 2]]
    diamond = diamond.reloaded()
    diamond.do("clear")
    assert diamond.state.data.box.tolist() == [[-2, 2], [-2, 2]]
    assert "no points" in diamond.act("train", count=1)["error"]
    diamond.do("click", at=[1500, 250], label=1)
    data = diamond.reloaded().state.data
    assert (data.points.tolist(), data.targets.tolist()) == ([[1, 1.5]], [1])
    assert diamond.do("train", count=1)["progress"]["step"] == 1


def test_a_point_on_a_curve(start):
    session = start("Absolute value")
    session.do("click", at=[1500, 500], label=0)
    assert (session.state.data.points[-1].tolist(), session.state.data.targets[-1]) == ([1], 2)


def test_classes_are_added_up_to_ten_and_change_no_answer(diamond):
    before = diamond.state.net.classify(GRID)
    for _ in range(8):
        diamond.do("add_class")
    assert (diamond.state.net.classify(GRID) == before).all() and 0 < before.mean() < 1
    assert len(set(diamond.state.data.labels)) == diamond.state.net.outputs == 10
    assert "10 classes" in diamond.act("add_class")["error"]


def test_noise(start):
    classes, curve = start("Three classes"), start("Parabola")
    for session in (classes, curve):
        session.do("noise", text="0,4")
    data = classes.state.data
    shifts = np.bincount(((data.noisy - data.targets) % 3).astype(int)) / 300
    assert shifts == approx([0.6, 0.2, 0.2], abs=0.06)
    assert data.held.mean() == approx(0.25, abs=0.05)
    data = curve.state.data
    assert np.std(data.noisy - data.targets) == approx(0.4 * 1.5 / 4, rel=0.25)


def test_weights_stay_merely_random_until_the_reader_touches_them(start):
    session = start()
    for action, details in [("noise", {"text": "0.1"}), ("remove_unit", {"layer": 0})]:
        session.do(action, **details)
        assert session.state.random
    session.do("remove_unit", layer=0, unit=2)
    assert not session.state.random


def test_the_rate_and_the_decay_are_set_apart(diamond):
    for action, text in [("rate", "0.5"), ("decay", "0.25"), ("rate", "1"), ("decay", "2")]:
        before = diamond.state.hyperparameters
        diamond.do(action, text=text)
        assert diamond.state.hyperparameters == before._replace(**{action: float(text)})


def test_an_activation_on_the_output_outlasts_edits_and_training_until_it_is_removed(start):
    session = start("Absolute value")
    for action, details in [
        ("activation", {"name": "tanh"}),
        ("add_layer", {}),
        ("remove_layer", {}),
        ("activation", {"name": "relu"}),
        ("weight", {"layer": 1, "unit": 0, "source": 2, "text": "-0.5"}),
    ]:
        session.do(action, **details)
    assert session.state.net([0, 2])[:, 0].tolist() == [0, 1.5]
    exec(session.export("python"), scope := {})
    assert scope["net"].to_json() == session.state.net.to_json()
    session.do("remove_output_activation")
    assert session.state.net([0, 2])[:, 0].tolist() == [-0.5, 1.5]
    session.do("undo")
    session.do("train", count=300)
    assert session.state.net.sizes == (1, 2, 1)
    assert min(session.state.data.scores(session.state.net)) > 0.99


def test_with_no_points_one_output_can_be_read_as_values_or_as_classes(diamond):
    before = diamond.weights
    assert "lear the points" in diamond.act("read_output", classifies=False)["error"]
    diamond.do("clear")
    assert diamond.do("read_output", classifies=False)["points"]["kind"] == "surface"
    diamond.do("click", at=[1500, 250], value="1/2")
    assert (diamond.state.data.points.tolist(), diamond.state.data.targets) == ([[1, 1.5]], [0.5])
    diamond.do("clear")
    assert diamond.do("read_output", classifies=True)["points"]["kind"] == "classes"
    assert diamond.weights == before

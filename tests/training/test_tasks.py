import numpy as np
import pandas as pd
import pytest

from relusite import Network, datasets, random_network, train
from relusite.training import Trainer, split

POINTS, KINDS = datasets.blobs(30)


@pytest.mark.parametrize(
    "names",
    [(0, 1), (1, -1), (2.0, 1.0), (True, False), ("on", "off"), (8, 3, 5), (1, 2, 3), "bca"],
)
@pytest.mark.parametrize("wrap", [list, pd.Series, pd.Categorical, pd.DataFrame])
def test_with_sizes_any_labels_come_back(names, wrap):
    labels = [names[k % len(names)] for k in KINDS]
    sizes = [2, 8, 1 if len(names) == 2 else 3]
    task = "classification" if names == (2, 1) else None
    net = train(sizes, POINTS * 100 + 5000, wrap(labels), task=task, steps=100).network
    assert repr(net.class_names) == repr(tuple(sorted(names)))
    assert net.label(POINTS * 100 + 5000).tolist() == labels


@pytest.mark.parametrize("names, task", [((-1, 1), "classification"), (("a", "b"), None)])
def test_a_network_learns_the_same_from_names_as_from_numbers(names, task):
    start, numbers = random_network([2, 3, 1]), KINDS % 2
    plain = train(start, POINTS, numbers, task="classification", steps=5)
    named = train(start, POINTS, np.take(names, numbers), task=task, steps=5)
    assert (named.losses == plain.losses).all()
    assert (plain.network.class_names, named.network.class_names) == (None, names)


@pytest.mark.parametrize("net", [[2, 8, 1], random_network([2, 8, 1])])
def test_0_and_1_are_classes_whatever_the_first_argument(net):
    points, labels = datasets.moons()
    assert (train(net, points, labels).network.label(points) == labels).mean() > 0.99


@pytest.mark.parametrize("start", [list, random_network])
@pytest.mark.parametrize("inputs, low, high", [(1, 5, 10), (1, 0, 1), (2, 1, 2)])
def test_a_step_could_be_either_task(start, inputs, low, high):
    points, targets = POINTS[:, :inputs], np.where(POINTS[:, 0] > 0, high, low)
    with pytest.raises(ValueError, match=f"all {low} or {high}.*task="):
        train(start([inputs, 8, 1]), points, targets)
    run = train(start([inputs, 8, 1]), points, targets, task="regression")
    assert np.mean((run.network(points)[:, 0] - targets) ** 2) < 0.2 * targets.var()


@pytest.mark.parametrize(
    "net, targets",
    [
        (Network([([[1, 1]], [0])], output_activation="sigmoid"), KINDS % 2),
        ([2, 1], KINDS),
        ([2, 1], KINDS % 2 / 2),
        ([2, 1], [0, 1]),
        ([2, 3], np.eye(3)[KINDS]),
    ],
)
def test_other_numbers_are_values(net, targets):
    points = POINTS[: len(targets)]
    run = train(net, points, targets, steps=1)
    errors = run.network(points) - np.reshape(targets, (len(points), -1))
    assert run.losses[-1] == pytest.approx((errors**2).mean())


def test_a_network_keeps_its_own_classes():
    net = random_network([2, 1]).with_names(classes=[1, 0])
    by_name = Trainer(net, POINTS, KINDS % 2)
    unnamed = Trainer(random_network([2, 1]), POINTS, 1 - KINDS % 2, task="classification")
    assert by_name.loss() == unnamed.loss()
    by_number = Trainer(
        net.with_names(classes=["b", "a"]), POINTS, 1 - KINDS % 2, task="classification"
    )
    assert by_number.loss() == unnamed.loss()


def test_class_numbers_may_skip_a_class():
    assert train([2, 5], POINTS, 2 * KINDS).network.classify(POINTS).tolist() == list(2 * KINDS)


def test_a_class_that_is_only_held_out_still_has_an_output():
    labels = np.take(["a", "b"], KINDS % 2)
    labels[split(range(30), range(30), 0.2)[1][0][0]] = "c"
    run = train([2, 3], POINTS, labels, validation=0.2, steps=1)
    assert run.network.class_names == ("a", "b", "c")


def test_a_table_names_the_inputs_and_its_order_is_kept():
    table = pd.DataFrame(POINTS, columns=["bill", "mass"])
    net = train([2, 3], table, KINDS, validation=0.2, steps=1).network
    assert net.input_names == ("bill", "mass")
    swapped = table[["mass", "bill"]]
    with pytest.raises(ValueError, match="in that order"):
        train(net, swapped, KINDS)
    with pytest.raises(ValueError, match="in that order"):
        train([2, 3], table, KINDS, validation=(swapped, KINDS))


@pytest.mark.parametrize(
    "outputs, targets, options, message",
    [
        (1, list("abc"), {}, r"3 classes .* sizes \[2, 3\]"),
        (3, list("aab"), {}, r"2 classes .* sizes \[2, 2\]"),
        (1, list("aaa"), {}, "every target is 'a'"),
        (1, ["a", None, "b"], {}, "not None"),
        (3, ["a", np.nan, "b"], {}, "not nan"),
        (3, [0, np.nan, 1], {}, "not nan"),
        (1, pd.array(["a", None, "b"], dtype="string"), {}, "not <NA>"),
        (3, [0.5, 0.25, 0.125], {}, "not classes from 0 to 2"),
        (3, np.eye(3), {"task": "classification"}, "one label for each point"),
        (1, list("aab"), {"validation": ([[0, 0]], ["c"])}, "'c' is not one of the classes"),
        (1, ["0.5", "1.5", "2.5"], {}, "3 classes"),
    ],
)
def test_bad_labels(outputs, targets, options, message):
    with pytest.raises(ValueError, match=message):
        train([2, outputs], POINTS[:3], targets, **options)

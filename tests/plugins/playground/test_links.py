import base64
import json
import zlib
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from docs.plugins.playground import links
from docs.plugins.playground.presets import PRESETS
from docs.plugins.playground.session import Session
from relusite import Network, constructions, random_network

GRID = np.random.default_rng(0).uniform(-2, 2, (50, 2))


def sample(version):
    """Each file was written by the release that brought in its version. Never edit one."""
    return Path(__file__).with_name(f"link-version-{version}.txt").read_text()


def packed(version, data):
    return f"{version}.{base64.urlsafe_b64encode(zlib.compress(data)).decode()}"


def unpacked(version):
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(sample(version)[2:] + "==")))


def altered(version, **changes):
    return packed(version, json.dumps(unpacked(version) | changes).encode())


def moments(change):
    found = unpacked(2)["moments"]
    change(found)
    return altered(2, moments=found)


@pytest.mark.parametrize("name", PRESETS)
def test_a_link_holds_all_that_is_on_show(start, name):
    session = start(name)
    session.do("noise", text="0.1")
    session.do("decay", text="0.01")
    session.do("train", count=20)
    session.do("seek", step=7)
    opened = Session().act("restore", text=session.export(), work="work")
    session.shown = None
    assert opened == session.do("look") | {"canUndo": False}


def test_a_version_1_link_opens_whole(diamond):
    diamond.do("link", text=sample(1))
    state, old = diamond.state, unpacked(1)
    assert (state.data.labels, state.data.noise, state.hyperparameters) == (
        ("cat", "dog"),
        0.2,
        (0.05, 0),
    )
    assert (state.seed, state.run.now.step, state.data.box.tolist()) == (7, 10, old["box"])
    assert state.data.points.tolist() == old["points"]
    assert json.loads(state.net.to_json()) == old["net"]
    assert list(map(list, state.run.history)) == old["history"]
    # The same points are noisy and held out as then, and the run can be taken again.
    assert state.data.losses(state.data.trainer(state.net)) == approx(old["history"][-1][1:])
    diamond.do("seek", step=0)
    assert json.loads(diamond.state.net.to_json()) == old["start"]
    again = diamond.state.run.extended(state.data, state.hyperparameters, 10).now.net
    assert again(state.data.points) == approx(state.net(state.data.points))


def test_a_version_1_curve_opens_with_no_classes():
    net = json.loads(random_network([1, 2, 1]).to_json())
    curve = {"net": net, "start": net, "points": [[0.5]], "targets": [0.25]}
    state = links.decode(altered(1, **curve, steps=0, history=[]))
    assert (state.data.labels, state.data.targets.tolist(), state.run.end) == ((), [0.25], 0)


def test_training_on_from_a_version_1_link_can_be_replayed(diamond):
    diamond.do("link", text=altered(1, rate=0.2))  # the rate was changed at the end
    diamond.do("train", count=5)
    passed = diamond.weights
    for _ in range(60):
        diamond.do("train", count=7)
    other = diamond.reloaded()
    other.do("seek", step=15, seconds=9)
    assert other.weights == passed


def test_a_version_2_link_opens_whole(diamond):
    diamond.do("link", text=sample(2))
    state, data = diamond.state, diamond.state.data
    assert (state.title, data.axes) == ("pets.csv", ("mass", "length"))
    assert (data.labels, len(data.points), data.noise) == (("cat", "dog", "hen"), 12, 0.2)
    assert (state.net.sizes, state.net.activations[0].leak) == ((2, 3, 3), 0.1)
    assert (state.seed, state.run.now.step, state.run.end) == (7, 15, 20)
    assert state.run.schedule == ((0, (0.03, 0)), (10, (0.1, 0.01)))
    assert state.hyperparameters == (0.1, 0.01)
    assert data.losses(data.trainer(state.run.snapshots[-1].net)) == approx(
        state.run.history[-1][1:]
    )
    for step in (12, 19):  # one from step 0, and one from the stored Adam
        diamond.do("seek", step=step, seconds=9)
        run = diamond.state.run.extended(data, state.hyperparameters, 20 - step)
        assert run.history[-1] == approx(state.run.history[-1])


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "damaged"),
        (sample(2)[:-9], "cut short"),
        ("4.abc", "version 4"),
        (packed(2, b" " * 11**7), "too large"),
        (packed(2, b"[]"), "damaged"),
        (packed(1, b"{}"), "damaged"),
        (altered(1, targets=[1]), "12 points and 1 targets"),
        (altered(1, targets=[2] * 12), "numbered from 0 to 1"),
        (altered(1, labels=["a", "b", "c"]), "does not suit"),
        (altered(1, seed="seven"), "seed"),
        (altered(1, steps=10**400), "too long"),
        (altered(1, steps=3), "do not fit"),
        (altered(1, history=[[0]]), "do not fit"),
        (altered(1, box=[[0, 0], [0, 1]]), "too narrow"),
        (altered(1, box=[[0, 1e-300], [0, 1]]), "too narrow"),
        (altered(1, box=[[1e18, 1e18 + 200], [0, 1]]), "too narrow"),
        (altered(1, box=[[-1e200, 1e200], [0, 1]]), "numbers up to"),
        (altered(1, box=[[0, 1]]), "2 axes"),
        (altered(2, step=4), "do not fit"),
        (altered(2, paces=[[0, [-1, 0]]]), "learning rate"),
        (altered(2, paces=[[5, [1, 0]], [0, [1, 0]]]), "do not fit"),
        (moments(lambda found: found.pop(0)), "do not fit"),
        (moments(lambda found: found[0].insert(1, unpacked(1)["net"]) or found[0].pop(2)), "fit"),
        (moments(lambda found: found[1][2][1].pop()), "Adam"),
        (moments(lambda found: found[1][2][3].__setitem__(0, -1)), "negative"),
    ],
    ids=lambda value: value[-12:],
)
def test_a_damaged_or_absurd_link_is_refused_as_it_opens(diamond, text, message):
    before = diamond.state
    assert message in diamond.act("link", text=text)["error"]
    assert diamond.state is before


@pytest.mark.parametrize(
    "net",
    [
        constructions.absolute(),
        constructions.unit(2, -1),
        random_network([2, 1]),
        random_network([2, *[4] * 7, 1]),
        random_network([1, 64, 1]),
        random_network([2, 3, 10], activation="gelu"),
        Network([([[1]], [0])], output_activation="sigmoid"),
    ],
    ids=repr,
)
def test_a_fragment_opens_the_same_function(diamond, net):
    text = links.fragment(net)
    assert text == links.fragment(net)
    diamond.do("link", text=text.removeprefix("#state="))
    points = GRID[:, : net.inputs]
    assert diamond.state.net(points) == approx(net(points))
    assert diamond.state.net.sizes == net.sizes


def test_a_version_3_link_opens_whole(diamond):
    diamond.do("link", text=sample(3))
    state, data = diamond.state, diamond.state.data
    assert (state.title, data.kind, data.axes) == ("ice.csv", "surface", ("day", "heat", "sold"))
    assert (data.dates, len(data.points), data.noise) == ((True, False, False), 12, 0.1)
    assert data.points[0].tolist() == [19_783, 10]  # 1 March 2024
    assert (state.net.sizes, state.net.activations[-1].name) == ((2, 3, 1), "relu")
    assert (state.run.now.step, state.run.end, state.hyperparameters) == (15, 20, (0.1, 0))
    assert state.run.schedule == ((0, (0.03, 0)), (10, (0.1, 0)))
    for step in (12, 19):  # one from step 0, and one from the stored Adam
        diamond.do("seek", step=step, seconds=9)
        run = diamond.state.run.extended(data, state.hyperparameters, 20 - step)
        assert run.history[-1] == approx(state.run.history[-1])


def test_a_fragment_carries_points_a_box_and_a_title():
    def opened(*arguments, **options):
        return links.decode(links.fragment(*arguments, **options)[7:])

    net = constructions.absolute()
    state = opened(net, [1, 17], [0, 32], title="Mine")
    assert (state.title, state.data.box.tolist()) == ("Mine", [[0, 18], [-2, 34]])
    assert opened(net, box=[[0, 1], [2, 3]]).data.box.tolist() == [[0, 1], [2, 3]]
    far = opened(Network([([[1], [1]], [-2000, -2020]), ([[1, -1]], [0])])).data.box
    assert far[0, 0] < 2000 < 2020 < far[0, 1] < 2100 and far[1].tolist() == [-1.25, 21.25]


@pytest.mark.parametrize(
    "sizes, message",
    [
        ([3, 1], "1 or 2 inputs"),
        ([1, 2], "1 output"),
        ([2, 11], "10 classes"),
        ([2, 129, 1], "128 units"),
        ([2, *[2] * 9, 1], "8 hidden layers"),
        ([2, 128, 128, 128, 1], "20,000 weights"),
    ],
)
def test_a_fragment_says_why_a_network_cannot_open(sizes, message):
    with pytest.raises(ValueError, match=message):
        links.fragment(random_network(sizes))

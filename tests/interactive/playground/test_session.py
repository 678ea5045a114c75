import base64
import json
import zlib
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from relusite import Network, constructions, random_network
from relusite.interactive.playground import links
from relusite.interactive.playground.presets import PRESETS
from relusite.interactive.playground.session import Session

GRID = np.random.default_rng(0).uniform(-2, 2, (50, 2))


def upload(text):
    return {"content": base64.b64encode(text.encode()).decode()}


def link_to(data):
    return "1." + base64.urlsafe_b64encode(zlib.compress(data)).decode()


def altered_link(**changes):
    body = links.encode(Session().state)[2:]
    data = json.loads(zlib.decompress(base64.urlsafe_b64decode(body + "==")))
    return {"text": link_to(json.dumps(data | changes).encode())}


@pytest.fixture
def session():
    session = Session()
    session.act("preset", name="Diamond (lesson 3)")
    return session


@pytest.mark.parametrize("name", PRESETS)
def test_a_link_restores_everything_and_replay_repeats_the_run(session, name):
    session.act("preset", name=name)
    session.act("noise", value=0.1)
    for _ in range(4):
        session.act("step", count=5)
    shown, other = session.act("show"), Session()
    assert other.act("link", text=session.act("export")["link"]) == shown
    other.act("rewind")
    other.act("step", count=20)
    assert other.state.net.to_json() == session.state.net.to_json() != other.state.start.to_json()


def test_a_version_1_link_opens():
    """The file was written by the first release. Never edit it."""
    session = Session()
    shown = session.act("link", text=Path(__file__).with_name("link-version-1.txt").read_text())
    state = session.state
    assert (state.labels, state.noise, state.rate, state.seed) == (("cat", "dog"), 0.2, 0.05, 7)
    assert (state.steps, state.net.sizes, shown["count"]) == (10, (2, 4, 1), "12 points")
    assert state.losses(state.trainer()) == approx(state.history[-1][1:])
    session.act("rewind")
    session.act("step", count=10)
    assert session.state.net(state.points) == approx(state.net(state.points))


@pytest.mark.parametrize(
    "action, details, message",
    [
        ("link", {"text": ""}, "damaged"),
        ("link", {"text": links.encode(Session().state)[:-9]}, "damaged"),
        ("link", {"text": "2.abc"}, "version 2"),
        ("link", {"text": link_to(b" " * 10**7)}, "too large"),
        ("link", {"text": link_to(b"[]")}, "damaged"),
        ("link", altered_link(targets=[1]), "do not fit"),
        ("link", altered_link(seed="__import__('os')"), "seed"),
        ("link", altered_link(box=[[0, 0], [0, 1]]), "do not fit"),
        ("points_file", upload("1,2\n" * 300_000), "limit of 1 MB"),
        ("points_file", upload("1,2\n3,x"), "Row 2"),
        ("network_file", upload("{}"), "Not a saved network"),
        ("network_file", upload(random_network([2, 129, 1]).to_json()), "128 units"),
        ("network_file", upload(random_network([3, 1]).to_json()), "1 or 2 inputs"),
        ("network_file", upload(random_network([2, 3, 1], activation="tanh").to_json()), "smooth"),
        ("weight", {"layer": 0, "unit": 0, "source": 0, "value": None}, "must be a number"),
        ("weight", {"layer": 1, "unit": 0, "source": 0, "value": 1e308}, "too large"),
        ("rate", {"value": -1}, "learning rate"),
        ("seed", {"value": 1.5}, "seed"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_leaves_the_work_alone(session, action, details, message):
    before = session.act("show")
    assert message in session.act(action, **details)["error"]
    assert session.act("show") == before


def test_growing_keeps_the_function_and_undo_goes_back(session):
    before = session.state.net
    session.act("units", layer=0, change=1)
    session.act("layers", change=1)
    assert session.state.net.sizes == (2, 5, 5, 1)
    assert session.state.net(GRID) == approx(before(GRID))
    session.act("units", layer=1, change=-1)
    session.act("layers", change=-1)
    assert session.state.net.sizes == (2, 5, 1)
    for _ in range(4):
        session.act("undo")
    assert session.state.net is before


def test_dragging_slides_and_turns_a_line(session):
    session.act("drag", unit=0, to=[1250, 1000])  # the point (0.5, 0)
    assert np.column_stack(session.state.net.layers[0])[0] == approx([1, 1, -0.5])
    session.act("drag", unit=0, to=[1250, 0], about=[1250, 1000])
    assert np.column_stack(session.state.net.layers[0])[0] == approx(
        np.sqrt(2) * np.array([1, 0, -0.5])
    )


def test_each_units_range(session):
    assert session.act("weight", layer=1, unit=0, source=1, value=-2)["ranges"][:2] == [
        "0 to 3",
        "−6 to 0",
    ]


@pytest.mark.parametrize("classes", [True, False])
def test_data_far_from_the_origin_trains_and_exports_in_its_own_units(classes):
    points, session = GRID * [1000, 0.01] + [1.7e9, -500], Session()
    if classes:
        rows = np.column_stack([points, GRID[:, 0] > GRID[:, 1]])
    else:
        rows = np.column_stack([points[:, 0], 9e6 + 50 * abs(GRID[:, 0])])
    session.act("points_file", **upload("\n".join(",".join(map(str, row)) for row in rows)))
    session.act("step", count=400)
    exported, scope = session.act("export"), {}
    exec(exported["python"], scope)
    assert scope["net"].to_json() == exported["json"]
    net = Network.from_json(exported["json"])
    if classes:
        assert (net.classify(points) == rows[:, 2]).mean() > 0.9
    else:
        assert net(rows[:, 0])[:, 0] == approx(rows[:, 1], abs=5)


@pytest.mark.parametrize(
    "net",
    [
        constructions.absolute(),
        random_network([2, 1]),
        random_network([1, 1]),
        random_network([2, 3, 1], activation="leaky_relu"),
    ],
    ids=repr,
)
def test_a_loaded_network_keeps_its_function(session, net):
    assert "error" not in session.act("network_file", **upload(net.to_json()))
    scope, points = {}, GRID[:, : net.inputs]
    exec(session.act("export")["python"], scope)
    assert scope["net"](points) == approx(net(points))


def test_starting_from_no_points(session):
    session.act("clear")
    assert "no points" in session.act("step", count=1)["error"]
    assert Session().act("link", text=session.act("export")["link"])["count"] == "0 points"
    session.act("click", at=[1500, 500], label=1)
    assert session.state.points.tolist() == [[1, 1]]
    assert session.act("step", count=1)["steps"] == 1


def test_a_long_run_keeps_a_short_history(session):
    for _ in range(450):
        session.act("step", count=1, continues=True)
    steps = [row[0] for row in session.state.history]
    assert len(steps) <= 200 and (steps[0], steps[-1]) == (0, 450) and max(np.diff(steps)) < 12

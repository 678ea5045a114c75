import json

import pytest

from docs.plugins.playground.session import MAX_UNDO, Session
from relusite import random_network


def bias(text):
    return {"layer": 1, "unit": 0, "source": 4, "text": text}


def test_undo_and_redo_go_by_whole_gestures(diamond):
    states = [diamond.state]
    for gesture in "ab":
        for text in "123":
            diamond.do("weight", gesture=gesture, **bias(text))
        states.append(diamond.state)
    for action, index in [("undo", 1), ("undo", 0), ("undo", 0), ("redo", 1), ("redo", 2)]:
        reply = diamond.do(action)
        assert diamond.state is states[index]
        assert (reply["canUndo"], reply["canRedo"]) == (index > 0, index < 2)
    diamond.do("undo")
    assert not diamond.do("clear")["canRedo"]


def test_undo_has_a_limit(start):
    session = start("XOR")
    for k in range(MAX_UNDO + 5):
        session.do("rate", text=f"1/{k + 1}")
    assert len(session.stack.past) == MAX_UNDO


@pytest.mark.parametrize("action", ["restore", "link"])
def test_undo_after_loading_the_page_keeps_the_work(diamond, action):
    other = Session()
    assert not other.act(action, text=diamond.export())["canUndo"]
    assert other.act("undo")["settings"]["title"] == "Diamond"


def test_undo_after_a_link_goes_back_to_the_readers_own_work(diamond, start):
    assert diamond.do("look")["work"] == ""
    assert diamond.do("weight", gesture="mine", **bias("5"))["work"] == "mine"
    assert diamond.do("clear", gesture="more")["work"] == "mine"
    assert diamond.do("link", text=start("XOR").export())["work"] == ""
    assert diamond.do("clear", gesture="other")["work"] == "other"
    diamond.do("undo")
    assert diamond.do("undo")["work"] == "mine" and diamond.weights[1][1] == [5]


def test_scrubbing_is_not_a_change_to_undo(diamond):
    diamond.do("train", count=9)
    diamond.do("seek", step=4)
    assert diamond.do("undo")["progress"]["end"] == 0
    assert diamond.do("redo")["progress"]["step"] == 4


def test_a_restored_run_catches_up(diamond):
    link = diamond.do("train", count=5, save=True)["link"]
    diamond.do("train", count=35)
    other = Session()
    other.act("restore", text=link, behind=35)
    assert other.state.net.to_json() == diamond.state.net.to_json()


@pytest.mark.parametrize(
    "action, details, message",
    [
        ("table", {"name": "a", "content": "MSwy" * 3_400_000}, "limit of 10 MB"),
        ("network", {"name": "a", "text": "{}"}, "Not a saved network"),
        ("network", {"name": "a", "text": random_network([3, 1]).to_json()}, "1 or 2 inputs"),
        ("weight", bias("abc"), "must be a number"),
        ("weight", {"layer": 1, "unit": 0, "source": 0, "text": "1e308"}, "finite"),
        ("point", {"x": "0", "y": "1e200", "label": 0}, "numbers up to"),
        ("rate", {"text": "0"}, "learning rate"),
        ("decay", {"text": "-1"}, "weight decay"),
        ("noise", {"text": "0.6"}, "noise"),
        ("seed", {"text": "1.5"}, "seed"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_leaves_the_work_alone(diamond, action, details, message):
    before = diamond.stack
    assert message in diamond.act(action, **details)["error"]
    assert diamond.stack is before


@pytest.mark.parametrize("name", ["Wave", "Circle"])
@pytest.mark.parametrize("size", ["1e30", "1e149", "1e-200"])
def test_extreme_numbers_give_a_picture_or_a_message(start, name, size):
    session = start(name)
    view = {"lit": [0, 0], "at": [5, 5], "solid": True, "equations": True}
    for action, details in [
        ("point", {"x": "0", "y": size, "label": 0}),
        ("train", {"count": 2}),
        ("weight", {"layer": 0, "unit": 0, "source": 0, "text": size}),
        ("weight", {"layer": 1, "unit": 0, "source": 0, "text": size}),
        ("point", {"x": size, "y": "0", "label": 0}),
        ("train", {"count": 2}),
    ]:
        json.dumps(session.act(action, view=view, **details), allow_nan=False)
    assert session.reloaded().weights == session.weights


def test_a_new_session_takes_no_action_that_was_meant_for_a_lost_one(diamond):
    assert Session().act("clear", goes_on=True) == {"blank": True}
    assert diamond.do("clear", goes_on=True)["points"]["count"] == "0 points"
    assert "points" not in diamond.do("add_layer")

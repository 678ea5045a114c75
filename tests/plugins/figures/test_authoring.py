"""What `motion`, `slider` and `probe` give an author, and what they say to a wrong call."""

import re

import matplotlib
import numpy as np
import pytest

from docs.lessons import additivity, folding
from docs.plugins.figures import panels, space
from docs.plugins.figures.blocks import Slider
from docs.plugins.figures.frames import slider
from docs.plugins.figures.motion import motion
from docs.plugins.figures.panels import panel
from docs.plugins.figures.probe import probe
from relusite import Network, plot
from relusite.constructions import absolute, diamond, tent

CONTROL = ("n", [1, 2], 1)
DOT = space.dots([[0, 0]])


@pytest.fixture(autouse=True)
def as_on_a_page(monkeypatch):
    monkeypatch.setattr(panels, "_open", [])
    with matplotlib.rc_context(panels.STYLE):
        yield


@pytest.mark.parametrize(
    "keyframe", ["ab", None, ("text",), ("text", DOT), ([DOT], "text"), ("text", [DOT], [DOT])]
)
def test_a_keyframe_of_the_wrong_form_is_explained(keyframe):
    with pytest.raises(TypeError, match="its text, then one list of shapes for each panel"):
        motion(lambda n: keyframe, CONTROL, panel())


@pytest.mark.parametrize(
    "control, message",
    [
        (("n", [1, 2]), r"\(label, values, first value\)"),
        (("n", [1, 2], 3), "not one of its values"),
        (("n", [1], 1), "two or more"),
        (("n", [1.0001, 1.0002], 1.0001), "differ within 3 digits"),
        ([CONTROL, CONTROL], "blend=False"),
    ],
)
def test_a_wrong_control_is_explained(control, message):
    with pytest.raises((TypeError, ValueError), match=message):
        motion(lambda *_: ("", [DOT]), control, panel())


def test_keyframes_that_cannot_be_blended_are_refused():
    with pytest.raises(ValueError, match="same shapes and corners"):
        motion(lambda n: ("", [space.dots([[0, 0]] * n)]), CONTROL, panel())


@pytest.mark.parametrize("shape, control, message", [("graph", 1, "0 to 0"), ("space", 0, "flat")])
def test_a_handle_needs_its_slider_and_a_flat_panel(shape, control, message):
    with pytest.raises(ValueError, match=message):
        motion(lambda n: ("", [space.handle((n, 0), control=control)]), CONTROL, panel(shape))


def test_a_slider_needs_its_text_and_a_block_needs_its_call():
    with pytest.raises(TypeError, match="must return the text"):
        slider(lambda n: panel(), CONTROL)
    with pytest.raises(TypeError, match="must end in slider"):
        Slider("1 + 1").run({})


def test_keyframes_between_the_stops_guide_the_move_and_have_no_text():
    result = motion(lambda n: (f"{n}", [space.dots([[n, 0]])]), ("n", [0, 1, 3], 1), panel(), via=2)
    [stage] = result["data"]["stages"]
    x = np.ravel(stage["outlines"])[::2]
    assert (x - x[0]) / (x[2] - x[0]) == pytest.approx([0, 0.5, 1, 2, 3], abs=0.01)
    assert result["data"]["texts"] == ["0", "1", "3"] and result["text"] == "1"


@pytest.mark.parametrize(
    "net, at, text",
    [
        (absolute(), 0, "y = (x) + 0\n= x in this region\n= 0 here"),
        (Network([([[2]], [1])]), 1, "y = 2 x + 1 in this region\n= 3 here"),
        (
            Network([([[1]], [0]), ([[-1]], [0])], output_activation="relu"),
            1,
            "y = ReLU(− (x))\n= 0 in this region\n= 0 here",
        ),
        (Network([([[1, 0]], [0.0024])]), (0, 0), "= 0.002 here, so class 1"),
    ],
)
def test_a_probe_needs_no_diagram(net, at, text):
    assert probe(net, panel(xlim=(-2, 2), ylim=(-2, 2)), at)["text"].endswith(text)


def test_a_probe_cannot_start_outside_its_picture():
    ax = plot.regions(diamond(), ((-0.4, 0.4), (-0.4, 0.4)), ax=panel())
    with pytest.raises(ValueError, match="must start inside"):
        probe(diamond(), ax, at=(0.5, 0))


def test_the_sums_part_just_when_the_kink_lies_between():
    for a in additivity.VALUES:
        for b in additivity.VALUES:
            text = additivity.keyframe(a, b)[0]
            apart, together = map(float, re.findall(r"=\s(\d+(?:\.\d+)?)", text))
            assert apart - together == pytest.approx(min(abs(a), abs(b)) if a * b < 0 else 0)
            assert ("lies between" in text) == (a * b < 0)


@pytest.mark.parametrize("folds", [1, 2, 3, 4])
def test_the_folded_strip_has_each_piece_in_a_layer_of_its_own(folds):
    pose = folding.strip_poses(folding.GAP)[folds * (folding.TURNING + folding.STRETCHING)]
    assert pose[:, 0, 0] == pytest.approx(tent(folds)(folding.KNOTS)[:, 0])
    leaving, arriving = pose[:-1, -1, 1], pose[1:, 0, 1]
    assert leaving == pytest.approx(arriving)
    assert len(np.unique(leaving.round(9))) == 2**folds

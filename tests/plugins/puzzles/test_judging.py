import json

import numpy as np
import pytest

from docs.plugins.puzzles.judging import error, ink, is_solved, network
from docs.plugins.puzzles.kinds import Cut, Fence, Fit, Nudge, Ramps, Stencil
from relusite import Network, regions
from relusite.constructions import diamond, xor
from tests.levels import LEVELS, level

V = Ramps([(-2, 2), (0, 0), (2, 2)], solution=[(0, "right", 1), (0, "left", 1)]).to_json()
DIAMOND = [(0.5, 0.5, 45), (-0.5, 0.5, 135), (-0.5, -0.5, 225), (0.5, -0.5, 315)]


def answer(*rows, offset=0):
    return json.loads(json.dumps({"rows": rows, "offset": offset}))


def test_any_network_that_equals_the_target_is_right():
    assert is_solved(V, answer((0, 1, 2), (0, -1, 1), (0, 1, -1)))
    assert not is_solved(V, answer((0, 1, 1)))
    assert error(V, answer()) == 2


def test_the_largest_gap_may_lie_at_the_readers_own_kink():
    """The sum meets the target at all of its corners, and sags by 1 at x = 1."""
    assert error(V, answer((0, -1, 1), (1, 1, 2))) == 1


def test_a_kink_at_the_edge_cannot_stand_in_for_a_straight_line():
    line = Ramps([(-2, 0), (2, 4)], solution=[(0, "right", 1), (0, "left", -1)], lift=2).to_json()
    assert error(line, answer((-2, 1, 1))) == 0
    assert not is_solved(line, answer((-2, 1, 1)))


@pytest.mark.parametrize("count, lift, right", [(4, 0, False), (5, 0, False), (4, -0.01, True)])
def test_chords_of_the_square(count, lift, right):
    """Five chords come close enough, but the level allows only four units."""
    slopes = [1 / count] + [2 / count] * (count - 1)
    chords = answer(*[(k / count, 1, slope) for k, slope in enumerate(slopes)], offset=lift)
    gap = max(1 / (4 * count**2) + lift, -lift)
    assert error(level("hundredth"), chords) == pytest.approx(gap, abs=1e-6)
    assert is_solved(level("hundredth"), chords) == right


def test_a_fence_is_lesson_3s_network():
    fence = Fence.around([(1, 0), (0, 1), (-1, 0), (0, -1)], solution=DIAMOND).to_json()
    built = network(fence, fence["solution"])
    assert json.loads(built.to_json()) == json.loads(diamond().to_json())
    distances = (np.abs(fence["points"]).sum(axis=1) - 1) / np.sqrt(2)
    np.testing.assert_allclose(distances, np.where(fence["labels"], 0.15, -0.15), atol=1e-3)


@pytest.mark.parametrize("name, sides", [("hexagon", 6), ("octagon", 8)])
def test_a_threshold_doubles_the_sides(name, sides):
    net = network(level(name), level(name)["solution"])
    assert len(regions(net, level(name)["box"]).boundary()) == 2 * net.hidden_units == sides


def test_a_cut_is_the_hidden_layer_and_then_a_line():
    corners = [(0, 0), (0, 1), (1, 0), (1, 1)]
    cut = Cut(xor().up_to(1), corners, [0, 1, 1, 0], solution=(1, 0.25, 300)).to_json()
    # Facing 300°, the line is 0.58 (h₁ − 1) − (h₂ − 0.25).
    outputs = network(cut, cut["solution"])(corners).ravel()
    np.testing.assert_allclose(outputs, [-0.33, 0.25, 0.25, -0.17])


def test_a_fit_is_judged_on_the_points_held_out():
    seen = {"x": [-1, 0, 1], "y": [0, 0, 2], "loss": 0.01, "solution": [(0, "right", 1)]}
    fit = Fit(**seen, held_out=([0.5, 1], [0.5, 1]), start=[]).to_json()
    assert error(fit, answer((0, 1, 2))) == (0.5**2 + 1) / 2


def test_meeting_every_point_fails_the_held_out_level():
    puzzle = level("held-out")
    x, y = np.transpose(puzzle["points"])
    changes = np.diff(np.diff(y) / np.diff(x), prepend=0)
    exact = answer(*zip(x, [1] * len(changes), changes), offset=y[0])
    np.testing.assert_allclose(network(puzzle, exact)(x).ravel(), y, atol=1e-12)
    assert error(puzzle, exact) > 1.5 * puzzle["goal"]


def test_a_stencil_counts_the_misread_pictures():
    pictures = np.eye(64)[[0, 1, 2]]
    stencil = Stencil(pictures, [1, 1, 0], solution={(0, 0): 1, (0, 1): 1}, threshold=0.5).to_json()
    assert error(stencil, answer(*np.ones((8, 8)).tolist(), offset=0.5)) == 1


def test_no_one_pixel_tells_three_from_eight():
    puzzle = level("three-eight")
    pixels = ink(puzzle["pictures"]).T
    wrong = [
        np.sum((scores > threshold) != puzzle["labels"])
        for scores in [*pixels, *-pixels]
        for threshold in np.arange(-1, 1, 1 / 16)
    ]
    assert min(wrong) > puzzle["goal"]


def test_a_nudge_must_keep_to_its_budget():
    """Class 1 needs more than 1 of ink in all, which is five nudges of a quarter."""
    net = Network([([np.zeros(64), np.ones(64)], [1, 0])])
    nudge = Nudge(net, np.zeros(64), size=0.25, budget=6).to_json()
    assert np.count_nonzero(nudge["solution"]["rows"]) == 5
    painted = [answer(*(np.arange(64) < n).reshape(8, 8).astype(int).tolist()) for n in range(9)]
    assert [n for n in range(9) if is_solved(nudge, painted[n])] == [5, 6]


@pytest.mark.parametrize(
    "text",
    [
        "null",
        "[]",
        '{"rows": 3, "offset": 0}',
        '{"rows": [[0, 1, 1], [0, -1, 1]]}',
        '{"rows": [[0, 1, 1], [0, -1]], "offset": 0}',
        '{"rows": [[0, 1, 1], "abc"], "offset": 0}',
        '{"rows": [[0, true, 1], [0, -1, 1]], "offset": 0}',
        '{"rows": [[0, 1, 1], [0, -1, "1"]], "offset": 0}',
        '{"rows": [[0, 1, 1], [0, -1, NaN]], "offset": 0}',
        '{"rows": [[0, 1, 1], [0, -1, 1e999]], "offset": 0}',
        '{"rows": [[0, 1, 1], [0, -1, 1], [0, 1, 0], [0, 1, 0], [0, 1, 0]], "offset": 0}',
    ],
)
def test_a_malformed_answer_is_just_wrong(text):
    assert is_solved(V, json.loads(text)) is False


def test_every_level_can_be_solved():
    assert len(LEVELS) >= 20
    puzzles = [json.loads(json.dumps(level(name))) for name in LEVELS]
    assert all(is_solved(puzzle, puzzle["solution"]) for puzzle in puzzles)
    assert {p["kind"] for p in puzzles} == {"ramps", "fit", "fence", "cut", "stencil", "nudge"}

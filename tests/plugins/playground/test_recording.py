import numpy as np
import pytest
from pytest import approx

from docs.plugins.playground.recording import MAX_HISTORY, MAX_SNAPSHOTS
from relusite.training import Trainer


def test_a_run_is_plain_adam_with_weight_decay(start):
    session = start()
    trainer = Trainer(
        session.state.net, *session.state.data.parts[0], task="classification", weight_decay=0.05
    )
    session.do("decay", text="0.05")
    for count, rate in [(7, 0.03), (4, 0.2)]:
        session.do("rate", text=str(rate))
        session.do("train", count=count)
        trainer.rate = rate
        trainer.step(count)
    assert session.state.net.to_json() == trainer.network().to_json()
    assert session.state.run.history[-1][:2] == (11, approx(trainer.loss()))


@pytest.mark.parametrize("name", ["Wave", "Three classes", "XOR"])
def test_reloads_and_undo_do_not_change_a_run(start, name):
    straight, broken = start(name), start(name)
    straight.do("train", count=30)
    broken.do("train", count=10)
    broken = broken.reloaded()
    broken.do("train", count=9)
    broken.do("train", count=1)
    broken.do("undo")
    broken.do("train", count=11)
    assert broken.weights == straight.weights != start(name).weights


def test_every_step_of_a_run_comes_back_after_a_reload(start):
    session, seen = start("Wave"), {}
    for step in range(1, 61):
        if step in (20, 41):
            session.do("rate", text=str(step / 1000))
        session.do("train", count=1)
        seen[step] = session.weights
    other = session.reloaded()
    for step in (50, 3, 20, 60, 40, 19):
        other.do("seek", step=step, seconds=9)
        assert other.weights == seen[step]
        assert other.state.hyperparameters.rate == (
            0.03 if step < 19 else 0.02 if step < 40 else 0.041
        )
    other.do("train", count=26)  # Replay goes through the changes of rate
    assert (other.weights, other.state.run.end) == (seen[45], 60)
    other.do("train", count=20)
    session.do("train", count=5)
    assert other.weights == session.weights


def test_a_new_rate_branches_off_and_undo_brings_the_old_run_back(start):
    session, fresh = start(), start()
    session.do("train", count=30)
    old = session.state.run
    for each in (session, fresh):
        each.do("rate", text="0.2")
        each.do("seek", step=0)
        each.do("train", count=10)
    assert session.weights == fresh.weights
    assert (session.state.run.end, session.state.run.history) == (10, fresh.state.run.history)
    assert session.state.run.schedule == ((0, (0.2, 0)),)
    session.do("undo")
    assert session.state.run.snapshots[-1] is old.now


def test_a_far_step_is_reached_a_little_at_a_time(start):
    session = start("XOR")
    session.do("train", count=100)
    steps = [session.do("seek", step=50, seconds=0)["progress"]["step"] for _ in range(3)]
    assert steps == [20, 40, 50]
    assert session.do("seek", step=999)["progress"]["step"] == 100


def test_a_long_run_stays_small(start):
    state = start("XOR").state
    run = state.run
    for _ in range(450):
        run = run.extended(state.data, state.hyperparameters, 1)
    steps = [row[0] for row in run.history]
    assert len(steps) <= MAX_HISTORY and (steps[0], steps[-1]) == (0, 450)
    assert max(np.diff(steps)) < 12
    assert len(run.snapshots) <= MAX_SNAPSHOTS and [m.step for m in run.essentials()] == [0, 450]


@pytest.mark.parametrize(
    "name", ["Circle", "Moons", "Sine boundary", "Spiral", "Three classes", "Hill"]
)
def test_a_preset_is_learned_as_it_comes(start, name):
    session = start(name)
    session.do("train", count=1000)
    assert min(session.state.data.scores(session.state.net)) >= 0.95

"""The conclusions of lesson 14 about the real model, and that its recording is true."""

import numpy as np
import pytest

from docs.lessons import record_t5
from docs.lessons.language_model import MEANINGS, T5, WIDTH, units_on
from relusite import Network

BY_LEAK = {trial["leak"]: trial for trial in T5["translations"]}


def test_the_weights_agree_with_the_sizes():
    weights = T5["weights"]
    assert T5["sizes"] == [512, 2048, 512] and T5["networks"] == 12
    assert weights["all"] > weights["feed_forward"] == 12 * 2 * 512 * 2048 > weights["attention"]


def test_the_walk_has_a_kink_for_each_unit_that_is_on_at_one_end_only():
    bird, garden = units_on("bird"), units_on("garden")
    assert (len(bird), len(garden), len(bird & garden)) == (72, 60, 21)  # as in exercise 2
    assert T5["pieces"] == len(bird ^ garden) + 1 and T5["copy_error"] < 1e-5


def test_few_units_are_on_and_each_token_has_its_own():
    assert [len(on) for on in T5["on"]] == T5["blocks"][record_t5.BLOCK]["counts"]
    assert len({tuple(on) for on in T5["on"]}) == len(T5["tokens"])
    assert np.mean([block["counts"] for block in T5["blocks"]]) < WIDTH / 21
    assert len(units_on("The") & units_on("the")) > 1.5 * len(units_on("the") & units_on("bird"))


def test_the_translation_first_goes_wrong_at_a_leak_of_a_hundredth():
    assert BY_LEAK[0]["text"] == BY_LEAK[0.005]["text"] == "Der kleine Vogel singt im Garten."
    assert all(trial["unchanged"] == 0 for leak, trial in BY_LEAK.items() if leak >= 0.01)
    assert BY_LEAK[1]["text"].strip() == "…"
    assert {trial["text"] for trial in T5["translations"]} == set(MEANINGS)


def test_the_leaks_add_up_and_a_few_do_little_harm():
    for block in T5["blocks"]:
        assert 3.5 < -block["off_sum"] / block["on_sum"] < 5
        assert 0.4 < 0.01 * block["push"] < 2
    assert T5["few_leak"]["unchanged"] >= 7 and BY_LEAK[0.05]["unchanged"] == 0
    assert T5["gelu"]["unchanged"] == len(record_t5.SENTENCES) == 8


def test_the_push_of_the_units_that_are_off_in_a_network_worked_by_hand():
    net = Network([([[2], [-3], [-4]], [0, 0, 0]), ([[1, 0, 0], [0, 1, 1]], [0, 0])])
    found = record_t5.on_and_off(net, [[1]])
    assert found == {"counts": [1], "on_sum": 2, "off_sum": -3.5, "push": 7 / 2}


@pytest.mark.slow
def test_torch_records_the_same_again():
    """Another machine rounds differently, which may switch a unit, or change some nonsense."""
    again = record_t5.record()
    assert again.keys() == T5.keys() and again["copy_error"] < 1e-5
    for key in ("model", "weights", "networks", "sizes", "tokens", "few_leak", "gelu"):
        assert again[key] == T5[key]
    assert again["pieces"] == pytest.approx(T5["pieces"], abs=1)
    for new, old in zip(again["on"], T5["on"], strict=True):
        assert len(set(new) ^ set(old)) <= 1
    for new, old in zip(again["blocks"], T5["blocks"], strict=True):
        assert new.pop("counts") == pytest.approx(old["counts"], abs=1)
        assert new == pytest.approx({key: old[key] for key in new}, rel=0.02)
    differing = [
        old
        for new, old in zip(again["translations"], T5["translations"], strict=True)
        if new != old
    ]
    assert len(differing) <= 1 and all(trial["leak"] > 0.01 for trial in differing)

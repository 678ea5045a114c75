"""The conclusions of lesson 12."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.utils.extmath import softmax

from docs.lessons.pen_strokes import pad_network, samples
from docs.plugins.pad.picture import picture
from relusite import Plane, handwriting, pieces, regions
from relusite.handwriting import accuracies, crowds, digit_sets, learn_digits, sureness
from tests.lessons.drawings import drawings


def examples(*wanted):
    pictures, labels = digit_sets()[1]
    return [pictures[labels == digit][0] for digit in wanted]


def test_no_test_digit_is_trained_on():
    (known, _), (unseen, _) = digit_sets(3)
    assert len(np.unique(np.vstack([known, unseen]), axis=0)) == 1797 and known.max() == 1


@pytest.mark.slow
def test_the_kink_buys_little_for_digits_and_much_for_parity():
    flat, bent = accuracies().mean(), accuracies(32).mean()
    assert 0.95 < flat < bent < flat + 0.02
    assert accuracies(parity=True).max() < 0.93 < 0.96 < accuracies(32, parity=True).min()


def test_no_flat_cut_would_do_much_better_for_parity():
    (pictures, labels), (unseen, truth) = digit_sets()
    best = LogisticRegression(max_iter=1000).fit(pictures, labels % 2)
    assert best.score(unseen, truth % 2) == pytest.approx(accuracies(parity=True)[0], abs=0.03)


def test_the_walk_and_the_plane():
    net, (three, eight, five) = learn_digits(32, 32), examples(3, 8, 5)
    assert net.classify([three, eight, five]).tolist() == [3, 8, 5]
    walk, t = pieces(net, three, eight), np.linspace(0, 1, 101)
    chain = np.column_stack([np.interp(t, walk.t, score) for score in walk.values.T])
    assert 2 < len(walk) < 40 and chain == pytest.approx(net(three + np.outer(t, eight - three)))
    plane = Plane(three, eight, five)
    assert len(regions(net.on(plane), plane.box)) > 100


def test_most_digits_have_a_region_to_themselves():
    found = crowds(learn_digits(32, 32))
    assert found.sum() == 1797 and (found == 1).sum() > 1797 / 2


def test_the_network_grows_sure_of_noise():
    near, *_, far = medians = np.median(sureness(learn_digits(32, 32), [0.1, 1, 10, 100]), axis=0)
    assert near < 0.9 and far > 0.9999 and (np.diff(medians) >= 0).all()


def test_softmax_agrees_with_scikit_learn_and_changes_no_class():
    scores = np.random.default_rng(0).normal(0, 300, (50, 10))
    assert handwriting.softmax(scores) == pytest.approx(softmax(scores))
    assert (handwriting.softmax(scores).argmax(axis=1) == scores.argmax(axis=1)).all()


def test_the_pad_reads_drawings_of_any_size_place_and_slant():
    strokes, digits = drawings(500, seed=1)
    pictures = [picture(each) for each in strokes]
    right = pad_network().classify(pictures) == digits
    assert right.mean() > 0.96 and min(right[digits == k].mean() for k in range(10)) > 0.85
    unpractised = learn_digits(32, 32).classify(pictures) == digits
    assert unpractised.mean() < right.mean() - 0.05


def test_the_pad_reads_its_samples_and_has_not_forgotten_real_digits():
    assert pad_network().classify([picture(each) for each in samples()]).tolist() == [*range(10)]
    pictures, labels = digit_sets()[1]
    assert np.mean(pad_network().classify(pictures) == labels) > 0.94


def test_no_caller_can_change_what_the_next_one_gets():
    handwriting.digit_sets()[0][0][:] = 0
    handwriting.learn_digits().layers = ()
    assert handwriting.digit_sets()[0][0].any() and handwriting.learn_digits().layers

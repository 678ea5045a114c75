import numpy as np
import pytest

from docs.plugins.pad.drawing import pad
from docs.plugins.pad.picture import PEN, picture
from relusite import random_network

SEVEN = [np.array([[0.0, 0], [6, 0], [2, 10]]), np.array([[2.0, 5], [6, 5]])]


def test_size_place_and_speed_do_not_matter():
    slow = [np.vstack([np.linspace(*stroke[:2], 50), stroke[2:]]) for stroke in SEVEN]
    assert picture([7 * stroke + [40, -3] for stroke in slow]) == pytest.approx(picture(SEVEN))


def test_a_slant_is_taken_out():
    leaning = [stroke @ [[1, 0], [-0.3, 1]] for stroke in SEVEN]
    assert picture(leaning) == pytest.approx(picture(SEVEN), abs=0.12)


def test_a_line_becomes_an_upright_bar_as_thick_as_the_pen():
    pixels = picture([np.array([[0, 0], [3, 9]])]).reshape(8, 8)
    assert pixels == pytest.approx(pixels[::-1, ::-1])
    assert pixels[1:7].mean(axis=1) == pytest.approx(PEN, abs=0.005) and pixels[0].any()


@pytest.mark.parametrize("stroke", [[[5, 5]], [[5, 5], [5, 5]], [[0, 5], [9, 5]]])
def test_a_dot_or_a_dash_stays_in_the_middle(stroke):
    pixels = picture([np.array(stroke)]).reshape(8, 8)
    assert pixels.sum() == pytest.approx(pixels[3:5].sum()) and pixels.sum() > 1


def test_a_pad_refuses_a_network_of_another_shape():
    with pytest.raises(ValueError, match="64 inputs and 10 outputs"):
        pad(random_network([64, 4, 1]), [SEVEN], 0)

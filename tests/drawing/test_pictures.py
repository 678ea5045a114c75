import re
from itertools import pairwise

import numpy as np
import pytest
from pytest import approx

from relusite import Network, pieces, random_network, regions
from relusite.constructions import diamond, interpolate, tent, unit
from relusite.drawing import framing, pictures
from relusite.drawing.palette import COLOURS
from tests.drawing.reading import Picture


def see(thing):
    return Picture(thing._repr_svg_())


@pytest.mark.parametrize(
    "knots",
    [[-1, 0, 1, 2], [2000, 2010, 2024, 2030], [1e-6, 2e-6, 4e-6, 5e-6], [-900, 5, 300, 700]],
)
def test_a_graph_shows_every_kink_where_it_is(knots):
    heights = dict(zip(knots, [1, 3, -2, 0]))
    picture = see(interpolate(heights.get, knots))
    x, y = picture.corners("fill", "unit1").T
    assert x == approx(knots[:-1], abs=np.ptp(knots) / 50) and y == approx([1, 3, -2], abs=0.3)
    curve = picture.corners("stroke", "ink")
    assert curve[0, 0] < x[0] and x[-1] < curve[-1, 0] and "4 pieces." in picture.words


@pytest.mark.parametrize("seed", range(20))
def test_the_kinks_are_all_those_on_a_very_long_segment(seed):
    net = random_network(
        [1, 3, 3, 3, 1], seed=seed, bias=1, activation=["relu", None, "leaky_relu"]
    )
    assert framing.kinks(net, 1000) == approx(pieces(net, -1e7, 1e7).points[1:-1, 0], abs=1e-6)


def test_slopes_that_cancel_make_no_kink_far_away():
    net = Network([([[0.1], [0.2], [0.3]], [0, 0, 0]), ([[1, 1, -1]], [-1]), ([[1]], [0])])
    assert framing.kinks(net, 10).tolist() == [0]


def test_a_unit_with_a_tiny_weight_hides_no_other_kink():
    net = Network([([[1], [1], [1e-14]], [-0.25, -0.5, -1]), ([[1, 1, 1]], [0])])
    assert framing.kinks(net, 10) == approx([0.25, 0.5, 1e14])


def test_a_stray_kink_is_left_out_and_the_caption_says_so():
    picture = see(interpolate(np.sin, [*np.linspace(-1, 1, 9), 5000, 5001]))
    assert picture.corners("stroke", "ink")[-1, 0] < 10 and "bends outside" in picture.words
    assert "outside" not in see(tent(3)).words


def test_a_small_change_of_weight_moves_the_drawing_and_not_the_axes():
    for before, after in [(unit(1, 0), unit(1, -0.5)), (diamond(-1), diamond(-1.3))]:
        assert see(before).axes[0] == approx(see(after).axes[0])
        assert before._repr_svg_() != after._repr_svg_()


def test_a_plane_shows_classes_edges_and_boundary():
    for picture in see(diamond()), see(regions(diamond(), ((-3, 2), (-1.5, 4)))):
        assert picture.covers("fill0", [(0.4, 0.4), (0.6, 0.6)]).tolist() == [True, False]
        assert picture.covers("fill1", [(0.4, 0.4), (0.6, 0.6)]).tolist() == [False, True]
        assert abs(picture.corners("stroke", "ink")).sum(axis=1) == approx(np.ones(8), abs=0.03)
        assert len(picture.shapes("stroke", "target")) == 9
        assert "class 0 class 1 9 regions, 4 boundary segments." in picture.words


@pytest.mark.parametrize(
    "centre, scale",
    [((44, 4200), (5, 800)), ((2010, 0), (9, 9)), ((0, 0), (1e-4, 1e-4)), ((0, 0), (300, 300))],
)
def test_the_box_follows_the_scale_of_the_inputs(centre, scale):
    weights, biases = random_network([2, 30], bias=1).layers[0]
    box = framing.box(Network([(weights / scale, biases - weights / scale @ centre)]))
    low, high = (box.T - centre) / scale
    assert (low < -0.5).all() and (high > 0.5).all() and (high - low < 20).all()


def test_a_height_that_is_positive_everywhere_gets_level_lines():
    net = diamond(-1, -1)
    picture = see(net)
    assert "All of it is class 1" in picture.words and "1.5, 2, 2.5, 3, 3.5." in picture.words
    heights = net(picture.corners("stroke", "ink")).ravel()
    assert set((heights * 10).round() / 10) == {1.5, 2, 2.5, 3, 3.5}
    assert picture.covers("unit2", [(0, 0), (1.5, 0.1)]).tolist() == [False, True]
    assert "with f at 2." in see(Network([([[0, 0]], [2])])).words


def test_pieces_of_many_inputs_and_outputs_run_along_t():
    picture = see(pieces(Network([([[1, 0, 0], [0, 0, -2]], [0, 0])]), [0, 0, 0], [3, 0, 1]))
    assert picture.corners("stroke", "class0") == approx(np.array([[0, 0], [1, 3]]), abs=0.05)
    assert picture.corners("stroke", "class1") == approx(np.array([[0, 0], [1, -2]]), abs=0.05)


@pytest.mark.parametrize("inputs", [1, 2])
def test_smooth_networks_say_that_they_are_sampled(inputs):
    assert "Sampled" in see(random_network([inputs, 5, 2], activation="tanh")).words


def test_names_stay_text_and_colours_follow_the_theme():
    net = diamond().with_names(inputs=["<script>", "a & b\x00"], classes=['"in"', "x" * 999])
    svg = net._repr_svg_()
    assert "<script> " in see(net).words and "a & b" in see(net).words and '"in"' in see(net).words
    assert not re.search(r"<script| id=|url\(|x{50}", svg)
    used = re.findall(r'="(#\w+)" style="\w+:var\(--(\w+),(#\w+)\)"', svg)
    assert len(used) * 2 == svg.count("#") and all(a == COLOURS[n][0] == b for a, n, b in used)
    assert see(net).root[0].get("fill") == COLOURS["paper"][0]


@pytest.mark.parametrize(
    "make, shows",
    [
        (lambda: tent(60), True),
        (lambda: random_network([1, 5000, 1], bias=1), True),
        (lambda: random_network([2, 128, 128, 128, 1], bias=0.2), True),
        (lambda: regions(random_network([2, 64, 64, 2], bias=0.2)), True),
        (lambda: random_network([2, 1000, 1000, 1]), False),
        (lambda: tent(2000), False),
        (lambda: random_network([2, 4, 21]), False),
        (lambda: random_network([3, 4, 1]), False),
        (lambda: pieces(tent(16), 0, 1), False),
        (lambda: Network([([[1e300, 1]], [0]), ([[1e300]], [0])]), False),
    ],
)
def test_a_large_network_gives_a_small_picture_or_none(make, shows):
    svg = make()._repr_svg_()
    assert (svg is not None) == shows and len(svg or "") <= pictures.MAX_LENGTH


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(100))
def test_no_weights_make_a_picture_raise_or_spill_over_its_frame(seed):
    rng = np.random.default_rng(seed)
    sizes = [rng.integers(1, 3), *rng.integers(1, 4, rng.integers(1, 4))]
    odd = [0, 0, 1, -1, 0.3, -2, 7, 1e-9, -1e9] + [1e-310, 1e200] * (wild := seed % 4 == 0)
    net = Network(
        [(rng.choice(odd, (b, a)), rng.choice(odd, b)) for a, b in zip(sizes, sizes[1:])],
        activation=rng.choice(["relu", "relu", "identity", "gelu", "sigmoid"]),
    )
    svg = net._repr_svg_()
    assert svg or wild
    for path in Picture(svg).group if svg else []:
        places = np.array(re.findall(r"-?\d+", re.sub("m[^M]*", "", path.get("d"))), int)
        assert places.min() >= 0 and places.max() <= 2000


def test_a_smooth_height_gets_level_lines_too():
    net = Network(diamond(-1, -1).layers, activation="softplus")
    heights = net(see(net).corners("stroke", "ink")).ravel()
    assert heights == approx((2 * heights).round() / 2, abs=0.03) and np.ptp(heights) > 1


def test_captions_name_what_is_drawn():
    assert (
        "sum before sigmoid"
        in see(Network([([[1, 0]], [0]), ([[1]], [9])], output_activation="sigmoid")).words
    )
    assert "cat dog" in see(random_network([1, 2]).with_names(classes=["cat", "dog"])).words
    assert "cat dog" in see(regions(diamond().with_names(classes=["cat", "dog"]))).words
    crowded = see(regions(random_network([2, 64, 64, 2], bias=0.2)))
    assert "edges left out" in crowded.words and not crowded.shapes("stroke", "target")


def test_long_ticks_and_a_long_key_do_not_overlap():
    box = ((1000.0001, 1000.0006), (0, 1))
    fan = np.arange(20) / 19
    root = see(regions(Network([(np.outer(2 * fan, [0, 1]), -(fan**2))]), box)).root
    places = [
        (float(text.get("y")), float(text.get("x")), 6.5 * len(text.text))
        for text in root.findall("{*}text")
        if text.text.startswith(("1000", "class"))
    ]
    assert len(places) > 21
    for (row, x, width), (next_row, next_x, _) in pairwise(sorted(places)):
        assert row != next_row or x + width < next_x


@pytest.mark.parametrize("top, height", [(2, 4000), (-1, 1000), (900, 2000)])
def test_a_box_keeps_its_shape_unless_it_is_a_sliver(top, height):
    picture = regions(diamond(), ((0, 2), (-2, top)))._repr_svg_()
    assert f"M0 0H2000V{height}H0z" in picture

import json
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from relusite import Network, circle_error, leaky_relu, random_network, regions
from relusite.constructions import diamond, folded_circle, polygon, tent
from relusite.geometry import cells, cutting, sweep
from tests.geometry import rational

CASES = json.loads(Path(__file__).with_name("region_cases.json").read_text())
BOX = ((-2, 2), (-2, 2))


def length(segments):
    return np.hypot(*(segments[:, 1] - segments[:, 0]).T).sum()


def integer_network(seed, outputs=1, **options):
    rng = np.random.default_rng(seed)
    sizes = [2, *rng.integers(2, 6, rng.integers(1, 4)), outputs]
    shapes = zip(sizes[1:], sizes)
    return Network([(rng.integers(-2, 3, s), rng.integers(-2, 3, s[0])) for s in shapes], **options)


def assert_matches_reference(net, box):
    tiling, cells = regions(net, box), rational.tiling(net, box)
    assert len(tiling) == len(cells)
    areas = sorted(float(rational.area(cell)) for cell, _ in cells)
    assert sorted(tiling.areas) == approx(areas, rel=1e-9, abs=1e-13 * sum(areas))
    expected = rational.class_areas(cells, max(net.outputs, 2))
    assert tiling.class_areas() == approx(expected, rel=1e-9, abs=0)
    return tiling, cells


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_known_cases(case):
    tiling = regions(Network([(x["weights"], x["biases"]) for x in case["layers"]]), case["box"])
    assert len(tiling) == case["regions"]
    assert tiling.area_above() == approx(case["area_above_zero"], rel=1e-9)


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.parametrize(
    "options",
    [{}, {"outputs": 3}, {"activation": leaky_relu(0.25)}, {"output_activation": "relu"}],
    ids=["relu", "argmax", "leaky", "outer relu"],
)
def test_small_integer_networks(seed, options):
    tiling, cells = assert_matches_reference(integer_network(seed, **options), BOX)
    assert length(tiling.boundary()) == approx(rational.boundary_length(cells, BOX))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("later_biases", [0, 1])
def test_random_networks(seed, later_biases):
    first, *rest = random_network([2, 5, 4, 4, 1 + seed % 3], seed=seed).layers
    net = Network([first, *[(w, b * later_biases) for w, b in rest]])
    tiling, cells = assert_matches_reference(net, BOX)
    assert length(tiling.boundary()) == approx(rational.boundary_length(cells, BOX))


@pytest.mark.parametrize("seed", range(20))
def test_each_unit_may_have_its_own_scale(seed):
    net, rng = integer_network(seed), np.random.default_rng(seed)
    scales = [np.ones(2), *(10 ** rng.uniform(-60, 60, n) for n in net.sizes[1:])]
    scaled = Network(
        (w * after[:, None] / before, b * after)
        for (w, b), before, after in zip(net.layers, scales, scales[1:])
    )
    plain, tiling = regions(net, BOX), regions(scaled, BOX)
    assert len(tiling) == len(plain)
    assert tiling.area_above() == approx(plain.area_above(), rel=1e-9)
    assert length(tiling.boundary()) == approx(length(plain.boundary()))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("shift, size", [(1e9, 1), (-3e12, 1), (0, 1e-40), (5e30, 1e20)])
def test_the_box_may_be_anywhere(seed, shift, size):
    (w, b), *rest = random_network([2, 5, 4, 1], seed=seed).layers
    net = Network([(w / size, b - w.sum(axis=1) * shift / size), *rest])
    assert_matches_reference(net, [(shift - size, shift + size)] * 2)


@pytest.mark.parametrize("reach", [2, 1e3, 1e9, 1e12])
def test_small_features_survive_in_a_huge_box(reach):
    tiling = regions(diamond(), ((-reach, 1.1 * reach), (-0.7 * reach, reach)))
    assert len(tiling) == 9
    assert len(tiling.boundary()) == 4
    assert length(tiling.boundary()) == approx(4 * np.sqrt(2), rel=1e-12)


@pytest.mark.parametrize("angle", [1e-3, 1e-6, 1e-9])
def test_nearly_parallel_lines(angle):
    hidden = [[1, 0.3], [1, 0.3 + angle], [1, 0.3 - 2 * angle], [0.2, 1]], [0, 0.1 * angle, 0, 0.5]
    assert_matches_reference(Network([hidden, ([[1, -2, 1.5, 1]], [-0.4])]), BOX)


def test_rounding_noise_is_not_magnified_into_a_cut():
    zero = [[0.1, 0.2, -0.3]], [0]  # of three copies of one unit
    net = Network([([[1, 0.7]] * 3, [9] * 3), zero, ([[1e20]], [-1]), ([[1]], [0])])
    assert (len(regions(net)), regions(net).area_above()) == (1, 0)


@pytest.mark.parametrize("activation", ["relu", "leaky_relu"])
def test_polygons_are_convex_tile_the_box_and_carry_the_map(activation, monkeypatch):
    net = random_network([2, 16, 16, 16, 2], seed=3, activation=activation)
    box = ((0.5, 2), (-1, 3))
    in_large_batches = len(regions(net, box))
    monkeypatch.setattr(cutting, "MAX_PAIRS", 20)
    monkeypatch.setattr(sweep, "BATCH", 500)
    tiling = regions(net, box)
    assert len(tiling) == in_large_batches > 100
    samples = np.random.default_rng(0).uniform(*np.transpose(box), (500, 2))
    covered = np.zeros(len(samples))
    for corners, weights, biases in zip(tiling.polygons, tiling.weights, tiling.biases):
        step = np.roll(corners, -1, axis=0) - corners
        inward = step[:, ::-1] * [-1, 1]
        offsets = (inward * corners).sum(axis=1)
        assert (corners @ inward.T - offsets > -1e-12).all()
        covered += (samples @ inward.T > offsets).all(axis=1)
        points = np.vstack([corners, corners.mean(axis=0)])
        assert points @ weights.T + biases == approx(net(points), abs=1e-10)
    assert (covered == 1).all()
    assert tiling.areas.sum() == approx(6)


def test_a_level_that_is_only_touched_is_given_once():
    ridge = regions(Network([([[1, 0], [-1, 0]], [0, 0]), ([[1, 1]], [0])]))
    assert (len(ridge.boundary()), length(ridge.boundary())) == (1, 2)
    assert (length(ridge.boundary(0.5)), ridge.area_above(0.5)) == (4, 2)


def test_one_of_several_outputs():
    tiling = regions(Network([([[1, 0], [0, 2]], [0, 0])]))
    assert tiling.area_above(1, output=1) == 1
    assert (tiling.boundary(1, output=1)[..., 1] == 0.5).all()
    for call in (tiling.area_above, lambda: tiling.boundary(1), lambda: tiling.boundary(output=2)):
        with pytest.raises(ValueError, match="output"):
            call()


def test_ten_folds_have_2048_sides():
    sides = regions(folded_circle(10), BOX).boundary()
    assert len(sides) == 2048
    assert np.hypot(*sides.T) == approx(1, abs=1e-11)


def test_slice_agrees_with_the_network():
    net = random_network([30, 8, 8, 3])
    p, q, r = np.random.default_rng(0).normal(size=(3, 30))
    tiling = regions(net.slice(p, q, r), ((-4, 4), (-4, 4)))
    u, v = tiling.boundary().mean(axis=1).T[:, :, None]
    scores = np.sort(net(p + u * (q - p) + v * (r - p)))
    assert len(scores) > 0
    assert scores[:, -1] == approx(scores[:, -2])


@pytest.mark.parametrize("seed", range(5))
def test_circle_error_agrees_with_a_fine_grid(seed):
    net = random_network([2, 6, 6, 2], seed=seed)
    grid = np.stack(np.meshgrid(*[np.linspace(-1.997, 1.997, 600)] * 2), axis=-1).reshape(-1, 2)
    wrong = net.classify(grid) != (np.hypot(*grid.T) > 1)
    assert circle_error(net) == approx(16 * wrong.mean(), abs=0.02)


def test_circle_error_of_constant_networks():
    assert circle_error(Network([([[0, 0]], [1])])) == approx(np.pi)
    assert circle_error(Network([([[0, 0]], [0])])) == approx(16 - np.pi)


@pytest.mark.parametrize(
    "net",
    [
        Network([([[1, 0], [1, 0]], [0, -0.5]), *tent(40).layers[1:]]),
        random_network([2, 5000, 1]),
        folded_circle(40),
    ],
    ids=["deep", "wide", "folded"],
)
def test_the_limit_stops_in_bounded_memory(net):
    tracemalloc.start()
    with pytest.raises(ValueError, match="more than 10,000 regions"):
        regions(net, limit=10_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200e6


def test_the_limit_is_exact_and_progress_counts_up():
    counts = []
    assert len(regions(diamond(), BOX, limit=9, progress=counts.append)) == counts[-1] == 9
    with pytest.raises(ValueError, match="more than 8"):
        regions(diamond(), BOX, limit=8)


@pytest.mark.parametrize(
    "net, box, message",
    [
        (polygon(3), ((1, -1), (0, 1)), "reversed"),
        (polygon(3), ((0, 1), (1, 1)), "empty"),
        (polygon(3), (0, 1), "box must be"),
        (polygon(3), ((0, np.inf), (0, 1)), "finite"),
        (polygon(3), ((0, 1e200), (0, 1)), "too large"),
        (tent(), BOX, "2 inputs, not 1"),
        (random_network([2, 3, 1], activation="tanh"), BOX, "layer 1: tanh is smooth"),
        (Network([([[1e200, 1]], [0]), ([[1e200]], [0])]), BOX, "too large for float64"),
    ],
)
def test_bad_input(net, box, message):
    with pytest.raises(ValueError, match=message):
        regions(net, box)


@pytest.mark.parametrize("side", [[1, 0, 1, -1, -1], [-1, 1, 1, -1, 0], [1, -1, 1, -1, -1]])
def test_a_split_keeps_the_whole_area_even_if_rounding_confuses_the_sides(side):
    cell = cells.Polygons.box([0.0, 0.0], [2.0, 2.0])
    pentagon, _ = cell.positive_part(np.array([[-1.0], [-1], [3], [0], [0]]), False)
    arguments = np.arange(5), pentagon.counts, pentagon.starts, np.array(side, np.int8)
    halves, signs = pentagon.split(*arguments, np.array([[1.0], [0.1], [-1.5], [0], [0]]))
    assert sorted(signs) == [-1, 1]
    assert halves.areas().sum() == approx(3.5)


@pytest.mark.parametrize("box", [((-1, 1), (0, 1e-13)), ((0, 1e-40), (-1, 1)), [(-1e17, 1e17)] * 2])
@pytest.mark.parametrize("bias", [0, 1e-20, -0.5])
def test_the_shape_of_the_box_does_not_change_a_map(box, bias):
    tiling = regions(Network([([[1, 1]], [bias])], output_activation="relu"), box)
    on = tiling.locate(np.max(box, axis=1))
    assert (tiling.weights[on].tolist(), tiling.biases[on].tolist()) == ([[1, 1]], [bias])


def test_noise_in_one_slope_or_the_constant_is_cleaned_away():
    """The first output is x + 0 y + 0, where each 0 is 0.1 + 0.2 − 0.3 of something."""
    hidden = [[1, 0], [0, 1], [0, 1], [0, 1]], [9, 7, 7, 7]
    tiling = regions(Network([hidden, ([[1, 0.1, 0.2, -0.3]], [-9])], output_activation="relu"))
    on = tiling.locate([0.5, 0])
    assert (tiling.weights[on].tolist(), tiling.biases[on].tolist()) == ([[1, 0]], [0])


@pytest.mark.parametrize("final", ["sigmoid", "tanh"])
def test_a_final_squashing_changes_no_class(final):
    net = Network(diamond(threshold=0.5).layers, output_activation=final)
    tiling = regions(net, BOX)
    assert tiling.class_areas() == approx(regions(diamond(threshold=0.5), BOX).class_areas())
    assert net(tiling.boundary()[:, 0]) == approx(0.5 if final == "sigmoid" else 0)
    for call in (tiling.boundary, tiling.area_above, tiling.class_areas):
        with pytest.raises(ValueError, match=f"scores before the final {final}"):
            call(0.5)


def test_a_thousand_layers():
    net = Network([([[1, 0]], [0]), *[([[1]], [0])] * 1100])
    assert regions(net).class_areas().tolist() == [2, 2]

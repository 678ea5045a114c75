"""The diagram can be read: each edge ends at its own weight, and crosses no label."""

from itertools import combinations

import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.patches import PathPatch

from relusite import Network, plot, random_network
from relusite.constructions import diamond
from relusite.formula import names, number

NETS = [diamond(), *(random_network(sizes) for sizes in ([1, 1], [2, 3, 2, 1], [4, 6, 3]))]


def drawn(net, **options):
    ax = plot.diagram(net, **options)
    ax.figure.canvas.draw()
    edges = [
        patch.get_path().transformed(ax.transData)
        for patch in ax.patches
        if isinstance(patch, PathPatch)
    ]
    return edges, [(text.get_text(), text.get_window_extent()) for text in ax.texts]


@pytest.mark.parametrize("net", NETS, ids=repr)
def test_each_edge_runs_from_its_source_to_its_weight(net):
    edges, labels = drawn(net)
    every_name = {name for layer in names(net) for name in layer}

    def nearest(point, wanted):
        found = [(text, box) for text, box in labels if wanted(text)]
        return min(found, key=lambda each: np.hypot(*(each[1].corners().mean(0) - point)))[0]

    read = [
        (
            nearest(edge.vertices[0], every_name.__contains__),
            nearest(edge.vertices[-1], lambda text: True),
            nearest(edge.vertices[-1] + [40, 0], every_name.__contains__),
        )
        for edge in edges
    ]
    assert sorted(read) == sorted(
        (source, number(weight, 3), target)
        for (weights, _), sources, targets in zip(net.layers, names(net), names(net)[1:])
        for target, row in zip(targets, weights)
        for source, weight in zip(sources, row)
    )


@pytest.mark.parametrize("inches", [None, (3, 3)])
@pytest.mark.parametrize("net", NETS, ids=repr)
def test_no_label_is_crossed(net, inches):
    edges, labels = drawn(net, threshold=True, ax=inches and pyplot.subplots(figsize=inches)[1])
    boxes = [box.padded(-1) for _, box in labels]
    assert not any(edge.intersects_bbox(box, filled=False) for edge in edges for box in boxes)
    assert not any(first.overlaps(second) for first, second in combinations(boxes, 2))


def test_biases_activations_and_the_comparison():
    net = Network([([[2], [3]], [-1, 0.5]), ([[4, 5]], [7])], output_activation="sigmoid")
    texts = {text for text, _ in drawn(net, threshold=True)[1]}
    assert texts >= {"bias −1", "bias 0.5", "bias 7", "ReLU", "sigmoid", "> ½", "class"}


def test_too_many_weights_are_refused():
    with pytest.raises(ValueError, match="not 1,?200"):
        plot.diagram(random_network([2, 400, 1]))


def test_a_large_network_fits_a_page_and_shows_its_weights_as_widths():
    net = random_network([13, 32, 16, 3])
    ax = plot.diagram(net)
    assert max(ax.figure.get_size_inches()) <= 12
    assert min(text.get_fontsize() for text in ax.texts) >= 6
    last = abs(net.layers[-1][0].T.ravel())
    assert np.allclose([edge.get_linewidth() for edge in ax.patches[-48:]], last / last.max())


def test_an_edge_too_thin_to_see_is_not_dashed():
    net = random_network([13, 32, 16, 3])
    (weights, biases), *rest = net.layers
    weights = np.ones_like(weights)
    weights[0, :2] = -1, -1e-12
    ax = plot.diagram(net.with_layers([(weights, biases), *rest]))
    widths = [edge.get_linewidth() for edge in ax.patches if edge.get_linestyle() == "--"]
    assert max(widths) == 1 and min(widths) > 0.01

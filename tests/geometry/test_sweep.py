from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from relusite import Network, circle_error, pieces, random_network, regions
from relusite.geometry import steps, sweep


def test_a_layer_with_no_activation_cuts_nothing():
    net = random_network([2, 5, 5, 1], activation=None)
    assert len(regions(net, [(-9, 9)] * 2)) == len(pieces(net, [-9, -9], [9, 9])) == 1


def test_progress_adds_up_the_batches(monkeypatch):
    monkeypatch.setattr(sweep, "BATCH", 500)
    counts = []
    tiling = regions(random_network([2, 16, 16, 1]), progress=counts.append)
    assert len(counts) > 5 and counts[-1] == len(tiling)
    assert all(before < after for before, after in pairwise(counts))


def test_the_cells_of_a_batch_lie_close_together(monkeypatch):
    spreads, through = [], steps.through

    def watched(layer, batch, cut):
        spreads.append(np.ptp(batch.cells.centres(), axis=1).prod())
        return through(layer, batch, cut)

    monkeypatch.setattr(sweep, "BATCH", 2000)
    monkeypatch.setattr(steps, "through", watched)
    regions(random_network([2, 40, 4, 1]))
    assert len(spreads) > 8 and sum(spreads) < 1.5 * 4


def test_columns_in_the_wrong_order_are_refused():
    net = Network([([[1, 0]], [0])], input_names=["a", "b"])
    swapped, tiling = pd.DataFrame({"b": [0.5], "a": [0.0]}), regions(net)
    calls = [tiling.locate, tiling.nearest_boundary]
    calls += [lambda row: pieces(net, row, [1, 1]), lambda row: pieces(net, [1, 1], row)]
    for call in calls:
        with pytest.raises(ValueError, match="in that order"):
            call(swapped)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: regions(Network([([[1, 0]], [0])])).boundary([0, 1]), "one number"),
        (lambda: regions(Network([([[1, 0]], [0])]), [(0, 1e-200)] * 2), "too small"),
        (lambda: pieces(Network([([[1]], [0])]), -1e308, 1e308), "too long"),
        (lambda: circle_error(random_network([2, 3])), "2 classes"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()

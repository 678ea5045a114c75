import numpy as np

from relusite.exchange import probing


def test_maps_wider_than_a_batch_come_out_to_the_last_digit(monkeypatch):
    monkeypatch.setattr(probing, "BATCH", 30)
    rng = np.random.default_rng(0)
    layers = [(rng.normal(size=(m, n)), 1e6 * rng.normal(size=m)) for m, n in [(2, 10), (7, 2)]]
    found = probing.affine_maps(
        lambda rows: [x @ w.T + b for x, (w, b) in zip(rows, layers)], [10, 2]
    )
    assert [a.tolist() for a in sum(found, ())] == [a.tolist() for a in sum(layers, ())]


def test_an_overflow_excuses_no_error():
    assert not probing.within_rounding(np.array([1.0]), np.array([np.inf]))

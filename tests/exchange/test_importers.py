import numpy as np
import pytest
from pytest import approx
from sklearn.decomposition import PCA
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from relusite import Network

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
X = np.random.default_rng(0).normal(1, 2, (120, 3))
SMALL = {
    "hidden_layer_sizes": (6, 5),
    "max_iter": 40,
    "learning_rate_init": 0.05,
    "random_state": 0,
}


@pytest.mark.parametrize("activation", ["relu", "logistic", "tanh", "identity"])
@pytest.mark.parametrize("names", ["ba", "cab"])
def test_sklearn_classifier(activation, names):
    y = np.array(list(names))[X[:, : len(names)].argmax(axis=1)]
    model = MLPClassifier(activation=activation, **SMALL).fit(X, y)
    predicted = model.classes_[Network.from_sklearn(model).classify(X)]
    assert predicted.tolist() == model.predict(X).tolist()
    assert set(predicted) == set(names)


@pytest.mark.parametrize(
    "steps",
    [[], [StandardScaler()], [StandardScaler(with_mean=False)], [MinMaxScaler(), StandardScaler()]],
)
def test_sklearn_regressor(steps):
    model = make_pipeline(*steps, MLPRegressor(**SMALL)).fit(X, X[:, :2] ** 2)
    assert Network.from_sklearn(model)(X) == approx(model.predict(X))


@pytest.mark.parametrize(
    "make, message",
    [
        (MLPRegressor, "not fitted"),
        (PCA, "PCA is not an MLP"),
        (lambda: make_pipeline(PCA(), MLPRegressor(**SMALL)).fit(X, X[:, 0]), "PCA"),
        (lambda: MLPClassifier(**SMALL).fit(X, X > 0), "multilabel"),
    ],
)
def test_sklearn_refusals(make, message):
    with pytest.raises(ValueError, match=message):
        Network.from_sklearn(make())


def test_torch_layers():
    import torch
    from torch import nn

    torch.manual_seed(0)
    shared = nn.ReLU()
    kinds = nn.LeakyReLU(0.2), shared, nn.Tanh(), nn.ELU(), nn.GELU(), nn.SiLU(), nn.Softplus()
    model = nn.Sequential(
        nn.Flatten(),
        nn.Linear(3, 9, bias=False),
        nn.BatchNorm1d(9),
        shared,
        nn.Dropout(),
        *(nn.Sequential(nn.Linear(9, 9), kind) for kind in kinds),
        nn.Tanh(),
        nn.Linear(9, 4),
        nn.Identity(),
        nn.Linear(4, 2),
        nn.Sigmoid(),
    ).double()
    model(torch.tensor(X))  # gives the batch norm its statistics
    expected = model.eval()(torch.tensor(X)).detach().numpy()
    assert Network.from_torch(model)(X) == approx(expected, abs=1e-12)


def test_torch_refusals():
    from torch import nn

    class Doubled(nn.Linear):
        def forward(self, x):
            return 2 * super().forward(x)

    hooked = nn.ReLU()
    hooked.register_forward_hook(lambda *_: None)
    odd = nn.Conv1d(1, 1, 1), nn.ReLU6(), nn.Softmax(1), nn.ELU(2), nn.Linear(5, 1), Doubled(2, 2)
    for layer in (*odd, hooked):
        with pytest.raises(ValueError, match=rf"model\[1\] \({type(layer).__name__}\)"):
            Network.from_torch(nn.Sequential(nn.Linear(2, 2), layer))

"""`plot.model` on the models that people copy most. Each picture is held against the model."""

import pickle
import time

import numpy as np
import pandas as pd
import polars as pl
import pytest
import torch
from matplotlib.colors import to_rgb
from matplotlib.contour import ContourSet
from pytest import approx
from scipy import sparse
from sklearn import datasets, linear_model
from sklearn.cluster import KMeans
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    OneHotEncoder,
    PolynomialFeatures,
    PowerTransformer,
    StandardScaler,
)
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier
from torch import nn

from relusite import Network, plot
from relusite.drawing import views
from relusite.drawing.palette import CLASSES, FILLS, GREY
from relusite.plot.models import view
from tests.pixels import colours_at, settled
from tests.plot.test_models import bare, fitted, kind, legend, notes

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

X = np.random.default_rng(0).uniform(-2, 2, (120, 2))
CODES = np.digitize(X[:, 0] + X[:, 1] ** 2 / 2, [0, 1.2])
SIZES = ["low", "medium", "high"]
WORDS = np.array(SIZES)[CODES]


def ringed(ax):
    rings = [each.get_offsets().data for each in ax.collections if each.get_gid() == "wrong"]
    return np.concatenate([np.empty((0, 2)), *rings])


def assert_painted(ax, classify, fills=FILLS):
    """Away from the boundary, each place has the fill of the class that `classify` gives."""
    points = settled(type("Model", (), {"classify": classify}), ax)
    classes = classify(points)
    assert len(points) > 60 and len(set(classes)) > 1
    assert colours_at(bare(ax), points) == [fills[k] for k in classes]


def assert_shaded(ax, predict):
    (shading,) = ax.findobj(ContourSet)
    for path, low, high in zip(shading.get_paths(), shading.levels, shading.levels[1:]):
        if len(path.vertices):
            values, slack = predict(path.vertices), (high - low) / 10
            assert low - slack <= values.min() <= values.max() <= high + slack


def logistic():
    return linear_model.LogisticRegression()


@pytest.mark.parametrize(
    "model, reason",
    [
        (logistic(), None),
        (make_pipeline(StandardScaler(), LinearSVC()), None),
        (linear_model.RidgeClassifier(), None),
        (SVC(), "SVC is not an MLP"),
        (SVC(kernel="linear"), "SVC.predict does not match"),
        (KNeighborsClassifier(), "KNeighborsClassifier is not"),
        (RandomForestClassifier(10, max_depth=3, random_state=0), "RandomForestClassifier is not"),
        (make_pipeline(PolynomialFeatures(), logistic()), "PolynomialFeatures"),
        (KMeans(3, random_state=0), "KMeans is not"),
    ],
    ids=lambda each: type(each).__name__,
)
def test_an_estimator_is_painted_as_it_predicts(model, reason):
    ax = plot.model(model.fit(X, CODES), X, CODES, edge_width=0)
    assert reason in notes(ax) if reason else "sampled" not in notes(ax)
    assert ringed(ax).tolist() == X[model.predict(X) != CODES].tolist()
    assert_painted(ax, model.predict)


def test_the_fills_follow_predict_where_the_probabilities_do_not():
    model = FixedThresholdClassifier(linear_model.LogisticRegression(alpha=30), threshold=0.75)
    model.fit(X, CODES > 0)
    assert_painted(plot.model(model, X, CODES > 0), lambda points: 1 * model.predict(points))


class Residual(nn.Module):
    def __init__(self):
        super().__init__()
        self.first, self.block, self.last = nn.Linear(2, 8), nn.Linear(8, 8), nn.Linear(8, 3)

    def forward(self, x):
        x = self.first(x).relu()
        return self.last(x + self.block(x).relu())


class Pair(nn.Sequential):
    def forward(self, x):
        return self[0](x), super().forward(x)


def between(*layers, outputs=3, container=nn.Sequential):
    return container(nn.Linear(2, 8), *layers, nn.Linear(8, outputs))


def trained(make, loss=nn.functional.cross_entropy, y=CODES, output=None):
    torch.manual_seed(0)
    model = make()
    optimiser = torch.optim.Adam(model.parameters(), 0.05)
    for _ in range(30):
        optimiser.zero_grad()
        scores = model(torch.tensor(X).float())
        loss(scores if output is None else scores[output], torch.tensor(y)).backward()
        optimiser.step()
    return model


def run(model, points):
    with torch.no_grad():
        return model.eval()(torch.tensor(points).float())


@pytest.mark.parametrize(
    "make, reason",
    [
        (lambda: between(nn.BatchNorm1d(8), nn.ReLU(), nn.Dropout(0.1)), None),
        (Residual, "add is part of a skip connection"),
        (lambda: between(nn.ReLU6()), "model[1] (ReLU6)"),
        (lambda: between(nn.LayerNorm(8), nn.Dropout(0.1), nn.ReLU()), "model[1] (LayerNorm)"),
        (lambda: between(nn.MaxPool1d(3, 1, 1)), "model[1] (MaxPool1d)"),
        (lambda: between(nn.GELU()), "it is smooth"),
    ],
)
def test_a_torch_module_is_painted_as_it_predicts_and_left_as_it_was(make, reason):
    model = trained(make)
    before = pickle.dumps([each.tolist() for each in model.state_dict().values()])
    ax = plot.model(model, torch.tensor(X), torch.tensor(CODES), edge_width=0)
    assert model.training
    assert pickle.dumps([each.tolist() for each in model.state_dict().values()]) == before
    assert reason in notes(ax) if reason else "sampled" not in notes(ax)
    assert_painted(ax, lambda points: run(model, points).argmax(1).numpy())


def test_output_picks_from_a_tuple_and_stays_exact():
    model = trained(lambda: between(nn.ReLU(), container=Pair), output=1)
    ax = plot.model(model, X, CODES, output=1, edge_width=0)
    assert "output 1 of those" in notes(ax) and "sampled" not in notes(ax)
    assert_painted(ax, lambda points: run(model, points)[1].argmax(1).numpy())


def test_a_sampled_sigmoid_is_cut_at_a_half():
    def make():
        return nn.Sequential(between(nn.ReLU6(), outputs=1), nn.Sigmoid(), nn.Flatten(0))

    y = np.float32(CODES > 0)
    model = trained(make, nn.functional.binary_cross_entropy, y)
    ax = plot.model(model, X, y)
    assert "meet where the output is 0.5" in notes(ax)
    assert_painted(ax, lambda points: 1 * (run(model, points) > 0.5).numpy())


def test_shading_shows_a_final_softmax_though_a_copy_lacks_it():
    model = nn.Sequential(trained(lambda: between(nn.ReLU())), nn.Softmax(1))
    ax = plot.model(model, X, task="regression", output=2)
    assert_shaded(ax, lambda points: run(model, points)[:, 2])


@pytest.mark.slow
def test_a_convolutional_network_with_max_pooling():
    pixels, digit = datasets.load_digits(return_X_y=True)
    layers = nn.Conv2d(1, 4, 3), nn.ReLU(), nn.MaxPool2d(2), nn.Flatten(), nn.Linear(36, 10)
    model, images = nn.Sequential(*layers), pixels[:200].reshape(-1, 1, 8, 8)
    ax = plot.model(model, images, digit[:200])
    assert "components of 64 inputs" in notes(ax) and "MaxPool2d" in notes(ax)
    assert len(ringed(ax)) == (run(model, images).argmax(1).numpy() != digit[:200]).sum()


@pytest.mark.parametrize(
    "function, y, names",
    [
        (lambda X: np.hypot(*X.T) - 1, np.hypot(*X.T) > 1, ["class 0", "class 1"]),
        (lambda X: np.hypot(*X.T) > 1, None, ["False", "True"]),
        (lambda X: np.where(np.hypot(*X.T) > 1, "out", "in"), None, ["in", "out"]),
    ],
)
def test_a_plain_function(function, y, names):
    ax = plot.model(function, X, y)
    assert legend(ax) == names and "only its answers are known" in notes(ax)
    assert_painted(ax, lambda points: 1 * (np.hypot(*points.T) > 1))


def test_a_function_may_give_its_labels_as_floats():
    predict = tree(1.0 * CODES).predict
    ax = plot.model(predict, X, CODES, task="classification")
    assert_painted(ax, lambda points: predict(points).astype(int))


def test_a_function_with_many_whole_answers_is_shaded_unless_classes_are_asked_for():
    def cents(points):
        return np.round(10 * points[:, 0]).astype(int)

    assert kind(plot.model(cents, X, cents(X))) == "shading"
    assert kind(plot.model(cents, X, cents(X), task="classification")) == "classes"


def test_many_clusters_are_still_classes():
    assert kind(plot.model(KMeans(25, n_init=1, random_state=0).fit(X), X)) == "classes"


def test_whole_scores_are_not_taken_for_one_hot_labels():
    def votes(points):
        return np.round(50 * points).astype(int)

    assert_painted(plot.model(votes, X), lambda points: points.argmax(axis=1))


@pytest.mark.parametrize("step", [FunctionTransformer(np.log), PowerTransformer("box-cox")])
def test_the_margin_goes_where_a_model_takes_only_positive_numbers(step):
    amounts = np.exp(X)
    model = make_pipeline(step, logistic()).fit(amounts, CODES)
    ax = plot.model(model, amounts, CODES)
    assert ax.get_xlim() == (amounts[:, 0].min(), amounts[:, 0].max())
    assert_painted(ax, model.predict)
    wider = np.column_stack([amounts, amounts.prod(axis=1)])
    with pytest.raises(ValueError, match="features= or box="):
        plot.model(model.fit(wider, CODES), wider, CODES)
    assert "held at the mean" in notes(plot.model(model, wider, CODES, features=(0, 2)))


def test_a_sparse_matrix():
    ax = plot.model(tree(CODES), sparse.csr_matrix(X), CODES)
    assert ax.lines[0].get_xydata().tolist() == X[CODES == 0].tolist()


def test_a_plain_function_of_one_input_is_a_curve():
    x, y = plot.model(np.sin, X[:, 0]).lines[0].get_data()
    assert len(x) == 1000 and y == approx(np.sin(x))


def test_log_targets_are_shaded_in_their_own_units():
    inner = MLPRegressor(hidden_layer_sizes=6, max_iter=30, learning_rate_init=0.05, random_state=0)
    y = np.exp(X[:, 0] - X[:, 1] / 2)
    model = TransformedTargetRegressor(inner, func=np.log, inverse_func=np.exp).fit(X, y)
    ax = plot.model(model, X, y)
    assert "sampled" in notes(ax) and "log" in notes(ax)
    assert_shaded(ax, model.predict)


def test_a_linear_regression_is_one_exact_line():
    model = linear_model.LinearRegression().fit([[0], [1]], [1, 3])
    ax = plot.model(model, [0, 1], [1, 3], box=(0, 5))
    assert ax.lines[0].get_xydata() == approx(np.array([[0, 1], [5, 11]]))


def test_one_hot_targets_show_where_no_single_class_is_predicted():
    y = pd.get_dummies(WORDS)
    model = fitted(MLPClassifier, X, y, max_iter=12)

    def classify(points):
        hits = model.predict(points)
        return np.where(hits.sum(axis=1) == 1, hits.argmax(axis=1), 3)

    ax = plot.model(model, X, y)
    assert legend(ax) == ["high", "low", "medium", "no single class"]
    assert_painted(ax, classify, [*FILLS[:3], GREY])


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
@pytest.mark.parametrize("ports", [["b", "a", "b"], [3, 1, 3]])
@pytest.mark.parametrize("at", [None, 1, "row"])
def test_an_encoded_column_is_held_at_a_value_that_it_has(frame, ports, at):
    table = frame({"age": X[:, 0], "port": ports * 40, "fare": X[:, 1]})
    y = X.sum(axis=1) > np.array([-1, 1, -1] * 40)
    columns = make_column_transformer((OneHotEncoder(), ["port"]), remainder="passthrough")
    model = make_pipeline(columns, logistic()).fit(table, y)
    ax = plot.model(model, table, y, at=table[1:2] if at == "row" else at)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("age", "fare") and "OneHotEncoder" in notes(ax)

    def classify(points):
        port = [ports[0 if at is None else 1]] * len(points)
        return 1 * model.predict(frame({"age": points[:, 0], "port": port, "fare": points[:, 1]}))

    assert_painted(ax, classify)


def test_a_polars_frame_and_series_are_drawn_exactly():
    table, y = pl.DataFrame({"a": X[:, 0], "b": X[:, 1]}), pl.Series("size", WORDS)
    ax = plot.model(fitted(MLPClassifier, table, y), table, y)
    assert (ax.get_xlabel(), legend(ax)) == ("a", sorted(SIZES)) and "sampled" not in notes(ax)


def test_many_inputs_are_drawn_on_their_principal_components():
    wine, y = datasets.load_wine(return_X_y=True)
    model = fitted(MLPClassifier, wine, y, max_iter=4)
    reduce = make_pipeline(StandardScaler(), PCA(2)).fit(wine)
    places = reduce.transform(wine)
    ax = plot.model(model, wine, y, edge_width=0)
    assert ax.lines[1].get_xydata() == approx(places[y == 1])
    share = np.mean(model.predict(reduce.inverse_transform(places)) == model.predict(wine))
    assert 0.5 < share < 1 and f"classes {share:.0%} of the points" in notes(ax)
    assert len(ringed(ax)) and ringed(ax) == approx(places[model.predict(wine) != y])
    assert_painted(ax, lambda points: model.predict(reduce.inverse_transform(points)))


@pytest.mark.parametrize("features", [None, (0, 1)])
def test_a_slice_goes_through_the_row_at(features):
    rows = np.random.default_rng(1).normal(size=(30, 4))
    net = Network([([[1, -2, 3, 5]], [0])])
    ax = plot.model(net, rows, task="regression", features=features, at=7)
    star = ax.collections[0].get_offsets()
    assert star[0].tolist() == approx(ax.lines[0].get_xydata()[7])
    moved = net.with_layers([(net.layers[0][0], -net(rows[7:8])[0])])  # its boundary meets row 7
    ax = plot.model(moved, rows, task="classification", features=features, at=rows[7])
    a, b = ax.collections[1].get_segments()[0] - star[0]
    assert np.linalg.det([a, b]) == approx(0, abs=1e-9)


def test_points_with_missing_values_are_judged_by_a_model_that_takes_them():
    rows = np.column_stack([X, np.where(CODES == 1, np.nan, X[:, 0])])
    model = make_pipeline(SimpleImputer(add_indicator=True), logistic()).fit(rows, CODES)
    ax = plot.model(model, rows, CODES, features=(0, 1))
    assert ringed(ax).tolist() == X[model.predict(rows) != CODES].tolist()
    assert "120 points" in notes(ax)


def tree(y):
    return DecisionTreeClassifier(max_depth=4, random_state=0).fit(X, y)


ORDERED = pd.Series(pd.Categorical(WORDS, SIZES))


@pytest.mark.parametrize(
    "fitted_on, y, classes",
    [
        (WORDS, WORDS, SIZES),
        (WORDS, ORDERED.cat.codes, SIZES),
        (WORDS, pd.get_dummies(ORDERED), SIZES),
        (WORDS, pd.get_dummies(WORDS), SIZES),
        (CODES, WORDS, SIZES),
        (CODES, ORDERED, None),
        (CODES, pd.get_dummies(ORDERED), None),
        (CODES, pd.get_dummies(WORDS), SIZES),
    ],
)
@pytest.mark.parametrize("make", [tree, lambda y: logistic().fit(X, y)])
def test_points_fills_and_legend_agree_on_each_class(make, fitted_on, y, classes):
    model = make(fitted_on)
    ax = plot.model(model, X, y, classes=classes, edge_width=0)
    assert legend(ax) == SIZES
    for k, line in enumerate(ax.lines):
        assert (line.get_color(), line.get_xydata().tolist()) == (
            CLASSES[k],
            X[k == CODES].tolist(),
        )
    assert len(ringed(ax)) == (model.predict(X) != fitted_on).sum()
    code = dict(zip(fitted_on, CODES))
    assert_painted(ax, lambda points: np.array([code[each] for each in model.predict(points)]))


@pytest.mark.parametrize(
    "fitted_on, y, classes, better",
    [
        (CODES, WORDS, None, SIZES),
        (CODES, WORDS, SIZES[::-1], SIZES),
        (CODES, pd.get_dummies(WORDS), None, SIZES),
        (CODES, pd.Series(WORDS, dtype="category"), None, SIZES),
        (WORDS, ORDERED.cat.codes, None, [2, 0, 1]),
        (WORDS, pd.get_dummies(ORDERED, prefix="size"), None, [2, 0, 1]),
    ],
)
def test_an_order_that_fits_far_worse_is_refused_with_a_cure(fitted_on, y, classes, better):
    with pytest.raises(ValueError, match="only their order") as caught:
        plot.model(tree(fitted_on), X, y, classes=classes)
    assert str(better) in str(caught.value)
    assert len(ringed(plot.model(tree(fitted_on), X, y, classes=better))) < 15


def test_a_class_under_another_word_shows_the_models_word_too():
    ax = plot.model(tree(WORDS), X, WORDS, classes=["S", "M", "L"])
    assert legend(ax) == ["S (high)", "M (low)", "L (medium)"]


def test_a_fit_to_0_and_1_is_not_cut_at_0_in_a_slice():
    iris, species = datasets.load_iris(return_X_y=True)
    y = 1 * (species == 2)
    net = Network.from_sklearn(fitted(MLPRegressor, iris, y, max_iter=100))
    assert kind(plot.model(net, iris, y, features=(0, 1))) == "shading"
    ax = plot.model(net, iris, y, features=(2, 3), task="classification", edge_width=0)
    assert "meet where the output is 0.5" in notes(ax)

    def classify(points):
        held = np.tile(iris[:, :2].mean(axis=0), (len(points), 1))
        return 1 * (net(np.hstack([held, points]))[:, 0] > 0.5)

    assert_painted(ax, classify)


@pytest.mark.parametrize("copy", [lambda model: model, Network.from_sklearn])
@pytest.mark.parametrize("y", [CODES, CODES > 0])
def test_colours_fade_with_the_probability(copy, y):
    model = linear_model.LogisticRegression(alpha=10).fit(X, y)
    ax = plot.model(copy(model), X, y, probability=True, legend=False, edge_width=0)
    assert ax.get_legend() is None
    points = settled(type("Model", (), {"classify": lambda xy: 1 * model.predict(xy)}), ax)
    chances, even = model.predict_proba(points), 1 / len(model.classes_)
    strength = 0.45 * (chances.max(axis=1, keepdims=True) - even) / (1 - even)
    wanted = 1 - strength * (1 - np.array([to_rgb(CLASSES[k]) for k in chances.argmax(axis=1)]))
    seen = np.array([to_rgb(each) for each in colours_at(bare(ax), points)])
    assert seen == approx(wanted, abs=0.02)


def test_wide_inputs_go_in_small_batches():
    sizes = []

    def model(rows):
        sizes.append(rows.size)
        return rows[:, 0] - rows[:, 1]

    plot.model(model, np.random.default_rng(0).normal(size=(5, 1000)), features=(0, 1))
    assert max(sizes) <= 2**18 and sum(sizes) > 200 * 200 * 1000


def test_a_slow_model_gets_a_coarser_grid_and_shows_progress(monkeypatch, capsys):
    clock = [0.0]

    def model(rows):
        clock[0] += len(rows) / 500
        return rows[:, 0]

    monkeypatch.setattr(time, "perf_counter", lambda: clock[0])
    ax = plot.model(model, X)
    assert "grid of 70 × 70" in notes(ax)  # 10 seconds at 500 points a second
    assert clock[0] < 1.5 * view.SECONDS and clock[0] > views.PATIENCE
    assert capsys.readouterr().err.endswith("4,900 of 4,900 points\n")


def test_past_the_region_limit_a_network_is_sampled(monkeypatch):
    monkeypatch.setattr(view, "MAX_REGIONS", 3)
    model = fitted(MLPClassifier, X, CODES)
    ax = plot.model(model, X, CODES)
    assert "it has too many regions" in notes(ax)
    assert_painted(ax, model.predict)

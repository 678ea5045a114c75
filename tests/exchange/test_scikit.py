import pickle
import random
import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import sparse
from sklearn import preprocessing as pre
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.datasets import load_diabetes
from sklearn.decomposition import PCA, FastICA, KernelPCA, TruncatedSVD
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_selection import SelectKBest, VarianceThreshold
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline, make_union

from relusite import Network

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
RNG = np.random.default_rng(0)
X, FAR = RNG.normal(1, 2, (120, 3)), RNG.normal(0, 500, (50, 3))
Y = X.argmax(axis=1)
TABLE = pd.DataFrame(X, columns=["length", "depth", "mass"])
SMALL = {
    "hidden_layer_sizes": (6, 5),
    "max_iter": 40,
    "learning_rate_init": 0.05,
    "random_state": 0,
}


def fitted(*steps, points=X):
    return make_pipeline(*steps, MLPRegressor(**SMALL)).fit(points, Y)


@pytest.mark.parametrize("activation", ["relu", "logistic", "tanh", "identity"])
@pytest.mark.parametrize("names", ["ba", "cab", [8, 3, 5], [True, False]])
def test_a_classifier_keeps_its_classes(activation, names):
    y = np.array(list(names))[X[:, : len(names)].argmax(axis=1)]
    model = MLPClassifier(activation=activation, **SMALL).fit(X, y)
    net = Network.from_sklearn(model)
    assert net.class_names == tuple(sorted(names))
    assert net.label(X).tolist() == model.predict(X).tolist()
    assert model.classes_[net.classify(X)].tolist() == model.predict(X).tolist()
    assert set(net.label(X)) == set(names)


@pytest.mark.parametrize(
    "steps",
    [
        [],
        ["passthrough", pre.StandardScaler(copy=False)],
        [pre.MinMaxScaler(), pre.StandardScaler(with_mean=False)],
        [pre.RobustScaler(), PCA(2, whiten=True)],
        [pre.MaxAbsScaler(), TruncatedSVD(2)],
        [FastICA(2, random_state=0)],
        [LinearDiscriminantAnalysis()],
        [VarianceThreshold(), SelectKBest(k=2)],
        [SimpleImputer(add_indicator=True), KNNImputer()],
        [make_pipeline(SimpleImputer(), make_pipeline(PCA(2), "passthrough"))],
        [make_union(PCA(1), pre.StandardScaler())],
        [make_column_transformer((pre.StandardScaler(), [2]), ("passthrough", [0]))],
        [pre.FunctionTransformer(lambda x: x[:, ::-1] / 255 - 1)],
        [pre.PolynomialFeatures(1)],
        [pre.FunctionTransformer(sparse.csr_array)],
    ],
    ids=lambda step: re.sub(" at 0x.*?>", ">", str(step)),
)
def test_affine_steps(steps):
    model = fitted(*steps, points=X.copy())
    net = Network.from_sklearn(model)
    assert net.sizes == (3, 6, 5, 1)
    for points in (X, FAR):
        assert net(points).ravel() == approx(model.predict(points.copy()), rel=1e-9)


@pytest.mark.parametrize("example", [False, True])
def test_columns_of_very_different_scales(example):
    points = X * [1e-9, 1, 1e9] + [0, 1e6, 1e12]
    model = fitted(pre.StandardScaler(), PCA(), points=points)
    net = Network.from_sklearn(model, points if example else None)
    assert net(points).ravel() == approx(model.predict(points), abs=1e-8)


@pytest.mark.parametrize("scaler", [pre.MinMaxScaler(), pre.RobustScaler()])
def test_shifts_that_cancel(scaler):
    points, targets = load_diabetes(return_X_y=True, as_frame=True)  # each column's mean is 0
    model = make_pipeline(scaler, PCA(3), MLPRegressor(**SMALL)).fit(points, targets)
    assert Network.from_sklearn(model)(points).ravel() == approx(model.predict(points))


def test_a_search_over_a_table_keeps_the_column_names():
    columns = make_column_transformer((pre.StandardScaler(), ["mass", "length"]))
    pipeline = make_pipeline(columns.set_output(transform="pandas"), MLPClassifier(**SMALL))
    search = GridSearchCV(pipeline, {"mlpclassifier__alpha": [0.1, 1]}, cv=2).fit(TABLE, Y)
    before = pickle.dumps(search)
    net = Network.from_sklearn(search)
    assert pickle.dumps(search) == before
    assert net.input_names == ("length", "depth", "mass")
    assert net.label(TABLE).tolist() == search.predict(TABLE).tolist()
    with pytest.raises(ValueError, match="in that order"):
        net.classify(TABLE[["mass", "depth", "length"]])


def test_nested_target_transforms():
    inner = TransformedTargetRegressor(MLPRegressor(**SMALL), transformer=PCA(whiten=True))
    model = TransformedTargetRegressor(
        make_pipeline(PCA(), inner), func=lambda y: y / 9 - 4, inverse_func=lambda y: 9 * y + 36
    ).fit(X, X[:, :2] ** 2)
    assert Network.from_sklearn(model)(FAR) == approx(model.predict(FAR))


@pytest.mark.parametrize(
    "step",
    [
        pre.MinMaxScaler(clip=True),
        pre.PolynomialFeatures(2),
        pre.Normalizer(),
        pre.PowerTransformer(),
        pre.QuantileTransformer(n_quantiles=9),
        pre.Binarizer(threshold=3),
        pre.FunctionTransformer(np.round),
        pre.FunctionTransformer(lambda x: x + 1e-5 * np.sin(x)),
        pre.FunctionTransformer(lambda x: np.maximum(x, -1e8)),
        pre.OneHotEncoder(handle_unknown="ignore"),
        SimpleImputer(missing_values=-999),
        KernelPCA(2, kernel="rbf"),
    ],
    ids=lambda step: re.sub(" at 0x.*?>", ">", str(step)),
)
def test_other_steps_are_refused_by_name(step):
    model = fitted(pre.MaxAbsScaler(), make_pipeline(step), pre.StandardScaler(with_mean=False))
    with pytest.raises(ValueError, match=f"the step {type(step).__name__}"):
        Network.from_sklearn(model)


def test_an_encoder_inside_a_column_transformer_is_refused():
    encoder = pre.OneHotEncoder(handle_unknown="ignore")
    columns = make_column_transformer((encoder, ["kind"]), remainder="passthrough")
    with pytest.raises(ValueError, match="the step OneHotEncoder"):
        Network.from_sklearn(fitted(columns, points=TABLE.assign(kind=["a", "b"] * 60)))


def test_a_step_that_is_odd_only_at_whole_numbers_is_refused():
    with pytest.raises(ValueError, match="FunctionTransformer.* not affine"):
        Network.from_sklearn(fitted(pre.FunctionTransformer(lambda x: x + (x == 1))))


def test_a_step_that_is_odd_only_at_the_data_is_found_with_an_example():
    model = fitted(pre.FunctionTransformer(lambda x: np.where(x == X[0, 0], 0, x)))
    with pytest.raises(ValueError, match="FunctionTransformer.* not affine"):
        Network.from_sklearn(model, X)


def test_every_row_of_the_example_is_checked():
    model = fitted(pre.FunctionTransformer(lambda x: np.where(x == -999, 0, x)))
    example = np.tile(X, (10, 1))
    example[701, 1] = -999
    with pytest.raises(ValueError, match="FunctionTransformer.* not affine"):
        Network.from_sklearn(model, example)


def test_a_random_step_is_refused_and_leaves_the_random_state():
    model = fitted(pre.FunctionTransformer(lambda x: x + np.random.rand() + random.random()))  # noqa: NPY002
    before = pickle.dumps([np.random.get_state(), random.getstate()])  # noqa: NPY002
    with pytest.raises(ValueError, match="FunctionTransformer"):
        Network.from_sklearn(model)
    assert pickle.dumps([np.random.get_state(), random.getstate()]) == before  # noqa: NPY002


def test_without_an_example_the_data_is_found_from_the_scaler():
    bump = pre.FunctionTransformer(lambda x: x + np.exp(-(x**2)))
    with pytest.raises(ValueError, match="FunctionTransformer.* not affine"):
        Network.from_sklearn(fitted(pre.StandardScaler(), bump, points=X + 1e5))


class Counting(pre.StandardScaler):
    calls = 0

    def transform(self, points):
        self.calls += 1
        return super().transform(points)


def test_the_models_own_steps_are_never_run():
    model = fitted(Counting())
    before = model[0].calls
    Network.from_sklearn(model)
    assert model[0].calls == before


def test_a_frozen_model_a_single_class_and_names_from_the_example():
    frozen = pytest.importorskip("sklearn.frozen").FrozenEstimator
    net = Network.from_sklearn(frozen(MLPClassifier(**SMALL).fit(X, ["a"] * len(X))), TABLE)
    assert (set(net.label(FAR)), net.input_names) == ({"a"}, tuple(TABLE))


class Clipped(MLPRegressor):
    def predict(self, points):
        return super().predict(points).clip(-50, 50)


class Contrary(MLPClassifier):
    def predict(self, points):
        return 2 - super().predict(points)


def logarithmic():
    return TransformedTargetRegressor(MLPRegressor(**SMALL), func=np.log1p, inverse_func=np.expm1)


@pytest.mark.parametrize(
    "make, message",
    [
        (MLPRegressor, "MLPRegressor is not fitted"),
        (lambda: GridSearchCV(MLPRegressor(), {}), "GridSearchCV is not fitted"),
        (PCA, "PCA is not an MLP"),
        (lambda: MLPClassifier(**SMALL).fit(X, X > 0), "multilabel"),
        (lambda: MLPRegressor(loss="poisson", **SMALL).fit(X, Y), "poisson"),
        (lambda: logarithmic().fit(X, Y), "log1p"),
        (lambda: Clipped(**SMALL).fit(X, Y), "Clipped.predict does not match"),
        (lambda: Contrary(**SMALL).fit(X, Y), "Contrary.predict does not match"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(ValueError, match=message):
        Network.from_sklearn(make())

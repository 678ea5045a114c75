import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.collections import PathCollection
from matplotlib.colors import same_color, to_hex, to_rgb
from matplotlib.contour import ContourSet
from matplotlib.lines import Line2D
from pytest import approx
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_iris
from sklearn.impute import SimpleImputer
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from relusite import Network, plot, random_network
from relusite.constructions import absolute, diamond
from relusite.drawing.palette import CLASSES, FILLS
from tests.pixels import colours_at, settled

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

POINTS = np.random.default_rng(0).uniform(-2, 2, (40, 2))
THREE = Network([([[1, 0], [0, 1], [-1, -1]], [0, 0, 0])])


def legend(ax):
    return [text.get_text() for text in ax.get_legend().texts]


def notes(ax):
    return " ".join(word for text in ax.texts for word in text.get_text().split())


def kind(ax):
    bar = len(ax.figure.axes) == 2
    return "shading" if bar else "classes" if ax.collections else "curve"


def bare(ax):
    """Take away what lies over the fills."""
    for artist in [ax.get_legend(), *ax.lines, *ax.texts, *ax.findobj(PathCollection)]:
        if artist:
            artist.remove()
    return ax


def fitted(network, X, y, **options):
    model = network(hidden_layer_sizes=8, learning_rate_init=0.05, max_iter=40, random_state=0)
    return make_pipeline(StandardScaler(), model.set_params(**options)).fit(X, y)


@pytest.mark.parametrize("activation", ["relu", "tanh"])
def test_iris_is_painted_as_scikit_learn_predicts(activation):
    iris = load_iris(as_frame=True)
    X, y = iris.data, iris.target_names[iris.target]
    model, features = fitted(MLPClassifier, X, y, activation=activation), list(X.columns[[3, 0]])
    ax = plot.model(model, X, y, features=(features[0], -4), edge_width=0)
    assert [ax.get_xlabel(), ax.get_ylabel()] == features
    assert legend(ax) == ["setosa", "versicolor", "virginica"]
    assert "2 other inputs held at the mean" in notes(ax)
    assert ("sampled" in notes(ax)) == (activation == "tanh")
    assert (ax.lines[2].get_xydata() == X[y == "virginica"][features].to_numpy()).all()
    assert [line.get_color() for line in ax.lines] == list(CLASSES[:3])

    class Slice:
        def classify(points):
            rows = pd.DataFrame([X.mean()] * len(points))
            rows[features] = points
            return model.predict_proba(rows).argmax(axis=1)

    points = settled(Slice, ax)
    assert colours_at(bare(ax), points) == [FILLS[k] for k in Slice.classify(points)]
    with pytest.raises(ValueError, match="in that order"):
        plot.model(model, X[X.columns[::-1]], y, features=features)


def test_a_torch_module_with_a_sigmoid_is_exact():
    import torch
    from torch import nn

    class Module(nn.Module):
        def __init__(self):
            super().__init__()
            self.weights = nn.Parameter(torch.tensor([[1.0], [0], [0], [-1]]))

        def forward(self, images):
            return torch.sigmoid(images.relu().flatten(1) @ self.weights - 0.5)

    X = torch.linspace(-2, 2, 80).sin().reshape(20, 1, 2, 2).requires_grad_()
    ax = plot.model(Module(), X, torch.arange(20) % 2, features=(0, 3), box=[[-2, 2]] * 2)
    assert "sampled" not in notes(ax) and ax.get_ylabel() == "feature 3"
    assert colours_at(bare(ax), [[1, -1], [0.3, -1], [1, 1.5]]) == [FILLS[k] for k in (1, 0, 0)]


@pytest.mark.parametrize("scale, shift", [(1, 0), ([1e-9, 1e4], [0, 1.7e9])])
def test_the_box_fits_the_data(scale, shift):
    X = POINTS * scale + shift
    ax = plot.model(diamond(), X, diamond().classify(X))
    places = ax.transLimits.transform(X)
    assert places.min(axis=0) == approx(0.05, abs=0.03)
    assert places.max(axis=0) == approx(0.95, abs=0.03)
    assert notes(ax) == ""


def test_a_constant_column_and_a_box_of_your_own():
    low, high = plot.model(THREE, [[0, 5], [0, 5]]).get_ylim()
    assert low < 5 < high
    assert plot.model(THREE, POINTS, box=((0, 1), (2, 3))).get_ylim() == (2, 3)
    assert plot.model(absolute(), [1, 2], box=(-5, 5)).get_xlim() == (-5, 5)


@pytest.mark.parametrize(
    "net, y, options, expected",
    [
        (diamond(), [0, 1] * 20, {}, "classes"),
        (diamond(), [-1.0, 1.0, np.nan, 1.0] * 10, {}, "classes"),
        (diamond(), ["a", "b"] * 20, {}, "classes"),
        (diamond(), None, {}, "classes"),
        (diamond(), [0, 1] * 20, {"task": "regression"}, "shading"),
        (diamond(), [0.5, 1.5] * 20, {}, "shading"),
        (diamond(), [0.5, 1.5] * 20, {"task": "classification"}, "classes"),
        (diamond(), [0.5, 1.5] * 20, {"classes": [0.5, 1.5]}, "classes"),
        (diamond().with_names(classes=[0.5, 1.5]), [0.5, 1.5] * 20, {}, "classes"),
        (diamond(), [0, 1, 2, 3] * 10, {}, "shading"),
        (Network([([[1, 1]], [100])]), None, {}, "shading"),
        (Network([([[1, 1]], [100])], output_activation="sigmoid"), None, {}, "classes"),
        (THREE, None, {}, "classes"),
        (THREE, np.eye(3)[np.arange(40) % 3], {}, "classes"),
        (THREE, THREE(POINTS), {}, "shading"),
        (diamond(), None, {"features": 0}, "curve"),
    ],
)
def test_the_task_is_told_from_the_model_and_its_targets(net, y, options, expected):
    assert kind(plot.model(net, POINTS, y, **options)) == expected


def test_scikit_learn_knows_its_task():
    y = np.arange(40) % 2
    assert kind(plot.model(fitted(MLPRegressor, POINTS, y), POINTS, y)) == "shading"


@pytest.mark.parametrize(
    "names, y, classes, expected, colours",
    [
        (None, [2, 1], None, ["class 0", "class 1", "class 2"], [1, 2]),
        (None, [2, 1], ["a", "b", "c"], ["a", "b", "c"], [1, 2]),
        (None, ["c", "b"], ["c", "b", "a"], ["c", "b", "a"], [0, 1]),
        (None, [8, 3, 5], None, ["3", "5", "8"], [0, 1, 2]),
        (None, [[0, 0, 1], [0, 1, 0]], ["a", "b", "c"], ["a", "b", "c"], [1, 2]),
        ([3, 5, 8], [5, 8], None, ["3", "5", "8"], [1, 2]),
        ([3, 5, 8], [5, 8], ["a", "b", "c"], ["a", "b", "c"], [1, 2]),
        (["x", "y", "z"], [2, 0], None, ["x", "y", "z"], [0, 2]),
        (["$1 to $2", "y", "z"], ["y"], None, [r"\$1 to \$2", "y", "z"], [1]),
    ],
)
def test_the_legend_names_the_classes(names, y, classes, expected, colours):
    net, box = THREE.with_names(classes=names), [[-2, 2]] * 2
    ax = plot.model(net, POINTS[: len(y)], y, classes=classes, box=box)
    assert legend(ax) == expected
    assert [line.get_color() for line in ax.lines] == [CLASSES[k] for k in colours]
    swatches = [to_hex(patch.get_facecolor()) for patch in ax.get_legend().get_patches()]
    assert swatches == list(FILLS[:3])
    assert [line.get_color() for line in ax.get_legend().findobj(Line2D)] == [
        CLASSES[k] for k in colours
    ]


def test_a_lone_output_is_not_called_a_class_on_a_guess():
    ax = plot.model(Network([([[1, 0]], [0])], output_activation="sigmoid"), POINTS)
    assert legend(ax) == ["output ≤ 0.5", "output > 0.5"]
    assert (ax.lines[0].get_xydata() == POINTS).all()


def test_the_legend_hides_no_point():
    X = np.random.default_rng(0).uniform(size=(3000, 2))
    net = THREE.with_names(classes=["a long name", "b", "c"])
    ax = plot.model(net, X, np.arange(len(X)) % 3)
    ax.figure.canvas.draw()
    room = ax.get_legend().get_window_extent()
    assert room.count_contains(ax.transData.transform(X)) == 0
    assert not room.overlaps(ax.bbox)
    assert room.x1 < ax.figure.bbox.x1


def test_missing_values_are_accounted_for():
    X = pd.DataFrame(
        {"a": [1, None, -1, 2], "b": [1, 1, -1, 0], "c": [2, 6, None, 1]}, dtype="Int64"
    )
    ax = plot.model(Network([([[1, 0, 1]], [-3.5])]), X, [1, 1, 0, None], features=["a", "b"])
    assert "1 of 4 points" in notes(ax) and legend(ax)[-1] == "no label"
    assert "cannot class the 1 with missing values" in notes(ax)
    assert [line.get_xdata().tolist() for line in ax.lines] == [[2], [-1], [1]]
    assert ax.collections[0].get_segments()[0][:, 0] == approx(0.5)  # c is held at 3


def test_a_classifier_of_one_input_gives_each_class_a_row():
    net = Network([([[1]], [-2])], class_names=["low", "high"])
    ax = plot.model(net, pd.Series([0, 1, 5], name="dose"), ["low", "low", "high"])
    assert [ax.get_xlabel(), *(t.get_text() for t in ax.get_yticklabels())] == [
        "dose",
        "low",
        "high",
    ]
    assert ax.lines[1].get_xydata().tolist() == [[5, 1]]
    assert colours_at(bare(ax), [[1.8, 0.5], [2.2, 0.5]]) == list(FILLS[:2])


def test_colours_and_widths_can_be_set():
    style = {"edge_color": "green", "edge_width": 4, "line_color": "yellow", "line_width": 6}
    _, (ax, other) = plt.subplots(2)
    given = {"colors": ["red", "blue"], "box": [[-2, 2]] * 2, "ax": ax}
    assert plot.model(diamond(), POINTS, [0, 1] * 20, **style, **given) is ax
    assert [line.get_color() for line in ax.lines] == ["red", "blue"] and not other.has_data()
    assert ax.collections[0].get_linewidth()[0] == 6 and ax.patches[-1].get_linewidth() == 4
    found = colours_at(bare(ax), [(0, 0), (1.5, 0), (1.5, -0.5), (0.5, 0.5)])
    assert same_color(found, ["#ffbfbf", "#bfbfff", "green", "yellow"])


def test_edges_are_light_and_lie_under_the_points():
    ax = plot.model(random_network([2, 50, 50, 1]), POINTS, [0, 1] * 20)
    edges = ax.patches[-1]
    assert edges.get_linewidth() < 0.5 and edges.get_edgecolor()[3] < 0.5
    assert edges.get_zorder() < ax.lines[0].get_zorder() < ax.collections[0].get_zorder()
    assert len(plot.model(diamond(), POINTS, edge_width=0).patches) == 2  # the fills


@pytest.mark.parametrize("activation", ["relu", "tanh"])
def test_shading_and_points_have_the_colour_of_their_value(activation):
    net = random_network([2, 8, 8, 2], activation=activation)
    y = pd.DataFrame(net(POINTS) * 2, columns=["cost", "time"])
    ax = plot.model(net, POINTS, y, output=1, edge_width=0, colors="magma")
    (shading,) = ax.findobj(ContourSet)
    levels = shading.levels
    assert (shading.colorbar.ax.get_ylabel(), shading.cmap.name) == ("time", "magma")
    assert levels[0] <= y.time.min() < y.time.max() <= levels[-1]
    assert ("sampled" in notes(ax)) == (activation == "tanh")

    def colours(values):
        return [to_hex(shading.get_facecolor()[k]) for k in np.digitize(values, levels) - 1]

    dots = {tuple(xy): to_hex(line.get_color()) for line in ax.lines for xy in line.get_xydata()}
    assert [dots[tuple(xy)] for xy in POINTS] == colours(y.time)
    values = net(POINTS)[:, 1]
    clear = abs(values[:, None] - levels).min(axis=1) > 0.1 * (levels[1] - levels[0])
    assert colours_at(bare(ax), POINTS[clear]) == colours(values[clear])


def test_the_contours_of_a_relu_network_are_exact():
    net = random_network([2, 8, 8, 1])
    ax = plot.model(net, POINTS, task="regression")
    (shading,) = ax.findobj(ContourSet)
    area = 0
    for path, low, high in zip(shading.get_paths(), shading.levels, shading.levels[1:]):
        for ring in path.to_polygons():
            assert low - 1e-9 <= net(ring).min() <= net(ring).max() <= high + 1e-9
            z = ring @ [1, 1j]
            area += (z[:-1].conj() * z[1:]).imag.sum() / 2
    assert area == approx(np.ptp(ax.get_xlim()) * np.ptp(ax.get_ylim()))
    assert len(ax.patches) == 1  # the edges


def test_a_constant_regressor_is_shaded():
    ax = plot.model(Network([([[0, 0]], [7])]), POINTS)
    assert len(set(colours_at(bare(ax), POINTS)) - {"#ffffff"}) == 1


def test_a_curve_goes_from_knot_to_knot():
    x, y = pd.DataFrame({"year": [-1.0, 2.0, 4.0]}), pd.Series([1.5, 2.5, 3.5], name="cost")
    ax = plot.model(absolute(), x, y, box=(-3, 5), line_color="red", line_width=4)
    curve, dots = ax.lines
    assert curve.get_xydata().tolist() == [[-3, 3], [0, 0], [5, 5]]
    assert (curve.get_color(), curve.get_linewidth()) == ("red", 4)
    assert dots.get_xydata().tolist() == [[-1, 1.5], [2, 2.5], [4, 3.5]]
    assert (ax.get_xlabel(), ax.get_ylabel(), notes(ax)) == ("year", "cost", "")


def test_smooth_curves_are_sampled():
    net = Network([([[1], [2]], [0, 0])], output_activation="tanh")
    ax = plot.model(net, [-1, 0, 2], [[0.1, 0.2]] * 3)
    x, y = ax.lines[2].get_data()
    assert len(x) > 100 and y == approx(np.tanh(2 * x)) and "sampled" in notes(ax)
    assert legend(ax) == ["output 0", "output 1"]
    assert ax.lines[0].get_color() != ax.lines[2].get_color() == ax.lines[3].get_color()


@pytest.mark.parametrize(
    "changes, message",
    [
        ({"model": "net.json"}, "not str"),
        ({"model": random_network([3, 1]), "X": np.eye(3)[:2]}, "need three rows"),
        ({"model": lambda X: X[:, 5]}, "cannot be run on rows like X: IndexError"),
        ({"model": lambda X: X.sum()}, r"gives shape \(\) for 40 rows"),
        ({"model": lambda X: np.log(X[:, 0])}, "values in the picture must be finite"),
        ({"model": lambda X: X[:, 0] > 0, "probability": True}, "needs predict_proba"),
        ({"model": MLPClassifier()}, "not fitted"),
        ({"model": lambda X: {"logits": X}}, r"pass output=, with one of .*logits"),
        ({"at": 40}, "at=40 is not a row"),
        ({"at": [1, 2, 3]}, "a row of 2 values"),
        ({"X": np.eye(3)}, r"2 input\(s\), but X has shape \(3, 3\)"),
        ({"X": []}, "one row for each point"),
        ({"X": [["a", "b"]]}, "X must be numbers"),
        ({"X": [[np.inf, 0]]}, "infinite"),
        ({"X": [[np.nan, 0], [0, np.nan]]}, "no row with a value"),
        ({"X": [[0, np.nan]], "features": 0}, "column 1 of X has no values"),
        ({"features": (0, 2)}, "no feature 2"),
        ({"features": ("x", "mass")}, "no feature 'mass'"),
        ({"features": (1, -1)}, "two different"),
        ({"y": [0, 1]}, "40 points and 2 labels"),
        ({"y": [0, 1], "task": "regression"}, r"y must have shape \(40, 1\)"),
        ({"y": ["cat"] * 40}, "pass classes="),
        ({"y": ["a", "b"] * 20, "model": diamond().with_names(classes=["c", "d"])}, "cannot match"),
        ({"classes": ["a"]}, "list of 2 name"),
        ({"colors": ["red"]}, "each of 2 classes"),
        ({"task": "cluster"}, "the task must be"),
        ({"task": "regression", "output": 1}, "no output 1"),
        ({"box": (0, 1)}, "the box must be"),
    ],
)
def test_mistakes_are_named_before_anything_is_drawn(changes, message):
    with pytest.raises(ValueError, match=message):
        plot.model(**{"model": diamond(), "X": POINTS} | changes)
    assert not plt.get_fignums()


@pytest.mark.parametrize("layout", [None, "constrained", "tight"])
@pytest.mark.parametrize("task", ["classification", "regression"])
def test_the_caption_lies_under_the_axes_and_within_the_figure(layout, task):
    net = random_network([3, 2, 1], activation="tanh").with_names(inputs=["a", "b", "c"])
    figure, ax = plt.subplots(layout=layout, figsize=(5, 4))
    X = np.column_stack([POINTS, POINTS[:, 0]])
    plot.model(net, X, [0, 1] * 20, features=("b", "a"), task=task, ax=ax)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("b", "a")
    assert "sampled on a grid of 200 × 200: it is smooth" in notes(ax)
    figure.canvas.draw()
    room = ax.texts[0].get_window_extent()
    assert figure.bbox.count_contains(room.corners()) == 4
    assert room.y1 < ax.xaxis.label.get_window_extent().y0


def test_a_regressor_that_fills_in_missing_values():
    X = np.vstack([[np.nan, 0], POINTS])
    y = np.arange(41.0)
    model = make_pipeline(SimpleImputer(), MLPRegressor(hidden_layer_sizes=3, max_iter=1)).fit(X, y)
    assert plot.model(model, X, y, features=0).lines[1].get_ydata().tolist() == list(y[1:])


def test_a_legend_of_many_classes_fits_the_figure():
    ax = plot.model(random_network([2, 2, 40]), POINTS, range(40))
    ax.figure.canvas.draw()
    assert ax.figure.bbox.count_contains(ax.get_legend().get_window_extent().corners()) == 4


def test_columns_that_a_pipeline_drops_may_hold_anything():
    days = pd.date_range("2020", periods=40)
    X = pd.DataFrame({"id": "p", "a": POINTS[:, 0], "day": days, "b": POINTS[:, 1], "c": 1.5})
    y = np.where(POINTS[:, 0] > 0, "right", "left")
    picked = make_column_transformer((StandardScaler(), ["b", "a"]))
    model = make_pipeline(picked, MLPClassifier(4, max_iter=5, random_state=0)).fit(X, y)
    ax = plot.model(model, X, y, edge_width=0)
    assert (ax.get_xlabel(), ax.get_ylabel(), X.id[0]) == ("a", "b", "p")
    assert "held" not in notes(ax) and "sampled" not in notes(ax)
    assert ax.lines[0].get_xydata().tolist() == POINTS[y == "left"].tolist()
    with pytest.raises(ValueError, match="column 'day' of X is needed"):
        plot.model(model, X, y, features=("a", "day"))
    with pytest.raises(ValueError, match="column 'id' of X is needed"):
        plot.model(random_network([5, 1]), X, y, features=("a", "b"))
    with pytest.raises(ValueError, match="column 'id' is not: .* zeros"):
        Network.from_sklearn(model).label(X)


@pytest.mark.parametrize(
    "labels, bias, expected",
    [((0, 1), 0.5, "shading"), ((1, 2), 1.5, "shading"), ((0, 1), 0, "classes")]
    + [((-1, 1), 0, "classes"), ((1, 2), 0, "classes")],
)
def test_an_output_fitted_to_labels_as_numbers_is_not_cut_at_zero(labels, bias, expected):
    y = np.where(POINTS[:, 0] > 0, *labels[::-1])
    assert kind(plot.model(Network([([[0.4, 0]], [bias])]), POINTS, y)) == expected


def test_scores_that_happen_to_divide_best_at_a_half_are_still_classes():
    assert kind(plot.model(Network([([[2, 0]], [0.5])]), POINTS, POINTS[:, 0] > 0)) == "classes"


def test_points_show_on_dark_shading_and_on_light():
    ax = plot.model(Network([([[1, 0]], [0])]), POINTS, POINTS[:, 0], colors="gray")
    darkest, *_, lightest = (to_rgb(line.get_markeredgecolor()) for line in ax.lines)
    assert min(darkest) > 0.8 and max(lightest) < 0.3

"""Times `plot.model` beside scikit-learn's `DecisionBoundaryDisplay`: python -m benchmarks.plots

Both start from a fitted model, and draw its classes, the points, the axes' names and a legend
on the same figure. Both then save it. Runs alternate, and each figure is a median.
"""

import io
import warnings

import numpy as np
from matplotlib.figure import Figure
from sklearn import datasets
from sklearn.exceptions import ConvergenceWarning
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks import timed
from relusite import plot
from relusite.tables import markdown

RUNS = 11


def ours(ax, model, X, y) -> None:
    plot.model(model, X, y, ax=ax)


def theirs(ax, model, X, y) -> None:
    DecisionBoundaryDisplay.from_estimator(
        model, X, grid_resolution=500, response_method="predict", xlabel="x", ylabel="y", ax=ax
    )
    for label in model.classes_:
        ax.plot(*X[y == label].T, "o", label=label)
    ax.legend(loc="upper right")


def to_png(draw, *arguments) -> None:
    figure = Figure()
    draw(figure.add_subplot(), *arguments)
    figure.savefig(io.BytesIO(), format="png")


def compare(name, X, y, hidden, activation="relu") -> list[object]:
    network = MLPClassifier(hidden, activation, learning_rate_init=0.01, random_state=0)
    model = make_pipeline(StandardScaler(), network).fit(X, y)
    runs = [[timed(to_png, draw, model, X, y) for draw in (ours, theirs)] for _ in range(RUNS)]
    first, second = 1e3 * np.median(runs, axis=0)
    title = f"{name}, {'-'.join(map(str, hidden))} {activation}"
    return [title, round(first), round(second), f"{second / first:.1f}×"]


if __name__ == "__main__":
    warnings.simplefilter("ignore", ConvergenceWarning)
    moons = "Moons", *datasets.make_moons(200, noise=0.15, random_state=0)
    iris = datasets.load_iris()
    blobs = "Ten blobs", *datasets.make_blobs(2000, centers=10, random_state=0)
    cases = [
        (*moons, (12, 12)),
        (*moons, (100,)),
        ("Iris", iris.data[:, :2], iris.target, (32, 32)),
        (*blobs, (64, 64)),
        (*blobs, (128, 128, 128)),
        (*moons, (32, 32), "tanh"),
    ]
    header = ["Model", "`plot.model`, ms", "`DecisionBoundaryDisplay`, ms", "Speed-up"]
    print(markdown([header, *(compare(*case) for case in cases)]))

"""Times `plot.model` beside scikit-learn's `DecisionBoundaryDisplay`: python -m benchmarks.plots

Both start from a fitted model, and draw its classes, the points, the axes' names and a legend
on the same figure. Both then save it. Runs alternate, and each figure is a median.
"""

import io
import time
import warnings

import numpy as np
from matplotlib.figure import Figure
from sklearn import datasets
from sklearn.exceptions import ConvergenceWarning
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from relusite import plot
from relusite.tables import markdown

RUNS = 21


def ours(ax, model, X, y) -> None:
    plot.model(model, X, y, ax=ax)


def theirs(ax, model, X, y) -> None:
    DecisionBoundaryDisplay.from_estimator(
        model, X, grid_resolution=500, response_method="predict", xlabel="x", ylabel="y", ax=ax
    )
    for label in model.classes_:
        ax.plot(*X[y == label].T, "o", label=label)
    ax.legend(loc="upper right")


def times(draw, *arguments) -> tuple[float, float]:
    """Return the CPU seconds for the call alone, and from making the figure to its PNG."""
    start = time.perf_counter()
    ax = Figure().add_subplot()
    ready = time.perf_counter()
    draw(ax, *arguments)
    drawn = time.perf_counter()
    ax.figure.savefig(io.BytesIO(), format="png")
    return drawn - ready, time.perf_counter() - start


def compare(name, X, y, hidden, activation="relu") -> list[object]:
    network = MLPClassifier(hidden, activation, learning_rate_init=0.01, random_state=0)
    model = make_pipeline(StandardScaler(), network).fit(X, y)
    runs = [[times(draw, model, X, y) for draw in (ours, theirs)] for _ in range(RUNS)]
    pairs = 1e3 * np.median(runs, axis=0).T
    title = f"{name}, {'-'.join(map(str, hidden))} {activation}"
    return [title, *(cell for a, b in pairs for cell in (f"{a:.0f} / {b:.0f}", f"{b / a:.1f}"))]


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
    header = ["Model", "The call, ms", "Speed-up", "To a PNG, ms", "Speed-up"]
    print(markdown([header, *(compare(*case) for case in cases)]))

"""Times the package beside regioncam and scikit-learn: python -m benchmarks.package

Given the folder of another checkout, it times the package beside that one instead:
python -m benchmarks.package ../older

Each side of a comparison has a new process, with the same allocator setting and the same number
of threads. relusite is imported only inside functions, so that a process can choose its checkout.
"""

import io
import os
import resource
import sys
import warnings
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path

import numpy as np

from benchmarks import timed

HERE = Path(__file__).resolve().parents[1]
THREADS = 2
SEEDS = range(10, 15)  # not the seeds that the code was tuned on
SHAPES = [(8, 2), (32, 3), (64, 4), (128, 4)]  # width and depth
TRAININGS = [([2, 8, 1], 100), ([2, 8, 8, 1], 300), ([2, 64, 64, 1], 2000)]  # sizes and points
STEPS = 500


def best_time(call, budget: float = 0.3) -> float:
    """Return the shortest time in milliseconds, of three runs or as many as fit the budget."""
    times: list[float] = []
    while sum(times) < budget or len(times) < 3:
        times.append(timed(call))
    return 1e3 * min(times)


def apart(function, *arguments, checkout: Path = HERE):
    """Call the function in a new process, which imports relusite from `checkout`."""
    with ProcessPoolExecutor(1, get_context("forkserver"), prepare, (checkout,)) as pool:
        return pool.submit(function, *arguments).result()


def prepare(checkout: Path) -> None:
    sys.path.insert(0, str(checkout))
    assert Path(find_spec("relusite").origin).is_relative_to(checkout), f"no relusite in {checkout}"
    # As relusite.arrays.reuse_memory does. It speeds up any tool, so every tool gets it.
    np.empty(3_000_000)


def network(width: int, depth: int, seed: int = SEEDS[0], trained: bool = False):
    from relusite import datasets, random_network, train

    net = random_network([2, *[width] * depth, 1], seed=seed)
    if not trained:
        return net
    points, labels = datasets.circle(400, seed=seed)
    return train(net, points / 2, labels, task="classification", steps=300, rate=0.005).network


def our_regions(net) -> int:
    from relusite import regions

    return len(regions(net))


def regioncam_regions(net) -> int:
    from regioncam import Regioncam

    camera = Regioncam(size=1)
    for number, (weights, biases) in enumerate(net.layers):
        if number:
            camera.relu()
        camera.linear(np.ascontiguousarray(weights.T, dtype="float32"), biases.astype("float32"))
    return camera.num_faces


def measure(tool, net) -> tuple[int, float, float]:
    """Return the count, the time, and the process's peak memory in MB."""
    counts = []
    time = best_time(lambda: counts.append(tool(net)))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return counts[0], time, peak / (1e6 if sys.platform == "darwin" else 1e3)


def beside_regioncam(width: int, depth: int, kind: str) -> list[str]:
    nets = [network(width, depth, seed, kind == "trained") for seed in SEEDS]
    tools = our_regions, regioncam_regions
    runs = np.array([[apart(measure, tool, net) for tool in tools] for net in nets])
    (count, time, peak), (their_count, their_time, their_peak) = np.exp(np.log(runs).mean(axis=0))
    assert abs(their_count / count - 1) < 0.01  # float32 loses a few regions
    ratios = runs[:, 1, 1] / runs[:, 0, 1]
    return [
        f"{width}×{depth} {kind}",
        f"{their_time / time:.2f}",
        f"{ratios.min():.2f}–{ratios.max():.2f}",
        f"{time:,.1f} / {their_time:,.1f}",
        f"{peak:,.0f} / {their_peak:,.0f}",
        f"{count:,.0f}",
    ]


def our_training(sizes: list[int], count: int) -> float:
    from relusite import datasets, random_network, train

    start, data = random_network(sizes), datasets.circle(count)
    return best_time(lambda: train(start, *data, task="classification", steps=STEPS, rate=0.001))


def sklearn_training(sizes: list[int], count: int) -> float:
    from sklearn.neural_network import MLPClassifier

    from relusite import datasets

    whole_run = {"batch_size": count, "max_iter": STEPS, "n_iter_no_change": STEPS}
    model = MLPClassifier(sizes[1:-1], shuffle=False, alpha=0, **whole_run)
    with warnings.catch_warnings(action="ignore"):
        time = best_time(partial(model.fit, *datasets.circle(count)))
    assert model.n_iter_ == STEPS
    return time


def training_name(sizes: list[int], count: int) -> str:
    return f"{'-'.join(map(str, sizes))}, {count:,} points"


def beside_sklearn(sizes: list[int], count: int) -> list[str]:
    own, theirs = (apart(tool, sizes, count) for tool in (our_training, sklearn_training))
    return [training_name(sizes, count), f"{own:.0f}", f"{theirs:.0f}", f"{theirs / own:.1f}"]


def other_calls() -> dict[str, float]:
    """Time the calls that have no peer, leaving out any that the checkout lacks."""
    from matplotlib.figure import Figure

    from relusite import datasets, pieces, plot, random_network, regions
    from relusite.constructions import tent

    net, long = network(128, 4, 0), random_network([784, 256, 256, 256, 256, 1])
    tiling, level = regions(net), np.median(net(datasets.circle()[0] / 2))
    rng = np.random.default_rng(0)
    line, points = rng.normal(size=(2, 784)), rng.uniform(-1, 1, (100_000, 2))
    many = random_network([2, 16, 16, 200])

    def outline(net):
        tiling = regions(net)
        return tiling.class_polygons(), tiling.boundary()

    def draw(kind):
        figure = Figure()
        plot.regions(tiling, ax=figure.add_subplot())
        figure.savefig(io.BytesIO(), format=kind)

    calls = {
        "pieces, 16-fold tent": lambda: pieces(tent(16), 0, 1),
        "pieces, 784 inputs and 256×4": lambda: pieces(long, *line),
        "regions, class_polygons and boundary, 8×2": partial(outline, network(8, 2)),
        "The same, 100×1": partial(outline, network(100, 1)),
        "regions and class_areas, 16×2 with 200 classes": lambda: regions(many).class_areas(),
        # A tiling keeps its last division into classes, so each run asks for a new level.
        f"boundary, {len(tiling):,} regions": lambda: tiling.boundary(rng.normal(level, 1e-6)),
        "plot.regions of those, to PNG": lambda: draw("png"),
        "plot.regions of those, to SVG": lambda: draw("svg"),
    }
    if hasattr(tiling, "locate"):
        calls["locate, 100,000 points in those"] = lambda: tiling.locate(points)
    return {name: best_time(call) for name, call in calls.items()}


def every_call() -> dict[str, float]:
    times = {f"regions, {w}×{d}": measure(our_regions, network(w, d))[1] for w, d in SHAPES}
    times |= {f"train, {training_name(*case)}": our_training(*case) for case in TRAININGS}
    return times | other_calls()


def beside_checkout(other: Path) -> list[list[str]]:
    """The two take turns, so that a slow spell of the machine does not fall on one alone."""
    runs = [[apart(every_call, checkout=each) for each in (HERE, other)] for _ in range(2)]
    table = [["Call", "Here, ms", "There, ms", "Speed-up"]]
    for name in runs[0][1]:
        here, there = (min(run[name] for run in side) for side in zip(*runs))
        table.append([name, f"{here:,.2f}", f"{there:,.2f}", f"{there / here:.2f}"])
    return table


def beside_peers():
    rows = [beside_regioncam(*shape, kind) for kind in ("random", "trained") for shape in SHAPES]
    yield [["Network", "Speed-up", "Range", "ms", "Peak MB", "Regions"], *rows]
    count, time, peak = apart(measure, our_regions, network(256, 4))
    times = {f"regions, 256×4: {count:,} regions in {peak:.0f} MB": time} | apart(other_calls)
    yield [["Call", "ms"], *([name, f"{time:,.1f}"] for name, time in times.items())]
    rows = [beside_sklearn(*case) for case in TRAININGS]
    yield [["Network", "Ours, ms", "scikit-learn, ms", "Speed-up"], *rows]


if __name__ == "__main__":
    from relusite.tables import markdown

    for library in ("OPENBLAS", "OMP", "MKL", "RAYON"):  # the new processes read these
        os.environ[f"{library}_NUM_THREADS"] = str(THREADS)
    for table in [beside_checkout(Path(sys.argv[1]).resolve())] if sys.argv[1:] else beside_peers():
        print(markdown(table), end="\n\n", flush=True)

import importlib.util

import matplotlib
import pytest

import docs.plugins.kinds  # noqa: F401, as the parser needs every kind of block

matplotlib.use("agg")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


def without_torch(config):
    """torch is too large to require. Its tests run wherever it is installed."""
    return importlib.util.find_spec("torch") is None and not config.getoption("--no-skips")


def pytest_ignore_collect(collection_path, config):
    return collection_path.name == "pytorch" and without_torch(config) or None


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.path.parent.name == "browser" and not item.get_closest_marker("quick"):
            item.add_marker(pytest.mark.slow)
    if without_torch(config):
        config.hook.pytest_deselected(items=[item for item in items if "torch" in item.nodeid])
        items[:] = [item for item in items if "torch" not in item.nodeid]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


@pytest.fixture(autouse=True)
def close_figures():
    yield
    from matplotlib import pyplot

    pyplot.close("all")

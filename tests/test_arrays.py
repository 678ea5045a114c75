import datetime
import platform
import subprocess
import sys

import numpy as np
import pytest

from relusite import Network, Plane, arrays, leaky_relu, pieces, regions, relu, train
from relusite.constructions import diamond
from tests.projects import ROOT


def test_a_count_may_be_written_as_a_float():
    assert len(regions(diamond(), ((-2, 2), (-2, 2)), limit=1e7)) == 9
    assert diamond().up_to(1.0).outputs == 4
    assert train([1, 1], [0, 1], [0, 0.5], steps=1e1, every=5.0).steps.tolist() == [0, 5, 10]


@pytest.mark.parametrize("value", [0, 1.5, np.nan, np.inf, "3", None, [3]])
def test_what_is_not_a_count(value):
    with pytest.raises(ValueError, match="the limit must be a whole number, at least 1"):
        arrays.count(value, 1, "the limit")


@pytest.mark.parametrize("kind", ["float32", "bfloat16"])
def test_torch_tensors_that_need_a_gradient(kind):
    import torch

    points = torch.tensor([[0, 0], [2, 0], [0, -3]], dtype=getattr(torch, kind), requires_grad=True)
    net = Network([(points, points[:, 0])])
    assert net(points).tolist() == net(list(points)).tolist() == [[0, 2, 0], [0, 6, 0], [0, 2, 9]]
    assert Plane(*points).points.tolist() == [[0, 0], [2, 0], [0, 3]]
    assert len(pieces(diamond(), points[0], points[1])) == 2
    assert relu(points[2]).tolist() == relu(list(points[2])).tolist() == [0, 0]
    assert leaky_relu(0.5)(points[2]).tolist() == [0, -1.5]
    assert arrays.names(torch.tensor([3, 5]), 2, "the names") == (3, 5)


def test_names_that_json_cannot_hold_become_text():
    assert arrays.names([None, (1, 2), True, 0.5], 4, "") == ("None", "(1, 2)", True, 0.5)


def test_one_bare_point_is_told_the_cure():
    with pytest.raises(ValueError, match=r"write \[point\]"):
        diamond()([0, 1])


LOOP = """
import resource, numpy as np, relusite
from relusite import constructions
{call}
before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
for _ in range(50):
    arrays = [np.ones(100_000) for _ in range(8)]
    del arrays
print(resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before)
"""


def page_faults(call):
    command = [sys.executable, "-c", LOOP.format(call=call)]
    return int(subprocess.check_output(command, cwd=ROOT))


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="the nudge is for glibc")
def test_freed_memory_is_reused_after_the_nudge():
    without = page_faults("")
    assert page_faults("relusite.arrays.reuse_memory()") < without / 10
    assert page_faults("relusite.regions(constructions.diamond())") < without / 10


@pytest.mark.parametrize(
    "library, cell",
    [("pandas", "north"), ("pandas", datetime.date(2020, 1, 1)), ("polars", "north")],
)
def test_a_column_that_is_not_numbers_is_named(library, cell):
    frame = pytest.importorskip(library).DataFrame({"mass": [1.5, None], "site": [cell, cell]})
    with pytest.raises(ValueError, match="the column 'site' is not"):
        Network([([[1, 1]], [0])])(frame)

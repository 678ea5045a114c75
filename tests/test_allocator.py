import platform
import subprocess
import sys

import pytest

from tests.projects import ROOT

LOOP = """
import resource, numpy as np, relusite
from relusite import allocator, constructions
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
    assert page_faults("allocator.reuse_memory()") < without / 10
    assert page_faults("relusite.regions(constructions.diamond())") < without / 10

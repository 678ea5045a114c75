"""One nudge to the C library's memory allocator."""

from functools import cache

import numpy as np


@cache  # once is enough for a process
def reuse_memory() -> None:
    """Call this before a loop that makes and drops many arrays. It can halve the loop's time.

    glibc hands freed memory back to the system, and pays to get it again, until it has seen
    one large block freed (see M_MMAP_THRESHOLD in `man mallopt`). Elsewhere this does nothing.
    """
    np.empty(3_000_000)

"""Small pieces of English for captions."""


def counted(count: int, thing: str) -> str:
    """Return a count and what it counts, in the plural if need be.

    >>> counted(1, "step"), counted(2000, "step")
    ('1 step', '2,000 steps')
    """
    return f"1 {thing}" if count == 1 else f"{count:,} {thing}s"

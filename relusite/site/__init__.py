"""Turns the pages in docs/ into HTML.

Only `hooks`, `build` and `unchanged` know about MkDocs.

`parse` splits a page into prose and blocks, `execute` gives each block its result, and `markup`
puts the page together again. `kinds/` says how each kind of block runs and looks.
"""


class PageError(Exception):
    """Something on a page is wrong. The build adds the page's name."""

"""Each kind of block: the notes that it needs, how it runs, and what it becomes on the page.

docs/about/pages.md describes them for authors.
"""

from relusite.site.kinds import figures
from relusite.site.kinds.cells import Cell
from relusite.site.kinds.examples import Example
from relusite.site.kinds.text import Value

__all__ = ["Cell", "Example", "Value", "figures"]

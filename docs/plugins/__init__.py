"""The site's own code: the build, and what the browser runs. It is not installed.

Each folder is one feature, with its Python, JavaScript, CSS and HTML. The files beside them join
the features into a build. docs/about/architecture.md has the map.
"""


class PageError(Exception):
    """Something on a page is wrong. The build adds the page's name."""

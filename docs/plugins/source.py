"""A page from its text to its Markdown: parsed once, run if need be, and rendered."""

import json
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

from docs.plugins import PageError, kinds  # noqa: F401, as the parser needs every kind
from docs.plugins.notebooks import download as notebooks
from docs.plugins.pages import process
from docs.plugins.pages.blocks import Markup, walk
from docs.plugins.pages.cache import Cache, file_hash
from docs.plugins.pages.parse import parse, values

log = logging.getLogger("mkdocs.relusite")


class Source:
    def __init__(self, uri: str, body: str, front_matter: dict[str, Any]) -> None:
        self.uri = uri
        with naming(uri):
            self.parts = parse(body, notebooks.is_notebook(uri))
            self.front = {k: [*values(v)] for k, v in front_matter.items() if isinstance(v, str)}
        self.blocks = [b for b in walk(chain(self.parts, *self.front.values())) if b.runs]
        self.job = json.dumps([[block.kind, block.name, block.code] for block in self.blocks])

    def render(self, url: Callable[[str], str]) -> None:
        self.markup = Markup(self.uri, url)
        with naming(self.uri):
            self.markdown = self.markup.render(self.parts)
        self.front_matter = {key: self.markup.render(parts) for key, parts in self.front.items()}


def run(sources: list[Source], root: Path, cache: Cache, fingerprint: str) -> None:
    """Give every block its result. Only the pages that the cache lacks are run."""
    sources = [source for source in sources if source.blocks]
    results = {s.uri: _if_current(cache.read(s.uri, [fingerprint, s.job]), root) for s in sources}
    jobs, errors = {s.uri: s.job for s in sources if results[s.uri] is None}, {}
    if jobs:
        log.info("Running the code of %s", ", ".join(jobs))
        output = process.python(root, "-m", "docs.plugins.execute", given=json.dumps(jobs))
        made, errors = json.loads(output)
        for uri, result in made.items():
            cache.write(uri, [fingerprint, jobs[uri]], result.encode())
            results[uri] = json.loads(result)["results"]
    if errors:
        raise PageError("\n".join(f"{uri}: {error}" for uri, error in errors.items()))
    for source in sources:
        for block, result in zip(source.blocks, results[source.uri] or [], strict=True):
            block.result = result


def _if_current(entry: bytes | None, root: Path) -> list[Any] | None:
    """Return a page's cached results, unless a file in docs/ that its code used has changed."""
    if entry is None:
        return None
    run = json.loads(entry)
    same = all(file_hash(root / "docs" / name) == seen for name, seen in run["files"].items())
    return run["results"] if same else None


@contextmanager
def naming(uri: str) -> Iterator[None]:
    try:
        yield
    except PageError as error:
        raise PageError(f"{uri}: {error}") from None

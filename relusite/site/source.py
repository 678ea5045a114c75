"""A page from its text to its Markdown: parsed once, run if need be, and rendered."""

import json
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

from relusite.site import PageError, notebooks, process
from relusite.site.blocks import walk
from relusite.site.cache import Cache
from relusite.site.markup import Markup
from relusite.site.parse import parse, values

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
    results = {s.uri: cache.read(s.uri, [fingerprint, s.job]) for s in sources}
    jobs, errors = {s.uri: s.job for s in sources if results[s.uri] is None}, {}
    if jobs:
        log.info("Running the code of %s", ", ".join(jobs))
        output = process.python(root, "-m", "relusite.site.execute", given=json.dumps(jobs))
        made, errors = json.loads(output)
        for uri, result in made.items():
            results[uri] = cache.get(uri, [fingerprint, jobs[uri]], result.encode)
    if errors:
        raise PageError("\n".join(f"{uri}: {error}" for uri, error in errors.items()))
    for source in sources:
        for block, result in zip(source.blocks, json.loads(results[source.uri] or ""), strict=True):
            block.result = result


@contextmanager
def naming(uri: str) -> Iterator[None]:
    try:
        yield
    except PageError as error:
        raise PageError(f"{uri}: {error}") from None

"""One build of the site: what happens at each MkDocs event."""

import json
import logging
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, meta

from relusite.site import (
    PageError,
    excerpts,
    font,
    maths,
    notebooks,
    process,
    runtime,
    search,
    sheets,
    theme,
)
from relusite.site.blocks import Block, walk
from relusite.site.cache import Cache, fingerprint
from relusite.site.dialect import Dialect
from relusite.site.markup import Markup, fill
from relusite.site.parse import parse, values

log = logging.getLogger("mkdocs.relusite")


class Rendered(NamedTuple):
    markdown: str
    front_matter: dict[str, str]
    markup: Markup


class Build:
    def __init__(self, root: Path, config: Any, memory: dict[str, Any]) -> None:
        self.root, self.config, self.memory = root, config, memory
        self.cache = Cache(root / ".cache" / "site")
        self.fingerprint = fingerprint(root)
        self.pages: dict[str, Rendered] = {}
        self.sheets: dict[str, sheets.Sheet] = {}
        self.html: dict[str, str] = {}
        self.terms: set[str] = set()
        config.markdown_extensions.append(Dialect())

    def add_files(self, files: Files) -> Files:
        """Run every page's code, and add the files that come of it."""
        serving = self.memory.get("command") == "serve"  # which shows drafts too
        pages = files.documentation_pages(
            inclusion=InclusionLevel.is_in_serve if serving else InclusionLevel.is_included
        )
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            made = [pool.submit(self._runtime_files)]
            made += [pool.submit(self._page_files, page) for page in pages]
            try:
                for future in made:
                    for uri, content in future.result().items():
                        files.append(File.generated(self.config, uri, content=content))
            finally:
                pool.shutdown(cancel_futures=True)
        lessons = {uri: page.markdown for uri, page in self.pages.items() if sheets.is_lesson(uri)}
        for sheet in sheets.sheets(lessons):  # they come last, when the lessons' HTML is ready
            self.sheets[sheet.uri] = sheet
            inclusion = InclusionLevel.NOT_IN_NAV
            files.append(
                File.generated(self.config, sheet.uri, content=sheet.markdown, inclusion=inclusion)
            )
        return files

    def markdown(self, text: str, page: Page) -> str:
        if rendered := self.pages.get(page.file.src_uri):
            page.meta.update(rendered.front_matter)
        return rendered.markdown if rendered else text

    def content(self, html: str, page: Page, files: Files) -> str:
        """Keep the page's HTML for `restore`, and return the part that search should index."""
        uri = page.file.src_uri

        def url(other: str) -> str:
            return files.src_uris[other].url_relative_to(page.file)

        if sheet := self.sheets.get(uri):
            slots = [
                sheets.exercises(self.html[each], sheet.side, url(each)) for each in sheet.lessons
            ]
            self.html[uri] = fill(html, slots)
            return ""
        with _naming(uri):
            html = maths.typeset(html)
        if sheets.is_lesson(uri):
            html = search.mark_terms(html, self.terms)
            page.present_anchor_ids = {*(page.present_anchor_ids or ()), *search.anchors(html)}
        self.html[uri] = fill(html, self.pages[uri].markup.slots)
        if sheets.is_lesson(uri):
            self.html[uri] = sheets.with_links(self.html[uri], uri, url)
        return search.with_terms(excerpts.searchable(html))

    def restore(self, page: Page) -> None:
        page.content = self.html[page.file.src_uri]

    def finish(self, html: str) -> str:
        return runtime.versioned(theme.adjust(html), self.root)

    def write_last_files(self) -> None:
        site = Path(self.config.site_dir)
        search.finish_index(site / "search" / "search_index.json")
        symbols = font.symbols("".join(self.html.values()))
        woff2 = self.cache.get("font", [self.fingerprint, symbols], lambda: font.woff2(symbols))
        (site / "assets" / "maths.woff2").write_bytes(woff2)

    def _page_files(self, file: File) -> dict[str, bytes]:
        """Parse, run and render a page."""
        uri, text = file.src_uri, file.content_string
        # A page held in memory counts as changed. So --dirty skips none, and the font, the
        # search index and the results of changed code are always whole.
        file.content_string = text
        body, settings = meta.get_data(text)
        markup = Markup(uri, lambda path: get_relative_url(path, file.url))
        with _naming(uri):
            parts = parse(body, notebooks.is_notebook(uri))
            front = {key: [*values(v)] for key, v in settings.items() if isinstance(v, str)}
            self._run(uri, [block for block in walk(chain(parts, *front.values())) if block.runs])
            markdown = markup.render(parts)
        if notebooks.is_notebook(uri):
            wheel = runtime.wheel_uri(self.root)
            markdown = notebooks.with_download(markdown, uri, wheel)
            download = notebooks.ipynb(parts, wheel, self.config.site_url)
            markup.files[uri.removesuffix(".md") + ".ipynb"] = download
        front_matter = {key: markup.render(value) for key, value in front.items()}
        self.pages[uri] = Rendered(markdown, front_matter, markup)
        return markup.files

    def _run(self, uri: str, blocks: list[Block]) -> None:
        """Give each block its result."""
        job = json.dumps([[block.kind, block.name, block.code] for block in blocks])

        def run() -> bytes:
            log.info("Running the code of %s", uri)
            return process.python(self.root, "-m", "relusite.site.execute", given=job)

        results = json.loads(self.cache.get(uri, [self.fingerprint, job], run)) if blocks else []
        for block, result in zip(blocks, results, strict=True):
            block.result = result

    def _runtime_files(self) -> dict[str, bytes]:
        command = self.memory.get("command")
        publishing = command == "gh-deploy" or os.getenv("CI") or os.getenv("SITE_URL")
        with _naming("runtime/"):
            if "offline" not in self.memory:
                try:
                    return runtime.files(self.root, self.cache)
                except OSError as error:
                    if publishing and command != "serve":
                        raise PluginError(
                            f"A published site must serve Pyodide itself: {error}"
                        ) from None
                    self.memory["offline"] = True
                    log.info("Could not fetch Pyodide, so Run will load it from Pyodide's own CDN.")
            return runtime.files(self.root, self.cache, cdn=True)


@contextmanager
def _naming(uri: str) -> Iterator[None]:
    try:
        yield
    except PageError as error:
        raise PluginError(f"{uri}: {error}") from None

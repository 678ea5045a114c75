"""One build of the site: what happens at each MkDocs event."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, meta

from docs.plugins import runtime, source
from docs.plugins.maths import font
from docs.plugins.maths import typeset as maths
from docs.plugins.notebooks import download as notebooks
from docs.plugins.pages.blocks import fill
from docs.plugins.pages.cache import Cache, fingerprint
from docs.plugins.pages.dialect import Dialect
from docs.plugins.runtime import publishing
from docs.plugins.search import excerpts
from docs.plugins.search import index as search
from docs.plugins.sheets import sheets
from docs.plugins.theme import theme
from docs.plugins.unchanged import Unchanged


class Build:
    def __init__(self, root: Path, config: Any, memory: dict[str, Any]) -> None:
        self.root, self.config, self.memory = root, config, memory
        self.cache = Cache(root / ".cache" / "site")
        self.fingerprint = fingerprint(root)
        self.pages: dict[str, source.Source] = {}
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
        for file in pages:
            # A page held in memory counts as changed. So --dirty skips none, and the font, the
            # search index and the results of changed code are always whole.
            text = file.content_string = file.content_string
            self.pages[file.src_uri] = source.Source(file.src_uri, *meta.get_data(text))
        with ThreadPoolExecutor(1) as pool:
            for_browsers = pool.submit(publishing.files, self.root, self.cache, self.memory)
            source.run(list(self.pages.values()), self.root, self.cache, self.fingerprint)
        for made in [for_browsers.result(), *map(self._render, pages)]:
            for uri, content in made.items():
                files.append(File.generated(self.config, uri, content=content))
        lessons = {uri: page.markdown for uri, page in self.pages.items() if sheets.is_lesson(uri)}
        for sheet in sheets.sheets(lessons):  # they come last, when the lessons' HTML is ready
            self.sheets[sheet.uri] = sheet
            inclusion = InclusionLevel.NOT_IN_NAV
            files.append(
                File.generated(self.config, sheet.uri, content=sheet.markdown, inclusion=inclusion)
            )
        settings = Path(self.config.config_file_path).read_bytes()
        setting = self.fingerprint, settings, list(files.src_uris)  # links depend on the files
        self.unchanged = Unchanged(self.memory.setdefault("html", {}), setting)
        return files

    def markdown(self, text: str, page: Page) -> str:
        if rendered := self.pages.get(page.file.src_uri):
            page.meta.update(rendered.front_matter)
        return self.unchanged.markdown(rendered.markdown if rendered else text, page)

    def content(self, html: str, page: Page, files: Files) -> str:
        """Keep the page's HTML for `restore`, and return the part that search should index."""
        uri, html = page.file.src_uri, self.unchanged.html(html, page)

        def url(other: str) -> str:
            return files.src_uris[other].url_relative_to(page.file)

        if sheet := self.sheets.get(uri):
            slots = [
                sheets.exercises(self.html[each], sheet.side, url(each)) for each in sheet.lessons
            ]
            self.html[uri] = fill(html, slots)
            return ""
        with source.naming(uri):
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

    def finish(self, html: str, page: Page | None = None) -> str:
        if page and (rendered := self.pages.get(page.file.src_uri)):
            html = html.replace("</head>", f"{rendered.markup.head()}</head>", 1)
        return runtime.versioned(theme.adjust(html), self.root)

    def write_last_files(self) -> None:
        site = Path(self.config.site_dir)
        search.finish_index(site / "search" / "search_index.json")
        theme.narrow_switching(site)
        symbols = font.symbols("".join(self.html.values()))
        woff2 = self.cache.get("font", [self.fingerprint, symbols], lambda: font.woff2(symbols))
        (site / "assets" / "maths.woff2").write_bytes(woff2)

    def _render(self, file: File) -> dict[str, bytes]:
        """Render a page, and return the files that go with it."""
        page = self.pages[file.src_uri]
        page.render(partial(get_relative_url, other=file.url))
        if notebooks.is_notebook(page.uri):
            wheel = runtime.wheel_uri(self.root)
            page.markdown = notebooks.with_download(page.markdown, page.uri, wheel)
            download = notebooks.ipynb(page.parts, wheel, self.config.site_url)
            page.markup.files[page.uri.removesuffix(".md") + ".ipynb"] = download
        return page.markup.files

"""One build of the site: what happens at each MkDocs event."""

import os
import re
import textwrap
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from html import escape, unescape
from pathlib import Path
from typing import Any

from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, meta, write_file

from docs.plugins import source
from docs.plugins.figures import embeds
from docs.plugins.maths import font
from docs.plugins.maths import typeset as maths
from docs.plugins.notebooks import download as notebooks
from docs.plugins.pages.blocks import fill
from docs.plugins.pages.cache import Cache, fingerprint
from docs.plugins.pages.dialect import Dialect
from docs.plugins.predict import blocks as predictions
from docs.plugins.previews import images, pictures
from docs.plugins.runtime import package, publishing, versions
from docs.plugins.search import index, passages
from docs.plugins.sheets import sheets
from docs.plugins.theme import typefaces
from docs.plugins.unchanged import Unchanged
from docs.plugins.work import tasks
from relusite.drawing.palette import COLOURS

MATERIAL_ASSETS = ("assets/javascripts/", "assets/stylesheets/")  # our templates load none
REFERENCE = ("reference/", "about/")  # search lists these pages last
LESSON_HEADING = re.compile(r"(<h1[^>]*>)(\d+)\. (.*?)</h1>")


class Build:
    """`memory` lasts from one build to the next, under `mkdocs serve`."""

    def __init__(self, root: Path, config: Any, memory: dict[str, Any]) -> None:
        self.root, self.config, self.memory = root, config, memory
        self.cache = Cache(root / ".cache" / "site")
        self.fingerprint = fingerprint(root)
        self.pages: dict[str, source.Source] = {}
        self.sheets: dict[str, sheets.Sheet] = {}
        self.html: dict[str, str] = {}
        self.terms: set[str] = set()
        self.passages: list[passages.Passage] = []
        self.background = ThreadPoolExecutor(os.cpu_count())  # works while MkDocs renders pages
        self.previews: dict[str, Future[bytes]] = {}  # each image, by its path in the site
        self.fonts: dict[str, bytes] = {}
        config.markdown_extensions.append(Dialect())

    def add_files(self, files: Files) -> Files:
        """Run every page's code, and add the files that come of it."""
        for file in [file for file in files if file.src_uri.startswith(MATERIAL_ASSETS)]:
            files.remove(file)
        serving = self.memory.get("command") == "serve"  # which shows drafts too
        pages = files.documentation_pages(
            inclusion=InclusionLevel.is_in_serve if serving else InclusionLevel.is_included
        )
        for file in pages:
            # A page held in memory counts as changed. So --dirty skips none, and the font, the
            # search index and the results of changed code are always whole.
            text = file.content_string = file.content_string
            self.pages[file.src_uri] = source.Source(file.src_uri, *meta.get_data(text))
        with ThreadPoolExecutor() as pool:
            for_browsers = pool.submit(publishing.files, self.root, self.cache, self.memory)
            fonts = pool.submit(typefaces.files, self.cache, self.memory)
            source.run(list(self.pages.values()), self.root, self.cache, self.fingerprint)
        self.fonts = fonts.result()
        shared = [for_browsers.result(), self.fonts, tasks.files(self.pages)]
        for made in [*shared, *map(self._render, pages)]:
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
        """Return a page's Markdown, with the results of its code."""
        if rendered := self.pages.get(page.file.src_uri):
            page.meta.update(rendered.front_matter, assets=rendered.markup.head())
            text = rendered.markdown
        return self.unchanged.markdown(text, page)

    def content(self, html: str, page: Page, files: Files) -> str:
        """Return a page's finished HTML. Note what search and the templates need to know of it."""
        uri = page.file.src_uri
        html = self.unchanged.html(html, page)

        def url(other: str) -> str:
            return files.src_uris[other].url_relative_to(page.file)

        if sheet := self.sheets.get(uri):
            slots = [
                sheets.exercises(self.html[each], sheet.side, url(each)) for each in sheet.lessons
            ]
            page.meta["description"] = escape(f"{page.title}, to print.")
            page.meta["preview"] = preview_path(sheet.lessons[0])
            return fill(html, slots)
        with source.naming(uri):
            html = maths.typeset(html)
            panel = pictures.lead_panel(self.pages[uri])
            predictions.check(fill(html, self.pages[uri].markup.slots))
        if sheets.is_lesson(uri):
            html = passages.mark_terms(html, self.terms)
            anchors = passages.term_anchors(html)
            page.present_anchor_ids = {*(page.present_anchor_ids or ()), *anchors}
        if not page.meta.get("search", {}).get("exclude"):
            kind = "reference" if uri.startswith(REFERENCE) else "course"
            self.passages += passages.passages(html, page.url, page.title or "", kind)
        opening = passages.opening(html)
        html = fill(html, self.pages[uri].markup.slots)
        if sheets.is_lesson(uri):
            html = with_lesson_number(sheets.with_links(html, uri, url), page)
        self._describe(page, opening, pictures.thumbnail(panel, uri))
        self.html[uri] = html
        return html

    def template_variables(self) -> dict[str, Any]:
        faces = [face for face in typefaces.TYPEFACES if face.uri in self.fonts]
        return {"colours": COLOURS, "typefaces": faces}

    def finish(self, html: str, page: Page | None = None) -> str:
        """Return a page as it is published, and write the embeds of its figures beside it."""
        html = versions.versioned(html, self.root)
        if page:
            embeds.write(html, page.file.abs_dest_path)
        return html

    def start_index(self) -> None:
        """Start on search's index, once every page's text is known."""
        folder = Path(self.config.site_dir, "pagefind")
        self.indexing = self.background.submit(index.write, self.passages, folder)

    def write_last_files(self) -> None:
        """Write what depends on every page: the maths font, the previews and search's index."""
        site = Path(self.config.site_dir)
        symbols = font.symbols("".join(self.html.values()))
        woff2 = self.cache.get("font", [self.fingerprint, symbols], lambda: font.woff2(symbols))
        (site / "assets" / "maths.woff2").write_bytes(woff2)
        for path, drawing in self.previews.items():
            write_file(drawing.result(), str(site / path))
        self.indexing.result()
        self.background.shutdown()

    def _describe(self, page: Page, opening: str, picture: str) -> None:
        """Give a page the description and pictures that its card and a shared link show."""
        description = (
            page.meta.get("description")
            or textwrap.shorten(opening, 160, placeholder="…")
            or self.config.site_description
        )
        path = preview_path(page.file.src_uri)
        # Material's template does not escape the description.
        page.meta.update(description=escape(description), thumbnail=picture, preview=path)
        label, title = "", page.title or ""
        if lesson := page.meta.get("lesson"):
            label, title = f"Lesson {lesson['number']}", lesson["name"]
        svg = images.layout(self.config.site_name, label, unescape(title), picture)
        face = self.fonts.get(typefaces.HEADINGS.uri)
        self.previews[path] = self.background.submit(images.png, path, svg, face, self.cache)

    def _render(self, file: File) -> dict[str, bytes]:
        """Render a page, and return the files that go with it."""
        page = self.pages[file.src_uri]
        page.render(partial(get_relative_url, other=file.url))
        if notebooks.is_notebook(page.uri):
            wheel = package.wheel_uri(self.root)
            page.markdown = notebooks.with_download(page.markdown, page.uri, wheel)
            download = notebooks.ipynb(page.parts, wheel, self.config.site_url)
            page.markup.files[page.uri.removesuffix(".md") + ".ipynb"] = download
        return page.markup.files


def preview_path(uri: str) -> str:
    return f"previews/{uri.removesuffix('.md')}.png"


def with_lesson_number(html: str, page: Page) -> str:
    """Set "Lesson 3" above a heading "3. Name", and give the templates both parts."""
    heading = LESSON_HEADING.search(html)
    if not heading:
        return html
    tag, number, name = heading.groups()
    page.meta["lesson"] = {"number": number, "name": name}
    numbered = f'{tag}<span class="eyebrow">Lesson {number}</span> {name}</h1>'
    return html.replace(heading[0], numbered, 1)

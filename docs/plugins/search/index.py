"""Has Pagefind index the passages."""

import subprocess
import sys
import tempfile
from html import escape
from pathlib import Path

from docs.plugins.search.passages import Passage

# search.js is the dialog, so none of Pagefind's own is published.
UNUSED = ("pagefind-*ui.*", "pagefind-highlight.js", "wasm.unknown.pagefind")


def write(passages: list[Passage], folder: Path) -> None:
    """Write the index and Pagefind's script to a folder.

    Pagefind's Python API waits 0.1 s for each record, so this gives its program a file for each.
    """
    if not passages:  # which Pagefind takes for a mistake
        return
    with tempfile.TemporaryDirectory() as pages:
        for number, passage in enumerate(passages):
            Path(pages, f"{number}.html").write_text(_as_page(passage), "utf-8")
        options = ["--site", pages, "--output-path", str(folder), "--silent"]
        subprocess.run([sys.executable, "-m", "pagefind", *options], check=True)
    for pattern in UNUSED:
        for path in folder.glob(pattern):
            path.unlink()


def _as_page(passage: Passage) -> str:
    """Return a page for Pagefind to read. A term is found by its name alone."""
    fields = {"url": passage.url, "page": passage.page, "title": passage.title}
    if passage.kind == "term":
        fields["definition"] = passage.text
        body = escape(passage.title)
    else:
        body = f"<h2>{escape(passage.title)}</h2><p>{escape(passage.text)}</p>"
    meta = "".join(
        f'<meta data-pagefind-meta="{name}[content]" content="{escape(value)}">'
        for name, value in fields.items()
    )
    return (
        f'<html lang="en"><head>{meta}</head>'
        f'<body data-pagefind-filter="kind:{passage.kind}">{body}</body></html>'
    )

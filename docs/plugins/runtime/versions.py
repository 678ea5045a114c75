"""Ties a page to its own scripts and styles, so that no cache can mix two releases."""

import json
import re
from functools import cache
from pathlib import Path

from docs.plugins.runtime.archives import Files, digest, zipped

ENTRY = re.compile(r'<script src="([^"]*)plugins/theme/site\.js"')
EARLY = 'import { startPython } from "%sruntime/python.js"; startPython();'


@cache  # each build imports the package afresh
def stamp(root: Path) -> str:
    """Return a word that changes when any script or style does."""
    return digest(zipped(_assets(root)))[:8]


def versioned(html: str, root: Path) -> str:
    """Put the stamp in the address of each script and style that a page names or imports."""
    if not (entry := ENTRY.search(html)):
        return html
    query = f"?v={stamp(root)}"
    names = sorted(_assets(root))
    own = "|".join(map(re.escape, names))
    html = re.sub(rf'(<(?:script|link) [^>]*plugins/(?:{own}))"', rf'\1{query}"', html)
    folder = f"{entry[1] or './'}plugins/"
    imports = {folder + name: folder + name + query for name in names if name.endswith(".js")}
    script = f'<script type="importmap">{json.dumps({"imports": imports})}</script>'
    if 'id="pg-app"' in html:  # Python takes longest, so it loads while the page is laid out
        script += f'<script type="module" async>{EARLY % folder}</script>'
    return html.replace("<title>", f"{script}<title>", 1)


@cache
def _assets(root: Path) -> Files:
    folder = root / "docs" / "plugins"
    paths = [path for path in folder.rglob("[!.]*") if path.suffix in (".js", ".css")]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}

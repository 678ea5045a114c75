"""The typefaces of the text, fetched with npm and cut down to the characters of English prose."""

import io
import logging
import string
from pathlib import Path
from typing import Any, NamedTuple

from docs.plugins.pages.cache import Cache
from docs.plugins.runtime.archives import Files, unzipped, zipped
from docs.plugins.runtime.downloads import npm_files

log = logging.getLogger("mkdocs.relusite")

SERIF, SANS = "Source Serif 4", "Source Sans 3"
PACKAGES = {SERIF: "@fontsource/source-serif-4@5.3.1", SANS: "@fontsource/source-sans-3@5.3.2"}
CHARACTERS = string.printable + "\u00a0‘’“”–—…·×−±°²³½äéöüß"  # others come from the reader's fonts


class Typeface(NamedTuple):
    family: str
    weight: int
    style: str = "normal"

    @property
    def name(self) -> str:
        """The name of its file in the npm package."""
        return f"{self.family.lower().replace(' ', '-')}-latin-{self.weight}-{self.style}.woff2"

    @property
    def uri(self) -> str:
        return f"assets/{self.name}"


HEADINGS = Typeface(SERIF, 600)
TYPEFACES = [
    Typeface(SERIF, 400),
    HEADINGS,
    Typeface(SERIF, 400, "italic"),
    Typeface(SANS, 400),
    Typeface(SANS, 600),
]


def files(cache: Cache, memory: dict[str, Any]) -> Files:
    """Return the font files, or none if npm cannot fetch them. `memory` lasts between builds."""
    if "no typefaces" not in memory:
        try:
            recipe = [Path(__file__).read_text("utf-8")]
            return unzipped(cache.get("typefaces", recipe, lambda: zipped(_fetch())))
        except OSError as error:
            memory["no typefaces"] = True
            log.info("Could not fetch the typefaces, so pages will use the reader's own: %s", error)
    return {}


def _fetch() -> Files:
    made = {}
    for family, package in PACKAGES.items():
        faces = {f"files/{face.name}": face for face in TYPEFACES if face.family == family}
        fetched = npm_files(package, (*faces, "LICENSE"))
        made[f"assets/{family.replace(' ', '')}-LICENSE.txt"] = fetched["LICENSE"]
        made |= {face.uri: _subset(fetched[path]) for path, face in faces.items()}
    return made


def _subset(woff2: bytes) -> bytes:
    from fontTools import subset, ttLib  # slow to import, and seldom needed

    font = ttLib.TTFont(io.BytesIO(woff2), recalcTimestamp=False)
    options = subset.Options(hinting=False, layout_features=["kern", "tnum"], name_IDs=["*"])
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=CHARACTERS)
    subsetter.subset(font)
    file = io.BytesIO()
    font.save(file)
    return file.getvalue()

"""Cuts the maths font down to the symbols that the site uses."""

import io
import re
import string
import unicodedata
from html import unescape
from importlib.metadata import distribution
from typing import Any


def symbols(html: str) -> str:
    """Return each character that the formulas in the HTML need, once."""
    formulas = "".join(re.findall(r"<math\b.*?</math>", html, flags=re.DOTALL))
    return "".join(sorted({*unescape(re.sub(r"<[^>]*>", "", formulas)), *string.digits, *"√ "}))


def woff2(characters: str) -> bytes:
    """Return STIX Two Math as woff2, with these characters and their mathematical italics."""
    from fontTools import subset, ttLib  # slow to import, and seldom needed

    italics = [
        code
        for code in [0x210E, *range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C)]
        if unicodedata.normalize("NFKC", chr(code)) in characters
    ]
    path = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    face = ttLib.TTFont(str(path), recalcTimestamp=False)
    # Only a prime needs its own form as a superscript. The others would double the file.
    primes = [face.getBestCmap()[ord(prime)] for prime in "′″‴"]
    for lookup in face["GSUB"].table.LookupList.Lookup:
        for table in filter(lambda table: hasattr(table, "alternates"), lookup.SubTable):
            table.alternates = {old: new for old, new in table.alternates.items() if old in primes}
    # Name 13 is the licence, which travels with the font.
    options = subset.Options(hinting=False, layout_features=["ssty"], name_IDs=["*"])
    options.drop_tables += ["FFTM"]
    cutter = subset.Subsetter(options)
    cutter.populate(text=characters, unicodes=[*italics, 0x2202, 0x1D715])
    cutter.subset(face)
    _narrow_roots(face)
    face.flavor, file = "woff2", io.BytesIO()
    face.save(file)
    return file.getvalue()


def _narrow_roots(face: Any) -> None:
    """Make every size of root sign as wide as the smallest.

    Chromium leaves room for the widest, whichever it draws, so a gap would follow a small root.
    """
    root, variants = face.getBestCmap()[ord("√")], face["MATH"].table.MathVariants
    forms = variants.VertGlyphConstruction[variants.VertGlyphCoverage.glyphs.index(root)]
    names = {size.VariantGlyph for size in forms.MathGlyphVariantRecord}
    width, _ = face["hmtx"][root]
    for name in names | {part.glyph for part in forms.GlyphAssembly.PartRecords}:
        advance, bearing = face["hmtx"][name]
        face["glyf"][name].coordinates.scale((width / advance, 1))
        face["glyf"][name].coordinates.toInt()
        face["hmtx"][name] = width, round(bearing * width / advance)

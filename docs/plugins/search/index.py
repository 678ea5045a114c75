"""Makes the lesson that teaches a term the first result, and keeps the search index small.

A lesson defines a term by putting it in bold. Each term becomes a section of its own in the
index, which holds the sentence that defines it.
"""

import json
import re
from pathlib import Path

from markdown.extensions.toc import slugify

TERM = re.compile(r"<strong>([^<]*[^<.:?])</strong>")  # a bold sentence or heading is no term
MARKED = re.compile(r'<strong id="(term-[^"]*)">([^<]*)')
# Of these pages, only each section's heading and opening are indexed.
BRIEF = ("reference/api", "reference/geometry", "about/")
BOOST = 8  # enough for a term of two words to pass a page that has them in its title


def mark_terms(html: str, taken: set[str]) -> str:
    """Give an id to each term that is not yet in `taken`, and add it there."""

    def mark(match: re.Match[str]) -> str:
        name = slugify(match[1], "-")
        if name in taken or not name[:1].isalpha():
            return match[0]
        taken.add(name)
        return f'<strong id="term-{name}">{match[1]}</strong>'

    return TERM.sub(mark, html)


def anchors(html: str) -> list[str]:
    return [name for name, _ in MARKED.findall(html)]


def with_terms(html: str) -> str:
    """Add a heading and a sentence for each marked term."""
    sections = []
    for paragraph in re.findall(r"<p>(.*?)</p>", html, re.DOTALL):
        for sentence in re.split(r"(?<=[.?])\s+(?=[A-Z<])", paragraph):
            for name, term in MARKED.findall(sentence):
                sections.append(f'<h2 id="{name}">{term}</h2><p>{sentence}</p>')
    return html + "".join(sections)


def finish_index(path: Path) -> None:
    """Rank the terms in the index that the theme wrote, and write it in fewer bytes."""
    index = json.loads(path.read_text("utf-8"))
    index["docs"] = [entry for entry in index["docs"] if entry["title"] != "Summary"]  # repeats
    for entry in index["docs"]:
        entry["text"] = re.sub(r"\s*(</?p>)\s*", r"\1", " ".join(entry["text"].split()))
        if entry["location"].startswith(BRIEF):
            entry["text"] = "".join(re.findall("<p>.*?</p>", entry["text"])[:2])
        if "#term-" in entry["location"]:
            words = re.findall(r"\w+", entry["title"])
            entry["boost"] = BOOST / len(words)
            entry["plural"] = " ".join(word + ("es" if word[-1] == "s" else "s") for word in words)
    index["config"]["fields"]["plural"] = index["config"]["fields"]["title"]
    path.write_text(json.dumps(index, ensure_ascii=False, separators=(",", ":")), "utf-8")

"""Gives each figure and each question a page of its own, for a frame on someone else's site.

Such a page lies in the folder of the page that it comes from, so every relative address in it
still holds. It is named by the figure's id: lessons/03-circle/figure-probe.html.
"""

import re
from pathlib import Path

PART = re.compile(
    r'(?:<section [^>]*\bid="(?P<question>predict-[^"]+)".*?</section>\s*)?'
    r'(?P<figure><figure [^>]*\bid="(?P<id>figure-[^"]+)".*?</figure>)',
    re.DOTALL,
)
ASSET = re.compile(r"<(?:script|link) [^>]*plugins/(?P<feature>\w+)/[^>]*>(?:</script>)?")
PAGE = """{head}<meta name="robots" content="noindex"></head>
<body data-pagefind-ignore="all"><script>
document.documentElement.classList.remove("no-js");
if (matchMedia("(prefers-color-scheme: dark)").matches) {{
  document.body.dataset.mdColorScheme = "slate";
}}
</script><main class="md-typeset projected embedded">{content}
<p class="source"><a href="./#{id}" target="_blank">{title}</a></p></main></body></html>
"""


def pages(html: str) -> dict[str, str]:
    """Return the name and the HTML of each embed, given a finished page."""
    contents = {}
    for part in PART.finditer(html):
        contents[part["id"]] = part["figure"]
        if part["question"]:
            contents[part["question"]] = part[0]
    head = html.partition("</head>")[0]
    return {
        f"{name}.html": _page(name, content, head)
        for name, content in contents.items()
        if 'class="panels"' in content
    }


def _page(name: str, content: str, head: str) -> str:
    """Return one embed. Of its page's scripts and styles, it keeps only those that it needs."""
    features = {"figures", name.partition("-")[0], *re.findall(r'data-feature="(\w+)"', content)}

    def if_needed(asset: re.Match[str]) -> str:
        is_needed = asset["feature"] in features or "theme/site.css" in asset[0]
        return asset[0] if is_needed else ""

    head = re.sub(r'<link rel="preload"[^>]*>', "", ASSET.sub(if_needed, head))
    title = head.partition("<title>")[2].partition("</title>")[0]
    return PAGE.format(head=head, content=content, id=name, title=title)


def write(html: str, destination: str) -> None:
    """Write the embeds of a finished page beside its file, whose path is `destination`."""
    folder = Path(destination).parent
    folder.mkdir(parents=True, exist_ok=True)
    for name, page in pages(html).items():
        (folder / name).write_text(page, "utf-8")

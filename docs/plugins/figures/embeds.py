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
# What the head loads for the rest of the page: search, examples, puzzles and so on.
UNNEEDED = re.compile(
    r'<script [^>]*src="[^"]*plugins/(?!figures/|predict/)[^>]*></script>'
    r'|<link [^>]*href="[^"]*plugins/(?!figures/|predict/|theme/)[^>]*>'
    r'|<link rel="(?:preload|prev|next)"[^>]*>'
)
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
    head = UNNEEDED.sub("", html.partition("</head>")[0])
    title = head.partition("<title>")[2].partition("</title>")[0]
    contents = {}
    for part in PART.finditer(html):
        contents[part["id"]] = part["figure"]
        if part["question"]:
            contents[part["question"]] = part[0]
    return {
        f"{name}.html": PAGE.format(head=head, content=content, id=name, title=title)
        for name, content in contents.items()
        if 'class="panels"' in content
    }


def write(html: str, destination: str) -> None:
    """Write the embeds of a finished page beside its file, whose path is `destination`."""
    folder = Path(destination).parent
    folder.mkdir(parents=True, exist_ok=True)
    for name, page in pages(html).items():
        (folder / name).write_text(page, "utf-8")

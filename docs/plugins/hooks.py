"""The hooks that mkdocs.yml names. They pass each event to a freshly imported `build.Build`.

MkDocs loads this file once. Importing the package again for every build is what makes an
edit to it show under `mkdocs serve`.
"""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mkdocs.exceptions import PluginError

ROOT = Path(__file__).resolve().parents[2]
OURS = ("relusite", "docs")  # the packages to import afresh

build: Any = None
memory: dict[str, Any] = {}  # what lasts from one build to the next


@contextmanager
def reported() -> Iterator[None]:
    """Show a page's fault as a message, with no traceback."""
    from docs.plugins import PageError

    try:
        yield
    except PageError as error:
        raise PluginError(str(error)) from None


def on_startup(command: str, dirty: bool) -> None:
    memory["command"] = command


def on_pre_build(config: Any) -> None:
    global build
    # Python's bytecode cache misses an edit that keeps a file's size and its second.
    sys.dont_write_bytecode = True
    for folder in [cache for name in OURS for cache in ROOT.glob(f"{name}/**/__pycache__")]:
        shutil.rmtree(folder, ignore_errors=True)
    for name in [name for name in sys.modules if name.partition(".")[0] in OURS]:
        del sys.modules[name]
    if sys.path[0] != str(ROOT):
        sys.path.insert(0, str(ROOT))
    from docs.plugins.build import Build

    build = Build(ROOT, config, memory)


def on_files(files: Any, config: Any) -> Any:
    with reported():
        return build.add_files(files)


def on_page_markdown(markdown: str, page: Any, **_: Any) -> str:
    return build.markdown(markdown, page)


def on_page_content(html: str, page: Any, files: Any, **_: Any) -> str:
    with reported():
        return build.content(html, page, files)


def on_env(env: Any, **_: Any) -> None:
    env.globals.update(build.template_variables())
    build.start_index()


def on_post_page(html: str, page: Any, **_: Any) -> str:
    return build.finish(html, page)


def on_post_template(html: str, **_: Any) -> str:
    return build.finish(html)


def on_post_build(config: Any) -> None:
    build.write_last_files()

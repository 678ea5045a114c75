import io
import re

from fontTools.ttLib import TTFont

from docs.plugins.pages.cache import Cache
from docs.plugins.theme import typefaces


def test_without_npm_there_are_none_and_it_is_tried_once(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("PATH", str(tmp_path))
    caplog.set_level("INFO", typefaces.log.name)
    memory = {}
    assert [typefaces.files(Cache(tmp_path), memory) for _ in range(2)] == [{}, {}]
    assert len(caplog.records) == 1 and "npm" in caplog.text


def test_a_page_names_just_the_typefaces_that_are_published(site):
    named = re.findall(r'src:url\("([^"]*)"', (site / "index.html").read_text("utf-8"))
    assert {site / name for name in named} == set(site.glob("assets/source-*.woff2"))
    for name in named:
        characters = TTFont(io.BytesIO((site / name).read_bytes())).getBestCmap()
        assert set(map(ord, "Az09−×’")) <= set(characters)

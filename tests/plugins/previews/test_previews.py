import io
from types import SimpleNamespace

import matplotlib.image
import numpy as np
import pytest
from bs4 import BeautifulSoup
from matplotlib.colors import to_hex

from docs.plugins import PageError
from docs.plugins.figures import panels
from docs.plugins.figures.blocks import Figure, Slider
from docs.plugins.pages.cache import Cache
from docs.plugins.previews import images, pictures
from relusite.drawing.palette import FILLS, UNITS
from tests.projects import PAGES, address


def page_with(**front_matter):
    blocks = [Figure("", "a", result=["a1", "a2"]), Slider("", "b", result={"panels": ["b1"]})]
    return SimpleNamespace(blocks=blocks, front_matter=front_matter)


@pytest.mark.parametrize("choice, panel", [("", "a2"), ("a 1", "a1"), ("b", "b1")])
def test_front_matter_picks_the_picture(choice, panel):
    assert pictures.lead_panel(page_with(picture=choice)) == panel


@pytest.mark.parametrize("choice", ["c", "a 3", "a first"])
def test_a_picture_that_is_not_there_is_refused(choice):
    with pytest.raises(PageError, match=f"no picture '{choice}'"):
        pictures.lead_panel(page_with(picture=choice))


def test_a_preview_shows_the_title_and_just_the_data(tmp_path):
    with matplotlib.rc_context():
        panels.use_style()
        ax = panels.panel("square", title="Words", xlim=(0, 1), ylim=(0, 1))
        ax.fill([0, 1, 0], [0, 0, 1], color=FILLS[0])
        ax.plot([], [], color=UNITS[1], label="A legend")
        ax.legend()
        [panel] = panels.finish()
    picture = pictures.thumbnail(panel, "page.md")
    assert "Words" not in picture and "unit1" not in picture

    def pixels(title):
        svg = images.layout("site", "", title, picture)
        return matplotlib.image.imread(io.BytesIO(images.png("a", svg, None, Cache(tmp_path))))

    titled, blank = pixels("x < y & z"), pixels("")
    assert titled.shape[:2] == (630, 1200)
    assert 0 < np.nonzero(titled != blank)[1].max() < 660
    filled = [to_hex(colour) == FILLS[0] for colour in titled[92:538:9, 690:1136:9].reshape(-1, 4)]
    assert np.mean(filled) == pytest.approx(0.5, abs=0.03)  # so the axes fill their frame


def test_each_page_has_a_title_description_and_image_of_its_own(site):
    seen = []
    for name in PAGES:
        html = (site / address(name) / "index.html").read_text("utf-8")
        head = BeautifulSoup(html.partition("</head>")[0], "html.parser")
        title, description, image = (
            head.find(property=f"og:{part}")["content"]
            for part in ("title", "description", "image")
        )
        assert head.find(attrs={"name": "description"})["content"] == description
        assert head.title.string.startswith(title)
        path = site / image[image.index("previews/") :]
        seen.append((title, description, path.read_bytes()))
    assert [len(set(column)) for column in zip(*seen)] == [len(PAGES)] * 3

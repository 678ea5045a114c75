import re

from docs.plugins.figures import embeds

ASSETS = ["theme/site.css", "theme/site.js", "figures/figures.js", "predict/predict.js"]
ASSETS += ["examples/examples.js", "pad/pad.js"]
TAGS = "".join(f'<script src="../plugins/{name}?v=1"></script>' for name in ASSETS)
PAGE = f"""<html><head><title>A {{lesson}}</title>{TAGS}</head><body><p>Prose</p>
<section id="predict-a">Which?</section>
<figure id="figure-a"><div class="panels" data-feature="figures"></div></figure>
<figure id="figure-b"><div class="panels" data-feature="pad"></div></figure>
<figure id="figure-photo"><img></figure></body></html>"""


def test_each_embed_holds_its_own_part_and_loads_only_what_that_needs():
    pages = embeds.pages(PAGE)
    loaded = {name: re.findall(r'plugins/([^?"]+)', html) for name, html in pages.items()}
    assert loaded == {
        "figure-a.html": ["theme/site.css", "figures/figures.js"],
        "predict-a.html": ["theme/site.css", "figures/figures.js", "predict/predict.js"],
        "figure-b.html": ["theme/site.css", "figures/figures.js", "pad/pad.js"],
    }
    assert [name for name, html in pages.items() if "Which?" in html] == ["predict-a.html"]
    assert all(html.count("<figure") == 1 and "Prose" not in html for html in pages.values())

import pytest

from docs.plugins.figures import svg


def tidied(style):
    text = f'<text style="{style}">a</text>'
    return svg.tidy(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{text}</svg>')


@pytest.mark.parametrize(
    "shorthand, by_parts",
    [
        ("9.5px", "font-size: 9.5px"),
        ("700 10px", "font-weight: 700; font-size: 10px"),
        ("italic 700 9px", "font-style: italic; font-weight: 700; font-size: 9px"),
    ],
)
def test_both_ways_that_matplotlib_writes_a_font_come_out_the_same(shorthand, by_parts):
    families = "'DejaVu Sans', 'Arial', sans-serif"
    old = tidied(f"font: {shorthand} {families}; text-anchor: middle")
    assert old == tidied(f"{by_parts}; font-family: {families}; text-anchor: middle")
    assert "DejaVu" not in old and "font-size:" in old and "text-anchor:middle" in old


def test_a_colour_with_no_dark_version_is_refused():
    with pytest.raises(ValueError, match="#123456"):
        tidied("fill: #123456")

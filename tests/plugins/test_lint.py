import pytest

from docs.plugins.lint import faults

FIGURE = "```python figure v\n# caption: A V.\n# alt: A V.\n{}\n```\n"


@pytest.mark.parametrize(
    "text, fault",
    [
        (FIGURE.format("plot.graph(absolute(),ax=panel())"), "figure v is not formatted"),
        (FIGURE.format("plot.graph(absolut(), ax=panel())"), "Undefined name `absolut`"),
        (FIGURE.format(f'print("{"a " * 50}")'), "Line too long"),
        ("It is @{size}.", "Undefined name `size`"),
        ("```pycon\n>>> import math\n```\n", "`math` imported but unused"),
        ("```pycon\n>>> absolute()\n```\n", "Undefined name `absolute`"),
    ],
)
def test_a_fault_in_a_page_is_named(tmp_path, text, fault):
    (tmp_path / "page.md").write_text(text)
    assert any(fault in each for each in faults(tmp_path / "page.md"))


def test_fixing_formats_the_code_and_keeps_the_rest(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A,b\n\n" + FIGURE.format("plot.graph(absolute(),ax=panel())"))
    assert list(faults(page, fix=True)) == []
    assert page.read_text() == "# A,b\n\n" + FIGURE.format("plot.graph(absolute(), ax=panel())")


def test_a_cell_keeps_the_semicolon_that_hides_its_value(tmp_path):
    page = tmp_path / "notebooks/page.md"
    page.parent.mkdir()
    page.write_text("```python\nmax(1,2);\n```\n")
    assert list(faults(page, fix=True)) == []
    assert page.read_text() == "```python\nmax(1, 2);\n```\n"

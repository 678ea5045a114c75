"""Every piece of Python on a page is claimed by a kind of block, or the page is refused."""

import markdown
import pytest

from docs.plugins import PageError
from docs.plugins.maths import typeset as maths
from docs.plugins.pages.blocks import Block, Markup, walk
from docs.plugins.pages.dialect import Dialect
from docs.plugins.pages.parse import find, parse

EXTENSIONS = ["attr_list", "md_in_html", "pymdownx.details", "pymdownx.superfences"]


def render(text, **scope):
    parts = parse(text)
    for block in walk(parts):
        block.result = block.run(scope) if block.runs else None
    return Markup("page.md", str).render(parts)


def html(text):
    extensions = [*EXTENSIONS, "pymdownx.arithmatex", Dialect()]
    settings = {"pymdownx.arithmatex": {"generic": True}}
    made = markdown.markdown(render(text), extensions=extensions, extension_configs=settings)
    return maths.typeset(made)


@pytest.mark.parametrize(
    "text",
    [
        "```pycon\n>>> 1\n2\n```",
        "~~~pycon\n>>> 1\n2\n~~~",
        "````pycon\n>>> 1\n2\n````",
        "```{.pycon}\n>>> 1\n2\n```",
        "``` pycon \n>>> 1\n2\n```  ",
        "> ```pycon\n> >>> 1\n> 2\n> ```",
        "??? tip\n\n\t```pycon\n\t>>> 1\n\t2\n\t```",
        "??? tip\n\n    > ```pycon\n    > >>> 1\n    > 2\n    > ```",
    ],
)
def test_an_example_is_found_however_it_is_fenced(text):
    page = f"Before.\n\n{text}\n\nBetween.\n\n```pycon\n>>> 3\n```\n"
    assert [block.code for block in find(page, "example")] == [">>> 1\n2\n", ">>> 3\n"]
    assert html(page).count("runnable") == 2
    assert html(page).count("<blockquote>") == ("> ```" in text)


@pytest.mark.parametrize(
    "text, message",
    [
        ("```python\nprint(1)\n```", "write an example as pycon"),
        ("~~~Py3\nprint(1)\n~~~", "write an example as pycon"),
        ("```ipython\nprint(1)\n```", "write an example as pycon"),
        ("```{.python}\nprint(1)\n```", "write an example as pycon"),
        ("```{#name .python}\nprint(1)\n```", "write an example as pycon"),
        ("```{.python}\n>>> 1\n2\n```", "no test will run it"),
        ("```text\n>>> 1\n2\n```", "no test will run it"),
        ("```\nprint(1)\n```", "name the language"),
        ("```python figur a\n```", "not 'figur'"),
        ("```python value a\n```", "not 'value'"),
        ("```python figure\n```", "needs a name"),
        ("```python figure a\n# caption: A.\n```", "alt"),
        ("```pycon\nprint(1)\n```", "has no >>>"),
        ("```pycon\n>>> (\n```", "not a doctest"),
        ("```pycon\n>>> 1\n", "between two equal fences"),
        ("```sh\nls\n\n```pycon\n>>> 1\n```", "not closed"),
        ("    ```pycon\n>>> 1\n    ```", "not evenly indented"),
        ("- ```python\n  print(1)\n  ```", "between two equal fences"),
        (">>> 1\n2", "between two equal fences"),
        ("<pre>print(1)</pre>", "between two equal fences"),
        ("Text.\n\n    print(1)", "indented code"),
        ("Half @{1 + 1 and on.", "value was not closed"),
        ("`@{ {1} }`", "braces inside"),
        ("Take $x + 1 and go on.", "formula was not closed"),
        ("```python markdown\n'@' + '{1}'\n```", "too late"),
        ("```python markdown\nx = 1\n```", "not text"),
        ("```python table a\n# caption: A.\n[[1], [2]]\n```\n" * 2, "two tables are called a"),
    ],
)
def test_no_block_escapes_checking(text, message):
    with pytest.raises(PageError, match=message):
        html(text)


def test_values_are_filled_in_prose_code_spans_and_other_languages():
    text = "@{n:.1f}, `f(@{n})` and `\\@{n}`\n\n```sh\nls @{n + 1}\n```\n"
    assert render(text, n=2) == "2.0, `f(2)` and `@{n}`\n\n```sh\nls 3\n```\n"


def test_a_sample_of_markdown_is_left_alone():
    text = "````markdown\n@{n}\n```pycon\n>>> 1\n```\n````\n"
    assert render(text) == text


def test_a_caption_s_values_run_after_their_block_and_before_the_next():
    table = "```python table t\n# caption: It is @{n},\n#   see.\nn = 2\n[['n'], [n]]\n```\n"
    page = render(f"@{{n}}\n{table}```python setup\nn = 3\n```\n@{{n}}", n=1)
    assert page.startswith("1\n") and "**Table 1.** It is 2, see." in page and page.endswith("3")


def test_an_escaped_dollar_is_a_dollar():
    page = html(r"Pay \$5 or \$6 for $x$ and `\$`.")
    assert page.count("&#36;") == 2 and page.count("<math") == 1 and r"<code>\$</code>" in page


def test_a_new_kind_is_one_class(monkeypatch):
    kinds = {}
    for module in ("blocks", "parse"):
        monkeypatch.setattr(f"docs.plugins.pages.{module}.KINDS", kinds)

    class Shout(Block):
        kind = "shout"

        def render(self, page):
            return f"{self.name}: {self.result.upper()}"

    assert render("> ```python shout loud\n> 'a' * 2\n> ```") == "> loud: AA"


def test_an_example_that_leans_on_matplotlib_is_not_runnable():
    codes = [">>> from relusite import plot\n>>> a = 1", ">>> b = a", ">>> b", ">>> b = 2", ">>> b"]
    page = render("".join(f"```pycon\n{code}\n```\n" for code in codes))
    opened = [line for line in page.splitlines() if line.startswith("```{")]
    assert ["runnable" in line for line in opened] == [False, False, False, True, True]


def test_a_doctest_directive_is_tested_but_not_shown():
    text = "```pycon\n>>> 1 / 3  # doctest: +ELLIPSIS\n0.3...\n```"
    assert "ELLIPSIS" in find(text, "example")[0].code
    assert ">>> 1 / 3\n0.3...\n" in render(text)


def test_an_example_keeps_its_blank_lines_and_backticks():
    quoted = "> ```pycon\n> >>> 1\n>\n> >>> 2\n> ```"
    assert render(quoted) == "> ```{.pycon .runnable}\n> >>> 1\n> \n> >>> 2\n> ```"
    page = html("~~~pycon\n>>> print('`' * 3)\n```\n~~~")
    assert page.count("<pre") == 1 and "```" in page and "<p>" not in page

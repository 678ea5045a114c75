import html

import numpy as np
import pandas as pd
import polars as pl
import pytest
from markdown import markdown as to_html

from relusite import Network
from relusite.tables import markdown, unit_table

COLUMNS = {"kind": ["a", "b"], "count": [1, 20], "mass": [0.5, -1.257]}
ROWS = [list(COLUMNS), *zip(*COLUMNS.values())]
TABLE = "| kind | count | mass |\n| :-- | --: | --: |\n| a | 1 | 0.50 |\n| b | 20 | −1.26 |"


@pytest.mark.parametrize(
    "table",
    [
        ROWS,
        iter(ROWS),
        COLUMNS,
        pd.DataFrame(COLUMNS),
        pl.DataFrame(COLUMNS),
        pd.DataFrame(COLUMNS).astype({"mass": "float32"}),
        pd.DataFrame(COLUMNS).set_index("kind"),
        pd.DataFrame(COLUMNS).set_index(["kind", "count"])["mass"],
        pd.DataFrame(COLUMNS).to_dict("records"),
    ],
)
def test_every_form_of_a_table_gives_the_same_text(table):
    assert markdown(table, decimals=2) == TABLE


def test_a_record_may_lack_a_cell():
    rows = markdown([{"a": np.nan}, {"b": 2}]).splitlines()
    assert rows == ["| a | b |", "| --: | --: |", "| nan |  |", "|  | 2 |"]


def test_an_index_that_says_something_is_kept():
    assert markdown(pd.Series({3: 1, 5: 2})).splitlines()[2:] == ["| 3 | 1 |", "| 5 | 2 |"]


@pytest.mark.parametrize("kind", [float, np.float16, np.float32, np.longdouble, np.array])
def test_every_float_is_rounded(kind):
    assert markdown([["x"], [kind(1 / 3)]], decimals=2).endswith("| 0.33 |")
    assert markdown([["x"], [kind(1 / 3)]]).endswith("| 0.3333 |")


def test_a_torch_loss_is_rounded():
    import torch

    assert markdown([["x"], [torch.ones((), requires_grad=True) / 3]], 1).endswith("| 0.3 |")


@pytest.mark.parametrize(
    "text",
    ["*x*", "__init__", "a_b", "`c`", "[a](b)", "&lt;", "a & b", "~~d~~", "$1 to $2", r"a\*b"],
)
def test_a_cell_is_shown_as_it_was_written(text):
    page = to_html(markdown([["a"], [text]]), extensions=["tables", "pymdownx.arithmatex"])
    assert html.unescape(page.split("<td")[1].partition(">")[2].partition("</td>")[0]) == text


def test_text_stays_text():
    assert markdown([["a|b"], ["<i>\r\nc"]]).splitlines()[::2] == [r"| a\|b |", "| &lt;i> c |"]


@pytest.mark.parametrize(
    "table, message",
    [
        (["kind", "mass"], "row 0 must be a list of cells, not 'kind'"),
        ([["a"], 1], "row 1 must be a list"),
        ([["a"], [1, 2]], "row 1 has 2 cell"),
        ({"a": [1], "b": [1, 2]}, "column 1 has 2 cell"),
        ([], "empty"),
    ],
)
def test_what_is_not_a_table_is_refused(table, message):
    with pytest.raises(ValueError, match=message):
        markdown(table)


def test_a_unit_table_goes_by_the_names_of_the_inputs():
    net = Network([([[1, -1]], [0]), ([[2]], [1])], input_names=["a", "b"])
    frame = pd.DataFrame({"a": [3, 1], "b": [1, 3]})
    assert unit_table(net, frame) == [["a", "b", "h₁", "f"], [3, 1, 2, 5], [1, 3, 0, 1]]
    with pytest.raises(ValueError, match="in that order"):
        unit_table(net, frame[["b", "a"]])

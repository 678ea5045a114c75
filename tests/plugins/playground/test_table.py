import csv
import io
import random
import re

import numpy as np
import pandas as pd
import pytest

from docs.plugins.playground.columns import points, suggest
from docs.plugins.playground.table import Table, decode
from docs.plugins.playground.table_cells import number

POINTS = [[1.5, -2], [1200.25, 0.5], [3, 4]]


def opened(text, **options):
    table = Table(text, **options)
    return points(table, suggest(table))


def pairs(text, **options):
    found = opened(text, **options)
    assert not found.classes
    return np.column_stack([found.points, found.targets]).tolist()


@pytest.mark.parametrize(
    "text",
    [
        "1.5,-2,a\n1200.25,0.5,b\n3,4,a",
        "\ufeffx,y,class\r\n1.5,-2,a\r\n1200.25,0.5,b\r\n3,4,a\r\n",
        "X;Y;Label\r1,5;-2;a\r1.200,25;0,5;b\r3;4;A",
        "My points, 2024\n\nx,y,c\n1.5, -2, a\n,,\n1200.25, .5, b\n\n3, 4e0, a\n\n",
        "Made,2024,10\ny,x,c\n-2,1.5,a\n.5,1200.25,b\n4,3,a",
        "Survey;;\n;;\n1,5;−2;a\n1 200,25;0,5;b\n3;4;a",
        '"x","y","c",\n"1.5","-2","a",\n"1,200.25","0.5","b",\n3,4,a,',
        "# notes\n1.5\t-2\ta\n# 7\t8\tb\n1200.25\t0.5\tb\n3\t4\ta",
        "1.5   -2  a \n1200.25 0.5 b\n  3 4 a",
        "1,5 -2 a\n1200,25 0,5 b\n3 4 a",
        "sep=|\nu|v|c\n1.5|-2|a\n1'200.25|0.5|b\n3|4|a",
        ",x,y,c\n0,1.5,-2,a\n1,1200.25,0.5,b\n2,3,4,a",
        ",0,1,2\n0,1.5,-2,a\n1,1200.25,0.5,b\n2,3,4,a",
        '"y" "x" "c"\n"1" -2 1.5 "a"\n"2" 0.5 1200.25 "b"\n"3" 4 3 "a"',
        "c,y,x\na,-2,1.5\nb,0.5,1200.25\nC,Y,X\na,4,3",
        "a, 1.5, -2\nb, 1200.25, 0.5\na, 3, 4",
        "# y,x,class\n-2,1.5,0.000e+00\n0.5,1200.25,1.000e+00\n4,3,0.000e+00",
        "# y x c\n-2 1.5 0\n0.5 1200.25 1\n4 3 0",
        "1.5,-2,-1\n1200.25,0.5,1\n3,4,-1.0",
        "1,5;-2;0.0\n1200,25;0,5;1.0\n3;4;0.0",
        "label,u,v\n2,1.5,-2\n10,1200.25,0.5\n2,3,4",
        "0,1.5,-2\n1,1200.25,0.5\n0,3,4",
        "name,X,Y,age,Class\nAl,1.5,-2,7,a\nBo,1200.25,0.5,,b\nCy,3,4,9,a",
        "room,u,v,c\nA 1 2 x,1.5,-2,a\nB 3 4 x,1200.25,0.5,b\nC 5 6 x,3,4,a",
        "1.5,-2,cafe\u0301\n1200.25,0.5,tea\n3,4,caf\u00e9",
        "1.5,-2,+\n1200.25,0.5,-\n3,4,+",
        'u,v,c\n$1.50,-2%,a\n"$1,200.25",0.5%,b\n$3,4 %,a',
        "u;v;c\n1,5 €;-2;a\n1\xa0200,25 €;0,5;b\n3 €;4;a",
        "u,v,c\n1.5 kg,-2°C,a\n1200.25kg,0.5°C,b\n3 kg,4°C,a",
        "1.5\t-2\ta\n1200.25\t\t0.5\tb\n3\t4\ta",
        '1.5  -2  7\t"a cat"\n1200.25  0.5  8\t"the big dog"\n3  4  9\t"a cat"',
        '1.5  -2  4\t"a cat"\n1200.25  0.5  8\t"the big dog"\n3  4  4\t"ox"',
    ],
)
def test_ordinary_files(text):
    found = opened(text)
    assert (found.points.tolist(), found.targets.tolist()) == (POINTS, [0, 1, 0])
    assert found.left_out == []


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("decimal", ".,")
@pytest.mark.parametrize("header", [True, False])
def test_whatever_a_csv_writer_writes_comes_back(separator, decimal, header):
    rng = np.random.default_rng(0)
    values = rng.normal(size=(60, 2)) * 10.0 ** rng.integers(-9, 9, (60, 2))
    names = ('a "b"', "c, d; e|f", "g 1 2")
    rows = [[repr(v).replace(".", decimal) for v in pair] for pair in values.tolist()]
    rows = [[*row, names[k % 3]] for k, row in enumerate(rows)]
    csv.writer(file := io.StringIO(), delimiter=separator).writerows(["uvw"] * header + rows)
    table, found = Table(file.getvalue()), opened(file.getvalue())
    assert (table.header, table.decimal, table.rows, table.notes) == (header, decimal, rows, [])
    assert (found.points == values).all() and found.classes == names


@pytest.mark.parametrize(
    "cell",
    ["", "1,5", "1,", "12,34,567", "0,123", "1e", "--1", "(-5)", "1_0", "inf", "\ufffd5", "1/2"],
)
def test_what_is_not_a_number(cell):
    assert number(cell, ".") is None


@pytest.mark.parametrize(
    "cell", ["-$5", "$-5", "–5.", "−50e−1", "-.5E+1", "(5)", "$ (5.00)", "($5)", "5-", "－５．０"]
)
def test_a_sign_is_never_lost(cell):
    assert number(cell, ".") == -5


@pytest.mark.parametrize(
    "text, names, lines",
    [
        ("Device,ABC\nUser,Ann\nt,volts\n1,2\n3,4", ("t", "volts"), [4, 5]),
        ("t,volts\n(s),[V]\n1,2", ("t", "volts"), [2, 3]),
        ("t,volts\n# in s, V\n1,2", ("t", "volts"), [3]),
        ("Results of my survey\n1 2\n3 4", ("column 1", "column 2"), [2, 3]),
        ("# from Ann, Bo, Cy\n1,2\n3,4", ("column 1", "column 2"), [2, 3]),
        ("NA,NA,a\n1,2,a\n3,4,b", ("column 1", "column 2", "column 3"), [1, 2, 3]),
        ("oops,2\n1,2\n3,4", ("column 1", "column 2"), [1, 2, 3]),
        ("x,y\nu,v,c\n1,2,a", ("u", "v", "c"), [3]),
        ("Birds,\n1,a\n2,b", ("column 1", "column 2"), [2, 3]),
        ("Birds\n1,2.5", ("column 1", "column 2"), [2]),
        ("Town,2010,2020\nA,3.5,4\nB,12,1900", ("Town", "2010", "2020"), [2, 3]),
        ("1990,1995\n1991,1999\n1992,2001", ("column 1", "column 2"), [1, 2, 3]),
        ("0,1\n0.5,2.5\n1.5,3.5", ("0", "1"), [2, 3]),
        ("y,x\nabc,def\n1,2", ("y", "x"), [2, 3]),
        (',,\n,"bill\n(mm)",mass\n,1,2', ("bill (mm)", "mass"), [4]),
    ],
)
def test_the_header_is_found(text, names, lines):
    assert (Table(text).names, Table(text).lines) == (names, lines)


def test_spaces_at_the_ends_of_a_line_make_no_cells():
    assert Table("1 2 \n3 4 \n 5 6 7 \n8 9 0").left_out.keys() == {3, 4}


def test_the_header_can_be_switched():
    text = "0,1\n0.5,2.5\n0,1"
    assert not Table(text).header and pairs(text) == [[0, 1], [0.5, 2.5], [0, 1]]
    assert Table(text, header=True).names == ("0", "1")
    assert pairs(text, header=True) == [[0.5, 2.5], [0, 1]]
    assert Table("u,v\n1,2", header=False).rows == [["u", "v"], ["1", "2"]]


@pytest.mark.parametrize(
    "text, first, second",
    [
        ('31,"52,050"', 52050, 52.05),
        ("31;52,050", 52.05, 52050),
        ("31;52.050", 52.05, 52050),
        ("31\t52.050", 52.05, 52050),
    ],
)
def test_a_mark_in_doubt_is_shown_and_can_be_switched(text, first, second):
    table = Table(text)
    [note] = table.notes
    assert f"read as {first}. If it means {second}," in note and pairs(text) == [[31, first]]
    other = ".,".replace(table.decimal, "")
    assert pairs(text, decimal=other) == [[31, second]] and not Table(text, decimal=other).notes


def test_three_decimals_raise_no_doubt_where_the_mark_is_clear():
    assert not Table("1.234,2.345").notes and not Table("1,234;2,5\n3,5;4,5").notes


def test_the_separator_can_be_switched():
    text = "Wert\n1,5\n2,25"
    assert "skipped as a title" in Table(text).notes[0] and pairs(text) == [[1, 5], [2, 25]]
    assert Table(text, separator=";").columns[0].values == [1.5, 2.25]


@pytest.mark.parametrize(
    "form",
    ["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%m/%d/%y", "%d %b %Y", "%d-%b-%y", "%B %d, %Y"],
)
@pytest.mark.parametrize("time", ["", " %H:%M", "T%H:%M:%SZ", " %I:%M:%S %p"])
def test_dates_are_days_since_1970(form, time):
    moments = pd.date_range("1999-12-25", periods=30, freq="77h" if time else "3D")
    frame = pd.DataFrame({"sales": np.arange(30) % 17 + 0.5, "when": moments.strftime(form + time)})
    found = opened(frame.to_csv(index=False))
    assert (found.axes, found.dates, found.left_out) == (("when", "sales"), (True, False), [])
    days = (moments - pd.Timestamp(0)) / pd.Timedelta(days=1)
    assert found.points[:, 0] == pytest.approx(days, abs=1e-9)


@pytest.mark.parametrize(
    "cell", ["1970-02", "02/1970", "Feb 1970", "Feb-70", "1970-02-01T02:00+02:00"]
)
def test_the_first_of_february(cell):
    assert pairs(f"when,n\n{cell},4") == [[31, 4]]


def test_a_day_that_does_not_exist_is_left_out():
    found = opened("on,n\n2023-02-27,1\n2023-02-28,2\n2023-02-29,3")
    assert found.left_out == [(4, "on is “2023-02-29”, which is not a date")]


def test_an_order_of_day_and_month_in_doubt_is_shown_and_can_be_switched():
    text = "on,n\n02/01/1970,5\n03/01/1970,8"
    assert "is read as 2 January 1970" in Table(text).notes[0]
    assert Table(text).switches[-1][:3] == ("day_first", "Dates", True)
    assert (pairs(text), pairs(text, day_first=False)) == ([[1, 5], [2, 8]], [[31, 5], [59, 8]])


@pytest.mark.parametrize(
    "rows, totals",
    [
        ("a,2,1.5 b,7,2 c,4,3 Yhteensä,13,6.5", [5]),
        ("a,2,1.5 b,7,2 c,4,3 ,13,6.5", [5]),
        ("All,13,6.5 a,2,1.5 b,7,2 c,4,3", [2]),
        ("1990,2,1.5 1991,7,2 1992,4,3 Somme,13,6.5", [5]),
        ("a,2,1 b,7,2 Subtotal,9,3 c,4,3 d,1,8 Subtotal,5,11 Everything,14,14", [4, 7, 8]),
        ("a,2,1 b,8,2 Mean,5,1.5", [4]),
        ("a,1,2 b,2,4 c,3,6 d,4,8", []),
        ("a,1,1 b,1,1 a,1,1 b,3,3", []),
        ("a,2,1.5 b,7,2 c,4,3 d,13,6", []),
    ],
)
def test_totals_are_left_out_unless_the_reader_keeps_them(rows, totals):
    text = "\n".join(["name,u,v", *rows.split()])
    assert list(Table(text).left_out) == totals
    assert ("keep_totals" in [switch.name for switch in Table(text).switches]) == bool(totals)
    assert len(Table(text, keep_totals=True).rows) == len(rows.split())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_accents_survive(encoding):
    text = "Höhe;Preis;Art\n1;2 €;pêche\n2;3 €;péché"
    found = opened(decode(text.encode(encoding)))
    assert (found.axes, found.classes) == (("Höhe", "Preis"), ("péché", "pêche"))


def test_utf_8_is_read_as_such_however_odd_its_letters():
    text = "length,mass,kind\n11.2,9,wrën\n−13.5,21,finch\n10.4,9,wrën\n"
    assert decode(text.encode()) == text


@pytest.mark.parametrize("cell", ["Junior 2012", "Jan 24", "1.200.300", "12-34", "13/13/2020"])
def test_what_is_not_a_date(cell):
    assert not Table(f"when,n\n{cell},4").columns[0].is_date


def test_a_workbook_is_not_text():
    with pytest.raises(ValueError, match="not a text file"):
        decode(b"PK\3\4\x14\0\6\0\x08\0\0\0!\0\x9d\x81")


@pytest.mark.parametrize(
    "text, note",
    [
        ("Birds\nu,v\n1,2", "above row 2 is skipped"),
        ("5,125|1|0.0\n6,250|2|1.0", "5,125 is read as 5125"),
        ("0,1\n0.5,2.5", "Row 1 is read as names"),
        ("u,v\n1,5,2,5\n3,5,4,5", "more cells than the header"),
        ('u,v,note\n1,2,ok\n3,4,"oops\n5,6,ok\n7,8,ok', "Rows 3 to 5 are read as one"),
    ],
)
def test_doubts_are_noted(text, note):
    [found] = Table(text).notes
    assert note in found


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "no rows"),
        ("# only\n", "no rows"),
        ("x,y", "no rows below its header"),
        ('1,2\n3,"' + "4" * 200_000, "row 2 has a very long cell"),
        ("1,2\n" * 100_001, "more than 100,000 rows"),
        ("1," * 1001, "more than 1,000 columns"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_no_table(text, message):
    with pytest.raises(ValueError, match=message):
        Table(text)


def test_any_text_gives_an_account_of_every_row_or_a_reason():
    rng = random.Random(0)
    cells = ["", "0", "1", "2", "2.5", "1,250", "1e999", "x", "y", "a", "A", "-", "#", '"', "Total"]
    cells += ["2020", "3 cm", "01/02/2024", "0000-01", "2024-01-01 99:99"]
    for _ in range(600):
        width, separator = rng.randint(1, 4), rng.choice(",;\t ")
        lines = [separator.join(rng.choices(cells, k=width)) for _ in range(rng.randint(1, 6))]
        try:
            table = Table("\n".join(lines), header=rng.choice([None, None, True, False]))
            found = points(table, suggest(table))
        except ValueError as error:
            assert re.match("the file|the table|no row|.* different value", str(error))
        else:
            assert len(found.points) + len(found.left_out) == len(table.rows) + len(table.left_out)
            assert np.isfinite(found.points).all() and np.isfinite(found.targets).all()

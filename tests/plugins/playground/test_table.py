import csv
import io

import numpy as np
import pytest

from docs.plugins.playground.columns import points, suggest
from docs.plugins.playground.table import read
from docs.plugins.playground.table_cells import number

POINTS = [[1.5, -2], [1200.25, 0.5], [3, 4]]


def opened(text, **options):
    table = read(text, **options)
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
        "u;v;c\n1,5 \ufffd;-2;a\n1\ufffd200,25 \ufffd;0,5;b\n3 \ufffd;4;a",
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
    table, found = read(file.getvalue()), opened(file.getvalue())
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
        ("Results of my survey\n1 2\n3 4", ("column 1", "column 2"), [1, 2, 3]),
        ("# from Ann, Bo, Cy\n1,2\n3,4", ("column 1", "column 2"), [2, 3]),
        ("NA,NA,a\n1,2,a\n3,4,b", ("column 1", "column 2", "column 3"), [1, 2, 3]),
        ("oops,2\n1,2\n3,4", ("column 1", "column 2"), [1, 2, 3]),
        ("x,y\nu,v,c\n1,2,a", ("u", "v", "c"), [3]),
        ("Birds,\n1,a\n2,b", ("column 1", "column 2"), [2, 3]),
        ("Birds\n1,2.5", ("column 1", "column 2"), [2]),
        ("y,x\nabc,def\n1,2", ("y", "x"), [2, 3]),
        (',,\n,"bill\n(mm)",mass\n,1,2', ("bill (mm)", "mass"), [4]),
    ],
)
def test_the_header_is_found(text, names, lines):
    assert (read(text).names, read(text).lines) == (names, lines)


def test_spaces_at_the_ends_of_a_line_make_no_cells():
    assert read("1 2 \n3 4 \n 5 6 7 \n8 9 0").misfits.keys() == {3, 4}


def test_the_header_can_be_switched():
    text = "0,1\n0.5,2.5\n0,1"
    assert not read(text).header and pairs(text) == [[0, 1], [0.5, 2.5], [0, 1]]
    assert read(text, header=True).names == ("0", "1")
    assert pairs(text, header=True) == [[0.5, 2.5], [0, 1]]
    assert read("u,v\n1,2", header=False).rows == [["u", "v"], ["1", "2"]]


@pytest.mark.parametrize(
    "text, first, second",
    [('31,"52,050"', 52050, 52.05), ("31;52,050", 52.05, 52050), ("31;52.050", 52.05, 52050)],
)
def test_a_mark_in_doubt_is_shown_and_can_be_switched(text, first, second):
    table = read(text)
    [note] = table.notes
    assert f"read as {first}. If it means {second}," in note and pairs(text) == [[31, first]]
    other = ".,".replace(table.decimal, "")
    assert pairs(text, decimal=other) == [[31, second]] and not read(text, decimal=other).notes


def test_three_decimals_raise_no_doubt_where_the_mark_is_clear():
    assert not read("1.234,2.345").notes and not read("1,234;2,5\n3,5;4,5").notes


def test_one_column_of_decimal_commas_is_not_two():
    with pytest.raises(ValueError, match=r"one column, and two are needed.*decimal mark"):
        opened("Wert (m)\n1,5\n2,25")
    assert len(read("Wert in m\n1,5\n3").names) == len(read("Wert in m\n1,05").names) == 1
    assert len(read("Wert in m\n1,5", decimal=",").names) == 1
    two = [[1, 5], [2, 25]]
    assert pairs("Wert\n1,5\n2,25", decimal=".") == pairs("Wert\n1,5\n2,25", header=False) == two
    assert pairs("Title\n\n1,5\n2,25") == pairs("# Title\n1,5\n2,25") == two
    assert pairs("My points\n1,5\n2,25") == two
    assert "one column" in read("My points\n1,5\n2,25").notes[0]


@pytest.mark.parametrize(
    "text, note",
    [
        ("Birds\nu,v\n1,2", "above row 2 is skipped"),
        ("H\ufffdhe;v\n1;2", "CSV UTF-8"),
        ("5,125|1|0.0\n6,250|2|1.0", "5,125 is read as 5125"),
        ("0,1\n0.5,2.5", "Row 1 is read as data"),
        ("u,v\n1,5,2,5\n3,5,4,5", "more cells than the header"),
        ('u,v,note\n1,2,ok\n3,4,"oops\n5,6,ok\n7,8,ok', "Rows 3 to 5 are read as one"),
    ],
)
def test_doubts_are_noted(text, note):
    [found] = read(text).notes
    assert note in found


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "no rows"),
        ("# only\n", "no rows"),
        ("x,y", "no rows below its header"),
        ("PK\3\4\0", "not a text file"),
        ('1,2\n3,"' + "4" * 200_000, "row 2 has a very long cell"),
        ("1,2\n" * 50_001, "more than 50,000 rows"),
        ("1," * 1001, "more than 1,000 columns"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_no_table(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)

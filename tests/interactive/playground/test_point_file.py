import pytest

from relusite.interactive.playground.point_file import read

POINTS = [[1.5, -2], [1200.25, 0.5], [3, 4]]


@pytest.mark.parametrize(
    "text",
    [
        "1.5,-2,a\n1200.25,0.5,b\n3,4,a",
        "\ufeffx,y,class\r\n1.5,-2,a\r\n1200.25,0.5,b\r\n3,4,a\r\n",
        "X;Y;Label\r1,5;-2;a\r1.200,25;0,5;b\r3;4;A",
        "My points, 2024\n\nx,y,c\n1.5, -2, a\n,,\n1200.25, .5, b\n\n3, 4e0, a\n\n",
        "Survey;;\n;;\n1,5;−2;a\n1 200,25;0,5;b\n3;4;a",
        '"x","y","c",\n"1.5","-2","a",\n"1,200.25","0.5","b",\n3,4,a,',
        "# notes\n1.5\t-2\ta\n1200.25\t0.5\tb\n3\t4\ta",
        "1.5   -2  a\n1200.25 0.5 b\n  3 4 a",
        ",x,y,c\n0,1.5,-2,a\n1,1200.25,0.5,b\n2,3,4,a",
        "c,y,x\na,-2,1.5\nb,0.5,1200.25\nc,y,x\na,4,3",
        "1.5,-2,-1\n1200.25,0.5,1\n3,4,-1.0",
        "label,u,v\n2,1.5,-2\n10,1200.25,0.5\n2,3,4",
        "name,X,Y,age,Class\nAl,1.5,-2,7,a\nBo,1200.25,0.5,,b\nCy,3,4,9,a",
        "1.5,-2,cafe\u0301\n1200.25,0.5,tea\n3,4,caf\u00e9",
    ],
)
def test_ordinary_files(text):
    points, targets, _ = read(text.encode())
    assert (points.tolist(), targets.tolist()) == (POINTS, [0, 1, 0])


def test_two_columns_are_a_curve():
    points, targets, _ = read(b"time;height\n1;2,5\n2;3,125")
    assert (points.tolist(), targets.tolist()) == ([[1], [2]], [2.5, 3.125])


@pytest.mark.parametrize(
    "content, message",
    [
        (b"", "no row has two numbers"),
        (b"x,y\n1,2\n\n3,oops", "row 4: 'oops' is not a number"),
        (b"x,y\n1,oops\n3,4", "row 2: 'oops' is not a number"),
        (b"x,y,c\nNA,NA,a\n3,4,b\n1,2,a", "row 2: 'NA' is not a number"),
        (b"x,y,c\n1,,a\n3,4,b", "row 2: column 2 is empty"),
        (b"1,2,a\n3,4,b\n5,6", "row 3: column 3 is empty"),
        (b"id,x,y,class\n1,5,6,0\n2,7,1", "row 3: column 3 is empty"),
        (b"x,y,class,note\n1,2,a,ok\n1,5,2,b,ok", "row 3: column 4 has a value"),
        (b"x,y,class\n,,a\n1,2,a\n3,4,b", "row 2: column 1 is empty"),
        (b"x,y\n1\n2,3\n3,4", "row 2: column 2 is empty"),
        (b"y,x\nabc,def\n1,20\n3,40", "row 2: 'def' is not a number"),
        (b"1,2\n3,4,5", "row 2: column 3 has a value"),
        (b"1,2,3,4\n1,2,3,4", "row 1 has 4 columns"),
        (b"1,2,a\n3,4,b\n5,6,c", "row 3: 'c' is a third class"),
        (b"1,2,a\n3,4,a", "two classes"),
        (b"1;1,234\n2;5,678", "row 1: '1,234' could have a decimal mark or a thousands mark"),
        (b"1,5;2\n2.5;3", "row 2: '2.5' has another decimal mark"),
        (b"1,2\n1,1e999", "row 2: '1e999' is too large"),
        ("1,2".encode("utf-16"), "UTF-8"),
        (b"1,2\n" * 5001, "limit is 5,000"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_faults_are_named(content, message):
    with pytest.raises(ValueError, match=message):
        read(content)

"""A fault fails the build or the tests, and no result is ever stale."""

import json
import shutil

import pytest

from docs.plugins.pages import cache
from tests.projects import ROOT, Project

pytestmark = pytest.mark.slow  # each test builds a site of its own

FIGURE = (
    "```python figure v\n# caption: A V.\n# alt: A V.\nplot.graph(absolute(), ax=panel())\n```\n"
)
PAGE = f"# Home\n\nThe value is @{{absolute()([-2]).item():g}}, and $x^2$.\n\n{FIGURE}## Part"
NOTEBOOK = "# Notebook\n\n```python\nprint(6 * 7)\n```\n"


@pytest.fixture
def project(tmp_path):
    return Project.tiny(tmp_path, PAGE)


def add_notebook(project, text):
    project.write("docs/notebooks/n.md", text)
    project.edit("mkdocs.yml", "[index.md]", "[index.md, notebooks/n.md]")


def home(project):
    return (project.site / "index.html").read_text("utf-8")


@pytest.mark.parametrize(
    "old, new, cause",
    [
        ("plot.graph(", "1 / 0; plot.graph(", "ZeroDivisionError"),
        ("plot.graph(", "import os; os._exit(1); plot.graph(", "terminated abruptly"),
        ("panel())", "panel(), color='red')", "no dark version"),
        ("$x^2$", r"$\frak{x$", "bad TeX"),
        ("$x^2$", "[a link](nowhere.md)", "nowhere.md"),
        ("$x^2$", "[a link](#nowhere)", "#nowhere"),
    ],
)
def test_a_fault_fails_the_build_and_names_the_page(project, old, new, cause):
    project.edit("docs/index.md", old, new)
    assert any(
        "index.md" in part and cause in part for part in project.build(fails=True).split("INFO")
    )


def test_a_notebook_reruns_when_edited_and_a_failing_cell_fails_the_build(project):
    add_notebook(project, NOTEBOOK)
    project.build()
    assert "<code>42" in (project.site / "notebooks/n/index.html").read_text("utf-8")
    project.edit("docs/notebooks/n.md", "6 * 7", "6 / 0")
    output = project.build(fails=True)
    assert "notebooks/n.md: " in output and "ZeroDivisionError" in output


@pytest.mark.parametrize(
    "name, old, new, tests",
    [
        (
            "relusite/constructions.py",
            "[-1, -1], [1, -1]]",
            "[-1, -1], [1, -1.01]]",
            "constructions",
        ),
        ("docs/lessons/03-circle.md", "(9, 4)", "(9, 5)", "pages"),
    ],
)
def test_a_changed_weight_or_a_wrong_output_fails_pytest(tmp_path, name, old, new, tests):
    project = Project.copy(tmp_path)
    command = "pytest", f"tests/test_{tests}.py", "-k", "diamond or 03-circle"
    project.run(*command)
    project.edit(name, old, new)
    assert "1 failed" in project.run(*command, fails=True)


def test_only_a_change_to_code_or_versions_reruns_a_page(project):
    assert "Running the code of index.md" in project.build()
    project.edit("docs/index.md", "caption: A V.", "caption: Two ramps.")
    assert "Running" not in project.build() and "Two ramps." in home(project)
    project.edit("docs/index.md", "[-2]", "[-3]")
    assert "Running" in project.build() and "value is 3" in home(project)


def test_a_change_beside_a_page_reruns_that_page_alone(project):
    project.write("docs/lessons/size.py", "SIZE = 7\n")
    project.write("docs/lessons/size.json", "10")
    setup = "import json\nfrom docs.lessons.size import SIZE\n"
    setup += "size = SIZE * json.load(open('docs/lessons/size.json'))\n"
    project.write("docs/other.md", f"# Other\n\n```python setup\n{setup}```\n\nIt is @{{size}}.\n")
    project.edit("mkdocs.yml", "[index.md]", "[index.md, other.md]")
    project.build()
    for name, old, new, size in [("size.py", "7", "8", 80), ("size.json", "10", "20", 160)]:
        project.edit(f"docs/lessons/{name}", old, new)
        assert "Running the code of other.md\n" in project.build()
        assert f"It is {size}." in (project.site / "other/index.html").read_text("utf-8")


def test_a_new_version_of_a_dependency_changes_the_fingerprint(tmp_path, monkeypatch):
    (tmp_path / "other-1.0.dist-info").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    before = cache.fingerprint(ROOT)
    assert cache.fingerprint(ROOT) == before
    (tmp_path / "other-1.0.dist-info").rename(tmp_path / "other-1.1.dist-info")
    assert cache.fingerprint(ROOT) != before


def test_serve_shows_every_kind_of_edit(project):
    add_notebook(project, NOTEBOOK)
    with project.serving() as wait_for:
        wait_for("The value is 2")
        project.edit("docs/index.md", "The value", "Its value")
        wait_for("Its value is 2")
        project.edit("relusite/constructions.py", "([[1], [-1]], [0, 0])", "([[1], [-4]], [0, 0])")
        wait_for("Its value is 8")
        project.edit("docs/plugins/pages/blocks.py", "{number}.**", "{number}:**")
        wait_for("Figure 1:")
        project.edit("docs/notebooks/n.md", "6 * 7", "6 * 9")
        wait_for("<code>54", "notebooks/n/")
        for kept in ("Its value is 8", 'href="#part"', "<title>Home"):
            wait_for(kept)
        project.edit("docs/index.md", "Its value", "The value")
        wait_for("The value is 8")
        for kept in ("<code>54", "<title>Notebook"):
            wait_for(kept, "notebooks/n/")


def test_cold_interrupted_and_damaged_builds_all_give_the_same_bytes(project):
    add_notebook(project, NOTEBOOK)
    project.build()
    first = project.files()
    shutil.rmtree(project.root / ".cache")
    with project.start("mkdocs", "build") as interrupted:
        next(line for line in interrupted.stdout if "Running" in line)
        interrupted.kill()
    project.build()
    assert project.files() == first
    entries = sorted(path for path in project.root.glob(".cache/site/*") if path.is_file())
    assert len(entries) > 3
    for number, entry in enumerate(entries):
        content = entry.read_bytes()
        entry.write_bytes([b"", content[:-5], content[:-1] + b"?"][number % 3])
    project.build()
    assert project.files() == first


def test_a_published_site_may_not_fall_back_to_the_cdn(project):
    project.environment["CI"] = "true"
    assert "must serve Pyodide itself" in project.build(fails=True)


def test_each_value_stays_in_its_place(project):
    front = "---\ndescription: About @{111} things\n---\n"
    project.write("docs/index.md", front + "# Home\n\nTwo is @{1+1}, three is @{1+2}, for \\$5.\n")
    project.build()
    assert "Two is 2, three is 3, for &#36;5." in home(project)
    assert 'content="About 111 things"' in home(project)


def test_a_draft_is_served_but_not_built(project):
    project.write("docs/draft.md", f"# Draft\n\nIt is @{{6 * 7}}.\n\n{FIGURE}")
    project.edit("mkdocs.yml", "nav:", "draft_docs: draft.md\nnav:")
    project.build()
    assert not [path for path in project.files() if "draft" in str(path)]
    with project.serving() as wait_for:
        wait_for("It is 42", "draft/")


def test_a_dirty_build_is_whole(project):
    project.write("docs/other.md", "# Other\n\nHere is $\\alpha$.\n")
    project.edit("mkdocs.yml", "[index.md]", "[index.md, other.md]")
    project.build()
    first = project.files()
    project.run("mkdocs", "build", "--dirty")
    assert project.files() == first


def test_an_editor_s_lock_link_changes_nothing(project):
    project.build()
    first = project.files()
    shutil.rmtree(project.root / ".cache")
    (project.root / "relusite/.#network.py").symlink_to("someone@somewhere.1234")
    project.build()
    assert project.files() == first


def test_a_user_s_matplotlibrc_changes_no_figure(project, tmp_path):
    cell = "from matplotlib import pyplot\npyplot.plot([1, 2]);"
    add_notebook(project, f"# N\n\n```python\n# caption: A.\n# alt: A.\n{cell}\n```\n")
    project.build()
    first = project.files()
    shutil.rmtree(project.root / ".cache")
    (tmp_path / "settings").write_text("lines.linewidth: 9\naxes.grid: True\n")
    project.environment["MATPLOTLIBRC"] = str(tmp_path / "settings")
    project.build()
    assert project.files() == first


def test_a_notebook_shows_every_form_of_output(project):
    """This also pins what we read from mkdocs-jupyter's HTML."""
    cells = [
        "from IPython.display import *\nprint('a < b')\ndisplay(HTML('<b>$1 or $2</b>'))\n7 * 6",
        r"Markdown('*So* $\\alpha^2$, not `$x$`')",
        r"display(Math(r'\frac{\beta}{2}'), Latex(r'\begin{aligned} x &< 1 \end{aligned}'))",
        r"Latex(r'Let \(\gamma^3\) be')",
        "import pandas, sys\nprint('warn' + 'ing', file=sys.stderr)\npandas.DataFrame({'n': [5]})",
        "# caption: A dot.\n# alt: One dot.\nimport io, matplotlib.image\nfile = io.BytesIO()\n"
        "matplotlib.image.imsave(file, [[1]])\nImage(file.getvalue())",
        "# caption: A V.\n# alt: Two ramps.\nimport relusite.constructions as c\nc.absolute()",
    ]
    blocks = "".join(f"```python\n{cell}\n```\n\n" for cell in cells)
    add_notebook(project, f"---\ntitle: T\n---\n# N\n\nIt has @{{2 * 3}} cells.\n\n{blocks}")
    project.build()
    page = (project.site / "notebooks/n/index.html").read_text("utf-8")
    shown = ["<code>a &lt; b", "<b>$1 or $2</b>", "<code>42", "<em>So</em>", "<msup><mi>α</mi>"]
    shown += ["<code>$x$</code>", "<mfrac><mi>β</mi>", "<mtable", "<msup><mi>γ</mi>"]
    shown += ["<table>", "<td>5</td>"]
    shown += ['src="data:image/png;base64,', 'alt="One dot."', 'src="data:image/svg+xml;base64,']
    places = [page.index(part) for part in shown]
    assert places == sorted(places) and "<code>warning" not in page
    saved = json.loads((project.site / "notebooks/n.ipynb").read_text("utf-8"))["cells"]
    assert [cell["source"] for cell in saved[1:]] == cells
    assert saved[0]["source"].startswith("# N") and "It has 6 cells" in saved[0]["source"]

    project.edit("docs/notebooks/n.md", "# alt: One dot.\n", "")
    assert "cell-6 draws, so it needs" in project.build(fails=True)

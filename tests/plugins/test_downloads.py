"""What readers take away works outside the checkout."""

import shutil
import subprocess
import sys
from importlib.metadata import distributions
from xml.etree import ElementTree

import nbclient
import nbformat
import pytest

from tests.projects import PAGES, Project

USE = """
import relusite
from relusite import constructions, formula, plot, tables
net = constructions.diamond()
plot.regions(net).figure.savefig("regions.svg")
plot.diagram(net).figure.savefig("diagram.png")
print(relusite.__file__, len(relusite.regions(net)), len(relusite.pieces(net, [-2, 0], [2, 0])))
"""


def install(source, folder):
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
    ]
    subprocess.run([*pip, "--quiet", "--target", folder, source], check=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_package_computes_and_plots(site, tmp_path, monkeypatch, source):
    location = next(site.glob("runtime/*.whl"))
    if source == "git":
        if not shutil.which("git"):
            pytest.skip("git is not installed")
        root = Project.copy(tmp_path / "repository").root
        git = ["git", "-C", root, "-c", "user.name=test", "-c", "user.email=test@example.com"]
        for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Test", "--no-gpg-sign"]):
            subprocess.run(git + command, check=True)
        location = f"git+{root.as_uri()}"
    install(location, tmp_path / "lib")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "lib"))
    output = subprocess.check_output([sys.executable, "-c", USE], cwd=tmp_path, text=True)
    assert output == f"{tmp_path / 'lib/relusite/__init__.py'} 5 3\n"
    assert (tmp_path / "regions.svg").stat().st_size > 1000
    (installed,) = distributions(path=[str(tmp_path / "lib")])
    base = [need.split(">")[0] for need in installed.requires if "extra" not in need]
    assert not [path for path in installed.files if path.parts[0] in ("docs", "tests")]
    assert base == ["numpy", "matplotlib"]


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if page.startswith("notebooks/")])
def test_a_downloaded_notebook_runs_on_the_served_wheel(site, tmp_path, monkeypatch, page):
    wheel = next(site.glob("runtime/*.whl"))
    install(wheel, tmp_path / "lib")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "lib"))
    notebook = nbformat.read((site / page).with_suffix(".ipynb"), as_version=4)
    assert wheel.name in notebook.cells[0].source
    notebook.cells.append(nbformat.v4.new_code_cell("import relusite; print(relusite.__file__)"))
    nbclient.execute(notebook, cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("image/png" in output.get("data", {}) for output in outputs)
    assert outputs[-1].text.startswith(str(tmp_path))


def test_downloaded_figures_stand_alone(site):
    files = list(site.glob("figures/**/*.svg"))
    assert len(files) > 30
    for path in files:
        root = ElementTree.parse(path).getroot()
        assert root.tag == "{http://www.w3.org/2000/svg}svg" and root[0].text
        assert "var(--" not in path.read_text("utf-8")


@pytest.mark.parametrize("page", [page for page in PAGES if page.startswith("notebooks/")])
def test_a_notebook_page_shows_no_stray_object_of_matplotlib(site, page):
    html = (site / page.removesuffix(".md") / "index.html").read_text("utf-8")
    assert "<figure" in html and "&lt;Axes" not in html and "&lt;matplotlib" not in html

"""Times the site's build, on a copy of the project: python -m benchmarks.build"""

import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks import timed
from relusite.tables import markdown
from tests.projects import ROOT, Project

if __name__ == "__main__":
    Project(ROOT).build()  # fetches the runtime
    with tempfile.TemporaryDirectory() as folder:
        project = Project.copy(Path(folder))

        def cold() -> float:
            shutil.rmtree(project.root / ".cache", ignore_errors=True)
            (project.root / ".cache/site").mkdir(parents=True)
            for fetched in ("runtime", "typefaces"):
                shutil.copy(ROOT / ".cache/site" / fetched, project.root / ".cache/site")
            return timed(project.build)

        first, files = cold(), project.files()
        slower = max(first, cold())
        same = project.files() == files
        again = median(timed(project.build) for _ in range(3))
        with project.serving() as wait_for:
            wait_for("Summary", "lessons/05-width/")
            edits = []
            for number in range(5):
                time.sleep(1.1)
                project.edit(
                    "docs/lessons/05-width.md", "## Summary", f"Edit {number}.\n\n## Summary"
                )
                edits.append(timed(wait_for, f"Edit {number}.", "lessons/05-width/"))
    rows = [
        ["What", "Measured"],
        ["Cold strict build, with Pyodide and the fonts fetched", f"{slower:.0f} s"],
        ["Second build, nothing changed", f"{again:.1f} s"],
        ["Prose edit to new page under mkdocs serve", f"{median(edits):.1f} s"],
        ["Two cold builds give the same bytes", "yes" if same else "no"],
    ]
    print(markdown(rows))

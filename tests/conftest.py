import os
from pathlib import Path

import pytest

from tests.projects import ROOT, Project


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of the whole site, from a strict build. `TEST_SITE` names one built before."""
    if built := os.getenv("TEST_SITE"):
        return Path(built)
    project = Project(ROOT)
    project.site = tmp_path_factory.mktemp("site")
    project.build()
    return project.site

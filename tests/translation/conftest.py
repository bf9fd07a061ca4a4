import pytest

from tests.translation.projects import Project


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "novel").write({"kagpy.toml": 'title = "Tale"\nlanguage = "en"\n'})

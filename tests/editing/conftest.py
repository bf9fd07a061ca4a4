import pytest

from tests.editing.projects import STORY, write


@pytest.fixture
def project(tmp_path):
    return write(tmp_path / "game", STORY)

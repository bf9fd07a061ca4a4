"""The Python examples in the docs run."""

import re
import runpy
import shutil
from pathlib import Path

import pytest

import kagpy

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize("page", ["python-api.md", "saves.md"])
def test_the_example_runs(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "samples" / "harbor", tmp_path / "samples" / "harbor")
    monkeypatch.chdir(tmp_path)
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)
    Path("example.py").write_text(example, "utf-8")
    Path("two.ks").write_text("One[p]Two[p]")
    given = {"kagpy": kagpy, "folder": tmp_path, "story": kagpy.compile_project("two.ks").story}
    runpy.run_path("example.py", given)
    assert any(tmp_path.glob("slot-1.kagpy")) or any(tmp_path.glob("game/**/story.json"))

import io

import pytest
from PIL import Image

from kagpy import compile_project
from kagpy.preview.plain import play_plain

# Nothing is ever played, but the compiler looks at how a sound file starts.
_OGG = b"OggS" + bytes(24) + b"\x01vorbis"


@pytest.fixture
def project(tmp_path):
    """Write a project of one script, with a few pictures and sounds for it to name."""

    def write(script, settings=""):
        for name in ("bgimage/room", "bgimage/road", "fgimage/aki", "fgimage/aki_sad"):
            (tmp_path / name).parent.mkdir(exist_ok=True)
            Image.new("RGB", (1, 1)).save(tmp_path / f"{name}.png")
        for name in ("bgm/theme", "sound/door"):
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / f"{name}.ogg").write_bytes(_OGG)
        (tmp_path / "first.ks").write_text(script, encoding="utf-8")
        (tmp_path / "kagpy.toml").write_text(settings, encoding="utf-8")
        return tmp_path

    return write


@pytest.fixture
def plain(project, capsys, monkeypatch):
    """Play a script with no terminal, check the exit status, and return the transcript."""

    def run(script, answers="", settings="", status=0):
        monkeypatch.setattr("sys.stdin", io.StringIO(answers))
        reached = play_plain(compile_project(project(script, settings)).story, 0)
        output = capsys.readouterr().out
        assert reached == status, output
        return output

    return run

import io
from contextlib import asynccontextmanager

import pytest
from PIL import Image

from kagpy import compile_project
from kagpy.preview.plain import play_plain
from tests.preview.reader import Reader, open_app

# Nothing is ever played, but the compiler looks at how a sound file starts.
_OGG = b"OggS" + bytes(24) + b"\x01vorbis"
_COLORS = {"bgimage/room": "blue", "bgimage/road": "lime", "fgimage/aki": "red"}
_COLORS["fgimage/aki_sad"] = "yellow"


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Where the user's saves go."""
    folder = tmp_path_factory.mktemp("home")
    for name in ("HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return folder


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def project(tmp_path):
    """Write a project of one script, with a few pictures and sounds for it to name."""

    def write(script, settings=""):
        for name, color in _COLORS.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            Image.new("RGB", (200, 400), color).save(tmp_path / f"{name}.png")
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


@pytest.fixture
def reading(project):
    """Play a script in the full-screen app. Its text appears at once, unless it sets a delay."""

    @asynccontextmanager
    async def run(script, settings="", size=(80, 24), graphics="off"):
        app = open_app(project("[delay speed=0]" + script, settings), graphics)
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            yield Reader(pilot)

    return run

"""An author at a shell, who has only the command line, an editor and Godot."""

from pathlib import Path

from click.testing import CliRunner

from kagpy.cli import main


def run_kagpy(*arguments, typed=""):
    return CliRunner().invoke(main, list(map(str, arguments)), typed, catch_exceptions=False)


def kagpy(*arguments, status=0, typed=""):
    """Return all that it prints."""
    result = run_kagpy(*arguments, typed=typed)
    assert result.exit_code == status, result.output
    return result.output


def edit(name, old, new):
    text = Path(name).read_text("utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new), "utf-8")


def append(name, text):
    with Path(name).open("a", encoding="utf-8") as file:
        file.write(text)


def move_home(monkeypatch, folder):
    """Where kagpy and Godot keep saves and settings."""
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "APPDATA"):
        monkeypatch.setenv(name, str(folder))

"""`kagpy run --watch`, with a real Godot."""

import shutil
from pathlib import Path

from kagpy import export_project
from kagpy.cli.live import LIVE_ARGUMENTS, live_exports
from kagpy.cli.watching import watch_story
from kagpy.godot.engine import run_headless

STORY = """[nowait]Opening words.[p]
You have [emb exp=f.coins] cions today.[p]
The last line of all: [emb exp=f.coins].[p]
"""


def test_the_running_game_follows_each_save(godot, project, tmp_path, capsys):
    """author.gd makes the edits. The export lies inside the project that is watched."""
    watcher, game = watch_story(project(STORY), None, ""), tmp_path / "game"
    export_project(watcher.compilation, game)
    shutil.copy(Path(__file__).with_name("author.gd"), game)
    (game / "override.cfg").write_text('[autoload]\nAuthor="*res://author.gd"\n')
    with live_exports(watcher, game, draft=False):
        arguments = [*LIVE_ARGUMENTS, "--", str(tmp_path / "first.ks")]
        output = run_headless(game, arguments, timeout=60, marker="every edit was seen")
    assert output.count("kagpy: Reloaded.") == 3
    assert "first.ks:3: " in capsys.readouterr().err
    assert not list(game.glob("story/.live*"))

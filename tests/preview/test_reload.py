"""Saving a file while the story plays."""

import threading

import pytest

from kagpy import KagpyError, State
from kagpy.cli.watching import watch_story
from kagpy.preview.desk import Desk
from kagpy.watching import BrokenEdit
from tests.preview.test_plain import CHOICE

STORY = """[eval exp="f.n=1"]The first line.[p]
[eval exp="f.n++"][bg storage=room time=0]The second line,[l]
and teh count is [emb exp=f.n].[p]
The last line.[p]
"""


class Author:
    def __init__(self, folder):
        self.script = folder / "first.ks"
        self.watcher = watch_story(folder, None, "")
        self.desk = Desk(self.watcher.compilation, 0)
        self.desk.restart()

    @property
    def text(self):
        return self.desk.game.stage.text()

    def click(self, times=1):
        for _ in range(times):
            self.desk.game.advance()

    def edit(self, old, new):
        assert old in self.script.read_text()
        self.script.write_text(self.script.read_text().replace(old, new))
        build = self.watcher.rebuild()
        return build if isinstance(build, BrokenEdit) else self.desk.reload(build)


@pytest.fixture
def author(project):
    def begin(script, clicks=0):
        author = Author(project(script))
        author.click(clicks)
        return author

    return begin


@pytest.mark.anyio
async def test_a_save_reloads_and_a_broken_one_leaves_the_old_story_playing(reading):
    async with reading(STORY) as reader:
        await reader.press("space", "space", then="teh count is 2.")
        reader.rewrite("teh", "the")
        await reader.see("and the count is 2.")
        reader.rewrite("The last", "[jump target=*nowhere]The final")
        await reader.see("first.ks:4: ")
        await reader.press("space", then="The last line.")
        assert "the old story goes on" in reader.text
        reader.rewrite("[jump target=*nowhere]", "")
        await reader.see("The final line.", gone="nowhere")


def test_an_edit_above_the_line_shows_too(author):
    writer = author(STORY, clicks=2)
    writer.edit("storage=room time=0]The second", "storage=road time=0]The 2nd")
    assert writer.text == "The 2nd line, and teh count is 2."
    assert writer.desk.game.stage.layer("fore/base")["items"][0]["storage"] == "bgimage/road.png"


def test_an_edited_variable_and_the_way_back_survive(author):
    writer = author(STORY, clicks=1)
    game = writer.desk.game
    game.edit(game.world.memory.scope("f"), "n", 7)
    writer.click()
    writer.edit("The first line.[p]", "A new opening.[p]\nThe first line![p]")
    assert writer.text.endswith("count is 7.")
    writer.desk.back()
    writer.desk.back()
    assert writer.text == "The first line!"


def test_a_loop_stays_on_its_lap_and_counts_nothing_twice(author):
    writer = author(
        '*a\n[eval exp="f.n++, sf.n++"]Lap [emb exp=f.n] of many.[p][jump target=*a]', 40
    )
    writer.edit("many", "many!")
    assert (writer.text, writer.desk.game.variable("sf.n")) == ("Lap 41 of many!.", 41)


def test_a_pick_is_kept_when_the_options_change_places(author):
    writer = author(CHOICE)
    writer.desk.game.choose(1)
    writer.edit("Which way?[r]", "Which way?[r][link target=*left]Up[endlink][r]")
    assert writer.text == "East."


def test_a_line_that_no_route_reaches_any_more_is_still_kept(author):
    writer = author(STORY, clicks=2)
    assert writer.edit("The first line.[p]", "The first line.[p][s]") == "Reloaded."
    assert writer.text.endswith("count is 2.")


@pytest.mark.parametrize(
    ("new", "shown"), [("Quite other words![p]", "Quite other words!"), ("", "count is 2.")]
)
def test_a_line_that_is_gone_gives_way_to_the_nearest(author, new, shown):
    writer = author(STORY, clicks=3)
    writer.edit("The last line.[p]", new)
    assert writer.text.endswith(shown) and writer.desk.game.state is State.MESSAGE_WAIT


def test_lines_added_after_the_end_can_be_played_at_once(author):
    writer = author(STORY, clicks=4)
    assert writer.desk.game.state is State.END
    writer.edit("The last line.[p]", "The last line.[p]\nOne more.[p]")
    writer.click()
    assert writer.text == "One more."


def test_only_new_errors_break_an_edit(author):
    writer = author(STORY + "[nonsense]")
    assert writer.edit("The first line.", "\nThe first line!") == "Reloaded."
    assert "[unknown-tag]" in writer.edit("[nonsense]", "[nonsense]\n[nonsense]").lines()[0]
    (writer.script.parent / "kagpy.toml").write_text("title = ")
    assert "kagpy.toml" in writer.watcher.rebuild().lines()[0]


def test_an_export_inside_the_project_and_an_editors_own_files_set_off_nothing(author, tmp_path):
    (tmp_path / "game/story").mkdir(parents=True)
    (tmp_path / "game/project.godot").touch()
    writer, stop = author(STORY), threading.Event()
    builds = writer.watcher.rebuilds(stop)
    writer.script.write_text("Saved before the watching began.[p]")
    assert next(builds).sources[0].lines[0].startswith("Saved")
    for name in ("game/story/room.png", ".first.ks", "first.ks~", "kagpy.ids"):
        (tmp_path / name).touch()
    threading.Timer(0.5, stop.set).start()
    assert not list(builds)


def test_sf_outlasts_a_restart_and_a_way_that_needs_it_is_not_recorded(author):
    writer = author('[if exp="sf.seen"]Again.[p][endif][eval exp="sf.seen=1"]Hello.[p]')
    writer.desk.restart()
    assert writer.text == "Again."
    with pytest.raises(KagpyError, match="lead elsewhere"):
        writer.desk.record()

"""What is heard in Godot, and how the lips move."""

import pytest

from kagpy import compile_project, export_project
from tests.godot.projects import ART, captions, drive, picture, run
from tests.voice.conftest import clip

CAST = """\
[chara_new name=ann jname=アン storage=ann][chara_face name=ann face=odd storage=bob]
[chara_mouth name=ann half=half open=open][chara_mouth name=ann face=odd open=odd]
[chara_show name=ann time=0]
#ann
"""
MOUTHS = {
    f"fgimage/{n}.png": picture((size, 1)) for size, n in enumerate(["half", "open", "odd"], 1)
}
GAME = """
func listen(player, events):
	var voice = player.screen.voice
	var is_heard = voice.clip and voice.player.playing
	events.append(voice.clip.get_file().get_slice("_", 0) if is_heard else "")

func in_brazil(player, _events):
	player.interpreter.set_locale("pt_BR")

func volume(player, events):
	events.append(snappedf(player.screen.voice.player.volume_linear, 0.01))

func turn_down(player, _events):
	player.find_children("voice_volume_*", "HSlider", true, false)[0].value = 0.25

func lips(player, events):
	var seen = {}
	for frame in 20:
		await player.get_tree().process_frame
		for view in player.screen.stage_view.layers["fore/0"].items.values():
			seen[["shut", "half", "open", "odd"][view.mouth.get_width() if view.mouth else 0]] = 1
	seen.sort()
	events.append(" ".join(seen.keys()))
"""
LISTEN, LIPS = run("listen"), run("lips")
THREE = clip((3, 1))


@pytest.fixture
def hear(godot, project):
    """Return the sight after each step. `clips` has each name's words and content."""

    def hear(script, clips, *steps):
        project.write(ART | MOUTHS | {"first.ks": CAST + script})
        for name, (words, content) in clips.items():
            project.drop(words, content, name + "_{}.wav")
        game = project.root.parent / "game"
        export_project(compile_project(project.root), game)
        (game / "game.gd").write_text(GAME)
        return drive(game, *steps)

    return hear


def wait(seconds):
    return ["wait", seconds]


def test_a_line_is_heard_until_its_click_and_again_after_a_rollback(hear):
    script = "One,[wait time=1000] two.[p]Three.[p]Four.[playse storage=bell]Five.[p]"
    clips = {"a": ("One", clip((2, 1))), "b": ("Four", clip((1, 1))), "c": ("Five", THREE)}
    back = ["call", "rollback"]
    steps = [LISTEN, wait(1.5), LISTEN, wait(0.6), LISTEN, "click", wait(0.5), LISTEN, back, LISTEN]
    steps += ["click", LISTEN, wait(0.5), "click", LISTEN, wait(1), LISTEN]
    assert hear(script, clips, *steps)[-1]["events"] == ["a", "a", "", "", "a", "", "b", "c"]


def test_a_load_speaks_its_own_line_and_none_that_came_after(hear):
    script = "One.[p][wait time=300]Two.[wait time=5000][p]"
    steps = [wait(0.3), ["call", "save_game", ["one"]], "click", wait(0.6), LISTEN]
    steps += [["call", "load_game", ["one"]], LISTEN, "click", LISTEN, wait(0.4), LISTEN]
    sights = hear(script, {"a": ("One", THREE), "b": ("Two", THREE)}, *steps)
    assert sights[-1]["events"] == ["b", "a", "", "b"]


def test_auto_mode_waits_for_the_clip_and_skipping_is_silent(hear):
    clips = {"a": ("One", THREE), "b": ("Three", THREE)}
    steps = [["key", "A"], wait(3), wait(1.5), ["key", "A"], ["hold", "Ctrl", True], LISTEN]
    sights = hear("One.[p]Two.[p]Three.[p]" + "More.[p]" * 50, clips, *steps)
    assert [sight["text"] for sight in sights[1:3]] == ["One.", "Two."]
    assert sights[-1]["events"] == [""]


def test_the_backlog_replays_at_the_characters_own_volume(hear):
    replay = [["call", "perform", ["backlog"]], ["press", "Play voice"]]
    steps = [wait(1), "click", wait(1), LISTEN, ["call", "perform", ["settings"]], run("turn_down")]
    sights = hear("One.[p]Two.[p]", {"a": ("One", THREE)}, *steps, *replay, LISTEN, run("volume"))
    assert "アン" in sights[4]["labels"]
    assert captions(sights[-1]).count("Play voice") == 1
    assert sights[-1]["events"] == ["", "a", 0.25]


def test_the_exact_locale_comes_first_then_its_language_then_the_default(hear):
    clips = {"a": ("One", THREE), "pt/b": ("One", THREE), "pt-br/c": ("One", THREE)}
    clips |= {
        "d": ("Two", THREE),
        "pt/e": ("Two", THREE),
        "f": ("Six", THREE),
        "en/g": ("Six", THREE),
    }
    onward = [LISTEN, wait(0.3), "click"]
    steps = [LISTEN, wait(0.3), "click", run("in_brazil"), wait(0.3)]
    steps += [["call", "rollback"], *onward, *onward, LISTEN]
    sights = hear("One.[p]Two.[p]Six.[p]", clips, *steps)
    assert sights[-1]["events"] == ["a", "c", "e", "f"]


def test_lips_follow_the_clips_loudness_or_else_the_typing(hear):
    script = f"One.[p]{'Typed. ' * 6}[p]\n#ann:odd\n{'Again. ' * 6}[p]\n#\n{'Told. ' * 6}[p]"
    clips = {"a": ("One", clip((0.7, 0.5), (0.7, 0), (0.7, 0.15)))}
    steps = [LIPS, wait(0.35), LIPS, wait(0.25), LIPS, wait(1), "click", LIPS, wait(1.5), LIPS]
    steps += ["click", LIPS, wait(1.5), "click", LIPS]
    assert hear(script, clips, *steps)[-1]["events"] == [
        "open", "shut", "half", "half open shut", "shut", "odd shut", "shut",
    ]  # fmt: skip

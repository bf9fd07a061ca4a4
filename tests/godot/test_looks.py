"""Restyling: themes, scenes, skins, speech bubbles, views, translation and speech."""

import io

import pytest
from PIL import Image, ImageDraw

from tests.godot.projects import build, captions, drive, run, write_files

CHOICE = "[glink text=Go target=*go][s]\n*go\n[nowait]Gone[p]"
TITLE = """[gd_scene format=3]
[node name="MyTitle" type="VBoxContainer"]
[node name="Continue" type="Button" parent="."]
text = "Onward"
[node name="NewGame" type="Button" parent="."]
text = "Begin"
"""
GAME = """extends RefCounted

class View extends Node:
	var frame := {}
	func show_frame(given): frame = given

func theme(player, events):
	var theme := Theme.new()
	theme.set_font_size("font_size", "KagTitleButton", 70)
	theme.set_font_size("font_size", "KagChoice", 70)
	player.get_parent().theme = theme

func own_title(player, events):
	player.menu_scenes["title"] = load("res://title.tscn")
	player.perform("title")

func skin(player, events):
	player.window_skin = ImageTexture.create_from_image(Image.load_from_file(_path("skin.9.png")))
	var style = player.screen.kit.window_skin
	for side in 4 if style else 0:
		events.append([style.get_texture_margin(side), style.get_content_margin(side)])

func bubble(player, events):
	player.place_window = func(frame): return Vector2(frame["shown_text"].length(), 50)

func where(player, events):
	var window = player.screen.stage_view.window(player.interpreter.stage.window)
	events.append([window.frame_rect().position.x, window.frame_rect().position.y])

func own_view(player, events):
	player.view = View.new()
	player.add_child(player.view)

func frame(player, events):
	events.append([player.view.frame["speaker"], player.view.frame["choices"]])

func usual_view(player, events):
	player.view = null

func translate(player, events):
	var french := Translation.new()
	french.locale = "fr"
	french.add_message("Slot {number}", "Case {number}", "kagpy")
	french.add_message("Go", "Aller")
	french.add_message("Begin", "Commencer")
	TranslationServer.add_translation(french)
	TranslationServer.set_locale("fr")

func own_words(player, events):
	events.append(player.find_child("NewGame", true, false).atr("Begin"))

func link_light(player, events):
	var button = player.screen.options.buttons.values()[0][0]
	events.append(button.get_theme_stylebox("focus").border_color.to_html(false))

func speak(player, events):
	player.speech.voice = events.append
	player.settings.change("speech", true)

func quieten(player, events):
	player.settings.change("music_volume", 0.25)
	var bus := AudioServer.get_bus_index("KagMusic")
	events.append(roundi(AudioServer.get_bus_volume_linear(bus) * 100))

func _path(name): return ProjectSettings.globalize_path("res://" + name)
"""


def nine_patch(marks):
    image, data = Image.new("RGBA", (42, 32)), io.BytesIO()
    draw = ImageDraw.Draw(image)
    draw.rectangle((1, 1, 40, 30), "white")
    for line in marks:
        draw.line(line, "black")
    image.save(data, "png")
    return data.getvalue()


@pytest.fixture
def restyle(godot, tmp_path):
    def restyle(script, *steps, files=None):
        build(tmp_path, script)
        write_files(tmp_path / "game", {"game.gd": GAME, "title.tscn": TITLE} | (files or {}))
        return drive(tmp_path / "game", *steps)

    return restyle


def test_an_ancestors_theme_dresses_menus_and_choices(restyle):
    plain, title, choice = restyle(CHOICE, ["boot", {}], run("theme"), ["press", "New game"])
    assert plain["buttons"][0]["box"][3] < 70 < title["buttons"][0]["box"][3]
    assert next(b for b in choice["buttons"] if b["text"] == "Go")["box"][3] > 90


def test_a_scene_with_no_script_is_a_title_screen_that_godot_translates(restyle):
    steps = [["press", "New game"], run("own_title"), ["press", "Leave"], run("translate")]
    steps += [run("own_words"), ["press", "Begin"]]
    *_, title, begun = restyle("[nowait]One[p]", ["boot", {}], *steps)
    assert (captions(title), begun["text"]) == (["Onward", "Begin"], "One")
    assert title["events"] == ["Commencer"]


def test_a_link_lights_up_in_its_colour(restyle):
    script = "[nowait][link target=*go color=0x00ff80]Go[endlink][s]\n*go"
    assert restyle(script, run("link_light"))[0]["events"] == ["00ff80"]


def test_a_nine_patch_is_read_by_its_marks_and_keeps_the_line(restyle):
    marks = [(11, 0, 28, 0), (0, 6, 0, 24), (3, 31, 36, 31)]
    (sight,) = restyle("[nowait]One[p]", run("skin"), files={"skin.9.png": nine_patch(marks)})
    assert (sight["events"], sight["text"]) == ([[10, 2], [5, 5], [12, 4], [6, 6]], "One")


def test_a_skin_with_no_marks_is_reported(restyle):
    (sight,) = restyle("[nowait]One[p]", run("skin"), files={"skin.9.png": nine_patch([])})
    assert (sight["events"], sight["text"]) == (["bad-asset"], "One")


def test_a_hook_moves_the_window_from_frame_to_frame(restyle):
    steps = [run("bubble"), run("where"), "click", run("where")]
    *_, last = restyle("[nowait]One[p]Seven[p]", *steps)
    assert last["events"] == [[3, 50], [5, 50]]


def test_a_view_of_the_games_own_takes_over_in_the_middle_of_a_line(restyle):
    script = "#Ann\n[delay speed=100]A slow line.\n" + CHOICE
    steps = [run("own_view"), ["wait", 2], run("frame"), ["call", "choose", [0]], run("usual_view")]
    before, changed, _, offered, _, back = restyle(script, ["wait", 0.4], *steps)
    assert 3 < len(before["text"]) <= len(changed["text"]) < len("A slow line.")
    assert (offered["events"], offered["buttons"]) == ([["Ann", ["Go"]]], [])
    assert back["text"].endswith("Gone") and back["mark"] == "page"


def test_menus_follow_a_translation_and_the_story_does_not(restyle):
    _, menu = restyle(CHOICE, run("translate"), ["key", "Escape"])
    assert "Case 1" in menu["labels"] and "Go" in captions(menu)


def test_a_volume_reaches_its_bus(restyle):
    assert restyle("One[p]", run("quieten"))[0]["events"] == [25]


def test_lines_choices_and_menus_are_spoken(restyle):
    script = "[nowait]One[p]\n#Ann\nTwo[p][glink text=Stay target=*go]" + CHOICE
    *_, last = restyle(script, run("speak"), "click", "click", ["key", "Down"], ["key", "Escape"])
    assert last["events"] == ["Ann: Two", "Stay. Go", "Go", "Slot 1. Empty"]

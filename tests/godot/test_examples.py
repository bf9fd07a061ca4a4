"""The manual's GDScript, as it is printed, each piece in a scene that has what it names."""

import shlex
import shutil
import subprocess

import pytest

from kagpy import compile_project
from kagpy.godot.export import export_story
from kagpy.localization import add_translations
from tests.godot.projects import SAMPLES, build, drive, run, write_files
from tests.godot.staging import watch
from tests.manual import example

pytestmark = pytest.mark.usefixtures("godot")

SCENE = """[gd_scene format=3]
[ext_resource type="PackedScene" path="res://story/story.tscn" id="1"]
[ext_resource type="Script" path="res://example.gd" id="2"]
[ext_resource type="Script" path="res://shop.gd" id="3"]
[node name="Main" type="Control"]
script = ExtResource("2")
[node name="Story" parent="." instance=ExtResource("1")]
[node name="Bubble" type="Label" parent="."]
[node name="Shop" type="Node2D" parent="."]
visible = false
script = ExtResource("3")
"""
GAME = """extends RefCounted
func talk(player, events): player.owner.talk()
func buy(player, events): player.get_node("../Shop").closed.emit(true)
func look(player, events):
	var main = player.owner
	events.append([main.get_node("Bubble").text, main.get_node("Shop").visible, player.visible])
func where(player, events):
	var window = player.screen.stage_view.window(player.interpreter.stage.window)
	events.append([window.frame_rect().position.x, window.frame_rect().position.y])
"""
SPEAKER = """[chara_new name=ann storage=ann][chara_show name=ann left=100 top=400 time=0]
#ann
[nowait]Hello[p]"""


def in_scene(folder, code, script, *steps, settings=""):
    build(folder, script, settings)
    files = {"main.tscn": SCENE, "example.gd": code, "game.gd": GAME}
    write_files(folder / "game", files | {"shop.gd": "extends Node2D\nsignal closed(bought)"})
    return drive(folder / "game", *steps)


def test_the_window_follows_the_speaker(tmp_path):
    (sight,) = in_scene(tmp_path, example("follow"), SPEAKER, run("where"))
    assert sight["events"] == [[100, 200]]


def test_a_label_of_the_games_shows_the_line(tmp_path):
    _, sight = in_scene(tmp_path, example("bubble"), SPEAKER, ["wait", 0], run("look"))
    assert (sight["events"][0][0], sight["mark"]) == ("Hello", "")


def test_the_games_shop_answers_a_tag(tmp_path):
    script = '[s]\n*baker\n[nowait][shop left=*end]You had [emb exp="f.coins"][p]\n*end'
    steps = ["boot", {"autoplay": False}], run("talk"), run("look"), run("buy"), ["key", "Enter"]
    settings = '[commands.shop]\noutcomes = ["bought", "left"]'
    shop = example("shop")
    *_, bought, _, last = in_scene(tmp_path, shop, script, *steps, run("look"), settings=settings)
    assert bought["text"] == "You had 10"
    assert last["events"] == [["", True, True], "finished", ["", True, False]]


def test_a_handler_on_main_outlasts_another_export(tmp_path):
    settings = '[commands.dice]\noutcomes = ["even", "odd"]\ninputs = { sides = "integer" }'
    build(tmp_path, "[s]", settings)
    scene = (tmp_path / "game/main.tscn").read_text("utf-8")
    attached = '[ext_resource type="Script" path="res://main.gd" id="2"]\n[node name="Main"'
    scene = scene.replace('[node name="Main"', attached)
    scene = scene.replace("layout_mode = 3", 'script = ExtResource("2")')
    write_files(tmp_path / "game", {"main.tscn": scene, "main.gd": example("dice")})
    build(tmp_path, "[nowait][dice sides=1 odd=*odd]Even[s]\n*odd\nOdd[p]", settings)
    assert drive(tmp_path / "game", ["wait", 0])[0]["text"] == "Odd"


def test_a_game_changes_the_language(tmp_path):
    showcase = compile_project(SAMPLES / "showcase")
    add_translations(showcase)
    export_story(showcase.story, showcase.root, tmp_path / "game")
    change = "func change(player, _events): " + example("language")
    write_files(tmp_path, {"game/game.gd": change})
    english, japanese = drive(tmp_path / "game", ["boot", {}], run("change"))
    assert (english["labels"], japanese["labels"]) == (["First Snow"], ["初雪"])


def test_the_pulse_plugin_keeps_its_age(tmp_path):
    files = {"kagpy_plugins/mygame/pulse.gd": example("pulse")}
    script = "[start_plugin id=mygame:pulse rate=2][p]"
    (sight,) = watch(tmp_path, script, ["watch", 100], game_files=files)
    assert round(sight["screen"]["plugin/mygame:pulse"]["state"]["age"], 2) == 0.1


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="it needs ffmpeg")
def test_a_converted_video_plays(tmp_path):
    (tmp_path / "source/video").mkdir(parents=True)
    record = "ffmpeg -f lavfi -i testsrc=duration=1:size=64x48 -f lavfi -i sine=d=1 opening.mp4"
    for command in (record, example("theora")):
        subprocess.run(
            shlex.split(command), cwd=tmp_path / "source", check=True, capture_output=True
        )
    playing, ended = watch(tmp_path, "[movie storage=opening]Over[p]", 500, 700)
    assert (playing["video"]["front"], playing["text"], ended["text"]) == (True, "", "Over")

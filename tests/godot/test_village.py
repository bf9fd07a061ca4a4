"""The sample in which another game uses the player for its conversations."""

import shutil

from kagpy.godot.engine import run_headless
from tests.godot.projects import SAMPLES, export

WALK = """extends SceneTree

var village: Node = load("res://village.tscn").instantiate()


func _initialize() -> void:
	root.add_child(village)
	await process_frame
	await hold(KEY_LEFT, 45)
	await say_next()
	await hold(KEY_LEFT, 30)
	print("walked while talking: ", village.get_node("People/Hero").position.x < 400)
	for key in [KEY_ENTER, KEY_UP, KEY_UP]:
		await hold(key, 2)
	await say_next()
	await hold(KEY_ENTER, 2)
	await hold(KEY_RIGHT, 100)
	await hold(KEY_DOWN, 15)
	await say_next()
	print("done: ", village.coins, " ", village.bag)
	quit()


func say_next() -> void:
	await hold(KEY_ENTER, 180)
	print("said: ", village.get_node("Overlay/Story").shown_text())


func hold(key: Key, frames: int) -> void:
	for is_down in [true, false]:
		var event := InputEventKey.new()
		event.keycode = key
		event.pressed = is_down
		Input.parse_input_event(event)
		for frame in frames:
			await process_frame
"""


def test_the_hero_walks_to_the_baker_buys_a_pie_and_the_fisher_notices(godot, tmp_path):
    game = shutil.copytree(SAMPLES / "village/game", tmp_path / "game")
    export(SAMPLES / "village/story", game)
    (game / "walk.gd").write_text(WALK)
    output = run_headless(game, ["--fixed-fps", "60", "-s", "walk.gd"], timeout=60, marker="done")
    assert output.splitlines()[-5:] == [
        "said: Fresh from the oven! You have 10 coins, I see.",
        "walked while talking: false",
        "said: One pie. That leaves you 4.",
        "said: Is that a pie? You are the first thing to bite all day.",
        'done: 4 ["pie"]',
    ]

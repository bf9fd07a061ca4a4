"""Only a game's own handlers are found, and a listener may answer a command at once."""

import pytest

from kagpy import Interpreter, KagpyError
from tests.twins.stories import Builder, run_probe

SHOP = {"left": {}, "bought": {"price": "integer"}, "robbed": {}}
GAME = """
class Game extends Node:
	var heard = []
	var player
	func _ring(attrs): heard.append(attrs)
	func _buy(_attrs): player.resolve("bought", {"price": 3})
	func _process(delta): heard.append(delta)
	func _input(event): heard.append(event)
	func _ready(): heard.append("ready")
	func _wait(attrs): heard.append(attrs)
	func _count(number: int): heard.append(number)

func probe(path):
	var game = Game.new()
	game.player = Interpreter.new(opened(path))
	game.player.on_problem.connect(func(problem): game.heard.append(problem["message"]))
	var finder = load("addons/kagpy/ui/handlers.gd")
	var handlers = finder.handlers_of(game, game.player.world.story.commands)
	game.player.on_tag.connect(func(name, attrs): if name in handlers: handlers[name].call(attrs))
	game.player.start()
	var state = Interpreter.State.find_key(game.player.state)
	var found = [state, game.player.stage.text(), game.player.variable("f.price"), game.heard]
	game.free()
	return found
"""


def asking(name, category="custom"):
    """A story that runs one command, and then says which outcome it had."""
    builder = Builder()
    builder.command(name, {"time": 5}, category=category, outcomes=SHOP)
    for outcome, way in builder.story.nodes["0.0.0"]["outcomes"].items():
        way["continuation"] = builder.way(0)
        builder.say(outcome)
    return builder.finish()


def test_handlers_answer_and_only_handlers_are_reached(godot, tmp_path):
    pending = ["COMMAND_WAIT", "", None, []]
    expected = {
        "ring": [*pending[:3], [{"time": 5}]],
        "buy": ["MESSAGE_WAIT", "bought", 3, []],
    } | dict.fromkeys(["absent", "process", "input", "ready", "init", "count"], pending)
    stories = [*map(asking, expected), asking("wait", "kagpy"), asking("init", "kagpy")]
    *found, wait, init = run_probe(tmp_path, GAME, stories)
    assert dict(zip(expected, found, strict=True)) == expected
    assert wait == ["TIME_WAIT", "", None, []]
    assert init == ["END", "", None, ["unknown command `init`"]]


def test_a_wrong_answer_gives_a_message_and_leaves_the_command_pending(godot, tmp_path):
    source = """
func probe(path):
	var player = Interpreter.new(opened(path))
	player.start()
	return [
		player.choose(0),
		player.resolve("bought"),
		player.resolve("bought", {"price": 1 << 40}),
		player.resolve("bought", {"price": 2}),
		player.resolve("left"),
		player.set_variable("g.price", 1),
		[player.stage.text(), player.variable("f.price")],
	]
"""
    needs_price = "the outcome `bought` needs a result `price` of type integer"
    assert run_probe(tmp_path, source, [asking("shop")])[0] == [
        "there is no option 0: 0 are on offer",
        needs_price,
        needs_price,
        "",
        "no game command is waiting",
        "unknown kind of variable `g`",
        ["bought", 2],
    ]


def test_a_name_with_no_scope_is_refused_in_python():
    player = Interpreter(asking("shop"))
    with pytest.raises(KagpyError, match="unknown kind of variable `coins`"):
        player.variable("coins")

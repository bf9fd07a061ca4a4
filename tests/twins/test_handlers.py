"""A Godot game answers the story's commands as a Python one does."""

from tests.twins.stories import Builder, run_probe

SHOP = {"left": {}, "bought": {"price": "integer"}, "robbed": {}}
GAME = """
class Game extends Node:
	var heard = []
	var player
	func _ring(attrs): heard.append(attrs)
	func _knock(_attrs): return Interpreter.CONTINUE
	func _rob(_attrs): return "robbed"
	func _buy(_attrs): player.resolve("bought", {"price": 3})
	func _later(_attrs): return Interpreter.YIELD
	func _muddle(_attrs): return "fled"
	func _process(delta): heard.append(delta)
	func _input(event): heard.append(event)
	func _ready(): heard.append("ready")
	func _wait(attrs): heard.append(attrs)
	func _count(number: int): heard.append(number)

func probe(path):
	var game = Game.new()
	game.player = Interpreter.new(opened(path))
	game.player.on_problem.connect(func(problem): game.heard.append(problem["message"]))
	game.player.add_handlers(game)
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
        "ring": ["MESSAGE_WAIT", "left", None, [{"time": 5}]],
        "knock": ["MESSAGE_WAIT", "left", None, []],
        "rob": ["MESSAGE_WAIT", "robbed", None, []],
        "buy": ["MESSAGE_WAIT", "bought", 3, []],
        "muddle": [*pending[:3], ["`muddle` has no outcome `fled`; it has left, bought, robbed"]],
    } | dict.fromkeys(["later", "absent", "process", "input", "ready", "init", "count"], pending)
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

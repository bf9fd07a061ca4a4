extends SceneTree
## The twin of `SAVER` in test_kills.py.

const Session := preload("res://addons/kagpy/runtime/session.gd")
const Slots := preload("res://addons/kagpy/runtime/slots.gd")


func _initialize() -> void:
	var story := Session.Story.new()
	story.open("res://story.json")
	var session := Session.new(story)
	var slots := Slots.new(session, "res://saves")
	if not slots.load_game(1):
		session.start()
	while slots.save_game(1):
		printerr("saved ", session.variable("f.n"))
		session.advance()
	quit(1)

## The twin of driver.py's `Game`. A step is a dotted name, and the arguments to call it with.

const Pace := preload("res://addons/kagpy/runtime/pace.gd")
const Session := preload("res://addons/kagpy/runtime/session.gd")
const Slots := preload("res://addons/kagpy/runtime/slots.gd")

var session: Session
var slots: Slots
var pace: Pace
var heard := []


func _init(story: Session.Story, folder: String) -> void:
	session = Session.new(story, 7)
	slots = Slots.new(session, folder)
	slots.autosave_every = 0
	pace = Pace.new(session)
	session.on_tag.connect(_hear.unbind(1))
	session.on_problem.connect(_hear)
	session.backlog.on_entry.connect(_hear)


func text() -> String:
	return session.stage.text()


func state() -> String:
	return Session.name_of(session.state)


func jump_back(index: int) -> bool:
	return session.jump_back(session.backlog.entries()[index])


func press(index: int) -> void:
	session.press(session.stage.options[index])


func run(step: Array) -> Variant:
	var holder: Object = self
	var names := str(step[0]).split(".")
	for name in names.slice(0, -1):
		holder = holder.get(name)
	if holder.has_method(names[-1]):
		return holder.callv(names[-1], step.slice(1))
	if step.size() > 1:
		holder.set(names[-1], step[1])
	return holder.get(names[-1])


func _hear(event: Variant) -> void:
	heard.append(event)

extends SceneTree
## With `skip`, skips through story.json and reports the memory in use. Else times saves and rollbacks.

const Pace := preload("res://addons/kagpy/runtime/pace.gd")
const Session := preload("res://addons/kagpy/runtime/session.gd")
const Slots := preload("res://addons/kagpy/runtime/slots.gd")

const TURNS := 101


func _initialize() -> void:
	quit()
	var story := Session.Story.new()
	story.open("res://story.json")
	var session := Session.new(story)
	session.on_problem.connect(func(problem: Dictionary) -> void: push_error(problem))
	var slots := Slots.new(session, "user://saves")
	session.start()
	var figures := _skip(session) if OS.get_cmdline_user_args() else _time(session, slots)
	print("figures: ", JSON.stringify(figures))


func _time(session: Session, slots: Slots) -> Dictionary:
	slots.autosave_every = 0
	var jobs := {"save": slots.save_game.bind(1), "rollback": session.rollback}
	jobs["load"] = slots.load_game.bind(1)
	var figures := {}
	for name: String in jobs:
		var times := []
		for turn in TURNS:
			session.advance()
			session.advance()
			var started := Time.get_ticks_usec()
			if not jobs[name].call():
				push_error(name, " failed: ", slots.last_error)
			times.append((Time.get_ticks_usec() - started) / 1e6)
		times.sort()
		figures[name] = times[TURNS >> 1]
	return figures


func _skip(session: Session) -> Dictionary:
	var pace := Pace.new(session)
	var memory := []
	while session.state != Session.State.END:
		if session.state == Session.State.CHOICE_WAIT:
			session.choose(0)
			memory.append(OS.get_static_memory_usage() / float(1 << 20))
		pace.skip = "all"
		pace.update(1.0 / 60)
	var tenth := ceili(memory.size() / 10.0)
	return {"early": memory.slice(0, tenth).max(), "late": memory.slice(-tenth).max()}

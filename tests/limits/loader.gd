## Has the player load numbered saves, or read a story through.

const Player := preload("res://addons/kagpy/player.gd")


func load_each(player: Player, _events: Array) -> void:
	var number := 0
	while FileAccess.file_exists("res://%d.save" % number):
		player.resume(FileAccess.get_file_as_bytes("res://%d.save" % number))
		for frame in 6:
			await player.get_tree().process_frame
			player.advance()
		number += 1


## Lets each stop of the story be drawn, and goes on whatever it waits for.
func read_through(player: Player, _events: Array) -> void:
	for stop in 120:
		await player.get_tree().process_frame
		await player.get_tree().process_frame
		if player.is_playing():
			player.interpreter.skip_wait()
			player.advance()

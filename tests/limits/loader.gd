## Loads each numbered save into the player, and lets it be drawn and read on.

const Player := preload("res://addons/kagpy/player.gd")


func load_each(player: Player, _events: Array) -> void:
	var number := 0
	while FileAccess.file_exists("res://%d.save" % number):
		player.resume(FileAccess.get_file_as_bytes("res://%d.save" % number))
		for frame in 6:
			await player.get_tree().process_frame
			player.advance()
		number += 1

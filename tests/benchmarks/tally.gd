## Counts and hashes the lines that are shown, without keeping them, and prints the figures.

var _hasher := HashingContext.new()
var _lines := 0
var _started := Time.get_ticks_usec()


func _init() -> void:
	_hasher.start(HashingContext.HASH_SHA256)


func add(speaker: String, text: String) -> void:
	_hasher.update((speaker + ":" + text + "\n").to_utf8_buffer())
	_lines += 1


func report() -> void:
	var figures := {"to_end": (Time.get_ticks_usec() - _started) / 1e6, "lines": _lines}
	figures["to_first_line"] = _started / 1e6
	print("figures: ", JSON.stringify(figures.merged({"digest": _hasher.finish().hex_encode()})))

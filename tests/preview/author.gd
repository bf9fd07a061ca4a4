extends Node
## Edits the script of the game that it runs in, as its author would, and waits to see each edit.

const Player := preload("res://addons/kagpy/player.gd")

var _player: Player


func _ready() -> void:
	await get_tree().create_timer(0.2).timeout
	_player = get_tree().current_scene.get_node("Story")
	var on_title := _player.interpreter
	_edit("Opening", "Fresh opening")
	await _until(func() -> bool: return _player.interpreter != on_title)
	_player.perform("new_game")
	await _see("Fresh opening words.")
	_player.set_variable("f.coins", 7)
	_player.advance()
	await _see("You have 7 cions today.")

	_edit("cions", "coins")
	await _see("You have 7 coins today.")

	_edit("The last", "[jump target=*nowhere]The last")
	await _until(func() -> bool: return "first.ks:3" in _banner().text and _banner().visible)
	_edit("[jump target=*nowhere]", "")
	await _until(func() -> bool: return not _banner().visible)

	_edit("You have [emb exp=f.coins] coins today.[p]\nThe last line", "The last line!")
	await _until(func() -> bool: return "no longer has" in _banner().text)
	_player.advance()
	await _see("The last line! of all: 7.")
	await _until(func() -> bool: return not _banner().visible)
	print("every edit was seen")
	get_tree().quit()


func _edit(old: String, new: String) -> void:
	var path := OS.get_cmdline_user_args()[0]
	var text := FileAccess.get_file_as_string(path).replace(old, new)
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func _banner() -> Label:
	for node in get_tree().root.get_children():
		if node is CanvasLayer:
			return node.get_child(0)
	return null


func _see(text: String) -> void:
	await _until(func() -> bool: return _player.shown_text() == text)
	print("saw: ", text)


func _until(condition: Callable) -> void:
	while not condition.call():
		await get_tree().create_timer(0.02).timeout

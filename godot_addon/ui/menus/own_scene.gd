extends MarginContainer
## Holds a scene of the author's in place of a ready screen. A button that is named after an
## action, such as `NewGame`, does it, so the scene needs no script.

const Captions := preload("captions.gd")
const Context := preload("context.gd")


func _init(context: Context, scene: PackedScene) -> void:
	mouse_filter = MOUSE_FILTER_STOP
	auto_translate_mode = AUTO_TRANSLATE_MODE_ALWAYS  # The player turns it off for its own text.
	var root := scene.instantiate()
	if "player" in root:
		root.set("player", context.player)
	add_child(root)
	for button: BaseButton in find_children("", "BaseButton", true, false):
		var action := str(button.name).to_snake_case()
		if action in Captions.all():
			button.pressed.connect(context.perform.bind(action))
			button.disabled = button.disabled or not context.allows.call(action)

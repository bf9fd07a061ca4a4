## Finds a game's handlers, and never a method that the engine means to call.

# A release build cannot list a class's virtual methods, so those that take one argument are here.
const _VIRTUALS := (
	"init notification get set validate_property property_can_revert property_get_revert"
	+ " iter_init iter_next iter_get process physics_process input shortcut_input unhandled_input"
	+ " unhandled_key_input gui_input has_point get_tooltip make_custom_tooltip get_drag_data"
	+ " toggled value_changed integrate_forces"
)


## For each declared game command with a method `_name(attrs)` in the game's script, its Callable.
static func handlers_of(game: Object, commands: Dictionary) -> Dictionary:
	var handlers := {}
	var source: Script = game.get_script()
	var taken := Array(_VIRTUALS.split(" "))
	for method in ClassDB.class_get_method_list(game.get_class()):
		taken.append(
			str(method["name"]).trim_prefix("_") if method["flags"] & METHOD_FLAG_VIRTUAL else ""
		)
	var methods := []
	for method: Dictionary in source.get_script_method_list() if source else []:
		if _takes_attrs(method):
			methods.append(str(method["name"]))
	for command: Dictionary in commands.values():
		var name: String = command["key"]
		if command["category"] == "custom" and name not in taken and "_" + name in methods:
			handlers[name] = Callable(game, "_" + name)
	return handlers


static func _takes_attrs(method: Dictionary) -> bool:
	var parameters: Array = method["args"]
	if not parameters or parameters.size() - len(method["default_args"]) > 1:
		return false
	return parameters[0]["type"] in [TYPE_NIL, TYPE_DICTIONARY]

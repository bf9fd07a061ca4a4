## The primitive tags. The compiler lowers every other tag to these.

const World := preload("../world.gd")

const GROUPS: Array[GDScript] = [
	preload("message.gd"),
	preload("options.gd"),
	preload("layers.gd"),
	preload("motion.gd"),
	preload("characters.gd"),
	preload("audio.gd"),
	preload("video.gd"),
	preload("plugins.gd"),
	preload("flow.gd"),
]

## The Callable for each tag's name.
var handlers := {}

# A Callable does not keep its object alive.
var _groups: Array[Object] = []


func _init(world: World) -> void:
	for kind in GROUPS:
		_groups.append(kind.new(world))
		for name: String in kind.get_script_constant_map()["TAGS"]:
			handlers[name] = Callable(_groups[-1], "_" + name)

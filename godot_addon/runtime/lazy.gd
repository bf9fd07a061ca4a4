## Compiling its scripts is nearly all that the runtime costs at start-up. Those that a story may
## never need come through here, when it does.

const Slot := preload("slot.gd")


static func script(name: String) -> GDScript:
	var neighbour: GDScript = Slot
	return load(neighbour.resource_path.get_base_dir().path_join(name))

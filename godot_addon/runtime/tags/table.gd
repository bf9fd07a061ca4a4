## The primitive tags. The compiler lowers every other tag to these.

const Lazy := preload("../lazy.gd")
const World := preload("../world.gd")

## The commonest first: each is loaded only if those before it lack a tag that runs.
const GROUPS: Array[String] = [
	"layers",
	"message",
	"audio",
	"options",
	"characters",
	"flow",
	"motion",
	"video",
	"plugins",
	"tones"
]

var _world: World
var _handlers := {}
# A Callable does not keep its object alive.
var _groups: Array[Object] = []


func _init(world: World) -> void:
	_world = world


## It is not valid if there is no such tag.
func handler(name: String) -> Callable:
	while name not in _handlers and _groups.size() < GROUPS.size():
		var kind := Lazy.script("tags/%s.gd" % GROUPS[_groups.size()])
		_groups.append(kind.new(_world))
		for tag: String in kind.get_script_constant_map()["TAGS"]:
			_handlers[tag] = Callable(_groups[-1], "_" + tag)
	return _handlers.get(name, Callable())

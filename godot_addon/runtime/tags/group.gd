## A group of handlers. `_name` is the tag `name`, and returns true to wait on the clock.
##
## Only the names in a group's `TAGS` can be reached from a story.

const Clock := preload("../clock.gd")
const Slot := preload("../slot.gd")
const Stage := preload("../stage.gd")
const Values := preload("../values.gd")
const World := preload("../world.gd")

## The attributes that say where and how a tag acts, and are not kept on what it makes.
const ADDRESS := ["layer", "page", "time", "wait"]

var world: World
var stage: Stage
var clock: Clock


func _init(changed: World) -> void:
	world = changed
	stage = world.stage
	clock = world.clock

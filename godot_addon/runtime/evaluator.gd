## Runs compiled expressions: a JSON scalar is itself, and a list is an opcode and its operands.

const Effort := preload("effort.gd")
const Lazy := preload("lazy.gd")
const Memory := preload("memory.gd")
const Story := preload("story.gd")
const Values := preload("values.gd")

## Nodes and turns of loops since the story last waited.
var steps := 0
## The code, message and line (0 for the node's own) of failures that play goes on after.
var problems: Array[Array] = []

var _story: Story
var _memory: Memory
var _max_steps: int
var _opcodes: Object


func _init(story: Story, memory: Memory) -> void:
	_story = story
	_memory = memory
	_max_steps = story.limits["maxAutomaticTransitions"]


func evaluate(expression: Variant) -> Variant:
	if not _opcodes:
		_opcodes = Lazy.script("opcodes.gd").new(_story, _memory, self)
	return _opcodes.call("evaluate", expression)


## Return whether the story may take another step.
func count_step() -> bool:
	steps += 1
	if steps > _max_steps:
		Values.fail("the story took %d steps without waiting" % _max_steps, "endless-loop")
	return steps <= _max_steps


## Work on many things counts as many steps, so that it ends before time or memory do.
## Return whether it may be done.
func count_elements(count: int) -> bool:
	if count >= Effort.STEP and not Values.Slot.error:
		steps += floori(count / float(Effort.STEP))
		if steps > _max_steps:
			Values.fail("the story handled too much text or data without waiting", "endless-loop")
	return not Values.Slot.error

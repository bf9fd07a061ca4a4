## All of a running story's state. Tag handlers change it; the interpreter steps it.

const Clock := preload("clock.gd")
const Cursor := preload("cursor.gd")
const Evaluator := preload("evaluator.gd")
const Memory := preload("memory.gd")
const Rules := preload("rules.gd")
const Stage := preload("stage.gd")
const Story := preload("story.gd")

var story: Story
var memory: Memory
var evaluator: Evaluator
var rules: Rules
var cursor: Cursor
var stage: Stage
var clock := Clock.new()
## The reader's. It is a setting of the game, and no part of a save.
var locale := ""
## Those to try before the story's own language.
var locales: Array[String] = []


func _init(played: Story, random_seed: int) -> void:
	story = played
	memory = Memory.new(random_seed)
	evaluator = Evaluator.new(story, memory)
	rules = Rules.new(story, memory, evaluator)
	cursor = Cursor.new(story, memory)
	stage = Stage.new(story.settings)

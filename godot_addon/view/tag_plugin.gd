extends Node2D
## The base of a tag plugin: something that `[start_plugin]` puts on the stage.
##
## A plugin declares `const ID := "namespace:name"` and `const API_VERSION := 1`, and overrides any
## of the three steps. Each gets the instance's `state`, which is saved with the game and may hold
## only what JSON can. Whatever else the node holds is lost on a load.

## The attributes of the tag, as text. A later `[start_plugin]` may change them.
var attrs := {}
## The size of the story's screen, in which the node draws.
var screen := Vector2.ZERO
## Whether the player has asked for less motion.
var reduced_motion := false
## Why the plugin has given up, or "".
var fault := ""
## Its place among the layers.
var rank := []


## Called once before the first frame, and again on a new node after a load or a rollback.
func create(_state: Dictionary) -> void:
	pass


## Called each frame while the node can be seen, with the story's seconds since the last call.
## It may use the `draw_` methods.
func render(_state: Dictionary, _delta: float) -> void:
	pass


## Called once before the node is freed, unless the plugin has faulted.
func dispose(_state: Dictionary) -> void:
	pass


## An attribute as a number, or `omitted` if the tag gave none.
func number(attribute: String, omitted: float) -> float:
	var written := str(attrs.get(attribute, ""))
	return written.to_float() if written.is_valid_float() else omitted


## Give up: the plugin is disabled, the reason is logged, and the game goes on.
func fail(reason: String) -> void:
	fault = reason

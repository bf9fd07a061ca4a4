extends Node
## Runs the stage's tag plugins, and keeps their state on it. One that faults is disabled.

const Attrs := preload("attrs.gd")
const FaultLog := preload("fault_log.gd")
const Kit := preload("kit.gd")
const Pile := preload("pile.gd")
const PluginTags := preload("../runtime/tags/plugins.gd")
const Stage := preload("../runtime/stage.gd")
const TagPlugin := preload("tag_plugin.gd")

const API_VERSION := 1
## A game's own plugin `namespace:name` is the script `namespace/name.gd` in this folder.
const FOLDER := "res://kagpy_plugins"
const _BUILT_IN := {"kagpy:snow": preload("plugins/snow.gd")}
const _LONGEST_STEP := 0.1
const _DEEPEST_STATE := 16


class Instance:
	var key: String
	var id: String
	var take: Variant
	var layer: String
	var node: TagPlugin
	var state: Dictionary
	var rendered_at: float


## By the key of its record in `stage.screen`.
var instances := {}

var _kit: Kit
var _stage: Stage
var _pile: Pile
var _log := FaultLog.new()
var _disabled := {}


func _init(kit: Kit, stage: Stage, pile: Pile) -> void:
	_kit = kit
	_stage = stage
	_pile = pile


func _exit_tree() -> void:
	reset()


func refresh() -> void:
	for instance: Instance in instances.values():
		if not _is_current(instance):
			_end(instance)
	for key: String in _stage.screen.keys():
		if key.begins_with(PluginTags.PREFIX):
			if key not in instances:
				_begin(key, _stage.screen[key])
			if key in instances:
				_inform(instances[key])


## End every instance. Those that the stage has begin again, from the state that it holds.
func reset() -> void:
	for instance: Instance in instances.values():
		_end(instance)


func _is_current(instance: Instance) -> bool:
	var record: Dictionary = _stage.screen.get(instance.key, {})
	var is_same_take := is_same(record.get("take"), instance.take)
	var is_in_place := Attrs.text(record, "layer") == instance.layer
	return is_same_take and is_in_place and instance.id not in _disabled


func _begin(key: String, record: Dictionary) -> void:
	var instance := Instance.new()
	instance.id = Attrs.text(record, "id")
	if instance.id in _disabled or not _guard(instance, _make_node.bind(instance)):
		return
	instance.key = key
	instance.take = record.get("take")
	instance.layer = Attrs.text(record, "layer")
	instance.state = Attrs.record(record, "state").duplicate(true)
	instance.rendered_at = _kit.animator.clock.now
	instances[key] = instance
	_inform(instance)
	_pile.add_above(instance.node, instance.layer)
	instance.node.draw.connect(_render.bind(key))
	if _guard(instance, instance.node.create.bind(instance.state)):
		_keep_state(instance)


## The id is checked here too, as a save may hold anything.
func _make_node(instance: Instance) -> void:
	var id := instance.id
	var path := FOLDER.path_join(id.replace(":", "/") + ".gd")
	var script: GDScript = _BUILT_IN.get(id)
	if not script and PluginTags.is_id(id) and ResourceLoader.exists(path):
		script = load(path) as GDScript
	if not script or not script.can_instantiate():
		_disable(id, "%s is missing or has an error" % path)
		return
	var constants := script.get_script_constant_map()
	if not is_same(constants.get("API_VERSION"), API_VERSION):
		var versions := [constants.get("API_VERSION", "not set"), API_VERSION]
		_disable(id, "its API_VERSION is %s, and this player's is %d" % versions)
	elif not is_same(constants.get("ID"), id):
		_disable(id, "its ID is %s" % [constants.get("ID", "not set")])
	elif not _is_plugin(script):
		_disable(id, "it does not extend tag_plugin.gd")
	else:
		instance.node = script.new()


func _inform(instance: Instance) -> void:
	instance.node.attrs = Attrs.record(_stage.screen[instance.key], "attrs").duplicate()
	instance.node.screen = _kit.screen
	instance.node.reduced_motion = _kit.reduced_motion
	instance.node.queue_redraw()


func _render(key: String) -> void:
	var instance: Instance = instances.get(key)
	if instance and _is_current(instance):
		var now := _kit.animator.clock.now
		var delta := clampf((now - instance.rendered_at) / 1000, 0, _LONGEST_STEP)
		instance.rendered_at = now
		if _guard(instance, instance.node.render.bind(instance.state, delta)):
			_keep_state(instance)


## The record is replaced, never changed, so that the history keeps the states that it has seen.
func _keep_state(instance: Instance) -> void:
	var record: Dictionary = _stage.screen[instance.key]
	var refused := []
	var state: Dictionary = _plain(instance.state, refused)
	if refused:
		var kind := type_string(typeof(refused[0]))
		_disable(instance.id, "its state holds a %s that a save cannot" % kind)
	elif Attrs.record(record, "state") != state:
		_stage.screen[instance.key] = Stage.with(record, {"state": state})


func _end(instance: Instance) -> void:
	instances.erase(instance.key)
	if is_instance_valid(instance.node):
		if instance.id not in _disabled:
			_guard(instance, instance.node.dispose.bind(instance.state))
		instance.node.hide()
		instance.node.queue_free()


## Return whether the plugin is still sound after the step.
func _guard(instance: Instance, step: Callable) -> bool:
	var error := _log.watch(step)
	if not error and instance.node:
		error = instance.node.fault
	if error:
		_disable(instance.id, error)
	return instance.id not in _disabled


func _disable(id: String, reason: String) -> void:
	if id not in _disabled:
		_disabled[id] = true
		# Deferred, as a listener may change the tree, which is not allowed while drawing.
		var message := "the plugin `%s` is disabled: %s" % [id, reason]
		_kit.report.call_deferred(message, "plugin-fault")


static func _is_plugin(script: Script) -> bool:
	return script != null and (script == TagPlugin or _is_plugin(script.get_base_script()))


## A copy as JSON holds it. Whatever JSON cannot hold goes into `refused`.
static func _plain(value: Variant, refused: Array, depth := _DEEPEST_STATE) -> Variant:
	match typeof(value) if depth else TYPE_OBJECT:
		TYPE_NIL, TYPE_BOOL, TYPE_INT, TYPE_STRING:
			return value
		TYPE_FLOAT when is_finite(value):
			return value
		TYPE_STRING_NAME:
			return str(value)
		TYPE_ARRAY:
			var items: Array = value
			return [] if refused else items.map(_plain.bind(refused, depth - 1))
		TYPE_DICTIONARY:
			var copy := {}
			for key: Variant in value:
				if typeof(key) not in [TYPE_STRING, TYPE_STRING_NAME] or refused:
					refused.append(key)
					break
				copy[str(key)] = _plain(value[key], refused, depth - 1)
			return copy
	refused.append(value)
	return null

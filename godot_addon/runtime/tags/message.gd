extends "group.gd"
## Tags that shape message windows and the text in them.

const TAGS := [
	"speaker",
	"cm",
	"er",
	"current",
	"position",
	"font",
	"deffont",
	"resetfont",
	"ruby",
	"locate",
	"graph",
	"config"
]
const PARAGRAPH_STYLE := ["align", "linespacing", "pitch", "linesize", "autoreturn", "indent"]


## The names of the attributes that are given as `default`.
static func resets_of(attrs: Dictionary) -> Array:
	return attrs.keys().filter(func(name: String) -> bool: return is_same(attrs[name], "default"))


func _speaker(attrs: Dictionary) -> void:
	stage.set_speaker(Stage.text_of(attrs, "name"))


func _cm(_attrs: Dictionary) -> void:
	stage.clear_windows()


func _er(_attrs: Dictionary) -> void:
	stage.clear_window(stage.window)


func _current(attrs: Dictionary) -> void:
	stage.window = stage.key(attrs)
	stage.config.merge(Stage.only(attrs, ["withback"]), true)


func _position(attrs: Dictionary) -> void:
	var key := stage.key(attrs)
	stage.change(key, Stage.without(attrs, ["layer", "page", "clear"] + Stage.CONTENTS))
	if attrs.get("clear"):
		stage.clear_window(key)


func _font(attrs: Dictionary) -> void:
	var key := stage.window
	var resets := resets_of(attrs)
	var kept := Stage.without(Stage.with(stage.style(key), attrs), resets)
	stage.styles[key] = Stage.with(kept, Stage.only(stage.font(key), resets))


## The style in use stays until the next reset.
func _deffont(attrs: Dictionary) -> void:
	var key := stage.window
	stage.styles[key] = stage.style(key)
	stage.change(key, {"font": Stage.with(stage.font(key), Stage.without(attrs, resets_of(attrs)))})


func _resetfont(_attrs: Dictionary) -> void:
	var key := stage.window
	stage.styles[key] = Stage.with(stage.font(key), Stage.only(stage.style(key), PARAGRAPH_STYLE))


func _ruby(attrs: Dictionary) -> void:
	stage.ruby = attrs if attrs.get("text") else {}


func _locate(attrs: Dictionary) -> void:
	stage.add_run({"text": "", "at": attrs})


func _graph(attrs: Dictionary) -> void:
	stage.add_run({"text": "", "graph": attrs})


func _config(attrs: Dictionary) -> void:
	stage.config.merge(attrs, true)

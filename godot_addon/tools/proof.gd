extends SceneTree
## Sets pages of text for `kagpy proof`, as the player would, but types and draws nothing:
##
##     godot --headless -s res://addons/kagpy/tools/proof.gd -- JOB.json
##
## The job names the `story`, the `theme` and the `output`, and lists `locales`, each with its
## `characters`, `assets`, `windows` and `pages`. For each of those the output says which characters
## are `missing`, and how often each page `fills` its window.

const Kit := preload("../view/kit.gd")
const Story := preload("../runtime/story.gd")
const Values := preload("../runtime/values.gd")
const WindowView := preload("../view/window_view.gd")

## The lines of past pages are freed only between frames.
const _PAGES_A_FRAME := 200

var _goes_on := false


## Godot quits unless the work asked for this frame, so no script error can leave it running.
func _process(_delta: float) -> bool:
	var is_over := not _goes_on
	_goes_on = false
	return is_over


func _initialize() -> void:
	var job: Dictionary = JSON.parse_string(
		FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0])
	)
	var story := Story.new()
	story.open(job["story"])
	var host := Control.new()
	host.theme = load(job["theme"])
	root.add_child(host)
	var results := []
	for locale: Dictionary in job["locales"]:
		var assets := story.path.get_base_dir().path_join("assets")
		var kit := Kit.new(story.settings, assets, host, Kit.Animator.Clock.new())
		kit.assets.stand_ins = locale["assets"]
		var fills := await _fills(kit, locale)
		results.append({"missing": _missing(kit, locale["characters"]), "fills": fills})
	FileAccess.open(job["output"], FileAccess.WRITE).store_string(JSON.stringify(results))
	print("kagpy: proofed")


## A font of the reader's system does not count, as the next reader may not have it.
func _missing(kit: Kit, characters: String) -> String:
	var font := kit.fonts.font({})
	var missing := ""
	for character in characters:
		missing += "" if font.has_char(character.unicode_at(0)) else character
	return missing


func _fills(kit: Kit, locale: Dictionary) -> Array[int]:
	var fills: Array[int] = []
	var window := WindowView.new(kit)
	var runs := []
	for page: Dictionary in locale["pages"]:
		var added: Array = page["runs"]
		runs = (runs if page["continues"] else []) + added.map(Values.normal_members)
		window.show_layer(Values.normal_members(locale["windows"][page["window"]]))
		window.show_runs(runs)
		fills.append(0)
		while window.text.has_more_pages():
			fills[-1] += int(not window.text.layout.is_turned)
			window.text.turn_page()
		if page["waits"]:
			window.text.complete()
		if fills.size() % _PAGES_A_FRAME == 0:
			_goes_on = true
			await process_frame
	window.free()
	return fills

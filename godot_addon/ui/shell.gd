extends Control
## Stacks what stands over the story: the quick menu, the title, a page, a question and notices.

enum Level { TITLE, PAGE, DIALOG }

const Context := preload("menus/context.gd")
const Focus := preload("focus.gd")
const Lazy := preload("../runtime/lazy.gd")
const Notice := preload("notice.gd")
const Parts := preload("parts.gd")
const Playthrough := preload("playthrough.gd")
const QuickMenu := preload("menus/quick_menu.gd")
const Title := preload("menus/title.gd")

## How many lines of ordinary text the shorter side of the player is high.
const _EMS_A_SIDE := 30.0

var context := Context.new()
var notice := Notice.new()
## The page that is open, or "".
var page := ""
## The author's scenes, by the name of the screen that each replaces.
var scenes: Dictionary[String, PackedScene] = {}

var _playthrough: Playthrough
var _quick_menu: QuickMenu
## By level: the control or null, and what had the focus before it came.
var _levels: Array[Control] = [null, null, null]
var _focused := [null, null, null]


func _init(playthrough: Playthrough) -> void:
	_playthrough = playthrough
	context.playthrough = playthrough
	mouse_filter = MOUSE_FILTER_IGNORE
	add_child(notice, false, INTERNAL_MODE_BACK)
	resized.connect(restyle)


func is_up(level: Level) -> bool:
	return _levels[level] != null


func is_blocking() -> bool:
	return _levels.count(null) < _levels.size()


func show_title() -> void:
	_put(Level.TITLE, _own_scene("title") if scenes.get("title") else Title.new(context))


func show_page(shown: String) -> void:
	page = shown
	_put(Level.PAGE, _own_scene(page) if scenes.get(page) else _menu("frame", [context, page]))


## `answers` has a Callable for each caption, or null if that answer does nothing.
func ask(question: String, answers: Dictionary) -> void:
	_show_dialog(_menu("dialog", [question, answers]))


func offer_letters(edit: LineEdit) -> void:
	_show_dialog(_menu("letters", [edit]))


func close(level: Level) -> void:
	if level == Level.PAGE:
		page = ""
	if is_up(level):
		_put(level, null)


func close_all() -> void:
	for level: Level in [Level.DIALOG, Level.PAGE, Level.TITLE]:
		close(level)


## Do what Escape does.
func back_out() -> void:
	if is_up(Level.DIALOG):
		_levels[Level.DIALOG].call("back_out")
	else:
		close(Level.PAGE)


func refresh_quick_menu(is_wanted: bool) -> void:
	if is_wanted and not _quick_menu:
		_quick_menu = QuickMenu.new(context)
		add_child(_quick_menu, false, INTERNAL_MODE_FRONT)
	if _quick_menu:
		_quick_menu.visible = is_wanted
	if is_wanted:
		_quick_menu.refresh()


## It is made again when it is next wanted.
func forget_quick_menu() -> void:
	Parts.discard(_quick_menu)
	_quick_menu = null


## Menus are made at the size they are shown at, not scaled, so that their text stays sharp.
func restyle() -> void:
	if not is_inside_tree():
		return
	var side := minf(size.x, size.y) * sqrt(_playthrough.settings.value("text_size"))
	context.em = maxf(side / _EMS_A_SIDE, 6)
	context.size = size
	theme = _playthrough.theme_at(context.em)
	rebuild()


## Make the title and the page again from what is true now. The focus stays where it is.
func rebuild() -> void:
	var focused := get_viewport().gui_get_focus_owner()
	var focused_name := str(focused.name) if focused else "@"
	if is_up(Level.TITLE):
		show_title()
	if page:
		show_page(page)
		var same := _levels[Level.PAGE].find_child(focused_name, true, false) as Control
		if same and not focused_name.begins_with("@") and Focus.can_take(same):
			same.grab_focus()
	if is_up(Level.DIALOG):
		_levels[Level.DIALOG].call("fit", context.em, size)


## A menu's scripts are compiled when it is first shown, and not before the first screen.
static func _menu(script_name: String, arguments: Array) -> Control:
	return Lazy.script("../ui/menus/%s.gd" % script_name).callv("new", arguments)


func _own_scene(screen: String) -> Control:
	return _menu("own_scene", [context, scenes[screen]])


func _show_dialog(dialog: Control) -> void:
	dialog.connect("closed", close.bind(Level.DIALOG))
	dialog.call("fit", context.em, size)
	_put(Level.DIALOG, dialog)


func _put(level: Level, control: Control) -> void:
	if not is_up(level) and is_inside_tree():
		_focused[level] = get_viewport().gui_get_focus_owner()
	Parts.discard(_levels[level])
	_levels[level] = control
	if control:
		control.set_anchors_preset(PRESET_FULL_RECT)
		add_child(control)
	var top: Control = _playthrough
	Focus.allow(top, true)
	for shown in _levels:
		if shown:
			move_child(shown, -1)
			Focus.allow(top, false)
			Focus.allow(shown, true)
			top = shown
	_playthrough.is_paused = is_blocking()
	if is_visible_in_tree() and (top == control or not control):
		_focus(top, null if control else _focused[level])


func _focus(top: Control, before: Variant) -> void:
	var earlier: Control = before if is_instance_valid(before) else null
	if earlier and Focus.can_take(earlier):
		earlier.grab_focus()
	elif top.has_method("take_focus"):
		top.call("take_focus")
	elif top != _playthrough:
		Focus.enter(top)
	elif _playthrough.screen:
		_playthrough.screen.options.take_focus()

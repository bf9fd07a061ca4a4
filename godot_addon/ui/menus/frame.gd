extends PanelContainer
## What the save, load, backlog and settings pages share: a heading, and the way to each other.

const BacklogPage := preload("backlog_page.gd")
const Captions := preload("captions.gd")
const Context := preload("context.gd")
const Focus := preload("../focus.gd")
const Parts := preload("../parts.gd")
const SettingsPage := preload("settings_page.gd")
const SlotsPage := preload("slots_page.gd")

const _WAYS_OUT: Array[String] = ["title", "quit", "close"]

var _context: Context
var _content: Control
var _scroll: ScrollContainer


func _init(context: Context, page: String) -> void:
	_context = context
	theme_type_variation = "KagMenu"
	match page:
		"backlog":
			_content = BacklogPage.new(context)
		"settings":
			_content = SettingsPage.new(context)
		_:
			_content = SlotsPage.new(context, page)
	_scroll = Parts.scrolling(_content)
	_scroll.get_v_scroll_bar().changed.connect(_keep_focus_in_view, CONNECT_DEFERRED)
	var layout := BoxContainer.new()
	layout.vertical = context.is_narrow()
	var parts := [_tabs(page), Parts.gap(context.em * 0.6), _scroll]
	add_child(Parts.holding(layout, parts))


## The page may name the control to begin at in a property `first`.
func take_focus() -> void:
	var first: Control = _content.get("first")
	if first:
		first.grab_focus()
	elif not Focus.enter(_content):
		Focus.enter(self)


## Where the focus lies is known only once the page's text has been wrapped.
func _keep_focus_in_view() -> void:
	var focused := get_viewport().gui_get_focus_owner() if is_inside_tree() else null
	if focused and _content.is_ancestor_of(focused):
		_scroll.scroll_vertical = 0
		_content.position.y = 0
		_scroll.ensure_control_visible(focused)


func _tabs(page: String) -> Control:
	var type := "KagSwitch" if _context.is_narrow() else "KagTab"
	var tabs: Container
	if _context.is_narrow():
		tabs = HFlowContainer.new()
	else:
		tabs = VBoxContainer.new()
		tabs.custom_minimum_size.x = _context.em * 8
		var heading := Parts.label(Captions.all()[page], "KagHeading")
		var row := Parts.holding(HBoxContainer.new(), [Parts.gap(_context.em * 0.4), heading])
		Parts.holding(tabs, [row, Parts.gap(_context.em * 0.3)])
	for action in Context.PAGES + _WAYS_OUT:
		if action == _WAYS_OUT[0] and not _context.is_narrow():
			tabs.add_child(Parts.expanded(Parts.gap(0)))
		if action == page or _context.allows.call(action):
			var tab := Parts.button(Captions.all()[action], type, _context.perform.bind(action))
			tab.alignment = HORIZONTAL_ALIGNMENT_LEFT
			tab.toggle_mode = action == page
			tab.button_pressed = action == page
			tabs.add_child(tab)
	return tabs

## The small controls that menus are made of. Each takes its look from a type of the theme.

const Hush := preload("../view/hush.gd")


static func label(text: String, type := "", wraps := false) -> Label:
	var made := Label.new()
	made.text = text
	made.theme_type_variation = type
	if wraps:
		made.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		made.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	return made


static func button(text: String, type: String, pressed: Callable) -> Button:
	var made := Button.new()
	made.text = text
	made.theme_type_variation = type
	made.mouse_default_cursor_shape = Control.CURSOR_POINTING_HAND
	made.pressed.connect(pressed)
	return made


## Put `children` into a container, and return it.
static func holding(container: Control, children: Array, type := "") -> Control:
	container.theme_type_variation = type
	for child: Control in children:
		container.add_child(child)
	return container


## `content` over a button that is as large as it. A finger that drags it scrolls its list.
static func card(under: Button, content: Control) -> Control:
	var inset := holding(PanelContainer.new(), [content], "KagInset")
	inset.mouse_behavior_recursive = Control.MOUSE_BEHAVIOR_DISABLED
	under.mouse_filter = Control.MOUSE_FILTER_PASS
	return holding(MarginContainer.new(), [under, inset])


## Rows on a plate in the middle of the screen.
static func dialog_box(rows: Array) -> Control:
	var plate := holding(PanelContainer.new(), [holding(VBoxContainer.new(), rows)], "KagDialog")
	return holding(CenterContainer.new(), [plate])


static func scrolling(content: Control) -> ScrollContainer:
	var scroll := ScrollContainer.new()
	scroll.follow_focus = true
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	scroll.add_child(expanded(content))
	return expanded(scroll)


static func expanded(control: Control) -> Control:
	control.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	control.size_flags_vertical = Control.SIZE_EXPAND_FILL
	return control


static func gap(pixels: float) -> Control:
	var made := Control.new()
	made.custom_minimum_size = Vector2.ONE * pixels
	made.mouse_filter = Control.MOUSE_FILTER_IGNORE
	return made


## Take a control away at once, even from inside one of its own signals.
static func discard(control: Control) -> void:
	if control:
		control.hide()
		free_now.call_deferred(control)


## Some release runtimes log two false errors for each child that a Container loses, however it is
## removed or freed: godot#94868. Only that is hushed: scripts leave the tree first, and are heard.
static func free_now(node: Variant) -> void:
	if not is_instance_valid(node):
		return
	var doomed: Node = node
	var parent := doomed.get_parent()
	if parent and parent is not Container:
		parent.remove_child(doomed)
	if OS.is_debug_build():
		doomed.free()
	else:
		Hush.during(func() -> void: doomed.free())

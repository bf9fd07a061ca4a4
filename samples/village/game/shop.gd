extends PanelContainer
## The game's own shop. It knows nothing of kagpy.

## With what was bought, or "".
signal closed(item: String)

const PRICES: Dictionary[String, int] = {"bun": 2, "pie": 6, "wedding cake": 40}

var _buttons: Dictionary[String, Button] = {}

@onready var _greeting: Label = $Rows/Greeting


func _ready() -> void:
	for item: String in PRICES.keys() + [""]:
		var button := Button.new()
		button.text = "%s: %d coins" % [item.capitalize(), PRICES[item]] if item else "Leave"
		button.pressed.connect(hide)
		button.pressed.connect(closed.emit.bind(item))
		$Rows.add_child(button)
		_buttons[item] = button


func open(greeting: String, coins: int) -> void:
	_greeting.text = greeting
	for item in PRICES:
		_buttons[item].disabled = PRICES[item] > coins
	show()
	_buttons[""].grab_focus()

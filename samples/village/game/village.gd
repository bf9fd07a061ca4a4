extends Node2D
## A game that is no visual novel, and uses kagpy for its conversations.

const Player := preload("res://addons/kagpy/player.gd")
const Shop := preload("shop.gd")

const SPEED := 260.0
const EARSHOT := 110.0
const GREEN := Rect2(40, 380, 880, 280)
const BUBBLE := Vector2(660, 150)

var coins := 10
var bag: Array[String] = []

var _speaker: Node2D

@onready var _hero: Node2D = $People/Hero
@onready var _story: Player = $Overlay/Story
@onready var _counter: Shop = $Overlay/Shop
@onready var _status: Label = $Overlay/Status


func _ready() -> void:
	_story.add_handlers(self)
	_story.place_window = _over_speaker


func _process(delta: float) -> void:
	if not _speaker:
		var step := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * SPEED * delta
		_hero.position = (_hero.position + step).clamp(GREEN.position, GREEN.end)
	var hint := "Enter: talk" if _neighbour() else "Arrows: walk"
	_status.text = "%d coins    %s    %s" % [coins, ", ".join(bag), "" if _speaker else hint]


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_accept") and not _speaker and _neighbour():
		_talk_to(_neighbour())


func _talk_to(villager: Node2D) -> void:
	_speaker = villager
	_story.set_variable("f.coins", coins)
	_story.start(villager.name.to_lower())
	_story.show()
	await _story.finished
	_story.hide()  # Unlike `stop`, this keeps the story's variables for the next talk.
	_speaker = null


## [shop greeting=...], as declared in kagpy.toml. The story waits until this returns.
func _shop(attrs: Dictionary) -> Dictionary:
	_counter.open(attrs["greeting"], coins)
	_story.hide()
	var item: String = await _counter.closed
	_story.show()
	if not item:
		return {"outcome": "left"}
	coins -= Shop.PRICES[item]
	bag.append(item)
	_story.set_variable("f.coins", coins)
	return {"outcome": "bought", "item": item}


func _over_speaker(_frame: Dictionary) -> Rect2:
	var above := (_speaker if _speaker else _hero).position - Vector2(BUBBLE.x / 2, BUBBLE.y + 100)
	return Rect2(above.clamp(Vector2.ZERO, get_viewport_rect().size - BUBBLE), BUBBLE)


func _neighbour() -> Node2D:
	for person: Node2D in $People.get_children():
		if person != _hero and person.position.distance_to(_hero.position) < EARSHOT:
			return person
	return null

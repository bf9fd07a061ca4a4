@tool
extends Node2D
## A villager, whose feet are at its position.

@export var coat := Color("c8503c")


func _draw() -> void:
	draw_ellipse(Vector2.ZERO, 26, 8, Color(0, 0, 0, 0.2))
	draw_colored_polygon(
		[Vector2(-20, 0), Vector2(-12, -48), Vector2(12, -48), Vector2(20, 0)], coat
	)
	draw_circle(Vector2(0, -64), 18, Color("4a3226"), true, -1, true)
	draw_circle(Vector2(0, -58), 15, Color("f2c9a0"), true, -1, true)
	for x: float in [-6, 6]:
		draw_circle(Vector2(x, -58), 2, Color("2b2020"), true, -1, true)

@tool
extends Node2D
## The green, its houses and its pond.


func _draw() -> void:
	draw_rect(Rect2(0, 0, 1280, 260), Color("a9d6e8"))
	draw_rect(Rect2(0, 260, 1280, 460), Color("6a9c5a"))
	draw_rect(Rect2(0, 385, 1280, 70), Color("c9b283"))
	draw_ellipse(Vector2(1100, 570), 165, 80, Color("4f8fb8"))
	_house(Vector2(230, 350), Color("f0dfb8"))
	_house(Vector2(760, 330), Color("d8b9a0"))
	for x: float in [90, 590, 1090, 1200]:
		draw_rect(Rect2(x - 9, 240, 18, 80), Color("6b4a32"))
		draw_circle(Vector2(x, 205), 58, Color("3f7048"), true, -1, true)


## `corner` is its bottom left.
func _house(corner: Vector2, wall: Color) -> void:
	draw_set_transform(corner)
	draw_rect(Rect2(0, -130, 220, 130), wall)
	var roof := [Vector2(-20, -130), Vector2(110, -225), Vector2(240, -130)]
	draw_colored_polygon(roof, Color("9c4a3a"))
	draw_rect(Rect2(30, -85, 50, 85), Color("6b4a32"))
	draw_rect(Rect2(125, -95, 60, 50), Color("ffe9a8"))
	draw_set_transform(Vector2.ZERO)

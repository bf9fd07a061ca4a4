## Reads an Android-style `.9.png`: black marks in its outermost pixels say what stretches (top and
## left) and where the content goes (bottom and right).

## Null if the top or the left edge has no mark.
static func style_of(texture: Texture2D) -> StyleBoxTexture:
	var image := texture.get_image()
	if not image or image.get_width() < 3 or image.get_height() < 3:
		return null
	image.decompress()
	var inner := image.get_size() - Vector2i(2, 2)
	var style := StyleBoxTexture.new()
	style.texture = ImageTexture.create_from_image(image.get_region(Rect2i(Vector2i.ONE, inner)))
	for axis: int in [Vector2i.AXIS_X, Vector2i.AXIS_Y]:
		var stretch := _margins(image, axis, 0)
		if not stretch:
			return null
		var content := _margins(image, axis, inner[1 - axis] + 1)
		for end in 2:
			var side := (axis + end * 2) as Side
			style.set_texture_margin(side, stretch[end])
			style.set_content_margin(side, (content if content else stretch)[end])
	return style


## The unmarked pixels at each end of a row or column, or nothing if none is marked.
static func _margins(image: Image, axis: int, line: int) -> Array[int]:
	var length := image.get_size()[axis] - 2
	var marked := []
	for step in length:
		var pixel := Vector2i(line, line)
		pixel[axis] = step + 1
		if image.get_pixelv(pixel) == Color.BLACK:
			marked.append(step)
	if not marked:
		return []
	return [marked[0], length - 1 - marked[-1]]

## Prints how many bytes stay in use after each 10,000 arrays that are offered and dropped.
extends SceneTree

const Anchors := preload("res://addons/kagpy/runtime/anchors.gd")


func _initialize() -> void:
	var kept := []
	for batch in 2:
		var before := OS.get_static_memory_usage()
		_offer_and_drop()
		kept.append(OS.get_static_memory_usage() - before)
	print("kept: ", kept)
	quit()


func _offer_and_drop() -> void:
	for number in 10_000:
		Anchors.new().offer(["x".repeat(1000)])

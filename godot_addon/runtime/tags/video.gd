extends "group.gd"
## The tag for video. The record's `take` changes whenever the video starts over.

const TAGS := ["video"]


## The place and the volume outlast the video. Only the host knows how long it is.
func _video(attrs: Dictionary) -> void:
	var video := Stage.with(stage.screen.get("video", {}), Stage.without(attrs, ["rewind"]))
	if attrs.get("rewind"):
		video["take"] = stage.next_id()
	stage.screen["video"] = video
	clock.stop("video")

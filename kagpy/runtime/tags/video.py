"""The tag for video. The record's `take` changes whenever the video starts over."""

from kagpy.runtime.stage import without
from kagpy.runtime.world import Tags
from kagpy.story.model import Json


class VideoTags(Tags):
    def _video(self, attrs: Json) -> None:
        """The place and the volume outlast the video. Only the host knows how long it is."""
        video = self.stage.screen.get("video", {}) | without(attrs, ("rewind",))
        if attrs.get("rewind"):
            video["take"] = self.stage.next_id()
        self.stage.screen["video"] = video
        self.clock.stop("video")

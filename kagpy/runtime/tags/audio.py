"""Tags for music and effects. A channel's `take` changes whenever a sound starts on it."""

from kagpy.runtime.stage import only, without
from kagpy.runtime.world import Tags, World
from kagpy.story.model import Json


def _channel(attrs: Json) -> str:
    return f"se{attrs.get('buf', '0')}"


def _change(world: World, channel: str, changes: Json, attrs: Json) -> None:
    """The tag's `time` is a fade. Volumes outlast the sound."""
    world.stage.audio[channel] = world.stage.audio.get(channel, {"volume": 100}) | changes
    world.clock.stop("fade_" + channel)
    world.clock.start("fade_" + channel, attrs.get("time", 0))


def _play(world: World, channel: str, attrs: Json) -> None:
    sound = {"storage": "", "loop": False, "paused": False, "level": 100}
    sound |= only(attrs, ("storage", "loop", "level", "volume"))
    world.clock.stop(channel)
    _change(world, channel, sound | {"take": world.stage.next_id()}, attrs)


class AudioTags(Tags):
    def _playbgm(self, attrs: Json) -> None:
        """With `restart` false, a piece that is already playing goes on."""
        playing = self.stage.audio.get("bgm", {}).get("storage")
        if attrs.get("restart", True) or playing != attrs.get("storage"):
            _play(self.world, "bgm", attrs)

    def _stopbgm(self, attrs: Json) -> None:
        self.clock.stop("bgm")
        _change(self.world, "bgm", {"storage": ""}, attrs)

    def _bgmopt(self, attrs: Json) -> None:
        _change(self.world, "bgm", without(attrs, ("time",)), attrs)

    def _playse(self, attrs: Json) -> None:
        _play(self.world, _channel(attrs), attrs)

    def _stopse(self, attrs: Json) -> None:
        self.clock.stop(_channel(attrs))
        _change(self.world, _channel(attrs), {"storage": ""}, attrs)

    def _seopt(self, attrs: Json) -> None:
        _change(self.world, _channel(attrs), without(attrs, ("time", "buf")), attrs)

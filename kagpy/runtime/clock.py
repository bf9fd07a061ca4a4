"""The story's time, in milliseconds. It moves only when the host moves it."""

from kagpy.story.model import Json


class Clock:
    def __init__(self) -> None:
        self.now = 0.0
        self.mark = 0.0
        """What `[wait mode=until]` counts from."""
        self.until = 0.0
        self.skippable = False
        """Whether a click may cut the present wait short."""
        self.awaited = ""
        """The effect that the present wait is for, if any."""
        self.effects: dict[str, float] = {}
        """When each kind of effect ends. The host adds sounds, whose lengths only it knows."""

    def start(self, effect: str, length: float) -> None:
        self.effects[effect] = max(self.effects.get(effect, 0.0), self.now + length)

    def stop(self, effect: str) -> None:
        self.effects.pop(effect, None)

    def wait(self, until: float, skippable: bool, effect: str = "") -> bool:
        """Return whether there is anything to wait for."""
        self.until, self.skippable, self.awaited = until, skippable, effect
        return until > self.now

    def animate(self, effect: str, attrs: Json) -> bool:
        """Start an effect of the tag's `time`, and wait for it if the tag says `wait`."""
        length = attrs.get("time", 0)
        self.start(effect, length)
        return attrs.get("wait", False) and self.wait(self.now + length, True, effect)

    def skip(self) -> None:
        self.stop(self.awaited)
        self.now = max(self.now, self.until)

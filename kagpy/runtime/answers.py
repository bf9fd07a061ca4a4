"""The answers of `once` commands, kept so that a command that is rolled back is not asked again."""

from kagpy.story.model import Json

_MOST = 1024


class Answers:
    def __init__(self) -> None:
        self.owed: list[Json] = []
        """Those that were rolled back: each has a `key`, an `outcome` and `results`."""
        self._given: list[tuple[int, Json]] = []

    def note(self, serial: int, answer: Json) -> None:
        self._given.append((serial, answer))
        del self._given[:-_MOST]

    def owe_since(self, serial: int) -> None:
        while self._given and self._given[-1][0] >= serial:
            self.owed.insert(0, self._given.pop()[1])
        del self.owed[_MOST:]

    def take(self, key: str) -> Json:
        """The first answer owed under this key, or an empty one."""
        keys = [answer["key"] for answer in self.owed]
        return self.owed.pop(keys.index(key)) if key in keys else {}

    def reset(self, owed: list[Json]) -> None:
        self._given, self.owed = [], owed

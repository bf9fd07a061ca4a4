"""All of a running story's state. Tag handlers change it; the interpreter steps it."""

from kagpy.runtime.clock import Clock
from kagpy.runtime.cursor import Cursor
from kagpy.runtime.evaluator import Evaluator
from kagpy.runtime.memory import Memory
from kagpy.runtime.rules import Rules
from kagpy.runtime.stage import Stage
from kagpy.story.model import Story


class World:
    def __init__(self, story: Story, seed: int) -> None:
        self.story = story
        self.memory = Memory(seed)
        self.evaluator = Evaluator(story, self.memory)
        self.rules = Rules(story, self.memory, self.evaluator)
        self.cursor = Cursor(story, self.memory)
        self.stage = Stage(story.settings)
        self.clock = Clock()
        self.locale = ""
        """The reader's. It is a setting of the game, and no part of a save."""
        self.locales: list[str] = []
        """Those to try before the story's own language."""


class Tags:
    """A group of handlers. `_name` is the tag `name`, and returns true to wait on the clock."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.stage = world.stage
        self.clock = world.clock

"""Runs compiled script on the real evaluator."""

from kagpy.compiler.script import ScriptCompiler
from kagpy.runtime.evaluator import Evaluator
from kagpy.runtime.memory import Memory
from kagpy.runtime.rules import Rules
from kagpy.story.model import Story


class Machine:
    def __init__(self, language="kagpy", **variables):
        story = Story(start={}, settings={}, capabilities=[])
        self.compiler = ScriptCompiler(language)
        self.memory = Memory(seed=1)
        self.evaluator = Evaluator(story, self.memory)
        self.rules = Rules(story, self.memory, self.evaluator)
        self.f = self.memory.scopes["f"]
        self.f.update(variables)

    def value(self, source):
        return self._evaluate(self.compiler.value(source))

    def run(self, source):
        """Run statements that must compile and run cleanly, and return `f`."""
        self._evaluate(self.compiler.statements(source))
        assert self.evaluator.problems == []
        return self.f

    def _evaluate(self, script):
        assert script.problems == ()
        return self.evaluator.evaluate(script.expression)

"""Plays imports against Yarn Spinner's test plans: `python -m tests.importers.plans TestCases`.

An option that a plan marks as disabled must be hidden. A command's name is compared as a tag's.
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import kagpy
from kagpy.importers import import_story
from kagpy.importers.yarn.commands import tag_name

_STEP = re.compile(r"^\s*(---|\w+):?[ \t]*(?:`(.*)`)?(.*)", re.MULTILINE)


class Mismatch(Exception):
    pass


def expect(found, wanted):
    if found != wanted:
        raise Mismatch(f"expected {wanted!r}, found {found!r}")


class Playing:
    def __init__(self, compilation):
        self._labels = {name: s.path for s in compilation.sources for name in s.labels}
        self._player = kagpy.Interpreter(compilation.story)
        self._player.on_problem = lambda problem: expect(problem, None)
        self._node, self._options = "Start", []
        self._go_on = self._start

    def _start(self):
        self._player.stage.texts.clear()  # A run may end at a line.
        place = () if self._node == "Start" else (self._labels[self._node], self._node)
        self._player.start(*place)

    def _next(self):
        """The cases check themselves with `assert`, which is no stop of a plan."""
        player = self._player
        self._go_on()
        while player.request and player.request.name == "assert":
            expect(player.request.arguments["arg1"], "True")
            player.resolve("done")
        if request := player.request:
            self._go_on = lambda: player.resolve(request.outcomes[0])
            return "command", [request.name, *filter(None, request.arguments.values())]
        if player.state is kagpy.State.CHOICE_WAIT:
            return "options", [player.stage.caption(o) for o in player.stage.live_options()]
        if player.state is kagpy.State.END:
            return "stop", None
        self._go_on = player.advance
        return "line", ": ".join(filter(None, [player.stage.speaker, player.stage.text()]))

    def step(self, kind, text, rest):
        if kind == "---":
            self._node, self._go_on = "Start", self._start
        elif kind == "node":
            self._node, self._go_on = rest.strip(), self._start
        elif kind == "set":
            name, value = rest.split("=")
            self._player.set_variable(f"f.{name.strip(' $')}", json.loads(value))
        elif kind == "option":
            self._options.append(None if "[disabled]" in rest else text)
        elif kind == "select":
            self._select(int(rest.split()[0]))
        elif kind == "line":
            found = self._next()
            expect(found, ("line", found[1] if rest.startswith("*") else text))
        elif kind == "command":
            name, *words = text.split()
            expect(self._next(), ("command", [tag_name(name), *words]))
        elif kind == "stop":
            expect(self._next(), ("stop", None))

    def _select(self, pick):
        options, self._options = self._options, []
        if shown := [text for text in options if text is not None]:
            expect(self._next(), ("options", shown))
            self._go_on = lambda: self._player.choose(pick - 1 - options[:pick].count(None))


def verdict(plan, folder):
    """With the first mismatch, and what the import reported."""
    notes = import_story([plan.with_suffix(".yarn")], folder)
    playing = Playing(kagpy.compile_project(folder))
    try:
        for step in _STEP.findall(plan.read_text("utf-8-sig")):
            playing.step(*step)
    except Mismatch as mismatch:
        return "reports a missing feature" if notes else "IS WRONG", [mismatch, *notes]
    return "plays as planned" + ", with notes" * bool(notes), notes


if __name__ == "__main__":
    counts = Counter()
    for plan in sorted(Path(sys.argv[1]).glob("*.testplan")):
        with TemporaryDirectory() as scratch:
            result, details = verdict(plan, Path(scratch, "story"))
        counts[result] += 1
        print(f"{plan.stem} {result}", *details, sep="\n    ")
    print(dict(counts))
    sys.exit("IS WRONG" in counts)

"""Runs one list of steps on either runtime, so that each test holds for both."""

import json
import shutil
from functools import reduce
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import asdict

from kagpy import KagpyError, Pace, SaveSlots, Session
from kagpy.runtime.json_text import json_text
from tests.twins.stories import run_probe


class Game:
    """A step is a dotted name with the arguments to call it with, or the value to set it to."""

    def __init__(self, story, folder):
        self.session = Session(story, 7)
        self.slots = SaveSlots(self.session, folder)
        self.slots.autosave_every = 0
        self.pace = Pace(self.session)
        self.heard = []
        self.session.on_tag = lambda name, attrs: self.heard.append(name)
        self.session.on_problem = lambda problem: self.heard.append(asdict(problem))
        self.session.backlog.on_entry = self.heard.append

    def text(self):
        return self.session.stage.text()

    def state(self):
        return self.session.state.value

    def jump_back(self, index):
        return self.session.jump_back(self.session.backlog.entries()[index])

    def press(self, index):
        self.session.press(self.session.stage.options[index])

    def run(self, step):
        *path, name = step[0].split(".")
        holder = reduce(getattr, path, self)
        if callable(getattr(holder, name)):
            try:
                return getattr(holder, name)(*step[1:])
            except KagpyError as error:
                return str(error)
        if step[1:]:
            setattr(holder, name, step[1])
        return getattr(holder, name)


def in_python(story, folder, steps):
    game = Game(story, folder)
    return [json.loads(json_text(game.run(step))) for step in steps]


_PROBE = """
func probe(path):
	var job = JSON.parse_string(FileAccess.get_file_as_string("res://job.json"))
	var game = preload("driver.gd").new(opened(path), job["folder"])
	var run = func(step): return JSON.parse_string(JsonText.json_text(game.run(whole(step))))
	return job["steps"].map(run)

func whole(value):
	if value is Dictionary:
		for key in value:
			value[key] = whole(value[key])
	if value is float:
		return Interpreter.Values.normal(value)
	return value.map(whole) if value is Array else value
"""


def in_godot(story, folder, steps):
    with TemporaryDirectory() as project:
        shutil.copy(Path(__file__).with_name("driver.gd"), project)
        Path(project, "job.json").write_text(json.dumps({"folder": str(folder), "steps": steps}))
        return run_probe(Path(project), _PROBE, [story])[0]

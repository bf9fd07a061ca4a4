"""The two runtimes have the same files, handlers, opcodes and limits."""

import re

from kagpy.runtime import interpreter
from kagpy.runtime.evaluator import PURE
from kagpy.story import model
from tests.twins.names import FORMS, GDSCRIPT, PYTHON, TAGS, case_names, read
from tests.twins.stories import Builder, run_probe

# The twin of kagpy/story, and what Python has in its language or in a neighbouring file.
ONLY_IN_GDSCRIPT = {"story", "shapes", "validator", "slot", "patterns", "anchors"}
ONLY_IN_GDSCRIPT |= {"tags/group", "tags/table", "part_cache", "identities"}
ONLY_IN_GDSCRIPT |= {"lazy", "opcodes", "contract", "parts"}


def modules(folder, suffix):
    paths = [path for path in folder.rglob(f"*{suffix}") if path.stem != "__init__"]
    return {path.relative_to(folder).with_suffix("").as_posix() for path in paths}


def test_each_file_has_its_twin():
    assert modules(GDSCRIPT, ".gd") == modules(PYTHON, ".py") | ONLY_IN_GDSCRIPT


def test_opcodes_and_methods_are_the_same():
    files = ["js_operators.gd", "tjs_operators.gd", "functions.gd"]
    assert set().union(*(case_names(GDSCRIPT / name) for name in files)) == set(PURE)
    assert sorted(re.findall(r"^func op_(\w+)", read(GDSCRIPT / "opcodes.gd"), re.M)) == FORMS
    assert case_names(GDSCRIPT / "methods.gd") == case_names(PYTHON / "methods.py")


def test_tables_are_the_same(godot, tmp_path):
    source = """
func probe(path):
	var table = Interpreter.TagTable.new(Interpreter.new(opened(path)).world)
	var rules = Story.Contract
	table.handler("none such")
	return [
		table._handlers.keys().filter(func(name): return table.handler(name).is_valid()),
		load("addons/kagpy/runtime/shapes.gd").FORMS.keys(),
		[Interpreter.FATAL, Interpreter.SILENT, Interpreter.State.keys(), rules.CAPABILITIES],
		[rules.FORMAT, rules.CONTAINER_VERSION, rules.CONTRACT_VERSION, rules.LIMITS],
	]
"""
    [[tags, forms, lists, contract]] = run_probe(tmp_path, source, [Builder().finish()])
    assert (sorted(tags), sorted(forms)) == (TAGS, FORMS)
    states = interpreter.State.__members__
    assert lists == [
        list(names) for names in (interpreter.FATAL, interpreter.SILENT, states, model.CAPABILITIES)
    ]
    assert contract == [model.FORMAT, model.CONTAINER_VERSION, model.CONTRACT_VERSION, model.LIMITS]

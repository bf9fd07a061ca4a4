import json

import pytest
from attrs import define

import kagpy
from kagpy.importers import import_story
from kagpy.runtime.trace import TraceOptions, run_trace


@define
class Imported:
    notes: list
    compilation: object

    def events(self, *picks):
        output = run_trace(self.compilation.story, TraceOptions(choose=picks, limit=200)).output
        return [json.loads(line) for line in output.splitlines()]

    def play(self, *picks):
        """Each page as `Speaker|text`, and each choice as the list of its options."""
        seen = []
        for event in self.events(*picks):
            assert event["event"] != "problem", event
            if event["event"] == "wait":
                seen.append(f"{event['speaker']}|{event['text']}".removeprefix("|"))
            elif event["event"] == "choice" and "command" not in event:
                seen.append([option["text"] for option in event["options"]])
        return seen


@pytest.fixture
def imported(tmp_path):
    def run(suffix, *texts):
        paths = [tmp_path / f"part{n}.{suffix}" for n in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text.encode())
        notes = import_story(paths, tmp_path / "out")
        compilation = kagpy.compile_project(tmp_path / "out")
        assert not compilation.diagnostics
        return Imported(notes, compilation)

    return run

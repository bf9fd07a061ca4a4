"""kagpy beside inkjs and Dialogue Manager, on one story in each one's language."""

import shutil
from pathlib import Path
from time import perf_counter

from attrs import frozen

from kagpy import Interpreter, KagpyError, State, compile_project, read_story
from tests.benchmarks import peers, timing
from tests.benchmarks.workload import (
    Shown,
    summary,
    write_godot_project,
    write_project,
    write_story_as,
)

HEAD = ("What", "Lines", "kagpy", "Peer", "kagpy ÷ peer")
_EMPTY_SCRIPT = """extends SceneTree
func _initialize():
	quit()
	preload("tally.gd").new().report()
"""
_SAMPLE = Path(__file__).parents[2] / "samples" / "harbor"
_RUNS_FOR_A_SHORT_TIME = 3


@frozen
class Options:
    sizes: tuple[int, ...]
    repeats: int
    inkjs: bool
    dialogue_manager: Path | None


def rows(folder, options):
    modules = peers.install_inkjs(folder / "npm") if options.inkjs else None
    found = {}
    for size in options.sizes:
        race = Race(folder / str(size), size, options, modules)
        for what, form, ours, theirs in (*race.compiling(), *race.in_python(), *race.in_godot()):
            against = (format(theirs, form), f"{ours / theirs:.2f}") if theirs else ("", "")
            found.setdefault(what, []).append((what, f"{size:,}", format(ours, form), *against))
        shutil.rmtree(folder / str(size))
    return [row for group in found.values() for row in group]


class Race:
    """Each method yields what was measured, the format of its figures, ours and the peer's."""

    def __init__(self, folder, size, options, modules):
        self._folder, self._size, self._modules = folder, size, modules
        self._runs, self._checkout = range(options.repeats), options.dialogue_manager
        self._project, self._godot = folder / "project", folder / "godot"
        self._expected = write_project(self._project, size)
        self._is_smallest, self._is_largest = size == min(options.sizes), size == max(options.sizes)
        write_story_as("ink", folder / "ink", size)
        write_godot_project(self._godot, compile_project(self._project))

    def compiling(self):
        ink = self._ink("compile")
        ink_seconds = ink and min(ink).seconds
        cold, edited = zip(*[self._export(run) for run in self._runs], strict=True)
        yield "`export`, cold (s); inkjs", ".2f", min(cold).seconds, ink_seconds
        yield "`export` after a one-line edit (s); inkjs", ".2f", min(edited).seconds, ink_seconds
        yield "`export`, peak (MiB); inkjs", ".0f", min(cold).peak_mib, ink and min(ink).peak_mib
        if self._is_smallest:
            check = min(timing.kagpy("check", _SAMPLE) for _ in self._runs)
            yield "`check` on the sample `harbor` (s); inkjs", ".2f", check.seconds, ink_seconds

    def in_python(self):
        data = (self._godot / "story.json").read_bytes()
        ours = min(self._play(read_story(data)) for _ in self._runs)
        plays = [run.figures for run in self._ink("play")]
        if any(play["lines"] != self._expected.lines for play in plays):
            raise KagpyError("inkjs played the wrong lines")
        theirs = plays and self._expected.lines / min(play["to_end"] for play in plays)
        yield "Lines a second in Python; inkjs", ",.0f", self._expected.lines / ours, theirs

    def in_godot(self):
        (self._godot / "empty.gd").write_text(_EMPTY_SCRIPT)
        empty = self._fastest_start(self._godot, "empty.gd")
        ours, theirs = self._godot_figures(self._godot, empty), [None] * 4
        if self._checkout:
            peers.write_dialogue_manager(self._folder / "peer", self._checkout, self._size)
            theirs = self._godot_figures(self._folder / "peer", empty)
        measures = [
            ("Lines a second in Godot", ",.0f"),
            ("The same, by processor time", ",.0f"),
            ("Godot's start to the first line, less the engine's (ms)", ".0f"),
            ("Godot's memory then, less the engine's (MiB)", ".1f"),
        ]
        for (what, form), *figures in zip(measures, ours, theirs, strict=True):
            yield f"{what}; Dialogue Manager", form, *figures
        if self._is_largest:
            yield from self._floors(empty, *theirs)

    def _floors(self, empty, speed, _, start, memory):
        """Parts of kagpy's work, each beside the whole of the peer's."""
        for what, arguments in (
            ("Floor: lines a second, parsed and not played", ["floor.gd"]),
            ("Floor: lines a second, with no rollback or backlog", ["play.gd", "--", "bare"]),
        ):
            runs = [timing.godot(self._godot, "-s", *arguments).figures for _ in self._runs]
            yield what, ",.0f", self._expected.lines / min(run["to_end"] for run in runs), speed
        time, size = _beyond(self._fastest_start(self._godot, "floor.gd"), empty)
        yield "Floor: start, scripts compiled and not run (ms)", ".0f", time, start
        yield "Floor: memory, scripts compiled and not run (MiB)", ".1f", size, memory

    def _ink(self, job):
        runs = self._runs if self._modules else ()
        return [peers.inkjs(self._modules, job, self._folder / "ink") for _ in runs]

    def _export(self, run):
        """A fresh copy and an empty cache, so that no run helps the next."""
        home = self._folder / f"export{run}"
        copy = shutil.copytree(self._project, home / "project")
        arguments = "export", copy, "-o", home / "game"
        cold = timing.kagpy(*arguments, cache=home / "cache")
        script = copy / "chapter_001.ks"
        script.write_bytes(script.read_bytes().replace(b"[np]", b" Truly.[np]", 1))
        return cold, timing.kagpy(*arguments, cache=home / "cache")

    def _play(self, story):
        player = Interpreter(story)
        problems, lines, stage = [], [], player.stage
        player.on_problem = problems.append
        player.start()
        started = perf_counter()
        while player.state is not State.END:
            if player.state is State.MESSAGE_WAIT:
                lines.append(stage.speaker + ":" + stage.text())
                player.advance()
            else:
                player.choose(0)
        seconds = perf_counter() - started
        self._check("Python", None if problems else summary(lines))
        return seconds

    def _check(self, who, shown):
        if shown != self._expected:
            raise KagpyError(f"{who} played the wrong lines: {shown}, not {self._expected}")

    def _fastest_start(self, project, script):
        runs = range(len(self._runs) * _RUNS_FOR_A_SHORT_TIME)
        starts = [timing.godot(project, "-s", script, "--", "first") for _ in runs]
        # By Godot's own clock: its exit waits for the sound thread, in steps of 93 ms.
        return min(starts, key=lambda run: run.figures["to_first_line"])

    def _godot_figures(self, project, empty):
        first = self._fastest_start(project, "play.gd")
        plays = [timing.godot(project, "-s", "play.gd") for _ in self._runs]
        for play in plays:
            self._check(project.name, Shown(play.figures["lines"], play.figures["digest"]))
        return (
            self._expected.lines / min(play.figures["to_end"] for play in plays),
            self._expected.lines / (min(play.processor for play in plays) - first.processor),
            *_beyond(first, empty),
        )


def _beyond(first, empty):
    """The milliseconds and MiB that a start takes beyond the empty engine's."""
    seconds = first.figures["to_first_line"] - empty.figures["to_first_line"]
    return seconds * 1000, first.peak_mib - empty.peak_mib

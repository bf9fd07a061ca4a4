"""The runtimes' public calls, late in a translated story. calls.gd makes the same ones in Godot."""

import shutil
from pathlib import Path
from time import perf_counter

from kagpy import KagpyError, SaveSlots, Session, State, compile_project, read_story
from kagpy.localization import add_translations
from tests.benchmarks import timing
from tests.benchmarks.translation import translate
from tests.benchmarks.workload import write_project

HEAD = ("Call", "Lines", "Python (ms)", "Grew", "Godot (ms)", "Grew")
_TURNS = 10
_STEPS = 40


def rows(folder, options):
    sizes = sorted(options.sizes)[-2:]
    found = [_times(folder / str(size), size, options.repeats) for size in sizes]
    for call in found[0][0]:
        figures = []
        for small, large in zip(found[0], found[-1], strict=True):
            figures += f"{large[call] * 1000:.3f}", f"{large[call] / small[call]:.1f}×"
        yield call, f"{sizes[-1]:,}", *figures


def _times(folder, size, repeats):
    """For each runtime, the least over `repeats` of each call's mean seconds."""
    game, locales, chapter = _export(folder, size)
    driver = "-s", Path(__file__).with_name("calls.gd"), "--", chapter, size, _TURNS, _STEPS
    runs = (
        [_in_python(game, locales, chapter, size) for _ in range(repeats)],
        [timing.godot(game, *driver).figures for _ in range(repeats)],
    )
    shutil.rmtree(folder)
    return [{call: min(run[call] for run in each) for call in each[0]} for each in runs]


def _export(folder, size):
    """The game has `old.save`, which was made in its last chapter before a line was edited."""
    project, game, cache = folder / "project", folder / "game", folder / "cache"
    write_project(project, size)
    timing.kagpy("translate", "extract", project, "--locale", "de", cache=cache)
    translate(project / "locale" / "de.po")
    chapter = max(project.glob("chapter_*.ks"))
    compilation = compile_project(project)
    add_translations(compilation)
    session = Session(compilation.story)
    session.start(chapter.name)
    chapter.write_bytes(chapter.read_bytes().replace(b"[np]", b" Truly.[np]", 1))
    timing.kagpy("export", project, "-o", game, cache=cache)
    (game / "old.save").write_bytes(session.save())
    return game, compilation.story.locales, chapter.name


def _step(session):
    session.advance() if session.state is State.MESSAGE_WAIT else session.choose(0)


def _in_python(game, locales, chapter, size):
    seconds = {}

    def timed(name, call, *arguments, turns=_TURNS):
        started = perf_counter()
        for _ in range(turns):
            result = call(*arguments)
            if result is False:
                raise KagpyError(f"{name} failed")
        seconds[name] = (perf_counter() - started) / turns
        return result

    data = (game / "story" / "story.json").read_bytes()
    story = timed("Opening the story", read_story, data, turns=1)
    story.locales = locales
    session = Session(story)
    slots = SaveSlots(session, game / "saves")
    slots.autosave_every = 0
    timed("`start`, at a file", session.start, chapter)
    timed("`advance`, `choose`", _step, session, turns=_STEPS)
    timed("`variable`", session.variable, "f.x")
    timed("`set_variable`", session.set_variable, "f.y", 1)
    timed("`backlog.entries`", session.backlog.entries)
    timed("`get_execution_history`", session.get_execution_history)
    timed("`set_locale`, the first time", session.set_locale, "de", turns=1)
    if "Übersetzt" not in session.backlog.entries()[0]["text"]:
        raise KagpyError("the backlog was not translated")
    timed("`rollback`", session.rollback)
    checkpoint = timed("`create_checkpoint`", session.create_checkpoint)
    timed("`restore_checkpoint`", session.restore_checkpoint, checkpoint)
    old = (game / "old.save").read_bytes()
    timed("`load`, the first after an edit", session.load, old, turns=1)
    timed("`save_game`", slots.save_game, 1)
    timed("`load_game`", slots.load_game, 1)
    timed("`get_all_save_info`", slots.get_all_save_info)
    for number in range(size):
        session.read.add(str(number))
    timed("`save_system`, with every line read", slots.save_system)
    timed("`SaveSlots`, with every line read", lambda: SaveSlots(Session(story), game / "saves"))
    shutil.rmtree(game / "saves")
    return seconds

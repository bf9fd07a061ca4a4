"""Feeds each reader damaged input. Only a KagpyError may come of it.

python -m tests.limits.fuzz READER CPU_SECONDS [FIRST_SEED]
"""

import os
import shutil
import signal
import sys
import traceback
from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from kagpy import Session, State, compile_project, read_story, write_story
from kagpy.cli.messages import json_report, text_report
from kagpy.errors import KagpyError
from kagpy.godot import templates
from kagpy.godot.assets import gather_assets
from kagpy.godot.export import export_story
from kagpy.godot.fonts import gather_fonts
from kagpy.godot.progress import no_progress
from kagpy.godot.tracing import trace_files, trace_in_godot
from kagpy.importers import import_story
from kagpy.localization import add_translations
from kagpy.preview.gallery import Gallery
from kagpy.preview.page import page_of
from kagpy.preview.picture import draw, scene_of
from kagpy.routes.playthroughs.playthrough import read_playthrough
from kagpy.routes.playthroughs.testing import run_playthroughs, trace_in_python
from kagpy.runtime.trace import TraceOptions, run_trace
from kagpy.story.locales import write_locales
from kagpy.voice.clips import Sounds, find_clips
from tests.compiler.projects import compile_files
from tests.godot.projects import ART, SAMPLES, drive, picture, silence, write_files
from tests.godot.typefaces import typeface
from tests.limits.extremes import extreme_script
from tests.limits.mutation import mutated, mutated_bytes, mutated_json, mutated_save

_SPECIMENS = Path(__file__).with_name("specimens")
_WALK = TraceOptions(then="random", limit=40)
_RUNS_IN_ONE_GODOT = 40
_HANG_SECONDS = 600
_SLOW = "slow"


def _specimen(name):
    return (_SPECIMENS / name).read_text("utf-8")


@cache
def _showcase():
    return compile_project(SAMPLES / "showcase")


@cache
def _saves():
    stops = range(1, 60, 3)
    options = [TraceOptions(then="random", seed=n, limit=n, saves=True) for n in stops]
    return [run_trace(_showcase().story, each).save for each in options]


def _use(compilation):
    story = compilation.story
    story.limits["maxAutomaticTransitions"] = 2000
    assert text_report(compilation)
    assert json_report(compilation)
    assert templates.project_file(story.settings)
    try:
        output = run_trace(read_story(write_story(story)), _WALK).output
    except KagpyError as error:
        raise AssertionError("the story that was written cannot be read") from error
    assert '"code":"bad-story"' not in output


def _preview(session, story, gallery, stops):
    for _ in range(stops):
        page_of(session).rows(60)
        draw(scene_of(session.stage, story.settings, gallery), (16, 9), gallery)
        session.skip_wait() if session.state is State.TIME_WAIT else session.advance()


def _damaged_hello(name, folder, random, text=None):
    shutil.copytree(SAMPLES / "hello", folder, dirs_exist_ok=True)
    path = folder / name
    path.write_bytes(mutated(text or path.read_text("utf-8"), random).encode())
    return compile_project(folder)


def scripts(folder, random):
    path = random.choice(sorted(SAMPLES.glob("*/scenario/*.ks")))
    dialect = random.choice(["kagpy", "kag3", "tyrano"])
    _use(compile_files(mutated(path.read_text("utf-8"), random), dialect))


def expressions(folder, random):
    code = mutated(_specimen("code.js"), random)
    dialect = random.choice(["kagpy", "kag3", "tyrano"])
    _use(compile_files(f"[iscript]\n{code}\n[endscript]\n[emb exp=f.a]", dialect))


def _extreme(folder, random, tags):
    dialect = random.choice(["kagpy", "kag3", "tyrano"])
    write_files(folder, ART | {"first.ks": extreme_script(dialect, tags, random)})
    return compile_project(folder, settings={"dialect": dialect})


def attributes(folder, random):
    compilation = _extreme(folder, random, 12)
    _use(compilation)
    session = Session(compilation.story)
    session.start()
    _preview(session, compilation.story, Gallery(folder), 20)
    run_trace(compilation.story, TraceOptions(then="random", saves=True, limit=20))


def attributes_on_screen(folder, random):
    compilation = _extreme(folder / "source", random, 40)
    export_story(compilation.story, compilation.root, folder / "game")
    _play_on_screen(folder / "game", "read_through")


def settings(folder, random):
    _use(_damaged_hello("kagpy.toml", folder, random, _specimen("settings.toml")))


def ids(folder, random):
    compilation = _damaged_hello("kagpy.ids", folder, random)
    _use(compilation)
    compilation.ids.save()
    try:
        compile_project(folder)
    except KagpyError as error:
        raise AssertionError("the id file that was written cannot be read") from error


def translations(folder, random):
    compilation = _damaged_hello("locale/ja.po", folder, random)
    add_translations(compilation)
    write_locales(compilation.story, "story.json")
    run_trace(compilation.story, TraceOptions(then="random", locale="ja", saves=True, limit=40))


@cache
def _media():
    kinds = "png", "jpeg", "webp", "gif", "bmp", "tiff", "ico", "tga"
    files = [("bgimage/a.png", picture((20, 20), kind=kind)) for kind in kinds]
    files += [("bgimage/a.gif", picture((20, 20), kind="gif"))] * 2
    clip = min((SAMPLES / "showcase/voice").glob("*.ogg"))
    files += [("voice/a.ogg", clip.read_bytes()), ("voice/a.wav", silence(1))]
    return files + [("fonts/a.ttf", typeface("Plain", "港"))] * 4


def media(folder, random):
    name, data = random.choice(_media())
    write_files(folder, {"first.ks": "[bg storage=a]港", name: mutated_bytes(data, random)})
    compilation = compile_project(folder)
    if name.startswith("fonts/"):
        gather_fonts(compilation.story, [write_story(compilation.story)], folder, no_progress)
    gather_assets(compilation.story, folder, no_progress)
    for clip in find_clips(compilation.project.files):
        Sounds(folder).of(clip)


def playthroughs(folder, random):
    path = folder / "a.play"
    path.write_bytes(mutated(_specimen("walk.play"), random).encode())
    cases = [(_showcase().story, read_playthrough(path, ("utf-8",)))]
    assert all(list(verdict.lines()) for verdict in run_playthroughs(cases, trace_in_python))


def _imported(name, folder, random):
    (folder / name).write_bytes(mutated(_specimen(name), random).encode())
    import_story([folder / name], folder / "out")
    _use(compile_project(folder / "out"))


def yarn(folder, random):
    _imported("inn.yarn", folder, random)


def twee(folder, random):
    _imported(random.choice(["sugarcube.twee", "harlowe.twee"]), folder, random)


@cache
def _story_file():
    return write_story(compile_project(SAMPLES / "hello").story)


def story(folder, random):
    run_trace(read_story(mutated_json(_story_file(), random)), _WALK)


def story_in_godot(folder, random):
    files = [mutated_json(_story_file(), random) for _ in range(_RUNS_IN_ONE_GODOT)]
    _without_engine_errors(trace_files, [(file, _WALK) for file in files])


def saves(folder, random):
    compilation, save = _showcase(), mutated_save(random.choice(_saves()), random)
    session = Session(compilation.story)
    session.load(save)
    _preview(session, compilation.story, Gallery(folder), 3)
    session.rollback()
    run_trace(compilation.story, TraceOptions(then="random", load=save, saves=True, limit=25))


def saves_in_godot(folder, random):
    damaged = [mutated_save(random.choice(_saves()), random) for _ in range(_RUNS_IN_ONE_GODOT)]
    options = [TraceOptions(then="random", load=save, limit=25) for save in damaged]
    _without_engine_errors(trace_in_godot, [(_showcase().story, each) for each in options])


def saves_on_screen(folder, random):
    export_story(_showcase().story, _showcase().root, folder)
    for number in range(_RUNS_IN_ONE_GODOT):
        (folder / f"{number}.save").write_bytes(mutated_save(random.choice(_saves()), random))
    _play_on_screen(folder, "load_each")


def _play_on_screen(game, method):
    shutil.copy(Path(__file__).with_name("loader.gd"), game)
    _without_engine_errors(drive, game, ["run", "res://loader.gd", method])


def _without_engine_errors(run, *arguments):
    try:
        run(*arguments)
    except KagpyError as error:
        raise AssertionError(str(error)) from None


IN_PYTHON = (
    scripts, expressions, attributes, settings, ids, translations, playthroughs, yarn, twee, story,
    saves, media,
)  # fmt: skip
IN_GODOT = (story_in_godot, saves_in_godot, saves_on_screen, attributes_on_screen)


def attempt(reader, seed):
    with TemporaryDirectory(prefix="kagpy-fuzz-") as folder, suppress(KagpyError):
        reader(Path(folder), Random(seed))


def _cpu_seconds():
    """Of this process, and of the Godots that it has run."""
    return sum(os.times()[:4])


def _interrupt(*_):
    raise TimeoutError("it hangs")


def _failure(reader, seed):
    """Where the attempt went wrong and how, or None. Taking far too long is going wrong."""
    start = _cpu_seconds()
    signal.alarm(_HANG_SECONDS)
    try:
        attempt(reader, seed)
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return f"{frame.filename}:{frame.lineno}", f"{error!r:.600}"
    finally:
        signal.alarm(0)
    spent, allowed = _cpu_seconds() - start, 20 if reader in IN_GODOT else 3
    return (_SLOW, f"{spent:.1f} s") if spent > allowed else None


def main(name, seconds, first_seed="0"):
    """Print the first failure at each place in the code, and a tally for each minute of CPU."""
    reader = {reader.__name__: reader for reader in (*IN_PYTHON, *IN_GODOT)}[name]
    signal.signal(signal.SIGALRM, _interrupt)
    failures, minutes = Counter(), 0
    for attempts, seed in enumerate(count(int(first_seed)), 1):
        if failure := _failure(reader, seed):
            place, reason = failure
            if place not in failures or place == _SLOW or reader in IN_GODOT:
                print(f"seed {seed}: {place}: {reason}", flush=True)
            failures[place] += 1
        spent = _cpu_seconds()
        if spent // 60 > minutes or spent > float(seconds):
            minutes, tally = spent // 60, f"{attempts} attempts, {failures.total()} failed"
            print(f"{name} from seed {first_seed}: {spent:.0f} s of CPU, {tally}", flush=True)
        if spent > float(seconds):
            break
    return bool(failures)


if __name__ == "__main__":
    with TemporaryDirectory(prefix="kagpy-cache-") as os.environ["KAGPY_CACHE"]:
        sys.exit(main(*sys.argv[1:]))

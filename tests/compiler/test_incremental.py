"""Compiling again, from memory or from the cache, gives what compiling afresh does."""

import random
import re
import shutil
from collections import Counter
from functools import partial

import pytest
from hypothesis import settings

from kagpy import compile_project, write_story
from kagpy.compiler.files import Files
from tests.compiler.projects import ASSETS, write_files
from tests.compiler.scripts import random_case

STORY = {
    "first.ks": "[macro name=np][p][endmacro]\n[call storage=a.ks][jump storage=b.ks target=*b]",
    "a.ks": '[eval exp="f.n=1"]In a[np]',
    "b.ks": '*b\n[bg storage=room]In b [emb exp="f.n"][np]',
    "bgimage/room.png": b"",
}
ENDINGS = [
    "\n[eval exp=\"f.a='text'\"]", '\n[eval exp="f.a=1"][emb exp="f.a"][p]', "\n*new\n[return]",
    "\n[call storage=first.ks]", "\n[macro name=late]Late[l][endmacro]", "\n[late][late]",
    "\n[jump target=*new]", "\n[jump storage=&f.a]", "\n[erasemacro name=late]",
    "\n[macro name=deep]Deep[deep cond=f.a][endmacro]", "\n[deep]",
    "\n" + "".join(f"[macro name=many]{n}[endmacro]" for n in range(9)), "\n[many]",
]  # fmt: skip
SETTINGS = [
    "", "ignore = ['bg', 'late']", "ignore_cr = false", "width = 400", "game_variables = ['f.a']",
    "speaker = { pattern = '(.)' }",
]  # fmt: skip


def outcome(compilation):
    ids = [[unit.id for unit in units] for units in compilation.ids.scripts.values()]
    return compilation.diagnostics, write_story(compilation.story), compilation.ids.text(), ids


def assert_same_as_afresh(folder, previous, **options):
    """Whether the earlier work is taken from memory or from the cache."""
    previous.ids.save()
    again = compile_project(folder, previous=previous, **options)
    cached = compile_project(folder, cache=True, **options)
    assert outcome(again) == outcome(cached) == outcome(compile_project(folder, **options))
    assert again.kept == cached.kept
    return again


def edited(folder, change):
    write_files(folder, STORY)
    previous = compile_project(folder, cache=True)
    assert not previous.diagnostics
    write_files(folder, {name: text for name, text in change.items() if text is not None})
    for name in change:
        if change[name] is None:
            (folder / name).unlink()
    return assert_same_as_afresh(folder, previous)


def test_only_the_edited_script_is_compiled_again(tmp_path):
    again = edited(tmp_path, {"a.ks": '[eval exp="f.n=2"]In the a[np]'})
    assert again.kept == {"first.ks", "b.ks"}


def test_a_script_whose_variable_changes_type_is_compiled_again(tmp_path):
    assert edited(tmp_path, {"a.ks": '[eval exp="f.n=[]"]In a[np]'}).kept == {"first.ks"}


def test_a_script_that_names_a_renamed_label_is_compiled_again(tmp_path):
    again = edited(tmp_path, {"b.ks": "*c\nIn b[np]"})
    assert [error.place.file for error in again.errors] == ["first.ks"]
    assert again.kept == {"a.ks"}


@pytest.mark.parametrize(
    ("change", "kept"),
    [
        ({"first.ks": STORY["first.ks"].replace("[p]", "[l]")}, set()),
        ({"kagpy.toml": 'dialect = "kag3"'}, set()),
        ({"bgimage/room.png": None}, {"first.ks", "a.ks"}),
        ({"first.ks": STORY["first.ks"].replace("[call", "[jump")}, {"b.ks"}),
    ],
)
def test_a_changed_macro_or_setting_a_lost_picture_and_a_lost_call_are_noticed(
    tmp_path, change, kept
):
    assert edited(tmp_path, change).kept == kept


def test_a_hint_follows_the_files_that_there_are(tmp_path):
    write_files(tmp_path, STORY | {"b.ks": "*b\n[bg storage=garden]"})
    previous = compile_project(tmp_path, cache=True)
    write_files(tmp_path, {"bgimage/gardens.png": b""})
    assert "gardens" in assert_same_as_afresh(tmp_path, previous).errors[0].hint


def test_hints_fall_silent_at_the_same_place(tmp_path, monkeypatch):
    monkeypatch.setattr("kagpy.compiler.suggestions._MOST_COMPARISONS", 1)
    write_files(tmp_path, STORY | {"b.ks": "*b\n[bg storage=rooms]"})
    compilation = compile_project(tmp_path, cache=True)
    for text, has_hint in (("[nope]", False), ("", True)):
        write_files(tmp_path, {"a.ks": text})
        compilation = assert_same_as_afresh(tmp_path, compilation)
        assert ("`room`" in compilation.errors[-1].hint) == has_hint


def test_an_edit_inside_a_macro_s_script_is_noticed(tmp_path):
    macro = "[macro name=np][p][iscript]\nf.n = {};\n[endscript][endmacro]\n[call storage=a.ks]"
    write_files(tmp_path, STORY | {"first.ks": macro.format(1)})
    previous = compile_project(tmp_path, cache=True)
    write_files(tmp_path, {"first.ks": macro.format(2)})
    assert not assert_same_as_afresh(tmp_path, previous).kept


def test_an_overlay_stands_in_for_a_file(tmp_path):
    write_files(tmp_path, STORY)
    saved = compile_project(tmp_path)
    unsaved = compile_project(tmp_path, previous=saved, overlay={"a.ks": "[nope]"})
    assert "unknown-tag" in [diagnostic.code for diagnostic in unsaved.diagnostics]
    assert not compile_project(tmp_path, previous=unsaved).diagnostics


def edit_lines(rng, path):
    lines = path.read_text("utf-8").split("\n")
    place = rng.randrange(len(lines))
    lines[place : place + rng.randint(0, 1)] = rng.sample(lines, rng.randint(0, 1))
    path.write_bytes("\n".join(lines).encode())


def edit_anything(rng, folder):
    scripts, id_file = sorted(folder.rglob("*.ks")), folder / "kagpy.ids"
    match rng.randrange(16):
        case 0:
            rng.choice(sorted(folder.rglob("*.png")) or [id_file]).unlink(missing_ok=True)
        case 1:
            shutil.copy(
                rng.choice(scripts), scripts[0].with_name(f"{rng.choice('az')}{len(scripts)}.ks")
            )
        case 2:
            id_file.unlink(missing_ok=True)
        case 3 if id_file.exists():  # As a merge may, give one line the id of another.
            text = id_file.read_text("utf-8")
            ids = re.findall("^[0-9a-f]{15}", text, re.MULTILINE) or [""]
            id_file.write_bytes(text.replace(rng.choice(ids), rng.choice(ids)).encode())
        case 4:
            with rng.choice(scripts).open("a") as file:
                file.write(rng.choice(ENDINGS))
        case 5:
            write_files(folder, {"kagpy.toml": rng.choice(SETTINGS)})
        case 6:
            write_files(folder, dict(rng.sample(sorted(ASSETS.items()), 2)))
            write_files(folder, {f"{rng.choice(('image', 'fgimage'))}/room.png": b""})
        case 7 if scripts[0].name != "first.ks":
            scripts[0].rename(scripts[0].with_stem(f"{scripts[0].stem}x"))
        case _:
            edit_lines(rng, rng.choice(scripts))


def test_random_edits_to_random_projects(tmp_path):
    kept = Counter()
    for seed in range(settings().max_examples // 3):
        rng, folder = random.Random(seed), tmp_path / str(seed)
        files, project, _ = random_case(seed)
        write_files(folder, files)
        compile_it = partial(compile_project, folder, settings=project)
        previous = compile_it(cache=True)
        for _ in range(4):
            if rng.random() < 0.7:
                previous.ids.save()
            edit_anything(rng, folder)
            again, cached = compile_it(previous=previous), compile_it(cache=True)
            assert outcome(cached) == outcome(compile_it())
            # In memory, lines keep even the ids that no file holds.
            previous.flows = {}
            assert outcome(again) == outcome(compile_it(previous=previous))
            kept.update(memory=len(again.kept), cache=len(cached.kept))
            previous = again
    assert min(kept.values()) > 10


def test_a_folder_that_another_thread_is_listing_is_not_seen_empty(tmp_path, monkeypatch):
    write_files(tmp_path, STORY)
    files, seen = Files(tmp_path), []
    entries = files._entries

    def interrupted(folder):
        monkeypatch.setattr(files, "_entries", entries)
        seen.append(files.file("a.ks"))
        return entries(folder)

    monkeypatch.setattr(files, "_entries", interrupted)
    assert [files.file("a.ks"), *seen] == ["a.ks", "a.ks"]

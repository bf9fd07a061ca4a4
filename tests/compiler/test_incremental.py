"""Compiling again from an earlier compilation gives what compiling afresh does."""

import random

from hypothesis import settings

from kagpy import compile_project, write_story
from kagpy.compiler import check_script
from kagpy.compiler.files import Files
from tests.compiler.projects import write_files
from tests.compiler.scripts import random_case

STORY = {
    "first.ks": "[macro name=np][p][endmacro]\n[call storage=a.ks][jump storage=b.ks target=*b]",
    "a.ks": '[eval exp="f.n=1"]In a[np]',
    "b.ks": '*b\n[bg storage=room]In b [emb exp="f.n"][np]',
    "bgimage/room.png": b"",
}


def assert_same_as_afresh(folder, previous, **options):
    previous.ids.save()
    again = compile_project(folder, previous=previous, **options)
    afresh = compile_project(folder, **options)
    assert again.diagnostics == afresh.diagnostics
    assert write_story(again.story) == write_story(afresh.story)
    assert again.ids.text() == afresh.ids.text()
    return again


def edited(folder, change):
    write_files(folder, STORY)
    previous = compile_project(folder)
    assert not previous.diagnostics
    write_files(folder, {name: text for name, text in change.items() if text is not None})
    for name in change:
        if change[name] is None:
            (folder / name).unlink()
    return assert_same_as_afresh(folder, previous)


def test_only_the_edited_script_is_compiled_again(tmp_path):
    again = edited(tmp_path, {"a.ks": '[eval exp="f.n=[]"]In the a[np]'})
    assert again.assembly.kept == {"first.ks", "b.ks"}


def test_a_script_that_names_a_renamed_label_is_compiled_again(tmp_path):
    again = edited(tmp_path, {"b.ks": "*c\nIn b[np]"})
    assert [error.place.file for error in again.errors] == ["first.ks"]
    assert again.assembly.kept == {"a.ks"}


def test_a_changed_macro_a_lost_picture_and_a_lost_call_are_noticed(tmp_path):
    changes = [
        {"first.ks": STORY["first.ks"].replace("[p]", "[l]")},
        {"bgimage/room.png": None},
        {"first.ks": STORY["first.ks"].replace("[call", "[jump")},
        {"kagpy.toml": 'dialect = "kag3"'},
    ]
    for number, change in enumerate(changes):
        assert not edited(tmp_path / str(number), change).assembly.kept


def test_an_edit_inside_a_macro_s_script_is_noticed(tmp_path):
    macro = "[macro name=np][p][iscript]\nf.n = {};\n[endscript][endmacro]\n[call storage=a.ks]"
    write_files(tmp_path, STORY | {"first.ks": macro.format(1)})
    previous = compile_project(tmp_path)
    write_files(tmp_path, {"first.ks": macro.format(2)})
    assert not assert_same_as_afresh(tmp_path, previous).assembly.kept


def test_an_overlay_stands_in_for_a_file(tmp_path):
    write_files(tmp_path, STORY)
    saved = compile_project(tmp_path)
    unsaved = compile_project(tmp_path, previous=saved, overlay={"a.ks": "[nope]"})
    assert "unknown-tag" in [diagnostic.code for diagnostic in unsaved.diagnostics]
    assert check_script(saved, "a.ks", "[nope]") == unsaved.errors
    assert not compile_project(tmp_path, previous=unsaved).diagnostics


def test_random_edits_to_random_projects(tmp_path):
    kept = 0
    for seed in range(settings().max_examples // 2):
        rng, folder = random.Random(seed), tmp_path / str(seed)
        files, project, _ = random_case(seed)
        write_files(folder, files)
        compilation = compile_project(folder, settings=dict(project))
        for _ in range(3):
            name = rng.choice([name for name in files if name.endswith(".ks")])
            lines = files[name].split("\n")
            place = rng.randrange(len(lines))
            lines[place : place + rng.randint(0, 1)] = rng.sample(lines, rng.randint(0, 1))
            files[name] = "\n".join(lines)
            write_files(folder, {name: files[name]})
            compilation = assert_same_as_afresh(folder, compilation, settings=dict(project))
            kept += len(compilation.assembly.kept)
    assert kept > 10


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

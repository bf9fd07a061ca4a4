"""The editable document."""

import json
import re
import runpy
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kagpy
from kagpy import Document, InvalidDocument, KagpyError
from kagpy.editing.fields import Field
from tests.editing.projects import STORY, contents, ids_of, trace, write

ROOT = Path(__file__).parents[2]


def test_fields_come_from_the_table_the_settings_and_the_macros(project):
    document = Document(project)
    assert Field("storage", "music", required=True) in document.fields("playbgm")
    assert Field("loop", "flag", False, "true", ("true", "false")) in document.fields("playbgm")
    assert Field("jammed", "place") in document.fields("pick_lock")
    kinds = {field.name: field.kind for field in document.fields("go")}
    assert kinds == {"toll": "code", "file": "script", "to": "label", "cond": "code"}
    assert Field("name", "character", required=True) in document.fields("enter")
    with pytest.raises(KagpyError, match=r"no tag \[nope\]"):
        document.fields("nope")


def test_lines_and_routes_are_added_changed_and_removed(project):
    document = Document(project)
    first, pier = document.script("first.ks"), document.add_script("pier.ks")
    line = pier.add_line("Gulls.", "ann", after=pier.add_label("pier"))
    pier.add_route("first.ks*last")
    pier.add_tag("bg", {"storage": "old pier", "time": 0}, after=line)
    call, inn, leave = first.routes
    assert [(r.name, r.target, r.caption) for r in (call, leave)] == [
        ("call", "inn*rest", ""),
        ("link", "*end", "Leave"),
    ]
    first.add_route("pier.ks*pier", "Pier [sic]", after=inn.line)
    inn.remove()
    leave.set_caption("Go home")
    leave.set_target("first.ks*last")
    leave.set("cond", None)
    call.line.set_text("Morning.")
    first.lines[3].tags[0].set("face", None)
    assert contents(project)["scenario/first.ks"] == STORY["scenario/first.ks"].encode()
    document.apply()
    assert (project / "scenario/first.ks").read_text("utf-8").splitlines()[3:7] == [
        "#ann",
        "Morning.[p][call storage=inn target=*rest]",
        "[link storage=pier.ks target=*pier]Pier [[sic][endlink][r]",
        "[link target=*last storage=first.ks]Go home[endlink][s]",
    ]
    assert re.search(r'"speaker":"Ann","text":"[^"]*Gulls\."', trace(project, choose=(1,)))
    line.remove()
    document.apply()
    assert "Gulls" not in trace(project, choose=(1,))


def test_a_corrected_line_keeps_its_id_though_there_was_no_id_file(project):
    document, ids = Document(project), ids_of(project)
    document.script("inn").lines[-1].set_text("A rest!")
    document.apply()
    assert ids_of(project) == ids


def test_nothing_is_applied_unless_the_whole_project_is_valid(project):
    document, before = Document(project), contents(project)
    document.script("first").add_line("Fine in itself.")
    document.script("inn").label("rest").remove()
    [error] = [found for found in document.validate() if found.is_error]
    assert (error.code, error.place.file) == ("missing-label", "scenario/first.ks")
    with pytest.raises(InvalidDocument) as raised:
        document.apply()
    assert raised.value.errors == [error] and contents(project) == before


def test_a_change_on_disk_is_not_overwritten(project):
    document = Document(project)
    document.script("inn").add_line("Mine.")
    before = contents(write(project, {"scenario/inn.ks": STORY["scenario/inn.ks"] + "; Theirs"}))
    with pytest.raises(KagpyError, match="has changed since"):
        document.apply()
    assert contents(project) == before


def test_a_file_keeps_its_encoding_and_line_ends(tmp_path):
    write(
        tmp_path, {"first.ks": "\ufeff  一[p] \r\n@wait  time = '1'  canskip".encode("utf-16-le")}
    )
    document = Document(tmp_path)
    script = document.script("first.ks")
    script.lines[1].tags[0].set("time", 2)
    script.lines[1].tags[0].set("canskip", False)
    script.add_line("二")
    document.apply()
    expected = "\ufeff  一[p] \r\n@wait  time=2  canskip=false\r\n二[p]"
    assert (tmp_path / "first.ks").read_bytes() == expected.encode("utf-16-le")


def test_misuse_gets_a_message(project):
    document = Document(project)
    script = document.script("inn")
    line = script.lines[0]
    line.remove()
    for misuse in (
        line.remove,
        lambda: script.add_line("x", after=line),
        lambda: script.add_line("\0"),
        lambda: script.add_tag("bg][close"),
        lambda: script.add_tag("bg", {"a b": 1}),
        lambda: script.add_label("a\n[close]"),
        lambda: script.lines[1].set_text("in a script block"),
        lambda: document.add_script("../out.ks"),
        lambda: document.add_script("INN.ks"),
    ):
        with pytest.raises(KagpyError):
            misuse()


@pytest.mark.parametrize("dialect", ["kagpy", "kag3", "tyrano"])
@settings(max_examples=10)
@given(st.lists(st.text("[]*;@#_/\\&%`\"'a港😀\n", min_size=1, max_size=6), min_size=9, max_size=9))
def test_text_stays_text(tmp_path_factory, dialect, texts):
    files = {"first.ks": "", "kagpy.toml": f'dialect = "{dialect}"'}
    document = Document(folder := write(tmp_path_factory.mktemp("text"), files))
    for text in texts:
        document.script("first.ks").add_line(text)
    document.apply()
    events = map(json.loads, trace(folder).splitlines())
    assert [event["text"] for event in events if event["event"] == "wait"] == texts


def test_the_examples_of_the_manual_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "samples/hello", "samples/hello")
    page = (ROOT / "docs/refactoring.md").read_text("utf-8")
    Path("example.py").write_text("".join(re.findall(r"```python\n(.*?)```", page, re.S)), "utf-8")
    runpy.run_path("example.py", {"kagpy": kagpy})
    assert "The lamp was lit." in trace("samples/hello", then="first")

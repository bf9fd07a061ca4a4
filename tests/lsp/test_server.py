"""`kagpy lsp`, through a real client."""

import io
import random
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.io_ import StdoutWriter
from pygls.uris import to_fs_path

from kagpy import compile_project, plan_rename
from kagpy.lsp.server import Server
from tests.editing.projects import STORY, contents, write
from tests.lsp.editor import CURSOR, Editor

FIRST = STORY["scenario/first.ks"]
EVERYWHERE = types.ReferenceContext(include_declaration=True)


@pytest.fixture(scope="module")
def running():
    editor = Editor()
    yield editor
    editor.quit()


@pytest.fixture
def editor(running):
    running.messages.clear()
    return running


@pytest.fixture
def first(tmp_path):
    return write(tmp_path.resolve() / "港 game", STORY) / "scenario/first.ks"


def at(marked):
    """The first script, with the cursor where it is in this piece of it."""
    assert marked.replace(CURSOR, "") in FIRST
    return FIRST.replace(marked.replace(CURSOR, ""), marked, 1)


def places(editor, locations):
    paths = [Path(to_fs_path(location.uri)) for location in locations]
    return [
        f"{path.name}:{found.range.start.line + 1} {editor.text_in(path, found.range)}".strip()
        for path, found in zip(paths, locations, strict=True)
    ]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8"])
def test_diagnostics_follow_the_typing_in_the_right_columns(first, encoding):
    editor = Editor(encoding)
    editor.type(first)
    assert editor.diagnostics(first) == []
    editor.type(first, FIRST + "港😀\u2028𠮷[jump target=*lsat]")
    [found] = editor.diagnostics(first)
    assert (found.code, found.severity) == ("missing-label", types.DiagnosticSeverity.Error)
    assert "Did you mean `*last`?" in found.message
    assert editor.text_in(first, found.range) == "target=*lsat"
    position = editor.type(first, FIRST + "港😀𠮷[jump target=*las‸t]")
    assert editor.diagnostics(first) == []
    assert places(editor, editor.ask("definition", first, position)) == ["first.ks:12 last"]
    editor.quit()


def test_other_scripts_are_checked_against_unsaved_text_until_it_is_closed(editor, first):
    inn = first.with_name("inn.ks")
    editor.type(first, FIRST.replace("*end", "*finish"))
    assert "missing-label" in [found.code for found in editor.diagnostics(inn)]
    editor.close(first)
    assert editor.diagnostics(inn, lambda found: not found) == []


def test_a_warning_about_the_whole_story_does_not_flicker(editor, first):
    editor.type(first, FIRST + "[emb exp=f.nothing]")
    assert [found.code for found in editor.settled(first)] == ["unset-variable"]
    editor.type(first, "; A new line\n" + FIRST + "[emb exp=f.nothing]")
    assert [(d.code, d.range.start.line) for d in editor.diagnostics(first)] == [
        ("unset-variable", 14)
    ]


def test_changes_on_disk_are_noticed(editor, first):
    def touch(files):
        write(first.parents[1], files)
        events = [types.FileEvent(first.as_uri(), types.FileChangeType.Changed)]
        editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams(events))

    editor.type(first, FIRST + "[bg storage=sea]")
    assert [found.code for found in editor.diagnostics(first)] == ["missing-file"]
    touch({"kagpy.toml": "titel = 1"})
    editor.diagnostics(first, lambda found: "unknown setting `titel`" in found[0].message)
    touch({"kagpy.toml": STORY["kagpy.toml"], "bgimage/sea.png": ""})
    editor.diagnostics(first, lambda found: not found)


@pytest.mark.parametrize(
    ("typed", "picked", "result"),
    [
        ("😀[playb‸", "playbgm", "😀[playbgm"),
        ("[p][‸]", "go", "[p][go]"),
        ("@pi‸", "pick_lock", "@pick_lock"),
        ("[playbgm loop=true ‸]", "storage", "[playbgm loop=true storage=]"),
        ("[playbgm st‸o=x]", "storage", "[playbgm storage=x]"),
        ("[go ‸", "to", "[go to="),
        ("[playbgm storage=‸ loop=true]", "theme", "[playbgm storage=theme loop=true]"),
        ("[playbgm loop=‸]", "false", "[playbgm loop=false]"),
        ("[bg storage=o‸]", '"old pier"', '[bg storage="old pier"]'),
        ('[bg storage="o‸', "old pier", '[bg storage="old pier'),
        ("[image layer=0 storage=‸]", "ann", "[image layer=0 storage=ann]"),
        ("*new\n[jump target=*‸]", "*new", "*new\n[jump target=*new]"),
        ("[jump target=‸ storage=inn]", "*rest", "[jump target=*rest storage=inn]"),
        ("[call storage=‸", "inn.ks", "[call storage=inn.ks"),
        ("[go to=‸]", "*last", "[go to=*last]"),
        ("[enter name=‸]", "ann", "[enter name=ann]"),
        ("#‸", "ann", "#ann"),
        ("#ann:‸", "sad", "#ann:sad"),
        ('[if exp="a[0] > f.c‸"]', "f.coins", '[if exp="a[0] > f.coins"]'),
        ("[wait time=&sf.‸]", "sf.visits", "[wait time=&sf.visits]"),
        ("[iscript]\nx = [f.‸", "f.spent", "[iscript]\nx = [f.spent"),
    ],
)
def test_completion(editor, first, typed, picked, result):
    offers = editor.ask("completion", first, editor.type(first, FIRST + typed)).items
    [offer] = [offer for offer in offers if offer.label == picked]
    assert editor.edited(first, offer.text_edit) == FIRST + result


@pytest.mark.parametrize("typed", ["Words ‸", "[p] ‸", "[[‸", "; [‸", "[p]‸[p]"])
def test_nothing_is_offered_in_text(editor, first, typed):
    assert not editor.ask("completion", first, editor.type(first, FIRST + typed)).items


def test_a_long_list_is_narrowed_by_what_is_typed(editor, first):
    labels = "".join(f"*scene{number}\n" for number in range(1000))
    found = editor.ask(
        "completion", first, editor.type(first, f"{FIRST}{labels}[jump target=*e99‸")
    )
    assert found.is_incomplete and len(found.items) == 11


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("[ca‸ll", "come back here"),
        ("[chara_hide name=ann ti‸me", "integer, default 300"),
        ("@g‸o", "Leads on, and charges for it."),
        ("exp=f‸.coins]", "set at scenario/first.ks:3, scenario/macros.ks:3"),
        ("storage=a‸nn", "fgimage/ann.png"),
    ],
)
def test_hover(editor, first, marked, words):
    assert words in editor.ask("hover", first, editor.type(first, at(marked))).contents.value


@pytest.mark.parametrize(
    ("marked", "place"),
    [
        ("[link target=‸*inn", "first.ks:8 inn"),
        ("to=*in‸n", "inn.ks:1 inn"),
        ("storage=i‸nn", "inn.ks:1"),
        ("[G‸O", "macros.ks:2 go"),
        ("#an‸n", "first.ks:2 ann"),
        (":s‸ad", "first.ks:2 sad"),
        ("exp=sf.vi‸sits", "first.ks:3 visits"),
    ],
)
def test_definition(editor, first, marked, place):
    found = editor.ask("definition", first, editor.type(first, at(marked)))
    assert places(editor, found) == [place]


def test_references(editor, first):
    found = editor.ask("references", first, editor.type(first, at("\n*e‸nd")), context=EVERYWHERE)
    lines = ["first.ks:7", "first.ks:10", "inn.ks:6", "inn.ks:7"]
    assert places(editor, found) == [f"{line} end" for line in lines]


def test_outline(editor, first):
    editor.type(first, FIRST + "[macro name=bye]\nBye\n[endmacro]")
    found = editor.ask("documentSymbol", first)
    assert [(s.name, s.range.start.line, s.range.end.line) for s in found] == [
        ("*quay", 0, 6), ("*inn", 7, 8), ("*end", 9, 10), ("*last", 11, 15),
    ]  # fmt: skip
    assert [child.name for child in found[-1].children] == ["[bye]"]


@pytest.mark.parametrize(
    ("marked", "kind", "old"),
    [
        ("to=*i‸nn", "label", "inn.ks*inn"),
        ("f.co‸ins = 3", "variable", "f.coins"),
        ("storage=i‸nn", "file", "inn.ks"),
        ("#a‸nn", "character", "ann"),
    ],
)
def test_rename_does_what_the_command_does_with_unsaved_text(editor, first, marked, kind, old):
    folder, more = first.parents[1], "😀[emb exp=f.coins][p][jump storage=inn target=*inn]"
    twin = write(folder.with_name("twin"), STORY | {"scenario/first.ks": FIRST + more})
    plan_rename(twin, kind, {old: "宿"}).apply()
    position = editor.type(first, at(marked) + more)
    assert editor.text_in(first, editor.ask("prepareRename", first, position)) in old
    editor.apply(editor.ask("rename", first, position, new_name="宿"))
    assert contents(folder) == contents(twin)
    assert compile_project(folder).errors == []


def test_an_unsafe_rename_is_refused_with_the_place(editor, first):
    position = editor.type(first, at("\n*la‸st") + "[jump target=&f.next]")
    with pytest.raises(JsonRpcException, match=r"first\.ks:14: this name is worked out"):
        editor.ask("rename", first, position, new_name="final")


def test_a_lone_script_that_is_not_saved_yet_waits_for_the_save(editor, tmp_path):
    lone = tmp_path.resolve() / "new.ks"
    editor.type(lone, "[jmup]")
    assert "no such file" in editor.diagnostics(lone)[0].message
    lone.write_text("[jmup]")
    name = types.TextDocumentIdentifier(lone.as_uri())
    editor.client.text_document_did_save(types.DidSaveTextDocumentParams(name))
    editor.diagnostics(lone, lambda found: found[0].code == "unknown-tag")


@pytest.mark.parametrize("dialect", ["kagpy", "kag3", "tyrano"])
def test_half_typed_text_never_fails(editor, first, dialect):
    write(first.parents[1], {"kagpy.toml": f'dialect = "{dialect}"'})
    whole, rng = "".join(text for name, text in STORY.items() if ".ks" in name), random.Random(1)
    for _ in range(25):
        cut, stray = rng.randrange(len(whole)), rng.choice([*"[]\"'`&%*=#@\\😀", "", "\r"])
        rest = whole[cut + rng.choice([0, 5, 9999]) :]
        position = editor.type(first, whole[:cut] + stray + CURSOR + rest)
        for method in ("completion", "hover", "definition", "prepareRename"):
            editor.ask(method, first, position)
        editor.ask("documentSymbol", first)
        assert all(found.code for found in editor.diagnostics(first))
    assert editor.ask("hover", first, types.Position(10**6, 10**6)) is None
    assert editor.messages == []


def test_a_message_to_an_editor_that_has_gone_is_given_up(caplog):
    server, pipe = Server("1"), io.BytesIO()
    server.protocol.set_writer(StdoutWriter(pipe))
    pipe.close()
    server.window_log_message(types.LogMessageParams(types.MessageType.Info, "late"))
    assert len(caplog.records) == 2

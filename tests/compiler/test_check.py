"""What `kagpy check` finds, where it points, and how it words it."""

import json

import pytest
from click.testing import CliRunner

from kagpy.cli.commands.check import check
from tests.compiler.projects import ASSETS, codes_of, compile_files, write_files

ANN = "[chara_new name=ann storage=ann][chara_face name=ann face=sad storage=ann_sad]\n"


def found(script, dialect=""):
    return compile_files(ASSETS | {"first.ks": script}, dialect).diagnostics


@pytest.fixture
def run(tmp_path):
    def run(script, *options):
        write_files(tmp_path, {"first.ks": script})
        return CliRunner().invoke(check, [str(tmp_path), *options], catch_exceptions=False)

    return run


@pytest.mark.parametrize(
    ("script", "pointed_at", "meant"),
    [
        ("a [wiat time=1]", "[wiat", "[wait]"),
        ("[macro name=greet][endmacro][grete]", "[grete", "[greet]"),
        ("[wait time=1 canskp=true]", "canskp", "canskip"),
        ("[wait time=1 mode=untill]", "mode", "until"),
        ("*start\n[jump target=*Strat]", "target", "*start"),
        ("[bg storage=stret]", "storage", "street"),
        ("[playbgm storage=thema.ogg]", "storage", "theme.ogg"),
        ('[eval exp="f.coins=1"][emb exp=f.conis]', "[emb", "f.coins"),
        ('[eval exp="f.coins=1"][emb exp=coins]', "[emb", "f.coins"),
        (ANN + "[chara_show name=anne]", "anne", "ann"),
        (ANN + "#ann:sda", "sda", "sad"),
    ],
)
def test_a_misspelling_is_pointed_at_and_corrected(script, pointed_at, meant):
    [diagnostic] = found(script)
    assert diagnostic.source[diagnostic.place.column - 1 :].startswith(pointed_at)
    assert diagnostic.hint == f"Did you mean `{meant}`?"


@pytest.mark.parametrize("space", ["\u3000", "\u00a0"])
@pytest.mark.parametrize("tag", ["[wait_time=1]", '[wait time="1"_mode=until]', "[ch text=a_x=1]"])
def test_an_odd_space_in_a_tag_is_pointed_at(tag, space):
    [error] = found(tag.replace("_", space))
    assert (error.code, error.place.column) == ("wide-space", tag.index("_") + 1)


@pytest.mark.parametrize(
    "script", ["[wait time=-5]", "[layopt layer=0 opacity=256]", "[bgmopt volume=101]"]
)
def test_a_number_out_of_range_is_a_warning(script):
    assert [(d.code, d.severity) for d in found(script)] == [("bad-value", "warning")]


def test_an_unused_macro_is_checked_but_neither_blocks_nor_ships():
    body = "[bg storage=room][playse storage=%sound][jump target=*theirs][wiat]"
    compilation = compile_files(ASSETS | {"first.ks": f"[macro name=m]\n{body}[endmacro]"})
    [warning] = compilation.diagnostics
    assert (warning.code, warning.severity, warning.place.line) == ("unknown-tag", "warning", 2)
    assert compilation.story.assets == []


def test_a_label_of_another_file_is_named():
    [error] = compile_files({"first.ks": "[jump target=*x]", "b.ks": "*x"}).diagnostics
    assert error.hint.startswith("b.ks has one")


def test_a_bad_argument_is_shown_at_the_use_and_a_bad_body_in_the_body():
    macro = "[macro name=m]\n[bg storage=%in]\n[wait time=soon]\n[endmacro]\n"
    body, argument = found(macro + "[m in=room]\n[m in=attic]")
    assert (body.code, body.place.line, body.macros[0].line) == ("bad-value", 3, 5)
    assert (argument.code, argument.place.line, argument.macros[0].line) == ("missing-file", 6, 2)


def test_text_stands_on_the_line_of_its_first_words():
    nodes = compile_files("A.[l][r]\n\nB.\nC.[p]").story.nodes.values()
    assert [node["kagpy"]["line"] for node in nodes if node["kind"] == "dialogue"] == [1, 3]


def test_a_fault_in_a_script_block_has_its_own_line_and_column():
    [error] = found("\n[iscript]\nf.a = 1;\n  f.b = );\n[endscript]")
    assert (error.code, error.place.line, error.place.column) == ("script-syntax", 4, 9)


@pytest.mark.parametrize(
    "before", ["a[iscript]f.a = 1[endscript]", "[iscript]\nf.a = 1[endscript]"]
)
def test_what_follows_a_script_block_on_its_line_has_its_own_column(before):
    [error] = found(before + "[nosuch]")
    assert error.source[error.place.column - 1 :] == "[nosuch]"


@pytest.mark.parametrize(
    "script",
    [
        '[eval exp="f.a=1"]It was [emb exp=f.a]; no more.',
        "[eval exp=\"f.to='*a'\"][jump target=&f.to]\n*a\n[s]\n*helper\n[return]",
        "[[The End] and a[[b]",
        "[[1] Take it",
        "＠ alone, and ［注］ too",
        "See https://example.org // later",
        '[if exp="f.a++ >= 1"]a[endif][eval exp="f.a=1"]',
        "*a\n[if exp=true][link target=*a][else][link target=*a][endif]x[endlink][s]",
        ANN + "[eval exp=\"f.n='x'\"][chara_show name=&f.n][chara_mod name=ann face=&f.n]",
        "[eval exp=\"f.n='x'\"][chara_new name=&f.n storage=ann][chara_show name=x]",
        "[eval exp=\"f.to='*a'\"][jump target=&f.to][s]\n*a\nReached by a computed jump.",
        "[eval exp=\"f['a' + Math.random()] = 1\"][emb exp=f.any]",
        '[macro name=m][if exp="mp.in"][bg storage=%in][endif][endmacro][m]',
    ],
)
def test_what_is_right_draws_no_complaint(script):
    assert found(script) == []


@pytest.mark.parametrize("script", ["[wait time=1 colour=2]", "[wait time=soon]", "*a\n*a"])
def test_what_an_engine_lets_pass_is_only_a_warning_in_its_dialect(script):
    severities = [found(script, dialect)[0].severity for dialect in ("kagpy", "kag3", "tyrano")]
    assert severities == ["error", "warning", "warning"]


def test_a_tag_of_another_dialect_says_so():
    assert (
        found("[clearstack]")[0].message
        == "[clearstack] is a tag of the tyrano dialect, not of this one"
    )


def test_all_problems_come_in_one_run_in_order():
    script = "[a]\n[wait\n[wait]\n[bg storage=x]\n[endif]\n[jump target=*y]"
    assert codes_of(compile_files(script)) == [
        "unknown-tag", "syntax", "missing-attribute", "missing-file", "unbalanced", "missing-label",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("before", "cells"), [("abc", 3), ("日本語", 6), ("ｶﾅ😀", 4), ("e\u0301", 1)]
)
def test_the_caret_stands_under_the_tag(run, before, cells):
    assert run(f"{before}[nosuch]").stdout.split("\n")[2] == "  " + " " * cells + "^"


def test_the_caret_allows_for_tabs(run):
    _, source, caret, *_ = run("\t\ta[nosuch]").stdout.split("\n")
    assert (caret.index("^"), "\t" in source) == (source.index("["), False)


def test_a_long_line_is_cut_around_the_caret(run):
    _, source, caret, *_ = run("x" * 5000 + "[nosuch]" + "y" * 5000).stdout.split("\n")
    assert len(source) < 200
    assert source[caret.index("^") :].startswith("[nosuch]")


def test_a_script_cannot_send_escapes_to_the_terminal(run):
    assert "\x1b]" not in run("\x1b]0;x\x07[no\x1b]such]").stdout


@pytest.mark.parametrize(
    ("script", "status", "totals"),
    [
        ("Fine.", 0, "0 errors, 0 warnings in 1 script"),
        ("[emb exp=f.a]", 0, "0 errors, 1 warning in 1 script"),
        ("[a][b]", 1, "2 errors, 0 warnings in 1 script"),
    ],
)
def test_only_an_error_fails(run, script, status, totals):
    result = run(script)
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (status, totals)


def test_json_holds_each_diagnostic(run):
    report = json.loads(run("\n日本[wiat]", "--format", "json").stdout)
    assert (report["errors"], report["warnings"], report["support"]) == (1, 0, {})
    assert report["diagnostics"] == [
        {
            "file": "first.ks", "line": 2, "column": 3, "severity": "error", "code": "unknown-tag",
            "message": "there is no tag [wiat]", "hint": "Did you mean `[wait]`?",
            "source": "日本[wiat]", "macros": [],
        }
    ]  # fmt: skip


def test_a_port_gets_a_count_of_what_plays(run, tmp_path):
    write_files(tmp_path, {"kagpy.toml": 'dialect = "kag3"\nignore = ["Snow"]'})
    script = '[l][l][font antialiased=true][eval exp="kag.x()"][waittrig][nosuch][snow]'
    assert json.loads(run(script, "--format", "json").stdout)["support"] == {
        "supported": {"l": 2},
        "approximated": {"font": 1, "eval": 1},
        "unsupported": {"waittrig": 1},
        "unknown": {"nosuch": 1},
        "ignored": {"snow": 1},
    }
    assert "unsupported: 1 tag (waittrig 1)" in run(script).stdout

"""What is just past a limit of docs/limits.md is refused, within 1 GiB and 10 seconds."""

import json
import os
import struct
import zlib
from pathlib import Path

import pytest

from kagpy import Session
from kagpy.compiler.bodies import MAX_OPS
from kagpy.compiler.files import MAX_TEXT_BYTES
from kagpy.compiler.ids import listing
from kagpy.compiler.sources import MAX_LINE_LENGTH, MAX_LINES, MAX_TAGS
from kagpy.godot.engine import run_headless
from kagpy.godot.tracing import trace_in_godot, write_bare_project
from kagpy.preview.page import page_of
from kagpy.runtime.save_file import MAX_BYTES
from kagpy.runtime.trace import TraceOptions, run_trace
from kagpy.runtime.values import MAX_LENGTH
from kagpy.story.model import LIMITS
from kagpy.syntax.scanner import MAX_CHAIN
from tests.compiler.projects import ASSETS, compile_files, play, write_files
from tests.compiler.test_docs import page
from tests.limits.commands import kagpy

STEPS, DEPTH = LIMITS["maxAutomaticTransitions"], LIMITS["maxCallDepth"]
TOO_MUCH = "too much text or data"


def script(code):
    return f"[iscript]\n{code}\n[endscript]\n"


def loop(body, test="true"):
    return f'*a\n{body}\n[jump target=*a cond="{test}"]\n'


def doubling(levels):
    macros = (f"[macro name=m{n + 1}][m{n}][m{n}][endmacro]\n" for n in range(levels))
    return "[macro name=m0]x[l][endmacro]\n" + "".join(macros)


TOO_LARGE = {
    "larger than 64 MB": lambda: ";" * (MAX_TEXT_BYTES + 1),
    "more than 500,000 lines": lambda: "a\r" * (MAX_LINES + 1),
    "more than 500,000 tags": lambda: "[l][l]\n" * (MAX_TAGS // 2) + "[l]",
    "line 2 has more than 1,000,000": lambda: "\n" + "a" * (MAX_LINE_LENGTH + 1),
    "macros have expanded to more": lambda: doubling(8) + "[m8]\n" * (MAX_OPS // 512 + 1) + "*a",
    "more than 20 blocks in a row": lambda: "[iscript][endscript]" * 1000,
    "chained too deeply": lambda: script("f.a = " + "(" * 41 + "1" + ")" * 41),
}


@pytest.mark.parametrize("message", TOO_LARGE)
def test_a_script_that_is_too_large_is_refused(tmp_path, message):
    write_files(tmp_path, {"first.ks": TOO_LARGE[message]()})
    status, output = kagpy("check", tmp_path)
    assert (status, message in output, len(output) < 2000) == (1, True, True), output[:2000]
    (tmp_path / "first.ks").unlink()


@pytest.mark.parametrize("name", ["kagpy.ids", "kagpy-releases/1.txt", "locale/ja.po"])
def test_a_record_that_is_too_large_is_refused(tmp_path, name):
    write_files(tmp_path, {"first.ks": "Hi.[p]", name: ""})
    os.truncate(tmp_path / name, 2**31)
    status, output = kagpy("release", "1", tmp_path)
    assert (status, "it is larger than" in output) == (1, True), output


def test_a_long_line_is_not_copied_for_each_of_its_mistakes(tmp_path):
    write_files(tmp_path, {"first.ks": f"[wait{' time' * 5000}]"})
    status, output = kagpy("check", "--format", "json", tmp_path)
    assert (status, 5000 * 100 < len(output) < 5000 * 500) == (1, True)


def test_settings_with_long_gaps_are_soon_read(tmp_path):
    gap = " " * 200_000
    files = {
        "first.ks": "Hi.[p]",
        "kagpy.toml": f"#{gap}.\n{gap}\n[migrations]\n0123456789abcde = 'first.ks'",
        "system/Config.tjs": f";scWidth = 999999999{gap}x",
        "system/Initialize.tjs": "\n" * 200_000,
    }
    write_files(tmp_path, files)
    assert kagpy("export", "--draft", tmp_path, "-o", tmp_path / "game")[0] == 0
    assert "viewport_width=16384\n" in (tmp_path / "game/project.godot").read_text()


def test_a_macro_that_is_called_is_held_to_the_same_limit():
    body = "[m8]" * (MAX_OPS // 512 + 1)
    [error] = compile_files(doubling(8) + f"[macro name=big]{body}[endmacro][big]").errors
    assert "macros have expanded to more" in error.message


def test_a_long_text_with_no_wait_stays_whole():
    events = play(compile_files("あいうえお\n" * 10_000 + "[p]"))
    assert events[0]["text"] == "あいうえお" * 10_000


def test_the_preview_wraps_only_the_end_of_a_runaway_window():
    session = Session(compile_files(loop("[emb exp=\"'x'.repeat(999)\"]", "f.n++ < 200")).story)
    session.start()
    assert len(page_of(session).spans) == 51


RUNAWAYS = {
    "steps": (script(f"for (var i = 0; i < {STEPS}; i++);"), "100000 steps"),
    "calls": (f'*a\n[call target=*a cond="f.n++ <= {DEPTH}"]', "nested more than 4096"),
    "string": (script(f"f.s = 'x'.repeat({MAX_LENGTH}); f.s += 'x';"), "longer than 1000000"),
    "array": (script(f"f.a = []; f.a[{MAX_LENGTH}] = 1;"), "longer than 1000000"),
    "strings": (script("f.s = ''; while (true) f.s += 'ten more. ';"), TOO_MUCH),
    "effects": (loop('[eval exp="f.b = 1"]' * 3000), "without waiting"),
    "values": (loop("[emb exp=f.none]" * 3000), TOO_MUCH),
    "buttons": (loop("Hi[glink text=x target=*a]"), TOO_MUCH),
}


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_story_is_stopped_in_both_runtimes(godot, tmp_path, name):
    text, message = RUNAWAYS[name]
    write_files(tmp_path, {"first.ks": text})
    status, output = kagpy("trace", tmp_path)
    assert (status, message in output) == (1, True)
    assert kagpy("trace", tmp_path, "--engine", "godot") == (status, output)


LONG = "f.s = 'x'.repeat(50000); f.a = []; f.a.length = 3000;"
HEAVY = [
    *(
        script(LONG) + loop(body, "f.n++ < 350")
        for body in (
            "[ptext layer=0 text=x x=1 y=1]", "Text[backlay]", "[edit name=f.x]", "word " * 200,
            "[emb exp=f.s]", '[eval exp="f.b = 1"]' * 100, "[emb exp=f.none]" * 100,
            "[font size=9]a[resetfont]" * 40,
        )
    ),
    *(
        '[chara_new name=a storage=ann][eval exp="f.n = 0"]\n' + loop(body, "f.n++ < 400")
        for body in (
            "[frame p=1%]", "[chara_face name=a face=&f.n storage=ann]",
            "[chara_layer name=a part=&f.n id=a storage=ann]", "[layopt layer=&f.n][free_filter]",
        )
    ),
    *(
        script(f"{LONG} for (f.n = 0; f.n < 200; f.n++) {work}")
        for work in (
            "f.a.push(f.s);", "f[f.n] = f.s;", "f.b = [f.s + f.n];", "f.a.indexOf(1);",
            "f.b = f.a.slice();", "f.a.sort();", "Object.keys(f.a);", "f.s.indexOf('y');",
            "{ f.b = []; f.b.length = 3000; }", "f.b = f.s < 'y';",
            "f.b = f.s.slice(0, 400).toUpperCase();", "f.b = parseInt(f.s.slice(0, 400), 36);",
            "f.s.slice(0, 900).indexOf('y'.repeat(900));", "f.b = [1, 2, 3].join(1e-300);",
            "f.b = [" + "1, " * 400 + "1];", "{" + "f.b = f.n * 2;" * 50 + "}",
        )
    ),
]  # fmt: skip


def test_heavy_work_counts_as_many_steps_in_both_runtimes(godot):
    runs = [(compile_files(ASSETS | {"first.ks": text}).story, TraceOptions()) for text in HEAVY]
    for story, _ in runs:  # Each takes fewer plain steps than this.
        story.limits["maxAutomaticTransitions"] = 2000
    traces = [run_trace(*run) for run in runs]
    assert ["endless-loop" in trace.output for trace in traces] == [True] * len(HEAVY)
    assert trace_in_godot(runs) == traces


def test_printing_an_array_that_is_doubled_30_times_is_soon_given_up(godot):
    code = "var a = []; for (var i = 0; i < 30; i++) a = [a, a]; f.a = a; f.b = "
    works = "a < 1", "a.join()", "[a, a].sort()", "'x'.indexOf(a)"
    runs = [(compile_files(script(code + work), "tyrano").story, TraceOptions()) for work in works]
    for story, _ in runs:
        story.limits["maxAutomaticTransitions"] = 2000
    traces = [run_trace(*run) for run in runs]
    assert all(TOO_MUCH in trace.output and len(trace.output) < 200_000 for trace in traces)
    assert trace_in_godot(runs) == traces


def test_godot_frees_values_that_are_nested_very_deep(godot, tmp_path, monkeypatch):
    """They grow outwards, grow inwards, or come from a save. A small stack fills sooner."""
    wrapper = tmp_path / "godot"
    wrapper.write_text(f'#!/bin/sh\nulimit -s 1600\nexec "{godot}" "$@"\n')
    wrapper.chmod(0o755)
    monkeypatch.setenv("GODOT", str(wrapper))
    outwards = "for (var i = 0; i < 5000; i++) f.a = [[[[f.a]]]];"
    inwards = "var a = f.a = []; for (var i = 0; i < 20000; i++) a = a[0] = [];"
    stories = [compile_files(script(code) + "[p]").story for code in (outwards, inwards)]
    save = run_trace(stories[0], TraceOptions(saves=True)).save
    runs = [*((story, TraceOptions()) for story in stories), (stories[0], TraceOptions(load=save))]
    assert [trace.status for trace in trace_in_godot(runs)] == [0, 0, 0]


def test_godot_frees_all_of_the_first_10000_arrays(godot, tmp_path):
    write_bare_project(tmp_path)
    arguments = ["-s", str(Path(__file__).with_name("anchoring.gd"))]
    output = run_headless(tmp_path, arguments, timeout=60, marker="kept: ")
    first, second = json.loads(output.partition("kept: ")[2])
    assert first < 4000 < second


def test_ordinary_work_is_well_inside_the_limit():
    code = """f.a = []; f.s = '';
    for (var i = 0; i < 1000; i++) { f.a.push(i * 7 % 1000); f.s += i + ','; f.a.indexOf(5); }
    f.a.sort(); f.n = f.s.split(',').length;"""
    assert play(compile_files(script(code)))[-1]["vars"]["f.n"] == 1001


def test_a_save_that_is_too_large_is_refused_in_both_runtimes(godot, tmp_path):
    """Its variables would take 16 GB to write."""
    code = f"f.a = ['x'.repeat({MAX_LENGTH})]; for (var i = 0; i < 14; i++) f.a = f.a.concat(f.a);"
    write_files(tmp_path, {"first.ks": script(code) + "[p]"})
    arguments = "trace", tmp_path, "--save", tmp_path / "a.save"
    status, output = kagpy(*arguments)
    assert (status, "cannot be saved: it would be larger than 64 MB" in output) == (1, True)
    assert kagpy(*arguments, "--engine", "godot") == (status, output)
    with (tmp_path / "a.save").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    status, output = kagpy("trace", tmp_path, "--load", tmp_path / "a.save")
    assert (status, "it is not a kagpy save file" in output) == (1, True)


def png(width, height):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    head = chunk(b"IHDR" + struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0))
    rows = chunk(b"IDAT" + zlib.compress(bytes((width // 8 + 2) * height)))
    return b"\x89PNG\r\n\x1a\n" + head + rows + chunk(b"IEND")


def test_a_picture_that_is_too_large_is_left_out(tmp_path):
    bmp = struct.pack("<2sIIIIiiHH24x", b"BM", 54, 0, 54, 40, 9000, 9000, 1, 24)
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="16385" height="1"/>'
    pictures = {"a.png": png(8193, 8192), "b.png": png(16385, 1), "c.bmp": bmp, "d.svg": svg}
    pictures["fits.png"] = png(8192, 8192)
    text = "".join(f"[bg storage={name}]" for name in pictures)
    write_files(tmp_path, {f"bgimage/{name}": data for name, data in pictures.items()})
    write_files(tmp_path, {"first.ks": text})
    status, output = kagpy("export", tmp_path, "-o", tmp_path / "game")
    assert (status, output.count("it is too large")) == (0, 4)
    kept = (tmp_path / "game/story/assets/bgimage").glob("*.png")
    assert [path.name for path in kept] == ["fits.png"]


def test_the_manual_gives_these_figures():
    figures = MAX_LINES, MAX_TAGS, MAX_LINE_LENGTH, MAX_OPS, MAX_LENGTH, STEPS, DEPTH, MAX_CHAIN
    cells = [f"| {figure:,}" for figure in figures]
    cells += [f"| {size // 2**20} MB" for size in (MAX_TEXT_BYTES, MAX_BYTES, listing.MAX_BYTES)]
    assert [cell for cell in cells if cell not in page("limits.md")] == []


def test_computed_targets_with_too_many_ways_are_refused(tmp_path):
    write_files(
        tmp_path, {"first.ks": "".join(f"*l{n}\n[jump target=&f.t]\n" for n in range(1500))}
    )
    status, output = kagpy("graph", tmp_path)
    assert status == 1
    assert "first.ks:2666: with this one, the computed targets could lead in more than" in output


def test_a_menu_of_many_links_has_each_caption(godot):
    links = "".join(f"[link target=*a]Option {n}[endlink][r]\n" for n in range(10_000))
    story = compile_files(links + "[s]\n*a").story
    output = run_trace(story, TraceOptions()).output
    options = json.loads(output.splitlines()[0])["options"]
    assert [option["text"] for option in options] == [f"Option {n}" for n in range(10_000)]
    assert trace_in_godot([(story, TraceOptions())])[0].output == output

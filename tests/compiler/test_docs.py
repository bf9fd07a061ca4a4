"""The manual's examples compile as it says, and its lists are complete."""

import re
import runpy
import tomllib
from pathlib import Path

import pytest

from kagpy.compiler.diagnostics import CODES
from kagpy.compiler.settings import _KEYS, parse_settings
from tests.compiler.projects import ASSETS, codes_of, compile_files, play

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```(\w+) ?(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(text, language):
    return [body for kind, _, body in BLOCK.findall(text) if kind == language]


SECTIONS = dict(re.findall(r"^### (\S+)\n(.*?)(?=^##|\Z)", page("diagnostics.md"), re.M | re.S))
EXAMPLES = [
    (code, kind, word, body)
    for code, text in SECTIONS.items()
    for kind, word, body in BLOCK.findall(text)
    if word != "exported"
]


def test_each_code_has_an_example():
    assert {code for code, *_ in EXAMPLES} == set(CODES)


@pytest.mark.parametrize(("code", "kind", "dialect", "body"), EXAMPLES, ids=lambda v: v[:20])
def test_an_example_gives_its_code_and_no_other(code, kind, dialect, body):
    files = {"first.ks": bytes.fromhex(body) if kind == "bytes" else body}
    if kind == "toml":
        files = {"first.ks": "", "kagpy.toml": body}
    for _, word, earlier in BLOCK.findall(SECTIONS[code]):
        if word == "exported":
            files["kagpy.ids"] = compile_files(earlier).ids.text()
    assert set(codes_of(compile_files(files, dialect))) == {code}


def test_the_tag_reference_is_current():
    reference = runpy.run_path(str(ROOT / "tools" / "tag_reference.py"))["reference"]
    assert page("tags.md") == reference(), "run tools/tag_reference.py"


@pytest.mark.parametrize("script", blocks(page("writing.md"), "ks"), ids=lambda s: s[:20])
def test_the_writing_guide_has_no_mistakes(script):
    compilation = compile_files(ASSETS | {"first.ks": script})
    assert compilation.diagnostics == []
    events = play(compilation, then="first", inputs=("Kim",))
    assert events[-1]["reason"] == "end"
    assert "problem" not in [event["event"] for event in events]


def test_the_documented_command_plays():
    settings = tomllib.loads(blocks(page("projects.md"), "toml")[1])
    compilation = compile_files(blocks(page("projects.md"), "ks")[0], **settings)
    assert compilation.diagnostics == []
    assert play(compilation, choose=(1,), inputs=("7",))[-2]["text"] == "It opened in 7 seconds."


@pytest.mark.parametrize("name", ["projects.md", "dialects.md"])
def test_the_documented_settings_are_valid(name):
    for text in blocks(page(name), "toml"):
        assert parse_settings(text, name, {}) != parse_settings("", name, {})


def test_each_setting_is_documented():
    table = page("projects.md").partition("## kagpy.toml")[2].partition("###")[0]
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", table, re.MULTILINE))
    assert set(re.findall(r"`(\w+)`", first_cells)) == set(_KEYS)

"""The manual's examples compile as it says, and its lists are complete."""

import re
import runpy
import tomllib

import pytest

from kagpy.compiler.diagnostics import CODES
from kagpy.compiler.settings import _KEYS
from tests.checkout import ROOT
from tests.compiler.projects import codes_of, compile_files, play
from tests.manual import blocks, page


def bodies(name, language):
    return [block.body for block in blocks(page(name)) if block.language == language]


SECTIONS = dict(re.findall(r"^### (\S+)\n(.*?)(?=^##|\Z)", page("diagnostics.md"), re.M | re.S))
EXAMPLES = [
    (code, kind, word, body)
    for code, text in SECTIONS.items()
    for kind, word, body, _ in blocks(text)
    if word != "exported"
]


def test_each_code_has_an_example():
    assert {code for code, *_ in EXAMPLES} == set(CODES)


@pytest.mark.parametrize(("code", "kind", "dialect", "body"), EXAMPLES, ids=lambda v: v[:20])
def test_an_example_gives_its_code_and_no_other(code, kind, dialect, body):
    files = {"first.ks": bytes.fromhex(body) if kind == "bytes" else body}
    if kind == "toml":
        files = {"first.ks": "", "kagpy.toml": body}
    for _, word, earlier, _ in blocks(SECTIONS[code]):
        if word == "exported":
            files["kagpy.ids"] = compile_files(earlier).ids.text()
    assert set(codes_of(compile_files(files, dialect))) == {code}


def test_the_tag_reference_is_current():
    reference = runpy.run_path(str(ROOT / "tools" / "tag_reference.py"))["reference"]
    assert page("tags.md") == reference(), "run tools/tag_reference.py"


def test_the_documented_command_plays():
    settings = tomllib.loads(bodies("projects.md", "toml")[1])
    compilation = compile_files(bodies("projects.md", "ks")[0], **settings)
    assert compilation.diagnostics == []
    assert play(compilation, choose=(1,), inputs=("7",))[-2]["text"] == "It opened in 7 seconds."


def test_each_setting_is_documented():
    table = page("projects.md").partition("## kagpy.toml")[2].partition("###")[0]
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", table, re.MULTILINE))
    assert set(re.findall(r"`(\w+)`", first_cells)) == set(_KEYS)

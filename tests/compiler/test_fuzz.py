"""No text of a script makes the compiler, its reports or the player raise or hang."""

from pathlib import Path
from random import Random

import orjson
import pytest
from hypothesis import settings

from kagpy.cli.messages import json_report, text_report
from kagpy.compiler.diagnostics import CODES
from kagpy.compiler.dialects import DIALECTS
from kagpy.compiler.tags import rows_of
from kagpy.runtime.trace import TraceOptions, run_trace
from kagpy.story.validator import find_faults
from kagpy.story.writer import write_story
from tests.compiler.projects import compile_files
from tests.compiler.scripts import FILES, random_case

SHRAPNEL = (
    *"[]\"'`\\=&%*|@#;:_ \t\n\r\u3000(){}", "[[", "\n*a\n", "\n*|\n", "\n/*\n", "\n*/\n",
    "[if exp=1]", "[else]", "[elsif exp=0]", "[endif]", "[ignore exp=1]", "[endignore]",
    "[macro name=m0]", "[macro name=p]", "[endmacro]", "[erasemacro name=m1]",
    "\n[iscript]\n", "\n[endscript]\n",
    "[link target=*b]", "[endlink]", "[s]", "[return]", "[return target=*a]", "[m0 *]", " cond=",
    " cond=%x", " exp=%x", " storage=", " name=&", "[html]", "[plugin name=..]", "[gotostart]",
    "[startanchor]", "[clearstack]", "[clearvar]", "[input name=]", "[dialog target=a]", "9" * 400,
)  # fmt: skip
ODD_VALUES = (
    '""', "0", "-1", "true", "a", "*a", "m0", "first.ks", "f.x", "f.x=1", "%x", "%x|*a", "&f.x",
    "&1", "&1.5", "&null", "&true", '"&[1]"', '"&\'*a\'"', "&mp.x", "&(", "default", "1e999", "..",
)  # fmt: skip
HOSTILE = {
    "brackets": "[" * 20_000,
    "nested brackets": "[a " + "[x " * 3000 + "]" * 3001,
    "quotes": '[a b="' + "'`\\" * 7000,
    "attributes": "[wait" + " time=1" * 5000 + "]",
    "nested ifs": "[if exp=f.a]x" * 2000 + "[endif]" * 2000,
    "parentheses": '[emb exp="' + "(" * 5000 + "1" + ")" * 5000 + '"]',
    "long sum": '[emb exp="' + "f.a+" * 5000 + '1"]',
    "digits": "[wait time=" + "9" * 5000 + '][emb exp="' + "9" * 5000 + '"]',
    "doubling macros": "[macro name=m0][r][endmacro]"
    + "".join(f"[macro name=m{n + 1}][m{n}][m{n}][endmacro]" for n in range(40))
    + "[p][p][m40]",
    "chained macros": "[macro name=m0]x[endmacro]"
    + "".join(f"[macro name=m{n + 1}][m{n}][endmacro]" for n in range(1500))
    + "[m1500]",
}


def mangled(text, random):
    for _ in range(random.randint(1, 12)):
        start = random.randrange(len(text) + 1)
        other = random.randrange(len(text) + 1)
        insert = random.choice([random.choice(SHRAPNEL)] * 3 + ["", text[other : other + 40]])
        text = text[:start] + insert + text[start + random.choice([0, 0, 1, 15]) :]
    return text


def soup(random, dialect):
    """Any tag with any of its attributes, whatever their types, among the shrapnel."""
    rows, pieces = list(rows_of(dialect).values()), []
    for _ in range(random.randint(1, 25)):
        row = random.choice(
            rows if random.random() < 0.4 else [r for r in rows if r.form != "command"]
        )
        names = [name for name in (*row.parameters, "cond") if random.random() < 0.5]
        attributes = "".join(f" {name}={random.choice(ODD_VALUES)}" for name in names)
        pieces.append(random.choice([f"[{row.name}{attributes}]", random.choice(SHRAPNEL), "\n"]))
    return "".join(pieces)


def check_survives(files, project, options):
    compilation = compile_files(files, **project)
    assert {diagnostic.code for diagnostic in compilation.diagnostics} <= set(CODES)
    assert all(Path(d.place.file).suffix == ".ks" and d.place.line for d in compilation.diagnostics)
    assert text_report(compilation)
    assert orjson.loads(json_report(compilation))["errors"] == len(compilation.errors)
    assert not list(find_faults(compilation.story))
    assert orjson.loads(write_story(compilation.story))
    compilation.story.limits["maxAutomaticTransitions"] = 2000  # Endless loops are common here.
    output = run_trace(compilation.story, options).output
    assert '"code":"bad-story"' not in output
    assert orjson.loads(output.split("\n")[-2])["event"] == "end"


@pytest.mark.parametrize("seed", range(settings().max_examples))
def test_a_mangled_script(seed):
    files, project, options = random_case(seed)
    random = Random(seed)
    check_survives(files | {name: mangled(files[name], random) for name in FILES}, project, options)


@pytest.mark.parametrize("seed", range(settings().max_examples))
def test_a_soup_of_tags(seed):
    random, dialect = Random(seed), list(DIALECTS)[seed % len(DIALECTS)]
    body, rest = soup(random, dialect), soup(random, dialect)
    script = f"[macro name=m0]{body}[endmacro]\n*a\n[m0 x={random.choice(ODD_VALUES)}]{rest}"
    check_survives(script, {"dialect": dialect}, TraceOptions(then="random", limit=10))


@pytest.mark.parametrize("dialect", ["kagpy", "kag3", "tyrano"])
@pytest.mark.parametrize("name", HOSTILE)
def test_an_extreme_script(name, dialect):
    check_survives(HOSTILE[name], {"dialect": dialect}, TraceOptions(limit=1))

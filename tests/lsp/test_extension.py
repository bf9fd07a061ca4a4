"""The VS Code extension: its grammar under VS Code's tokenizer, and its package."""

import hashlib
import json
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from kagpy import compile_project
from kagpy.compiler.dialects import DIALECTS
from kagpy.syntax.scanner import Scanner
from tests.manual import example

ROOT = Path(__file__).parents[2]
EXTENSION = ROOT / "editors" / "vscode"
TEXT, TAG, FLOW = "source", "entity.name.tag", "keyword.control"
LABEL, VARIABLE = "entity.name.function.label", "variable.other"
CASES = {
    "港😀[bg storage=room time=80]after": {
        "港😀": TEXT,
        "bg": TAG,
        "storage": "entity.other.attribute-name",
        "room": "string.unquoted",
        "80": "constant.numeric",
        "after": TEXT,
    },
    "  ; [p]\na; b": {"  ; [p]": "comment.line.semicolon", "a; b": TEXT},
    "/*\n[p]\n*/\nafter": {"[p]": "comment.block", "after": TEXT},
    "*quay|The quay\na *star": {
        "*quay": LABEL,
        "|The quay": "string.unquoted.title",
        "a *star": TEXT,
    },
    "#Ann:sad\n#&f.name": {"#Ann": "entity.name.type.speaker", "f.name": VARIABLE},
    "@jump target=*end\nafter": {"jump": FLOW, "*end": LABEL, "after": TEXT},
    "a [[b] c": {"[[": "constant.character.escape", "b] c": TEXT},
    '[ch text="a]`"b"]after': {'"a]`"b"': "string.quoted", "after": TEXT},
    "[if exp=\"f.a[0] == 'x'\"]after": {"f.a": VARIABLE, "'x'": "string.quoted", "after": TEXT},
    '[wait time="&sf.t * 2" a=%b|1]': {"sf.t": VARIABLE, "%b|1": "variable.parameter"},
    "[iscript]\nvar a = [f.b]; // c[endscript]after": {
        "var": FLOW,
        "f.b": VARIABLE,
        "// c": "comment.line.double-slash",
        "after": TEXT,
    },
    '[bg storage="half\nafter': {"after": TEXT},
    "[bg\u3000a=1]": {"\u3000": "invalid.illegal.wide-space"},
}


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def extension(request):
    """A copy in pytest's cache, with its packages installed."""
    if not (npm := shutil.which("npm")):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("THE VS CODE EXTENSION WAS NOT TESTED: npm is not installed")
    digest = hashlib.sha256((EXTENSION / "package.json").read_bytes()).hexdigest()[:12]
    worker = os.environ.get("PYTEST_XDIST_WORKER", "main")
    folder = request.config.cache.mkdir(f"vscode-{digest}-{worker}")
    leave = shutil.ignore_patterns("node_modules", "*.vsix", "package-lock.json")
    shutil.copytree(EXTENSION, folder, ignore=leave, dirs_exist_ok=True)
    if not (folder / "node_modules" / ".package-lock.json").exists():
        run(npm, "install", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder)
    return folder


def tokens_of(extension, scripts):
    driver = shutil.copy(Path(__file__).with_name("tokenize.js"), extension / "node_modules")
    grammar = extension / "syntaxes" / "kag.tmLanguage.json"
    found = json.loads(run("node", driver, grammar, input=json.dumps(scripts)))
    return [[(text, scope.removesuffix(".kag")) for text, scope in tokens] for tokens in found]


def test_the_grammar_gives_each_piece_its_scope(extension):
    for (script, wanted), tokens in zip(CASES.items(), tokens_of(extension, [*CASES]), strict=True):
        assert {text: dict(tokens).get(text) for text in wanted} == wanted, (script, tokens)


def test_the_grammar_finds_the_text_that_the_scanner_finds(extension):
    sources = compile_project(ROOT / "samples" / "showcase").sources
    found = tokens_of(extension, ["\n".join(source.lines) for source in sources])
    for source, tokens in zip(sources, found, strict=True):
        scanned = Scanner(DIALECTS["kagpy"].syntax).scan(source.lines)
        words = "".join(token.item for token in scanned if isinstance(token.item, str))
        plain = "".join("[" if text == "[[" else text * (scope == TEXT) for text, scope in tokens)
        assert "".join(plain.split()) == "".join(words.split())


def test_the_extension_packages_as_the_manual_says(extension):
    enter, _, pack, install = map(str.split, example("vscode").splitlines())
    assert ROOT / enter[-1] == EXTENSION
    package = extension / install[-1]
    package.unlink(missing_ok=True)
    run(shutil.which(pack[0]), *pack[1:], cwd=extension)
    manifest = json.loads((EXTENSION / "package.json").read_text())
    parts = manifest["contributes"]
    needed = manifest["main"], parts["grammars"][0]["path"], parts["languages"][0]["configuration"]
    with zipfile.ZipFile(package) as archive:
        names = {"./" + name.removeprefix("extension/") for name in archive.namelist()}
    assert names >= {*needed, "./node_modules/vscode-languageclient/lib/node/main.js"}
    assert not any("vscode-textmate" in name for name in names)

"""The scripts that both runtimes must play alike.

language.jsonl holds cases whose results were checked against the original engines. Each table of
rules/DIALECT.toml is a further case in that shape, with `script` for first.ks; its results are
model-labelled from the engines' descriptions. scripts/DIALECT/*.ks are longer, and have snapshots;
a first line `; {...}` holds their picks, inputs and settings as JSON.
"""

import json
import tomllib
from functools import cache
from pathlib import Path

from kagpy.runtime.trace import TraceOptions
from tests.compiler.projects import ASSETS, compile_files

HERE = Path(__file__).parent


def _language_cases():
    for line in (HERE / "language.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        if "config" in case:
            case["settings"] = {"ignore_cr": case["config"]["ignoreCR"]}
        yield f"language/{case['dialect']}/{case['name']}", case


def _rule_cases():
    for path in sorted(HERE.glob("rules/*.toml")):
        for name, case in tomllib.loads(path.read_text("utf-8")).items():
            files = ASSETS | {"first.ks": case["script"]} | case.get("files", {})
            yield f"rules/{path.stem}/{name}", case | {"dialect": path.stem, "files": files}


def _script_cases():
    for path in sorted(HERE.glob("scripts/*/*.ks")):
        script, dialect = path.read_text("utf-8"), path.parent.name
        case = json.loads(script.partition("\n")[0][1:]) if script.startswith("; {") else {}
        case |= {"dialect": dialect, "files": ASSETS | {"first.ks": script}}
        yield f"scripts/{dialect}/{path.stem}", case


CASES = dict([*_language_cases(), *_rule_cases(), *_script_cases()])


@cache
def compiled(name):
    case = CASES[name]
    return compile_files(case["files"], case["dialect"], **case.get("settings", {}))


def all_cases():
    """Yield each case's name, Story and TraceOptions. The stories are shared: do not change one."""
    for name, case in CASES.items():
        picks, inputs = tuple(case.get("choices", ())), case.get("inputs", ())
        yield name, compiled(name).story, TraceOptions(picks, inputs=inputs, limit=200)

"""The scripts that both runtimes must play alike.

language.jsonl holds cases whose results were checked against the original engines. Each table of
rules/DIALECT.toml is a further case in that shape, with `script` for first.ks; its results are
model-labelled from the engines' descriptions.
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


CASES = dict([*_language_cases(), *_rule_cases()])


@cache
def compiled(name):
    case = CASES[name]
    return compile_files(case["files"], case["dialect"], **case.get("settings", {}))


def all_cases():
    """Yield each case's name, Story and TraceOptions. The stories are shared: do not change one."""
    for name, case in CASES.items():
        picks, inputs = tuple(case.get("choices", ())), case.get("inputs", ())
        yield name, compiled(name).story, TraceOptions(picks, inputs=inputs, limit=200)

"""The js language agrees with a real JavaScript engine. KAGPY_EXAMPLES sets how many to try."""

import json
import os
import shutil
import subprocess

import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings

from kagpy.runtime.values import NULL, js_text
from tests.script import strategies
from tests.script.machine import Machine
from tests.script.test_statements import JS_PROGRAMS

EXAMPLES = int(os.environ.get("KAGPY_EXAMPLES", "300"))
SETUP = strategies.setup("js")

RUNNER = """
const describe = (value, depth) =>
  depth > 5 ? "..."
  : Array.isArray(value) ? Array.from(value, item => describe(item, depth + 1))
  : value && typeof value == "object"
    ? Object.fromEntries(Object.entries(value).map(([k, v]) => [k, describe(v, depth + 1)]))
  : typeof value == "string" ? "'" + value
  : Object.is(value, -0) ? "-0" : String(value);
const results = JSON.parse(require("fs").readFileSync(0, "utf8")).map(source => {
  const f = {}, program = new Function("f", "tf", source);
  try { program(f, {}); } catch (error) { f.failed = true; }
  return describe(f, 0);
});
console.log(JSON.stringify(results));
"""


def describe(value, depth=0):
    if depth > 5:
        return "..."
    if isinstance(value, list):
        return [describe(item, depth + 1) for item in value]
    if isinstance(value, dict):
        return {key: describe(item, depth + 1) for key, item in value.items()}
    if isinstance(value, str):
        return "'" + value
    return "-0" if value is not NULL and repr(value) == "-0.0" else js_text(value)


def run_here(source):
    machine = Machine("js")
    script = machine.compiler.statements(source)
    assert script.problems == (), source
    machine.evaluator.evaluate(script.expression)
    return describe(machine.f | ({"failed": True} if machine.evaluator.problems else {}))


def disagreements(sources):
    node = shutil.which("node")
    if not node:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("node is not installed")
    done = subprocess.run(
        [node, "-e", RUNNER],
        input=json.dumps(sources),
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    results = zip(sources, map(run_here, sources), json.loads(done.stdout), strict=True)
    return [(source, ours, theirs) for source, ours, theirs in results if ours != theirs]


def test_generated_expressions_agree():
    sources = []

    @seed(1)
    @settings(
        max_examples=EXAMPLES,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(strategies.expressions("js", astral=False))
    def collect(source):
        sources.append(f"{SETUP} f.result = {source};")

    collect()
    assert len(sources) == EXAMPLES
    assert disagreements(sources) == []


def test_the_statement_examples_agree():
    assert disagreements([source for source, _ in JS_PROGRAMS]) == []

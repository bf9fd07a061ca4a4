"""What the operators and fixed names of each script language mean."""

import math
from typing import NamedTuple

from kagpy.runtime.constants import constant
from kagpy.runtime.evaluator import Expression
from kagpy.runtime.values import NULL, Number, normal, wrap64
from kagpy.syntax.script import Grammar

_BOOLEAN_OPCODES = {
    "tjs_eq", "tjs_same", "tjs_lt", "tjs_le", "tjs_gt", "tjs_ge", "tjs_truth", "not", "and", "or",
}  # fmt: skip


class Language(NamedTuple):
    name: str
    grammar: Grammar
    binary: dict[str, str]
    prefix: dict[str, str]
    get: str
    text: str
    constants: dict[str, Expression]
    """The names that can only be read."""
    scopes: dict[str, str]
    """The scope that each dotted name stands for."""
    foreign: frozenset[str]
    """Objects of the original engine or the browser."""

    def number(self, literal: Number) -> Expression:
        if self.name == "js":
            return constant(normal(float(literal)))
        if isinstance(literal, int) and literal != wrap64(literal):
            return constant(wrap64(literal) if self.name == "tjs" else float(literal))
        return constant(literal)

    def boolean(self, test: Expression) -> Expression:
        """A bool as a value of the language. TJS2 has only 1 and 0."""
        return ["tjs_integer", test] if self.name == "tjs" else test

    def test(self, value: Expression) -> Expression:
        """A value as the test of an `if`, `and`, `or`, `not` or `loop` opcode."""
        if self.name != "tjs":
            return value
        match value:
            case ["tjs_integer", [opcode, *_] as test] if opcode in _BOOLEAN_OPCODES:
                return test
        return ["tjs_truth", value]


def _opcodes(prefix: str, names: dict[str, str]) -> dict[str, str]:
    return {operator: f"{prefix}_{name}" for operator, name in names.items()}


_ARITHMETIC = {"+": "add", "-": "sub", "*": "mul"}
_BITS = {"&": "and", "|": "or", "^": "xor", "<<": "shl", ">>": "shr", ">>>": "ushr"}
_SHARED = {
    **_ARITHMETIC, **_BITS, "/": "div", "%": "mod",
    "==": "eq", "===": "same", "<": "lt", "<=": "le", ">": "gt", ">=": "ge",
}  # fmt: skip
_SIGNS = {"+": "number", "-": "neg", "typeof": "typeof"}
_CASTS = {"int": "tjs_integer", "real": "tjs_real"}
_SCOPES = {name: name for name in ("f", "sf", "tf", "mp")}
_KAG_SCOPES = {"kag.flags": "f", "kag.sflags": "sf", "kag.tflags": "tf"}
_CONSTANTS = {
    "null": constant(NULL),
    "NaN": constant(math.nan),
    "Infinity": constant(math.inf),
    "Math.PI": constant(math.pi),
    "Math.E": constant(math.e),
}
_LIBRARY = {"Math", "Array", "Date", "RegExp", "this"}

TJS = Language(
    name="tjs",
    grammar=Grammar(tjs=True, js=False),
    binary={**_opcodes("tjs", _SHARED), "\\": "tjs_idiv"},
    prefix={**_opcodes("tjs", _SIGNS), **_CASTS, "string": "tjs_text"},
    get="tjs_get",
    text="tjs_text",
    constants={**_CONSTANTS, "true": 1, "false": 0, "void": None, "random": ["random"]},
    scopes={
        **_SCOPES, **_KAG_SCOPES, "global": "global",
        **{f"global.{path}": scope for path, scope in (_SCOPES | _KAG_SCOPES).items()},
    },
    foreign=frozenset({
        *_LIBRARY, "kag", "System", "Storages", "Scripts", "Plugins", "Debug", "Layer", "Window",
        "Timer", "Font", "Dictionary", "Exception", "KAGWindow", "KAGLayer", "KAGPlugin",
    }),
)  # fmt: skip

JS = Language(
    name="js",
    grammar=Grammar(tjs=False, js=True),
    binary={**_opcodes("js", _SHARED), "**": "js_pow"},
    prefix=_opcodes("js", _SIGNS),
    get="js_get",
    text="js_text",
    constants={**_CONSTANTS, "true": True, "false": False, "undefined": None},
    scopes=_SCOPES | {
        f"{engine}.{path}": path.partition(".")[2]
        for engine in ("TYRANO.kag", "tyrano.plugin.kag", "this.kag", "this", "TG", "TG.kag", "kag")
        for path in ("stat.f", "stat.mp", "variable.sf", "variable.tf")
    },
    foreign=frozenset({
        *_LIBRARY, "TYRANO", "tyrano", "TG", "kag", "$", "jQuery", "window", "document", "console",
        "alert", "navigator", "location", "localStorage", "sessionStorage", "globalThis", "JSON",
        "Object", "String", "Number", "Promise", "performance",
    }),
)  # fmt: skip

KAGPY = Language(
    name="kagpy",
    grammar=Grammar(tjs=True, js=True),
    binary={
        **TJS.binary,
        **_opcodes("kag", _ARITHMETIC),
        **_opcodes("js", {**_BITS, "===": "same", "**": "pow"}),
    },
    prefix={**_CASTS, "+": "tjs_number", "typeof": "js_typeof", "string": "kag_text"},
    get="tjs_get",
    text="kag_text",
    constants={**JS.constants, "void": None},
    scopes=JS.scopes | TJS.scopes,
    foreign=JS.foreign | TJS.foreign,
)

LANGUAGES = {language.name: language for language in (KAGPY, TJS, JS)}
